"""What the menus and the first screen can do. Each asks what it must, then hands over to the worker."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.studies import study_named
from reprodesk.engine.workspace.places import SUFFIX, demo_workspace
from reprodesk.ui import backups, dialogs
from reprodesk.ui.open_workspace import OpenWorkspace, last_real_workspace
from reprodesk.ui.operator_name import operator, remember_operator
from reprodesk.ui.sections import section_of

if TYPE_CHECKING:
    from reprodesk.engine.study.store import Store

_WORKSPACE = tr("ReproDesk workspace")


class Actions(QObject):
    """What the menus and pages can ask of the window, such as importing or training."""

    backed_up = Signal()
    go_to = Signal(str, str)  # a study and the title of one of its pages
    counted = Signal(str, str, int)  # the same, and how many things wait on that page
    show_record = Signal(str, str)  # a study and an ID for its answer page

    def __init__(self, workspace: OpenWorkspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace = workspace
        self._window = window
        self.last_opened: dict[str, str] = {}  # by study, the record on its answer page, for another page to follow
        self._opened_in: Path | None = None
        workspace.opened.connect(self._forget_other_workspace)

    def _forget_other_workspace(self) -> None:
        database = self._workspace.database
        if database and database.path != self._opened_in:
            self._opened_in = database.path
            self.last_opened.clear()

    def _in_real_workspace(self, then: Callable[[], object]) -> None:
        path = self._workspace.path
        if path is None or path == demo_workspace():
            path = last_real_workspace()
        self._workspace.open(path, then=then)

    def import_files(self, study: str, paths: Sequence[Path] = (), then_page: str = "") -> None:
        title = tr("Import a spreadsheet: choose one file, or several that belong together")
        suffixes = section_of(study).suffixes
        if paths := paths or dialogs.files_to_open(self._window, title, tr("Spreadsheets"), suffixes, several=True):
            self._in_real_workspace(lambda: self._start_wizard(study, paths, then_page or tr("Data")))

    def _start_wizard(self, study: str, paths: Sequence[Path], then_page: str) -> None:
        from reprodesk.ui.importing.wizard import start_import

        start_import(self._workspace, study, paths, self._window, lambda: self.go_to.emit(study, then_page))

    def try_demo(self, study: str) -> None:
        def load(store: Store[Any, Any], job: Job) -> None:
            if store.snapshot.data is None:
                demo, _ = store.study.joined(store.snapshot, store.study.demo(), replacing=True)
                store.put_data(demo, job)

        def train(store: Store[Any, Any], job: Job) -> None:
            if store.snapshot.model is None:
                store.train(next(iter(store.study.methods)), 0, job)

        def show(_: None) -> None:
            self.go_to.emit(study, "")  # its first page

        def loaded(_: None) -> None:
            self._workspace.change(study, train, show, title=tr("Training"), topic=("train", study))

        self._workspace.open(
            demo_workspace(), then=lambda: self._workspace.change(study, load, loaded, title=tr("Simulating"))
        )

    def train(self, study: str) -> None:
        """Train on the data as it is now, check the model, and put it in use or offer it."""
        from reprodesk.ui.training import train

        train(self._workspace, self._window, study)

    def leave_demo(self) -> None:
        self._workspace.open(last_real_workspace())

    def name_operator(self) -> None:
        prompt = tr("Your name or initials, which are recorded with all that you type:")
        name, accepted = QInputDialog.getText(self._window, tr("Who is typing"), prompt, text=operator())
        if accepted:
            remember_operator(name)
            self._workspace.sign()
            self._workspace.told.emit(tr("What you type is recorded under the name {name}.", name=operator()))

    def save(self, title: str, kind: str, name: str, write: Callable[[Path, Job], object], quick: bool = True) -> None:
        """Ask where, and write there on the worker."""
        if path := dialogs.file_to_save(self._window, title, kind, name):
            self._workspace.worker.run(
                lambda job: write(path, job),
                lambda _: self._workspace.told.emit(tr("Saved {path}.", path=path)),
                title=tr("Saving {name}", name=path.name),
                quick=quick,
            )

    def save_template(self, study: str) -> None:
        def write(path: Path, job: Job) -> None:
            study_named(study).write_template(path, job)

        name = tr("{title} template", title=section_of(study).title)
        self.save(tr("Save a blank template"), tr("Excel workbook"), f"{name}.xlsx", write)

    def export_all(self) -> None:
        stores = list(self._workspace.stores.values())

        def write(path: Path, job: Job) -> None:
            from reprodesk.engine.study.export import export_all

            export_all(stores, path, job)

        if database := self._workspace.database:
            name = tr("{name} data {date}", name=database.path.stem, date=dt.date.today())
            self.save(tr("Export all data"), tr("Excel workbook"), f"{name}.xlsx", write, quick=False)

    def new_workspace(self) -> None:
        if path := dialogs.file_to_save(self._window, tr("New workspace"), _WORKSPACE, tr("New workspace") + SUFFIX):
            if path.exists():
                self._workspace.worker.refused.emit(
                    tr("{name} already exists, and was kept. Choose another name.", name=path.name)
                )
            else:
                self._workspace.open(path, create=True)

    def open_workspace(self) -> None:
        for path in dialogs.files_to_open(self._window, tr("Open a workspace"), _WORKSPACE, [SUFFIX]):
            self._workspace.open(path)

    def open_again(self) -> None:
        if self._workspace.path:
            self._workspace.open(self._workspace.path)

    def back_up(self) -> None:
        if database := self._workspace.database:
            name = tr("{name} backup {date}", name=database.path.stem, date=dt.date.today()) + SUFFIX

            def write(path: Path, _: Job) -> None:
                database.back_up(path)
                backups.note_backup(database.path, dt.date.today())
                self.backed_up.emit()

            self.save(tr("Back up the workspace"), _WORKSPACE, name, write)

    def restore(self) -> None:
        for backup in dialogs.files_to_open(self._window, tr("Restore a backup"), _WORKSPACE, [SUFFIX]):
            question = tr(
                "Replace everything in {workspace} with {name}? A copy of it as it is now is kept beside it.",
                workspace=self._workspace.restores_onto.stem,
                name=backup.name,
            )
            if dialogs.confirmed(self._window, question, tr("Restore")):
                self._workspace.restore(backup)
