"""Choosing what a column is read as, from fields that are grouped by level and found by typing."""

from PySide6.QtCore import QAbstractItemModel, QObject, Qt, QTimer
from PySide6.QtGui import QFont, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QCompleter, QLineEdit, QStyleOptionViewItem, QWidget

from reprodesk.engine.core.fields import Schema
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold
from reprodesk.engine.sheets.plan import IGNORE
from reprodesk.ui.tables.delegates import ChoiceDelegate, Choices
from reprodesk.ui.tables.model import Index
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.widgets import tip

_TARGET = Qt.ItemDataRole.UserRole
_FOUND_BY = Qt.ItemDataRole.UserRole + 1
_MOST_IN_VIEW = 14
# A key that is in neither of these is shown as it is.
_OWN_LEVELS = {
    "cycle_feature": tr("Another cycle feature"),
    "embryo_feature": tr("Another embryo feature"),
    "transfer_feature": tr("Another transfer feature"),
    "feature": tr("Another feature"),
    "taxon": tr("Taxon"),
    "covariate": tr("Another covariate"),
}
_LEVEL_NAMES = {
    "retrieval": tr("Patient and retrieval"),
    "embryo": tr("Embryo"),
    "transfer": tr("Transfer and outcome"),
    "pregnancy": tr("Pregnancy"),
    "scan": tr("Scan"),
    "sample": tr("Sample##a level"),
}


def targets_of(schema: Schema) -> Choices:
    own = {name: _OWN_LEVELS.get(name, name) for name in schema.own_levels}
    fields = sorted(schema.fields.values(), key=lambda field: fold(field.label))
    return Choices({IGNORE: tr("Ignore"), **own, **{field.name: field.label for field in fields}})


class FieldList(QStandardItemModel):
    """Ignore, then each level's name with its fields beneath. A field is also found by its usual headers."""

    def __init__(self, schema: Schema, parent: QObject) -> None:
        super().__init__(parent)
        labels = targets_of(schema).options
        levels = {name: field.level for name, field in schema.fields.items()} | dict(schema.own_levels)
        synonyms = schema.synonyms
        self.appendRow(_choice(IGNORE, labels[IGNORE], []))
        for level in dict.fromkeys(levels.values()):
            names = [name for name in labels if levels.get(name) == level]
            choices = [_choice(name, labels[name], synonyms.get(name, [])) for name in names]
            self.appendRow(_heading(_LEVEL_NAMES.get(level, level), choices))
            for name, choice in zip(names, choices, strict=True):
                choice.setToolTip(tip(schema.fields[name].note) if name in schema.fields else "")
                self.appendRow(choice)

    def target_for(self, typed: str) -> str | None:
        """That with this label, or else the only one that the text finds."""
        text = fold(typed)
        choices = [self.item(row) for row in range(self.rowCount()) if self.item(row).isEnabled()]
        found = [each for each in choices if fold(each.text()) == text]
        found = found or [each for each in choices if text in each.data(_FOUND_BY)]
        return found[0].data(_TARGET) if len(found) == 1 else None


def _choice(target: str, text: str, headers: list[str]) -> QStandardItem:
    item = QStandardItem(text)
    item.setData(target, _TARGET)
    item.setData("\n".join(map(fold, [text, *headers])), _FOUND_BY)
    return item


def _heading(text: str, choices: list[QStandardItem]) -> QStandardItem:
    """It is found whenever one of its fields is."""
    item = QStandardItem(text.upper())
    item.setEnabled(False)
    font = QFont()
    font.setBold(True)
    item.setFont(font)
    item.setData("\n".join(each.data(_FOUND_BY) for each in choices), _FOUND_BY)
    return item


class _FieldFinder(QCompleter):
    def __init__(self, fields: FieldList, parent: QWidget) -> None:
        super().__init__(fields, parent)
        self.setCompletionRole(_FOUND_BY)
        self.setFilterMode(Qt.MatchFlag.MatchContains)
        self.setMaxVisibleItems(_MOST_IN_VIEW)

    def splitPath(self, path: str) -> list[str]:
        return [fold(path)]

    def pathFromIndex(self, index: Index) -> str:
        return str(index.data())


class FieldDelegate(ChoiceDelegate):
    """The searchable list that opens in a column's Read as cell."""

    def __init__(self, table: CellTable, schema: Schema) -> None:
        super().__init__(table)
        self.fields = FieldList(schema, self)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QComboBox(parent, editable=True, maxVisibleItems=_MOST_IN_VIEW)
        editor.setStyleSheet("combobox-popup: 0")  # a list that scrolls, not one as tall as the screen
        editor.setAccessibleName(tr("Read as"))
        editor.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        editor.setModel(self.fields)
        finder = _FieldFinder(self.fields, editor)
        editor.setCompleter(finder)
        editor.activated.connect(lambda: self._finish(editor))
        QTimer.singleShot(0, editor, finder.complete)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        super().setEditorData(editor, index)
        if box := editor.findChild(QLineEdit):
            box.selectAll()  # so that typing starts a search

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox) and (target := self.fields.target_for(editor.currentText())):
            model.setData(index, target)
