"""Cells that are readable alone, but not beside the rest of their column, until the user gives their meaning."""

import datetime as dt
import re

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.grids import Cell, cell_text
from reprodesk.engine.sheets.parsed import Value
from reprodesk.engine.sheets.words import meanings

_MISSING_CODES = (99, 999, 9999, -9, -99, -999)
_FEWEST_USUAL_VALUES = 5


def doubts(present: dict[int, Cell], target: Field, given: dict[str, str], values: list[Value]) -> dict[int, str]:
    """Why each is doubted, by its position. `given` holds the meanings that the user has given."""
    if target.kind is Kind.ID:
        return _ids_made_dates(present)
    found: dict[int, str] = {}
    if target.whole or target.kind is Kind.CHOICE:
        found |= _codes_made_the_same(present, target, given, values)
    if "yes" in target.choices:
        found |= _ticks_or_crosses(present, values)
    if target.kind is Kind.NUMBER and target.unit != "%":
        found |= _codes_for_not_recorded(values)
    return found


def _ids_made_dates(present: dict[int, Cell]) -> dict[int, str]:
    dated = [index for index, cell in present.items() if isinstance(cell, dt.date)]
    if len(dated) == len(present):
        return {}
    return dict.fromkeys(dated, tr("looks like an ID that Excel turned into a date"))


def _codes_made_the_same(
    present: dict[int, Cell], target: Field, given: dict[str, str], values: list[Value]
) -> dict[int, str]:
    """Codes 0 to 4 for grades 1 to 5: giving 0 its meaning must not leave 1 as it is."""
    spellings = meanings(target.vocabulary) if target.vocabulary else {}
    taken = {spellings.get(fold(to), to): code for code, to in given.items() if re.fullmatch(r"\d", code)}
    if not taken:
        return {}
    found = {}
    for index, cell in present.items():
        code = taken.get(cell_text(value)) if (value := values[index]) is not None else None
        if code and re.fullmatch(r"\d([.,]0)?", cell_text(cell)):
            found[index] = tr('would be read the same as the code "{code}"; say what it means too', code=code)
    return found


def _ticks_or_crosses(present: dict[int, Cell], values: list[Value]) -> dict[int, str]:
    """An x is a yes, unless the column has another way to say yes and none to say no."""
    words = {index: fold(cell_text(cell)) for index, cell in present.items()}
    others = {values[index] for index, word in words.items() if word != "x"}
    if {"✓", "✔"}.isdisjoint(words.values()) and ("yes" not in others or "no" in others):
        return {}
    marks = [index for index, word in words.items() if word == "x"]
    return dict.fromkeys(marks, tr("could be a tick or a cross; say what it means"))


def _codes_for_not_recorded(values: list[Value]) -> dict[int, str]:
    usual = [abs(value) for value in values if isinstance(value, float) and value not in _MISSING_CODES]
    if len(usual) < _FEWEST_USUAL_VALUES:
        return {}
    far = 2 * max(usual)
    outlying = {code for code in _MISSING_CODES if abs(code) > far}
    codes = [index for index, value in enumerate(values) if value in outlying]
    return dict.fromkeys(codes, tr("looks like a code for not recorded; say what it means"))
