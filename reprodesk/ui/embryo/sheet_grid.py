"""A table that takes keys as a spreadsheet does."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable


class SheetGrid(CellTable):
    """Typing replaces a cell, Tab moves along and Enter down."""

    pasted = Signal(str)
    emptied = Signal()
    escaped = Signal()
    focused = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(name, whole_rows=False)
        self.locked = False  # after a refusal, or whatever was typed next would land one cell early
        self.setShowGrid(True)
        self.setAlternatingRowColors(False)
        self.horizontalHeader().setStretchLastSection(False)

    def show_cells(self, headings: Sequence[Heading], rows: int, cell: Callable[[int, int], Cell]) -> None:
        if list(headings) == list(self.cells.headings) and rows == self.cells.rowCount():
            self.cells.show_changes(cell)
        else:
            super().show_cells(headings, rows, cell)

    def event(self, event: QEvent) -> bool:
        """Tab would leave the table before keyPressEvent saw it. With Ctrl, and at the last cell, it still does."""
        if isinstance(event, QKeyEvent) and event.type() is QEvent.Type.KeyPress:
            along = {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}.get(Qt.Key(event.key()), 0)
            if along and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                return self.focusNextPrevChild(along > 0)
            if along and (self.locked or self._move(0, along)):
                return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.locked:
            if event.key() == Qt.Key.Key_Escape:
                self.escaped.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.indexWidget(self.currentIndex()):
            self._move(1, 0)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.pasted.emit(QGuiApplication.clipboard().text())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.emptied.emit()
        else:
            super().keyPressEvent(event)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        hints = QAbstractItemDelegate.EndEditHint
        super().closeEditor(editor, hints.NoHint)
        down_by, along = {
            hints.SubmitModelCache: (1, 0),
            hints.EditNextItem: (0, 1),
            hints.EditPreviousItem: (0, -1),
        }.get(hint, (0, 0))
        if (down_by or along) and not self.locked and not self._move(down_by, along) and along:
            self.focusNextPrevChild(along > 0)

    def _move(self, down_by: int, along: int) -> bool:
        """False at the edge."""
        index = self.currentIndex()
        width = self.cells.columnCount()
        row, column = divmod((index.row() + down_by) * width + index.column() + along, width or 1)
        if inside := 0 <= row < self.cells.rowCount():
            self.setCurrentIndex(self.cells.index(row, column))
        return inside
