"""The pages of the embryo study."""

from reprodesk.ui.sections import DATA, MODELS, PageEntry, Section

SECTION = Section(
    "embryo",
    "Embryos",
    "Rank a cycle's embryos, and see why",
    "ReproDesk learns from your lab's past transfers. Start with a spreadsheet of cycles and embryos, "
    "as you keep it: two sheets, two files or one table. Nothing leaves this computer.",
    (
        DATA,
        MODELS,
        PageEntry("Rank", f"{__name__}.rank_page", "RankPage"),
        PageEntry("Transfers", f"{__name__}.transfers_page", "TransfersPage"),
        PageEntry("Evidence", f"{__name__}.evidence_page", "EmbryoEvidencePage"),
    ),
    "Rank",
)
