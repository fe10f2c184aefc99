"""Each patient's chance, what stands behind it, and why."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QLayout, QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import percent, shortened
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.model.description import MEANINGS
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.microbiome.records.prevalence import keep_prevalence, prevalence_for
from reprodesk.engine.microbiome.scoring.explanation import STARTING_POINT, explain
from reprodesk.engine.microbiome.scoring.report import write_report
from reprodesk.engine.microbiome.scoring.scores import UNSEEN_TO_WARN, Scores, score
from reprodesk.ui.charts.waterfall import Waterfall
from reprodesk.ui.microbiome import SECTION
from reprodesk.ui.pages.model_line import ModelLine
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pieces import Card, ChanceCard, as_link
from reprodesk.ui.tables.badges import BadgeDelegate, badge_cell
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.widgets import STRETCH, Notice, across, button, caption, down, label, panel, tip

_HEADINGS = {
    "patient_id": Heading(tr("Patient")),
    "recorded": Heading(tr("Recorded as"), tr("The diagnosis in the data.")),
    "status": Heading(tr("Result##of scoring"), tr("What stands behind the score, or why there is none.")),
    "chance": Heading(tr("Chance"), MEANINGS[tr("Chance")], True),
    "unseen_share": Heading(tr("Unfamiliar taxa"), MEANINGS[tr("Unfamiliar taxa")], True),
}
_KEYS = list(_HEADINGS)
_PADDING = 22
_WIDEST_ID = 260


class ScorePage(Page[Cohort, Model]):
    """The page that lists the patients, and gives the chosen one's chance or the reason for none."""

    def build(self) -> QLayout:
        self.scores: Scores | None = None
        self._patient_id = ""
        self.title = label(role="title", wrap=False)
        more = button(
            tr("&Import new patients…"), lambda: self.act.import_files(self.study, (), SECTION.answer_page), main=True
        )
        self.export = button(tr("&Export to Excel…"), lambda: self._export([self.table.chosen]))
        self.warning = Notice("warning")
        self.model_line = ModelLine(self.act, self.study)
        return down(
            across(self.title, STRETCH, self.export, more),
            self._answer(),
            self.warning,
            (self._cards(), 1),
            self.model_line,
        )

    def _answer(self) -> QWidget:
        self.prevalence = QDoubleSpinBox(minimum=0.1, maximum=99.9, decimals=1, suffix=" %")
        self.prevalence.setKeyboardTracking(False)
        self.prevalence.setToolTip(
            tip(tr("How many in 100 have the diagnosis, among patients who are tested as these are."))
        )
        self.prevalence.valueChanged.connect(self._set_prevalence)
        self._setting = panel(across(caption(tr("Preva&lence"), self.prevalence), self.prevalence))
        self.card = ChanceCard(self._setting)
        return self.card

    def _cards(self) -> QLayout:
        self.table = FrameTable(tr("Patients and their chances"))
        self.table.setProperty("bare", True)
        self.table.setItemDelegate(BadgeDelegate(self.table))
        self.table.row_chosen.connect(self._show_patient)
        self.export_all = button(tr("Export &all patients…"), lambda: self._export(range(len(self.table.frame))))
        patients = Card((self.table, 1), title=tr("Patients"), beside=(as_link(self.export_all),))
        self.waterfall = Waterfall()
        self.why = Card((self.waterfall, 1), label(STARTING_POINT, "faint"), title=tr("Why"))
        return across((patients, 11), (self.why, 10))

    def refresh(self) -> QWidget:
        cohort = self.snapshot.data
        model = self.snapshot.model
        self.workspace.worker.drop((self, "scores"))
        if self.scores and self.scores.cohort is not cohort:
            self._patient_id = ""  # so that a patient who has just been imported comes to the front
        self.scores = None
        self.table.clear()
        self._show_patient()
        if cohort is None or model is None:
            return self.start if cohort is None else self.untrained
        described = self.store.study.describe(model)
        may_train = self.snapshot.is_stale(model) and not model.has_evidence
        self.model_line.say(described.plain_with_warnings, may_train, has_evidence=True)
        prevalence = prevalence_for(self.store, model)
        with QSignalBlocker(self.prevalence):
            self.prevalence.setValue(100 * prevalence)
        self.workspace.worker.run(
            lambda job: score(model, cohort, job, prevalence), self._show, quick=True, topic=(self, "scores")
        )
        return self.content

    def _set_prevalence(self, percentage: float) -> None:
        if scores := self.scores:
            self._show(replace(scores, prevalence=percentage / 100))
            self.workspace.sign()
            try:  # not through `workspace.write`, after which every patient would be scored again
                keep_prevalence(self.store, scores.model, percentage / 100)
            except Refusal as refusal:
                self.workspace.worker.refused.emit(str(refusal))

    def _show(self, scores: Scores) -> None:
        self.scores = scores
        rows = scores.table.to_dict("records")

        def cell(row: int, column: int) -> Cell:
            key = _KEYS[column]
            note = rows[row]["note"]
            value = rows[row][key]
            if key == "status":
                return Cell(value, note) if scores.has_figure(row) else badge_cell(value, "warning", note)
            if isinstance(value, str):
                return Cell(value)
            if is_missing(value):
                return Cell("–", note, "faint")
            if key == "chance":
                return Cell(percent(value), note, "strong")
            return Cell(percent(value) if value else "0%", tone="warning" if value > UNSEEN_TO_WARN else "")

        self.table.show_frame(scores.table[_KEYS], list(_HEADINGS.values()), cell)
        self.table.fit_columns(narrow=True)
        self._fit_ids(scores.cohort.patients)
        self.show_record(self._patient_id)

    def _fit_ids(self, patient_ids: Sequence[str]) -> None:
        """The table measures only its first rows, and new patients often come last."""
        needed = max(map(self.table.fontMetrics().horizontalAdvance, patient_ids)) + _PADDING
        self.table.setColumnWidth(0, max(self.table.columnWidth(0), min(needed, _WIDEST_ID)))

    def show_record(self, patient_id: str) -> None:
        """Failing that patient, the last with no diagnosis, who is presumably the one to be scored."""
        self._patient_id = patient_id
        if scores := self.scores:
            waiting = scores.table.index[scores.table["recorded"] == ""]
            self.table.choose(
                scores.row_of(patient_id) if patient_id in scores.cohort.patients else max(waiting, default=0)
            )
            self._show_patient()

    def _show_patient(self) -> None:
        scores = self.scores
        patient = self.table.chosen
        self.workspace.worker.drop(self)
        self.waterfall.show_explanation(None)  # never one patient's bars under another's name
        self.export_all.setEnabled(scores is not None)
        self.export.setEnabled(scores is not None and patient is not None)
        self._setting.setVisible(scores is not None and scores.model.has_evidence)
        self.warning.say()
        if scores is None or patient is None:
            self.title.clear()
            self.card.show_reason("")
            return
        self._patient_id = scores.cohort.patients[patient]
        self.title.setText(tr("Patient {name}", name=shortened(self._patient_id)))
        self.why.setVisible(scores.has_figure(patient))
        if scores.has_figure(patient):
            self._show_chance(scores, patient)
        else:
            self._show_reason(scores, patient)

    def _show_chance(self, scores: Scores, patient: int) -> None:
        row = scores.table.loc[patient]
        self.card.show_chance(tr("Chance of {diagnosis}", diagnosis=shortened(row["diagnosis"])), row["chance"])
        self.card.explain(scores.basis(patient))
        self.warning.say(scores.cautions(patient))
        self.workspace.worker.run(
            lambda _: explain(scores, patient), self.waterfall.show_explanation, quick=True, topic=self
        )

    def _show_reason(self, scores: Scores, patient: int) -> None:
        if scores.model.has_evidence:
            row = scores.table.loc[patient]
            self.card.show_reason(tr("No score. {reason}", reason=row["status"]), "warning")
            self.card.explain(row["note"])
        else:
            self.card.show_reason(tr("No patient can be scored"), "warning")
            self.card.explain(self.store.study.describe(scores.model).plain_verdict)

    def _export(self, patients: Sequence[int]) -> None:
        if scores := self.scores:
            name = tr("Microbiome scores")
            if len(patients) == 1:
                name = tr("Microbiome score of {patient}", patient=scores.cohort.patients[patients[0]])
            self.act.save(
                tr("Export to Excel"),
                tr("Excel workbook"),
                f"{name}.xlsx",
                lambda path, job: write_report(scores, patients, path, job),
            )
