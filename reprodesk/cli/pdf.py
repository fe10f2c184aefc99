"""Writing a PDF with no screen."""

import os
from collections.abc import Sequence
from pathlib import Path

from reprodesk import system_libraries
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import write_whole


def start_qt() -> None:
    if advice := system_libraries.advice(on_screen=False):
        raise Refusal(advice)
    from PySide6.QtWidgets import QApplication

    from reprodesk.ui import theme

    if QApplication.instance() is None:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        QApplication([]).setFont(theme.typeface())


def write_pdf(path: Path, pages: Sequence[str], title: str) -> None:
    """Each of `pages` is rich text, and is fitted to one page."""
    start_qt()
    from reprodesk.ui import printing

    write_whole(path, printing.pdf_of_pages(pages, title))
