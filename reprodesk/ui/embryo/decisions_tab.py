"""The decisions that were recorded, the latest first, each with its sheet."""

from collections.abc import Callable, Mapping, Sequence

import pandas as pd
from PySide6.QtWidgets import QStackedWidget

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import percent
from reprodesk.engine.embryo.records.decision_log import FOLLOWED
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.ui.actions import Actions
from reprodesk.ui.embryo.decision_dialogs import SheetDialog, ask_who_and_why
from reprodesk.ui.tables.badges import BadgeDelegate, badge_cell
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.tokens import CARD_MARGIN
from reprodesk.ui.widgets import STRETCH, Signpost, across, button, down, label, panel

_HEADINGS = [
    *(tr("When"), tr("Patient"), tr("Cycle"), tr("Chosen"), tr("First choice followed"), tr("Chance")),
    *(tr("By##whom"), tr("Witness"), tr("Reason")),
]


class DecisionsTab(QStackedWidget):
    def __init__(self, cases: EmbryoStore, actions: Actions, changed: Callable[[], object]) -> None:
        super().__init__()
        self._cases = cases
        self._actions = actions
        self._changed = changed
        self._recorded: dict[int, Recorded] = {}  # these three are by the decision's number
        self._remarks: dict[int, str] = {}
        self._urgent: Mapping[int, str] = {}  # for transfers that may be still to come
        self.table = FrameTable(tr("Decisions"))
        self.table.setItemDelegate(BadgeDelegate(self.table))
        self.table.row_chosen.connect(self._offer)
        self.table.activated.connect(self._show_sheet)
        self.remark = label()  # whole, where its cell may be cut short
        self._sheet = button(tr("Open its &sheet"), self._show_sheet)
        self._withdraw = button(tr("&Withdraw…"), self._ask_to_withdraw)
        buttons = across(self._sheet, STRETCH, self._withdraw)
        self._list = panel(down(buttons, (self.table, 1), self.remark, margin=CARD_MARGIN))
        self._empty = Signpost(
            tr("No decision has been recorded yet"),
            tr("Choose an embryo on Rank and record the decision. It is kept here, with its sheet."),
            button(tr("Go to Rank"), lambda: actions.go_to.emit(cases.study.name, tr("Rank")), main=True),
        )
        self.addWidget(self._list)
        self.addWidget(self._empty)
        self._offer()

    def show_decisions(self, recorded: Sequence[Recorded], warnings: Sequence[str], urgent: Mapping[int, str]) -> None:
        """The oldest first, each with a warning or a blank."""
        self._recorded = {each.number: each for each in reversed(recorded)}
        self._remarks = {each.number: _remark(each, warning) for each, warning in zip(recorded, warnings, strict=True)}
        self._urgent = urgent
        listed = list(self._recorded.values())
        remarks = self._remarks
        values = [_values(each, remarks[each.number]) for each in listed]
        self.table.selectionModel().reset()
        self.table.show_frame(
            pd.DataFrame(values, list(self._recorded), _HEADINGS).astype({tr("Chance"): float}),
            [Heading(each) for each in _HEADINGS],
            lambda row, column: _cells(listed[row], remarks[listed[row].number])[column],
        )
        self.table.selectRow(0)
        self.setCurrentWidget(self._list if recorded else self._empty)
        self._offer()

    def _offer(self) -> None:
        recorded = self._recorded.get(self.table.chosen)
        self._sheet.setEnabled(recorded is not None)
        self._withdraw.setEnabled(recorded is not None and recorded.withdrawal is None)
        self.remark.setText(self._remarks.get(self.table.chosen, ""))

    def _show_sheet(self) -> None:
        recorded = self._recorded[self.table.chosen]
        SheetDialog(self, self._actions, recorded.decision, recorded.withdrawal, self._urgent.get(recorded.number, ""))

    def _ask_to_withdraw(self) -> None:
        recorded = self._recorded[self.table.chosen]

        def withdraw(who: str, why: str) -> None:
            self._cases.withdraw(recorded, who, why)
            self._changed()

        title = tr(
            "Withdraw the transfer of {choice} in cycle {cycle_id}",
            choice=recorded.decision.choice,
            cycle_id=recorded.decision.cycle_id,
        )
        words = tr(
            "For a transfer that did not take place. The decision stays in the record, marked as withdrawn, "
            "and its embryos go back to the status that they had."
        )
        ask_who_and_why(self, title, words, tr("&Withdraw"), withdraw)


def _remark(recorded: Recorded, warning: str) -> str:
    withdrawal = recorded.withdrawal
    reason = tr("WITHDRAWN: {reason}", reason=withdrawal.reason) if withdrawal else recorded.decision.reason
    return f"{warning} {reason}".strip()


def _values(recorded: Recorded, remark: str) -> list[object]:
    """To sort by."""
    decision = recorded.decision
    return [
        *(decision.made_at, decision.patient_id, decision.cycle_id, decision.choice, FOLLOWED[decision.followed]),
        *(decision.predicted, decision.made_by, decision.witness, remark),
    ]


def _cells(recorded: Recorded, remark: str) -> list[Cell]:
    decision = recorded.decision
    no_chance = tr("No figure") if decision.model["identity"] else tr("By grade")
    return [
        Cell(date_text(decision.made_at[:16])),
        Cell(decision.patient_id),
        Cell(decision.cycle_id),
        Cell(decision.choice, tone="struck" if recorded.withdrawal else "strong"),
        badge_cell(FOLLOWED[decision.followed], "good" if decision.followed else "neutral"),
        Cell(no_chance, tone="faint") if decision.predicted is None else Cell(percent(decision.predicted)),
        Cell(decision.made_by),
        Cell(decision.witness),
        Cell(remark),
    ]
