"""The page for the couple as it will be printed, with the choice of its language."""

from PySide6.QtWidgets import QComboBox, QWidget

from reprodesk.engine.core import language
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.outlook.couple_page import Letterhead, couple_html
from reprodesk.engine.embryo.outlook.couple_words import CoupleWords
from reprodesk.ui.actions import Actions
from reprodesk.ui.language import NAMES, for_paper
from reprodesk.ui.print_preview import PrintPreview
from reprodesk.ui.widgets import across, caption, label


class CoupleDialog(PrintPreview):
    def __init__(self, parent: QWidget, actions: Actions, words: CoupleWords, head: Letterhead) -> None:
        languages = QComboBox()
        for code, name in NAMES.items():
            languages.addItem(name, code)
        languages.setCurrentIndex(languages.findData(language.code()))

        def html() -> str:
            return couple_html(words, head, for_paper(languages.currentData()))

        hint = "" if head.clinic else tr("To print the clinic's name, enter it under Lab settings on Rank.")
        above = across(caption(tr("&Language of the page"), languages), languages, (label(hint, "faint"), 1))
        title = " ".join([tr("Page for the couple"), head.whose]).strip()
        super().__init__(parent, actions, title, html(), above)
        self.languages = languages
        languages.currentIndexChanged.connect(lambda: self.show_page(html()))
