"""Each group's events against those expected of its patients."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.selection import Selection
from reprodesk.engine.embryo.quality.signals import FEWEST_TO_NAME, funnel_limit, large_groups
from reprodesk.engine.embryo.quality.tally import Tally


class Group(NamedTuple):
    name: str
    cases: Tally
    expected: float  # events
    stands_out: bool

    @property
    def size(self) -> float:
        return float(self.cases.cases.sum())

    @property
    def events(self) -> float:
        return float(self.cases.events.sum())


@dataclass(frozen=True)
class Funnel:
    """The groups of one column, and the limits within which chance alone would keep them."""

    groups: list[Group]
    unnamed: int  # the groups with too few cycles
    reach_of_one: float  # how far from 1 the limits lie for a single case

    def reach(self, sizes: Floats) -> Floats:
        return self.reach_of_one / np.sqrt(sizes)

    def is_within_limits(self, group: Group) -> bool:
        return bool(abs(group.events / group.expected - 1) <= self.reach(np.array(group.size)))


def funnel(summary: Summary, name: str, by: str, selection: Selection | None = None) -> Funnel:
    """Of a watched indicator. The selection is the summary's, unless one is given."""
    series = summary.watch.series[name]
    grouping = summary.watch.groupings[by]
    selected = (selection or summary.selection).rows(summary.review.lab, series.indicator, series.tally)
    codes = np.where(selected, series.groups[by], -1)
    found = {each.group for each in summary.findings if each.by == by and each.shows_in(name)}
    expected = series.expected
    large = large_groups(series, by)
    groups = []
    for code in large:
        rows = codes == code
        if series.cycles_in(rows) >= FEWEST_TO_NAME:
            group = grouping.names[code]
            groups.append(Group(group, series.tally.part(rows), float(expected[rows].sum()), group in found))
    variance = (series.tally.cases * series.usual_chance * (1 - series.usual_chance) / series.weights).sum()
    spread = np.sqrt(variance * series.tally.cases.sum()) / expected.sum()
    limit = funnel_limit(series, len(large), summary.watch.false_alarms(name))
    return Funnel(groups, len(np.unique(codes[codes >= 0])) - len(groups), float(limit * spread))
