"""Which field each column holds."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QComboBox, QSpinBox

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, shortened
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.mapping import Assignment
from reprodesk.engine.sheets.problems import Problem, Proposal
from reprodesk.engine.sheets.typed import TypedTable
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.importing.field_choice import FieldDelegate, targets_of
from reprodesk.ui.importing.sheet_step import SheetStep
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.widgets import across, button, caption, down, label

HEADER, READ_AS, PROPOSED, EXAMPLES = range(4)
_HEADINGS = [
    Heading(tr("Column in your file")),
    Heading(tr("Read as")),
    Heading(tr("Proposed")),
    Heading(tr("Some of its cells")),
    Heading(tr("Understood as")),
]


class ColumnsStep(SheetStep):
    """The tab in which each column is given its field."""

    def __init__(self, draft: Draft, sheets: QComboBox) -> None:
        super().__init__(draft, sheets)
        self._targets = targets_of(draft.store.study.schema)
        self._troubled: dict[int, list[Problem]] = {}
        self._unread: dict[int, set[str]] = {}
        self._proposals: dict[int, Proposal] = {}
        self.table = CellTable(tr("Columns"), whole_rows=False)
        self.table.setItemDelegate(FieldDelegate(self.table, draft.store.study.schema))
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.clicked.connect(self._clicked)
        self.table.activated.connect(self._accept_at)
        self.table.cells.on_edit = lambda column, _, target: draft.read_column_as(self.sheet, column, target)
        self.use = QCheckBox(tr("U&se this sheet"))
        self.use.clicked.connect(self._use_sheet)
        self.header_row = QSpinBox(minimum=1)
        self.header_row.setKeyboardTracking(False)
        self.header_row.valueChanged.connect(self._move_header)
        advice = label(tr("Click a field and type to search. Ignored columns, such as names, are stored nowhere."))
        self.accept_all = button("", lambda: draft.accept(self._proposals.values()))
        header_row = caption(tr("&Header row"), self.header_row)
        tools = across((advice, 1), self.accept_all, header_row, self.header_row, self.use)
        self.setLayout(down(tools, (self.table, 1), margin=8))

    def refresh(self) -> None:
        table = self.typed.table
        self._troubled = self.problems_by_column()
        self._unread = self.unread_words()
        self._proposals = {
            each.column: each for each in self.draft.staged.reading.proposals if each.sheet == self.sheet
        }
        self.accept_all.setVisible(bool(self._proposals))
        self.accept_all.setText(tr("A&ccept {proposals}", proposals=counted(len(self._proposals), "proposal")))
        self.use.setChecked(self.sheet not in self.draft.plan.skipped_sheets)
        self.header_row.blockSignals(True)
        self.header_row.setMaximum(max(table.header_row + 1, len(table.grid.codes) - 1))
        self.header_row.setValue(table.header_row + 1)
        self.header_row.blockSignals(False)
        self.table.show_cells(_HEADINGS, len(table.headers), partial(self._cell, self.typed))
        self.table.setColumnHidden(PROPOSED, not self._proposals)
        for part, width in enumerate((210, 230, 260, 240) if self._proposals else (280, 270, 0, 290)):
            self.table.setColumnWidth(part, width)

    def _cell(self, typed: TypedTable, column: int, part: int) -> Cell:
        if part == READ_AS:
            return self._read_as(typed.assignments[column], column)
        if part == PROPOSED:
            return _proposed(self._proposals.get(column))
        if part == HEADER:
            text = preview.header_shown(typed, column)
        elif part == EXAMPLES:
            text = _side_by_side(each.text for each in preview.examples(typed, column))
        else:
            unread = self._unread.get(column, ())
            examples = preview.examples(typed, column)
            text = _side_by_side("✖" if each.text in unread else each.understood for each in examples)
        return Cell(text, tone="" if typed.assignments[column].field else "faint")

    def _read_as(self, assignment: Assignment, column: int) -> Cell:
        if assignment.target not in self._targets.options:  # settled by the file's format
            return Cell(assignment.target)
        cell = Cell(self._targets.options[assignment.target], editing=assignment.target, extra=self._targets)
        if column in self._troubled:
            return cell._replace(text=f"✖ {cell.text}", tip=self._troubled[column][0].message, tone="problem")
        return cell._replace(tip=assignment.field.note) if assignment.field else cell._replace(tone="faint")

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == READ_AS:
            self.table.edit(index)
        else:
            self._accept_at(index)

    def _accept_at(self, index: QModelIndex) -> None:
        """A double click is a click and then an activation, and must not be two steps for Undo."""
        if index.column() == PROPOSED and (proposal := self._proposals.pop(index.row(), None)):
            self.draft.accept([proposal])

    def _use_sheet(self) -> None:
        sheet = self.sheet
        self.draft.amend(lambda plan: plan.skipped_sheets.symmetric_difference_update({sheet}))

    def _move_header(self, row: int) -> None:
        sheet = self.sheet
        self.draft.amend(lambda plan: plan.header_rows.update({sheet: row - 1}))


def _proposed(proposal: Proposal | None) -> Cell:
    if proposal is None:
        return Cell()
    tip = tr("Its header or its cells suggest {label}. Click to read it so.", label=proposal.field.label)
    return Cell(tr("Accept: {label}", label=proposal.field.label), tip, "warning")


def _side_by_side(texts: Iterable[str]) -> str:
    return "  |  ".join(shortened(text, 24) for text in texts if text)
