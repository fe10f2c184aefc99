"""Figures for a yes or no, one row a patient, that stay sensible with a handful of cases."""

import math

import numpy as np
import scipy
from scipy.special import expit, logit, softmax

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.stats.discrimination import auc_with_interval
from reprodesk.engine.stats.intervals import Estimate, Z, wilson

_SLOPES = np.geomspace(0.01, 12, 60)  # in log-odds a standard deviation of the score


def score_interval(area: float, sizes: Ints, pairs: Ints) -> Estimate:
    """Newcombe's (2006) interval of an AUC, from each stratum's size and its pairs of a case and a control."""
    weights = pairs / (sizes + 1) / (pairs / (sizes + 1)).sum()

    def excess(true: float) -> float:
        spread = 1 + (sizes / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))
        variance = true * (1 - true) * (weights**2 * spread / np.maximum(pairs, 1)).sum()
        return float((area - true) ** 2 - Z**2 * variance)

    inside = min(max(area, 1e-9), 1 - 1e-9)
    low, high = (scipy.optimize.brentq(excess, inside, end) if area != end else end for end in (0.0, 1.0))
    return Estimate(area, low, high)


def cautious_auc(positive: Flags, score: Floats) -> Estimate:
    """DeLong's interval, widened to the score interval: three cases in order do not prove an AUC of 1."""
    area, low, high = auc_with_interval(positive, score, np.arange(len(score)))
    if math.isnan(area):
        return Estimate(area, low, high)
    pairs = positive.sum() * (~positive).sum()
    _, least, most = score_interval(area, np.array([len(score)]), np.array([pairs]))
    return Estimate(area, float(np.fmin(low, least)), float(np.fmax(high, most)))


def at_cut_off(positive: Flags, called: Flags) -> dict[str, Estimate]:
    hits = int((positive & called).sum())
    # F1 rises with the share of hits among hits, misses and false alarms, so it takes that share's interval.
    overlap = wilson(hits, int((positive | called).sum()))
    return {
        "sensitivity": wilson(hits, int(positive.sum())),
        "specificity": wilson(int((~positive & ~called).sum()), int((~positive).sum())),
        "f1": Estimate(*(2 * each / (1 + each) for each in overlap)),
    }


def odds_line(positive: Flags, held_out: Floats) -> tuple[float, float]:
    """The slope and intercept that turn a score into log-odds.

    The slope is a posterior mean under a half-Cauchy prior, so it is never negative and never infinite.
    """
    prior_odds, spread = float(logit(positive.mean())), float(held_out.std())
    if spread < 1e-12:
        return 0.0, prior_odds
    scaled = (held_out - held_out.mean()) / spread

    def intercept(slope: float) -> float:
        reach = slope * np.abs(scaled).max() + 1
        return scipy.optimize.brentq(
            lambda at: expit(at + slope * scaled).sum() - positive.sum(), prior_odds - reach, prior_odds + reach
        )

    odds = np.array([intercept(slope) + slope * scaled for slope in _SLOPES])
    fit = odds @ positive - np.logaddexp(0, odds).sum(axis=1)
    slope = float(softmax(fit + np.log(_SLOPES / (1 + _SLOPES**2))) @ _SLOPES)
    return slope / spread, intercept(slope) - slope * float(held_out.mean()) / spread
