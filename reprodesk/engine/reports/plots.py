"""A chart described as data, so that the screen and the reports draw the same one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from reprodesk.engine.core.language import number
from reprodesk.engine.core.text import weeks_and_days

# Told apart with any colour vision, on light and on dark. Lines and points also differ in dash and shape.
PALETTE = ("#2b83c6", "#dd7a2b", "#2a9d7c", "#b565a7", "#c9a227")
RAISES = PALETTE[0]
LOWERS = PALETTE[1]
GREY = "#8d98a5"
_CROWD = 40
REFERENCE = -1  # the style of a grey line or mark to compare with


@dataclass(frozen=True)
class Series:
    """One line, or one set of points or columns, in a plot."""

    kind: Literal["line", "points", "columns", "bars", "cells"]
    x: list[float]
    y: list[float]
    name: str = ""  # in the legend
    style: int = 0  # an index into the palette
    low: list[float] = field(default_factory=list)  # of y: a band for a line, whiskers for points
    high: list[float] = field(default_factory=list)
    shade: list[float] = field(default_factory=list)  # 0 to 1 for each point or cell; NaN is grey
    labels: list[str] = field(default_factory=list)  # written in cells, and beside bars
    width: float = 0.7  # of columns and bars

    @property
    def colour(self) -> str:
        return GREY if self.style == REFERENCE else PALETTE[self.style % len(PALETTE)]

    @property
    def colours(self) -> list[str]:
        return [shade_colour(each) for each in self.shade] or [self.colour] * len(self.x)


def series(kind: Any, x: Iterable[float], y: Iterable[float], name: str = "", style: int = 0, **more: Any) -> Series:
    """Takes any arrays, and keeps plain lists."""
    lists: dict[str, Any] = {
        key: _plain(values) if key in ("low", "high", "shade") else values for key, values in more.items()
    }
    return Series(kind, _plain(x), _plain(y), name, style, **lists)


def _plain(values: Iterable[float]) -> list[float]:
    return [float(f"{value:.6g}") for value in values]


def shade_colour(shade: float) -> str:
    """From blue at 0 to orange at 1, by way of purple, as grey means a gap."""
    if np.isnan(shade):
        return GREY
    channels = zip(*(bytes.fromhex(PALETTE[index][1:]) for index in (0, 3, 1)), strict=True)
    return "#" + bytes(round(np.interp(shade, [0, 0.5, 1], stops)) for stops in channels).hex()


@dataclass(frozen=True)
class Axis:
    """How one axis of a plot is labelled and scaled."""

    label: str = ""
    percent: bool = False
    names: Sequence[str] = ()  # of the positions 0, 1, 2...; the first is at the left, or at the top
    least: float | None = None
    most: float | None = None
    log: bool = False  # the values are powers of ten
    weeks: bool = False  # the values are days, and are written as weeks and days


@dataclass(frozen=True)
class Plot:
    """A chart as data, which the window and the reports both draw."""

    title: str
    x: Axis
    y: Axis
    series: list[Series]
    note: str = ""  # how to read it, in a sentence
    scale: list[str] = field(default_factory=list)  # what the shades stand for, at even steps from 0 to 1

    @property
    def swatches(self) -> list[tuple[str, str]]:
        """The scale, as a colour and its text for each step."""
        return list(zip(map(shade_colour, np.linspace(0, 1, len(self.scale))), self.scale, strict=True))

    @property
    def crowded(self) -> bool:
        """Whether its points are so many that they are better drawn small."""
        return sum(len(each.x) for each in self.series if each.kind == "points") > _CROWD

    def limits(self, side: Literal["x", "y"]) -> tuple[float, float]:
        axis: Axis = getattr(self, side)
        if axis.names:
            return -0.6, len(axis.names) - 0.4
        values = []
        room = 0.04
        for each in self.series:
            values += each.x if side == "x" else each.y + each.low + each.high
            if each.kind == ("bars" if side == "x" else "columns"):
                values.append(0)
                room = 0.14 if each.labels else room
            elif each.kind == "columns" and each.x:
                values += [min(each.x) - each.width / 2, max(each.x) + each.width / 2]
        finite = [value for value in values if np.isfinite(value)] or [0]
        low = min(finite)
        high = max(finite)
        margin = room * (high - low or abs(high) or 1)
        least = low - margin * (low != 0) if axis.least is None else axis.least
        return least, high + margin if axis.most is None else axis.most

    def ticks(self, side: Literal["x", "y"]) -> list[tuple[float, str]]:
        axis: Axis = getattr(self, side)
        if axis.names:
            return list(enumerate(axis.names))
        low, high = self.limits(side)
        power = 10.0 ** np.floor(np.log10(max(high - low, 1e-12) / 6))
        step = next(power * each for each in (1, 2, 5, 10, 20) if (high - low) / (power * each) <= 6.5)
        step = max(1, round(step)) if axis.log else step
        step = 7 * max(1, round(step / 7)) if axis.weeks and high - low >= 14 else step
        step = max(1, step) if axis.weeks else step
        places = np.arange(np.ceil(low / step - 1e-9), np.floor(high / step + 1e-9) + 1) * step
        return [(float(place), self.text(side, place)) for place in places]

    def text(self, side: Literal["x", "y"], value: float) -> str:
        axis: Axis = getattr(self, side)
        if axis.names:
            return axis.names[min(len(axis.names) - 1, max(0, round(value)))]
        if axis.weeks:
            return weeks_and_days(value)
        shown = float(f"{10**value if axis.log else value * (100 if axis.percent else 1):.4g}") + 0.0
        return number(shown, ",.10g").replace("-", "−") + "%" * axis.percent

    @classmethod
    def from_dict(cls, parts: dict[str, Any]) -> "Plot":
        drawn = [Series(**each) for each in parts["series"]]
        return cls(parts["title"], Axis(**parts["x"]), Axis(**parts["y"]), drawn, parts["note"], parts.get("scale", []))
