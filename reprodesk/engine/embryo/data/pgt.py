"""PGT results as genetics labs write them. PGT-A counts chromosomes, and PGT-M looks for one family's condition."""

import re

from reprodesk.engine.core.fields import Unreadable
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.embryo.data.embryo_sex import HIDDEN, UNUSUAL, hidden
from reprodesk.engine.sheets.words import meanings

CARRIER, HARMLESS_CARRIER = "carrier", "unaffected carrier"  # as written
NO_RESULT = "no result"  # as written
NO_RESULT_YET = ("untested", "pending", NO_RESULT)
# Where the lab's own words for a result are kept, if they say more than the result does.
WORDS_OF = {"pgt": "pgt_words", "pgt_m": "pgt_m_words"}
RESULTS = ("euploid", "mosaic", "aneuploid", "unaffected", HARMLESS_CARRIER, CARRIER)
# Of two things said of one embryo, the later here counts: any result over none, and then the worse.
IN_ORDER_OF_WEIGHT = {
    "pgt": ("affected", *NO_RESULT_YET, "euploid", "low mosaic", "mosaic", "high mosaic", "aneuploid"),  # as written
    "pgt_m": (*NO_RESULT_YET, "unaffected", HARMLESS_CARRIER, CARRIER, "affected"),
}

# These are matched against folded text, from which a usual pair of sex chromosomes has been taken out.
_WHICH = rf"(\d\d?|{UNUSUAL})"
_CHANGE = rf"[+\-−] ?(chr)?{_WHICH}([pq][\d.]*)?|(del|dup) ?(\([^()%]+\))+|(tri|mono)som(y|ia) {_WHICH}|{UNUSUAL}"
_CHANGES = rf"(({_CHANGE})[ ,;]*)+"
_NORMAL_LINE = r"46( ?\[\d+\])?"
_ANY_LINE = r"[2-9]\d[^/]*"
_LEVEL = r"(low|high|bajo|alto)([ -](level|grade|grado|nivel))?"
_MOSAIC = rf"({_LEVEL}[ -]|segmental )?mos(aico?|aicism|aicismo)?( segmentario)?([ ,:-]+(de )?\(?{_LEVEL}\)?)?"
_SHARE = r"[ ,]*\(?\d\d ?%\)?"
_NAMED_ABNORMAL = r"(complex |segmental )?(aneuploid(e|y|ia)?|ab?normal)\b.*|chaotic|caotico|(hap|trip|pol[iy]p)loide?"
_WHOLE_COPIES = rf"seq(?=.*(x[^2]|{UNUSUAL}))(\([\d,-]+\)x\d,?)*({UNUSUAL})?"
_RESULTS = {
    "euploid": r"46|euploide?( ?[,:(]? ?46\)?)?|46,? euploide?|(euploide?[ ,:]+)?seq\(1-22\)x2",
    "mosaic": rf"{_MOSAIC}(:? \(?{_CHANGES}\)?)?({_SHARE})?"
    rf"|(mos )?({_ANY_LINE}/ ?{_NORMAL_LINE}|{_NORMAL_LINE} ?/ ?{_ANY_LINE})",
    # A count other than 46 is not enough: a balanced translocation has 45, and a share after a change means a mosaic.
    "aneuploid": rf"(?!.*(mos|/|\?))(([2-9]\d[, ]+)?{_CHANGES}|{_WHOLE_COPIES}|{_NAMED_ABNORMAL})",
}
_LEVELS_IN_SHORT = {"llm": "low mosaic", "hlm": "high mosaic"}  # as written
_NOT_A_CARRIER = r"((unaffected|sano|no afecto)[ ,(]+)?(non[ -]?carrier|not a carrier|no portadora?)\)?"


def _plain(text: str) -> str:
    return re.sub(rf"(?<![ ,;:-])[ ,;:-]*(\({HIDDEN}\)|(?<!±){HIDDEN})", "", fold(hidden(text))).strip(" ,;")


def read_result(text: str) -> str:
    """Of PGT-A: a word of the vocabulary, with a mosaic's level before it. What is not surely understood is asked."""
    plain = _plain(text)
    if word := meanings("pgt").get(plain):
        return word
    plain = _LEVELS_IN_SHORT.get(plain, plain)
    for result, pattern in _RESULTS.items():
        if re.fullmatch(pattern, plain):
            level = re.search(_LEVEL, plain) if result == "mosaic" else None
            return f"{meanings('mosaic_level')[level[1]]} {result}" if level else result
    raise Unreadable(
        tr(
            "is not understood; the results accepted are euploid, aneuploid, low mosaic, high mosaic, mosaic, "
            "affected, pending, no result, untested, and karyotypes that leave no doubt"
        )
    )


def read_pgt_m(text: str) -> str:
    plain = _plain(text)
    if word := meanings("pgt_m").get(plain):
        return word
    if re.fullmatch(_NOT_A_CARRIER, plain):
        return "unaffected"
    raise Unreadable(
        tr(
            "is not understood; the results accepted are unaffected, unaffected carrier, carrier, affected, pending, "
            "no result and untested"
        )
    )


def own_words(name: str, text: str, result: str | None) -> str | None:
    """The cell of a result, unless it is only a spelling of that."""
    if result is None:
        return None
    plain = _plain(text)
    if plain in meanings(name) or re.fullmatch(f"{_MOSAIC}|{_RESULTS['euploid']}", plain):
        return None
    if result == "euploid" and "(" not in plain:  # a code such as "Normal F" may tell the sex
        return None
    return re.sub(rf" ?\({HIDDEN}\)|[ ,]{HIDDEN}", "", hidden(text)).strip()


def parts_of_result(result: str | None) -> dict[str, str | None]:
    """The fields that a result fills, given as `read_result` writes it."""
    level, _, word = (result or "").partition(" ")
    if word == "mosaic":
        return {"pgt": word, "mosaic_level": level}
    parts = {"pgt": result, "mosaic_level": None}
    # Kept under PGT-M too, where no later PGT-A result can overwrite it.
    return parts | {"pgt_m": result} if result == "affected" else parts
