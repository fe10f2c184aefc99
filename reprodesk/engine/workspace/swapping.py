"""Telling whether the file at a workspace's path is still the one that is open.

Every change gives the file a new random stamp. Sizes and times would not do: sync clients keep both, and shares
report them late.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from reprodesk.engine.core.errors import Refusal


class Swapped(Refusal):
    """The file of the open workspace was replaced, emptied or removed, or was opened on another computer too."""


class Stamp(NamedTuple):
    """What tells one state of a workspace file from any other."""

    last_change: str
    pages: int


def renew_stamp(connection: sqlite3.Connection) -> None:
    connection.execute("REPLACE INTO file_facts VALUES ('stamp', hex(randomblob(16)))")


def stamp_of(connection: sqlite3.Connection) -> Stamp:
    found = connection.execute("SELECT max(value) FROM file_facts WHERE name = 'stamp'").fetchone()
    return Stamp(found[0], connection.execute("PRAGMA page_count").fetchone()[0])


def peek(path: Path) -> sqlite3.Connection:
    """For reading a file as it is on the disk, whoever has it locked."""
    return sqlite3.connect(f"{address_of(path)}?mode=ro&immutable=1", uri=True)


def stamp_on_disk(path: Path) -> Stamp | None:
    """Read through SQLite, since closing the file in any other way would give up this program's lock on it."""
    try:
        with closing(peek(path)) as file:
            return stamp_of(file)
    except sqlite3.Error:
        return None


def file_number(path: Path) -> int | None:
    """It changes when another file is renamed to this path, except on the few shares where it is always 0."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def address_of(path: Path) -> str:
    address = path.absolute().as_uri()
    if address.startswith("file:///"):
        return address
    return address.replace("file://", "file:////", 1)  # on a share, whose server SQLite wants as part of the path
