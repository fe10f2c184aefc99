"""Closing the loop: outcomes to enter, the decisions made, and how the predictions have turned out."""

from collections.abc import Callable
from functools import partial
from typing import cast

import pandas as pd
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted, percent
from reprodesk.engine.embryo.data.fields import FIELDS, NO, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.trained import DEFAULT_METHOD, Model
from reprodesk.engine.embryo.ranking.search import excluded_since
from reprodesk.engine.embryo.records.decision_log import FOLLOWED, recorded_decisions
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.follow_up import (
    Transfer,
    alarm_lines,
    excluded_choices,
    to_follow_up,
    track_record,
    worth_retraining,
)
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.reports.evidence import Section
from reprodesk.ui.embryo.decision_dialogs import SheetDialog, ask_who_and_why
from reprodesk.ui.embryo.outcome_form import ask_outcome
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pages.replacement import offer_model
from reprodesk.ui.section_view import SectionView
from reprodesk.ui.tables.model import Cell
from reprodesk.ui.tables.view import FrameTable, plain_cell
from reprodesk.ui.widgets import STRETCH, Notice, across, button, down, label, named, panel

_Found = tuple[list[Transfer], list[Recorded], list[str], dict[int, str], Section]
_MOST_SACS = 5


class TransfersPage(Page[Record, Model]):
    def build(self) -> QLayout:
        self.cases = cast(EmbryoStore, self.store)
        self._transfers: list[Transfer] = []
        self._recorded: list[Recorded] = []
        self._warnings: list[str] = []  # one for each of those, or a blank
        self._urgent: dict[int, str] = {}  # for transfers that may be still to come
        self.barred = Notice("problem")
        self.headline, self.record = label(role="headline"), SectionView()
        self.retraining = Notice("warning", button(tr("Re&train"), self._retrain))
        self.tabs = named(QTabWidget(), tr("Transfers"))
        self.tabs.addTab(self._outcomes_tab(), tr("&Outcomes"))
        self.tabs.addTab(self._decisions_tab(), tr("&Decisions"))
        self.tabs.addTab(self.record, tr("Track &record"))
        self._offer_outcomes()
        self._offer_decision()
        return down(self.headline, self.barred, self.retraining, (self.tabs, 1))

    def _outcomes_tab(self) -> QWidget:
        self.transfers = FrameTable(tr("Transfers that await an outcome"))
        self.transfers.row_chosen.connect(self._offer_outcomes)
        self._counts = [
            button(
                tr("&{sacs} implanted", sacs=sacs) if sacs else tr("&Not pregnant"),
                partial(self._enter, sacs > 0, sacs),
            )
            for sacs in range(_MOST_SACS + 1)
        ]
        self._uncounted = button(tr("&Pregnant, sacs not counted"), partial(self._enter, True))
        self._clear = button(tr("&Clear the outcome"), self._clear_outcome)
        self._whole = button(tr("&hCG to birth…"), self._enter_every_rung)
        advice = label(
            tr("Click a transfer, then its outcome. Those entered here stay listed, to be corrected."), "faint"
        )
        return panel(
            down(
                across(*self._counts, self._uncounted, self._whole, STRETCH, self._clear),
                advice,
                (self.transfers, 1),
                margin=8,
            )
        )

    def _decisions_tab(self) -> QWidget:
        self.decisions = FrameTable(tr("Decisions"))
        self.decisions.row_chosen.connect(self._offer_decision)
        self.decisions.activated.connect(self._show_sheet)
        self._sheet, self._withdraw = (
            button(tr("Open its &sheet"), self._show_sheet),
            button(tr("&Withdraw…"), self._ask_to_withdraw),
        )
        return panel(down(across(self._sheet, STRETCH, self._withdraw), (self.decisions, 1), margin=8))

    def refresh(self) -> QWidget:
        record, model, log = self.snapshot.data, self.snapshot.model, self.snapshot.log
        if record is None:
            return self.start
        self.retraining.say(worth_retraining(record, model) if model else "")

        def look(_: Job) -> _Found:
            recorded, warning = recorded_decisions(record, log), excluded_since(record)
            warnings = ["" if each.withdrawal else warning(each.cycle_id, each.embryos) for each in recorded]
            transfers, urgent = to_follow_up(record, log), excluded_choices(record, recorded)
            return transfers, recorded[::-1], warnings[::-1], urgent, track_record(record, recorded)

        self.workspace.worker.run(look, self._show, quick=True, topic=self)
        return self.content

    def _show(self, found: _Found) -> None:
        self._transfers, self._recorded, self._warnings, self._urgent, record = found
        self.barred.say("\n".join(alarm_lines(self._urgent, self._recorded)))
        awaited = sum(not each.outcome for each in self._transfers)
        self.headline.setText(
            tr("Awaiting an outcome: {transfers}.", transfers=counted(awaited, "transfer"))
            if awaited
            else tr("No transfer awaits an outcome.")
        )
        rows = [[t.date, t.cycle_id, t.patient_id, t.described, t.outcome or tr("awaited")] for t in self._transfers]
        _show_dated(self.transfers, rows, [tr("Date"), tr("Cycle"), tr("Patient"), tr("Transferred"), tr("Outcome")])
        headings = [
            tr("When"),
            tr("Cycle"),
            tr("Chosen"),
            tr("First choice followed"),
            tr("Chance of pregnancy"),
            tr("By##whom"),
            tr("Reason"),
        ]
        _show_dated(self.decisions, list(map(_decision_row, self._recorded, self._warnings)), headings)
        self.decisions.choose(0)
        self.record.show_section(record)
        self._offer_outcomes()
        self._offer_decision()

    def _offer_outcomes(self) -> None:
        transfer = None if self.transfers.chosen is None else self._transfers[self.transfers.chosen]
        for sacs, each in enumerate(self._counts):
            each.setEnabled(transfer is not None and sacs <= transfer.size)
            each.setVisible(sacs <= max(2, transfer.size if transfer else 0))
        self._uncounted.setEnabled(transfer is not None)
        self._whole.setEnabled(transfer is not None)
        self._clear.setEnabled(transfer is not None and bool(transfer.outcome))

    def _enter(self, pregnant: bool, sacs: int | None = None) -> None:
        cells = {FIELDS["pregnant"]: YES if pregnant else NO, FIELDS["n_implanted"]: "" if sacs is None else str(sacs)}
        transfer = self._transfers[self.transfers.chosen]
        saved = tr("The outcome of cycle {cycle_id} was saved.", cycle_id=transfer.cycle_id)
        self._write(lambda: self.cases.put_outcome(transfer, cells), saved)

    def _clear_outcome(self) -> None:
        transfer = self._transfers[self.transfers.chosen]
        cleared = tr("What was entered of the outcome of cycle {cycle_id} was cleared.", cycle_id=transfer.cycle_id)
        self._write(lambda: self.cases.clear_outcome(transfer), cleared)

    def _write(self, change: Callable[[], object], told: str) -> None:
        self.transfers.clear()  # the rows are about to move, and a second click must not land on another
        self._offer_outcomes()
        if self.workspace.write(self.study, lambda _: change()):
            self.workspace.told.emit(told)
        else:
            self.refresh()

    def _enter_every_rung(self) -> None:
        ask_outcome(
            self, self.cases, self._transfers[self.transfers.chosen], lambda: self.workspace.changed.emit(self.study)
        )

    def _offer_decision(self) -> None:
        chosen = self.decisions.chosen
        self._sheet.setEnabled(chosen is not None)
        self._withdraw.setEnabled(chosen is not None and self._recorded[chosen].withdrawal is None)

    def _show_sheet(self) -> None:
        recorded = self._recorded[self.decisions.chosen]
        warning = self._urgent.get(recorded.number, "")
        SheetDialog(self, self.act, recorded.decision, recorded.withdrawal, warning)

    def _ask_to_withdraw(self) -> None:
        recorded = self._recorded[self.decisions.chosen]

        def withdraw(who: str, why: str) -> None:
            self.cases.withdraw(recorded, who, why)
            self.workspace.changed.emit(self.study)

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

    def _retrain(self) -> None:
        card = self.snapshot.model.card if self.snapshot.model else None
        method, seed = (card.method, card.seed) if card else (DEFAULT_METHOD, 0)

        def done(key: str) -> None:
            verdict = self.store.snapshot.models[key].verdict
            if verdict and verdict.unfit:
                self.workspace.worker.refused.emit(
                    tr("The new model was not put in use. {sentence}", sentence=verdict.sentence)
                )
            else:
                offer_model(self, key)

        self.workspace.change(
            self.study,
            lambda store, job: store.train(method, seed, job),
            self.if_still_held(done),
            title=tr("Training"),
            topic=("train", self.study),
        )


def _show_dated(table: FrameTable, rows: list[list[str]], headings: list[str]) -> None:
    """The first column is sorted as year-month-day, however it is shown."""

    def cell(row: int, column: int) -> Cell:
        return plain_cell(rows[row][column] if column else date_text(rows[row][0]))

    table.show_frame(pd.DataFrame(rows, columns=headings), cell=cell)


def _decision_row(recorded: Recorded, warning: str) -> list[str]:
    decision, withdrawal = recorded.decision, recorded.withdrawal
    reason = tr("WITHDRAWN: {reason}", reason=withdrawal.reason) if withdrawal else decision.reason
    chance = "" if decision.predicted is None else percent(decision.predicted)
    return [
        decision.made_at[:16],
        decision.cycle_id,
        decision.choice,
        FOLLOWED[decision.followed],
        chance,
        decision.made_by,
        f"{warning} {reason}".strip(),
    ]
