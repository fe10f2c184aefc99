"""The report's tables, with numbers as numbers."""

import math

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.quality import activity
from reprodesk.engine.embryo.quality.days import STEPS, Step, dates_of, period_name
from reprodesk.engine.embryo.quality.funnels import funnel
from reprodesk.engine.embryo.quality.indicators import INDICATORS
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.quality.rate import STANDINGS, Rate
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.signals import FEWEST_TO_NAME
from reprodesk.engine.embryo.quality.wording import limits_text
from reprodesk.engine.reports.evidence import Listing, Measure, Value, with_interval

_PERIODS_PRINTED = 12
_INDICATOR = Measure(tr("Indicator"))
_COUNTS = [Measure(tr("Count##numerator"), ","), Measure(tr("Of##denominator"), ",")]
_RATE = with_interval(tr("Rate"), ".1%")
_EXPECTED = Measure(tr("Expected##rate"), ".1%")
_LEFT_OUT = [Measure(tr("Not due yet"), ","), Measure(tr("Missing##result"), ",")]
LEFT_OUT_NOTE = tr("Not due yet and Missing count retrievals or transfers, which the rate leaves out.")


def _counts(rate: Rate) -> list[Value]:
    return [math.nan] * 2 if rate.lacking else [rate.numerator, rate.denominator]


def of_indicators(summary: Summary, notebook: Notebook) -> Listing:
    rows: list[list[Value]] = []
    for rate in summary.rates:
        indicator, limits = rate.indicator, notebook.limits(rate.indicator)
        if not rate.lacking:
            targets = [math.nan if each is None else each for each in limits[:2]]
            standing = rate.reason or STANDINGS[rate.standing(limits)]
            if notebook.any_open(summary.findings, indicator):
                standing = tr("Has a finding")
            figures = [*_counts(rate), *rate.estimate, *targets, rate.not_due, rate.missing]
            rows.append([indicator.label, *figures, standing])
    limit_measures = [Measure(tr("Competency"), ".1%"), Measure(tr("Benchmark"), ".1%")]
    measures = [_INDICATOR, *_COUNTS, *_RATE, *limit_measures, *_LEFT_OUT, Measure(tr("Standing##against limits"))]
    lacking = [f"{rate.indicator.label}: {rate.reason}" for rate in summary.rates if rate.lacking]
    return Listing(tr("Indicators"), measures, rows, "\n".join([LEFT_OUT_NOTE, *lacking]))


def by_period(summary: Summary, step: Step) -> Listing:
    rows: list[list[Value]] = []
    for name in summary.review.tallies:
        for period, rate in summary.review.rates_by_period(name, summary.selection, step).items():
            expected = summary.expected(name, summary.within(*dates_of(period, step)))
            figures = [*_counts(rate), *rate.estimate, expected, rate.not_due, rate.missing]
            rows.append([rate.indicator.label, period_name(period, step), *figures])
    measures = [_INDICATOR, Measure(tr("Period")), *_COUNTS, *_RATE, _EXPECTED, *_LEFT_OUT]
    return Listing(STEPS[step], measures, rows, LEFT_OUT_NOTE)


def latest_periods(summary: Summary, step: Step) -> Listing:
    """A column for each, with the rate over its counts."""
    rates = {name: summary.review.rates_by_period(name, summary.selection, step) for name in summary.review.tallies}
    periods = sorted({period for each in rates.values() for period in each})[-_PERIODS_PRINTED:]
    measure = Measure("", ".0%")

    def cell(rate: Rate | None) -> str:
        if rate is None or rate.withheld:
            return ""
        return f"{measure.text(rate.estimate.value)}\n{rate.numerator}/{rate.denominator}"

    rows: list[list[Value]] = [
        [INDICATORS[name].label, *(cell(each.get(period)) for period in periods)]
        for name, each in rates.items()
        if each
    ]
    measures = [_INDICATOR, *(Measure(period_name(period, step), ".0%") for period in periods)]
    note = tr("A blank has no cases, or its results are not due or are missing. Small counts vary much by chance.")
    return Listing(tr("The latest periods"), measures, rows, note)


def by_group(summary: Summary) -> Listing:
    rows: list[list[Value]] = []
    for name in summary.watch.series:
        for by, grouping in summary.watch.groupings.items():
            for group in funnel(summary, name, by).groups:
                figures = [group.events, group.size, group.events / group.size, group.expected / group.size]
                finding = tr("Has a finding") if group.stands_out else ""
                rows.append([INDICATORS[name].label, grouping.field.label, group.name, *figures, finding])
    names = [_INDICATOR, Measure(tr("Column")), Measure(tr("Group"))]
    note = tr("It counts every patient. A group with fewer than {count} cycles is not named.", count=FEWEST_TO_NAME)
    return Listing(tr("Indicators"), [*names, *_COUNTS, _RATE[0], _EXPECTED, Measure("")], rows, note)


def of_activity(year: str, lines: list[activity.Activity]) -> Listing:
    measures = [
        Measure(tr("Cycles")),
        Measure(tr("Retrievals"), ","),
        Measure(tr("Transfers"), ","),
    ]
    for name in activity.RESULTS:
        measures += [Measure(INDICATORS[name].label, ","), _COUNTS[1], Measure("%", ".0%")]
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
    return Listing(year, measures, rows)


def of_definitions(notebook: Notebook) -> Listing:
    rows: list[list[Value]] = []
    for indicator in INDICATORS.values():
        limits = notebook.limits(indicator)
        texts = limits_text(indicator, limits)
        rows.append([indicator.label, indicator.definition, f"{texts} · {limits.source}" if texts else ""])
    return Listing(
        tr("Indicators"), [_INDICATOR, Measure(tr("What it counts")), Measure(tr("Limits, and their source"))], rows
    )
