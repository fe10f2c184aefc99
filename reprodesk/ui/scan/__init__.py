"""The pages of the scan study."""

from reprodesk.engine.core.language import tr
from reprodesk.ui.sections import DATA, EVIDENCE, MODELS, PageEntry, SidebarSection

SECTION = SidebarSection(
    "scan",
    tr("Scans"),
    tr("From an early scan, the chance of a viable pregnancy, and why"),
    tr(
        "ReproDesk learns from your unit's past scans, up to 10 weeks, and how each pregnancy stood at "
        "11 to 14 weeks. Start with a spreadsheet that has a row for each scan. Nothing leaves this "
        "computer."
    ),
    (
        DATA,
        MODELS,
        PageEntry(tr("Assess"), f"{__name__}.assess_page", "AssessPage", "stethoscope"),
        PageEntry(tr("Outcomes"), f"{__name__}.outcomes_page", "OutcomesPage", "calendar"),
        EVIDENCE._replace(module=f"{__name__}.evidence_page", widget="ScanEvidencePage"),
    ),
    tr("Assess"),
)
