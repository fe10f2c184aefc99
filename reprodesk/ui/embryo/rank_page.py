"""The morning's page: a patient's embryos in order, why, and the choice."""

from collections.abc import Callable
from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLayout, QLineEdit, QPushButton, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.ranking.search import CycleIndex
from reprodesk.engine.embryo.records import handling, typed_cells
from reprodesk.engine.embryo.records.booking import noting_bookings, transferred_ahead_of_time
from reprodesk.engine.embryo.records.situation import PastTransfer, Situation, situation_of
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.embryo.records.straws import whereabouts
from reprodesk.ui.embryo.answer_card import AnswerCard
from reprodesk.ui.embryo.day import today_in
from reprodesk.ui.embryo.decision_dialogs import Form
from reprodesk.ui.embryo.grades_grid import GradesGrid
from reprodesk.ui.embryo.order_card import OrderCard
from reprodesk.ui.embryo.patient_bar import PatientBar
from reprodesk.ui.embryo.rank_cards import RankCards
from reprodesk.ui.embryo.ticks import Ticks
from reprodesk.ui.embryo.transfer_panel import TransferPanel
from reprodesk.ui.embryo.transfer_steps import TransferSteps, in_the_warmer
from reprodesk.ui.embryo.why_panel import WhyPanel
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pieces import as_link
from reprodesk.ui.unpainted import Unpainted
from reprodesk.ui.widgets import Notice, across, button, down, label, literal

_MOST_EMBRYOS_WARMED = 2  # that have a button of their own


class RankPage(Page[Record, Model]):
    """The page on which one patient's embryos are put in order, and the decision is recorded."""

    needs_settled_data = False  # it asks the store for one patient at a time

    def build(self) -> QLayout:
        self.cases = cast(EmbryoStore, self.store)
        self.situation: Situation | None = None
        self.cycle_id = ""  # or a patient's ID, until the index has been asked
        self._view: AsOf | None = None  # None is all her embryos
        self._ticks = Ticks()
        self._index: CycleIndex | None = None
        self.steps = TransferSteps(self, self.workspace, self.act, self.cases, self._choose_afresh)
        self._unpainted = Unpainted(self)
        self.reminder = Notice("warning")
        self.train = as_link(button(tr("&Train a model"), lambda: self.act.train(self.study)))
        for keys, step in (("Alt+Left", -1), ("Alt+Right", 1)):
            QShortcut(keys, self, partial(self._step, step))
        return down(self._top(), self._answer(), self.reminder, (self._cards(), 1), self._foot())

    def _top(self) -> QLayout:
        self.bar = PatientBar()
        self.bar.view_chosen.connect(self._choose_view)
        self.edit = button(tr("Edit &grades"), self._toggle_editing)
        self.export = button(tr("&Export…"), self._export)
        return across((self.bar, 1), button(tr("&New cycle…"), self.new_cycle), self.edit, self.export)

    def _answer(self) -> QWidget:
        self.record = button(tr("&Record the decision…"), self._record, main=True)
        self.plan = as_link(button(tr("&Plan…"), partial(self._take, self.steps.plan)))
        self.sheet = as_link(button(tr("Its &sheet"), partial(self._take, self.steps.show_sheet)))
        self.rest = as_link(button(tr("&Mark the rest…"), lambda: self.steps.mark_the_rest(self.cycle_id)))
        self.lost = [as_link(button("", partial(self._lose, each))) for each in range(_MOST_EMBRYOS_WARMED)]
        self.answer = AnswerCard(self.record, [*self.lost, self.rest, self.sheet, self.plan])
        return self.answer

    def _cards(self) -> QWidget:
        self.outlook = as_link(button(tr("Her &outlook"), self._open_outlook))
        self.order = OrderCard()
        self.why = WhyPanel(self.workspace.worker)
        self.transfer = TransferPanel(self.outlook)
        self.table = self.order.table
        self.grid = GradesGrid(self.workspace, self.cases)
        self.why.explained.connect(self._unpainted.end)
        self.grid.edited.connect(self._rank)
        self.table.row_chosen.connect(self._embryo_chosen)
        self.table.tick_toggled.connect(self._tick)
        self.transfer.looked_back.connect(self._look_back_at)
        self.cards = RankCards(self.order, self.grid, self.why, self.transfer)
        return self.cards

    def _foot(self) -> QLayout:
        self.model_line = label(role="faint")
        self._evidence = as_link(button(tr("Evidence"), lambda: self.act.go_to.emit(self.study, tr("Evidence"))))
        return across(
            (self.model_line, 1),
            self.train,
            self._evidence,
            as_link(button(tr("&Lab settings…"), self.steps.change_settings)),
        )

    def other_ways_to_start(self) -> list[QPushButton]:
        return [button(tr("Type in a &cycle…"), self.new_cycle)]

    @property
    def ranking(self) -> Ranking | None:
        return self.situation.ranking if self.situation else None

    @property
    def _model(self) -> Model | None:
        """The one in use, if it may order this lab's embryos."""
        return None if self.cases.why_no_model else self.snapshot.model

    def refresh(self) -> QWidget:
        if self.snapshot.imported is None and not self.cases.typed_cycles:
            self._index = None
            self._say("")
            return self.start
        self._introduce_model()
        if not self.grid.is_saving:
            self._open()
        return self.content

    def _introduce_model(self) -> None:
        model = self._model
        self.train.setVisible(model is None and self.snapshot.imported is not None)
        self._evidence.setVisible(model is not None)
        if model is None:
            self.model_line.setText(self.cases.why_no_model)
            return
        words = self.store.study.describe(model).plain_with_warnings
        if self.snapshot.is_stale(model):
            words += " " + tr("The data has changed since.")
        self.model_line.setText(words)

    def show_record(self, cycle_or_patient: str) -> None:
        self._turn_to(cycle_or_patient)
        self.order.folded.setChecked(False)
        self._open()

    def _turn_to(self, cycle_id: str, view: AsOf | None = None) -> None:
        """No tick is carried from one choice to another."""
        self.cycle_id = cycle_id
        self._view = view
        self._ticks = Ticks()

    def _open(self) -> None:
        """With the ticks and the view that the user chose, which nothing in the background may change."""
        self._unpainted.begin()
        self._say(" ")
        if index := self.cases.index_if_ready():
            self._open_from(index)
        else:
            self.workspace.worker.run(lambda _: self.cases.index(), self._open_from, quick=True, topic=self)

    def _open_from(self, index: CycleIndex) -> None:
        self._index = index
        if found := index.cycle_for(self.cycle_id):
            self.cycle_id = found
        else:
            self._turn_to(index.suggested)
        if not self.cycle_id:
            self._say(tr("Press New cycle to type in today's embryos."))
            return
        self.edit.setEnabled(True)
        self.grid.setEnabled(True)
        if self.cards.is_editing:
            self.grid.show_cycle(self.cycle_id, self._model)
        self._rank()

    def _say(self, message: str) -> None:
        """In place of a patient. Nothing of hers may stay on screen beside the name of another."""
        self.workspace.worker.drop(self)
        self.situation = None
        self.bar.show_situation(None)
        self.answer.say(message)
        self.reminder.say()
        for each in (self.export, self.edit, self.grid, self.record):
            each.setEnabled(False)
        self.order.show_ranking(None)
        self.why.show_embryo(None, None)
        self.transfer.show_choice(None, [])
        self.transfer.show_past(None)
        self._offer_steps([])

    def _rank(self) -> None:
        self.record.setEnabled(False)  # until the order on screen is that of the grades on screen
        if self.edit.isEnabled():
            work = partial(situation_of, self.cases, self.cycle_id, self._view, may_look_back=not self.cards.is_editing)
            self.workspace.worker.run(work, self._show, quick=True, topic=self, refused=self._say)

    def _show(self, situation: Situation) -> None:
        before = self.ranking.table["embryo_id"].get(self.table.chosen) if self.ranking else None
        self.situation = situation
        embryos = situation.ranking.embryos
        self.bar.show_situation(situation)
        if self.isVisible():
            self.act.last_opened[self.study] = situation.cycle_id
        booking = situation.booking
        self.reminder.say(self._warnings(situation))
        self.transfer.show_past(situation.past, bool(situation.ranking.view.look_back))
        self.export.setEnabled(bool(embryos))
        self._ticks.follow(situation.ranking)
        self.table.blockSignals(True)  # one waterfall, and not one for each row that is chosen on the way
        self._show_ticks()
        listed_now = self.table.frame.index.tolist()
        same = [row for row in listed_now if embryos[row]["embryo_id"] == before]
        by_default = [] if self._shows_decision else listed_now  # or its straw could pass for that of the chosen one
        self.table.choose(next(iter([*same, *(booking.rows if booking else []), *by_default]), None))
        self.table.blockSignals(False)
        self._embryo_chosen()
        if not self.workspace.worker.running(self.why):
            self._unpainted.end()

    def _warnings(self, situation: Situation) -> str:
        warnings = [situation.reminder]
        if situation.booking:
            warnings.append(situation.booking.warning)
        if not (situation.decided or situation.ranking.view.look_back):
            today = today_in(self.workspace)
            warnings.insert(0, situation.pregnancy_warning(today))
            warnings.append(transferred_ahead_of_time(situation.patient, today))
        return " ".join(filter(None, warnings))

    def _embryo_chosen(self) -> None:
        self.why.show_embryo(None if self.cards.is_editing else self.ranking, self.table.chosen)
        self._offer_steps(self._ticked)

    @property
    def _ticked(self) -> list[int]:
        situation = self.situation
        if situation is None:
            return []
        tick_the_first = situation.may_tick_the_first(today_in(self.workspace))
        return self._ticks.rows(situation.ranking, tick_the_first, situation.booking)

    @property
    def _shows_decision(self) -> bool:
        situation = self.situation
        return bool(situation and situation.decided and not (self._ticked or situation.ranking.view.look_back))

    def _show_ticks(self) -> None:
        assert self.situation
        ranking = self.situation.ranking
        decided = self.situation.decided
        ticked = self._ticked
        self.order.show_ranking(ranking, ticked)
        self.transfer.show_choice(ranking, ticked)
        if decided and self._shows_decision:
            self.answer.show_decision(decided, whereabouts(self.situation.patient, decided.transfer))
        elif (booking := self.situation.booking) and booking.can_go_ahead:
            self.answer.show_booking(ranking, booking)
        else:
            self.answer.show_first_choice(ranking, ticked, self.situation.awaits_outcome)
        self.record.setEnabled(bool(ticked) and not (ranking.view.look_back or self.workspace.worker.running(self)))

    def _offer_steps(self, ticked: list[int]) -> None:
        situation = self.situation
        present = situation if situation and not situation.ranking.view.look_back else None
        self._warmed = in_the_warmer(present, ticked, self.table.chosen) if present else []
        for place, each in enumerate(self.lost):
            each.setVisible(place < len(self._warmed))
        for each, embryo in zip(self.lost, self._warmed, strict=False):
            each.setText(tr("{embryo} did not survive…", embryo=literal(tag(embryo["embryo_id"]))))
        self.sheet.setVisible(bool(present and present.decided))
        self.outlook.setEnabled(situation is not None)
        self.plan.setVisible(bool(present and not present.decided))
        has_had_one = present and any(each.cycle_id == present.cycle_id for each in present.past)
        self.rest.setVisible(
            bool(present and has_had_one and handling.without_a_fate(present.patient, present.cycle_id))
        )

    def _tick(self, row: int) -> None:
        ranking = self.ranking
        most = self.cases.lab.most_transferred
        if ranking is None or ranking.table.at[row, "excluded"]:
            return
        rows = set(self._ticked) ^ {row}
        if len(rows) > most:
            message = tr("This lab transfers at most {embryos}. Untick one first.", embryos=counted(most, "embryo"))
            self.workspace.worker.refused.emit(message)
            return
        self.workspace.told.emit("")
        self._ticks.choose(ranking, rows)
        self._show_ticks()
        self._offer_steps(self._ticked)

    def _step(self, step: int) -> None:
        if self._index and self.cycle_id in self._index and (other := self._index.beside(self.cycle_id, step)):
            self.show_record(other)

    def _look_back_at(self, transfer: PastTransfer) -> None:
        self._choose_view(transfer.cycle_id, AsOf(True, transfer.name))

    def _choose_view(self, cycle_id: str, view: AsOf | None) -> None:
        self._set_editing(self.cards.is_editing and not (view and view.look_back))
        self._turn_to(cycle_id, view)
        self._open()

    def _choose_afresh(self) -> None:
        self._ticks = Ticks()
        self._set_editing(False)

    def _set_editing(self, editing: bool) -> None:
        self.grid.finish_typing()
        self.cards.arrange(editing or self.grid.has_problem)
        self.edit.setText(tr("Close the &grades") if self.cards.is_editing else tr("Edit &grades"))

    def _toggle_editing(self) -> None:
        opening = not self.cards.is_editing
        ranking = self.ranking
        self._set_editing(opening)
        if opening and ranking and ranking.view.look_back:
            self._turn_to(self.cycle_id)
        elif opening and ranking and self.table.chosen is not None:
            self.cycle_id = ranking.table.at[self.table.chosen, "cycle_id"]
        if opening:
            self._open()
            self.grid.embryos.setFocus(Qt.FocusReason.OtherFocusReason)
        elif self.situation:
            self._show_ticks()
            self._embryo_chosen()

    def new_cycle(self) -> None:
        cycle = QLineEdit()
        patient = QLineEdit(placeholderText=tr("A code, never a name"))

        def create() -> None:
            self.workspace.sign()
            cycle_id, changes = typed_cells.new_cycle(cycle.text(), patient.text(), self.cases.index(), self.cases.log)
            self._turn_to(cycle_id)
            self._set_editing(True)
            self.cases.write(changes)
            self.workspace.changed.emit(self.study)

        words = tr("Use the IDs that your own system will export, so that a later import finds this cycle.")
        fields: dict[str, QWidget] = {tr("&Cycle ID"): cycle, tr("&Patient ID"): patient}
        Form(self, tr("New cycle"), words, fields, tr("C&reate"), create).accepted.connect(self.grid.start_typing)

    def _record(self) -> None:
        self.grid.finish_typing()
        if self.situation is None or self.workspace.worker.running(self) or self.grid.has_problem:
            message = tr("Nothing was recorded, as a grade was still being entered. Check it and the order.")
            self.workspace.worker.refused.emit(message)
        else:
            self.steps.record(self.situation, self._ticked)

    def _take(self, step: Callable[[Situation], object]) -> None:
        if self.situation:
            step(self.situation)

    def _open_outlook(self) -> None:
        self.act.last_opened[self.study] = self.cycle_id
        self.act.go_to.emit(self.study, tr("Outlook"))

    def _lose(self, place: int) -> None:
        if self.situation:
            self.steps.did_not_survive(self.situation, self._warmed[place], was_decided=not self._ticked)

    def _export(self) -> None:
        from reprodesk.engine.embryo.ranking.report import write_ranking_report

        if situation := self.situation:
            ranking = noting_bookings(situation.ranking, [situation.booking] if situation.booking else [])
            stale = ranking.model is not None and self.snapshot.is_stale(ranking.model)
            self.act.save(
                tr("Export to Excel"),
                tr("Excel workbook"),
                tr("Ranking of cycle {cycle_id}", cycle_id=self.cycle_id) + ".xlsx",
                lambda path, job: write_ranking_report(ranking, path, job, stale),
            )
