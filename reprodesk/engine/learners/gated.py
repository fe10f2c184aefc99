"""Two logistic regressions in series: a case must pass a gate, unless it is known to have, and then succeed."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from scipy.special import expit

from reprodesk.engine.core.arrays import Arrays, Floats, under_prefix, with_prefix
from reprodesk.engine.learners.attribution import in_probability
from reprodesk.engine.learners.linear import Linear


class Both(NamedTuple):
    """The chance of passing and then succeeding, with the slopes of its log-odds in those of each part."""

    chance: Floats
    by_gate: Floats
    by_beyond: Floats

    @classmethod
    def of(cls, gate: Floats, beyond: Floats, passed: Floats) -> "Both":
        """`gate` and `beyond` are chances. `passed` is 1 where the gate is known to be passed, and otherwise 0."""
        passing = passed + (1 - passed) * gate
        chance = passing * beyond
        failing = np.maximum(1 - chance, 1e-300)
        return cls(chance, (1 - passed) * gate * (1 - gate) / passing / failing, (1 - beyond) / failing)


@dataclass(frozen=True, eq=False)
class Gated:
    """Two fitted regressions, whose chances multiply: being euploid, say, and then implanting."""

    kind: ClassVar[str] = "gated"
    log_odds: ClassVar[bool] = False
    gate: Linear
    beyond: Linear
    passed_column: int  # of the design: 1 for a case that is known to have passed the gate

    def both(self, design: Floats) -> Both:
        return Both.of(self.gate.probability(design), self.beyond.probability(design), design[:, self.passed_column])

    def probability(self, design: Floats) -> Floats:
        return self.both(design).chance

    def output(self, design: Floats) -> Floats:
        return self.probability(design)

    def shap_values(self, design: Floats, reference: Floats) -> Floats:
        """In probability. Each part's values are scaled by the other's mean of start and end, so that they add up.

        Nothing about the gate counts for a case that is known to have passed it, except that it has.
        """
        start = reference[None, :]
        passed = design[:, self.passed_column]
        passed_at_start = reference[self.passed_column]
        gate_at_start = self.gate.probability(start)
        of_passing = _in_probability(self.gate, design, reference) * (1 - passed)[:, None]
        of_passing[:, self.passed_column] += (passed - passed_at_start) * (1 - gate_at_start)
        passing_at_start = passed_at_start + (1 - passed_at_start) * gate_at_start
        mean_passing = passing_at_start + of_passing.sum(axis=1) / 2
        mean_beyond = (self.beyond.probability(design) + self.beyond.probability(start)) / 2
        of_beyond = _in_probability(self.beyond, design, reference)
        return of_passing * mean_beyond[:, None] + of_beyond * mean_passing[:, None]

    def gate_if_seen(self, design: Floats) -> Floats:
        """The chance that a case would be seen to pass. The gate was taught by cases with 1 in `passed_column`."""
        seen = (1 - design[:, self.passed_column]) * self.gate.coefficients[self.passed_column]
        return expit(self.gate.output(design) + seen)

    def to_arrays(self) -> Arrays:
        parts = with_prefix("gate", self.gate.to_arrays()) | with_prefix("beyond", self.beyond.to_arrays())
        return parts | {"passed_column": np.array(self.passed_column)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Gated":
        gate, beyond = (Linear.from_arrays(under_prefix(name, arrays)) for name in ("gate", "beyond"))
        return cls(gate, beyond, int(arrays["passed_column"]))


def _in_probability(part: Linear, design: Floats, reference: Floats) -> Floats:
    return in_probability(part.shap_values(design, reference), part.output(reference[None, :])[0], part.output(design))
