"""Reading a column of numbers: its marks, its units, and what Excel did to it."""

import datetime as dt
import math
import re
from collections import defaultdict
from collections.abc import Iterable

from reprodesk.engine.core import language
from reprodesk.engine.core.fields import Field, Unreadable
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.text import fold, listed
from reprodesk.engine.sheets import dates, numbers
from reprodesk.engine.sheets.durations import time_kept_as
from reprodesk.engine.sheets.grids import Cell, cell_text
from reprodesk.engine.sheets.parsed import Parsed, Remark
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import Question

AS_FRACTION = tr("was read as a fraction, so 0.1 is 10%")


class NumberColumn:
    """Reads the cells of one column as numbers, once the whole column has settled its marks and its scale."""

    def __init__(
        self, present: dict[int, Cell], target: Field, plan: Plan, parsed: Parsed, factor: float, comma_separated: bool
    ) -> None:
        self._target = target
        self._plan = plan
        self._parsed = parsed
        self._factor = factor
        self._forms: dict[str, list[int]] = defaultdict(list)
        self._texts = {index: cell for index, cell in present.items() if isinstance(cell, str)}
        self._thousands = "".join(mark for mark in ".," if self._separates_thousands(mark, comma_separated))
        self._repairs = {} if target.whole else self._offer_repairs(present)
        self._fractions = target.unit == "%" and self._holds_fractions(present)

    def _ask(self, key: str, choices: dict[str, str], doubt: str, cells: Iterable[int]) -> str:
        question = Question(f"{key}-{re.sub(r'[^a-z0-9_]+', '_', fold(self._target.name))}", choices)
        return self._parsed.ask(question, doubt, cells, self._plan)

    def _separates_thousands(self, mark: str, comma_separated: bool) -> bool:
        if self._target.high < 1000:
            return False
        marked = {index: text for index, text in self._texts.items() if mark in text}
        doubtful = {index: text for index, text in marked.items() if numbers.two_way_mark(text) == mark}
        if not doubtful:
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
        decimals = dates.mangled_decimals(cell for cell in present.values() if self._whole_days(cell) is None)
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
        if time := self._whole_days(cell):
            return numbers.Number(24.0 * time.days, "time", 1.0)
        raise Unreadable(tr("is a date, not a number"))

    def _whole_days(self, cell: Cell) -> dt.timedelta | None:
        """In a column of hours, Excel keeps 48:00 as a date with no time."""
        return time_kept_as(cell) if isinstance(cell, dt.date) and self._target.unit == numbers.HOURS else None

    def read(self, index: int, cell: Cell) -> float | None:
        if cell in self._repairs:
            if (decimal := self._repairs[cell]) is None:
                return None
            cell = decimal
        number = self._number(cell)
        if self._target.zero_means and number.value == 0 and not number.band:
            self._forms["zero"].append(index)
            return None
        factor = self._factor_of(number)
        if factor not in (1, 100, 0.01):
            self._forms["unit"].append(index)
        value = number.value if factor == 1 else float(f"{number.value * factor:.12g}")
        self._check(value, number.form)
        self._forms[number.form].append(index)
        if number.band:
            self._parsed.bands[index] = number.band.format(*(f"{end * factor:.6g}" for end in number.ends))
        return value + 0.0  # never minus zero

    def _factor_of(self, number: numbers.Number) -> float:
        """A unit in the cell comes before anything that the header or the other cells say."""
        if number.factor is not None:
            return number.factor
        if "%" in self._target.units:  # a rate: 50 can only be 50%, and 0.5 only a half
            return 0.01 if number.value >= 5 else 1
        if self._fractions and number.form == "plain" and number.value < 2:  # so that 1.2 is caught as 120%
            return 100
        return self._factor

    def _check(self, value: float, form: str) -> None:
        target = self._target
        if not max(target.low, -1e100) <= value <= min(target.high, 1e100):
            accepted = f"{target.accepted} {translated(target.unit)}".rstrip()
            raise Unreadable(tr("is outside the possible range, {accepted}", accepted=accepted))
        if target.whole and form != "band" and not float(value).is_integer():
            raise Unreadable(tr("is not a whole number"))

    def explain(self) -> None:
        if zeros := self._forms["zero"]:
            self._parsed.remarks.append(Remark(tr("was read as {meaning}", meaning=self._target.zero_means), zeros))
        for form in ("band", "sum", "unit", "time"):
            if cells := self._forms[form]:
                shown = self._target.show(self._parsed.values[cells[0]])
                how = {
                    "band": tr("is a band, read as {value}", value=shown),
                    "sum": tr("was added up to {value}", value=shown),
                    "unit": tr("was converted to {value}", value=shown),
                    "time": tr("is hours and minutes, read as {value}", value=shown),
                }
                self._parsed.remarks.append(Remark(how[form], cells))
