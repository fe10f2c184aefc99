"""One embryo or two: the chances for those ticked, and the button that records the choice."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.model.description import INTERVAL_NAME
from reprodesk.engine.embryo.ranking.options import ASSUMED, OUTCOMES, next_in_line, options_for
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.widgets import STRETCH, across, button, down, label

_HEADINGS = [
    Heading(tr("Option")),
    *(Heading(name, tr("With its {interval}.", interval=INTERVAL_NAME)) for name in OUTCOMES),
]


class TransferPanel(QWidget):
    def __init__(self, record: Callable[[], object], settings: Callable[[], object]) -> None:
        super().__init__()
        self.table, self.next, self.notes = CellTable(tr("Chances of each option")), label(), label(role="faint")
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.record = button(tr("&Record the decision…"), record, main=True)
        buttons = across(button(tr("Lab &settings…"), settings), STRETCH, self.record)
        self.setLayout(down(label(tr("One or two?"), "headline"), self.table, self.next, self.notes, STRETCH, buttons))

    def show_choice(self, ranking: Ranking | None, ticked: Sequence[int], looking_back: bool = False) -> None:
        options = options_for(ranking, ticked) if ranking and ranking.model else []
        rows = [[option.label, *option.texts] for option in options]
        self.table.show_cells(
            _HEADINGS, len(rows), lambda row, column: Cell(rows[row][column], tone="" if row or column else "strong")
        )
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        self.table.fit_columns()
        self.table.setFixedHeight(
            self.table.horizontalHeader().sizeHint().height() + 3 * self.table.verticalHeader().defaultSectionSize() + 4
        )
        self.table.setVisible(ranking is None or ranking.model is not None)
        self.record.setEnabled(bool(ranking and ticked) and not looking_back)
        self.next.setText(next_in_line(ranking, ticked) if ranking and ticked else tr("Tick the embryos to transfer."))
        notes = [
            *dict.fromkeys(option.note for option in options if option.note),
            *([ASSUMED] if options else []),
        ]
        self.notes.setText(" ".join(notes))
