"""What a user can do with each kind of widget. Every move is told before it is made, as it may not return."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QTabBar,
    QTableView,
    QWidget,
)

Key, LEFT, CONTROL = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier
_WORDS = (
    *("aneuploid", "pending", "euploid", "mosaic", "discarded", "frozen", "4AA", "3BC", "A", "C", "yes", "no"),
    *("0", "1", "2", "5", "8", "36", "7.5", "-1", "1e999", "6+3", "2026-03-01", "AB", "<b>&", " ", ""),
)
_CLIPBOARDS = ("Embryo\tDay\tGardner\tPGT\n21\t5\t4AA\tpending\n22\t5\t4BB\t\n", "4AB\n3BB", "a\tb\tc", "")
_TABLE_KEYS = (Key.Key_Space, Key.Key_Space, Key.Key_Return, Key.Key_Delete, Key.Key_Down, Key.Key_Tab)


def name_of(widget):
    words = widget.text() if isinstance(widget, QAbstractButton) else ""
    name = widget.accessibleName() or words or widget.parent().accessibleName()
    return f"{type(widget).__name__} {name.replace('&', '')!r}"


class Hands:
    def __init__(self, random, record_ids, tell):
        self._random = random
        self._record_ids = record_ids
        self._tell = tell
        self._moves = {  # the first kind that fits
            QAbstractButton: self._press,
            QComboBox: self._choose,
            QAbstractSpinBox: self._spin,
            QLineEdit: self._type,
            QTabBar: self._turn_tab,
            QHeaderView: self._sort,
            QAbstractItemView: self._use_cell,
        }

    def controls(self, front):
        """All that can be reached in a window or a dialog, found by kind, so that a new page needs nothing here."""
        widgets = (each for each in front.findChildren(QWidget) if each.isVisible() and each.isEnabled())
        return [each for each in widgets if isinstance(each, tuple(self._moves)) and _responds(each, front)]

    def use(self, widget):
        move = next(move for kind, move in self._moves.items() if isinstance(widget, kind))
        move(widget, partial(self._tell, name_of(widget)))

    def _press(self, button, tell):
        tell("press")
        middle = button.rect().center()
        if button.isCheckable():  # only its box and its text answer to a click
            middle.setX(8)
        QTest.mouseClick(button, LEFT, pos=middle)

    def _choose(self, combo, tell):
        index = self._random.randrange(combo.count())
        tell(f"choose entry {index}")
        combo.setFocus()
        combo.setCurrentIndex(index)
        combo.activated.emit(index)

    def _spin(self, box, tell):
        key = self._random.choice((Key.Key_Up, Key.Key_Down))
        tell(key.name)
        QTest.keyClick(box, key)

    def _type(self, box, tell, words=_WORDS):
        wants_an_id = "ID" in box.placeholderText() + box.accessibleName()
        text = self._random.choice(self._record_ids if wants_an_id and self._random.random() < 0.8 else words)
        ending = self._random.choice((Key.Key_Return, Key.Key_Return, Key.Key_Return, Key.Key_Tab, None))
        tell(f"type {text!r}" + (f", {ending.name}" if ending else ""))
        box.setFocus()
        box.selectAll()
        QTest.keyClick(box, Key.Key_Backspace)
        QTest.keyClicks(box, text)
        if ending:
            QTest.keyClick(box, ending)

    def _turn_tab(self, tabs, tell):
        index = self._random.randrange(tabs.count())
        tell(f"tab {tabs.tabText(index)!r}")
        tabs.setFocus()
        tabs.setCurrentIndex(index)

    def _sort(self, header, tell):
        column = self._random.choice([at for at in range(header.count()) if not header.isSectionHidden(at)])
        tell(f"click heading {column}")
        middle = QPoint(header.sectionViewportPosition(column) + header.sectionSize(column) // 2, 5)
        QTest.mouseClick(header.viewport(), LEFT, pos=middle)

    def _use_cell(self, view, tell):
        model, random = view.model(), self._random
        columns = [0]
        if isinstance(view, QTableView):
            columns = [at for at in range(model.columnCount()) if not view.isColumnHidden(at)]
        index = model.index(random.randrange(model.rowCount()), random.choice(columns))
        tell(f"click row {index.row()}, column {index.column()}")
        view.scrollTo(index)
        spot = view.visualRect(index).center()
        QTest.mouseClick(view.viewport(), LEFT, pos=spot)
        luck = random.random()
        if luck < 0.5 and model.flags(view.currentIndex()) & Qt.ItemFlag.ItemIsEditable:
            self._edit_cell(view, tell)
        elif luck < 0.6:
            key = random.choice(_TABLE_KEYS)
            tell(key.name)
            QTest.keyClick(view, key)
        elif luck < 0.7:
            tell("double-click")
            QTest.mouseDClick(view.viewport(), LEFT, pos=spot)
        elif luck < 0.8:
            text = random.choice(_CLIPBOARDS)
            tell(f"copy, then paste {text!r}")
            QTest.keyClick(view, Key.Key_C, CONTROL)
            QGuiApplication.clipboard().setText(text)
            QTest.keyClick(view, Key.Key_V, CONTROL)

    def _edit_cell(self, view, tell):
        """Mostly with a value from the same column, as that is likely to be accepted."""
        at, model = view.currentIndex(), view.model()
        others = [model.index(row, at.column()).data(Qt.ItemDataRole.EditRole) for row in range(model.rowCount())[:20]]
        others = [text for text in others if text and text.isascii()]
        if not view.indexWidget(at):
            QTest.keyClick(view, Key.Key_F2)
        editor = view.indexWidget(at)
        if isinstance(editor, QLineEdit):
            self._type(editor, tell, others if others and self._random.random() < 0.6 else _WORDS)
        elif isinstance(editor, QComboBox) and editor.count():
            self._choose(editor, tell)

    def answer_popup(self, popup):
        """A list that has dropped down takes all input until it is closed."""
        view = popup if isinstance(popup, QAbstractItemView) else popup.findChild(QAbstractItemView)
        if view and view.model().rowCount() and self._random.random() < 0.7:
            index = view.model().index(self._random.randrange(view.model().rowCount()), 0)
            self._tell("A list", f"choose entry {index.row()}")
            view.setCurrentIndex(index)
            QTest.keyClick(view, Key.Key_Return)
        else:
            self._tell("A list", "close")
            popup.close()


def _responds(widget, front):
    if widget.window() is not front.window():
        return False
    if isinstance(widget, QHeaderView):
        return widget.isSortIndicatorShown() and widget.count() > widget.hiddenSectionCount()
    if isinstance(widget, QAbstractItemView):
        return widget.model().index(0, 0).isValid()
    if isinstance(widget, QComboBox | QTabBar):
        return widget.count() > 0
    return True
