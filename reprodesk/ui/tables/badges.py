"""Cells drawn as badges."""

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from reprodesk.ui.pieces import Badge
from reprodesk.ui.tables.model import Cell, Index
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.tokens import SMALL_GAP, Tone


def badge_cell(text: str, tone: Tone = "neutral", tip: str = "") -> Cell:
    """Its text is still what is copied, sorted by and read aloud."""
    return Cell(text, tip, extra=Badge(text, tone) if text else None)


class BadgeDelegate(QStyledItemDelegate):
    """For a table, or a column, that has cells from `badge_cell`."""

    def __init__(self, table: CellTable) -> None:
        super().__init__(table)
        self._cells = table.cells

    def _badge(self, index: Index) -> Badge | None:
        extra = self._cells.cell(index.row(), index.column()).extra
        return extra if isinstance(extra, Badge) else None

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if self._badge(index):
            option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if badge := self._badge(index):
            painter.save()
            painter.setClipRect(option.rect)
            badge.paint(painter, option.rect.left() + SMALL_GAP, option.rect.center().y() + 1)
            painter.restore()
