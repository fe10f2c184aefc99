"""What was typed in format 1, applied by format 1's rules. These describe released files, so they never change.

Each cycle had one entry, a dictionary of:
  cycle         values for all its rows
  embryos       values by embryo ID
  transfers     each with its `embryos` and `values`, and either `decided` here or an outcome for the file's `id`
  coming        values for the transfer after the first `coming_after`
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.embryo.data.fields import NO, YES
from reprodesk.engine.embryo.data.tables import Row, rows_of
from reprodesk.engine.embryo.records.format_1.tables import FormerTables

Entry = Mapping[str, Any]
AT_TRANSFER = ("date", "endometrium", "estradiol", "progesterone", "frozen_transfer")
_OF_ONE_ROW = ("transfer_id", *AT_TRANSFER, "n_transferred", "pregnant", "n_implanted")
_EXCLUDING = {"pgt": ("aneuploid", "affected"), "status": ("transferred", "arrested", "discarded")}


@dataclass(eq=False)
class ShownRow:
    """A row of `cycles` or of `embryos`, as format 1 showed it."""

    values: Row
    in_file: Row = field(default_factory=dict)
    place: int | None = None  # in the imported table
    typed: Row = field(default_factory=dict)
    transfer: "ShownRow | None" = None  # of an embryo
    decisions: list[Entry] = field(default_factory=list)  # of a transfer: those of the entry's `transfers`

    @property
    def is_done(self) -> bool:
        return bool(self.values.get("n_transferred"))

    def type_in(self, typed: Mapping[str, Any]) -> None:
        for name, value in typed.items():
            theirs = self.values.get(name)
            if not _file_prevailed(name, theirs, value) or typed.get(overriding(name)) == theirs:
                self.values[name] = value
        self.typed.update(typed)


def overriding(name: str) -> str:
    """The key under which an entry noted the file's exclusion that it was knowingly typed over."""
    return f" lifts {name}"  # as written


def _file_prevailed(name: str, theirs: Any, ours: Any) -> bool:
    if theirs in _EXCLUDING.get(name, ()):
        return True
    awaited = ours == "pending" and theirs in ("euploid", "no result")  # as written
    return name == "pgt" and ours not in _EXCLUDING[name] and (theirs == "mosaic" or awaited)


class ShownCycle:
    """One cycle: the file's rows of it, which `apply` then changes as its entry says."""

    def __init__(self, cycle_id: str) -> None:
        self.id = cycle_id
        self.rows: list[ShownRow] = []
        self.embryos: dict[str, ShownRow] = {}
        self.outcomes_not_shown: list[Row] = []  # typed for transfers that the data no longer has
        self._unclaimed: list[ShownRow] = []  # the file's transfers that a decision may turn out to be

    def apply(self, entry: Entry) -> None:
        self.rows = self.rows or [ShownRow({"cycle_id": self.id})]
        before_deciding = [each["earlier"] for each in entry["transfers"] if each["decided"]]
        self._unclaimed = self._done()[min(before_deciding, default=len(self.rows)) :]
        for name, values in entry["embryos"].items():
            self.embryos.setdefault(name, ShownRow({"cycle_id": self.id, "embryo_id": name})).type_in(values)
        for transfer in entry["transfers"]:
            if transfer["decided"]:
                self._apply_decision(transfer)
            else:
                self._apply_outcome(transfer)
        if entry["coming"]:
            done_since = self._done()[entry["coming_after"] :]
            row = done_since[0] if done_since else self._coming()
            row.type_in(entry["coming"])
        for row in self.rows:
            row.type_in(entry["cycle"])
        if len(self.rows) > 1:
            self._number_transfers()

    def _done(self) -> list[ShownRow]:
        return [row for row in self.rows if row.is_done]

    def _coming(self) -> ShownRow:
        if self.rows[-1].is_done:
            shared = {name: value for name, value in self.rows[-1].values.items() if name not in _OF_ONE_ROW}
            self.rows.append(ShownRow(shared | {"frozen_transfer": YES}))
        return self.rows[-1]

    def _sharing_an_embryo(self, transfer: Entry) -> ShownRow | None:
        rows = (self.embryos[name].transfer for name in transfer["embryos"] if name in self.embryos)
        return next(filter(None, rows), None)

    def _apply_decision(self, transfer: Entry) -> None:
        same_day = (row for row in self._unclaimed if row.values.get("date") == transfer["values"]["date"])
        row = self._sharing_an_embryo(transfer) or next(same_day, None) or self._coming()
        self._unclaimed = [each for each in self._unclaimed if each is not row]
        row.decisions.append(transfer)
        row.values["n_transferred"] = float(len(transfer["embryos"]))
        for name, embryo in self.embryos.items():
            if name in transfer["embryos"]:
                embryo.transfer = row
                embryo.values.update(transferred=YES, status="transferred")
            elif embryo.transfer in (None, row):
                embryo.transfer = None
                embryo.values.update(transferred=NO)
        _type_into_transfer(row, transfer["values"])

    def _apply_outcome(self, transfer: Entry) -> None:
        named = (row for row in self._done() if row.values.get("transfer_id") == transfer["id"])
        if row := self._sharing_an_embryo(transfer) or next(named, None):
            _type_into_transfer(row, transfer["values"])
        elif transfer["values"]:
            self.outcomes_not_shown.append(transfer["values"])

    def _number_transfers(self) -> None:
        in_use = {row.values.get("transfer_id") for row in self.rows}
        unused = (name for name in map(str, count(1)) if name not in in_use)
        for row in self.rows:
            row.values["transfer_id"] = row.values.get("transfer_id") or next(unused)


def _type_into_transfer(row: ShownRow, typed: Mapping[str, Any]) -> None:
    row.type_in(typed)
    values = row.values
    if values.get("pregnant") == YES:  # then 0 sacs was from an earlier outcome, and the number is not known
        values["n_implanted"] = min(values.get("n_implanted") or 0, values["n_transferred"]) or None


def replayed(imported: FormerTables, entries: Mapping[str, Entry]) -> list[ShownCycle]:
    """The cycles that have an entry."""
    cycles = {cycle_id: ShownCycle(cycle_id) for cycle_id in entries}
    rows = _rows_of_cycles(imported.cycles, list(entries))
    for row in rows.values():
        cycles[row.values["cycle_id"]].rows.append(row)
    for place, embryo in _rows_of_cycles(imported.embryos, list(entries)).items():
        if embryo.values.get("transferred") == YES:
            embryo.transfer = rows[imported.row_of_embryo[place]]
        cycles[embryo.values["cycle_id"]].embryos[embryo.values["embryo_id"]] = embryo
    for cycle_id, entry in entries.items():
        cycles[cycle_id].apply(entry)
    return list(cycles.values())


def _rows_of_cycles(table: pd.DataFrame, cycle_ids: list[str]) -> dict[int, ShownRow]:
    places = np.flatnonzero(table["cycle_id"].isin(cycle_ids)).tolist()
    rows = zip(places, rows_of(table.iloc[places]), strict=True)
    return {place: ShownRow(dict(values), values, place) for place, values in rows}


def with_entries(imported: FormerTables, cycles: list[ShownCycle]) -> FormerTables:
    """All that format 1 showed, and would have trained on."""
    rest = imported.part(~imported.cycles["cycle_id"].isin([cycle.id for cycle in cycles]).to_numpy())
    rows = [row.values for cycle in cycles for row in cycle.rows]
    embryos = [
        embryo.values | {"transfer_id": embryo.transfer.values.get("transfer_id") if embryo.transfer else None}
        for cycle in cycles
        for embryo in cycle.embryos.values()
    ]
    return replace(
        rest,
        cycles=pd.concat([rest.cycles, pd.DataFrame(rows)], ignore_index=True),
        embryos=pd.concat([rest.embryos, pd.DataFrame(embryos)], ignore_index=True),
    ).tidied()
