"""Tables to typed columns, with every cell that could not be read named."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, shortened
from reprodesk.engine.sheets.columns import Parsed, parse_cells
from reprodesk.engine.sheets.grids import Cell, cell_text
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import Place, Problem
from reprodesk.engine.sheets.rows import Rows

_MOST_PROBLEMS_A_COLUMN = 25
LEFT_OUT = tr("left out by you")


@dataclass
class TypedTable:
    table: Table
    assignments: list[Assignment]
    frame: pd.DataFrame  # a column a field, a row a table row
    blank: dict[str, NDArray[np.bool_]] = field(default_factory=dict)
    dropped: dict[str, Rows] = field(default_factory=dict)  # table rows not used, by reason
    understood: dict[int, pd.Series] = field(default_factory=dict)  # by table column, for showing
    used: bool = True
    bands: dict[str, pd.Series] = field(default_factory=dict)  # by field, where any of its cells held one

    def column_of(self, name: str) -> int:
        return next((i for i, each in enumerate(self.assignments) if each.field and each.field.name == name), 0)

    def place(self, name: str, rows: Sequence[int] | Rows) -> Place:
        return Place(self.table.sheet, self.column_of(name), np.asarray(rows).tolist())

    def header(self, name: str) -> str:
        return self.table.headers[self.column_of(name)]

    def address(self, name: str, row: int) -> str:
        return self.table.address(row, self.column_of(name))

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
    typed = TypedTable(table, assignments, pd.DataFrame(index=pd.RangeIndex(len(table.rows))))
    typed.drop(LEFT_OUT, np.flatnonzero(np.isin(table.rows, list(plan.left_out.get(table.sheet, ())))))
    columns, kept = {}, typed.kept
    for column, assignment in enumerate(assignments):
        if (target := assignment.field) is None:
            continue
        job.report(tr("Checking {header}", header=table.headers[column]), column / len(assignments))
        cells, inverse = table.distinct(column)
        parsed = parse_cells(cells, target, table.keys[column], plan, assignment.factor, table.grid.comma_separated)
        plan.answers |= parsed.settled
        distinct = pd.array(parsed.values, dtype=float if target.kind is Kind.NUMBER else "str")
        columns[target.name] = typed.understood[column] = pd.Series(distinct.take(inverse))
        typed.blank[target.name] = np.array(parsed.blank, bool)[inverse]
        if parsed.bands:
            bands = pd.array([parsed.bands.get(index) for index in range(len(cells))], dtype="str")
            typed.bands[target.name] = pd.Series(bands.take(inverse))
        problems += _problems(table, column, target, cells, np.where(kept, inverse, -1), parsed)
    typed.frame = pd.DataFrame(columns, index=typed.frame.index)
    return typed


def _problems(
    table: Table, column: int, target: Field, cells: list[Cell], inverse: Rows, parsed: Parsed
) -> list[Problem]:
    def describe(indexes: list[int], text: str, example: bool = False) -> tuple[str, Place] | None:
        rows = np.flatnonzero(np.isin(inverse, indexes))
        if not len(rows):
            return None
        shown = rows[np.argmax(inverse[rows] == indexes[0])] if example else rows[0]
        where = table.address(shown, column)
        if len(rows) > 1:
            where = tr("{where} (and {more})", where=where, more=counted(len(rows) - 1, "more cell"))
        value = shortened(cell_text(cells[inverse[shown]]))
        message = f'{where}: {table.headers[column]} "{value}" {text}.'
        return message, Place(table.sheet, column, rows.tolist())

    problems = []
    unread = np.intersect1d(list(parsed.errors), inverse).astype(int).tolist() if parsed.errors else []
    for index in unread[:_MOST_PROBLEMS_A_COLUMN]:
        if found := describe([index], parsed.errors[index]):
            problems.append(Problem(*found, word=None if target.kind is Kind.ID else cell_text(cells[index])))
    if found := describe(unread[_MOST_PROBLEMS_A_COLUMN:], tr("cannot be read as {label} either", label=target.label)):
        problems.append(Problem(*found))
    for remark in parsed.remarks:
        if found := describe(remark.cells, remark.text, example=True):
            problems.append(Problem(*found, remark.question, blocking=remark.blocking))
    return problems
