"""Raw cells beside what was understood of them, for the user to check."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from reprodesk.engine.core.fields import Kind, Role, is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold, natural_key
from reprodesk.engine.sheets.grids import BLANK
from reprodesk.engine.sheets.plan import words_key
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

MOST_MEANINGS = 300
NOT_RECORDED = tr("not recorded")
_EXAMPLE_ROWS = 300


class Meaning(NamedTuple):
    text: str
    rows: int
    understood: str


def header_shown(typed: TypedTable, column: int) -> str:
    """With the unit that the sheet, or the user, gives the column apart from its header."""
    heading = typed.table.heading(column)
    unit = typed.assignments[column].unit or ", ".join(heading.units)
    return f"{heading.header} ({unit})" if unit else heading.header


def understood(typed: TypedTable, row: int, column: int) -> str:
    """Empty for a column that is not read, and for a blank cell."""
    field = typed.assignments[column].field
    if field is None or column not in typed.understood:
        return ""
    value = typed.understood[column].array[row]
    if is_missing(value) and typed.table.codes[row, column] == BLANK:
        return ""
    if typed.assignments[column].awaits_unit:
        return "?"
    band = typed.bands[field.name].array[row] if field.name in typed.bands else None
    return field.show(value if isinstance(value, str) else float(value), band)


def meanings(typed: TypedTable, column: int, rows: int | None = None, unread: Collection[str] = ()) -> list[Meaning]:
    """A column's commonest distinct cells, in natural order. Those among `unread` come first, however rare."""
    codes, first, counts = np.unique(typed.table.codes[:rows, column], return_index=True, return_counts=True)
    common = [index for index in np.argsort(-counts, kind="stable").tolist() if codes[index] != BLANK]
    if unread:
        common.sort(key=lambda index: typed.table.text(int(first[index]), column) not in unread)
    found = (
        Meaning(typed.table.text(first[i], column), int(counts[i]), understood(typed, first[i], column))
        for i in common[:MOST_MEANINGS]
    )
    return sorted(found, key=lambda meaning: (meaning.text not in unread, natural_key(meaning.text)))


def examples(typed: TypedTable, column: int) -> list[Meaning]:
    return sorted(meanings(typed, column, _EXAMPLE_ROWS), key=lambda meaning: -meaning.rows)[:4]


def outcome_columns(reading: Reading) -> Iterator[tuple[TypedTable, int]]:
    """The columns whose words decide what counts as a success."""
    for typed in reading.used:
        for column, each in enumerate(typed.assignments):
            if (
                each.field
                and each.field.role is Role.OUTCOME
                and each.field.kind is not Kind.NUMBER
                and not each.field.spell
            ):
                yield typed, column


def outcome_words(reading: Reading) -> dict[str, list[str]]:
    """In the form of `Plan.confirmed`."""
    words: dict[str, set[str]] = {}
    for typed, column in outcome_columns(reading):
        key = words_key(typed.table.keys[column], typed.assignments[column].target)
        words.setdefault(key, set()).update(fold(each.text) for each in meanings(typed, column))
    return {key: sorted(found) for key, found in words.items()}
