"""LightGBM's forests and boosted trees as plain arrays, which both predict and feed shap."""

from dataclasses import dataclass
from types import ModuleType
from typing import Any, ClassVar

import numpy as np
from scipy.special import expit

from reprodesk.engine.core.arrays import Arrays, Floats
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.system_libraries import LIGHTGBM_ADVICE

_LEAF = -1
_LARGEST = float(np.finfo(np.float32).max)
_ROWS_A_BATCH = 2000
_ROWS_A_SHAP_CALL = 20


def load_lightgbm() -> ModuleType:
    try:
        import lightgbm
    except OSError as error:
        raise Refusal(LIGHTGBM_ADVICE) from error
    return lightgbm


@dataclass(frozen=True, eq=False)
class Trees:
    """A fitted forest or boosted model, as arrays.

    A row a tree and a column a node. Inputs are compared as float32, as shap does; NaN is a gap.
    """

    kind: ClassVar[str] = "trees"
    left: np.ndarray
    right: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    value: Floats
    log_odds: bool
    gaps_left: np.ndarray | None = None  # whether a gap goes left; without it, all go right
    cover: Floats | None = None  # the training rows that reached each node, which interactions need

    @classmethod
    def from_lightgbm(cls, dump: dict[str, Any]) -> "Trees":
        trees = dump["tree_info"]
        shape = (len(trees), 2 * max(tree["num_leaves"] for tree in trees) - 1)
        left, right, feature = (np.full(shape, _LEAF, np.int32) for _ in range(3))
        exact = np.zeros(shape)
        value = np.zeros(shape)
        cover = np.ones(shape)
        gaps_left = np.zeros(shape, bool)
        for row, tree in enumerate(trees):
            nodes = [tree["tree_structure"]]
            for index, node in enumerate(nodes):
                cover[row, index] = node.get("leaf_count") or node.get("internal_count") or 1
                if "leaf_value" in node:
                    value[row, index] = node["leaf_value"]
                else:
                    left[row, index] = len(nodes)
                    right[row, index] = len(nodes) + 1
                    feature[row, index], exact[row, index] = node["split_feature"], node["threshold"]
                    # Where training met no gap, LightGBM takes one for 0.
                    met_gaps = node["missing_type"] == "NaN"
                    gaps_left[row, index] = node["default_left"] if met_gaps else node["threshold"] >= 0
                    nodes += [node["left_child"], node["right_child"]]
        # Rounded down, a float32 threshold sends every float32 input the way that the exact one does.
        threshold = exact.clip(-_LARGEST, _LARGEST).astype(np.float32)
        threshold = np.where(threshold > exact, np.nextafter(threshold, np.float32(-np.inf)), threshold)
        averaged = bool(dump["average_output"])
        value = value / len(trees) if averaged else value
        return cls(left, right, feature, threshold, value, not averaged, gaps_left, cover)

    def output(self, design: Floats) -> Floats:
        batches = range(0, len(design), _ROWS_A_BATCH)
        sums = [self._descend(design[start : start + _ROWS_A_BATCH].astype(np.float32)) for start in batches]
        return np.concatenate(sums or [np.zeros(0)])

    def _descend(self, inputs: np.ndarray) -> Floats:
        tree = np.arange(len(self.left))
        row = np.arange(len(inputs))[:, None]
        node = np.zeros((len(inputs), len(tree)), np.int32)
        has_gaps = np.isnan(inputs).any()
        while (inner := self.left[tree, node] != _LEAF).any():
            asked = inputs[row, self.feature[tree, node]]
            goes_left = asked <= self.threshold[tree, node]
            if has_gaps and self.gaps_left is not None:
                goes_left |= np.isnan(asked) & self.gaps_left[tree, node]
            node = np.where(inner, np.where(goes_left, self.left[tree, node], self.right[tree, node]), node)
        return self.value[tree, node].sum(axis=1)

    def probability(self, design: Floats) -> Floats:
        return expit(self.output(design)) if self.log_odds else self.output(design)

    def _for_shap(self) -> dict[str, Any]:
        """Made afresh for each use, as shap writes its background's counts into it."""
        trees = []
        for_gaps = self.right if self.gaps_left is None else np.where(self.gaps_left, self.left, self.right)
        for row in range(len(self.left)):
            nodes = slice(max(1, self.right[row].max() + 1))
            trees.append(
                {
                    "children_left": self.left[row, nodes],
                    "children_right": self.right[row, nodes],
                    "children_default": for_gaps[row, nodes],
                    "features": self.feature[row, nodes],
                    "thresholds": self.threshold[row, nodes].astype(float),
                    "values": self.value[row, nodes, None],
                    "node_sample_weight": np.ones(nodes.stop) if self.cover is None else self.cover[row, nodes].copy(),
                }
            )
        return {"trees": trees, "input_dtype": np.float32, "internal_dtype": np.float64}

    def shap_values(self, design: Floats, reference: Floats) -> Floats:
        import shap

        if (self.left == _LEAF).all():
            return np.zeros_like(design)
        background = reference[None, :].astype(np.float32)
        explainer = shap.TreeExplainer(self._for_shap(), background, feature_perturbation="interventional")
        return np.vstack([explainer.shap_values(batch) for batch in _for_each_call(design)])

    def interactions(self, design: Floats, job: Job) -> Floats:
        """Path-dependent SHAP values by row, column and column, with the main effects on the diagonal."""
        import shap

        if (self.left == _LEAF).all():
            return np.zeros((*design.shape, design.shape[1]))
        explainer = shap.TreeExplainer(self._for_shap(), feature_perturbation="tree_path_dependent")
        parts = []
        for batch in _for_each_call(design):
            job.check()
            parts.append(explainer.shap_interaction_values(batch))
        found = np.concatenate(parts)
        if np.ptp(found.sum(axis=(1, 2)) - self.output(design)) > 1e-4:
            raise ArithmeticError("SHAP interaction values do not add up to the prediction")
        return found

    def to_arrays(self) -> Arrays:
        names = ("left", "right", "feature", "threshold", "value", "log_odds", "gaps_left", "cover")
        return {name: np.asarray(getattr(self, name)) for name in names if getattr(self, name) is not None}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Trees":
        left, right, feature = arrays["left"], arrays["right"], arrays["feature"]
        inner = left != _LEAF
        position = np.arange(left.shape[1])
        for child in (left, right):  # shap's C code trusts these, and a loop would never end
            if not np.where(inner, (child > position) & (child < len(position)), child == _LEAF).all():
                raise ValueError("not trees")
        optional = arrays.get("gaps_left"), arrays.get("cover")
        if any(each is not None and each.shape != left.shape for each in optional):
            raise ValueError("not trees")
        return cls(left, right, feature, arrays["threshold"], arrays["value"], bool(arrays["log_odds"]), *optional)


def _for_each_call(design: Floats) -> list[np.ndarray]:
    """A few rows a call, as shap's C code holds the interpreter, and with it the window."""
    return np.array_split(design.astype(np.float32), -(-len(design) // _ROWS_A_SHAP_CALL))
