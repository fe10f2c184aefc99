"""What all charts share: the theme, tooltips, and copying or saving the picture."""

import html
from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QEvent, QRectF, Qt
from PySide6.QtGui import QAction, QGuiApplication, QHelpEvent, QImage, QKeySequence, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QToolTip

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.language import tr
from reprodesk.ui import dialogs, theme
from reprodesk.ui.widgets import tip

_SHARPNESS = 2
pg.setConfigOptions(antialias=True)


class Chart(pg.PlotWidget):
    """Subclasses implement `draw`, which runs again when the data or the theme changes."""

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.plot_item = self.getPlotItem()
        self.plot_item.hideButtons()
        self.plot_item.setMouseEnabled(False, False)
        self.plot_item.layout.setContentsMargins(6, 4, 22, 6)
        self.colours = theme.colours()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._offer(tr("Copy picture"), lambda: QGuiApplication.clipboard().setImage(self.image()), "Ctrl+C")
        self._offer(tr("Save as PNG…"), lambda: self._save("png", self.png))
        self._offer(tr("Save as SVG…"), lambda: self._save("svg", self.svg))
        self._ready = True
        self.setBackground(self.colours.base)

    def _offer(self, text: str, act: Callable[[], object], shortcut: str = "") -> None:
        action = QAction(text, self, shortcut=QKeySequence(shortcut), shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: act())
        self.addAction(action)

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
        item, font = pg.TextItem(text, colour or self.colours.text, anchor=anchor), self.font()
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

    def _paint_on(self, device: QPaintDevice, scale: int) -> None:
        painter, target = QPainter(device), QRectF(0, 0, self.width() * scale, self.height() * scale)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(target, self.colours.base)
        self.scene().prepareForPaint()
        self.scene().render(painter, target, self.sceneRect())
        painter.end()

    def image(self) -> QImage:
        image = QImage(self.size() * _SHARPNESS, QImage.Format.Format_RGB32)
        self._paint_on(image, _SHARPNESS)
        return image

    def png(self) -> bytes:
        buffer = QBuffer()
        self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def svg(self) -> bytes:
        buffer, generator = QBuffer(), QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setResolution(self.logicalDpiX())
        generator.setViewBox(self.rect())
        generator.setTitle(self.accessibleName())
        self._paint_on(generator, 1)
        return bytes(buffer.data().data())

    def _save(self, suffix: str, render: Callable[[], bytes]) -> None:
        if path := dialogs.file_to_save(
            self, tr("Save the picture"), tr("Picture"), f"{self.accessibleName()}.{suffix}"
        ):
            try:
                write_whole(path, render())
            except Refusal as refusal:
                dialogs.complain(self, str(refusal))
