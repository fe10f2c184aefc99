import openpyxl
import pytest
from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QDoubleSpinBox

from reprodesk.engine.reports.delimited import write_csv
from tests.engine.embryo.quality.labs import counted_lab

BAD_LOT = "L14"


@pytest.fixture(scope="module")
def lab():
    """Its last lot is bad."""
    return counted_lab(0, size=600, growing=lambda rows: -2.0 * (rows["media_lot"] == BAD_LOT))


def load(user, lab, tmp_path):
    with (tmp_path / "lab.csv").open("w", newline="") as stream:
        write_csv(lab.table("retrievals"), stream)
    user.import_files(tmp_path / "lab.csv")


def row_of(user, name):
    return user.column(user.page.indicators, "Indicator").index(name)


def test_a_finding_goes_from_today_to_its_chart_and_is_closed_with_a_note(user, lab, tmp_path):
    load(user, lab, tmp_path)
    user.go_to("Today")
    assert f"goes with Media lot {BAD_LOT}" in user.reads()
    assert user.button("ICSI fertilisation").isVisible()
    user.press("Look into it")
    page = user.page
    assert BAD_LOT in page.answer.headline.text()
    assert page.detail.chart.shown.title.endswith(BAD_LOT) and page.detail.groups.text_at(0, 0) == BAD_LOT
    its_rows = lab.retrievals[(lab.retrievals["media_lot"] == BAD_LOT) & (lab.retrievals["fertilised"] > 0)]
    user.press("Its cycles")
    assert sorted(user.column(user.front.table, "Cycle ID")) == sorted(its_rows["cycle_id"])
    assert f"of {its_rows['fertilised'].sum():.0f}. Rows: {len(its_rows)} counted" in user.reads()
    user.press("Close")
    user.press("Back to the whole lab")
    assert BAD_LOT not in page.detail.chart.shown.title

    user.go_to("Today")
    user.press("Mark as looked into")
    user.fill("", "AB")
    user.press("Save the note")
    assert "Say who looked into it" in user.reads()
    user.fill("Lot <b>withdrawn</b>", "AB")
    user.press("Save the note")
    user.go_to("Lab quality")
    assert "Looked into by AB" in user.reads()
    user.restart()
    user.go_to("Today")
    assert BAD_LOT not in user.reads()
    user.go_to("Lab quality")
    assert "Looked into by AB" in user.reads() and "Lot <b>withdrawn</b>" in user.reads()


def test_filters_figures_limits_and_reports(user, lab, tmp_path):
    load(user, lab, tmp_path)
    page = user.go_to("Lab quality")
    assert page.indicators.text_at(row_of(user, "ICSI damage"), 1).startswith('Needs the column "Oocytes damaged"')
    user.choose(page.filters.kinds["age"], "40 to 42")
    user.choose(page.filters.period, "Other dates")
    page.filters.first.setDate(QDate(2022, 1, 1))
    page.filters.last.setDate(QDate(2022, 12, 31))
    user.wait()
    rows = lab.retrievals[lab.retrievals["age"].between(40, 42) & lab.retrievals["retrieval_date"].str.match("2022")]
    counts = int(rows["fertilised"].sum()), int(rows["inseminated"].sum())
    row = row_of(user, "ICSI fertilisation")
    assert page.indicators.text_at(row, 2) == "{} of {}".format(*counts)

    user.click_cell(page.indicators, row, 1)
    assert sorted(user.column(user.front.table, "Cycle ID")) == sorted(rows["cycle_id"])
    user.press("Close")

    user.press("Limits")
    boxes = {each.accessibleName(): each for each in user.front.findChildren(QDoubleSpinBox)}
    boxes["ICSI fertilisation: Competency"].setValue(95)
    user.press("Save the limits")
    assert "benchmark must be at least as good" in user.reads()
    boxes["ICSI fertilisation: Benchmark"].setValue(99)
    user.press("Save the limits")
    assert [page.indicators.text_at(row, column) for column in (4, 5, 6)] == ["≥ 95%", "≥ 99%", "Outside the limit"]
    assert "Outside the limit in this view: ICSI fertilisation." in user.reads()

    user.press("Export to Excel", tmp_path / "report.xlsx")
    book = openpyxl.load_workbook(tmp_path / "report.xlsx")
    line = next(each for each in book["Lab quality"].values if each[0] == "ICSI fertilisation")
    assert line[1:4] == (*counts, pytest.approx(counts[0] / counts[1])) and line[6] == 0.95
    assert next(each for each in book["Activity"].values if each[0] == "40 to 42")[1] == len(rows)

    page.tabs.setCurrentIndex(1)
    user.choose(page.filters.steps, "By year")
    assert page.periods.text_at(0, 1) == "▼ {:.1%} ({}/{})".format(counts[0] / counts[1], *counts)

    page.tabs.setCurrentIndex(2)
    user.wait()
    page.activity.setCurrentIndex(
        page.activity.model().index(user.column(page.activity, "Cycles").index("40 to 42"), 2)
    )
    user.key(page.activity, Qt.Key.Key_Return)
    assert user.front.table.cells.rowCount() == len(rows)
    user.press("Close")

    page.filters.first.setDate(QDate(2023, 6, 1))
    assert page.answer.headline.text() == "The period ends before it begins." and not page.export.isEnabled()


def test_groups_follow_the_filters_the_badge_follows_a_note_and_a_repeat_visit_does_no_work(user, lab, tmp_path):
    load(user, lab, tmp_path)
    page = user.go_to("Lab quality")
    user.go_to("Data")
    user.window.go_to("embryo", "Lab quality")
    assert page.isVisible() and not user.window.workspace.worker.tasks

    user.choose(page.filters.kinds["age"], "Under 35")
    page.indicators.selectRow(row_of(user, "ICSI fertilisation"))
    page.detail.views.setCurrentIndex(2)
    user.wait()
    rows = lab.retrievals.query("age < 35 and embryologist == 'A'")
    assert page.detail.groups.text_at(0, 2) == "{:.0f} of {:.0f}".format(*rows[["fertilised", "inseminated"]].sum())

    counts = []
    user.window.act.counted.connect(lambda _, title, count: counts.append(count) if title == "Lab quality" else None)
    user.choose(page.filters.period, "Other dates")
    page.filters.first.setDate(QDate(2023, 1, 1))
    user.wait()
    waiting = counts[-1]
    user.press("Mark as looked into")
    user.fill("Lot withdrawn", "AB")
    user.press("Save the note")
    assert counts[-1] == waiting - 1


def test_the_work_can_be_cancelled_and_taken_up_again(hasty, lab, tmp_path):
    load(hasty, lab, tmp_path)
    hasty.waits = False
    page = hasty.go_to("Lab quality")
    hasty.window.workspace.worker.cancel_shown()
    hasty.finish()
    assert page.summary is None and "not worked out" in hasty.reads()
    hasty.press("Try again")
    hasty.finish()
    assert BAD_LOT in page.answer.headline.text()
