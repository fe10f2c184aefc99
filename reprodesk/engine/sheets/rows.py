"""Telling a table's rows from the repeated headers, totals and notes among them."""

import re
from functools import cache

import numpy as np
from numpy.typing import NDArray

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.grids import BLANK, Codes, Grid, cell_text
from reprodesk.engine.sheets.headers import Recogniser, header_key

Rows = NDArray[np.intp]
_SHAPE_SAMPLE_ROWS = 1000
_MOST_LABELS_TRIED = 500
_WIDEST_KEY = 2  # a code and its meaning
_LABELS_OR_NAMES = ("max", "min", "sd")  # a patient's name or initials, in a row that has all its other IDs
_WORD = re.compile(r"[^\W\d]{2}")
KEY_TITLE = re.compile(r"(keys?|legend|leyenda|claves?|codes|c[oó]digos|abbreviations|abreviaturas)\b", re.IGNORECASE)
REPEATED_HEADER = tr("repeated header")
LABELS = tr("labels of the columns")
_TOTAL = re.compile(
    r"(grand |sub-?|overall )?(totals?|totales|mean|media|average|promedio)([ :(].*)?|.+ total|suma? .+|overall"
    r"|(sum|suma|count|recuento|median|mediana|avg|min|max|sd)\s*[:.]?|n ?= ?\d+",
    re.IGNORECASE,
)


def not_data(grid: Grid, header_row: int, rows: Rows, recogniser: Recogniser) -> dict[str, Rows]:
    """Rows by reason. A doubtful row stays in the table, where its cells are checked like any others."""
    codes = grid.codes[rows]
    filled = codes != BLANK
    widths = filled.sum(axis=1)
    leading = filled.argmax(axis=1)
    first = codes[np.arange(len(rows)), leading]

    repeated = _repeated_headers(grid, header_row, rows, codes, first)
    labels = np.zeros(len(rows), bool)
    if len(rows) and not repeated[0]:
        labels[0] = _names_the_columns_again(grid, header_row, rows[0], recogniser)
    total_labels = [code for code in np.unique(first).tolist() if _TOTAL.fullmatch(cell_text(grid.values[code]))]
    totals = np.isin(first, total_labels) & ~repeated
    notes = np.zeros(len(rows), bool)
    if np.count_nonzero(grid.codes[header_row]) > 2:
        notes = _notes(grid, rows, widths, leading) & ~totals & ~repeated
    others = repeated | labels | notes
    if totals.any():
        outright = [code for code in total_labels if cell_text(grid.values[code]).lower().startswith("total")]
        names = [code for code in total_labels if cell_text(grid.values[code]).lower() in _LABELS_OR_NAMES]
        ids = _id_columns(grid, header_row, recogniser)
        totals &= _may_be_totals(ids, filled, ~(totals | others), np.isin(first, outright))
        if len(ids) > 1:
            totals &= ~(np.isin(first, names) & filled[:, ids].all(axis=1))
    data = np.flatnonzero(~(totals | others))
    if len(data) > 3 and _adds_up(grid, codes, data[:-1], data[-1]):
        totals[data[-1]] = True
    return {
        REPEATED_HEADER: rows[repeated],
        LABELS: rows[labels & ~notes & ~totals],
        tr("totals"): rows[totals],
        tr("note"): rows[notes],
    }


def _repeated_headers(grid: Grid, header_row: int, rows: Rows, codes: Codes, first: Codes) -> Flags:
    """And the titles, which come back with each page's header. `first` is each row's first filled cell."""
    header = grid.codes[header_row]
    repeated = np.zeros(len(rows), bool)
    for row in np.flatnonzero(((codes == header) & (header != BLANK)).any(axis=1)):
        repeated[row] = all(
            header_key(grid.text(rows[row], column)) == header_key(grid.text(header_row, column))
            for column in np.flatnonzero((codes[row] != header) & (header != BLANK)).tolist()
        )
    above = grid.codes[:header_row]
    titles = {each.tobytes() for each in above[above.any(axis=1)]}
    for row in np.flatnonzero(np.isin(first, above)):
        repeated[row] |= codes[row].tobytes() in titles
    return repeated


def _names_the_columns_again(grid: Grid, header_row: int, row: int, recogniser: Recogniser) -> bool:
    """As under the short names of a statistics program. A row that names other fields or other units does not."""
    agreeing = 0
    for column in np.flatnonzero(grid.codes[row, :_MOST_LABELS_TRIED]).tolist():
        label = grid.text(row, column)
        fields = recogniser.candidates(grid.text(header_row, column))
        meant = recogniser.candidates(label)
        if not _WORD.search(label) or (fields and meant and fields.keys().isdisjoint(meant)):
            return False
        if any(recogniser.factor(label, field) not in (1, factor) for field, factor in fields.items()):
            return False
        agreeing += any(field.kind in (Kind.ID, Kind.NUMBER, Kind.DATE) for field in fields.keys() & meant.keys())
    return agreeing >= 2


def _adds_up(grid: Grid, codes: Codes, above: Rows, last: int) -> bool:
    """Whether the last row is a total with no label."""

    def number(code: int) -> float:
        text = cell_text(grid.values[code]).replace(",", ".") or "0"
        return float(text) if re.fullmatch(r"\d+(\.\d+)?", text) else np.nan

    def is_sum(column: int) -> bool:
        distinct, counts = np.unique(codes[above, column], return_counts=True)
        return bool(np.isclose(np.nan_to_num(list(map(number, distinct))) @ counts, number(codes[last, column])))

    filled = np.flatnonzero(codes[last]).tolist()
    return 1 < len(filled) < int(np.count_nonzero(codes[above[-1]])) and all(map(is_sum, filled))


def _id_columns(grid: Grid, header_row: int, recogniser: Recogniser) -> list[int]:
    fields = (recogniser.candidates(grid.text(header_row, column)) for column in range(grid.codes.shape[1]))
    return [column for column, each in enumerate(fields) if any(field.kind is Kind.ID for field in each)]


def _may_be_totals(id_columns: list[int], filled: Flags, data: Flags, outright: Flags) -> Flags:
    """The label alone proves nothing: "media" is also Spanish for middling."""
    if id_columns:
        return ~filled[:, id_columns[0]] | (filled.argmax(axis=1) == id_columns[0])
    return outright | ~filled[:, filled[data].all(axis=0)].all(axis=1)


def _notes(grid: Grid, rows: Rows, widths: Rows, leading: Rows) -> Flags:
    """A lone text, or a label and its value, unlike anything that the fuller rows have in that column."""
    fuller = rows[widths > 2] if (widths > 2).any() else rows[widths > 1]
    fuller = fuller[:: 1 + len(fuller) // _SHAPE_SAMPLE_ROWS]

    @cache
    def shapes_in(column: int) -> set[str]:
        return {_shape(grid.text(row, column)) for row in fuller}

    def is_strange(row: int, column: int) -> bool:
        text = grid.text(row, column)
        return bool(re.search(r"[^\W\d]{3}|[-=_*]{4}", text)) and _shape(text) not in shapes_in(column)

    notes = np.zeros(len(rows), bool)
    for at in np.flatnonzero(widths <= 2).tolist():
        text = grid.text(rows[at], leading[at])
        if widths[at] == 1 or text.endswith(":") or ": " in text:
            notes[at] = is_strange(rows[at], leading[at])
    start = _start_of_foot(rows, widths, notes)
    is_key = start < len(rows) and bool(KEY_TITLE.match(grid.text(rows[start], leading[start])))
    for at in range(start, len(rows)):
        columns = np.flatnonzero(grid.codes[rows[at]]).tolist()
        notes[at] |= is_key or any(is_strange(rows[at], column) for column in columns)
    return notes


def _start_of_foot(rows: Rows, widths: Rows, notes: Flags) -> int:
    """Where a key or footnotes begin: at a note after an empty row, with only narrow rows from there to the end."""
    wide = np.flatnonzero(widths > _WIDEST_KEY)
    if not len(wide):
        return len(rows)
    starts = np.flatnonzero(notes & (np.diff(rows, prepend=rows[0]) > 1))
    return int(min(starts[starts > wide[-1]], default=len(rows)))


def _shape(text: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text))
