"""In the real window: the right straw, the fate of the rest, and outcomes that cannot be known yet."""

import datetime as dt

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit

from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.records import handling
from reprodesk.ui.embryo import day
from tests.engine.embryo.test_patient import HERS
from tests.ui.embryo.test_choosing_safely import file_of
from tests.ui.embryo.test_today import answer, pressed

FRESH = """patient_id,cycle_id,embryo_id,asebir,status,stored_at
P,C,1,A,,
P,C,2,B,,
P,C,3,C,,
Q,D,7,A,frozen,T1-C2
Q,D,8,A,frozen,Tank 9
R,E,1,A,frozen,Tank 9
"""


def decide(user):
    user.press("Record the decision")
    user.sign()
    user.press("Record")
    user.press("Close")


@pytest.fixture
def after_a_fresh_transfer(user, tmp_path):
    user.import_files(file_of(tmp_path, FRESH))
    user.find("P")
    decide(user)
    return user


def test_the_straw_is_shown_to_the_witness_and_stays_the_only_one_marked(user, tmp_path):
    user.import_files(file_of(tmp_path, HERS))
    page = user.find("P")
    user.press("Record the decision")
    assert "Patient P\n#1 (New)" in user.reads() and "ASEBIR A  ·  Stored at T4-C1" in user.reads()
    operator = user.front.fields[0]
    height = operator.height()
    user.press("Record")
    user.qtbot.wait(1)
    assert user.front.problem.text() and operator.height() >= height
    user.press("Cancel")
    decide(user)
    assert "#1 (New) is stored at T4-C1." in page.answer.sentence.text()
    assert page.table.cells.rowCount() and not page.table.selectedIndexes()


def test_a_place_marks_it_frozen_and_a_discard_or_anothers_place_is_asked_about(after_a_fresh_transfer):
    user = after_a_fresh_transfer
    user.press("Mark the rest")
    user.qtbot.keyClicks(user.front.findChildren(QLineEdit)[0], "t1-c2")
    user.press("The unmarked are discarded")
    assert [each.currentData() for each in user.front.findChildren(QComboBox)] == ["frozen", "discarded"]
    user.agrees, user.asked = False, []
    user.press("Save")
    (question,) = user.asked
    assert "another patient's #7 (D)" in question and "discarded: #3." in question
    assert len(handling.without_a_fate(user.page.cases.cycle("C"), "C")) == 2
    user.agrees = True
    user.press("Save")
    embryos = user.page.cases.cycle("C").embryos
    assert embryos["status"].tolist() == ["transferred", "frozen", "discarded"] and embryos["stored_at"][1] == "t1-c2"
    assert not handling.doubts_about_places(user.page.cases, "C", {"3": "Tank 9", "2": "T5"})
    assert not handling.doubts_about_places(user.page.cases, "E", {"1": "Tank 9"})


def test_a_frozen_embryo_gets_its_place_later(after_a_fresh_transfer):
    user, grid = after_a_fresh_transfer, after_a_fresh_transfer.page.grid
    user.press("Mark the rest")
    user.press("The unmarked are frozen")
    user.press("Save")
    user.press("Edit grades")
    cells = grid.embryos.cells
    grid.embryos.setCurrentIndex(cells.index(1, cells.columnCount() - 1))
    user.type_along(grid.embryos, "T1-C2")
    assert "another patient's #7 (D)" in grid.problem.text()
    user.press("Change it anyway")
    assert user.page.cases.cycle("C").embryos["stored_at"][1] == "T1-C2"


@pytest.mark.parametrize(("rung", "text", "days"), [(0, "Positive", 5), (1, "1", 14), (2, "1", 20), (3, "1", 120)])
def test_an_outcome_that_comes_too_soon_is_asked_about(after_a_fresh_transfer, monkeypatch, rung, text, days):
    user, earliest = after_a_fresh_transfer, dt.date.today() + dt.timedelta(days)
    user.go_to("Outcomes")
    user.agrees = False
    monkeypatch.setattr(day, "calendar_day", lambda: earliest - dt.timedelta(1))
    answer(user, rung, text)
    assert f"known before {earliest}" in user.asked[-1] and not pressed(user)
    monkeypatch.setattr(day, "calendar_day", lambda: earliest)
    answer(user, rung, text)
    assert pressed(user)[-1] == text


def test_more_sacs_than_embryos_are_asked_about_once(after_a_fresh_transfer, monkeypatch):
    user = after_a_fresh_transfer
    monkeypatch.setattr(day, "calendar_day", lambda: dt.date.today() + dt.timedelta(40))
    user.go_to("Outcomes")
    user.asked = []
    answer(user, 1, "2")
    answer(user, 2, "2")
    (question,) = user.asked
    assert "2 from 1 embryo" in question and pressed(user) == ["Positive", "2", "2"]


def test_a_transfer_is_listed_under_its_embryos_cycle(user, tmp_path):
    user.import_files(file_of(tmp_path, HERS))
    user.find("P")
    user.press("Plan")
    user.press("Plan")
    user.press("#1 did not survive")
    decide(user)
    tab = user.go_to("Outcomes").outcomes
    user.type_into(tab.search, "Old")
    assert user.column(tab.table, "Cycle") == ["Old", "Old"]
    assert tab.ladder.transfer.filed_under == "New" and tab.ladder.what.text().startswith("Cycle Old  ·  #2  ·")
    user.press("Other answers")
    user.choose(user.front.fields[1], "no")
    user.press("Save")
    assert user.column(tab.table, "Outcome") == ["not pregnant"] * 2


def test_what_is_left_after_a_fresh_transfer_is_not_called_frozen(user, tmp_path, monkeypatch):
    rows = "C,1,A,transferred,yes\nC,2,B,in culture,no\nC,3,C,in culture,no\n"
    user.import_files(file_of(tmp_path, "cycle_id,embryo_id,asebir,status,transferred\n" + rows))
    monkeypatch.setattr(
        "reprodesk.ui.embryo.grades_grid.grid_fields", lambda *_: ([FIELDS["frozen_transfer"]], [FIELDS["embryo_id"]])
    )
    page = user.find("C")
    assert page.answer.embryo.value.text() == "Embryo #2" and "warming" not in user.reads()
    user.press("Edit grades")
    assert page.grid.cycle.cells.headings[0].text.split() == ["Next", "transfer", "is", "frozen"]
