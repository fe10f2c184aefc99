"""Cells that are more than text: a drop-down list, and a chance with its interval."""

from typing import NamedTuple

from PySide6.QtCore import QAbstractItemModel, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from reprodesk.ui import theme
from reprodesk.ui.tables.model import Cell, Index
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.tokens import GAP

_LONGEST_TRACK = 200


class _TableDelegate(QStyledItemDelegate):
    def __init__(self, table: CellTable) -> None:
        super().__init__(table)
        self._cells = table.cells

    def cell(self, index: Index) -> Cell:
        return self._cells.cell(index.row(), index.column())


class Choices(NamedTuple):
    """What a cell's drop-down list offers."""

    options: dict[str, str]  # value -> label
    free: bool = False  # other text may be typed


class ChoiceDelegate(_TableDelegate):
    """For cells whose `extra` is Choices. Others are edited as text."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if isinstance(self.cell(index).extra, Choices):
            painter.save()
            painter.setPen(QColor(theme.colours().line))
            painter.drawRect(option.rect.adjusted(0, 1, -4, -2))
            painter.setPen(QColor(theme.colours().faint))
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(option.rect.adjusted(0, 0, -10, 0), right, "▾")
            painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        choices = self.cell(index).extra
        if not isinstance(choices, Choices):
            return super().createEditor(parent, option, index)
        editor = QComboBox(parent, editable=choices.free, maxVisibleItems=18)
        editor.setStyleSheet("combobox-popup: 0")  # a list that scrolls, not one as tall as the screen
        for value, label in choices.options.items():
            editor.addItem(label, value)
        editor.activated.connect(lambda: self._finish(editor))
        if not choices.free:
            QTimer.singleShot(0, editor, editor.showPopup)
        return editor

    def _finish(self, editor: QComboBox) -> None:
        if not editor.isHidden():  # Return both activates the list and closes the editor
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not isinstance(editor, QComboBox):
            super().setEditorData(editor, index)
            return
        value = self.cell(index).editing or ""
        editor.setCurrentIndex(editor.findData(value))
        if editor.isEditable() and editor.currentIndex() < 0:
            editor.setEditText(value)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if not isinstance(editor, QComboBox):
            super().setModelData(editor, model, index)
        elif editor.isEditable() or editor.currentIndex() >= 0:
            listed = editor.itemData(editor.findText(editor.currentText()))
            model.setData(index, editor.currentText() if listed is None else listed)


class ChanceBar(NamedTuple):
    """A chance and its interval, to be drawn in a cell."""

    chance: float
    low: float  # NaN where there is no interval
    high: float
    full: float  # the chance that would fill the bar


class ChanceDelegate(_TableDelegate):
    """Draws a dot on its interval, to the right of the text of cells whose `extra` is a ChanceBar."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cell = self.cell(index)
        bar = cell.extra
        left = max(map(option.fontMetrics.horizontalAdvance, ("88% (88–88%)", cell.text))) + 14
        room = QRectF(option.rect.adjusted(left, 0, -GAP, 0))
        if not isinstance(bar, ChanceBar) or room.width() < 20:
            return
        middle = room.center().y() + 0.5
        width = min(room.width(), _LONGEST_TRACK)
        colours = theme.colours()

        def stretch(low: float, high: float, colour: QColor) -> None:
            painter.setBrush(colour)
            painter.drawRoundedRect(QRectF(room.left() + low * width, middle - 3, (high - low) * width, 6), 3, 3)

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        stretch(0, 1, QColor(colours.neutral))
        if bar.low <= bar.high:
            tint = QColor(colours.accent)
            tint.setAlpha(110)
            stretch(bar.low / bar.full, bar.high / bar.full, tint)
        painter.setBrush(QColor(colours.accent))
        painter.drawEllipse(QPointF(room.left() + bar.chance / bar.full * width, middle), 4.5, 4.5)
        painter.restore()
