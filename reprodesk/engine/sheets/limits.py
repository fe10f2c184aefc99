"""The largest input that is read, checked before the memory is spent."""

from pathlib import Path
from zipfile import ZipFile

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import number, tr

MAX_BYTES = 250 * 2**20
MAX_LINE = 20 * 2**20
MAX_ROWS = 1_048_576
MAX_COLUMNS = 25_000
MAX_CELLS = 120_000_000
# Workbooks unpack to some 10 times their size, small ones to far more, and spend well over 4 bytes on a cell.
_USUAL_INFLATION = 20
_MAX_INFLATION = 200
_MAX_INFLATED_BYTES = 500 * 2**20
_LEAST_BYTES_A_CELL = 4
_HARMLESS = 10_000_000


def check_file(path: Path) -> None:
    check_bytes(path.name, path.stat().st_size)


def check_bytes(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            tr(
                "{name} is {size:,.0f} MB; the limit is {most} MB.",
                name=name,
                size=size / 2**20,
                most=MAX_BYTES // 2**20,
            )
        )


def check_size(name: str, rows: int, columns: int) -> None:
    for found, most, what in (
        (rows, MAX_ROWS, tr("rows")),
        (columns, MAX_COLUMNS, tr("columns")),
        (rows * columns, MAX_CELLS, tr("cells")),
    ):
        if found > most:
            limit = f"{number(most, ',')} {what}"
            raise Refusal(
                tr("{name} has more than {limit}, which is the limit. Split the file.", name=name, limit=limit)
            )


def most_unpacked(packed: int) -> int:
    return max(_HARMLESS, _USUAL_INFLATION * packed, min(_MAX_INFLATED_BYTES, _MAX_INFLATION * packed))


def check_unpacking(name: str, archive: ZipFile, packed: int) -> None:
    unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > most_unpacked(packed):
        raise Refusal(
            tr(
                "{name} unpacks to {size:,.0f} MB, past the limit for its size. Save it as CSV.",
                name=name,
                size=unpacked / 2**20,
            )
        )


class Ranges:
    """The reader allocates each sheet's whole rectangle, so one stray cell far away would exhaust the memory."""

    def __init__(self, name: str, stored_bytes: int) -> None:
        self._name = name
        self._allowed = max(_HARMLESS, stored_bytes // _LEAST_BYTES_A_CELL)
        self._areas: dict[object, int] = {}

    def claim(self, sheet: object, rows: int, columns: int) -> None:
        self._allowed -= rows * columns - self._areas.get(sheet, 0)
        self._areas[sheet] = rows * columns
        if self._allowed < 0:
            raise Refusal(
                tr(
                    "{name} has a sheet that reaches row {rows:,} and column {columns:,}, out of all proportion to "
                    "its data. Delete the stray cells, or copy the table to a new workbook.",
                    name=self._name,
                    rows=rows,
                    columns=columns,
                )
            )
        check_size(self._name, rows, columns)
