"""The Rank page's cards, and how they share its height: the order above its reasons, or below the grid of grades."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from reprodesk.ui.embryo.order_card import OrderCard
from reprodesk.ui.pieces import Card
from reprodesk.ui.tokens import GAP

_LEAST_BELOW = 240  # pixels, for a waterfall that can be read
_LEAST_FOR_THE_GRID = 360


class RankCards(QWidget):
    def __init__(self, order: OrderCard, grid: QWidget, why: Card, transfers: Card) -> None:
        super().__init__()
        self._order = order
        self._grid = Card((grid, 1))
        self._below = (why, transfers)
        # Placed by hand: a layout would give wrapped text all the height it likes, and hide embryos for it.
        for card in (self._grid, order, why, transfers):
            card.setParent(self)
        order.resized.connect(self._share_the_height)
        self.arrange(editing=False)

    @property
    def is_editing(self) -> bool:
        return not self._grid.isHidden()

    def arrange(self, editing: bool) -> None:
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
            max(room // 4, room - _LEAST_FOR_THE_GRID) if self.is_editing else max(room // 2, room - _LEAST_BELOW),
        )
        width = self.width()
        rest = room - order
        self._order.setGeometry(0, rest + GAP if self.is_editing else 0, width, order)
        self._grid.setGeometry(0, 0, width, rest)
        half = (width - GAP) // 2
        for column, card in enumerate(self._below):
            card.setGeometry(column * (half + GAP), order + GAP, half, rest)
