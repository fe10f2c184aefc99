"""R numbers the rows of a text file that it writes, and gives that first column no cell in the header."""

from dataclasses import replace

import numpy as np

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.sheets.columns import parse_cells
from reprodesk.engine.sheets.grids import Cell, Grid
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.plan import Plan

_ROWS_TRIED = 200


def with_header_over_its_cells(grid: Grid, header_row: int, recogniser: Recogniser) -> Grid:
    """The header moved one column to the right, where the cells prove that it belongs there."""
    if grid.line_lengths is None or grid.codes.shape[1] != grid.line_lengths[header_row] + 1:
        return grid
    rows = header_row + 1 + np.flatnonzero(grid.codes[header_row + 1 :].any(axis=1))
    if not len(rows) or (grid.line_lengths[rows] != grid.codes.shape[1]).any():
        return grid
    tried = rows[:_ROWS_TRIED].tolist()
    if not _are_numbered(grid, tried) or not _are_shifted(grid, header_row, tried, recogniser):
        return grid
    codes = grid.codes.copy()
    codes[header_row] = np.roll(codes[header_row], 1)
    lengths = grid.line_lengths.copy()
    lengths[header_row] += 1
    return replace(grid, codes=codes, line_lengths=lengths)


def _are_numbered(grid: Grid, rows: list[int]) -> bool:
    names = [grid.text(row, 0) for row in rows]
    return all(map(str.isdecimal, names)) and len(set(names)) == len(names)


def _are_shifted(grid: Grid, header_row: int, rows: list[int], recogniser: Recogniser) -> bool:
    """A decimal comma in every row adds a cell too, so a column must be out of step before any that could hold one."""
    for column in range(grid.codes.shape[1] - 1):
        fields = list(recogniser.candidates(grid.text(header_row, column)))
        if any(field.kind is Kind.ID for field in fields):
            continue
        under: list[Cell] = [grid.text(row, column) for row in rows]
        beside: list[Cell] = [grid.text(row, column + 1) for row in rows]
        rejoined: list[Cell] = [f"{left},{right}" for left, right in zip(under, beside, strict=True)]
        if not fields or _are_readable(rejoined, fields):
            return False
        if not _are_readable(under, fields):
            return _are_readable(beside, fields)
    return False


def _are_readable(cells: list[Cell], fields: list[Field]) -> bool:
    """Most of them, as a mistyped cell must not decide."""
    return any(2 * len(parse_cells(cells, field, "", Plan()).errors) < len(cells) for field in fields)
