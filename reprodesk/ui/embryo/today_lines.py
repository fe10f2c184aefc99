"""The lists on Today. Each line opens where it is dealt with."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QLabel, QSizePolicy, QStyleOptionViewItem, QWidget

from reprodesk.ui import theme
from reprodesk.ui.pieces import Badge, Card
from reprodesk.ui.tables.badges import BadgeDelegate
from reprodesk.ui.tables.model import Cell, Heading, Index
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.tokens import CARD_MARGIN, CONTROL_RADIUS, GAP, SMALL_GAP, Tone
from reprodesk.ui.widgets import STRETCH, Part, across, button, down, label, named, panel

_ROW_HEIGHT = 38
_TITLE_HEIGHT = 24
_AS_BUTTON = object()


def button_cell(text: str) -> Cell:
    """It only shows what a click on its line does."""
    return Cell(text, extra=_AS_BUTTON)


class _LineDelegate(BadgeDelegate):
    def _is_button(self, index: Index) -> bool:
        return self._cells.cell(index.row(), index.column()).extra is _AS_BUTTON

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if self._is_button(index):
            option.text = ""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        colours = theme.colours()
        painter.save()
        if index.row():
            painter.setPen(QColor(colours.line))
            painter.drawLine(option.rect.topLeft(), option.rect.topRight())
        if self._is_button(index):
            shape = QRectF(option.rect).adjusted(0, SMALL_GAP + 1.5, -1.5, -SMALL_GAP - 0.5)
            shape.setLeft(shape.right() - option.fontMetrics.horizontalAdvance(index.data()) - 2 * CARD_MARGIN)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.control_line))
            painter.drawRoundedRect(shape, CONTROL_RADIUS, CONTROL_RADIUS)
            painter.setPen(QColor(colours.text))
            painter.drawText(shape, Qt.AlignmentFlag.AlignCenter, index.data())
        painter.restore()


class LineTable(CellTable):
    """It shows `most` lines without scrolling, and more where the page has room. A click or Enter opens one."""

    def __init__(self, name: str, opened: Callable[[int], object], most: int) -> None:
        super().__init__(name)
        self._opened = opened
        self.most = most
        self._needed: Sequence[int] = ()  # the width of each column
        self.setProperty("bare", True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setAlternatingRowColors(False)
        self.setItemDelegate(_LineDelegate(self))
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda index: opened(index.row()))

    def show_lines(self, headings: Sequence[str], lines: Sequence[Sequence[Cell]]) -> None:
        self.cells.show([Heading(each) for each in headings], len(lines), lambda row, column: lines[row][column])
        header = self.horizontalHeader().sizeHint().height()
        self.setMinimumHeight(header + _ROW_HEIGHT * min(len(lines), self.most))
        self.setMaximumHeight(header + _ROW_HEIGHT * len(lines))
        self._needed = [
            max(self._width(cell) for cell in (Cell(heading), *(line[column] for line in lines)))
            for column, heading in enumerate(headings)
        ]
        self._share_the_width()

    @property
    def lines_in_view(self) -> int:
        return max(self.most, math.ceil(self.viewport().height() / _ROW_HEIGHT))

    def _width(self, cell: Cell) -> int:
        if isinstance(cell.extra, Badge):
            return cell.extra.size.width() + CARD_MARGIN
        text = self.fontMetrics().horizontalAdvance(cell.text) * (1.1 if cell.tone == "strong" else 1)
        frame = 2 * GAP if cell.extra is _AS_BUTTON else 0
        return int(text) + CARD_MARGIN + frame if cell.text else 0

    def _share_the_width(self) -> None:
        """No cell is cut short: what does not fit is scrolled to."""
        spare = max(0, self.viewport().width() - sum(self._needed))
        for column, width in enumerate(self._needed):
            self.setColumnWidth(column, width + spare // len(self._needed))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_the_width()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentIndex().isValid():
            self._opened(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.selectRow(max(0, self.currentIndex().row()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.clearSelection()


class LinesCard(Card):
    """A table, or a sentence while that has no lines."""

    def __init__(self, title: str, if_empty: str, opened: Callable[[int], object], most: int, *beside: Part) -> None:
        table = LineTable(title, opened, most)
        empty = label(if_empty, "faint")
        super().__init__((table, 100), empty, STRETCH, title=title, beside=beside)
        self.table: LineTable = table
        self._empty: QLabel = empty
        self.title.setMinimumHeight(_TITLE_HEIGHT)  # the same with a link beside it as without
        table.hide()
        empty.hide()

    def show_lines(self, headings: Sequence[str], lines: Sequence[Sequence[Cell]]) -> None:
        self.table.show_lines(headings, lines)
        self.table.setVisible(bool(lines))
        self._empty.setVisible(not lines)


class Matter(NamedTuple):
    """Something that needs attention, and the press that deals with it."""

    words: str
    action: str
    act: Callable[[], object]


class MattersCard(Card):
    """Each is said whole. With an `edge`, it is an alarm, and is hidden while it has none."""

    def __init__(self, title: str = "", if_empty: str = "", edge: Tone | None = None) -> None:
        rows = down()
        super().__init__(rows, STRETCH, title=title)
        self._rows = rows
        self._if_empty = if_empty
        self._is_alarm = edge is not None
        self.matters: Sequence[Matter] = ()
        self.title.setMinimumHeight(_TITLE_HEIGHT)
        self.set_edge(edge)
        if self._is_alarm:  # to show it while it has no parent would flash a window of its own
            self.hide()

    def show_matters(self, matters: Sequence[Matter]) -> None:
        self.matters = matters
        while (item := self._rows.takeAt(0)) and (row := item.widget()):
            row.hide()
            row.deleteLater()
        for row in [self._row(each) for each in matters] or [label(self._if_empty, "faint")]:
            self._rows.addWidget(row)
            row.show()
        self.setHidden(self._is_alarm and not matters)

    def _row(self, matter: Matter) -> QWidget:
        press = named(button(matter.action, matter.act), f"{matter.action}: {matter.words}")
        return panel(across((label(matter.words, "heading" if self._is_alarm else ""), 1), press))
