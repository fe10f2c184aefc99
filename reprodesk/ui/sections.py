"""The sidebar: each study and its pages. A page's module is named, not imported, so the window shows at once."""

from typing import NamedTuple


class PageEntry(NamedTuple):
    title: str
    module: str
    widget: str


class Section(NamedTuple):
    study: str
    title: str
    purpose: str
    needs: str
    pages: tuple[PageEntry, ...]
    answer_page: str  # where a trained model is put to use


_DATA = PageEntry("Data", "reprodesk.ui.pages.data", "DataPage")
_MODELS = PageEntry("Models", "reprodesk.ui.pages.models", "ModelsPage")

SECTIONS = (
    Section(
        "embryo",
        "Embryos",
        "Rank a cycle's embryos, and see why",
        "ReproDesk learns from your lab's past transfers. Start with a spreadsheet of cycles and embryos, "
        "as you keep it: two sheets, two files or one table. Nothing leaves this computer.",
        (_DATA, _MODELS, PageEntry("Rank", "reprodesk.ui.embryo.rank_page", "RankPage")),
        "Rank",
    ),
)


def section_of(study: str) -> Section:
    return next(section for section in SECTIONS if section.study == study)
