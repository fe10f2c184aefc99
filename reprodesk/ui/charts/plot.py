"""Draws any Plot that the engine describes."""

import html
from typing import Literal

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor

from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.plots import REFERENCE, Plot, Series
from reprodesk.ui.charts.chart import Chart

_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine, Qt.PenStyle.DotLine)
_CELL_ALPHA = 150
_SYMBOLS = ("o", "s", "d", "t1", "t")
_SIDES: dict[Literal["x", "y"], str] = {"x": "bottom", "y": "left"}


class PlotChart(Chart):
    def __init__(self, plot: Plot | None = None) -> None:
        super().__init__(tr("Chart"))
        self._legend = pg.LegendItem(colCount=4, verSpacing=-8, labelTextSize=f"{self.font().pointSize()}pt")
        self._legend.layout.setContentsMargins(0, 0, 0, 0)
        self.plot_item.layout.addItem(self._legend, 4, 0, 1, 2, Qt.AlignmentFlag.AlignHCenter)
        self.show_plot(plot)

    def show_plot(self, plot: Plot | None) -> None:
        self.shown = plot
        self.setAccessibleName(plot.title if plot else tr("Chart"))
        self.setAccessibleDescription(plot.note if plot else "")
        self.redraw()

    def draw(self) -> None:
        self._legend.clear()
        self._legend.setLabelTextColor(self.colours.text)
        self.plot_item.setVisible(self.shown is not None)
        if (plot := self.shown) is None:
            return
        size = f"{self.font().pointSize()}pt"
        self._legend.setColumnCount(max(4, len(plot.scale)))
        self.plot_item.setTitle(html.escape(plot.title), color=self.colours.text, bold=True, size=size)
        for each in filter(lambda each: np.isfinite(each.y).any(), plot.series):
            item = self._add(each, plot.crowded)
            if each.name:
                self._legend.addItem(item, html.escape(each.name))
        for colour, text in plot.swatches:
            swatch = pg.BarGraphItem(x=[0], height=[0], width=0, brush=_faded(colour, _CELL_ALPHA), pen=None)
            self._legend.addItem(swatch, html.escape(text))
        self._legend.setMaximumHeight(26 * -(-len(self._legend.items) // self._legend.columnCount))
        self.plot_item.invertY(bool(plot.y.names))
        self.plot_item.setRange(xRange=plot.limits("x"), yRange=plot.limits("y"), padding=0)
        for side, place in _SIDES.items():
            axis = self.plot_item.getAxis(place)
            axis.setTicks([plot.ticks(side)])
            axis.setStyle(hideOverlappingLabels=False, tickLength=3)
            self.name_axis(place, getattr(plot, side).label)
        widest = max((self.fontMetrics().horizontalAdvance(text) for _, text in plot.ticks("y")), default=0)
        self.plot_item.getAxis("left").setWidth(widest + 14 + 20 * bool(plot.y.label))

    def _add(self, each: Series, crowded: bool) -> pg.GraphicsObject:
        x, y = np.array(each.x), np.array(each.y)
        if each.kind == "line":
            dash = Qt.PenStyle.DotLine if each.style == REFERENCE else _DASHES[each.style % len(_DASHES)]
            item = pg.PlotDataItem(
                x, y, pen=pg.mkPen(each.colour, width=1.8 * self.devicePixelRatioF(), style=dash), connect="finite"
            )
            if each.low:
                edges = (pg.PlotCurveItem(x, np.array(edge), connect="finite") for edge in (each.low, each.high))
                self.plot_item.addItem(pg.FillBetweenItem(*edges, brush=_faded(each.colour, 45)))
        elif each.kind == "points":
            brushes = {colour: pg.mkBrush(_faded(colour, 150 if crowded else 255)) for colour in set(each.colours)}
            brush = [brushes[colour] for colour in each.colours] if each.shade else next(iter(brushes.values()), None)
            item = pg.ScatterPlotItem(
                x, y, size=5 if crowded else 9, symbol=_SYMBOLS[each.style], pen=None, brush=brush
            )
            if each.low:
                self.plot_item.addItem(
                    pg.ErrorBarItem(x=x, y=y, top=each.high - y, bottom=y - each.low, pen=each.colour)
                )
        else:
            shape = {
                "columns": {"x": x, "height": y, "width": each.width},
                "bars": {"x0": 0, "x1": x, "y": y, "height": each.width},
                "cells": {"x": x, "y": y, "width": 0.96, "height": 0.94},
            }[each.kind]
            brushes = [_faded(colour, _CELL_ALPHA if each.kind == "cells" else 255) for colour in each.colours]  # type: ignore[assignment]
            item = pg.BarGraphItem(**shape, brushes=brushes, brush=each.colour, pen=self.colours.base)
        self.plot_item.addItem(item)
        for at_x, at_y, text in zip(x, y, each.labels, strict=False):
            self.write(text, at_x, at_y, (0.5 if each.kind == "cells" else 0, 0.5))
        return item

    def tip_at(self, x: float, y: float) -> str:
        """The values of the nearest mark."""
        plot = self.shown
        marks = [each for each in plot.series if each.style != REFERENCE and each.x] if plot else []
        if not plot or not marks:
            return ""
        width, height = (np.ptp(plot.limits(side)) for side in _SIDES)

        def distances(each: Series) -> np.ndarray:
            across = (np.array(each.x) - x) / width * (each.kind != "bars")
            return np.nan_to_num(np.hypot(across, (np.array(each.y) - y) / height * (each.kind != "columns")), nan=9)

        nearest = min(marks, key=lambda each: distances(each).min())
        at = int(distances(nearest).argmin())
        value = plot.text("y", nearest.y[at])
        if nearest.low:
            low, high = plot.text("y", nearest.low[at]), plot.text("y", nearest.high[at])
            value = tr("{value} ({low} to {high})", value=value, low=low, high=high)
        lines = [nearest.name, f"{plot.x.label}: {plot.text('x', nearest.x[at])}", f"{plot.y.label}: {value}"]
        return "\n".join(line.removeprefix(": ") for line in lines if line)


def _faded(colour: str, alpha: int) -> QColor:
    faded = QColor(colour)
    faded.setAlpha(alpha)
    return faded
