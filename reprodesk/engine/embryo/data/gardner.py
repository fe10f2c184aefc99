"""Gardner's blastocyst notation."""

import re

from reprodesk.engine.core.fields import Unreadable
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold

MORULA = "morula"
_GAP = r"[\s_\-/.,:()]*"
_WRITTEN = re.compile(
    rf"(?:(?:d|day|dia)\s*\+?\s*(?P<day>[4-8]){_GAP})?(?:(?:b|bl|blast|blastocyst|blasto|blastocisto){_GAP})?"
    rf"(?:(?P<morula>m|mo|morula)|(?P<expansion>[1-6])(?:{_GAP}(?P<icm>[a-d]){_GAP}(?P<te>[a-d]))?)"
    rf"(?:{_GAP}(?:d|day|dia)\s*\+?\s*(?P<late_day>[4-8]))?\)?"
)
# The parts of a grade as `spell_gardner` writes it.
PARTS = r"^(?:D(?P<day>\d) )?(?P<gardner>morula|(?P<expansion>\d)(?P<icm>[A-D])?(?P<te>[A-D])?)$"


def spell_gardner(text: str) -> str:
    found = _WRITTEN.fullmatch(fold(text))
    if not found:
        raise Unreadable(tr("is not a Gardner grade, such as 4AB, D5 4AB, 2 or morula"))
    day = found["day"] or found["late_day"]
    letters = ((found["icm"] or "") + (found["te"] or "")).upper()
    grade = MORULA if found["morula"] else found["expansion"] + letters
    return f"D{day} {grade}" if day else grade
