"""What a user can do before a job has ended."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from tests.engine.microbiome.cohorts import sheet
from tests.engine.scan.shared import quick_search
from tests.ui.embryo.test_choosing_safely import TODAY, file_of, places
from tests.ui.walk.lab import Lab, make_studies_quick

__all__ = ["quick_search"]


@pytest.fixture
def in_lab(hasty, tmp_path, monkeypatch, quick_search):
    """With data and a model in every study."""
    make_studies_quick(monkeypatch)
    hasty.menu("Open a workspace", Lab(tmp_path).workspace)
    hasty.window.activateWindow()
    hasty.wait()
    return hasty


def test_a_patient_typed_before_the_scores_have_come_is_the_one_shown(hasty, tmp_path):
    sheet(12).to_csv(tmp_path / "taxa.csv", index=False)
    hasty.go_to("Data", "microbiome")
    hasty.import_files(tmp_path / "taxa.csv")
    hasty.go_to("Models", "microbiome")
    for text in ("Advanced", "Check it on", "Train"):
        hasty.press(text)
    hasty.waits = False
    page = hasty.go_to("Score", "microbiome")
    hasty.find("P7")
    hasty.finish()
    assert page.title.text() == "Patient P7"


def test_no_outcome_or_decision_can_be_pressed_before_the_transfers_have_come(hasty, tmp_path):
    hasty.import_files(file_of(tmp_path, TODAY))
    hasty.waits = False
    page = hasty.go_to("Outcomes")
    assert hasty.button("Negative")
    tabs = (page.outcomes, page.decisions.currentWidget())
    assert not [each.text() for tab in tabs for each in tab.findChildren(QPushButton) if each.isEnabled()]


def test_an_import_that_is_being_saved_cannot_be_changed(hasty, tmp_path):
    hasty.menu("Import a spreadsheet", file_of(tmp_path, TODAY))
    hasty.wizard.tabs.setCurrentWidget(hasty.wizard.summary)
    hasty.waits = False
    hasty.press("Import")
    assert not hasty.button("Add a file").isEnabled()
    assert not hasty.wizard.problems.isEnabled()
    hasty.window.workspace.worker.cancel_shown()
    assert hasty.button("Add a file").isEnabled()


def test_no_page_of_a_workspace_is_in_reach_while_another_opens(hasty, tmp_path):
    hasty.import_files(file_of(tmp_path, TODAY))
    hasty.waits = False
    hasty.menu("New workspace", tmp_path / "Other.reprodesk")
    hasty.jobs.run_all_unheard()
    hasty.go_to("Rank")
    assert "Opening your workspace" in hasty.reads()
    hasty.finish()
    assert hasty.window.windowTitle().startswith("Other") and hasty.button("Type in a cycle")


@pytest.mark.parametrize("ending", ["refused", "cancelled", "asked for again"])
def test_the_workspace_comes_back_whole_if_the_other_does_not_open(hasty, tmp_path, ending):
    hasty.import_files(file_of(tmp_path, TODAY))
    own = hasty.window.workspace.path
    hasty.waits = False
    hasty.go_to("Rank")
    hasty.menu("Open a workspace", tmp_path / "Missing.reprodesk")
    if ending == "cancelled":
        hasty.window.workspace.worker.cancel_shown()
    if ending == "asked for again":
        hasty.menu("Open a workspace", own)
    hasty.finish()
    assert hasty.window.workspace.path == own
    assert places(hasty) == {"#2": "1st", "#1": "–"}
    assert ("There is no workspace" in hasty.reads()) == (ending == "refused")


def test_a_job_that_ends_as_the_workspace_is_left_is_not_heard_in_the_next(hasty, tmp_path):
    hasty.import_files(file_of(tmp_path, TODAY))
    hasty.waits = False
    hasty.press("Undo the last import")
    hasty.jobs.finish_one()
    hasty.jobs.run_all_unheard()
    hasty.menu("New workspace", tmp_path / "Other.reprodesk")
    hasty.finish()
    assert "undone" not in hasty.reads()


def test_the_wizard_closes_with_its_workspace(hasty, tmp_path):
    """It can come up while the user is choosing the other workspace's file."""
    hasty.menu("Import a spreadsheet", file_of(tmp_path, TODAY))
    hasty.menu("New workspace", tmp_path / "Other.reprodesk")
    assert hasty.wizard is None


def test_no_hidden_page_starts_a_job_as_its_workspace_is_left(in_lab, tmp_path):
    page = in_lab.go_to("Evidence")
    page.tabs.setCurrentWidget(page.experiments)
    in_lab.go_to("Rank")
    in_lab.menu("New workspace", tmp_path / "New.reprodesk")
    assert in_lab.window.windowTitle().startswith("New")


@pytest.mark.parametrize("title", ["Data", "Rank"])
def test_a_cell_that_is_being_typed_in_is_saved_before_its_workspace_is_left(hasty, tmp_path, title):
    hasty.import_files(file_of(tmp_path, TODAY))
    hasty.window.activateWindow()
    own = hasty.window.workspace.path
    page = hasty.go_to(title)
    if title == "Data":
        page.tabs.setCurrentWidget(page.rows)
    else:
        hasty.press("Edit grades")
    grid = page.table if title == "Data" else page.grid.embryos
    hasty.click_cell(grid, 1, next(at for at, each in enumerate(grid.cells.headings) if each.text.startswith("PGT")))
    hasty.key(grid, Qt.Key.Key_F2)
    hasty.qtbot.keyClicks(grid.indexWidget(grid.currentIndex()), "aneuploid")
    hasty.menu("New workspace", tmp_path / "New.reprodesk")
    assert hasty.window.windowTitle().startswith("New")
    hasty.menu("Open a workspace", own)
    hasty.go_to("Rank")
    assert places(hasty) == {"#1": "–", "#2": "–"}


@pytest.mark.parametrize("job", ["Train", "Use this model"])
def test_a_model_that_is_removed_during_a_job_about_it_is_not_offered(in_lab, job):
    page = in_lab.go_to("Models")
    page.seed.setValue(3)
    in_lab.press("Train")
    in_lab.press("Keep the one in use")
    in_lab.waits = False
    in_lab.press(job)
    in_lab.jobs.run_all_unheard()
    in_lab.press("Remove")
    in_lab.finish()
    assert in_lab.front is in_lab.window
    assert in_lab.column(page.table, "In use") == ["✓ In use"]


def test_a_new_cycle_cannot_take_an_id_while_the_cycles_are_loading(hasty, tmp_path):
    hasty.import_files(file_of(tmp_path, TODAY))
    hasty.waits = False
    hasty.go_to("Rank")
    hasty.press("New cycle")
    hasty.fill("C1", "Somebody else")
    hasty.press("Create")
    assert 'There is already a cycle "C1"' in hasty.reads()


def test_a_page_that_waits_for_what_was_typed_does_not_ask_for_a_first_import(hasty):
    hasty.go_to("Rank")
    hasty.press("Type in a cycle")
    hasty.fill("T-1", "P-1")
    hasty.press("Create")
    hasty.waits = False
    assert not hasty.go_to("Outcomes").start.isVisible()


def test_a_patient_who_is_no_longer_in_the_scans_is_said_to_be_missing(in_lab):
    in_lab.go_to("Assess", "scan")
    in_lab.window.act.show_record.emit("scan", "Gone")
    in_lab.wait()
    assert 'No patient matches "Gone"' in in_lab.reads()
