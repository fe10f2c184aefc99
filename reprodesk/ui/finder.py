"""A box in which to find a record by typing any part of its ID."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QStringListModel, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCompleter, QLineEdit


class Finder(QLineEdit):
    found = Signal(str)
    missed = Signal(str)

    def __init__(self, hint: str) -> None:
        super().__init__(placeholderText=hint)
        self.matching: Callable[[str], dict[str, str]] = lambda _: {}  # labels by ID, the best first
        self._ids: list[str] = []
        self._labels = QStringListModel(self)
        self.suggestions = QCompleter(self._labels, self, maxVisibleItems=12)
        self.suggestions.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.suggestions.setWidget(self)
        self.suggestions.activated[QModelIndex].connect(lambda index: self.found.emit(self._ids[index.row()]))  # type: ignore[index]
        self.textEdited.connect(self._suggest)
        self.returnPressed.connect(self._accept)

    def _suggest(self, text: str) -> None:
        matches = self.matching(text.strip())
        self._ids = list(matches)
        self._labels.setStringList(list(matches.values()))
        self.suggestions.complete(self.rect().adjusted(0, 0, 200, 0))

    def _accept(self) -> None:
        """A part of an ID is enough only if no other record has it."""
        popup = self.suggestions.popup()
        if popup and popup.isVisible() and popup.selectionModel().hasSelection():
            return
        text = self.text().strip()
        matches = list(self.matching(text))
        if text in matches or len(matches) == 1:
            if popup:
                popup.hide()
            self.found.emit(matches[0])
        elif matches:
            self._suggest(text)
        else:
            self.missed.emit(text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """The box must never name one record while the page shows another."""
        popup = self.suggestions.popup()
        if not (popup and popup.isVisible()):
            self.clear()
        super().focusOutEvent(event)
