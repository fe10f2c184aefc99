"""Files that another program holds, and shares that answer oddly."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from reprodesk.engine.core import files
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.restoring import restore
from tests.computers import save, saved
from tests.processes import ON_WINDOWS


@pytest.fixture
def hold(monkeypatch):
    """Opens a file as a scanner does, for so many of the writer's pauses. Only Windows then refuses by itself."""
    handles = []

    def hold(path, pauses):
        handles.append(handle := path.open("rb"))
        waited = []
        replace = Path.replace

        def pause(seconds):
            waited.append(seconds)
            if len(waited) == pauses:
                handle.close()

        def replace_as_windows_does(source, target):
            if target == path and not handle.closed:
                raise PermissionError(13, "Access is denied")
            return replace(source, target)

        monkeypatch.setattr(files.time, "sleep", pause)
        if not ON_WINDOWS:
            monkeypatch.setattr(Path, "replace", replace_as_windows_does)
        return waited

    yield hold
    for handle in handles:
        handle.close()


def test_a_file_that_is_held_for_a_moment_is_saved(tmp_path, hold):
    (report := tmp_path / "report.xlsx").write_bytes(b"last week's")
    waited = hold(report, pauses=3)
    files.write_whole(report, b"new")
    assert report.read_bytes() == b"new" and len(waited) == 3


def test_one_that_stays_held_is_kept_with_the_cause(tmp_path, hold):
    (report := tmp_path / "report.xlsx").write_bytes(b"last week's")
    hold(report, pauses=1000)
    with pytest.raises(Refusal, match="open in another program"):
        files.write_whole(report, b"new")
    assert report.read_bytes() == b"last week's" and list(tmp_path.iterdir()) == [report]


def test_a_workspace_that_is_held_is_changed_and_restored(tmp_path, hold):
    path = tmp_path / "lab.reprodesk"
    with closing(Database(path, create=True)) as database:
        database.back_up(tmp_path / "backup.reprodesk")
        hold(path, pauses=2)
        save(database, "one")
        assert saved(database) == ["one"]
    restore(tmp_path / "backup.reprodesk", path, lambda _: None, Job())
    with closing(Database(path)) as database:
        assert saved(database) == []


@pytest.mark.parametrize("numbered", [True, False], ids=["a disk", "WebDAV"])
def test_a_file_is_the_same_only_as_itself(tmp_path, monkeypatch, numbered):
    def unnumbered(path, **options):
        facts = os.stat(path, **options)  # noqa: PTH116
        return os.stat_result((facts.st_mode, 0, *facts[2:]))

    (tmp_path / "inner").mkdir()
    for name in ("one", "other"):
        (tmp_path / name).touch()
    if not numbered:
        monkeypatch.setattr(Path, "stat", unnumbered)
    assert files.is_same_file(tmp_path / "one", tmp_path / "inner" / ".." / "one")
    assert not files.is_same_file(tmp_path / "one", tmp_path / "other")
    assert not files.is_same_file(tmp_path / "one", tmp_path / "missing")
