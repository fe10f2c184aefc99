"""A page as it will be printed."""

from PySide6.QtWidgets import QDialog, QPushButton, QTextBrowser, QWidget

from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.language import tr
from reprodesk.ui import printing
from reprodesk.ui.actions import Actions
from reprodesk.ui.widgets import STRETCH, Part, across, button, down, named


class PrintPreview(QDialog):
    """A dialog that shows a page of rich text, and prints it or saves it as a PDF."""

    def __init__(self, parent: QWidget, actions: Actions, title: str, html: str, *above: Part) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.preview = named(QTextBrowser(), title)
        self.preview.setStyleSheet("QTextBrowser { background: white; color: black; }")
        self.show_page(html)

        def save() -> None:
            content = printing.pdf_of(self._html, title)
            actions.save(title, "PDF", f"{title}.pdf", lambda path, _: write_whole(path, content))

        self.save = button(tr("Save as PD&F…"), save)
        to_paper = button(tr("&Print…"), lambda: printing.print_page(self._html, self), main=True)
        self._buttons = across(self.save, STRETCH, button(tr("Close"), self.reject), to_paper)
        self.setLayout(down(*above, (self.preview, 1), self._buttons, margin=12))
        self.resize(860, parent.window().height() - 30)
        self.finished.connect(self.deleteLater)

    def offer(self, another_way_to_save: QPushButton) -> None:
        self._buttons.insertWidget(1, another_way_to_save)
        self.setTabOrder(self.save, another_way_to_save)

    def show_page(self, html: str) -> None:
        self._html = html
        self.preview.setHtml(html)
        self.preview.document().setDocumentMargin(16)
