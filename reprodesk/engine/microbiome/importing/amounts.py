"""Reading abundances: millions of cells, each distinct one parsed once."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.fields import Field, Kind, Unreadable
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, shortened
from reprodesk.engine.microbiome.data.fields import SAMPLE
from reprodesk.engine.sheets import numbers
from reprodesk.engine.sheets.grids import BLANK, Cell
from reprodesk.engine.sheets.problems import Place, Problem, Question, warning
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.engine.sheets.words import says_nothing

_AMOUNT = Field("abundance", tr("Abundance"), Kind.NUMBER, SAMPLE, units={"%": 1})
_PLAIN = re.compile(r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?", re.ASCII)
_LARGEST = 1e100
_MOST_NAMED = 20
_A_BATCH = 200_000


def number_in(cell: Cell, thousands: str = "") -> float:
    """NaN for anything else."""
    value = cell if isinstance(cell, float) else math.nan
    if isinstance(cell, str) and thousands != "." and _PLAIN.fullmatch(cell):
        value = float(cell)
    elif isinstance(cell, str) and len(cell) < 40:
        with suppress(Unreadable):
            found = numbers.read_number(cell, _AMOUNT, thousands)
            value = found.value if found.form == "plain" else math.nan
    return value if abs(value) < _LARGEST else math.nan


def read_amounts(typed: TypedTable, columns: Ints, reading: Reading, job: Job) -> Floats:
    """A row a table row. Blank is zero; whatever else is not an amount is named, and counted as zero meanwhile."""
    table = typed.table
    values = typed.table.grid.values
    codes = table.codes[:, columns]
    codes[~typed.kept] = BLANK
    present = np.zeros(len(values), bool)
    present[codes] = True
    used = np.flatnonzero(present)
    thousands = _thousands_mark([values[code] for code in used[:_A_BATCH]], typed, reading)
    parsed = np.zeros(len(values))
    for start in range(0, len(used), _A_BATCH):
        job.report(tr("Checking {name}", name=table.grid.name), start / len(used))
        batch = used[start : start + _A_BATCH].tolist()
        parsed[batch] = [number_in(values[code], thousands) for code in batch]
    silent = [code for code in np.flatnonzero(np.isnan(parsed)).tolist() if says_nothing(values[code])]
    parsed[silent] = 0

    name_cells = partial(_name_cells, reading, typed, columns)
    amounts = parsed[codes]
    name_cells(np.isnan(amounts), tr("is not a number"))
    name_cells(amounts < 0, tr("is negative. Give counts, fractions or percentages, not transformed values"))
    name_cells(np.isin(codes, [code for code in silent if code != BLANK]), tr("was read as zero"), blocking=False)
    if percent := [code for code in used[:_A_BATCH].tolist() if "%" in str(values[code])]:
        marked = np.isin(codes, percent)
        bare = (amounts > 0) & ~marked & (marked & (amounts > 0)).any(axis=1, keepdims=True)
        name_cells(bare, tr("has no % sign, unlike the rest of its sample"))
    amounts[~(amounts > 0)] = 0
    return amounts


def _name_cells(
    reading: Reading, typed: TypedTable, columns: Ints, which: Flags, text: str, blocking: bool = True
) -> None:
    """`which` marks cells among `columns`. Cells that block are named column by column, and others once."""
    table = typed.table
    troubled = np.flatnonzero(which.any(axis=0))
    all_named = blocking and len(troubled) <= _MOST_NAMED
    for column in troubled[: _MOST_NAMED if blocking else 1]:
        rows = np.flatnonzero(which[:, column])
        at = int(columns[column])
        others = (len(rows) if all_named else int(which.sum())) - 1
        more = f" ({tr('and {cells}', cells=counted(others, 'more cell'))})" if others else ""
        cell = f'{shortened(table.headers[at])} "{shortened(table.text(rows[0], at))}"'
        message = f"{table.address(rows[0], at)}{more}: {cell} {text}."
        reading.problems.append((Problem if blocking else warning)(message, Place(table.sheet, at, rows.tolist())))


def _thousands_mark(cells: Sequence[Cell], typed: TypedTable, reading: Reading) -> str:
    """The table as a whole settles whether 1,234 is over a thousand or a little over one."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    doubtful = {mark: text for text in texts if (mark := numbers.two_way_mark(text))}
    decimal_marks = set(map(numbers.decimal_mark, texts)) - {None} if doubtful else set()
    if typed.table.grid.comma_separated and not decimal_marks:
        decimal_marks = {"."}
    for mark, text in doubtful.items():
        if mark not in decimal_marks:
            choices = {
                "thousands": tr("1{mark}234 is 1234", mark=mark),
                "decimal": tr("1{mark}234 is a little over 1", mark=mark),
            }
            message = tr(
                '{name}: abundances such as "{text}" could be in thousands or decimals.',
                name=typed.table.grid.name,
                text=text,
            )
            if decimal_marks or reading.ask(message, Question("mark-abundance", choices)) == "thousands":
                return mark
    return ""
