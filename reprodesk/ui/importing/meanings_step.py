"""What each word or code in a column means."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidget

from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.language import number, tr, translated
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.grids import cell_text
from reprodesk.ui.importing.draft import UNKNOWN, Draft
from reprodesk.ui.importing.sheet_step import SheetStep, meanings_for
from reprodesk.ui.tables.delegates import ChoiceDelegate
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.widgets import down, label, named, split

MEANS = 2
_HEADINGS = [Heading(tr("In your file")), Heading(tr("Rows"), numeric=True), Heading(tr("Means")), Heading("")]


class MeaningsStep(SheetStep):
    """The tab in which the words and codes of a column are given meanings."""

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
        typed = self.typed
        troubled = self.problems_by_column()
        before = self.column
        fields = self._fields_with_meanings()
        offered = sorted(fields, key=lambda i: (fields[i].role is not Role.OUTCOME, not fields[i].choices))
        same = set(offered) == set(self._offered)
        self._offered = offered
        self.columns.blockSignals(True)
        self.columns.clear()
        for column in offered:
            mark = "✖ " if column in troubled else ""
            self.columns.addItem(f"{mark}{typed.table.headers[column]}  →  {fields[column].label}")
        self.columns.setCurrentRow(offered.index(before) if same and before in offered else 0)
        self.columns.blockSignals(False)
        self._show_meanings()

    def _fields_with_meanings(self) -> dict[int, Field]:
        """By column. Dates and hCG values take meanings only where some cannot be read."""
        unread = self.unread_words()
        fields = {}
        for column, assignment in enumerate(self.typed.assignments):
            field = assignment.field
            if field is None or assignment.in_bulk or field.kind is Kind.ID:
                continue
            only_values = preview.is_measured_outcome(field) and not preview.words(self.typed, column)
            if unread.get(column) or not (field.kind is Kind.DATE or only_values) or self._has_given(column):
                fields[column] = field
        return fields

    def _has_given(self, column: int) -> bool:
        return bool(self.draft.words_given_meanings(self.sheet, column))

    def _show_meanings(self) -> None:
        column = self.column
        field = None if column is None else self.typed.assignments[column].field
        if column is None or field is None:
            self.advice.setText(tr("No column of this sheet is read as a word or a number."))
            self.table.show_cells(_HEADINGS, 0, lambda _row, _column: Cell())
            return
        unread = self.unread_words().get(column, set())
        # A word keeps its place once it has been given a meaning, so that the next click lands where it is aimed.
        cells, _ = self.typed.table.distinct(column)
        given = self.draft.words_given_meanings(self.sheet, column)
        first = unread | {text for text in map(cell_text, cells if given else ()) if fold(text) in given}
        self._meanings = preview.words(self.typed, column, first)
        codes = Counter(each.understood for each in self._meanings if each.text.isdecimal())
        rows = []
        for meaning in self._meanings:
            said = self.draft.given_meaning(self.sheet, column, meaning.text)
            means = _not_understood(field) if meaning.text in unread else _understood(field, meaning, said)
            count = Cell(number(meaning.rows, ","), tone="faint")
            rows.append((Cell(meaning.text), count, means, _remark(meaning, said, codes)))
        self.advice.setText(_advice(field))
        self.table.show_cells(_HEADINGS, len(rows), lambda row, part: rows[row][part])
        for part, width in enumerate((200, 80, 220)):
            self.table.setColumnWidth(part, width)

    def _give_meaning(self, row: int, _: int, meaning: str) -> None:
        if self.column is not None:
            self.draft.give_meaning(self.sheet, self.column, self._meanings[row].text, meaning)


def _advice(field: Field) -> str:
    if preview.is_measured_outcome(field):
        return tr("Values are read as numbers, so only the words in this column are listed.")
    if field.role is Role.OUTCOME:
        return tr("Confirm what each outcome means: the model learns from this. Click a meaning to change it.")
    return tr(
        "{label} accepts {accepted}. If your file uses codes, say what each one means.",
        label=field.label,
        accepted=field.accepted,
    )


def _not_understood(field: Field) -> Cell:
    return Cell(tr("✖ Not understood"), tone="problem", editing="", extra=meanings_for(field))


def _understood(field: Field, meaning: preview.Meaning, given: str | None) -> Cell:
    if meaning.understood == preview.NOT_RECORDED:
        current = UNKNOWN
    elif field.choices:
        current = {translated(word): word for word in field.choices}.get(meaning.understood, meaning.understood)
    else:
        current = meaning.text
    return Cell(meaning.understood, tone="strong" if given else "", editing=given or current, extra=meanings_for(field))


def _remark(meaning: preview.Meaning, given: str | None, codes: Counter[str]) -> Cell:
    """`codes` counts the numbers that were understood as each meaning."""
    if meaning.text.isdecimal() and codes[meaning.understood] > 1 and meaning.understood != preview.NOT_RECORDED:
        return Cell(tr("Another code also means {meaning}", meaning=meaning.understood), tone="warning")
    return Cell(tr("As you said") if given else "", tone="faint")
