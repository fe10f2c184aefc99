"""Every transfer, with those that are due first, beside the ladder on which an outcome is entered."""

from functools import lru_cache

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.data.tables import KEY, column
from reprodesk.engine.embryo.records.follow_up import Transfer, cycles_shown, transfer_at
from reprodesk.engine.embryo.records.outcomes_due import Schedule
from reprodesk.ui.embryo.day import next_step
from reprodesk.ui.embryo.ladder import Ladder
from reprodesk.ui.tables.badges import BadgeDelegate
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.tokens import CARD_MARGIN, GAP
from reprodesk.ui.widgets import across, down, label, named

_HEADINGS = [Heading(each) for each in (tr("Patient"), tr("Cycle"), tr("Date"), tr("Outcome"), tr("Next##step"))]
_NO_TRANSFERS = tr("There is no transfer yet. Record a decision on Rank, or import your transfers.")
_ROW_HEIGHT = 30
_PATIENT, _CYCLE, _DATE, _OUTCOME = range(4)


def listing(schedule: Schedule) -> pd.DataFrame:
    """What the list is sorted by, and searched in, under each transfer's key."""
    record = schedule.record
    rows = schedule.order
    columns = [
        column(record.retrievals, "patient_id").to_numpy(object)[record.retrieval_of_transfer[rows]],
        cycles_shown(record).to_numpy(object)[rows],
        record.transfer_dates.to_numpy(object)[rows],
        record.outcomes.stages[rows],
        np.arange(len(rows)),
    ]
    frame = pd.DataFrame(dict(enumerate(columns)), record.transfers[KEY].to_numpy()[rows])
    return frame.astype(dict.fromkeys((_PATIENT, _CYCLE, _DATE), "str"))


class OutcomesTab(QWidget):
    def __init__(self, ladder: Ladder) -> None:
        super().__init__()
        self._schedule: Schedule | None = None
        self._listed = pd.DataFrame()  # as it was when the list was last put in order
        self._rows = pd.Index([])  # the keys of the record's transfers
        self._cells = lru_cache(256)(self._cells_of)
        self.search = QLineEdit(placeholderText=tr("Find a patient or a cycle in this list"), clearButtonEnabled=True)
        named(self.search, self.search.placeholderText())
        self.table = FrameTable(tr("Transfers"))
        self.table.setItemDelegate(BadgeDelegate(self.table))
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ContiguousSelection)
        self.table.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.none_found = label(role="faint")
        self.none_found.hide()
        self.ladder = ladder
        parts = across((down(self.search, self.none_found, (self.table, 1)), 1), self.ladder, margin=CARD_MARGIN)
        parts.setSpacing(2 * GAP)
        self.setLayout(parts)
        self.table.row_chosen.connect(self._show_chosen)
        self.table.arranged.connect(self._show_chosen)
        self.table.activated.connect(self.ladder.take_focus)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._leave_the_search)
        within = Qt.ShortcutContext.WidgetWithChildrenShortcut
        QShortcut(Qt.Key.Key_Escape, self.ladder, self.table.setFocus, context=within)

    def show_schedule(self, schedule: Schedule, listed: pd.DataFrame) -> None:
        """Each row stays where it is, unless the transfers are no longer the same."""
        self._schedule = schedule
        self._rows = pd.Index(schedule.record.transfers[KEY])
        self._cells.cache_clear()
        if 0 < len(listed) == len(self._listed) and listed.index.isin(self._listed.index).all():
            self.table.filter("")  # which reads the cells again, and keeps the row that is chosen
        else:
            self._listed = listed
            self._search()

    def empty(self) -> None:
        """So that nothing is entered for a transfer that has since been withdrawn or erased."""
        self._schedule = None
        self._listed = self._listed.iloc[:0]
        self.table.clear()

    def show_transfer(self, key: float) -> None:
        self.search.clear()
        self.table.choose(key)
        self.table.scrollTo(self.table.currentIndex())
        self.ladder.take_focus()

    def _search(self) -> None:
        if self._schedule is None:
            return
        words = self.search.text().strip()
        frame = self._listed
        if words:
            patient, cycle = (
                frame[each].str.contains(words, case=False, regex=False, na=False) for each in (_PATIENT, _CYCLE)
            )
            frame = frame[patient | cycle]
        unmatched = tr('No transfer has "{words}" in its patient or its cycle.', words=words)
        self.none_found.setText(unmatched if len(self._listed) else _NO_TRANSFERS)
        self.none_found.setVisible(not len(frame))
        self.table.selectionModel().reset()
        self.table.show_frame(frame, _HEADINGS, lambda row, place: self._cells(frame.index[row])[place])
        self.table.fit_columns(narrow=True)
        self.table.setColumnWidth(_OUTCOME, max(self.table.columnWidth(_OUTCOME), self._widest_outcome()))
        self.table.selectRow(0)

    def _widest_outcome(self) -> int:
        """An entry must neither be cut short nor move the columns."""
        return self.fontMetrics().horizontalAdvance(tr("biochemical pregnancy")) + 2 * GAP

    def _transfer(self, key: float) -> Transfer | None:
        return transfer_at(self._schedule.record, self._row_of(key)) if self._schedule and key in self._rows else None

    def _row_of(self, key: float) -> int:
        return int(self._rows.get_indexer(pd.Index([key]))[0])

    def _cells_of(self, key: float) -> list[Cell]:
        transfer = self._transfer(key)
        if transfer is None or self._schedule is None:
            return [Cell()] * len(_HEADINGS)
        facts = (transfer.patient_id, transfer.cycle_id, date_text(transfer.date))
        outcome = Cell(transfer.outcome) if transfer.stage else Cell(tr("awaited"), tone="faint")
        return [*map(Cell, facts), outcome, next_step(self._schedule, self._row_of(key))]

    def _show_chosen(self) -> None:
        self.ladder.show_transfer(None if self.table.chosen is None else self._transfer(self.table.chosen))

    def _leave_the_search(self) -> None:
        if self.table.cells.rowCount() == 1:
            self.ladder.take_focus()
        else:
            self.table.setFocus()
