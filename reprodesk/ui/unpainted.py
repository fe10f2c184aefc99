"""Between two results a widget is empty. That is painted only if it lasts, as it would otherwise just flicker."""

from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtWidgets import QWidget

_UNNOTICED_MILLISECONDS = 150


class Unpainted(QTimer):
    """A timer that holds back a widget's painting from `begin` until `end`, but never for long."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, singleShot=True, interval=_UNNOTICED_MILLISECONDS)
        self._widget = widget
        self.timeout.connect(self.end)

    def begin(self) -> None:
        self._widget.setUpdatesEnabled(False)
        if not self.isActive():  # or steady typing would keep an old result in view
            self.start()

    def end(self) -> None:
        self.stop()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # or it would be painted twice
        self._widget.setUpdatesEnabled(True)
