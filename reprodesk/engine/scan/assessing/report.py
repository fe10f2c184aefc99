"""The Excel reports of one pregnancy and of a batch of scans."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from openpyxl import Workbook

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import disclaimer, percent, weeks_and_days
from reprodesk.engine.reports.waterfall import Explanation
from reprodesk.engine.reports.workbook import PERCENT, Column, Sheet, about_sheet, workbook_at
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.assessing.charts import GROWTH_NOTE, decision_paths, growth_charts
from reprodesk.engine.scan.assessing.explanation import explanations, reasons
from reprodesk.engine.scan.assessing.scan_rows import hearts_in_words
from reprodesk.engine.scan.data.fields import column
from reprodesk.engine.scan.model.description import MEANINGS, describe
from reprodesk.engine.scan.model.fit import NAMES
from reprodesk.engine.scan.model.trained import Model

MOST_EXPLAINED = 1000
_A_BATCH = 250
_SCANS = {
    "patient_id": Column(tr("Patient"), 13),
    "scan_id": Column(tr("Scan"), 15),
    "scan_date": Column(tr("Date"), 12),
    "weeks": Column(tr("Weeks by dates"), 11),
    "msd": Column(tr("Sac (mm)"), 8, "0.0"),
    "crl": Column(tr("CRL (mm)"), 8, "0.0"),
    "fetal_heart": Column(tr("Heartbeat"), 12),
    "chance": Column(tr("Chance"), 14, PERCENT),
    "chance_low": Column(tr("95% from"), 9, PERCENT),
    "chance_high": Column(tr("to"), 9, PERCENT),
    "regression": Column(tr("Regression"), 14, PERCENT),
    "trees": Column(tr("Boosted trees"), 14, PERCENT),
    "note": Column(tr("Note"), 40),
}
_CONTRIBUTIONS = [
    *(Column(tr("Patient"), 14), Column(tr("Scan"), 16), Column(tr("Group"), 26)),
    *(Column(tr("Factor"), 32), Column(tr("Value"), 24), Column(tr("Contribution to the chance"), 17, "0.00%")),
]


def write_pregnancy_report(assessment: Assessment, row: int, path: Path, job: Job, stale: bool = False) -> None:
    """Of the scan in `row`, among the others of its pregnancy."""
    from reprodesk.engine.reports.pictures import plots_png, waterfall_png

    model = _model_of(assessment)
    scan = assessment.table.loc[row]
    scans = assessment.cohort.scans
    ids = {"patient": scan["patient_id"], "scan": scan["scan_id"]}
    why = reasons(assessment, row, job) if assessment.has_figure(row) else None
    growth = growth_charts(assessment.cohort, row)
    with workbook_at(path, job) as book:
        sheet = Sheet(book, tr("Assessment"), list(_SCANS.values()), assessment.simulated)
        sheet.title(tr("Patient {patient}, scan {scan}", **ids))
        sheet.heading(assessment.headline(row))
        for line in filter(None, (assessment.detail(row), scan["warnings"], scan["advice"])):
            sheet.line(line)
        _list_scans(sheet, assessment, stale, job, chosen=row)
        if growth:
            sheet.gap()
            sheet.picture(plots_png(growth), 1100, [GROWTH_NOTE])
        if why:
            pictures = Sheet(book, tr("Waterfalls"), [Column("", 61)] * 2, assessment.simulated, upright=True)
            pictures.title(tr("Why patient {patient}, scan {scan}, has this chance", **ids))
            pictures.footnote(why.advice)
            by_learner = {NAMES[name]: each for name, each in why.by_learner.items()}
            for name, each in {tr("The chance given"): why.answer, **by_learner}.items():
                job.check()
                pictures.picture(waterfall_png(each), 840, heading=f"{name}: {percent(each.prediction)}")
            paths = decision_paths(model, scans.loc[[row]], why.paths, tr("Decision paths"))
            pictures.picture(plots_png([paths]), 840, [paths.note])
            _contributions(book, assessment, [(row, why.answer)], "", job)
        about_sheet(book, [*describe(model).facts, *MEANINGS.items()], assessment.simulated)


def write_batch_report(assessment: Assessment, path: Path, job: Job, stale: bool = False) -> None:
    model = _model_of(assessment)
    answered = assessment.table.index[assessment.table["reason"] == ""]
    rows = answered[-MOST_EXPLAINED:]
    explained: list[Explanation] = []
    for start in range(0, len(rows), _A_BATCH):
        job.report(tr("Explaining each scan"), start / len(rows))
        explained += explanations(model, assessment.cohort.scans.loc[rows[start : start + _A_BATCH]], job)
    with workbook_at(path, job) as book:
        sheet = Sheet(book, tr("Scans"), list(_SCANS.values()), assessment.simulated)
        sheet.title(tr("Chance of a viable pregnancy at 11 to 14 weeks, scan by scan"))
        _list_scans(sheet, assessment, stale, job)
        counts = {"count": len(rows), "total": len(answered)}
        cut = tr("The last {count:,} of {total:,} scans. Export a pregnancy to see any other.", **counts)
        warning = cut if len(rows) < len(answered) else ""
        _contributions(book, assessment, zip(rows, explained, strict=True), warning, job)
        about_sheet(book, [*describe(model).facts, *MEANINGS.items()], assessment.simulated)


def _model_of(assessment: Assessment) -> Model:
    if assessment.model is None:
        raise Refusal(tr("No model is in use yet"))
    return assessment.model


def _list_scans(sheet: Sheet, assessment: Assessment, stale: bool, job: Job, chosen: int | None = None) -> None:
    about_model = [describe(_model_of(assessment)).plain_with_warnings]
    if stale:
        about_model.append(tr("The data has changed since it was trained."))
    sheet.footnote(" ".join(about_model))
    sheet.footnote(disclaimer())
    sheet.gap()
    sheet.header(frozen=chosen is None)
    scans = assessment.cohort.scans
    table = assessment.table

    shown = pd.DataFrame({name: table[name] if name in table else column(scans, name) for name in _SCANS})
    shown["weeks"] = column(scans, "ga_lmp").map(weeks_and_days, na_action="ignore")
    shown["scan_date"] = shown["scan_date"].map(date_text, na_action="ignore")
    shown["fetal_heart"] = hearts_in_words(scans).replace("", None)
    for row, values in enumerate(shown.itertuples(index=False)):
        if row % 200 == 0:
            job.report(tr("Writing the report"), row / len(table))
        sheet.values(values, bold=row == chosen, ruled=True)


def _contributions(
    book: Workbook, assessment: Assessment, explained: Iterable[tuple[int, Explanation]], warning: str, job: Job
) -> None:
    sheet = Sheet(book, tr("Contributions"), _CONTRIBUTIONS, assessment.simulated)
    sheet.title(tr("The baseline and each factor's SHAP contribution add up to the chance"))
    if warning:
        sheet.warning(warning)
    sheet.header()
    for row, why in explained:
        job.check()
        ids = assessment.table.loc[row, ["patient_id", "scan_id"]].tolist()
        lines = [(tr("Baseline"), why.base_label, "", why.base)]
        lines += [(each.group, each.label, each.shown, each.shap) for each in why.contributions]
        lines.append((tr("Total"), tr("Chance"), "", why.prediction))
        for number, line in enumerate(lines, 1):
            sheet.values([*ids, *line], bold=number == len(lines), ruled=number == 1)
