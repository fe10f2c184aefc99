"""The window of one of a lab's several computers."""

import datetime as dt
import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import QMargins, QRect

from reprodesk.engine.core.errors import NoSuchPatient, Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.records.typed_cells import new_cycle
from reprodesk.engine.study.erasing import traces_of
from reprodesk.engine.workspace import places
from reprodesk.engine.workspace.database import Database
from reprodesk.ui import application
from reprodesk.ui.main_window import first_place
from tests.clinics import clinic_file
from tests.computers import crash_elsewhere, save, saved, work_in
from tests.engine.embryo.lab import Lab
from tests.searching import traces_in


def half_a_minute_passes(user):
    assert user.window.safekeeping.timer.isActive()
    user.window.safekeeping.timer.timeout.emit()
    user.wait()


@pytest.fixture
def path(user):
    return user.window.workspace.path


def test_a_second_user_reads_who_has_it_and_takes_it_over_after_a_crash(user, path, tmp_path):
    user.quit()
    crash_elsewhere(path, tmp_path / "theirs")
    user.start()
    user.press("Try again")
    assert user.reads().count("CD has had it on the computer LAB-2 since") == 1
    user.agrees = False
    user.press("Take it over")
    assert user.window.workspace.database is None
    user.agrees = True
    user.press("Take it over")
    assert user.window.workspace.database and "LAB-2" not in user.reads()


def test_an_idle_window_notices_that_another_computer_has_opened_it(user, path, tmp_path):
    crash_elsewhere(path, tmp_path / "theirs")
    half_a_minute_passes(user)
    assert "LAB-2" in user.reads() and "nothing more can be saved" in user.reads() and "last step" not in user.reads()
    user.press("Open it again")
    user.press("Take it over")
    assert user.window.workspace.database and "LAB-2" not in user.reads()


def test_a_conflict_copy_is_announced_opened_and_set_aside(user, path):
    work_in(shutil.copyfile(path, path.with_name("My lab-LAB-2.reprodesk")), "theirs")
    half_a_minute_passes(user)
    user.restart()
    assert "My lab-LAB-2.reprodesk holds work that My lab.reprodesk lacks: 1 change" in user.reads()
    user.menu("Open a workspace", path.with_name("My lab-LAB-2.reprodesk"))
    assert saved(user.window.workspace.database) == ["theirs"]
    assert "This is only a copy of My lab.reprodesk" in user.reads() and "holds work" not in user.reads()
    user.restart()
    assert user.window.workspace.path == path
    user.press("Open the copy")
    user.press("Back to the workspace")
    user.press("Set it aside")
    assert "holds work" not in user.reads()


def test_work_that_an_older_copy_replaced_between_runs_is_got_back(user, path, tmp_path):
    older = shutil.copyfile(path, tmp_path / "older")
    save(user.window.workspace.database, "mine")
    user.quit()
    shutil.copyfile(older, path)
    user.start()
    [backup] = places.automatic_backups(path)
    assert f"{backup.name} holds work that My lab.reprodesk lacks" in user.reads()
    user.menu("Restore", backup)
    assert saved(user.window.workspace.database) == ["mine"] and "holds work" not in user.reads()


def test_work_since_the_last_backup_is_brought_back_after_an_old_backup_is_copied_over_it(user, path, tmp_path):
    user.menu("Back up", tmp_path / "old.reprodesk")
    save(user.window.workspace.database, "mine")
    shutil.copyfile(tmp_path / "old.reprodesk", path)
    half_a_minute_passes(user)
    user.press("Open it again")
    assert saved(user.window.workspace.database) == [] and "lacks: 1 change" in user.reads()
    user.press("Bring the work back")
    user.restart()
    assert saved(user.window.workspace.database) == ["mine"] and "lacks" not in user.reads()


def test_work_is_rescued_when_a_restore_comes_before_the_swap_is_noticed(user, path, tmp_path):
    user.menu("Back up", tmp_path / "old.reprodesk")
    save(user.window.workspace.database, "mine")
    shutil.copyfile(tmp_path / "old.reprodesk", path)
    user.menu("Restore", tmp_path / "old.reprodesk")
    user.press("Bring the work back")
    assert saved(user.window.workspace.database) == ["mine"]


def test_an_automatic_backup_that_is_open_is_restored_onto_its_workspace(user, path):
    save(user.window.workspace.database, "earlier")
    half_a_minute_passes(user)
    [backup] = places.automatic_backups(path)
    save(user.window.workspace.database, "later")
    user.menu("Open a workspace", backup)
    user.menu("Restore", backup)
    assert user.asked[-1].startswith("Replace everything in My lab with")
    assert user.window.workspace.path == path and saved(user.window.workspace.database) == ["earlier"]


def test_a_second_login_on_this_computer_can_try_again_and_keeps_its_patient_meanwhile(user, tmp_path):
    user.import_files(clinic_file(tmp_path))
    user.go_to("Rank")
    user.window.page.show_record("SIM-P0003")
    user.wait()
    cycle = user.window.page.situation.cycle_id
    with closing(Database(tmp_path / "ours.reprodesk", create=True, who="CD")) as theirs:
        user.menu("Open a workspace", theirs.path)
        assert user.reads().count("CD has had it") == 1 and "still shows My lab.reprodesk" in user.reads()
        assert "Take it over" not in user.reads() and user.window.page.situation.cycle_id == cycle
    user.press("Try again")
    assert user.window.workspace.path == theirs.path and "CD has had it" not in user.reads()


def test_another_login_is_told_of_work_that_no_copy_holds(user, path, tmp_path):
    older = shutil.copyfile(path, tmp_path / "older")
    save(user.window.workspace.database, "mine")
    user.quit()
    shutil.rmtree(places.backup_folder(path))
    shutil.copyfile(older, path)
    user.start()
    user.quit()
    shutil.rmtree(places.data_folder() / "last-seen")  # as for a login that never saw the work
    user.start()
    assert "It lacks work that it had before" in user.reads()
    user.press("Set it aside")
    user.restart()
    assert "lacks work" not in user.reads()


def lab_in_the_window(user, tmp_path):
    lab = Lab(user.window.workspace.stores["embryo"], tmp_path)
    if lab.store.snapshot.data is None:
        rows = [f"PATIENT-{cycle},C{cycle},{embryo},B" for cycle in (1, 2, 3) for embryo in (1, 2)]
        lab.load("\n".join(["patient_id,cycle_id,embryo_id,asebir", *rows]))
    return lab


def test_missing_decisions_are_named_until_they_are_recorded_again(user, path, tmp_path):
    lab_in_the_window(user, tmp_path).decide("C1", "1")
    user.quit()
    older = shutil.copyfile(path, tmp_path / "older")
    user.start()
    for cycle in ("C2", "C3"):
        lab_in_the_window(user, tmp_path).decide(cycle, "2")
    user.quit()
    shutil.copyfile(older, path)
    user.start()
    assert "missing: Patient PATIENT-2 (C2 #2) and Patient PATIENT-3 (C3 #2)." in user.reads()
    lab_in_the_window(user, tmp_path).decide("C2", "2")
    half_a_minute_passes(user)
    assert "missing: Patient PATIENT-3 (C3 #2)." in user.reads()


def undo_an_erasure(user, path, tmp_path):
    lab_in_the_window(user, tmp_path)
    user.quit()
    older = shutil.copyfile(path, tmp_path / "older")
    user.start()
    lab_in_the_window(user, tmp_path).store.erase("PATIENT-1", Job())
    user.quit()
    shutil.copyfile(older, path)


@pytest.mark.parametrize("since", [(), ("theirs",)])
def test_an_erasure_that_an_older_file_undid_is_announced_until_it_is_done_again(user, path, tmp_path, since):
    undo_an_erasure(user, path, tmp_path)
    work_in(path, *since)
    user.start()
    assert "may be back" in user.reads()
    user.press("Set it aside")
    user.restart()
    assert "may be back. Ask who she was, and erase her again" in user.reads()
    lab_in_the_window(user, tmp_path).store.erase("PATIENT-1", Job())
    user.press("Set it aside")
    assert "may be back" not in user.reads()


def test_erasing_names_a_backup_beside_a_shared_workspace_and_leaves_it(user, tmp_path):
    user.menu("New workspace", tmp_path / "ours.reprodesk")
    store = lab_in_the_window(user, tmp_path).store
    store.database.back_up(backup := tmp_path / "my backup.reprodesk")
    traces = traces_of(store, "PATIENT-1", Job())
    assert (traces.backups, traces.others) == ([], [backup])


def test_bringing_an_erasure_back_keeps_no_copy_of_the_patient(user, path, tmp_path):
    undo_an_erasure(user, path, tmp_path)
    user.start()
    user.press("Bring the work back")
    user.quit()
    assert traces_in(path.parent, ["PATIENT-1"]) == {} and traces_in(path.parent, ["PATIENT-2"])


def test_an_emptied_workspace_comes_back_with_one_press_and_with_the_same_patient(user, path, tmp_path):
    lab_in_the_window(user, tmp_path)
    half_a_minute_passes(user)
    user.go_to("Rank")
    user.find("PATIENT-2")
    save(user.window.workspace.database, "since the backup")
    os.truncate(path, 0)
    half_a_minute_passes(user)
    user.press("Open it again")
    user.press("Restore that copy")
    assert saved(user.window.workspace.database) == ["since the backup"] and "copy" not in user.reads()
    assert user.page.situation.cycle_id == "C2"


def test_the_latest_copy_is_offered_even_if_the_worker_finishes_ahead_of_the_window(user, path, monkeypatch):
    workspace = user.window.workspace
    save(workspace.database, "mine")
    os.truncate(path, 0)
    half_a_minute_passes(user)
    leave = workspace._leave

    def leave_late():
        workspace.worker._threads[False].submit(lambda: None).result()
        leave()

    monkeypatch.setattr(workspace, "_leave", leave_late)
    user.press("Open it again")
    user.press("Restore that copy")
    assert saved(workspace.database) == ["mine"]


def test_erasing_waits_while_a_backup_alone_holds_some_work(user, path, tmp_path):
    older = shutil.copyfile(path, tmp_path / "older")
    save(user.window.workspace.database, "mine")
    user.quit()
    shutil.copyfile(older, path)
    user.start()
    stores = user.window.workspace.stores
    with pytest.raises(Refusal, match="Nothing was erased"):
        stores["embryo"].erase("P1", Job())
    user.press("Set it aside")
    with pytest.raises(NoSuchPatient):
        stores["embryo"].erase("P1", Job())


@pytest.mark.parametrize("gone", ["share/ours (conflict).reprodesk", "the login's own workspace"])
def test_erasing_reaches_the_backups_of_a_copy_that_has_gone(user, path, tmp_path, gone):
    (tmp_path / "share").mkdir()
    user.menu("New workspace", tmp_path / "share" / "ours.reprodesk")
    store = user.window.workspace.stores["embryo"]
    store.write(new_cycle("C1", "PATIENT-77", None, store.log)[1])
    store.settle(Job())
    backup = places.automatic_backup(tmp_path / gone if "/" in gone else path, dt.datetime.now(), "ABCDEF")
    backup.parent.mkdir(exist_ok=True)
    store.database._copy_to(backup)
    assert b"PATIENT-77" in backup.read_bytes()
    store.erase("PATIENT-77", Job())
    assert b"PATIENT-77" not in backup.read_bytes()


def test_a_backup_is_made_after_the_start_and_its_time_is_shown(user, path):
    assert "No automatic backup yet" in user.reads() and not places.automatic_backups(path)
    half_a_minute_passes(user)
    [(backup, time)] = places.automatic_backups(path).items()
    assert f"Last automatic backup: {time:%Y-%m-%d %H:%M}" in user.reads()

    save(user.window.workspace.database, "later")
    user.menu("Open a workspace", backup)
    assert "This is an automatic copy of My lab.reprodesk" in user.reads() and backup.exists()
    user.press("Back to the workspace")
    assert saved(user.window.workspace.database) == ["later"] and list(places.automatic_backups(path)) == [backup]


def test_nothing_is_looked_at_once_the_window_has_closed(user, path):
    window = user.window
    assert window.safekeeping.timer.isActive()
    window.close()
    assert not window.safekeeping.timer.isActive()


def test_a_backup_that_fails_says_so_until_one_works(user, path):
    places.backup_folder(path).write_text("in the way")
    half_a_minute_passes(user)
    assert "The automatic backup failed. Cannot write" in user.reads()
    places.backup_folder(path).unlink()
    half_a_minute_passes(user)
    assert "failed" not in user.reads() and "Last automatic backup" in user.reads()


def test_the_window_opens_when_the_last_workspaces_share_denies_access(user, path, tmp_path, monkeypatch):
    def denying(call):
        def denied(target, *arguments, **options):
            if str(target).startswith(str(share)):
                raise PermissionError(13, "Access is denied")
            return call(target, *arguments, **options)

        return denied

    (share := tmp_path / "share").mkdir()
    user.menu("New workspace", share / "ours.reprodesk")
    user.quit()
    for owner, name in ((os, "stat"), (Path, "stat"), (Path, "iterdir")):
        monkeypatch.setattr(owner, name, denying(getattr(owner, name)))
    user.start()
    assert "Access is denied" in user.reads()
    user.press("Restore a backup", path)
    assert user.window.workspace.database is None
    user.press("Open a workspace", path)
    user.menu("Open a workspace", share / "ours.reprodesk")
    assert "Access is denied" in user.reads() and user.window.workspace.path == path


def test_a_spreadsheet_that_is_dropped_on_the_icon_starts_an_import(user, qapp, tmp_path, monkeypatch):
    (dropped := tmp_path / "lab.csv").write_text("cycle_id,embryo_id,asebir\nC1,1,A\n")
    user.quit()
    user.window = application.make_window()
    monkeypatch.setattr(application, "make_window", lambda _: user.window)
    monkeypatch.setattr(application.signal, "signal", lambda *_: None)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(qapp, "exec", user.wait)
    application.run(qapp, None, [dropped])
    user.finish_import()
    assert user.window.workspace.stores["embryo"].data.embryos["asebir"].tolist() == ["A"]


@pytest.mark.parametrize("desktop", [QRect(0, 0, 1366, 728), QRect(0, 0, 1366, 720), QRect(62, 0, 1304, 768)])
def test_the_window_starts_clear_of_the_taskbar_with_its_title_bar(user, desktop):
    place = first_place(desktop)
    assert desktop.contains(place.marginsAdded(QMargins(1, 31, 1, 1)))
    assert place.size().expandedTo(user.window.minimumSizeHint()) == place.size()
