"""The Data page's Rows tab: finding rows, correcting cells, and seeing what was typed."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.study.store import Snapshot, Store
from reprodesk.engine.workspace.edit_log import Change, EditLog
from reprodesk.ui import dialogs
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.pages.data_table import MARK, DataTable, Spot
from reprodesk.ui.pages.history import show_history
from reprodesk.ui.widgets import STRETCH, across, button, caption, down, label


class RowsTab(QWidget):
    def __init__(self, workspace: OpenWorkspace, store: Store[Any, Any]) -> None:
        super().__init__()
        self._workspace = workspace
        self._store = store
        self._undoing: list[Change] = []  # what would undo the last correction
        self._log_then: EditLog | None = None  # which holds only while the log is still this one
        self.table = DataTable(workspace.worker)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.search = QLineEdit(placeholderText=tr("An ID, a word or a number"), clearButtonEnabled=True)
        self.search.setMinimumWidth(220)
        self.within = QComboBox(minimumContentsLength=28, maxVisibleItems=18)
        self.within.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.within.setStyleSheet("combobox-popup: 0")  # a list that scrolls, and so need not measure every entry
        self.count = label(role="faint", wrap=False)
        self._history = self._command(tr("Histor&y…"), self._show_history)
        self._take_back = self._command(tr("Use the file's v&alue"), self._use_file)
        self._undo = self._command(tr("Undo the &correction"), self._undo_correction)
        self._undo.setShortcut("Ctrl+Z")

        finding = across(
            caption(tr("Fi&lter"), self.search),
            self.search,
            caption(tr("i&n"), self.within),
            self.within,
            STRETCH,
            self.count,
        )
        hint = label(tr("Double-click a cell to correct it. {mark} marks what was typed.", mark=MARK), "faint")
        correcting = across((hint, 1), *map(_button_for, self.table.actions()))
        self.setLayout(down(finding, (self.table, 1), correcting, margin=8))

        self.search.textChanged.connect(self._filter)
        self.within.activated.connect(self._filter)
        self.table.arranged.connect(self._count_rows)
        self.table.arranged.connect(self._offer_commands)
        self.table.selectionModel().currentChanged.connect(self._offer_commands)
        self.table.typed.connect(self._correct)
        self._offer_commands()

    def _command(self, text: str, act: Callable[[], object]) -> QAction:
        action = QAction(text, self.table, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: act())
        self.table.addAction(action)
        return action

    def clear(self) -> None:
        self.table.show_frame(pd.DataFrame())

    def show_rows(self, snapshot: Snapshot[Any, Any], rows: pd.DataFrame) -> None:
        data: Any = snapshot.data
        choices = [tr("any column"), *(data.fields[name].label for name in rows)]
        if choices != [self.within.itemText(index) for index in range(self.within.count())]:
            self.within.clear()
            self.within.addItems(choices)
            self._filter()
        self.table.show_data(self._store.study, snapshot, rows)

    def _filter(self) -> None:
        column = self.within.currentIndex() - 1
        self.table.filter(self.search.text().strip(), column if column >= 0 else None)

    def _count_rows(self) -> None:
        rows = counted(len(self.table.frame), "row")
        self.count.setText(tr("{shown:,} of {rows}", shown=self.table.cells.rowCount(), rows=rows))

    def _offer_commands(self) -> None:
        spot = self.table.spot
        self._history.setEnabled(spot is not None)
        self._take_back.setEnabled(spot is not None and spot.name in self._store.log.standing.get(spot.record, {}))
        self._undo.setEnabled(self._store.log is self._log_then)

    def _show_history(self) -> None:
        if spot := self.table.spot:
            show_history(self, self._store, *spot)

    def _correct(self, spot: Spot, text: str) -> None:
        self._propose(lambda snapshot: self._store.study.changes_for(snapshot, *spot, text))

    def _use_file(self) -> None:
        if spot := self.table.spot:
            self._propose(lambda snapshot: self._store.study.taking_back(snapshot, *spot))

    def _undo_correction(self) -> None:
        undoing = self._undoing
        log = self._log_then
        self._propose(lambda snapshot: undoing if snapshot.log is log else [], is_undo=True)

    def _propose(self, changes_in: Callable[[Snapshot[Any, Any]], list[Change]], is_undo: bool = False) -> None:
        """Changes are checked on the worker, against all that has been typed so far."""

        def check(store: Store[Any, Any], job: Job) -> tuple[Snapshot[Any, Any], list[Change], str]:
            store.settle(job)
            snapshot = store.snapshot
            changes = changes_in(snapshot)
            return snapshot, changes, store.study.doubt_about(snapshot, changes) if changes else ""

        def write(checked: tuple[Snapshot[Any, Any], list[Change], str]) -> None:
            snapshot, changes, doubt = checked
            if snapshot.log is not self._store.log or snapshot.imported is not self._store.snapshot.imported:
                self._propose(changes_in, is_undo)  # something else came first
            elif changes and (not doubt or dialogs.confirmed(self, doubt, tr("Change it"))):
                self._write(changes, is_undo)

        self._workspace.change(self._store.study.name, check, write, quick=True)

    def _write(self, changes: list[Change], is_undo: bool) -> None:
        undone = zip(self._store.log.undoing(changes), changes, strict=True)
        undoing = [replace(back, in_file=change.in_file) for back, change in undone]
        if self._workspace.write(self._store.study.name, lambda store: store.write(changes)):
            self._undoing = undoing
            self._log_then = None if is_undo else self._store.log
            self._offer_commands()


def _button_for(action: QAction) -> QPushButton:
    made = button(action.text(), action.trigger)
    action.enabledChanged.connect(made.setEnabled)
    return made
