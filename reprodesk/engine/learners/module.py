"""A fitted learner with its encoding: from fields to a probability, and each field's share in it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Arrays, Floats, under_prefix, with_prefix
from reprodesk.engine.learners.attribution import adding_up, in_probability
from reprodesk.engine.learners.encoding import Encoder
from reprodesk.engine.learners.gated import Gated
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.trees import Trees

Learner = Linear | Trees
_LEARNERS: dict[str, type[Learner | Gated]] = {Linear.kind: Linear, Trees.kind: Trees, Gated.kind: Gated}
_PROBES = 8


@dataclass(frozen=True, eq=False)
class Module:
    """A fitted learner with its encoder, which takes fields to a probability."""

    encoder: Encoder
    learner: Learner | Gated
    training_fill: Floats  # what stood in for gaps in training
    reference: Floats  # the average case, from which explanations start

    def contributions(self, design: Floats, reference: Floats) -> Floats:
        """SHAP values in probability, a column a field, summing to the step from `reference`."""
        if not self.encoder.terms:
            return np.zeros((len(design), 0))
        values = self.encoder.by_term(self.learner.shap_values(design, reference))
        start = self.learner.output(reference[None, :])[0]
        ends = self.learner.output(design)
        return in_probability(values, start, ends) if self.learner.log_odds else adding_up(values, ends - start)

    def save(self, prefix: str, arrays: Arrays) -> dict[str, Any]:
        probes = self.encoder.probes(_PROBES)
        own = {
            **self.learner.to_arrays(),
            "training_fill": self.training_fill,
            "reference": self.reference,
            "probes": probes,
            "probe_outputs": self.learner.probability(self.encoder.design(probes)),
        }
        arrays |= with_prefix(prefix, own)
        return {"learner": self.learner.kind, "terms": self.encoder.to_json()}

    @classmethod
    def load(cls, prefix: str, saved: dict[str, Any], arrays: Arrays) -> "Module":
        own = under_prefix(prefix, arrays)
        encoder = Encoder.from_json(saved["terms"])
        learner = _LEARNERS[saved["learner"]].from_arrays(own)
        outputs = learner.probability(encoder.design(own["probes"]))
        shapes = {own[name].shape for name in ("training_fill", "reference")}
        if shapes != {encoder.term_of_column.shape} or not np.allclose(outputs, own["probe_outputs"], 0, 1e-9):
            raise ValueError("the model does not reproduce its own answers")
        return cls(encoder, learner, own["training_fill"], own["reference"])
