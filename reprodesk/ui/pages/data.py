"""The data in the workspace: its rows, its counts, its gaps and its distributions."""

from typing import Any, NamedTuple

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QInputDialog, QLayout, QLineEdit, QTabWidget, QWidget

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.study.browsing import profile
from reprodesk.engine.study.interface import Data
from reprodesk.ui import dialogs
from reprodesk.ui.charts.plot import PlotChart
from reprodesk.ui.pages.page import Page
from reprodesk.ui.tables.model import Cell
from reprodesk.ui.tables.view import FrameTable, plain_cell
from reprodesk.ui.widgets import STRETCH, across, button, caption, down, label, named, panel, split


class Overview(NamedTuple):
    flat: pd.DataFrame
    tally: pd.DataFrame
    gaps: list[tuple[Field, int, int]]  # how many values of each field are recorded, and how many are missing


class DataPage(Page[Any, Any]):
    erase_prompt = tr("The patient's ID or, where the data has none, the one that stands for it:")

    def build(self) -> QLayout:
        self._data: Data | None = None
        self._fields: list[Field] = []
        self.headline = label(role="headline")
        self.undo = button(tr("&Undo the last import"), self._undo)
        self.next_step = button(tr("&Train a model"), lambda: self.act.go_to.emit(self.study, tr("Models")), main=True)
        erase = button(tr("&Erase a patient…"), self._erase)
        more = button(tr("&Import…"), lambda: self.act.import_files(self.study))
        self.tabs = named(QTabWidget(), tr("Views of the data"))
        self.tabs.addTab(self._overview_tab(), tr("&Overview"))
        self.tabs.addTab(self._rows_tab(), tr("&Rows"))
        self.tools = across((self.headline, 1), erase, self.undo, more, self.next_step)
        return down(self.tools, (self.tabs, 1))

    def _overview_tab(self) -> QWidget:
        self.tally, self.columns = FrameTable(tr("Counts by outcome")), FrameTable(tr("Missing values by column"))
        self.chart = PlotChart()
        self.columns.row_chosen.connect(self._show_distribution)
        left = down(
            label(tr("Outcomes"), "heading"), (self.tally, 2), label(tr("Columns"), "heading"), (self.columns, 3)
        )
        parts = split(Qt.Orientation.Horizontal, (panel(left), 2), (self.chart, 3))
        return panel(down(parts, margin=8))

    def _rows_tab(self) -> QWidget:
        self.table = FrameTable(tr("The data"), self.workspace.worker, whole_rows=False)
        self.search = QLineEdit(placeholderText=tr("An ID, a word or a number"), clearButtonEnabled=True)
        self.search.setMinimumWidth(220)
        self.within = QComboBox(minimumContentsLength=28, maxVisibleItems=18)
        self.within.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.within.setStyleSheet("combobox-popup: 0")  # a list that scrolls, and so need not measure every entry
        self.count = label(role="faint", wrap=False)
        self.search.textChanged.connect(self._filter)
        self.within.activated.connect(self._filter)
        self.table.arranged.connect(self._count_rows)
        tools = across(
            caption(tr("Fi&lter"), self.search),
            self.search,
            caption(tr("i&n"), self.within),
            self.within,
            STRETCH,
            self.count,
        )
        return panel(down(tools, (self.table, 1), margin=8))

    def refresh(self) -> QWidget:
        data: Data | None = self.snapshot.data
        self.undo.setEnabled(self.snapshot.can_undo)
        model = self.snapshot.model
        self.next_step.setVisible(model is None or self.snapshot.is_stale(model))
        if data is not self._data:
            self._data = data
            self.workspace.worker.drop(self)
            self._show(Overview(pd.DataFrame(), pd.DataFrame(), []))
            if data:
                self.headline.setText(
                    tr("{summary}, simulated", summary=data.summary) if data.simulated else data.summary
                )
                self.workspace.worker.run(lambda job: _overview(data, job), self._show, quick=True, topic=self)
        return self.content if data else self.start

    def _show(self, overview: Overview) -> None:
        flat, tally, gaps = overview
        self._fields = [field for field, _, _ in gaps]
        fields = [self._data.fields[name] for name in flat] if self._data else []
        self.within.clear()
        self.within.addItems([tr("any column"), *(field.label for field in fields)])
        self.table.filter(self.search.text().strip())
        self.table.show_fields(flat, fields)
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

    def _filter(self) -> None:
        column = self.within.currentIndex() - 1
        self.table.filter(self.search.text().strip(), column if column >= 0 else None)

    def _count_rows(self) -> None:
        shown, rows = self.table.cells.rowCount(), counted(len(self.table.frame), "row")
        self.count.setText(tr("{shown:,} of {rows}", shown=shown, rows=rows))

    def _undo(self) -> None:
        if dialogs.confirmed(self, tr("Put the data back as it was before the last import?"), tr("Undo the import")):
            told = tr("The last import was undone.")
            self.workspace.change(
                self.study,
                lambda store, job: store.undo_import(job),
                lambda _: self.workspace.told.emit(told),
                title=tr("Undoing"),
            )

    def _erase(self) -> None:
        patient = QInputDialog.getText(self, tr("Erase a patient"), self.erase_prompt)[0].strip()
        if patient and self.snapshot.data:
            study = self.store.study
            snapshot = self.snapshot
            self.workspace.worker.run(
                lambda _: study.without(snapshot, patient)[1],
                lambda what: self._confirm_erasure(patient, what),
                quick=True,
            )

    def _confirm_erasure(self, patient: str, what: str) -> None:
        question = tr(
            'Erase "{patient}" for good, with {what}?\n\nThis also ends Undo, and deletes the copies that were '
            "made automatically before a restore or an upgrade. Your own backups, reports and spreadsheets "
            "are not changed.",
            patient=patient,
            what=what,
        )
        if dialogs.confirmed(self, question, tr("Erase")):
            self.workspace.change(
                self.study,
                lambda store, job: store.erase(patient, job),
                lambda erased: self.workspace.told.emit(tr("Erased {erased}.", erased=erased)),
                title=tr("Erasing"),
            )


def _overview(data: Data, job: Job) -> Overview:
    gaps = []
    for name in data.flat:
        job.check()
        if data.fields[name].kind is not Kind.ID:
            blank = data.recorded(name).isna()
            gaps.append((data.fields[name], int((~blank).sum()), int(blank.sum())))
    return Overview(data.flat, data.tally().rename_axis(tr("Outcome")).reset_index(), gaps)
