"""A figure, or the reason for none."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.demo import simulated_lab
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.published_em import Effort
from reprodesk.engine.embryo.model.support import NoChance
from reprodesk.engine.embryo.model.trained import METHODS, Model
from reprodesk.engine.embryo.model.training import train, train_on
from reprodesk.engine.embryo.model.training_set import training_set_of
from reprodesk.engine.embryo.ranking.explanation import explain
from reprodesk.engine.embryo.ranking.options import options_for
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.ranking.prediction import predict
from reprodesk.engine.reports.evidence import Verdict
from scripts.write_format_fixture import FORMATS
from tests.clinics import clinic, trained
from tests.records import record_from, record_of

HEADER = "embryo_id,age,day,gardner,expansion,icm,te\n"


@cache
def blastocyst_lab(own_ages=True, donor_ages=True, size=900):
    """It transfers full A to C blastocysts on days 5 and 6. A fifth are from donors, and the rest fall with age."""
    rng = np.random.default_rng(0)
    donated, age = rng.random(size) < 0.2, rng.integers(29, 44, size)
    of_egg = np.where(donated, rng.integers(21, 33, size), age)
    implanted = rng.random(size) < 0.6 * expit((40 - of_egg) / 2.5)
    cycles = pd.DataFrame({"cycle_id": range(size), "n_transferred": 1, "n_implanted": implanted.astype(int)})
    cycles["donated"] = np.where(donated, "yes", "no")
    cycles["age"] = np.where(own_ages, age, np.nan)
    cycles["donor_age"] = np.where(donated & donor_ages, of_egg, np.nan)
    grades = {"day": [5, 6], "expansion": [3, 4, 5], "icm": list("ABC"), "te": list("ABC")}
    embryos = pd.DataFrame({name: rng.choice(values, size) for name, values in grades.items()})
    return record_from(cycles, embryos.assign(cycle_id=range(size), embryo_id="1", transferred="yes"))


@cache
def blastocyst_model(method="anchored"):
    if method == "format 2":
        return Model.from_bytes((FORMATS / "2" / "embryo.rdmodel").read_bytes(), "model")
    return train_on(training_set_of(blastocyst_lab()), blastocyst_lab(), Job(), method, 0, effort=Effort(1, 3))


@pytest.mark.parametrize("method", [*METHODS, "format 2"])
@pytest.mark.parametrize(
    "embryo, reason, comparable",
    [
        ("36,5,3BC,3,B,C", None, True),
        ("36,6,6AA,6,A,A", None, True),
        ("36,5,morula,,,", NoChance.UNLIKE_EMBRYO, False),
        ("36,5,1,1,,", NoChance.UNLIKE_EMBRYO, False),
        ("36,5,4DD,4,D,D", NoChance.UNLIKE_EMBRYO, False),
        ("36,7,4AA,4,A,A", NoChance.UNLIKE_EMBRYO, False),
        ("36,3,,,,", NoChance.OTHER_STAGE, False),
        ("36,5,,,,", NoChance.NOT_GRADED, False),
        (",5,4AA,4,A,A", NoChance.NO_AGE, True),
        ("48,5,4AA,4,A,A", NoChance.UNLIKE_CYCLE, True),
    ],
)
def test_only_what_the_model_saw_transferred_has_a_chance(method, embryo, reason, comparable):
    assessment = Assessment(blastocyst_model(method), record_of(f"{HEADER}1,{embryo}"))
    assert (assessment.withheld[0], assessment.comparable[0]) == (reason, comparable)
    assert bool(assessment.why_withheld(0)) == (reason is not None)


def test_early_looks_or_a_timing_do_not_pass_for_a_blastocysts_grade():
    lab, rng = blastocyst_lab(), np.random.default_rng(0)
    embryos = lab.embryos.assign(cells_d3=rng.choice([7.0, 8], 900), t2=rng.normal(26, 2, 900))
    record = record_of("embryo_id,age,day,cells_d3,t2,te\n1,36,5,8,25,\n2,36,,,25,\n3,36,5,,,B")
    withheld = Assessment(train(replace(lab, embryos=embryos), Job()), record).withheld
    assert withheld.tolist() == [NoChance.NOT_GRADED, NoChance.NOT_GRADED, None]


def test_an_embryo_better_than_any_transferred_keeps_its_place():
    lab = blastocyst_lab()
    late = train(replace(lab, embryos=lab.embryos.assign(day=6.0)), Job())
    assessment = Assessment(late, record_of(HEADER + "1,36,5,4AA,4,A,A\n2,36,6,4AA,4,A,A"))
    assert assessment.withheld.tolist() == [NoChance.UNLIKE_EMBRYO, None]
    assert assessment.comparable.all() and assessment.viability[0] > assessment.viability[1]


def test_the_order_the_waterfall_the_options_and_the_prediction_give_one_reason():
    record = record_of("embryo_id,age,day,expansion,transferred,n_transferred\n1,36,5,2,yes,1")
    ranking, predicted = rank(blastocyst_model(), record, Job()), predict(blastocyst_model(), record, Job())
    why, option = ranking.assessment.why_withheld(0), options_for(ranking, [0])[0]
    assert "(Expansion: 2)" in why and why in ranking.table["note"][0] and why == option.note == predicted["note"][0]
    assert np.isnan([ranking.table["chance"][0], predicted["p_none"][0], option.chances[0].value]).all()
    with pytest.raises(Refusal, match="Expansion: 2"):
        explain(ranking, 0)


def test_a_prediction_counts_a_contradicted_letter_as_the_order_does():
    record = record_of("embryo_id,age,day,asebir,cells_d3,fragmentation_d3,transferred\n1,36,3,A,8,30,yes")
    chance = rank(trained(), record, Job()).table["chance"][0]
    assert 1 - predict(trained(), record, Job())["p_none"][0] == pytest.approx(chance)


def test_donors_ages_teach_nothing_about_a_patients():
    model = train(blastocyst_lab(own_ages=False), Job())
    text = "cycle_id,embryo_id,age,donor_age,expansion,icm,te\n1,1,42,,4,B,B\n2,1,,,4,B,B\n3,1,42,25,4,B,B"
    assessment = Assessment(model, record_of(text))
    assert "age" not in model.fields and assessment.withheld.tolist() == [NoChance.AGE_NOT_LEARNED, None, None]
    assert assessment.chance[1:] == pytest.approx([0.44, 0.6], abs=0.07)


def test_a_donor_of_unknown_age_counts_as_a_young_woman_and_not_as_the_recipient():
    record = record_of("cycle_id,embryo_id,age,donated,expansion,icm,te\n1,1,43,yes,4,B,B\n2,1,43,no,4,B,B")
    assessment = Assessment(train(blastocyst_lab(donor_ages=False), Job()), record)
    assert assessment.withheld.tolist() == [None, None] and assessment.chance == pytest.approx([0.6, 0.14], abs=0.07)
    older = Assessment(blastocyst_model("format 2"), record)
    assert older.withheld[0] is NoChance.NO_AGE and "donor's age" in older.why_withheld(0)


def test_a_model_that_failed_its_check_predicts_nothing():
    unfit = replace(trained(), verdict=Verdict("worse", "Worse.", "", unfit=True))
    assert predict(unfit, clinic(), Job())["p_none"].isna().all()


def test_a_model_without_grades_predicts_transfers_but_gives_no_embryo_a_chance():
    lab = blastocyst_lab()
    model = train(replace(lab, embryos=lab.embryos.drop(columns=["expansion", "icm", "te"])), Job())
    assert predict(model, lab, Job())["p_none"].notna().all()
    assert set(Assessment(model, lab).withheld) == {NoChance.NO_GRADES_LEARNED}


@pytest.mark.parametrize("lab", [clinic, simulated_lab])
def test_a_small_lab_has_a_chance_for_nearly_all_that_it_goes_on_to_transfer(lab):
    assessment = Assessment(train(lab(100, seed=1), Job()), lab(400, seed=2))
    usual = ((assessment.rows["transferred"] == "yes") & (assessment.withheld != NoChance.PGT_RESULT)).to_numpy()
    assert pd.isna(assessment.withheld[usual]).mean() > 0.9


def test_an_age_that_is_rare_but_was_seen_often_enough_has_its_chance():
    lab = blastocyst_lab(size=6000)
    ages = lab.retrievals["age"].mask(lab.retrievals.index < 55, 48)
    model = train(replace(lab, retrievals=lab.retrievals.assign(age=ages)), Job())
    assert Assessment(model, record_of(HEADER + "1,48,5,4AA,4,A,A")).withheld[0] is None


@pytest.mark.parametrize("model, embryo, splits", [(blastocyst_model, "5,,4,A,A", 0.017), (trained, "3,A,,,", 0.008)])
def test_one_embryo_can_give_twins(model, embryo, splits):
    header = "embryo_id,age,transferred,day,asebir,expansion,icm,te\n"
    record = record_of(f"{header}1,33,yes,{embryo}\n2,33,no,{embryo}")
    ranking, predicted = rank(model(), record, Job()), predict(model(), record, Job()).iloc[0]
    chance = ranking.table["chance"][0]
    alone, in_turn = options_for(ranking, [0])[0], options_for(ranking, [0, 1])[-1]
    assert alone.chances[2].value == pytest.approx(splits * chance) == predicted["p_multiple"]
    assert in_turn.chances[2].value == pytest.approx(splits * (1 - in_turn.chances[0].value))
    assert chance < 1 - in_turn.chances[0].value < 1 - (1 - chance) ** 2  # a failure makes the next less likely
    assert not alone.texts[2].startswith("0")


def test_a_band_is_shown_as_that_band_in_a_waterfall(lab):
    lab.load(
        "cycle_id,embryo_id,age,asebir,fragmentation_d3,transferred,pregnant\nA,1,35,A,5,yes,no\nB,1,35,B,10-25%,,"
    )
    shown = {each.feature: each.shown for each in explain(lab.ranking("B"), 0).contributions}
    assert shown["fragmentation_d3"] == "10–25%"


def test_two_sacs_after_one_embryo_teach_that_it_implanted():
    lab = blastocyst_lab()
    twinned = replace(lab, transfers=lab.transfers.assign(n_implanted=2 * lab.transfers["n_implanted"]))
    assert train(twinned, Job()).fit.theta == blastocyst_model().fit.theta
