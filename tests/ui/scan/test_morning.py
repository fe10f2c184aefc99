"""A morning in an early pregnancy unit, in the real window."""

import datetime as dt
import re

from tests.engine.scan.shared import model, quick_search, unit
from tests.ui.scan.form import CRITERION, type_scan

__all__ = ["model", "quick_search", "unit"]


def day(offset):
    return (dt.date.today() + dt.timedelta(offset)).isoformat()


def printed(user, button, path):
    """The words of the one page that is saved."""
    user.press(button)
    words = user.front.preview.toPlainText()
    user.press("Save as PDF", path)
    user.press("Close")
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) == 1
    return words


def enter_the_outcome_that_is_due(user):
    outcomes = user.go_to("Outcomes", "scan")
    assert user.column(outcomes.table, "Patient") == ["008"]
    assert user.column(outcomes.table, "Weeks today") == ["12+6"]
    user.click_cell(outcomes.table, 0)
    user.press("Viable")
    assert outcomes.snapshot.data.eligible.tolist() == [False, False, True]
    user.press("Undo")
    user.click_cell(outcomes.table, 0)
    user.press("Miscarried")
    assert user.column(outcomes.table, "Patient") == []
    assert (outcomes.headline.text(), outcomes.aside.text()) == ("No outcome is due", "1 not due yet")


def test_a_clinic_morning(user, model, tmp_path):
    page = user.go_to("Assess", "scan")
    user.press("New patient")  # with no data and no model
    type_scan(user, scan_date=day(-11), lmp_date=day(-51), msd="9x10x11", mysd="3", crl="no embryo", age="15 Jan 1990")
    user.press("Save and assess")
    assert "Patient ID" in page.form.problem.text()
    type_scan(user, patient_id="007", bleeding="spotting")
    user.press("Save and assess")
    assert page.card.reason.text() == "No model can give a figure"
    assert f"{dt.date.today():%Y}" in page.advice.text() and "earliest that a repeat scan can decide" in user.reads()
    assert page.assessment.table["repeat_date"].tolist() == [day(0)]

    (tmp_path / "a.rdmodel").write_bytes(model.to_bytes())
    user.go_to("Models", "scan")
    user.press("Load from a file", tmp_path / "a.rdmodel")
    user.restart()
    page = user.go_to("Assess", "scan")
    assert re.fullmatch(r"\d+–>?\d+%", page.card.chance.aside.text())
    assert user.column(page.table, "Sac") == ["10 mm"]

    user.press("Add today's scan")
    assert not page.add_scan.isEnabled() and page.table.isVisible()
    type_scan(user, msd="21", crl="6", fetal_heart="no")
    user.press("Save and assess")
    assert page.card.reason.text() == CRITERION and "11 days" in page.card.detail.text()
    assert user.column(page.table, "By dates") == ["5+5 weeks", "7+2 weeks"]
    hers = printed(user, "Page for her", tmp_path / "her.pdf")
    assert "not a diagnosis" in hers and "Of 100" not in hers

    user.press("Correct this scan")
    type_scan(user, crl="9", fetal_heart="yes", heart_rate="140")
    user.press("Save and assess")
    chance = round(100 * page.assessment.table["chance"].iloc[-1])
    assert page.card.chance.value.text() == f"{chance}%"
    assert f"about {chance} are still growing" in printed(user, "Page for her", tmp_path / "her.pdf")
    record = printed(user, "Record for her notes", tmp_path / "record.pdf")
    assert all(words in record for words in ("Patient 007", f"{chance}% chance", "140 bpm", "5+5", "SIMULATED"))
    assert [line.value for line in page.store.log.lines if line.field == "crl"] == [0, 6, 9]

    user.press("New patient")
    type_scan(user, patient_id="7", scan_date=day(-40), lmp_date=day(-90), msd="24", crl="9", heart_rate="140")
    user.press("Save and assess")
    assert '"007" already' in page.form.problem.text()
    type_scan(user, patient_id="008")
    user.press("Save and assess")

    enter_the_outcome_that_is_due(user)
    user.press("Go to Assess")
    assert page.card.reason.text() == "This pregnancy has ended"
    user.press("Remove it")
    assert page.snapshot.data.scans["patient_id"].tolist() == ["007", "007"]
