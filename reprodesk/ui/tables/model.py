"""A table model that asks for each cell as it is painted, so that its size costs nothing."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont

from reprodesk.ui import theme
from reprodesk.ui.widgets import tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
# Qt asks for seven roles of every cell that it paints, and looking an enum's member up is slow.
_DISPLAY = Role.DisplayRole.value
_ALIGNMENT = Role.TextAlignmentRole.value
_TIP = Role.ToolTipRole.value
_EDIT = Role.EditRole.value
_CHECK = Role.CheckStateRole.value
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class Heading(NamedTuple):
    """The heading of one column on screen."""

    text: str
    tip: str = ""
    numeric: bool = False


class Cell(NamedTuple):
    """What one cell shows, and how it may be edited."""

    text: str = ""
    tip: str = ""
    tone: Literal["", "faint", "strong", "warning", "problem", "struck"] = ""
    editing: str | None = None  # what an editor starts with, if the cell can be edited
    extra: Any = None  # for a delegate
    ticked: bool | None = None  # None for a cell with no tick box


class CellModel(QAbstractTableModel):
    """A Qt table model that asks a function for each cell as it is painted."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.headings: Sequence[Heading] = ()
        self._rows = 0
        self.cell: Callable[[int, int], Cell] = lambda _row, _column: Cell()
        self.on_edit: Callable[[int, int, str], object] = lambda _row, _column, _text: None
        self.on_tick: Callable[[int], object] = lambda _row: None
        self.row_title: Callable[[int], str] = lambda row: str(row + 1)

    def show(self, headings: Sequence[Heading], rows: int, cell: Callable[[int, int], Cell]) -> None:
        """With the same columns, the current cell and the scroll position stay."""
        end_change: Callable[[], None] | None = None
        if list(headings) != list(self.headings):
            self.beginResetModel()
            end_change = self.endResetModel
        elif rows > self._rows:
            self.beginInsertRows(QModelIndex(), self._rows, rows - 1)
            end_change = self.endInsertRows
        elif rows < self._rows:
            self.beginRemoveRows(QModelIndex(), rows, self._rows - 1)
            end_change = self.endRemoveRows
        self.headings = headings
        self._rows = rows
        self.cell = lru_cache(4096)(cell)
        if end_change:
            end_change()
        if rows and headings:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, len(headings) - 1))

    def show_changes(self, cell: Callable[[int, int], Cell]) -> None:
        """For a small table whose rows and columns stay, so that only the cells that differ are painted again."""
        before = self.cell
        self.cell = lru_cache(4096)(cell)
        for row, column in product(range(self._rows), range(len(self.headings))):
            if before(row, column) != self.cell(row, column):
                self.dataChanged.emit(self.index(row, column), self.index(row, column))

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else self._rows

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return self.row_title(section) if role == Role.DisplayRole and section < self._rows else None
        if section >= len(self.headings):
            return None
        heading = self.headings[section]
        if role == _ALIGNMENT:
            return _RIGHT if heading.numeric else _LEFT
        if role == Role.DisplayRole:
            return heading.text
        return tip(heading.tip) if role == Role.ToolTipRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        cell = self.cell(index.row(), index.column())
        if role == _DISPLAY:
            return cell.text
        if role == _ALIGNMENT:
            return _RIGHT if self.headings[index.column()].numeric else _LEFT
        if role == _TIP:
            return tip(cell.tip or (cell.text if len(cell.text) > 20 else ""))
        if role == _EDIT:
            return cell.editing
        if role == _CHECK and cell.ticked is not None:
            return Qt.CheckState.Checked if cell.ticked else Qt.CheckState.Unchecked
        return _look(cell.tone, role) if cell.tone else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _FIXED if self.cell(index.row(), index.column()).editing is None else _EDITABLE

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self.on_tick(index.row())
        elif str(value) != self.cell(index.row(), index.column()).editing:
            self.on_edit(index.row(), index.column(), str(value))
        return True


def _look(tone: str, role: int) -> QColor | QFont | None:
    if role == Role.ForegroundRole and tone in ("faint", "struck"):
        return QColor(theme.colours().faint)
    if role == Role.BackgroundRole and tone in ("warning", "problem"):
        return QColor(getattr(theme.colours(), tone))
    if role == Role.FontRole and tone in ("strong", "problem", "struck"):
        font = QFont()
        font.setStrikeOut(tone == "struck")
        font.setBold(tone != "struck")
        return font
    return None
