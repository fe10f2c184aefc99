"""A table in which a click on a figure, or Enter, lists the cycles behind it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from reprodesk.engine.embryo.quality.tally import Lacking, Tally
from reprodesk.ui.pieces import Badge
from reprodesk.ui.tables.badges import BadgeDelegate
from reprodesk.ui.tables.model import Cell, Heading, Index
from reprodesk.ui.tables.view import CellTable

_PADDING = 12


class Behind(NamedTuple):
    """The `extra` of a figure's cell."""

    title: str
    cases: Callable[[], Tally | Lacking]
    with_counts: bool = True


class FigureTable(CellTable):
    opened = Signal(object)  # a Behind

    def __init__(self, name: str, whole_rows: bool = True) -> None:
        super().__init__(name, whole_rows)
        self.setItemDelegate(BadgeDelegate(self))
        self.setMouseTracking(True)
        self.entered.connect(self._point)
        self.clicked.connect(lambda index: self._open([index.column()], index.row()))

    def show_rows(self, headings: Sequence[Heading], rows: Sequence[Sequence[Cell]]) -> None:
        """The last cell of a short row runs across the rest."""
        width = len(headings)
        self.cells.show(
            headings, len(rows), lambda row, column: rows[row][column] if column < len(rows[row]) else Cell()
        )
        self.clearSpans()
        for number, row in enumerate(rows):
            if len(row) < width:
                self.setSpan(number, len(row) - 1, 1, width - len(row) + 1)
            more_lines = max(cell.text.count("\n") for cell in row) * self.fontMetrics().lineSpacing()
            self.setRowHeight(number, self.verticalHeader().defaultSectionSize() + more_lines)
        self.horizontalHeader().setStretchLastSection(bool(headings) and not headings[-1].numeric)
        whole = [row for row in rows if len(row) == width]
        for column, heading in enumerate(headings):
            measured = rows if column == 0 else whole
            cells = [Cell(heading.text), *(row[column] for row in measured)]
            self.setColumnWidth(column, max(map(self._width_of, cells)) + _PADDING)

    def _width_of(self, cell: Cell) -> int:
        if isinstance(cell.extra, Badge):
            return cell.extra.size.width()
        widest = max(map(self.fontMetrics().horizontalAdvance, cell.text.split("\n")))
        return round(widest * (1 if cell.tone in ("", "faint") else 1.1))

    def keep_names_in_view(self) -> None:
        """The first column becomes the rows' titles. It is still copied."""
        self.cells.row_title = lambda row: self.text_at(row, 0)
        self.cells.modelReset.connect(lambda: self.setColumnHidden(0, True))
        self.verticalHeader().show()
        self.setStyleSheet("QTableCornerButton::section { border: none; background: transparent; }")  # as written

    def _point(self, index: Index) -> None:
        is_figure = isinstance(self.cells.cell(index.row(), index.column()).extra, Behind)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_figure else Qt.CursorShape.ArrowCursor)

    def _open(self, columns: Sequence[int], row: int) -> None:
        """The first figure among those cells."""
        extras = (self.cells.cell(row, column).extra for column in columns)
        if behind := next((each for each in extras if isinstance(each, Behind)), None):
            self.opened.emit(behind)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and index.isValid():
            self._open([index.column(), *range(self.cells.columnCount())], index.row())
        else:
            super().keyPressEvent(event)
