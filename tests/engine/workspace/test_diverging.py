"""Work that was saved once and is not in the workspace is noticed, and copies that lack nothing raise no alarm."""

import datetime as dt
import shutil
from contextlib import closing, contextmanager

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.workspace import automatic_backups, places, schema
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.diverging import Watch
from reprodesk.engine.workspace.restoring import restore
from tests.computers import on, save, work_in
from tests.formats.saved import FOLDERS, copy_of
from tests.processes import ON_WINDOWS


@pytest.fixture(autouse=True)
def _has_run_before(data_folder):
    data_folder.mkdir()


@contextmanager
def watched(path, *decisions):
    with on("LAB-1"), closing(Database(path, who="AB")) as database:
        watch = Watch(database)
        save(database, *decisions)
        yield watch


def found_in(path, *decisions):
    with watched(path, *decisions) as watch:
        return watch.look()


def forked(path, name, *decisions):
    """What a sync client keeps when two computers have changed the file."""
    work_in(shutil.copyfile(path, path.with_name(name)), *decisions)
    return path.with_name(name)


@pytest.mark.parametrize(
    "name",
    [
        "lab (CD's conflicted copy 2026-03-02).reprodesk",
        "lab-LAB-2.reprodesk",
        "lab (1).reprodesk",
        "lab.sync-conflict-20260302-101500-ABCDEFG.reprodesk",
        "Copia de lab.reprodesk",
    ],
)
def test_a_copy_that_went_its_own_way_is_named_with_who_changed_it(path, name):
    work_in(path, "shared")
    copy = forked(path, name, "one", "two")
    before = copy.read_bytes()
    found = found_in(path, "a", "b", "c")
    assert found.copy == copy and copy.read_bytes() == before
    assert (
        f"{name} holds work that lab.reprodesk lacks: 2 changes, the last by CD on the computer LAB-2" in found.message
    )


@pytest.mark.parametrize("name", ["lab-LAB-2.reprodesk", "a.reprodesk"])
def test_a_copy_knows_which_is_the_workspace_until_that_is_moved_away(path, name, tmp_path):
    found_in(path, "shared")
    copy = forked(path, name, "theirs")
    with watched(path, "ours") as watch:
        assert watch.original is None and watch.look().copy == copy
    with watched(copy) as watch:
        assert watch.original == path and watch.look() is None
    moved = path.rename(tmp_path / path.name)
    with watched(copy) as watch:
        assert watch.original is None
    moved.rename(path)
    assert found_in(copy).copy == path


def test_a_copy_takes_the_workspaces_place_only_while_that_loses_nothing(path):
    copy = forked(path, "lab (1).reprodesk", "theirs")
    assert found_in(path).copy_has_all
    assert not found_in(path, "ours").copy_has_all
    before = path.read_bytes()
    with pytest.raises(Refusal, match="which the copy lacks"):
        restore(copy, path, lambda _: None, Job(), losing_nothing=True)
    assert path.read_bytes() == before


def test_earlier_copies_backups_and_other_workspaces_raise_no_alarm(path):
    forked(path, "lab (conflicted copy).reprodesk")
    forked(path, "lab - Copy.reprodesk")
    Database(path.with_name("lab research.reprodesk"), create=True).close()
    work_in(path.with_name("lab research.reprodesk"), "theirs")
    path.with_name("lab notes.reprodesk").write_text("not a workspace")
    with closing(Database(path)) as database:
        database.back_up(path.with_name("lab backup.reprodesk"))
        automatic_backups.make_if_due(database, dt.datetime.now())
    work_in(path.with_name("lab backup.reprodesk"), "as Erase changes a backup")
    assert found_in(path, "one") is None
    work_in(path, "two, on another computer")
    assert found_in(path) is None


def test_the_conflict_copy_of_a_workspace_with_a_longer_name_is_that_ones_alone(path):
    other = path.with_name("lab2.reprodesk")
    Database(other, create=True).close()
    found_in(other, "theirs")
    copy = forked(other, "lab2 (conflicted copy).reprodesk", "more")
    assert found_in(path, "ours") is None and found_in(other).copy == copy
    with watched(copy) as watch:
        assert watch.original == other


def test_setting_one_aside_brings_up_the_next_and_holds_on_every_computer_until_the_copy_grows(path, tmp_path):
    longer = forked(path, "lab (1).reprodesk", "one", "two")
    shorter = forked(path, "lab (2).reprodesk", "three")
    with watched(path) as watch:
        for copy in (longer, shorter):
            assert watch.look().copy == copy
            watch.set_aside(watch.look())
    with places.kept_in(tmp_path):
        assert found_in(path) is None
    work_in(longer, "four")
    assert "1 change," in found_in(path).message


@pytest.mark.parametrize("replacement", ["older", "changed elsewhere", "another workspace"])
def test_a_file_that_was_replaced_between_runs_is_noticed_until_that_is_set_aside(path, tmp_path, replacement):
    other = tmp_path / "other.reprodesk"
    if replacement == "another workspace":
        Database(other, create=True).close()
    else:
        shutil.copyfile(path, other)
    if replacement != "older":
        work_in(other, "as many", "changes", "and more")
    assert found_in(path, "one", "two") is None
    shutil.copyfile(other, path)
    for decision in ("three", "four"):
        assert "lacks work that it had before, the last by AB on the computer LAB-1" in found_in(path, decision).message
    with watched(path) as watch:
        watch.set_aside(watch.look())
    assert found_in(path) is None


def test_the_alarm_ends_when_a_late_sync_brings_the_work_back(path, tmp_path):
    older = shutil.copyfile(path, tmp_path / "older")
    found_in(path, "one")
    newer = shutil.copyfile(path, tmp_path / "newer")
    shutil.copyfile(older, path)
    assert found_in(path)
    shutil.copyfile(newer, path)
    assert found_in(path) is None


def test_a_computer_that_never_saw_the_lost_work_finds_it_in_an_automatic_backup(path, tmp_path):
    older = shutil.copyfile(path, tmp_path / "older")
    with closing(Database(path)) as database:
        save(database, "one")
        automatic_backups.make_if_due(database, dt.datetime.now())
    shutil.copyfile(older, path)
    assert [found_in(path).copy] == list(places.automatic_backups(path))


def test_another_login_is_told_of_work_that_a_crash_left_in_no_backup(path, tmp_path):
    older = shutil.copyfile(path, tmp_path / "older")
    found_in(path, "one")
    shutil.copyfile(older, path)
    with places.kept_in(tmp_path):
        assert "lacks work that it had before, the last by AB" in found_in(path).message


def test_a_restore_says_what_it_dropped_and_later_conflicts_are_still_noticed(path, tmp_path):
    with closing(Database(path)) as database:
        database.back_up(tmp_path / "backup.reprodesk")
    found_in(path, "one")
    restore(tmp_path / "backup.reprodesk", path, lambda _: None, Job())
    with watched(path) as watch:
        assert [watch.look().copy] == places.safety_copies(path)
        watch.set_aside(watch.look())
        assert watch.look() is None
    copy = forked(path, "lab (1).reprodesk", "two")
    assert found_in(path).copy == copy


def test_a_backup_replaces_an_earlier_one_but_never_work_that_is_only_there(path, tmp_path):
    shared = tmp_path / "shared.reprodesk"
    with closing(Database(path)) as database:
        for decision in ("one", "two"):
            save(database, decision)
            database.back_up(shared)
        work_in(shared, "theirs")
        before = shared.read_bytes()
        with pytest.raises(Refusal, match="holds work that this workspace lacks"):
            database.back_up(shared)
    assert shared.read_bytes() == before


@pytest.mark.skipif(ON_WINDOWS, reason="Windows lets only an administrator make a link")
def test_a_restore_through_a_link_reaches_the_shared_file(path, tmp_path):
    work_in(backup := shutil.copyfile(path, tmp_path / "backup.reprodesk"), "kept")
    (link := tmp_path / "link.reprodesk").symlink_to(path)
    restore(backup, link, lambda _: None, Job())
    assert link.is_symlink() and path.read_bytes() == backup.read_bytes()


def test_a_conflict_copy_that_cannot_be_compared_is_named_too(path):
    path.with_name("lab (copia en conflicto).reprodesk").write_bytes(path.read_bytes()[:100])
    with watched(path) as watch:
        assert "may hold work" in watch.look().message
        watch.set_aside(watch.look())
        assert watch.look() is None


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_workspace_of_any_format_is_compared_with_its_copies_once_it_is_upgraded(folder, tmp_path):
    path = copy_of(folder / "lab.reprodesk", tmp_path)
    assert found_in(path, "one") is None
    assert len(places.safety_copies(path)) == (int(folder.name) < len(schema.MIGRATIONS))
    copy = forked(path, "lab (1).reprodesk", "two")
    assert found_in(path).copy == copy
