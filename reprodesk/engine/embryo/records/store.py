"""The embryo study in a workspace, with what a morning adds: entries by hand, decisions and the lab's settings.

An entry is saved and applied to its one cycle at once. The whole cohort catches up only when it is needed.
"""

import copy
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.cohort import AT_TRANSFER, Cohort, Entry, column
from reprodesk.engine.embryo.data.fields import NO, YES
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.as_of import AsOf, at_choice
from reprodesk.engine.embryo.records.decisions import Decision, Recorded, Withdrawal, now
from reprodesk.engine.embryo.records.entries import blank_entry, empty_cohort, records, with_entries
from reprodesk.engine.embryo.records.follow_up import Transfer, alarm_lines, excluded_choices
from reprodesk.engine.embryo.records.updating import cycles_of_patient
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.store import Store
from reprodesk.engine.workspace.edit_log import EditLog

_ENTRY, _LAB = "entry", "lab"
_NOTHING = empty_cohort()


@dataclass(frozen=True)
class LabSettings:
    most_transferred: int = 2
    rank_mosaics: bool = True


class EmbryoStore(Store[Cohort, Model]):
    _entries: dict[str, Entry] | None = None  # read from the file when None

    @property
    def entries(self) -> dict[str, Entry]:
        """Replaced, never changed, so that other threads may hold it."""
        if self._entries is None:
            self._entries = self.stored.records(_ENTRY)
        return self._entries

    @property
    def imported(self) -> Cohort:
        return self.snapshot.data.imported if self.snapshot.data else _NOTHING

    def _applied(self, imported: Cohort | None, log: EditLog) -> dict[str, Any]:
        entries = self.stored.records(_ENTRY)
        self._entries = None
        whole = with_entries(imported.imported if imported else _NOTHING, entries)
        return super()._applied(whole if len(whole.cycles) else None, log) | {"imported": imported}

    @property
    def settled(self) -> bool:
        data = self.snapshot.data
        return self.entries == (data.by_hand[1] if data and data.by_hand else {})

    def settle(self, job: Job) -> None:
        while not self.settled:
            job.report(tr("Bringing in what was entered by hand"))
            imported = self.imported
            whole = with_entries(imported, self.entries)
            about = super()._applied(whole if len(whole.cycles) else None, self.log)
            about["imported"] = self.snapshot.imported
            with self.changing(Job()) as becomes:
                becomes |= about if self.imported is imported else {}

    def cycle(self, cycle_id: str) -> Cohort:
        """As it is now, in a time that does not grow with the workspace."""
        imported, entry = self.imported, self.entries.get(cycle_id)
        if entry is None:
            return imported.cycle(cycle_id)
        nothing = Cohort(_NOTHING.cycles, _NOTHING.embryos, imported.own_fields, imported.simulated)
        return with_entries(
            imported.cycle(cycle_id) if cycle_id in imported.last_rows.index else nothing, {cycle_id: entry}
        )

    def entry(self, cycle_id: str) -> Entry:
        return copy.deepcopy(self.entries.get(cycle_id)) or blank_entry()

    def is_removable(self, cycle_id: str) -> bool:
        """Only typed in, and with nothing in the record."""
        typed = cycle_id in self.entries and cycle_id not in self.imported.last_rows.index
        return typed and not self.stored.in_journal(cycle_id)

    def put_entry(self, cycle_id: str, entry: Entry | None, also: Decision | Withdrawal | None = None) -> None:
        with self._lock:
            entries = {name: each for name, each in self.entries.items() if name != cycle_id}
            with self.changing(Job()):
                if entry is None:
                    self.stored.remove_records(_ENTRY, cycle_id)
                else:
                    self.stored.put_record(_ENTRY, cycle_id, entry)
                if also:
                    self.stored.append_to_journal(cycle_id, {type(also).__name__: asdict(also)})
            self._entries = entries if entry is None else entries | {cycle_id: entry}

    @cached_property
    def lab(self) -> LabSettings:
        return LabSettings(**self.stored.record(_LAB, "settings") or {})

    def put_lab(self, settings: LabSettings) -> None:
        with self.changing(Job()):
            self.stored.put_record(_LAB, "settings", asdict(settings))
        self.lab = settings

    def alarms(self, data: Cohort) -> list[str]:
        return alarm_lines(excluded_choices(data.imported, self.entries))

    def put_data(self, data: Cohort, job: Job, plan: Plan | None = None, signature: str = "") -> None:
        """Refuses to join what was entered about one patient to another's cycle of the same ID."""
        cycles, known = data.imported.cycles, self.imported.cycles
        for cycle in records(cycles[cycles["cycle_id"].isin(list(self.entries))].filter(["cycle_id", "patient_id"])):
            theirs, ours = cycle.get("patient_id"), self.entries[cycle["cycle_id"]]["cycle"].get("patient_id")
            if (
                theirs
                and ours not in (None, theirs)
                and not ((known["cycle_id"] == cycle["cycle_id"]) & (column(known, "patient_id") == theirs)).any()
            ):
                raise Refusal(
                    tr(
                        'Cycle {cycle_id} is of patient "{theirs}" in the file, but has entries by hand for patient '
                        '"{ours}". Correct one of them, or leave that cycle\'s rows out.',
                        cycle_id=cycle["cycle_id"],
                        theirs=theirs,
                        ours=ours,
                    )
                )
        super().put_data(data.imported, job, plan, signature)

    def record(self, decision: Decision) -> None:
        entry, cycle = self.entry(decision.cycle_id), self.cycle(decision.cycle_id)
        today = at_choice(cycle, AsOf(look_back=False))
        if {"cycle": records(today.cycles)[0], "embryos": records(today.embryos)} != decision.inputs:
            raise Refusal(tr("The cycle has changed since this order was shown. Cancel, and look at it again."))
        shown = {name: value for name, value in decision.inputs["cycle"].items() if name in AT_TRANSFER}
        transfer = {"embryos": decision.chosen, "values": shown | {"date": decision.made_at[:10]}, "decided": True}
        place = sum(each.decision.cycle_id == decision.cycle_id for each in self.decisions())
        entry["transfers"].append(transfer | {"earlier": cycle.transfers_done, "place": place})
        # So that the transfer keeps its patient and its embryos, whatever becomes of the imported data.
        entry["cycle"] |= {"patient_id": decision.patient_id} if decision.patient_id else {}
        entry["embryos"] = {name: {} for name in decision.chosen} | entry["embryos"]
        self.put_entry(decision.cycle_id, {**entry, "coming": {}}, decision)

    def withdraw(self, recorded: Recorded, made_by: str, reason: str) -> None:
        cycle_id = recorded.decision.cycle_id
        entry, cycle = self.entry(cycle_id), self.cycle(cycle_id)
        if not (made_by.strip() and reason.strip()):
            raise Refusal(tr("Say who withdraws the decision, and why."))
        in_file = cycle.imported.embryos
        if in_file.loc[in_file["transferred"] == YES, "embryo_id"].isin(recorded.embryos).any():
            raise Refusal(tr("The imported data has that transfer too. Correct it there, and import it again first."))
        transfer = next(each for each in entry["transfers"] if each.get("place") == recorded.place)
        if transfer["values"].get("pregnant"):
            raise Refusal(tr("That transfer has an outcome, so it took place. Clear the outcome first."))
        entry["transfers"].remove(transfer)
        planned = {name: value for name, value in transfer["values"].items() if name in AT_TRANSFER and name != "date"}
        entry["coming"], entry["coming_after"] = planned | entry["coming"], cycle.transfers_done - 1
        self.put_entry(cycle_id, entry, Withdrawal(recorded.place, cycle_id, now(), made_by.strip(), reason.strip()))

    def decisions(self) -> list[Recorded]:
        """The oldest first."""
        journal, places = self.stored.journal(), dict[str, int]()
        withdrawn = [Withdrawal(**each[Withdrawal.__name__]) for each in journal if Withdrawal.__name__ in each]
        by_decision, found = {(each.cycle_id, each.decision): each for each in withdrawn}, []
        for decision in (Decision(**each[Decision.__name__]) for each in journal if Decision.__name__ in each):
            cycle_id = decision.cycle_id
            place = places[cycle_id] = places.get(cycle_id, -1) + 1
            named = (each["embryos"] for each in self.entries[cycle_id]["transfers"] if each.get("place") == place)
            found.append(Recorded(decision, place, next(named, decision.chosen), by_decision.get((cycle_id, place))))
        return found

    def put_outcome(self, transfer: Transfer, pregnant: bool | None, sacs: int | None = None) -> None:
        """None takes back an outcome that was entered by hand."""
        entry = self.entry(transfer.cycle_id)
        same = (
            t
            for t in entry["transfers"]
            if set(t["embryos"]) == set(transfer.embryos) and (t["embryos"] or t["id"] == transfer.transfer_id)
        )
        if (found := next(same, None)) is None:
            found = {"embryos": list(transfer.embryos), "values": {}, "decided": False, "id": transfer.transfer_id}
            entry["transfers"].append(found)
        found["values"] = {
            name: value for name, value in found["values"].items() if name not in ("pregnant", "n_implanted")
        }
        if pregnant is not None:
            found["values"]["pregnant"] = YES if pregnant else NO
            found["values"] |= {} if sacs is None else {"n_implanted": float(sacs)}
        self.put_entry(transfer.cycle_id, entry)

    def _forget(self, patient: str) -> None:
        for cycle_id in cycles_of_patient(self.data, patient):
            self.stored.remove_records(_ENTRY, cycle_id)
            self.stored.erase_from_journal(cycle_id)
