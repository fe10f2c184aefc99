"""Which rows head a table: its names, with any titles and banners above them and any units below."""

import re

import numpy as np

from reprodesk.engine.sheets.banners import has_a_titles_word, reads_like_a_title
from reprodesk.engine.sheets.blocks import block_of
from reprodesk.engine.sheets.grids import BLANK, Grid
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.rows import Rows
from reprodesk.engine.sheets.units import is_bracketed, is_hint, is_unit
from reprodesk.engine.sheets.words import says_nothing

_SEARCH_ROWS = 100
_SEARCH_COLUMNS = 500
_PLAIN_NUMBER = re.compile(r"[0-9.,]*")
_FEWEST_NUMBERED_COLUMNS = 5
_FEWEST_PROVING_HEADERS = 3
_FEWEST_LABELS = 4
_MOST_ROWS_ABOVE = 3
_MOST_LOWER_LEVELS = 2
_NUMBER_OR_DATE = re.compile(r"[-+<>]?\d[\d.,:/ %-]*")
_COMMENT = re.compile(r"#.|[*].|.*(: |:$|=)")


def known_headers(grid: Grid, row: int, recogniser: Recogniser) -> int:
    cells = {grid.values[code] for code in grid.codes[row, :_SEARCH_COLUMNS]}
    texts = (cell for cell in cells if isinstance(cell, str) and not _PLAIN_NUMBER.fullmatch(cell))
    return sum(bool(recogniser.candidates(text) or block_of(text, recogniser)) for text in texts)


def find_header_row(grid: Grid, recogniser: Recogniser) -> int:
    """Where the header has several levels, the lowest."""
    top = lowest = _likeliest_row(grid, recogniser)
    for row in range(top + 1, min(top + 1 + _MOST_LOWER_LEVELS, len(grid.codes) - 1)):
        if not _may_be_a_lower_level(grid, top, row, recogniser):
            break
        if _names_a_column(grid, row, recogniser):
            lowest = row
    return lowest


def _likeliest_row(grid: Grid, recogniser: Recogniser) -> int:
    """The row with most known headers or, failing that, the first that is as wide as the table."""
    rows = np.flatnonzero(grid.codes.any(axis=1))[:_SEARCH_ROWS]
    widths = np.count_nonzero(grid.codes[rows], axis=1)
    known = [known_headers(grid, row, recogniser) for row in rows]
    usual, widest = np.median(widths), widths.max()

    def merit(at: int) -> tuple[int, bool, int]:
        return known[at] * (known[at] > 1), widths[at] >= 0.8 * widest, -at

    def may_be_header(at: int) -> bool:
        return 2 * widths[at] > usual and (known[at] >= _FEWEST_PROVING_HEADERS or _is_mostly_labels(grid, rows[at]))

    best_first = sorted(range(len(rows)), key=merit, reverse=True)
    return int(rows[next(filter(may_be_header, best_first), best_first[0])])


def _is_mostly_labels(grid: Grid, row: int) -> bool:
    """Words, or numbers that count up one by one, as those of the chromosomes do."""
    cells = list(texts_in(grid, row).values())[:_SEARCH_COLUMNS]
    labels = {cell for cell in cells if re.search(r"[^\W\d]", cell)}
    numbers = [int(cell) for cell in cells if re.fullmatch(r"[0-9]{1,4}", cell)]
    counts_up = (np.diff(numbers) == 1).all()
    counted = len(numbers) if counts_up and len(numbers) >= _FEWEST_NUMBERED_COLUMNS else 0
    return len(labels) + counted >= 0.6 * len(set(cells))


def texts_in(grid: Grid, row: int) -> dict[int, str]:
    """A row's filled cells, by column."""
    return {column: " ".join(grid.text(row, column).split()) for column in np.flatnonzero(grid.codes[row]).tolist()}


def _new_texts_in(grid: Grid, row: int) -> dict[int, str]:
    """Without those that are merged down from the row above."""
    is_new = grid.codes[row] != grid.codes[row - 1]
    return {column: text for column, text in texts_in(grid, row).items() if is_new[column]}


def _holds_a_value(texts: dict[int, str]) -> bool:
    return any(_NUMBER_OR_DATE.fullmatch(text) and not is_hint(text) for text in texts.values())


def _may_be_a_lower_level(grid: Grid, top: int, row: int, recogniser: Recogniser) -> bool:
    """As opposed to data, it leaves the top row's known headers standing over nothing."""
    texts = _new_texts_in(grid, row)
    if not texts or _holds_a_value(texts):
        return False
    known = {column: header for column, header in texts_in(grid, top).items() if recogniser.candidates(header)}
    strange = [
        text
        for column, text in texts.items()
        if column in known and not recogniser.candidates(text) and not recogniser.candidates(f"{known[column]} {text}")
    ]
    return len(known.keys() - texts.keys()) > len(strange) and not re.search(r"\d", "".join(strange))


def _names_a_column(grid: Grid, row: int, recogniser: Recogniser) -> bool:
    """Whether a cell is a known header, alone or with the banner over it, and does more than give a unit."""
    above = texts_in(grid, row - 1)
    for column, text in _new_texts_in(grid, row).items():
        banner = above.get(max((start for start in above if start <= column), default=-1), "")
        if column in above and recogniser.candidates(banner):
            if recogniser.candidates(f"{banner} {text}") and not is_unit(text) and not is_hint(text):
                return True
        elif recogniser.candidates(text) or recogniser.candidates(f"{banner} {text}"):
            return True
    return False


def units_below(grid: Grid, header_row: int, recogniser: Recogniser) -> dict[int, str]:
    """By column, the cells of the row under the header if it is one of units."""
    if header_row + 1 >= len(grid.codes):
        return {}
    texts = _new_texts_in(grid, header_row + 1)
    return texts if is_mostly_units(grid, header_row, texts, recogniser) else {}


def is_mostly_units(grid: Grid, header_row: int, texts: dict[int, str], recogniser: Recogniser) -> bool:
    if _holds_a_value(texts):
        return False
    said = {column: text for column, text in texts.items() if not says_nothing(text)}
    fields = {column: recogniser.candidates(grid.text(header_row, column)) for column in said}
    others = [column for column, text in said.items() if not is_bracketed(text) and not is_hint(text)]
    units = [column for column in others if is_unit(said[column], fields[column])]
    strange = [said[column] for column in others if column not in units]
    has_a_unit = bool(units) or any(map(is_bracketed, said.values()))
    has_an_id = any(re.search(r"\d", text) and "/" not in text for text in strange)
    return has_a_unit and 2 * len(strange) <= len(said) and not has_an_id


def rows_above(grid: Grid, header_row: int) -> list[int]:
    """The filled rows that are near enough to bear on the header, from the nearest upwards."""
    first = max(header_row - _MOST_ROWS_ABOVE, 0)
    return [row for row in range(header_row - 1, first - 1, -1) if grid.codes[row].any()]


def is_title_row(grid: Grid, row: int, header_row: int, columns: Rows) -> bool:
    """As opposed to banners, which each speak of some of the columns."""
    texts = texts_in(grid, row)
    start, first = next(iter(texts.items()))
    at_the_left = start <= columns[0]
    between = (texts_in(grid, each) for each in range(row + 1, header_row))
    is_apart = any(not each or _holds_a_value(each) for each in between)
    if is_apart or _holds_a_value(texts) or _COMMENT.match(first):
        return True
    if len(texts) == 1:
        return bool(at_the_left or reads_like_a_title(first))
    if (grid.codes[header_row, columns] == BLANK).any() or (grid.codes[row] == grid.codes[header_row])[columns].any():
        return False  # it names a column itself
    is_cut_at_a_comma = grid.line_lengths is not None and grid.line_lengths[row] == len(texts) < len(columns)
    labels_each_column = len(set(texts.values())) >= max(len(columns), _FEWEST_LABELS)
    return bool(at_the_left and (has_a_titles_word(first) or is_cut_at_a_comma)) or labels_each_column
