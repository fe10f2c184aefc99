"""Turning what was typed in format 1, one document for each cycle and a journal of decisions, into lines of the log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from reprodesk.engine.core.stored_text import to_stored
from reprodesk.engine.embryo.data.fields import EMBRYO, RETRIEVAL, TRANSFER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, Row, rows_of
from reprodesk.engine.embryo.records.edits import NOTHING, file_prevails
from reprodesk.engine.embryo.records.format_1 import OF_EITHER_LEVEL
from reprodesk.engine.embryo.records.typed_index import DECISION, OF_RETRIEVAL, WITHDRAWAL, record_name
from reprodesk.engine.workspace.edit_log import Edit


def edits_from(imported: Record, entries: Mapping[str, Any], journal: Sequence[Any]) -> list[Edit]:
    """Format 1 kept who and when only for decisions, so the other lines have neither."""
    lines, counts, decisions = list[Edit](), dict.fromkeys((RETRIEVAL, EMBRYO, TRANSFER), 0), _by_cycle(journal)
    for cycle_id, entry in entries.items():
        cycle = (
            imported.cycle(cycle_id)
            if cycle_id in imported.cycle_ids
            else replace(NOTHING, own_fields=imported.own_fields)
        )
        lines += _Entry(cycle_id, cycle, counts).converted(entry, decisions.get(cycle_id, []))
    return lines


def _by_cycle(journal: Sequence[Any]) -> dict[str, list[Row]]:
    """Each cycle's decisions in order, numbered through the workspace, each with its withdrawal if it has one."""
    found: dict[str, list[Row]] = {}
    for number, line in enumerate(journal, 1):
        if decision := line.get("Decision"):  # as written
            found.setdefault(decision["cycle_id"], []).append({"number": number, "decision": decision})
        else:
            withdrawal = line["Withdrawal"]  # as written
            found[withdrawal["cycle_id"]][withdrawal["decision"]]["withdrawal"] = withdrawal
    return found


class _Entry:
    def __init__(self, cycle_id: str, cycle: Record, counts: dict[str, int]) -> None:
        self._cycle, self._counts, self._lines = cycle, counts, list[Edit]()
        self._in_file = {
            record_name(level, row[KEY]): row for level, table in cycle.by_level.items() for row in rows_of(table)
        }
        self._embryos = {row["embryo_id"]: record for record, row in self._in_file.items() if "embryo_id" in row}
        transfers = [record_name(TRANSFER, key) for key in cycle.transfers[KEY]]
        self._done = [record for record, done in zip(transfers, cycle.done, strict=True) if done]
        self._coming = next((record for record in transfers if record not in self._done), None)
        self._claimed: set[str] = set()
        self._retrieval = next(iter(self._in_file), None) or self._new(RETRIEVAL, cycle_id=cycle_id)

    def _new(self, level: str, **values: str) -> str:
        self._counts[level] -= 1
        record = record_name(level, self._counts[level])
        if level != RETRIEVAL:
            values[OF_RETRIEVAL] = self._retrieval
        self._lines += [Edit(record, name, value) for name, value in values.items()]
        return record

    def converted(self, entry: Mapping[str, Any], decisions: list[Row]) -> list[Edit]:
        for name, values in entry["embryos"].items():
            if name not in self._embryos:
                self._embryos[name] = self._new(EMBRYO, embryo_id=name)
            self._set(self._embryos[name], values or {})
        for transfer in entry["transfers"]:
            if transfer["decided"]:
                self._decided(transfer, decisions[transfer["place"]])
            else:
                self._set_of_transfer(self._in_the_file(transfer) or self._new(TRANSFER), transfer["values"])
        for each in [each for each in decisions if "withdrawal" in each]:
            self._withdrawn(each)
        if entry["coming"]:
            since = self._done[entry["coming_after"] :]
            self._set_of_transfer(since[0] if since else self._next_transfer(), entry["coming"])
        at_transfer = {name: value for name, value in entry["cycle"].items() if self._level(name) == TRANSFER}
        self._set(self._retrieval, {name: value for name, value in entry["cycle"].items() if name not in at_transfer})
        for record in self._done:
            self._set(record, at_transfer)
        return self._lines

    def _level(self, name: str) -> str:
        return self._cycle.fields[name].level if name in self._cycle.fields else RETRIEVAL

    def _set(self, record: str, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            in_file = self._in_file.get(record, {}).get(name)
            if name.startswith(" ") or value == in_file:
                continue
            # An entry that did not note the exclusion that it overrode was made before the file had it.
            seen = values.get(f" lifts {name}") if file_prevails(name, in_file, value) else in_file  # as written
            self._lines.append(Edit(record, name, value, seen))

    def _set_of_transfer(self, record: str, values: Mapping[str, Any]) -> None:
        """A hormone was the trigger's at a first, fresh transfer, and the transfer's own at any other."""
        is_first = record in self._done[:1] or not self._done
        at_trigger = is_first and values.get("frozen_transfer") != "yes"
        self._set(
            self._retrieval, {name: value for name, value in values.items() if name in OF_EITHER_LEVEL and at_trigger}
        )
        own = {
            OF_EITHER_LEVEL.get(name, name): value
            for name, value in values.items()
            if name not in OF_EITHER_LEVEL or not at_trigger
        }
        if (
            own.get("pregnant") == "yes"
            and "n_implanted" not in own
            and self._in_file.get(record, {}).get("n_implanted") == 0
        ):
            own["n_implanted"] = None
        self._set(record, own)

    def _next_transfer(self) -> str:
        self._coming = self._coming or self._new(TRANSFER)
        return self._coming

    def _in_the_file(self, transfer: Mapping[str, Any]) -> str | None:
        rows = (self._in_file.get(self._embryos.get(name, ""), {}) for name in transfer["embryos"])
        shared = (record_name(TRANSFER, row[IN_TRANSFER]) for row in rows if IN_TRANSFER in row)
        unclaimed = [
            record
            for record in self._done[transfer.get("earlier", 0) :]
            if record in self._in_file and record not in self._claimed
        ]
        if transfer["decided"]:
            dates = dict(zip(self._cycle.transfers[KEY], self._cycle.transfer_dates, strict=True))
            listed = {row.get(IN_TRANSFER) for row in self._in_file.values()}
            keys = {record: self._in_file[record][KEY] for record in unclaimed}
            alike = (
                record for record, key in keys.items() if dates[key] == transfer["values"]["date"] and key not in listed
            )
        else:
            alike = (record for record in unclaimed if self._in_file[record].get("transfer_id") == transfer["id"])
        return next(shared, None) or next(alike, None)

    def _decided(self, transfer: Mapping[str, Any], made: Row) -> None:
        values = dict(transfer["values"])
        told = {"transfer_date": values.pop("date")}
        if (record := self._in_the_file(transfer)) is None:
            record, self._coming = self._next_transfer(), None
            self._done.append(record)
        self._claimed.add(record)
        self._set_of_transfer(record, values)
        self._add_decision(record, transfer["embryos"], told, made)

    def _withdrawn(self, made: Row) -> None:
        record, withdrawal = self._new(TRANSFER), made["withdrawal"]
        self._add_decision(record, made["decision"]["chosen"], {}, made)
        name = f"{WITHDRAWAL}{made['number']}"
        self._lines.append(
            Edit(record, name, withdrawal["reason"], who=withdrawal["made_by"], when=withdrawal["made_at"])
        )

    def _add_decision(self, record: str, embryos: Sequence[str], told: Row, made: Row) -> None:
        decision: Row = made["decision"] | {"in_finished_words": True}
        decision["stored_sheet"] = decision.pop("sheet")
        chosen = [self._embryos[name] for name in embryos if name in self._embryos]
        value = {"embryos": chosen, "transfer": told, "decision": to_stored(decision)}
        self._lines.append(
            Edit(record, f"{DECISION}{made['number']}", value, who=decision["made_by"], when=decision["made_at"])
        )
