"""A lab's several computers, and a sync client between their folders."""

import shutil
from contextlib import closing, contextmanager
from unittest.mock import patch

from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.stored import StoredStudy


def on(computer):
    return patch("platform.node", lambda: computer)


def save(database, *decisions):
    """One change for each."""
    for each in decisions:
        StoredStudy(database, "scan").put_record("decision", each, True)


def saved(database):
    return list(StoredStudy(database, "scan").records("decision"))


def work_in(path, *decisions, who="CD", computer="LAB-2"):
    with on(computer), closing(Database(path, who=who)) as database:
        save(database, *decisions)


@contextmanager
def open_in_a_synced_copy(path, elsewhere, who="CD", computer="LAB-2"):
    """Yields the other computer's window. Only its note has reached the folder of `path`; its lock never will."""
    elsewhere.mkdir()
    shutil.copyfile(path, elsewhere / path.name)
    with on(computer), closing(Database(elsewhere / path.name, who=who)) as theirs:
        sync_notes(elsewhere, path.parent)
        yield theirs


def sync_notes(source, target):
    for note in source.glob("*.in-use-*"):
        shutil.copyfile(note, target / note.name)


def crash_elsewhere(path, elsewhere):
    """The other computer's note stays behind."""
    with open_in_a_synced_copy(path, elsewhere):
        pass
