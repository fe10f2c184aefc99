"""What a workbook's number format says about the meaning of a number."""

import re

PERCENT = "%"

_LITERAL = re.compile(r'"([^"]*)"|\\(.)')
_NOT_SHOWN = re.compile(r'("[^"]*"|\\.)|\[[^\]]*\]|[_*].')  # colours, conditions and padding, outside any literal
_FIRST_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])*')
_NUMBER = re.compile(r"General|[0#?][0#?.,]*(?:E[-+]0+)?", re.IGNORECASE)
_SHOWN_NUMBER = re.compile(r"[-+−]?\d(?:[\d.,\s]*\d)?(?:E[-+]?\d+)?")
_HAS_A_WORD = re.compile(r"[^\W\d]|%")


def percent_or_zeros(code: str) -> str:
    """PERCENT for a format that shows 0.1 as 10%, "00000" for one that shows 17 as 00017, and otherwise nothing."""
    bare = re.sub(r'".*?"|[\\_].', " ", code).split(";")[0]
    if PERCENT in bare:
        return PERCENT
    return bare if re.fullmatch("00+", bare) else ""


def unit_in_format(code: str) -> str:
    """As pmol/L for 0.0" pmol/L"."""
    section = _FIRST_SECTION.findall(_NOT_SHOWN.sub(r"\1", code))[0]
    unquoted = _LITERAL.sub("", section)
    is_a_time = ":" in unquoted
    if is_a_time or percent_or_zeros(code) == PERCENT or not _NUMBER.search(unquoted):
        return ""
    pieces = re.findall(rf'"[^"]*"|\\.|{_NUMBER.pattern}|.', section, re.IGNORECASE)
    return _if_a_unit("".join(_LITERAL.sub(r"\1\2", piece) for piece in pieces if not _NUMBER.fullmatch(piece)))


def unit_in_text(shown: str) -> str:
    """As pmol/L for a number that is shown as 14.3 pmol/L."""
    return _if_a_unit(_SHOWN_NUMBER.sub("", shown, count=1))


def _if_a_unit(text: str) -> str:
    return text.strip() if _HAS_A_WORD.search(text) else ""
