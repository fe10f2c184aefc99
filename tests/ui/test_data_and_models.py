"""The Data and Models pages: what the lab has and lacks, and training with one press."""

from dataclasses import replace

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.study import EmbryoStudy
from reprodesk.engine.reports.evidence import Evidence, Verdict
from reprodesk.ui.pieces import Figure
from tests.clinics import trained

LAB = """Patient ID,Cycle,Embryo,Gardner,Status,Sacs
P1,C1,1,4AA,transferred,1
P1,C1,2,3BB,frozen,1
P1,C2,1,4AB,transferred,0
P2,C3,1,4BB,transferred,
P2,C3,2,3BC,frozen,
"""


def bring_in(user, tmp_path, text=LAB):
    (path := tmp_path / "lab.csv").write_text(text)
    user.menu("Import a spreadsheet", path)
    if user.wizard.problems.problem and user.wizard.problems.problem.blocking:
        user.press("Not known yet")
    user.finish_import()


def learns(monkeypatch, verdict):
    """A model that is ready made, since learning is not what is tested."""
    model = replace(trained(size=60), verdict=None)

    def train(study, data, *_):
        return replace(model, card=replace(model.card, data_fingerprint=study.learned_from(data)))

    monkeypatch.setattr(EmbryoStudy, "train", train)
    monkeypatch.setattr(EmbryoStudy, "check", lambda *_: Evidence(verdict, {}, []))


def test_data_opens_on_what_the_lab_has_and_lacks(user, tmp_path, qtmodeltester):
    bring_in(user, tmp_path)
    page = user.go_to("Data")
    figures = {each.name.text(): each.value.text() for each in page.findChildren(Figure) if each.isVisible()}
    assert figures == {"Cycles": "3", "Embryos": "5", "Transfers": "3", "Transfers with a known outcome": "2"}
    for gap in ("Age is missing for 100%", "no outcome yet: 1", "No births", "No transfer dates", "place in store: 2"):
        assert gap in user.reads()
    assert "Patient ID" not in user.reads() and not page.columns.chart.isVisible()
    qtmodeltester.check(page.columns.table.model())


def test_scans_without_an_outcome_are_a_gap(user, tmp_path):
    user.go_to("Data", "scan")
    bring_in(user, tmp_path, "patient_id,GA,crl,viable\nA,52,12,yes\nB,52,14,no\nC,50,11,\n")
    user.go_to("Data", "scan")
    assert ": 1 not recorded" in user.reads()


def test_one_press_on_data_puts_a_model_in_use_and_models_says_so_plainly(user, tmp_path, monkeypatch):
    learns(monkeypatch, Verdict("better", tr("Better than the {grade} grade.", grade="X"), "log-likelihood", False))
    bring_in(user, tmp_path)
    user.go_to("Data")
    user.press("Train a model")
    page = user.go_to("Models")
    assert page.snapshot.model and page.headline.text() == "So far it does better than grading alone."
    assert "log-likelihood" not in user.reads() and not page.facts.isVisible()
    user.press("Advanced")
    assert page.facts.isVisible() and "log-likelihood" in page.facts.toPlainText()


def test_a_model_that_fails_its_check_is_not_used_and_the_pages_say_why(user, tmp_path, monkeypatch):
    learns(monkeypatch, Verdict("worse", tr("Worse than the {grade} grade.", grade="X"), "", unfit=True))
    bring_in(user, tmp_path)
    user.go_to("Evidence")
    user.press("Train a model")
    assert "not put in use. So far it does worse than grading alone" in user.reads()
    page = user.go_to("Models")
    assert page.snapshot.model is None and "failed its check" in user.reads()
