"""Ridge regression on centred log-ratios, solved for many labellings of the same rows at once."""

import numpy as np
import scipy

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.learners.linear import Linear

# In units of the rows' mean squared distance from their centre, so that it suits any number of columns.
PENALTY = 5.0


class LogRatioRidge:
    """Ridge regression on centred log-ratios.

    The design holds logs. Columns that do not vary in these rows take no part, not even in a row's mean.
    """

    def __init__(self, design: Floats, standardised: bool) -> None:
        self._varied = np.ptp(design, axis=0) > 0
        ratios = self._ratios(design)
        self._mean = ratios.mean(axis=0)
        self._scale = np.maximum(ratios.std(axis=0), 1e-9) if standardised else np.ones(ratios.shape[1])
        ratios -= self._mean
        ratios /= self._scale
        self._inputs = ratios
        self._by_rows = not 0 < ratios.shape[1] < len(ratios)
        gram = ratios @ ratios.T if self._by_rows else ratios.T @ ratios  # the smaller of two equal ways
        self._factor = scipy.linalg.cho_factor(gram + (PENALTY * gram.trace() / len(ratios) or 1) * np.eye(len(gram)))

    def _ratios(self, design: Floats) -> Floats:
        logs = design[:, self._varied]
        logs -= logs.sum(axis=1, keepdims=True) / max(1, logs.shape[1])
        return logs

    def _slopes(self, labellings: Flags) -> Floats:
        centred = labellings - labellings.mean(axis=1, keepdims=True)
        if self._by_rows:
            return scipy.linalg.cho_solve(self._factor, centred.T).T @ self._inputs
        return scipy.linalg.cho_solve(self._factor, (centred @ self._inputs).T).T

    def scores(self, labellings: Flags, design: Floats) -> Floats:
        """A row a labelling, and a column a row of `design`: the fitted label less the mean label."""
        return self._slopes(labellings) @ ((self._ratios(design) - self._mean) / self._scale).T

    def learner(self, labels: Flags) -> Linear:
        slopes = self._slopes(labels[None, :])[0] / self._scale
        coefficients = np.zeros(len(self._varied))
        coefficients[self._varied] = slopes - slopes.sum() / max(1, len(slopes))
        return Linear(coefficients, float(-slopes @ self._mean))
