"""A column or a sheet that is not read, but may hold a result, a fertilisation check or a fate, stops the import."""

import datetime as dt
import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.resources import read_toml
from reprodesk.engine.core.text import fold, shortened
from reprodesk.engine.embryo.data.embryo_sex import hidden
from reprodesk.engine.embryo.data.fields import ENDED, YES
from reprodesk.engine.embryo.data.tables import any_recorded, column, holds
from reprodesk.engine.embryo.importing.gathering import cycle_tables, lists_embryos
from reprodesk.engine.sheets.grids import BLANK
from reprodesk.engine.sheets.layout import PART_OF_THE_HEADER
from reprodesk.engine.sheets.plan import sheet_key
from reprodesk.engine.sheets.problems import Place, Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.rows import LABELS, REPEATED_HEADER
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.sheets.words import says_nothing

_SIGNS = "embryo-telltales.toml"
_SUBJECTS = ("pgt_m", "pgt", "fertilisation", "biopsied", "status")  # the fields that such a column could be
_NAMES_AN_EMBRYO = re.compile(r"\b(id|sample|tube|embryo|well|muestra|tubo|embrion)\b")
_IGNORING = {"ignore": tr("ignore it: it says nothing against any embryo")}
_AN_EMBRYO = re.compile(r"(?:embryo|embri[oó]n|#)\s*#?([^\W\d]{0,20}\d\w*)", re.IGNORECASE)
_MOST_FOOTNOTES = 200
_CYCLES_TO_TELL_A_LEVEL = 3


def doubt_unread_results(reading: Reading) -> None:
    of_embryos = list(filter(lists_embryos, cycle_tables(reading)))
    for typed in of_embryos:
        open_rows = typed.kept & ~_excluded_anyway(typed.frame)
        for index, assignment in enumerate(typed.assignments):
            if not (assignment.field or assignment.chosen):
                _doubt_column(typed, index, open_rows, reading)
        _doubt_marks(typed, open_rows, reading)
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
    gone = holds(frame, "status", "transferred", *ENDED) | holds(frame, "transferred", YES)
    return gone | holds(frame, "pgt", "aneuploid") | holds(frame, "pgt_m", "affected")


def _doubt_column(typed: TypedTable, index: int, open_rows: Flags, reading: Reading) -> None:
    in_words = {subject: _by_cells(typed, index, subject, open_rows) for subject in _SUBJECTS}
    in_codes = {subject: _by_header(typed, index, subject, open_rows) for subject in _SUBJECTS}
    # A biopsy matters only while there is no result, and no column that is read tells of it.
    awaits = ~any_recorded(typed.frame, ["pgt", "pgt_m"]) & (
        not any_recorded(typed.frame, ["biopsied", "biopsy_date"]).any()
    )
    for found in (in_words, in_codes):
        found["biopsied"] &= awaits
    by_header = next((subject for subject in _SUBJECTS if in_codes[subject].any()), None)
    telling = np.logical_or.reduce(list(in_words.values()))
    if by_header and telling.any():
        _ask(typed, index, by_header, int(telling.argmax()), reading, _IGNORING)
    elif by_header:
        _ask_about_codes(typed, index, by_header, reading)
    elif telling.any():
        row = int(telling.argmax())
        subject = next(subject for subject in _SUBJECTS if in_words[subject][row])
        if _ask(typed, index, subject, row, reading, _holding(telling) | _IGNORING) == "hold":
            _hold(typed, telling)


def _holding(rows: Flags) -> dict[str, str]:
    return {"hold": tr("put the embryos beside such words on hold ({count:,} in this file)", count=int(rows.sum()))}


def _hold(typed: TypedTable, rows: Flags) -> None:
    typed.frame["held"] = column(typed.frame, "held").mask(rows, YES)


def _ask(
    typed: TypedTable, index: int, subject: str, row: int, reading: Reading, choices: dict[str, str]
) -> str | None:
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
    return reading.ask(message, Question(f"column-{table.keys[index]}", choices), Place(table.sheet, index, ()))


def _ask_about_codes(typed: TypedTable, index: int, subject: str, reading: Reading) -> None:
    table = typed.table
    message = tr(
        '{name}: the column "{header}" is not read, but may say that an embryo must not be transferred. '
        "Read it as {label} ({field}), or choose to ignore it.",
        name=table.grid.name,
        header=table.headers[index],
        label=reading.schema.fields[subject].label,
        field=subject,
    )
    reading.ask(message, Question(f"column-{table.keys[index]}", _IGNORING), Place(table.sheet, index, ()))


def _doubt_marks(typed: TypedTable, open_rows: Flags, reading: Reading) -> None:
    """What is said of an embryo outside any column: by striking it through, in a note, or by its sheet's name."""
    table = typed.table
    grid = typed.table.grid
    marks = {row: tr("is struck through") for row, _ in grid.struck}
    marks |= {
        row: tr('has the note "{text}"', text=shortened(hidden(text)))
        for (row, _), text in grid.notes.items()
        if _is_telling(text)
    }
    if _sign("status", "cell").search(fold(grid.title).rstrip("s")) and "status" not in typed.frame:
        marks |= dict.fromkeys(table.rows.tolist(), tr("is on a sheet with that name"))
    for row, text in _footnotes(typed):
        marks[int(table.rows[row])] = tr('is named in the footnote "{text}"', text=shortened(hidden(text)))
    if not (rows := open_rows & np.isin(table.rows, list(marks))).any():
        return
    line = int(table.rows[rows.argmax()])
    message = tr(
        "{name}: the embryo in row {row} {how}, which may mean that it must not be transferred.",
        name=grid.name,
        row=line + 1,
        how=marks[line],
    )
    question = Question(sheet_key(table.sheet, "marks"), _holding(rows) | _IGNORING)
    if reading.ask(message, question, typed.place("embryo_id", np.flatnonzero(rows))) == "hold":
        _hold(typed, rows)


def _is_telling(text: str) -> bool:
    return any(_sign(subject, "cell").search(text) for subject in _SUBJECTS)


def _footnotes(typed: TypedTable) -> Iterator[tuple[int, str]]:
    """Rows that are not data but speak against an embryo by its number, each with the table's rows of that number."""
    grid = typed.table.grid
    headers = (PART_OF_THE_HEADER, REPEATED_HEADER, LABELS)
    notes = [rows[:_MOST_FOOTNOTES].tolist() for reason, rows in typed.table.skipped.items() if reason not in headers]
    for line in chain.from_iterable(notes):
        text = " ".join(grid.text(line, at) for at in np.flatnonzero(grid.codes[line]).tolist())
        if _is_telling(text):
            named = typed.frame["embryo_id"].isin(_AN_EMBRYO.findall(text))
            yield from ((row, text) for row in np.flatnonzero(named).tolist())


def _by_header(typed: TypedTable, index: int, subject: str, among: Flags) -> Flags:
    """Under such a header any cell may be a code. Returns the rows that hold one."""
    header = " ".join(re.findall(r"[^\W_]+", fold(typed.table.headers[index])))
    # Whoever did a biopsy, and whenever, there was one.
    about_something_else = subject != "biopsied" and _sign("about_something_else", "").search(header)
    if not _sign(subject, "header").search(header) or about_something_else:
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
    headers = typed.table.headers
    everywhere = np.ones(len(typed.frame), bool)
    return any(_NAMES_AN_EMBRYO.search(fold(header)) for header in headers) and any(
        find(typed, index, subject, everywhere).any()
        for index in range(len(headers))
        for subject in ("pgt", "pgt_m")
        for find in (_by_header, _by_cells)
    )
