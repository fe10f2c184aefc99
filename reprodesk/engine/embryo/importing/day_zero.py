"""Registers write a transfer day of 0 where nothing was transferred, and then "not pregnant" is no failure."""

import re

import numpy as np
import pandas as pd

from reprodesk.engine.core.text import fold
from reprodesk.engine.embryo.importing.gathering import ROW, SHEET, lists_embryos
from reprodesk.engine.sheets.grids import cell_text
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

_OF_THE_TRANSFER = re.compile(r"transf|\b(f?et|te)\b")
_OF_FREEZING = re.compile(r"fr[eo]+z|vitri|cryo|congel|biops|tubed")
_ZERO = re.compile(r"\D*0([.,]0+)?\D*")


def say_no_transfer(rows: pd.DataFrame, reading: Reading) -> pd.Series:
    """Which gathered rows have a transfer day of 0."""
    found = pd.Series(False, rows.index)
    for typed in filter(_has_transfer_days, reading.used):
        cells, inverse = typed.table.distinct(typed.column_of("day"))
        is_zero = np.array([bool(_ZERO.fullmatch(cell_text(cell))) for cell in cells], bool)[inverse]
        is_zero &= typed.frame["day"].isna().to_numpy()  # unless the user gave it another meaning
        here = rows[SHEET] == typed.table.sheet
        found[here] = is_zero[rows.loc[here, ROW].to_numpy(np.intp)]
    return found


def _has_transfer_days(typed: TypedTable) -> bool:
    """A plain "Day" is the transfer's beside a cycle, but beside an embryo it is how old that one got."""
    if "day" not in typed.frame:
        return False
    header = fold(typed.header("day").replace("_", " "))
    return bool(_OF_THE_TRANSFER.search(header)) or not (lists_embryos(typed) or _OF_FREEZING.search(header))
