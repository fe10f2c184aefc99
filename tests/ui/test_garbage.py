import gc
import sys
import types
import weakref

from PySide6.QtCore import QObject, Qt

from reprodesk.ui.garbage import Collector


class Cycle:
    def __init__(self):
        self.itself = self


def test_what_a_library_brings_is_not_walked_again_until_the_window_is_left(qapp, monkeypatch):
    owner = QObject()
    collector = Collector(owner)
    try:
        kept = Cycle()
        alive = weakref.ref(kept)
        monkeypatch.setitem(sys.modules, "a_library", types.ModuleType("a_library"))
        collector.collect()
        assert id(kept) not in map(id, gc.get_objects())
        del kept
        gc.collect()
        assert alive() is not None
        qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationInactive)
        assert alive() is None
    finally:
        collector.close()
        gc.enable()
