"""Finding the table in a sheet: its header, its rows and its columns."""

from dataclasses import replace

import numpy as np

from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.beside import rows_only_beside, split_off_keys
from reprodesk.engine.sheets.blocks import stack_blocks
from reprodesk.engine.sheets.column_headings import ColumnHeadings
from reprodesk.engine.sheets.grids import BLANK, Grid
from reprodesk.engine.sheets.header_rows import find_header_row
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.layout import ABOVE, PART_OF_THE_HEADER, Table
from reprodesk.engine.sheets.row_names import with_header_over_its_cells
from reprodesk.engine.sheets.rows import Rows, not_data


def find_table(sheet: int, grid: Grid, recogniser: Recogniser, header_row: int | None = None) -> Table:
    if header_row is None:
        header_row = find_header_row(grid, recogniser) if grid.header_row is None else grid.header_row
    grid = with_header_over_its_cells(grid, header_row, recogniser)
    columns, key_columns = split_off_keys(
        grid, header_row, np.flatnonzero(grid.codes[header_row:].any(axis=0)), recogniser
    )
    top = ColumnHeadings(grid, header_row, columns, recogniser)
    headings = top.headings()
    filled = np.setdiff1d(np.flatnonzero(grid.codes.any(axis=1)), top.other_rows)
    below = filled[filled > header_row]
    beside = rows_only_beside(grid, header_row, below, columns)
    rows = below[~np.isin(below, beside)]
    skipped = {ABOVE: filled[filled < header_row], PART_OF_THE_HEADER: top.other_rows, tr("beside the table"): beside}
    skipped |= not_data(_without(grid, key_columns), header_row, rows, recogniser)
    rows = rows[~np.isin(rows, np.concatenate(list(skipped.values())))]
    table = Table(
        sheet,
        grid,
        header_row,
        [heading.header for heading in headings.values()],
        np.asfortranarray(grid.codes[np.ix_(rows, columns)]),
        rows,
        np.zeros(len(rows), np.intp),
        columns[None, :],
        {reason: found for reason, found in skipped.items() if len(found)},
        key_columns.tolist(),
        headings,
    )
    return stack_blocks(table, recogniser)


def _without(grid: Grid, columns: Rows) -> Grid:
    if not len(columns):
        return grid
    codes = grid.codes.copy()
    codes[:, columns] = BLANK
    return replace(grid, codes=codes)
