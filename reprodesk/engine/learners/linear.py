"""Logistic regression as plain arrays."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import expit

from reprodesk.engine.core.arrays import Arrays, Floats


@dataclass(frozen=True, eq=False)
class Linear:
    """A fitted logistic regression."""

    kind: ClassVar[str] = "linear"
    log_odds: ClassVar[bool] = True
    coefficients: Floats
    intercept: float

    def output(self, design: Floats) -> Floats:
        # Not BLAS, whose sum for a row can depend on where the row is: equal embryos must tie exactly.
        return np.einsum("ij,j->i", design, self.coefficients) + self.intercept

    def probability(self, design: Floats) -> Floats:
        return expit(self.output(design))

    def shap_values(self, design: Floats, reference: Floats) -> Floats:
        """In log-odds. They are exactly this for a linear model (Lundberg and Lee 2017, corollary 1)."""
        return (design - reference) * self.coefficients

    def to_arrays(self) -> Arrays:
        return {"coefficients": self.coefficients, "intercept": np.array(self.intercept)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Linear":
        return cls(arrays["coefficients"], float(arrays["intercept"]))
