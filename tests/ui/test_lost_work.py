"""What the window says when its workspace is taken from under it, and erasing from the window."""

import os
import shutil

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QInputDialog

from reprodesk.engine.workspace import places
from tests.clinics import clinic_file
from tests.processes import ON_WINDOWS
from tests.searching import traces_in


def cycles(user):
    data = user.window.workspace.stores["embryo"].snapshot.data
    return len(data.retrievals) if data else 0


@pytest.fixture
def lab(user, tmp_path):
    user.import_files(clinic_file(tmp_path))
    return user


def overwrite(source, target):
    target.write_bytes(source.read_bytes())


@pytest.mark.parametrize("swap", [overwrite] if ON_WINDOWS else [overwrite, os.replace])  # Windows forbids the other
def test_a_swap_is_announced_until_the_workspace_is_opened_again(user, swap, tmp_path):
    path = user.window.workspace.path
    older = shutil.copyfile(path, tmp_path / "older")
    user.import_files(clinic_file(tmp_path))
    swap(older, path)
    user.go_to("Data")
    user.press("Undo the last import")
    assert user.reads().count("Your last step was not saved") == 1 and cycles(user) == 120
    user.go_to("Models")
    assert "Your last step was not saved" in user.reads()
    user.press("Open it again")
    assert "not saved" not in user.reads() and cycles(user) == 0
    user.import_files(clinic_file(tmp_path, size=100))
    user.restart()
    assert cycles(user) == 100


def test_an_emptied_workspace_is_not_opened_as_a_new_one(lab, tmp_path):
    path = lab.window.workspace.path
    lab.menu("Back up", tmp_path / "backup.reprodesk")
    lab.quit()
    path.write_bytes(b"")
    lab.start()
    assert "it is empty (0 bytes)" in lab.reads()
    lab.press("Restore a backup", tmp_path / "backup.reprodesk")
    assert cycles(lab) == 120


def test_a_workspace_that_vanished_is_made_again_with_a_word(lab):
    path = lab.window.workspace.path
    assert "no longer in the data folder" not in lab.reads()
    lab.quit()
    path.unlink()
    lab.start()
    assert "no longer in the data folder" in lab.reads() and cycles(lab) == 0


def test_the_menu_erases_a_patient_whom_no_page_shows(lab, data_folder, tmp_path, monkeypatch):
    her = "SIM-P0003"
    lab.menu("Back up", data_folder / "mine.reprodesk")
    lab.restart()
    [automatic] = places.automatic_backups(lab.window.workspace.path)
    lab.go_to("Data")
    lab.press("Undo the last import")
    QSettings().setValue("folder", str(tmp_path / her))
    QSettings().sync()
    assert {"mine.reprodesk", automatic.name, "ReproDesk.ini"} <= set(traces_in(data_folder, [her]))

    monkeypatch.setattr(QInputDialog, "getText", lambda *_: (her, True))
    lab.menu("Erase a patient")
    assert "mine.reprodesk" in lab.asked[-1]
    lab.quit()
    QSettings().sync()
    assert traces_in(data_folder, [her]) == {} and places.automatic_backups(data_folder / "My lab.reprodesk")


def test_erasing_says_where_else_the_id_is(lab, tmp_path, monkeypatch):
    (scans := tmp_path / "scans.csv").write_text("patient_id,scan_date,LMP,crl\nSIM-P0003,2024-03-12,2024-01-10,14\n")
    lab.go_to("Data", "scan")
    lab.import_files(scans)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("SIM-P0003", True))
    lab.press("Erase a patient")
    assert "The same ID is also in: Embryos" in lab.asked[-1] and cycles(lab) == 120
