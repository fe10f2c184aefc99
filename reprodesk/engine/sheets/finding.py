"""Finding the table in a sheet: its header, its rows and its columns."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.beside import rows_only_beside, split_off_keys
from reprodesk.engine.sheets.blocks import BLOCK_BANNER, block_of, stack_blocks
from reprodesk.engine.sheets.grids import BLANK, Grid, cell_text, column_letter
from reprodesk.engine.sheets.headers import Recogniser, header_key
from reprodesk.engine.sheets.layout import ABOVE, Table
from reprodesk.engine.sheets.likeness import is_about_another
from reprodesk.engine.sheets.row_names import with_header_over_its_cells
from reprodesk.engine.sheets.rows import Rows, not_data

_HEADER_SEARCH_ROWS = 100
_FEWEST_NUMBERED_COLUMNS = 5
_FEWEST_PROVING_HEADERS = 3


def find_table(sheet: int, grid: Grid, recogniser: Recogniser, header_row: int | None = None) -> Table:
    if header_row is None:
        header_row = _find_header(grid, recogniser) if grid.header_row is None else grid.header_row
    grid = with_header_over_its_cells(grid, header_row, recogniser)
    columns, key_columns = split_off_keys(
        grid, header_row, np.flatnonzero(grid.codes[header_row:].any(axis=0)), recogniser
    )
    below = header_row + 1 + np.flatnonzero(grid.codes[header_row + 1 :].any(axis=1))
    beside = rows_only_beside(grid, header_row, below, columns)
    rows = below[~np.isin(below, beside)]
    skipped = {ABOVE: np.flatnonzero(grid.codes[:header_row].any(axis=1)), tr("beside the table"): beside}
    skipped |= not_data(_without(grid, key_columns), header_row, rows, recogniser)
    rows = rows[~np.isin(rows, np.concatenate(list(skipped.values())))]
    table = Table(
        sheet,
        grid,
        header_row,
        _headers(grid, header_row, columns, recogniser),
        np.asfortranarray(grid.codes[np.ix_(rows, columns)]),
        rows,
        np.zeros(len(rows), np.intp),
        columns[None, :],
        {reason: found for reason, found in skipped.items() if len(found)},
        key_columns.tolist(),
    )
    return stack_blocks(table, recogniser)


def _without(grid: Grid, columns: Rows) -> Grid:
    if not len(columns):
        return grid
    codes = grid.codes.copy()
    codes[:, columns] = BLANK
    return replace(grid, codes=codes)


def known_headers(grid: Grid, row: int, recogniser: Recogniser) -> int:
    cells = {grid.values[code] for code in grid.codes[row, :500]}
    return sum(isinstance(c, str) and bool(recogniser.candidates(c) or block_of(c, recogniser)) for c in cells)


def _find_header(grid: Grid, recogniser: Recogniser) -> int:
    """The row with most known headers or, failing that, the first that is as wide as the table."""
    rows = np.flatnonzero(grid.codes.any(axis=1))[:_HEADER_SEARCH_ROWS]
    widths = np.count_nonzero(grid.codes[rows], axis=1)

    def merit(row: int, width: int) -> tuple[bool, int, bool, int]:
        known = known_headers(grid, row, recogniser)
        may_be_header = known >= _FEWEST_PROVING_HEADERS or _is_mostly_labels(grid, row)
        return (
            bool(may_be_header and 2 * width > np.median(widths)),
            known * (known > 1),
            width >= 0.8 * widths.max(),
            -row,
        )

    return int(max(zip(rows, widths, strict=True), key=lambda pair: merit(*pair))[0])


def _is_mostly_labels(grid: Grid, row: int) -> bool:
    """Words, or numbers that count up one by one, as those of the chromosomes do."""
    cells = [grid.values[code] for code in grid.codes[row, :500] if code != BLANK]
    labels = {cell for cell in cells if isinstance(cell, str) and re.search(r"[^\W\d]", cell)}
    numbers = [cell for cell in cells if re.fullmatch(r"[0-9]{1,4}", cell_text(cell))]
    counts_up = (np.diff([int(cell_text(cell)) for cell in numbers]) == 1).all()
    counted = len(numbers) if counts_up and len(numbers) >= _FEWEST_NUMBERED_COLUMNS else 0
    return len(labels) + counted >= 0.6 * len(set(cells))


def _headers(grid: Grid, header_row: int, columns: Rows, recogniser: Recogniser) -> list[str]:
    """Headers, completed by a banner such as "Day 2" or "Embryo 1" where that gives them their meaning."""
    uses = Counter(grid.codes[header_row].tolist())
    texts_above = [grid.text(header_row - 1, column) if header_row else "" for column in columns]
    is_title = not any(texts_above[1:])
    headers = []
    for column, above, banner in zip(columns, texts_above, _banners(texts_above), strict=True):
        header = " ".join(grid.text(header_row, column).split())
        if not header:
            header = above if recogniser.candidates(above) else f"Column {column_letter(column)}"  # as written
        elif banner:
            names = [header, *(field.name for field in recogniser.candidates(header))]
            is_anothers = not is_title and is_about_another(banner, names)
            if is_anothers or _is_completed_by(banner, header, uses[grid.codes[header_row, column]] > 1, recogniser):
                header = f"{banner} {header}"
        headers.append(header)
    return headers


def _banners(texts: list[str]) -> list[str]:
    """What stands over each column: a text reaches as far as the next."""
    # Nothing follows the last embryo's banner to end it, so it is as wide as the one before.
    starts = [place for place, text in enumerate(texts) if BLOCK_BANNER.fullmatch(fold(text))]
    end = 2 * starts[-1] - starts[-2] if len(starts) > 1 else None
    banners = []
    banner = ""
    for place, text in enumerate(texts):
        if text or (place == end and BLOCK_BANNER.fullmatch(fold(banner))):
            banner = text
        banners.append(banner)
    return banners


def _is_completed_by(banner: str, header: str, is_repeated: bool, recogniser: Recogniser) -> bool:
    joined = f"{banner} {header}"
    if BLOCK_BANNER.fullmatch(fold(banner)) and block_of(joined, recogniser):
        return True
    is_unclear = is_repeated or not recogniser.candidates(header)
    is_a_day = re.fullmatch(r"d\d", header_key(banner))
    return bool((is_unclear or is_a_day) and recogniser.candidates(joined))
