"""The sidebar: each study and its pages. A page's module is named, not imported, so the window shows at once."""

from importlib import import_module
from typing import NamedTuple

from reprodesk.engine.core.language import tr
from reprodesk.engine.sheets.formats import SPREADSHEETS
from reprodesk.engine.studies import NAMES


class PageEntry(NamedTuple):
    """One page in the sidebar, named so that its module loads only when it is needed."""

    title: str  # translated
    module: str
    widget: str
    icon: str = "file-text"  # one of resources/icons
    counter: str = ""  # as module:function; given the workspace and the data, how many things wait on the page
    opens_records: bool = False  # with `show_record(id)`, so that a search stays on the page
    manual: str = ""  # the page that Help opens, if not that of its study


class SidebarSection(NamedTuple):
    """A study's part of the sidebar. Each study's package of pages has one, as SECTION."""

    study: str
    title: str
    purpose: str
    needs: str
    pages: tuple[PageEntry, ...]
    answer_page: str  # the title of that where a trained model is put to use; it has `show_record(id)`
    suffixes: tuple[str, ...] = SPREADSHEETS
    search_hint: str = tr("Find a patient")

    @property
    def behind_the_figures(self) -> list[PageEntry]:
        return [page for page in self.pages if page.title in (DATA.title, MODELS.title, EVIDENCE.title)]

    @property
    def in_order(self) -> list[PageEntry]:
        """The day's work first."""
        return sorted(self.pages, key=lambda page: page in self.behind_the_figures)

    def manual_page(self, page: PageEntry) -> str:
        return page.manual or {"embryo": "embryos.md", "scan": "scans.md"}.get(self.study, f"{self.study}.md")


DATA = PageEntry(tr("Data"), "reprodesk.ui.pages.data", "DataPage", "table-2")
MODELS = PageEntry(tr("Models"), "reprodesk.ui.pages.models", "ModelsPage", "box")
EVIDENCE = PageEntry(tr("Evidence"), "reprodesk.ui.pages.evidence", "EvidencePage", "chart-no-axes-column")


def section_of(study: str) -> SidebarSection:
    return import_module(f"reprodesk.ui.{study}").SECTION


def sections() -> list[SidebarSection]:
    return [section_of(name) for name in NAMES]
