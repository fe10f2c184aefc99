"""The open workspace, as the pages see it. Its libraries load on the worker, after the window has shown."""

from __future__ import annotations

import datetime as dt
import gc
import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from reprodesk.engine.core import drafts, files
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.studies import NAMES, open_store
from reprodesk.engine.workspace import places
from reprodesk.engine.workspace.places import demo_workspace, is_safeguarded, own_workspace
from reprodesk.ui.operator_name import operator
from reprodesk.ui.sections import sections
from reprodesk.ui.worker import Task, Worker

if TYPE_CHECKING:
    from reprodesk.engine.study.store import Store
    from reprodesk.engine.workspace.database import Database

T = TypeVar("T")
_MOST_RECENT = 6
_SECONDS_A_SAVE_MAY_TAKE = 3600  # a younger draft may be that of another window, or of the command line
_IDLE_MILLISECONDS = 300  # before the next library is loaded ahead
_LIBRARIES_NEEDED_LATER = (
    "reprodesk.engine.embryo.ranking.report",
    "clevercsv",
    "scipy.stats",
    "reprodesk.engine.reports.pictures",
    "statsmodels.genmod.generalized_linear_model",
)
_VANISHED = tr(
    "{name} was no longer in the data folder, so this is a new, empty one. "
    "To get your data back, restore a backup from the File menu."
)


def recent_workspaces() -> list[Path]:
    names: Any = QSettings().value("recent", [], list)
    return [Path(name) for name in names]


def open_at_next_start(path: Path) -> None:
    others = [each for each in recent_workspaces() if each != path]
    QSettings().setValue("recent", [str(each) for each in (path, *others)][:_MOST_RECENT])


def last_real_workspace() -> Path:
    return next((path for path in recent_workspaces() if path != demo_workspace()), own_workspace())


class HeldElsewhere(NamedTuple):
    """A workspace that would not open, because another window has it."""

    path: Path
    message: str
    can_be_taken_over: bool


class OpenWorkspace(QObject):
    """The workspace that the window has open, with a store for each study and the worker that serves them."""

    opened = Signal()  # another workspace, or none after a failure
    changed = Signal(str)  # a study's data or models
    closing = Signal()
    erased = Signal()  # a patient, and the automatic backups with her
    told = Signal(str)
    swapped = Signal()  # see Database.swapped
    in_use = Signal(object)  # a `HeldElsewhere`, or None once that is past

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.path: Path | None = None  # also of a workspace that would not open
        self.latest_copy: Path | None = None  # of the workspace that was last found damaged or gone
        self.database: Database | None = None
        self.stores: dict[str, Store[Any, Any]] = {}
        self._held: Database | None = None  # changed on the worker, ahead of `database`
        self._held_stores: dict[str, Store[Any, Any]] = {}
        self._entries: list[Task] = []  # the latest jobs that may be saving what was typed
        self.worker.cancelled.connect(self._go_back)
        self._ahead = [modules for modules in _needed_later() if not sys.modules.keys() >= set(modules)]
        self._qt_modules = [QtCore, QtGui, QtWidgets]
        self._idle = QTimer(self, singleShot=True, interval=_IDLE_MILLISECONDS)
        self._idle.timeout.connect(self._load_ahead)
        self.worker.progressed.connect(self._idle.start)

    @property
    def is_demo(self) -> bool:
        return self.database is not None and self.path == demo_workspace()

    def open(self, path: Path, create: bool = False, then: Callable[[], object] = lambda: None) -> None:
        """Meanwhile no page is in reach. If it cannot be opened, the workspace that was open comes back."""
        path = path.absolute()
        self.in_use.emit(None)
        if self.database and self.database.swapped and path == self.path:
            self.worker.cancel_all()
            self.told.emit("")
            self._open_afresh(path, then)
            return
        if self.database and files.is_same_file(path, self.database.path):
            then()
            return
        if self.must_save_typing_first(then=lambda: self.open(path, create, then)):
            return
        self.worker.cancel_all()
        self.told.emit("")
        create = create or path in (own_workspace(), demo_workspace())
        vanished = path == own_workspace() and path in recent_workspaces() and not files.is_file(path)

        def adopt(stores: dict[str, Store[Any, Any]]) -> None:
            self._adopt(path, stores, then)
            if vanished:
                self.worker.refused.emit(_VANISHED.format(name=path.name))

        self.latest_copy = None  # before the worker starts, as it may find one at once
        self.worker.run(
            lambda job: self._open(path, create, job),
            adopt,
            title=tr("Opening {name}", name=path.stem) if self._held else "",
            topic="workspace",
            refused=lambda message: self._not_opened(path, message),
        )
        if self.database:
            self._leave()

    def take_over(self, path: Path) -> None:
        from reprodesk.engine.workspace.taking_over import take_over

        self.in_use.emit(None)
        self.worker.run(
            lambda _: take_over(path),
            lambda _: self.open(path),
            refused=lambda message: self.in_use.emit(HeldElsewhere(path, message, can_be_taken_over=False)),
        )

    def must_save_typing_first(self, then: Callable[[], object]) -> bool:
        """Ends the typing in any cell. True if a job has yet to save an entry, and `then` is called once it has.

        Leaving the workspace cancels every job, so whatever leaves it asks this first.
        """
        if self.database and (focused := QtWidgets.QApplication.focusWidget()):
            focused.clearFocus()
        if not self._entries_in_hand():
            return False

        def go_on(_: None) -> None:
            is_being_asked_about = QtWidgets.QApplication.activeModalWidget()  # and so is not saved yet
            if not is_being_asked_about:
                then()

        self.worker.run(lambda _: None, go_on, quick=True)
        return True

    def _entries_in_hand(self) -> list[Task]:
        return [task for task in self._entries if task in self.worker.tasks and not task.job.cancelled]

    def _leave(self) -> None:
        self.database = None
        self.stores = {}
        self._entries = []
        self.opened.emit()

    def _go_back(self, cancelled: object) -> None:
        if cancelled == "workspace" and self.path:
            self.open(self.path)

    def _open(self, path: Path, create: bool, job: Job) -> dict[str, Store[Any, Any]]:
        from reprodesk.engine.workspace.automatic_backups import latest_copy
        from reprodesk.engine.workspace.database import Damaged, Database
        from reprodesk.engine.workspace.holders import InUse, Locked
        from reprodesk.ui.windows_loader import load_font_library

        if self._held and self._held.path == path:
            return self._held_stores
        with suppress(OSError):  # then the workspace cannot be made either, and says why
            places.data_folder().mkdir(0o700, parents=True, exist_ok=True)
        load_font_library()
        _load(*(f"reprodesk.engine.{name}.study" for name in NAMES))
        if path == demo_workspace():
            _remove_if_empty(path)
        self.latest_copy = None
        try:
            database = Database(path, create, who=operator())
        except InUse as refusal:
            message = self._with_what_stays_open(str(refusal))
            self.in_use.emit(HeldElsewhere(path, message, can_be_taken_over=not isinstance(refusal, Locked)))
            raise
        except Refusal as refusal:
            if isinstance(refusal, Damaged) or not files.is_file(path):
                with suppress(Refusal):
                    self.latest_copy = latest_copy(path)
            raise
        database.on_swap = self.swapped.emit
        try:
            stores = _read_whole(database, job)
            job.commit()
        except BaseException:
            database.close()
            raise
        if not places.original_of(path):  # a new backup would take the place of the one that is being opened
            self._back_up_before_leaving()
        self._release()
        self._held = database
        self._held_stores = stores
        drafts.remove_abandoned([path.parent, places.backup_folder(path)], older_than=_SECONDS_A_SAVE_MAY_TAKE)
        return stores

    def _back_up_before_leaving(self) -> None:
        """If it fails, the next opening tries again and says why."""
        from reprodesk.engine.workspace import automatic_backups

        if self._held and is_safeguarded(self._held.path):
            with suppress(Refusal):
                automatic_backups.make_if_due(self._held, dt.datetime.now())

    def _release(self) -> None:
        if self._held:
            with suppress(Refusal):
                self._held.look_around()  # the last chance to rescue its work, if the file has been swapped
            self._held.close()
        self._held = None
        self._held_stores = {}

    def _adopt(self, path: Path, stores: dict[str, Store[Any, Any]], then: Callable[[], object]) -> None:
        self.path = path
        self.database = self._held
        self.stores = stores
        self.sign()
        open_at_next_start(path)
        self.opened.emit()
        then()

    def sign(self) -> None:
        """Tell the stores who is typing. Any form that asks for a name may have changed it."""
        for store in self.stores.values():
            store.operator = store.database.who = operator()

    def _load_ahead(self) -> None:
        """A little at a time, and only when nothing else is being done. Finding and ranking never queue behind it."""
        if not self._ahead or not self.database or self.worker.tasks:
            return
        if self._qt_modules:
            # PySide makes each class on first use, and crashes if two threads do that at once. So all are made here
            # before the worker loads any page.
            inspect.getmembers(self._qt_modules.pop())
            QTimer.singleShot(0, self, self._load_ahead)
        else:
            modules = self._ahead.pop(0)
            self.worker.run(lambda _: _load(*modules), lambda _: None)

    def _not_opened(self, path: Path, message: str) -> None:
        if self._held:
            self._adopt(self._held.path, self._held_stores, lambda: None)
        else:
            self.path = path
            self.opened.emit()
        self.worker.refused.emit(self._with_what_stays_open(message))

    def _with_what_stays_open(self, refusal: str) -> str:
        """Or the user may take the workspace on the screen for the one that was asked for."""
        if not self._held:
            return refusal
        return refusal + " " + tr("This window still shows {name}.", name=self._held.path.name)

    @property
    def restores_onto(self) -> Path:
        """Never an automatic copy, nor the demo, where real patients would pass for simulated ones."""
        for path in filter(None, [self.path, *recent_workspaces()]):
            workspace = places.original_of(path) or path
            if workspace != demo_workspace():
                return workspace
        return own_workspace()

    def restore(self, backup: Path, losing_nothing: bool = False) -> None:
        from reprodesk.engine.workspace.restoring import restore

        if self.must_save_typing_first(then=lambda: self.restore(backup, losing_nothing)):
            return
        path = self.restores_onto
        self.worker.cancel_all()

        def work(job: Job) -> None:
            self._release()
            restore(backup, path, lambda trial: _read_whole(trial, job), job, losing_nothing)

        # The workspace is opened again whether the restore worked, was refused or was cancelled.
        self.worker.run(work, lambda _: self.told.emit(tr("Restored {name}.", name=backup.name)), title=tr("Restoring"))
        self._open_afresh(path, lambda: None)

    def _open_afresh(self, path: Path, then: Callable[[], object]) -> None:
        """The workspace that is open is closed first, since it may have the same path."""

        def work(job: Job) -> dict[str, Store[Any, Any]]:
            self._release()
            return self._open(path, False, job)

        self.latest_copy = None
        self.worker.run(
            work,
            lambda stores: self._adopt(path, stores, then),
            topic="workspace",
            refused=lambda message: self._not_opened(path, message),
        )
        self._leave()

    def change(
        self,
        study: str,
        work: Callable[[Store[Any, Any], Job], T],
        done: Callable[[T], object] = lambda _: None,
        refused: Callable[[str], object] | None = None,
        **options: Any,
    ) -> None:
        """Runs `work` on the worker, with the `options` of `Worker.run`. Quick work is taken to be an entry."""
        self.sign()
        store = self.stores[study]
        before = store.snapshot

        def end(tell: Callable[[Any], object], outcome: object) -> None:
            if store.snapshot is not before:
                self.changed.emit(study)
            tell(outcome)

        place = len(self.worker.tasks)
        self.worker.run(
            lambda job: work(store, job),
            lambda result: end(done, result),
            refused=lambda message: end(refused or self.worker.refused.emit, message),
            **options,
        )
        if options.get("quick"):
            self._entries = [*self._entries_in_hand(), self.worker.tasks[place]]

    def write(self, study: str, work: Callable[[Any], object]) -> bool:
        """For a small change, which is on the disk before the user can do anything else. True if it was made."""
        self.sign()
        try:
            work(self.stores[study])
        except Refusal as refusal:
            self.worker.refused.emit(str(refusal))
            return False
        self.told.emit("")
        self.changed.emit(study)
        return True

    def close(self) -> None:
        self.closing.emit()
        self._ahead.clear()
        self._entries = []
        self.worker.close()
        self._back_up_before_leaving()
        self._release()


def _needed_later() -> list[tuple[str, ...]]:
    pages = [page.module for section in sections() for page in section.pages]
    return [(*pages, "reprodesk.ui.importing.wizard"), *((name,) for name in _LIBRARIES_NEEDED_LATER)]


def _remove_if_empty(path: Path) -> None:
    with suppress(OSError):
        if not path.stat().st_size:
            path.unlink()


def _read_whole(database: Database, job: Job) -> dict[str, Store[Any, Any]]:
    return {name: open_store(name, database, job) for name in NAMES}


@cache
def _load(*modules: str) -> None:
    for module in modules:
        import_module(module)
    gc.freeze()  # modules live for ever, and walking through them would stall every collection
