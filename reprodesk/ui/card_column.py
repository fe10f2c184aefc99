"""Cards one above the other, which scroll if they do not fit."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from reprodesk.ui.widgets import STRETCH, down, panel


class CardColumn(QScrollArea):
    def __init__(self, name: str, kept: QWidget | None = None) -> None:
        """`kept` is a card that outlives the others, and is given again each time."""
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._kept = kept
        self._shown: list[QWidget] = []
        self._cards = down()
        self.setWidget(panel(down(self._cards, STRETCH)))

    def show_cards(self, *cards: QWidget | None) -> None:
        for old in self._shown:
            self._cards.removeWidget(old)
            if old is not self._kept:
                old.hide()
                old.deleteLater()
        self._shown = [card for card in cards if card is not None]
        for card in self._shown:
            self._cards.addWidget(card)
            card.show()
        self._put_in_tab_order()

    def _put_in_tab_order(self) -> None:
        """Qt puts a new control last in its window, after the buttons at the foot."""
        last: QWidget = self
        for card in self._shown:
            for control in card.findChildren(QWidget):
                takes_tab = control.focusPolicy() & Qt.FocusPolicy.TabFocus and control.focusProxy() is None
                if takes_tab and control.window() is self.window():  # a drop-down list is a window of its own
                    QWidget.setTabOrder(last, control)
                    last = control
