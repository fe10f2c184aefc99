"""The rows of the page's tables. They are made on the worker."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.embryo.quality import activity
from reprodesk.engine.embryo.quality.days import Step, dates_of, period_name
from reprodesk.engine.embryo.quality.funnels import Group
from reprodesk.engine.embryo.quality.indicators import INDICATORS
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.quality.rate import STANDINGS, Rate, Standing, rate_of
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.selection import Selection
from reprodesk.engine.embryo.quality.tally import Lacking, Tally
from reprodesk.engine.embryo.quality.wording import (
    count_text,
    interval_text,
    left_out_text,
    limit_texts,
    rate_text,
    until_text,
)
from reprodesk.ui.embryo.quality.figure_table import Behind
from reprodesk.ui.embryo.quality.standing import badge_of
from reprodesk.ui.tables.badges import badge_cell
from reprodesk.ui.tables.model import Cell, Heading


class Rows(NamedTuple):
    """All that a `FigureTable` shows."""

    headings: list[Heading]
    cells: list[list[Cell]]


def _title(name: str, selection: Selection) -> str:
    return f"{name} · {selection.text}"


def _behind(cases_of: Callable[[str, Selection], Tally | Lacking], rate: Rate, selection: Selection) -> Behind | None:
    if rate.lacking:
        return None
    return Behind(_title(rate.indicator.label, selection), partial(cases_of, rate.indicator.name, selection))


def _with_its_reach(figure: str, rate: Rate) -> str:
    """A figure of only part of the cases says so beneath itself."""
    missing = tr("{count:,} missing", count=rate.missing) if rate.placed_by else ""
    return "\n".join(filter(None, [figure, until_text(rate), missing]))


def in_order(summary: Summary) -> list[Rate]:
    """What the lab does not record comes last."""
    return sorted(summary.rates, key=lambda rate: rate.lacking is not None)


def of_indicators(summary: Summary, notebook: Notebook) -> Rows:
    headings = [
        Heading(tr("Indicator")),
        Heading(tr("Rate"), numeric=True),
        Heading(tr("Count##numerator"), numeric=True),
        Heading("95%", tr("The interval allows for the oocytes of one retrieval being alike."), numeric=True),
        Heading(tr("Limit"), tr("Competency: what every lab should reach."), numeric=True),
        Heading(tr("Benchmark"), tr("What the best labs reach."), numeric=True),
        Heading(tr("Standing##against limits")),
    ]
    rows = []
    for rate in in_order(summary):
        limits = notebook.limits(rate.indicator)
        behind = _behind(summary.review.cases, rate, summary.selection)
        badge = badge_of(rate, summary, notebook)
        left_out = left_out_text(rate)
        if rate.withheld:
            reason = Cell(f"{rate.reason} {left_out}".strip(), tone="faint", extra=behind)
            rows.append([Cell(rate.indicator.label, rate.indicator.definition, "faint"), reason])
            continue
        rows.append(
            [
                Cell(rate.indicator.label, rate.indicator.definition),
                Cell(rate_text(rate.estimate.value), left_out, "strong", extra=behind),
                Cell(_with_its_reach(count_text(rate), rate), left_out, extra=behind),
                Cell(interval_text(rate), left_out, "faint", extra=behind),
                *(Cell(text, limits.source, "faint") for text in limit_texts(rate.indicator, limits)),
                badge_cell(*badge) if badge else Cell(),
            ]
        )
    return Rows(headings, rows)


def _rate_cell(rate: Rate, behind: Behind | None) -> Cell:
    if rate.withheld:
        return Cell("–", f"{rate.reason} {left_out_text(rate)}", "faint", extra=behind)
    text = f"{rate_text(rate.estimate.value)} ({rate.numerator}/{rate.denominator})"
    return Cell(_with_its_reach(text, rate), f"{interval_text(rate)} {left_out_text(rate)}", extra=behind)


def _period_cell(name: str, cases: Tally, selection: Selection, notebook: Notebook) -> Cell:
    indicator = INDICATORS[name]
    rate = rate_of(indicator, cases)
    cell = _rate_cell(rate, Behind(_title(indicator.label, selection), lambda: cases))
    if rate.standing(notebook.limits(indicator)) is not Standing.SHORT:
        return cell
    arrow = "▲" if indicator.lower_is_better else "▼"  # so that it is not told by colour alone
    return cell._replace(text=f"{arrow} {cell.text}", tip=f"{STANDINGS[Standing.SHORT]}. {cell.tip}", tone="warning")


def by_period(summary: Summary, notebook: Notebook, step: Step, job: Job) -> Rows:
    """The latest period first."""
    cells = {}
    for name in summary.review.tallies:
        job.check()
        cells[name] = {
            period: _period_cell(name, cases, summary.within(*dates_of(period, step)), notebook)
            for period, cases in summary.review.cases_by_period(name, summary.selection, step).items()
        }
    periods = sorted({period for each in cells.values() for period in each}, reverse=True)
    rows = [
        [Cell(INDICATORS[name].label, INDICATORS[name].definition), *(each.get(period, Cell()) for period in periods)]
        for name, each in cells.items()
        if each
    ]
    return Rows([Heading(tr("Indicator")), *(Heading(period_name(each, step), numeric=True) for each in periods)], rows)


def of_activity(summary: Summary, job: Job) -> Rows:
    counts = (tr("Retrievals"), tr("Transfers"))
    figures = (
        *counts,
        *(INDICATORS[name].label for name in activity.RESULTS),
        tr("Birth not due"),
        tr("Birth missing"),
    )
    known_cases = summary.review.known_cases
    rows = []
    for line in activity.activity(summary, job):
        selection = line.selection
        births = line.results["live_birth"]
        retrieved = Behind(_title(counts[0], selection), partial(activity.retrievals_of, summary, selection), False)
        transferred = Behind(_title(counts[1], selection), partial(activity.transfers_of, summary, selection), False)
        left_out = [
            Cell(number(each, ","), extra=_behind(known_cases, births, selection))
            for each in (births.not_due, births.missing)
        ]
        rows.append(
            [
                *(Cell(text, tone="" if selection.choices else "strong") for text in (line.year, line.kind)),
                Cell() if line.retrievals is None else Cell(number(line.retrievals, ","), extra=retrieved),
                Cell(number(line.transfers, ","), extra=transferred),
                *(_rate_cell(rate, _behind(known_cases, rate, selection)) for rate in line.results.values()),
                *([Cell(), Cell()] if births.lacking else left_out),
            ]
        )
    return Rows([Heading(tr("Year")), Heading(tr("Cycles")), *(Heading(each, numeric=True) for each in figures)], rows)


def of_groups(groups: Sequence[Group], name: str, column: str, scope: str) -> Rows:
    def row(group: Group) -> list[Cell]:
        behind = Behind(f"{INDICATORS[name].label} · {group.name} · {scope}", lambda: group.cases)
        counts = tr("{part:,} of {whole:,}##a rate", part=round(group.events), whole=round(group.size))
        return [
            Cell(group.name, tone="problem" if group.stands_out else ""),
            Cell(rate_text(group.events / group.size), tone="strong", extra=behind),
            Cell(counts, extra=behind),
            Cell(rate_text(group.expected / group.size), extra=behind),
        ]

    figures = (tr("Rate"), tr("Count##numerator"), tr("Expected##rate"))
    groups = sorted(groups, key=lambda each: not each.stands_out)
    return Rows([Heading(column), *(Heading(each, numeric=True) for each in figures)], [row(each) for each in groups])
