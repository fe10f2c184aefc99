"""Step 2: what each word or code in a column means."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget

from reprodesk.engine.core.fields import Kind, Role
from reprodesk.engine.core.language import number, tr, translated
from reprodesk.engine.sheets import preview
from reprodesk.ui.importing.draft import UNKNOWN, Draft
from reprodesk.ui.importing.sheet_step import SheetStep, meanings_for
from reprodesk.ui.tables.delegates import ChoiceDelegate
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.widgets import down, label, named, split

MEANS = 2
_HEADINGS = [Heading(tr("In your file")), Heading(tr("Rows"), numeric=True), Heading(tr("Means")), Heading("")]


class MeaningsStep(SheetStep):
    def __init__(self, draft: Draft, sheets: QComboBox) -> None:
        super().__init__(draft, sheets)
        self._offered: list[int] = []
        self._meanings: list[preview.Meaning] = []
        self.advice = label()
        self.columns = named(QListWidget(), tr("Columns"))
        self.columns.currentRowChanged.connect(self._show_meanings)
        self.table = CellTable(tr("Meanings"), whole_rows=False)
        self.table.setItemDelegate(ChoiceDelegate(self.table))
        self.table.clicked.connect(lambda index: index.column() == MEANS and self.table.edit(index))
        self.table.cells.on_edit = self._give_meaning
        parts = split(Qt.Orientation.Horizontal, (self.columns, 1), (self.table, 2))
        self.setLayout(down(self.advice, (parts, 1), margin=8))

    @property
    def column(self) -> int | None:
        return self._offered[self.columns.currentRow()] if 0 <= self.columns.currentRow() < len(self._offered) else None

    def choose(self, column: int) -> None:
        if column in self._offered:
            self.columns.setCurrentRow(self._offered.index(column))

    def refresh(self) -> None:
        typed, troubled, before = self.typed, self.problems_by_column(), self.column
        fields = {i: each.field for i, each in enumerate(typed.assignments) if each.field and not each.in_bulk}
        fields = {i: field for i, field in fields.items() if field.kind not in (Kind.ID, Kind.DATE)}
        offered = sorted(fields, key=lambda i: (fields[i].role is not Role.OUTCOME, not fields[i].choices))
        same, self._offered = set(offered) == set(self._offered), offered
        self.columns.blockSignals(True)
        self.columns.clear()
        for column in offered:
            mark = "✖ " if column in troubled else ""
            self.columns.addItem(f"{mark}{typed.table.headers[column]}  →  {fields[column].label}")
        self.columns.setCurrentRow(offered.index(before) if same and before in offered else 0)
        self.columns.blockSignals(False)
        self._show_meanings()

    def _show_meanings(self) -> None:
        column, sheet = self.column, self.sheet
        field = None if column is None else self.typed.assignments[column].field
        if column is None or field is None:
            self.advice.setText(tr("No column of this sheet is read as a word or a number."))
            self.table.show_cells(_HEADINGS, 0, lambda _row, _column: Cell())
            return
        found = self._meanings = preview.meanings(self.typed, column)
        unread = {problem.word for problem in self.problems_by_column().get(column, ())}
        codes = Counter(each.understood for each in found if each.text.isdecimal())
        choices, stored = meanings_for(field), {translated(word): word for word in field.choices}
        if field.role is Role.OUTCOME:
            self.advice.setText(
                tr("Confirm what each outcome means: the model learns from this. Click a meaning to change it.")
            )
        else:
            self.advice.setText(
                tr(
                    "{label} accepts {accepted}. If your file uses codes, say what each one means.",
                    label=field.label,
                    accepted=field.accepted,
                )
            )

        def cell(row: int, part: int) -> Cell:
            text, rows, understood = found[row]
            given = self.draft.given_meaning(sheet, column, text)
            if part == MEANS and text in unread:
                return Cell(tr("✖ Not understood"), tone="problem", editing="", extra=choices)
            if part == MEANS:
                current = stored.get(understood, understood) if field.choices else text
                editing = given or (UNKNOWN if understood == preview.NOT_RECORDED else current)
                return Cell(understood, tone="strong" if given else "", editing=editing, extra=choices)
            if part > MEANS and text.isdecimal() and codes[understood] > 1 and understood != preview.NOT_RECORDED:
                return Cell(tr("Another code also means {meaning}", meaning=understood), tone="warning")
            return Cell(
                (text, number(rows, ","), "", tr("As you said") if given else "")[part], tone="faint" if part else ""
            )

        self.table.show_cells(_HEADINGS, len(found), cell)
        for part, width in enumerate((200, 80, 220)):
            self.table.setColumnWidth(part, width)

    def _give_meaning(self, row: int, _: int, meaning: str) -> None:
        if self.column is not None:
            self.draft.give_meaning(self.sheet, self.column, self._meanings[row].text, meaning)
