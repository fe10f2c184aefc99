"""Applying the edit log to the imported record. The two are kept apart, so that no import can lose what was typed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Field, Kind, band_of, is_missing
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EMBRYO, FIELDS, NO, RETRIEVAL, TRANSFER
from reprodesk.engine.embryo.data.pgt import IN_ORDER_OF_WEIGHT, WORDS_OF
from reprodesk.engine.embryo.data.record import Record, empty_record
from reprodesk.engine.embryo.data.tables import (
    IN_TRANSFER,
    KEY,
    Row,
    column,
    numbers_of,
    rows_of,
    taken,
    with_rows,
    words_of,
)
from reprodesk.engine.embryo.ranking.eligibility import Effect, cycle_alone, effect_of
from reprodesk.engine.embryo.records.typed_index import LEVELS, Choice, TypedIndex, index_of
from reprodesk.engine.sheets.numbers import read_number
from reprodesk.engine.workspace.edit_log import Edit, EditLog

NOTHING = empty_record()


def with_edits(imported: Record | None, log: EditLog) -> Record | None:
    index = index_of(log)
    if not log.standing:
        return imported
    record = _Applying(imported or NOTHING, index, index.typed_cycles).result()
    return record if len(record.retrievals) else None


def cycle_with_edits(imported: Record | None, log: EditLog, cycle_id: str) -> Record:
    """One cycle as it is now, in a time that hardly grows with the imported data."""
    imported = imported or NOTHING
    index = index_of(log)
    is_typed = _is_only_typed(imported, index, cycle_id)
    # A decision for another retrieval's embryo changes the transfer that the two share.
    shares = index.has_choice_across_retrievals or (not is_typed and len(imported.sharing_transfers_with(cycle_id)) > 1)
    if shares:
        return cycle_among(patient_with_edits(imported, log, cycle_id), log, cycle_id)
    if is_typed:
        return _Applying(_without_rows(imported), index, {cycle_id: index.typed_cycles[cycle_id]}).result()
    return _Applying(imported.cycle(cycle_id), index, {}).result()


def cycle_among(patient: Record, log: EditLog, cycle_id: str) -> Record:
    """As `cycle_with_edits`, from a patient's record to which the log has been applied already."""
    if len(patient.retrievals) == 1:
        return patient
    imported = patient.imported
    alone = _without_rows(imported) if _is_only_typed(imported, index_of(log), cycle_id) else imported.cycle(cycle_id)
    return replace(patient.cycle(cycle_id), before_edits=alone)


def _is_only_typed(imported: Record, index: TypedIndex, cycle_id: str) -> bool:
    return cycle_id in index.typed_cycles and cycle_id not in imported.cycle_ids


def patient_with_edits(imported: Record | None, log: EditLog, cycle_id: str) -> Record:
    """All the cycles of that one's patient as they are now, and any others that a transfer ties to them."""
    imported = imported or NOTHING
    index = index_of(log)
    cycle_ids = _cycles_of_its_patient(imported, index, cycle_id)
    in_files = [each for each in cycle_ids if each in imported.cycle_ids or each not in index.typed_cycles]
    typed = {each: index.typed_cycles[each] for each in cycle_ids if each not in in_files}
    rows = sorted({row for each in in_files for row in imported.sharing_transfers_with(each).tolist()})
    part = imported.of_retrievals(np.array(rows, np.intp)) if rows else _without_rows(imported)
    return _Applying(part, index, typed).result()


def one_cycle_of(patient: Record, cycle_id: str) -> Record:
    """Which still knows what the files said."""
    if len(patient.retrievals) == 1:
        return patient
    return replace(cycle_alone(patient, cycle_id), before_edits=patient.before_edits)


def _without_rows(imported: Record) -> Record:
    return replace(NOTHING, own_fields=imported.own_fields, simulated=imported.simulated)


def _cycles_of_its_patient(imported: Record, index: TypedIndex, cycle_id: str) -> list[str]:
    retrievals = imported.retrievals
    typed = index.patients_typed
    keys = numbers_of(retrievals, KEY)
    names = imported.cycle_ids
    in_file = words_of(retrievals, "patient_id")
    if cycle_id in names:
        row = names.get_loc(cycle_id)
        patient = typed.get(keys[row], in_file[row])
    else:
        patient = typed.get(index.typed_cycles.get(cycle_id, np.nan))
    if is_missing(patient):
        return [cycle_id]
    typed_as_hers = [key for key, each in typed.items() if each == patient]
    hers = ((in_file == patient) & ~np.isin(keys, list(typed))) | np.isin(keys, typed_as_hers)
    only_typed = [name for name, key in index.typed_cycles.items() if key in typed_as_hers and name not in names]
    return [*names[hers], *only_typed]


def file_prevails(name: str, theirs: Any, ours: Any) -> bool:
    """Over an entry made before it: what excludes an embryo or holds it does, and so does a weightier PGT result."""
    if name in IN_ORDER_OF_WEIGHT and effect_of(name, ours) < Effect.EXCLUDED:
        weights = (None, *IN_ORDER_OF_WEIGHT[name])
        return theirs == "affected" or weights.index(theirs) > weights.index(ours)
    if name in ("fertilisation", "mosaic_level"):  # which only go with the cells that the rule reads
        return theirs not in (None, "2PN", "low")
    return name not in BLASTOCYST and effect_of(name, theirs) >= max(effect_of(name, ours), Effect.ON_HOLD)


def as_logged(row: Mapping[str, Any], name: str) -> Any:
    """A cell as the log holds it: a band as its text, and anything else as its value."""
    return row.get(band_of(name), row.get(name))


def counts_still(edit: Edit, in_file: Any) -> bool:
    """False once the file has since said something that prevails. What was knowingly typed over stays so."""
    return in_file == edit.in_file or not file_prevails(edit.field, in_file, edit.value)


class _Applying:
    """The rows that the log touches, as dictionaries by level and key."""

    def __init__(self, imported: Record, index: TypedIndex, typed_cycles: Mapping[str, float]) -> None:
        self._imported = imported
        self._index = index
        self._fields = index.own_fields | imported.fields
        self._rows: dict[str, dict[float, Row]] = {}
        for level, table in imported.by_level.items():
            wanted = list(index.cells[level])
            if level == EMBRYO:
                wanted += [key for choice in index.standing_choices for key in choice.embryos]
            self._rows[level] = {row[KEY]: row for row in _rows_with_keys(table, wanted)}
        self._add_typed_records(typed_cycles)

    def _add_typed_records(self, typed_cycles: Mapping[str, float]) -> None:
        parents = _rows_with_keys(self._imported.retrievals, list(self._index.typed_under))
        cycle_ids = {row[KEY]: row["cycle_id"] for row in parents}
        for cycle_id, key in typed_cycles.items():
            row = self._rows[RETRIEVAL].setdefault(key, {KEY: key, "cycle_id": cycle_id})
            cycle_ids[key] = row["cycle_id"]
        for parent, cycle_id in cycle_ids.items():
            for level, key in self._index.typed_under.get(parent, ()):
                self._rows[level].setdefault(key, {KEY: key, "cycle_id": cycle_id})

    def result(self) -> Record:
        imported = self._imported
        if not any(self._rows.values()):
            return imported
        for level in LEVELS:
            for key, row in self._rows[level].items():
                self._type_into(row, self._index.cells[level].get(key, {}))
        decided = {cycle_id for choice in self._index.standing_choices if (cycle_id := self._carry_out(choice))}
        tables = {level: self._table(level) for level in LEVELS}
        embryos = tables[EMBRYO]
        if decided:
            passed_over = column(embryos, "transferred").isna() & column(embryos, "cycle_id").isin(decided)
            embryos = embryos.assign(transferred=column(embryos, "transferred").mask(passed_over, NO))
        own_fields = [field for name, field in self._fields.items() if name not in FIELDS]
        edited = Record.of(
            tables[RETRIEVAL], embryos, tables[TRANSFER], own_fields, imported.simulated, imported.numbered_by_row
        )
        return replace(edited, before_edits=imported)

    def _type_into(self, row: Row, cells: Mapping[str, Edit]) -> None:
        overruled = {name for name, edit in cells.items() if not counts_still(edit, as_logged(row, name))}
        overruled |= {WORDS_OF[name] for name in overruled if name in WORDS_OF}
        for name, edit in cells.items():
            if (field := self._fields.get(name)) and name not in overruled:
                row.update(_cell(field, edit.value))

    def _carry_out(self, choice: Choice) -> str | None:
        """An embryo that a file has in a transfer stays in that one, so none is ever in two. Returns the cycle's ID."""
        chosen = [self._rows[EMBRYO][key] for key in choice.embryos if key in self._rows[EMBRYO]]
        for embryo in chosen:
            embryo["status"] = "transferred"
        transfer = self._rows[TRANSFER].get(choice.transfer)
        if transfer is None:  # of another cycle
            return None
        for embryo in chosen:
            if embryo.setdefault(IN_TRANSFER, choice.transfer) == choice.transfer:
                for name, value in choice.made.value["transfer"].items():
                    transfer[name] = transfer.get(name) or value
        return str(transfer["cycle_id"])

    def _table(self, level: str) -> pd.DataFrame:
        table = self._imported.by_level[level]
        rows = list(self._rows[level].values())
        if not rows:
            return table
        if level == TRANSFER:  # one that was typed in and says nothing any more is gone
            rows = [row for row in rows if _says_anything(row)]
        untouched = ~np.isin(numbers_of(table, KEY), list(self._rows[level]))
        return with_rows(table, untouched, rows, self._fields)


def _rows_with_keys(table: pd.DataFrame, keys: list[float]) -> list[Row]:
    rows = np.flatnonzero(np.isin(numbers_of(table, KEY), keys))
    return rows_of(taken(table, rows)) if len(rows) else []


def _says_anything(row: Row) -> bool:
    return any(value is not None for name, value in row.items() if name not in (KEY, "cycle_id"))


def _cell(field: Field, logged: Any) -> Row:
    if field.kind is not Kind.NUMBER:
        return {field.name: logged}
    if isinstance(logged, str):
        try:
            return {field.name: read_number(logged, field).value, band_of(field.name): logged}
        except ValueError:  # typed for a model in which that column held words
            return {}
    return {field.name: logged, band_of(field.name): None}
