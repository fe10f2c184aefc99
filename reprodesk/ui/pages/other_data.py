"""Testing a saved model on other data, none of which enters the workspace."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QDialog, QTabWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.evidence import Evidence
from reprodesk.engine.reports.evidence_report import write_evidence
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study import pending_import
from reprodesk.engine.study.pending_import import Source, Staged
from reprodesk.ui import dialogs
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.importing.wizard import Wizard
from reprodesk.ui.pages.page import Page
from reprodesk.ui.section_view import SectionView
from reprodesk.ui.sections import section_of
from reprodesk.ui.widgets import STRETCH, Notice, across, button, down, label, literal, named

_TITLE = tr("Test on other data")


def ask_for_other_data(page: Page[Any, Any], model: Any) -> None:
    if paths := dialogs.files_to_open(page, _TITLE, tr("Spreadsheets"), section_of(page.study).suffixes, several=True):
        _read(page, model, paths)


def _read(page: Page[Any, Any], model: Any, paths: Sequence[Path]) -> None:
    store = page.store

    def read(job: Job) -> tuple[Source, Staged[Any]]:
        # What was said of this workspace's files, such as their codes, need not hold for another clinic's.
        source = replace(pending_import.open_source(store, paths, job), remembered=None, to_test=model)
        return source, pending_import.stage(store, source, Plan(), job)

    def show(first: tuple[Source, Staged[Any]]) -> None:
        OtherDataWizard(page, Draft(page.workspace.worker, store, *first)).open()

    page.workspace.worker.run(read, show, title=tr("Reading"), topic="import")


class OtherDataWizard(Wizard):
    """The import wizard's steps, which end in a test and save nothing."""

    last_action = tr("Test the &model")

    def __init__(self, page: Page[Any, Any], draft: Draft) -> None:
        super().__init__(page.workspace, draft, page.window(), lambda: None)
        self._page = page
        self.setWindowTitle(_TITLE)

    def _start_again(self, paths: Sequence[Path]) -> None:
        _read(self._page, self.draft.source.to_test, paths)

    def _import(self) -> None:
        page = self._page
        model: Any = self.draft.source.to_test
        data = self.draft.staged.data
        held = page.snapshot.data

        def show(evidence: Evidence) -> None:
            self.accept()
            OtherDataResult(page, model, evidence).open()

        page.workspace.worker.run(
            lambda job: page.store.study.check_saved_beside(held, data, model, job),
            show,
            title=tr("Checking"),
            topic=self,
            refused=self.refusal.say,
        )


class OtherDataResult(QDialog):
    """The dialog that shows the test's verdict and evidence, and exports them."""

    def __init__(self, page: Page[Any, Any], model: Any, evidence: Evidence) -> None:
        super().__init__(page.window())
        self.setWindowTitle(_TITLE)
        self.evidence = evidence
        self.tabs = named(QTabWidget(), tr("Evidence"))
        for section in evidence.sections:
            self.tabs.addTab(SectionView(section), literal(section.title))
        described = page.store.study.describe(model)

        def write(path: Path, job: Job) -> None:
            write_evidence(path, evidence.verdict, evidence.sections, described.facts, model.card.simulated, job)

        def export() -> None:
            page.act.save(tr("Export to Excel"), tr("Excel workbook"), _TITLE + ".xlsx", write)

        unsaved = Notice("warning")
        buttons = across(STRETCH, button(tr("Close"), self.reject), button(tr("&Export to Excel…"), export, main=True))
        heading = (label(evidence.verdict.headline, "title"), label(evidence.verdict.detail))
        self.setLayout(down(*heading, label(described.line, "faint"), unsaved, (self.tabs, 1), buttons, margin=12))
        unsaved.say(tr("Neither these files nor this result is kept in the workspace. Export it to keep it."))
        self.resize(min(1200, page.window().width() - 30), page.window().height() - 30)
        self.finished.connect(self.deleteLater)
