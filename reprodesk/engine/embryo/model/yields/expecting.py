"""The distribution of each stage's count for some women, given their earlier retrievals. Nothing is simulated."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

from reprodesk.engine.core.arrays import Floats, Ints, or_else
from reprodesk.engine.embryo.model.yields.regression import COUNTS, SHARES, Family
from reprodesk.engine.embryo.model.yields.retrievals import CLEARED, USABLE, History, Retrievals
from reprodesk.engine.embryo.model.yields.stages import TESTED, Stage, Yields, share_design, start_design

RANGE = 0.9
_WOMEN_A_BATCH = 64  # which keeps the tables of a thinning small
_QUADRATURES = {COUNTS: hermegauss(5), SHARES: hermegauss(3)}


@dataclass(frozen=True, eq=False)
class Distribution:
    """The chance of each count, given each value of the factors that a woman's retrievals share."""

    chances: Floats  # woman × value × count
    weights: Floats  # of the values
    doubt: Floats  # for each woman, the variance of the log of the mean that comes from the lab's data being finite

    @property
    def overall(self) -> Floats:
        """Woman × count."""
        return self.weights @ self.chances

    @property
    def mean(self) -> Floats:
        return self.overall @ np.arange(self.chances.shape[-1])

    def shortest_range(self) -> tuple[Ints, Ints]:
        """The lowest and the highest of the likeliest counts that together hold RANGE."""
        chances = self.overall
        likeliest_first = np.argsort(-chances, axis=1, kind="stable")
        in_order = np.take_along_axis(chances, likeliest_first, axis=1)
        needed = np.cumsum(in_order, axis=1) - in_order < RANGE
        lowest = np.where(needed, likeliest_first, chances.shape[1]).min(axis=1)
        return lowest, np.where(needed, likeliest_first, 0).max(axis=1)


@dataclass(frozen=True, eq=False)
class Expectation:
    """What a batch of women can expect at each stage of their next retrieval."""

    rows: Ints
    start: Stage
    stages: dict[str, Distribution]
    tested: Floats  # the chance that this lab would test her embryos
    earlier: Ints  # how many of her earlier retrievals had a say

    def nothing(self, tested: Floats | float) -> Floats:
        """The chance of no embryo to transfer, given the chance that the embryos are tested."""
        untested = self.stages[USABLE].overall[:, 0]
        if CLEARED not in self.stages:
            return untested
        return (1 - tested) * untested + tested * self.stages[CLEARED].overall[:, 0]


class _Seen(NamedTuple):
    """One stage of some earlier retrievals."""

    of: Ints
    design: Floats
    counts: Floats
    trials: Floats


class _Hers(NamedTuple):
    """One stage of each woman's next retrieval."""

    means: Floats  # woman × value of her own factor
    weights: Floats
    dispersion: Floats  # woman × 1: what is left for one retrieval, with the doubt about the coefficients
    doubt: Floats


def expectations(yields: Yields, women: Retrievals, history: History) -> Iterator[Expectation]:
    """In batches, for every woman who can use a first stage. The counts of `women` are never read."""
    start = yields.start_of(women)
    for place, stage in enumerate(yields.starts):
        alike = np.flatnonzero(start == place)
        for first in range(0, len(alike), _WOMEN_A_BATCH):
            rows = alike[first : first + _WOMEN_A_BATCH]
            theirs = np.flatnonzero(np.isin(history.of, rows))
            earlier = History(np.searchsorted(rows, history.of[theirs]), history.retrievals.take(theirs))
            yield _expectation(yields, stage, rows, women.take(rows), earlier)


def _expectation(yields: Yields, start: Stage, rows: Ints, women: Retrievals, history: History) -> Expectation:
    earlier = _with_blanks_filled(history, women)
    design, earlier_design = (start_design(each, start.markers) for each in (women, earlier))
    first_counts = earlier.counts[yields.first]
    hers = _hers(COUNTS, start, design, _Seen(history.of, earlier_design, first_counts, np.ones(len(earlier))))
    chances = COUNTS.distribution(hers.means, hers.dispersion, yields.most)
    stages = {yields.first: Distribution(chances, hers.weights, hers.doubt)}

    design = share_design(women, COUNTS.mean(design @ start.regression.coefficients))
    earlier_design = share_design(earlier, COUNTS.mean(earlier_design @ start.regression.coefficients))
    tested = np.zeros(len(women))
    for name, stage in yields.shares.items():
        if name == TESTED:
            tested = SHARES.mean(design @ stage.regression.coefficients)
        else:
            trials = earlier.counts[stage.parent]
            seen = _Seen(history.of, earlier_design, np.minimum(earlier.counts[name], trials), trials)
            stages[name] = _thinned(stages[stage.parent], _hers(SHARES, stage, design, seen), yields.most)
    counted = np.bincount(history.of[~np.isnan(first_counts)], minlength=len(women))
    return Expectation(rows, start, stages, tested, counted)


def _with_blanks_filled(history: History, women: Retrievals) -> Retrievals:
    """Where an earlier retrieval has no age or marker, today's stands in."""
    earlier = history.retrievals
    today = women.take(history.of)
    markers = {name: or_else(values, today.markers[name]) for name, values in earlier.markers.items()}
    return replace(earlier, age=or_else(earlier.age, today.age), markers=markers)


def _hers(family: Family, stage: Stage, design: Floats, seen: _Seen) -> _Hers:
    fitted = stage.regression
    mean = family.mean(design @ fitted.coefficients)
    doubt = fitted.doubt(design)
    dispersion = (1 - stage.personal) * fitted.dispersion + doubt * family.dispersion_per_variance(mean)
    relative_doubt = doubt * (family.slope(mean) / mean) ** 2
    if not stage.personal:
        return _Hers(mean[:, None], np.ones(1), dispersion[:, None], relative_doubt)
    shift, variance = _own_factor(family, stage, mean, seen)
    mean = family.moved(mean, shift)
    nodes, weights = _QUADRATURES[family]
    weights = weights / weights.sum()
    means = family.mean(family.linear(mean)[:, None] + np.sqrt(np.log1p(variance))[:, None] * nodes)
    means *= (mean / (means @ weights))[:, None]  # so that they average to her mean
    return _Hers(means, weights, dispersion[:, None], relative_doubt)


def _own_factor(family: Family, stage: Stage, mean: Floats, seen: _Seen) -> tuple[Floats, Floats]:
    """Its estimate and its variance: her earlier residuals, weighed by their precision and drawn towards none."""
    fitted = stage.regression
    known = ~np.isnan(seen.counts) & (seen.trials > 0)
    of = seen.of[known]
    counts = seen.counts[known]
    trials = seen.trials[known]
    then = family.mean(seen.design[known] @ fitted.coefficients)
    weights = 1 / family.variance(then, trials, (1 - stage.personal) * fitted.dispersion)
    precision = 1 / family.excess(mean, stage.personal * fitted.dispersion) + np.bincount(of, weights, len(mean))
    return np.bincount(of, weights * family.residual(counts, trials, then), len(mean)) / precision, 1 / precision


def _thinned(parent: Distribution, hers: _Hers, most: int) -> Distribution:
    chances = parent.chances[:, None] @ SHARES.thinning(hers.means, hers.dispersion, most)
    weights = np.outer(hers.weights, parent.weights).ravel()
    return Distribution(chances.reshape(len(chances), len(weights), most + 1), weights, parent.doubt + hers.doubt)
