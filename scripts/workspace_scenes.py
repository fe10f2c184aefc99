"""The scenes of the manual's page on the workspace, in a simulated lab with a second computer."""

import shutil
from contextlib import closing
from unittest.mock import patch

from PySide6.QtWidgets import QInputDialog, QMenu

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.demo import simulated_lab
from reprodesk.engine.studies import open_store
from reprodesk.engine.workspace.database import Database
from reprodesk.engine.workspace.holders import Notes
from reprodesk.ui import erasing
from reprodesk.ui.open_workspace import own_workspace
from reprodesk.ui.sections import section_of
from scripts.photographer import Photographer

_COLLEAGUE = "Sim B"
_OTHER_COMPUTER = patch("platform.node", lambda: "SIM-PC-2")
_NARROW_WINDOW = (1000, 768)  # so that the manual need not shrink a notice


def workspace(camera: Photographer) -> None:
    window = camera.window
    window.act.leave_demo()
    camera.wait()
    if window.workspace.stores["embryo"].snapshot.data is None:
        camera.import_data(section_of("embryo"))
    _backup(camera)
    _erasing(camera)
    size = window.size()
    window.resize(*_NARROW_WINDOW)
    _in_use(camera)
    _missing_work(camera)
    _swapped(camera)
    window.resize(size)


def _backup(camera: Photographer) -> None:
    camera.save("file-menu", camera.window.menuBar().findChild(QMenu))
    backup = camera.folder / "My lab backup.reprodesk"
    camera.choose_next_file(backup)
    camera.window.act.back_up()
    camera.wait()
    camera.choose_next_file(backup)
    camera.save_next_question("restore")
    camera.window.act.restore()
    backup.unlink()


def _erasing(camera: Photographer) -> None:
    def name_patient(dialog: QInputDialog) -> None:
        dialog.setTextValue("SIM-P0003")
        dialog.accept()

    camera.when_asked(QInputDialog, name_patient)
    camera.save_next_question("erase")
    erasing.ask_and_erase(camera.window.workspace, "embryo", camera.window)
    camera.wait()


def _save_notice(camera: Photographer, name: str) -> None:
    camera.wait()
    [notice] = [each for each in camera.window.notices.all if each.isVisible()]
    camera.save(name, notice)


def _next_round(camera: Photographer) -> None:
    camera.window.safekeeping.timer.timeout.emit()
    camera.wait()


def _in_use(camera: Photographer) -> None:
    shared = camera.folder / "Shared lab.reprodesk"
    Database(shared, create=True).close()
    with _OTHER_COMPUTER:
        Notes(shared).write_own(_COLLEAGUE)
    camera.window.workspace.open(shared)
    camera.wait_for_refusal()
    _save_notice(camera, "in-use")
    camera.window.workspace.open(own_workspace())
    camera.wait()


def _missing_work(camera: Photographer) -> None:
    """A sync program has kept the other computer's version beside this one."""
    copy = own_workspace().with_stem("My lab-SIM-PC-2")
    shutil.copyfile(own_workspace(), copy)
    with _OTHER_COMPUTER, closing(Database(copy, who=_COLLEAGUE)) as theirs:
        open_store("embryo", theirs, Job()).put_data(simulated_lab(size=50), Job())
    _next_round(camera)
    _save_notice(camera, "missing-work")
    copy.unlink()
    _next_round(camera)


def _swapped(camera: Photographer) -> None:
    shutil.copyfile(own_workspace(), camera.folder / "copy").replace(own_workspace())
    _next_round(camera)
    _save_notice(camera, "swapped")
    camera.window.act.open_again()
    camera.wait()
