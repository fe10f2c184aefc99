"""Whose outlook is in view, and which model gives it. The two tabs show the figures."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, simulated_warning
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.outlook.consultation import NEW_WOMAN, consultation_of
from reprodesk.engine.embryo.outlook.couple_page import Letterhead
from reprodesk.engine.embryo.outlook.couple_words import CoupleWords, of_her_embryos
from reprodesk.engine.embryo.outlook.prospects import Prospect, prospects
from reprodesk.engine.embryo.ranking.search import whose
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.ui.embryo.day import calendar_day, today_in
from reprodesk.ui.embryo.outlook.couple_dialog import CoupleDialog
from reprodesk.ui.embryo.outlook.embryos_tab import EmbryosTab
from reprodesk.ui.embryo.outlook.retrieval_tab import RetrievalTab
from reprodesk.ui.pages.model_line import ModelLine
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pieces import Badge, BadgeLabel, as_link
from reprodesk.ui.unpainted import Unpainted
from reprodesk.ui.widgets import STRETCH, Notice, across, button, down, label, named


class _Patient(NamedTuple):
    cycle_id: str  # by which she was found
    record: Record
    prospect: Prospect

    @property
    def title(self) -> str:
        return whose(self.prospect.patient_id, self.cycle_id)


class OutlookPage(Page[Record, Model]):
    """The page that gives one woman's chance of a baby, from her embryos or from another retrieval."""

    def build(self) -> QLayout:
        self.cases = cast(EmbryoStore, self.store)
        self.patient: _Patient | None = None
        self._wanted: str | None = ""  # a cycle or a patient; empty for the one that Rank opens on, None for a new one
        self._was_found = False
        self._unpainted = Unpainted(self)
        self.title = label(role="title", wrap=False)
        self.facts = label(role="faint", wrap=False)
        self._simulated = BadgeLabel()
        self._to_rank = as_link(button(tr("Her embryos on &Rank"), self._open_rank))
        new = button(tr("&New woman"), self._new_woman)
        self.stale = Notice("warning", button(tr("&Train again"), lambda: self.act.train(self.study)))
        self.under_way = Notice("problem")
        self.embryos = EmbryosTab(self._page_of_her_embryos, lambda: self.tabs.setCurrentWidget(self.retrieval))
        self.retrieval = RetrievalTab(self.workspace.worker, self._open_page)
        self.tabs: QTabWidget = named(QTabWidget(), tr("Outlook"))
        self.tabs.setProperty("bare", True)
        self.tabs.addTab(self.embryos, tr("Her &embryos"))
        self.tabs.addTab(self.retrieval, tr("&Before a retrieval"))
        self.tabs.currentChanged.connect(self._start_forecast)
        self.model_line = ModelLine(self.act, self.study)
        top = across(self.title, self.facts, self._simulated, STRETCH, self._to_rank, new)
        return down(top, self.under_way, self.stale, (self.tabs, 1), self.model_line)

    @property
    def _model(self) -> Model | None:
        return None if self.cases.why_no_model else self.snapshot.model

    def refresh(self) -> QWidget:
        self._open()
        if model := self._model:
            self._introduce(model)
            return self.content
        if self.snapshot.data is None:
            return self.start
        in_use = self.snapshot.model is not None
        self.untrained.title.setText(tr("No chance can be given") if in_use else tr("No model is in use yet"))
        if in_use:
            self.untrained.explanation.setText(self.cases.why_no_model)
        return self.untrained

    def _introduce(self, model: Model) -> None:
        described = self.store.study.describe(model)
        is_stale = self.snapshot.is_stale(model)
        may_mend = model.yields is None and self.snapshot.data is not None and not is_stale
        self.model_line.say(described.plain_with_warnings, may_train=may_mend, has_evidence=True)
        self.stale.say(tr("The data has changed since the model was trained.") if is_stale else "")
        is_simulated = model.card.simulated or self.cases.imported.simulated
        is_announced = self.workspace.is_demo  # above every page
        self._simulated.show_badge(Badge(simulated_warning(), "warning") if is_simulated and not is_announced else None)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if cycle_id := self.act.last_opened.pop(self.study, ""):
            self.tabs.setCurrentWidget(self.embryos)
            if not (self.patient and cycle_id in self.patient.prospect.cycle_ids):
                self.show_record(cycle_id)

    def show_record(self, cycle_or_patient: str) -> None:
        self._turn_to(cycle_or_patient)

    def _new_woman(self) -> None:
        self._turn_to(None)
        self.retrieval.form.boxes["age"].setFocus()

    def _turn_to(self, wanted: str | None) -> None:
        self._wanted = wanted
        self._was_found = False
        self.retrieval.forget()
        if self.snapshot is self.store.snapshot:
            self._open()
        else:  # the data is about to be shown afresh
            self._clear()

    def _clear(self) -> None:
        """Nothing of one patient may stay on screen beside the name of another."""
        self.workspace.worker.drop(self)
        self.patient = None
        self.title.clear()
        self.facts.clear()
        self.under_way.say()
        self._to_rank.setEnabled(False)
        self.embryos.say("")
        self.retrieval.wait()

    def _open(self) -> None:
        self._clear()
        if (model := self._model) is None:
            return
        if self._wanted is None:
            self._show_new_woman()
            return
        self._unpainted.begin()
        work = partial(_find, self.cases, model, self._wanted, self._was_found)
        self.workspace.worker.run(work, self._show, quick=True, topic=self)

    def _show_new_woman(self) -> None:
        self.title.setText(tr("A new woman"))
        self.embryos.say(tr("No patient is open"), tr("Find one with the search box, to see her embryos' chances."))
        self.tabs.setCurrentWidget(self.retrieval)
        self._start_forecast()

    def _show(self, patient: _Patient | None) -> None:
        self._unpainted.end()
        if patient is None:  # she was erased, or the lab has no cycles
            self._turn_to(None)
            return
        self.patient = patient
        self._wanted = patient.cycle_id
        self._was_found = True
        record = patient.record
        self.title.setText(patient.title)
        had = counted(len(record.retrievals), "retrieval"), counted(int(record.done.sum()), "transfer")
        self.facts.setText(" · ".join(had))
        self._to_rank.setEnabled(True)
        if under_way := patient.prospect.under_way:
            self.under_way.say(under_way.caution)
        self.embryos.show_prospect(patient.prospect)
        self._start_forecast()

    def _start_forecast(self) -> None:
        """Only once its tab is in view, since her earlier retrievals are counted over the whole lab."""
        model = self._model
        lab = self.snapshot.data
        patient = self.patient
        if model is None or self.tabs.currentWidget() is not self.retrieval or not self.retrieval.is_waiting:
            return
        if self._wanted is None:
            self.retrieval.start(model, None, NEW_WOMAN)
        elif patient and lab:
            today = today_in(self.workspace)
            start = partial(self.retrieval.start, model, patient.record)
            self.workspace.worker.run(
                lambda _: consultation_of(lab, patient.record, today), start, quick=True, topic=self
            )

    def _open_rank(self) -> None:
        if self.patient:
            self.act.show_record.emit(self.study, self.patient.cycle_id)

    def _page_of_her_embryos(self) -> None:
        if self.patient and (words := of_her_embryos(self.patient.prospect)):
            self._open_page(words, "")

    def _open_page(self, words: CoupleWords, facts: str) -> None:
        if model := self._model:
            hers = self.patient.title if self.patient else ""
            if self.patient:  # a forecast's page must say it too
                words = replace(words, under_way=self.patient.prospect.under_way)
            head = Letterhead(self.cases.lab.clinic, hers, facts, calendar_day(), model, self.cases.imported.simulated)
            CoupleDialog(self, self.act, words, head).open()


def _find(cases: EmbryoStore, model: Model, wanted: str, is_cycle: bool, job: Job) -> _Patient | None:
    index = cases.index()
    cycle_id = index.cycle_for(wanted) if wanted else index.suggested
    # Once a cycle is erased, its ID must not be taken for that of another patient.
    if not cycle_id or (is_cycle and cycle_id != wanted):
        return None
    record = cases.patient(cycle_id)
    return _Patient(cycle_id, record, prospects(model, record, job, cases.lab.rank_mosaics)[0])
