"""One transfer's outcome, rung by rung. Each press is saved at once."""

import datetime as dt
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QPushButton, QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.data.fields import FIELDS, NO, TRANSFER, YES
from reprodesk.engine.embryo.data.outcomes import BIRTH, HCG, HEARTBEAT, SAC
from reprodesk.engine.embryo.data.tables import Row
from reprodesk.engine.embryo.ranking.search import whose
from reprodesk.engine.embryo.records.follow_up import Transfer
from reprodesk.engine.embryo.records.outcome_doubts import doubts_about
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.embryo.records.typed_index import index_of, record_name
from reprodesk.engine.embryo.records.typed_outcomes import ECTOPIC, answers_of, cells_for, cells_for_hcg, is_written
from reprodesk.ui import dialogs
from reprodesk.ui.embryo.outcome_form import ask_outcome
from reprodesk.ui.pieces import as_link
from reprodesk.ui.tokens import CARD_MARGIN, SMALL_GAP
from reprodesk.ui.widgets import STRETCH, Notice, across, button, down, label, named

_COUNTS = {"0": tr("None##counted"), "1": "1", "2": "2", "3": "3", YES: tr("Yes, not counted")}
_RUNGS = {
    HCG: (tr("hCG##rung"), {NO: tr("Negative"), YES: tr("Positive")}),
    SAC: (tr("Sacs at the scan"), _COUNTS | {ECTOPIC: tr("Ectopic")}),
    HEARTBEAT: (tr("Heartbeats"), _COUNTS),
    BIRTH: (tr("Babies born alive"), _COUNTS),
}
_FAILED = (NO, "0", ECTOPIC)


class RungRow(QWidget):
    """The buttons that answer one rung, such as the number of sacs."""

    def __init__(self, place: int, answered: Callable[[int, str], object], *beside: QWidget) -> None:
        super().__init__()
        name, answers = _RUNGS[place]
        self.buttons: dict[str, QPushButton] = {}
        self.title = label(name, "heading", wrap=False)
        self.aside = label(role="faint", wrap=False)
        self.clear = named(as_link(button(tr("Clear"), partial(answered, place, ""))), f"{name}: {tr('Clear')}")
        keeps_its_room = self.clear.sizePolicy()
        keeps_its_room.setRetainSizeWhenHidden(True)
        self.clear.setSizePolicy(keeps_its_room)
        for answer, text in answers.items():
            press = self.buttons[answer] = named(button(text, partial(answered, place, answer)), f"{name}: {text}")
            press.setCheckable(True)
            press.setProperty("role", "answer")
        choices = across(*self.buttons.values(), *beside, STRETCH)
        parts = down(across(self.title, self.aside, STRETCH, self.clear), choices)
        for layout in (choices, parts):
            layout.setSpacing(SMALL_GAP)
        self.setLayout(parts)

    def show_answer(self, answer: str, is_own: bool) -> None:
        for each, press in self.buttons.items():
            press.setChecked(each == answer)
        beyond_the_buttons = answer if answer.isdigit() and answer not in self.buttons else ""
        self.aside.setText(tr("follows from the rest") if answer and not is_own else beyond_the_buttons)
        self.clear.setVisible(is_own)


class Ladder(QWidget):
    """The form for one transfer's outcome, with a row a rung.

    `sign` is called before each change, and `saved` after it, with a sentence.
    """

    def __init__(
        self,
        cases: EmbryoStore,
        saved: Callable[[str], object],
        sign: Callable[[], object],
        today: Callable[[], dt.date],
    ) -> None:
        super().__init__()
        self._cases = cases
        self._saved = saved
        self._sign = sign
        self._today = today
        self.transfer: Transfer | None = None
        self._row: Row = {}
        self.who = label(role="headline")
        self.what = label(role="faint")
        self.level = named(QLineEdit(placeholderText=tr("Level, IU/L")), tr("hCG level"))
        self.level.editingFinished.connect(self._level_typed)
        beside = {HCG: [self.level]}
        self.rungs = [RungRow(place, self._answered, *beside.get(place, [])) for place in _RUNGS]
        self.problem = Notice("problem")
        self._other = as_link(button(tr("Other &answers…"), self._ask_for_every_field))
        self._clear = as_link(button(tr("&Take back what was entered"), self._take_back))
        self.setLayout(self._parts())
        self.show_transfer(None)

    def _parts(self) -> QLayout:
        heading = down(self.who, self.what)
        heading.setSpacing(0)
        parts = down(heading, *self.rungs, self.problem, STRETCH, across(self._other, STRETCH, self._clear))
        parts.setSpacing(CARD_MARGIN)
        return parts

    def show_transfer(self, transfer: Transfer | None) -> None:
        """As it is now, which the list beside it may not have caught up with."""
        is_being_typed = self.level.isModified() and transfer and self.transfer and transfer.key == self.transfer.key
        self._row = self._row_of(transfer) if transfer else {}
        transfer = self.transfer = transfer if self._row else None
        self.who.setText(_who(transfer) if transfer else tr("Choose a transfer"))
        self.what.setText(_what(transfer) if transfer else tr("Then press what is known of it."))
        if not is_being_typed:
            self.level.setText(FIELDS["hcg"].cell_text(self._row.get("hcg")))
        answers = answers_of(self._row)
        for place, rung in enumerate(self.rungs):
            is_own = is_written(place, self._row)
            is_ruled_out = not is_own and any(each in _FAILED for each in self._written(answers)[:place])
            rung.show_answer("" if is_ruled_out else answers[place], is_own)
            rung.setEnabled(transfer is not None and not is_ruled_out)
        self._other.setEnabled(transfer is not None)
        self._clear.setEnabled(transfer is not None and transfer.key in index_of(self._cases.log).with_an_outcome)

    def _row_of(self, transfer: Transfer) -> Row:
        """Empty if it was withdrawn or erased a moment ago."""
        try:
            return self._cases.editor(transfer.filed_under).rows.get(record_name(TRANSFER, transfer.key), {})
        except Refusal:
            return {}

    def _written(self, answers: list[str]) -> list[str]:
        return [answer if is_written(place, self._row) else "" for place, answer in enumerate(answers)]

    def take_focus(self) -> None:
        """At the first rung that has no answer."""
        answers = answers_of(self._row)
        rung = self.rungs[answers.index("") if "" in answers else HCG]
        next(iter(rung.buttons.values())).setFocus(Qt.FocusReason.TabFocusReason)

    def _answered(self, place: int, answer: str) -> None:
        if place == HCG and answer:
            self._put(lambda: cells_for_hcg(answer, self.level.text()))
        else:
            self._put(lambda: cells_for(place, answer, self._row))

    def _level_typed(self) -> None:
        if self.level.isModified():
            self._put(lambda: {FIELDS["hcg"]: self.level.text()})

    def _put(self, cells: Callable[[], Mapping[Field, str]]) -> None:
        if transfer := self.transfer:
            self._change(transfer, lambda: self._save(transfer, cells()), _saved_words(transfer))

    def _save(self, transfer: Transfer, cells: Mapping[Field, str]) -> None:
        if doubts := doubts_about(self._cases.editor(transfer.filed_under), transfer, cells, self._today()):
            self.level.setModified(False)  # or losing the focus to the question would enter the level again
            question = "\n\n".join([f"{_who(transfer)}  ·  {_what(transfer)}", *doubts])
            if not dialogs.confirmed(self, question, tr("Save it anyway")):
                raise Refusal(" ".join(doubts))
        self._cases.put_outcome(transfer, cells)

    def _take_back(self) -> None:
        if transfer := self.transfer:
            words = tr("What was entered of the outcome of cycle {cycle_id} was cleared.", cycle_id=transfer.cycle_id)
            self._change(transfer, lambda: self._cases.clear_outcome(transfer), words)

    def _ask_for_every_field(self) -> None:
        if transfer := self.transfer:
            self._sign()
            ask_outcome(self, transfer, self._row_of(transfer), partial(self._save_form, transfer))

    def _save_form(self, transfer: Transfer, cells: Mapping[Field, str]) -> None:
        self._save(transfer, cells)
        self._changed(_saved_words(transfer))

    def _change(self, transfer: Transfer, change: Callable[[], object], words: str) -> None:
        self._sign()
        try:
            change()
        except Refusal as refusal:
            # It names the cycle, and outlasts a click on another: that click may be what ended the typing.
            self.problem.say(tr("Not saved for cycle {cycle_id}. {why}", cycle_id=transfer.cycle_id, why=str(refusal)))
            self.show_transfer(transfer)
        else:
            self._changed(words)

    def _changed(self, words: str) -> None:
        self.problem.say()
        self.level.setModified(False)
        self.show_transfer(self.transfer)
        self._saved(words)


def _saved_words(transfer: Transfer) -> str:
    return tr("The outcome of cycle {cycle_id} was saved.", cycle_id=transfer.cycle_id)


def _who(transfer: Transfer) -> str:
    return whose(transfer.patient_id, transfer.cycle_id)


def _what(transfer: Transfer) -> str:
    cycle = tr("Cycle {cycle_id}", cycle_id=transfer.cycle_id) if transfer.patient_id else ""
    return "  ·  ".join(filter(None, [cycle, transfer.described, date_text(transfer.date)]))
