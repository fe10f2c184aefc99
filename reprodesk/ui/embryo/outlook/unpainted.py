"""Between two results a widget is empty. That is painted only if it lasts, as it would otherwise just flicker."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

_UNNOTICED_MILLISECONDS = 150


class Unpainted(QTimer):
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
        self._widget.setUpdatesEnabled(True)
