"""The table that was found in a sheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.grids import Cell, Codes, Grid, cell_text
from reprodesk.engine.sheets.headers import header_key
from reprodesk.engine.sheets.heading import Heading
from reprodesk.engine.sheets.rows import Rows

ABOVE = tr("above the header")
PART_OF_THE_HEADER = tr("part of the header")


@dataclass(frozen=True)
class Table:
    """The table that was found in a sheet: its headers, and its rows of data."""

    sheet: int
    grid: Grid
    header_row: int
    headers: list[str]  # any that are made up are in English, as plans are keyed by them
    codes: Codes
    rows: Rows  # the sheet row of each table row
    blocks: Rows  # which block of columns each table row came from
    columns: Rows  # the sheet column, by block and table column
    skipped: dict[str, Rows]  # sheet rows that are not data, by reason
    key_columns: Sequence[int] = ()  # sheet columns beside the table that explain its codes
    headings: Mapping[int, Heading] = field(default_factory=dict)  # by sheet column

    @cached_property
    def keys(self) -> list[str]:
        """Each column's name in a plan. A repeated header gets #2, #3."""
        seen: Counter[str] = Counter()
        keys = []
        for key in map(header_key, self.headers):
            seen[key] += 1
            keys.append(key if seen[key] == 1 else f"{key}#{seen[key]}")
        return keys

    def heading(self, column: int) -> Heading:
        header = self.headers[column]
        found = (self.headings.get(of_sheet) for of_sheet in self.columns[:, column].tolist())
        own = next((each for each in found if each and header_key(header) in header_key(each.header)), None)
        return replace(own, header=header) if own else Heading(header, header)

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
