"""Eligibility, PGT, days, later transfers, and one embryo or two."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.ranking.as_of import LOOKING_BACK, AsOf
from reprodesk.engine.embryo.ranking.explanation import explain
from reprodesk.engine.embryo.ranking.options import options_for
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.ranking.prediction import predict
from reprodesk.engine.embryo.records.updating import updated
from reprodesk.engine.workspace.edit_log import EditLog
from tests.clinics import clinic, trained
from tests.records import record_from, record_of


def ranks(text, view=AsOf(), model=None):  # noqa: B008
    return rank(model or trained(), record_of(text, age=35), Job(), view).table.set_index("embryo_id")


@cache
def pgt_clinic():
    """Untested embryos fall steeply with age, and euploid ones not at all."""
    rng, size = np.random.default_rng(0), 3000
    age, euploid = rng.integers(27, 44, size), rng.random(size) < 0.4
    implanted = rng.random(size) < np.where(euploid, 0.55, expit(-0.3 - 0.25 * np.maximum(age - 32, 0)))
    cycles = pd.DataFrame({"cycle_id": np.arange(size), "age": age, "n_transferred": 1, "n_implanted": implanted})
    embryos = cycles[["cycle_id"]].assign(embryo_id=1, transferred="yes", asebir=rng.choice(["A", "B"], size))
    cycles["pregnant"], embryos["pgt"] = np.where(implanted, "yes", "no"), np.where(euploid, "euploid", None)
    return record_from(cycles, embryos)


def test_a_euploid_embryos_chance_does_not_fall_with_age():
    text = "cycle_id, age, embryo_id, asebir, pgt\n1,30,a,A,euploid\n1,30,b,A,\n2,42,c,A,euploid\n2,42,d,A,"
    ranking = rank(train(pgt_clinic(), Job()), record_of(text), Job())
    assert ranking.table["chance"].tolist() == pytest.approx([0.55, 0.43, 0.55, 0.06], abs=0.06)
    assert explain(ranking, 2, against=3).contributions[0].feature == "euploid"
    young, old = ({each.feature: each.shap for each in explain(ranking, row).contributions} for row in (0, 2))
    assert "age" not in old and old["euploid"] == pytest.approx(young["euploid"], abs=0.08)


def test_a_few_euploid_transfers_do_not_lend_their_chance_to_untested_embryos():
    lab, today = pgt_clinic(), "age, embryo_id, asebir\n42,1,A"
    euploid = (lab.embryos["pgt"] == "euploid").to_numpy()
    few, others = euploid & (euploid.cumsum() < 30), ~euploid & ((~euploid).cumsum() <= 40)
    assert np.isnan(ranks(today, model=train(lab.of_transfers(few), Job()))["chance"]).all()
    mixed, plain = (
        ranks(today, model=train(lab.of_transfers(each), Job()))["chance"].iloc[0] for each in (few | others, others)
    )
    assert mixed == pytest.approx(plain, abs=0.04)


def test_a_later_blastocyst_is_not_the_equal_of_an_earlier_even_if_the_model_never_saw_days():
    record = clinic()
    embryos = record.embryos[[KEY, IN_TRANSFER, "cycle_id", "embryo_id", "transferred"]].assign(
        expansion=4.0, te=record.embryos["asebir"]
    )
    model = train(replace(record, embryos=embryos), Job())
    ranking = rank(model, record_of("embryo_id, day, expansion, te\n1,6,4,A\n2,5,4,A", age=35), Job())
    assert ranking.table[["embryo_id", "rank"]].values.tolist() == [["2", 1], ["1", 2]]


def two_transfers(rows=slice(None)):
    cycles = pd.DataFrame(
        {"cycle_id": "7", "transfer_id": ["T1", "T2"], "age": 35, "endometrium": [6, 12], "n_transferred": 1}
    ).assign(pregnant=["no", None], n_implanted=[0, None])
    embryos = pd.DataFrame(
        {"cycle_id": "7", "embryo_id": [1, 2, 3], "asebir": list("AAB"), "transfer_id": ["T1", "T2", None]}
    )
    embryos["transferred"] = np.where(embryos["transfer_id"].isin(cycles["transfer_id"][rows]), "yes", "no")
    return record_from(cycles[rows], embryos)


def test_each_transfer_has_its_own_prediction_and_its_own_look_back():
    record = two_transfers()
    predicted = predict(trained(), record, Job())
    assert predicted["transfer_id"].tolist() == ["T1", "T2"] and predicted["p_single"][0] < predicted["p_single"][1]
    for view, chance, order in ((LOOKING_BACK, 0, ["1", "2", "3"]), (AsOf(True, "T2"), 1, ["2", "3"])):
        table = rank(trained(), record, Job(), view).table.dropna(subset="rank")
        assert table["embryo_id"].tolist() == order and table["chance"].iloc[0] == pytest.approx(
            1 - predicted["p_none"][chance]
        )
    assert rank(trained(), record, Job(), AsOf(look_back=False)).table.dropna(subset="rank")["embryo_id"].tolist() == [
        "3"
    ]


@pytest.mark.parametrize("later", [slice(None), slice(1, None)])
@pytest.mark.parametrize("had_an_id", [True, False])
def test_a_later_transfer_is_added_and_never_overwrites_the_first(later, had_an_id):
    first = two_transfers(slice(1))
    if not had_an_id:
        first = replace(first, transfers=first.transfers.drop(columns="transfer_id"))
    merged = updated(first, EditLog(), two_transfers(later))[0].flat.drop(columns="transfer_id")
    assert merged.equals(two_transfers().flat.drop(columns="transfer_id"))


PAIR = "embryo_id, age, asebir, cells_d3\n1,33,A,8\n2,33,B,7\n3,33,C,6"


def test_one_or_two_matches_a_simulation_of_the_model():
    ranking = rank(trained(size=400), record_of(PAIR), Job())
    together, single, in_turn = options_for(ranking, [1, 2])
    view, rng = ranking.assessment, np.random.default_rng(0)
    takes = rng.random((200_000, 2)) < view.model.fit.theta * view.viability[1:]
    receptive = rng.random((200_000, 2)) < view.receptivity[0]
    sacs = (takes * receptive[:, :1]).sum(axis=1)
    assert [each.value for each in together.chances] == pytest.approx(np.bincount(sacs) / len(sacs), abs=0.004)
    assert 1 - in_turn.chances[0].value == pytest.approx((takes & receptive).any(axis=1).mean(), abs=0.004)
    assert [1 - each for each in single.chances[0]] == pytest.approx(
        ranking.table.loc[0, ["chance", "chance_high", "chance_low"]].tolist(), abs=1e-6
    )
    assert all(each.low < each.value < each.high for each in together.chances)


def test_without_counted_multiples_there_is_no_twin_figure():
    cycles = clinic().transfers
    model = train(
        replace(clinic(), transfers=cycles.assign(n_implanted=cycles["n_implanted"].where(cycles["pregnant"] == "no"))),
        Job(),
    )
    together = options_for(rank(model, record_of(PAIR), Job()), [0, 1])[0]
    assert together.texts[1:] == ["–", "–"] and "No twin figure" in together.note
    doubles = predict(model, clinic(), Job()).query("n_transferred == 2")
    assert doubles["p_multiple"].isna().all() and doubles["p_none"].notna().all()


def test_adding_an_untested_embryo_to_a_euploid_one_keeps_each_ones_chance():
    record = record_of("age, n_transferred, embryo_id, asebir, pgt, transferred\n43,2,a,A,euploid,yes\n43,2,b,B,,yes")
    ranking = rank(train(pgt_clinic(), Job()), record, Job())
    together, alone, in_turn = (1 - each.chances[0].value for each in options_for(ranking, [0, 1]))
    assert alone < together < in_turn < 1 - (1 - ranking.table["chance"]).prod()
    assert 1 - predict(train(pgt_clinic(), Job()), record, Job())["p_none"][0] == pytest.approx(together)


def test_a_prediction_does_not_depend_on_which_transfer_came_last():
    """The last is usually the one that worked, so anything tied to it would leak the outcome."""
    record = two_transfers()
    record = replace(record, embryos=record.embryos.assign(day=[6.0, 6, 5], cells_d3=[np.nan, np.nan, 6]))
    chances = predict(trained(), replace(record, transfers=record.transfers.assign(endometrium=9.0)), Job())
    assert chances["note"].str.contains("trained on cleavage-stage embryos only").tolist() == [True, True]
    blind = replace(trained(), card=replace(trained().card, stages=[]), fit=replace(trained().fit, spread=0))
    record = replace(record, embryos=record.embryos.assign(day=3.0))
    first, last = predict(blind, replace(record, transfers=record.transfers.assign(endometrium=9.0)), Job())["p_single"]
    assert first == last


def test_after_several_transfers_only_what_is_left_is_ranked():
    assert rank(trained(), two_transfers(), Job()).table.dropna(subset="rank")["embryo_id"].tolist() == ["3"]


def test_an_embryo_that_was_transferred_is_gone_though_its_status_was_never_updated():
    table = ranks("embryo_id,asebir,status,transferred,n_implanted\n1,A,frozen,yes,0\n2,B,frozen,no,0")
    assert table["rank"].dropna().to_dict() == {"2": 1}
    assert "already transferred" in table["note"]["1"]
