"""The Excel reports of one pregnancy and of a batch of scans."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from openpyxl import Workbook

from reprodesk.engine.jobs import Job
from reprodesk.engine.reports.waterfall import Explanation
from reprodesk.engine.reports.workbook import PERCENT, Column, Sheet, about_sheet, workbook_at
from reprodesk.engine.scan.assessment import Assessment
from reprodesk.engine.scan.charts import decision_paths, growth_chart
from reprodesk.engine.scan.description import MEANINGS, describe
from reprodesk.engine.scan.explanation import explanations, reasons
from reprodesk.engine.scan.fields import column, weeks_and_days
from reprodesk.engine.text import disclaimer, percent

MOST_EXPLAINED, _A_BATCH = 1000, 250
_SCANS = {
    "patient_id": Column("Patient", 13),
    "scan_id": Column("Scan", 15),
    "scan_date": Column("Date", 12),
    "weeks": Column("Weeks by dates", 9),
    "msd": Column("Sac (mm)", 8, "0.0"),
    "crl": Column("CRL (mm)", 8, "0.0"),
    "fetal_heart": Column("Heartbeat", 12),
    "chance": Column("Chance", 10, PERCENT),
    "regression": Column("Regression", 14, PERCENT),
    "regression_low": Column("95% from", 9, PERCENT),
    "regression_high": Column("to", 9, PERCENT),
    "trees": Column("Boosted trees", 11, PERCENT),
    "note": Column("Note", 40),
}
_CONTRIBUTIONS = [
    *(Column("Patient", 14), Column("Scan", 16), Column("Group", 23)),
    *(Column("Factor", 32), Column("Value", 24), Column("Contribution to the chance", 17, "0.00%")),
]


def write_pregnancy_report(assessment: Assessment, row: int, path: Path, job: Job, stale: bool = False) -> None:
    """Of the scan in `row`, among the others of its pregnancy."""
    from reprodesk.engine.reports.pictures import plots_png, waterfall_png  # matplotlib is slow to load

    scan, scans = assessment.table.loc[row], assessment.cohort.scans
    why = None if scan["withheld"] else reasons(assessment, row, job)
    plots = [growth_chart(assessment.cohort, row)]
    if why:
        plots.append(decision_paths(assessment.model, scans.loc[[row]], why.paths, "Decision paths"))
    with workbook_at(path, job) as book:
        sheet = Sheet(book, "Assessment", list(_SCANS.values()), assessment.simulated)
        sheet.title(f"Patient {scan['patient_id']}, scan {scan['scan_id']}")
        sheet.heading(assessment.headline(row))
        sheet.line(f"{assessment.detail(row)} {scan['cautions']}".strip())
        _list_scans(sheet, assessment, stale, job, chosen=row)
        if drawn := [plot for plot in plots if plot]:
            sheet.gap()
            sheet.picture(plots_png(drawn), 1100, [f"{plot.title}: {plot.note}" for plot in drawn])
        if why:
            pictures = Sheet(book, "Waterfalls", [Column("", 61)] * 2, assessment.simulated, upright=True)
            pictures.title(f"Why patient {scan['patient_id']}, scan {scan['scan_id']}, has this chance")
            pictures.footnote(why.advice)
            for name, each in {"The chance given": why.answer, **why.by_learner}.items():
                job.check()
                pictures.picture(waterfall_png(each), 840, heading=f"{name}: {percent(each.prediction)}")
            _contributions(book, assessment, [(row, why.answer)], "")
        about_sheet(book, [*describe(assessment.model).facts, *MEANINGS.items()], assessment.simulated)


def write_batch_report(assessment: Assessment, path: Path, job: Job, stale: bool = False) -> None:
    answered = assessment.table.index[assessment.table["withheld"] == ""]
    rows, explained = answered[-MOST_EXPLAINED:], list[Explanation]()
    for start in range(0, len(rows), _A_BATCH):
        job.report("Explaining each scan", start / len(rows))
        explained += explanations(assessment.model, assessment.cohort.scans.loc[rows[start : start + _A_BATCH]], job)
    with workbook_at(path, job) as book:
        sheet = Sheet(book, "Scans", list(_SCANS.values()), assessment.simulated)
        sheet.title("Chance of a viable pregnancy at 11 to 14 weeks, scan by scan")
        _list_scans(sheet, assessment, stale, job)
        cut = f"The last {len(rows):,} of {len(answered):,} scans. Export a pregnancy to see any other."
        _contributions(book, assessment, zip(rows, explained, strict=True), cut * (len(rows) < len(answered)), job)
        about_sheet(book, [*describe(assessment.model).facts, *MEANINGS.items()], assessment.simulated)


def _list_scans(sheet: Sheet, assessment: Assessment, stale: bool, job: Job, chosen: int | None = None) -> None:
    sheet.footnote(describe(assessment.model).paragraph + " The data has changed since it was trained." * stale)
    sheet.footnote(disclaimer())
    sheet.gap()
    sheet.header(frozen=chosen is None)
    scans, table = assessment.cohort.scans, assessment.table
    weeks = column(scans, "ga_lmp").map(weeks_and_days, na_action="ignore")
    shown = pd.DataFrame({name: table[name] if name in table else column(scans, name) for name in _SCANS})
    for row, values in enumerate(shown.assign(weeks=weeks).itertuples(index=False)):
        if row % 200 == 0:
            job.report("Writing the report", row / len(table))
        sheet.values(values, bold=row == chosen, ruled=True)


def _contributions(
    book: Workbook,
    assessment: Assessment,
    explained: Iterable[tuple[int, Explanation]],
    warning: str,
    job: Job | None = None,
) -> None:
    sheet = Sheet(book, "Contributions", _CONTRIBUTIONS, assessment.simulated)
    sheet.title("The baseline and each factor's SHAP contribution add up to the chance")
    if warning:
        sheet.warning(warning)
    sheet.header()
    for row, why in explained:
        if job:
            job.check()
        ids = assessment.table.loc[row, ["patient_id", "scan_id"]].tolist()
        lines = [("Baseline", why.base_label, "", why.base)]
        lines += [(each.group, each.label, each.shown, each.shap) for each in why.contributions]
        lines.append(("Total", "Chance", "", why.prediction))
        for number, line in enumerate(lines, 1):
            sheet.values([*ids, *line], bold=number == len(lines), ruled=number == 1)
