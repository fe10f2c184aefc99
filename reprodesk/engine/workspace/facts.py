"""What a workspace file notes about itself, apart from the lab's work."""

import sqlite3
from pathlib import Path

NAME = "name"  # that it is worked in under, which a copy of it keeps
BACKUP_OF = "backup of"  # as written
TO_BE_COMPACTED = "to be compacted"  # as written
# These begin a name, which ends in an erasure's mark. The value is its time and who did it; nothing tells whose it was.
ERASURE = "erasure "
UNDONE = "undone "  # an older file took the place of the one in which it was done


def value_of(file: sqlite3.Connection, fact: str) -> str | None:
    return file.execute("SELECT max(value) FROM file_facts WHERE name = ?", (fact,)).fetchone()[0]


def put(file: sqlite3.Connection, fact: str, value: str | None) -> None:
    if value is None:
        file.execute("DELETE FROM file_facts WHERE name = ?", (fact,))
    else:
        file.execute("REPLACE INTO file_facts VALUES (?, ?)", (fact, value))


def erasures(file: sqlite3.Connection, kind: str = ERASURE) -> dict[str, str]:
    """By their marks."""
    found = file.execute("SELECT name, value FROM file_facts WHERE name LIKE ?", (kind + "%",))
    return {name.removeprefix(kind): value for name, value in found}


def backs_up(file: sqlite3.Connection, workspace: Path) -> bool:
    return value_of(file, BACKUP_OF) == workspace.name
