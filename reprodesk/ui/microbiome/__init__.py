"""The pages of the microbiome study."""

from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.formats import SUFFIXES
from reprodesk.ui.sections import EVIDENCE, MODELS, PageEntry, SidebarSection

SECTION = SidebarSection(
    "microbiome",
    tr("Microbiome"),
    tr("Find out whether the microbiome tells cases from controls"),
    tr(
        "Start with a table of taxa and each patient's diagnosis: one spreadsheet, or your pipeline's "
        "own files (QIIME 2, BIOM, MetaPhlAn or mothur) with their metadata. Nothing leaves this "
        "computer."
    ),
    (
        PageEntry(tr("Data"), f"{__name__}.data_page", "MicrobiomeDataPage", "table-2"),
        MODELS,
        PageEntry(tr("Score##page"), f"{__name__}.score_page", "ScorePage", "flask-conical"),
        EVIDENCE,
    ),
    tr("Score##page"),
    SUFFIXES,
)
