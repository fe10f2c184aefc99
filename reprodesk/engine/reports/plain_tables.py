"""Large tables as plain Excel sheets, a header and then rows. What Excel cannot hold on one sheet goes on several."""

import datetime as dt
import math
import re
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import pandas as pd
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from reprodesk.engine.core.drafts import draft_in
from reprodesk.engine.core.files import replacing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import simulated_warning

MOST_ROWS = 1_048_575  # beneath the header
MOST_COLUMNS = 16_384
LONGEST_TEXT = 32_767
_LONGEST_TITLE = 31
_CELLS_AT_ONCE = 50_000
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # the library escapes all else that XML forbids


@dataclass(frozen=True, eq=False)
class PlainTable:
    """A data frame to be written as a plain sheet."""

    title: str
    frame: pd.DataFrame
    simulated: bool = False
    ids: Sequence[str] = ()  # the columns that name a row, which every part of a wide table repeats
    dates: Collection[str] = ()  # the columns of year-month-day


def write_tables(path: Path, tables: Sequence[PlainTable], job: Job) -> None:
    # Rows pass through files, to save memory. Those go with their folder, however the export ends.
    with replacing(path) as draft, draft_in(Path(tempfile.gettempdir())) as scratch:
        scratch.mkdir(0o700)
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True, "default_date_format": "yyyy-mm-dd"}
        book = Workbook(draft, options)
        try:
            for table in tables:
                for part in _parts(table):
                    _write_sheet(book, table, part, job)
            job.report(tr("Saving {name}", name=path.name))
            book.close()
        except FileCreateError as error:
            raise error.args[0] from error  # the OSError, which `replacing` explains
        finally:
            for sheet in book.worksheets():
                with suppress(OSError):  # of a full disk, which has been raised already
                    sheet.row_data_fh.close()
        job.commit()


def _parts(table: PlainTable) -> Iterator[pd.DataFrame]:
    frame = _with_long_texts_continued(table.frame)
    groups = [list(frame)]
    if frame.shape[1] > MOST_COLUMNS:
        others = [name for name in frame if name not in table.ids]
        room = MOST_COLUMNS - len(table.ids)
        groups = [[*table.ids, *others[start : start + room]] for start in range(0, len(others), room)]
    for start in range(0, max(1, len(frame)), MOST_ROWS):
        for names in groups:
            yield frame.iloc[start : start + MOST_ROWS][names]


def _with_long_texts_continued(frame: pd.DataFrame) -> pd.DataFrame:
    """Text that is too long for a cell goes on in further columns, at the end."""
    pieces = {}
    for name in frame.select_dtypes(exclude="number"):
        texts = [each if isinstance(each, str) else "" for each in frame[name].tolist()]
        longest = max(map(len, texts), default=0)
        for number, start in enumerate(range(LONGEST_TEXT, longest, LONGEST_TEXT), 2):
            pieces[f"{name} ({number})"] = [each[start : start + LONGEST_TEXT] for each in texts]
    return frame.assign(**pieces)


def _free_title(book: Any, table: PlainTable) -> str:
    taken = {name.casefold() for name in book.sheetnames}
    mark = " " + tr("(SIMULATED)") if table.simulated else ""
    endings = (mark if number == 1 else f" {number}{mark}" for number in count(1))
    titles = (table.title[: _LONGEST_TITLE - len(ending)] + ending for ending in endings)
    return next(title for title in titles if title.casefold() not in taken)


def _write_sheet(book: Any, table: PlainTable, frame: pd.DataFrame, job: Job) -> None:
    sheet = book.add_worksheet(_free_title(book, table))
    if table.simulated:
        sheet.set_header(f"&C{simulated_warning()}")
        sheet.set_tab_color("#B3261E")
    sheet.freeze_panes(1, 0)
    bold = book.add_format({"bold": True})
    for column, name in enumerate(frame):
        sheet.set_column(column, column, min(40, max(12, len(name) + 2)))
        _write_text(sheet, 0, column, name, bold)
    is_date = [name in table.dates for name in frame]
    step = _CELLS_AT_ONCE // max(1, frame.shape[1])
    for start in range(0, len(frame), step):
        job.report(tr("Writing {sheet}", sheet=table.title), start / len(frame))
        block = frame.iloc[start : start + step]
        rows, columns = block.notna().to_numpy().nonzero()
        values = block.to_numpy(object)[rows, columns]
        for row, column, value in zip(rows.tolist(), columns.tolist(), values, strict=True):
            _write_cell(sheet, start + row + 1, column, value, is_date[column])


def _write_cell(sheet: Any, row: int, column: int, value: object, is_date: bool) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, int | float) and math.isfinite(value):
        sheet.write_number(row, column, value)
    elif is_date:
        sheet.write_datetime(row, column, dt.date.fromisoformat(str(value)))
    elif value != "":
        _write_text(sheet, row, column, str(value))


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    """Never as a formula, a number or a link."""
    text = _HALF_CHARACTER.sub("\ufffd", text[:LONGEST_TEXT])
    if text.startswith("<r>") and text.endswith("</r>"):  # the library would take this for its own markup
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text, style)
