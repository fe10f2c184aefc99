"""Telling a table's rows from the repeated headers, totals and notes among them."""

import re

import numpy as np
from numpy.typing import NDArray

from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.grids import BLANK, Codes, Grid, cell_text
from reprodesk.engine.sheets.headers import Recogniser, header_key

Rows = NDArray[np.intp]
Flags = NDArray[np.bool_]
_SHAPE_SAMPLE_ROWS = 1000
_TOTAL = re.compile(
    r"(grand |sub-?|overall )?(totals?|totales|mean|media|average|promedio)([ :(].*)?|.+ total|suma? .+|overall"
    r"|(sum|suma|count|recuento|median|mediana|avg|min|max|sd)\s*[:.]?|n ?= ?\d+",
    re.IGNORECASE,
)


def not_data(grid: Grid, header_row: int, rows: Rows, recogniser: Recogniser) -> dict[str, Rows]:
    """Rows by reason. A doubtful row stays in the table, where its cells are checked like any others."""
    codes, header = grid.codes[rows], grid.codes[header_row]
    filled = codes != BLANK
    widths, leading = filled.sum(axis=1), filled.argmax(axis=1)
    first = codes[np.arange(len(rows)), leading]

    repeated = np.zeros(len(rows), bool)
    for row in np.flatnonzero(((codes == header) & filled).any(axis=1)):
        repeated[row] = all(
            header_key(grid.text(rows[row], column)) == header_key(grid.text(header_row, column))
            for column in np.flatnonzero((codes[row] != header) & (header != BLANK)).tolist()
        )
    above = grid.codes[:header_row]
    titles = {each.tobytes() for each in above[above.any(axis=1)]}  # which come back with each page's header
    for row in np.flatnonzero(np.isin(first, above)):
        repeated[row] |= codes[row].tobytes() in titles

    labels = [code for code in np.unique(first).tolist() if _TOTAL.fullmatch(cell_text(grid.values[code]))]
    totals = np.isin(first, labels) & ~repeated
    notes = _notes(grid, rows, widths, leading) & ~totals & ~repeated & (np.count_nonzero(header) > 2)
    if totals.any():
        outright = np.isin(first, [code for code in labels if cell_text(grid.values[code]).lower().startswith("total")])
        totals &= _may_be_totals(grid, header_row, filled, ~(totals | notes | repeated), outright, recogniser)
    data = np.flatnonzero(~(totals | notes | repeated))
    if len(data) > 3 and _adds_up(grid, codes, data[:-1], data[-1]):
        totals[data[-1]] = True
    return {tr("repeated header"): rows[repeated], tr("totals"): rows[totals], tr("note"): rows[notes]}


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


def _may_be_totals(
    grid: Grid, header_row: int, filled: Flags, data: Flags, outright: Flags, recogniser: Recogniser
) -> Flags:
    """A patient may be called Max, and "media" is Spanish for middling: the label alone proves nothing."""
    for column in range(filled.shape[1]):
        if any(field.kind is Kind.ID for field in recogniser.candidates(grid.text(header_row, column))):
            return ~filled[:, column] | (filled.argmax(axis=1) == column)
    return outright | ~filled[:, filled[data].all(axis=0)].all(axis=1)


def _notes(grid: Grid, rows: Rows, widths: Rows, leading: Rows) -> Flags:
    """A lone text, or a label and its value, unlike anything that the fuller rows have in that column."""
    notes = np.zeros(len(rows), bool)
    fuller = rows[widths > 2] if (widths > 2).any() else rows[widths > 1]
    fuller = fuller[:: 1 + len(fuller) // _SHAPE_SAMPLE_ROWS]
    shapes: dict[int, set[str]] = {}
    for row in np.flatnonzero(widths <= 2):
        text, column = grid.text(rows[row], leading[row]), leading[row]
        if (widths[row] == 1 or text.endswith(":")) and re.search(r"[^\W\d]{3}|[-=_*]{4}", text):
            if column not in shapes:
                shapes[column] = {_shape(grid.text(each, column)) for each in fuller}
            notes[row] = _shape(text) not in shapes[column]
    return notes


def _shape(text: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text))
