"""PGT results as genetics labs write them. The sex of an embryo is removed before anything else sees it."""

import re
from dataclasses import replace

import numpy as np

from reprodesk.engine.core.fields import Unreadable
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.grids import Cell, Grid
from reprodesk.engine.sheets.words import meanings

HIDDEN = "··"
_ABNORMAL = "±··"  # sex chromosomes that are not a usual pair
_KARYOTYPE = re.compile(r"(?<![\w.])([2-9]\d)\s*[,;:.]?\s*(X[XY0O]{0,4})(?![A-Za-z0-9])", re.IGNORECASE)
_SEX = re.compile(
    r"(?<![A-Za-z])(?:(?P<usual>X[XY]|(?:fe)?male|masculino|femenino|var[oó]n|mujer|boy|girl|ni[ñn][oa])"
    r"|X[XY]{2,4}|X[0O]|(?<=[+\-−])[XY]|(?<=[( ])[XY](?=[)pq]|$))(?![A-Za-z])",
    re.IGNORECASE,
)
PGT_HEADER = re.compile(r"\b(pgt\w*|pgs|pgd|dgp|\w*ploid\w*|karyotype|cariotipo|ngs)\b")
_SEX_HEADER = re.compile(r"(embryo |embrion )?(sex|sexo|gender|genero)( chromosomes?| embrion(ario)?)?")
_HEADER_ROWS = 100
# The rest are matched against folded text, from which a usual pair of sex chromosomes has been taken out.
_WHICH = rf"(\d\d?|{_ABNORMAL})"
_CHANGE = rf"[+\-−] ?(chr)?{_WHICH}([pq][\d.]*)?|(del|dup) ?(\([^()]+\))+|(tri|mono)som(y|ia) {_WHICH}|{_ABNORMAL}"
_CHANGES = rf"(({_CHANGE})[ ,;]*)+"
_NORMAL_LINE = r"46( ?\[\d+\])?"
_ANY_LINE = r"[2-9]\d[^/]*"
_LEVEL = r"(low|high|bajo|alto)([ -](level|grade|grado|nivel))?"
_MOSAIC = rf"({_LEVEL}[ -]|segmental )?mos(aico?|aicism|aicismo)?( segmentario)?([ ,:-]+(de )?\(?{_LEVEL}\)?)?"
_NAMED_ABNORMAL = r"(complex |segmental )?(aneuploid(e|y|ia)?|ab?normal)\b.*"
_RESULTS = {
    "euploid": r"46|euploide?( ?[,:(]? ?46\)?)?|46,? euploide?",
    "mosaic": rf"{_MOSAIC}(:? \(?{_CHANGES}\)?)?|(mos )?({_ANY_LINE}/ ?{_NORMAL_LINE}|{_NORMAL_LINE} ?/ ?{_ANY_LINE})",
    "aneuploid": rf"(?!.*(mos|/|\?))((46[, ]+)?{_CHANGES}|(?!46)[2-9]\d,.+|{_NAMED_ABNORMAL})",
}


def hidden(text: str) -> str:
    text = _KARYOTYPE.sub(lambda found: f"{found[1]},{HIDDEN if found[2].upper() in ('XX', 'XY') else _ABNORMAL}", text)
    return _SEX.sub(lambda found: HIDDEN if found["usual"] else _ABNORMAL, text)


def without_sex(grid: Grid) -> Grid:
    """In columns about PGT or sex, and wherever a cell starts as a result does."""
    starts = re.compile(r"(mos |seq\S* |arr\S* )?4\d\s*,\s*X|(an)?euploid|mosaic", re.IGNORECASE)
    values: list[Cell] = [hidden(v) if isinstance(v, str) and starts.match(v) else v for v in grid.values]
    codes, top = grid.codes, grid.codes[:_HEADER_ROWS]
    titles = {
        code: fold(v.replace("_", " ")) for code in np.unique(top) if isinstance(v := values[code], str) and len(v) < 40
    }
    for about_sex, test in ((False, PGT_HEADER.search), (True, _SEX_HEADER.fullmatch)):
        is_header = np.isin(top, [code for code, title in titles.items() if test(title)])
        for column in np.flatnonzero(is_header.any(axis=0)):
            below = slice(int(is_header[:, column].argmax()) + 1, None)
            distinct, inverse = np.unique(codes[below, column], return_inverse=True)
            for index, code in enumerate(distinct.tolist()):
                cell = values[code]
                shown = HIDDEN if about_sex and code else hidden(cell) if isinstance(cell, str) else cell
                if shown != cell and code != top[below.start - 1, column]:
                    distinct[index] = len(values)
                    values.append(shown)
            if (distinct[inverse] != codes[below, column]).any():
                codes = codes.copy() if codes is grid.codes else codes
                codes[below, column] = distinct[inverse]
    return replace(grid, codes=codes, values=values)


def read_result(text: str) -> str:
    """A word of the vocabulary, with a mosaic's level before it. What is not surely understood is asked."""
    if word := meanings("pgt").get(fold(text)):
        return word
    plain = re.sub(rf"[ ,;:-]*\(?(?<!±){HIDDEN}\)?", "", fold(hidden(text))).strip(" ,;")
    for result, pattern in _RESULTS.items():
        if re.fullmatch(pattern, plain):
            level = re.search(_LEVEL, plain) if result == "mosaic" else None
            return f"{meanings('mosaic_level')[level[1]]} {result}" if level else result
    raise Unreadable(
        tr(
            "is not understood; the results accepted are euploid, aneuploid, mosaic, affected, pending, no "
            "result, untested, and karyotypes"
        )
    )


def parts_of_result(result: str | None) -> dict[str, str | None]:
    """The fields that a result fills, given as `read_result` writes it."""
    level, _, word = (result or "").partition(" ")
    return {"pgt": word, "mosaic_level": level} if word == "mosaic" else {"pgt": result, "mosaic_level": None}
