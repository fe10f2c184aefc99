"""Which field each column is read as."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.fields import Field, Kind, Schema, own_field
from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.columns import parse_cells
from reprodesk.engine.sheets.grids import BLANK, column_letter
from reprodesk.engine.sheets.headers import Recogniser, header_key
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.marks import mark_of, tag_of
from reprodesk.engine.sheets.plan import IGNORE, Plan
from reprodesk.engine.sheets.problems import Place, Problem

_SAMPLE_ROWS = 2000
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Assignment:
    """What one column is read as."""

    target: str = IGNORE  # a field name, an own level such as "cycle_feature", or IGNORE
    field: Field | None = None
    factor: float = 1.0
    chosen: bool = False
    in_bulk: bool = False  # one of thousands of like columns, such as taxa, whose cells take no meanings
    unit: str = ""  # where the sheet or the user gives it apart from the header
    awaits_unit: bool = False  # until the user gives it, the column's numbers mean nothing


def assign_columns(
    table: Table, schema: Schema, recogniser: Recogniser, plan: Plan, problems: list[Problem]
) -> list[Assignment]:
    """The user's choices first, and then the headers that are recognised."""
    sheet = _SheetColumns(table, schema, recogniser, plan, problems)
    for column, target in enumerate(plan.targets(table.sheet, table.keys)):
        if target:
            sheet.assign_as_chosen(column, target)
    sheet.assign_by_header()
    return sheet.assigned


def forget_renumbered(plan: Plan, tables: Sequence[Table]) -> None:
    """A choice for the first of two columns called Age is not for the second, once a banner renames the first."""
    for table in tables:
        headings = map(table.heading, range(len(table.headers)))
        for key in {header_key(each.name) for each in headings if each.header != each.name}:
            second = f"{key}#2"
            if second not in table.keys and tag_of(second) in map(tag_of, plan.layout):
                plan.columns.pop(key, None)
                plan.columns.pop(mark_of(key), None)


class _SheetColumns:
    """The columns of one sheet, as they are given their fields. No field goes to two of them."""

    def __init__(
        self, table: Table, schema: Schema, recogniser: Recogniser, plan: Plan, problems: list[Problem]
    ) -> None:
        self._table = table
        self._schema = schema
        self._recogniser = recogniser
        self._plan = plan
        self._problems = problems
        self._column_of: dict[str, int] = {}  # by field name
        self.assigned = [Assignment()] * len(table.headers)

    def assign_as_chosen(self, column: int, target: str) -> None:
        schema = self._schema
        header = self._table.headers[column]
        if target in schema.fields:
            field = schema.fields[target]
            self._give(column, Assignment(target, field, self._recogniser.factor(header, field), chosen=True))
        elif target not in schema.own_levels:
            self.assigned[column] = Assignment(chosen=True)
        elif self._recogniser.barred_as_feature(header) and self._table.keys[column] not in self._plan.own_kinds:
            self.assigned[column] = Assignment(target, chosen=True)
            message = tr(
                '"{header}" is an ID, or is known only after the choice, so it cannot be a feature.', header=header
            )
            self._refuse(column, message)
        else:
            own = _own_field(self._table, column, schema, schema.own_levels[target], self._plan)
            self._give(column, Assignment(target, own, chosen=True))

    def assign_by_header(self) -> None:
        by_user = set(self._column_of)
        candidates = [self._recogniser.candidates(header) for header in self._table.headers]
        present = {field.name for fields in candidates for field in fields}
        alone = {name for name, others in self._schema.only_beside.items() if present.isdisjoint(others)}
        for column, factors in enumerate(candidates):
            options = [field for field in factors if field.name not in by_user]
            if options and not self.assigned[column].chosen:
                field = self._likeliest(column, options, alone)
                self._give_unless_outdone(column, field, factors[field])
        for name in self._schema.if_cells_fit:
            self._assign_if_cells_fit(self._schema.fields[name])

    def _assign_if_cells_fit(self, field: Field) -> None:
        for column, header in enumerate(self._table.headers):
            free = self.assigned[column] == Assignment() and field.name not in self._column_of
            is_named = field in self._recogniser.if_cells_fit(header)
            if is_named and free and _fit(self._table, column, field, self._plan) >= _NEARLY_ALL:
                self._give(column, Assignment(field.name, field))

    def _likeliest(self, column: int, options: list[Field], alone: set[str]) -> Field:
        """`alone` names the fields whose usual neighbours the sheet lacks."""

        def merit(field: Field) -> tuple[float, bool, bool]:
            fit = _fit(self._table, column, field, self._plan)
            return fit, field.name not in alone, field.name not in self._column_of

        return max(options, key=merit) if len(options) > 1 else options[0]

    def _give_unless_outdone(self, column: int, field: Field, factor: float) -> None:
        if (rival := self._column_of.get(field.name)) is not None:
            winner = _undisputed(self._table, rival, column, field)
            if winner == rival:
                return
            if winner == column:
                self.assigned[self._column_of.pop(field.name)] = Assignment()
        self._give(column, Assignment(field.name, field, factor))

    def _give(self, column: int, assignment: Assignment) -> None:
        assert assignment.field
        first = self._column_of.setdefault(assignment.field.name, column)
        if first == column:
            self.assigned[column] = assignment
            return
        self.assigned[column] = Assignment(assignment.target, chosen=assignment.chosen)
        message = tr(
            "the columns {first} and {second} would both be read as {label}. Choose one, and ignore the other.",
            first=_named(self._table, first),
            second=_named(self._table, column),
            label=assignment.field.label,
        )
        self._refuse(column, message)

    def _refuse(self, column: int, message: str) -> None:
        self._problems.append(Problem(f"{self._table.grid.name}: {message}", Place(self._table.sheet, column, ())))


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
    return named[0] if named and distinct_headers and field.kind is Kind.ID else None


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
