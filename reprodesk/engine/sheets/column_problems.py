"""What there is to say about one column's cells: one problem for all that cannot be read, and one for each remark."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, shortened
from reprodesk.engine.sheets.columns import lost_its_digits
from reprodesk.engine.sheets.grids import Cell, cell_text
from reprodesk.engine.sheets.layout import Table
from reprodesk.engine.sheets.parsed import Parsed, Remark
from reprodesk.engine.sheets.problems import Place, Problem
from reprodesk.engine.sheets.rows import Rows

_MOST_REASONS = 4
_MOST_VALUES_NAMED = 5


@dataclass(frozen=True)
class ColumnCells:
    """A column that is read, as its distinct cells. They are in the order in which they first occur."""

    table: Table
    column: int
    field: Field
    cells: list[Cell]
    cell_of_row: Rows  # which of `cells` each row holds; -1 for a row that was left out

    def problems(self, parsed: Parsed) -> list[Problem]:
        found = [self._unreadable(parsed.errors), *map(self._remarked, parsed.remarks)]
        return [problem for problem in found if problem]

    def _unreadable(self, errors: dict[int, str]) -> Problem | None:
        rows = self._rows_holding(list(errors))
        if not len(rows):
            return None
        unread = list(dict.fromkeys(self.cell_of_row[rows].tolist()))
        by_reason: dict[str, list[int]] = defaultdict(list)
        for index in unread:
            by_reason[errors[index]].append(index)
        groups = list(by_reason.items())
        sentences = [self._explained(reason, indexes, rows) for reason, indexes in groups[:_MOST_REASONS]]
        if others := [index for _, indexes in groups[_MOST_REASONS:] for index in indexes]:
            sentences.append(tr("Nor can {values} be read.", values=self._quoted(others)))
        words = [cell_text(self.cells[index]) for index in unread if self._takes_a_meaning(index)]
        word = words[0] if words else None
        return Problem(" ".join(sentences), self._place(rows), word=word, other_words=tuple(words[1:]))

    def _explained(self, reason: str, indexes: list[int], all_rows: Rows) -> str:
        """The first sentence of a problem says where the column is, and counts all its unreadable cells."""
        row = int(np.argmax(self.cell_of_row == indexes[0]))
        if row == all_rows[0]:
            sentence = self._sentence(row, len(all_rows), reason)
        else:
            line = self.table.rows[row] + 1
            sentence = tr("In row {row}, {value} {reason}.", row=line, value=self._quoted(indexes[:1]), reason=reason)
        if len(indexes) == 1:
            return sentence
        return f"{sentence} {tr('The same goes for {values}.', values=self._quoted(indexes[1:]))}"

    def _remarked(self, remark: Remark) -> Problem | None:
        rows = self._rows_holding(remark.cells)
        if not len(rows):
            return None
        example = rows[np.argmax(self.cell_of_row[rows] == remark.cells[0])]
        message = self._sentence(example, len(rows), remark.text)
        return Problem(message, self._place(rows), remark.question, blocking=remark.blocking)

    def _takes_a_meaning(self, index: int) -> bool:
        """A ditto mark stands for another ID in each row, but an ID that Excel rounded can be typed again."""
        return self.field.kind is not Kind.ID or lost_its_digits(self.cells[index])

    def _rows_holding(self, indexes: list[int]) -> Rows:
        return np.flatnonzero(np.isin(self.cell_of_row, indexes)) if indexes else np.empty(0, np.intp)

    def _place(self, rows: Rows) -> Place:
        return Place(self.table.sheet, self.column, rows.tolist())

    def _quoted(self, indexes: list[int]) -> str:
        return listed((f'"{shortened(cell_text(self.cells[index]), 40)}"' for index in indexes), _MOST_VALUES_NAMED)

    def _sentence(self, row: int, count: int, text: str) -> str:
        where = self.table.address(row, self.column)
        if count > 1:
            where = tr("{where} (and {more})", where=where, more=counted(count - 1, "more cell"))
        return f'{where}: {self.table.headers[self.column]} "{shortened(self.table.text(row, self.column))}" {text}.'
