"""Every cell beside what was understood of it, to correct or to leave out."""

import numpy as np
from PySide6.QtWidgets import QAbstractItemView, QComboBox

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.problems import Place, Problem
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.importing.sheet_step import SheetStep
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.widgets import across, button, down, label


class CellsStep(SheetStep):
    """The tab in which single cells are corrected, and rows are left out."""

    def __init__(self, draft: Draft, sheets: QComboBox) -> None:
        super().__init__(draft, sheets)
        self._columns: list[int] = []
        self.table = CellTable(tr("Cells as read"), whole_rows=False)
        self.table.verticalHeader().show()
        self.table.cells.on_edit = lambda row, shown, text: draft.edit(
            Place(self.sheet, self._columns[shown], [row]), text
        )
        advice = label(
            tr("Each cell, then → what it was read as. Double-click one to correct it; your file is not changed.")
        )
        self.leave = button(tr("&Leave the selected rows out"), lambda: self._leave_out(True))
        self.put_back = button(tr("&Put them back"), lambda: self._leave_out(False))
        self.setLayout(down(across((advice, 1), self.leave, self.put_back), (self.table, 1), margin=8))

    def refresh(self) -> None:
        typed = self.typed
        table = typed.table
        troubled = self.problems_by_column()
        fields = {column: each.field for column, each in enumerate(typed.assignments) if each.field}
        columns = self._columns = list(fields)
        edits = self.draft.plan.edits.get(self.sheet, {})
        kept = typed.kept
        wrong = {column: _problem_of_each_row(problems, len(kept)) for column, problems in troubled.items()}

        def cell(row: int, shown: int) -> Cell:
            column = columns[shown]
            raw = table.text(row, column)
            read = preview.understood(typed, row, column)
            if not kept[row]:
                return Cell(raw, tr("This row is not used."), "struck", raw)
            if column in wrong and wrong[column][row] >= 0:
                return Cell(f"✖ {raw}", troubled[column][wrong[column][row]].message, "problem", raw)
            text = raw if read.removesuffix(translated(fields[column].unit)).strip() == raw else f"{raw}  →  {read}"
            if table.origin(row, column) in edits:
                return Cell(f"✎ {text}", tr("You corrected this cell."), "warning", raw)
            return Cell(text, editing=raw)

        self.table.cells.row_title = lambda row: str(table.rows[min(row, len(table.rows) - 1)] + 1)
        headings = [Heading(f"{preview.header_shown(typed, column)}\n{fields[column].heading}") for column in columns]
        self.table.show_cells(headings, len(kept), cell)

    def jump_to(self, place: Place) -> bool:
        if place.column not in self._columns or not len(place.rows):
            return False
        index = self.table.cells.index(place.rows[0], self._columns.index(place.column))
        self.table.setCurrentIndex(index)
        self.table.scrollTo(index, QAbstractItemView.ScrollHint.PositionAtCenter)
        return True

    def _leave_out(self, out: bool) -> None:
        chosen = self.table.selectionModel().selection()
        spans = (chosen.at(index) for index in range(chosen.count()))
        if rows := {row for span in spans for row in range(span.top(), span.bottom() + 1)}:
            self.draft.leave_out(self.sheet, rows, out)


def _problem_of_each_row(problems: list[Problem], rows: int) -> Ints:
    """Its place among a column's problems, or -1."""
    found = np.full(rows, -1)
    for number, problem in enumerate(problems):
        if problem.place:
            found[list(problem.place.rows)] = number
    return found
