"""What stands beside a table, past an empty column, and is no part of it."""

import numpy as np

from reprodesk.engine.sheets.grids import BLANK, Grid
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.rows import KEY_TITLE, Rows


def split_off_keys(grid: Grid, header_row: int, columns: Rows, recogniser: Recogniser) -> tuple[Rows, Rows]:
    """The filled columns, as those of the table and those of any key to its codes."""
    first, *others = np.split(columns, 1 + np.flatnonzero(np.diff(columns) > 1))
    keys = [block for block in others if _is_key(grid, header_row, block, first, recogniser)]
    of_keys = np.concatenate([columns[:0], *keys])
    return np.setdiff1d(columns, of_keys), of_keys


def _is_key(grid: Grid, header_row: int, block: Rows, table: Rows, recogniser: Recogniser) -> bool:
    """It is called one, and has not the rows of the table, as a column headed "Key" would."""
    under_the_header = np.count_nonzero(grid.codes[header_row, block])
    if under_the_header > 1:
        return False
    row, place = np.argwhere(grid.codes[header_row:, block] != BLANK)[0]
    title = grid.text(header_row + row, block[place])
    if not KEY_TITLE.match(title) or recogniser.candidates(title):
        return False
    below = grid.codes[header_row + 1 :]
    has_own_rows = not np.array_equal(below[:, block].any(axis=1), below[:, table].any(axis=1))
    return has_own_rows or len(block) > 1


def rows_only_beside(grid: Grid, header_row: int, rows: Rows, columns: Rows) -> Rows:
    """Those with nothing in the table's `columns`, apart from any that have no header and are past an empty one."""
    blocks = np.split(columns, 1 + np.flatnonzero(np.diff(columns) > 1))
    headed = np.concatenate([columns[:0], *(block for block in blocks if grid.codes[header_row, block].any())])
    if not len(headed) or len(headed) == grid.codes.shape[1]:
        return rows[:0]
    return rows[~grid.codes[np.ix_(rows, headed)].any(axis=1)]
