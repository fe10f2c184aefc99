"""Each column's heading, put together from the cells above and below its name."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np

from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets import header_rows
from reprodesk.engine.sheets.banners import Banners, has_a_titles_word
from reprodesk.engine.sheets.blocks import BLOCK_BANNER
from reprodesk.engine.sheets.grids import Grid, column_letter
from reprodesk.engine.sheets.headers import Recogniser, header_key
from reprodesk.engine.sheets.heading import Heading
from reprodesk.engine.sheets.rows import Rows
from reprodesk.engine.sheets.units import bare_unit, is_bracketed, is_hint, is_unit, split_off_unit
from reprodesk.engine.sheets.words import says_nothing


@dataclass
class _Level:
    """A row above or below the header, with its cells by column."""

    row: int
    is_title: bool
    texts: dict[int, str]
    units: dict[int, str] = field(default_factory=dict)  # the texts that are units, or stand in for one
    starts: dict[int, int] = field(default_factory=dict)  # the column of the text that reaches over each column


class ColumnHeadings:
    """The heading of each column of a sheet, from its name and the banners and units around that."""

    def __init__(self, grid: Grid, header_row: int, columns: Rows, recogniser: Recogniser) -> None:
        self._grid = grid
        self._header_row = header_row
        self._columns: list[int] = columns.tolist()
        self._recogniser = recogniser
        self._banners = Banners(recogniser)
        self._names = header_rows.texts_in(grid, header_row)
        self._below = _Level(header_row + 1, False, header_rows.units_below(grid, header_row, recogniser))
        self._units_for_names: dict[int, str] = {}
        self._levels = [  # from the nearest upwards
            _Level(row, header_rows.is_title_row(grid, row, header_row, columns), header_rows.texts_in(grid, row))
            for row in header_rows.rows_above(grid, header_row)
        ]
        for level in self._levels:
            self._take_names(level)
            level.units = self._units_in(level)
        self._below.units = self._below.texts
        self._spread([self._below])
        self._spread(self._levels)

    @property
    def other_rows(self) -> Rows:
        """The rows that are part of the header, besides the one of its names."""
        above = [level.row for level in self._levels if level.units or not level.is_title]
        below = [self._header_row + 1] if self._below.texts else []
        return np.array(sorted(above + below), np.intp)

    def headings(self) -> dict[int, Heading]:
        """By column of the sheet."""
        uses = Counter(map(header_key, self._names.values()))
        return {column: self._heading(column, uses) for column in self._columns}

    def _take_names(self, level: _Level) -> None:
        """A text with no name beneath it is the name, and so is a header with only its unit beneath it."""
        for column, text in level.texts.items():
            name = self._names.get(column, "")
            is_known = bool(self._recogniser.candidates(text))
            if is_known and name and is_unit(name) and not self._recogniser.candidates(f"{text} {name}"):
                self._units_for_names[column] = name
                self._names[column] = text
            elif not name and (is_known or not level.is_title) and not is_unit(text):
                self._names[column] = text

    def _units_in(self, level: _Level) -> dict[int, str]:
        texts = {column: text for column, text in level.texts.items() if text != self._names.get(column)}
        among_units = header_rows.is_mostly_units(self._grid, self._header_row, texts, self._recogniser)

        def is_one(column: int, text: str) -> bool:
            if is_unit(text, self._recogniser.candidates(self._names.get(column, ""))) or says_nothing(text):
                return True
            is_short = is_bracketed(text) or " " not in text
            return among_units and (is_hint(text) or (is_short and not self._banners.is_understood(text)))

        return {column: text for column, text in texts.items() if is_one(column, text)}

    def _spread(self, levels: list[_Level]) -> None:
        """A merged text covers its cells. Any other runs on until the next, in its own row or in a banner above it."""
        edges: set[int] = set()
        for level in reversed(levels):
            stops = edges | level.texts.keys() | self._end_of_the_last_block(level)
            for start in level.texts:
                end = self._end_of(level, start, stops)
                level.starts |= dict.fromkeys(range(start, end), start)
            if not level.is_title:
                edges |= level.texts.keys() - level.units.keys()

    def _end_of(self, level: _Level, start: int, stops: set[int]) -> int:
        if end := self._grid.merged_until.get((level.row, start)):
            return end
        text = level.texts[start]
        is_merged_down = self._grid.codes[level.row, start] == self._grid.codes[self._header_row, start]
        if text == self._names.get(start) and (is_merged_down or self._recogniser.candidates(text)):
            return start + 1
        width = self._grid.codes.shape[1]
        return next((column for column in range(start + 1, width) if column in stops), width)

    @staticmethod
    def _end_of_the_last_block(level: _Level) -> set[int]:
        """Nothing follows the last embryo's banner to end it, so it is as wide as the one before."""
        starts = [column for column, text in level.texts.items() if BLOCK_BANNER.fullmatch(fold(text))]
        return {2 * starts[-1] - starts[-2]} if len(starts) > 1 else set()

    def _heading(self, column: int, uses: Counter[str]) -> Heading:
        name = self._names.get(column) or f"Column {column_letter(column)}"  # as written
        heading = _with_unit(Heading(name, name), self._units_for_names.get(column, ""))
        seen = {name}  # a cell that is merged down is in several rows
        for level in (self._below, *self._levels):
            start = level.starts.get(column)
            if start is not None and column in self._names and level.texts[start] not in seen:
                seen.add(level.texts[start])
                heading = self._under(heading, level, start, column, uses[header_key(name)] > 1)
        return heading

    def _under(self, heading: Heading, level: _Level, start: int, column: int, is_repeated: bool) -> Heading:
        text = level.texts[start]
        if start in level.units:
            is_its_own = start == column or (level.row, start) in self._grid.merged_until
            return _with_unit(heading, text) if is_its_own else replace(heading, unit_before=bare_unit(text))
        if level.is_title:
            return self._banners.under_title(heading, text, is_repeated, self._heads_the_table(level, start))
        banner, unit = split_off_unit(text)
        return self._banners.under_banner(_with_unit(heading, unit), banner, is_repeated)

    def _heads_the_table(self, level: _Level, start: int) -> bool:
        """It starts at the left, and is not plainly the banner of some features that happen to come first."""
        first = self._columns[0]
        if start > first:
            return False
        fields = self._recogniser.candidates(self._names.get(first, ""))
        opens_with_a_feature = bool(fields) and all(each.role is not Role.IDENTITY for each in fields)
        return not opens_with_a_feature or has_a_titles_word(level.texts[start])


def _with_unit(heading: Heading, text: str) -> Heading:
    if says_nothing(text) or is_hint(text):
        return heading
    return replace(heading, units=(*heading.units, bare_unit(text)))
