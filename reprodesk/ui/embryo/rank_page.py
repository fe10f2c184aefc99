"""The morning's page: find or type in a cycle, see its embryos in order and why, and record the choice."""

from dataclasses import replace
from typing import cast

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QPushButton, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking import asebir
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.headline import headline
from reprodesk.engine.embryo.ranking.order import WORSE_THAN_THE_GRADE, Ranking, by_grade_because, rank, why_unusable
from reprodesk.engine.embryo.ranking.report import write_ranking_report
from reprodesk.engine.embryo.ranking.search import CycleIndex, cycle_line, latest_transfer_line
from reprodesk.engine.embryo.records import decisions, typed_cells
from reprodesk.engine.embryo.records.store import EmbryoStore, LabSettings
from reprodesk.ui.embryo.cycle_bar import CycleBar
from reprodesk.ui.embryo.decision_dialogs import Form, SheetDialog, ask_lab_settings, ask_who_and_why
from reprodesk.ui.embryo.grades_grid import GradesGrid
from reprodesk.ui.embryo.order_table import OrderTable
from reprodesk.ui.embryo.transfer_panel import TransferPanel
from reprodesk.ui.embryo.why_panel import WhyPanel
from reprodesk.ui.pages.page import Page
from reprodesk.ui.widgets import STRETCH, Notice, across, button, down, label, split, tip


class RankPage(Page[Record, Model]):
    needs_settled_data = False  # it asks the store for one cycle at a time

    def build(self) -> QLayout:
        self.cases = cast(EmbryoStore, self.store)
        self.ranking: Ranking | None = None
        self._by_rule = pd.Series()
        self._indexed: Record | None = None
        self._wanted = ""
        self._ticked_ids: set[str] | None = None  # None follows the first choice
        self._held_ids: set[str] = set()
        self._view: AsOf | None = None  # None leaves it to the cycle
        self.bar, self.table, self.why = CycleBar(), OrderTable(), WhyPanel(self.workspace.worker)
        self.grid, self.transfer = (
            GradesGrid(self.workspace, self.cases),
            TransferPanel(self._record, self._change_settings),
        )
        self.grid.hide()
        self.cycle, self.model_line, self.headline = label(wrap=False), label(role="faint"), label(role="headline")
        self.warning, self.reminder = Notice("warning"), Notice("warning")
        self.alerts = Notice("warning")
        to_models = button(tr("Go to Models"), lambda: self.act.go_to.emit(self.study, tr("Models")))
        self.no_model = Notice("warning", to_models)
        self.edit = button(tr("Edit &grades"), self._toggle_editing)
        self.export = button(tr("&Export to Excel…"), self._export)
        self.bar.finder.found.connect(self.show_record)
        self.bar.finder.missed.connect(
            lambda text: self._say(tr('No cycle or patient matches "{text}".', text=shortened(text)))
        )
        self.bar.view_changed.connect(self._view_changed)
        self.grid.edited.connect(self._rank)
        self.table.row_chosen.connect(lambda: self.why.show_embryo(self.ranking, self.table.chosen))
        self.table.tick_toggled.connect(self._tick)
        above = split(Qt.Orientation.Horizontal, (self.grid, 2), (self.table, 1))
        below = split(Qt.Orientation.Horizontal, (self.why, 6), (self.transfer, 5))
        self._halves = split(Qt.Orientation.Vertical, (above, 9), (below, 11))
        return down(
            across(self.bar, STRETCH, button(tr("&New cycle…"), self._new_cycle), self.edit, self.export),
            self.no_model,
            self.warning,
            self.reminder,
            self.alerts,
            across((self.headline, 1), self.cycle),
            (self._halves, 1),
            self.model_line,
        )

    def other_ways_to_start(self) -> list[QPushButton]:
        return [button(tr("Type in a &cycle…"), self._new_cycle)]

    def refresh(self) -> QWidget:
        imported = self.cases.imported
        if self.snapshot.imported is None and not self.cases.typed_cycles:
            self.bar.index, self._indexed = None, None
            self._say("")
            return self.start
        self._introduce_model()
        if self.grid.is_saving:
            return self.content
        if imported is not self._indexed or (
            self.bar.index and self.bar.index.added.items() - self.cases.typed_cycles.items()
        ):
            self.bar.index, self._indexed = None, imported
            self._say("")
            self.workspace.worker.run(
                lambda _: CycleIndex(imported), self._use_index, quick=True, topic=(self, "index")
            )
        elif self.bar.index:
            self._use_index(self.bar.index)
        return self.content

    @property
    def _model(self) -> Model | None:
        """The one in use, if it may order this lab's embryos."""
        return None if self._why_no_model() else self.snapshot.model

    def _why_no_model(self) -> str:
        model = self.snapshot.model
        if model is None and any(each.verdict and each.verdict.unfit for each in self.snapshot.models.values()):
            return WORSE_THAN_THE_GRADE
        if model and model.card.simulated and not self.cases.imported.simulated:
            return by_grade_because(tr("the model in use was trained on simulated data, and these embryos are real."))
        return why_unusable(model)

    def _introduce_model(self) -> None:
        model = self._model
        self.no_model.say(self._why_no_model())
        self.model_line.setVisible(model is not None)
        if model is None:
            self.warning.say()
            return
        described = self.store.study.describe(model)
        stale = " " + tr("The data has changed since.") if self.snapshot.is_stale(model) else ""
        self.model_line.setText(
            f"{described.line} {model.verdict.headline if model.verdict else described.verdict}{stale}"
        )
        self.model_line.setToolTip(tip(described.verdict))
        self.warning.say(" ".join(described.warnings))

    def _with_typed_cycles(self, index: CycleIndex) -> CycleIndex:
        for cycle_id, patient_id in self.cases.typed_cycles.items():
            index.add(cycle_id, patient_id)
        return index

    def _use_index(self, index: CycleIndex) -> None:
        self.bar.index = self._with_typed_cycles(index)
        if self._wanted in index:
            self._show_cycle(self._wanted)
        elif index.ids:
            self.show_record(index.suggested)
        else:
            self._say(tr("Press New cycle to type in today's embryos."))

    def _say(self, message: str) -> None:
        """In place of a cycle. Nothing of one cycle may stay on screen beside the ID of another."""
        self.workspace.worker.drop(self)
        self.ranking = None
        self.headline.setText(message)
        self.cycle.clear()
        self.reminder.say()
        self.alerts.say()
        self.export.setEnabled(False)
        self.edit.setEnabled(False)
        self.grid.setEnabled(False)
        self.table.clear()
        self.why.show_embryo(None, None)
        self.transfer.show_choice(None, [])

    def show_record(self, cycle_id: str) -> None:
        self._start_afresh(cycle_id)
        self._show_cycle(cycle_id)

    def _start_afresh(self, cycle_id: str) -> None:
        self._wanted = cycle_id
        self._ticked_ids = None
        self._view = None

    def _show_cycle(self, cycle_id: str) -> None:
        """With the ticks and the view that the user chose, which nothing in the background may change."""
        self._say(" ")
        if self.bar.index and cycle_id in self.bar.index:
            cycle = self.cases.cycle(cycle_id)
            today = not self.grid.isHidden() or self.cases.has_decision(cycle)
            self.bar.show_cycle(cycle_id, cycle, self._view or AsOf(False if today else None))
            self.edit.setEnabled(True)
            self.grid.setEnabled(True)
            if not self.grid.isHidden():
                self.grid.show_cycle(cycle_id, self._model)
            self._rank()

    def _view_changed(self) -> None:
        self._set_editing(not self.grid.isHidden() and not self.bar.look_back.isChecked())
        self._ticked_ids = None
        self._view = self.bar.view
        self._rank()

    def _rank(self) -> None:
        model, why_no_model = self._model, self._why_no_model()
        cases, cycle_id = self.cases, self.bar.cycle_id
        view = replace(self.bar.view, rank_mosaics=cases.lab.rank_mosaics)
        self.transfer.record.setEnabled(False)  # until the order on screen is that of the grades on screen

        def work(job: Job) -> tuple[Ranking, pd.Series, str]:
            cycle = cases.cycle(cycle_id)
            ranking = rank(model, cycle, job, view, why_no_model)
            reminder = "" if view.look_back else latest_transfer_line(cycle)
            return ranking, asebir.cross_check(ranking.record.embryos), reminder

        if self.edit.isEnabled():
            self.workspace.worker.run(work, self._show, quick=True, topic=self, refused=self._say)

    def _show(self, ranked: tuple[Ranking, pd.Series, str]) -> None:
        before = self.ranking.table["embryo_id"].get(self.table.chosen) if self.ranking else None
        self.ranking, self._by_rule, reminder = ranking, _, _ = ranked
        self.reminder.say(reminder)
        self.alerts.say("\n".join(ranking.alerts))
        table = ranking.table
        self.cycle.setText(cycle_line(ranking.record))
        self.headline.setText(headline(ranking))
        self.export.setEnabled(len(table) > 0)
        self.table.blockSignals(True)  # one waterfall, and not one for each row that is chosen on the way
        self._untick_new_holds(table)
        self._show_ticks()
        self.table.choose(next(iter([*table.index[table["embryo_id"] == before], *table.index]), None))
        self.why.show_embryo(ranking, self.table.chosen)
        self.table.blockSignals(False)

    def _untick_new_holds(self, table: pd.DataFrame) -> None:
        """A tick was for the embryo as it then was, so a hold that came later takes it away."""
        held = set(table.loc[table["on_hold"], "embryo_id"])
        if self._ticked_ids is not None:
            self._ticked_ids -= held - self._held_ids
        self._held_ids = held

    def _choice(self) -> tuple[list[int], list[int]]:
        """The rows that may be ticked, and those that are."""
        assert self.ranking
        table = self.ranking.table
        tickable = table[~table["excluded"]]
        if self._ticked_ids is None and self.ranking.view.look_back:
            return list(tickable.index), list(tickable.index[tickable["transferred"] == YES])
        if self._ticked_ids is None:
            return list(tickable.index), list(tickable.index[tickable["rank"] == 1][: not self.reminder.text()])
        return list(tickable.index), list(tickable.index[tickable["embryo_id"].isin(self._ticked_ids)])

    def _show_ticks(self) -> None:
        assert self.ranking
        tickable, ticked = self._choice()
        self.table.show_ranking(self.ranking.table.assign(by_rule=self._by_rule), tickable, ticked)
        self.transfer.show_choice(
            self.ranking, ticked, self.bar.look_back.isChecked() or self.workspace.worker.running(self)
        )

    def _tick(self, row: int) -> None:
        if not self.ranking:
            return
        (tickable, ticked), most = self._choice(), self.cases.lab.most_transferred
        rows = set(ticked) ^ ({row} & set(tickable))
        if len(rows) > most:
            self.workspace.worker.refused.emit(
                tr("This lab transfers at most {embryos}. Untick one first.", embryos=counted(most, "embryo"))
            )
            return
        self.workspace.told.emit("")
        self._ticked_ids = set(self.ranking.table.loc[list(rows), "embryo_id"])
        self._show_ticks()

    def _set_editing(self, editing: bool) -> None:
        self.grid.finish_typing()
        editing |= self.grid.has_problem
        if editing == self.grid.isHidden():
            self._halves.setSizes([6200, 3800] if editing else [4500, 5500])
        self.grid.setVisible(editing)
        self.table.set_compact(editing)
        self.edit.setText(tr("Close the &grades") if editing else tr("Edit &grades"))

    def _toggle_editing(self) -> None:
        opening = self.grid.isHidden()
        self._set_editing(opening)
        if opening:
            if self.bar.look_back.isChecked():
                self._start_afresh(self.bar.cycle_id)
            self._show_cycle(self.bar.cycle_id)
            self.grid.embryos.setFocus()

    def _new_cycle(self) -> None:
        cycle, patient = QLineEdit(), QLineEdit(placeholderText=tr("A code, never a name"))

        def create() -> None:
            known = self._with_typed_cycles(CycleIndex(self.cases.imported))  # the bar's may still be loading
            cycle_id, changes = typed_cells.new_cycle(cycle.text(), patient.text(), known, self.cases.log)
            self._start_afresh(cycle_id)
            self._set_editing(True)
            self.cases.write(changes)
            self.workspace.changed.emit(self.study)

        words = tr("Use the IDs that your own system will export, so that a later import finds this cycle.")
        form = Form(
            self, tr("New cycle"), words, {tr("&Cycle ID"): cycle, tr("&Patient ID"): patient}, tr("C&reate"), create
        )
        form.accepted.connect(self.grid.start_typing)

    def _record(self) -> None:
        self.grid.finish_typing()
        if not (ranking := self.ranking) or self.workspace.worker.running(self) or self.grid.has_problem:
            self.workspace.worker.refused.emit(
                tr("Nothing was recorded, as a grade was still being entered. Check it and the order.")
            )
            return
        (_, ticked), lab = self._choice(), self.cases.lab
        embryos = listed(map(tag, ranking.table.loc[ticked, "embryo_id"]))
        title = tr("Transfer {embryos} in cycle {cycle_id}", embryos=embryos, cycle_id=self.bar.cycle_id)
        words = tr("The record keeps the grades, the model and the order as they are now, and cannot be edited.")
        words = f"{words}\n\n{decisions.reason_needed(ranking, ticked)}".strip()

        def record(who: str, why: str) -> None:
            decision = decisions.decide(ranking, ticked, who, why, lab.most_transferred)
            self.cases.record(decision)
            self._start_afresh(decision.cycle_id)
            self._set_editing(False)
            self.workspace.changed.emit(self.study)
            form.accepted.connect(lambda: SheetDialog(self, self.act, decision, None))

        form = ask_who_and_why(self, title, words, tr("&Record"), record)

    def _change_settings(self) -> None:
        def save(settings: LabSettings) -> None:
            self.cases.put_lab(settings)
            self.workspace.changed.emit(self.study)

        ask_lab_settings(self, self.cases.lab, save)

    def _export(self) -> None:
        if ranking := self.ranking:
            stale = ranking.model is not None and self.snapshot.is_stale(ranking.model)
            self.act.save(
                tr("Export to Excel"),
                tr("Excel workbook"),
                tr("Ranking of cycle {cycle_id}", cycle_id=self.bar.cycle_id) + ".xlsx",
                lambda path, job: write_ranking_report(ranking, path, job, stale),
            )
