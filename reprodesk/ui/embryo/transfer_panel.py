"""One embryo or two, and the transfers that she has had."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.model.description import INTERVAL_NAME
from reprodesk.engine.embryo.outlook.per_embryo import ONE_OR_TWO, goal_learned
from reprodesk.engine.embryo.ranking.options import ASSUMED, OUTCOMES, options_for
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.records.situation import PastTransfer
from reprodesk.ui.pieces import Card
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.tokens import GAP, SMALL_GAP
from reprodesk.ui.widgets import STRETCH, label

_OPTIONS = [
    Heading(tr("Option")),
    *(Heading(name, tr("With its {interval}.", interval=INTERVAL_NAME) + " " + ASSUMED) for name in OUTCOMES),
]
_PAST = [Heading(text) for text in (tr("Date"), tr("Transfer##noun"), tr("Embryos"), tr("Outcome"))]


class TransferPanel(Card):
    looked_back = Signal(object)  # a PastTransfer

    def __init__(self, link: QWidget) -> None:
        self.table = CellTable(tr("Chances of each option"))
        self.notes = label(role="faint")
        self.past_title = label(role="heading")
        self.past = CellTable(tr("Her earlier transfers"))
        parts = self.table, self.notes, self.past_title, (self.past, 100), STRETCH
        super().__init__(*parts, title=tr("One or two?"), beside=(link,))
        self.parts.setSpacing(SMALL_GAP)
        self._past: Sequence[PastTransfer] = ()
        for table in (self.table, self.past):
            table.setProperty("bare", True)
            table.setAlternatingRowColors(False)
            table.hide()
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.past_title.setContentsMargins(0, GAP, 0, 0)
        self.past.horizontalHeader().hide()
        self.past.setMinimumHeight(self.past.verticalHeader().defaultSectionSize())
        self.past.setToolTip(tr("Double-click one to look back at it."))
        self.past.activated.connect(lambda index: self.looked_back.emit(self._past[index.row()]))

    def show_choice(self, ranking: Ranking | None, ticked: Sequence[int]) -> None:
        options = options_for(ranking, ticked) if ranking and ranking.model else []
        rows = [[option.label, *option.texts] for option in options]
        self.table.show_cells(
            _OPTIONS, len(rows), lambda row, column: Cell(rows[row][column], tone="" if row or column else "strong")
        )
        self.table.fit_columns(narrow=True)
        if ranking:  # between two patients the card keeps its shape
            self.table.setVisible(bool(rows))
            self.title.setText(ONE_OR_TWO[goal_learned(ranking.model)] if ranking.model else tr("One or two?"))
        lines = len(rows) * self.table.verticalHeader().defaultSectionSize()
        self.table.setFixedHeight(self.table.horizontalHeader().sizeHint().height() + lines + SMALL_GAP)
        notes = list(dict.fromkeys(option.note for option in options if option.note))
        if ranking and not ranking.model:
            notes = [tr("The chances of a pregnancy and of twins need a model.")]
        elif ranking and len(ticked) < 2 and not notes:
            notes = [
                tr("Tick a second embryo to see the risk of twins.") if ticked else tr("Tick the embryos to transfer.")
            ]
        self.notes.setText(" ".join(notes))
        if ranking:
            self.notes.setVisible(bool(notes))

    def show_past(self, past: Sequence[PastTransfer] | None, looking_back: bool = False) -> None:
        self._past = past or ()
        rows = [[date_text(each.date), each.kind, each.embryos, each.outcome or tr("awaited")] for each in self._past]
        self.past.show_cells(
            _PAST, len(rows), lambda row, column: Cell(rows[row][column], tone="strong" if column == 3 else "")
        )
        self.past.fit_columns(narrow=True)
        if past is None:
            self.past_title.setText("")
        else:
            self.past.setVisible(bool(rows))
            title = tr("All her transfers") if looking_back else tr("Her earlier transfers")
            self.past_title.setText(title if rows else tr("No earlier transfer"))
