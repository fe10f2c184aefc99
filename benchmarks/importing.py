"""How fast simulated spreadsheets are read and checked. With --limits, the largest that must work too."""

import csv
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import openpyxl
import pandas as pd

from benchmarks.measuring import best_of, peak_megabytes, report
from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS
from reprodesk.engine.embryo.importing import understand
from reprodesk.engine.sheets.grids import read_grids
from reprodesk.engine.sheets.plan import Plan

ROWS, COLUMNS, EMBRYOS_A_CYCLE = 30_000, 40, 5
FEATURES = [
    field
    for field in FIELDS.values()
    if field.role is Role.FEATURE and field.kind in (Kind.NUMBER, Kind.CHOICE) and field.stored
]


def simulated_rows(rows: int, columns: int) -> Iterator[list[object]]:
    """Every column up to the 40th is a field, and so is checked."""
    draw = random.Random(0)

    def value(field: Field) -> object:
        if draw.random() < 0.05:
            return None
        if field.choices:
            return draw.choice(field.choices)
        return round(draw.uniform(field.low, field.high), 0 if field.whole or field.unit == "%" else 1)

    half = (min(columns, COLUMNS) - 4) // 2
    of_cycle = [field for field in FEATURES if field.level != EMBRYO][:half]
    of_embryo = [field for field in FEATURES if field.level == EMBRYO][:half]
    unread = range(columns - 4 - 2 * half)
    headings = [field.heading for field in of_cycle + of_embryo]
    yield ["Cycle ID", "Embryos implanted", "Embryo ID", "Transferred", *headings, *(f"Other x{n}" for n in unread)]
    for number in range(rows // EMBRYOS_A_CYCLE):
        implanted, cycle = draw.randrange(3), list(map(value, of_cycle))
        for embryo in range(1, EMBRYOS_A_CYCLE + 1):
            sent = "yes" if embryo <= 2 else "no"
            yield [f"{number:07}", implanted, embryo, sent, *cycle, *map(value, of_embryo), *unread]


def write(path: Path, rows: int, columns: int = COLUMNS) -> Path:
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(simulated_rows(rows, columns))
        return path
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in simulated_rows(rows, columns):
        sheet.append(row)
    book.save(path)
    return path


def read_and_check(path: Path, rows: int) -> None:
    imported = understand(read_grids([path], Job()), Plan(), Job())
    assert imported.data is not None, imported.reading.problems[0].message
    assert len(imported.data.embryos) == rows
    assert len(imported.reading.used[0].fields) == min(COLUMNS, len(imported.reading.used[0].table.headers))


def cost(path: Path, rows: int, repeats: int = 3) -> tuple[float, float]:
    """Seconds, and megabytes beyond those of the loaded program."""
    start = "from benchmarks.importing import *\n"
    held = peak_megabytes(f"{start}read_and_check(Path({str(path)!r}), {rows})") - peak_megabytes(start)
    return best_of(lambda: read_and_check(path, rows), repeats), held


def measure_speed(folder: Path) -> bool:
    book = write(folder / "lab.xlsx", ROWS)
    ours = cost(book, ROWS)
    theirs = best_of(lambda: pd.read_excel(book, engine="openpyxl"), 2)
    met = [theirs >= 3 * ours[0]]
    figure = f"{ours[0]:.2f} s against {theirs:.2f} s for pandas.read_excel, {theirs / ours[0]:.1f}× faster"
    report(f"{ROWS:,} × {COLUMNS} workbook", figure, "at least 3×", met[0])
    text = cost(write(folder / "lab.csv", ROWS), ROWS)
    for suffix, small in ((".xlsx", ours), (".csv", text)):
        large = cost(write(folder / f"large{suffix}", 10 * ROWS), 10 * ROWS, 2)
        for unit, before, after in zip(("s", "MB"), small, large, strict=True):
            met.append(after <= 12 * before)
            figure = f"{before:,.2f} {unit} to {after:,.2f} {unit}, {after / before:.1f}×"
            report(f"Ten times the rows, {suffix}", figure, "at most 12×", met[-1])
    return all(met)


def measure_limits(folder: Path) -> None:
    for rows, columns in ((1_000_000, 50), (2_000, 20_000)):
        path = write(folder / "largest.csv", rows, columns)
        seconds, megabytes = cost(path, rows, 1)
        name = f"{rows:,} × {columns:,} CSV of {path.stat().st_size / 2**20:.0f} MB"
        report(name, f"{seconds:.1f} s, {megabytes:,.0f} MB")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        if "--limits" in sys.argv:
            measure_limits(Path(folder))
            return 0
        return 0 if measure_speed(Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
