"""One order for all of a patient's embryos, and the steps around her transfer."""

from dataclasses import replace

import pytest

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.records import handling
from reprodesk.engine.embryo.records.decisions import Signing, decide
from reprodesk.engine.embryo.records.lab_settings import LabSettings
from reprodesk.engine.embryo.records.sheet import sheet_html
from reprodesk.engine.embryo.records.situation import situation_of
from tests.clinics import trained

HERS = """patient_id,cycle_id,retrieval_date,age,embryo_id,asebir,status,stored_at,transferred,n_implanted
P,Old,2020-01-10,29,1,A,transferred,,yes,0
P,Old,2020-01-10,29,2,B,frozen,T1-C2,no,0
P,Old,2020-01-10,29,3,A,,,no,0
P,New,2026-01-10,41,1,A,frozen,T4-C1,,
P,New,2026-01-10,41,2,C,frozen,,,
Q,Hers,2026-01-11,30,1,A,frozen,,,
"""


@pytest.fixture
def hers(lab):
    lab.load(HERS)
    return lab


def order(ranking):
    return ranking.table.dropna(subset="rank")["embryo_id"].tolist()


def choose(lab, cycle_id, *names):
    ranking = lab.store.ranking(cycle_id, Job())
    rows = list(ranking.table.index[ranking.table["embryo_id"].isin(names)])
    lab.store.record(decision := decide(ranking, rows, Signing("AB", "CD", "Her wish"), lab.store.lab))
    return decision


@pytest.mark.parametrize("cycle_id", ["Old", "New"])
def test_her_frozen_embryos_compete_and_one_that_is_not_accounted_for_does_not(hers, cycle_id):
    ranking = hers.store.ranking(cycle_id, Job())
    assert order(ranking) == ["1 (New)", "2 (Old)", "2 (New)"]
    assert ranking.table.set_index("embryo_id")["note"]["3 (Old)"] == "Not ranked: not recorded as frozen."


def test_each_keeps_the_chance_that_it_has_in_its_own_cycle(hers, tmp_path):
    model = trained()
    (tmp_path / "model").write_bytes(replace(model, card=replace(model.card, simulated=False)).to_bytes())
    hers.store.load_model(tmp_path / "model", Job())
    together = hers.store.ranking("New", Job())
    assert order(together)[0] == "2 (Old)"  # a B from her twenties before an A from her forties
    for cycle_id, name in (("Old", "2"), ("New", "1")):
        alone = hers.store.ranking_of(hers.store.patient(cycle_id), cycle_id, Job(), AsOf(look_back=False))
        chances = (each.table.set_index("embryo_id")["chance"] for each in (alone, together))
        assert next(chances)[name] == pytest.approx(next(chances)[f"{name} ({cycle_id})"])


def test_a_typed_cycle_and_a_corrected_one_go_with_their_patient(hers):
    hers.new_cycle("Typed", "Q")
    hers.type("Typed", None, asebir="B", status="frozen")
    hers.type_of_cycle("New", patient_id="Q")
    assert list(hers.store.patient("Typed").cycle_ids) == ["Hers", "New", "Typed"]
    assert list(hers.store.patient("Old").cycle_ids) == ["Old"]


def test_one_transfer_takes_embryos_of_two_retrievals(hers):
    choose(hers, "New", "1 (New)", "2 (Old)")
    assert hers.rows("transfers", "cycle_id", "embryo_ids", "n_transferred")[0] == ["New", "1, Old-2", 2]
    for cycle_id in ("Old", "New"):
        assert hers.store.cycle(cycle_id).transfers["n_transferred"].iloc[-1] == 2
    assert order(hers.store.ranking("New", Job())) == ["2"]
    hers.type("Old", "2", pgt="aneuploid")
    assert "NOW BARRED: #Old-2 (aneuploid on PGT)" in hers.store.alarms(hers.store.imported)[0]


def test_a_decision_is_refused_if_her_other_cycle_changed_meanwhile(hers):
    ranking = hers.store.ranking("New", Job())
    decision = decide(ranking, [ranking.table.index[0]], Signing("AB", "CD"), LabSettings())
    hers.type("Old", "2", asebir="A")
    with pytest.raises(Refusal, match="has changed"):
        hers.store.record(decision)


@pytest.mark.parametrize("witness", ["", " ab "])
def test_a_decision_needs_a_witness_who_is_somebody_else(hers, witness):
    ranking = hers.store.ranking("Hers", Job())
    with pytest.raises(Refusal, match="somebody else"):
        decide(ranking, [0], Signing("AB", witness), LabSettings())


def test_a_frozen_transfer_from_its_plan_to_its_sheet(hers):
    store = hers.store
    store.put_lab(LabSettings(clinic="North <Clinic>"))
    handling.plan_transfer(store, "New", "2027-03-01")
    handling.plan_transfer(store, "Old", "2027-03-02")
    assert [row for row in hers.rows("transfers", "cycle_id", "transfer_date") if row[1]] == [["Old", "2027-03-02"]]

    choose(hers, "New", "1 (New)")
    decided = situation_of(store, "New", None, Job(), may_look_back=True).decided
    handling.lose_at_warming(store, "New", "1", "2027-03-02", decided)
    situation = situation_of(store, "New", None, Job(), may_look_back=True)
    assert (situation.decided, situation.planned_for, order(situation.ranking)[0]) == (None, "2027-03-02", "2 (Old)")

    sheet = sheet_html(choose(hers, "New", "2 (Old)"), None)
    for words in ("North &lt;Clinic&gt;", "Frozen embryo transfer", "stored at T1-C2", "lost at warming", "by CD"):
        assert words in sheet
    assert ["2", "2027-03-02", "yes"] in hers.rows("transfers", "embryo_ids", "transfer_date", "frozen_transfer")
    assert store.lab.staff == ["AB", "CD"]
