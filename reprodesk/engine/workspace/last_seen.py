"""How far each opening of a workspace got, noted outside it, so that an older file cannot pass for the latest."""

import json
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from reprodesk.engine.core import files
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.workspace import facts, places, versions
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.versions import Version


class Seen(NamedTuple):
    """The last state of the workspace in one opening."""

    version: Version
    erasures: dict[str, str]  # as `facts.erasures` gives them


class LastSeen:
    """Keeps notes in two places: with this login, which no sync program touches, and where every login finds them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._own_folder = places.data_folder() / "last-seen"
        self._shared_folder = places.backup_folder(database.path)
        self._key = places.key_of(database.path)
        # A name for each opening, so that new work never overwrites the note of work that is missing.
        self._name = f"{self._key}-{secrets.token_hex(4)}.json"

    def note_opening(self) -> None:
        self._note_in(self._own_folder)

    def note_change(self) -> None:
        self._note_in(self._own_folder)
        self._note_in(self._shared_folder)

    def _note_in(self, folder: Path) -> None:
        with suppress(OSError, Refusal), self._database.reading() as connection:  # the change is saved either way
            folder.mkdir(exist_ok=True)
            seen = Seen(versions.last(connection), facts.erasures(connection))
            (folder / self._name).write_text(json.dumps(seen), "utf-8")

    def missing(self) -> Iterator[Seen]:
        """What earlier openings saw and the workspace lacks. The notes that are accounted for are deleted."""
        own = [each for each in files.files_in(self._own_folder) if each.name.startswith(self._key)]
        shared = [each for each in files.files_in(self._shared_folder) if each.suffix == ".json"]
        for note in [each for each in (*own, *shared) if each.name != self._name]:
            seen = _read(note)
            if seen and self._database.lacks(seen.version):
                self._share(note)
                yield seen
            else:
                with suppress(OSError):
                    note.unlink()

    def _share(self, note: Path) -> None:
        """The shared folder may have been put back as it was too."""
        with suppress(OSError):
            if not files.is_file(self._shared_folder / note.name):
                self._shared_folder.mkdir(exist_ok=True)
                shutil.copyfile(note, self._shared_folder / note.name)


def _read(note: Path) -> Seen | None:
    with suppress(OSError, ValueError, TypeError):
        version, erasures = json.loads(note.read_bytes())
        return Seen(Version(*version), dict(erasures))
    return None
