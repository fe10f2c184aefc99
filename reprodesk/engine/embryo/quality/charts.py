"""An indicator over time, its CUSUM, and its funnels. Each is a plot, or the reason for none."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.days import day_of
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.embryo.quality.days import Step, date_of, dates_of, first_date, period_name, periods_of
from reprodesk.engine.embryo.quality.findings import FEWEST_TO_WATCH
from reprodesk.engine.embryo.quality.funnels import Funnel, Group
from reprodesk.engine.embryo.quality.indicators import INDICATORS, Attention, Limits
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.signals import FEWEST_TO_NAME, cusum_limit
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, Series, series
from reprodesk.engine.stats import cusum

_MOST_TICKS = 5
_MOST_POINTS = 1500
_LONGEST_LABEL = 16
# As shares of the smallest chart.
_LETTER_WIDTH = 0.026
_LABEL_HEIGHT = 0.14
NO_DATES = tr("There are no dates to follow this over time.")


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
        return summary.review.rate(name, summary.selection).reason or NO_DATES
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
    return rates_over_time(INDICATORS[name].label, drawn, note)


def rates_over_time(title: str, drawn: list[Series], note: str) -> Plot:
    """The first series has intervals. A long one, of a period with few cases, must not flatten the rest."""
    room = max(float(np.median(np.subtract(drawn[0].high, drawn[0].low))) * 0.6, 0.01)
    levels = [level for each in drawn for level in each.y]
    rate_axis = Axis(
        percent=True,
        least=max(np.nanmin(levels) - room, -room / 5),
        most=min(np.nanmax(levels) + room, max(1, *drawn[0].y) + room / 5),
    )
    return _OverTime(title, Axis(), rate_axis, drawn, note)


def running_sum(summary: Summary, name: str) -> Plot | str:
    if reason := why_unwatched(summary, name):
        return reason
    cases = summary.watch.series[name]
    days = cases.day[: cases.dated]
    shown = np.flatnonzero(summary.selection.in_period(days))
    if not len(shown):
        return tr("No cases.") if cases.dated else NO_DATES
    sums = cusum.running_sum(cases.steps(cases.usual_chance))
    limit = cusum_limit(cases, summary.watch.false_alarms(name))
    note = tr("The line climbs while results are worse than these patients should give. It counts every patient.")
    return cusum_plot(tr("{name}: CUSUM", name=INDICATORS[name].label), days[shown], sums[shown], limit, note)


def cusum_plot(title: str, days: Floats, sums: Floats, limit: float, note: str) -> Plot:
    parts = np.array_split(np.arange(len(days)), min(len(days), _MOST_POINTS))
    kept = [part[sums[part].argmax()] for part in parts]
    drawn = [series("line", days[kept], sums[kept], tr("Evidence of a change"))]
    if math.isfinite(limit):
        drawn.append(series("line", days[[0, -1]], [limit] * 2, tr("Alarm limit"), style=1))
    return _OverTime(title, Axis(), Axis(least=0), drawn, note)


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
    levels = [*drawn[0].y, *drawn[1].y, *(each.events / each.expected for each in groups)]
    room = 0.12 * (max(levels) - min(levels))  # for the labels
    labels = _labels_apart(groups, float(np.ptp(sizes)), max(levels) - min(levels) + 2 * room)
    for stands_out, legend in ((False, column), (True, tr("Has a finding"))):
        if chosen := [each for each in groups if each.stands_out == stands_out]:
            ratios = [each.events / each.expected for each in chosen]
            names = [labels.get(each.name, "") for each in chosen]
            drawn.append(
                series("points", [each.size for each in chosen], ratios, legend, int(stands_out), labels=names)
            )
    title = tr("{name}, by {column}", name=INDICATORS[name].label, column=column)
    ratio_axis = Axis(tr("Observed ÷ expected"), least=min(levels) - room, most=max(levels) + room)
    return Plot(title, Axis(tr("Number counted")), ratio_axis, drawn, _funnel_note(funnel))


def _funnel_note(funnel: Funnel) -> str:
    """A fault of some months is diluted by the others, so the limits must not be said to clear its group."""
    note = tr("Between the limits, a difference is no more than chance.")
    if diluted := [each.name for each in funnel.groups if each.stands_out and funnel.is_within_limits(each)]:
        note = tr("{groups}: the finding is of particular cycles, and is diluted in this view.", groups=listed(diluted))
    if funnel.unnamed:
        note += " " + tr("Not shown, for too few cycles: {groups}.", groups=counted(funnel.unnamed, "group"))
    return note


def _labels_apart(groups: Sequence[Group], width: float, height: float) -> dict[str, str]:
    """By group, the labels that cover no other label or point. A group with a finding always has its own."""

    def covers(group: Group, other: Group) -> bool:
        across = (other.size - group.size) / width
        down = abs(other.events / other.expected - group.events / group.expected) / height
        letters = min(len(group.name), _LONGEST_LABEL) + 2
        return other is not group and 0 <= across < letters * _LETTER_WIDTH and down < _LABEL_HEIGHT

    named = [each for each in groups if each.stands_out]
    for group in groups:
        is_clear = not any(covers(group, each) for each in groups) and not any(covers(each, group) for each in named)
        if is_clear and not group.stands_out:
            named.append(group)
    return {each.name: " " + shortened(each.name, _LONGEST_LABEL) for each in named}
