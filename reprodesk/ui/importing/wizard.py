"""The wizard's frame: a summary with the Import button, and the details behind it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QTabWidget, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import Place
from reprodesk.engine.study import pending_import
from reprodesk.engine.study.pending_import import Source, Staged
from reprodesk.ui import dialogs
from reprodesk.ui.importing.cells_step import CellsStep
from reprodesk.ui.importing.columns_step import ColumnsStep
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.importing.meanings_step import MeaningsStep
from reprodesk.ui.importing.problems_pane import ProblemsPane
from reprodesk.ui.importing.summary_step import SummaryStep
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.progress import Progress
from reprodesk.ui.sections import section_of
from reprodesk.ui.widgets import Notice, across, button, caption, down, named, panel, split


def start_import(
    workspace: OpenWorkspace, study: str, paths: Sequence[Path], parent: QWidget, then: Callable[[], object]
) -> None:
    store = workspace.stores[study]

    def read(job: Job) -> tuple[Source, Staged[Any]]:
        source = pending_import.open_source(store, paths, job)
        return source, pending_import.stage(store, source, source.remembered or Plan(), job)

    def show(first: tuple[Source, Staged[Any]]) -> None:
        workspace.told.emit("")
        Wizard(workspace, Draft(workspace.worker, store, *first), parent, then).open()

    workspace.worker.run(read, show, title=tr("Reading"), topic="import")


class Wizard(QDialog):
    """The dialog in which an import is checked, corrected and saved."""

    last_action = tr("I&mport")

    def __init__(self, workspace: OpenWorkspace, draft: Draft, parent: QWidget, then: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import"))
        self._workspace = workspace
        self.draft = draft
        self._then = then
        self._window = parent
        draft.setParent(self)
        self.sheets = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.sheets.addItems([grid.name for grid in draft.source.grids])
        self.columns = ColumnsStep(draft, self.sheets)
        self.meanings = MeaningsStep(draft, self.sheets)
        self.cells = CellsStep(draft, self.sheets)
        self.summary = SummaryStep(draft, self.sheets)
        self._steps = [self.summary, self.columns, self.meanings, self.cells]
        self.tabs = named(QTabWidget(), tr("Steps"))
        self.tabs.setProperty("bare", True)
        titles = (tr("Summary##of an import"), tr("Columns"), tr("Meanings"), tr("Cells"))
        for number, (step, title) in enumerate(zip(self._steps, titles, strict=True), 1):
            self.tabs.addTab(step, f"&{number}  {title}")
        self._sheet_choice = panel(across(caption(tr("Sh&eet"), self.sheets), self.sheets))
        sheet_tools = across(self._sheet_choice, button(tr("&Add a file…"), self._add_file))
        sheet_tools.setContentsMargins(0, 0, 0, 3)
        self.tabs.setCornerWidget(corner := panel(sheet_tools))
        self.tabs.tabBar().setStyleSheet(f"QTabBar::tab {{ height: {corner.sizeHint().height() + 3}px; }}")
        self.problems = ProblemsPane(draft)
        self.refusal = Notice("problem")
        self.undo = button(tr("&Undo"), draft.undo)
        self.next = button(self.last_action, self._advance, main=True)
        body = split(Qt.Orientation.Vertical, (self.tabs, 7), (self.problems, 3))
        buttons = across(self.undo, (Progress(workspace.worker), 1), button(tr("Close"), self.reject), self.next)
        self.setLayout(down((body, 1), self.refusal, buttons, margin=12))
        self.resize(min(1200, parent.width() - 30), parent.height() - 30)

        self.sheets.setCurrentIndex(next((typed.table.sheet for typed in draft.staged.reading.used), 0))
        self.tabs.currentChanged.connect(self._show_step)
        self.sheets.currentIndexChanged.connect(self._show_step)
        self.problems.jump.connect(self._jump)
        self.problems.meanings_wanted.connect(self._show_meanings)
        self.summary.cell_wanted.connect(self._jump)
        self.summary.meanings_wanted.connect(self._show_meanings)
        self.summary.columns_wanted.connect(self._show_columns)
        self.summary.decided.connect(self._offer_buttons)
        draft.restaged.connect(self._restaged)
        draft.refused.connect(self.refusal.say)
        workspace.worker.progressed.connect(self._offer_buttons)
        workspace.opened.connect(self._abandon)
        self.finished.connect(self._close)
        self._restaged()
        (self.next if self.next.isEnabled() else self.tabs).setFocus()

    def _restaged(self) -> None:
        self.refusal.say()
        self.problems.refresh()
        self._show_step()

    def _show_step(self) -> None:
        self._steps[self.tabs.currentIndex()].refresh()
        self._sheet_choice.setVisible(not self._on_summary)
        self.problems.setVisible(not self._on_summary)
        self._offer_buttons()

    @property
    def _on_summary(self) -> bool:
        return self.tabs.currentWidget() is self.summary

    def _offer_buttons(self) -> None:
        """Importing is offered only beside the summary, which shows the outcome words that it accepts."""
        saving = self._workspace.worker.running(self)
        self.next.setText(self.last_action if self._on_summary else tr("&Back to the summary"))
        self.next.setEnabled(not self._on_summary or (self.summary.ready and self.draft.settled and not saving))
        self.tabs.setEnabled(not saving)
        self.problems.setEnabled(not saving)
        self.undo.setEnabled(self.draft.can_undo and not saving)

    def _advance(self) -> None:
        if self._on_summary:
            self._import()
        else:
            self.tabs.setCurrentWidget(self.summary)

    def _show_columns(self, sheet: int) -> None:
        self.sheets.setCurrentIndex(sheet)
        self.tabs.setCurrentWidget(self.columns)

    def _jump(self, place: Place) -> None:
        self.sheets.setCurrentIndex(place.sheet)
        self.tabs.setCurrentWidget(self.cells)
        if not self.cells.jump_to(place):
            self.tabs.setCurrentWidget(self.columns)
            self.columns.table.setCurrentIndex(self.columns.table.cells.index(place.column, 1))

    def _show_meanings(self, place: Place) -> None:
        self.sheets.setCurrentIndex(place.sheet)
        self.tabs.setCurrentWidget(self.meanings)
        self.meanings.choose(place.column)

    def _add_file(self) -> None:
        study = self.draft.store.study.name
        more = dialogs.files_to_open(
            self, tr("Add a file"), tr("Spreadsheets"), section_of(study).suffixes, several=True
        )
        if more and self._may_discard():
            self._abandon()
            self._start_again(list(dict.fromkeys([*self.draft.source.paths, *more])))

    def _start_again(self, paths: Sequence[Path]) -> None:
        start_import(self._workspace, self.draft.store.study.name, paths, self._window, self._then)

    def _import(self) -> None:
        source = self.draft.source
        staged = self.draft.staged
        replacing = self.summary.replace.isChecked()
        lift = self.summary.lifting.lift.isChecked()
        workspace = self._workspace
        then = self._then

        def done(_: None) -> None:
            self.accept()
            then()
            workspace.told.emit(tr("Imported {summary}.", summary=staged.data.summary) if staged.data else "")

        workspace.change(
            self.draft.store.study.name,
            lambda store, job: pending_import.commit(store, source, staged, replacing, job, lift),
            done,
            self.refusal.say,
            title=tr("Saving"),
            topic=self,
        )

    def _may_discard(self) -> bool:
        return not self.draft.can_undo or dialogs.confirmed(
            self, tr("Discard your corrections to this import?"), tr("Discard")
        )

    def reject(self) -> None:
        if not self._workspace.worker.running(self) and self._may_discard():
            super().reject()

    def _abandon(self) -> None:
        self.done(QDialog.DialogCode.Rejected)

    def _close(self) -> None:
        self._workspace.worker.drop(self.draft)
        self.deleteLater()
