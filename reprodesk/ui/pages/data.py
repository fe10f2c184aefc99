"""The data in the workspace: its rows, its counts, its gaps and its distributions."""

from typing import Any, NamedTuple

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.study.bands import without_companions
from reprodesk.engine.study.browsing import profile
from reprodesk.engine.study.interface import Data, Snapshot, Study
from reprodesk.ui import dialogs, erasing
from reprodesk.ui.charts.plot import PlotChart
from reprodesk.ui.lifting import ask_about_lifting
from reprodesk.ui.pages.data_rows import RowsTab
from reprodesk.ui.pages.page import Page
from reprodesk.ui.tables.model import Cell
from reprodesk.ui.tables.view import FrameTable, plain_cell
from reprodesk.ui.widgets import across, button, down, label, named, panel, split


class Overview(NamedTuple):
    rows: pd.DataFrame
    tally: pd.DataFrame
    gaps: list[tuple[Field, int, int]]  # how many values of each field are recorded, and how many are missing


class DataPage(Page[Any, Any]):
    erase_prompt = erasing.PROMPT

    def build(self) -> QLayout:
        self._data: Data | None = None
        self._followed: Snapshot[Any, Any] = Snapshot()
        self._fields: list[Field] = []
        self.headline = label(role="headline")
        self.undo = button(tr("&Undo the last import"), self._undo)
        self.next_step = button(tr("&Train a model"), lambda: self.act.train(self.study), main=True)
        erase = button(tr("&Erase a patient…"), self._erase)
        more = button(tr("&Import…"), lambda: self.act.import_files(self.study))
        self.tabs = named(QTabWidget(), tr("Views of the data"))
        self.tabs.addTab(self._overview_tab(), tr("&Overview"))
        self.rows = RowsTab(self.workspace, self.store)
        self.table = self.rows.table
        self.search = self.rows.search
        self.tabs.addTab(self.rows, tr("&Rows"))
        self.tools = across((self.headline, 1), erase, self.undo, more, self.next_step)
        return down(self.tools, (self.tabs, 1))

    def _overview_tab(self) -> QWidget:
        self.tally, self.columns = FrameTable(tr("Counts by outcome")), FrameTable(tr("Missing values by column"))
        self.chart = PlotChart()
        self.columns.row_chosen.connect(self._show_distribution)
        left = down(
            label(tr("Outcomes"), "heading"), (self.tally, 1), label(tr("Columns"), "heading"), (self.columns, 1)
        )
        parts = split(Qt.Orientation.Horizontal, (panel(left), 2), (self.chart, 3))
        return panel(down(parts, margin=8))

    def refresh(self) -> QWidget:
        data: Data | None = self.snapshot.data
        self.undo.setEnabled(self.snapshot.can_undo)
        model = self.snapshot.model
        self.next_step.setVisible(model is None or self.snapshot.is_stale(model))
        snapshot = self.snapshot
        if data is not self._followed.data or snapshot.log is not self._followed.log:
            self.workspace.worker.drop(self)
            if data is None or snapshot.imported is not self._followed.imported:  # a correction keeps the place
                self.rows.clear()
                self._show_overview(pd.DataFrame(), [])
            self._data = data
            self._followed = snapshot
            if data:
                self.headline.setText(
                    tr("{summary}, simulated", summary=data.summary) if data.simulated else data.summary
                )
                study = self.workspace.stores[self.study].study
                self.workspace.worker.run(lambda job: _overview(study, data, job), self._show, quick=True, topic=self)
        return self.content if data else self.start

    def _show(self, overview: Overview) -> None:
        self.rows.show_rows(self._followed, overview.rows)
        self._show_overview(overview.tally, overview.gaps)

    def _show_overview(self, tally: pd.DataFrame, gaps: list[tuple[Field, int, int]]) -> None:
        self._fields = [field for field, _, _ in gaps]
        self.tally.show_frame(tally)
        rows = [(field.heading, filled, blank, blank / (filled + blank or 1)) for field, filled, blank in gaps]

        def cell(row: int, column: int) -> Cell:
            return Cell(f"{rows[row][3]:.0%}") if column == 3 else plain_cell(rows[row][column])

        self.columns.show_frame(
            pd.DataFrame(rows, columns=[tr("Column"), tr("Recorded"), tr("Missing"), tr("% missing")]), cell=cell
        )
        self.columns.choose(next((row for row, each in enumerate(self._fields) if each.kind is Kind.NUMBER), 0))
        self._show_distribution()

    def _show_distribution(self) -> None:
        """Only the chosen column's, as there may be thousands."""
        self.workspace.worker.drop(self.chart)
        self.chart.show_plot(None)
        if (data := self._data) and self.columns.chosen is not None:
            field = self._fields[self.columns.chosen]
            self.workspace.worker.run(
                lambda _: profile(field, data.recorded(field.name)).plot,
                self.chart.show_plot,
                quick=True,
                topic=self.chart,
            )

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
    gaps = []
    rows = without_companions(study.rows_on_screen(data))
    for name in rows:
        job.check()
        if data.fields[name].kind is not Kind.ID:
            blank = data.recorded(name).isna()
            gaps.append((data.fields[name], int((~blank).sum()), int(blank.sum())))
    return Overview(rows, data.tally().rename_axis(tr("Outcome")).reset_index(), gaps)
