"""A second user is told who has the workspace, whether or not the lock on the file reaches her."""

import datetime as dt
import platform
import shutil
from contextlib import closing

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.holders import InUse
from reprodesk.engine.workspace.private_copy import PrivateCopy
from reprodesk.engine.workspace.restoring import restore
from reprodesk.engine.workspace.swapping import Swapped
from reprodesk.engine.workspace.taking_over import take_over
from tests.computers import crash_elsewhere, on, open_in_a_synced_copy, save, saved, sync_notes
from tests.processes import KILLED, in_another_process


def contents(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def test_a_second_window_is_told_who_where_and_since_when(path):
    earliest = dt.datetime.now().replace(second=0, microsecond=0)
    with closing(Database(path, who="Ana Peña")) as first:
        save(first, "one")  # which looks at the file afresh, and must not give up the lock by that
        said = in_another_process(path, "refusal(lambda: Database(path))").stdout
        for second in (Database, PrivateCopy):
            with pytest.raises(Refusal, match="Ana Peña"):
                second(path)
    start, _, since = said.partition(" since ")
    assert start == f"lab.reprodesk is already open: Ana Peña has had it on the computer {platform.node()}"
    assert earliest <= dt.datetime.fromisoformat(since[:16]) <= dt.datetime.now()
    assert list(contents(path.parent)) == [path.name]


def test_so_is_one_whom_no_lock_reaches_and_she_changes_nothing(path, tmp_path):
    backup = shutil.copyfile(path, tmp_path / "backup.reprodesk")
    with open_in_a_synced_copy(path, tmp_path / "theirs"), on("LAB-1"):
        before = contents(path.parent)
        for step in (lambda: Database(path), lambda: restore(backup, path, lambda _: None, Job())):
            with pytest.raises(InUse, match="CD has had it on the computer LAB-2 since"):
                step()
        PrivateCopy(path).close()
        assert contents(path.parent) == before


def test_two_logins_of_one_computer_may_each_have_a_synced_copy(path, tmp_path):
    with open_in_a_synced_copy(path, tmp_path / "theirs"), pytest.raises(InUse):
        Database(path)


@pytest.mark.parametrize("content", [b"", b'{"who": "CD"}', b"[1]", b"\xff"])
def test_a_note_that_cannot_be_read_still_counts(path, content):
    path.with_name(f"{path.name}.in-use-1.json").write_bytes(content)
    with pytest.raises(InUse, match="already open in another"):
        Database(path)


def test_after_a_crash_the_same_computer_goes_on_unasked_and_another_must_take_over(path):
    assert in_another_process(path, "held = Database(path, who='AB'); die()").returncode == KILLED
    with on("LAB-2"), pytest.raises(InUse, match="AB"):
        Database(path)
    Database(path).close()
    assert list(contents(path.parent)) == [path.name]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_taking_over_clears_the_way(path, tmp_path, is_damaged):
    backup = shutil.copyfile(path, tmp_path / "backup.reprodesk")
    crash_elsewhere(path, tmp_path / "theirs")
    if is_damaged:
        path.write_bytes(b"a letter" * 999)
    take_over(path)
    restore(backup, path, lambda _: None, Job())
    with closing(Database(path)) as database:
        save(database, "one")
        assert saved(database) == ["one"]


def test_nobody_takes_over_where_the_lock_shows_that_it_is_open(path):
    with on("LAB-2"), closing(Database(path, who="CD")) as theirs:
        with on("LAB-1"):
            for step in (take_over, Database):
                with pytest.raises(Refusal, match="CD has had it on the computer LAB-2"):
                    step(path)
        save(theirs, "one")
        assert saved(theirs) == ["one"]


def test_a_window_that_was_taken_over_stops_saving_and_says_who_took_it(path, tmp_path):
    with open_in_a_synced_copy(path, tmp_path / "theirs") as theirs, on("LAB-1"):
        save(theirs, "not synced yet")
        take_over(path)
        with closing(Database(path, who="AB")):
            sync_notes(path.parent, theirs.path.parent)
        with pytest.raises(Swapped, match=r"not saved.*AB has had it on the computer LAB-1"):
            save(theirs, "one")
        [rescued] = theirs.safety_copies()  # since the sync may now replace their file
        with closing(PrivateCopy(rescued)) as copy:
            assert saved(theirs) == saved(copy) == ["not synced yet"]


def test_a_note_that_was_deleted_comes_back(path):
    with closing(Database(path)) as database:
        [note] = path.parent.glob("*.in-use-*")
        content = note.read_bytes()
        note.unlink()
        database.look_around()
        assert note.read_bytes() == content
