"""The embryo study in a workspace, with what a morning adds: entries by hand, decisions and the lab's settings.

An entry is saved and applied to its one cycle at once. The whole record catches up only when it is needed.
"""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import cached_property, lru_cache

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Role
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.courses import are_planned
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, NO, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.as_of import AsOf, at_choice
from reprodesk.engine.embryo.ranking.order import Ranking, by_grade_because, rank, why_unusable
from reprodesk.engine.embryo.ranking.patient import on_offer
from reprodesk.engine.embryo.ranking.search import CycleIndex
from reprodesk.engine.embryo.records.decision_log import as_stored, recorded_decisions
from reprodesk.engine.embryo.records.decisions import Decision, Recorded, inputs_of
from reprodesk.engine.embryo.records.edits import (
    NOTHING,
    cycle_among,
    one_cycle_of,
    patient_with_edits,
    with_edits,
)
from reprodesk.engine.embryo.records.follow_up import Transfer, alarm_lines, excluded_choices
from reprodesk.engine.embryo.records.lab_settings import LabSettings
from reprodesk.engine.embryo.records.sheet_content import is_of_frozen_embryos
from reprodesk.engine.embryo.records.typed_cells import CycleEditor
from reprodesk.engine.embryo.records.typed_index import DECISION, WITHDRAWAL, index_of, record_name
from reprodesk.engine.study.store import Store
from reprodesk.engine.workspace.edit_log import Change, EditLog, now, signed

_LAB = "lab"
OUTCOME_FIELDS = [field for field in FIELDS.values() if field.role is Role.OUTCOME and field.stored]


class EmbryoStore(Store[Record, Model]):
    """The embryo study's store, which also keeps entries by hand, decisions and the lab's settings."""

    _index: CycleIndex | None = None

    def index(self) -> CycleIndex:
        """Of every cycle, imported or typed. It takes a while the first time after an import."""
        index = self.index_if_ready()
        if index is None:
            self._index = index = CycleIndex(self.imported).with_typed(self.typed_cycles)
        return index

    def index_if_ready(self) -> CycleIndex | None:
        index = self._index
        typed = self.typed_cycles
        if index is None or index.record is not self.imported or index.typed.items() - typed.items():
            return None
        return index.with_typed(typed)

    def matching(self, text: str) -> dict[str, str]:
        return self.index().matching(text)

    @property
    def imported(self) -> Record:
        return self.snapshot.imported or NOTHING

    @property
    def typed_cycles(self) -> dict[str, str | None]:
        """Each one's patient, by its ID."""
        index = index_of(self.log)
        cells = {cycle_id: index.cells[RETRIEVAL][key] for cycle_id, key in index.typed_cycles.items()}
        return {name: each["patient_id"].value if "patient_id" in each else None for name, each in cells.items()}

    def cycle(self, cycle_id: str) -> Record:
        """As it is now, whether or not the whole record has caught up."""
        return self.editor(cycle_id).cycle

    def editor(self, cycle_id: str) -> CycleEditor:
        return self._editor(self.snapshot.imported, self.log, cycle_id)

    def editor_after(self, change: Change, cycle_id: str) -> CycleEditor:
        """As if that had been written, so that what follows from it can be saved in the same step."""
        return self._editor(self.snapshot.imported, self.log.extended(signed([change], self.operator, now())), cycle_id)

    # Records and logs never change, and an entry makes a new log. So what is kept for the same three cannot be stale.
    @cached_property
    def _patient(self) -> Callable[[Record | None, EditLog, str], Record]:
        return lru_cache(1)(patient_with_edits)

    @cached_property
    def _editor(self) -> Callable[[Record | None, EditLog, str], CycleEditor]:
        def make(imported: Record | None, log: EditLog, cycle_id: str) -> CycleEditor:
            return CycleEditor(cycle_among(self._patient(imported, log, cycle_id), log, cycle_id), log)

        return lru_cache(1)(make)

    def has_decision(self, cycle: Record) -> bool:
        keys = set(cycle.transfers[KEY].tolist())
        return any(choice.transfer in keys for choice in index_of(self.log).standing_choices)

    @cached_property
    def lab(self) -> LabSettings:
        return LabSettings(**self.stored.record(_LAB, "settings") or {})

    def put_lab(self, settings: LabSettings) -> None:
        with self.changing(Job()):
            self.stored.put_record(_LAB, "settings", asdict(settings))
        self.lab = settings

    def alarms(self, data: Record) -> list[str]:
        log = self.log
        if not index_of(log).standing_choices or (whole := with_edits(data, log)) is None:
            return []
        recorded = recorded_decisions(whole, log)
        return alarm_lines(excluded_choices(whole, recorded), recorded)

    def patient(self, cycle_id: str) -> Record:
        """All the cycles of that one's patient, as they are now."""
        return self._patient(self.snapshot.imported, self.log, cycle_id)

    @property
    def why_no_model(self) -> str:
        """Empty if the model in use may order this lab's embryos."""
        snapshot = self.snapshot
        failed = (each for each in snapshot.models.values() if each.verdict and each.verdict.unfit)
        model = snapshot.model or next(failed, None)
        if model and model.card.simulated and not self.imported.simulated:
            return by_grade_because(tr("the model in use was trained on simulated data, and these embryos are real."))
        return why_unusable(model)

    def ranking(self, cycle_id: str, job: Job) -> Ranking:
        """For the next transfer of that cycle's patient, among all her available embryos."""
        return self.ranking_of(self.patient(cycle_id), cycle_id, job)

    def ranking_of(self, patient: Record, cycle_id: str, job: Job, view: AsOf | None = None) -> Ranking:
        """With a view, of that cycle alone."""
        among = None if view else on_offer(patient, cycle_id)
        view = replace(view or AsOf(look_back=False), together=among is not None)
        return self.ranked(among or one_cycle_of(patient, cycle_id), patient, job, view)

    def ranked(self, record: Record, patient: Record, job: Job, view: AsOf) -> Ranking:
        """Some of a patient's cycles, by the model in use, if it may be used, and as the lab's settings say."""
        view = replace(view, rank_mosaics=self.lab.rank_mosaics)
        return rank(self.snapshot.model, record, job, view, self.why_no_model, patient)

    def record(self, decision: Decision, day: str = "") -> None:
        """`day` dates a transfer that was not planned. By default it is that of the decision."""
        with self._lock:
            patient = self.patient(decision.cycle_id)
            then = self._as_it_was_shown(patient, decision)
            chosen = then.embryos.set_index("embryo_id").loc[decision.chosen]
            editor = self.editor(_cycle_of_next_transfer(patient, then, decision.cycle_id))
            transfer, making = editor.coming_or_new()
            # What the decision tells of its transfer, until a file or an entry says otherwise.
            told = {"transfer_date": day or decision.made_at[:10]}
            if decision.frozen is not None:
                told["frozen_transfer"] = YES if decision.frozen else NO
            elif is_of_frozen_embryos(then, chosen):
                told["frozen_transfer"] = YES
            number = 1 + max((choice.number for choice in index_of(self.log).choices), default=0)
            value = {
                "embryos": [record_name(EMBRYO, key) for key in chosen[KEY]],
                "transfer": told,
                "decision": as_stored(decision),
                "across": bool((chosen["cycle_id"] != editor.cycle.cycle_ids[0]).any()),
            }
            self.write([*making, Change(transfer, f"{DECISION}{number}", value)], decision.made_by)
        if (settings := self.lab.with_staff([decision.made_by, decision.witness])) != self.lab:
            self.put_lab(settings)

    def _as_it_was_shown(self, patient: Record, decision: Decision) -> Record:
        """The record that the decision was made on, worked out afresh. It refuses if anything has changed."""
        views = [(one_cycle_of(patient, decision.cycle_id), False)]
        if "other_cycles" in decision.inputs:
            shown = [each["cycle_id"] for each in (decision.inputs["cycle"], *decision.inputs["other_cycles"])]
            views = [(among, True) for each in shown if (among := on_offer(patient, each))]
        for record, together in views:
            then = at_choice(record, AsOf(look_back=False, together=together))
            if inputs_of(then) == decision.inputs:
                return then
        raise Refusal(tr("The cycle has changed since this order was shown. Cancel, and look at it again."))

    def withdraw(self, recorded: Recorded, made_by: str, reason: str) -> None:
        """The decision stays in the record. A transfer that a file has too stays as the file has it."""
        with self._lock:
            self.write([self.withdrawal(recorded, made_by, reason)], made_by.strip())

    def withdrawal(self, recorded: Recorded, made_by: str, reason: str) -> Change:
        """The line that would withdraw it. Refuses if that cannot be done."""
        if not (made_by.strip() and reason.strip()):
            raise Refusal(tr("Say who withdraws the decision, and why."))
        choice = next((each for each in index_of(self.log).standing_choices if each.number == recorded.number), None)
        if choice is None:
            raise Refusal(tr("That decision has been withdrawn already."))
        cycle = self.cycle(recorded.cycle_id)
        has_outcome = choice.transfer in set(cycle.transfers.loc[cycle.outcomes.begun, KEY])
        in_file = choice.transfer in set(cycle.imported.transfers.loc[cycle.imported.done, KEY])
        if has_outcome and not in_file:
            raise Refusal(tr("That transfer has an outcome, so it took place. Clear the outcome first."))
        return Change(record_name(TRANSFER, choice.transfer), f"{WITHDRAWAL}{choice.number}", reason.strip())

    def decisions(self) -> list[Recorded]:
        """The oldest first."""
        self.settle(Job())
        snapshot = self.snapshot
        return recorded_decisions(snapshot.data, snapshot.log) if snapshot.data else []

    def put_outcome(self, transfer: Transfer, cells: Mapping[Field, str]) -> None:
        self.write(self.editor(transfer.filed_under).type_in(record_name(TRANSFER, transfer.key), cells))

    def clear_outcome(self, transfer: Transfer) -> None:
        """Takes back all that was entered by hand of it."""
        editor = self.editor(transfer.filed_under)
        record = record_name(TRANSFER, transfer.key)
        in_file = editor.in_file.get(record, {})
        self.write(editor.set_values(record, {field.name: in_file.get(field.name) for field in OUTCOME_FIELDS}))


def _cycle_of_next_transfer(patient: Record, shown: Record, otherwise: str) -> str:
    """Of the cycles that were shown, the one under which her next transfer is planned."""
    transfers = patient.transfers
    planned = are_planned(patient) & transfers["cycle_id"].isin(shown.cycle_ids)
    return next(iter(transfers["cycle_id"][planned]), otherwise)
