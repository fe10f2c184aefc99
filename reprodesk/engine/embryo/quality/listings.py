"""The report's tables, with numbers as numbers."""

import math

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.quality import activity, wording
from reprodesk.engine.embryo.quality.days import STEPS, Step, dates_of, period_name
from reprodesk.engine.embryo.quality.funnels import funnel
from reprodesk.engine.embryo.quality.indicators import INDICATORS
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.quality.rate import STANDINGS, Rate, Standing, Withheld
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.signals import FEWEST_TO_NAME
from reprodesk.engine.reports.evidence import Listing, Measure, Value, with_interval
from reprodesk.engine.reports.pages import MarkedListing

_PERIODS_PRINTED = 12
_INDICATOR = Measure(tr("Indicator"))
_COUNTS = [Measure(tr("Count##numerator"), ","), Measure(tr("Of##denominator"), ",")]
_RATE = with_interval(tr("Rate"), ".1%")
_EXPECTED = Measure(tr("Expected##rate"), ".1%")
_LEFT_OUT = [Measure(tr("Not due yet"), ","), Measure(tr("Missing##result"), ",")]
_UNTIL = Measure(tr("Counted up to"))
_STANDING = Measure(tr("Standing##against limits"))
_LIMITS = [Measure(tr("Competency"), ".1%"), Measure(tr("Benchmark"), ".1%")]
LEFT_OUT_NOTE = tr("Not due yet and Missing count retrievals or transfers, which the rate leaves out.")

MARK_NOTE = tr("A highlighted period is outside the limit, by more than chance.")


def _counts(rate: Rate) -> list[Value]:
    return [math.nan] * 2 if rate.lacking or rate.withheld is Withheld.UNPLACED else [rate.numerator, rate.denominator]


def _until(rate: Rate) -> str:
    return date_text(str(rate.counts_until or ""))


def _standing(rate: Rate, notebook: Notebook) -> Standing:
    return rate.standing(notebook.limits(rate.indicator))


def of_indicators(summary: Summary, notebook: Notebook, printed: bool = False) -> Listing:
    """In print a limit has its sign; in a workbook it is a number."""
    rows: list[list[Value]] = []
    marked: set[tuple[int, int]] = set()
    measures = [_INDICATOR, *_COUNTS, *_RATE, *_LIMITS, *_LEFT_OUT, _UNTIL, _STANDING]
    for rate in [each for each in summary.rates if not each.lacking]:
        indicator = rate.indicator
        limits = notebook.limits(rate.indicator)
        numbers = [math.nan if each is None else each for each in limits[:2]]
        targets = wording.limit_texts(indicator, limits) if printed else numbers
        has_finding = notebook.any_open(summary.findings, indicator)
        if has_finding or _standing(rate, notebook) is Standing.SHORT:
            marked |= {(len(rows), column) for column in range(len(measures))}
        standing = tr("Has a finding") if has_finding else STANDINGS[_standing(rate, notebook)]
        rows.append(
            [
                indicator.label,
                *_counts(rate),
                *rate.estimate,
                *targets,
                rate.not_due,
                rate.missing,
                _until(rate),
                standing,
            ]
        )
    notes = [LEFT_OUT_NOTE]
    for rate in summary.rates:
        if rate.withheld or rate.placed_by:
            notes.append(f"{rate.indicator.label}: {rate.reason or wording.placing_text(rate)}")
    return MarkedListing(tr("Indicators"), measures, rows, "\n".join(notes), marked=frozenset(marked))


def by_period(summary: Summary, notebook: Notebook, step: Step) -> Listing:
    rows: list[list[Value]] = []
    for name in summary.review.tallies:
        for period, rate in summary.review.rates_by_period(name, summary.selection, step).items():
            expected = summary.expected(name, summary.within(*dates_of(period, step)))
            figures = [*_counts(rate), *rate.estimate, expected, rate.not_due, rate.missing]
            standing = rate.reason or STANDINGS[_standing(rate, notebook)]
            rows.append([rate.indicator.label, period_name(period, step), *figures, _until(rate), standing])
    measures = [_INDICATOR, Measure(tr("Period")), *_COUNTS, *_RATE, _EXPECTED, *_LEFT_OUT, _UNTIL, _STANDING]
    return Listing(STEPS[step], measures, rows, LEFT_OUT_NOTE)


def latest_periods(summary: Summary, notebook: Notebook, step: Step) -> Listing:
    """A column for each, with the rate over its counts."""
    rates = {name: summary.review.rates_by_period(name, summary.selection, step) for name in summary.review.tallies}
    rates = {name: each for name, each in rates.items() if not all(rate.withheld for rate in each.values())}
    periods = sorted({period for each in rates.values() for period in each})[-_PERIODS_PRINTED:]

    def cell(rate: Rate | None) -> str:
        if rate is None or rate.withheld:
            return ""
        until = "\n" + tr("to {date}##a rate counts up to", date=_until(rate)) if rate.counts_until else ""
        return f"{wording.rate_text(rate.estimate.value)}\n{rate.numerator}/{rate.denominator}{until}"

    rows: list[list[Value]] = [
        [INDICATORS[name].label, *(cell(each.get(period)) for period in periods)] for name, each in rates.items()
    ]
    marked = frozenset(
        (row, column)
        for row, each in enumerate(rates.values())
        for column, period in enumerate(periods, 1)
        if period in each and _standing(each[period], notebook) is Standing.SHORT
    )
    measures = [_INDICATOR, *(Measure(period_name(period, step), ".1%") for period in periods)]
    note = tr("A blank has no cases, or its results are not due or are missing. Small counts vary much by chance.")
    return MarkedListing(tr("The latest periods"), measures, rows, f"{MARK_NOTE} {note}", marked=marked)


def by_group(summary: Summary) -> Listing:
    rows: list[list[Value]] = []
    for name in summary.watch.series:
        for by, grouping in summary.watch.groupings.items():
            for group in funnel(summary, name, by).groups:
                figures = [group.events, group.size, group.events / group.size, group.expected / group.size]
                finding = tr("Has a finding") if group.stands_out else ""
                rows.append([INDICATORS[name].label, grouping.field.label, group.name, *figures, finding])
    names = [_INDICATOR, Measure(tr("Column")), Measure(tr("Group"))]
    note = tr("A group with fewer than {count} cycles is not named.", count=FEWEST_TO_NAME)
    return Listing(tr("Indicators"), [*names, *_COUNTS, _RATE[0], _EXPECTED, Measure("")], rows, note)


def of_activity(year: str, lines: list[activity.Activity]) -> Listing:
    measures = [
        Measure(tr("Cycles")),
        Measure(tr("Retrievals"), ","),
        Measure(tr("Transfers"), ","),
    ]
    for name in activity.RESULTS:
        measures += [Measure(INDICATORS[name].label, ","), _COUNTS[1], Measure("%", ".1%")]
    measures += [Measure(tr("Birth not due"), ","), Measure(tr("Birth missing"), ",")]
    rows: list[list[Value]] = []
    for line in lines:
        row: list[Value] = [
            line.kind,
            math.nan if line.retrievals is None else line.retrievals,
            line.transfers,
        ]
        for rate in line.results.values():
            row += [*_counts(rate), rate.estimate.value]
        births = line.results["live_birth"]
        rows.append(row + ([math.nan] * 2 if births.lacking else [births.not_due, births.missing]))
    cut_short = [rate for rate in lines[0].results.values() if rate.counts_until]
    note = "; ".join(f"{rate.indicator.label}: {wording.until_text(rate)}" for rate in cut_short)
    return Listing(year, measures, rows, note)


def of_definitions(notebook: Notebook) -> Listing:
    """Each source of limits is given once. That of most of them needs no list."""
    rows: list[list[Value]] = []
    by_source: dict[str, list[str]] = {}
    for indicator in INDICATORS.values():
        limits = notebook.limits(indicator)
        rows.append([indicator.label, indicator.definition, *wording.limit_texts(indicator, limits)])
        if limits.source:
            by_source.setdefault(limits.source, []).append(indicator.label)
    commonest, *others = sorted(by_source, key=lambda source: -len(by_source[source]))
    notes = [tr("Limits: {source}.", source=commonest)]
    notes += [tr("Except {names}: {source}.", names="; ".join(by_source[each]), source=each) for each in others]
    return Listing(tr("Indicators"), [_INDICATOR, Measure(tr("What it counts")), *_LIMITS], rows, "\n".join(notes))
