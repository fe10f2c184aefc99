"""When each workspace was last backed up. It is kept with the settings, so that a backup changes no workspace."""

import datetime as dt
import hashlib
import os
from pathlib import Path

from PySide6.QtCore import QSettings


def _setting(workspace: Path) -> str:
    return "backups/" + hashlib.sha256(os.fsencode(workspace.resolve())).hexdigest()[:16]


def note_backup(workspace: Path, day: dt.date) -> None:
    QSettings().setValue(_setting(workspace), day.isoformat())


def last_backup(workspace: Path) -> dt.date | None:
    day = QSettings().value(_setting(workspace))
    return dt.date.fromisoformat(str(day)) if day else None
