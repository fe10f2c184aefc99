"""Each year's activity and results, for everyone and by kind of cycle, as a register asks for them."""

from dataclasses import dataclass, replace

import numpy as np

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.quality.days import Step, dates_of, period_name, periods_of
from reprodesk.engine.embryo.quality.indicators import INDICATORS
from reprodesk.engine.embryo.quality.rate import Rate, rate_of
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.selection import FILTERS, Selection
from reprodesk.engine.embryo.quality.tally import Tally

RESULTS = ("single_transfer", "clinical_pregnancy", "multiple_pregnancy", "live_birth")
NOTE = tr(
    "It counts everyone, and is no register's form. A retrieval and a transfer each count in the year of their own "
    "date, and results count once they are due. A cycle with no donor or PGT recorded counts as having none."
)


@dataclass(frozen=True)
class Activity:
    year: str
    kind: str
    selection: Selection
    retrievals: int | None  # they are neither fresh nor frozen
    transfers: int
    results: dict[str, Rate]


def activity(summary: Summary, job: Job) -> list[Activity]:
    """The latest year first. What has no date is under a year of its own."""
    review = summary.review
    days = np.append(review.lab.retrieval_day, review.lab.transfer_day[review.lab.record.done])
    periods = periods_of(days[summary.selection.in_period(days)], Step.YEAR)
    years = {
        period_name(year, Step.YEAR): summary.within(*dates_of(year, Step.YEAR))
        for year in map(int, np.unique(periods[~np.isnan(periods)])[::-1])
    }
    if np.isnan(periods).any():
        years[tr("No date##year")] = Selection(undated=True)
    kinds = {(): tr("All##cycles")} | {(key,): name for _, choices in FILTERS.values() for key, name in choices.items()}
    lines = []
    for done, (year, period) in enumerate(years.items()):
        job.report(tr("Counting"), done / len(years))
        for choices, kind in kinds.items():
            selection = replace(period, everyone=True, choices=choices)
            is_of_transfers = bool(set(choices) & set(FILTERS["transfer"][1]))
            retrievals = None if is_of_transfers else len(retrievals_of(summary, selection).cases)
            transfers = len(transfers_of(summary, selection).cases)
            if retrievals or transfers:
                results = {name: rate_of(INDICATORS[name], review.known_cases(name, selection)) for name in RESULTS}
                lines.append(Activity(year, kind, selection, retrievals, transfers, results))
    return lines


def retrievals_of(summary: Summary, selection: Selection) -> Tally:
    return _selected(summary, selection, summary.review.lab.each_retrieval)


def transfers_of(summary: Summary, selection: Selection) -> Tally:
    lab = summary.review.lab
    rows = np.flatnonzero(lab.record.done)
    return _selected(
        summary, selection, Tally.of_each(lab.record.retrieval_of_transfer[rows], rows, lab.transfer_day[rows])
    )


def _selected(summary: Summary, selection: Selection, tally: Tally) -> Tally:
    return tally.part(selection.filtered(summary.review.lab, tally))
