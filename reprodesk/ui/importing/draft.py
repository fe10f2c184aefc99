"""An import in progress: the files, what the user has said of them, and what that gives."""

import copy
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QObject, Signal

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.plan import Plan, words_key
from reprodesk.engine.sheets.problems import Place, Proposal
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.study.pending_import import Source, Staged, stage
from reprodesk.engine.study.store import Store
from reprodesk.ui.worker import Worker

UNKNOWN = "?"  # what a cell holds to say that its value was not recorded


class Draft(QObject):
    """An import in progress, which the wizard's steps show and change."""

    restaged = Signal()
    refused = Signal(str)

    def __init__(self, worker: Worker, store: Store[Any, Any], source: Source, staged: Staged[Any]) -> None:
        super().__init__()
        self._worker = worker
        self.store = store
        self.source = source
        self.staged = staged
        self._plans = [source.remembered or Plan()]
        self._staged_plans = self._plans
        self._replacing = False
        worker.cancelled.connect(self._cancelled)

    @property
    def plan(self) -> Plan:
        return self._plans[-1]

    @property
    def tables(self) -> list[TypedTable]:
        return self.staged.reading.tables

    @property
    def settled(self) -> bool:
        """Whether what is shown reflects everything that the user has said."""
        return self._plans is self._staged_plans

    @property
    def can_undo(self) -> bool:
        return len(self._plans) > 1

    def undo(self) -> None:
        self._restage(self._plans[:-1] or self._plans)

    def set_replacing(self, replacing: bool) -> None:
        """Files that needed no answer about the workspace's IDs are read the same either way."""
        self._replacing = replacing
        if self.staged.data is None or self.staged.only_replaces or not self.settled:
            self._restage(list(self._plans))

    def amend(self, change: Callable[[Plan], object]) -> None:
        plan = copy.deepcopy(self.plan)
        change(plan)
        self._restage([*self._plans, plan])

    def _restage(self, plans: list[Plan]) -> None:
        self._plans = plans
        replacing = self._replacing

        def done(staged: Staged[Any]) -> None:
            self.staged = staged
            self._staged_plans = plans
            self.restaged.emit()

        def refused(message: str) -> None:
            self._cancelled(self)
            self.refused.emit(message)

        self._worker.run(
            lambda job: stage(self.store, self.source, plans[-1], job, replacing),
            done,
            title=tr("Checking"),
            topic=self,
            refused=refused,
        )

    def _cancelled(self, topic: object) -> None:
        if topic is self:
            self._plans = self._staged_plans
            self.restaged.emit()

    def read_column_as(self, sheet: int, column: int, target: str) -> None:
        self._read_columns_as({(sheet, column): target})

    def accept(self, proposals: Iterable[Proposal]) -> None:
        """As one step, for Undo."""
        self._read_columns_as({(each.sheet, each.column): each.field.name for each in proposals})

    def _read_columns_as(self, targets: dict[tuple[int, int], str]) -> None:
        def change(plan: Plan) -> None:
            for (sheet, column), target in targets.items():
                key = self.tables[sheet].table.keys[column]
                plan.sheet_columns[sheet, key] = target
                plan.own_kinds.pop(key, None)

        self.amend(change)

    def _words_key(self, sheet: int, column: int) -> str:
        typed = self.tables[sheet]
        field = typed.assignments[column].field
        return words_key(typed.table.keys[column], field.name if field else "")

    def words_given_meanings(self, sheet: int, column: int) -> set[str]:
        return set(self.plan.words.get(self._words_key(sheet, column), ()))

    def given_meaning(self, sheet: int, column: int, text: str) -> str | None:
        return self.plan.words.get(self._words_key(sheet, column), {}).get(fold(text))

    def give_meaning(self, sheet: int, column: int, text: str, meaning: str) -> None:
        key = self._words_key(sheet, column)
        self.amend(lambda plan: plan.words.setdefault(key, {}).update({fold(text): meaning.strip() or UNKNOWN}))

    def correct_id(self, sheet: int, column: int, text: str, corrected: str) -> None:
        """In every sheet that has it. An ID is corrected, not given a meaning, as meanings are remembered."""
        target = self.tables[sheet].assignments[column].target

        def change(plan: Plan) -> None:
            for typed in self.tables:
                for at, assignment in enumerate(typed.assignments):
                    if assignment.target == target:
                        cells = dict.fromkeys(typed.table.origins_of(at, text), corrected)
                        plan.edits.setdefault(typed.table.sheet, {}).update(cells)

        self.amend(change)

    def answer(self, key: str, choice: str) -> None:
        self.amend(lambda plan: plan.answers.update({key: choice}))

    def edit(self, place: Place, text: str) -> None:
        table = self.tables[place.sheet].table
        cells = {table.origin(row, place.column): text for row in place.rows}
        self.amend(lambda plan: plan.edits.setdefault(place.sheet, {}).update(cells))

    def leave_out(self, sheet: int, rows: Iterable[int], out: bool = True) -> None:
        lines = set(self.tables[sheet].table.rows[list(rows)].tolist())
        before = self.plan.left_out.get(sheet, set())
        self.amend(lambda plan: plan.left_out.update({sheet: before | lines if out else before - lines}))
