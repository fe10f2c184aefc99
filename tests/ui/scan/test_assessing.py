import openpyxl
import pytest

from reprodesk.engine.core.text import percent
from reprodesk.engine.scan.assessing.assessment import CRITERION
from reprodesk.engine.scan.study import STUDY
from tests.engine.scan.shared import model, quick_search, unit

__all__ = ["model", "quick_search", "unit"]


def type_scan(user, **texts):
    for name, text in texts.items():
        box = user.page.form.boxes[name]
        if name == "fetal_heart":
            user.choose(box, text)
        else:
            box.selectAll()
            user.qtbot.keyClicks(box, text)


def test_from_the_demo_to_the_reports(user, unit, tmp_path, monkeypatch):
    monkeypatch.setattr(STUDY, "demo", lambda: unit)
    user.go_to("Data", "scan")
    user.press("Try with demo data")
    page = user.page
    chance = page.assessment.table["chance"].iloc[-1]
    assert f"{percent(chance)} chance of a viable pregnancy" in user.reads()
    assert page.why.waterfall.bars[-2].end == pytest.approx(chance, abs=1e-9)
    assert len({chart.explanation.base for chart in (page.why.waterfall, *page.why.by_learner.values())}) == 1

    user.press("Export to Excel", tmp_path / "one.xlsx")
    book = openpyxl.load_workbook(tmp_path / "one.xlsx")
    assert "SIMULATED" in book["Assessment"]["A2"].value
    assert list(book["Contributions"].values)[-1][-1] == pytest.approx(chance)
    assert (len(book["Assessment"]._images), len(book["Waterfalls"]._images)) == (1, 3)

    lost = unit.scans[unit.exclusions["Loss already diagnosed"] & unit.scans["patient_id"].duplicated()].iloc[0]
    user.type_into(page.finder, lost["patient_id"])
    assert (page.headline.text(), page.why.waterfall.bars) == (CRITERION, [])
    assert len(page.why.growth.shown.series[3].x) > 1, "the earlier scans are on the growth chart"
    user.click_cell(page.table, 0)
    assert "chance of a viable pregnancy" in page.headline.text()
    user.press("Add today's scan")
    assert page.form.texts["age"] == f"{lost['age']:.0f}"
    user.type_into(page.finder, "nobody")
    assert (page.headline.text(), page.export.isEnabled()) == ("", False)

    tabs = user.go_to("Evidence", "scan").tabs
    titles = ["Performance", "By gestation", "Importance", "Decision paths", "Interactions", "Cohort", "Odds ratios"]
    for index, title in enumerate(titles):
        tabs.setCurrentIndex(index)
        assert tabs.tabText(index) == title
    user.press("Export to Excel", tmp_path / "evidence.xlsx")
    assert openpyxl.load_workbook(tmp_path / "evidence.xlsx").sheetnames[:-1] == titles


def test_a_scan_typed_for_a_loaded_model_never_shows_a_stale_number(user, model, tmp_path, cli):
    (tmp_path / "a.rdmodel").write_bytes(model.to_bytes())
    user.go_to("Models", "scan")
    user.press("Load from a file", tmp_path / "a.rdmodel")
    page = user.go_to("Assess", "scan")
    assert "not for clinical use" in user.reads()
    type_scan(user, ga_lmp="8", msd="17", crl="6", fetal_heart="yes", age="39")
    user.press("Assess")
    assert "7+3" in page.form.problem.text()
    type_scan(user, ga_lmp="8+1")
    user.press("Assess")
    (tmp_path / "a.csv").write_text("patient_id,ga_lmp,msd,crl,fetal_heart,age\nA,57,17,6,yes,39\n")
    expected = float(cli("predict", tmp_path / "a.rdmodel", tmp_path / "a.csv").table["chance"][0])
    assert page.headline.text().startswith(percent(expected))
    assert page.why.waterfall.explanation.prediction == pytest.approx(expected, abs=1e-9)
    user.press("Change the scan")
    assert page.form.texts["msd"] == "17"
    type_scan(user, crl="8", fetal_heart="no")
    assert (page.headline.text(), page.why.waterfall.bars, page.export.isEnabled()) == ("", [], False)
    user.press("Assess")
    assert page.headline.text() == CRITERION


def test_the_wizard_asks_about_centimetres(user, tmp_path):
    (tmp_path / "a.csv").write_text("Patient ID,GA,CRL\nA,7+3,1.1\nB,8+4,1.9\nC,9+3,2.6\n")
    user.go_to("Data", "scan")
    user.press("Import a spreadsheet", tmp_path / "a.csv")
    user.press("They are cm")
    user.finish_import()
    assert user.column(user.page.table, "Crown") == ["11", "19", "26"]
    assert user.column(user.page.table, "Gestation by dates") == ["52", "60", "66"]
