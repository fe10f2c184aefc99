"""Whether things given a chance of 30% happen 30% of the time."""

import warnings

import numpy as np
from scipy.special import logit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate, Z, clustered_mean, clustered_share

_EDGE = 1e-9
_LEAST_A_BIN = 60
_MOST_BINS = 10


def brier(positive: Flags, chance: Floats, groups: Ints) -> Estimate:
    return clustered_mean((chance - positive) ** 2, groups)


def calibration_slope(positive: Flags, chance: Floats, groups: Ints) -> Estimate:
    """1 is right; below 1, the chances are more extreme than they should be."""
    odds = logit(chance.clip(_EDGE, 1 - _EDGE))
    if np.ptp(odds) < 1e-6:
        return UNKNOWN
    return _last_coefficient(positive, np.column_stack([np.ones(len(odds)), odds]), np.zeros(len(odds)), groups)


def calibration_intercept(positive: Flags, chance: Floats, groups: Ints) -> Estimate:
    """Calibration in the large. 0 is right; above 0, the chances are too low."""
    return _last_coefficient(positive, np.ones((len(chance), 1)), logit(chance.clip(_EDGE, 1 - _EDGE)), groups)


def _last_coefficient(positive: Flags, design: Floats, offset: Floats, groups: Ints) -> Estimate:
    from statsmodels.genmod.families import Binomial  # statsmodels is slow to load
    from statsmodels.genmod.generalized_linear_model import GLM

    if positive.all() or not positive.any():
        return UNKNOWN
    with warnings.catch_warnings(action="ignore"):  # of perfect separation, which the size of the result shows
        model = GLM(positive.astype(float), design, Binomial(), offset=offset)
        fitted = model.fit(cov_type="cluster", cov_kwds={"groups": groups})
        value, error = float(fitted.params[-1]), float(fitted.bse[-1])
    return Estimate(value, value - Z * error, value + Z * error) if abs(value) < 20 else UNKNOWN


def calibration_bins(positive: Flags, chance: Floats, groups: Ints) -> list[tuple[float, Estimate]]:
    """The mean chance and the observed share, in groups of about equal size."""
    count = min(_MOST_BINS, max(3, len(chance) // _LEAST_A_BIN))
    which = np.searchsorted(np.quantile(chance, np.arange(1, count) / count), chance)
    bins = (which == each for each in np.unique(which))
    return [(float(chance[rows].mean()), clustered_share(positive[rows].astype(float), groups[rows])) for rows in bins]
