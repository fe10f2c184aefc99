"""Noticing work that a workspace lacks: in a copy that has gone its own way, or in a file that was here before."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from reprodesk.engine.core import files
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.workspace import facts, places, versions
from reprodesk.engine.workspace.copies import copies_beside, is_called_a_conflict, original_beside
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.swapping import peek
from reprodesk.engine.workspace.versions import Version

_MISSING = "missing-"


@dataclass(frozen=True)
class Divergence:
    """Work that was saved once, and is not in the workspace."""

    message: str
    stamps: tuple[str, ...]  # of the versions that it lacks
    copy: Path | None = None  # that has them
    copy_has_all: bool = False  # it has the workspace's own work too, so it can take its place


class Watch:
    """Remembers on this computer how far an open workspace has come, and compares it with the past and its copies."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = places.data_folder() / "last-seen"
        self._key = places.key_of(database.path)
        # A file for each opening, so that new work never overwrites the memory of work that is missing.
        self._memory = self._folder / f"{self._key}-{secrets.token_hex(4)}.json"
        self.original = original_beside(database)
        if not self.original:
            with suppress(Refusal):  # on a full disk, the next opening tries again
                self._take_its_name()
        database.on_change = self._remember
        self._remember()

    def _take_its_name(self) -> None:
        """A backup that was put in its workspace's place is the workspace now, and so copies of it are no backups."""
        database = self._database
        database.note(facts.NAME, database.path.name)
        if database.is_backup_of(database.path):
            database.note(facts.BACKUP_OF, None)

    def _remember(self) -> None:
        with suppress(OSError, Refusal), self._database.reading() as connection:  # the change is saved either way
            self._folder.mkdir(exist_ok=True)
            self._memory.write_text(json.dumps(versions.last(connection)), "utf-8")

    def look(self) -> Divergence | None:
        """The one that lacks most. Setting it aside settles any that are part of it, and brings up the next."""
        if self.original:  # nothing is to be entered in a copy
            return None
        copies = [*copies_beside(self._database), *self._database.safety_copies()]
        found = [*filter(None, map(self._compared_with, copies)), *self._gone()]
        return max(found, key=lambda each: len(each.stamps), default=None)

    def set_aside(self, divergence: Divergence) -> None:
        """It is noted in the workspace, so that no other computer asks again."""
        with self._database.transaction() as connection:
            versions.set_aside(connection, divergence.stamps)

    def _lacks(self, version: Version) -> bool:
        with self._database.reading() as connection:
            return not versions.is_known(connection, version)

    def _compared_with(self, copy: Path) -> Divergence | None:
        with self._database.reading() as connection:
            latest = versions.last(connection)
        try:
            with closing(peek(copy)) as other:
                lacking = list(takewhile(self._lacks, versions.newest_first(other)))
                has_all = versions.has_been_in(other, latest)
        except sqlite3.Error:
            return self._unreadable(copy) if is_called_a_conflict(copy, self._database.path) else None
        if not lacking:
            return None
        message = tr(
            "{copy} holds work that {name} lacks: {changes}, the last by {author}.",
            copy=copy.relative_to(self._database.path.parent),
            name=self._database.path.name,
            changes=counted(len(lacking), "change"),
            author=_author(lacking[0]),
        )
        if has_all:
            advice = tr("It has all that is here too. Bring the work back before you enter anything new.")
        else:
            advice = tr("Open the copy, and enter here again what is missing.")
        return Divergence(f"{message} {advice}", tuple(each.stamp for each in lacking), copy, has_all)

    def _unreadable(self, copy: Path) -> Divergence | None:
        """One in an older format has no versions to compare."""
        with self._database.reading() as connection:
            if versions.is_set_aside(connection, copy.name):
                return None
        message = tr(
            "{copy} looks like a sync program's conflict copy, and may hold work that {name} lacks. "
            "Open the copy, and enter here again what is missing.",
            copy=copy.name,
            name=self._database.path.name,
        )
        return Divergence(message, (copy.name,), copy)

    def _gone(self) -> Iterator[Divergence]:
        """What earlier openings saw, on any computer. Those that are accounted for are forgotten."""
        for_everyone = places.backup_folder(self._database.path)
        own = [each for each in files.files_in(self._folder) if each.name.startswith(self._key)]
        told = [each for each in files.files_in(for_everyone) if each.name.startswith(_MISSING)]
        for memory in [each for each in (*own, *told) if each != self._memory]:
            seen = _recalled(memory)
            if seen and self._lacks(seen):
                if memory in own:
                    _tell_everyone(for_everyone, seen)
                message = tr(
                    "{name} was replaced by an older or another copy. It lacks work that it had before, the last by "
                    "{author}. Check what was done until then, and enter it again.",
                    name=self._database.path.name,
                    author=_author(seen),
                )
                yield Divergence(message, (seen.stamp,))
            else:
                with suppress(OSError):
                    memory.unlink()


def _tell_everyone(folder: Path, missing: Version) -> None:
    """The other logins never saw that work, so they could not miss it."""
    note = folder / f"{_MISSING}{missing.stamp}.json"
    with suppress(OSError):
        if not files.is_file(note):
            folder.mkdir(exist_ok=True)
            note.write_text(json.dumps(missing), "utf-8")


def copies_with_missing_work(database: Database) -> list[Path]:
    """Of its automatic copies, those with work that the workspace lacks and that nobody has set aside."""
    if not places.is_safeguarded(database.path):
        return []
    latest = {copy: versions.last_in_file(copy) for copy in database.safety_copies()}
    with database.reading() as connection:
        return [copy for copy, version in latest.items() if version and not versions.is_known(connection, version)]


def _recalled(memory: Path) -> Version | None:
    with suppress(OSError, ValueError, TypeError):
        return Version(*json.loads(memory.read_bytes()))
    return None


def _author(version: Version) -> str:
    if not version.time:
        return tr("an earlier version of ReproDesk")
    time = date_text(version.time[:16])
    return tr("{who} on the computer {computer} ({time})", who=version.who, computer=version.computer, time=time)
