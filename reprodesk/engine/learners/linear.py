"""Logistic regression as plain arrays."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import expit

from reprodesk.engine.core.arrays import Arrays, Floats


@dataclass(frozen=True, eq=False)
class Linear:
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
        import shap

        masker = shap.maskers.Independent(reference[None, :])
        return shap.LinearExplainer((self.coefficients, self.intercept), masker).shap_values(design)

    def to_arrays(self) -> Arrays:
        return {"coefficients": self.coefficients, "intercept": np.array(self.intercept)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Linear":
        return cls(arrays["coefficients"], float(arrays["intercept"]))
