"""Tables that copy into Excel, and that sort and filter a data frame."""

import csv
import io
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCursor, QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QToolTip

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.fields import Field, is_missing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.reports.delimited import guarded
from reprodesk.engine.study.browsing import arrange
from reprodesk.ui.tables.model import Cell, CellModel, Heading
from reprodesk.ui.worker import Worker

_MOST_CELLS_COPIED = 100_000
_WIDEST = 340
_COLUMNS_MEASURED = 80


class CellTable(QTableView):
    """A table of cells that copies into Excel."""

    def __init__(self, name: str, whole_rows: bool = True) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.cells = CellModel(self)
        self.setModel(self.cells)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        if whole_rows:
            self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        columns = self.horizontalHeader()
        rows = self.verticalHeader()
        columns.setHighlightSections(False)
        columns.setStretchLastSection(True)
        columns.setResizeContentsPrecision(25)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 11)
        rows.setHighlightSections(False)
        rows.hide()

    def show_cells(self, headings: Sequence[Heading], rows: int, cell: Callable[[int, int], Cell]) -> None:
        new_columns = list(headings) != list(self.cells.headings) or not self.cells.rowCount()
        self.cells.show(headings, rows, cell)
        if new_columns:
            self.fit_columns()

    def fit_columns(self, narrow: bool = False) -> None:
        header = self.horizontalHeader()
        rows = range(min(30, self.cells.rowCount()))
        metrics = self.fontMetrics()
        for column, heading in enumerate(self.cells.headings[:_COLUMNS_MEASURED]):
            cells = [self.cells.cell(row, column) for row in rows]
            widths = [metrics.horizontalAdvance(cell.text) * (1.15 if cell.tone else 1) + 22 for cell in cells]
            # The last column stretches, and is better cut short than scrolled to.
            widest = _WIDEST if column < self.cells.columnCount() - 1 or heading.numeric or narrow else 0
            for_cells = min(widest, max(widths, default=0))
            for_heading = metrics.size(0, heading.text).width() + (14 if narrow else 32)
            least = 44 if narrow else 56
            header.resizeSection(column, int(max(for_cells, for_heading, least)))

    def text_at(self, row: int, column: int) -> str:
        return self.cells.cell(row, column).text

    def selectAll(self) -> None:
        if self._may_copy(self.cells.rowCount() * self.cells.columnCount()):
            super().selectAll()

    def _may_copy(self, cells: int) -> bool:
        if cells > _MOST_CELLS_COPIED:
            QToolTip.showText(
                QCursor.pos(),
                tr("At most {most:,} cells can be copied at once.", most=_MOST_CELLS_COPIED),
                self,
            )
        return cells <= _MOST_CELLS_COPIED

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        else:
            super().keyPressEvent(event)

    def _copy(self) -> None:
        chosen = self.selectionModel().selection()
        spans = [chosen.at(index) for index in range(chosen.count())]
        rows = sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
        columns = sorted({column for span in spans for column in range(span.left(), span.right() + 1)})
        if not rows or not self._may_copy(len(rows) * len(columns)):
            return
        text = io.StringIO()
        headings = self.cells.headings
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        if len(columns) == len(headings):
            writer.writerow(guarded(heading.text) for heading in headings)
        for row in rows:
            texts = ((self.text_at(row, column), headings[column].numeric) for column in columns)
            writer.writerow(each if numeric else guarded(each) for each, numeric in texts)
        QGuiApplication.clipboard().setText(text.getvalue())


def plain_cell(value: object) -> Cell:
    if isinstance(value, int | np.integer):
        return Cell(number(value, ","))
    if is_missing(value):
        return Cell("")
    return Cell(number(value) if isinstance(value, float) else str(value))


def _columns_of(frame: pd.DataFrame) -> Callable[[int], Any]:
    """Fetched only when they are seen, as there may be thousands."""
    return cache(lambda column: frame.iloc[:, column].array)


class FrameTable(CellTable):
    """A table that shows a data frame. Sorts by the frame's own values. Given a worker, it sorts and filters there."""

    arranged = Signal()
    row_chosen = Signal()

    def __init__(self, name: str, worker: Worker | None = None, whole_rows: bool = True) -> None:
        super().__init__(name, whole_rows)
        self._worker = worker
        self.frame = pd.DataFrame()
        self._headings: Sequence[Heading] = ()
        self._cell: Callable[[int, int], Cell] = lambda _row, _column: Cell()
        self._order: Ints = np.arange(0)
        self._words: str = ""
        self._within: int | None = None
        self._fields: Sequence[Field] = ()
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._arrange)
        self.selectionModel().selectionChanged.connect(self.row_chosen)

    def show_frame(
        self,
        frame: pd.DataFrame,
        headings: Sequence[Heading] | None = None,
        cell: Callable[[int, int], Cell] | None = None,
    ) -> None:
        """`cell` is asked by position in the frame, however the rows are sorted."""
        arrays = _columns_of(frame)
        self.frame = frame
        self._cell = cell or (lambda row, column: plain_cell(arrays(column)[row]))
        self._headings = headings or [Heading(name, numeric=v.dtype.kind in "fi") for name, v in frame.items()]
        self._order = np.arange(0)
        self._arrange()

    def clear(self) -> None:
        self.show_frame(self.frame.iloc[:0], self._headings)

    def filter(self, words: str, within: int | None = None) -> None:
        self._words = words
        self._within = within
        self._arrange()

    def _arrange(self) -> None:
        header = self.horizontalHeader()
        frame = self.frame
        by = header.sortIndicatorSection() if 0 <= header.sortIndicatorSection() < frame.shape[1] else None
        descending = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
        work = partial(arrange, frame, self._words, self._within, by, descending, fields=self._fields)
        if self._worker:
            self._worker.run(work, self._show_order, quick=True, topic=self)
        else:
            self._show_order(work(Job()))

    def _show_order(self, order: Ints) -> None:
        chosen = self.chosen
        cell = self._cell
        self.selectionModel().reset()  # silently: the row that was current is about to hold something else
        self._order = order
        self.show_cells(self._headings, len(order), lambda row, column: cell(int(order[row]), column))
        if chosen is not None and self.selectionBehavior() is QAbstractItemView.SelectionBehavior.SelectRows:
            self.choose(chosen)
        self.arranged.emit()

    @property
    def chosen(self) -> Any:
        """The frame's index label of the current row, or None."""
        row = self.currentIndex().row()
        return self.label_at(row) if 0 <= row < len(self._order) else None

    def label_at(self, row: int) -> Any:
        return self.frame.index[self._order[row]]

    def choose(self, label: object) -> None:
        for row in np.flatnonzero(self.frame.index[self._order] == label):
            self.selectRow(int(row))

    def showEvent(self, event: QShowEvent) -> None:
        """A row that was chosen while the table was hidden had no height to scroll within."""
        super().showEvent(event)
        self.scrollTo(self.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A chosen row that was in view stays so, when a notice takes some of the table's height."""
        was_in_view = 0 <= self.visualRect(self.currentIndex()).top() < event.oldSize().height()
        super().resizeEvent(event)
        if was_in_view and event.size().height() < event.oldSize().height():
            self.scrollTo(self.currentIndex())
