"""The data in the workspace: what it holds and lacks, its rows, and its columns."""

from typing import Any, NamedTuple

import pandas as pd
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.study.bands import without_companions
from reprodesk.engine.study.interface import Data, Snapshot, Study
from reprodesk.engine.study.inventory import Completeness, Inventory
from reprodesk.ui import dialogs, erasing
from reprodesk.ui.lifting import ask_about_lifting
from reprodesk.ui.pages.data_columns import ColumnsTab
from reprodesk.ui.pages.data_overview import OverviewTab
from reprodesk.ui.pages.data_rows import RowsTab
from reprodesk.ui.pages.page import Page
from reprodesk.ui.widgets import across, button, down, label, named


class Overview(NamedTuple):
    """What the Data page's three tabs show, worked out on the worker."""

    rows: pd.DataFrame
    tally: pd.DataFrame
    columns: list[Completeness]
    inventory: Inventory


class DataPage(Page[Any, Any]):
    """The page on which a study's data is looked through and corrected."""

    erase_prompt = erasing.PROMPT

    def build(self) -> QLayout:
        self._followed: Snapshot[Any, Any] = Snapshot()
        self.headline = label(role="headline")
        self.undo = button(tr("&Undo the last import"), self._undo)
        self.next_step = button(tr("&Train a model"), lambda: self.act.train(self.study), main=True)
        erase = button(tr("&Erase a patient…"), self._erase)
        more = button(tr("&Import…"), lambda: self.act.import_files(self.study))
        self.tabs = named(QTabWidget(), tr("Views of the data"))
        self.tabs.setProperty("bare", True)
        self.overview = OverviewTab()
        self.tabs.addTab(self.overview, tr("&Overview"))
        self.rows = RowsTab(self.workspace, self.store)
        self.table = self.rows.table
        self.search = self.rows.search
        self.tabs.addTab(self.rows, tr("&Rows"))
        self.columns = ColumnsTab(self.workspace.worker)
        self.tabs.addTab(self.columns, tr("&Columns"))
        self.tools = across((self.headline, 1), erase, self.undo, more, self.next_step)
        return down(self.tools, (self.tabs, 1))

    def refresh(self) -> QWidget:
        data: Data | None = self.snapshot.data
        self.undo.setEnabled(self.snapshot.can_undo)
        model = self.snapshot.model
        self.next_step.setText(tr("&Train again") if model else tr("&Train a model"))
        self.next_step.setVisible(model is None or self.snapshot.is_stale(model))
        snapshot = self.snapshot
        if data is not self._followed.data or snapshot.log is not self._followed.log:
            self.workspace.worker.drop(self)
            if data is None or snapshot.imported is not self._followed.imported:  # a correction keeps the place
                self.rows.clear()
                self.overview.show_cards()
                self.columns.show_columns(None, [])
            self._followed = snapshot
            if data:
                self.headline.setText(
                    tr("{summary}, simulated", summary=data.summary) if data.simulated else data.summary
                )
                study = self.store.study
                self.workspace.worker.run(lambda job: _overview(study, data, job), self._show, quick=True, topic=self)
        return self.content if data else self.start

    def _show(self, overview: Overview) -> None:
        self.rows.show_rows(self._followed, overview.rows)
        self.overview.show_inventory(overview.inventory, overview.tally)
        self.columns.show_columns(self._followed.data, overview.columns)

    def _undo(self) -> None:
        if dialogs.confirmed(self, tr("Put the data back as it was before the last import?"), tr("Undo the import")):
            self.workspace.change(
                self.study, lambda store, job: store.lifted_by_undo(job), self._undo_lifting, title=tr("Undoing")
            )

    def _undo_lifting(self, lifted: list[str]) -> None:
        lift = ask_about_lifting(self, lifted) if lifted else False
        if lift is not None:
            self.workspace.change(
                self.study,
                lambda store, job: store.undo_import(job, lift),
                lambda _: self.workspace.told.emit(tr("The last import was undone.")),
                title=tr("Undoing"),
            )

    def _erase(self) -> None:
        erasing.ask_and_erase(self.workspace, self.study, self.window(), self.erase_prompt)


def _overview(study: Study[Any, Any], data: Data, job: Job) -> Overview:
    columns = []
    rows = without_companions(study.rows_on_screen(data))
    for name in rows:
        job.check()
        if data.fields[name].kind is not Kind.ID:
            blank = data.recorded(name).isna()
            columns.append(Completeness(data.fields[name], int((~blank).sum()), int(blank.sum())))
    tally = data.tally().rename_axis(tr("Outcome")).reset_index()
    return Overview(rows, tally, columns, study.inventory(data, columns))
