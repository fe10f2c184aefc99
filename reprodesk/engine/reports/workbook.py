"""Excel building blocks: sheets that print well, with real numbers, and text that stays text."""

import datetime as dt
import math
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.drawing.image import Image
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.pagebreak import Break
from openpyxl.worksheet.worksheet import Worksheet

from reprodesk import __version__
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.files import replacing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import disclaimer, simulated_warning
from reprodesk.engine.reports.in_memory import workbook_bytes

PERCENT = "0.0%"
_MOST_ROWS = 1_048_576
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE_POINTS = 15
_LINE_PIXELS = 20
_CHARACTER_POINTS = 5.4
_FOOTNOTE = Font(name="Calibri", size=10, color="5B6773")
_INK = "1F3B57"
_HEADER_FONT = Font(name="Calibri", bold=True, color="FFFFFF")
_HEADER_FILL = PatternFill("solid", _INK)
_BOLD = Font(name="Calibri", bold=True, size=11)
TITLE = Font(name="Calibri", bold=True, size=14, color=_INK)
_WARNING = Font(name="Calibri", bold=True, color="B3261E")
_RULE = Border(top=Side("thin", "9AA5B1"))
_LEFT = Alignment("left", "top", wrap_text=True, indent=1)
_RIGHT = Alignment("right", "top", wrap_text=True, indent=1)


@dataclass(frozen=True)
class Column:
    """A column's heading, width and format in a report."""

    heading: str
    width: int
    number_format: str | None = None
    prefix: str = ""  # shown before text, without becoming part of it


class Sheet:
    """One sheet of an Excel report, which is written from the top down."""

    def __init__(
        self, book: Workbook, name: str, columns: Sequence[Column], simulated: bool = False, upright: bool = False
    ) -> None:
        self.cells: Worksheet = book.create_sheet(name)
        self.row = 1
        self.columns = columns
        self._simulated = simulated
        self._span = len(columns)
        self._width = sum(column.width for column in columns)
        # A4 is scaled to the width of the columns, and a little is kept in hand.
        self._page_points = self._width * _CHARACTER_POINTS * (1.38 if upright else 0.63)
        self._points = 0.0  # used of the current page
        for index, column in enumerate(columns, 1):
            self.cells.column_dimensions[get_column_letter(index)].width = column.width
        self.cells.sheet_view.showGridLines = False
        setup = self.cells.page_setup
        setup.orientation = "portrait" if upright else "landscape"
        setup.paperSize = 9
        setup.fitToHeight = 0
        setup.fitToPage = True
        margins = self.cells.page_margins
        margins.left = margins.right = margins.top = 0.5
        margins.bottom = 0.7
        margins.footer = 0.35
        footer = self.cells.oddFooter
        assert footer is not None
        footer.left.text = f"{simulated_warning()} {disclaimer()}" if simulated else disclaimer()
        footer.left.size = footer.right.size = 8
        footer.right.text = tr("{sheet}, page {page} of {pages}", sheet="&A", page="&P", pages="&N")

    def _put(self, column: int, value: object) -> Cell:
        if self.row > _MOST_ROWS:
            raise Refusal(tr("The report has more rows than Excel can hold. Export one cycle at a time."))
        cell = self.cells.cell(self.row, column)
        assert isinstance(cell, Cell)
        if isinstance(value, str):
            if value:
                cell.value = _NOT_IN_XML.sub("\ufffd", value)
                cell.data_type = "s"  # openpyxl would take =1+1 for a formula and #N/A for an error
                cell.quotePrefix = value.startswith(("=", "+", "-", "@"))
        elif not is_missing(value):
            cell.value = value  # type: ignore[assignment]
        return cell

    def _advance(self, lines: int) -> None:
        if lines > 1:
            self.cells.row_dimensions[self.row].height = min(409, _LINE_POINTS * lines)
        self.row += 1
        self._points += _LINE_POINTS * lines

    def line(self, text: str, font: Font | None = None) -> None:
        """Across the whole width."""
        cell = self._put(1, text)
        cell.alignment = _LEFT
        if font:
            cell.font = font
        self.cells.merge_cells(None, self.row, 1, self.row, self._span)
        lines = _lines(text, self._width * 2 // 3 if font is TITLE else self._width)
        self._advance(lines + (font is TITLE))

    def title(self, text: str) -> None:
        self.line(text, TITLE)
        if self._simulated:
            self.warning(simulated_warning())

    def heading(self, text: str) -> None:
        self.line(text, _BOLD)

    def warning(self, text: str) -> None:
        self.line(text, _WARNING)

    def footnote(self, text: str) -> None:
        self.line(text, _FOOTNOTE)

    def gap(self) -> None:
        self._advance(1)

    def header(self, frozen: bool = True) -> None:
        """A frozen one is also repeated on every page."""
        for index, column in enumerate(self.columns, 1):
            cell = self._put(index, column.heading)
            cell.font = _HEADER_FONT
            cell.fill = _HEADER_FILL
            cell.alignment = _RIGHT if column.number_format else _LEFT
        if frozen:
            self.cells.freeze_panes = f"A{self.row + 1}"
            self.cells.print_title_rows = f"{self.row}:{self.row}"
        self._advance(max(_lines(column.heading, column.width - 2) for column in self.columns))

    def values(self, values: Iterable[object], bold: bool = False, ruled: bool = False) -> None:
        lines = 1
        for index, (column, value) in enumerate(zip(self.columns, values, strict=True), 1):
            cell = self._put(index, value)
            cell.alignment = _RIGHT if column.number_format else _LEFT
            if column.number_format:
                cell.number_format = column.number_format
            elif column.prefix:
                cell.number_format = f'"{column.prefix}"@'
            if bold:
                cell.font = _BOLD
            if ruled:
                cell.border = _RULE
            if isinstance(value, str):
                lines = max(lines, _lines(value, column.width))
        self._advance(lines)

    def picture(self, png: bytes, width: int, notes: Sequence[str] = (), heading: str = "") -> None:
        image = Image(BytesIO(png))
        image.height = round(image.height * width / image.width)
        image.width = width
        lines = math.ceil(image.height / _LINE_PIXELS)
        self.keep_together(lines + len(notes) + bool(heading))
        if heading:
            self.heading(heading)
        self.cells.add_image(image, f"A{self.row}")
        for _ in range(lines):
            self.cells.row_dimensions[self.row].height = _LINE_POINTS
            self.gap()
        for note in notes:
            self.footnote(note)

    def keep_together(self, lines: int) -> None:
        """Start a new page, unless so many lines fit on this one."""
        if self._points + _LINE_POINTS * lines > self._page_points:
            self.cells.row_breaks.append(Break(self.row - 1))
            self._points = 0


def _lines(text: str, width: int) -> int:
    """Excel does not fit the height of a row to text in a file that it did not write."""
    return max(1, sum(len(textwrap.wrap(line, width)) if len(line) > width else 1 for line in text.split("\n")))


@contextmanager
def workbook_at(path: Path, job: Job) -> Iterator[Workbook]:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "ReproDesk"
    yield book
    job.report(tr("Saving {name}", name=path.name))
    with replacing(path) as draft:
        # A cancelled save runs on, and must not then make the draft again.
        draft.write_bytes(job.wait_for(lambda: workbook_bytes(book)))
        job.commit()


def about_sheet(book: Workbook, facts: Iterable[tuple[str, str | int]], simulated: bool) -> None:
    sheet = Sheet(book, tr("Model and data"), [Column(tr("Item"), 32), Column(tr("Detail"), 100)], simulated)
    sheet.title(tr("The model and its data"))
    sheet.gap()
    sheet.header()
    today = date_text(dt.date.today().isoformat())
    written = tr("Report written"), tr("{date}, by ReproDesk {version}", date=today, version=__version__)
    for fact in (*facts, written, (tr("Use##noun"), disclaimer())):
        sheet.values(fact, ruled=True)
