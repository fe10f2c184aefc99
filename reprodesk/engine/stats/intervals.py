"""Estimates with 95% intervals that count patients, not rows."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import signed

Z = float(ndtri(0.975))


class Estimate(NamedTuple):
    """A value with its interval."""

    value: float
    low: float
    high: float

    def text(self, form: str = ".2f") -> str:
        if math.isnan(self.value):
            return tr("not available")
        value, low, high = (signed(each, form) for each in self)
        return value if math.isnan(self.low) else tr("{value} ({low} to {high})", value=value, low=low, high=high)


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def flattened(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    """As `name`, `name_low` and `name_high`."""
    return {
        name + end: value
        for name, each in estimates.items()
        for end, value in zip(("", "_low", "_high"), each, strict=True)
    }


def group_sums(values: Floats, groups: Ints) -> Floats:
    return np.bincount(np.unique(groups, return_inverse=True)[1], values).astype(float)


def clustered_mean(values: Floats, groups: Ints) -> Estimate:
    if not len(values):
        return UNKNOWN
    mean = float(values.mean())
    sums = group_sums(values - mean, groups)
    if len(sums) < 2:
        return UNKNOWN._replace(value=mean)
    reach = stdtrit(len(sums) - 1, 0.975) * math.sqrt(sums @ sums * len(sums) / (len(sums) - 1)) / len(values)
    return Estimate(mean, float(mean - reach), float(mean + reach))


def clustered_slope(x: Floats, y: Floats, groups: Ints) -> Estimate:
    """Of the least-squares line."""
    x = x - x.mean()
    if not x.any():
        return UNKNOWN
    slope = float(x @ y / (x @ x))
    return clustered_mean(slope + x * (y - y.mean() - slope * x) / np.mean(x**2), groups)


def wilson(successes: float, trials: float) -> Estimate:
    if not trials:
        return UNKNOWN
    share = successes / trials
    middle = (successes + Z**2 / 2) / (trials + Z**2)
    reach = Z * math.sqrt(max(0, trials * share * (1 - share)) + Z**2 / 4) / (trials + Z**2)
    return Estimate(float(share), max(0, float(middle - reach)), min(1, float(middle + reach)))


def clustered_share(values: Floats, groups: Ints) -> Estimate:
    """Wilson's interval, on as many independent rows as the patients' rows are worth."""
    if not len(values):
        return UNKNOWN
    share = float(values.mean())
    sums = group_sums(values - values.mean(), groups)
    variance = float(sums @ sums) / len(values) ** 2
    worth = min(len(values), share * (1 - share) / variance) if variance > 1e-15 else len(sums)
    return wilson(share * worth, worth)
