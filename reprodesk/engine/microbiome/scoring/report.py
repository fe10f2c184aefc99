"""The Excel report of one patient's score, or of many."""

from collections.abc import Sequence
from pathlib import Path

from openpyxl import Workbook

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import disclaimer
from reprodesk.engine.microbiome.model.description import MEANINGS, condition_text, describe
from reprodesk.engine.microbiome.scoring.explanation import STARTING_POINT, explain
from reprodesk.engine.microbiome.scoring.scores import Scores, headline, on_prevalence
from reprodesk.engine.reports.waterfall import Explanation
from reprodesk.engine.reports.workbook import PERCENT, Column, Sheet, about_sheet, workbook_at

MOST_EXPLAINED = 60
MOST_TAXA = 40
_SCORES = {
    "patient_id": Column(tr("Patient"), 18),
    "chance": Column(tr("Chance"), 11, PERCENT),
    "status": Column(tr("Result##of scoring"), 20),
    "site": Column(tr("Scored from"), 15),
    "unseen_share": Column(tr("Unfamiliar taxa"), 16, PERCENT),
    "note": Column(tr("Note"), 66),
}
_CONTRIBUTIONS = [
    *(Column(tr("Patient"), 18), Column(tr("Group"), 18), Column(tr("Taxon"), 46)),
    *(Column(tr("Share of the sample"), 16, "0.000%"), Column(tr("Contribution to the chance"), 17, "0.00%")),
]


def write_report(scores: Scores, patients: Sequence[int], path: Path, job: Job) -> None:
    described = describe(scores.model)
    condition = condition_text(scores.model.card.condition)
    with workbook_at(path, job) as book:
        sheet = Sheet(book, tr("Scores"), list(_SCORES.values()), scores.simulated)
        sheet.title(tr("Microbiome score") if len(patients) == 1 else tr("Microbiome scores"))
        if len(patients) == 1:
            sheet.heading(headline(scores, patients[0]))
        sheet.line(tr("The diagnosis is: {condition}.", condition=condition))
        if scores.model.has_evidence:
            sheet.line(on_prevalence(scores))
        (sheet.line if scores.model.has_evidence else sheet.warning)(described.plain_with_warnings)
        sheet.line(disclaimer())
        sheet.gap()
        sheet.header()
        for values in scores.table.loc[list(patients), list(_SCORES)].itertuples(index=False):
            job.check()
            sheet.values(values, ruled=True)
        if scored := [patient for patient in patients if scores.has_figure(patient)]:
            undiagnosed_first = sorted(scored, key=lambda patient: scores.table.at[patient, "recorded"] != "")
            _reasons(book, scores, undiagnosed_first, job)
        about_sheet(book, [*described.facts, *MEANINGS.items()], scores.simulated)


def _reasons(book: Workbook, scores: Scores, patients: list[int], job: Job) -> None:
    from reprodesk.engine.reports.pictures import waterfall_png

    pictures = Sheet(book, tr("Waterfalls"), [Column("", 31)] * 4, scores.simulated, upright=True)
    pictures.title(tr("What makes up each chance"))
    numbers = Sheet(book, tr("Contributions"), _CONTRIBUTIONS, scores.simulated)
    numbers.title(tr("The baseline and what each taxon contributes add up to the chance"))
    if len(patients) > MOST_EXPLAINED:
        warning = tr(
            "Only {most} of {count:,} patients, starting with those who have no diagnosis. "
            "Export a patient to see any other.",
            most=MOST_EXPLAINED,
            count=len(patients),
        )
        pictures.warning(warning)
        numbers.warning(warning)
    numbers.header()
    for done, patient in enumerate(patients[:MOST_EXPLAINED]):
        job.report(tr("Explaining each patient"), done / min(len(patients), MOST_EXPLAINED))
        explanation = explain(scores, patient)
        row = scores.table.loc[patient]
        notes = list(filter(None, [row["note"], on_prevalence(scores), STARTING_POINT]))
        pictures.picture(waterfall_png(explanation), 840, notes, headline(scores, patient))
        _itemise(numbers, row["patient_id"], explanation)


def _itemise(sheet: Sheet, patient_id: str, explanation: Explanation) -> None:
    ordered = sorted(explanation.contributions, key=lambda each: -abs(each.shap))
    sheet.values(
        [patient_id, tr("Baseline##of a waterfall"), explanation.base_label, None, explanation.base], ruled=True
    )
    for each in ordered[:MOST_TAXA]:
        sheet.values([patient_id, each.group, each.label, each.value, each.shap])
    if rest := ordered[MOST_TAXA:]:
        others = tr("{count:,} other taxa", count=len(rest))
        sheet.values([patient_id, "", others, None, sum(each.shap for each in rest)])
    sheet.values([patient_id, tr("Total"), explanation.prediction_label, None, explanation.prediction], bold=True)
