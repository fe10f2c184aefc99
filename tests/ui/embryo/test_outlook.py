import datetime as dt
import re
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from reprodesk.engine.core import language
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.text import percent
from reprodesk.engine.embryo.data.courses import of_patient
from reprodesk.engine.embryo.outlook.forecast import Expected
from reprodesk.engine.embryo.outlook.forecast_woman import Earlier, Woman, forecast_woman
from reprodesk.engine.embryo.outlook.prospects import NoProspect, prospects
from reprodesk.engine.embryo.records.lab_settings import LabSettings
from reprodesk.ui.embryo import day
from reprodesk.ui.embryo.outlook.forecast_cards import ForecastCards
from tests.engine.embryo.lab import Lab
from tests.ui.embryo.test_choosing_safely import ticked
from tests.yielding_lab import yielding_lab, yielding_model

PREGNANT = """patient_id,cycle_id,age,embryo_id,day,gardner,status,transferred,transfer_date,pregnancy_outcome
P,C,34,1,5,4AA,transferred,yes,2026-03-01,ongoing
P,C,34,2,5,4AA,frozen,,,
"""


@pytest.fixture(scope="module")
def patients():
    """Two with several embryos and different chances, and one with none."""
    found = prospects(yielding_model(), yielding_lab().of_retrievals(yielding_lab().retrievals.index < 80), Job())
    with_embryos = sorted((each for each in found if each.chances and each.embryos > 1), key=chance_of)
    return with_embryos[0], with_embryos[-1], next(each for each in found if each.withheld is NoProspect.NO_EMBRYOS)


def chance_of(prospect):
    return prospect.chances.after[-1].value


def open_outlook(user, tmp_path, model, text=""):
    """On a part of the lab that the model learned from, so the model is out of date."""
    workspace, lab = user.window.workspace, yielding_lab()
    store = workspace.stores["embryo"]
    data, _ = store.study.joined(store.snapshot, lab.of_retrievals(lab.retrievals.index < 80), replacing=True)
    store.put_data(data, Job())
    if text:
        Lab(store, tmp_path).load(text, replacing=True)
    if model:
        (tmp_path / "model").write_bytes(model.to_bytes())
        store.use_model(store.load_model(tmp_path / "model", Job()))
    workspace.changed.emit("embryo")
    return user.go_to("Outlook")


def type_in(user, box, text):
    box.selectAll()
    user.qtbot.keyClick(box, Qt.Key.Key_Backspace)
    user.qtbot.keyClicks(box, text)
    user.wait()


def to_forecast(user):
    tabs = user.page.tabs.tabBar()
    user.qtbot.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(1).center())
    user.wait()
    return user.page.retrieval.form


def figure(user):
    """The large one, or nothing."""
    answers = user.page.embryos.answer, user.page.retrieval.cards.answer
    return "".join(each.chance.value.text() for each in answers if each.chance.isVisible())


def forecast_for(woman, patient=None):
    return forecast_woman(yielding_model(), woman, patient).own


def test_from_rank_to_her_outlook_and_a_page_in_the_other_language(user, tmp_path, patients):
    first, second, _ = patients
    page = open_outlook(user, tmp_path, yielding_model())
    page.cases.put_lab(LabSettings(clinic="<i>Norte</i>"))
    user.go_to("Rank")
    user.find(first.cycle_ids[0])
    user.press("Her outlook")
    assert user.page is page and page.title.text() == f"Patient {first.patient_id}"
    assert figure(user) == percent(chance_of(first)) and "Chance of a pregnancy" in user.reads()
    assert f"1 embryo: {percent(first.chances.after[0].value)}" in page.embryos.in_turn.accessibleDescription()
    assert f"have {first.chances.transfers:.1f} transfers on average" in user.reads()
    assert "The data has changed" in user.reads() and "No twin figure" in user.reads()

    assert user.find(second.cycle_ids[0]) is page and figure(user) == percent(chance_of(second))
    user.press("Page for the couple")
    user.choose(user.front.languages, "Español")
    printed = user.front.preview.toPlainText()
    assert f"alrededor de {round(100 * chance_of(second))} tendrían un embarazo" in printed
    assert f"Paciente {second.patient_id}" in printed and "<i>Norte</i>" in printed and language.code() == "en"
    user.press("Save as PDF", tmp_path / "couple.pdf")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "couple.pdf").read_bytes())) == 1
    user.press("Close")
    user.press("Her embryos on Rank")
    assert user.page.bar.title.text() == f"Patient {second.patient_id}"


def test_two_at_once_is_shown_with_its_risk_of_twins(user, tmp_path, patients):
    model = replace(yielding_model(), card=replace(yielding_model().card, counted_multiples=100))
    page = open_outlook(user, tmp_path, model)
    user.find(patients[1].cycle_ids[0])
    [hers] = prospects(model, of_patient(yielding_lab(), patients[1].patient_id), Job())
    shown, chances = page.embryos.one_or_two.accessibleDescription(), hers.chances
    assert f"One at a time, A pregnancy: {percent(chances.after[1].value)}" in shown
    assert f"Two at once, A pregnancy: {percent(chances.together.value)}" in shown
    assert f"One at a time, A twin pregnancy: {percent(chances.twins_in_turn)}" in shown
    assert f"Two at once, A twin pregnancy: {percent(chances.twins_together.value)}" in shown


def test_a_patient_with_no_embryo_has_a_forecast_from_her_record(user, tmp_path, patients):
    page, hers = open_outlook(user, tmp_path, yielding_model()), of_patient(yielding_lab(), patients[2].patient_id)
    user.find(hers.cycle_ids[0])
    assert not figure(user) and "no embryo available" in user.reads() and not page.embryos.couple.isVisible()
    user.press("Forecast another retrieval")
    form = page.retrieval.form
    assert float(form.boxes["amh"].text()) == hers.retrievals["amh"].iloc[-1]
    assert [float(row["oocytes"].text()) for row in form.earlier[:2]] == hers.retrievals["oocytes"].tolist()
    type_in(user, form.boxes["age"], "37")
    assert figure(user) == percent(forecast_for(form.woman(), hers).chances[0].value)

    user.find(patients[0].cycle_ids[0])
    other = of_patient(yielding_lab(), patients[0].patient_id).retrievals
    assert float(form.boxes["amh"].text()) == other["amh"].iloc[-1]
    user.press("New woman")
    assert form.woman() == Woman(None) and not figure(user) and "Patient" not in user.reads()


def test_a_new_woman_is_forecast_as_she_is_typed_and_nothing_is_stored(user, tmp_path):
    page = open_outlook(user, tmp_path, yielding_model())
    before, form, cards = page.store.snapshot, page.retrieval.form, page.retrieval.cards
    user.press("New woman")
    type_in(user, form.boxes["age"], "38")
    type_in(user, form.boxes["amh"], "14,28 pmol/L")
    user.press("Add one")
    type_in(user, form.earlier[0]["oocytes"], "3")
    expected = forecast_for(Woman(38, amh=2, earlier=(Earlier(3),)))
    oocytes, *_, untested, tested = user.column(cards.counts, "Own eggs")
    assert oocytes == "{1}–{2} ({0:.1f})".format(*expected.counts["oocytes"])
    assert [untested, tested] == [percent(expected.nothing.untested), percent(expected.nothing.tested)]
    assert figure(user) == percent(expected.chances[0].value) and "No forecast for donated eggs" in user.reads()
    assert f"3 retrievals: {percent(expected.chances[2].value)}" in cards.bars.accessibleDescription()
    user.press("Page for the couple")
    assert "38 years · egg reserve test (AMH) 2 ng/mL" in user.front.preview.toPlainText()
    user.press("Close")

    for box, text, why in (
        (form.boxes["age"], "55", "too far from this lab's data"),
        (form.earlier[0]["usable"], "9", "more embryos than oocytes"),
        (form.boxes["amh"], "low", 'AMH "low"'),
    ):
        type_in(user, box, text)
        assert why in user.reads() and not (figure(user) or cards.counts.isVisible() or cards.couple.isVisible())
    assert page.store.snapshot is before


def test_donated_eggs_stay_in_view_when_her_own_have_no_figure(qtbot):
    cards = ForecastCards(lambda: None)
    qtbot.addWidget(cards)
    cards.show()
    donated = forecast_for(Woman(28))
    donated = replace(donated, retrievals=61, counts=donated.counts | {"euploid": Expected(0.02, 0, 0)})
    cards.show_forecast(forecast_for(Woman(35, amh=0.01)), False, donated)
    assert "own eggs" in cards.answer.reason.text() and "AMH is 0.01" in cards.answer.detail.text()
    assert cards.counts.isVisible() and cards.bars.isVisible() and not cards.couple.isVisible()
    assert cards.bars.accessibleDescription().startswith(f"Donated eggs, 1 retrieval: {percent(donated.chances[0][0])}")
    assert "Own eggs" not in cards.bars.accessibleDescription()
    assert cards.left_out.text() == "Donated eggs: based on 61 retrievals."
    assert [cards.counts.model().index(3, column).data() for column in (1, 2)] == ["–", "usually 0 (<0.1)"]


def test_a_pregnant_woman_is_told_first_on_outlook_on_either_page_and_on_rank(user, tmp_path, monkeypatch):
    page = open_outlook(user, tmp_path, yielding_model(), PREGNANT)
    user.find("C")
    assert "is a pregnancy with no end recorded" in page.under_way.text()
    assert "from a later transfer" in user.reads() and "allows for losses at warming" in user.reads()
    assert "One or two? Pregnancies" in user.reads()
    for tab in (page.embryos, page.retrieval):
        page.tabs.setCurrentWidget(tab)
        user.wait()
        user.press("Page for the couple")
        assert "This page says nothing about the pregnancy" in user.front.preview.toPlainText()
        user.press("Close")
    user.press("New woman")
    assert not page.under_way.isVisible()

    user.go_to("Rank")
    for today, is_warned in ((dt.date(2026, 11, 1), True), (dt.date(2027, 2, 1), False)):
        monkeypatch.setattr(day, "calendar_day", lambda today=today: today)
        user.find("C")
        assert ("She may be pregnant now" in user.reads()) == is_warned
        assert bool(ticked(user)) == user.page.record.isEnabled() == (not is_warned)
    assert "One or two? Pregnancies" in user.reads()


def test_no_figure_outlives_its_inputs(hasty, tmp_path, patients):
    user, page = hasty, open_outlook(hasty, tmp_path, yielding_model())
    user.find(patients[0].cycle_ids[0])
    form = to_forecast(user)
    type_in(user, form.boxes["age"], "30")
    user.waits = False
    type_in(user, form.boxes["age"], "31")
    assert not figure(user) and not page.retrieval.cards.couple.isVisible()
    user.jobs.run_all_unheard()
    user.find(patients[1].cycle_ids[0])
    user.jobs.report()
    assert not figure(user) and not form.boxes["age"].text() and not page.title.text()
    user.finish()
    assert page.title.text() == f"Patient {patients[1].patient_id}"


def test_what_is_typed_outlasts_a_change_of_data_but_not_her_erasure(user, tmp_path, patients):
    page = open_outlook(user, tmp_path, yielding_model())
    user.find(patients[0].cycle_ids[0])
    form = to_forecast(user)
    type_in(user, form.boxes["follicles"], "11")
    for erased, left in ((patients[1], "11"), (patients[0], "")):
        page.workspace.change("embryo", lambda store, job, erased=erased: store.erase(erased.patient_id, job))
        user.wait()
        assert form.boxes["follicles"].text() == left
    assert page.title.text() == "A new woman" and not figure(user)


@pytest.mark.parametrize("simulated", [False, True])
def test_without_a_usable_model_there_is_the_reason_and_a_way_to_train(user, tmp_path, patients, simulated):
    model = replace(yielding_model(), card=replace(yielding_model().card, simulated=True)) if simulated else None
    page = open_outlook(user, tmp_path, model)
    user.find(patients[0].cycle_ids[0])
    assert ("trained on simulated data" if simulated else "No model is in use") in user.reads()
    assert user.button("Train a model").isEnabled() and not figure(user)
    (tmp_path / "real").write_bytes(yielding_model().to_bytes())
    page.workspace.change("embryo", lambda store, job: store.use_model(store.load_model(tmp_path / "real", job)))
    user.wait()
    assert figure(user) == percent(chance_of(patients[0]))
