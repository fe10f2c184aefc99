"""Noticing work that a workspace lacks: in a copy that has gone its own way, or in a file that was here before."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.workspace import facts, places, versions
from reprodesk.engine.workspace.copies import copies_beside, is_called_a_conflict, original_beside
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.last_seen import LastSeen, Seen
from reprodesk.engine.workspace.swapping import peek
from reprodesk.engine.workspace.versions import Version


@dataclass(frozen=True)
class Divergence:
    """Work that was saved once, and is not in the workspace."""

    message: str
    stamps: tuple[str, ...]  # of the versions that it lacks
    copy: Path | None = None  # that has them
    copy_has_all: bool = False  # it has the workspace's own work too, so it can take its place
    parted_at: str = ""  # the time of the copy's first change of its own
    erasures: dict[str, str] = field(default_factory=dict)  # that are part of the work, as `facts.erasures` gives them


class Watch:
    """Compares an open workspace with its copies, and with how far it had come before."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.original = original_beside(database)
        if not self.original:
            with suppress(Refusal):  # on a full disk, the next opening tries again
                self._take_its_name()
        self._last_seen = LastSeen(database)
        self._last_seen.note_opening()
        database.on_change = self._last_seen.note_change

    def _take_its_name(self) -> None:
        """A backup that was put in its workspace's place is the workspace now, and so copies of it are no backups."""
        database = self._database
        database.note(facts.NAME, database.path.name)
        if database.is_backup_of(database.path):
            database.note(facts.BACKUP_OF, None)

    def look(self) -> Divergence | None:
        """The one that lacks most. Setting it aside settles any that are part of it, and brings up the next."""
        if self.original:  # nothing is to be entered in a copy
            return None
        copies = [*copies_beside(self._database), *self._database.safety_copies()]
        found = [*filter(None, map(self._compared_with, copies)), *map(self._gone, self._last_seen.missing())]
        found += self._to_erase_again()
        return max(found, key=lambda each: len(each.stamps), default=None)

    def set_aside(self, divergence: Divergence) -> None:
        """It is noted in the workspace, so that no other computer asks again."""
        with self._database.transaction() as connection:
            versions.set_aside(connection, divergence.stamps)
            for mark, when_and_who in divergence.erasures.items():
                facts.put(connection, facts.UNDONE + mark, when_and_who)

    def _compared_with(self, copy: Path) -> Divergence | None:
        with self._database.reading() as connection:
            latest = versions.last(connection)
        try:
            with closing(peek(copy)) as other:
                lacking = list(takewhile(self._database.lacks, versions.newest_first(other)))
                has_all = versions.has_been_in(other, latest)
                erasures = self._not_done_here(facts.erasures(other))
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
            advice = tr("Bring that work back now, before you enter anything new.")
        else:
            advice = tr("Open the copy, and enter here again what is missing.")
        message = " ".join([message, *map(_may_be_back, erasures.values()), advice])
        stamps = tuple(each.stamp for each in lacking)
        return Divergence(message, stamps, copy, has_all, parted_at=lacking[-1].time, erasures=erasures)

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

    def _gone(self, seen: Seen) -> Divergence:
        message = tr(
            "{name} was replaced by an older or another copy. It lacks work that it had before, the last by "
            "{author}. Check what was done until then, and enter it again.",
            name=self._database.path.name,
            author=_author(seen.version),
        )
        erasures = self._not_done_here(seen.erasures)
        message = " ".join([message, *map(_may_be_back, erasures.values())])
        return Divergence(message, (seen.version.stamp,), erasures=erasures)

    def _not_done_here(self, erasures: dict[str, str]) -> dict[str, str]:
        with self._database.reading() as connection:
            done = facts.erasures(connection)
        return {mark: each for mark, each in erasures.items() if mark not in done}

    def _to_erase_again(self) -> list[Divergence]:
        """These outlast the notice of the work that they were part of, since Erase must wait for that one."""
        with self._database.reading() as connection:
            undone = facts.erasures(connection, facts.UNDONE)
            waiting = {mark: each for mark, each in undone.items() if not versions.is_set_aside(connection, mark)}
        advice = tr("Ask who she was, and erase her again. Then set this aside.")
        return [Divergence(f"{_may_be_back(each)} {advice}", (mark,)) for mark, each in waiting.items()]


def copies_with_missing_work(database: Database) -> list[Path]:
    """Of its automatic copies, those with work that the workspace lacks and that nobody has set aside."""
    if not places.is_safeguarded(database.path):
        return []
    latest = {copy: versions.last_in_file(copy) for copy in database.safety_copies()}
    return [copy for copy, version in latest.items() if version and database.lacks(version)]


def _may_be_back(when_and_who: str) -> str:
    time, _, who = when_and_who.partition("\n")
    return tr("A patient whom {who} erased on {time} may be back.", who=who, time=date_text(time[:16]))


def _author(version: Version) -> str:
    if not version.time:
        return tr("an earlier version of ReproDesk")
    time = date_text(version.time[:16])
    return tr("{who} on the computer {computer} ({time})", who=version.who, computer=version.computer, time=time)
