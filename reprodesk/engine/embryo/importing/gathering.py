"""Rows gathered from every sheet, each knowing where it came from, and made into one row for each thing."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Role, band_of
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.features import grades_an_embryo
from reprodesk.engine.embryo.data.tables import any_recorded
from reprodesk.engine.sheets.problems import Place, Problem, Question
from reprodesk.engine.sheets.reading import Reading
from reprodesk.engine.sheets.typed import TypedTable

# Where each gathered row came from. No header can have these names, as headers are stripped.
SHEET, ROW = " sheet", " row"
PGT_RESULTS = ("pgt", "pgt_m")
# Words a clash of two rows: given the field, the two rows, and their two values with their cells.
Describe = Callable[[str, pd.Series, pd.Series, str], str]


def cycle_tables(reading: Reading) -> list[TypedTable]:
    """The sheets in use whose rows belong to cycles: all but a list of patients."""
    return [typed for typed in reading.used if "cycle_id" in typed.frame]


def lists_embryos(typed: TypedTable) -> bool:
    return "embryo_id" in typed.frame


def grades_embryos(typed: TypedTable) -> bool:
    return any(map(grades_an_embryo, typed.features))


def is_pgt_report(typed: TypedTable) -> bool:
    """As opposed to the lab's own list, which has untested embryos too, or says which were transferred."""
    tells_of_transfers = any(each.role is Role.OUTCOME or each.name == "transferred" for each in typed.fields)
    return not tells_of_transfers and bool(any_recorded(typed.frame, PGT_RESULTS)[typed.kept].all())


def gathered(typed: TypedTable, names: Iterable[str]) -> pd.DataFrame:
    """Those of a sheet's columns that it has, with their bands, in the rows that are kept."""
    present = [name for name in dict.fromkeys(names) if name in typed.frame]
    bands = {band_of(name): typed.bands[name] for name in present if name in typed.bands}
    columns = {name: typed.frame[name] for name in present} | bands
    rows = pd.DataFrame(columns | {SHEET: typed.table.sheet, ROW: typed.frame.index}, copy=False)  # it may be large
    return rows if typed.kept.all() else rows[typed.kept]


def say(reading: Reading, name: str, rows: pd.DataFrame, message: str, blocking: bool = True) -> None:
    """Report gathered rows at the cell that gave the first its field `name`."""
    text, place = _located(reading, name, rows, message)
    if place:
        reading.problems.append(Problem(text, place, blocking=blocking))


def ask(reading: Reading, name: str, rows: pd.DataFrame, message: str, question: Question) -> str | None:
    """As `say`, for a doubt that the user can settle."""
    text, place = _located(reading, name, rows, message)
    return reading.ask(text, question, place)


def _located(reading: Reading, name: str, rows: pd.DataFrame, message: str) -> tuple[str, Place | None]:
    rows = rows.dropna(subset=[SHEET])
    if name in rows and rows[name].notna().any():
        rows = rows[rows[name].notna()]
    if not len(rows):
        return message, None
    typed = reading.tables[int(rows[SHEET].iloc[0])]
    here = rows.loc[rows[SHEET] == typed.table.sheet, ROW].to_numpy(np.intp)
    return f"{typed.address(name, here[0])}: {message}", typed.place(name, here)


def name_cycles(cycle_ids: Iterable[str]) -> str:
    ids = list(dict.fromkeys(cycle_ids))
    if len(ids) == 1:
        return tr("cycle {cycle_id}##after in", cycle_id=ids[0])
    return tr("{count:,} cycles ({ids})", count=len(ids), ids=listed(ids, most=5))


def collapse(rows: pd.DataFrame, key: list[str], describe: Describe, reading: Reading, job: Job) -> pd.DataFrame:
    """One row for each key. Rows may complete each other, but not disagree."""
    if not rows.duplicated(key).any():
        return rows.reset_index(drop=True)
    group = rows.groupby(key, sort=False, dropna=False).ngroup().to_numpy()
    first = {}
    for name in rows:
        job.check()
        filled = np.flatnonzero(rows[name].notna())[::-1]
        source = np.full(group.max() + 1, -1)
        source[group[filled]] = filled  # the earliest row is written last
        first[name] = pd.Series(rows[name].array.take(source, allow_fill=True))
        if name in key or name.startswith(" ") or name.endswith(band_of("")):
            continue
        values = rows[name].to_numpy()
        if len(differing := filled[values[filled] != values[source[group[filled]]]][::-1]):
            earlier = rows.iloc[source[group[differing[0]]]]
            clashes = len(np.unique(group[differing]))
            reading.problems.append(_clash(reading, name, earlier, rows.iloc[differing], clashes, describe))
    return pd.DataFrame(first)


def _clash(
    reading: Reading, name: str, first: pd.Series, later: pd.DataFrame, clashes: int, describe: Describe
) -> Problem:
    def side(row: pd.Series) -> str:
        typed = reading.tables[int(row[SHEET])]
        return f'"{typed.table.text(int(row[ROW]), typed.column_of(name))}" ({typed.address(name, int(row[ROW]))})'

    second = later.iloc[0]
    typed = reading.tables[int(second[SHEET])]
    sides = listed([side(first), side(second)])
    message = describe(
        name, first, second, tr("two values of {header}: {values}", header=typed.header(name), values=sides)
    )
    if clashes > 1:
        message += " " + tr("That column disagrees in {count:,} places.", count=clashes)
    return Problem(message, typed.place(name, later.loc[later[SHEET] == second[SHEET], ROW].to_numpy(np.intp)))
