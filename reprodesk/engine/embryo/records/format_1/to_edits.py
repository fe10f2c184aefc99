"""Format 1's entries, and its journal of decisions, as lines of today's edit log.

Format 1 kept who and when only for decisions and withdrawals, so the other lines have neither.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from reprodesk.engine.core.stored_text import to_stored
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.format_1 import at_each_transfer
from reprodesk.engine.embryo.data.tables import KEY, Row, rows_of
from reprodesk.engine.embryo.records.edits import file_prevails
from reprodesk.engine.embryo.records.format_1.entries import AT_TRANSFER, Entry, ShownCycle, ShownRow, overriding
from reprodesk.engine.embryo.records.format_1.to_record import OF_EITHER_LEVEL, Conversion
from reprodesk.engine.embryo.records.typed_index import DECISION, OF_RETRIEVAL, WITHDRAWAL, record_name
from reprodesk.engine.workspace.edit_log import Edit

_NOT_TYPED = ("cycle_id", "transfer_id", "n_transferred")  # these followed from the entries


@dataclass
class _Journalled:
    number: int  # among the workspace's decisions
    decision: Row
    withdrawal: Row | None = None


def edits_from(conversion: Conversion, cycles: list[ShownCycle], journal: Sequence[Row]) -> list[Edit]:
    decisions = _by_cycle(journal)
    log = _Log(conversion, [cycle.id for cycle in cycles])
    for cycle in cycles:
        _CycleWriter(log, cycle, decisions[cycle.id]).write()
    return log.lines


def _by_cycle(journal: Sequence[Row]) -> dict[str, list[_Journalled]]:
    """An entry or a withdrawal names a decision by its place in its cycle's list."""
    found = defaultdict(list)
    number = 0
    for line in journal:
        if decision := line.get("Decision"):  # as written
            number += 1
            found[decision["cycle_id"]].append(_Journalled(number, decision))
        else:
            withdrawal = line["Withdrawal"]  # as written
            found[withdrawal["cycle_id"]][withdrawal["decision"]].withdrawal = withdrawal
    return found


class _Log:
    """The lines so far, and the imported records that they may be about."""

    def __init__(self, conversion: Conversion, cycle_ids: list[str]) -> None:
        self.conversion = conversion
        self.lines: list[Edit] = []
        self.in_file: dict[str, Row] = {}
        self.retrievals: dict[str, str] = {}  # by cycle ID
        self._made: Counter[str] = Counter()
        for level, table in conversion.record.by_level.items():
            for row in rows_of(table[table["cycle_id"].isin(cycle_ids)]):
                self.in_file[record_name(level, row[KEY])] = row
                if level == RETRIEVAL:
                    self.retrievals[row["cycle_id"]] = record_name(level, row[KEY])

    def imported(self, level: str, row: ShownRow) -> str | None:
        if row.place is None:
            return None
        record = record_name(level, self.conversion.first_key + row.place)
        return record if record in self.in_file else None

    def new_record(self, level: str, values: Row) -> str:
        self._made[level] += 1
        record = record_name(level, -self._made[level])
        self.lines += [Edit(record, name, value) for name, value in values.items()]
        return record

    def value_in_file(self, record: str | None, name: str) -> Any:
        return self.in_file.get(record or "", {}).get(name)

    def type_in(self, record: str, values: Row) -> None:
        self.lines += [Edit(record, name, value, self.value_in_file(record, name)) for name, value in values.items()]

    def name_today(self, name: str) -> str:
        own = self.conversion.own_fields.get(name)
        return own.name if own else name


class _CycleWriter:
    def __init__(self, log: _Log, cycle: ShownCycle, decisions: list[_Journalled]) -> None:
        self._log = log
        self._cycle = cycle
        self._decisions = decisions
        self._retrieval = log.retrievals.get(cycle.id) or log.new_record(RETRIEVAL, {"cycle_id": cycle.id})
        self._embryos: dict[str, str] = {}  # their records, by ID

    def write(self) -> None:
        for name, embryo in self._cycle.embryos.items():
            self._write_embryo(name, embryo)
        for row in self._cycle.rows:
            self._write_row(row)
        for made in self._decisions:
            if made.withdrawal:
                self._write_withdrawn(made, made.withdrawal)
        for outcome in self._cycle.outcomes_not_shown:  # kept in the history, and still not shown
            record = self._new_transfer()
            self._log.type_in(record, outcome)
            self._log.lines += [Edit(record, name, takes_back=True) for name in outcome]

    def _new_transfer(self) -> str:
        return self._log.new_record(TRANSFER, {OF_RETRIEVAL: self._retrieval})

    def _write_embryo(self, embryo_id: str, embryo: ShownRow) -> None:
        log = self._log
        record = log.imported(EMBRYO, embryo)
        record = record or log.new_record(EMBRYO, {"embryo_id": embryo_id, OF_RETRIEVAL: self._retrieval})
        self._embryos[embryo_id] = record
        for former_name, value in embryo.typed.items():
            if former_name.startswith(overriding("")):
                continue
            name = log.name_today(former_name)
            seen = log.value_in_file(record, name)
            if file_prevails(name, seen, value):  # unless the entry noted it, the file said so only later
                seen = embryo.typed.get(overriding(name))
            log.lines.append(Edit(record, name, value, seen))

    def _write_row(self, row: ShownRow) -> None:
        of_retrieval, of_transfer = self._parted(row)
        if row is self._cycle.rows[0]:
            self._log.type_in(self._retrieval, of_retrieval)
        if not (of_transfer or row.decisions):
            return
        record = self._log.imported(TRANSFER, row)
        if record is None or self._has_other_embryos(row):
            record = self._new_transfer()
        if row.decisions and not self._log.value_in_file(record, "transfer_date"):
            # The decision gives its own date, which then goes with it if it is withdrawn.
            of_transfer.pop("transfer_date", None)
        self._log.type_in(record, of_transfer)
        for decided in row.decisions:
            self._write_decided(record, decided)

    def _has_other_embryos(self, row: ShownRow) -> bool:
        """Format 1 let a decision replace the file's transfer of that day. Both stay, so that no embryo comes back."""
        if not row.decisions:
            return False
        rows = self._log.conversion.former.row_of_embryo
        listed = {
            name
            for name, embryo in self._cycle.embryos.items()
            if embryo.in_file.get("transferred") == YES and rows[embryo.place] == row.place
        }
        return bool(listed) and listed.isdisjoint(row.decisions[0]["embryos"])

    def _parted(self, row: ShownRow) -> tuple[Row, Row]:
        """What the entries made of a row, by today's field names: the retrieval's part, and the transfer's."""
        of_retrieval: Row = {}
        of_transfer: Row = {}
        fields = self._log.conversion.record.fields
        for former_name, value in _entered(row).items():
            name = self._log.name_today(former_name)
            if name in OF_EITHER_LEVEL and self._is_of_transfer(row, name):
                of_transfer[OF_EITHER_LEVEL[name]] = value
            elif name in fields and fields[name].level == TRANSFER:
                of_transfer[name] = value
            else:
                if former_name in row.typed:
                    of_retrieval[name] = value
                if self._differs_by_transfer(name):
                    of_transfer[at_each_transfer(FIELDS[name]).name] = value
        return of_retrieval, of_transfer

    def _is_of_transfer(self, row: ShownRow, name: str) -> bool:
        """A value goes where the file's went. With none there, a first, fresh transfer's hormone is the trigger's."""
        if name == "date" or row is not self._cycle.rows[0]:  # only a decision gave a date
            return True
        if name in row.in_file:
            return self._log.value_in_file(self._retrieval, name) is None
        return row.values.get("frozen_transfer") == YES

    def _differs_by_transfer(self, name: str) -> bool:
        """Whether the file gave this cycle's transfers their own values of a retrieval's field."""
        if name not in FIELDS or name in OF_EITHER_LEVEL:
            return False
        return len({row.in_file[name] for row in self._cycle.rows if name in row.in_file}) > 1

    def _write_decided(self, record: str, decided: Entry) -> None:
        told = {"transfer_date": decided["values"]["date"]}
        self._write_decision(record, self._decisions[decided["place"]], decided["embryos"], told)

    def _write_withdrawn(self, made: _Journalled, withdrawal: Row) -> None:
        record = self._new_transfer()
        chosen = made.decision["chosen"]
        # If one has since been removed or renamed, the decision is shown with the IDs that it was made with.
        self._write_decision(record, made, chosen if set(chosen) <= set(self._embryos) else [], {})
        name = f"{WITHDRAWAL}{made.number}"
        who = withdrawal["made_by"]
        self._log.lines.append(Edit(record, name, withdrawal["reason"], who=who, when=withdrawal["made_at"]))

    def _write_decision(self, record: str, made: _Journalled, embryo_ids: Sequence[str], told: Row) -> None:
        decision: Row = made.decision | {"in_finished_words": True}
        decision["stored_sheet"] = decision.pop("sheet")
        embryos = [self._embryos[name] for name in embryo_ids]
        value = {"embryos": embryos, "transfer": told, "decision": to_stored(decision)}
        name = f"{DECISION}{made.number}"
        self._log.lines.append(Edit(record, name, value, who=decision["made_by"], when=decision["made_at"]))


def _entered(row: ShownRow) -> Row:
    """The values that were typed or that differ from the file's. A decision's copy of the file's is neither."""
    return {
        name: value
        for name, value in row.values.items()
        if name not in _NOT_TYPED
        and (value != row.in_file.get(name) or (name in row.typed and name not in AT_TRANSFER))
    }
