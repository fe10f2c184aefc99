"""Reading numbers as people type them."""

import math
import re
from typing import NamedTuple

from reprodesk.engine.core.fields import Field, Role, Unreadable
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.durations import hours_in

HOURS = "h"
_DIGITS = r"(?:\d[\d.,' ]*\d|\d[.,]?|[.,]\d+)"
_SIMPLE = re.compile(r"\d+(?:[.,]\d{1,2}|[.,]\d{4,})?")  # nearly every cell, so it is tried first
_PLAIN = re.compile(rf"[-+]?{_DIGITS}(?:e[-+]?\d{{1,3}})?")
_BAND = re.compile(rf"(?:between |entre |de )?({_DIGITS}) ?%? ?(?:-|to|a|and|y) ?({_DIGITS})")
_BOUND = re.compile(rf"(<=|>=|<|>) ?({_DIGITS})")
_SUM = re.compile(r"\d{1,4}(?: ?\+ ?\d{1,4})+")
_TWO_WAYS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![\d.,]|[eE][-+\d])")
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?")
_SIGNS = str.maketrans({"−": "-", "–": "-", "≤": "<=", "≥": ">=", "’": "'"})


class Number(NamedTuple):
    """A number as it was read from one cell."""

    value: float
    form: str = "plain"  # or "band", "sum" or "time"
    factor: float | None = None  # of the unit written in the cell, if one was
    band: str = ""  # with {} for each of its ends, as in "{}–{}" or "<{}"
    ends: tuple[float, ...] = ()


def two_way_mark(text: str) -> str | None:
    """The mark in a form such as 1,234, which may be a decimal mark or a thousands separator."""
    found = _TWO_WAYS.search(text)
    return found[1] if found else None


def decimal_mark(text: str) -> str | None:
    """The mark that can only be a decimal mark, if the text has one."""
    found = re.search(r"\d([.,])\d+(?![\d.,])", text)
    return found[1] if found and not two_way_mark(text) and text.count(found[1]) == 1 else None


def read_number(text: str, field: Field, thousands: str = "") -> Number:
    """`thousands` holds the marks that separate thousands where a form could be read two ways."""
    if _SIMPLE.fullmatch(text):
        return Number(float(text.replace(",", ".")))
    body, factor = _without_unit(fold(text.translate(_SIGNS)), field)
    if _PLAIN.fullmatch(body):
        return Number(_decimal(body, thousands), factor=factor)
    if field.unit == HOURS and (hours := hours_in(body)) is not None:
        return Number(hours, "time", 1.0)
    if field.whole and _SUM.fullmatch(body):
        return Number(sum(map(float, body.split("+"))), "sum", factor)
    if band := _BAND.fullmatch(body):
        low, high = (_decimal(end, thousands) for end in band.groups())
        if low < high and field.role is Role.FEATURE:  # half way is no count of sacs
            return Number((low + high) / 2, "band", factor, "{}–{}", (low, high))
    bound = _BOUND.fullmatch(re.sub(r"^(\d+) ?\+$", r">=\1", body))
    if bound and (field.role is Role.FEATURE or bound[1].startswith(">")):
        end = _decimal(bound[2], thousands)
        sign = {"<=": "≤", ">=": "≥"}.get(bound[1], bound[1])
        return Number(_inside(bound[1], end, field), "band", factor, sign + "{}", (end,))
    unit = translated(field.unit)
    raise Unreadable(tr("is not a number in {unit}", unit=unit) if unit else tr("is not a number"))


def _without_unit(text: str, field: Field) -> tuple[str, float | None]:
    units = {fold(unit): factor for unit, factor in {field.unit: 1.0, **field.units}.items() if unit}
    if field.high == math.inf:  # a column that the user added
        units["%"] = 1.0
    for unit in sorted(units, key=len, reverse=True):
        if unit != "+" and text.endswith(unit):
            return text.removesuffix(unit).strip(), units[unit]
        if text.startswith(unit):
            return text.removeprefix(unit).strip(), units[unit]
    return text, None


def _decimal(text: str, thousands: str) -> float:
    mark = two_way_mark(text)
    if mark and mark in thousands:
        text = text.replace(mark, "")
    elif (grouped := _GROUPED.fullmatch(text)) and (grouped[3] or grouped[2] in "' " or not mark):
        text = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise Unreadable(tr("is not a number")) from None


def _inside(sign: str, bound: float, field: Field) -> float:
    """A value for an open band: half way down to zero, or else the nearest step inside it."""
    if sign.startswith("<") and field.low == 0 and not field.whole:
        return bound / 2
    step = 1 if len(sign) == 1 and (field.whole or field.unit in ("%", "years")) else 0
    return bound + step if sign.startswith(">") else bound - step
