import re
from dataclasses import replace

import openpyxl
import pytest

from reprodesk.engine.core.text import percent
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.engine.scan.study import STUDY
from tests.engine.scan.shared import model, quick_search, unit
from tests.ui.scan.form import CRITERION, type_scan

__all__ = ["model", "quick_search", "unit"]


@pytest.mark.usefixtures("few_imputations", "blank_pictures")
def test_from_the_demo_to_the_reports(user, unit, tmp_path, monkeypatch):
    monkeypatch.setattr(STUDY, "demo", lambda: unit)
    user.go_to("Data", "scan")
    user.press("Try with demo data")
    page = user.page
    chance = page.assessment.table["chance"].iloc[-1]
    assert page.card.chance.value.text() == percent(chance) and page.card.reason.isHidden()
    assert "So far it" in user.reads() and not re.search("held-out|AUC|calibrat", user.reads())
    user.choose(page.why.view, "Decision paths")
    assert page.why.paths.isVisible() and not page.why.growth[0].isVisible()
    assert page.why.waterfall.bars[-2].end == pytest.approx(chance, abs=1e-9)
    assert len({chart.explanation.base for chart in (page.why.waterfall, *page.why.by_learner.values())}) == 1

    user.press("Export to Excel", tmp_path / "one.xlsx")
    book = openpyxl.load_workbook(tmp_path / "one.xlsx")
    assert "SIMULATED" in book["Assessment"]["A2"].value
    assert list(book["Contributions"].values)[-1][-1] == pytest.approx(chance)
    assert (len(book["Assessment"]._images), len(book["Waterfalls"]._images)) == (1, 4)

    lost = unit.scans[unit.exclusions["Loss already diagnosed"] & unit.scans["patient_id"].duplicated()].iloc[0]
    user.go_to("Models", "scan")
    assert user.find(lost["patient_id"]) is page
    assert (page.card.reason.text(), page.why.waterfall.bars) == (CRITERION, [])
    assert page.why.growth[0].isVisible() and not page.card.chance.isVisible()
    assert [each.name for each in page.why.growth[1].shown.series] == ["", "This scan", "Earlier"]
    assert [text for _, text in page.why.growth[1].shown.ticks("x")][:2] == ["5+0", "6+0"]
    user.click_cell(page.table, 0)
    assert page.card.reason.text() == "This pregnancy has ended"
    user.press("Add today's scan")
    assert page.form.boxes["age"].text() == f"{lost['age']:.0f}"
    user.press("Cancel")
    user.find("nobody")
    assert "Nothing matches" in user.reads() and page.title.text() == f"Patient {lost['patient_id']}"

    tabs = user.go_to("Evidence", "scan").tabs
    titles = ["Performance", "By gestation", "Importance", "Decision paths", "Interactions", "Cohort", "Predictions"]
    titles += ["Equation", "Odds ratios", "Any pair"]
    for index, title in enumerate(titles):
        tabs.setCurrentIndex(index)
        assert tabs.tabText(index) == title
    user.wait()
    user.choose(user.page.pair.along, "Mean sac diameter")
    user.choose(user.page.pair.by, "Mean sac diameter")
    assert user.page.pair.chart.shown is None
    user.choose(user.page.pair.by, "Sac behind dates")
    assert user.page.pair.chart.shown.title == "Mean sac diameter × Sac behind dates"
    user.press("Export to Excel", tmp_path / "evidence.xlsx")
    assert openpyxl.load_workbook(tmp_path / "evidence.xlsx").sheetnames[:-1] == titles


def test_a_scan_typed_for_a_loaded_model_never_shows_a_stale_number(user, model, tmp_path, cli):
    (tmp_path / "a.rdmodel").write_bytes(model.to_bytes())
    user.go_to("Models", "scan")
    user.press("Load from a file", tmp_path / "a.rdmodel")
    page = user.go_to("Assess", "scan")
    assert "not for clinical use" in user.reads()
    type_scan(user, ga_lmp="8", msd="27", crl="14", fetal_heart="yes", age="39")
    user.press("Assess")
    assert "7+3" in page.form.problem.text()
    type_scan(user, ga_lmp="8+1")
    user.press("Assess")
    (tmp_path / "a.csv").write_text("patient_id,ga_lmp,msd,crl,fetal_heart,age\nA,57,27,14,yes,39\n")
    expected = float(cli("predict", tmp_path / "a.rdmodel", tmp_path / "a.csv").table["chance"][0])
    assert page.card.chance.value.text() == percent(expected)
    assert page.why.waterfall.explanation.prediction == pytest.approx(expected, abs=1e-9)
    assert page.snapshot.data is None and "not saved" in user.reads()
    user.press("Back to the form")
    assert page.form.boxes["msd"].text() == "27"
    type_scan(user, crl="8", fetal_heart="no")
    assert (page.card.chance.value.text(), page.why.waterfall.bars, page.export.isEnabled()) == ("", [], False)
    user.press("Assess")
    assert page.card.reason.text() == CRITERION


def test_the_wizard_asks_about_centimetres(user, tmp_path):
    (tmp_path / "a.csv").write_text("Patient ID,GA,CRL\nA,7+3,1.1\nB,8+4,1.9\nC,9+3,2.6\n")
    user.go_to("Data", "scan")
    user.press("Import a spreadsheet", tmp_path / "a.csv")
    user.press("They are cm")
    user.finish_import()
    assert user.column(user.page.table, "Crown") == ["11", "19", "26"]
    assert user.column(user.page.table, "Gestation by dates") == ["52", "60", "66"]


@pytest.mark.usefixtures("blank_pictures")
def test_a_model_is_tested_on_other_data_that_never_enters_the_workspace(user, model, tmp_path):
    (tmp_path / "a.rdmodel").write_bytes(model.to_bytes())
    simulated_unit(150, seed=9).scans.to_csv(tmp_path / "other.csv", index=False)
    page = user.go_to("Models", "scan")
    user.press("Load from a file", tmp_path / "a.rdmodel")
    user.press("Test on other data", tmp_path / "other.csv")
    while user.wizard.tabs.currentWidget() is not user.wizard.summary:
        user.press("Next")
    user.press("Test the model")
    assert "150 held-out women" in user.reads()
    user.press("Export to Excel", tmp_path / "other.xlsx")
    assert "Predictions" in openpyxl.load_workbook(tmp_path / "other.xlsx").sheetnames
    user.press("Close")
    assert page.store.snapshot.data is None


def test_how_a_score_was_worked_out_is_no_banner_on_assess(user, model, tmp_path):
    derived = replace(model, card=replace(model.card, worked_out=["worst_bleeding"]))
    (tmp_path / "a.rdmodel").write_bytes(derived.to_bytes())
    user.go_to("Models", "scan")
    user.press("Load from a file", tmp_path / "a.rdmodel")
    page = user.go_to("Assess", "scan")
    assert "not for clinical use" in user.reads() and "highest score" not in user.reads()
    assert "highest score" in page.model_line.toolTip()
