"""Charts as PNG files, drawn with no screen."""

import warnings
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from reprodesk.engine.reports.plots import LOWERS, RAISES, REFERENCE, Plot, Series
from reprodesk.engine.reports.waterfall import AXIS_LABEL, Explanation, span, ticks

_UPPER_CENTRE = 9
_CELL_ALPHA = 0.6
_INK = "#1d2733"
_FAINT = "#9aa5b1"
_OFFSET = "offset points"  # as written
_BESIDE = ("axes fraction", "data")  # as written


def waterfall_png(explanation: Explanation) -> bytes:
    bars = explanation.bars()
    height = 0.25 * len(bars) + 0.65
    figure = Figure(figsize=(9, height))
    axes = figure.add_axes((0.42, 0.55 / height, 0.56, 1 - 0.65 / height))
    for row, bar in enumerate(bars):
        weight = "normal" if bar.kind == "step" else "bold"
        if bar.kind == "step":
            axes.barh(row, bar.end - bar.start, 0.66, bar.start, color=RAISES if bar.end > bar.start else LOWERS)
        elif bar.kind == "level":
            axes.plot(bar.end, row, "D", color=_INK, markersize=6)
        if row:
            axes.plot([bar.start, bar.start], [row - 1, row], color=_FAINT, linewidth=0.8, zorder=0)
        style = {"va": "center", "size": 9, "weight": weight, "parse_math": False, "textcoords": _OFFSET}
        axes.annotate(bar.figure, (max(bar.start, bar.end), row), (7, 0), color=_INK, **style)  # type: ignore[arg-type]
        label = bar.label.upper() if bar.kind == "heading" else bar.label
        colour = "#5b6773" if bar.kind == "heading" else _INK
        axes.annotate(label, (0, row), (-6, 0), _BESIDE, ha="right", color=colour, **style)  # type: ignore[arg-type]
    axes.set(xlim=span(bars), ylim=(len(bars) - 0.4, -0.6), yticks=[])
    axes.set_xticks(ticks(bars))
    axes.set_xlabel(AXIS_LABEL, size=9)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(labelsize=9)
    axes.spines[["top", "left", "right"]].set_visible(False)
    return _png(figure)


def plots_png(plots: Sequence[Plot]) -> bytes:
    """One plot, or two side by side."""
    figure = Figure(figsize=(10, 3.7), layout="constrained")
    for place, plot in enumerate(plots, 1):
        axes = figure.add_subplot(1, 2, place)
        for each in plot.series:
            _draw(axes, each, plot.crowded)
        axes.set_title(_plain(plot.title), size=10, weight="bold", loc="left")
        for side, axis, described in (("x", axes.xaxis, plot.x), ("y", axes.yaxis, plot.y)):
            marks = plot.ticks(side)  # type: ignore[arg-type]
            axis.set_ticks([at for at, _ in marks], [_plain(text) for _, text in marks], size=9)
            axis.set_label_text(_plain(described.label), size=9)
        axes.set(xlim=plot.limits("x"), ylim=plot.limits("y")[:: -1 if plot.y.names else 1])
        axes.spines[["top", "right"]].set_visible(False)
        if any(each.name for each in plot.series):
            axes.legend(fontsize=8, frameon=False, ncols=2, loc=_UPPER_CENTRE, bbox_to_anchor=(0.5, -0.17))
        elif plot.scale:
            keys = [Patch(color=colour, alpha=_CELL_ALPHA, label=text) for colour, text in plot.swatches]
            place_below: dict[str, Any] = {"loc": _UPPER_CENTRE, "bbox_to_anchor": (0.5, -0.12), "columnspacing": 1}
            axes.legend(handles=keys, fontsize=8, frameon=False, ncols=len(keys), **place_below)
    return _png(figure)


def _plain(text: str) -> str:
    """Between two dollar signs, matplotlib would read a formula."""
    return text.replace("$", r"\$")


def _draw(axes: Axes, each: Series, crowded: bool) -> None:
    name = _plain(each.name)
    if each.kind == "line":
        dash = ":" if each.style == REFERENCE else ("-", "--", "-.", ":")[each.style % 4]
        axes.plot(each.x, each.y, dash, color=each.colour, label=name, linewidth=1.5)
        if each.low:
            axes.fill_between(each.x, each.low, each.high, color=each.colour, alpha=0.18, linewidth=0)
    elif each.kind == "points":
        marker = "osD^v"[each.style]
        axes.scatter(
            each.x,
            each.y,
            7 if crowded else 30,
            each.colours,
            marker=marker,
            alpha=0.6 if crowded else 1,
            linewidths=0,
            label=name,
            zorder=3,
        )
        if each.low:
            axes.vlines(each.x, each.low, each.high, each.colour, linewidth=1)
    elif each.kind == "columns":
        axes.bar(each.x, each.y, each.width, color=each.colours, label=name)
    elif each.kind == "bars":
        axes.barh(each.y, each.x, each.width, color=each.colours, label=name)
    else:
        axes.bar(each.x, 0.94, 0.96, np.array(each.y) - 0.47, color=each.colours, alpha=_CELL_ALPHA)
    for x, y, text in zip(each.x, each.y, each.labels, strict=False):
        inside = each.kind == "cells"
        axes.text(x, y, _plain(text if inside else f" {text}"), size=8, va="center", ha="center" if inside else "left")


def _png(figure: Figure) -> bytes:
    png = BytesIO()
    with warnings.catch_warnings(action="ignore"):  # a letter that the font lacks; the cells still have it
        figure.savefig(png, format="png", dpi=130, metadata={"Software": None})  # as written
    return png.getvalue()
