"""Tables to typed columns, with every cell that could not be read named."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.accents import Accents
from reprodesk.engine.sheets.column_problems import ColumnCells
from reprodesk.engine.sheets.column_units import settle_units
from reprodesk.engine.sheets.columns import parse_cells
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import Place, Problem
from reprodesk.engine.sheets.rows import Rows

LEFT_OUT = tr("left out by you")


@dataclass
class TypedTable:
    """A sheet's table with its cells read as the values of fields."""

    table: Table
    assignments: list[Assignment]
    frame: pd.DataFrame  # a column a field, a row a table row
    blank: dict[str, NDArray[np.bool_]] = field(default_factory=dict)
    dropped: dict[str, Rows] = field(default_factory=dict)  # table rows not used, by reason
    understood: dict[int, pd.Series] = field(default_factory=dict)  # by table column, for showing
    used: bool = True
    bands: dict[str, pd.Series] = field(default_factory=dict)  # by field, where any of its cells held one
    taken_from: dict[str, str] = field(default_factory=dict)  # for a field that was filled from another's column

    def column_of(self, name: str) -> int:
        name = self.taken_from.get(name, name)
        return next((i for i, each in enumerate(self.assignments) if each.field and each.field.name == name), 0)

    def place(self, name: str, rows: Sequence[int] | Rows) -> Place:
        has_column = any(each.name == name for each in self.fields)
        return Place(self.table.sheet, self.column_of(name), np.asarray(rows).tolist(), has_column)

    def header(self, name: str) -> str:
        return self.table.headers[self.column_of(name)]

    def address(self, name: str, row: int) -> str:
        return self.table.address(row, self.column_of(name))

    def problem_at(self, name: str, rows: Rows, message: str) -> Problem:
        """One that blocks the import, said of the first of a field's cells."""
        return Problem(f"{self.address(name, rows[0])}: {message}", self.place(name, rows))

    @property
    def fields(self) -> list[Field]:
        return [each.field for each in self.assignments if each.field]

    @property
    def features(self) -> list[Field]:
        return [each for each in self.fields if each.role is Role.FEATURE]

    @property
    def kept(self) -> NDArray[np.bool_]:
        kept = np.full(len(self.frame), self.used)
        for rows in self.dropped.values():
            kept[rows] = False
        return kept

    def drop(self, reason: str, rows: Sequence[int] | Rows) -> None:
        self.dropped[reason] = np.union1d(self.dropped.get(reason, []), rows).astype(np.intp)


def type_table(
    table: Table, assignments: list[Assignment], plan: Plan, problems: list[Problem], job: Job
) -> TypedTable:
    """Also writes into `plan` the answers that columns gave, so that a shorter file need not ask."""
    table, assignments = settle_units(table, assignments, plan, problems)
    typed = TypedTable(table, assignments, pd.DataFrame(index=pd.RangeIndex(len(table.rows))))
    typed.drop(LEFT_OUT, np.flatnonzero(np.isin(table.rows, list(plan.left_out.get(table.sheet, ())))))
    columns = {}
    kept = typed.kept
    accents = Accents(table)
    said = len(problems)
    for column, assignment in enumerate(assignments):
        if (target := assignment.field) is None:
            continue
        job.report(tr("Checking {header}", header=table.headers[column]), column / len(assignments))
        cells, inverse = table.distinct(column)
        parsed = parse_cells(cells, target, table.keys[column], plan, assignment.factor, table.grid.comma_separated)
        plan.disproved |= {key for key, proved in parsed.settled.items() if plan.answers.get(key, proved) != proved}
        plan.answers |= parsed.settled
        accents.note(column, assignment, cells, parsed)
        distinct = pd.array(parsed.values, dtype=float if target.kind is Kind.NUMBER else "str")
        typed.understood[column] = pd.Series(distinct.take(inverse))
        columns[target.name] = column
        typed.blank[target.name] = np.array(parsed.blank, bool)[inverse]
        if parsed.bands:
            bands = pd.array([parsed.bands.get(index) for index in range(len(cells))], dtype="str")
            typed.bands[target.name] = pd.Series(bands.take(inverse))
        problems += ColumnCells(table, column, target, cells, np.where(kept, inverse, -1)).problems(parsed)
    problems[said:said] = accents.problems(plan)
    typed.frame = pd.DataFrame({name: typed.understood[at] for name, at in columns.items()}, index=typed.frame.index)
    typed.understood |= {at: typed.frame[name] for name, at in columns.items()}  # so that no column is held twice
    return typed
