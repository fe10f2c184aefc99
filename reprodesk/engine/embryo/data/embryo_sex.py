"""The sex of an embryo is taken out of its results before anything else sees them."""

import re
from dataclasses import replace

import numpy as np

from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.grids import Cell, Grid

HIDDEN = "··"
UNUSUAL = "±··"  # sex chromosomes that are not a usual pair
_KARYOTYPE = re.compile(r"(?<![\w.])([2-9]\d)\s*[,;:.]?\s*(X[XY0O]{0,4})(?![A-Za-z0-9])", re.IGNORECASE)
_SEX = re.compile(
    r"(?<![A-Za-z])(?:(?P<usual>X[XY]|(?:fe)?male|masculino|femenino|var[oó]n|mujer|boy|girl|ni[ñn][oa])"
    r"|X[XY]{2,4}|X[0O]|(?<=[+\-−])[XY]|(?<=[(, ])[XY](?=[,)pq]|$))(?![A-Za-z])",
    re.IGNORECASE,
)
# Copy numbers from sequencing or an array, as in seq(X,Y)x1,(1-22)x2.
COPY_NUMBERS = r"(?:s?seq|arr|rsa) ?(?:\[\w+\])? ?"
_COPIES = r"\(([\dXY, -]+)\) ?[x×](\d)"
_ALL_COPIES = re.compile(rf"{COPY_NUMBERS}{_COPIES}(?:, ?{_COPIES})*(?![\d~])", re.IGNORECASE)
_USUAL_PAIRS = ("XX", "XY", "")
_RESULT_HEADER = re.compile(r"\b(pgt\w*|pgs|pgd|dgp|\w*ploid\w*|karyotype|cariotipo|ngs|ch?romosom\w*|genetic\w*)\b")
_SEX_HEADER = re.compile(r"(embryo |embrion )?(sex|sexo|gender|genero)( chromosomes?| embrion(ario)?)?")
_STARTS_AS_A_RESULT = re.compile(
    rf"(mos |{COPY_NUMBERS})?4\d\s*,\s*X|{COPY_NUMBERS}\(|(an)?euploid|mosaic", re.IGNORECASE
)
_HEADER_ROWS = 100


def hidden(text: str) -> str:
    text = _ALL_COPIES.sub(_autosomes_only, text)
    text = _KARYOTYPE.sub(lambda found: f"{found[1]},{HIDDEN if found[2].upper() in ('XX', 'XY') else UNUSUAL}", text)
    return _SEX.sub(lambda found: HIDDEN if found["usual"] else UNUSUAL, text)


def _autosomes_only(found: re.Match[str]) -> str:
    """Written afresh, since even the order of the groups would tell the sex."""
    sex = ""
    groups = []
    for chromosomes, copies in re.findall(_COPIES, found[0], re.IGNORECASE):
        sex += "".join(re.findall("[XY]", chromosomes.upper())) * int(copies)
        if autosomes := re.findall(r"\d+(?:-\d+)?", chromosomes):
            groups.append(f"({','.join(autosomes)})x{copies}")
    if "".join(sorted(sex)) not in _USUAL_PAIRS:
        groups.append(UNUSUAL)
    return "seq" + ",".join(groups)


def without_sex(grid: Grid) -> Grid:
    """In columns about PGT or sex, and wherever a cell starts as a result does."""
    values: list[Cell] = [hidden(v) if isinstance(v, str) and _STARTS_AS_A_RESULT.match(v) else v for v in grid.values]
    codes = grid.codes
    top = grid.codes[:_HEADER_ROWS]
    titles = {
        code: fold(v.replace("_", " ")) for code in np.unique(top) if isinstance(v := values[code], str) and len(v) < 40
    }
    for about_sex, test in ((False, _RESULT_HEADER.search), (True, _SEX_HEADER.fullmatch)):
        is_header = np.isin(top, [code for code, title in titles.items() if test(title)])
        for column in np.flatnonzero(is_header.any(axis=0)):
            below = slice(int(is_header[:, column].argmax()) + 1, None)
            distinct, inverse = np.unique(codes[below, column], return_inverse=True)
            for index, code in enumerate(distinct.tolist()):
                cell = values[code]
                shown = hidden(cell) if isinstance(cell, str) else cell
                if about_sex and code:
                    shown = UNUSUAL if UNUSUAL in str(shown) else HIDDEN
                if shown != cell and code != top[below.start - 1, column]:
                    distinct[index] = len(values)
                    values.append(shown)
            if (distinct[inverse] != codes[below, column]).any():
                codes = codes.copy() if codes is grid.codes else codes
                codes[below, column] = distinct[inverse]
    return replace(grid, codes=codes, values=values)
