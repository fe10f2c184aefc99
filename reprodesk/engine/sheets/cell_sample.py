"""What a few of a column's cells say about the field that it could be."""

import re
from functools import cache, cached_property

import numpy as np

from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.columns import parse_cells
from reprodesk.engine.sheets.grids import BLANK, Cell, cell_text
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.words import meanings, says_nothing

_MOST_ROWS = 300
_MOST_CELLS = 30
_MOST_CODES = 8
_FIRST_TRIED = 3
_LEAST_TELLING = 0.3
_MOST_WORDS_IN_A_LABEL = 5
_NONSENSE = ("zq", "7zq")
_TWO_WORDS = re.compile(r"[^\W\d]{3}\S*\s+[^\W\d]{3}")
_DECIMAL_OR_DATE = re.compile(r"\d+[.,]\d{1,2}|\d{1,4}([-/.])\d\d?\1\d{1,4}( .*)?")
LIST_OF_NUMBERS = re.compile(r"\d{1,3}(?:(?:, | ?[;+&] ?)\d{1,3})+")
_SHORTHAND = re.compile(r"\d{1,3}(?:[.,]\d)? ?[a-z]{0,7} ?[+x×] ?\d.{0,12}")  # such as 7w+3d and 10x12x14


class CellSample:
    """The commonest distinct cells among rows spread evenly over a column. Shares are of those rows."""

    def __init__(self, table: Table, column: int) -> None:
        filled = table.codes[:, column]
        filled = filled[filled != BLANK]
        codes, counts = np.unique(filled[:: 1 + len(filled) // _MOST_ROWS], return_counts=True)
        self._rows_of: dict[Cell, int] = {}
        for index in np.argsort(-counts, kind="stable")[:_MOST_CELLS].tolist():
            if not says_nothing(cell := table.grid.values[codes[index]]):
                self._rows_of[cell] = int(counts[index])
        self.cells = list(self._rows_of)
        self._spoken_for: dict[object, bool] = {}

    def share(self, cells: list[Cell]) -> float:
        return sum(self._rows_of[cell] for cell in cells) / sum(self._rows_of.values())

    def fit(self, field: Field, factor: float) -> float:
        """The share that the field reads. One that would read anything counts only what looks like its values."""
        read = _read(self.cells, field, factor)
        if field.kind is Kind.ID and field.role is Role.IDENTITY:
            has_lists = any(LIST_OF_NUMBERS.fullmatch(cell_text(cell)) for cell in read)
            is_a_count = "0" in map(cell_text, read) and all(len(cell_text(cell)) == 1 for cell in read)
            read = [] if has_lists or is_a_count else list(filter(_is_a_code, read))
        elif reads_anything(field):
            may_be_a_number = field.kind is Kind.ID or field.spell is not None  # such as a list of IDs
            read = [cell for cell in read if _is_a_label(cell_text(cell), may_be_a_number)]
        return self.share(read)

    def are_codes_for(self, field: Field) -> bool:
        """Whether the cells could be the field's in the lab's own digits or shorthand."""
        texts = [fold(cell_text(cell)) for cell in self.cells]
        if field.kind is Kind.NUMBER:
            return 2 * sum(bool(_SHORTHAND.fullmatch(text)) for text in texts) >= len(texts)
        return self._are_few(field) and all(re.fullmatch(r"\d", text) for text in texts)

    def are_words_for(self, field: Field) -> bool:
        """Whether the cells could be the field's in the lab's own words."""
        return self._are_few(field) and all(re.fullmatch(r"\D{1,24}", cell_text(cell)) for cell in self.cells)

    def _are_few(self, field: Field) -> bool:
        return bool(field.vocabulary) and 1 < len(self.cells) <= _MOST_CODES < sum(self._rows_of.values())

    @cached_property
    def telling(self) -> list[Cell]:
        """Cells such as 2PN or Euploide, as opposed to numbers, initials and words such as yes or normal."""
        return [cell for cell in self.cells if isinstance(cell, str) and _is_telling(fold(cell))]

    def speaks_for(self, field: Field) -> bool:
        """Whether a good part of the cells are telling, and are the field's own way of writing."""
        if field.kind in (Kind.ID, Kind.DATE) or not self.telling:
            return False
        if field.kind is Kind.NUMBER and not (field.units and re.search(r"\d", str(self.telling[0]))):
            return False
        way_of_reading = field.name if field.kind is Kind.NUMBER else (field.vocabulary, field.spell)
        if way_of_reading not in self._spoken_for:
            self._spoken_for[way_of_reading] = self._are_in_its_words(field)
        return self._spoken_for[way_of_reading]

    def _are_in_its_words(self, field: Field) -> bool:
        if not _read(self.telling[:_FIRST_TRIED], field):  # which spares most fields the whole sample
            return False
        return self.share(_read(self.telling, field)) >= _LEAST_TELLING and not reads_anything(field)

    def values(self, field: Field) -> int:
        """How many values the field tells apart in the cells."""
        return len(set(parse_cells(self.cells, field, "", Plan()).values) - {None})


def _read(cells: list[Cell], field: Field, factor: float = 1.0) -> list[Cell]:
    errors = parse_cells(cells, field, "", Plan(), factor).errors
    return [cell for index, cell in enumerate(cells) if index not in errors]


@cache
def reads_anything(field: Field) -> bool:
    return bool(_read(list(_NONSENSE), field))


def _is_a_label(text: str, may_be_a_number: bool) -> bool:
    """As opposed to free text."""
    return len(text.split()) <= _MOST_WORDS_IN_A_LABEL and (may_be_a_number or any(map(str.isalpha, text)))


def _is_a_code(cell: Cell) -> bool:
    """As opposed to a name, a measurement or a date."""
    text = cell_text(cell)
    return any(map(str.isdigit, text)) and not _TWO_WORDS.search(text) and not _DECIMAL_OR_DATE.fullmatch(text)


@cache
def _commonplace() -> frozenset[str]:
    return frozenset(read_toml("header-words.toml")["commonplace"]).union(meanings("yes_no"))


def _is_telling(word: str) -> bool:
    may_be_initials = len(word) <= 2 and word.isalpha()
    return not may_be_initials and any(map(str.isalpha, word)) and word not in _commonplace()
