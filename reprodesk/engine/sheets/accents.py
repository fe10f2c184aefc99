"""A text file that is not Unicode does not say which letters its bytes stand for, and Windows-1252 is assumed."""

from collections.abc import Iterator

from reprodesk.engine.core.fields import Kind, Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.sheets.grids import Cell
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.parsed import Parsed
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import Place, Problem, Question

_ENCODING = Question("encoding", {"windows-1252": tr("that is how it is written")})


class Accents:
    """The texts of a table that depend on its encoding, gathered column by column."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._understood: list[str] = []  # known headers and words, which bear the encoding out
        self._crucial: list[str] = []  # IDs, and cells that could not be read
        self._others = [header for header in table.headers if not header.isascii()]

    def note(self, column: int, assignment: Assignment, cells: list[Cell], parsed: Parsed) -> None:
        field = assignment.field
        if not self._table.grid.encoding_assumed or field is None:
            return
        if not assignment.chosen:
            self._understood.append(self._table.headers[column])
        for index, text in _beyond_ascii(cells):
            if index in parsed.errors or (field.kind is Kind.ID and field.role is Role.IDENTITY):
                self._crucial.append(text)
            elif field.kind is Kind.CHOICE:
                self._understood.append(text)
            else:
                self._others.append(text)

    def problems(self, plan: Plan) -> list[Problem]:
        texts = self._crucial or self._others
        is_borne_out = any(each.isalpha() and not each.isascii() for text in self._understood for each in text)
        if not self._table.grid.encoding_assumed or not texts or is_borne_out:
            return []
        message = tr(
            '{name} does not say what encoding it has. Read as Windows-1252, it holds "{text}". '
            "If that is garbled, save the file from Excel as CSV UTF-8.",
            name=self._table.grid.name,
            text=shortened(texts[0]),
        )
        place = Place(self._table.sheet, 0, (), has_column=False)
        if not self._crucial:
            return [Problem(message, place, blocking=False)]
        return [Problem(message, place, _ENCODING, blocking=plan.answers.get(_ENCODING.key) not in _ENCODING.choices)]


def _beyond_ascii(cells: list[Cell]) -> Iterator[tuple[int, str]]:
    return ((index, cell) for index, cell in enumerate(cells) if isinstance(cell, str) and not cell.isascii())
