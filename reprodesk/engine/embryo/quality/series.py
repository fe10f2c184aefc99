"""One indicator's cases in order of time, each with the chance that its patient should have had."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from scipy.special import expit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.embryo.quality.days import Step, periods_of
from reprodesk.engine.embryo.quality.indicators import Indicator
from reprodesk.engine.embryo.quality.patients import Grouping
from reprodesk.engine.embryo.quality.tally import Tally
from reprodesk.engine.stats import cusum
from reprodesk.engine.stats.rates import Sums, contrast, dispersion_between, fit_logistic, likeness

ODDS_WORTH_DETECTING = 2
_RISK_PENALTY = 4.0
_FINDING_PENALTY = 0.1
_MOST_LOPSIDED = 0.1


def fit_to_watch(tally: Tally) -> Tally:
    """The counted cases, without any month whose follow-up is behind, which would look like a fall."""
    tally = tally.part(~tally.unplaced)
    month = np.unique(periods_of(tally.day, Step.MONTH), return_inverse=True)[1]
    behind = np.bincount(month, tally.lopsided) > np.maximum(_MOST_LOPSIDED * np.bincount(month, ~tally.not_due), 1)
    rows = np.flatnonzero(tally.counted & ~behind[month])
    return tally.part(rows[np.argsort(tally.day[rows], kind="stable")])


class Series:
    """One indicator's cases in order of time, fitted to their patients.

    It counts setbacks, such as a damaged oocyte or a zygote that stopped, so more is always worse.
    `explained` flags the cases of each finding so far. Those get a level of their own, so that they neither
    set off another alarm nor lower what is expected of the rest.
    """

    def __init__(
        self,
        indicator: Indicator,
        tally: Tally,
        risks: Floats,
        groupings: Mapping[str, Grouping],
        explained: Sequence[Flags] = (),
    ) -> None:
        self.indicator = indicator
        self.tally = tally
        self.day = tally.day
        self.dated = int((~np.isnan(tally.day)).sum())  # these come first
        self.groupings = groupings
        self.groups = {name: each.of(tally) for name, each in groupings.items()}
        self._risks = risks
        self._explained = explained
        events = np.minimum(tally.events, tally.cases)
        self.setbacks = events if indicator.lower_is_better else tally.cases - events
        self.weights = np.ones(len(events))
        self._fit()
        if alike := likeness(self.setbacks, tally.cases, self.chance):
            self.weights = 1 / (1 + (tally.cases - 1) * alike)
            self._fit()
        self.weights = self.weights / self._dispersion()

    def explaining(self, flags: Flags) -> "Series":
        return Series(self.indicator, self.tally, self._risks, self.groupings, [*self._explained, flags])

    def _fit(self) -> None:
        inputs = np.column_stack([np.ones(len(self.day)), self._risks, *self._explained])
        usual = 1 + self._risks.shape[1]
        penalties = np.array([0, *[_RISK_PENALTY] * (usual - 1), *[_FINDING_PENALTY] * len(self._explained)])
        fitted = fit_logistic(inputs, self.weights * self.setbacks, self.weights * self.tally.cases, penalties)
        self.chance: Floats = expit(inputs @ fitted)
        self.usual_chance: Floats = expit(inputs[:, :usual] @ fitted[:usual])  # had there been no finding

    def _dispersion(self) -> float:
        """In some labs all the months, or all the lots, differ a little. That is no finding."""
        months = np.nan_to_num(periods_of(self.day, Step.MONTH), nan=-1).astype(np.intp)
        found = 1.0
        for codes in (months, *self.groups.values()):
            distinct, first = np.unique(codes, return_index=True)
            in_order_of_time = distinct[np.argsort(first, kind="stable")]
            in_order_of_time = in_order_of_time[in_order_of_time >= 0]
            found = max(found, dispersion_between(Sums(*(each[in_order_of_time] for each in self.sums_by(codes)))))
        return found

    def terms(self, chance: Floats | None = None) -> Sums:
        """Each case's own, scaled down to as many independent oocytes as it is worth."""
        chance = self.chance if chance is None else chance
        cases = self.weights * self.tally.cases
        return Sums(self.weights * self.setbacks, cases, cases * chance, cases * chance * (1 - chance))

    @cached_property
    def _terms(self) -> Floats:
        return np.array(self.terms())

    def sums(self, rows: Flags | Ints) -> Sums:
        return Sums(*self._terms[:, rows].sum(axis=1))

    def sums_by(self, codes: Ints) -> Sums:
        """For each group from 0 up."""
        return Sums(*(np.bincount(codes + 1, each)[1:].astype(float) for each in self.terms()))

    def excess(self, inside: Flags, among: Flags | bool = True) -> float:
        """Of setbacks in those cases over the others, as a z."""
        outside = ~inside & among
        return float(contrast(self.sums(inside), self.sums(outside))) if inside.any() and outside.any() else 0.0

    def steps(self, chance: Floats, odds_ratio: float = ODDS_WORTH_DETECTING) -> Floats:
        """Of the CUSUM, for the dated cases."""
        return (self.weights * cusum.scores(self.setbacks, self.tally.cases, chance, odds_ratio))[: self.dated]

    def cycles_in(self, rows: Flags | Ints) -> int:
        return int(np.count_nonzero(np.bincount(self.tally.retrieval[rows])))

    @property
    def expected(self) -> Floats:
        """Each case's expected events, counted as the indicator counts them."""
        return self.tally.cases * (self.usual_chance if self.indicator.lower_is_better else 1 - self.usual_chance)
