"""Small notations with a grammar of their own: an hCG result, and a list of embryos."""

import re

from reprodesk.engine.core.fields import Field, Kind, Unreadable
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold, plain_number
from reprodesk.engine.sheets.numbers import read_number
from reprodesk.engine.sheets.words import meanings

POSITIVE, NEGATIVE = "positive", "negative"
HCG_CUT_OFFS = (5, 10, 25, 50)  # the usual limits of a positive test, in IU/L
HCG_UNITS = dict.fromkeys(("IU/L", "UI/L", "U/L", "mIU/mL", "mUI/mL"), 1.0)
_HCG = Field("hcg", "", Kind.NUMBER, "", unit="IU/L", low=0, high=1e6, units=HCG_UNITS)
_LIST_SEPARATOR = re.compile(r"\s*(?:[,;+&]|\s(?:and|y)\s)\s*|(?<=\d)\s+(?=#?\d)")


def spell_hcg(text: str) -> str:
    """A value such as 246, a bound such as <5, or the word positive or negative."""
    word = meanings("hcg_positive").get(fold(text))
    if word and not text.isdigit():
        return POSITIVE if word == "yes" else NEGATIVE
    try:
        # No analyser reports three decimals, so 1.250 is over a thousand.
        number = read_number(text, _HCG, thousands=".,")
    except Unreadable:
        number = None
    if number is None or len(number.ends) > 1 or not _HCG.low <= number.value <= _HCG.high:
        raise Unreadable(tr("is not an hCG result, such as 246, <5, positive or negative"))
    return number.band.format(plain_number(number.ends[0])) if number.band else plain_number(number.value)


def hcg_is_positive(spelled: str, cut_off: float | None = None) -> bool | None:
    """None where it depends on a cut-off that is not given, or where the bound is too wide to tell.

    A lab writes "<10" for a test that it calls negative, and ">5" for one that it calls positive.
    """
    value = float(spelled.lstrip("<>≤≥"))
    if spelled[0] in "<≤":
        return False if value <= HCG_CUT_OFFS[-1] else None
    if spelled[0] in ">≥":
        return True
    if cut_off is None and HCG_CUT_OFFS[0] <= value < HCG_CUT_OFFS[-1]:
        return None
    return value >= (cut_off or HCG_CUT_OFFS[0])


def spell_embryo_list(text: str) -> str:
    """IDs with commas between them, as in 1, 7."""
    if re.fullmatch(r"\d\d?[./-]\d\d?", text):  # a Spanish Excel keeps 1,7 as the number 1.7
        if "-" in text and abs(int(text.partition("-")[0]) - int(text.partition("-")[2])) > 1:
            raise Unreadable(tr("could be two embryos or a range; write them with commas, as in 1, 7"))
        if re.fullmatch(r"[2-9]\.1", text):  # and 3,10 as 3.1
            raise Unreadable(tr("could end in embryo 1 or embryo 10; write them with a comma and a space, as in 3, 10"))
        text = re.sub(r"\D", ",", text)
    names = [name.lstrip("#").strip() for name in _LIST_SEPARATOR.split(text.strip()) if name]
    if not names or len(set(names)) < len(names) or not all(re.fullmatch(r"\S*\d\S*", name) for name in names):
        raise Unreadable(tr("is not a list of embryos, such as 1, 7"))
    return ", ".join(names)
