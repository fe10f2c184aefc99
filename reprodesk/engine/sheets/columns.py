"""One column's cells to values of its field. The column as a whole settles what one cell cannot."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from reprodesk.engine.fields import Field, Kind, Role, Unreadable
from reprodesk.engine.sheets import dates, numbers
from reprodesk.engine.sheets.grids import Cell, cell_text
from reprodesk.engine.sheets.plan import Plan, words_key
from reprodesk.engine.sheets.problems import Question
from reprodesk.engine.sheets.words import meanings, read_choice, word_set
from reprodesk.engine.text import fold, listed, plain_number

Value = float | str | None
_LONGEST_CELL = 200


@dataclass
class Remark:
    """Something to say about some of a column's distinct cells."""

    text: str
    cells: list[int]
    question: Question | None = None
    blocking: bool = False


@dataclass
class Parsed:
    """The reading of each distinct cell, by its position."""

    values: list[Value]
    blank: list[bool]  # empty, as opposed to marked unknown or pending
    errors: dict[int, str] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    settled: dict[str, str] = field(default_factory=dict)  # answers that the column itself gave


def parse_cells(
    cells: Sequence[Cell], target: Field, key: str, plan: Plan, factor: float = 1.0, comma_separated: bool = False
) -> Parsed:
    """`factor` converts from a unit that the header names."""
    parsed = Parsed([None] * len(cells), [False] * len(cells))
    present = _present(cells, target, plan.words.get(words_key(key, target.name), {}), parsed)
    read: Callable[[int, Cell], Value]
    if target.kind is Kind.NUMBER:
        reader = _NumberColumn(present, target, plan, parsed, factor, comma_separated)
        _read_each(present, reader.read, parsed)
        reader.explain()
        return parsed
    if target.kind is Kind.DATE:
        day_first = _day_first(present, plan, parsed)
        read = lambda _, cell: dates.read_date(cell, day_first)  # noqa: E731
    else:
        read = partial(_read_text, target)
    _read_each(present, read, parsed)
    return parsed


def _read_each(present: dict[int, Cell], read: Callable[[int, Cell], Value], parsed: Parsed) -> None:
    for index, cell in present.items():
        try:
            if isinstance(cell, str) and len(cell) > _LONGEST_CELL:
                raise Unreadable(f"is longer than {_LONGEST_CELL} characters")
            parsed.values[index] = read(index, cell)
        except Unreadable as error:
            parsed.errors[index] = str(error)


def _present(cells: Sequence[Cell], target: Field, given: dict[str, str], parsed: Parsed) -> dict[int, Cell]:
    """The cells that hold a value, after the meanings that the user gave."""
    if target.kind is Kind.ID:
        parsed.blank = [cell == "" or cell in word_set("blank") for cell in cells]
        return {index: cell for index, cell in enumerate(cells) if not parsed.blank[index]}
    unknown = word_set("unknown") | (word_set("pending") if target.role is Role.OUTCOME else frozenset())
    if target.kind is Kind.CATEGORY and not target.spell:
        unknown -= {"unknown", "desconocido", "desconocida"}  # an indication, for one, can be just that
    minus_is_no = "+" in cells and target.vocabulary and "+" in meanings(target.vocabulary)
    present: dict[int, Cell] = {}
    for index, cell in enumerate(cells):
        if given:
            cell = given.get(fold(cell_text(cell)), cell)
        word = fold(cell[: _LONGEST_CELL + 1]) if isinstance(cell, str) else None
        if word in ("-", "−", "–") and minus_is_no:
            present[index] = "no"
        elif word == "" or word in word_set("blank"):
            parsed.blank[index] = True
        elif word not in unknown:
            present[index] = cell
    return present


def _read_text(target: Field, _: int, cell: Cell) -> str:
    text = cell_text(cell)
    if target.kind is Kind.ID:
        if (isinstance(cell, float) and abs(cell) >= 1e15) or re.fullmatch(r"\d[.,]\d+E\+\d\d", text):
            raise Unreadable("is an ID whose last digits Excel has dropped; export the column as text")
        return text
    if target.kind is Kind.CHOICE:
        return read_choice(text, target)
    return target.spell(text) if target.spell else fold(text)


def _day_first(present: dict[int, Cell], plan: Plan, parsed: Parsed) -> bool:
    orders = {index: dates.possible_orders(cell) for index, cell in present.items()}
    proven = [next(iter(order)) for order in orders.values() if len(order) == 1]
    if proven:
        day_first = 2 * sum(proven) >= len(proven)
        parsed.settled["date-order"] = "day-first" if day_first else "month-first"
        return day_first
    answer = plan.answers.get("date-order")
    if doubtful := [index for index, order in orders.items() if order]:
        question = Question("date-order", {"day-first": "day/month/year", "month-first": "month/day/year"})
        text = f"was read as {question.choices[answer]}" if answer else "could have the day or the month first"
        parsed.remarks.append(Remark(text, doubtful, question, blocking=not answer))
    return answer != "month-first"


class _NumberColumn:
    def __init__(
        self, present: dict[int, Cell], target: Field, plan: Plan, parsed: Parsed, factor: float, comma_separated: bool
    ) -> None:
        self._target, self._plan, self._parsed, self._factor = target, plan, parsed, factor
        self._forms: dict[str, list[int]] = defaultdict(list)
        self._texts = {index: cell for index, cell in present.items() if isinstance(cell, str)}
        self._thousands = "".join(mark for mark in ".," if self._separates_thousands(mark, comma_separated))
        self._repairs = {} if target.whole else self._offer_repairs(present)
        self._fractions = target.unit == "%" and self._holds_fractions(present)

    def _ask(self, key: str, choices: dict[str, str], doubt: str, cells: Iterable[int]) -> str | None:
        question = Question(f"{key}-{re.sub(r'[^a-z0-9_]+', '_', fold(self._target.name))}", choices)
        answer = self._plan.answers.get(question.key)
        text = f"{doubt}. Chosen: {choices[answer]}" if answer in choices else doubt
        self._parsed.remarks.append(Remark(text, list(cells), question, blocking=answer not in choices))
        return answer

    def _separates_thousands(self, mark: str, comma_separated: bool) -> bool:
        doubtful = {index: text for index, text in self._texts.items() if numbers.two_way_mark(text) == mark}
        if not doubtful or self._target.high < 1000:
            return False
        decimal_marks = set(map(numbers.decimal_mark, self._texts.values())) - {None}
        if mark in decimal_marks or (mark == "." and comma_separated and not decimal_marks):
            return False
        if decimal_marks or self._target.unit == "IU":  # doses are whole numbers
            return True
        choices = {"thousands": f"1{mark}234 is 1234", "decimal": f"1{mark}234 is a little over 1"}
        return self._ask("mark", choices, "could be in thousands or a decimal", doubtful) == "thousands"

    def _offer_repairs(self, present: dict[int, Cell]) -> dict[Cell, float | None]:
        decimals = dates.mangled_decimals(present.values())
        if not decimals:
            return {}
        preview = listed((f"{cell_text(cell)} → {plain_number(to)}" for cell, to in decimals.items()), most=3)
        answer = self._ask(
            "dates",
            {"repair": "turn them back into decimals", "unknown": "treat them as not recorded"},
            f"looks like a decimal that Excel turned into a date ({preview})",
            (index for index, cell in present.items() if cell in decimals),
        )
        return {cell: None if answer == "unknown" else decimal for cell, decimal in decimals.items()}

    def _holds_fractions(self, present: dict[int, Cell]) -> bool:
        """Whether bare numbers up to 1 are percent cells, which hold 10% as 0.1."""
        bare = {}
        for index, cell in present.items():
            try:
                number = self._number(cell)
            except Unreadable:
                continue
            if number.factor is None and number.form == "plain":
                bare[index] = number.value
        small = [index for index, value in bare.items() if 0 < value < 1]
        if not small:
            return False
        if max(bare.values()) <= 1:
            self._parsed.remarks.append(Remark("was read as a fraction, so 0.1 is 10%", small))
            return True
        choices = {"fractions": "0.1 is 10%", "percent": "0.1 is 0.1%"}
        doubt = "could be a fraction, in a column of percentages"
        return self._ask("scale", choices, doubt, small) == "fractions"

    def _number(self, cell: Cell) -> numbers.Number:
        if isinstance(cell, float):
            return numbers.Number(cell)
        if isinstance(cell, str):
            return numbers.read_number(cell, self._target, self._thousands)
        raise Unreadable("is a date, not a number")

    def read(self, index: int, cell: Cell) -> float | None:
        target = self._target
        if cell in self._repairs:
            if (decimal := self._repairs[cell]) is None:
                return None
            cell = decimal
        value, form, factor = self._number(cell)
        if factor is None:
            factor = self._factor
            if "%" in target.units:  # a rate: 50 can only be 50%, and 0.5 only a half
                factor = 0.01 if value >= 5 else 1
            elif self._fractions and form == "plain" and value <= 1:
                factor = 100
        if factor not in (1, 100, 0.01):
            self._forms["unit"].append(index)
        if factor != 1:
            value = float(f"{value * factor:.12g}")
        if not max(target.low, -1e100) <= value <= min(target.high, 1e100):
            raise Unreadable(f"is outside the possible range, {target.accepted} {target.unit}".rstrip())
        exact = target.role is not Role.FEATURE or form != "band"
        if target.whole and exact and not float(value).is_integer():
            raise Unreadable("is not a whole number")
        self._forms[form].append(index)
        return value + 0.0  # never minus zero

    def explain(self) -> None:
        for form, how in (("band", "is a band, read as"), ("sum", "was added up to"), ("unit", "was converted to")):
            if cells := self._forms[form]:
                shown = self._target.show(self._parsed.values[cells[0]])
                self._parsed.remarks.append(Remark(f"{how} {shown}", cells))
