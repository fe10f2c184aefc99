from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.ranking.asebir import second_opinion
from reprodesk.engine.embryo.ranking.certainty import SURE_ENOUGH, certainty
from reprodesk.engine.embryo.ranking.explanation import explain
from reprodesk.engine.embryo.ranking.headline import headline
from reprodesk.engine.embryo.ranking.order import ABOVE, BELOW, rank
from reprodesk.engine.embryo.ranking.prediction import predict
from tests.clinics import clinic, trained, two_stage_lab
from tests.records import record_of

HEADER = "embryo_id, asebir, cells_d3, fragmentation_d3, symmetric_d3, multinucleation_d3, t2\n"
VALUES = (["A", "B", "C"], ["6", "8"], ["0", "25"], ["yes", "no"], ["no"], ["24", "30"])


def ranked(text, model=None, age=35, **options):
    return rank(model or trained(), record_of(text, age), Job(), **options).table.set_index("embryo_id")


def test_equal_embryos_tie_and_share_their_chance_of_being_best():
    table = ranked(HEADER + "1,C,6,30,no,no,27\n2,A,8,5,yes,no,25\n3,A,8,5,yes,no,25")
    assert table["rank"].to_dict() == {"2": 1, "3": 1, "1": 3}
    first, second, poor = table["p_best"]
    assert first == second == pytest.approx((1 - poor) / 2) and poor < 1 - SURE_ENOUGH
    assert table["note"]["2"].startswith("Tied with #3.")
    assert ((table["chance_low"] < table["chance"]) & (table["chance"] < table["chance_high"])).all()


def test_a_trifling_difference_is_too_close_to_call():
    ranking = rank(trained(), record_of(HEADER + "1,A,8,5,yes,no,25.1\n2,A,8,5,yes,no,25.2\n3,D,4,50,no,yes,30"), Job())
    assert headline(ranking) == "#1 and #2 are too close to call."
    assert ranking.table["close_to_first"].tolist() == [True, True, False]


def test_a_little_known_embryo_is_not_close_once_a_better_one_is_beaten():
    """The third is beaten in every fit. The fourth has a lower chance, but wins in one fit of four."""
    scores = np.array([[0.0, 0, 0, 0], [-0.5, 0.1, -0.5, 0.1], [-0.5] * 4, [-2, -2, -2, 1]])
    assessment = SimpleNamespace(
        chance=np.array([0.5, 0.45, 0.38, 0.3]),
        viability=np.array([0.5, 0.45, 0.38, 0.3]),
        model=trained(),
        plausible_scores=lambda rivals: (scores, rivals),
    )
    _, close = certainty(assessment, np.arange(4), np.arange(4) == 0)
    assert close.tolist() == [True, True, False, False]


def test_the_letter_by_rule_is_given_only_where_it_adds_to_the_labs():
    embryos = record_of(HEADER + "1,D,4,50,no,yes,30\n2,B,4,50,no,yes,30").embryos
    assert second_opinion(embryos.iloc[:1]) == ""
    assert "its morphology: D (limited by " in second_opinion(embryos.iloc[1:])


def test_a_disagreement_with_the_grade_is_marked_on_both_embryos():
    ranking = rank(trained(), record_of(HEADER + "1,A,5,35,no,yes,31\n2,B,8,0,yes,no,24"), Job())
    assert ranking.table[["embryo_id", "against_grade"]].values.tolist() == [["2", ABOVE], ["1", BELOW]]
    assert "disagree" in headline(ranking)


def test_embryos_unlike_the_training_get_a_place_by_grade_but_no_chance_and_no_waterfall():
    ranking = rank(trained(), record_of("embryo_id, day, expansion, icm, te\n1,5,3,B,C\n2,5,4,A,A"), Job())
    assert ranking.table[["chance", "viability", "p_best"]].isna().all(axis=None)
    assert headline(ranking) == "#2 comes first by grade."
    with pytest.raises(Refusal, match="cleavage-stage embryos only"):
        explain(ranking, 0)


def test_a_table_of_transfers_trains_but_leaves_the_order_to_the_grade():
    model = train(replace(clinic(), embryos=clinic().embryos.iloc[:0, :4].assign(transferred="")), Job())
    table = ranked(HEADER + "1,D,4,50,no,yes,31\n2,A,8,0,yes,no,25", model)
    assert table.index.tolist() == ["2", "1"] and table["chance"].isna().all()
    assert "without embryo grades" in table["note"]["1"]


def test_a_value_far_from_the_training_is_named():
    table = ranked(HEADER + "1,A,8,0,yes,no,90\n2,B,7,15,yes,no,25")
    assert "Time to 2 cells: 90 h" in table["note"]["1"] and table["chance"].dropna().index.tolist() == ["2"]


def test_the_recipients_age_is_not_taken_for_the_donors():
    unknown, donated = ranked("embryo_id,asebir\n1,A", age=None), ranked("embryo_id,asebir,age,donated\n1,A,40,yes")
    assert np.isnan([unknown["chance"]["1"], donated["chance"]["1"]]).all()
    assert "donor's age is not recorded" in donated["note"]["1"] and "patient's age is not" in unknown["note"]["1"]


def test_a_waterfall_says_when_the_age_is_the_donors():
    ranking = rank(trained(), record_of("embryo_id,asebir,age,donor_age\n1,A,43,22"), Job())
    age = next(each for each in explain(ranking, 0).contributions if each.value == 22)
    assert age.label == "Donor age"


@settings(max_examples=25)
@given(st.lists(st.tuples(*(st.sampled_from(["", *each]) for each in VALUES)), min_size=3, max_size=5))
def test_renumbering_embryos_with_gaps_changes_no_chance(embryos):
    def chances(listed):
        table = ranked(HEADER + "\n".join(f"{number},{','.join(each)}" for number, each in enumerate(listed)))
        return table["chance"].sort_index().tolist()

    assert chances(embryos) == pytest.approx(chances(embryos[::-1])[::-1], nan_ok=True)


def test_a_model_without_days_orders_a_late_blastocyst_but_gives_it_no_chance():
    model = train(two_stage_lab(600, days=False), Job())
    table = ranked("embryo_id,day,expansion,icm,te\n1,7,4,A,A\n2,5,4,A,A", model)
    assert table["rank"].to_dict() == {"2": 1, "1": 2} and table["chance"].dropna().index.tolist() == ["2"]
    assert "a day after the fifth" in table["note"]["1"]


@pytest.mark.parametrize("forgotten", [0, 0.6])
def test_chances_add_up_to_the_outcomes_where_a_stage_or_a_period_lacks_some_fields(forgotten):
    lab = two_stage_lab(2400)
    older = lab.retrieval_of_embryo < forgotten * len(lab.transfers)
    lab = replace(lab, embryos=lab.embryos.assign(cells_d3=lab.embryos["cells_d3"].mask(older)))
    model = train(lab, Job())
    expected = 1 - predict(model, lab, Job())["p_none"]
    for stage in (slice(0, None, 2), slice(1, None, 2)):
        assert expected[stage].mean() == pytest.approx(lab.transfers["n_implanted"][stage].mean(), abs=0.015)
    assert ranked("embryo_id,day,expansion,icm,te\n1,5,4,A,A", model)["note"]["1"] == ""


def test_a_prediction_is_withheld_for_no_grade_or_a_strange_age():
    rows = "cycle_id,embryo_id,age,asebir,transferred,n_transferred\n1,1,35,A,yes,1\n2,1,35,,yes,1\n3,1,59,A,yes,1"
    table = predict(trained(), record_of(rows), Job())
    plain, ungraded, old = table["note"]
    assert not plain and "none of the grades" in ungraded and "59 years" in old
    assert table["p_none"].notna().tolist() == [True, False, False]
