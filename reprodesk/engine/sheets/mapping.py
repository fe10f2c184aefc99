"""Proposing which field each column holds."""

from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.fields import Field, Kind, Schema, own_field
from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.columns import parse_cells
from reprodesk.engine.sheets.grids import BLANK, column_letter
from reprodesk.engine.sheets.headers import Recogniser
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.plan import IGNORE, Plan
from reprodesk.engine.sheets.problems import Place, Problem

_SAMPLE_ROWS = 2000


@dataclass(frozen=True)
class Assignment:
    target: str = IGNORE  # a field name, an own level such as "cycle_feature", or IGNORE
    field: Field | None = None
    factor: float = 1.0
    chosen: bool = False
    in_bulk: bool = False  # one of thousands of like columns, such as taxa, whose cells take no meanings


def assign_columns(
    table: Table, schema: Schema, recogniser: Recogniser, plan: Plan, problems: list[Problem]
) -> list[Assignment]:
    assigned = [Assignment()] * len(table.headers)
    taken: dict[str, int] = {}

    def give(column: int, assignment: Assignment) -> None:
        assigned[column] = assignment
        if assignment.field and (other := taken.setdefault(assignment.field.name, column)) != column:
            assigned[column] = Assignment(assignment.target, chosen=assignment.chosen)
            message = tr(
                "the columns {first} and {second} would both be read as {label}. Choose one, and ignore the other.",
                first=_named(table, other),
                second=_named(table, column),
                label=assignment.field.label,
            )
            problems.append(Problem(f"{table.grid.name}: {message}", Place(table.sheet, column, ())))

    for column, (header, key) in enumerate(zip(table.headers, table.keys, strict=True)):
        target = plan.sheet_columns.get((table.sheet, key), plan.columns.get(key, ""))
        if target in schema.fields:
            field = schema.fields[target]
            give(column, Assignment(target, field, recogniser.candidates(header).get(field, 1.0), True))
        elif target in schema.own_levels and recogniser.barred_as_feature(header):
            assigned[column] = Assignment(target, chosen=True)
            message = tr(
                '"{header}" is an ID, or is known only after the choice, so it cannot be a feature.', header=header
            )
            problems.append(Problem(f"{table.grid.name}: {message}", Place(table.sheet, column, ())))
        elif target in schema.own_levels:
            own = _own_field(table, column, schema, schema.own_levels[target], plan)
            give(column, Assignment(target, own, chosen=True))
        elif target:
            assigned[column] = Assignment(chosen=True)

    by_user = set(taken)
    present = {field.name for header in table.headers for field in recogniser.candidates(header)}
    alone = {name for name, others in schema.only_beside.items() if present.isdisjoint(others)}
    for column, header in enumerate(table.headers):
        options = {f: factor for f, factor in recogniser.candidates(header).items() if f.name not in by_user}
        if assigned[column].chosen or not options:
            continue
        field = max(
            options,
            key=lambda f: (len(options) > 1 and _fit(table, column, f, plan), f.name not in alone, f.name not in taken),
        )
        rival = taken.get(field.name)
        if rival is not None:
            winner = _undisputed(table, rival, column, field)
            if winner == rival:
                continue
            if winner == column:
                assigned[taken.pop(field.name)] = Assignment()
        give(column, Assignment(field.name, field, options[field]))
    return assigned


def _named(table: Table, column: int) -> str:
    _, mark, repeat = table.keys[column].partition("#")
    return f'"{table.headers[column]}{mark}{repeat}" ({column_letter(table.columns[0, column])})'


def _undisputed(table: Table, first: int, second: int, field: Field) -> int | None:
    """Which of two columns is the field, where the other is a copy, is empty or is an ID's synonym."""
    a, b = table.codes[:, first], table.codes[:, second]
    if np.array_equal(a, b) or not b.any():
        return first
    if not a.any():
        return second
    named = [column for column in (first, second) if table.keys[column] == field.name.replace("_", "")]
    distinct_headers = "#" not in table.keys[second]
    return named[0] if named and distinct_headers and field.kind in (Kind.ID, Kind.DATE) else None


def _fit(table: Table, column: int, field: Field, plan: Plan) -> float:
    """The share of a column's filled cells that the field can read."""
    filled = table.codes[:, column][table.codes[:, column] != BLANK]
    codes, counts = np.unique(filled[:: 1 + len(filled) // _SAMPLE_ROWS], return_counts=True)
    parsed = parse_cells([table.grid.values[code] for code in codes], field, table.keys[column], plan)
    unread = counts[list(parsed.errors)].sum()
    read = counts[[value is not None for value in parsed.values]].sum()
    return float(read / (read + unread)) if unread else 1.0


def _own_field(table: Table, column: int, schema: Schema, level: str, plan: Plan) -> Field:
    if known := plan.own_kinds.get(table.keys[column]):
        return own_field(*known, level)
    name = table.headers[column]
    if name in schema.fields or "#" in table.keys[column]:
        name += f" (column {column + 1})"  # as written
    numeric, yes_or_no = (own_field(name, kind, level) for kind in (Kind.NUMBER, Kind.CHOICE))
    if _fit(table, column, numeric, plan) >= 0.8:
        return numeric
    return yes_or_no if _fit(table, column, yes_or_no, plan) == 1 else own_field(name, Kind.CATEGORY, level)
