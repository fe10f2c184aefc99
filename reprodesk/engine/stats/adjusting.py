"""The gap between cases and controls in many measures at once, allowing for other columns, by least squares."""

from typing import NamedTuple

import numpy as np
import scipy

from reprodesk.engine.core.arrays import Flags, Floats

_FEWEST_DEGREES = 3


class Gaps(NamedTuple):
    """Cases less controls, for each measure."""

    values: Floats
    errors: Floats
    freedom: int

    @property
    def p_values(self) -> Floats:
        """Two-sided. 1 for a measure that does not vary."""
        varies = self.errors > 1e-12
        sizes = np.abs(self.values) / np.where(varies, self.errors, 1e-12)
        return np.where(varies | (np.abs(self.values) > 1e-9), 2 * scipy.stats.t.sf(sizes, self.freedom), 1)

    @property
    def intervals(self) -> tuple[Floats, Floats]:
        reach = scipy.stats.t.ppf(0.975, self.freedom) * self.errors
        return self.values - reach, self.values + reach


def adjusted_gaps(measures: Floats, positive: Flags, others: Floats) -> Gaps | None:
    """`measures` and `others` have a row a patient. None where the others leave nothing of the diagnosis to test."""
    basis = scipy.linalg.orth(np.column_stack([np.ones(len(positive)), others]))
    contrast = positive - basis @ (basis.T @ positive)
    size = contrast @ contrast
    freedom = len(positive) - basis.shape[1] - 1
    if size < 1e-9 or freedom < _FEWEST_DEGREES:
        return None
    values = contrast @ measures / size
    residuals = measures - basis @ (basis.T @ measures) - np.outer(contrast, values)
    return Gaps(values, np.sqrt((residuals**2).sum(axis=0) / freedom / size), freedom)
