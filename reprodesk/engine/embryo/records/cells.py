"""The record's cells as the shared Data page reaches them: by a row of the flat table, or by a record's name."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import TRANSFER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, rows_of
from reprodesk.engine.embryo.records.differences import names_of
from reprodesk.engine.embryo.records.edits import as_logged, cycle_with_edits
from reprodesk.engine.embryo.records.overriding import overridden_exclusions
from reprodesk.engine.embryo.records.typed_cells import NOT_TYPED, CycleEditor
from reprodesk.engine.embryo.records.typed_index import DECISION, OF_RETRIEVAL, SAME_AS, level_and_key, record_name
from reprodesk.engine.workspace.edit_log import Change, Edit, EditLog


def rows_on_screen(record: Record) -> pd.DataFrame:
    """The flat table, with no transfer's date or outcome beside an embryo that was not in it."""
    names = [name for name, field in record.fields.items() if field.level == TRANSFER and name in record.flat]
    return record.flat.assign(**{name: record.flat[name].mask(record.passed_over) for name in names})


def cell_at(record: Record, row: int, name: str) -> str | None:
    if name in NOT_TYPED:
        return None
    level = record.fields[name].level
    if level == TRANSFER and record.passed_over[row]:
        return None
    place = record.flat_rows[level][row]
    return record_name(level, record.by_level[level][KEY][place]) if place >= 0 else None


def _row_of(record: Record, name: str) -> tuple[str, int]:
    level, key = level_and_key(name)
    rows = np.flatnonzero(record.by_level[level][KEY].to_numpy() == key)
    return level, int(rows[0]) if len(rows) else -1


def name_of(record: Record, name: str) -> str:
    level, row = _row_of(record, name)
    if row < 0:
        return tr("removed##record")
    cycle = record.cycle(record.by_level[level]["cycle_id"][row])
    return str(names_of(cycle, level)[_row_of(cycle, name)[1]])


def _editor(record: Record, log: EditLog, name: str) -> CycleEditor:
    level, row = _row_of(record, name)
    if row < 0:
        raise Refusal(tr("That cannot be corrected here."))
    return CycleEditor(cycle_with_edits(record.imported, log, record.by_level[level]["cycle_id"][row]), log)


def changes_for(record: Record, log: EditLog, name: str, field: str, text: str) -> list[Change]:
    return _editor(record, log, name).type_in(name, {record.fields[field]: text})


def value_in_file(record: Record, name: str, field: str) -> Any:
    level, row = _row_of(record.imported, name)
    return as_logged(rows_of(record.imported.by_level[level].iloc[[row]])[0], field) if row >= 0 else None


def taking_back(record: Record, log: EditLog, name: str, field: str) -> list[Change]:
    return _editor(record, log, name).take_back(name, [field])


def for_export(line: Edit) -> tuple[str, Any]:
    if line.field.startswith(DECISION):
        return line.field.strip(), ", ".join(line.value["decision"]["chosen"])
    if line.field in (OF_RETRIEVAL, SAME_AS):
        return tr("added by hand") if line.field == OF_RETRIEVAL else tr("joined to an imported embryo"), None
    return line.field.strip(), line.value


def doubt_about(record: Record, log: EditLog, changes: Sequence[Change]) -> str:
    return overridden_exclusions(_editor(record, log, changes[0].record), changes) if changes else ""
