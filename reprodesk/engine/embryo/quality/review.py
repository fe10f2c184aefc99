"""A lab's quality as of one day: its indicators for any selection, and what stands out."""

import datetime as dt
import math
from dataclasses import dataclass, replace

import numpy as np

from reprodesk.engine.core.days import day_of
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.quality import biopsy_and_warming, culture, fertilisation, transfers
from reprodesk.engine.embryo.quality.case_mix import CaseMix, changes_of_patients
from reprodesk.engine.embryo.quality.days import Step, periods_of
from reprodesk.engine.embryo.quality.findings import Finding, Watch
from reprodesk.engine.embryo.quality.indicators import HEADLINES, INDICATORS, Indicator
from reprodesk.engine.embryo.quality.lab import Lab
from reprodesk.engine.embryo.quality.rate import Rate, is_one_sided, rate_of
from reprodesk.engine.embryo.quality.selection import Selection
from reprodesk.engine.embryo.quality.tally import Lacking, Tallies, Tally

_COUNTERS = (fertilisation, culture, biopsy_and_warming, transfers)
_CYCLES_A_PERIOD = 25


class Review:
    """Every indicator's cases in one record, from which any rate or finding is worked out.

    It lives in memory only, so erasing a patient leaves nothing of her here.
    """

    def __init__(self, record: Record, today: dt.date, job: Job) -> None:
        self.lab = Lab(record, today)
        counted: Tallies = {}
        for done, counter in enumerate(_COUNTERS):
            job.report(tr("Counting"), done / len(_COUNTERS))
            counted |= counter.tallies(self.lab)
        self.tallies = {name: counted[name] for name in INDICATORS if name in counted}
        self._watches: dict[float, Watch] = {}

    def is_of(self, record: Record, today: dt.date) -> bool:
        return self.lab.record is record and self.lab.today == day_of(today)

    @property
    def is_dated(self) -> bool:
        return not (np.isnan(self.lab.retrieval_day).all() and np.isnan(self.lab.transfer_day).all())

    @property
    def headlines(self) -> list[Indicator]:
        tallies = {name: each for name, each in self.tallies.items() if isinstance(each, Tally)}
        kept = {name for name, each in tallies.items() if each.counted.any() and not is_one_sided(each)}
        firsts = (next((name for name in names if name in kept), None) for names in HEADLINES)
        return [INDICATORS[name] for name in firsts if name]

    @property
    def usual_step(self) -> Step:
        """A month if that has about 30 cycles, as the Vienna consensus advises."""
        months = periods_of(self.lab.retrieval_day, Step.MONTH)
        return Step.MONTH if self.lab.size >= _CYCLES_A_PERIOD * len(np.unique(months)) else Step.QUARTER

    def watch(self, job: Job, last: dt.date | None = None) -> Watch:
        """Of the cases up to that day."""
        last_day = day_of(last) if last and day_of(last) < self.lab.last_day else math.inf
        if last_day not in self._watches:
            of_the_whole = {day: each for day, each in self._watches.items() if day == math.inf}
            self._watches = of_the_whole | {last_day: Watch(self.lab, self.tallies, last_day, job)}
        return self._watches[last_day]

    def cases(self, name: str, selection: Selection) -> Tally | Lacking:
        tally = self.tallies[name]
        return tally if isinstance(tally, Lacking) else selection.cases(self.lab, INDICATORS[name], tally)

    def known_cases(self, name: str, selection: Selection) -> Tally | Lacking:
        """Without those that only might be of the selection, for a table that has a line for each kind of case."""
        tally = self.tallies[name]
        return tally if isinstance(tally, Lacking) else tally.part(selection.rows(self.lab, INDICATORS[name], tally))

    def cases_by_period(self, name: str, selection: Selection, step: Step) -> dict[int, Tally]:
        """The periods that have any case, in order."""
        tally = self.cases(name, selection)
        if isinstance(tally, Lacking):
            return {}
        periods = periods_of(tally.day, step)
        return {int(each): tally.part(periods == each) for each in np.unique(periods[~np.isnan(periods)])}

    def rate(self, name: str, selection: Selection) -> Rate:
        return rate_of(INDICATORS[name], self.cases(name, selection))

    def rates_by_period(self, name: str, selection: Selection, step: Step) -> dict[int, Rate]:
        cases = self.cases_by_period(name, selection, step)
        return {period: rate_of(INDICATORS[name], tally) for period, tally in cases.items()}

    def summary(self, selection: Selection, job: Job) -> "Summary":
        watch = self.watch(job, selection.last)
        first = selection.first or dt.date.min
        findings = [each for each in watch.findings if (each.until or dt.date.max) >= first]
        rates = [self.rate(name, selection) for name in self.tallies]
        return Summary(self, selection, watch, rates, findings, changes_of_patients(watch))


@dataclass(frozen=True, eq=False)
class Summary:
    """What the page, the command line and the reports all show."""

    review: Review
    selection: Selection
    watch: Watch
    rates: list[Rate]
    findings: list[Finding]  # those that reach into the period; the ongoing first
    case_mix: list[CaseMix]

    def expected(self, name: str, selection: Selection | None = None) -> float:
        """The rate that the selected patients should give, or NaN if the indicator is not watched."""
        if name not in self.watch.series:
            return math.nan
        series = self.watch.series[name]
        rows = (selection or self.selection).rows(self.review.lab, series.indicator, series.tally)
        return float(series.expected[rows].sum() / series.tally.cases[rows].sum()) if rows.any() else math.nan

    def within(self, first: dt.date, last: dt.date) -> Selection:
        """The part of the selection between those days."""
        whole = self.selection
        return replace(whole, first=max(first, whole.first or first), last=min(last, whole.last or last))
