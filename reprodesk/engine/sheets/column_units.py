"""The unit of each column of numbers, where the sheet gives it outside the header: above, below or in the format."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.text import listed, shortened
from reprodesk.engine.sheets.grids import Cell
from reprodesk.engine.sheets.header_rows import texts_in
from reprodesk.engine.sheets.headers import header_key, header_words, unit_named
from reprodesk.engine.sheets.layout import PART_OF_THE_HEADER, Table
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.number_formats import PERCENT
from reprodesk.engine.sheets.plan import OF_A_COLUMN, Plan, sheet_key
from reprodesk.engine.sheets.problems import Place, Problem, Question, notice
from reprodesk.engine.sheets.rows import Rows
from reprodesk.engine.sheets.units import factor_of, is_hint, split_off_unit, units_of
from reprodesk.engine.sheets.words import says_nothing

_MOST_NOTES_READ = 50
_AS_WRITTEN = "as-written"


def settle_units(
    table: Table, assignments: Sequence[Assignment], plan: Plan, problems: list[Problem]
) -> tuple[Table, list[Assignment]]:
    """Each column with its unit. Where a column's formats differ, its cells come back with their own, as shown."""
    sheet = _SheetUnits(table, plan, problems)
    settled = [
        sheet.settle(column, each, each.field) if each.field and _is_measured(each.field) else each
        for column, each in enumerate(assignments)
    ]
    return sheet.table, settled


class _SheetUnits:
    def __init__(self, table: Table, plan: Plan, problems: list[Problem]) -> None:
        self.table = table
        self._plan = plan
        self._problems = problems

    def settle(self, column: int, assignment: Assignment, field: Field) -> Assignment:
        heading = self.table.heading(column)
        stated = [unit for unit in heading.units if _bears_on(unit, field)]
        _, written = split_off_unit(heading.name)
        if written and field.unit and factor_of(written, field) is None:  # in a header that the user chose
            stated.append(written)
        formats = self._rows_by_format(column)
        shown = {unit: rows for unit, rows in formats.items() if len(formats) > 1 or _bears_on(unit, field)}
        in_header = _unit_in(heading.header, field)
        if shown and (len({factor_of(unit, field) or unit for unit in shown}) > 1 or self._has_plain(column, shown)):
            self._write_out(column, shown)
            if not stated and not in_header:
                return self._settle_plain_cells(column, assignment, field, shown)
        else:
            stated += shown
        if stated:
            return self._as_stated(column, assignment, field, [*filter(None, [in_header]), *stated])
        if not in_header and (nearby := self._unit_nearby(column, field)):
            doubt = tr('has no unit, but "{unit}" is written elsewhere in the sheet', unit=nearby)
            return self._ask(column, assignment, field, doubt, self._key(column, nearby))
        return assignment

    def _as_stated(self, column: int, assignment: Assignment, field: Field, units: list[str]) -> Assignment:
        factors = {factor_of(unit, field) for unit in units}
        if len(factors) == 1 and (factor := factors.pop()):
            return replace(assignment, factor=factor, unit=units[-1])
        quoted = listed(f'"{shortened(unit, 24)}"' for unit in dict.fromkeys(units))
        if len(set(units)) > 1:
            doubt = tr("is given the units {units}, which do not agree", units=quoted)
        else:
            doubt = tr("is given in {unit}, which cannot be converted", unit=quoted)
        return self._ask(column, assignment, field, doubt, self._key(column, " ".join(units)))

    def _settle_plain_cells(
        self, column: int, assignment: Assignment, field: Field, shown: dict[str, Rows]
    ) -> Assignment:
        if not self._has_plain(column, shown) or all(factor_of(unit, field) in (1, None) for unit in shown):
            return assignment
        doubt = tr("shows some cells in {units}, and others with no unit", units=listed(shown))
        key = sheet_key(self.table.sheet, f"unit-{self.table.keys[column]}")
        return self._ask(column, assignment, field, doubt, key)

    def _key(self, column: int, unit: str) -> str:
        """An answer about one unit is not borrowed for another."""
        return f"{OF_A_COLUMN}{self.table.keys[column]}-in-{header_key(unit)}"

    def _ask(self, column: int, assignment: Assignment, field: Field, doubt: str, key: str) -> Assignment:
        unit_by_factor = {factor: unit for unit, factor in reversed(units_of(field).items())} if field.unit else {}
        choices = {unit: tr("read it as {unit}", unit=translated(unit)) for _, unit in sorted(unit_by_factor.items())}
        question = Question(key, choices or {_AS_WRITTEN: tr("read the numbers as they are")})
        message = f'{self.table.grid.name}: "{shortened(self.table.headers[column])}" {doubt}.'
        place = Place(self.table.sheet, column, ())
        answer = self._plan.answer(key)
        if answer not in question.choices:
            self._problems.append(Problem(message, place, question))
            return replace(assignment, awaits_unit=True)
        chosen = tr("Chosen: {choice}.", choice=question.choices[answer])
        self._problems.append(notice(f"{message} {chosen}", place, question))
        return replace(assignment, factor=units_of(field)[answer], unit=answer) if choices else assignment

    def _rows_by_format(self, column: int) -> dict[str, Rows]:
        """The rows whose number is shown with each unit."""
        table = self.table
        if not table.grid.format_units:
            return {}
        cells, cell_of_row = table.distinct(column)
        is_number = np.array([isinstance(cell, float) for cell in cells], bool)[cell_of_row]
        found = {}
        for unit, rows_by_column in table.grid.format_units.items():
            is_shown = np.zeros(len(table.rows), bool)
            for block, of_sheet in enumerate(table.columns[:, column].tolist()):
                is_shown |= (table.blocks == block) & np.isin(table.rows, rows_by_column.get(of_sheet, ()))
            if (is_shown & is_number).any():
                found[unit] = np.flatnonzero(is_shown & is_number)
        return found

    def _has_plain(self, column: int, shown: dict[str, Rows]) -> bool:
        """Whether any other cell holds a number with no unit."""
        codes = np.unique(np.delete(self.table.codes[:, column], np.concatenate(list(shown.values()))))
        return any(_has_no_unit(self.table.grid.values[code]) for code in codes.tolist())

    def _write_out(self, column: int, shown: dict[str, Rows]) -> None:
        table = self.table
        codes = table.codes.copy(order="F")
        values = list(table.grid.values)
        for unit, rows in shown.items():
            _, first, which = np.unique(codes[rows, column], return_index=True, return_inverse=True)
            codes[rows, column] = len(values) + which
            values += [f"{table.text(row, column)} {unit}" for row in rows[first]]
        self.table = replace(table, codes=codes, grid=replace(table.grid, values=values))

    @cached_property
    def _notes(self) -> list[str]:
        """The texts of titles, footnotes and the like."""
        skipped = (rows for reason, rows in self.table.skipped.items() if reason != PART_OF_THE_HEADER)
        rows = [row for each in skipped for row in each[:_MOST_NOTES_READ].tolist()]
        return [text for row in rows for text in texts_in(self.table.grid, row).values()]

    def _unit_nearby(self, column: int, field: Field) -> str:
        """One that would change the numbers, as over the column before, or in a note such as "AMH is in pmol/L"."""
        heading = self.table.heading(column)
        for unit in (heading.unit_before, *self.table.grid.unplaced_units):
            if field.unit and factor_of(unit, field) not in (1, None):
                return unit
        for unit in (unit for unit, factor in units_of(field).items() if factor != 1 and field.unit):
            if any(_says_that(heading.name, unit, note) for note in self._notes):
                return unit
        return ""


def _is_measured(field: Field) -> bool:
    return field.kind is Kind.NUMBER or bool(field.units)


def _bears_on(unit: str, field: Field) -> bool:
    """A column that the user added has whatever unit it has, and a plain count or score has none, unless it is %."""
    if is_hint(unit) or (field.high == math.inf and field.kind is Kind.NUMBER):
        return False
    if field.unit:
        return True
    return factor_of(unit, field) is None and (bool(field.units) or unit == PERCENT)


def _has_no_unit(cell: Cell) -> bool:
    return not isinstance(cell, str) or not (says_nothing(cell) or re.search(r"[^\W\d]|%", cell))


def _unit_in(header: str, field: Field) -> str:
    words = header_words(header)
    where, _ = unit_named(words, field)
    named = words[where.start : where.stop]
    return next((unit for unit in units_of(field) if named and header_words(unit) == named), "")


def _says_that(name: str, unit: str, note: str) -> bool:
    """Whether a note gives the unit: with the column's name, or as in "All lengths are in cm"."""
    if not re.search(rf"(?<![\w/])(?<!\d ){re.escape(unit)}(?![\w/])", note, re.IGNORECASE):
        return False
    is_for_all = "/" in unit or re.search(rf"(\b(in|en) |\(){re.escape(unit)}", note, re.IGNORECASE)
    return bool(is_for_all) or set(header_words(name)) <= set(header_words(note))
