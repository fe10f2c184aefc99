"""Embryos with no IDs are numbered by row, which holds between files only if their rows are in one order."""

import numpy as np

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, places, taken
from reprodesk.engine.embryo.importing.gathering import cycle_tables, lists_embryos, name_cycles
from reprodesk.engine.sheets.plan import sheet_key
from reprodesk.engine.sheets.problems import Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_NAMING_AN_EMBRYO = ("embryo_id", "cycle_embryo_id", "patient_embryo_id")


def ask_about_row_order(record: Record, reading: Reading, held: Record | None) -> None:
    numbered = [typed for typed in cycle_tables(reading) if _is_numbered_by_row(typed)]
    if held is None or not numbered:
        return
    changed = _cycles_that_would_change(record, held)
    for typed in numbered:
        cycle_ids = typed.frame["cycle_id"]
        if len(rows := np.flatnonzero(cycle_ids.isin(changed) & typed.kept)):
            message = tr(
                "{name} has no embryo IDs, and would change embryos that the workspace has in {cycles}. In another "
                "order, one embryo would get another's grade or result. If you are not sure, add an Embryo ID column.",
                name=typed.table.grid.name,
                cycles=name_cycles(cycle_ids[rows]),
            )
            choices = {"same": tr("each cycle's rows are in the order of its embryos' numbers")}
            question = Question(sheet_key(typed.table.sheet, "row-order"), choices)
            reading.ask(message, question, typed.place("embryo_id", rows))


def _is_numbered_by_row(typed: TypedTable) -> bool:
    return lists_embryos(typed) and not any(field.name in _NAMING_AN_EMBRYO for field in typed.fields)


def _cycles_that_would_change(record: Record, held: Record) -> set[str]:
    """Of those with several embryos. One that says the same as the last import is in the same order."""
    theirs = record.embryos
    before = taken(held.imported.embryos, places(theirs[EMBRYO_ID], held.imported.embryos[EMBRYO_ID]))
    differs = np.zeros(len(theirs), bool)
    for name in [name for name in theirs if name in record.fields]:
        differs |= theirs[name].notna() & (theirs[name] != before.get(name))
    known = places(theirs[EMBRYO_ID], held.embryos[EMBRYO_ID]) >= 0
    sizes = held.embryos["cycle_id"].value_counts(sort=False)
    several = theirs["cycle_id"].duplicated(keep=False) | (theirs["cycle_id"].map(sizes) > 1)
    return set(theirs.loc[differs & known & several, "cycle_id"])
