"""A few dated backups that nobody has to ask for: the latest of each of the last days on which work was saved."""

import datetime as dt
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from reprodesk.engine.core import files
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.workspace import facts, places, versions
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.swapping import peek

DAYS_KEPT = 5


def last_made(workspace: Path) -> dt.datetime | None:
    return max(places.automatic_backups(workspace).values(), default=None)


def make_if_due(database: Database, now: dt.datetime, pause: dt.timedelta = dt.timedelta()) -> None:
    """Unless there is one of the workspace as it is, or one that was made within the pause."""
    made = places.automatic_backups(database.path)
    if any(now - pause < time <= now for time in made.values()):
        return
    with database.reading() as connection:
        version = versions.last(connection)
    if version in map(versions.last_in_file, made):
        return
    backup = places.automatic_backup(database.path, now, version.stamp)
    try:
        backup.parent.mkdir(exist_ok=True)
    except OSError as error:
        raise Refusal(tr("Cannot write {path}: {reason}.", path=backup.parent, reason=error.strerror)) from error
    database.back_up(backup)
    with suppress(OSError):  # some shares have no modes
        shutil.copymode(database.path, backup)  # it is for whoever shares the workspace
    _thin_out(database, backup)


def _thin_out(database: Database, newest: Path) -> None:
    """One that holds work that the workspace lacks stays, whatever its age."""
    made = places.automatic_backups(database.path)
    oldest_first = [*sorted(made, key=made.__getitem__), newest]
    latest_of_day = {made[path].date(): path for path in oldest_first}
    kept = {newest, *list(latest_of_day.values())[-DAYS_KEPT:]}
    for path in made.keys() - kept:
        version = versions.last_in_file(path)
        if version and not database.lacks(version):
            with suppress(OSError):  # then it goes next time
                files.remove(path)


def remove_those_before_an_erasure(database: Database) -> None:
    """Erase deleted all there were. But one may come late from a sync program, or be made of an older file."""
    with database.reading() as connection:
        erasures = facts.erasures(connection).keys()
    for copy in database.safety_copies():
        version = versions.last_in_file(copy)
        if erasures and version and not database.lacks(version):
            with suppress(OSError, sqlite3.Error):  # then it goes next time
                with closing(peek(copy)) as file:
                    is_older = bool(erasures - facts.erasures(file).keys())
                if is_older:
                    files.remove(copy)


def latest_copy(workspace: Path) -> Path | None:
    """Of all that were made of it automatically, the one with the latest work."""
    copies = [*places.safety_copies(workspace), *places.automatic_backups(workspace)]
    times = {copy: (version.time, version.number) for copy in copies if (version := versions.last_in_file(copy))}
    return max(times, key=times.__getitem__, default=None)
