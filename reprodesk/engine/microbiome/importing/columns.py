"""Columns whose headers alone do not say that they are IDs, sites or batches."""

import math
import re
from collections.abc import Sequence

import numpy as np

from reprodesk.engine.core.text import fold
from reprodesk.engine.microbiome.data.fields import BATCHES, FIELDS, SITES, WORDS, keys_of
from reprodesk.engine.microbiome.importing.amounts import number_in
from reprodesk.engine.sheets.grids import BLANK, cell_text
from reprodesk.engine.sheets.headers import header_key
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.words import says_nothing

_ROW_NAMES = re.compile(r"column[a-z]{1,3}|index|id|x|rowname|rownames|unnamed0")
ENDS = 40  # columns at either side of a table, where all but its taxa are
ROWS_LOOKED_AT = 200


def texts_of(table: Table, column: int) -> set[str]:
    return set(map(cell_text, table.distinct(column)[0])) - {""}


def is_free(assignment: Assignment) -> bool:
    return assignment.field is None and not assignment.chosen


def guess_fields(tables: Sequence[Table], assignments: Sequence[list[Assignment]]) -> None:
    """A column of sample IDs is known by matching another sheet's, and a column of sites by its words."""
    sheets = list(zip(tables, assignments, strict=True))
    for table, assigned in sheets:
        others = [sheet for sheet in sheets if sheet[0] is not table]
        taken = {each.target for each in assigned}
        free = [column for column, each in enumerate(assigned) if is_free(each)]
        ends = [column for column in free if column < ENDS or column >= len(assigned) - ENDS]
        guesses = {}
        if "sample_id" not in taken:
            guesses["sample_id"] = _sample_id_column(table, ends, _sample_ids_in(others), "patient_id" in taken)
        if "sample_type" not in taken:
            guesses["sample_type"] = _site_column(table, ends)
        for name, column in guesses.items():
            if column is not None and column in free:
                assigned[column] = Assignment(name, FIELDS[name])


def guess_batches(tables: Sequence[Table], assignments: Sequence[list[Assignment]]) -> None:
    """The likeliest header whose cells repeat, in every sheet that has it."""
    for name in BATCHES:
        if any(each.target == name for assigned in assignments for each in assigned):
            continue
        for key in map(header_key, WORDS[f"{name}_headers"]):
            found = [
                (assigned, table.keys.index(key))
                for table, assigned in zip(tables, assignments, strict=True)
                if key in table.keys and _repeats(table, table.keys.index(key))
            ]
            found = [(assigned, column) for assigned, column in found if is_free(assigned[column])]
            for assigned, column in found:
                assigned[column] = Assignment(name, FIELDS[name])
            if found:
                break


def _repeats(table: Table, column: int) -> bool:
    return 0 < 2 * len(texts_of(table, column)) <= int(np.count_nonzero(table.codes[:, column]))


def _sample_ids_in(sheets: Sequence[tuple[Table, list[Assignment]]]) -> set[str]:
    """Those of a column that is known to hold them, and of a first column that may."""
    ids = set()
    for table, assigned in sheets:
        for column, each in enumerate(assigned):
            if each.target == "sample_id" or (column == 0 and is_free(each)):
                ids |= texts_of(table, column)
    return ids


def _sample_id_column(table: Table, columns: list[int], ids_elsewhere: set[str], has_patients: bool) -> int | None:
    if "numotus" in table.keys and "group" in table.keys:  # mothur
        return table.keys.index("group")
    matches = {}
    for column in columns:
        texts = texts_of(table, column)
        never_repeats = len(texts) == np.count_nonzero(table.codes[:, column])
        if never_repeats and (column == 0 or not is_numeric(table, column)):
            matches[column] = len(ids_elsewhere & texts)
    best = max(matches, key=matches.__getitem__, default=0)
    if 2 * matches.get(best, 0) >= min(len(table.rows), len(ids_elsewhere)) > 0:
        return best
    if 0 in columns and _ROW_NAMES.fullmatch(table.keys[0]):
        only_counts_rows = has_patients and is_numeric(table, 0)
        return None if only_counts_rows else 0
    return None


def _site_column(table: Table, columns: list[int]) -> int | None:
    for column in columns:
        if table.keys[column] in keys_of("site_headers") and SITES.keys() & map(fold, texts_of(table, column)):
            return column
    return None


def is_numeric(table: Table, column: int) -> bool:
    cells = [table.grid.values[code] for code in table.codes[:ROWS_LOOKED_AT, column].tolist() if code != BLANK]
    words = [cell for cell in cells if math.isnan(number_in(cell)) and not says_nothing(cell)]
    return 2 * len(words) <= len(cells)
