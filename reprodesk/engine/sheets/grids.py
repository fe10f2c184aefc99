"""Files to grids of cells, with no opinion on what the cells mean."""

import csv
import datetime as dt
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, count, islice
from pathlib import Path

import chardet
import clevercsv
import numpy as np
import openpyxl
from numpy.typing import NDArray
from openpyxl.utils import get_column_letter
from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from reprodesk.engine.errors import Refusal
from reprodesk.engine.jobs import Job
from reprodesk.engine.sheets import limits
from reprodesk.engine.sheets.formats import SPREADSHEETS, WORKBOOKS
from reprodesk.engine.text import listed, plain_number

Cell = str | float | dt.date
Codes = NDArray[np.int32]
BLANK = 0

_CELLS_A_BATCH = 100_000


@dataclass(frozen=True)
class Grid:
    """One sheet. Cells are indexes into its distinct values, so each value is held and parsed once."""

    name: str
    codes: Codes
    values: Sequence[Cell]
    comma_separated: bool = False
    # Excel's number formats for the first so many rows, where the file has them.
    formats: Callable[[int], list[list[str]]] | None = None

    def text(self, row: int, column: int) -> str:
        return cell_text(self.values[self.codes[row, column]])

    def address(self, row: int, column: int) -> str:
        return f"{self.name}, cell {column_letter(column)}{row + 1}"

    def edited(self, edits: dict[tuple[int, int], str]) -> "Grid":
        if not edits:
            return self
        codes, values = self.codes.copy(), list(self.values)
        for (row, column), text in edits.items():
            codes[row, column] = len(values) if text.strip() else BLANK
            values.append(text.strip())
        return replace(self, codes=codes, values=values)


def column_letter(column: int) -> str:
    return get_column_letter(column + 1) if column < 18_278 else f"C{column + 1}R"


def cell_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else plain_number(cell)
    return str(cell)


def read_grids(paths: Sequence[Path], job: Job) -> list[Grid]:
    grids: list[Grid] = []
    for path in paths:
        job.report(f"Reading {path.name}")
        suffix = path.suffix.lower()
        try:
            limits.check_file(path)
            if suffix not in SPREADSHEETS:
                kinds = listed(SPREADSHEETS, joint="or")
                raise Refusal(f"{path.name} is not a kind of file that can be read. Save it as {kinds}.")
            content = path.read_bytes()
        except OSError as error:
            raise Refusal(f"Cannot open {path}: {error.strerror}.") from error
        found = _read_workbook(path, content, job) if suffix in WORKBOOKS else [_read_text(path, content, job)]
        filled = [grid for grid in found if grid.codes.any()]
        if not filled:
            raise Refusal(f"{path.name} is empty.")
        grids += filled
    return grids


def _read_text(path: Path, content: bytes, job: Job) -> Grid:
    encodings = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
    encoding = chardet.detect(content, include_encodings=encodings, max_bytes=len(content) + 1)["encoding"]
    try:
        stream = io.TextIOWrapper(io.BytesIO(content), encoding or "utf-8", newline="")
        sample = stream.read(20_000)
        stream.seek(0)
        if declared := re.match(r'"?sep=(.)', sample):
            delimiter = declared[1]
        else:
            dialect = clevercsv.Sniffer().sniff(sample, delimiters=[",", ";", "\t", "|"])
            delimiter = (dialect and dialect.delimiter) or ","
        reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
        codes, values = _pool(path.name, reader, job)
    except UnicodeError as error:
        raise Refusal(f"{path.name} is not readable as text. Save it from Excel as CSV UTF-8.") from error
    except csv.Error as error:
        raise Refusal(
            f"{path.name}, line {reader.line_num}: a quotation mark is unmatched, or the file is cut short."
        ) from error
    return Grid(path.name, codes, values, comma_separated=delimiter == ",")


def _read_workbook(path: Path, content: bytes, job: Job) -> list[Grid]:
    grids = []
    try:
        limits.check_workbook(path.name, content, job)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            for title in book.sheet_names:
                name = f"{path.name}, sheet {title}"
                job.report(f"Reading {name}")
                sheet = job.wait_for(partial(book.get_sheet_by_name, title))
                if sheet.start is None:
                    continue
                codes, values = _pool(name, sheet.iter_rows(), job)
                # Calamine keeps the empty rows above the data, but not the empty columns beside it.
                codes = np.pad(codes, ((0, 0), (sheet.start[1], 0)))
                for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                    if top < codes.shape[0] and left < codes.shape[1]:
                        codes[top : bottom + 1, left] = codes[top, left]
                has_formats = path.suffix.lower() in (".xlsx", ".xlsm")
                formats = cache(partial(_number_formats, content, title)) if has_formats else None
                grids.append(Grid(name, codes, values, formats=formats))
    except PasswordError as error:
        raise Refusal(f"{path.name} is protected by a password. Save a copy without one.") from error
    except CalamineError as error:
        raise Refusal(f"{path.name} is damaged or incomplete, or is not a workbook. Save it again.") from error
    return grids


def _number_formats(content: bytes, title: str, rows: int) -> list[list[str]]:
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
    sheet = book[title]
    sheet.reset_dimensions()
    return [[cell.number_format or "" for cell in row] for row in sheet.iter_rows(min_row=1, max_row=rows)]


def _pool(name: str, rows: Iterable[Sequence[object]], job: Job) -> tuple[Codes, list[Cell]]:
    # 0 and 1 are entered first because they equal False and True, which are to be read as numbers.
    pool: dict[object, int] = defaultdict(count(3).__next__, {"": BLANK, 0.0: 1, 1.0: 2})
    batches: list[Codes] = []
    height, width = 0, 1
    rows = iter(rows)
    while batch := list(islice(rows, max(1, _CELLS_A_BATCH // width) if height else 1)):
        lengths = np.fromiter(map(len, batch), np.int64)
        height, width = height + len(batch), max(width, int(lengths.max()))
        limits.check_size(name, height, width)
        job.report(f"Reading {name}: row {height:,}")
        codes = np.zeros((len(batch), width), np.int32)
        codes[np.arange(width) < lengths[:, None]] = np.fromiter(
            map(pool.__getitem__, chain.from_iterable(batch)), np.int32
        )
        batches.append(codes)
    tidy: dict[Cell, int] = {}
    recode = np.fromiter((tidy.setdefault(_tidied(cell), len(tidy)) for cell in pool), np.int32)
    padded = [np.pad(recode[codes], ((0, 0), (0, width - codes.shape[1]))) for codes in batches]
    return np.vstack(padded or [np.zeros((0, 1), np.int32)]), list(tidy)


def _tidied(cell: object) -> Cell:
    if isinstance(cell, str):
        text = cell.strip().strip("\u200b\ufeff")
        if text.startswith(("'=", "'+", "'-", "'@")):  # the guard that keeps text from being a formula
            return text[1:]
        return text[2:-1] if text.startswith('="') and text.endswith('"') else text
    if isinstance(cell, int | float):
        return float(cell)
    if isinstance(cell, dt.datetime):
        return cell.date()
    return cell if isinstance(cell, dt.date) else str(cell)
