"""An indicator's figure for some cases, or the reason for none. That is decided here alone."""

import datetime as dt
import math
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.quality.days import date_of
from reprodesk.engine.embryo.quality.indicators import Indicator, Limits
from reprodesk.engine.embryo.quality.tally import Lacking, Tally, needs_filling
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate
from reprodesk.engine.stats.rates import pooled_rate

_FEW_MISSING = 4
_MOST_LOPSIDED = 1 / 5
_MOST_ONE_SIDED = 1 / 20
_MOST_OUTCOMES_MISSING = 1 / 3  # the blanks may well be the failures
_WIDEST_TO_JUDGE = 0.4


class Withheld(StrEnum):
    NOT_RECORDED = "not_recorded"
    NO_CASES = "no_cases"
    NOT_DUE = "not_due"
    FOLLOW_UP = "follow_up"
    UNPLACED = "unplaced"


class Standing(StrEnum):
    BENCHMARK = "benchmark"
    COMPETENT = "competent"
    NEAR = "near"  # short of competency, which is within its interval
    SHORT = "short"
    ABOVE_RANGE = "above_range"
    TOO_FEW = "too_few"
    UNJUDGED = ""


STANDINGS = {
    Standing.BENCHMARK: tr("Benchmark"),
    Standing.COMPETENT: tr("Competent"),
    Standing.NEAR: tr("Borderline"),
    Standing.SHORT: tr("Outside the limit"),
    Standing.ABOVE_RANGE: tr("Above the range"),
    Standing.TOO_FEW: tr("Too few to judge"),
    Standing.UNJUDGED: "",
}
_REASONS = {
    Withheld.NO_CASES: tr("No cases."),
    Withheld.NOT_DUE: tr("No result is due yet."),
    Withheld.FOLLOW_UP: tr("Too many results are missing."),
}


@dataclass(frozen=True)
class Rate:
    """An indicator's pooled counts for some cases, with its figure or the reason for none."""

    indicator: Indicator
    numerator: int = 0
    denominator: int = 0
    estimate: Estimate = UNKNOWN
    # These two count retrievals or transfers, not oocytes.
    not_due: int = 0
    missing: int = 0
    withheld: Withheld | None = None
    lacking: Lacking | None = None
    placed_by: tuple[str, ...] = ()  # the fields that would place some of the missing, the most wanted first
    counts_until: dt.date | None = None  # the day of its last case, if later ones are not due

    @property
    def reason(self) -> str:
        if self.lacking:
            return self.lacking.reason
        if self.withheld is Withheld.UNPLACED:
            return needs_filling(self.placed_by[0]).reason
        return _REASONS[self.withheld] if self.withheld else ""

    def standing(self, limits: Limits) -> Standing:
        if self.withheld or (limits.competency is None and limits.benchmark is None):
            return Standing.UNJUDGED
        value, low, high = self.estimate
        sign = -1 if self.indicator.lower_is_better else 1
        competency = -math.inf if limits.competency is None else sign * limits.competency
        if max(sign * low, sign * high) < competency:
            return Standing.SHORT
        if high - low > _WIDEST_TO_JUDGE:
            return Standing.TOO_FEW
        if sign * value < competency:
            return Standing.NEAR
        if limits.most is not None and value > limits.most:
            return Standing.ABOVE_RANGE
        if limits.benchmark is not None and sign * value >= sign * limits.benchmark:
            return Standing.BENCHMARK
        return Standing.UNJUDGED if limits.competency is None else Standing.COMPETENT


def rate_of(indicator: Indicator, tally: Tally | Lacking) -> Rate:
    if isinstance(tally, Lacking):
        return Rate(indicator, withheld=Withheld.NOT_RECORDED, lacking=tally)
    counted = tally.part(tally.counted)
    not_due = int(tally.not_due.sum())
    missing = int(tally.missing.sum())
    withheld = _why_withheld(tally)
    estimate = UNKNOWN if withheld else pooled_rate(counted.events, counted.cases, counted.retrieval)
    is_cut_short = (~np.isnan(tally.day) & tally.not_due).any() and not np.isnan(counted.day).all()
    return Rate(
        indicator,
        round(counted.events.sum()),
        round(counted.cases.sum()),
        estimate,
        not_due,
        missing,
        withheld,
        placed_by=tuple(name for name, _ in Counter(tally.placed_by[tally.unplaced]).most_common()),
        counts_until=date_of(np.nanmax(counted.day)) if is_cut_short and not withheld else None,
    )


def is_one_sided(tally: Tally) -> bool:
    counted = tally.counted.sum()
    lost = (tally.one_sided & tally.unplaced).sum()
    return _are_more_than_a_few(lost, counted) and bool(lost > counted * _MOST_ONE_SIDED)


def _are_more_than_a_few(lost: int, counted: int) -> bool:
    return bool(lost > min(_FEW_MISSING, counted / 2))


def _why_withheld(tally: Tally) -> Withheld | None:
    counted = tally.counted.sum()
    unplaced = tally.unplaced
    if is_one_sided(tally):
        return Withheld.UNPLACED
    if not counted:
        if tally.missing.any():
            return Withheld.FOLLOW_UP if (tally.missing & ~unplaced).any() else Withheld.UNPLACED
        return Withheld.NOT_DUE if tally.not_due.any() else Withheld.NO_CASES
    outcomes_missing = tally.missing & (tally.transfer >= 0) & ~unplaced
    for lost, most in (
        ((tally.lopsided & ~unplaced).sum(), _MOST_LOPSIDED),
        (outcomes_missing.sum(), _MOST_OUTCOMES_MISSING),
    ):
        if _are_more_than_a_few(lost, counted) and lost > most * (counted + lost):
            return Withheld.FOLLOW_UP
    return None
