"""Applying what was entered by hand. Entries are kept apart from imported data, so that no import can lose them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

import pandas as pd

from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.cohort import OF_TRANSFER, Cohort, Entry
from reprodesk.engine.embryo.data.fields import EXCLUDING, NO, YES
from reprodesk.engine.workspace.merging import Changes

Record = dict[str, Any]
_ROW = " row"  # on an embryo: the record of its transfer. No header can have this name.


def blank_entry() -> Entry:
    return {"cycle": {}, "coming": {}, "coming_after": 0, "embryos": {}, "transfers": []}


def empty_cohort() -> Cohort:
    return Cohort.of(pd.DataFrame(), pd.DataFrame())


def records(frame: pd.DataFrame) -> list[Record]:
    """Without their blanks."""
    return [{name: value for name, value in row.items() if not is_missing(value)} for row in frame.to_dict("records")]


def lifting(name: str) -> str:
    """The key under which an entry notes the file's result that it was knowingly typed over."""
    return f" lifts {name}"  # as written


def file_prevails(name: str, theirs: Any, ours: Any) -> bool:
    """Over an entry made before it: a bar does, and so does a PGT result that is worse or was awaited."""
    if theirs in EXCLUDING.get(name, ()):
        return True
    awaited = ours == "pending" and theirs in ("euploid", "no result")  # as written
    return name == "pgt" and ours not in EXCLUDING[name] and (theirs == "mosaic" or awaited)


class _Cycle:
    """One cycle, as records that an entry changes."""

    def __init__(self, cycle_id: str) -> None:
        self.id = cycle_id
        self.rows: list[Record] = []
        self.embryos: dict[str, Record] = {}
        self._unclaimed: list[Record] = []  # the file's transfers that no decision has been matched with
        self.overruled: list[tuple[str, str, Any, Any]] = []  # the record, the field, the file's value, the entry's

    def _set(self, record: Record, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            theirs = record.get(name)
            if file_prevails(name, theirs, value) and values.get(lifting(name)) != theirs:
                continue
            if theirs not in (None, value):
                which = f"{self.id} #{record['embryo_id']}" if "embryo_id" in record else self.id
                self.overruled.append((which, name, theirs, value))
            record[name] = value

    def _coming(self) -> Record:
        if self.rows[-1].get("n_transferred"):
            self.rows.append({name: value for name, value in self.rows[-1].items() if name not in OF_TRANSFER})
            self.rows[-1]["frozen_transfer"] = YES
        return self.rows[-1]

    def _row_for(self, transfer: Record) -> Record | None:
        """Matched by its embryos, since a later export may give a transfer any ID."""
        shared = (self.embryos[each].get(_ROW) for each in transfer["embryos"] if each in self.embryos)
        same_day = (row for row in self._unclaimed if row.get("date", 0) == transfer["values"].get("date"))
        if transfer["decided"]:
            return next(filter(None, shared), None) or next(same_day, None) or self._coming()
        named = (row for row in self.rows if row.get("transfer_id") == transfer["id"] and row.get("n_transferred"))
        return next(filter(None, shared), None) or next(named, None)

    def apply(self, entry: Entry) -> None:
        self.rows = self.rows or [{"cycle_id": self.id}]
        earlier = min((each["earlier"] for each in entry["transfers"] if each["decided"]), default=len(self.rows))
        self._unclaimed = [row for row in self.rows if row.get("n_transferred")][earlier:]
        listed = set(self.embryos)
        for embryo_id, values in entry["embryos"].items():
            self._set(self.embryos.setdefault(embryo_id, {"cycle_id": self.id, "embryo_id": embryo_id}), values)
        if listed and (only_typed := [name for name in self.embryos if name not in listed]):
            lacking = tr("no {embryo_ids}", embryo_ids=", ".join(only_typed))
            self.overruled.append((self.id, "embryo_id", lacking, tr("kept; rename any that the file calls otherwise")))
        # A transfer that the file has gained since a decision may be that same one, with another embryo marked.
        if sum(map(self._apply_transfer, entry["transfers"])) and self._unclaimed:
            self.overruled.append(
                (self.id, "transferred", tr("another embryo"), tr("as decided; both transfers are kept"))
            )
        if entry["coming"]:  # the file may since have recorded that transfer as done
            done = [row for row in self.rows if row.get("n_transferred")][entry["coming_after"] :]
            self._set(done[0] if done else self._coming(), entry["coming"])
        for row in self.rows:
            self._set(row, entry["cycle"])
        if len(self.rows) > 1:
            unused = (name for name in map(str, count(1)) if all(row.get("transfer_id") != name for row in self.rows))
            for row in self.rows:
                row["transfer_id"] = row.get("transfer_id") or next(unused)

    def _apply_transfer(self, transfer: Record) -> bool:
        """Returns whether it is one that the file lacks."""
        row = self._row_for(transfer)
        if row is None:
            return False
        values, is_new = dict(transfer["values"]), not row.get("n_transferred")
        if transfer["decided"]:
            self._unclaimed = [each for each in self._unclaimed if each is not row]
            if is_new:  # what was there was a plan, which the decision replaces
                row.update(values, n_transferred=None)
            values["n_transferred"] = float(len(transfer["embryos"]))
            for embryo_id, embryo in self.embryos.items():
                if embryo_id in transfer["embryos"]:
                    embryo.update({_ROW: row, "transferred": YES, "status": "transferred"})
                elif _ROW not in embryo or embryo[_ROW] is row:
                    embryo.pop(_ROW, None)
                    self._set(embryo, {"transferred": NO})
        self._set(row, values)
        if row.get("pregnant") == YES:
            row["n_implanted"] = min(row.get("n_implanted") or 0, row["n_transferred"]) or None
        return is_new


def _applied(cohort: Cohort, entries: Mapping[str, Entry]) -> Iterable[_Cycle]:
    part = cohort.part(cohort.cycles["cycle_id"].isin(list(entries)).to_numpy())
    cycles, rows = {cycle_id: _Cycle(cycle_id) for cycle_id in entries}, records(part.cycles)
    for row in rows:
        cycles[row["cycle_id"]].rows.append(row)
    for embryo, place in zip(records(part.embryos), part.cycle_of_embryo, strict=True):
        link = {_ROW: rows[place]} if embryo.get("transferred") == YES else {}
        cycles[embryo["cycle_id"]].embryos[embryo["embryo_id"]] = embryo | link
    for cycle_id, entry in entries.items():
        cycles[cycle_id].apply(entry)
    return cycles.values()


def with_entries(imported: Cohort, entries: Mapping[str, Entry]) -> Cohort:
    if not entries:
        return imported
    changed, rest = (
        _applied(imported, entries),
        imported.part(~imported.cycles["cycle_id"].isin(list(entries)).to_numpy()),
    )
    cycles = pd.DataFrame([row for cycle in changed for row in cycle.rows])
    embryos = pd.DataFrame(
        [
            each | {"transfer_id": each.get(_ROW, {}).get("transfer_id")}
            for cycle in changed
            for each in cycle.embryos.values()
        ]
    )
    cycles, embryos = (pd.concat(pair, ignore_index=True) for pair in ((rest.cycles, cycles), (rest.embryos, embryos)))
    cohort = Cohort.of(cycles, embryos, imported.own_fields, imported.simulated, imported.numbered_by_row)
    return replace(cohort, by_hand=(imported, entries))


class _Conflicts(Changes):
    @property
    def sentence(self) -> str:
        return tr(
            "The file disagrees with {values} entered by hand, which will be kept.",
            values=counted(len(self.cells), "value"),
        )


def conflicts(imported: Cohort, entries: Mapping[str, Entry], cycle_ids: Collection[str]) -> list[Changes]:
    """Where a file says one thing and an entry another."""
    cells = defaultdict(list)
    for cycle in _applied(imported, {name: entry for name, entry in entries.items() if name in cycle_ids}):
        for record, name, theirs, ours in cycle.overruled:
            field = imported.fields[name]
            was = tr("{value} in the file", value=field.show(theirs))
            row = record, field.label, was, tr("{value}, entered by hand", value=field.show(ours))
            for heading, text in zip((tr("Record"), tr("Field"), tr("Was"), tr("Becomes")), row, strict=True):
                cells[heading].append(text)
    return [_Conflicts("entry", 0, 0, 0, 0, 0, pd.DataFrame(cells))] if cells else []
