"""An indicator over time, its CUSUM, and its funnels. Each is a plot, or the reason for none."""

import math
from typing import Literal

import numpy as np

from reprodesk.engine.core.days import day_of
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted, shortened
from reprodesk.engine.embryo.quality.days import Step, date_of, dates_of, first_date, period_name, periods_of
from reprodesk.engine.embryo.quality.findings import FEWEST_TO_WATCH
from reprodesk.engine.embryo.quality.funnels import Funnel
from reprodesk.engine.embryo.quality.indicators import INDICATORS, Attention, Limits
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.signals import FEWEST_TO_NAME, cusum_limit
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.stats import cusum

_MOST_TICKS, _MOST_POINTS, _MOST_LABELS = 5, 1500, 6
_NO_DATES = tr("There are no dates to follow this over time.")


class _OverTime(Plot):
    """Its x is in days."""

    def ticks(self, side: Literal["x", "y"]) -> list[tuple[float, str]]:
        if side == "y":
            return super().ticks(side)
        first, last = map(int, periods_of(np.array(self.limits("x")), Step.MONTH))
        gap = next(each for each in (1, 2, 3, 6, 12, 24, 60, 1200) if (last - first) / each <= _MOST_TICKS)
        months = [month for month in range(first + 1, last + 1) if month % gap == 0]
        return [(day_of(first_date(month, Step.MONTH)), period_name(month, Step.MONTH)) for month in months]

    def text(self, side: Literal["x", "y"], value: float) -> str:
        return date_text(str(date_of(value))) if side == "x" else super().text(side, value)


def why_unwatched(summary: Summary, name: str) -> str:
    """Empty if it is watched."""
    if name in summary.watch.series:
        return ""
    if lacking := summary.review.rate(name, summary.selection).lacking:
        return lacking.reason
    if INDICATORS[name].attention is Attention.NONE:
        return tr("This follows the clinic's policy, so it is not watched for faults.")
    return tr("This is watched once {count} cycles have a result, and the results differ.", count=FEWEST_TO_WATCH)


def trend(summary: Summary, name: str, step: Step, limits: Limits) -> Plot | str:
    rates = summary.review.rates_by_period(name, summary.selection, step)
    rates = {period: rate for period, rate in rates.items() if not rate.withheld}
    if not rates:
        return summary.review.rate(name, summary.selection).reason or _NO_DATES
    spans = [dates_of(period, step) for period in rates]
    days = [(day_of(first) + day_of(last)) / 2 for first, last in spans]
    values, low, high = zip(*(rate.estimate for rate in rates.values()), strict=True)
    expected = [summary.expected(name, summary.within(*span)) for span in spans]
    drawn = [series("points", days, values, tr("Observed##rate"), low=low, high=np.maximum(high, values))]
    if not np.isnan(expected).all():
        drawn.append(series("line", days, expected, tr("Expected##rate"), style=1))
    if limits.competency is not None:
        ends = [day_of(spans[0][0]), day_of(spans[-1][1])]
        drawn.append(series("line", ends, [limits.competency] * 2, tr("Competency"), REFERENCE))
    note = tr("Each point has its 95% interval. Expected is what these patients give in this lab as a rule.")
    # A period with few cases has a long interval, which must not flatten the rest.
    room = max(float(np.median(np.subtract(high, low))) * 0.6, 0.01)
    levels = [level for each in drawn for level in each.y]
    rate_axis = Axis(
        percent=True,
        least=max(np.nanmin(levels) - room, -room / 5),
        most=min(np.nanmax(levels) + room, max(1, *values) + room / 5),
    )
    return _OverTime(INDICATORS[name].label, Axis(), rate_axis, drawn, note)


def running_sum(summary: Summary, name: str) -> Plot | str:
    if reason := why_unwatched(summary, name):
        return reason
    cases = summary.watch.series[name]
    days = cases.day[: cases.dated]
    shown = np.flatnonzero(summary.selection.in_period(days))
    if not len(shown):
        return tr("No cases.") if cases.dated else _NO_DATES
    sums = cusum.running_sum(cases.steps(cases.usual_chance))
    kept = [part[sums[part].argmax()] for part in np.array_split(shown, min(len(shown), _MOST_POINTS))]
    drawn = [series("line", days[kept], sums[kept], tr("Evidence of a change"))]
    if math.isfinite(limit := cusum_limit(cases, summary.watch.false_alarms(name))):
        drawn.append(series("line", days[shown[[0, -1]]], [limit] * 2, tr("Alarm limit"), style=1))
    note = tr("The line climbs while results are worse than these patients should give. It counts every patient.")
    return _OverTime(tr("{name}: CUSUM", name=INDICATORS[name].label), Axis(), Axis(least=0), drawn, note)


def funnel_plot(funnel: Funnel, name: str, column: str) -> Plot | str:
    groups = funnel.groups
    if not groups:
        return tr("No group has the {count} cycles that it takes to be named.", count=FEWEST_TO_NAME)
    sizes = np.linspace(0.6 * min(each.size for each in groups), 1.25 * max(each.size for each in groups), 40)
    reach = funnel.reach(sizes)
    drawn = [
        series("line", sizes, 1 + reach, tr("Limits of chance"), REFERENCE),
        series("line", sizes, np.maximum(1 - reach, 0), style=REFERENCE),
    ]
    for stands_out, legend in ((False, column), (True, tr("Has a finding"))):
        if chosen := [each for each in groups if each.stands_out == stands_out]:
            is_named = stands_out or len(groups) <= _MOST_LABELS
            labels = [" " + shortened(each.name, 16) for each in chosen if is_named]
            ratios = [each.events / each.expected for each in chosen]
            drawn.append(
                series("points", [each.size for each in chosen], ratios, legend, int(stands_out), labels=labels)
            )
    note = tr("It counts every patient of the period. Between the limits, a difference is no more than chance.")
    if funnel.unnamed:
        note += " " + tr("Not shown, for too few cycles: {groups}.", groups=counted(funnel.unnamed, "group"))
    title = tr("{name}, by {column}", name=INDICATORS[name].label, column=column)
    levels = [level for each in drawn for level in each.y]
    room = 0.12 * (max(levels) - min(levels))  # for the labels
    ratio_axis = Axis(tr("Observed ÷ expected"), least=min(levels) - room, most=max(levels) + room)
    return Plot(title, Axis(tr("Number counted")), ratio_axis, drawn, note)
