from dataclasses import replace

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QLineEdit

from reprodesk.engine.core.fields import band_of
from reprodesk.engine.scan.study import STUDY
from reprodesk.engine.study.bands import without_companions

SCANS = "patient_id,scan_id,GA,crl,viable\nA,1,50,9,\nA,2,57,15,\nB,1,52,11,no\nC,1,52,12,yes"


@pytest.fixture
def page(user, tmp_path, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("M&M", True))
    user.menu("Change the name")
    (tmp_path / "scans.csv").write_text(SCANS)
    user.go_to("Data", "scan")
    user.import_files(tmp_path / "scans.csv")
    user.page.tabs.setCurrentIndex(1)
    return user.page


def click(user, row, heading):
    table = user.page.table
    user.click_cell(table, row, next(i for i, each in enumerate(table.cells.headings) if each.text.startswith(heading)))


def open_editor(user, row, heading):
    click(user, row, heading)
    user.key(user.page.table, Qt.Key.Key_F2)
    return next((each for each in user.page.table.findChildren(QLineEdit) if each.isVisible()), None)


def correct(user, row, heading, text):
    user.type_into(open_editor(user, row, heading), text)


def test_a_correction_is_marked_has_a_history_and_can_be_undone(user, page):
    assert "Typing as: M&&M" in [each.text() for each in user.window.menuBar().actions()]
    correct(user, 2, "Crown", "12.5")
    correct(user, 2, "Crown", "13")
    assert page.table.currentIndex().data() == "✎ 13"
    user.press("Undo the correction")
    assert user.column(page.table, "Crown") == ["9", "15", "12.5", "12"]
    user.press("Use the file's value")
    assert page.table.currentIndex().data() == "11" and not user.button("Use the file's value").isEnabled()
    user.press("History")
    history = user.front.table
    assert "Patient B, scan 1: Crown–rump length" in user.reads()
    assert user.column(history, "Value") == ["went back to the file's value", "12.5 mm", "13 mm", "12.5 mm"]
    assert set(zip(user.column(history, "Who"), user.column(history, "The file"), strict=True)) == {("M&M", "11 mm")}


def test_a_correction_goes_to_the_row_that_is_shown_however_they_are_sorted(user, page):
    page.table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    user.wait()
    correct(user, 3, "Viable", "miscarriage")
    user.restart()
    assert user.window.workspace.stores["scan"].data.scans["viable"].tolist() == ["no", "no", "no", "yes"]


def test_typing_on_is_not_disturbed_by_the_last_correction_arriving(user, page):
    editor = open_editor(user, 0, "Gestation by dates")
    user.qtbot.keyClicks(editor, "51")
    user.qtbot.keyClick(editor, Qt.Key.Key_Tab)
    editor = page.table.indexWidget(page.table.currentIndex())
    user.qtbot.keyClicks(editor, "1")
    user.wait()
    user.qtbot.keyClicks(editor, "0")
    user.key(editor, Qt.Key.Key_Return)
    user.qtbot.wait(1)
    user.wait()
    assert (user.column(page.table, "Gestation by dates")[0], user.column(page.table, "Crown")[0]) == ("51", "10")


@pytest.mark.parametrize("leaving", ["closing mid-word", "closing", "opening another"])
def test_a_correction_that_is_on_its_way_is_saved_before_the_workspace_is_left(user, page, tmp_path, leaving):
    window = user.window
    window.activateWindow()
    editor = open_editor(user, 0, "Crown")
    user.qtbot.waitUntil(editor.hasFocus)
    user.qtbot.keyClicks(editor, "10")
    if leaving != "closing mid-word":
        editor.clearFocus()
    path = window.workspace.path
    if leaving == "opening another":
        window.workspace.open(tmp_path / "other.reprodesk", create=True)
        user.wait()
        assert window.workspace.path != path
    window.close()
    user.qtbot.waitUntil(window.isHidden)
    window.deleteLater()
    user.start(path)
    assert user.window.workspace.stores["scan"].data.scans["crl"][0] == 10


def test_bad_text_is_refused_with_its_cause_and_an_id_takes_none(user, page):
    correct(user, 0, "Crown", "900")
    assert '"900"' in user.window.refusal.text() and not page.store.log.lines
    assert open_editor(user, 0, "Patient ID") is None


@pytest.mark.parametrize("agrees", [True, False])
def test_a_doubtful_change_is_asked_about_first(user, page, monkeypatch, agrees):
    monkeypatch.setattr(STUDY, "doubt_about", lambda *_: "Really?")
    user.agrees = agrees
    correct(user, 0, "Crown", "10")
    assert user.asked == ["Really?"] and len(page.store.log.lines) == agrees


def test_the_wizard_shows_each_way_of_importing_with_its_effect_on_the_entries(user, page, tmp_path):
    correct(user, 2, "Crown", "13")
    (tmp_path / "later.csv").write_text("patient_id,scan_id,GA,crl,viable\nB,1,52,14,no\nC,1,52,12,yes")
    user.menu("Import a spreadsheet", tmp_path / "later.csv")
    assert user.column(user.wizard.summary.changes, "Becomes") == ["stays as typed; the file has 14 mm", "14 mm"]
    user.press("Replace")
    assert user.column(user.wizard.summary.changes, "Becomes") == ["stays as typed; the file has 14 mm"]
    user.press("Import")
    assert user.column(page.table, "Crown") == ["13", "12"]


def test_all_data_exports_from_the_file_menu(user, page, tmp_path):
    correct(user, 2, "Crown", "13")
    user.menu("Export all data", tmp_path / "all.xlsx")
    book = openpyxl.load_workbook(tmp_path / "all.xlsx")
    assert [row[-1] for row in book["Scans"].values] == ["crl", 9, 15, 13, 12]
    assert list(book["Edits"].values)[1][1:7] == ("Patient B, scan 1", "crl", 13, 11, "typed", "M&M")


def test_a_band_is_shown_in_its_numbers_column_and_has_none_of_its_own(user, page):
    held = page.store.data
    banded = replace(held, scans=held.scans.assign(**{band_of("crl"): [None, "10–20", None, None]}))
    page.rows.show_rows(replace(page.snapshot, data=banded), without_companions(banded.flat))
    user.wait()
    assert user.column(page.table, "Crown") == ["9", "10–20", "11", "12"]
    assert page.table.cells.columnCount() == held.flat.shape[1]


def test_an_outcome_stands_only_beside_the_embryos_that_were_transferred(user, tmp_path):
    (tmp_path / "lab.csv").write_text("cycle_id,embryo_id,asebir,transferred,sacs\nA,1,A,yes,1\nA,2,C,no,1\n")
    user.go_to("Data", "embryo")
    user.import_files(tmp_path / "lab.csv")
    user.page.tabs.setCurrentIndex(1)
    assert user.column(user.page.table, "Embryos implanted") == ["1", ""]
    assert open_editor(user, 1, "Embryos implanted") is None


def test_a_converted_value_is_shown_to_six_figures_and_a_typed_one_in_full(user, tmp_path):
    (tmp_path / "lab.csv").write_text("cycle_id,embryo_id,asebir,AMH\nA,1,A,38.2 pmol/L\nB,1,C,12.34567\n")
    user.go_to("Data", "embryo")
    user.import_files(tmp_path / "lab.csv")
    user.page.tabs.setCurrentIndex(1)
    assert user.column(user.page.table, "AMH") == ["5.35014", "12.34567"]
