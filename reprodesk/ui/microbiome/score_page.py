"""Each patient's chance, what stands behind it, and why."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QLayout, QLineEdit, QWidget

from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import percent
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.model.description import MEANINGS, condition_text
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.microbiome.scoring.explanation import STARTING_POINT, explain
from reprodesk.engine.microbiome.scoring.report import write_report
from reprodesk.engine.microbiome.scoring.scores import UNSEEN_TO_WARN, Scores, headline, on_prevalence, score
from reprodesk.ui.charts.waterfall import Waterfall
from reprodesk.ui.microbiome import SECTION
from reprodesk.ui.pages.page import Page
from reprodesk.ui.sections import EVIDENCE
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.widgets import STRETCH, Notice, across, button, caption, down, label, panel, split, tip

_HEADINGS = {
    "patient_id": Heading(tr("Patient")),
    "chance": Heading(tr("Chance"), MEANINGS[tr("Chance")], True),
    "evidence": Heading(tr("Evidence"), tr("What stands behind the score, or why there is none.")),
    "unseen_share": Heading(tr("Never seen"), MEANINGS[tr("Never seen")], True),
    "recorded": Heading(tr("Recorded as"), tr("The diagnosis in the data.")),
}
_KEYS = list(_HEADINGS)
_PADDING = 22
_WIDEST_ID = 260


class ScorePage(Page[Cohort, Model]):
    def build(self) -> QLayout:
        self.scores: Scores | None = None
        self._patient_id = ""
        self.search = QLineEdit(placeholderText=tr("Any part of an ID"), clearButtonEnabled=True)
        self.search.setFixedWidth(170)
        self.search.textChanged.connect(self._filter)
        self._prevalences: dict[str, float] = {}  # as set, by the diagnosis
        self.prevalence = QDoubleSpinBox(minimum=0.1, maximum=99.9, decimals=1, suffix=" %")
        self.prevalence.setKeyboardTracking(False)
        self.prevalence.setToolTip(
            tip(tr("How many in 100 have the diagnosis, among patients who are tested as these are."))
        )
        self.prevalence.valueChanged.connect(self._set_prevalence)
        self.table, self.waterfall = FrameTable(tr("Patients and their chances")), Waterfall()
        self.table.row_chosen.connect(self._show_patient)
        self.headline, self.note, self.model_line = label(role="headline"), label(), label(role="faint")
        self.footnote = label(role="faint")
        self.warning = Notice(
            "warning", button(tr("See the e&vidence"), lambda: self.act.go_to.emit(self.study, EVIDENCE.title))
        )
        self.export = button(tr("&Export to Excel…"), lambda: self._export([self.table.chosen]))
        self.export_all = button(tr("Export &all patients…"), lambda: self._export(range(len(self.table.frame))))
        more = button(tr("&Import new patients…"), lambda: self.act.import_files(self.study, (), SECTION.answer_page))
        why = panel(down(self.headline, self.note, (self.waterfall, 1), self.footnote))
        finding = caption(tr("Find &patient"), self.search), self.search
        setting = caption(tr("Preva&lence"), self.prevalence), self.prevalence
        return down(
            across(*finding, *setting, STRETCH, more, self.export_all, self.export),
            self.warning,
            (split(Qt.Orientation.Horizontal, (self.table, 8), (why, 9)), 1),
            self.model_line,
        )

    def refresh(self) -> QWidget:
        cohort, model = self.snapshot.data, self.snapshot.model
        self.workspace.worker.drop((self, "scores"))
        if self.scores and self.scores.cohort is not cohort:
            self._patient_id = ""  # so that a patient who has just been imported comes to the front
        self.scores = None
        self.table.clear()
        self.search.clear()
        self._show_patient()
        if cohort is None or model is None:
            return self.start if cohort is None else self.untrained
        described = self.store.study.describe(model)
        condition = condition_text(model.card.condition)
        self.model_line.setText(tr("{model} A case is: {condition}.", model=described.line, condition=condition))
        verdict = model.verdict.headline if model.verdict else described.verdict
        self.warning.say("" if model.has_evidence else tr("{verdict} So no patient is scored.", verdict=verdict))
        prevalence = self._prevalences.get(model.card.condition)
        with QSignalBlocker(self.prevalence):
            self.prevalence.setValue(100 * (prevalence or model.scorer.base_rate))
        self.workspace.worker.run(
            lambda job: score(model, cohort, job, prevalence), self._show, quick=True, topic=(self, "scores")
        )
        return self.content

    def _set_prevalence(self, percentage: float) -> None:
        if scores := self.scores:
            self._prevalences[scores.model.card.condition] = percentage / 100
            self._show(replace(scores, prevalence=percentage / 100))

    def _show(self, scores: Scores) -> None:
        self.scores, rows = scores, scores.table.to_dict("records")

        def cell(row: int, column: int) -> Cell:
            key, note = _KEYS[column], rows[row]["note"]
            value = rows[row][key]
            if key == "evidence":
                return Cell(value, note, "" if scores.has_figure(row) else "warning")
            if isinstance(value, str):
                return Cell(value)
            if is_missing(value):
                return Cell("–", note, "faint")
            if key == "chance":
                return Cell(percent(value), note, "strong")
            return Cell(percent(value) if value else "0%", tone="warning" if value > UNSEEN_TO_WARN else "")

        self.table.show_frame(scores.table[_KEYS], list(_HEADINGS.values()), cell)
        self.table.fit_columns()
        self._fit_ids(scores.cohort.patients)
        if typed_meanwhile := self.search.text():
            self._filter(typed_meanwhile)
        else:
            self.show_record(self._patient_id)

    def _fit_ids(self, patient_ids: Sequence[str]) -> None:
        """The table measures only its first rows, and new patients often come last."""
        needed = max(map(self.table.fontMetrics().horizontalAdvance, patient_ids)) + _PADDING
        self.table.setColumnWidth(0, max(self.table.columnWidth(0), min(needed, _WIDEST_ID)))

    def show_record(self, patient_id: str) -> None:
        """Failing that patient, the last with no diagnosis, who is presumably the one to be scored."""
        self._patient_id = patient_id
        self.search.clear()
        if scores := self.scores:
            waiting = scores.table.index[scores.table["recorded"] == ""]
            self.table.choose(scores.row_of(patient_id) if patient_id in scores.cohort.patients else [0, *waiting][-1])
            self._show_patient()

    def _filter(self, text: str) -> None:
        self.table.filter(text.strip(), 0)
        if self.table.chosen is None:
            self.table.selectRow(0)
        self._show_patient()

    def _show_patient(self) -> None:
        scores, patient = self.scores, self.table.chosen
        self.workspace.worker.drop(self)
        self.waterfall.show_explanation(None)  # never one patient's bars under another's name
        self.export_all.setEnabled(scores is not None)
        self.prevalence.setEnabled(scores is not None and scores.model.has_evidence)
        self.export.setEnabled(scores is not None and patient is not None)
        if scores is None or patient is None:
            self.headline.setText(tr("No patient matches.") if scores else "")
            self.note.clear()
            self.footnote.clear()
            return
        self._patient_id = scores.cohort.patients[patient]
        self.headline.setText(headline(scores, patient))
        has_figure = scores.has_figure(patient)
        note = scores.table.at[patient, "note"]
        self.note.setText(f"{on_prevalence(scores)} {note}".strip() if has_figure else note)
        self.footnote.setText(STARTING_POINT if has_figure else "")
        if has_figure:
            self.workspace.worker.run(
                lambda _: explain(scores, patient), self.waterfall.show_explanation, quick=True, topic=self
            )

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
