"""The likelihood of yes-or-no labels under a logistic regression, for `fit_shrunk`."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_expit

from reprodesk.engine.core.arrays import Flags, Floats


@dataclass(frozen=True, eq=False)
class Bernoulli:
    """The log-likelihood of yes-or-no labels, as a function of a regression's coefficients."""

    design: Floats
    labels: Flags
    weights: Floats | float = 1.0

    def value(self, parameters: Floats) -> float:
        log_odds = self.design @ parameters
        return float((self.weights * log_expit(np.where(self.labels, log_odds, -log_odds))).sum())

    def gradient_and_information(self, parameters: Floats) -> tuple[Floats, Floats]:
        chances = expit(self.design @ parameters)
        scaled = self.design * np.sqrt(self.weights * chances * (1 - chances))[:, None]
        return self.design.T @ (self.weights * (self.labels - chances)), scaled.T @ scaled
