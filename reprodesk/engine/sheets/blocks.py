"""Tables with one row a cycle and a block of columns for each embryo."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.grids import BLANK, Cell, cell_text
from reprodesk.engine.sheets.headers import Recogniser, header_key
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.words import meanings, says_nothing

_BLOCK_HEADERS = (
    re.compile(r"(?:embryo|embrion|emb|e)[\s_#.]*(?P<block>\d{1,2})(?!\d)[\s_:.\-]*(?P<rest>.+)"),
    re.compile(r"(?P<rest>.+?)[\s_(\-]+(?:embryo|embrion|emb|e)[\s_#.]*(?P<block>\d{1,2})\)?"),
    re.compile(r"(?P<rest>.+?)(?<!day)(?<!dia)(?:[\s_#]+|(?<=[a-z]{4}))(?P<block>\d{1,2})"),
)
BLOCK_BANNER = re.compile(r"(?:embryo|embrion|emb|e)[\s_#.]*\d{1,2}")


@dataclass
class _Blocks:
    """A table's columns, as those of each block and those common to all."""

    columns: dict[int, dict[str, int]]  # by the block's number, and the key of the header within it
    headers: dict[str, str]  # within a block, by key
    common: list[int]


def block_of(header: str, recogniser: Recogniser) -> tuple[int, str] | None:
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


def stack_blocks(table: Table, recogniser: Recogniser) -> Table:
    """Turn one row a cycle, with a block of columns for each embryo, into one row an embryo."""
    blocks = _find_blocks(table, recogniser)
    known = [field.name for header in blocks.headers.values() for field in recogniser.candidates(header)]
    common = [field.name for column in blocks.common for field in recogniser.candidates(table.headers[column])]
    if len(blocks.columns) < 2 or min(blocks.columns) > 1 or not known or "embryo_id" in common:
        return table
    stacked, filled = _stacked(table, blocks)
    return stacked if "embryo_id" in known else _numbered(stacked, blocks, filled)


def _find_blocks(table: Table, recogniser: Recogniser) -> _Blocks:
    blocks = _Blocks(defaultdict(dict), {}, [])
    for column, header in enumerate(table.headers):
        found = block_of(header, recogniser)
        if found and header_key(found[1]) not in blocks.columns[found[0]]:
            number, within = found
            blocks.headers.setdefault(header_key(within), within)
            blocks.columns[number][header_key(within)] = column
        else:
            blocks.common.append(column)
    for key in blocks.headers.keys() & {"embryo", "embrion"}:
        if _holds_grades(table, blocks, key):
            blocks.headers[key] = "Embryo grade"  # as written
    return blocks


def _holds_grades(table: Table, blocks: _Blocks, key: str) -> bool:
    """A column headed "Embryo 1" may hold the embryo's number, or its grade."""
    cells, _ = table.distinct(next(block[key] for block in blocks.columns.values() if key in block))
    return len(blocks.headers) == 1 or any(re.search(r"\d ?[A-Da-d]{2}\b", cell_text(cell)) for cell in cells)


def _stacked(table: Table, blocks: _Blocks) -> tuple[Table, Flags]:
    """A row for each block that is filled in, and whether it is: a cycle with no embryos keeps a row too."""
    absent = len(table.headers)  # stands for a blank column
    of_blocks = [[block.get(key, absent) for key in blocks.headers] for _, block in sorted(blocks.columns.items())]
    picks = np.array([blocks.common + columns for columns in of_blocks])
    codes = np.pad(table.codes, ((0, 0), (0, 1)))[:, picks]
    own = codes[:, :, len(blocks.common) :]
    fillers = [code for code in pd.unique(own.ravel()).tolist() if _fills_a_form(table.grid.values[code])]
    filled = np.asarray((~np.isin(own, fillers)).any(axis=2))
    kept = filled.copy()
    kept[:, 0] |= ~filled.any(axis=1)
    rows, block = np.nonzero(kept)
    stacked = replace(
        table,
        headers=[table.headers[column] for column in blocks.common] + list(blocks.headers.values()),
        codes=codes[rows, block],
        rows=table.rows[rows],
        blocks=block,
        columns=np.append(table.columns[0], table.columns[0, -1])[picks],
    )
    return stacked, filled[rows, block]


def _numbered(table: Table, blocks: _Blocks, filled: Flags) -> Table:
    """With a column that gives each embryo the number of its block."""
    grid = table.grid
    ids = np.where(filled, len(grid.values) + table.blocks, BLANK).astype(np.int32)
    return replace(
        table,
        grid=replace(grid, values=[*grid.values, *map(str, sorted(blocks.columns))]),
        headers=[*table.headers, "Embryo ID"],  # as written
        codes=np.column_stack([table.codes, ids]),
        columns=np.column_stack([table.columns, table.columns[:, len(blocks.common)]]),
    )
