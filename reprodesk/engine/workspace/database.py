"""The workspace file: opening it safely, and changing it whole or not at all."""

import shutil
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from reprodesk.engine.core import files
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import replacing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.login import login
from reprodesk.engine.workspace import facts, holders, places, schema, swapping, versions
from reprodesk.engine.workspace.edit_log import now

_DAMAGED = tr("is damaged, or is not a ReproDesk workspace. It was left as it is. Restore a backup from the File menu")
_TROUBLES = {
    sqlite3.SQLITE_FULL: tr("was not changed, because the disk is full"),
    sqlite3.SQLITE_IOERR: tr("was not changed, because the disk is full or cannot be reached"),
    sqlite3.SQLITE_READONLY: tr("is read-only, or is in a read-only folder. Copy it to a folder of your own"),
    sqlite3.SQLITE_CANTOPEN: tr("cannot be opened. Check that you may write to it and to its folder"),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_ERROR: _DAMAGED,
}
# What is deleted must be gone: from the file, from its journal, and from temporary files.
LEAVING_NO_TRACE = "PRAGMA secure_delete = ON; PRAGMA journal_mode = TRUNCATE; PRAGMA temp_store = MEMORY;"
# What is committed must outlast a power cut. Only macOS needs the second.
_DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"  # as written
# With the file locked, SQLite never reads a cached page again. So once all are cached, the workspace can be saved from
# memory, whatever another program does to the file.
_WHOLE_FILE_CACHED = f"cache_size = {2**30}"


class Damaged(Refusal):
    """The file cannot be read as a workspace."""


class Database:
    """An open workspace file. It stays locked until it is closed, so two windows can never overwrite each other."""

    def __init__(self, path: Path, create: bool = False, name: str = "", who: str = "") -> None:
        self.path = path
        self.who = who or login()
        self.swapped = ""  # why nothing more can be saved, once the file is no longer this window's alone
        self.on_swap: Callable[[], object] = lambda: None
        self.on_change: Callable[[], object] = lambda: None
        self._name = name or path.name
        self._lock = threading.RLock()
        self._is_cached = False
        self._notes = holders.Notes(path)
        self._refuse_if_open_elsewhere()  # first, since a journal that was synced mid-change must not be played back
        self._find_or_make(create)
        self._file_number = swapping.file_number(path)
        with self._explaining():
            self._connection = self._connect()
            try:
                self._prepare()
                self._stamp = swapping.stamp_of(self._connection)
            except BaseException:
                self._notes.remove_own()
                self._connection.close()
                raise

    def _refuse_if_open_elsewhere(self) -> None:
        self._notes.refuse_if_open_elsewhere()

    def _say_that_it_is_open(self) -> None:
        self._notes.write_own(self.who)

    def _find_or_make(self, create: bool) -> None:
        path = self.path
        try:
            if create and not path.exists():
                self._make()
            size = path.stat().st_size if path.is_file() else None
        except OSError as error:
            raise Refusal(tr("Cannot open {path}: {reason}.", path=path, reason=error.strerror)) from error
        if size is None:
            raise Refusal(tr("There is no workspace at {path}. If it is on another drive, connect that.", path=path))
        if size == 0:
            message = tr("{name} is damaged: it is empty (0 bytes). Restore a backup, or make a new workspace.")
            raise Damaged(message.format(name=self._name))

    def _make(self) -> None:
        """Whole or not at all, so that an empty file is never taken for a new workspace."""
        with replacing(self.path) as draft, self._explaining(), closing(sqlite3.connect(draft)) as new:
            new.execute("PRAGMA journal_mode = OFF")
            _migrate(new, 0)
            files.remove(journal_of(self.path))  # of a workspace that is gone

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=0.2, isolation_level=None, check_same_thread=False)

    def _keep_safety_copy(self) -> None:
        self._copy_to(places.safety_copy(self.path, f"format-{len(schema.MIGRATIONS)}"))

    def safety_copies(self) -> list[Path]:
        """All that were made automatically. A change to this workspace may change them too."""
        return [*places.safety_copies(self.path), *places.automatic_backups(self.path)]

    def _prepare(self) -> None:
        def ask(pragma: str) -> int | str:
            return self._connection.execute(f"PRAGMA {pragma}").fetchone()[0]

        ask("locking_mode = EXCLUSIVE")
        self._connection.execute(f"PRAGMA {_WHOLE_FILE_CACHED}")
        version = int(ask("user_version"))
        if ask("application_id") != schema.APPLICATION_ID:
            raise ValueError("not a workspace")
        if version > len(schema.MIGRATIONS):
            raise Refusal(tr("{name} was saved by a newer ReproDesk. Update ReproDesk to open it.", name=self._name))
        self._check_and_cache()
        self._connection.executescript(
            f"{LEAVING_NO_TRACE} {_DURABLE} PRAGMA foreign_keys = ON; BEGIN EXCLUSIVE; COMMIT;"
        )
        self._say_that_it_is_open()
        if version < len(schema.MIGRATIONS):
            self._keep_safety_copy()
            _migrate(self._connection, version)

    def _check_and_cache(self) -> None:
        if self._connection.execute("PRAGMA quick_check").fetchall() != [("ok",)]:  # which reads every page in use
            raise ValueError("damaged")
        self._is_cached = True

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            self._is_cached = False  # SQLite may drop its cache after a failure
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise holders.Locked(f"{self._notes.holder()} {tr('Use that window, or close it.')}") from error
            trouble = _TROUBLES.get(code)
            if trouble is None or isinstance(error, sqlite3.ProgrammingError):
                raise
            raise (Damaged if trouble is _DAMAGED else Refusal)(f"{self._name} {trouble}.") from error
        except (zlib.error, ValueError) as error:
            raise Damaged(f"{self._name} {_DAMAGED}.") from error

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Nobody else changes the workspace meanwhile."""
        with self._lock, self._explaining():
            yield self._connection

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One inside another is part of it. If it ends well, the change is in the file that a restart will open."""
        with self.reading() as connection:
            if connection.in_transaction:
                yield connection
                return
            self.look_around()
            self._refuse_if_swapped()
            changes_before = connection.total_changes
            connection.execute("BEGIN")
            with connection:
                yield connection
                if connection.total_changes == changes_before:
                    return
                self._refuse_if_swapped()
                swapping.renew_stamp(connection)
                versions.add(connection, self.who)
            self._stamp = swapping.stamp_of(connection)
            self._refuse_if_swapped()
            self.on_change()

    def look_around(self) -> None:
        """Sets `swapped` if the file is another, or if another computer has opened it."""
        with self.reading():
            self._look_for_swap()
            if self.swapped:
                return
            if not self._is_cached:
                self._check_and_cache()
            if holder := self._notes.other_holder():
                self._rescue_and_stop(
                    f"{holder} {tr('Two cannot work in it at once, so nothing more can be saved here.')}"
                )
            else:
                self._notes.renew_own()

    def _look_for_swap(self) -> None:
        if self.swapped or not self._is_swapped():
            return
        self._connection.rollback()
        cause = tr(
            "{name} was replaced, emptied or removed while it was open, as by a sync program, or its drive was "
            "lost. Nothing more can be saved. Open it again, and ReproDesk will say whether any work is missing. "
            "Keep it out of synced folders.",
            name=self._name,
        )
        if self._is_cached:
            self._rescue_and_stop(cause)
        else:  # a copy could mix the pages of two files
            self._stop(cause)

    def _is_swapped(self) -> bool:
        was_moved = swapping.file_number(self.path) != self._file_number
        return was_moved or swapping.stamp_on_disk(self.path) != self._stamp

    def _stop(self, cause: str) -> None:
        self.swapped = cause
        self.on_swap()

    def _refuse_if_swapped(self) -> None:
        self._look_for_swap()
        if self.swapped:
            not_saved = tr("Your last step was not saved.")
            if not self.swapped.startswith(not_saved):
                self._stop(f"{not_saved} {self.swapped}")
            raise swapping.Swapped(self.swapped)

    def _rescue_and_stop(self, cause: str) -> None:
        rescued = places.dated_safety_copy(self.path, "swap")
        with suppress(Refusal):
            # Unused pages are not cached, so they come from the other file. A vacuum leaves them out.
            self._copy_to(rescued, then=lambda copy: copy.executescript("PRAGMA temp_store = MEMORY; VACUUM;"))
            with suppress(OSError):  # the file may be gone, and some shares have no modes
                shutil.copymode(self.path, rescued)  # it is for whoever shares the workspace
            cause += " " + tr("What this window held was saved beside it, as {name}.", name=rescued.name)
        self._stop(cause)

    def _copy_to(self, path: Path, then: Callable[[sqlite3.Connection], object] = lambda _: None) -> None:
        """Typing waits only for the copying, and not for the disk."""
        with replacing(path) as draft, self._explaining(), closing(sqlite3.connect(draft)) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
            with self._lock:
                self._connection.backup(copy)
            then(copy)

    def back_up(self, path: Path) -> None:
        with self._lock:
            self._refuse_if_swapped()
        if files.is_same_file(path, self.path):
            raise Refusal(tr("That is the workspace itself. Choose another name for the backup."))
        if (theirs := versions.last_in_file(path)) and self.lacks(theirs):
            message = tr("{name} holds work that this workspace lacks, and was kept. Choose another name.")
            raise Refusal(message.format(name=path.name))
        self._copy_to(path, then=self._mark_as_backup)

    def lacks(self, version: versions.Version) -> bool:
        """It has never been in that state, and no user has set that aside."""
        with self.reading() as connection:
            return not versions.is_known(connection, version)

    def _mark_as_backup(self, copy: sqlite3.Connection) -> None:
        facts.put(copy, facts.BACKUP_OF, self.path.name)
        swapping.renew_stamp(copy)
        copy.commit()

    def is_backup_of(self, workspace: Path) -> bool:
        with self.reading() as connection:
            return facts.backs_up(connection, workspace)

    def note(self, fact: str, value: str | None) -> None:
        """Change a fact about the file. That is nobody's work, so it makes no version."""
        with self.reading() as connection:
            if facts.value_of(connection, fact) != value:
                self._refuse_if_swapped()
                facts.put(connection, fact, value)
                self._stamp = swapping.stamp_of(connection)

    def mark_erasure(self, mark: str) -> None:
        """So that a copy from before it can be told. `mark` is random, and the same in every file that it reaches."""
        with self.transaction() as connection:
            facts.put(connection, facts.ERASURE + mark, f"{now()}\n{self.who}")

    def compact_afterwards(self) -> None:
        """Part of a transaction whose deletions must leave no trace. It is noted in the file, to outlast a crash."""
        with self.transaction() as connection:
            facts.put(connection, facts.TO_BE_COMPACTED, "")

    def compact_if_due(self) -> None:
        """SQLite overwrites what it deletes, but not the copies of a row that it left behind when it moved one."""
        with self.reading() as connection:
            if facts.value_of(connection, facts.TO_BE_COMPACTED) is not None:
                self._refuse_if_swapped()
                connection.execute("VACUUM")
                self._stamp = swapping.stamp_of(connection)
                with self.transaction():
                    facts.put(connection, facts.TO_BE_COMPACTED, None)

    def close(self) -> None:
        with self._lock:
            self._notes.remove_own()  # while the lock keeps the next window from writing its own
            self._connection.close()
            remove_empty_journal(self.path)


def journal_of(workspace: Path) -> Path:
    return Path(f"{workspace}-journal")


def remove_empty_journal(workspace: Path) -> None:
    """SQLite leaves it behind, where users would wonder about it."""
    with suppress(OSError):
        if not journal_of(workspace).stat().st_size:
            journal_of(workspace).unlink()


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    connection.executescript(
        f"BEGIN; {' '.join(schema.MIGRATIONS[version:])} PRAGMA application_id = {schema.APPLICATION_ID};"
        f"PRAGMA user_version = {len(schema.MIGRATIONS)}; COMMIT;"
    )
