"""The cases and charts behind one finding. Like the finding, they count everyone."""

from dataclasses import replace

import numpy as np

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.days import day_of
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.quality import charts
from reprodesk.engine.embryo.quality.days import Step, dates_of, periods_of
from reprodesk.engine.embryo.quality.findings import Finding
from reprodesk.engine.embryo.quality.funnels import Group, funnel
from reprodesk.engine.embryo.quality.rate import rate_of
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.selection import Selection
from reprodesk.engine.embryo.quality.series import Series as Cases
from reprodesk.engine.embryo.quality.signals import Suspect, cusum_limit, group_cusum_limit
from reprodesk.engine.embryo.quality.tally import Tally
from reprodesk.engine.reports.plots import Plot, Series, series
from reprodesk.engine.stats import cusum

_LEAST_DAYS_AROUND = 180
_MOST_DAYS_BY_MONTH = 270


def selection_of(finding: Finding) -> Selection:
    return Selection(finding.since, finding.until, everyone=True)


def cases_of(summary: Summary, finding: Finding) -> Tally:
    cases = summary.watch.series[finding.indicator.name]
    return cases.tally.part(finding.suspect.flags(cases))


def beside_the_rest(summary: Summary, finding: Finding) -> list[Group]:
    """The finding's cases, then the others of its dates. If there are none, as with a lot, those of other dates."""
    cases = summary.watch.series[finding.indicator.name]
    inside = finding.suspect.flags(cases)
    meanwhile = ~inside & selection_of(finding).in_period(cases.day)
    own = Group(finding.group or tr("These dates"), cases.tally.part(inside), float(cases.expected[inside].sum()), True)
    name, rest = (tr("The rest, same dates"), meanwhile) if meanwhile.any() else (tr("Other dates"), ~inside)
    return [own, Group(name, cases.tally.part(rest), float(cases.expected[rest].sum()), False)]


def trend(summary: Summary, finding: Finding) -> Plot | str:
    """Its group beside the rest, through its dates and for as long again on either side."""
    if not (finding.since and finding.until):
        return charts.NO_DATES
    cases = summary.watch.series[finding.indicator.name]
    first, last = day_of(finding.since), day_of(finding.until)
    around = max(last - first, _LEAST_DAYS_AROUND)
    step = Step.MONTH if around <= _MOST_DAYS_BY_MONTH else Step.QUARTER
    periods = periods_of(cases.day, step)
    shown = np.isin(periods, periods[(cases.day >= first - around) & (cases.day <= last + around)])
    own = _of_its_group(cases, finding)
    drawn = [_by_period(cases, shown & own, step, finding.group or tr("Observed##rate"))]
    if (shown & ~own).any():
        rest = _by_period(cases, shown & ~own, step, tr("The rest"))
        drawn.append(replace(rest, kind="line" if len(rest.x) > 1 else "points", style=2, low=[], high=[]))
    drawn.append(series("line", [first, last], [finding.observed] * 2, tr("The finding"), style=1))
    note = tr("Each point has its 95% interval. The level line is the finding's rate, across its dates.")
    return charts.rates_over_time(_title(finding), drawn, note)


def running_sum(summary: Summary, finding: Finding) -> Plot | str:
    """Of its group alone."""
    name = finding.indicator.name
    cases = summary.watch.series[name]
    own = _of_its_group(cases, finding)[: cases.dated]
    if not own.any():
        return charts.NO_DATES
    sums = cusum.running_sum(cases.steps(cases.usual_chance)[own])
    limit = (group_cusum_limit if finding.field else cusum_limit)(cases, summary.watch.false_alarms(name))
    note = tr("The line climbs while results are worse than these patients should give. It counts every patient.")
    if sums.max() < limit:
        note = tr("This finding is too gradual to set off a CUSUM. It comes from comparing totals.")
    title = tr("{name}: CUSUM", name=_title(finding))
    return charts.cusum_plot(title, cases.day[: cases.dated][own], sums, limit, note)


def funnel_plot(summary: Summary, finding: Finding) -> Plot | str:
    """Of its dates."""
    if finding.field is None:
        return tr("This finding goes with no group.")
    name = finding.indicator.name
    dates = selection_of(finding)
    plot = charts.funnel_plot(funnel(summary, name, finding.by, dates), name, finding.field.label)
    return plot if isinstance(plot, str) else replace(plot, note=f"{dates.period_text}. {plot.note}")


def _title(finding: Finding) -> str:
    return f"{finding.indicator.label} · {finding.group}" if finding.field else finding.indicator.label


def _of_its_group(cases: Cases, finding: Finding) -> Flags:
    """On any date. A finding with no group is of the whole lab."""
    return Suspect(finding.by, finding.suspect.code).flags(cases)


def _by_period(cases: Cases, rows: Flags, step: Step, name: str) -> Series:
    periods = periods_of(cases.day, step)
    distinct = np.unique(periods[rows])
    days = [sum(map(day_of, dates_of(int(each), step))) / 2 for each in distinct]
    rates = [rate_of(cases.indicator, cases.tally.part(rows & (periods == each))) for each in distinct]
    values, low, high = zip(*(rate.estimate for rate in rates), strict=True)
    return series("points", days, values, name, low=low, high=np.maximum(high, values))
