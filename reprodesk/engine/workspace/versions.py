"""Every state that a workspace file has been in. Two copies share their versions up to the point where they parted.

So a copy holds work that the workspace lacks exactly when its last version is unknown to the workspace.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from reprodesk.engine.workspace.edit_log import now
from reprodesk.engine.workspace.holders import computer
from reprodesk.engine.workspace.swapping import peek


class Version(NamedTuple):
    """One state that a workspace file has been in."""

    number: int
    stamp: str
    who: str  # made the change that led to it
    computer: str
    time: str


def add(connection: sqlite3.Connection, who: str) -> None:
    statement = "INSERT INTO versions SELECT NULL, value, ?, ?, ? FROM file_facts WHERE name = 'stamp'"  # as written
    connection.execute(statement, (who, computer(), now()))


def first(connection: sqlite3.Connection) -> Version:
    return _one(connection.execute("SELECT * FROM versions ORDER BY number LIMIT 1"))


def last(connection: sqlite3.Connection) -> Version:
    return _one(connection.execute("SELECT * FROM versions ORDER BY number DESC LIMIT 1"))


def last_in_file(path: Path) -> Version | None:
    """None if it cannot be read, or is in a format that has no versions."""
    with suppress(sqlite3.Error), closing(peek(path)) as file:
        return last(file)
    return None


def _one(found: sqlite3.Cursor) -> Version:
    if rows := found.fetchall():
        return Version(*rows[0])
    raise sqlite3.DatabaseError


def newest_first(connection: sqlite3.Connection) -> Iterable[Version]:
    return map(Version._make, connection.execute("SELECT * FROM versions ORDER BY number DESC"))


def is_known(connection: sqlite3.Connection, version: Version) -> bool:
    """The file has been in that state, or a user has set it aside."""
    return has_been_in(connection, version) or is_set_aside(connection, version.stamp)


def has_been_in(connection: sqlite3.Connection, version: Version) -> bool:
    found = connection.execute("SELECT 1 FROM versions WHERE number = ? AND stamp = ?", (version.number, version.stamp))
    return bool(found.fetchall())


def is_set_aside(connection: sqlite3.Connection, stamp: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM set_aside WHERE stamp = ?", (stamp,)).fetchall())


def set_aside(connection: sqlite3.Connection, stamps: Iterable[str]) -> None:
    connection.executemany("REPLACE INTO set_aside VALUES (?)", [(each,) for each in stamps])  # as written
