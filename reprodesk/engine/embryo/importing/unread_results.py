"""A column or a sheet that is not read, but may hold a result, a fertilisation check or a fate, stops the import."""

import datetime as dt
import re
from functools import cache

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import fold, shortened
from reprodesk.engine.embryo.data.fields import ENDED
from reprodesk.engine.embryo.data.tables import any_recorded, holds
from reprodesk.engine.embryo.importing.gathering import cycle_tables, lists_embryos
from reprodesk.engine.sheets.grids import BLANK
from reprodesk.engine.sheets.problems import Place, Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.sheets.words import says_nothing

_SIGNS = "embryo-telltales.toml"
_SUBJECTS = ("pgt_m", "pgt", "fertilisation", "biopsied", "status")  # the fields that such a column could be
_NAMES_AN_EMBRYO = re.compile(r"\b(id|sample|tube|embryo|well|muestra|tubo|embrion)\b")
_IGNORING = {"ignore": tr("ignore it: it says nothing against any embryo")}
_CYCLES_TO_TELL_A_LEVEL = 3


def doubt_unread_results(reading: Reading) -> None:
    of_embryos = list(filter(lists_embryos, cycle_tables(reading)))
    for typed in of_embryos:
        open_rows = typed.kept & ~_excluded_anyway(typed.frame)
        for index, assignment in enumerate(typed.assignments):
            if not (assignment.field or assignment.chosen):
                _doubt_column(typed, index, open_rows, reading)
    for typed in reading.tables:
        set_aside = not typed.used and typed.table.sheet not in reading.plan.skipped_sheets
        if of_embryos and set_aside and _lists_results(typed):
            reading.doubt_sheet(typed, tr("holds PGT results, but no Cycle ID and Embryo ID to match them by"))


@cache
def _sign(subject: str, where: str) -> re.Pattern[str]:
    signs = read_toml(_SIGNS)[subject]
    return re.compile(signs[where] if where else signs, re.IGNORECASE | re.VERBOSE | re.MULTILINE)


def _excluded_anyway(frame: pd.DataFrame) -> Flags:
    """Such as a discarded embryo, beside which a comment may well say why."""
    return holds(frame, "status", *ENDED) | holds(frame, "pgt", "aneuploid") | holds(frame, "pgt_m", "affected")


def _doubt_column(typed: TypedTable, index: int, open_rows: Flags, reading: Reading) -> None:
    for find in (_by_header, _by_cells):
        for subject in _SUBJECTS:
            if subject == "biopsied" and any_recorded(typed.frame, ["biopsied", "biopsy_date"]).any():
                continue
            rows = find(typed, index, subject, open_rows)
            if subject == "biopsied":  # which matters only while there is no result
                rows = rows & ~any_recorded(typed.frame, ["pgt", "pgt_m"])
            if rows.any():
                _ask(typed, index, subject, int(rows.argmax()), reading)
                return


def _ask(typed: TypedTable, index: int, subject: str, row: int, reading: Reading) -> None:
    table = typed.table
    message = tr(
        '{where}: "{cell}" may mean that an embryo must not be transferred, but the column "{header}" is not read. '
        "Read it as {label} ({field}), or choose to ignore it.",
        where=table.address(row, index),
        cell=shortened(table.text(row, index)),
        header=table.headers[index],
        label=reading.schema.fields[subject].label,
        field=subject,
    )
    reading.ask(message, Question(f"column-{table.keys[index]}", _IGNORING), Place(table.sheet, index, ()))


def _by_header(typed: TypedTable, index: int, subject: str, among: Flags) -> Flags:
    """Under such a header any cell may be a code. Returns the rows that hold one."""
    header = " ".join(re.findall(r"[^\W_]+", fold(typed.table.headers[index])))
    if not _sign(subject, "header").search(header) or _sign("about_something_else", "").search(header):
        return np.zeros_like(among)
    cells, cell_of_row = typed.table.distinct(index)
    filled = np.array([not (says_nothing(cell) or isinstance(cell, dt.date)) for cell in cells], bool)
    return among & filled[cell_of_row] & (not _describes_the_cycle(typed, index))


def _by_cells(typed: TypedTable, index: int, subject: str, among: Flags) -> Flags:
    """The rows whose words would exclude an embryo or hold it, under any header."""
    cells, cell_of_row = typed.table.distinct(index)
    texts = [cell if isinstance(cell, str) else "" for cell in cells]
    sign = _sign(subject, "cell")
    if not sign.search("\n".join(texts)):  # one search, as a column of comments may have a million
        return np.zeros_like(among)
    return among & np.array([bool(sign.search(text)) for text in texts])[cell_of_row]


def _describes_the_cycle(typed: TypedTable, index: int) -> bool:
    """Whether it is the same for all the embryos of each cycle, in enough cycles to show that."""
    if "cycle_id" not in typed.frame:
        return False
    codes = pd.Series(typed.table.codes[:, index])
    by_cycle = codes.groupby(typed.frame["cycle_id"]).agg(["size", "nunique", "first"])
    telling = (by_cycle["size"] > 1) & (by_cycle["first"] != BLANK)
    return bool((by_cycle["nunique"] == 1).all() and telling.sum() >= _CYCLES_TO_TELL_A_LEVEL)


def _lists_results(typed: TypedTable) -> bool:
    """As opposed to the words of a drop-down list, which have no IDs beside them."""
    headers, everywhere = typed.table.headers, np.ones(len(typed.frame), bool)
    return any(_NAMES_AN_EMBRYO.search(fold(header)) for header in headers) and any(
        find(typed, index, subject, everywhere).any()
        for index in range(len(headers))
        for subject in ("pgt", "pgt_m")
        for find in (_by_header, _by_cells)
    )
