"""The Rank page's cards, and how they share its height: the order above its reasons, or below the grid of grades."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from reprodesk.ui.embryo.order_card import OrderCard
from reprodesk.ui.pieces import Card
from reprodesk.ui.tokens import GAP

_LEAST_BELOW = 200  # pixels, for a waterfall that can be read
_LEAST_FOR_THE_GRID = 360


class RankCards(QWidget):
    def __init__(self, order: OrderCard, grid: QWidget, why: Card, transfers: Card) -> None:
        super().__init__()
        self._order, self._grid, self._below = order, Card((grid, 1)), (why, transfers)
        self._places = QGridLayout(self)
        self._places.setContentsMargins(0, 0, 0, 0)
        self._places.setSpacing(GAP)
        self._places.addWidget(self._grid, 0, 0, 1, 2)
        for column, card in enumerate(self._below):
            self._places.addWidget(card, 1, column)
            self._places.setColumnStretch(column, 1)
        for card in (order, self._grid, *self._below):  # so that no text can make the window grow
            card.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        order.resized.connect(self._share_the_height)
        self.arrange(editing=False)

    @property
    def is_editing(self) -> bool:
        return not self._grid.isHidden()

    def arrange(self, editing: bool) -> None:
        self._places.removeWidget(self._order)
        self._places.addWidget(self._order, int(editing), 0, 1, 2)
        self._grid.setVisible(editing)
        for card in self._below:
            card.setVisible(not editing)
        self._share_the_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_the_height()

    def _share_the_height(self) -> None:
        """The order gets what it needs, as long as that leaves enough for the rest."""
        room = self.height() - GAP
        order = min(
            self._order.height_wanted,
            max(room // 4, room - _LEAST_FOR_THE_GRID) if self.is_editing else room - _LEAST_BELOW,
        )
        for row, share in enumerate((room - order, order) if self.is_editing else (order, room - order)):
            self._places.setRowStretch(row, max(1, share))
