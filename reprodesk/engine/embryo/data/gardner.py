"""A blastocyst's grade, in Gardner's notation or in ASEBIR's."""

import re
from typing import Any

from reprodesk.engine.core.fields import Unreadable
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.words import meanings

MORULA, ARRESTED = "morula", "arrested"
# A cavitated blastocyst, or the letters B and C. Only the rest of its column can tell.
STAGE_OR_LETTERS = "BC"
CAVITATED = "2"
# ASEBIR's stages as Gardner's numbers. A cavitated blastocyst that has letters is a 3.
_STAGES = {"bt": "1", "bc": "3", "be": "4", "bhi": "5", "bih": "5", "bh": "6"}
_GAP = r"[\s_\-/.,:()]*"
_DAY = r"(?:d|day|dia)\s*\+?\s*"
_LETTERS = rf"[a-d]{_GAP}[a-d]"
_WRITTEN = re.compile(
    rf"(?:{_DAY}(?P<day>[4-8]){_GAP})?"
    rf"(?:(?P<bare>{_LETTERS})|(?:(?:b|bl|blast|blastocyst|blasto|blastocisto){_GAP})?"
    rf"(?:(?P<morula>m|mo|mc|morula(?: compacta(?:da)?)?|compact(?:ed|ing)(?: morula)?)"
    rf"|(?P<stage>[1-6]|{'|'.join(_STAGES)})(?:{_GAP}(?P<letters>{_LETTERS}))?))"
    rf"(?:{_GAP}{_DAY}(?P<late_day>[4-8]))?\)?"
)
_SPELLED = re.compile(r"(?:D(?P<day>\d) )?(?P<grade>morula|(?P<expansion>\d)?(?P<icm>[A-D])?(?P<te>[A-D])?)")


def spell_gardner(text: str) -> str:
    """In Gardner's notation, after its day if the cell has one."""
    if meanings("status").get(fold(text)) == ARRESTED:
        return ARRESTED
    found = _WRITTEN.fullmatch(fold(text))
    # Such as "Blast BC", which would pass for a full blastocyst, and is either an early one or two letters.
    if not found or (found["stage"] == "bc" and not found["letters"]):
        raise Unreadable(tr("is not a blastocyst's grade, such as 4AB, D5 4AB, BE AB, 2 or morula"))
    letters = re.sub(_GAP, "", found["bare"] or found["letters"] or "").upper()
    stage = found["stage"] or ""
    grade = MORULA if found["morula"] else _STAGES.get(stage, stage) + letters
    day = found["day"] or found["late_day"]
    return f"D{day} {grade}" if day else grade


def names_a_stage(text: str) -> bool:
    """Whether a cell is in ASEBIR's notation, beyond doubt."""
    found = _WRITTEN.fullmatch(fold(text))
    return found is not None and found["stage"] in _STAGES


def has_only_letters(spelled: str) -> bool:
    return bool(re.fullmatch(r"(D\d )?[A-D]{2}", spelled))


def parts_of(spelled: str | None) -> dict[str, Any]:
    """The fields that a grade fills, given as `spell_gardner` writes it. The day is there only if it is given."""
    found = _SPELLED.fullmatch(spelled) if spelled else None
    if not found:
        blank = dict.fromkeys(("gardner", "expansion", "icm", "te"))
        return blank | ({"arrested": "yes"} if spelled == ARRESTED else {})
    expansion = float(found["expansion"]) if found["expansion"] else None
    parts = {"gardner": found["grade"], "expansion": expansion, "icm": found["icm"], "te": found["te"]}
    return parts | ({"day": float(found["day"])} if found["day"] else {})
