"""Files to grids of cells, with no opinion on what the cells mean."""

import codecs
import csv
import datetime as dt
import io
import re
import zlib
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, plain_number
from reprodesk.engine.sheets import limits
from reprodesk.engine.sheets.durations import clock_text, time_kept_as
from reprodesk.engine.sheets.formats import SPREADSHEETS, WORKBOOKS
from reprodesk.engine.sheets.markup import Markup, Position, read_markup, units_in_xls
from reprodesk.engine.sheets.number_formats import PERCENT

Cell = str | float | dt.date
Codes = NDArray[np.int32]
BLANK = 0

_CELLS_BETWEEN_REPORTS = 100_000
_SAMPLE = 20_000
_MOST_POOLED = 500_000
_WORKBOOK_STARTS = (b"PK", b"\xd0\xcf")  # a zip archive, or the compound file of older Excel
_MEASUREMENT = re.compile(r"\d{1,6}[.,]\d{5,}(?:[eE]-\d\d)?", re.ASCII)
_DAMAGE = (CalamineError, BadZipFile, zlib.error, EOFError, ExpatError, SyntaxError, KeyError, ValueError, RuntimeError)


@dataclass(frozen=True)
class Grid:
    """One sheet. Cells are indexes into its distinct values, so each value is held and parsed once."""

    name: str
    codes: Codes
    values: Sequence[Cell]
    comma_separated: bool = False
    hidden: bool = False
    line_lengths: Codes | None = None  # how many cells each line of a text file had
    header_row: int | None = None  # where a study's own reader has found it
    title: str = field(default="", kw_only=True)  # of a workbook's sheet
    encoding_assumed: bool = field(default=False, kw_only=True)  # a text file that is not Unicode
    # By the row and column of a cell that is merged across, the first column past it.
    merged_until: Mapping[Position, int] = field(default_factory=dict, kw_only=True)
    # By a unit that a number format shows, and by column, the rows that have it.
    format_units: Mapping[str, Mapping[int, Sequence[int]]] = field(default_factory=dict, kw_only=True)
    unplaced_units: Sequence[str] = field(default=(), kw_only=True)  # in the formats of an .xls, for cells unknown
    struck: Sequence[Position] = field(default=(), kw_only=True)  # the filled cells of an .xlsx that are struck through
    notes: Mapping[Position, str] = field(default_factory=dict, kw_only=True)  # that are attached to its cells

    def text(self, row: int, column: int) -> str:
        return cell_text(self.values[self.codes[row, column]])

    def address(self, row: int, column: int) -> str:
        return tr("{name}, cell {cell}", name=self.name, cell=f"{column_letter(column)}{row + 1}")

    def edited(self, edits: dict[tuple[int, int], str]) -> "Grid":
        if not edits:
            return self
        codes, values = self.codes.copy(), list(self.values)
        code_of = {value: code for code, value in enumerate(values) if isinstance(value, str)} | {"": BLANK}
        for (row, column), typed in edits.items():
            if (text := typed.strip()) not in code_of:  # equal cells share a code, and so are counted together
                code_of[text] = len(values)
                values.append(text)
            codes[row, column] = code_of[text]
        return replace(self, codes=codes, values=values)


def column_letter(column: int) -> str:
    from openpyxl.utils import get_column_letter

    return get_column_letter(column + 1) if column < 18_278 else f"C{column + 1}R"


def cell_text(cell: Cell) -> str:
    """A number keeps the 15 digits that Excel does, and a longer one is written as there: 5.2817E+47."""
    if isinstance(cell, float):
        if abs(cell) >= 1e15:
            return plain_number(cell).upper()
        return str(int(cell)) if cell.is_integer() else plain_number(cell)
    return str(cell)


def read_grids(paths: Sequence[Path], job: Job) -> list[Grid]:
    grids: list[Grid] = []
    for path in paths:
        content = file_content(path, SPREADSHEETS, job)
        is_workbook = path.suffix.lower() in WORKBOOKS
        found = _read_workbook(path, content, job) if is_workbook else [read_text(path.name, content, job)]
        grids += not_empty(path, found)
    return grids


def file_content(path: Path, suffixes: Sequence[str], job: Job) -> bytes:
    job.report(tr("Reading {name}", name=path.name))
    try:
        limits.check_file(path)
        if path.suffix.lower() not in suffixes:
            kinds = listed(suffixes, len(suffixes), "or")
            raise Refusal(
                tr("{name} is not a kind of file that can be read. Save it as {kinds}.", name=path.name, kinds=kinds)
            )
        return path.read_bytes()
    except OSError as error:
        raise Refusal(tr("Cannot open {path}: {reason}.", path=path, reason=error.strerror)) from error


def not_empty(path: Path, grids: Iterable[Grid]) -> list[Grid]:
    if filled := [grid for grid in grids if grid.codes.any()]:
        return filled
    raise Refusal(tr("{name} is empty.", name=path.name))


def read_text(name: str, content: bytes, job: Job, delimiters: str = ",;\t|") -> Grid:
    lines = max(content.count(b"\n"), content.count(b"\r"), 1)
    limits.check_size(name, lines, 1)
    encoding = _encoding_of(content)
    try:
        stream = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
        delimiter = _delimiter(stream, delimiters)
        limits.check_size(name, lines, content.count(delimiter.encode()) // (lines + 1))  # before the slow part
        reader = csv.reader(_lines(name, stream), delimiter=delimiter, skipinitialspace=True, strict=True)
        codes, values, lengths = _pool(name, reader, job)
    except UnicodeError as error:
        raise Refusal(
            tr(
                "{name} is not text in the encoding UTF-8, UTF-16 or Windows-1252. Save it from Excel as CSV UTF-8.",
                name=name,
            )
        ) from error
    except csv.Error as error:
        raise Refusal(
            tr(
                "{name}, line {line}: a quotation mark is unmatched, or the file is cut short.",
                name=name,
                line=reader.line_num,
            )
        ) from error
    assumed = encoding == "cp1252" and not content.isascii()
    grid = Grid(name, codes, values, comma_separated=delimiter == ",", line_lengths=lengths, encoding_assumed=assumed)
    if reader.line_num > len(codes):
        _refuse_swallowed_rows(grid, delimiter)
    return grid


def _encoding_of(content: bytes) -> str:
    """Accented text is hardly ever valid UTF-8 by chance. A file that is cut short within a letter still counts."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if content.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(content)
    except UnicodeError:
        return "cp1252"
    return "cp1252" if text.isascii() else "utf-8"


def _delimiter(stream: io.TextIOWrapper, delimiters: str) -> str:
    first_line = stream.readline(limits.MAX_LINE)
    if len(first_line) >= _SAMPLE // 2:  # a header that would fill the sample says nothing of how the rows are split
        first_line = ""
    sample = (first_line + stream.read(_SAMPLE))[:_SAMPLE].partition("\0")[0]
    stream.seek(0)
    if declared := re.match(r'"?sep=([^\r\n"])', sample):
        return declared[1]
    return _plain_delimiter(sample, delimiters) or _sniffed_delimiter(sample, delimiters)


def _plain_delimiter(sample: str, delimiters: str) -> str | None:
    """The only one in the first line, if it also gives every line the same number of cells."""
    *whole_lines, _cut_short = re.split(r"[\r\n]", sample)
    lines = [line for line in whole_lines if line]
    found = [each for each in delimiters if lines and each in lines[0]]
    if len(found) != 1 or len(lines) < 2:
        return None
    widths = {len(cells) for cells in csv.reader(lines, delimiter=found[0])}
    return found[0] if len(widths) == 1 and widths != {1} else None


def _sniffed_delimiter(sample: str, delimiters: str) -> str:
    import clevercsv  # slow to load

    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(delimiters))
    return (dialect and dialect.delimiter) or delimiters[0]


def _refuse_swallowed_rows(grid: Grid, delimiter: str) -> None:
    """Two ditto marks in a column make one quoted cell of all the rows between them."""
    separators = grid.codes.shape[1] - 1
    if separators <= 1:
        return
    for code, cell in enumerate(grid.values):
        if isinstance(cell, str) and "\n" in cell and cell.count(delimiter) == separators * cell.count("\n"):
            where = grid.address(*np.argwhere(grid.codes == code)[0])
            raise Refusal(
                tr("{where}: a stray quotation mark has made one cell of several rows. Remove it.", where=where)
            )


def _lines(name: str, stream: io.TextIOWrapper) -> Iterator[str]:
    while line := stream.readline(limits.MAX_LINE):
        if len(line) == limits.MAX_LINE:
            raise Refusal(
                tr(
                    "{name} has a line of more than {most} MB, which is the limit.",
                    name=name,
                    most=limits.MAX_LINE // 2**20,
                )
            )
        if "\0" in line:
            raise Refusal(tr("{name} is damaged, or is not a text file. Save it from Excel as CSV UTF-8.", name=name))
        yield line


def _read_workbook(path: Path, content: bytes, job: Job) -> list[Grid]:
    if content[2:8].strip(b"\0") and not content.startswith(_WORKBOOK_STARTS):
        raise Refusal(
            tr(
                "{name} is not a real workbook, though it is named like one. Some programs export text or a web page "
                "so. Open it in Excel, and save it as .xlsx.",
                name=path.name,
            )
        )
    try:
        markups = read_markup(path.name, content, job)
        unplaced = units_in_xls(content)
        with job.wait_for(partial(CalamineWorkbook.from_filelike, io.BytesIO(content))) as book:
            grids = []
            for each in book.sheets_metadata:
                name = tr("{file}, sheet {sheet}", file=path.name, sheet=each.name)
                grid = _read_sheet(name, book, each.name, markups, job)
                hidden = each.visible != SheetVisibleEnum.Visible
                markup = markups.get(each.name, Markup())
                grid = replace(grid, struck=markup.struck, notes=markup.notes)
                grids.append(replace(grid, title=each.name, hidden=hidden, unplaced_units=unplaced))
            return grids
    except PasswordError as error:
        raise Refusal(tr("{name} is protected by a password. Save a copy without one.", name=path.name)) from error
    except BaseException as error:
        # Some damage makes the reader panic, with an exception that cannot be imported.
        if isinstance(error, _DAMAGE) or type(error).__name__ == "PanicException":
            raise Refusal(
                tr("{name} is damaged or incomplete, or is not a workbook. Save it again.", name=path.name)
            ) from error
        raise


def _read_sheet(name: str, book: CalamineWorkbook, title: str, markups: dict[str, Markup], job: Job) -> Grid:
    job.report(tr("Reading {name}", name=name))
    markup = markups.get(title, Markup())
    sheet = job.wait_for(partial(book.get_sheet_by_name, title, load_merged_cells=markup.merged is None))
    codes, values, _ = _pool(name, sheet.iter_rows(preserve_errors=True) if sheet.start else (), job)
    if sheet.start and sheet.start[1]:  # the reader keeps the empty rows above the data, but not the columns beside
        codes = np.pad(codes, ((0, 0), (sheet.start[1], 0)))
    if markup.shown:
        codes, values = _with_cells_as_shown(codes, values, markup)
    merged = sheet.merged_cell_ranges if markup.merged is None else markup.merged
    merged_until: dict[Position, int] = {}
    for (top, left), (bottom, right) in merged:
        if top < codes.shape[0] and left < codes.shape[1]:
            codes[top : bottom + 1, left] = codes[top, left]
            if right > left:
                merged_until |= {(row, left): right + 1 for row in range(top, min(bottom + 1, len(codes)))}
    return Grid(name, codes, values, merged_until=merged_until, format_units=markup.units)


def _with_cells_as_shown(codes: Codes, values: list[Cell], markup: Markup) -> tuple[Codes, list[Cell]]:
    known = {value: code for code, value in enumerate(values)}
    for how, positions in markup.shown.items():
        rows, columns = np.array(positions).T
        codes = np.pad(codes, [(0, max(0, at.max() + 1 - codes.shape[i])) for i, at in enumerate((rows, columns))])
        distinct, inverse = np.unique(codes[rows, columns], return_inverse=True)
        shown = [known.setdefault(_as_shown(values[code], how), len(known)) for code in distinct]
        codes[rows, columns] = np.array(shown)[inverse]
        values = list(known)
    return codes, values


def _as_shown(cell: Cell, how: str) -> Cell:
    """Two formats change what a number means: 0.1 shown as 10%, and 17 shown as 00017."""
    if how.startswith("#"):
        return how
    if not isinstance(cell, float):
        return cell
    if how == PERCENT:
        return plain_number(cell * 100) + PERCENT
    return cell_text(cell).zfill(len(how)) if cell.is_integer() and 0 <= cell < 1e15 else cell


class _Pool(dict[object, int]):
    """The code of each cell, as the file has it."""

    def __init__(self) -> None:
        self.cells: list[Cell] = [""]
        self._tidy: dict[Cell, int] = {"": BLANK}

    def __missing__(self, cell: object) -> int:
        # Millions of measurements that never repeat take a fifth of the memory as numbers, and unpooled.
        if len(self) > _MOST_POOLED and isinstance(cell, str) and _MEASUREMENT.fullmatch(cell):
            self.cells.append(float(cell.replace(",", ".")))
            return len(self.cells) - 1
        tidy = _tidied(cell)
        code = self[cell] = self._tidy.setdefault(tidy, len(self.cells))
        if code == len(self.cells):
            self.cells.append(tidy)
        return code


def _pool(name: str, rows: Iterable[Sequence[object]], job: Job) -> tuple[Codes, list[Cell], Codes]:
    """The grid, its distinct values, and the length of each row."""
    pool, cells, lengths = _Pool(), array("i"), array("i")
    width, next_report = 1, 0
    for row in rows:
        lengths.append(len(row))
        if len(row) > width or len(cells) >= next_report:
            width, next_report = max(width, len(row)), len(cells) + _CELLS_BETWEEN_REPORTS
            limits.check_size(name, len(lengths), width)
            job.report(tr("Reading {name}: row {count:,}", name=name, count=len(lengths)))
        try:
            cells.fromlist(list(map(pool.__getitem__, row)))
        except TypeError:  # error cells cannot be keys
            cells.fromlist([pool[cell.value if isinstance(cell, CellError) else cell] for cell in row])
    limits.check_size(name, len(lengths), width)
    codes, row_lengths = np.zeros((len(lengths), width), np.int32), np.asarray(lengths, np.int32)
    codes[np.arange(width) < row_lengths[:, None]] = np.asarray(cells, np.int32)
    return codes, pool.cells, row_lengths


def _tidied(cell: object) -> Cell:
    if isinstance(cell, str):
        text = cell.strip().strip("\u200b\ufeff\x1a")
        if text.startswith(("'=", "'+", "'-", "'@", "'0")):  # the guard that keeps text from being calculated
            return text[1:]
        return text[2:-1] if text.startswith('="') and text.endswith('"') else text
    if isinstance(cell, int | float):
        return float(cell)
    if isinstance(cell, dt.timedelta):
        return clock_text(cell)
    if isinstance(cell, dt.datetime):
        time = time_kept_as(cell)
        return clock_text(time) if time else cell.date()
    return cell if isinstance(cell, dt.date) else str(cell)
