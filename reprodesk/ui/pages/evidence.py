"""The verdict on a model, and the evidence beneath it."""

from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QComboBox, QLayout, QTabWidget, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.reports.evidence_report import write_evidence
from reprodesk.engine.study.store import Checking
from reprodesk.ui.pages.experiments import ExperimentsTab
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pages.replacement import offer_model
from reprodesk.ui.pieces import Card
from reprodesk.ui.section_view import SectionView
from reprodesk.ui.sections import section_of
from reprodesk.ui.widgets import STRETCH, Notice, across, button, caption, down, label, literal, named


class EvidencePage(Page[Any, Any]):
    """The page that shows one model's verdict, with a tab for each section of its evidence."""

    def build(self) -> QLayout:
        self.evidence: Evidence | None = None
        self._sections: list[Section] = []
        self._tab = ""  # the one to bring back to the front after reloading
        self._was_shown = ""
        self._newest: str | None = None
        self.models = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.models.activated.connect(self.reload)
        self.headline = label(role="title")
        self.detail = label(role="faint")
        self.warning = Notice("warning")
        self.check = button(tr("&Check the model"), self._check, main=True)
        self.export = button(tr("&Export to Excel…"), self._export)
        self.tabs = named(QTabWidget(), tr("Evidence"))
        self.experiments = ExperimentsTab(self.workspace, self.store) if self.store.study.experiment_settings else None
        self.tools = across(caption(tr("&Model"), self.models), self.models, STRETCH, self.check, self.export)
        self._verdict = Card(self.headline, self.detail)
        return down(self.tools, self._verdict, self.warning, (self.tabs, 1))

    def refresh(self) -> QWidget:
        snapshot = self.snapshot
        self.workspace.worker.drop(self)
        if snapshot.data is None or not snapshot.models:
            return self.start if snapshot.data is None else self.untrained
        # A model just trained is the one of interest, above all if it failed its check and is not in use.
        newest = next(iter(snapshot.models))
        wanted = newest if newest != self._newest and snapshot.models[newest].verdict else snapshot.in_use
        self._newest = newest
        self.models.clear()
        for key, model in snapshot.models.items():
            line = self.store.study.describe(model).line
            self.models.addItem(tr("{model} In use.", model=line) if key == snapshot.in_use else line, key)
        self.models.setCurrentIndex(max(0, self.models.findData(wanted)))
        self.reload()
        return self.content

    @property
    def _model(self) -> Any:
        return self.snapshot.models[self.models.currentData()]

    def reload(self) -> None:
        store = self.store
        data = self.snapshot.data
        key = self.models.currentData()
        model = self._model
        self.headline.setText(model.verdict.headline if model.verdict else tr("This model has not been checked."))
        untested = tr("A check trains it again without some of the patients, and tests it on those.")
        self.detail.setText(model.verdict.detail if model.verdict else untested)
        self._verdict.set_edge("problem" if model.verdict and model.verdict.unfit else "info")
        stale = self.snapshot.is_stale(model)
        self.warning.say(tr("The data has changed since this model was trained.") if stale else "")
        self.check.setText(tr("&Train again and check") if stale else tr("&Check the model"))
        self.check.hide()
        self.export.setEnabled(False)

        def load(job: Job) -> tuple[Evidence | None, list[Section]]:
            evidence = store.evidence(key)
            return evidence, [*(evidence.sections if evidence else ()), *store.study.current_sections(data, model, job)]

        self._clear_tabs()
        self.workspace.worker.run(load, self._show, quick=True, topic=self)

    def _show(self, loaded: tuple[Evidence | None, list[Section]]) -> None:
        self.evidence, self._sections = loaded
        self.check.setVisible(self.evidence is None or self.snapshot.is_stale(self._model))
        self.export.setEnabled(self.evidence is not None)
        for section in self._sections:
            view = SectionView(section)
            view.record_opened.connect(lambda record: self.act.show_record.emit(self.study, record))
            self.tabs.addTab(view, literal(section.title))
        if self.experiments:
            self.tabs.addTab(self.experiments, tr("The paper's experiments"))
        titles = [self.tabs.tabText(index) for index in range(self.tabs.count())]
        self.tabs.setCurrentIndex(titles.index(self._tab) if self._tab in titles else 0)

    def _clear_tabs(self) -> None:
        self._tab = self.tabs.tabText(self.tabs.currentIndex()) or self._tab
        views = [self.tabs.widget(index) for index in range(self.tabs.count())]
        self.tabs.clear()
        for view in views:
            if view and view is not self.experiments:
                view.deleteLater()

    def _check(self) -> None:
        card = self._model.card
        self._was_shown = self.models.currentData()
        self.workspace.change(
            self.study,
            lambda store, job: store.train(card.method, card.seed, job, Checking.REQUIRED),
            self.if_still_held(self._checked),
            title=tr("Checking"),
            topic=("train", self.study),
        )

    def _checked(self, key: str) -> None:
        snapshot = self.store.snapshot
        if self.models.findData(key) not in (-1, self.models.currentIndex()):
            self.models.setCurrentIndex(self.models.findData(key))
            self.reload()
        if key not in (snapshot.in_use, self._was_shown) and not snapshot.models[key].verdict.unfit:
            offer_model(self, key)

    def _to_export(self) -> list[Section]:
        return list(self._sections)

    def _export(self) -> None:
        if not (evidence := self.evidence):
            return
        store = self.store
        model = self._model
        sections = self._to_export()

        def write(path: Path, job: Job) -> None:
            facts = store.study.describe(model).facts
            simulated = model.card.simulated
            write_evidence(path, evidence.verdict, [*sections, *store.experiments_done()], facts, simulated, job)

        name = tr("{title} evidence {date}", title=section_of(self.study).title, date=model.card.trained_on) + ".xlsx"
        self.act.save(tr("Export to Excel"), tr("Excel workbook"), name, write)
