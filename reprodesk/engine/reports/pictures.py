"""Charts as PNG files, drawn with no screen."""

import warnings
from io import BytesIO

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from reprodesk.engine.reports.waterfall import AXIS_LABEL, LOWERS, RAISES, Explanation, span, ticks

_INK, _FAINT = "#1d2733", "#9aa5b1"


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
        style = {"va": "center", "size": 9, "weight": weight, "parse_math": False, "textcoords": "offset points"}
        axes.annotate(bar.figure, (max(bar.start, bar.end), row), (7, 0), color=_INK, **style)  # type: ignore[arg-type]
        label = bar.label.upper() if bar.kind == "heading" else bar.label
        colour = "#5b6773" if bar.kind == "heading" else _INK
        axes.annotate(label, (0, row), (-6, 0), ("axes fraction", "data"), ha="right", color=colour, **style)  # type: ignore[arg-type]
    axes.set(xlim=span(bars), ylim=(len(bars) - 0.4, -0.6), yticks=[])
    axes.set_xticks(ticks(bars))
    axes.set_xlabel(AXIS_LABEL, size=9)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(labelsize=9)
    axes.spines[["top", "left", "right"]].set_visible(False)
    png = BytesIO()
    with warnings.catch_warnings(action="ignore"):  # a letter that the font lacks; the cells still have it
        figure.savefig(png, format="png", dpi=130, metadata={"Software": None})
    return png.getvalue()
