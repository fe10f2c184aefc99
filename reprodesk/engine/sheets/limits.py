"""The largest input that is read, checked before the memory is spent."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from openpyxl.utils import column_index_from_string

from reprodesk.engine.errors import Refusal
from reprodesk.engine.jobs import Job

MAX_BYTES = 250 * 2**20
MAX_UNPACKED_BYTES = 1536 * 2**20
MAX_ROWS = 1_048_576
MAX_COLUMNS = 25_000
MAX_CELLS = 120_000_000
# Spreadsheets unpack to some 10 times their size, and fill more than a hundredth of their range.
_MAX_INFLATION = 200
_MAX_EMPTINESS = 100
_HARMLESS = 10_000_000


def check_file(path: Path) -> None:
    size = path.stat().st_size
    if size > MAX_BYTES:
        raise Refusal(f"{path.name} is {size / 2**20:,.0f} MB; the limit is {MAX_BYTES // 2**20} MB.")


def check_size(name: str, rows: int, columns: int) -> None:
    for found, most, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if found > most:
            raise Refusal(f"{name} has more than {most:,} {what}, which is the limit. Split the file.")


def check_workbook(name: str, content: bytes, job: Job) -> None:
    """Refuse a zipped workbook that would take memory out of all proportion to its data."""
    if not content.startswith(b"PK"):
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            if unpacked > min(MAX_UNPACKED_BYTES, max(_HARMLESS, _MAX_INFLATION * len(content))):
                raise Refusal(
                    f"{name} unpacks to {unpacked / 2**20:,.0f} MB, past the limit for its size. Save the table as CSV."
                )
            for part in archive.infolist():
                if re.fullmatch(r"xl/worksheets/[^/]+\.xml", part.filename, re.IGNORECASE):
                    _check_range(name, archive, part, job)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise Refusal(f"{name} is damaged or incomplete. Save or copy it again.") from error


def _check_range(name: str, archive: zipfile.ZipFile, part: zipfile.ZipInfo, job: Job) -> None:
    # The reader allocates the whole rectangle, so one stray cell far away would exhaust the memory.
    # Only the last filled cell of each row matters, as cells are stored in order.
    last_filled = re.compile(rb'.* r="([A-Z]{1,3})(\d+)"[^>/]*><[^/]', re.DOTALL)
    rows, columns, rest = 0, 0, b""
    with archive.open(part) as stream:
        while block := stream.read(2**20):
            job.check()
            *complete, rest = (rest[-(2**20) :] + block).split(b"row>")
            for found in filter(None, map(last_filled.match, complete)):
                rows = max(rows, int(found[2]))
                columns = max(columns, column_index_from_string(found[1].decode()))
    least_bytes_a_cell = 20
    if rows * columns > max(_HARMLESS, _MAX_EMPTINESS * part.file_size // least_bytes_a_cell):
        raise Refusal(
            f"{name} has a sheet that reaches row {rows:,} and column {columns:,} but is almost empty. "
            "Delete the stray cells, or copy the table to a new workbook."
        )
    check_size(name, rows, columns)
