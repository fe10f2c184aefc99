"""Finding the table in a sheet: its header, its rows, and any repeated blocks of columns."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.grids import BLANK, Cell, Codes, Grid, cell_text, column_letter
from reprodesk.engine.sheets.headers import Recogniser, header_key
from reprodesk.engine.sheets.rows import Rows, not_data
from reprodesk.engine.sheets.words import meanings, says_nothing

ABOVE = tr("above the header")
_HEADER_SEARCH_ROWS = 100
_BLOCK_HEADERS = (
    re.compile(r"(?:embryo|embrion|emb|e)[\s_#.]*(?P<block>\d{1,2})(?!\d)[\s_:.\-]*(?P<rest>.+)"),
    re.compile(r"(?P<rest>.+?)[\s_(\-]+(?:embryo|embrion|emb|e)[\s_#.]*(?P<block>\d{1,2})\)?"),
    re.compile(r"(?P<rest>.+?)(?<!day)(?<!dia)(?:[\s_#]+|(?<=[a-z]{4}))(?P<block>\d{1,2})"),
)
_BLOCK_BANNER = re.compile(r"(?:embryo|embrion|emb|e)[\s_#.]*\d{1,2}")


@dataclass(frozen=True)
class Table:
    sheet: int
    grid: Grid
    header_row: int
    headers: list[str]  # any that are made up are in English, as plans are keyed by them
    codes: Codes
    rows: Rows  # the sheet row of each table row
    blocks: Rows  # which block of columns each table row came from
    columns: Rows  # the sheet column, by block and table column
    skipped: dict[str, Rows]  # sheet rows that are not data, by reason

    @cached_property
    def keys(self) -> list[str]:
        """Each column's name in a plan. A repeated header gets #2, #3."""
        seen: Counter[str] = Counter()
        keys = []
        for key in map(header_key, self.headers):
            seen[key] += 1
            keys.append(key if seen[key] == 1 else f"{key}#{seen[key]}")
        return keys

    def origin(self, row: int, column: int) -> tuple[int, int]:
        return int(self.rows[row]), int(self.columns[self.blocks[row], column])

    def address(self, row: int, column: int) -> str:
        return self.grid.address(*self.origin(row, column))

    def text(self, row: int, column: int) -> str:
        return cell_text(self.grid.values[self.codes[row, column]])

    def origins_of(self, column: int, text: str) -> list[tuple[int, int]]:
        """The sheet's cells, in a column of the table, that hold a text."""
        cells, cell_of_row = self.distinct(column)
        holding = [index for index, cell in enumerate(cells) if cell_text(cell) == text]
        return [self.origin(row, column) for row in np.flatnonzero(np.isin(cell_of_row, holding)).tolist()]

    def distinct(self, column: int) -> tuple[list[Cell], Rows]:
        """A column's distinct cells, and which of them each row holds."""
        inverse, codes = pd.factorize(self.codes[:, column])
        return [self.grid.values[code] for code in codes.tolist()], inverse


def find_table(sheet: int, grid: Grid, recogniser: Recogniser, header_row: int | None = None) -> Table:
    filled = grid.codes != BLANK
    if header_row is None:
        header_row = _find_header(grid, filled, recogniser) if grid.header_row is None else grid.header_row
    columns = np.flatnonzero(filled[header_row:].any(axis=0))
    headers = _headers(grid, header_row, columns, recogniser)
    below = header_row + 1 + np.flatnonzero(filled[header_row + 1 :].any(axis=1))
    skipped = {ABOVE: np.flatnonzero(filled[:header_row].any(axis=1))}
    skipped |= not_data(grid, header_row, below, recogniser)
    rows = below[~np.isin(below, np.concatenate(list(skipped.values())))]
    table = Table(
        sheet,
        grid,
        header_row,
        headers,
        np.asfortranarray(grid.codes[np.ix_(rows, columns)]),
        rows,
        np.zeros(len(rows), np.intp),
        columns[None, :],
        {reason: found for reason, found in skipped.items() if len(found)},
    )
    return _stack_blocks(table, recogniser)


def known_headers(grid: Grid, row: int, recogniser: Recogniser) -> int:
    cells = {grid.values[code] for code in grid.codes[row, :500]}
    return sum(isinstance(c, str) and bool(recogniser.candidates(c) or _block_of(c, recogniser)) for c in cells)


def _find_header(grid: Grid, filled: NDArray[np.bool_], recogniser: Recogniser) -> int:
    """The row with most known headers or, failing that, the first that is as wide as the table."""
    rows = np.flatnonzero(filled.any(axis=1))[:_HEADER_SEARCH_ROWS]
    widths = filled[rows].sum(axis=1)

    def merit(row: int, width: int) -> tuple[bool, int, bool, int]:
        cells = {grid.values[code] for code in grid.codes[row, :500]}
        texts = [cell for cell in cells if isinstance(cell, str) and re.search(r"[^\W\d]", cell)]
        known = known_headers(grid, row, recogniser)
        mostly_text = len(texts) >= 0.6 * (len(cells) - ("" in cells))
        return (
            bool(mostly_text and 2 * width > np.median(widths)),
            known * (known > 1),
            width >= 0.8 * widths.max(),
            -row,
        )

    return int(max(zip(rows, widths, strict=True), key=lambda pair: merit(*pair))[0])


def _headers(grid: Grid, header_row: int, columns: Rows, recogniser: Recogniser) -> list[str]:
    """Headers, completed by a banner such as "Day 2" or "Embryo 1" where that gives them their meaning."""
    headers, banner = [], ""
    uses = Counter(grid.codes[header_row].tolist())
    banners = [grid.text(header_row - 1, column) if header_row else "" for column in columns]
    # Nothing follows the last embryo's banner to end it, so it is as wide as the one before.
    starts = [place for place, text in enumerate(banners) if _BLOCK_BANNER.fullmatch(fold(text))]
    end = 2 * starts[-1] - starts[-2] if len(starts) > 1 else None
    for place, (column, above) in enumerate(zip(columns, banners, strict=True)):
        header = " ".join(grid.text(header_row, column).split())
        banner = above or ("" if place == end and _BLOCK_BANNER.fullmatch(fold(banner)) else banner)
        joined = f"{banner} {header}"
        unclear = uses[grid.codes[header_row, column]] > 1 or not recogniser.candidates(header)
        if not header:
            header = above if recogniser.candidates(above) else f"Column {column_letter(column)}"  # as written
        elif (_BLOCK_BANNER.fullmatch(fold(banner)) and _block_of(joined, recogniser)) or (
            banner and (unclear or re.fullmatch(r"d\d", header_key(banner))) and recogniser.candidates(joined)
        ):
            header = joined
        headers.append(header)
    return headers


def _block_of(header: str, recogniser: Recogniser) -> tuple[int, str] | None:
    """For "Embryo 2 Cells D2", the block 2 and the header "Cells D2"."""
    if recogniser.candidates(header):
        return None
    for pattern in _BLOCK_HEADERS:
        if (found := pattern.fullmatch(fold(header[:200]))) and (
            pattern is not _BLOCK_HEADERS[-1]
            or any(field.level == "embryo" for field in recogniser.candidates(found["rest"]))
        ):
            same_length = len(fold(header)) == len(header)
            return int(found["block"]), header[slice(*found.span("rest"))] if same_length else found["rest"]
    return None


def _fills_a_form(cell: Cell) -> bool:
    """The blocks that a cycle did not need may be filled in with dashes, or with "no" under Transferred."""
    return says_nothing(cell) or meanings("yes_no").get(fold(cell_text(cell))) == "no"


def _stack_blocks(table: Table, recogniser: Recogniser) -> Table:
    """Turn one row a cycle, with a block of columns for each embryo, into one row an embryo."""
    blocks: dict[int, dict[str, int]] = defaultdict(dict)
    names: dict[str, str] = {}
    common: list[int] = []
    for column, header in enumerate(table.headers):
        found = _block_of(header, recogniser)
        if found and header_key(found[1]) not in blocks[found[0]]:
            names.setdefault(header_key(found[1]), found[1])
            blocks[found[0]][header_key(found[1])] = column
        else:
            common.append(column)
    for key in [key for key in names if key in ("embryo", "embrion")]:  # "Embryo 1" may head its number or its grade
        cells, _ = table.distinct(next(block[key] for block in blocks.values() if key in block))
        if len(names) == 1 or any(re.search(r"\d ?[A-Da-d]{2}\b", cell_text(cell)) for cell in cells):
            names[key] = "Embryo grade"  # as written
    known = [field.name for name in names.values() for field in recogniser.candidates(name)]
    has_own_rows = any(f.name == "embryo_id" for c in common for f in recogniser.candidates(table.headers[c]))
    if len(blocks) < 2 or min(blocks) > 1 or not known or has_own_rows:
        return table

    numbers = sorted(blocks)
    absent = len(table.headers)
    picks = np.array([common + [blocks[number].get(key, absent) for key in names] for number in numbers])
    stacked = np.pad(table.codes, ((0, 0), (0, 1)))[:, picks]
    own = stacked[:, :, len(common) :]
    fillers = [code for code in pd.unique(own.ravel()).tolist() if _fills_a_form(table.grid.values[code])]
    present = np.asarray((~np.isin(own, fillers)).any(axis=2))
    numbered = present.copy()
    present[:, 0] |= ~present.any(axis=1)  # a cycle with no embryos keeps its row
    rows, block = np.nonzero(present)
    codes, columns = stacked[rows, block], np.append(table.columns[0], table.columns[0, -1])[picks]
    headers, grid = [table.headers[column] for column in common] + list(names.values()), table.grid
    if "embryo_id" not in known:
        ids = np.where(numbered[rows, block], len(grid.values) + block, BLANK).astype(np.int32)
        grid = replace(grid, values=[*grid.values, *map(str, numbers)])
        codes = np.column_stack([codes, ids])
        columns = np.column_stack([columns, columns[:, len(common)]])
        headers.append("Embryo ID")  # as written
    return replace(table, grid=grid, headers=headers, codes=codes, rows=table.rows[rows], blocks=block, columns=columns)
