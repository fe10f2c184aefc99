"""A study's rows as a table in which cells can be typed over."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import pandas as pd
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractItemDelegate, QWidget

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.fields import Field, Kind, band_of, band_text, is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.study.interface import Snapshot, Study
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.worker import Worker

MARK = "✎"


class Spot(NamedTuple):
    """What lies behind a cell. It stays true however the rows are sorted or renewed."""

    record: str
    name: str


class DataTable(FrameTable):
    typed = Signal(Spot, str)

    def __init__(self, worker: Worker) -> None:
        super().__init__(tr("The data"), worker, whole_rows=False)
        self._waiting: Callable[[], object] | None = None
        self.cells.on_edit = lambda row, column, text: self.typed.emit(self.cells.cell(row, column).extra, text)

    def show_data(self, study: Study[Any, Any], snapshot: Snapshot[Any, Any], rows: pd.DataFrame) -> None:
        """`rows` is the study's rows on screen, less the columns that hold bands."""
        data: Any = snapshot.data
        fields = [data.fields[name] for name in rows]

        @cache
        def values_of(name: str) -> Any:
            return next((table[name].array for table in (rows, data.flat) if name in table), None)

        def cell(row: int, column: int) -> Cell:
            field = fields[column]
            value = values_of(field.name)[row]
            bands = values_of(band_of(field.name))
            is_band = bands is not None and not is_missing(bands[row]) and not is_missing(value)
            text = band_text(bands[row]) if is_band else field.cell_text(value)
            record = study.cell_at(data, row, field.name)
            if record is None:
                return Cell(text)
            editable = Cell(text, editing=_to_edit(field, value, text), extra=Spot(record, field.name))
            edit = snapshot.log.standing.get(record, {}).get(field.name)
            if edit is None:
                return editable
            tip = tr("Typed by {who}. Press History for more.", who=edit.who) if edit.who else tr("Typed by hand.")
            return editable._replace(text=f"{MARK} {text}".rstrip(), tip=tip, tone="warning")

        self._fields = fields
        self.show_frame(rows, [Heading(each.heading, each.note, each.kind is Kind.NUMBER) for each in fields], cell)

    def text_at(self, row: int, column: int) -> str:
        """What is copied, which is the value without its mark."""
        cell = self.cells.cell(row, column)
        return cell.text.removeprefix(MARK).lstrip() if cell.tone else cell.text

    @property
    def spot(self) -> Spot | None:
        index = self.currentIndex()
        return self.cells.cell(index.row(), index.column()).extra if index.isValid() else None

    def _show_order(self, order: Ints) -> None:
        """Not under an open editor, whose row could then be another patient's."""
        if self.state() is self.State.EditingState:
            frame = self.frame
            self._waiting = lambda: self._show_order(order) if self.frame is frame else None
            return
        self._waiting = None
        row = self.currentIndex().row()
        column = self.currentIndex().column()
        spot = self.spot
        super()._show_order(order)
        is_there = 0 <= row < self.cells.rowCount() and column < self.cells.columnCount()
        if spot and is_there and self.cells.cell(row, column).extra == spot:
            self.setAutoScroll(False)
            self.setCurrentIndex(self.cells.index(row, column))
            self.setAutoScroll(True)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if self._waiting:
            self._waiting()


def _to_edit(field: Field, value: object, shown: str) -> str:
    """A date is offered as year-month-day, which cannot be misread."""
    return str(value) if field.kind is Kind.DATE and shown else shown
