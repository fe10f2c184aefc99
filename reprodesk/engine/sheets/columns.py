"""One column's cells to values of its field. The column as a whole settles what one cell cannot."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from functools import partial

from reprodesk.engine.core.fields import Field, Kind, Role, Unreadable
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.text import fold, listed
from reprodesk.engine.sheets import dates
from reprodesk.engine.sheets.doubts import doubts
from reprodesk.engine.sheets.grids import Cell, cell_text
from reprodesk.engine.sheets.markup import UNCALCULATED
from reprodesk.engine.sheets.number_column import AS_FRACTION, NumberColumn
from reprodesk.engine.sheets.parsed import Parsed, Remark, Value
from reprodesk.engine.sheets.plan import OF_A_COLUMN, Plan, words_key
from reprodesk.engine.sheets.problems import Question
from reprodesk.engine.sheets.words import meanings, read_choice, says_nothing, word_set

__all__ = ["AS_FRACTION", "Value", "lost_its_digits", "parse_cells"]  # as written

_LONGEST_CELL = 200
_EXCEL_ERROR = re.compile(r"#[¡¿]?[A-Z/0_]{3,}[!?]|#{3,}|#SPILL|Err:\d{3}")
_WHOLE_WITH_POINT = re.compile(r"\d+[.,]0")  # as statistics programs export IDs and codes
_SCIENTIFIC = re.compile(r"-?\d([.,]\d+)?[Ee]\+\d{2,3}")
_DASHES = ("-", "−", "–", "—")


def parse_cells(
    cells: Sequence[Cell], target: Field, key: str, plan: Plan, factor: float = 1.0, comma_separated: bool = False
) -> Parsed:
    """`factor` converts from a unit that the header names."""
    parsed = Parsed([None] * len(cells), [False] * len(cells))
    given = plan.words.get(words_key(key, target.name), {})
    meant = _meanings_given(cells, given)
    present = _present([meant.get(index, cell) for index, cell in enumerate(cells)], target, parsed)
    present = _without_unusable(present, parsed)
    if target.kind is Kind.NUMBER:
        reader = NumberColumn(present, target, plan, parsed, factor, comma_separated)
        _read_each(present, reader.read, parsed)
        reader.explain()
    elif target.kind is Kind.DATE:
        _read_dates(present, target, key, plan, parsed)
    else:
        present = _without_points(present)
        _read_each(present, partial(_read_text, target), parsed)
    for index, doubt in doubts(present, target, given, parsed.values).items():
        if index not in meant:
            parsed.values[index] = None
            parsed.errors[index] = doubt
    if meant:
        shown = translated if target.vocabulary else str
        pairs = listed((f"{cell_text(cells[index])} → {shown(meaning)}" for index, meaning in meant.items()), most=12)
        parsed.remarks.append(Remark(tr("was given a meaning ({pairs})", pairs=pairs), list(meant)))
    return parsed


def _meanings_given(cells: Sequence[Cell], given: dict[str, str]) -> dict[int, str]:
    if not given:
        return {}
    return {index: given[word] for index, cell in enumerate(cells) if (word := fold(cell_text(cell))) in given}


def _without_unusable(present: dict[int, Cell], parsed: Parsed) -> dict[int, Cell]:
    """Cells that no field can read have no say in how the rest are read, and no pattern is tried on a long one."""
    for index, cell in present.items():
        if not isinstance(cell, str):
            continue
        if len(cell) > _LONGEST_CELL:
            parsed.errors[index] = tr("is longer than {most} characters", most=_LONGEST_CELL)
        elif cell == UNCALCULATED:
            parsed.errors[index] = tr("is a formula whose result was never stored; open the workbook and save it again")
        elif _EXCEL_ERROR.fullmatch(cell):
            parsed.errors[index] = tr("is a spreadsheet error, not a value")
    return {index: cell for index, cell in present.items() if index not in parsed.errors}


def _without_points(present: dict[int, Cell]) -> dict[int, Cell]:
    if all(isinstance(cell, str) and _WHOLE_WITH_POINT.fullmatch(cell) for cell in present.values()):
        return {index: str(cell)[:-2] for index, cell in present.items()}
    return present


def _read_dates(present: dict[int, Cell], target: Field, key: str, plan: Plan, parsed: Parsed) -> None:
    years = dates.years_of(target)
    day_first = _day_first(present, key, plan, parsed, years)
    unswapped = _unswapped(present, plan, parsed, years)
    _read_each(unswapped, lambda _, cell: dates.read_date(cell, day_first, years), parsed)


def _read_each(present: dict[int, Cell], read: Callable[[int, Cell], Value], parsed: Parsed) -> None:
    for index, cell in present.items():
        try:
            parsed.values[index] = read(index, cell)
        except Unreadable as error:
            parsed.errors[index] = str(error)


def _present(cells: Sequence[Cell], target: Field, parsed: Parsed) -> dict[int, Cell]:
    """The cells that hold a value."""
    if target.kind is Kind.ID:
        parsed.blank = list(map(says_nothing, cells))
        return {index: cell for index, cell in enumerate(cells) if not parsed.blank[index]}
    unknown = word_set("unknown")
    if target.role is Role.OUTCOME:  # "awaiting scan" leaves the sacs unknown, but tells of a positive hCG
        unknown |= word_set("pending").difference(meanings(target.vocabulary) if target.vocabulary else ())
    if target.kind is Kind.CATEGORY and not target.spell:
        unknown -= {"unknown", "desconocido", "desconocida"}  # an indication, for one, can be just that
    minus_is_no = "+" in cells and target.vocabulary and "+" in meanings(target.vocabulary)
    present: dict[int, Cell] = {}
    for index, cell in enumerate(cells):
        word = fold(cell[: _LONGEST_CELL + 1]) if isinstance(cell, str) else None
        if word in _DASHES and minus_is_no:
            present[index] = "no"
        elif word == "" or word in word_set("blank"):
            parsed.blank[index] = True
        elif word not in unknown:
            present[index] = cell
    return present


def lost_its_digits(cell: Cell) -> bool:
    """Whether Excel took an ID, such as 52817e43 or one of twenty digits, for a number too long to keep."""
    return bool(_SCIENTIFIC.fullmatch(cell_text(cell)))


def _read_text(target: Field, _: int, cell: Cell) -> str:
    text = cell_text(cell)
    if target.kind is Kind.ID:
        if lost_its_digits(cell):
            raise Unreadable(tr("is an ID whose last digits Excel has dropped; say what it was, or export it as text"))
        if fold(text) in word_set("ditto"):
            raise Unreadable(tr("is a ditto mark; write the ID out"))
        return text
    if target.kind is Kind.CHOICE:
        return read_choice(text, target)
    return target.spell(text) if target.spell else fold(text)


def _day_first(present: dict[int, Cell], key: str, plan: Plan, parsed: Parsed, years: range) -> bool:
    orders = {index: dates.possible_orders(cell, years) for index, cell in present.items()}
    proven = [next(iter(order)) for order in orders.values() if len(order) == 1]
    if proven:
        day_first = 2 * sum(proven) >= len(proven)
        parsed.settled["date-order"] = "day-first" if day_first else "month-first"
        return day_first
    doubtful = [index for index, order in orders.items() if order]
    # Files that differ in their order cannot share one answer.
    topic = f"{OF_A_COLUMN}{key}-date-order" if "date-order" in plan.disproved else "date-order"
    question = Question(topic, {"day-first": tr("day/month/year"), "month-first": tr("month/day/year")})
    return parsed.ask(question, tr("could have the day or the month first"), doubtful, plan) != "month-first"


def _unswapped(present: dict[int, Cell], plan: Plan, parsed: Parsed, years: range) -> dict[int, Cell]:
    """Excel set to another country makes 3 April of 04/03, and leaves 25/03 as text."""
    real = {index: cell for index, cell in present.items() if isinstance(cell, dt.date)}
    if not real or any(date.day > 12 for date in real.values()):
        return present
    if {len(dates.possible_orders(cell, years)) for index, cell in present.items() if index not in real} != {1}:
        return present
    question = Question("swapped-dates", {"swap": tr("exchange their day and month"), "keep": tr("they are right")})
    doubt = tr("may have had its day and month exchanged by Excel, which left the dates after the 12th as text")
    if parsed.ask(question, doubt, (index for index, date in real.items() if date.day != date.month), plan) != "swap":
        return present
    return present | {index: date.replace(month=date.day, day=date.month) for index, date in real.items()}
