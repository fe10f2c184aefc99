"""From signals to findings. The best explanation is taken, allowed for everywhere, and the looks are taken again."""

import datetime as dt
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.quality.days import YEAR, date_of
from reprodesk.engine.embryo.quality.indicators import INDICATORS, Attention, Indicator
from reprodesk.engine.embryo.quality.lab import Lab
from reprodesk.engine.embryo.quality.patients import Risks, groupings
from reprodesk.engine.embryo.quality.series import Series, fit_to_watch
from reprodesk.engine.embryo.quality.signals import TIME, Signal, Suspect, signals
from reprodesk.engine.embryo.quality.tally import Tallies, Tally

# Over all indicators and groups, in one reading of the record. Reading it every month gives more.
FALSE_FINDINGS_A_YEAR = 0.1
_YEARS_ALLOWED_FOR = (2, 4)  # so that a short record can find something, and a long one is not littered
FEWEST_TO_WATCH = 30  # cycles
_MOST_ROUNDS = 12
_SHOWS_TOO = 2.5  # as a z
_CANNOT_BE_TOLD_APART = 1.0  # in log-likelihood
_SAME_SPELL_DAYS = 60
_ONGOING_DAYS = 30
_RECENT_DAYS = 120


@dataclass(frozen=True)
class Finding:
    """Some cycles, of a group or of a stretch of days, whose results are worse than their patients explain."""

    indicator: Indicator  # the one in which it shows most
    suspect: Suspect
    field: Field | None  # of the group
    group: str
    since: dt.date | None
    until: dt.date | None
    ongoing: bool
    recent: bool
    events: int
    cases: int
    expected: float  # a rate
    cycles: int
    also: tuple[Indicator, ...] = ()
    rivals: tuple[tuple[Field, str], ...] = ()  # groups of nearly the same cycles

    @property
    def by(self) -> str:
        return self.suspect.by

    @property
    def observed(self) -> float:
        return self.events / self.cases

    def shows_in(self, name: str) -> bool:
        return any(each.name == name for each in (self.indicator, *self.also))


class Watch:
    """The search for findings in every case up to `last_day`, whatever population the rates are shown for."""

    def __init__(self, lab: Lab, tallies: Tallies, last_day: float, job: Job) -> None:
        self.lab = lab
        self.groupings = groupings(lab)
        self.series: dict[str, Series] = {}
        risks = Risks(lab)
        for done, (name, tally) in enumerate(tallies.items()):
            job.report(tr("Working out what to expect"), done / len(tallies))
            if isinstance(tally, Tally) and INDICATORS[name].attention is not Attention.NONE:
                cases = fit_to_watch(tally.part(~(tally.day > last_day)))
                if len(pd.unique(cases.retrieval)) >= FEWEST_TO_WATCH and 0 < cases.events.sum() < cases.cases.sum():
                    self.series[name] = Series(INDICATORS[name], cases, risks.of(cases), self.groupings)
        days = lab.retrieval_day[lab.retrieval_day <= min(last_day, lab.today)]
        years = np.clip(np.ptp(days) / YEAR if len(days) else 0, *_YEARS_ALLOWED_FOR)
        self._false_findings = FALSE_FINDINGS_A_YEAR * float(years)
        self.findings = self._search(job)

    def false_alarms(self, name: str) -> float:
        """That indicator's part."""
        attention = sum(each.indicator.attention for each in self.series.values())
        return self._false_findings * INDICATORS[name].attention / attention

    def _search(self, job: Job) -> list[Finding]:
        found: list[Finding] = []
        standing: dict[str, list[Signal]] = {}
        changed = list(self.series)
        for _ in range(_MOST_ROUNDS):
            for done, name in enumerate(changed):
                job.report(tr("Looking for changes"), done / len(changed))
                standing[name] = signals(self.series[name], self.false_alarms(name))
            candidates = [signal for each in standing.values() for signal in each]
            if not candidates:
                break
            best = max(candidates, key=lambda signal: signal.merit)
            is_a_fall = not _is_before_a_rise(self.series[best.indicator], best.suspect)
            rivals = self._rivals(best, standing[best.indicator])
            changed = self._allow_for(best)
            finding = self._described(best, changed)
            if is_a_fall and not any(_is_more_of(earlier, finding) for earlier in found):
                found.append(replace(finding, rivals=rivals))
        # What was expected is clearer once every finding has been allowed for.
        found = [replace(each, expected=self._expected(each.indicator.name, each.suspect)) for each in found]
        return sorted(found, key=lambda each: (not each.ongoing, not each.recent))

    def _allow_for(self, signal: Signal) -> list[str]:
        """Returns the indicators in which it shows."""
        shown_in = []
        for name, series in self.series.items():
            flags = signal.suspect.flags(series)
            if name == signal.indicator or series.excess(flags) >= _SHOWS_TOO:
                self.series[name] = series.explaining(flags)
                shown_in.append(name)
        return shown_in

    def _rivals(self, best: Signal, others: list[Signal]) -> tuple[tuple[Field, str], ...]:
        series = self.series[best.indicator]
        inside = best.suspect.flags(series)
        found = []
        for other in others:
            suspect = other.suspect
            is_close = suspect.by not in (TIME, best.suspect.by) and other.merit > best.merit - _CANNOT_BE_TOLD_APART
            if is_close and inside[suspect.flags(series)].mean() > 0.5:
                grouping = self.groupings[suspect.by]
                found.append((grouping.field, grouping.names[suspect.code]))
        return tuple(dict.fromkeys(found))

    def _expected(self, name: str, suspect: Suspect) -> float:
        series = self.series[name]
        inside = suspect.flags(series)
        return float(series.expected[inside].sum() / series.tally.cases[inside].sum())

    def _described(self, signal: Signal, shown_in: list[str]) -> Finding:
        series = self.series[signal.indicator]
        suspect = signal.suspect
        inside = suspect.flags(series)
        days = series.day[inside & ~np.isnan(series.day)]
        days_ago = series.day[series.dated - 1] - days[-1] if len(days) else 0
        grouping = self.groupings.get(suspect.by)
        return Finding(
            indicator=series.indicator,
            suspect=suspect,
            field=grouping.field if grouping else None,
            group=grouping.names[suspect.code] if grouping else "",
            since=date_of(days[0]) if len(days) else None,
            until=date_of(days[-1]) if len(days) else None,
            ongoing=bool(days_ago <= _ONGOING_DAYS),
            recent=bool(days_ago <= _RECENT_DAYS),
            events=round(series.tally.events[inside].sum()),
            cases=round(series.tally.cases[inside].sum()),
            expected=self._expected(signal.indicator, suspect),
            cycles=series.cycles_in(inside),
            also=tuple(INDICATORS[name] for name in shown_in if name != signal.indicator),
        )


def _is_before_a_rise(series: Series, suspect: Suspect) -> bool:
    """A long stretch with nothing better before it did not fall: the lab has improved since."""
    if suspect.by != TIME:
        return False
    inside = suspect.flags(series)
    before = series.day < suspect.first
    return bool(inside.mean() > 0.2 and before.mean() < 0.1 and series.excess(inside, before) < _SHOWS_TOO)


def _is_more_of(earlier: Finding, later: Finding) -> bool:
    """A fault that deepens, or whose edges are blurred, leaves some of itself over once it is allowed for."""
    if earlier.indicator.stage is not later.indicator.stage:
        return False
    if later.by != TIME:
        return (earlier.by, earlier.group) == (later.by, later.group)
    if earlier.by != TIME:
        return False
    gap = max(earlier.suspect.first, later.suspect.first) - min(earlier.suspect.last, later.suspect.last)
    return gap <= _SAME_SPELL_DAYS
