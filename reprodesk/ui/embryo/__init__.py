"""The pages of the embryo study."""

from reprodesk.engine.core.language import tr
from reprodesk.ui.sections import DATA, EVIDENCE, MODELS, PageEntry, SidebarSection

SECTION = SidebarSection(
    "embryo",
    tr("Embryos"),
    tr("Rank a cycle's embryos, and see why"),
    tr(
        "ReproDesk learns from your lab's past transfers. Start with a spreadsheet of cycles and "
        "embryos, as you keep it: two sheets, two files or one table. Nothing leaves this computer."
    ),
    (
        PageEntry(tr("Today"), f"{__name__}.today_page", "TodayPage", "calendar"),
        DATA,
        MODELS,
        PageEntry(tr("Rank"), f"{__name__}.rank_page", "RankPage", "list-ordered"),
        PageEntry(
            tr("Outlook"),
            f"{__name__}.outlook.page",
            "OutlookPage",
            "trending-up",
            opens_records=True,
            manual="outlook.md",
        ),
        PageEntry(
            tr("Outcomes"),
            f"{__name__}.outcomes_page",
            "OutcomesPage",
            "check",
            f"{__name__}.day:outcomes_due",
            manual="outcomes.md",
        ),
        PageEntry(tr("Lab quality"), f"{__name__}.quality.page", "QualityPage", "activity", manual="quality.md"),
        EVIDENCE._replace(module=f"{__name__}.evidence_page", widget="EmbryoEvidencePage"),
    ),
    tr("Rank"),
    search_hint=tr("Find a patient or cycle"),
)
