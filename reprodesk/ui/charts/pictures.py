"""Copying or saving what a chart shows, from its context menu."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QObject, QRectF, Qt
from PySide6.QtGui import QAction, QGuiApplication, QImage, QKeySequence, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.language import tr
from reprodesk.ui import dialogs, theme

_SHARPNESS = 2


class Pictures(QObject):
    """`paint` draws the chart at the size that it has on screen."""

    def __init__(self, chart: QWidget, paint: Callable[[QPainter], object]) -> None:
        super().__init__(chart)
        self._chart = chart
        self._paint = paint
        chart.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        chart.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._offer(tr("Copy picture"), lambda: QGuiApplication.clipboard().setImage(self.image()), "Ctrl+C")
        self._offer(tr("Save as PNG…"), lambda: self._save("png", self.png))
        self._offer(tr("Save as SVG…"), lambda: self._save("svg", self.svg))

    def _offer(self, text: str, act: Callable[[], object], shortcut: str = "") -> None:
        action = QAction(text, self, shortcut=QKeySequence(shortcut), shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: act())
        self._chart.addAction(action)

    def _paint_on(self, device: QPaintDevice, scale: int) -> None:
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            painter.fillRect(QRectF(self._chart.rect()), theme.colours().base)
            self._paint(painter)

    def image(self) -> QImage:
        image = QImage(self._chart.size() * _SHARPNESS, QImage.Format.Format_RGB32)
        self._paint_on(image, _SHARPNESS)
        return image

    def png(self) -> bytes:
        buffer = QBuffer()
        self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        return bytes(buffer.data().data())

    def svg(self) -> bytes:
        buffer = QBuffer()
        generator = QSvgGenerator()
        generator.setOutputDevice(buffer)
        generator.setResolution(self._chart.logicalDpiX())
        generator.setViewBox(self._chart.rect())
        generator.setTitle(self._chart.accessibleName())
        self._paint_on(generator, 1)
        return bytes(buffer.data().data())

    def _save(self, suffix: str, render: Callable[[], bytes]) -> None:
        name = f"{self._chart.accessibleName()}.{suffix}"
        if path := dialogs.file_to_save(self._chart, tr("Save the picture"), tr("Picture"), name):
            try:
                write_whole(path, render())
            except Refusal as refusal:
                dialogs.complain(self._chart, str(refusal))
