"""The embryo study in a workspace, with what a morning adds: entries by hand, decisions and the lab's settings.

An entry is saved and applied to its one cycle at once. The whole record catches up only when it is needed.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Role
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import FIELDS, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.as_of import AsOf, at_choice
from reprodesk.engine.embryo.records.decision_log import as_stored, recorded_decisions
from reprodesk.engine.embryo.records.decisions import Decision, Recorded, inputs_of
from reprodesk.engine.embryo.records.edits import NOTHING, cycle_with_edits, with_edits
from reprodesk.engine.embryo.records.follow_up import Transfer, alarm_lines, excluded_choices
from reprodesk.engine.embryo.records.typed_cells import CycleEditor
from reprodesk.engine.embryo.records.typed_index import DECISION, WITHDRAWAL, index_of, record_name
from reprodesk.engine.study.store import Store
from reprodesk.engine.workspace.edit_log import Change

_LAB = "lab"
OUTCOME_FIELDS = [field for field in FIELDS.values() if field.role is Role.OUTCOME and field.stored]


@dataclass(frozen=True)
class LabSettings:
    most_transferred: int = 2
    rank_mosaics: bool = True


class EmbryoStore(Store[Record, Model]):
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
        return cycle_with_edits(self.snapshot.imported, self.log, cycle_id)

    def editor(self, cycle_id: str) -> CycleEditor:
        log = self.log
        return CycleEditor(cycle_with_edits(self.snapshot.imported, log, cycle_id), log)

    def has_decision(self, cycle: Record) -> bool:
        return cycle.transfers[KEY].isin([choice.transfer for choice in index_of(self.log).standing_choices]).any()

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

    def record(self, decision: Decision) -> None:
        with self._lock:
            editor = self.editor(decision.cycle_id)
            if inputs_of(at_choice(editor.cycle, AsOf(look_back=False))) != decision.inputs:
                raise Refusal(tr("The cycle has changed since this order was shown. Cancel, and look at it again."))
            transfer, making = editor.coming_or_new()
            embryos = [editor.embryos[name] for name in decision.chosen]
            # What the decision tells of its transfer, until a file or an entry says otherwise.
            told = {"transfer_date": decision.made_at[:10]}
            if editor.cycle.done.any() or all(editor.rows[each].get("status") == "frozen" for each in embryos):
                told["frozen_transfer"] = YES
            number = 1 + max((choice.number for choice in index_of(self.log).choices), default=0)
            value = {"embryos": embryos, "transfer": told, "decision": as_stored(decision)}
            self.write([*making, Change(transfer, f"{DECISION}{number}", value)], decision.made_by)

    def withdraw(self, recorded: Recorded, made_by: str, reason: str) -> None:
        """The decision stays in the record. A transfer that a file has too stays as the file has it."""
        if not (made_by.strip() and reason.strip()):
            raise Refusal(tr("Say who withdraws the decision, and why."))
        with self._lock:
            choice = next(
                (each for each in index_of(self.log).standing_choices if each.number == recorded.number), None
            )
            if choice is None:
                raise Refusal(tr("That decision has been withdrawn already."))
            cycle = self.cycle(recorded.cycle_id)
            has_outcome = choice.transfer in set(cycle.transfers.loc[cycle.outcomes.begun, KEY])
            in_file = choice.transfer in set(cycle.imported.transfers.loc[cycle.imported.done, KEY])
            if has_outcome and not in_file:
                raise Refusal(tr("That transfer has an outcome, so it took place. Clear the outcome first."))
            change = Change(record_name(TRANSFER, choice.transfer), f"{WITHDRAWAL}{choice.number}", reason.strip())
            self.write([change], made_by.strip())

    def decisions(self) -> list[Recorded]:
        """The oldest first."""
        self.settle(Job())
        snapshot = self.snapshot
        return recorded_decisions(snapshot.data, snapshot.log) if snapshot.data else []

    def put_outcome(self, transfer: Transfer, cells: Mapping[Field, str]) -> None:
        self.write(self.editor(transfer.cycle_id).type_in(record_name(TRANSFER, transfer.key), cells))

    def clear_outcome(self, transfer: Transfer) -> None:
        """Takes back all that was entered by hand of it."""
        editor = self.editor(transfer.cycle_id)
        record = record_name(TRANSFER, transfer.key)
        in_file = editor.in_file.get(record, {})
        self.write(editor.set_values(record, {field.name: in_file.get(field.name) for field in OUTCOME_FIELDS}))
