"""Today and Outcomes, on Monday 15 June 2026."""

import datetime as dt

import pytest
from PySide6.QtCore import Qt

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.records.decisions import Signing, decide
from reprodesk.engine.study.store import Checking
from reprodesk.ui import backups
from reprodesk.ui.embryo import day
from tests.clinics import clinic
from tests.engine.embryo.test_the_day import FAIR, GOOD, TODAY, ago, cycle, lab, transferred


def of(patient, case):
    return (case[0] | {"patient_id": patient}, *case[1:])


def planned(days_ago, *embryos):
    frozen = [each | {"status": "frozen"} for each in embryos]
    return cycle(frozen, {"transfer_date": ago(days_ago)}, retrieval_date=ago(60))


@pytest.fixture
def monday(user, monkeypatch):
    monkeypatch.setattr(day, "calendar_day", lambda: TODAY)
    record = lab(
        C1=of("P1", planned(0, FAIR, GOOD)),
        C2=of("P2", planned(-1, GOOD | {"pgt": "pending"})),
        C3=of("P3", cycle([{}, {}], retrieval_date=ago(2))),
        C4=of("P4", planned(3, GOOD)),
        C5=of("P5", transferred(20)),
        C6=of("P6", transferred(11)),
        C7=of("P7", transferred(31, hcg_positive="yes")),
        C8=of("P8", transferred(2)),
        C9=of("P9", transferred(400, hcg_positive="no", n_implanted=1)),
        C10=of("P10", transferred(900)),
    )
    user.window.workspace.change("embryo", lambda store, job: store.put_data(record, job))
    user.wait()
    return user


def lines(table):
    cells = table.cells
    return [[table.text_at(row, each) for each in range(cells.columnCount())] for row in range(cells.rowCount())]


def count_in_the_sidebar(user):
    sidebar = user.window.sidebar
    return sidebar.pages.item(sidebar.row_of("embryo", "Outcomes")).data(Qt.ItemDataRole.AccessibleDescriptionRole)


def answer(user, rung, text):
    press = next(each for each in user.page.outcomes.ladder.rungs[rung].buttons.values() if each.text() == text)
    assert press.isEnabled()
    user.qtbot.mouseClick(press, Qt.MouseButton.LeftButton)
    user.wait()


def pressed(user):
    rungs = user.page.outcomes.ladder.rungs
    return [each.text() for rung in rungs for each in rung.buttons.values() if each.isChecked()]


def test_with_no_data_a_cycle_can_be_typed_in(user):
    assert user.window.sidebar.entry[1].title == "Today"
    user.press("Type in a cycle")
    assert user.window.sidebar.entry[1].title == "Rank" and user.front is not user.window


def test_the_days_work_and_where_each_line_opens(monday, qtmodeltester):
    user, page = monday, monday.page
    assert page.title.text() == "Monday 15 June"
    assert lines(page.transfers.table) == [
        ["Today", "P1", "Frozen", "#2 · 4AA", "", "Ready"],
        ["Tomorrow", "P2", "Frozen", "1 embryo", "PGT awaited", "On hold"],
        ["No date yet", "P3", "Fresh, now day 2", "2 embryos", "", "Not graded yet"],
    ]
    assert [line[:2] for line in lines(page.outcomes.table)] == [
        ["P5", "hCG, 9 days overdue"],
        ["P6", "hCG, due today"],
        ["P7", "Scan, due 1 day ago"],
    ]
    assert lines(page.results.table) == [["P2", "C2", "1 embryo", "8 weeks"]]
    assert "cycle C4 was planned for 2026-06-12" in user.reads() and count_in_the_sidebar(user) == "3 waiting"
    for card in (page.transfers, page.outcomes, page.results):
        qtmodeltester.check(card.table.cells)

    opened = []
    user.window.act.show_record.connect(lambda _, cycle_id: opened.append(cycle_id))
    user.click_cell(page.transfers.table, 2)
    assert user.column(page.transfers.table, "Choice") == ["…"] * 3
    user.go_to("Today").results.table.selectRow(0)
    user.key(page.results.table, Qt.Key.Key_Return)
    user.go_to("Today")
    user.press("Open the cycle")
    assert opened == ["C3", "C2", "C4"]

    user.click_cell(user.go_to("Today").outcomes.table, 2)
    assert user.page.outcomes.ladder.who.text() == "Patient P7" and pressed(user) == ["Positive"]
    user.go_to("Today")
    user.press("Correct them")
    assert user.page.outcomes.ladder.who.text() == "Patient P9"
    answer(user, 0, "Positive")
    user.go_to("Today")
    assert "contradict" not in user.reads()


def test_the_cards_fill_the_page(monday):
    page = monday.page
    for card in (page.attention, page.results):
        assert page.height() - card.mapTo(page, card.rect().bottomLeft()).y() < 20


def test_a_decision_and_then_a_result_that_bars_its_embryo(monday, qtmodeltester):
    user, cases = monday, monday.page.cases
    ranking = cases.ranking("C1", Job())
    cases.record(decide(ranking, [1], Signing("AB", "CD", ""), cases.lab))
    user.window.workspace.changed.emit("embryo")
    user.wait()
    assert lines(user.page.transfers.table)[0][3:] == ["#2 · 4AA", "", "Decided by AB"]

    cells = [("2", {FIELDS["pgt"]: "aneuploid"})]
    user.window.workspace.write("embryo", lambda store: store.write(store.editor("C1").embryo_cells(cells)))
    user.wait()
    assert lines(user.page.transfers.table)[0][4:] == ["Aneuploid", "Now barred"]
    assert "C1: NOW BARRED: #2 (aneuploid on PGT)" in user.reads()
    user.press("Open the decision")
    table = user.page.decisions.table
    assert table.isVisible() and lines(table)[0][1:8] == ["P1", "C1", "#2", "Yes", "By grade", "AB", "CD"]
    qtmodeltester.check(table.cells)
    assert user.page.record.section.sentence.endswith("1 of 1 decision. Made by grade, with no chance to compare: 1.")


def test_a_backup_is_asked_for_until_one_is_recent_and_the_day_turns(monday, monkeypatch, tmp_path):
    user, workspace = monday, monday.window.workspace.path
    user.press("Back up", tmp_path / "copy.reprodesk")
    assert (tmp_path / "copy.reprodesk").exists() and backups.last_backup(workspace)
    assert "No backup" not in user.reads()

    backups.note_backup(workspace, TODAY - dt.timedelta(7))
    user.go_to("Outcomes")
    user.go_to("Today")
    assert "last backup" not in user.reads()
    monkeypatch.setattr(day, "calendar_day", lambda: TODAY + dt.timedelta(1))
    user.page.follow_the_calendar()
    user.wait()
    assert "Tuesday 16 June" in user.reads() and "The last backup was 8 days ago." in user.reads()
    assert user.column(user.page.transfers.table, "Patient") == ["P2", "P3"]


def test_rung_by_rung_while_the_row_stays(monday, qtmodeltester):
    user = monday
    table = user.go_to("Outcomes").outcomes.table
    order = ["C5", "C6", "C7", "C9", "C8", "C10"]
    assert user.column(table, "Cycle") == order
    qtmodeltester.check(table.cells)
    answer(user, 0, "Negative")
    assert lines(table)[0][3:] == ["not pregnant", ""] and count_in_the_sidebar(user) == "2 waiting"
    assert not user.page.outcomes.ladder.rungs[1].isEnabled()

    user.click_cell(table, 1)
    user.type_into(user.page.outcomes.ladder.level, "246")
    assert lines(table)[1][3:] == ["positive hCG", "Scan from 2026-07-04"]
    for rung, text, outcome in ((1, "2", "2 sacs"), (2, "2", "2 heartbeats"), (3, "1", "1 baby born")):
        answer(user, rung, text)
        assert lines(table)[1][3] == outcome and "#1" in user.page.outcomes.ladder.what.text()
    answer(user, 1, "None")
    assert "Not saved for cycle C6. Those outcomes contradict" in user.reads()
    assert pressed(user) == ["Positive", "2", "2", "1"]
    assert user.column(table, "Cycle") == order and table.currentIndex().row() == 1

    user.restart()
    tab = user.go_to("Outcomes").outcomes
    assert user.column(tab.table, "Cycle") == ["C7", "C9", "C8", "C10", "C6", "C5"]
    user.type_into(tab.search, "p6")
    assert user.column(tab.table, "Outcome") == ["1 baby born"] and tab.ladder.level.text() == "246"
    user.press("Take back")
    assert user.column(tab.table, "Outcome") == ["awaited"]
    user.type_into(tab.search, "nobody")
    assert 'No transfer has "nobody"' in user.reads() and not tab.ladder.rungs[0].isEnabled()


def test_a_doubtful_level_is_asked_about_and_never_goes_to_another_patient(monday):
    user = monday
    tab = user.go_to("Outcomes").outcomes
    user.type_into(tab.ladder.level, "20")
    assert "Say which it is" in user.reads() and user.column(tab.table, "Outcome")[0] == "awaited"
    answer(user, 0, "Positive")
    assert user.page.cases.cycle("C5").transfers.loc[0, ["hcg", "hcg_positive"]].tolist() == ["20", "yes"]
    answer(user, 1, "Ectopic")
    assert user.column(tab.table, "Outcome")[0] == "ectopic pregnancy"

    user.click_cell(tab.table, 1)
    user.type_into(tab.ladder.level, "30")
    user.click_cell(tab.table, 2)
    assert tab.ladder.level.text() == "" and "Not saved for cycle C6" in user.reads()


def test_a_long_list_is_ranked_as_it_is_scrolled(user, monkeypatch):
    monkeypatch.setattr(day, "calendar_day", lambda: TODAY)
    record = lab(**{f"C{number}": planned(-number, GOOD) for number in range(30)})
    user.window.workspace.change("embryo", lambda store, job: store.put_data(record, job))
    user.wait()
    table = user.page.transfers.table
    states = user.column(table, "State")
    assert set(states[: table.rowAt(table.viewport().height() - 1) + 1]) == {"Ready"} and states[-1] == ""
    table.scrollToBottom()
    user.wait()
    assert user.column(table, "State") == ["Ready"] * 30


def test_an_outcome_is_entered_from_the_keyboard_and_a_level_is_kept_on_leaving(monday):
    user = monday
    tab = user.go_to("Outcomes").outcomes
    user.window.activateWindow()
    user.qtbot.waitUntil(user.window.isActiveWindow)
    tab.table.setFocus()
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Space, Qt.Key.Key_Escape, Qt.Key.Key_Down, Qt.Key.Key_Return):
        user.key(user.window.focusWidget(), key)
    for _ in ("to Positive", "to the level"):
        user.key(user.window.focusWidget(), Qt.Key.Key_Tab)
    user.qtbot.keyClicks(user.window.focusWidget(), "310")
    user.click_cell(tab.table, 4)
    assert user.column(tab.table, "Outcome")[:2] == ["not pregnant", "positive hCG"]
    assert user.column(tab.table, "Outcome")[4] == "awaited" and tab.ladder.who.text() == "Patient P8"


@pytest.mark.usefixtures("one_repeat")
def test_retraining_is_one_press_once_it_is_worth_doing(user):
    def put(size):
        user.window.workspace.change("embryo", lambda store, job: store.put_data(clinic(size), job))
        user.wait()

    put(80)
    user.window.workspace.change("embryo", lambda store, job: store.train("anchored", 0, job, Checking.NEVER))
    user.wait()
    assert "more outcomes" not in user.reads()
    put(100)
    assert "20 more outcomes" in user.reads()
    user.press("Retrain")
    user.press("Use the new model")
    assert "more outcomes" not in user.reads()
