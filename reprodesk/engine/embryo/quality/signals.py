"""The four looks that are taken at one indicator: a CUSUM, a lasting shift, funnels, and a CUSUM within each group."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtri

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.embryo.quality.series import Series
from reprodesk.engine.stats import cusum
from reprodesk.engine.stats.rates import Sums, contrast

TIME = "time"
FEWEST_TO_NAME = 10  # cycles
_FEWEST_IN_A_DIP = 4
_LEAST_ODDS_RATIO = 1.2  # a smaller difference is not worth a meeting, however sure
# How an indicator's false alarms are shared among the looks.
_FOR_FUNNELS, _FOR_CUSUM, _FOR_SHIFTS, _FOR_GROUPS_IN_TIME = 0.4, 0.3, 0.15, 0.15
_BLOCKS = 16
_DISTINCT_SHIFTS = 60  # the 135 runs of blocks overlap, and count as about so many tests
# In log-likelihood. Dates that are free to move always fit a little better than a group does.
_COST_OF_DATES = 5.0
_COST_OF_BOTH = 7.0
_APART_FROM_PEERS = 2.5  # as a z


@dataclass(frozen=True)
class Suspect:
    """The cases of a group, of a stretch of days, or of a group within such a stretch."""

    by: str = TIME
    code: int = -1
    first: float = -math.inf
    last: float = math.inf

    @property
    def has_dates(self) -> bool:
        return math.isfinite(self.first)

    def flags(self, series: Series) -> Flags:
        found = np.ones(len(series.day), bool) if self.by == TIME else series.groups[self.by] == self.code
        return found & (series.day >= self.first) & (series.day <= self.last) if self.has_dates else found


@dataclass(frozen=True)
class Signal:
    indicator: str
    suspect: Suspect
    merit: float  # as an explanation: its log-likelihood ratio, less the cost of its freedom


def signals(series: Series, false_alarms: float) -> list[Signal]:
    """`false_alarms` is how many may be expected from this indicator over its whole record."""
    suspects = list(_outside_funnels(series, false_alarms))
    if series.dated >= 2 * _BLOCKS:
        suspects += [*_dips(series, false_alarms), *_shifts(series, false_alarms)]
    return [_weighed(series, each) for each in suspects if _holds_up(series, each)]


def cusum_limit(series: Series, false_alarms: float) -> float:
    return cusum.limit(series.steps(series.chance), series.dated / (false_alarms * _FOR_CUSUM))


def group_cusum_limit(series: Series, false_alarms: float) -> float:
    """For the cases of any one group."""
    cases = max(len(_columns(series)), 1) * series.dated
    return cusum.limit(series.steps(series.chance), cases / (false_alarms * _FOR_GROUPS_IN_TIME))


def large_groups(series: Series, by: str) -> Ints:
    """Those with enough cycles to be named."""
    retrievals = series.tally.retrieval.max() + 1
    pairs = pd.unique((series.groups[by] + 1) * retrievals + series.tally.retrieval)
    return np.flatnonzero(np.bincount(pairs // retrievals)[1:] >= FEWEST_TO_NAME)


def funnel_limit(series: Series, groups: int, false_alarms: float) -> float:
    """As a z, for a column with that many groups."""
    return -float(ndtri(false_alarms * _FOR_FUNNELS / max(len(_columns(series)), 1) / max(groups, 2)))


def _columns(series: Series) -> list[str]:
    return [by for by, codes in series.groups.items() if (codes >= 0).any()]


def _outside_funnels(series: Series, false_alarms: float) -> Iterator[Suspect]:
    for by in _columns(series):
        codes = series.groups[by]
        groups = series.sums_by(codes)
        excess = contrast(groups, series.sums(codes >= 0).without(groups))
        large = large_groups(series, by)
        for code in large[excess[large] >= funnel_limit(series, len(large), false_alarms)]:
            yield Suspect(by, int(code))


def _dips(series: Series, false_alarms: float) -> Iterator[Suspect]:
    steps = series.steps(series.chance)
    first, last, height = cusum.highest_climb(steps)
    if height >= cusum_limit(series, false_alarms):
        yield Suspect(TIME, -1, series.day[first], series.day[last])
    limit = group_cusum_limit(series, false_alarms)
    for by in _columns(series):
        codes = series.groups[by][: series.dated]
        for code in np.flatnonzero(np.bincount(codes + 1, np.maximum(steps, 0))[1:] >= limit):
            rows = np.flatnonzero(codes == code)
            first, last, height = cusum.highest_climb(steps[rows])
            if height >= limit:
                yield Suspect(by, int(code), series.day[rows[first]], series.day[rows[last]])


def _shifts(series: Series, false_alarms: float) -> Iterator[Suspect]:
    """A drift, or a fault that fills much of the record, drags the expected rate along and so escapes a CUSUM."""
    block = np.full(len(series.day), -1)
    block[: series.dated] = np.arange(series.dated) * _BLOCKS // series.dated
    running = [np.append(0, np.cumsum(each)) for each in series.sums_by(block)]
    starts, ends = np.array([run for run in combinations(range(_BLOCKS + 1), 2) if run != (0, _BLOCKS)]).T
    runs = Sums(*(each[ends] - each[starts] for each in running))
    excess = contrast(runs, series.sums(block >= 0).without(runs))
    worst = int(excess.argmax())
    if excess[worst] < -ndtri(false_alarms * _FOR_SHIFTS / _DISTINCT_SHIFTS):
        return
    inside = (block >= starts[worst]) & (block < ends[worst])
    level, other_level = (float(series.sums(each).log_odds_ratio) for each in (inside, ~inside))
    steps = series.steps(expit(logit(series.chance) + other_level), math.exp(level - other_level))
    first, last, _ = cusum.highest_climb(steps)
    yield Suspect(TIME, -1, series.day[first], series.day[last])


def _holds_up(series: Series, suspect: Suspect) -> bool:
    inside = suspect.flags(series)
    fewest = _FEWEST_IN_A_DIP if suspect.by == TIME else FEWEST_TO_NAME
    if series.cycles_in(inside) < fewest or series.cycles_in(~inside) < FEWEST_TO_NAME:
        return False
    if series.sums(inside).log_odds_ratio - series.sums(~inside).log_odds_ratio < math.log(_LEAST_ODDS_RATIO):
        return False
    return suspect.by == TIME or _differs_from_its_peers(series, suspect, inside)


def _differs_from_its_peers(series: Series, suspect: Suspect, inside: Flags) -> bool:
    """Nobody is named for having worked in a bad month. A lot may have no peers, as it fills its months alone."""
    days = series.day[inside & ~np.isnan(series.day)]
    if not len(days):
        return True
    meanwhile = (series.day >= days[0]) & (series.day <= days[-1])
    if 2 * (meanwhile & ~inside).sum() < inside.sum() and not suspect.has_dates:
        return True
    return series.excess(inside, meanwhile) >= _APART_FROM_PEERS


def _weighed(series: Series, suspect: Suspect) -> Signal:
    cost = 0.0
    if suspect.has_dates:
        cost = _COST_OF_DATES if suspect.by == TIME else _COST_OF_BOTH
    return Signal(series.indicator.name, suspect, series.excess(suspect.flags(series)) ** 2 / 2 - cost)
