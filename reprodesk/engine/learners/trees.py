"""LightGBM's forests and boosted trees as plain arrays, which both predict and feed shap."""

from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any, ClassVar

import numpy as np
from scipy.special import expit

from reprodesk.engine.archive import Arrays
from reprodesk.engine.arrays import Floats
from reprodesk.engine.errors import Refusal
from reprodesk.system_libraries import LIGHTGBM_ADVICE

_LEAF = -1
_ROWS_A_BATCH, _ROWS_A_SHAP_CALL = 2000, 20


def load_lightgbm() -> ModuleType:
    try:
        import lightgbm
    except OSError as error:
        raise Refusal(LIGHTGBM_ADVICE) from error
    return lightgbm


@dataclass(frozen=True, eq=False)
class Trees:
    """A row a tree and a column a node. Inputs have no gaps, and are compared as float32, as shap does."""

    kind: ClassVar[str] = "trees"
    left: np.ndarray
    right: np.ndarray
    feature: np.ndarray
    threshold: np.ndarray
    value: Floats
    log_odds: bool

    @classmethod
    def from_lightgbm(cls, dump: dict[str, Any]) -> "Trees":
        trees = dump["tree_info"]
        shape = (len(trees), 2 * max(tree["num_leaves"] for tree in trees) - 1)
        left, right, feature = (np.full(shape, _LEAF, np.int32) for _ in range(3))
        exact, value = np.zeros(shape), np.zeros(shape)
        for row, tree in enumerate(trees):
            nodes = [tree["tree_structure"]]
            for index, node in enumerate(nodes):
                if "leaf_value" in node:
                    value[row, index] = node["leaf_value"]
                else:
                    left[row, index], right[row, index] = len(nodes), len(nodes) + 1
                    feature[row, index], exact[row, index] = node["split_feature"], node["threshold"]
                    nodes += [node["left_child"], node["right_child"]]
        # Rounded down, a float32 threshold sends every float32 input the way that the exact one does.
        threshold = exact.astype(np.float32)
        threshold = np.where(threshold > exact, np.nextafter(threshold, np.float32(-np.inf)), threshold)
        averaged = bool(dump["average_output"])
        return cls(left, right, feature, threshold, value / len(trees) if averaged else value, not averaged)

    def output(self, design: Floats) -> Floats:
        batches = range(0, len(design), _ROWS_A_BATCH)
        sums = [self._descend(design[start : start + _ROWS_A_BATCH].astype(np.float32)) for start in batches]
        return np.concatenate(sums or [np.zeros(0)])

    def _descend(self, inputs: np.ndarray) -> Floats:
        tree, row = np.arange(len(self.left)), np.arange(len(inputs))[:, None]
        node = np.zeros((len(inputs), len(tree)), np.int32)
        while (inner := self.left[tree, node] != _LEAF).any():
            goes_left = inputs[row, self.feature[tree, node]] <= self.threshold[tree, node]
            node = np.where(inner, np.where(goes_left, self.left[tree, node], self.right[tree, node]), node)
        return self.value[tree, node].sum(axis=1)

    def probability(self, design: Floats) -> Floats:
        return expit(self.output(design)) if self.log_odds else self.output(design)

    @cached_property
    def _for_shap(self) -> dict[str, Any]:
        trees = []
        for row in range(len(self.left)):
            nodes = slice(max(1, self.right[row].max() + 1))
            trees.append(
                {
                    "children_left": self.left[row, nodes],
                    "children_right": self.right[row, nodes],
                    "children_default": self.left[row, nodes],
                    "features": self.feature[row, nodes],
                    "thresholds": self.threshold[row, nodes].astype(float),
                    "values": self.value[row, nodes, None],
                    "node_sample_weight": np.ones(nodes.stop),
                }
            )
        return {"trees": trees, "input_dtype": np.float32, "internal_dtype": np.float64}

    def shap_values(self, design: Floats, reference: Floats) -> Floats:
        import shap

        if (self.left == _LEAF).all():
            return np.zeros_like(design)
        background = reference[None, :].astype(np.float32)
        explainer = shap.TreeExplainer(self._for_shap, background, feature_perturbation="interventional")
        # A few rows a call, as shap's C code holds the interpreter, and with it the window.
        batches = np.array_split(design.astype(np.float32), -(-len(design) // _ROWS_A_SHAP_CALL))
        return np.vstack([explainer.shap_values(batch) for batch in batches])

    def to_arrays(self) -> Arrays:
        names = ("left", "right", "feature", "threshold", "value", "log_odds")
        return {name: np.asarray(getattr(self, name)) for name in names}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Trees":
        left, right, feature = arrays["left"], arrays["right"], arrays["feature"]
        inner, position = left != _LEAF, np.arange(left.shape[1])
        for child in (left, right):  # shap's C code trusts these, and a loop would never end
            if not np.where(inner, (child > position) & (child < len(position)), child == _LEAF).all():
                raise ValueError("not trees")
        return cls(left, right, feature, arrays["threshold"], arrays["value"], bool(arrays["log_odds"]))
