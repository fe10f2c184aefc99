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
from reprodesk.engine.workspace import places, versions
from reprodesk.engine.workspace.database import Database, backs_up
from reprodesk.engine.workspace.swapping import peek
from reprodesk.engine.workspace.versions import Version

_MISSING = "missing-"


@dataclass(frozen=True)
class Divergence:
    """Work that was saved once, and is not in the workspace."""

    message: str
    stamps: tuple[str, ...]  # of the versions that it lacks
    copy: Path | None = None  # that has them


class Watch:
    """Remembers on this computer how far an open workspace has come, and compares it with the past and its copies."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._folder = places.data_folder() / "last-seen"
        self._key = places.key_of(database.path)
        # A file for each opening, so that new work never overwrites the memory of work that is missing.
        self._memory = self._folder / f"{self._key}-{secrets.token_hex(4)}.json"
        with suppress(Refusal):  # on a full disk, the next opening tries again
            database.stop_being_own_backup()
        database.on_change = self._remember
        self._remember()

    def _remember(self) -> None:
        with suppress(OSError, Refusal), self._database.reading() as connection:  # the change is saved either way
            self._folder.mkdir(exist_ok=True)
            self._memory.write_text(json.dumps(versions.last(connection)), "utf-8")

    def look(self) -> Divergence | None:
        """The one that lacks most. Setting it aside settles any that are part of it, and brings up the next."""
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
        try:
            with closing(peek(copy)) as other:
                lacking = list(takewhile(self._lacks, versions.newest_first(other)))
        except sqlite3.Error:
            return self._unreadable(copy) if _is_called_a_conflict(copy, self._database.path) else None
        if not lacking:
            return None
        message = tr(
            "{copy} holds work that {name} lacks: {changes}, the last by {author}. "
            "Open the copy, and enter here again what is missing.",
            copy=copy.relative_to(self._database.path.parent),
            name=self._database.path.name,
            changes=counted(len(lacking), "change"),
            author=_author(lacking[0]),
        )
        return Divergence(message, tuple(each.stamp for each in lacking), copy)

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
    found = []
    for copy in database.safety_copies():
        with suppress(sqlite3.Error), closing(peek(copy)) as other, database.reading() as connection:
            if not versions.is_known(connection, versions.last(other)):
                found.append(copy)
    return found


def backups_of_copies(database: Database) -> list[Path]:
    """The automatic backups that were made while a copy beside it was open, even if that copy has since gone."""
    workspace = database.path
    with database.reading() as connection:
        origin = versions.first(connection)
    of_all = workspace.parent.glob(f"{places.backup_folder(Path('*' + places.SUFFIX)).name}/*{places.SUFFIX}")
    of_others = (each for each in of_all if each.parent != places.backup_folder(workspace))
    return sorted(each for each in of_others if _is_copy(each, workspace, origin))


def copies_beside(database: Database) -> list[Path]:
    """The files in its folder that were once the same workspace, other than backups and safety copies."""
    workspace = database.path
    with database.reading() as connection:
        origin = versions.first(connection)
    named_so = [each for each in files.files_in(workspace.parent) if _may_be_a_workspace(each)]
    others = [each for each in named_so if not files.is_same_file(each, workspace)]
    return [each for each in others if _is_called_a_conflict(each, workspace) or _is_copy(each, workspace, origin)]


def _may_be_a_workspace(path: Path) -> bool:
    return path.suffix == places.SUFFIX and not path.name.startswith(".") and not places.original_of(path)


def _is_called_a_conflict(path: Path, workspace: Path) -> bool:
    return path.name.startswith(workspace.stem) and "conflict" in path.name.removeprefix(workspace.stem).lower()


def _is_copy(path: Path, workspace: Path, origin: Version) -> bool:
    with suppress(sqlite3.Error), closing(peek(path)) as other:
        return versions.first(other) == origin and not backs_up(other, workspace)
    return False


def _recalled(memory: Path) -> Version | None:
    with suppress(OSError, ValueError, TypeError):
        return Version(*json.loads(memory.read_bytes()))
    return None


def _author(version: Version) -> str:
    if not version.time:
        return tr("an earlier version of ReproDesk")
    time = date_text(version.time[:16])
    return tr("{who} on the computer {computer} ({time})", who=version.who, computer=version.computer, time=time)
