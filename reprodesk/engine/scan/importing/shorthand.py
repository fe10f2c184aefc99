"""Sonographers' shorthand in columns of numbers: 7+3, "no embryo seen" and 10x12x14."""

import re
from collections.abc import Sequence
from dataclasses import replace

from reprodesk.engine.jobs import Job
from reprodesk.engine.scan.fields import LENGTHS, SCHEMA
from reprodesk.engine.sheets.grids import Grid
from reprodesk.engine.sheets.plan import Plan, words_key
from reprodesk.engine.sheets.reading import Reading, read_tables
from reprodesk.engine.text import fold
from reprodesk.resources import read_toml

_WEEK = r"(?:weeks?|wks?|w|semanas?|sem|s)"
_WEEKS_AND_DAYS = re.compile(rf"(\d\d?) ?(?:{_WEEK},? ?(?:\+|and|y)?|\+) ?([0-6]) ?(?:days?|dias?|d|/7|/40)? ?{_WEEK}?")
_LENGTH = r"(\d+(?:[.,]\d+)?)"
_DIAMETERS = re.compile(rf"{_LENGTH} ?[x×*] ?{_LENGTH} ?[x×*] ?{_LENGTH} ?(mm|cm)?")


def in_full(name: str, text: str) -> str | None:
    """Shorthand in the field `name` as a number, or None if the text is not shorthand."""
    word, words = fold(text), read_toml("scan-words.toml")
    if name == "ga_lmp" and (found := _WEEKS_AND_DAYS.fullmatch(word)):
        return f"{7 * int(found[1]) + int(found[2])} days"  # as written
    if (name in LENGTHS and word in words["not_seen"]) or (name == "crl" and word in words["no_embryo"]):
        return "0 mm"
    if name in ("msd", "mysd") and (found := _DIAMETERS.fullmatch(word)):
        mean = sum(float(each.replace(",", ".")) for each in found.groups()[:3]) / 3
        return f"{mean:.2f} {found[4] or ''}".strip()
    return None


def read_with_shorthand(grids: Sequence[Grid], plan: Plan, job: Job) -> Reading:
    """Shorthand is given its meaning as the user's own words are, and the user's come first."""
    reading = read_tables(grids, SCHEMA, plan, job)
    words = {key: dict(given) for key, given in plan.words.items()}
    for typed in reading.used:
        for name in [name for name in ("ga_lmp", *LENGTHS) if name in typed.frame]:
            position = typed.column_of(name)
            for cell in typed.table.distinct(position)[0]:
                if isinstance(cell, str) and (meant := in_full(name, cell)):
                    words.setdefault(words_key(typed.table.keys[position], name), {}).setdefault(fold(cell), meant)
    if words != plan.words:
        remembered = reading.plan.words
        reading = read_tables(grids, SCHEMA, replace(plan, words=words), job)
        reading.plan.words = remembered
    return reading
