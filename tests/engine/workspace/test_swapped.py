"""Another program swaps, empties or removes the open workspace, as a sync client does."""

import os
import shutil
from contextlib import closing

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.studies import open_store
from reprodesk.engine.workspace import places
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.stored import StoredStudy
from reprodesk.engine.workspace.swapping import Swapped
from tests.computers import save, saved
from tests.engine.workspace.test_nothing_lost import posix
from tests.labs import Lab
from tests.processes import ON_WINDOWS, in_another_process

SCANS = "patient_id,scan_id,scan_date,LMP,crl\nA,1,2024-03-12,2024-01-10,14"


def renamed_over(path, older):
    shutil.copyfile(older, path.with_name("download")).replace(path)


def overwritten(path, older):
    """With the same size and time, so that only the content tells."""
    was = path.stat()
    assert older.stat().st_size == was.st_size
    path.write_bytes(older.read_bytes())
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))


SWAPS = {
    "renamed over": renamed_over,
    "renamed over by its own copy": lambda path, _: renamed_over(path, path),
    "overwritten": overwritten,
    "emptied": lambda path, _: os.truncate(path, 0),
    "cut short": lambda path, _: os.truncate(path, path.stat().st_size // 2),
    "removed": lambda path, _: path.unlink(),
    "moved away": lambda path, _: path.rename(path.with_name("conflicted copy")),
}
IN_PLACE = ("overwritten", "emptied", "cut short")


def swapped(lab, swap):
    """False on Windows for a swap that it forbids: no program can rename or remove an open file there."""
    if not ON_WINDOWS or swap in IN_PLACE:
        SWAPS[swap](lab.path, lab.older)
        return True
    with pytest.raises(PermissionError):
        SWAPS[swap](lab.path, lab.older)
    return False


def assert_that_work_goes_on(lab):
    lab.type("crl", "16", patient_id="A")
    lab.close()
    assert length_in(lab.path) == 16


@pytest.fixture
def lab(tmp_path):
    """Its length is 15 now, and 14 in `older`."""
    with closing(Lab(tmp_path, "scan")) as lab:
        lab.load(SCANS)
        lab.older = shutil.copyfile(lab.path, tmp_path / "older")
        lab.type("crl", "15", patient_id="A")
        yield lab


def length_in(path):
    with closing(Database(path)) as database:
        return open_store("scan", database, Job()).data.flat["crl"].item()


def content_of(path):
    return path.read_bytes() if path.exists() else None


@pytest.mark.parametrize("swap", SWAPS)
def test_nothing_is_accepted_and_the_other_file_is_not_touched(lab, swap, tmp_path):
    if not swapped(lab, swap):
        assert_that_work_goes_on(lab)
        return
    theirs = content_of(lab.path)
    for step in (
        lambda: lab.type("crl", "16", patient_id="A"),
        lambda: lab.store.undo_import(Job()),
        lambda: lab.store.database.back_up(tmp_path / "backup.reprodesk"),
    ):
        with pytest.raises(Swapped, match=r"lab\.reprodesk was replaced, emptied or removed.*Open it again"):
            step()
    assert lab.rows("crl") == [(15,)]
    lab.close()
    assert content_of(lab.path) == theirs and not (tmp_path / "backup.reprodesk").exists()


@pytest.mark.parametrize("swap", SWAPS)
def test_the_work_that_the_other_file_lacks_is_rescued(lab, swap):
    if not swapped(lab, swap):
        assert_that_work_goes_on(lab)
        return
    with pytest.raises(Swapped) as refusal:
        lab.type("crl", "16", patient_id="A")
    [rescued] = places.safety_copies(lab.path)
    assert rescued.name in str(refusal.value) and length_in(rescued) == 15


@pytest.mark.parametrize("swap", IN_PLACE)
def test_a_large_workspace_is_rescued_whole_though_its_file_is_written_over(path, swap, tmp_path):
    """Far larger than SQLite's usual cache, with gaps where something was deleted, and not read since it was opened."""
    with closing(Database(path)) as database:
        for key in "abcd":
            StoredStudy(database, "scan").put_model(key, key.encode() * 2_000_000)
        StoredStudy(database, "scan").remove_model("b")
    (other := tmp_path / "other").write_bytes(b"Z" * path.stat().st_size)
    with closing(Database(path)) as database:
        save(database, "last")
        SWAPS[swap](path, other)
        database.look_around()
    [rescued] = places.safety_copies(path)
    assert b"ZZZZ" not in rescued.read_bytes()
    with closing(Database(rescued)) as database:
        assert saved(database) == ["last"]
        assert StoredStudy(database, "scan").models() == {key: key.encode() * 2_000_000 for key in "acd"}


@posix
def test_work_is_rescued_after_a_full_disk_too(path):
    code = """
        import resource
        from reprodesk.engine.workspace.stored import StoredStudy
        database = Database(path)
        stored = StoredStudy(database, "scan")
        stored.put_model("kept", b"a" * 100_000)
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 4096, -1))
        refusal(lambda: stored.put_model("too large", b"b" * 1_000_000))
        resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
        database.look_around()
        os.truncate(path, 0)
        database.look_around()
    """
    assert "disk is full" in in_another_process(path, code).stdout
    [rescued] = places.safety_copies(path)
    with closing(Database(rescued)) as database:
        assert StoredStudy(database, "scan").models() == {"kept": b"a" * 100_000}


@pytest.mark.parametrize("swap", [overwritten] if ON_WINDOWS else [renamed_over, overwritten])
def test_a_swap_in_the_middle_of_a_change_is_noticed(lab, swap):
    with pytest.raises(Swapped), lab.store.changing(Job()):
        lab.store.stored.put_record("setting", "any", 1)
        swap(lab.path, lab.older)
    lab.close()
    assert lab.path.read_bytes() == lab.older.read_bytes()
    assert [length_in(each) for each in places.safety_copies(lab.path)] == [15]


def test_a_file_that_was_only_read_or_dated_afresh_is_no_swap(lab):
    os.utime(lab.path, (0, 0))
    assert_that_work_goes_on(lab)


def test_an_empty_file_is_not_taken_for_a_new_workspace(tmp_path):
    (path := tmp_path / "lab.reprodesk").touch()
    with pytest.raises(Refusal, match=r"it is empty.*Restore a backup"):
        Database(path, create=True)
    assert path.read_bytes() == b""


@posix
def test_a_new_workspace_on_a_full_disk_leaves_no_file(tmp_path):
    code = """
        import resource
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, -1))
        refusal(lambda: Database(path, create=True))
    """
    assert "disk is full" in in_another_process(tmp_path / "new.reprodesk", code).stdout
    assert not list(tmp_path.iterdir())
