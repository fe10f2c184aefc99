"""What all charts share: the theme, tooltips, and copying or saving the picture."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip

from reprodesk.ui import theme
from reprodesk.ui.charts.pictures import Pictures
from reprodesk.ui.widgets import tip

pg.setConfigOptions(antialias=True)


class Chart(pg.PlotWidget):
    """A chart that follows the theme.

    Subclasses implement `draw`, which runs again when the data or the theme changes.
    """

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.plot_item = self.getPlotItem()
        self.plot_item.hideButtons()
        self.plot_item.setMouseEnabled(False, False)
        self.plot_item.layout.setContentsMargins(6, 4, 22, 6)
        self.colours = theme.colours()
        self.pictures = Pictures(self, self._paint)
        self.viewport().setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the chart takes it, and has a name
        self._ready = True
        self.setBackground(self.colours.base)

    def draw(self) -> None:
        raise NotImplementedError

    def tip_at(self, x: float, y: float) -> str:
        return self.accessibleDescription()

    def redraw(self) -> None:
        self.colours = theme.colours()
        self.setBackground(self.colours.base)
        self.plot_item.clear()
        for side in ("left", "bottom"):
            axis = self.plot_item.getAxis(side)
            axis.setPen(self.colours.line)
            axis.setTextPen(self.colours.text)
            axis.setTicks(None)
            axis.enableAutoSIPrefix(False)
        self.draw()

    def name_axis(self, side: str, text: str) -> None:
        self.plot_item.setLabel(side, html.escape(text), color=self.colours.faint)

    def write(
        self, text: str, x: float, y: float, anchor: tuple[float, float], bold: bool = False, colour: str = ""
    ) -> Any:
        item = pg.TextItem(text, colour or self.colours.text, anchor=anchor)
        font = self.font()
        font.setBold(bold)
        item.setFont(font)
        item.setPos(x, y)
        self.plot_item.addItem(item, ignoreBounds=True)
        return item

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and "_ready" in vars(self) and self.colours != theme.colours():
            self.redraw()
        super().changeEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            point = self.plot_item.vb.mapSceneToView(self.mapToScene(event.pos()))
            QToolTip.showText(event.globalPos(), tip(self.tip_at(point.x(), point.y())), self)
            return True
        return super().viewportEvent(event)

    def _paint(self, painter: QPainter) -> None:
        self.scene().prepareForPaint()
        self.scene().render(painter, QRectF(self.rect()), self.sceneRect())
