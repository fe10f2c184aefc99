"""In the real window: a morning with no model, holds, and exclusions that nothing lifts unasked."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

from reprodesk.ui.lifting import LiftingDialog
from tests.ui.embryo.test_morning import edit, morning, tick

__all__ = ["morning"]

TYPED = """Embryo\tDay\tGardner\tPGT\tPGT-M\tFertilisation
1\t5\t3BB\t\t\t2PN
2\t5\t4AA\t\t\t3PN
3\t5\t4AB\t\t\t2PN
4\t5\t5AA\t\t\t1PN
"""
LAST_MONTH = "cycle_id,embryo_id,gardner,pgt\nC1,1,4AA,pending\nC1,2,4BB,pending\n"
TODAY = "cycle_id,embryo_id,gardner,pgt\nC1,1,4AA,aneuploid\nC1,2,4BB,euploid\n"


def places(user):
    table, folded = user.page.table, user.page.order.folded
    if folded.isVisible() and not folded.isChecked():
        folded.click()
    return dict(zip(user.column(table, "Embryo"), user.column(table, "Order"), strict=True))


def ticked(user):
    table, model = user.page.table, user.page.table.model()
    rows = range(model.rowCount())
    states = (model.data(model.index(row, 1), Qt.ItemDataRole.CheckStateRole) for row in rows)
    return [table.text_at(row, 1) for row, state in zip(rows, states, strict=True) if state == Qt.CheckState.Checked]


def file_of(folder, text):
    (path := folder / f"{len(list(folder.iterdir()))}.csv").write_text(text)
    return path


def test_a_lab_with_no_history_types_a_cycle_and_records_a_decision(user):
    user.go_to("Rank")
    user.press("Type in a cycle")
    user.fill("T-1", "P-1")
    user.press("Create")
    QGuiApplication.clipboard().setText(TYPED)
    user.key(user.page.grid.embryos, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert places(user) == {"#3": "1st", "#1": "2nd", "#4": "Hold", "#2": "–"} and ticked(user) == ["#3"]
    assert "no chances are given: no model is in use yet" in user.reads() and "%" not in user.reads()

    tick(user, "#4")
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    assert "only with a reason" in user.front.problem.text()
    user.sign("Diploid on genotyping")
    user.press("Record")
    sheet = user.front.preview.toPlainText()
    assert all(text in sheet for text in ("To transfer: #3 and #4", "#4 – On hold: 1PN.", "Diploid on genotyping"))
    user.press("Close")
    assert user.column(user.go_to("Outcomes").decisions.table, "Chosen") == ["#3 and #4"]


def test_a_tick_stays_where_it_was_put_until_its_embryo_goes_on_hold(morning):
    user = morning
    (first,) = ticked(user)
    tick(user, first)
    tick(user, "#4")
    user.press("Lab settings")
    user.press("Save")
    assert ticked(user) == ["#4"]
    edit(user, "#4", "PGT\nresult", "pending")
    assert ticked(user) == [] and places(user)["#4"] == "Hold"


def test_undo_in_the_grid_asks_before_it_lifts_an_exclusion(morning):
    user = morning
    edit(user, "#3", "PGT\nresult", "aneuploid")
    user.agrees = False
    user.press("Undo")
    assert "#3 (aneuploid on PGT)" in user.asked[-1] and places(user)["#3"] == "–"
    user.agrees = True
    user.press("Undo")
    assert places(user)["#3"] == "1st"


def test_an_older_export_waits_for_an_answer_that_names_the_embryo(user, tmp_path):
    user.import_files(file_of(tmp_path, TODAY))
    for answer, place in (("Keep them", "–"), ("Lift these", "Hold")):
        user.menu("Import a spreadsheet", file_of(tmp_path, LAST_MONTH))
        assert user.wizard.summary.lifting.embryos.item(0).text() == "C1 #1: aneuploid on PGT"
        assert not user.button("Import").isEnabled()
        user.press(answer)
        user.finish_import()
        user.go_to("Rank")
        assert places(user)["#1"] == place


def test_so_does_undoing_the_import_that_brought_a_result(user, tmp_path):
    for text in (LAST_MONTH, TODAY):
        user.import_files(file_of(tmp_path, text))
    named = []

    def keep():
        if isinstance(dialog := user.front, LiftingDialog) and not named:
            named.append((dialog.choice.embryos.item(0).text(), dialog.go_on.isEnabled()))
            dialog.choice.keep.click()
            dialog.go_on.click()

    timer = QTimer(interval=10, timeout=keep)
    timer.start()
    user.go_to("Data")
    user.press("Undo the last import")
    timer.stop()
    assert named == [("C1 #1: aneuploid on PGT", False)]
    user.go_to("Rank")
    assert places(user) == {"#2": "Hold", "#1": "–"}


def test_the_order_has_room_for_five_embryos_on_a_small_screen(morning):
    morning.press("Close the grades")
    table = morning.page.table
    assert table.cells.rowCount() == 5 and table.verticalScrollBar().maximum() == 0
