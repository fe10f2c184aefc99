"""Rates of events among cases that come in clusters, such as the oocytes of one retrieval."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, stdtrit, xlogy

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate, Z, wilson

_TINY = 1e-9
_MOST_STEPS = 40
_LONGEST_STEP = 2.0
_FEWEST_GROUPS = 10
# Squares are cut down to this quantile, which leaves so much of a normal variance.
_CUT_AT = 0.8
_LEFT_BY_CUTTING = 0.678
_CLEARLY_WIDER = 5  # about two and a half standard errors, times the root of the number of groups


def pooled_rate(events: Floats, cases: Floats, clusters: Ints) -> Estimate:
    """Wilson's interval, on as many independent cases as the clusters are worth (Korn and Graubard, 1998)."""
    total = float(cases.sum())
    if not total:
        return UNKNOWN
    rate = float(events.sum()) / total
    share = min(rate, 1)  # an embryo may give two sacs
    residuals = np.bincount(clusters, events - rate * cases)
    count = np.count_nonzero(np.bincount(clusters, cases))
    worth = float(count)
    if count > 1 and 0 < share < 1:
        variance = float(residuals @ residuals) / total**2 * count / (count - 1)
        independent = min(total, share * (1 - share) / max(variance, _TINY))
        worth = max(worth, independent * (Z / float(stdtrit(count - 1, 0.975))) ** 2)
    return wilson(share * worth, worth)._replace(value=rate)


def fit_logistic(inputs: Floats, events: Floats, cases: Floats, penalties: Floats) -> Floats:
    """Ridge coefficients, by Newton's method. The first input is the constant 1."""
    coefficients = np.zeros(inputs.shape[1])
    coefficients[0] = logit((events.sum() + 0.5) / (cases.sum() + 1))
    for _ in range(_MOST_STEPS):
        chance = expit(inputs @ coefficients)
        slope = inputs.T @ (events - cases * chance) - penalties * coefficients
        curvature = (inputs.T * (cases * chance * (1 - chance))) @ inputs + np.diag(penalties + _TINY)
        step = np.linalg.solve(curvature, slope)
        longest = float(np.abs(step).max())
        coefficients += step / max(1, longest / _LONGEST_STEP)
        if longest < 1e-3:
            break
    return coefficients


def likeness(events: Floats, cases: Floats, chance: Floats) -> float:
    """The correlation between two cases of one row, by the method of moments. Never below 0."""
    spread = chance * (1 - chance)
    pairs = float((cases - 1) @ spread)
    if pairs <= 0:
        return 0.0
    excess = float(((events - cases * chance) ** 2 / cases - spread).sum())
    return min(max(excess / pairs, 0), 1)


class Sums(NamedTuple):
    """The totals that a rate is worked out from, of one set of cases or of several side by side."""

    events: Floats
    cases: Floats
    expected: Floats
    variance: Floats

    def without(self, part: "Sums") -> "Sums":
        return Sums(*(whole - some for whole, some in zip(self, part, strict=True)))

    @property
    def log_odds_ratio(self) -> Floats:
        """Of the events to those expected."""
        return _log_odds(self.events, self.cases) - _log_odds(self.expected, self.cases)


def _log_odds(events: Floats, cases: Floats) -> Floats:
    return np.log((np.maximum(events, 0) + 1e-3) / (np.maximum(cases - events, 0) + 1e-3))


def contrast(inside: Sums, outside: Sums) -> Floats:
    """How far the events inside exceed those outside, given what each should have: a likelihood ratio, as a z."""
    both = Sums(*(one + other for one, other in zip(inside, outside, strict=True)))
    deviance = np.zeros(np.shape(both.events))
    for part in (inside, outside):
        chance = expit(_log_odds(part.expected, part.cases) + both.log_odds_ratio)
        for seen, share in ((part.events, chance), (part.cases - part.events, 1 - chance)):
            count = np.maximum(seen, 0)
            deviance = deviance + 2 * xlogy(count, (count + _TINY) / (np.maximum(part.cases, 0) * share + _TINY))
    # Cases whose chances differ vary less than as many with one chance.
    narrowing = both.variance / np.maximum(both.expected * (1 - both.expected / (both.cases + _TINY)), _TINY)
    direction = np.sign(inside.log_odds_ratio - outside.log_odds_ratio)
    return direction * np.sqrt(np.maximum(deviance, 0) / np.maximum(narrowing, _TINY))


def dispersion_between(groups: Sums) -> float:
    """How many times more groups vary than chance explains, or 1 if that is not clear (Spiegelhalter, 2005).

    Each group is compared with the next, and the largest gaps are cut down. So neither one bad group nor a trend
    widens the limits that should catch it.
    """
    large = groups.variance >= 1
    variance = groups.variance[large]
    if len(variance) < _FEWEST_GROUPS:
        return 1.0
    excess = (groups.events - groups.expected)[large] / variance
    squares = np.diff(excess) ** 2 / (1 / variance[1:] + 1 / variance[:-1])
    found = float(np.minimum(squares, np.quantile(squares, _CUT_AT, method="lower")).mean()) / _LEFT_BY_CUTTING
    return found if found > 1 + _CLEARLY_WIDER / math.sqrt(len(squares)) else 1.0
