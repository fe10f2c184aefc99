"""Raw cells beside what was understood of them, for the user to check."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from reprodesk.engine.core.fields import Field, Kind, Role, is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold, natural_key
from reprodesk.engine.sheets.grids import BLANK
from reprodesk.engine.sheets.plan import words_key
from reprodesk.engine.sheets.problems import Problem
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

MOST_MEANINGS = 300
NOT_RECORDED = tr("not recorded")
_EXAMPLE_ROWS = 300


class Meaning(NamedTuple):
    """One distinct cell of a column, and what it was read as."""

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


def meanings(
    typed: TypedTable, column: int, rows: int | None = None, unread: Collection[str] = (), numbers: bool = True
) -> list[Meaning]:
    """A column's commonest distinct cells, in natural order. Those among `unread` come first, however rare."""
    codes, first, counts = np.unique(typed.table.codes[:rows, column], return_index=True, return_counts=True)
    common = [index for index in np.argsort(-counts, kind="stable").tolist() if codes[index] != BLANK]
    if not numbers:
        texts = {index: typed.table.text(int(first[index]), column) for index in common}
        common = [index for index, text in texts.items() if text in unread or not any(map(str.isdigit, text))]
    if unread:
        common.sort(key=lambda index: typed.table.text(int(first[index]), column) not in unread)
    found = (
        Meaning(typed.table.text(first[i], column), int(counts[i]), understood(typed, first[i], column))
        for i in common[:MOST_MEANINGS]
    )
    return sorted(found, key=lambda meaning: (meaning.text not in unread, natural_key(meaning.text)))


def is_measured_outcome(field: Field) -> bool:
    """Such as hCG, whose values are read as numbers, but among which a lab may write words."""
    return field.role is Role.OUTCOME and field.spell is not None and not field.choices


def words(typed: TypedTable, column: int, unread: Collection[str] = ()) -> list[Meaning]:
    """The cells whose meaning there is to confirm."""
    field = typed.assignments[column].field
    return meanings(typed, column, unread=unread, numbers=not (field and is_measured_outcome(field)))


def examples(typed: TypedTable, column: int) -> list[Meaning]:
    return sorted(meanings(typed, column, _EXAMPLE_ROWS), key=lambda meaning: -meaning.rows)[:4]


def outcome_columns(reading: Reading) -> Iterator[tuple[TypedTable, int]]:
    """The columns whose words decide what counts as a success."""
    for typed in reading.used:
        for column, each in enumerate(typed.assignments):
            field = each.field
            if field and field.role is Role.OUTCOME and field.kind is not Kind.NUMBER and words(typed, column):
                yield typed, column


def outcome_words(reading: Reading) -> dict[str, list[str]]:
    """In the form of `Plan.confirmed`."""
    found: dict[str, set[str]] = {}
    for typed, column in outcome_columns(reading):
        key = words_key(typed.table.keys[column], typed.assignments[column].target)
        found.setdefault(key, set()).update(fold(each.text) for each in words(typed, column))
    return {key: sorted(texts) for key, texts in found.items()}


def each_question_once(problems: Sequence[Problem]) -> list[Problem]:
    """One answer, such as the order of day and month, may settle several problems. The first stands for them all."""
    groups: dict[object, list[Problem]] = {}
    for place, problem in enumerate(problems):
        question = problem.question
        same = (question.key, tuple(question.choices), problem.blocking) if question else place
        groups.setdefault(same, []).append(problem)
    return [_standing_for(group) for group in groups.values()]


def _standing_for(group: list[Problem]) -> Problem:
    if len(group) == 1:
        return group[0]
    also = tr("The same answer holds for {count:,} more like it.", count=len(group) - 1)
    return replace(group[0], message=f"{group[0].message} {also}")
