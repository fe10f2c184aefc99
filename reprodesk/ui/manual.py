"""The manual, read offline."""

import re
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from reprodesk.engine.core import language, resources
from reprodesk.engine.core.language import tr
from reprodesk.ui.widgets import STRETCH, across, button, down, named

_WIDEST_PICTURE = 820


def folder_of_language() -> Path:
    """Where the pages in the window's language are. A translation has the file name of its original."""
    english = resources.manual_folder()
    return english if language.code() == "en" else english / language.code()


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that the same links work there and in the window."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.sourceChanged.connect(self._go_to_heading)

    def _go_to_heading(self, source: QUrl) -> None:
        """Qt gives Markdown's headings no anchors."""
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == source.fragment():
                anchor = QTextCharFormat()
                anchor.setAnchor(True)
                anchor.setAnchorNames([source.fragment()])
                heading = QTextCursor(block)
                heading.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                heading.mergeCharFormat(anchor)
                self.scrollToAnchor(source.fragment())
            block = block.next()

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture = QImage(self.source().resolved(QUrl(name)).toLocalFile())
        if picture.isNull():  # on the way to another folder, Qt looks there for the last page's pictures
            return None
        sharpness = self.devicePixelRatio()
        width = round(min(picture.width(), _WIDEST_PICTURE) * sharpness)
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(sharpness)
        return picture


class Manual(QDialog):
    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("ReproDesk manual"))
        self.pages = named(_Pages(), tr("Manual"))
        self.pages.document().setDocumentMargin(18)
        back = button(tr("&Back"), self.pages.backward)
        back.setEnabled(False)
        self.pages.backwardAvailable.connect(back.setEnabled)
        tools = across(
            back, button(tr("&Contents"), lambda: self._show("README.md")), STRETCH, button(tr("Close"), self.close)
        )
        self.setLayout(down(tools, (self.pages, 1), margin=10))
        self.resize(920, parent.height() - 20)
        self.finished.connect(self.deleteLater)
        self._show(page)
        self.show()

    def _show(self, page: str) -> None:
        translated = folder_of_language() / page
        self.pages.setSource(
            QUrl.fromLocalFile(translated if translated.exists() else resources.manual_folder() / page)
        )
