"""The SHAP waterfall."""

import pyqtgraph as pg
from PySide6.QtGui import QResizeEvent

from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.plots import LOWERS, RAISES
from reprodesk.engine.reports.waterfall import AXIS_LABEL, Bar, Explanation, span, ticks
from reprodesk.ui.charts.chart import Chart


class Waterfall(Chart):
    def __init__(self, name: str = "") -> None:
        super().__init__(name or tr("Waterfall"))
        self.explanation: Explanation | None = None
        self.bars: list[Bar] = []
        self.message = ""
        self.plot_item.invertY(True)
        self.plot_item.hideAxis("left")
        self.plot_item.getAxis("bottom").setHeight(2 * self.fontMetrics().height() + 12)
        self.setMinimumHeight(170)
        self.redraw()

    def show_explanation(self, explanation: Explanation | None, message: str = "") -> None:
        """Or, with none, a message that says why."""
        if explanation is not self.explanation or message != self.message:
            self.explanation, self.message = explanation, message
            self.redraw()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "message" in vars(self):  # pyqtgraph resizes itself while it is being made
            self.redraw()

    def draw(self) -> None:
        self.plot_item.getAxis("bottom").setOpacity(self.explanation is not None)  # hiding would lose its room
        if self.explanation is None:
            self.bars = []
            self.setAccessibleDescription(self.message)
            note = self.write(self.message, 0, 0, (0.5, 0.5), colour=self.colours.faint)
            note.setTextWidth(min(self.width() - 60, self.fontMetrics().horizontalAdvance(self.message) + 20))
            self.plot_item.setRange(xRange=(-1, 1), yRange=(-1, 1))
            return
        room = (self.height() - 60) // (self.fontMetrics().height() + 3)
        most = next((n for n in range(14, 2, -1) if len(self.explanation.bars(n)) <= room), 2)
        bars = self.bars = self.explanation.bars(most)
        self.setAccessibleDescription("; ".join(f"{bar.label} {bar.figure}" for bar in bars))
        low, high = span(bars)
        for tick in ticks(bars):
            self.plot_item.plot([tick, tick], [-0.6, len(bars)], pen=pg.mkPen(self.colours.window, width=1))
        walk = [(bar.start, row + offset) for row, bar in enumerate(bars) if row for offset in (-1, 0)]
        self.plot_item.plot(*zip(*walk, strict=True), pen=pg.mkPen(self.colours.faint), connect="pairs")
        for row, bar in enumerate(bars):
            self._draw_bar(row, bar, low)

        figures = self.fontMetrics().horizontalAdvance("88.8% ") * 1.2
        labels = min(0.6, (max(self.fontMetrics().horizontalAdvance(bar.label) for bar in bars) + 40) / self.width())
        reach, width = max(bar.end for bar in bars), max(1, self.width() * (1 - labels) - 30)
        high = max(high, low + (reach - low) / max(0.3, 1 - figures / width))
        left = low - (high - low) * labels / (1 - labels)
        self.plot_item.setRange(xRange=(left, high), yRange=(-0.7, len(bars) - 0.3), padding=0)
        axis = self.plot_item.getAxis("bottom")
        axis.setTicks([[(tick, f"{tick:.0%}") for tick in ticks(bars)[:: 1 + (width < 260)]]])
        self.name_axis("bottom", AXIS_LABEL)

    def _draw_bar(self, row: int, bar: Bar, left: float) -> None:
        if bar.kind == "heading":
            self.write(bar.label.upper(), left, row, (1, 0.5), bold=True, colour=self.colours.faint)
            return
        if bar.kind == "step":
            colour = RAISES if bar.end > bar.start else LOWERS
            ends = {"x0": [min(bar.start, bar.end)], "x1": [max(bar.start, bar.end)]}
            self.plot_item.addItem(pg.BarGraphItem(**ends, y=[row], height=0.68, brush=colour, pen=colour))
        else:
            self.plot_item.addItem(
                pg.ScatterPlotItem([bar.end], [row], symbol="d", size=12, brush=self.colours.text, pen=None)
            )
        self.write(bar.label, left, row, (1, 0.5), bold=bar.kind == "level")
        self.write(f" {bar.figure}", max(bar.start, bar.end), row, (0, 0.5), bold=bar.kind == "level")

    def tip_at(self, x: float, y: float) -> str:
        if not 0 <= round(y) < len(self.bars):
            return ""
        bar = self.bars[round(y)]
        if bar.kind == "step":
            return f"{bar.label}\n" + tr(
                "Moves the chance from {start:.1%} to {end:.1%}.", start=bar.start, end=bar.end
            )
        return f"{bar.label} {bar.figure}"
