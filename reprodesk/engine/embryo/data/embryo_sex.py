"""The sex of an embryo is taken out of its results before anything else sees them."""

import re
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.grids import Cell, Grid
from reprodesk.engine.sheets.header_rows import find_header_row, known_headers
from reprodesk.engine.sheets.headers import Recogniser

HIDDEN = "··"
UNUSUAL = "±··"  # sex chromosomes that are not a usual pair
_KARYOTYPE = re.compile(r"(?<![\w.])([2-9]\d)\s*+[,;:.]?\s*(X[XY0O]{0,4})(?![A-Za-z0-9])", re.IGNORECASE)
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
_LONGEST_HEADER = 40
_FEWEST_TELLING_HEADERS = 2  # with fewer that are known, any row may be the header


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


def without_sex(grid: Grid, recogniser: Recogniser, header_row: int | None = None) -> Grid:
    """In columns about PGT or sex, and wherever a cell starts as a result does. `header_row` is the user's choice."""
    values: list[Cell] = [hidden(v) if isinstance(v, str) and _STARTS_AS_A_RESULT.match(v) else v for v in grid.values]
    codes = grid.codes
    of_results = _really_of_results(_first_rows_with(_RESULT_HEADER.search, grid), grid, recogniser, header_row)
    of_sex = _first_rows_with(_SEX_HEADER.fullmatch, grid)
    for headers, hide in ((of_results, _hidden_in_a_result), (of_sex, _hidden_altogether)):
        for column, row in headers.items():
            distinct, inverse = np.unique(codes[row + 1 :, column], return_inverse=True)
            for index, code in enumerate(distinct.tolist()):
                shown = hide(values[code])
                if shown != values[code] and code != grid.codes[row, column]:  # the header may be repeated
                    distinct[index] = len(values)
                    values.append(shown)
            if (distinct[inverse] != codes[row + 1 :, column]).any():
                codes = codes.copy() if codes is grid.codes else codes
                codes[row + 1 :, column] = distinct[inverse]
    return replace(grid, codes=codes, values=values)


def _hidden_in_a_result(cell: Cell) -> Cell:
    return hidden(cell) if isinstance(cell, str) else cell


def _hidden_altogether(cell: Cell) -> Cell:
    if cell == "":
        return cell
    return UNUSUAL if UNUSUAL in hidden(str(cell)) else HIDDEN


def _first_rows_with(matches: Callable[[str], object], grid: Grid) -> dict[int, int]:
    """By column, the first row near the top that has such a header."""
    top = grid.codes[:_HEADER_ROWS]
    cells = {code: grid.values[code] for code in np.unique(top).tolist()}
    short = {code: cell for code, cell in cells.items() if isinstance(cell, str) and len(cell) < _LONGEST_HEADER}
    is_header = np.isin(top, [code for code, text in short.items() if matches(fold(text.replace("_", " ")))])
    return {column: int(is_header[:, column].argmax()) for column in np.flatnonzero(is_header.any(axis=0)).tolist()}


def _really_of_results(
    found: dict[int, int], grid: Grid, recogniser: Recogniser, header_row: int | None
) -> dict[int, int]:
    """An indication of "PGT-M" is no header for the "Male factor" below it, nor a title for the ID "XY-12"."""
    if not found:
        return found
    if header_row is None:
        header_row = find_header_row(grid, recogniser)
        if known_headers(grid, header_row, recogniser) < _FEWEST_TELLING_HEADERS:
            return found

    def is_something_else(column: int) -> bool:
        fields = recogniser.candidates(grid.text(header_row, column))
        return bool(fields) and all(field.role in (Role.IDENTITY, Role.FEATURE) for field in fields)

    return {column: row for column, row in found.items() if row <= header_row and not is_something_else(column)}
