"""When each workspace was last backed up by hand. The settings keep it, so that a backup changes no workspace."""

import datetime as dt
from pathlib import Path

from PySide6.QtCore import QSettings

from reprodesk.engine.workspace.places import key_of


def _setting(workspace: Path) -> str:
    return "backups/" + key_of(workspace)


def note_backup(workspace: Path, day: dt.date) -> None:
    QSettings().setValue(_setting(workspace), day.isoformat())


def last_backup(workspace: Path) -> dt.date | None:
    day = QSettings().value(_setting(workspace))
    return dt.date.fromisoformat(str(day)) if day else None
