"""A page as it will be printed."""

from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.language import tr
from reprodesk.ui import printing
from reprodesk.ui.actions import Actions
from reprodesk.ui.widgets import STRETCH, across, button, down, named


class PrintPreview(QDialog):
    def __init__(self, parent: QWidget, actions: Actions, title: str, html: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.preview = named(QTextBrowser(), title)
        self.preview.setStyleSheet("QTextBrowser { background: white; color: black; }")
        self.preview.setHtml(html)
        self.preview.document().setDocumentMargin(16)

        def save() -> None:
            content = printing.pdf_of(html, title)
            actions.save(title, "PDF", f"{title}.pdf", lambda path, _: write_whole(path, content))

        to_paper = button(tr("&Print…"), lambda: printing.print_page(html, self), main=True)
        buttons = across(button(tr("Save as PD&F…"), save), STRETCH, button(tr("Close"), self.reject), to_paper)
        self.setLayout(down((self.preview, 1), buttons, margin=12))
        self.resize(860, parent.window().height() - 30)
        self.finished.connect(self.deleteLater)
