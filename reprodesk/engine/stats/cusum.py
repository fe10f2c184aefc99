"""The risk-adjusted CUSUM of Steiner and others (2000), and its limit for a stated rate of false alarms."""

import math

import numpy as np
from scipy.special import softmax

from reprodesk.engine.core.arrays import Floats

_OVERSHOOT = 1.166  # Siegmund's allowance for the steps by which a sum passes its limits, in standard deviations
_ROUNDS = 12


def scores(events: Floats, cases: Floats, expected: Floats, odds_ratio: float) -> Floats:
    """The log-likelihood ratio of odds that are `odds_ratio` times those of the `expected` chance."""
    return events * math.log(odds_ratio) - cases * np.log1p(expected * (odds_ratio - 1))


def running_sum(steps: Floats) -> Floats:
    """Which never falls below 0."""
    total = np.cumsum(steps)
    return total - np.minimum.accumulate(np.minimum(total, 0))


def highest_climb(steps: Floats) -> tuple[int, int, float]:
    """The first and the last step of the sum's climb to its peak, and its height there."""
    sums = running_sum(steps)
    peak = int(sums.argmax())
    at_zero = np.flatnonzero(sums[:peak] == 0)
    return int(at_zero[-1]) + 1 if len(at_zero) else 0, peak, float(sums[peak])


def limit(steps: Floats, run_length: float) -> float:
    """The height that `steps`, drawn again at random, would reach once in `run_length` draws.

    It is Siegmund's approximation, with the tail of these very steps. Nothing is drawn, so it never varies.
    """
    drift = float(steps.mean())
    if drift >= 0:
        return math.inf
    decay = _tail_decay(steps)
    reach = 1.0
    for _ in range(_ROUNDS):
        reach = math.log(1 + reach - run_length * decay * drift)
    return max(reach / decay - _OVERSHOOT * float(steps.std()), float(steps.std()))


def _tail_decay(steps: Floats) -> float:
    """The t at which exp(t × step) averages 1. It is 1 if the chances are right, and less if the cases vary more."""
    decay = 1.0
    for _ in range(_ROUNDS):
        excess = float(np.logaddexp.reduce(decay * steps)) - math.log(len(steps))
        if excess < 1e-6:
            break
        decay -= excess / float(softmax(decay * steps) @ steps)
    return decay
