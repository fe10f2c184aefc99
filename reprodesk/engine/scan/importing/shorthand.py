"""Sonographers' shorthand: 7+3, "no embryo seen", 10x12x14, a heart rate, "spotting" and D5."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import fold
from reprodesk.engine.scan.data.fields import NO, SCHEMA, YES
from reprodesk.engine.scan.importing.headers import settled_columns
from reprodesk.engine.sheets.grids import Grid, cell_text
from reprodesk.engine.sheets.plan import Plan, words_key
from reprodesk.engine.sheets.reading import Reading, read_tables
from reprodesk.engine.sheets.words import meanings

_WEEK = r"(?:weeks?|wks?|w|semanas?|sem|s)"
_WEEKS_AND_DAYS = re.compile(
    rf"(\d\d?) ?(?:{_WEEK},? ?(?:\+|and|y)?|\+| (?=\d/7)) ?([0-6]) ?(?:days?|dias?|d|/7|/40)? ?{_WEEK}?"
)
_WHOLE_WEEKS = re.compile(rf"(\d\d?) ?/(?:40|52)|(1?\d) ?{_WEEK}? ?\+ ?{_WEEK}?")
_HEART_RATE = re.compile(r"(0|[3-9]\d|1\d\d|2[0-2]\d)(?:[.,]0)? ?(bpm|lpm|/min)?")
_HEART_SIGN = re.compile(r"(?:fh[abr]?|lcf|fcf) ?([-−–+])(?:ve)?")
SLOWEST_HEART = 20
_UNKNOWN = "?"
_NOT_RATES = ("0", "77", "88", "99")  # with no unit, these are codes
_EMBRYO_DAY = re.compile(r"(?:day|dia|d) ?\+?([1-7])")
_LENGTH = r"(\d+(?:[.,]\d+)?)"
_DIAMETERS = re.compile(rf"{_LENGTH} ?[x×*] ?{_LENGTH} ?[x×*] ?{_LENGTH} ?(mm|cm)?")


def in_full(name: str, text: str) -> str | None:
    """Shorthand in the field `name` written out, or None if the text is not shorthand."""
    return _READERS[name](fold(text)) if name in _READERS else None


def _gestation(word: str) -> str | None:
    if found := _WEEKS_AND_DAYS.fullmatch(word):
        return f"{7 * int(found[1]) + int(found[2])} days"  # as written
    if found := _WHOLE_WEEKS.fullmatch(word):
        return f"{7 * int(found[1] or found[2])} days"  # as written
    return None


def has_no_days(text: str) -> bool:
    """Of a gestation such as "7 weeks" or 7/40."""
    return bool(re.fullmatch(rf"\d\d? ?{_WEEK}", fold(text)) or _WHOLE_WEEKS.fullmatch(fold(text)))


def rate_in(text: str) -> float | None:
    """Of a cell under the heartbeat."""
    found = _HEART_RATE.fullmatch(fold(text))
    return float(found[1]) if found and (found[2] or found[1] not in _NOT_RATES) else None


def only_says_beating(text: str) -> bool:
    """Of a cell under the heart rate."""
    return _heart_rate(fold(text)) == _UNKNOWN


def _heart_rate(word: str) -> str | None:
    if rate_in(word) is not None:
        return None
    return {YES: _UNKNOWN, NO: "0"}.get(_heartbeat(word) or meanings("seen").get(word, ""))


def _bleeding(word: str) -> str | None:
    scale = read_toml("scan-words.toml")["bleeding"]
    return next((str(score) for score, words in enumerate(scale) if word in words), None)


def _heartbeat(word: str) -> str | None:
    if (rate := rate_in(word)) is not None:
        return YES if rate else NO
    if found := _HEART_SIGN.fullmatch(word):
        return YES if found[1] == "+" else NO
    return None


def _miscarried(word: str) -> str | None:
    """Here the word "miscarriage" is a yes."""
    if word in meanings("yes_no"):
        return None
    return {YES: NO, NO: YES}.get(meanings("viable").get(word, ""))


def _embryo_day(word: str) -> str | None:
    if word in read_toml("scan-words.toml")["blastocyst"]:
        return "5"
    found = _EMBRYO_DAY.fullmatch(word)
    return found[1] if found else None


def _embryo_length(word: str) -> str | None:
    words = read_toml("scan-words.toml")
    return "0 mm" if word in words["not_seen"] or word in words["no_embryo"] else None


def _sac_diameter(word: str) -> str | None:
    if word in read_toml("scan-words.toml")["not_seen"]:
        return "0 mm"
    if found := _DIAMETERS.fullmatch(word):
        mean = sum(float(each.replace(",", ".")) for each in found.groups()[:3]) / 3
        return f"{mean:.2f} {found[4] or ''}".strip()
    return None


_READERS = {
    "ga_lmp": _gestation,
    "fetal_heart": _heartbeat,
    "heart_rate": _heart_rate,
    "bleeding": _bleeding,
    "worst_bleeding": _bleeding,
    "embryo_day": _embryo_day,
    "miscarried": _miscarried,
    "msd": _sac_diameter,
    "crl": _embryo_length,
    "mysd": _sac_diameter,
}


def read_with_shorthand(grids: Sequence[Grid], plan: Plan, job: Job) -> Reading:
    """Shorthand is given its meaning as the user's own words are, and the user's come first."""
    reading = read_tables(grids, SCHEMA, plan, job)
    if settled := settled_columns(reading):
        reading = read_tables(grids, SCHEMA, replace(plan, sheet_columns=plan.sheet_columns | settled), job)
    words = dict(plan.words)
    for typed in reading.used:
        for name in [name for name in _READERS if name in typed.frame]:
            position = typed.column_of(name)
            key = words_key(typed.table.keys[position], name)
            cells = map(cell_text, typed.table.distinct(position)[0])
            found = {fold(cell): meant for cell in cells if (meant := in_full(name, cell))}
            found |= {cell: in_full(name, meant) or meant for cell, meant in plan.words.get(key, {}).items()}
            if found:
                words[key] = words.get(key, {}) | found
    if words != plan.words:
        reading = read_tables(grids, SCHEMA, replace(plan, words=words, sheet_columns=reading.plan.sheet_columns), job)
    # Only what the user said is remembered: the next file's cells may settle it otherwise.
    reading.plan.words = deepcopy(plan.words)
    reading.plan.sheet_columns = dict(plan.sheet_columns)
    return reading
