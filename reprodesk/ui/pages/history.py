"""The history of one cell: every value that was typed in it, with who and when."""

from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.study.history import history_of
from reprodesk.engine.study.store import Store
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.widgets import STRETCH, across, button, down, label


def show_history(parent: QWidget, store: Store[Any, Any], record: str, name: str) -> None:
    HistoryDialog(parent, store, record, name).open()


class HistoryDialog(QDialog):
    def __init__(self, parent: QWidget, store: Store[Any, Any], record: str, name: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr("History"))
        data = store.snapshot.data
        field = (data.fields if data else store.study.schema.fields)[name]
        title = f"{store.study.name_of(data, record)}: {field.label}" if data else field.label
        lines = history_of(store.log, record, field)
        self.table = FrameTable(tr("History"))
        self.table.show_frame(lines)
        if lines.empty:
            self.table.hide()
            words = tr("Nothing has been typed here. The value is as it was imported.")
        else:
            self.resize(760, 340)
            words = tr("All that was typed here, the newest first.")
        close = button(tr("Close"), self.accept, main=True)
        close.setDefault(True)
        self.setMinimumWidth(420)
        self.setLayout(down(label(title, "headline"), label(words), (self.table, 1), across(STRETCH, close), margin=14))
        self.finished.connect(self.deleteLater)
