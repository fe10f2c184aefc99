"""A finding, or the lack of one, said whole."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPushButton

from reprodesk.engine.embryo.quality.wording import Statement
from reprodesk.ui.pieces import Card
from reprodesk.ui.tokens import CARD_MARGIN, GAP, SMALL_GAP, Tone
from reprodesk.ui.widgets import across, down, label


class StatementCard(Card):
    def __init__(self, *buttons: QPushButton, role: str = "heading") -> None:
        headline = label(role=role)
        detail = label(role="faint")
        words = down(headline, detail)
        words.setSpacing(SMALL_GAP)
        super().__init__(across((words, 1), *buttons))
        self.parts.setContentsMargins(CARD_MARGIN, GAP, CARD_MARGIN, GAP)
        self.headline = headline
        self.detail = detail

    def say(self, statement: Statement, edge: Tone | None = None, notes: Sequence[str] = ()) -> None:
        self.headline.setText(statement.headline)
        self.detail.setText("\n".join([statement.detail, *notes]).strip())
        self.detail.setVisible(bool(self.detail.text()))
        self.setAccessibleName(statement.headline)
        self.set_edge(edge)
