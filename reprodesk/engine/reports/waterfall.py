"""A prediction as a walk from a baseline, laid out once for the screen and for reports."""

from dataclasses import dataclass, replace
from heapq import nlargest
from typing import Any, Literal, NamedTuple

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import listed, shortened

AXIS_LABEL = tr("Chance (bars are in percentage points)")
LONGEST_LABEL = 28
_TOO_SMALL_TO_SEE = 0.0005
_ROUNDING = 1e-4


class _Step(NamedTuple):
    label: str
    size: float


@dataclass(frozen=True)
class Contribution:
    """One field's share in a prediction."""

    feature: str
    label: str
    value: float | str | None
    shown: str  # the value as people read it
    group: str
    shap: float


@dataclass(frozen=True)
class Bar:
    """One bar of a waterfall, as it is drawn."""

    kind: Literal["level", "heading", "step"]
    label: str
    start: float
    end: float

    @property
    def figure(self) -> str:
        if self.kind == "step":
            return number(100 * (self.end - self.start), "+z.1f").replace("-", "−")
        return number(self.end, ".1%") if self.kind == "level" else ""


@dataclass(frozen=True)
class Explanation:
    """A prediction, as a baseline and the contributions that lead from it."""

    base_label: str
    base: float
    prediction_label: str
    prediction: float
    contributions: list[Contribution]  # group by group, the largest first

    def to_json(self) -> dict[str, Any]:
        keys = ("feature", "label", "group", "value", "shap")
        contributions = [{key: getattr(each, key) for key in keys} for each in self.contributions]
        return {"base": self.base, "prediction": self.prediction, "contributions": contributions}

    def bars(self, most: int = 12) -> list[Bar]:
        """The `most` largest contributions, and each group's others as one bar, so that all still add up.

        No chance on the way is below 0 or above 1. Where the largest first would pass one, a bar that leads back goes
        ahead of it; failing that, fewer are shown by name; and failing that, the groups are not kept apart.
        """
        as_one = [replace(each, group=tr("All factors")) for each in self.contributions]
        for contributions in (self.contributions, as_one):
            for count in range(min(most, len(contributions)), -1, -1):
                if (walk := _walk(self.base, _steps_by_group(contributions, count))) is not None:
                    first = Bar("level", self.base_label, self.base, self.base)
                    return [first, *walk, Bar("level", self.prediction_label, self.prediction, self.prediction)]
        raise ArithmeticError("the contributions do not add up to a chance")


def _steps_by_group(contributions: list[Contribution], most: int) -> dict[str, list[_Step]]:
    largest = nlargest(most, contributions, key=lambda each: abs(each.shap))
    visible = {id(each) for each in largest if abs(each.shap) >= _TOO_SMALL_TO_SEE}
    groups = {}
    for group in dict.fromkeys(each.group for each in contributions):
        members = [each for each in contributions if each.group == group]
        rest = [each for each in members if id(each) not in visible]
        if len(rest) > 1:
            named = [_named(each) for each in members if id(each) in visible]
            groups[group] = [*named, _folded(rest, named)]
        else:
            groups[group] = [_named(each) for each in members]
    return groups


def _named(contribution: Contribution) -> _Step:
    label = shortened(contribution.label, LONGEST_LABEL)
    return _Step(f"{label}: {shortened(contribution.shown, 32)}", contribution.shap)


def _folded(rest: list[Contribution], named: list[_Step]) -> _Step:
    """One bar for several. If it is its group's largest, it says which lead it, or the group would explain nothing."""
    size = sum(each.shap for each in rest)
    if abs(size) >= max((abs(each.size) for each in named), default=_TOO_SMALL_TO_SEE):
        leading = sorted(rest, key=lambda each: -each.shap * size)
        return _Step(listed([shortened(each.label, LONGEST_LABEL) for each in leading], most=2), size)
    if named:
        return _Step(tr("{count} other factors", count=len(rest)), size)
    return _Step(tr("{count} factors", count=len(rest)), size)


def _walk(start: float, groups: dict[str, list[_Step]]) -> list[Bar] | None:
    """The groups, and each one's steps, as nearly in order as keeps to possible chances. None if they cannot."""
    totals = _in_range(start, [_Step(name, sum(each.size for each in steps)) for name, steps in groups.items()])
    if totals is None:
        return None
    bars = []
    for total in totals:
        steps = _in_range(total.start, groups[total.label])
        if steps is None:
            return None
        bars += [Bar("heading", total.label, total.start, total.start), *steps]
    return bars


def _in_range(start: float, steps: list[_Step]) -> list[Bar] | None:
    """Each time, the first step left that ends at a possible chance."""
    waiting = list(steps)
    bars = []
    while waiting:
        step = next((each for each in waiting if -_ROUNDING <= start + each.size <= 1 + _ROUNDING), None)
        if step is None:
            return None
        waiting.remove(step)
        bars.append(Bar("step", step.label, start, min(max(start + step.size, 0), 1)))
        start = bars[-1].end
    return bars


def span(bars: list[Bar]) -> tuple[float, float]:
    """An axis with room for each bar's figure, never so narrow that a trifle looks large."""
    low = min(bar.end for bar in bars)
    high = max(bar.end for bar in bars)
    width = max(high - low, 0.04)
    middle = (low + high) / 2
    return middle - 0.62 * width, middle + 0.75 * width


def ticks(bars: list[Bar]) -> list[float]:
    """Whole percentages, none of them impossible."""
    low, high = span(bars)
    step = next((each for each in (1, 2, 5, 10) if 100 * (high - low) / each <= 8), 20)
    return [each / 100 for each in range(0, 101, step) if low <= each / 100 <= high]
