"""Step 1: which field each column holds."""

from PySide6.QtWidgets import QAbstractItemView, QCheckBox, QComboBox, QSpinBox

from reprodesk.engine.core.fields import Schema
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold, shortened
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.plan import IGNORE
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.importing.sheet_step import SheetStep
from reprodesk.ui.tables.delegates import ChoiceDelegate, Choices
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.widgets import across, caption, down, label

READ_AS = 1
_OWN_LEVELS = {
    "cycle_feature": tr("Another cycle feature"),
    "transfer_feature": tr("Another transfer feature"),
    "embryo_feature": tr("Another embryo feature"),
    "feature": tr("Another feature"),
    "taxon": tr("Taxon"),
}
_HEADINGS = [
    Heading(tr("Column in your file")),
    Heading(tr("Read as")),
    Heading(tr("Some of its cells")),
    Heading(tr("Understood as")),
]


class ColumnsStep(SheetStep):
    def __init__(self, draft: Draft, sheets: QComboBox) -> None:
        super().__init__(draft, sheets)
        self._targets = _targets(draft.store.study.schema)
        self.table = CellTable(tr("Columns"), whole_rows=False)
        self.table.setItemDelegate(ChoiceDelegate(self.table))
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.clicked.connect(lambda index: index.column() == READ_AS and self.table.edit(index))
        self.table.cells.on_edit = lambda column, _, target: draft.read_column_as(self.sheet, column, target)
        self.use = QCheckBox(tr("U&se this sheet"))
        self.use.clicked.connect(self._use_sheet)
        self.header_row = QSpinBox(minimum=1)
        self.header_row.setKeyboardTracking(False)
        self.header_row.valueChanged.connect(self._move_header)
        advice = label(tr("Check how each column is read. Ignored columns, such as names, are stored nowhere."))
        tools = across((advice, 1), caption(tr("&Header row"), self.header_row), self.header_row, self.use)
        self.setLayout(down(tools, (self.table, 1), margin=8))

    def refresh(self) -> None:
        typed, troubled = self.typed, self.problems_by_column()
        self.use.setChecked(self.sheet not in self.draft.plan.skipped_sheets)
        self.header_row.blockSignals(True)
        self.header_row.setMaximum(max(typed.table.header_row + 1, len(typed.table.grid.codes) - 1))
        self.header_row.setValue(typed.table.header_row + 1)
        self.header_row.blockSignals(False)

        def cell(column: int, part: int) -> Cell:
            assignment = typed.assignments[column]
            read = assignment.field is not None
            if part == 0:
                return Cell(typed.table.headers[column], tone="" if read else "faint")
            if part == READ_AS and assignment.target not in self._targets.options:  # settled by the file's format
                return Cell(assignment.target)
            if part == READ_AS:
                tip = troubled[column][0].message if column in troubled else assignment.field and assignment.field.note
                text = ("✖ " if column in troubled else "") + self._targets.options[assignment.target]
                tone = "problem" if column in troubled else "" if read else "faint"
                return Cell(text, tip or "", tone, assignment.target, self._targets)  # type: ignore[arg-type]
            examples, unread = preview.examples(typed, column), self.unread_words().get(column, ())
            texts = [each.text if part == 2 else "✖" if each.text in unread else each.understood for each in examples]
            return Cell("  |  ".join(shortened(text, 24) for text in texts if text), tone="" if read else "faint")

        self.table.show_cells(_HEADINGS, len(typed.table.headers), cell)
        for part, width in enumerate((280, 270, 290)):
            self.table.setColumnWidth(part, width)

    def _use_sheet(self) -> None:
        sheet = self.sheet
        self.draft.amend(lambda plan: plan.skipped_sheets.symmetric_difference_update({sheet}))

    def _move_header(self, row: int) -> None:
        sheet = self.sheet
        self.draft.amend(lambda plan: plan.header_rows.update({sheet: row - 1}))


def _targets(schema: Schema) -> Choices:
    own = {name: _OWN_LEVELS[name] for name in schema.own_levels}
    fields = sorted(schema.fields.values(), key=lambda field: fold(field.label))
    return Choices({IGNORE: tr("Ignore"), **own, **{field.name: field.label for field in fields}})
