"""The ROC curve and its area, with DeLong's variance as Obuchowski (1997) extended it to repeated rows."""

import math

import numpy as np
import scipy
from scipy.special import ndtr

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate, Z

_BOOTSTRAPS = 200


def auc(positive: Flags, score: Floats) -> float:
    cases, controls = int(positive.sum()), int((~positive).sum())
    if not cases or not controls:
        return math.nan
    return float((scipy.stats.rankdata(score)[positive].sum() - cases * (cases + 1) / 2) / (cases * controls))


def _influence(positive: Flags, score: Floats) -> tuple[float, Floats]:
    """The area, and each row's pull on it."""
    ranks = scipy.stats.rankdata(score)
    pull = np.empty(len(score))
    cases, controls = int(positive.sum()), int((~positive).sum())
    beaten = (ranks[positive] - scipy.stats.rankdata(score[positive])) / controls
    area = float(beaten.mean())
    pull[positive] = (beaten - area) / cases
    pull[~positive] = (1 - (ranks[~positive] - scipy.stats.rankdata(score[~positive])) / cases - area) / controls
    return area, pull


def _variance(positive: Flags, pull: Floats, groups: Ints) -> float:
    of_cases, of_controls = (np.bincount(groups, pull * side) for side in (positive, ~positive))
    with_cases, with_controls, everyone = (
        len(np.unique(each)) for each in (groups[positive], groups[~positive], groups)
    )
    if min(with_cases, with_controls) < 2:
        return math.nan
    variance = (
        of_cases @ of_cases * with_cases / (with_cases - 1)
        + of_controls @ of_controls * with_controls / (with_controls - 1)
        + 2 * (of_cases @ of_controls) * everyone / (everyone - 1)
    )
    return max(0.0, float(variance))


def auc_with_interval(positive: Flags, score: Floats, groups: Ints) -> Estimate:
    if positive.all() or not positive.any():
        return UNKNOWN
    area, pull = _influence(positive, score)
    reach = Z * math.sqrt(_variance(positive, pull, groups))
    return Estimate(area, *np.clip([area - reach, area + reach], 0, 1).tolist())


def compare_aucs(positive: Flags, first: Floats, second: Floats, groups: Ints) -> tuple[Estimate, float]:
    """The first area less the second, and the two-sided p value."""
    (one, pull), (other, other_pull) = _influence(positive, first), _influence(positive, second)
    gap = one - other
    error = math.sqrt(_variance(positive, pull - other_pull, groups))
    p_value = float(2 * ndtr(-abs(gap) / error)) if error else float(gap == 0)
    return Estimate(gap, gap - Z * error, gap + Z * error), p_value


def roc_band(
    positive: Flags, score: Floats, groups: Ints, false_rates: Floats, banded: bool = True
) -> tuple[Floats, Floats, Floats]:
    """The true positive rate at each false one, and its 95% band from resampling patients."""
    level = np.unique(-score, return_inverse=True)[1]
    patient = np.unique(groups, return_inverse=True)[1]
    rng = np.random.default_rng(0)
    patients = patient.max() + 1

    def curve(weights: Floats) -> Floats:
        hits, alarms = (np.append(0, np.bincount(level, weights * side).cumsum()) for side in (positive, ~positive))
        return np.interp(false_rates, alarms / max(alarms[-1], 1), hits / max(hits[-1], 1))

    seen = curve(np.ones(len(score)))
    if not banded:
        return seen, seen, seen
    picks = (np.bincount(rng.integers(patients, size=patients), minlength=patients) for _ in range(_BOOTSTRAPS))
    low, high = np.quantile([curve(each[patient].astype(float)) for each in picks], [0.025, 0.975], axis=0)
    return seen, low, high
