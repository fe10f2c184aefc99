"""The manual, read offline."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from reprodesk.engine.core import resources
from reprodesk.engine.core.language import tr
from reprodesk.ui.widgets import STRETCH, across, button, down, named

_PICTURE = QSize(820, 820)


class _Pages(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture, sharpness = QImage(self.source().resolved(QUrl(name)).toLocalFile()), self.devicePixelRatio()
        picture = picture.scaled(
            _PICTURE * sharpness, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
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
        self.pages.setSource(QUrl.fromLocalFile(Path(resources.manual_folder(), page)))
