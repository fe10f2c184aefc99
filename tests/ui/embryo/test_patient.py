"""In the real window: a patient's frozen transfer from start to end, and what follows a fresh one."""

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QComboBox

from tests.engine.embryo.test_patient import HERS
from tests.ui.embryo.test_choosing_safely import file_of, ticked


def test_a_frozen_transfer(user, tmp_path, qtmodeltester):
    user.import_files(file_of(tmp_path, HERS))
    page = user.find("P")
    assert page.bar.title.text() == "Patient P" and page.answer.embryo.value.text() == "Embryo #1"
    assert user.column(page.table, "Stored at") == ["T4-C1", "T1-C2", ""]
    assert user.column(page.transfer.past, "Outcome") == ["not pregnant"]
    qtmodeltester.check(page.table.model())

    user.press("Plan")
    user.front.fields[0].setDate(day := QDate.currentDate().addDays(3))
    user.press("Plan")
    assert day.toString("yyyy-MM-dd") in page.bar.facts.text()

    user.press("#1 did not survive")
    assert "#1 of cycle New" in user.asked[-1] and ticked(user) == ["#2 (Old)"]
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    assert "Frozen embryo transfer: cycle Old" in (sheet := user.front.preview.toPlainText())
    assert f"{sheet.count('Not ranked') + 2} embryos" in sheet  # of both retrievals, as its table has
    user.press("Close")
    assert page.answer.embryo.name.text() == "Chosen" and not ticked(user)

    user.press("#2 did not survive")
    assert "withdrawn" in user.asked[-1] and len(ticked(user)) == 1
    user.press("Record the decision")
    operator, witness = user.front.fields[:2]
    assert (operator.currentText(), witness.currentText()) == ("", "")
    assert [witness.itemText(index) for index in range(witness.count())] == ["AB", "CD"]


def test_one_cycle_and_its_past_are_a_click_away(user, tmp_path):
    user.import_files(file_of(tmp_path, HERS))
    page = user.find("P")
    user.choose(page.bar.cycles, "Cycle Old")
    assert user.column(page.table, "Embryo") == ["#3", "#2"]
    user.press("Look back")
    assert ticked(user) == ["#1"] and not page.record.isEnabled()


def test_after_a_fresh_transfer_the_rest_are_marked_in_one_step(user, tmp_path):
    user.import_files(file_of(tmp_path, "cycle_id,embryo_id,asebir\nC,1,A\nC,2,B\nC,3,B\nC,4,D\n"))
    page = user.find("C")
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    assert "Fresh embryo transfer" in user.front.preview.toPlainText()
    user.press("Close")
    user.press("Mark the rest")
    user.choose(user.front.findChildren(QComboBox)[-1], "discarded")
    user.press("The unmarked are frozen")
    user.press("Save")
    assert page.cases.cycle("C").embryos["status"].tolist() == ["transferred", "frozen", "frozen", "discarded"]
    assert not page.rest.isVisible()
