"""The Excel report of one patient's score, or of many."""

from collections.abc import Sequence
from pathlib import Path

from openpyxl import Workbook

from reprodesk.engine.jobs import Job
from reprodesk.engine.microbiome.description import MEANINGS, describe
from reprodesk.engine.microbiome.scoring import Scores, explain, headline
from reprodesk.engine.reports.waterfall import Explanation
from reprodesk.engine.reports.workbook import PERCENT, Column, Sheet, about_sheet, workbook_at
from reprodesk.engine.text import disclaimer

MOST_EXPLAINED, MOST_TAXA = 60, 40
_SCORES = {
    "patient_id": Column("Patient", 18),
    "chance": Column("Chance", 11, PERCENT),
    "evidence": Column("Evidence", 17),
    "site": Column("Scored from", 15),
    "unseen_share": Column("Never seen", 13, PERCENT),
    "note": Column("Note", 66),
}
_CONTRIBUTIONS = [
    *(Column("Patient", 18), Column("Group", 18), Column("Taxon", 46)),
    *(Column("Share of the sample", 16, "0.000%"), Column("Contribution to the chance", 17, "0.00%")),
]


def write_report(scores: Scores, patients: Sequence[int], path: Path, job: Job) -> None:
    described = describe(scores.model)
    with workbook_at(path, job) as book:
        sheet = Sheet(book, "Scores", list(_SCORES.values()), scores.simulated)
        sheet.title("Microbiome score" if len(patients) == 1 else "Microbiome scores")
        if len(patients) == 1:
            sheet.heading(headline(scores, patients[0]))
        sheet.line(f"{described.line} A case is {scores.model.card.condition}.")
        (sheet.line if scores.model.has_evidence else sheet.warning)(described.verdict)
        sheet.line(disclaimer())
        sheet.gap()
        sheet.header()
        for values in scores.table.loc[list(patients), list(_SCORES)].itertuples(index=False):
            job.check()
            sheet.values(values, ruled=True)
        if scored := [patient for patient in patients if patient in scores.inputs]:
            _reasons(book, scores, scored, job)
        about_sheet(book, [*described.facts, *MEANINGS.items()], scores.simulated)


def _reasons(book: Workbook, scores: Scores, patients: list[int], job: Job) -> None:
    from reprodesk.engine.reports.pictures import waterfall_png  # matplotlib is slow to load

    pictures = Sheet(book, "Waterfalls", [Column("", 31)] * 4, scores.simulated, upright=True)
    pictures.title("What makes up each chance")
    numbers = Sheet(book, "Contributions", _CONTRIBUTIONS, scores.simulated)
    numbers.title("SHAP contributions: the baseline and the taxa add up to the chance")
    if len(patients) > MOST_EXPLAINED:
        warning = f"The first {MOST_EXPLAINED} of {len(patients):,} patients. Export a patient to see any other."
        pictures.warning(warning)
        numbers.warning(warning)
    if not scores.model.has_evidence:
        numbers.warning(describe(scores.model).verdict)
    numbers.header()
    for done, patient in enumerate(patients[:MOST_EXPLAINED]):
        job.report("Explaining each patient", done / min(len(patients), MOST_EXPLAINED))
        explanation, row = explain(scores, patient), scores.table.loc[patient]
        notes = [row["note"]] if row["note"] else []
        pictures.picture(waterfall_png(explanation), 840, notes, headline(scores, patient))
        _itemise(numbers, row["patient_id"], explanation)


def _itemise(sheet: Sheet, patient_id: str, explanation: Explanation) -> None:
    ordered = sorted(explanation.contributions, key=lambda each: -abs(each.shap))
    sheet.values([patient_id, "Baseline", explanation.base_label, None, explanation.base], ruled=True)
    for each in ordered[:MOST_TAXA]:
        sheet.values([patient_id, each.group, each.label, each.value, each.shap])
    if rest := ordered[MOST_TAXA:]:
        sheet.values([patient_id, "", f"{len(rest):,} other taxa", None, sum(each.shap for each in rest)])
    sheet.values([patient_id, "Total", explanation.prediction_label, None, explanation.prediction], bold=True)
