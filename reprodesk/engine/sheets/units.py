"""Units that are written apart from a header: in a cell of their own, after a banner, or in a number format."""

import re
from collections.abc import Iterable
from functools import cache

from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.headers import header_key

_LONGEST = 40
_AMOUNT = r"(?:(?:[kmunpfμ]|mc|micro|milli)?(?:g|mol|iu|ui|u|eq)|x? ?10\^?\d+|mill?(?:ion(?:e?s)?)?|m)"
_RATIO = re.compile(rf"{_AMOUNT} ?/ ?(?:100 ?)?(?:[dcmuμ]?l|[cm]?m\^?[23]|cc)")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
_LAST_WORD = re.compile(r"(.+?)(?:,? in|,? en|,)? ([(\[][^()\[\]]+[)\]]|\S+)", re.IGNORECASE)
_RANGE = re.compile(r"\d+ ?(?:[-–]|to|a) ?\d+")


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(header_key, read_toml("header-words.toml")["units"][name]))


@cache
def _usual_spellings() -> dict[str, str]:
    same = read_toml("header-words.toml")["units"]["same"]
    return {header_key(word): header_key(unit) for unit, words in same.items() for word in words}


def is_bracketed(text: str) -> bool:
    return bool(_BRACKETED.fullmatch(text))


def bare_unit(text: str) -> str:
    """As pmol/L for "(in pmol/L)"."""
    inner = text[1:-1] if is_bracketed(text) else text
    return re.sub(r"^(?:in|en) ", "", inner.strip(), flags=re.IGNORECASE)


def units_of(field: Field) -> dict[str, float]:
    """Each way to write one, with the factor that converts it to the field's own."""
    return {unit: factor for unit, factor in {field.unit: 1.0, **field.units}.items() if unit}


def factor_of(unit: str, field: Field) -> float | None:
    """None for a unit that the field does not know."""
    factors = {header_key(each): factor for each, factor in units_of(field).items()}
    key = header_key(unit)
    return factors.get(key) or factors.get(_usual_spellings().get(key, ""))


def is_unit(text: str, fields: Iterable[Field] = ()) -> bool:
    """Of anything, or of one of the `fields`."""
    if len(text) > _LONGEST:
        return False
    unit = bare_unit(text)
    if header_key(unit) in _listed("known") | _usual_spellings().keys() or _RATIO.fullmatch(fold(unit)):
        return True
    return any(factor_of(unit, field) for field in fields)


def is_hint(text: str) -> bool:
    """What a row of units holds for a column that has none, such as "n", "yes/no" or "1-6"."""
    hint = bare_unit(text[:_LONGEST])
    return header_key(hint) in _listed("hints") or bool(_RANGE.fullmatch(hint))


def split_off_unit(banner: str) -> tuple[str, str]:
    """As Hormones and pmol/L for "Hormones (pmol/L)". The unit is empty if there is none."""
    found = _LAST_WORD.fullmatch(banner)
    if found and is_unit(found[2]) and not found[1][-1].isdigit():  # "12 weeks" is a time, and not a unit
        return found[1], bare_unit(found[2])
    return banner, ""
