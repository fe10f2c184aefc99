"""Register a pregnancy; type, correct and print its scans; see the answer, why, and the growth."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.scan.assessing import entry, printed
from reprodesk.engine.scan.assessing.assessment import Assessment, assess
from reprodesk.engine.scan.assessing.report import write_batch_report, write_pregnancy_report
from reprodesk.engine.scan.assessing.search import PregnancyIndex, pregnancy_line, pregnancy_name
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import FIELDS
from reprodesk.engine.scan.model.description import not_offered, worked_out
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.records import entering, keys
from reprodesk.engine.scan.records.entering import Entry, Held, Texts
from reprodesk.engine.scan.records.keys import ScanIds
from reprodesk.engine.study.store import Store
from reprodesk.ui import dialogs
from reprodesk.ui.pages.model_line import ModelLine
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pieces import Card, as_link, scrolling
from reprodesk.ui.print_preview import PrintPreview
from reprodesk.ui.scan.answer_card import AnswerCard
from reprodesk.ui.scan.scan_form import ScanForm
from reprodesk.ui.scan.scans_table import ScansTable
from reprodesk.ui.scan.why_cards import WhyCards
from reprodesk.ui.widgets import STRETCH, Notice, across, button, down, label, panel, tip

_PATIENT = FIELDS["patient_id"]
_NOBODY = tr("with no ID")


class AssessPage(Page[Cohort, Model]):
    """The page on which one pregnancy's scans are entered, and its chance is given."""

    def other_ways_to_start(self) -> list[QPushButton]:
        return [button(tr("&New patient"), self._new_patient)]

    def build(self) -> QLayout:
        self.assessment: Assessment | None = None
        self._index: PregnancyIndex | None = None
        self._name = ""  # of the pregnancy shown
        self._wanted_scan = ""  # the ID of the one to choose once it is shown, if not the last
        # While the form is in use, even if it is hidden behind a trial's answer: what to make of its boxes.
        self._entry_from: Callable[[Held, Texts], Entry] | None = None
        self.table = ScansTable()
        self.table.row_chosen.connect(self._show_chosen)
        self.form = ScanForm()
        self.form.hide()
        self.form.saved.connect(self._save)
        self.form.tried.connect(self._try)
        self.form.closed.connect(self._close_form)
        self.warning = Notice("warning")
        self.unsaved = Notice("problem", button(tr("B&ack to the form"), self._reopen_form))
        self.model_line = ModelLine(self.act, self.study)
        top = self._top()
        self.answer = panel(self._answer())
        self.scans = Card(self.table, self._scan_tools())
        self.scans.parts.setSpacing(0)
        self.why = WhyCards(self.workspace.worker)
        body = down(self.answer, self.scans, (self.form, 1), (self.why, 1))
        return down(top, self.warning, self.unsaved, (scrolling(body, tr("The pregnancy")), 1), self.model_line)

    def _top(self) -> QLayout:
        self.title = label(role="title", wrap=False)
        self.about = label(role="faint")
        self.about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.steps = {
            -1: self._stepper("‹", tr("Previous pregnancy"), QKeySequence("Alt+Left"), -1),
            1: self._stepper("›", tr("Next pregnancy"), QKeySequence("Alt+Right"), 1),
        }
        self.add_scan = button(tr("Add &today's scan"), self._add_scan, main=True)
        self.tools = panel(across(*self.steps.values(), button(tr("&New patient"), self._new_patient), self.add_scan))
        return across(self.title, (self.about, 1), self.tools)

    def _answer(self) -> QLayout:
        self.record = button(tr("&Record for her notes…"), self._print_record)
        self.for_her = button(tr("Page f&or her…"), self._print_for_her)
        self.for_her.setToolTip(tip(tr("For her latest scan, once nothing in it is blank or in doubt.")))
        printing = down(STRETCH, self.record, as_link(self.for_her), STRETCH)
        printing.setSpacing(0)
        self._printing = panel(printing)
        self.card = AnswerCard(self._printing)
        self.cautions = Notice("warning")
        self.advice = label(role="heading")
        return down(self.card, self.cautions, self.advice)

    def _scan_tools(self) -> QWidget:
        self.correct = as_link(button(tr("&Correct this scan"), self._correct))
        self.remove = as_link(button(tr("Re&move it"), self._remove))
        self.export = as_link(button(tr("&Export to Excel…"), self._export))
        self.export_all = as_link(button(tr("E&xport all…"), self._export_all))
        self.scan_tools = panel(across(self.correct, self.remove, STRETCH, self.export, self.export_all))
        return self.scan_tools

    def _stepper(self, sign: str, name: str, shortcut: QKeySequence, step: int) -> QPushButton:
        made = button(sign, lambda: self._step(step))
        made.setAccessibleName(name)
        made.setToolTip(f"{name} ({shortcut.toString(QKeySequence.SequenceFormat.NativeText)})")
        made.setShortcut(shortcut)
        made.setFixedWidth(34)
        return made

    def _step(self, step: int) -> None:
        if other := self._index and self._index.beside(self._name, step):
            self.show_record(other)

    def refresh(self) -> QWidget:
        cohort = self.snapshot.data
        self._index = None
        self.workspace.worker.drop((self, "index"))
        self._clear("")
        self._describe(self.snapshot.model, cohort)
        self.export_all.setEnabled(bool(cohort and self.snapshot.model))
        if self._entry_from and self.form.isHidden():  # the trial's answer was of data that has since changed
            self._reopen_form()
        if cohort:
            self.workspace.worker.run(
                lambda _: PregnancyIndex(cohort), self._indexed, quick=True, topic=(self, "index")
            )
        elif self.snapshot.model and not self._entry_from:
            self._new_patient()
        return self.content if cohort or self._entry_from else self.start

    def _describe(self, model: Model | None, cohort: Cohort | None) -> None:
        if model is None:
            words = tr("No model is in use. Scans are still saved, and checked against the criteria.")
            self.model_line.say(words, may_train=bool(cohort and cohort.eligible.any()), has_evidence=False)
            self.model_line.setToolTip("")
            self.warning.say()
            return
        described = self.store.study.describe(model)
        may_train = bool(cohort and cohort.eligible.any() and self.snapshot.is_stale(model))
        self.model_line.say(described.plain, may_train, has_evidence=cohort is not None)
        self.model_line.setToolTip(tip(described.plain_with_warnings))
        warnings = [described.plain_verdict] if model.verdict and model.verdict.unfit else []
        # Those two are true of nearly every model, and a standing banner would hide the others.
        warnings += [each for each in described.warnings if each not in (not_offered(model), worked_out(model))]
        if model.card.simulated and not (cohort and cohort.simulated):
            warnings.append(tr("This model learned from simulated scans. It is not for clinical use."))
        elif self.snapshot.is_stale(model):
            warnings.append(tr("The data has changed since this model was trained."))
        self.warning.say(" ".join(warnings))

    def _indexed(self, index: PregnancyIndex) -> None:
        self._index = index
        self._show_usual()

    def _show_usual(self) -> None:
        if self._index and self._name in self._index:
            self._show_pregnancy(self._name)
        elif self._index and not self._entry_from:
            self._show_pregnancy(self._index.suggested)

    def _turn_to(self, name: str) -> None:
        self._name = name
        for step, each in self.steps.items():
            each.setEnabled(bool(self._index and self._index.beside(name, step)))

    def _clear(self, message: str) -> None:
        """No number may stay on screen beside another patient's ID, or beside values that have since been changed."""
        self.workspace.worker.drop(self)
        self.assessment = None
        self.scans.hide()
        self.table.clear()
        self.why.clear_scan()
        self.cautions.say()
        self.advice.hide()
        self.title.clear()
        self.about.clear()
        self.card.show_reason("")
        self.card.explain(message)
        self.add_scan.setEnabled(False)
        self._offer_tools(False)

    def _offer_tools(self, offered: bool) -> None:
        self.scan_tools.setEnabled(offered)
        self._printing.setEnabled(offered)

    def _missed(self, text: str) -> None:
        self._turn_to("")
        self._clear(tr('No patient matches "{text}".', text=shortened(text)))

    def show_record(self, name: str) -> None:
        if self._entry_from and not dialogs.confirmed(self, tr("Discard the scan that is being typed?"), tr("Discard")):
            return
        self._end_typing()
        self._show_pregnancy(name)

    def _show_pregnancy(self, name: str) -> None:
        self._clear("")
        self._turn_to(name)
        model = self.snapshot.model
        if self._index and name not in self._index:  # stored evidence may name one who has since gone
            self._missed(name)
        elif index := self._index:
            self.workspace.worker.run(
                lambda job: assess(model, index.pregnancy(name), job), self._show, quick=True, topic=self
            )

    def _show(self, assessment: Assessment) -> None:
        self.assessment = assessment
        ids = keys.ids_of(assessment.cohort.scans)
        name = shortened(pregnancy_name(ids[0].patient, ids[0].pregnancy))
        self.title.setText(tr("Patient {name}", name=name))
        self.about.setText(pregnancy_line(assessment.cohort))
        self.add_scan.setEnabled(True)
        self.table.show_scans(assessment)
        self.scans.show()
        self.table.choose(next((row for row, each in enumerate(ids) if each.scan == self._wanted_scan), len(ids) - 1))
        self._wanted_scan = ""

    def _show_chosen(self) -> None:
        assessment = self.assessment
        row = self.table.chosen
        if assessment is None or row is None:
            return
        self.card.show_scan(assessment, row)
        self.cautions.say(assessment.table.at[row, "warnings"])
        self.advice.setText(assessment.table.at[row, "advice"])
        self.advice.setVisible(bool(self.advice.text()))
        self.why.show_scan(assessment, row)
        self._offer_tools(self._entry_from is None)
        self.remove.setVisible(entering.can_be_removed(self.snapshot, self._chosen_ids))
        self.for_her.setEnabled(printed.can_be_handed_to_her(assessment, row))
        self.export.setEnabled(assessment.model is not None)

    @property
    def _chosen_ids(self) -> ScanIds:
        assert self.assessment
        return keys.ids_of(self.assessment.cohort.scans)[self.table.chosen]

    def _new_patient(self) -> None:
        def register(snapshot: Held, texts: Texts) -> Entry:
            return entering.register(
                snapshot, texts[_PATIENT], {each: texts[each] for each in texts if each != _PATIENT}
            )

        self._turn_to("")
        self._clear("")
        self._faces.setCurrentWidget(self.content)
        self._start_typing(tr("A new patient's scan"), {}, register, asks_who=True)

    def _add_scan(self) -> None:
        if self._index:
            ids = self._chosen_ids
            self._start_typing(
                tr("Today's scan of patient {name}", name=shortened(self._name, 24)),
                entry.carried_over(self._index.pregnancy(self._name)),
                lambda snapshot, texts: entering.add_scan(snapshot, ids, texts),
            )

    def _correct(self) -> None:
        if self._index:
            ids = self._chosen_ids
            self._start_typing(
                tr("Correct scan {scan} of patient {name}", scan=ids.scan, name=shortened(self._name, 24)),
                entry.texts_of(self._index.pregnancy(self._name), self.table.chosen),
                lambda snapshot, texts: entering.correct(snapshot, ids, texts),
            )

    def _start_typing(
        self, title: str, known: dict[str, str], entry_from: Callable[[Held, Texts], Entry], asks_who: bool = False
    ) -> None:
        """Until it is saved or cancelled, the page cannot be turned to another patient."""
        self._entry_from = entry_from
        self.tools.setEnabled(False)
        self._show_answer(False)
        fields = entry.form_fields(self.snapshot.model, self.snapshot.data)
        self.form.start(title, [_PATIENT, *fields] if asks_who else fields, known)

    def _show_answer(self, shown: bool) -> None:
        for part in (self.answer, self.scan_tools, self.why):
            part.setVisible(shown)

    def _end_typing(self) -> None:
        self._entry_from = None
        self.form.hide()
        self.unsaved.say()
        self._show_answer(True)
        self.tools.setEnabled(True)

    def _close_form(self) -> None:
        self._end_typing()
        self._clear("")
        self._show_usual()
        if self.snapshot.data is None and self.snapshot.model is None:
            self._faces.setCurrentWidget(self.start)

    def _reopen_form(self) -> None:
        self.unsaved.say()
        self._show_answer(False)
        self.form.open()
        self._clear("")
        self._show_usual()

    def _try(self) -> None:
        snapshot = self.snapshot
        entry_from = self._entry_from
        texts = self.form.texts
        if _PATIENT in texts:
            texts[_PATIENT] = texts[_PATIENT].strip() or _NOBODY

        def work(job: Job) -> tuple[str, Assessment]:
            assert entry_from
            typed = entry_from(snapshot, texts)
            return typed.ids.scan, assess(snapshot.model, typed.tried_on(snapshot), job)

        def show(tried: tuple[str, Assessment]) -> None:
            self._wanted_scan, assessment = tried
            self.form.hide()
            self._show_answer(True)
            self.unsaved.say(tr("This scan is not saved."))
            self._show(assessment)

        self.workspace.worker.run(work, show, quick=True, topic=self, refused=self.form.problem.say)

    def _save(self) -> None:
        entry_from = self._entry_from
        texts = self.form.texts
        if entry_from:
            self._write(lambda snapshot: entry_from(snapshot, texts), tr("The scan is saved."), self.form.problem.say)

    def _remove(self) -> None:
        ids = self._chosen_ids
        question = tr("Remove scan {scan} of patient {name}?", scan=ids.scan, name=self._name)
        if dialogs.confirmed(self, question, tr("Remove")):
            self._write(lambda snapshot: entering.remove(snapshot, ids), tr("The scan was removed."), self.cautions.say)

    def _write(self, entry_for: Callable[[Held], Entry], told: str, refused: Callable[[str], object]) -> None:
        def write(store: Store[Any, Any], job: Job) -> ScanIds:
            with store.at_rest(job) as snapshot:
                typed = entry_for(snapshot)
                store.write(typed.changes)
            store.settle(Job())
            return typed.ids

        def done(ids: ScanIds) -> None:
            self._name = pregnancy_name(ids.patient, ids.pregnancy)
            self._wanted_scan = ids.scan
            self._close_form()
            self.workspace.told.emit(told)

        if not self.workspace.worker.running((self, "write")):
            self.workspace.change(self.study, write, done, refused, quick=True, topic=(self, "write"))

    def _print_record(self) -> None:
        stale = bool(self.snapshot.model and self.snapshot.is_stale(self.snapshot.model))
        self._print(tr("Scan of {name}", name=self._name), lambda found, row: printed.record_html(found, row, stale))

    def _print_for_her(self) -> None:
        self._print(tr("Page for patient {name}", name=self._name), printed.page_for_her_html)

    def _print(self, title: str, write: Callable[[Assessment, int], str]) -> None:
        if assessment := self.assessment:
            row = self.table.chosen
            self.workspace.worker.run(
                lambda _: write(assessment, row),
                lambda html: PrintPreview(self, self.act, title, html).open(),
                quick=True,
                topic=self,
            )

    def _export(self) -> None:
        assessment = self.assessment
        if assessment and assessment.model:
            row = self.table.chosen
            stale = self.snapshot.is_stale(assessment.model)
            name = tr("Scan of {name}.xlsx", name=self._name)
            self.act.save(
                tr("Export this pregnancy"),
                tr("Excel workbook"),
                name,
                lambda path, job: write_pregnancy_report(assessment, row, path, job, stale),
            )

    def _export_all(self) -> None:
        cohort = self.snapshot.data
        model = self.snapshot.model
        if cohort and model:
            stale = self.snapshot.is_stale(model)
            self.act.save(
                tr("Export every scan"),
                tr("Excel workbook"),
                tr("All scans.xlsx"),
                lambda path, job: write_batch_report(assess(model, cohort, job), path, job, stale),
            )
