"""Pick a pregnancy or type in a scan; see its chance, why, and its growth."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.scan.assessing import entry
from reprodesk.engine.scan.assessing.assessment import Assessment, assess
from reprodesk.engine.scan.assessing.report import write_batch_report, write_pregnancy_report
from reprodesk.engine.scan.assessing.search import PregnancyIndex, pregnancy_line
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.model.description import not_offered
from reprodesk.engine.scan.model.trained import Model
from reprodesk.ui.finder import Finder
from reprodesk.ui.pages.page import Page
from reprodesk.ui.scan.scan_form import ScanForm
from reprodesk.ui.scan.scans_table import ScansTable
from reprodesk.ui.scan.why_tabs import WhyTabs
from reprodesk.ui.widgets import STRETCH, Notice, across, button, caption, down, label, tip

_NEW = tr("A new patient's scan")


class AssessPage(Page[Cohort, Model]):
    def build(self) -> QLayout:
        self.assessment: Assessment | None = None
        self._index: PregnancyIndex | None = None
        self._name = ""  # of the pregnancy shown; none while a new patient is typed in
        self.finder = Finder(tr("Patient ID"))
        self.finder.setFixedWidth(150)
        self.finder.found.connect(self.show_record)
        self.finder.missed.connect(self._missed)
        self.steps = {
            -1: self._stepper("‹", tr("Previous pregnancy"), QKeySequence("Alt+Left"), -1),
            1: self._stepper("›", tr("Next pregnancy"), QKeySequence("Alt+Right"), 1),
        }
        self.add_scan = button(tr("Add &today's scan"), self._add_scan)
        self.amend = button(tr("&Change the scan"), self._reopen_form)
        self.export = button(tr("&Export to Excel…"), self._export)
        self.export_all = button(tr("E&xport all…"), self._export_all)
        self.about, self.headline, self.detail = label(role="faint"), label(role="title"), label()
        self.warning, self.cautions, self.model_line = Notice("warning"), Notice("warning"), label(role="faint")
        self.form, self.table, self.why = ScanForm(), ScansTable(), WhyTabs(self.workspace.worker)
        self.form.hide()
        self.form.edited.connect(self._await_typing)
        self.form.submitted.connect(self._assess_typed)
        self.form.closed.connect(self._show_usual)
        self.table.row_chosen.connect(self._show_chosen)
        tools = across(
            *(caption(tr("Find &patient"), self.finder), self.finder, *self.steps.values(), self.add_scan),
            *(button(tr("&New patient"), self._new_patient), self.amend, STRETCH, self.export, self.export_all),
        )
        answer = down(self.about, self.table, self.headline, self.detail, self.cautions, (self.why, 1))
        answer.setSpacing(4)
        return down(tools, self.warning, (across(self.form, (answer, 1)), 1), self.model_line)

    def _stepper(self, sign: str, name: str, keys: QKeySequence, step: int) -> QPushButton:
        made = button(sign, lambda: self._step(step))
        made.setAccessibleName(name)
        made.setToolTip(f"{name} ({keys.toString(QKeySequence.SequenceFormat.NativeText)})")
        made.setShortcut(keys)
        made.setFixedWidth(34)
        return made

    def _step(self, step: int) -> None:
        if other := self._index and self._index.beside(self._name, step):
            self.show_record(other)

    def refresh(self) -> QWidget:
        cohort, model = self.snapshot.data, self.snapshot.model
        self._index = None
        self.workspace.worker.drop((self, "index"))
        self.form.hide()
        self._clear("")
        if model is None:
            return self.untrained if cohort else self.start
        self._describe(model, cohort)
        for each in (self.finder, self.export_all):
            each.setEnabled(cohort is not None)
        if cohort:
            self.workspace.worker.run(
                lambda _: PregnancyIndex(cohort), self._indexed, quick=True, topic=(self, "index")
            )
        else:
            self._new_patient()
        return self.content

    def _describe(self, model: Model, cohort: Cohort | None) -> None:
        described, verdict = self.store.study.describe(model), model.verdict
        standing = verdict.headline if verdict else described.verdict
        origin = tr("Model of {date}, from {size}.", date=date_text(described.trained_on), size=described.data_size)
        self.model_line.setText(f"{origin} {standing}")
        self.model_line.setToolTip(tip(described.paragraph))
        warnings = [described.verdict] * bool(verdict and verdict.unfit)
        # That one is true of nearly every model, and a standing banner would hide the others.
        warnings += [each for each in described.warnings if each != not_offered(model)]
        if model.card.simulated and not (cohort and cohort.simulated):
            warnings.append(tr("This model learned from simulated scans. It is not for clinical use."))
        elif self.snapshot.is_stale(model):
            warnings.append(tr("The data has changed since this model was trained."))
        self.warning.say(" ".join(warnings))

    def _indexed(self, index: PregnancyIndex) -> None:
        self._index, self.finder.matching = index, index.matching
        self._show_usual()

    def _show_usual(self) -> None:
        if self._index:
            self.show_record(self._name if self._name in self._index else self._index.suggested)
        else:
            self._new_patient()

    def _turn_to(self, name: str) -> None:
        self._name = name
        self.finder.show_current(name)
        self.add_scan.setEnabled(bool(name))
        for step, each in self.steps.items():
            each.setEnabled(bool(self._index and self._index.beside(name, step)))

    def _clear(self, message: str) -> None:
        """No number may stay on screen beside another patient's ID, or beside values that have since been changed."""
        self.workspace.worker.drop(self)
        self.assessment = None
        self.amend.hide()
        self.table.hide()
        self.table.clear()
        self.why.clear_scan()
        self.cautions.say()
        for each, text in ((self.about, ""), (self.headline, ""), (self.detail, message)):
            each.setText(text)
        self.export.setEnabled(False)

    def _missed(self, text: str) -> None:
        self.form.hide()
        self._clear(tr('No patient matches "{text}".', text=shortened(text)))

    def show_record(self, name: str) -> None:
        self.form.hide()
        self._clear("")
        self._turn_to(name)
        if self._index and name not in self._index:  # stored evidence may name one who has since gone
            self._turn_to("")
            self._missed(name)
        elif index := self._index:
            self._assess(lambda _: index.pregnancy(name), self._clear)

    def _assess(self, scans: Callable[[Model], Cohort], refused: Callable[[str], object]) -> None:
        if model := self.snapshot.model:
            self.workspace.worker.run(
                lambda job: assess(model, scans(model), job), self._show, quick=True, topic=self, refused=refused
            )

    def _show(self, assessment: Assessment) -> None:
        self.assessment = assessment
        if not self.form.isHidden():  # the charts need its room
            self.amend.show()
            self.amend.setFocus()
            self.form.hide()
        patient = tr("Patient {name}", name=self._name)
        self.about.setText(f"{patient}  ·  {pregnancy_line(assessment.cohort)}" if self._name else _NEW)
        self.table.show_scans(assessment)
        self.table.show()
        self.table.choose(assessment.table.index[-1])

    def _show_chosen(self) -> None:
        assessment, row = self.assessment, self.table.chosen
        if assessment and row is not None:
            self.headline.setText(assessment.headline(row))
            self.detail.setText(assessment.detail(row))
            self.cautions.say(assessment.table.at[row, "cautions"])
            self.why.show_scan(assessment, row)
            self.export.setEnabled(True)

    @property
    def _pregnancy(self) -> Cohort | None:
        return self._index.pregnancy(self._name) if self._index and self._name else None

    def _add_scan(self) -> None:
        if pregnancy := self._pregnancy:
            self.finder.show_current(self._name)
            self._start_typing(
                tr("Today's scan of patient {name}", name=shortened(self._name, 24)), entry.carried_over(pregnancy)
            )

    def _new_patient(self) -> None:
        self._turn_to("")
        self._start_typing(_NEW, {})

    def _start_typing(self, title: str, known: dict[str, str]) -> None:
        if model := self.snapshot.model:
            self.form.start(title, entry.form_fields(model), known)
            self._await_typing()

    def _reopen_form(self) -> None:
        self.form.open()
        self._await_typing()

    def _await_typing(self) -> None:
        self.form.problem.say()
        self._clear(tr("Fill in the scan, and press Assess."))

    def _assess_typed(self) -> None:
        texts, pregnancy = self.form.texts, self._pregnancy
        self._await_typing()
        self._assess(lambda model: entry.with_typed_scan(model, texts, pregnancy), self.form.problem.say)

    def _export(self) -> None:
        if assessment := self.assessment:
            row, stale = self.table.chosen, self.snapshot.is_stale(assessment.model)
            name = tr("Scan of {name}.xlsx", name=self._name) if self._name else tr("Scan of a new patient.xlsx")
            self.act.save(
                tr("Export this pregnancy"),
                tr("Excel workbook"),
                name,
                lambda path, job: write_pregnancy_report(assessment, row, path, job, stale),
            )

    def _export_all(self) -> None:
        cohort, model = self.snapshot.data, self.snapshot.model
        if cohort and model:
            stale = self.snapshot.is_stale(model)
            self.act.save(
                tr("Export every scan"),
                tr("Excel workbook"),
                tr("All scans.xlsx"),
                lambda path, job: write_batch_report(assess(model, cohort, job), path, job, stale),
            )
