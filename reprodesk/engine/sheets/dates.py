"""Reading dates, and recovering decimals that Excel turned into dates."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable

from reprodesk.engine.core.fields import Field, Unreadable
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.grids import Cell, cell_text
from reprodesk.engine.sheets.words import meanings

_TIME = re.compile(r"[ t,]+\d{1,2}:\d{2}(:\d{2}([.,]\d+)?)? ?([ap]\.? ?m\.?|z|utc|gmt|[-+]\d\d(:?\d\d)?)?$")
_EXCEL_EPOCH = dt.date(1899, 12, 30)
_YEARS = range(1978, 2078)  # no transfer came before the first IVF birth


def _parts(cell: Cell) -> list[str]:
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", _TIME.sub("", fold(cell_text(cell))))
    return [part for part in re.findall(r"\d+|[a-z]+", text) if part not in ("de", "of")]


def years_of(field: Field) -> range:
    """The century in which its dates fall. A field may give its first year as `low`."""
    return range(int(field.low), int(field.low) + 100) if field.low > 0 else _YEARS


def read_date(cell: Cell, day_first: bool, years: range = _YEARS) -> str:
    """The date as year-month-day."""
    parts = _parts(cell)
    months = meanings("month")
    if len(parts) == 4 and parts[0].isalpha() and not (parts[1] + parts[2]).isdigit():  # the day of the week
        del parts[0]
    try:
        if len(parts) == 1 and len(parts[0]) == 5:
            date = _EXCEL_EPOCH + dt.timedelta(int(parts[0]))
        elif len(parts) == 1 and len(parts[0]) == 8:
            date = dt.date.fromisoformat(parts[0])
        else:
            first, second, third = parts
            if len(first) == 4 and first.isdigit():
                year, month, day = first, second, third
            elif second.isalpha() or (day_first and first.isdigit()):
                day, month, year = first, second, third
            else:
                month, day, year = first, second, third
            full_year = int(year) if len(year) > 2 else years[(int(year) - years[0]) % 100]
            date = dt.date(full_year, int(months.get(month, month)), int(day))
    except (ValueError, OverflowError):
        raise Unreadable(tr("is not a date")) from None
    if date.year not in years:
        raise Unreadable(tr("is not a date from {first} to {last}", first=years[0], last=years[-1]))
    return date.isoformat()


def possible_orders(cell: Cell, years: range = _YEARS) -> set[bool]:
    """The values of `day_first` that the cell allows; empty where the order makes no difference."""
    readings: dict[bool, str] = {}
    for day_first in (True, False):
        try:
            readings[day_first] = read_date(cell, day_first, years)
        except Unreadable:
            continue
    return set() if readings.get(True) == readings.get(False) else set(readings)


def mangled_decimals(cells: Iterable[Cell]) -> dict[Cell, float]:
    """The decimal that each date-like cell was typed as: 10.Sep was 10.9, and Jan.26 was 1.26."""
    cells = list(cells)
    dates = [cell for cell in cells if isinstance(cell, dt.date)]
    # Excel gives "day.month" the year of typing, and "month.year" the first of the month.
    years_of_typing = Counter(date.year for date in dates if date.day > 1)
    decimals: dict[Cell, float] = {}
    for date in dates:
        as_month_and_year = date.day == 1 and date.year not in years_of_typing
        typed = f"{date.month}.{date.year % 100:02}" if as_month_and_year else f"{date.day}.{date.month}"
        decimals[date] = float(typed)
    months = meanings("month")
    for cell in cells:
        if (
            isinstance(cell, str)
            and len(cell) < 16
            and cell.lower() != cell.upper()
            and len(parts := _parts(cell)) == 2
        ):
            first, second = parts
            if first.isalpha() and first in months and second.isdigit() and len(second) == 2:
                decimals[cell] = float(f"{months[first]}.{second}")
            elif second.isalpha() and second in months and first.isdigit() and len(first) <= 2:
                decimals[cell] = float(f"{int(first)}.{months[second]}")
    return decimals
