"""What is done for the open workspace in the background: looking for work that it lacks, and backing it up."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.workspace.places import is_safeguarded
from reprodesk.ui.open_workspace import OpenWorkspace

if TYPE_CHECKING:  # the first window shows before these load
    from reprodesk.engine.workspace.database import Database
    from reprodesk.engine.workspace.diverging import Divergence, Watch
    from reprodesk.engine.workspace.edit_log import EditLog

_MILLISECONDS_BETWEEN_ROUNDS = 30_000
_BETWEEN_BACKUPS = dt.timedelta(minutes=15)


@dataclass(frozen=True)
class Safety:
    """What the last round found."""

    divergence: Divergence | None = None
    last_backup: dt.datetime | None = None
    backup_problem: str = ""
    missing_decisions: str = ""  # a sentence on those that only the divergence's copy has
    original: Path | None = None  # the workspace beside it, if what is open is only a copy of that


class Safekeeping(QObject):
    """Goes round every half minute to check the open workspace, and to back it up when that is due."""

    looked = Signal()

    def __init__(self, workspace: OpenWorkspace) -> None:
        super().__init__(workspace)
        self.safety: Safety | None = None  # none for the demo, or while no workspace is open
        self._workspace = workspace
        self._watch: Watch | None = None
        self.timer = QTimer(self, interval=_MILLISECONDS_BETWEEN_ROUNDS)
        self.timer.timeout.connect(self._go_round)
        workspace.opened.connect(self._start)
        workspace.erased.connect(lambda: self._look(backing_up=True))
        workspace.closing.connect(self.timer.stop)

    def _start(self) -> None:
        self.timer.stop()
        self._watch = None
        self._show(None)
        database = self._workspace.database
        if database and is_safeguarded(database.path):
            from reprodesk.engine.workspace.diverging import Watch

            self._workspace.worker.run(lambda _: Watch(database), self._adopt)

    def _adopt(self, watch: Watch) -> None:
        self._watch = watch
        self.timer.start()
        self._look(backing_up=False)  # which can wait until the day's first page is done

    def _go_round(self) -> None:
        """Not behind a dialog, where the user may be choosing one of the backups."""
        if not self._workspace.worker.tasks and not QApplication.activeModalWidget():
            self._look(backing_up=True)

    def _look(self, backing_up: bool) -> None:
        database = self._workspace.database
        watch = self._watch
        if database and watch:
            log = self._workspace.stores["embryo"].log
            self._workspace.worker.run(lambda _: _round(database, watch, log, backing_up), self._show)

    def _show(self, safety: Safety | None) -> None:
        self.safety = safety
        self.looked.emit()

    def set_aside(self, divergence: Divergence) -> None:
        if watch := self._watch:
            self._workspace.worker.run(lambda _: watch.set_aside(divergence), lambda _: self._look(backing_up=False))


def _round(database: Database, watch: Watch, log: EditLog, backing_up: bool) -> Safety | None:
    from reprodesk.engine.embryo.records.missing_decisions import decisions_only_in
    from reprodesk.engine.workspace import automatic_backups

    database.look_around()
    if database.swapped:
        return None
    automatic_backups.remove_those_before_an_erasure(database)
    problem = ""
    if backing_up:
        try:
            automatic_backups.make_if_due(database, dt.datetime.now(), _BETWEEN_BACKUPS)
        except Refusal as refusal:
            problem = str(refusal)
    found = watch.look()
    decisions = decisions_only_in(found.copy, found.parted_at, log) if found and found.copy and found.parted_at else ""
    return Safety(found, automatic_backups.last_made(database.path), problem, decisions, watch.original)
