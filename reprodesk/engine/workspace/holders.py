"""Who has a workspace open. A lock on a file names nobody, and does not travel through a synced folder; a note does.

Each computer writes a note under a name of its own, so that a sync client never has to choose between two.
"""

import hashlib
import json
import os
import platform
from contextlib import suppress
from pathlib import Path

from reprodesk.engine.core import files
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.workspace.edit_log import now
from reprodesk.engine.workspace.places import key_of

_IN_USE = ".in-use-"


class InUse(Refusal):
    """Another computer's note is there. Only a person can tell whether its window is still open."""


class Locked(InUse):
    """The lock on the file proves that another window has it open, so it cannot be taken over."""


def computer() -> str:
    return platform.node()


class Notes:
    """The notes beside one workspace."""

    def __init__(self, workspace: Path) -> None:
        self._workspace = Path(os.path.realpath(workspace))
        # One computer and one path share a lock. So whoever gets the lock knows that this note was left by a crash.
        mark = hashlib.sha256(repr((computer(), key_of(workspace))).encode()).hexdigest()[:8]
        self._own = self._workspace.with_name(f"{self._workspace.name}{_IN_USE}{mark}.json")
        self._content = ""  # of the own note, while this object answers for it

    def _others(self) -> list[Path]:
        start = self._workspace.name + _IN_USE
        beside = files.files_in(self._workspace.parent)
        return [each for each in beside if each.name.startswith(start) and each != self._own]

    def other_holder(self) -> str:
        """Who has it open elsewhere, as a sentence. Empty if nobody has."""
        return " ".join(map(self._sentence, self._others()))

    def holder(self) -> str:
        """The same, or else who has it open on this computer."""
        return self.other_holder() or self._sentence(self._own)

    def _sentence(self, note: Path) -> str:
        name = self._workspace.name
        try:
            said = json.loads(note.read_bytes())
            return tr(
                "{name} is already open: {who} has had it on the computer {computer} since {time}.",
                name=name,
                who=said["who"],
                computer=said["computer"],
                time=date_text(said["since"][:16]),
            )
        except (OSError, ValueError, LookupError, TypeError):  # not synced yet, or written on a full disk
            return tr("{name} is already open in another ReproDesk window.", name=name)

    def refuse_if_open_elsewhere(self) -> None:
        if holder := self.other_holder():
            raise InUse(f"{holder} {tr('Ask for it to be closed there, then try again.')}")

    def write_own(self, who: str) -> None:
        self._content = json.dumps({"who": who, "computer": computer(), "since": now()})
        self._write()

    def renew_own(self) -> None:
        """Somebody may have deleted it."""
        if self._content and not files.is_file(self._own):
            self._write()

    def _write(self) -> None:
        with suppress(OSError):  # a full disk must not keep the lab from reading its record
            self._own.unlink(missing_ok=True)  # it may belong to another login
            self._own.write_text(self._content, "utf-8")

    def remove_own(self) -> None:
        if self._content:
            self._content = ""
            with suppress(OSError):  # then it is as after a crash
                files.remove(self._own)

    def remove_others(self) -> None:
        for note in self._others():
            try:
                files.remove(note)
            except OSError as error:
                raise Refusal(tr("Cannot delete {path}: {reason}.", path=note, reason=error.strerror)) from error
