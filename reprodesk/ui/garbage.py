"""Collecting Python's garbage on the window's thread, in steps too short to notice."""

import gc
import sys

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

_THRESHOLDS = (700, 10, 10)  # Python's usual ones, which keep each step short


class Collector(QObject):
    """Python would collect on whichever thread is running, but Qt's objects must die on this one."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.disable()
        self._modules = len(sys.modules)
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self.collect)
        self._timer.start()
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self._collect_all_if_unseen)

    def collect(self) -> None:
        due = [count > limit for count, limit in zip(gc.get_count(), _THRESHOLDS, strict=True)]
        if len(sys.modules) != self._modules:
            self._set_survivors_aside()
        elif due[0]:
            gc.collect(2 if due[2] else int(due[1]))

    def _set_survivors_aside(self) -> None:
        """The libraries' objects never die, and to walk them all in every full collection would stall the window."""
        self._modules = len(sys.modules)
        gc.collect()
        gc.freeze()

    def _collect_all_if_unseen(self, state: Qt.ApplicationState) -> None:
        """Some of what was set aside with the libraries does die, such as the pages of a closed workspace."""
        if state is not Qt.ApplicationState.ApplicationActive and self._timer.isActive() and gc.get_freeze_count():
            gc.unfreeze()
            self._set_survivors_aside()

    def close(self) -> None:
        self._timer.stop()
        gc.unfreeze()
