"""The field that a column which is not read may be. A proposal is only ever applied by the user."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from reprodesk.engine.core.fields import Field, Kind, Role, Schema
from reprodesk.engine.sheets.cell_sample import CellSample
from reprodesk.engine.sheets.grids import cell_text
from reprodesk.engine.sheets.headers import Recogniser, header_words
from reprodesk.engine.sheets.likeness import Likeness, Resemblance
from reprodesk.engine.sheets.problems import Proposal
from reprodesk.engine.sheets.typed import TypedTable

_MOST_UNREAD_COLUMNS = 300  # a wider table has a column a taxon or a gene
_LEAST_FIT = 0.75
_LEAST_FIT_UNDER_A_CLEAR_HEADER = 0.5
_CLEAR = 0.8  # the score of a header with no strange word
_WHOLE = 0.95  # and of one with no word to spare
_WORTH_OF_FIT = 0.5
_WORTH_OF_TELLING_CELLS = 0.4
_WORTH_OF_SHARED_IDS = 2.0
_WORTH_OF_THE_DAY = 0.1
_WORTH_OF_AN_ID = 0.03
_WORTH_OF_LEVEL = 0.02
_AS_GOOD = 0.05  # a field this near the likeliest stands in for it, if another column has that
_FIELDS_THAT_SHOW_A_LEVEL = 3
_COUNTS_THINGS = re.compile(r"\s*(#|no\.|(no|number) of)\s*\w", re.IGNORECASE)
_SMALL_NUMBER = re.compile(r"\d{1,3}")


@dataclass(frozen=True)
class _Candidate:
    merit: float
    column: int
    field: Field
    by_name: bool


def propose_fields(tables: Sequence[TypedTable], wanted: Sequence[TypedTable], schema: Schema) -> list[Proposal]:
    """For the `wanted` sheets. All the `tables` lend their IDs, by which another sheet's ID column can be told."""
    unread = {typed.table.sheet: _unread_columns(typed) for typed in wanted}
    if not any(unread.values()):
        return []
    judge = _Judge(tables, schema)
    proposals = []
    for typed in wanted:
        candidates = [each for column in unread[typed.table.sheet] for each in judge.candidates(typed, column)]
        proposals += _one_column_a_field(typed, candidates)
    return proposals


def _unread_columns(typed: TypedTable) -> list[int]:
    columns = [column for column, each in enumerate(typed.assignments) if not each.field and not each.chosen]
    return columns if len(columns) <= _MOST_UNREAD_COLUMNS else []


def _one_column_a_field(typed: TypedTable, candidates: list[_Candidate]) -> list[Proposal]:
    taken = {field.name for field in typed.fields}
    chosen: dict[int, Field] = {}
    for each in sorted(candidates, key=lambda each: -each.merit):
        if each.column not in chosen and each.field.name not in taken:
            chosen[each.column] = each.field
            taken.add(each.field.name)
    return [Proposal(typed.table.sheet, column, chosen[column]) for column in sorted(chosen)]


class _Judge:
    """Weighs a column's header and cells for each field."""

    def __init__(self, tables: Sequence[TypedTable], schema: Schema) -> None:
        self._tables = tables
        self._schema = schema
        self._likeness = Likeness(schema)
        self._recogniser = Recogniser(schema)
        self._ids: dict[str, set[str]] = {}

    def candidates(self, typed: TypedTable, column: int) -> list[_Candidate]:
        """The likeliest field, and any that are as good."""
        heading = typed.table.heading(column)
        header = " ".join([heading.header, *heading.units[:1]])
        sample = CellSample(typed.table, column)
        if not sample.cells:
            return []
        is_hindsight = self._recogniser.barred_as_feature(header)
        levels = Counter(field.level for field in typed.fields if field.role is not Role.IDENTITY)
        found = []
        named = [*heading.proposed, *self._recogniser.outcomes_with_a_day(header)]
        resemblances = self._likeness.to_fields(header) | dict.fromkeys(named, Resemblance(_CLEAR))
        for field, resemblance in resemblances.items():
            if (is_hindsight and field.role is Role.FEATURE) or self._is_out_of_place(typed, sample, field):
                continue
            if self._holds_another_sheets_ids(typed, sample, field):
                merit = _WORTH_OF_SHARED_IDS + resemblance.score
            else:
                merit = self._merit(header, sample, field, resemblance)
            if merit:
                meant = self._on_such_a_sheet(field, levels)
                at_home = levels[meant.level] / max(levels.total(), 1)
                found.append(_Candidate(merit + _WORTH_OF_LEVEL * at_home, column, meant, resemblance.score > 0))
        if not found:
            return []
        best = max(found, key=lambda each: each.merit)
        return [each for each in found if each is best or (each.by_name and each.merit >= best.merit - _AS_GOOD)]

    def _is_out_of_place(self, typed: TypedTable, sample: CellSample, field: Field) -> bool:
        """On a list of retrievals: what became of one embryo, or the size of a transfer that another sheet lists."""
        levels = [each.level for each in typed.fields if not each.shared]
        if field.role is not Role.USE or field.level in levels or len(levels) < _FIELDS_THAT_SHOW_A_LEVEL:
            return False
        listed = {each.level for other in self._tables for each in other.fields if each.role is Role.IDENTITY}
        belongs_elsewhere = field.kind is Kind.CHOICE or field.level in listed
        return belongs_elsewhere and _has_a_row_for_each(typed) and not sample.speaks_for(field)

    def _on_such_a_sheet(self, field: Field, levels: Counter[str]) -> Field:
        """One header may be another field on a sheet that is mostly about transfers. `levels` counts its fields."""
        other = self._schema.fields.get(field.at_transfer)
        return other if other and 2 * levels[other.level] > levels.total() else field

    def _merit(self, header: str, sample: CellSample, field: Field, resemblance: Resemblance) -> float:
        """0 unless the header or the cells make a case for the field, and the cells allow it."""
        by_header = resemblance.names_it
        has_a_common_unit = bool(field.unit) and not resemblance.score  # many things are measured in mm
        by_cells = not has_a_common_unit and sample.speaks_for(field) and _days_in(field.name) <= _days_in(header)
        if not by_header and not by_cells:
            return 0.0
        fit = sample.fit(field, self._recogniser.factor(header, field))
        if fit < _LEAST_FIT and not (by_header and _needs_only_meanings(sample, field, resemblance, fit)):
            return 0.0
        merit = resemblance.score + _WORTH_OF_FIT * fit
        if field.kind is Kind.ID:  # "Egg no." is which egg, and "# ET" is how many
            merit += -_WORTH_OF_AN_ID if _COUNTS_THINGS.match(header) else _WORTH_OF_AN_ID
        if by_cells:  # of two fields that read them, the one of the header's day, or that tells more of them apart
            merit += _WORTH_OF_TELLING_CELLS * (1 + sample.values(field) / len(sample.cells)) / 2
            merit += _WORTH_OF_THE_DAY * bool(_days_in(field.name))
        return merit

    def _holds_another_sheets_ids(self, typed: TypedTable, sample: CellSample, field: Field) -> bool:
        """Small numbers are IDs on any sheet, and prove nothing."""
        if field.kind is not Kind.ID or field.role is not Role.IDENTITY or field in typed.fields:
            return False
        telling = [cell for cell in sample.cells if not _SMALL_NUMBER.fullmatch(cell_text(cell))]
        if len(telling) < 2:
            return False
        ids = self._ids_read_as(field)
        return sample.share([cell for cell in telling if cell_text(cell) in ids]) >= _LEAST_FIT

    def _ids_read_as(self, field: Field) -> set[str]:
        if field.name not in self._ids:
            columns = [
                typed.table.distinct(typed.column_of(field.name)) for typed in self._tables if field in typed.fields
            ]
            self._ids[field.name] = {cell_text(cell) for cells, _ in columns for cell in cells}
        return self._ids[field.name]


def _has_a_row_for_each(typed: TypedTable) -> bool:
    names = [each.name for each in typed.fields if each.role is Role.IDENTITY and each.name in typed.frame]
    return bool(names) and not typed.frame.duplicated(names).any()


def _needs_only_meanings(sample: CellSample, field: Field, resemblance: Resemblance, fit: float) -> bool:
    """Under a header that leaves no doubt, cells that cannot be read may be in the lab's own codes or words."""
    if resemblance.score < _CLEAR or field.kind is Kind.ID:
        return False
    in_own_words = resemblance.score >= _WHOLE and sample.are_words_for(field)
    return fit >= _LEAST_FIT_UNDER_A_CLEAR_HEADER or in_own_words or sample.are_codes_for(field)


def _days_in(text: str) -> set[str]:
    """Cells cannot tell the grade of day 5 from that of day 6: only the header can."""
    return {word for word in header_words(text) if re.fullmatch(r"d\d", word)}
