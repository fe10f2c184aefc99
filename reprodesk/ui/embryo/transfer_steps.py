"""What can be done about a patient's transfer: plan it, record the decision, and say what became of the embryos."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.tables import KEY, Row, holds, numbers_of, rows_of, taken
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.records import decisions, handling
from reprodesk.engine.embryo.records.lab_settings import LabSettings
from reprodesk.engine.embryo.records.sheet_content import is_of_frozen_embryos
from reprodesk.engine.embryo.records.situation import Situation
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.embryo.records.straws import lines_to_witness
from reprodesk.ui import dialogs
from reprodesk.ui.actions import Actions
from reprodesk.ui.embryo.day import today_in
from reprodesk.ui.embryo.decision_dialogs import SheetDialog, ask_lab_settings, ask_to_sign
from reprodesk.ui.embryo.handling_dialogs import ask_date, ask_fates
from reprodesk.ui.open_workspace import OpenWorkspace


def in_the_warmer(situation: Situation, ticked: Sequence[int], chosen: int | None) -> list[Row]:
    """The frozen embryos that are being warmed, if any: those decided on, or else the one ticked or chosen."""
    patient = situation.patient
    ranking = situation.ranking
    if ranking.view.look_back:
        return []
    if situation.decided and not ticked:
        transfer = (patient.transfers[KEY] == situation.decided.transfer).to_numpy()
        frozen = transfer & holds(patient.transfers, "frozen_transfer", YES)
        return rows_of(patient.embryos[patient.transfer_of_embryo == frozen.argmax()]) if frozen.any() else []
    warmed = taken(ranking.record.embryos, np.array([chosen] if chosen in ticked else ticked[:1], np.intp))
    if warmed.empty or not is_of_frozen_embryos(ranking.record, warmed):
        return []
    return rows_of(taken(patient.embryos, np.flatnonzero(np.isin(numbers_of(patient.embryos, KEY), warmed[KEY]))))


class TransferSteps:
    """Each step asks what it must and writes it. `done` is told of one after which the ticks no longer hold."""

    def __init__(
        self, page: QWidget, workspace: OpenWorkspace, actions: Actions, store: EmbryoStore, done: Callable[[], object]
    ) -> None:
        self._page = page
        self._workspace = workspace
        self._actions = actions
        self._store = store
        self._done = done

    def _changed(self) -> None:
        self._workspace.changed.emit(self._store.study.name)

    def record(self, situation: Situation, ticked: Sequence[int]) -> None:
        ranking = situation.ranking
        store = self._store
        chosen = ranking.record.embryos.loc[list(ticked)]
        embryos = listed(map(tag, chosen["embryo_id"]))
        cycles = listed(chosen["cycle_id"].unique())
        title = tr("Transfer {embryos} in cycle {cycle_id}", embryos=embryos, cycle_id=cycles)
        words = tr("The record keeps the grades, the model and the order as they are now, and cannot be edited.")
        words = f"{words}\n\n{decisions.reason_needed(ranking, ticked, situation.booking)}".strip()

        def sign(signing: decisions.Signing) -> None:
            decision = decisions.decide(ranking, ticked, signing, store.lab, situation.booking)
            store.record(decision, today_in(self._workspace).isoformat())
            self._done()
            self._changed()
            form.accepted.connect(lambda: SheetDialog(self._page, self._actions, decision, None))

        to_check = "\n".join([situation.title, *lines_to_witness(chosen)])
        form = ask_to_sign(
            self._page, title, to_check, words, store.lab.staff, is_of_frozen_embryos(ranking.record, chosen), sign
        )

    def show_sheet(self, situation: Situation) -> None:
        if situation.decided:
            SheetDialog(self._page, self._actions, situation.decided.decision, None, situation.reminder)

    def plan(self, situation: Situation) -> None:
        table = situation.ranking.table
        cycle_id = table["cycle_id"].iloc[0] if len(table) else situation.cycle_id

        def plan(date: str) -> None:
            self._workspace.sign()
            handling.plan_transfer(self._store, cycle_id, date)
            self._changed()

        ask_date(self._page, situation.planned_for, today_in(self._workspace), plan)

    def did_not_survive(self, situation: Situation, embryo: Row, was_decided: bool) -> None:
        name = embryo["embryo_id"]
        cycle_id = embryo["cycle_id"]
        question = tr(
            "Record that embryo {embryo} of cycle {cycle_id} did not survive warming?",
            embryo=tag(name),
            cycle_id=cycle_id,
        )
        if was_decided:
            question += " " + tr("The decision is withdrawn, so that you can record the next.")
        if dialogs.confirmed(self._page, question, tr("It did not survive")):
            self._done()
            decided = situation.decided if was_decided else None
            today = today_in(self._workspace).isoformat()
            lose = partial(handling.lose_at_warming, self._store, cycle_id, name, today, decided)
            self._workspace.write(self._store.study.name, lambda _: lose())

    def mark_the_rest(self, cycle_id: str) -> None:
        def save(fates: dict[str, handling.Fate]) -> None:
            doubts = handling.doubts_about_fates(self._store, cycle_id, fates)
            if doubts and not dialogs.confirmed(self._page, "\n\n".join(doubts), tr("Save them so")):
                raise Refusal(" ".join([tr("Nothing was saved."), *doubts]))
            self._workspace.sign()
            handling.give_fates(self._store, cycle_id, fates)
            self._changed()

        ask_fates(self._page, cycle_id, handling.without_a_fate(self._store.cycle(cycle_id), cycle_id), save)

    def change_settings(self) -> None:
        def save(settings: LabSettings) -> None:
            self._store.put_lab(settings)
            self._changed()

        ask_lab_settings(self._page, self._store.lab, save)
