"""A prediction as a walk from a baseline, laid out once for the screen and for reports."""

from dataclasses import dataclass
from heapq import nlargest
from typing import Any, Literal

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import shortened

AXIS_LABEL = tr("Chance (bars are in percentage points)")
_TOO_SMALL_TO_SEE = 0.0005


@dataclass(frozen=True)
class Contribution:
    feature: str
    label: str
    value: float | str | None
    shown: str  # the value as people read it
    group: str
    shap: float


@dataclass(frozen=True)
class Bar:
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
        """The `most` largest contributions, and each group's others as one bar, so that all still add up."""
        largest = nlargest(most, self.contributions, key=lambda each: abs(each.shap))
        visible = {id(each) for each in largest if abs(each.shap) >= _TOO_SMALL_TO_SEE}
        bars = [Bar("level", self.base_label, self.base, self.base)]

        def step(label: str, size: float) -> None:
            bars.append(Bar("step", label, bars[-1].end, bars[-1].end + size))

        for group in dict.fromkeys(each.group for each in self.contributions):
            members = [each for each in self.contributions if each.group == group]
            rest = [each for each in members if id(each) not in visible]
            rest = rest if len(rest) > 1 else []
            bars.append(Bar("heading", group, bars[-1].end, bars[-1].end))
            for each in members:
                if id(each) in visible or not rest:
                    step(f"{shortened(each.label, 28)}: {shortened(each.shown, 32)}", each.shap)
            if rest:
                some, every = tr("{count} other factors", count=len(rest)), tr("{count} factors", count=len(rest))
                step(some if len(rest) < len(members) else every, sum(each.shap for each in rest))
        return [*bars, Bar("level", self.prediction_label, self.prediction, self.prediction)]


def span(bars: list[Bar]) -> tuple[float, float]:
    """An axis with room for each bar's figure, never so narrow that a trifle looks large."""
    low, high = min(bar.end for bar in bars), max(bar.end for bar in bars)
    width = max(high - low, 0.04)
    middle = (low + high) / 2
    return middle - 0.62 * width, middle + 0.75 * width


def ticks(bars: list[Bar]) -> list[float]:
    """Whole percentages, none of them impossible."""
    low, high = span(bars)
    step = next((each for each in (1, 2, 5, 10) if 100 * (high - low) / each <= 8), 20)
    return [each / 100 for each in range(0, 101, step) if low <= each / 100 <= high]
