"""What a user can do before a job has ended."""

import pytest
from PySide6.QtWidgets import QPushButton

from tests.engine.microbiome.cohorts import sheet
from tests.ui.embryo.test_choosing_safely import TODAY, file_of, places


def test_a_patient_typed_before_the_scores_have_come_is_the_one_shown(hasty, tmp_path):
    sheet(12).to_csv(tmp_path / "taxa.csv", index=False)
    hasty.go_to("Data", "microbiome")
    hasty.import_files(tmp_path / "taxa.csv")
    hasty.go_to("Models", "microbiome")
    for text in ("Advanced", "Check it on", "Train"):
        hasty.press(text)
    hasty.waits = False
    page = hasty.go_to("Score", "microbiome")
    hasty.qtbot.keyClicks(page.search, "P7")
    hasty.finish()
    assert hasty.column(page.table, "Patient") == ["P7"]
    assert page.headline.text().startswith("Patient P7")


def test_no_outcome_or_decision_can_be_pressed_before_the_transfers_have_come(hasty, tmp_path):
    hasty.import_files(file_of(tmp_path, TODAY))
    hasty.waits = False
    page = hasty.go_to("Transfers")
    assert hasty.button("Not pregnant")
    assert not [each.text() for each in page.tabs.findChildren(QPushButton) if each.isEnabled()]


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
