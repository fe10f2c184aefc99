import re

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontInfo, QGuiApplication, QTextDocument

from reprodesk.engine.embryo.records.sheet import sheet_html
from reprodesk.ui.printing import pdf_of
from tests.clinics import clinic_file

EIGHT = """Embryo\tDay\tASEBIR\tCells D3\tFrag D3\tSymmetry D3\tMN D3\tPGT\tStatus
1\t3\tB\t7\t15\tyes\tno\t\tin culture
2\t3\tA\t8\t0\tyes\tno\taneuploid\tin culture
3\t3\tA\t8\t5\tyes\tno\t\tin culture
4\t3\tC\t6\t30\tno\tno\t\tin culture
5\t3\tB\t9\t20\tyes\tno\t\tin culture
6\t3\tD\t4\t45\tno\tyes\t\tarrested
7\t3\tC\t8\t30\tyes\tno\t\tin culture
"""


@pytest.fixture
def morning(user, tmp_path):
    """A lab with a model, and a new cycle whose embryos have been pasted in."""
    user.import_files(clinic_file(tmp_path, size=200))
    user.go_to("Models")
    user.press("Advanced")
    user.press("Check it on")
    user.press("Train")
    user.go_to("Rank")
    user.press("New cycle")
    user.fill("T-001", "P<b>77")
    user.press("Create")
    user.type_along(user.page.grid.cycle, "36")
    QGuiApplication.clipboard().setText(EIGHT)
    user.key(user.page.grid.embryos, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    return user


def order(user):
    table = user.page.table
    return [
        name
        for name, place in zip(user.column(table, "Embryo"), user.column(table, "Order"), strict=True)
        if place != "–"
    ]


def edit(user, embryo, heading, *texts):
    grid = user.page.grid.embryos
    column = next(i for i, each in enumerate(grid.cells.headings) if each.text.startswith(heading))
    user.click_cell(grid, user.column(grid, "Embryo").index(embryo), column)
    user.type_along(grid, *texts)


def tick(user, embryo):
    user.click_cell(user.page.table, user.column(user.page.table, "Embryo").index(embryo))
    user.key(user.page.table, Qt.Key.Key_Space)


@pytest.mark.usefixtures("one_repeat")
def test_a_whole_morning_and_what_follows(morning, tmp_path):
    user = morning
    edit(user, "new", "ASEBIR", "b", "3")
    assert user.column(user.page.grid.embryos, "Embryo") == [*(f"#{n}" for n in range(1, 9)), "new"]
    assert order(user)[0] == "#3" and not {"#2", "#6"} & set(order(user))
    user.press("▸ Not available: 2")
    assert user.column(user.page.table, "Chance")[-2:] == ["Not ranked: aneuploid on PGT.", "Not ranked: arrested."]

    edit(user, "#3", "ASEBIR", "D", "3", "6", "25")
    first, second = order(user)[0], "#4"  # far enough behind to need a reason
    assert first != "#3" and "ASEBIR grade: D" in [bar.label for bar in waterfall_of(user, "#3")]

    tick(user, second)
    assert user.column(user.page.transfer.table, "Option")[1:] == [f"The first, {first}, alone", "One after the other"]
    tick(user, "#3")
    assert "at most 2 embryos" in user.window.refusal.text()
    tick(user, "#2")
    tick(user, first)
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    assert "give a short reason" in user.front.problem.text()
    user.sign("=better on the time-lapse")
    user.press("Record")
    printed = user.front.preview.toHtml()
    assert f"To transfer: {second}" in user.front.preview.toPlainText() and "P<b>77" in user.front.preview.toPlainText()
    user.press("Save as PDF", tmp_path / "sheet.pdf")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "sheet.pdf").read_bytes())) == 1
    user.press("Save for Excel", tmp_path / "sheet.xlsx")
    assert [
        row[2] for row in openpyxl.load_workbook(tmp_path / "sheet.xlsx").active.values if row[0] == "TRANSFER"
    ] == [second]
    user.press("Close")

    enter_the_outcomes_and_train_again(user)

    user.restart()
    user.find("T-001")
    assert order(user)[0] == first and second not in order(user)
    assert "Not ranked: already transferred." in user.page.ranking.table["note"].tolist()
    user.press("Look back")
    assert second in order(user) and not user.button("Record").isEnabled()
    user.press("Look back")
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    user.press("Close")
    cycles = user.page.cases.cycle("T-001").transfer_rows()
    assert cycles[["n_transferred", "age"]].values.tolist() == [[1, 36], [1, 36]] and cycles["pregnant"].count() == 1

    page = user.go_to("Outcomes")
    page.tabs.setCurrentIndex(1)
    user.click_cell(page.decisions.table, 1)
    user.press("Open its sheet")
    assert user.front.preview.toHtml() == printed
    user.press("Close")
    page.tabs.setCurrentIndex(2)
    user.wait()


def enter_the_outcomes_and_train_again(user):
    page = user.go_to("Outcomes")
    while "awaited" in (outcomes := user.column(page.outcomes.table, "Outcome")):
        user.click_cell(page.outcomes.table, outcomes.index("awaited"))
        user.press("Negative")
    assert "No outcome is due" in user.reads()
    assert "followed in 0 of 1 decision" in page.record.section.sentence

    before = user.page.snapshot.in_use
    user.go_to("Models")
    user.press("Train")
    assert "197 transfers" in user.column(user.front.findChildren(type(page.outcomes.table))[0], "New")
    assert user.page.snapshot.in_use == before
    user.press("Use the new model")
    assert user.page.snapshot.in_use != before


def waterfall_of(user, embryo):
    user.press("Close the grades")
    user.click_cell(user.page.table, user.column(user.page.table, "Embryo").index(embryo))
    return user.page.why.waterfall.explanation.bars()


def test_a_bad_cell_is_refused_whole_and_edits_undo(morning):
    user, grid = morning, morning.page.grid.embryos
    before = order(user)
    user.click_cell(grid, 0, 3)
    QGuiApplication.clipboard().setText("8\t10\n8\t120\n")
    user.key(grid, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert 'Embryo #2: Fragmentation, day 3 "120" is outside the possible range' in user.reads()
    assert user.column(grid, "Cells")[0] == "7"
    user.press("Dismiss")

    edit(user, "#3", "Status", "discarded")
    assert order(user) == before[1:]
    user.press("Undo")
    assert order(user) == before
    user.press("Redo")
    assert order(user) == before[1:]


def test_hand_edits_survive_an_import_and_the_conflict_is_shown(morning, tmp_path):
    user = morning
    (path := tmp_path / "later.csv").write_text("cycle_id,embryo_id,asebir,t2\nT-001,1,C,26\nT-001,3,A,24\n")
    user.menu("Import a spreadsheet", path)
    user.wizard.tabs.setCurrentWidget(user.wizard.summary)
    assert "differ from the file in 2 places" in user.reads()
    assert user.column(user.wizard.summary.changes, "Becomes")[0] == "B, entered by hand"
    assert user.column(user.wizard.summary.changes, "Was")[1] == "no 2, 4, 5, 6, 7 in the file"
    user.press("Import")
    embryos = user.page.snapshot.data.cycle("T-001").embryos
    assert len(embryos) == 7 and embryos.loc[0, ["asebir", "t2"]].tolist() == ["B", 26]


def test_a_withdrawn_decision_stays_on_record_and_frees_its_embryo(morning):
    user, first = morning, order(morning)[0]
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    user.press("Close")
    assert first not in order(user)
    user.go_to("Outcomes").tabs.setCurrentIndex(1)
    user.press("Withdraw")
    user.fill("CD", "Cancelled for a fever")
    user.press("Withdraw")
    assert user.column(user.page.decisions.table, "Reason") == ["WITHDRAWN: Cancelled for a fever"]
    user.go_to("Rank")
    assert order(user)[0] == first


def test_thirty_embryos_print_on_one_page(morning, tmp_path):
    user = morning
    user.click_cell(user.page.grid.embryos, 7, 1)
    QGuiApplication.clipboard().setText("\n".join(f"{'ABCD'[n % 4]}\t3\t{5 + n % 6}" for n in range(23)))
    user.key(user.page.grid.embryos, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    decision = user.page.cases.decisions()[0].decision
    (tmp_path / "sheet.pdf").write_bytes(content := pdf_of(sheet_html(decision, None), "Sheet"))
    assert len(decision.order) == 30 and len(re.findall(rb"/Type /Page\b", content)) == 1

    document = QTextDocument()
    document.setHtml(sheet_html(decision, None))
    title = QFontInfo(document.find("transfer: cycle").charFormat().font()).pixelSize()
    line_for_her_name = document.find("Her name, or her label")
    assert not line_for_her_name.isNull()
    for identifier in (f"Patient {decision.patient_id}", f"To transfer: {decision.choice}"):
        found = document.find(identifier, line_for_her_name.position() - 60)
        assert found.charFormat().font().pixelSize() > title


@pytest.mark.parametrize("typed", ["aneuploid", "aneuplod"])
def test_nothing_is_recorded_over_a_cell_that_is_still_being_typed(morning, typed):
    user, grid = morning, morning.page.grid.embryos
    edit(user, order(user)[0], "PGT")
    user.qtbot.keyClicks(grid, typed[0])
    user.qtbot.keyClicks(grid.indexWidget(grid.currentIndex()), typed[1:])
    user.page.record.click()  # as its shortcut does, without moving the focus
    user.wait()
    assert user.front is user.window and "Nothing was recorded" in user.reads()


def test_typing_on_past_a_refusal_changes_nothing_until_it_is_seen(morning):
    user, grid = morning, morning.page.grid.embryos
    before = user.column(grid, "PGT")
    edit(user, "#3", "PGT", "aneuplod")
    user.qtbot.keyClicks(grid, "euploid")
    user.key(grid, Qt.Key.Key_Return)
    user.press("Close the grades")
    assert user.column(grid, "PGT") == before and grid.isVisible() and '"aneuplod" is not understood' in user.reads()
    user.key(grid, Qt.Key.Key_Escape)
    user.type_along(grid, "aneuploid")
    assert "#3" not in order(user)


def test_a_blank_pasted_over_a_bar_asks_first(morning):
    user = morning
    QGuiApplication.clipboard().setText("Embryo\tPGT\n2\t\n")
    user.key(user.page.grid.embryos, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert "lift the exclusion or the hold on #2 (aneuploid on PGT)" in user.reads() and "#2" not in order(user)
    user.press("Change it anyway")
    assert order(user)[0] == "#2"


def test_tab_passes_over_an_empty_cell(morning):
    user, grid = morning, morning.page.grid.embryos
    edit(user, "new", "Embryo", "9")
    user.key(grid, Qt.Key.Key_Tab)
    user.type_along(grid, "3")
    assert [user.column(grid, heading)[7] for heading in ("Embryo", "ASEBIR", "Day")] == ["#9", "", "3"]


def test_ticks_outlast_opening_the_grades(morning):
    user, (first, second) = morning, order(morning)[:2]
    user.press("Close the grades")
    tick(user, first)
    tick(user, second)
    user.press("Edit grades")
    assert user.column(user.page.transfer.table, "Option")[0] == f"{second} alone"


def test_a_result_that_bars_the_chosen_embryo_is_flagged_beside_its_record(morning, tmp_path):
    user, first = morning, order(morning)[0]
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    user.press("Close")
    user.press("Edit grades")
    edit(user, first, "PGT", "aneuploid")
    warning = f"NOW BARRED: {first} (aneuploid on PGT)"
    assert warning in user.reads()
    user.go_to("Outcomes").tabs.setCurrentIndex(1)
    assert f"T-001: {warning}" in user.page.barred.text()
    assert warning in user.column(user.page.decisions.table, "Reason")[0]
    user.press("Open its sheet")
    assert warning in user.front.preview.toPlainText()
    user.press("Save for Excel", tmp_path / "sheet.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "sheet.xlsx").active.values
    assert any(warning in str(row[0]) for row in cells)


@pytest.mark.parametrize(
    ("barred", "outcome", "alarmed"), [("chosen", "", True), ("other", "", False), ("chosen", "no", False)]
)
def test_an_import_that_bars_an_embryo_still_to_be_transferred_says_so(morning, tmp_path, barred, outcome, alarmed):
    user, embryos = morning, dict(zip(("chosen", "other"), order(morning), strict=False))
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    user.press("Close")
    rows = [
        f"T-001,P<b>77,{name[1:]},{'aneuploid' if which == barred else 'euploid'},"
        + (f"yes,{outcome}" if outcome and which == "chosen" else f"no,{outcome}")
        for which, name in embryos.items()
    ]
    (results := tmp_path / "pgt.csv").write_text("\n".join(["Cycle,Patient,Embryo,PGT,Transferred,Pregnant", *rows]))
    user.menu("Import a spreadsheet", results)
    user.wizard.tabs.setCurrentWidget(user.wizard.summary)
    assert "Ready to import" in user.reads()
    assert ("NOW BARRED" in user.reads()) == alarmed
    assert (f"T-001: NOW BARRED: {embryos['chosen']} (aneuploid on PGT)" in user.reads()) == alarmed
    user.press("Import")
    assert bool(user.go_to("Outcomes").barred.text()) == alarmed


def test_a_typed_cycle_can_be_removed_until_a_decision_is_recorded(morning):
    user = morning
    user.press("Remove cycle")
    assert "T-001" in user.asked[-1] and user.page.cycle_id != "T-001" and not user.page.cases.log.standing
    assert not user.page.grid.remove_cycle.isVisible()
    user.press("New cycle")
    user.fill("T-001", "P2")
    user.press("Create")
    QGuiApplication.clipboard().setText(EIGHT)
    user.key(user.page.grid.embryos, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    user.press("Close")
    user.press("Edit grades")
    assert not user.page.grid.remove_cycle.isVisible()


def test_pages_of_a_closed_workspace_stay_quiet(morning, tmp_path):
    user = morning
    user.go_to("Evidence")
    user.go_to("Rank")
    edit(user, "#3", "ASEBIR", "D")
    user.go_to("Data")
    user.menu("New workspace", tmp_path / "other.reprodesk")
    assert user.page.snapshot.data is None
