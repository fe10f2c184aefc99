"""Raw rates that got worse only because the patients changed."""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.embryo.quality.days import date_of
from reprodesk.engine.embryo.quality.findings import FEWEST_TO_WATCH, Watch
from reprodesk.engine.embryo.quality.indicators import Indicator
from reprodesk.engine.embryo.quality.lab import Lab
from reprodesk.engine.embryo.quality.series import Series
from reprodesk.engine.stats.rates import Sums, contrast

_LATEST_DAYS = (365, 182, 91)
_LEAST_CHANGE = 0.02
# Each as a z: the raw rate is worse, the patients differ, and the adjusted rate is not worse.
_LOOKS_WORSE = 1.5
_PATIENTS_DIFFER = 4.0
_IS_WORSE = 2.0


@dataclass(frozen=True)
class CaseMix:
    """A rate that got worse since some day, by about as much as its patients explain."""

    indicator: Indicator
    since: dt.date
    before: float
    observed: float
    expected: float
    ages: tuple[float, float]  # the mean of the eggs, before and since; NaN if it is not recorded


def changes_of_patients(watch: Watch) -> list[CaseMix]:
    """The clearest first."""
    found = []
    for name, series in watch.series.items():
        if series.dated and not any(each.shows_in(name) and each.recent for each in watch.findings):
            latest = series.day[series.dated - 1]
            changes = (_change_since(watch.lab, series, latest - days) for days in _LATEST_DAYS)
            if longest := next(filter(None, changes), None):
                found.append(longest)
    return sorted(found, key=lambda each: (-each.indicator.attention, -abs(each.expected - each.before)))


def _change_since(lab: Lab, series: Series, day: float) -> CaseMix | None:
    after, before = series.day > day, series.day <= day
    if min(series.cycles_in(after), series.cycles_in(before)) < FEWEST_TO_WATCH:
        return None
    tally = series.tally

    def rate(counts: Floats, rows: Flags) -> float:
        return float(counts[rows].sum() / tally.cases[rows].sum())

    raw_change = rate(series.setbacks, after) - rate(series.setbacks, before)
    expected_setbacks = series.usual_chance * tally.cases
    explained = rate(expected_setbacks, after) - rate(expected_setbacks, before)
    error = series.usual_chance.std() * np.sqrt(1 / after.sum() + 1 / before.sum())
    if explained < max(_LEAST_CHANGE, raw_change / 2, _PATIENTS_DIFFER * error):
        return None
    unadjusted = series.terms(np.full(len(after), series.chance.mean()))
    raw_excess = contrast(*(Sums(*(each[rows].sum() for each in unadjusted)) for rows in (after, before)))
    if raw_excess < _LOOKS_WORSE or series.excess(after, before) >= _IS_WORSE:
        return None
    ages = lab.egg_age[tally.retrieval]
    return CaseMix(
        series.indicator,
        date_of(day + 1),
        rate(tally.events, before),
        rate(tally.events, after),
        rate(series.expected, after),
        (_mean(ages[before]), _mean(ages[after])),
    )


def _mean(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan
