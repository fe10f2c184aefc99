"""A fitted learner with its encoding: from fields to a probability, and each field's share in it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from reprodesk.engine.core.arrays import Arrays, Floats
from reprodesk.engine.learners.encoding import Encoder
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.trees import Trees

Learner = Linear | Trees
_LEARNERS: dict[str, type[Learner]] = {Linear.kind: Linear, Trees.kind: Trees}
_PROBES = 8


@dataclass(frozen=True, eq=False)
class Module:
    encoder: Encoder
    learner: Learner
    training_fill: Floats  # what stood in for gaps in training
    reference: Floats  # the average case: it stands in for gaps afterwards, and explanations start from it

    def contributions(self, design: Floats, reference: Floats) -> Floats:
        """SHAP values in probability, a column a field, summing to the step from `reference`."""
        if not self.encoder.terms:
            return np.zeros((len(design), 0))
        values = self.encoder.by_term(self.learner.shap_values(design, reference))
        start = self.learner.output(reference[None, :])[0]
        step = self.learner.output(design) - start
        if np.abs(values.sum(axis=1) - step).max() > 1e-5:
            raise ArithmeticError("SHAP values do not add up to the prediction")
        # shap keeps leaf values as float32; the rounding is spread over the fields that moved.
        sizes = np.abs(values).sum(axis=1, keepdims=True)
        values += (step - values.sum(axis=1))[:, None] * np.abs(values) / np.where(sizes > 0, sizes, 1)
        if not self.learner.log_odds:
            return values
        # Log-odds become probability along the chord of the logistic curve, which keeps signs and ratios.
        level = np.abs(step) < 1e-7
        chord = (expit(start + step) - expit(start)) / np.where(level, 1, step)
        return values * np.where(level, expit(start) * expit(-start), chord)[:, None]

    def save(self, prefix: str, arrays: Arrays) -> dict[str, Any]:
        probes = self.encoder.probes(_PROBES)
        own = {
            **self.learner.to_arrays(),
            "training_fill": self.training_fill,
            "reference": self.reference,
            "probes": probes,
            "probe_outputs": self.learner.probability(self.encoder.design(probes)),
        }
        arrays |= {f"{prefix}.{name}": array for name, array in own.items()}
        return {"learner": self.learner.kind, "terms": self.encoder.to_json()}

    @classmethod
    def load(cls, prefix: str, saved: dict[str, Any], arrays: Arrays) -> "Module":
        own = {name.split(".")[1]: array for name, array in arrays.items() if name.startswith(f"{prefix}.")}
        encoder, learner = Encoder.from_json(saved["terms"]), _LEARNERS[saved["learner"]].from_arrays(own)
        outputs = learner.probability(encoder.design(own["probes"]))
        shapes = {own[name].shape for name in ("training_fill", "reference")}
        if shapes != {encoder.term_of_column.shape} or not np.allclose(outputs, own["probe_outputs"], 0, 1e-9):
            raise ValueError("the model does not reproduce its own answers")
        return cls(encoder, learner, own["training_fill"], own["reference"])
