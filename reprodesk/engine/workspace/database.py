"""The workspace file: opening it safely, and changing it whole or not at all."""

import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import replacing
from reprodesk.engine.core.language import tr
from reprodesk.engine.workspace import places, schema

_DAMAGED = tr("is damaged, or is not a ReproDesk workspace. It was left as it is. Restore a backup from the File menu")
_TROUBLES = {
    sqlite3.SQLITE_BUSY: tr("is already open in another ReproDesk window. Use that one, or close it"),
    sqlite3.SQLITE_FULL: tr("was not changed, because the disk is full"),
    sqlite3.SQLITE_IOERR: tr("was not changed, because the disk is full or cannot be reached"),
    sqlite3.SQLITE_READONLY: tr("is read-only, or is in a read-only folder. Copy it to a folder of your own"),
    sqlite3.SQLITE_CANTOPEN: tr("cannot be opened. Check that you may write to it and to its folder"),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_ERROR: _DAMAGED,
}


class Damaged(Refusal):
    """The file cannot be read as a workspace."""


class Database:
    """One window holds the file for as long as it is open, so two can never overwrite each other."""

    def __init__(self, path: Path, create: bool = False, name: str = "") -> None:
        self.path, self._name, self._lock = path, name or path.name, threading.RLock()
        try:
            if create and not path.exists():
                path.touch(0o600)
            elif not path.is_file():
                raise Refusal(
                    tr("There is no workspace at {path}. If it is on another drive, connect that.", path=path)
                )
        except OSError as error:
            raise Refusal(
                tr("Cannot make the workspace {path}: {reason}.", path=path, reason=error.strerror)
            ) from error
        with self._explaining():
            self._connection = self._connect()
            try:
                self._prepare(create)
            except BaseException:
                self._connection.close()
                raise

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=0.2, isolation_level=None, check_same_thread=False)

    def _keep_safety_copy(self) -> None:
        self.back_up(places.safety_copy(self.path, f"format-{len(schema.MIGRATIONS)}"))

    def _prepare(self, create: bool) -> None:
        def ask(pragma: str) -> int | str:
            return self._connection.execute(f"PRAGMA {pragma}").fetchone()[0]

        ask("locking_mode = EXCLUSIVE")
        version = int(ask("user_version"))
        if ask("application_id") != schema.APPLICATION_ID and not (create and ask("page_count") == 0):
            raise ValueError("not a workspace")
        if version > len(schema.MIGRATIONS):
            raise Refusal(tr("{name} was saved by a newer ReproDesk. Update ReproDesk to open it.", name=self._name))
        if ask("quick_check") != "ok":
            raise ValueError("damaged")
        # What is deleted must be gone: from the file, from its journal, and from temporary files.
        self._connection.executescript(
            "PRAGMA secure_delete = ON; PRAGMA journal_mode = TRUNCATE; PRAGMA temp_store = MEMORY;"
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; COMMIT;"
        )
        if version < len(schema.MIGRATIONS):
            if version:
                self._keep_safety_copy()
            self._connection.executescript(
                f"BEGIN; {' '.join(schema.MIGRATIONS[version:])} PRAGMA application_id = {schema.APPLICATION_ID};"
                f"PRAGMA user_version = {len(schema.MIGRATIONS)}; COMMIT;"
            )

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF)
            if trouble is None or isinstance(error, sqlite3.ProgrammingError):
                raise
            raise (Damaged if trouble is _DAMAGED else Refusal)(f"{self._name} {trouble}.") from error
        except (zlib.error, ValueError) as error:
            raise Damaged(f"{self._name} {_DAMAGED}.") from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One inside another is part of it."""
        with self._lock, self._explaining():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN")
            with self._connection:
                yield self._connection

    def back_up(self, path: Path) -> None:
        if path.exists() and path.samefile(self.path):
            raise Refusal(tr("That is the workspace itself. Choose another name for the backup."))
        with self._lock, replacing(path) as draft, self._explaining(), closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            self._connection.backup(copy)

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            # SQLite leaves the emptied journal behind, where users would wonder about it.
            journal = Path(f"{self.path}-journal")
            if journal.exists() and not journal.stat().st_size:
                journal.unlink()
