"""One column's cells to values of its field. The column as a whole settles what one cell cannot."""

import datetime as dt
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from reprodesk.engine.core import language
from reprodesk.engine.core.fields import Field, Kind, Role, Unreadable
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.text import fold, listed
from reprodesk.engine.sheets import dates, numbers
from reprodesk.engine.sheets.grids import Cell, cell_text
from reprodesk.engine.sheets.markup import UNCALCULATED
from reprodesk.engine.sheets.plan import Plan, words_key
from reprodesk.engine.sheets.problems import Question
from reprodesk.engine.sheets.words import meanings, read_choice, says_nothing, word_set

Value = float | str | None
AS_FRACTION = tr("was read as a fraction, so 0.1 is 10%")
_LONGEST_CELL = 200
_EXCEL_ERROR = re.compile(r"#[¡¿]?[A-Z/0_]{3,}[!?]|#{3,}|#SPILL|Err:\d{3}")
_WHOLE_WITH_POINT = re.compile(r"\d+[.,]0")  # as statistics programs export IDs and codes
_SCIENTIFIC = re.compile(r"-?\d([.,]\d+)?[Ee]\+\d{2,3}")
_DASHES = ("-", "−", "–", "—")
_MISSING_CODES = (99, 999, 9999, -9, -99, -999)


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
    bands: dict[int, str] = field(default_factory=dict)  # such as 10–25, for the cells that held one

    def ask(self, question: Question, doubt: str, cells: Iterable[int], plan: Plan) -> str:
        answer = plan.answers.get(question.key, "")
        chosen = question.choices.get(answer)
        text = tr("{doubt}. Chosen: {choice}", doubt=doubt, choice=chosen) if chosen else doubt
        if asked := list(cells):
            self.remarks.append(Remark(text, asked, question, blocking=answer not in question.choices))
        return answer


def parse_cells(
    cells: Sequence[Cell], target: Field, key: str, plan: Plan, factor: float = 1.0, comma_separated: bool = False
) -> Parsed:
    """`factor` converts from a unit that the header names."""
    parsed = Parsed([None] * len(cells), [False] * len(cells))
    given = plan.words.get(words_key(key, target.name), {})
    meant = {
        i: given[word] for i, cell in enumerate(cells if given else ()) if (word := fold(cell_text(cell))) in given
    }
    present = _present([meant.get(index, cell) for index, cell in enumerate(cells)], target, parsed)
    if target.kind is Kind.NUMBER:
        reader = _NumberColumn(present, target, plan, parsed, factor, comma_separated)
        _read_each(present, reader.read, parsed)
        reader.explain()
    elif target.kind is Kind.DATE:
        years = dates.years_of(target)
        day_first = _day_first(present, plan, parsed, years)
        _read_each(
            _unswapped(present, plan, parsed, years), lambda _, cell: dates.read_date(cell, day_first, years), parsed
        )
    else:
        if present and all(isinstance(cell, str) and _WHOLE_WITH_POINT.fullmatch(cell) for cell in present.values()):
            present = {index: str(cell)[:-2] for index, cell in present.items()}
        _read_each(present, partial(_read_text, target), parsed)
    for index, doubt in _doubts(present, target, given, parsed):
        if index not in meant:
            parsed.values[index], parsed.errors[index] = None, doubt
    if meant:
        shown = translated if target.vocabulary else str
        pairs = listed((f"{cell_text(cells[index])} → {shown(meaning)}" for index, meaning in meant.items()), most=12)
        parsed.remarks.append(Remark(tr("was given a meaning ({pairs})", pairs=pairs), list(meant)))
    return parsed


def _doubts(present: dict[int, Cell], target: Field, given: dict[str, str], parsed: Parsed) -> list[tuple[int, str]]:
    """Cells that are readable alone, but not beside the rest of their column, until the user gives their meaning."""
    values, doubts = parsed.values, []
    if target.kind is Kind.ID:
        dated = [index for index, cell in present.items() if isinstance(cell, dt.date)]
        return [(i, tr("looks like an ID that Excel turned into a date")) for i in dated if len(dated) < len(present)]
    if target.whole or target.kind is Kind.CHOICE:
        # Codes 0 to 4 for grades 1 to 5: giving 0 its meaning must not leave 1 as it is.
        spellings = meanings(target.vocabulary) if target.vocabulary else {}
        taken = {spellings.get(fold(to), to): code for code, to in given.items() if re.fullmatch(r"\d", code)}
        for index, cell in present.items() if taken else ():
            code = taken.get(cell_text(value)) if (value := values[index]) is not None else None
            if code and re.fullmatch(r"\d([.,]0)?", cell_text(cell)):
                doubts.append(
                    (index, tr('would be read the same as the code "{code}"; say what it means too', code=code))
                )
    if "yes" in target.choices:
        words = {index: fold(cell_text(cell)) for index, cell in present.items()}
        others = {values[index] for index, word in words.items() if word != "x"}
        if {"✓", "✔"} & set(words.values()) or ("yes" in others and "no" not in others):
            doubts += [(i, tr("could be a tick or a cross; say what it means")) for i, w in words.items() if w == "x"]
    if target.kind is Kind.NUMBER and target.unit != "%":
        usual = [abs(value) for value in values if isinstance(value, float) and value not in _MISSING_CODES]
        far = 2 * max(usual) if len(usual) >= 5 else math.inf
        outlying = {code for code in _MISSING_CODES if abs(code) > far}
        codes = [index for index, value in enumerate(values) if value in outlying]
        doubts += [(index, tr("looks like a code for not recorded; say what it means")) for index in codes]
    return doubts


def _read_each(present: dict[int, Cell], read: Callable[[int, Cell], Value], parsed: Parsed) -> None:
    for index, cell in present.items():
        try:
            if isinstance(cell, str) and len(cell) > _LONGEST_CELL:
                raise Unreadable(tr("is longer than {most} characters", most=_LONGEST_CELL))
            if cell == UNCALCULATED:
                raise Unreadable(tr("is a formula whose result was never stored; open the workbook and save it again"))
            if isinstance(cell, str) and _EXCEL_ERROR.fullmatch(cell):
                raise Unreadable(tr("is a spreadsheet error, not a value"))
            parsed.values[index] = read(index, cell)
        except Unreadable as error:
            parsed.errors[index] = str(error)


def _present(cells: Sequence[Cell], target: Field, parsed: Parsed) -> dict[int, Cell]:
    """The cells that hold a value."""
    if target.kind is Kind.ID:
        parsed.blank = list(map(says_nothing, cells))
        return {index: cell for index, cell in enumerate(cells) if not parsed.blank[index]}
    unknown = word_set("unknown") | (word_set("pending") if target.role is Role.OUTCOME else frozenset())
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


def _day_first(present: dict[int, Cell], plan: Plan, parsed: Parsed, years: range) -> bool:
    orders = {index: dates.possible_orders(cell, years) for index, cell in present.items()}
    proven = [next(iter(order)) for order in orders.values() if len(order) == 1]
    if proven:
        day_first = 2 * sum(proven) >= len(proven)
        parsed.settled["date-order"] = "day-first" if day_first else "month-first"
        return day_first
    doubtful = [index for index, order in orders.items() if order]
    question = Question("date-order", {"day-first": tr("day/month/year"), "month-first": tr("month/day/year")})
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

    def _ask(self, key: str, choices: dict[str, str], doubt: str, cells: Iterable[int]) -> str:
        question = Question(f"{key}-{re.sub(r'[^a-z0-9_]+', '_', fold(self._target.name))}", choices)
        return self._parsed.ask(question, doubt, cells, self._plan)

    def _separates_thousands(self, mark: str, comma_separated: bool) -> bool:
        doubtful = {index: text for index, text in self._texts.items() if numbers.two_way_mark(text) == mark}
        if not doubtful or self._target.high < 1000:
            return False
        if self._target.unit == "IU":  # doses are never so small
            return True
        marks = set(map(numbers.decimal_mark, self._texts.values())) - {None}
        if marks and mark not in marks:
            return True
        if self._target.high == math.inf:  # a column that the user added, where only the file's habits tell
            if marks or (mark == "." and comma_separated):
                return False
        elif any(float(re.findall(r"\d+", text)[0]) * 1000 > self._target.high for text in doubtful.values()):
            return False
        choices = {
            "thousands": tr("1{mark}234 is 1234", mark=mark),
            "decimal": tr("1{mark}234 is a little over 1", mark=mark),
        }
        return self._ask("mark", choices, tr("could be in thousands or a decimal"), doubtful) == "thousands"

    def _offer_repairs(self, present: dict[int, Cell]) -> dict[Cell, float | None]:
        decimals = dates.mangled_decimals(present.values())
        if not decimals:
            return {}
        preview = listed((f"{cell_text(cell)} → {language.number(to)}" for cell, to in decimals.items()), most=3)
        answer = self._ask(
            "dates",
            {"repair": tr("turn them back into decimals"), "unknown": tr("treat them as not recorded")},
            tr("looks like a decimal that Excel turned into a date ({preview})", preview=preview),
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
            self._parsed.remarks.append(Remark(AS_FRACTION, small))
            return True
        choices = {"fractions": tr("0.1 is 10%"), "percent": tr("0.1 is 0.1%")}
        doubt = tr("could be a fraction, in a column of percentages")
        return self._ask("scale", choices, doubt, small) == "fractions"

    def _number(self, cell: Cell) -> numbers.Number:
        if isinstance(cell, float):
            return numbers.Number(cell)
        if isinstance(cell, str):
            return numbers.read_number(cell, self._target, self._thousands)
        raise Unreadable(tr("is a date, not a number"))

    def read(self, index: int, cell: Cell) -> float | None:
        target = self._target
        if cell in self._repairs:
            if (decimal := self._repairs[cell]) is None:
                return None
            cell = decimal
        value, form, factor, band, ends = self._number(cell)
        if factor is None:
            factor = self._factor
            if "%" in target.units:  # a rate: 50 can only be 50%, and 0.5 only a half
                factor = 0.01 if value >= 5 else 1
            elif self._fractions and form == "plain" and value < 2:  # so that 1.2 is caught as 120%
                factor = 100
        if factor not in (1, 100, 0.01):
            self._forms["unit"].append(index)
        if factor != 1:
            value = float(f"{value * factor:.12g}")
        if not max(target.low, -1e100) <= value <= min(target.high, 1e100):
            accepted = f"{target.accepted} {translated(target.unit)}".rstrip()
            raise Unreadable(tr("is outside the possible range, {accepted}", accepted=accepted))
        if target.whole and form != "band" and not float(value).is_integer():
            raise Unreadable(tr("is not a whole number"))
        self._forms[form].append(index)
        if band:
            self._parsed.bands[index] = band.format(*(f"{end * factor:.6g}" for end in ends))
        return value + 0.0  # never minus zero

    def explain(self) -> None:
        for form in ("band", "sum", "unit"):
            if cells := self._forms[form]:
                shown = self._target.show(self._parsed.values[cells[0]])
                how = {
                    "band": tr("is a band, read as {value}", value=shown),
                    "sum": tr("was added up to {value}", value=shown),
                    "unit": tr("was converted to {value}", value=shown),
                }
                self._parsed.remarks.append(Remark(how[form], cells))
