"""Sonographers' shorthand: 7+3, "no embryo seen", 10x12x14, a heart rate and D5."""

import re
from collections.abc import Sequence
from dataclasses import replace

from reprodesk.engine.jobs import Job
from reprodesk.engine.scan.fields import LENGTHS, SCHEMA, YES
from reprodesk.engine.sheets.grids import Grid, cell_text
from reprodesk.engine.sheets.plan import Plan, words_key
from reprodesk.engine.sheets.reading import Reading, read_tables
from reprodesk.engine.text import fold
from reprodesk.resources import read_toml

_WEEK = r"(?:weeks?|wks?|w|semanas?|sem|s)"
_WEEKS_AND_DAYS = re.compile(rf"(\d\d?) ?(?:{_WEEK},? ?(?:\+|and|y)?|\+) ?([0-6]) ?(?:days?|dias?|d|/7|/40)? ?{_WEEK}?")
_WHOLE_WEEKS = re.compile(r"(\d\d?) ?/40")
_HEART_RATE = re.compile(r"([4-9]\d|1\d\d|2[0-2]\d) ?(?:bpm|lpm|/min)?")
_NOT_RECORDED = ("77", "88", "99")  # codes more often than rates
_EMBRYO_DAY = re.compile(r"(?:day|dia|d) ?\+?([1-7])")
_LENGTH = r"(\d+(?:[.,]\d+)?)"
_DIAMETERS = re.compile(rf"{_LENGTH} ?[x×*] ?{_LENGTH} ?[x×*] ?{_LENGTH} ?(mm|cm)?")


def in_full(name: str, text: str) -> str | None:
    """Shorthand in the field `name` written out, or None if the text is not shorthand."""
    word, words = fold(text), read_toml("scan-words.toml")
    if name == "ga_lmp" and (found := _WEEKS_AND_DAYS.fullmatch(word)):
        return f"{7 * int(found[1]) + int(found[2])} days"  # as written
    if name == "ga_lmp" and (found := _WHOLE_WEEKS.fullmatch(word)):
        return f"{7 * int(found[1])} days"  # as written
    if name == "fetal_heart" and _HEART_RATE.fullmatch(word) and word not in _NOT_RECORDED:
        return YES
    if name == "embryo_day" and (found := _EMBRYO_DAY.fullmatch(word)):
        return found[1]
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
        for name in [name for name in ("ga_lmp", "fetal_heart", "embryo_day", *LENGTHS) if name in typed.frame]:
            position = typed.column_of(name)
            for cell in map(cell_text, typed.table.distinct(position)[0]):
                if meant := in_full(name, cell):
                    words.setdefault(words_key(typed.table.keys[position], name), {}).setdefault(fold(cell), meant)
    if words != plan.words:
        remembered = reading.plan.words
        reading = read_tables(grids, SCHEMA, replace(plan, words=words), job)
        reading.plan.words = remembered
    return reading
