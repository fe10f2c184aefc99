"""The figures of the embryo study's evidence, mostly from held-out chances that are given."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from statsmodels.regression.linear_model import OLS

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.outcomes import SAC
from reprodesk.engine.embryo.evidence import accuracy, births, by_grade, choices, held_out, influence, ploidy, worth
from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, arms_of
from reprodesk.engine.embryo.evidence.comparison import compare_models
from reprodesk.engine.embryo.evidence.held_out import HeldOut
from reprodesk.engine.embryo.evidence.rule_check import rule_section
from reprodesk.engine.embryo.evidence.verdict import gain_over_grade, verdict_by_gain, verdict_of
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.births import Pregnancies
from reprodesk.engine.embryo.model.training_set import training_set_of
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.stats.calibration import brier, calibration_intercept, calibration_slope
from reprodesk.engine.stats.discrimination import auc_with_interval
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate, clustered_share
from tests.blastocyst_lab import blastocyst_lab
from tests.clinics import clinic, trained
from tests.records import record_of


@cache
def held():
    """Of the clinic, in which some patients have several transfers, with no grades in its first 50 cycles."""
    record = clinic()
    letters = record.embryos["asebir"].where(record.retrieval_of_embryo >= 50)
    record = replace(record, embryos=record.embryos.assign(asebir=letters))
    rng = np.random.default_rng(0)
    rows = record.with_outcome
    names = ["chance", "log_loss", "receptivity", "multiple"]
    by_transfer = {arm: pd.DataFrame(rng.uniform(0.1, 0.7, (len(rows), 4)), rows, names) for arm in (MODEL, GRADE)}
    patients = record.patients[rows][training_set_of(record).transfers.of_embryo]
    by_embryo = pd.DataFrame(rng.random((len(patients), 2)), columns=["viability", "chance"])
    by_embryo["implanted"] = patients % 2.0  # so that a patient's embryos are alike
    return HeldOut(record, rows, by_transfer, by_embryo, [], frozenset(["asebir"]), {})


@cache
def transfers():
    rows = clinic().transfer_rows(clinic().with_outcome).assign(graded=clinic().with_outcome >= 50)
    rows["patient"] = pd.factorize(rows["patient_id"])[0]
    rows["success"] = rows["n_implanted"] > 0
    for arm in (MODEL, GRADE):
        rows = rows.join(held().by_transfer[arm].reset_index(drop=True).add_prefix(arm + "_"))
    return rows


def by_patient(rows, values, along=None):
    """Their mean or their slope, with its interval, from a regression that is clustered by patient."""
    design = np.ones((len(rows), 1)) if along is None else np.column_stack([np.ones(len(rows)), along])
    groups = {"groups": rows["patient"].to_numpy()}
    fitted = OLS(values.to_numpy(float), design).fit(cov_type="cluster", cov_kwds=groups, use_t=True)
    return np.array([fitted.params[-1], *fitted.conf_int()[-1]])


def judged(rows):
    return rows["success"].to_numpy(), rows["model_chance"].to_numpy(), rows["patient"].to_numpy()


def test_each_measure_is_the_models_own_and_counts_patients():
    rows = transfers()
    found = accuracy.figures_of(held(), UNKNOWN)
    assert found["log_loss"] == pytest.approx(by_patient(rows, rows["model_log_loss"]))
    measures = {"auc": auc_with_interval, "brier": brier}
    measures |= {"calibration_slope": calibration_slope, "calibration_intercept": calibration_intercept}
    for name, measure in measures.items():
        assert found[name] == pytest.approx(measure(*judged(rows)))
    arms = arms_of(clinic(), training_set_of(clinic()))
    _, area, _, _, *errors = accuracy.prediction_section(held(), arms, found).listings[0].rows[1]
    assert area == pytest.approx(roc_auc_score(rows["success"], rows["grade_chance"]))
    assert errors == pytest.approx(
        [((rows["grade_chance"] - rows["success"]) ** 2).mean(), rows["grade_log_loss"].mean()]
    )


def test_the_gain_is_per_100_graded_transfers_and_counts_patients():
    rows = transfers().query("graded")
    gains = 100 * (rows["grade_log_loss"] - rows["model_log_loss"])
    assert gain_over_grade(held()) == pytest.approx(by_patient(rows, gains))


def test_the_verdict_goes_by_the_whole_interval_and_distrusts_an_auc_above_085():
    gains = [(1, 0.1, 2), (1, -0.1, 2), (-1, -2, 0.1), (-1, -2, -0.1)]
    findings = [verdict_by_gain(Estimate(*each), "", "").finding for each in gains]
    assert findings == ["better", "no_difference", "no_difference", "worse"]
    arms = arms_of(clinic(), training_set_of(clinic()))
    headlines = [verdict_of(held(), arms, Estimate(area, 0.7, 1)).headline for area in (0.84, 0.86)]
    assert [each == "Not to be trusted." for each in headlines] == [False, True]


def test_the_grades_arm_knows_all_that_cannot_order_a_cycles_embryos():
    record = replace(clinic(), embryos=clinic().embryos.assign(t2=20.0 + clinic().retrieval_of_embryo % 9))
    features = arms_of(record, training_set_of(record)).features
    assert {"asebir", "age", "endometrium", "t2"} <= features[GRADE] and "cells_d3" in features[MODEL] - features[GRADE]


def test_each_group_has_its_own_transfers():
    def line(rows):
        success, chance, patients = judged(rows)
        seen = clustered_share(success * 1.0, patients)
        return [len(rows), chance.mean(), *seen, *auc_with_interval(success, chance, patients)]

    rows = transfers()
    by_age, twins, in_turn = accuracy.groups_section(held(), None, training_set_of(clinic())).listings
    bands = [rows, *(rows[rows["age"].between(*ends)] for ends in ((0, 34), (35, 37), (38, 40), (41, 99)))]
    assert np.array([row[1:] for row in by_age.rows[:5]]) == pytest.approx(np.array([line(each) for each in bands]))
    doubles = rows.query("n_transferred > 1")
    expected = [len(doubles), doubles["model_multiple"].mean(), (doubles["n_implanted"] == 2).mean()]
    assert twins.rows[0][1:4] == pytest.approx(expected)
    firsts = clinic().transfer_rows().query("n_transferred > 0").drop_duplicates("patient_id")["cycle_id"]
    assert in_turn.rows[0][1:] == pytest.approx(line(rows[rows["cycle_id"].isin(firsts)]))


def test_the_latest_fifth_is_predicted_from_the_earlier_transfers_of_other_patients():
    patients = (np.arange(200) % 180).astype(str)  # the first 20 come back at the end
    record = replace(clinic(), retrievals=clinic().retrievals.assign(patient_id=patients))
    training_set = training_set_of(record)
    arms = arms_of(record, training_set)
    latest = held_out.latest_period(record, replace(arms, features={MODEL: arms.grades}), trained().card, Job())
    rows = record.transfer_rows(record.with_outcome)
    first = rows["date"].sort_values().iloc[len(rows) * 4 // 5]
    tested = rows[rows["date"] >= first]
    of_others = ~rows["patient_id"].isin(record.transfer_rows().query("date >= @first")["patient_id"])
    assert (len(latest.rows), latest.refits[0].card.transfers) == (len(tested), of_others.sum())
    with_both_arms = replace(latest, by_transfer=dict.fromkeys((MODEL, GRADE), latest.by_transfer[MODEL]))
    sentence = accuracy.groups_section(held(), with_both_arms, training_set).sentence
    assert f"predicted {latest.of(MODEL, 'chance').mean():.0%}" in sentence
    assert f"and {(tested['n_implanted'] > 0).mean():.0%} were" in sentence


def test_a_held_out_womans_biopsies_teach_nothing_even_from_a_retrieval_with_no_transfer():
    record = record_of("patient_id, cycle_id, n_transferred\nP, 1, 1\nP, 2,\nQ, 3, 1\nR, 4,")
    is_tested = np.array([True, False])
    assert held_out._with_biopsies(record, ~is_tested, is_tested).cycle_ids.tolist() == ["3", "4"]


def test_the_latest_period_is_not_foretold_from_its_own_biopsies(monkeypatch):
    record = blastocyst_lab(150)
    taught = []
    monkeypatch.setattr(held_out, "training_set_of", lambda _, biopsied: taught.append(biopsied) or refuse())
    held_out.latest_period(record, None, None, Job())
    dates = record.transfer_dates.iloc[record.with_outcome].sort_values()
    assert taught[0].retrievals["retrieval_date"].max() < dates.iloc[len(dates) * 4 // 5]


def refuse():
    raise Refusal


def test_a_pregnancys_chance_of_a_birth_is_learned_from_other_patients():
    design = np.tile([1.0, 0, 0, 0], (60, 1))
    patients = np.arange(60) // 2
    born = np.arange(60) % 3 > 0

    def chances(born):
        pregnancies = Pregnancies(design, born, np.ones(60), np.arange(60))
        return births.held_out_chances(pregnancies, patients, SAC, 0, Job())

    moved = chances(born) != chances(born & (patients != 0))
    assert moved.any() and not moved[patients == 0].any()


def test_the_share_born_allows_for_those_lost_to_follow_up():
    """2 early losses; then 10 heartbeats, of which 8 were followed: 6 births and 2 late losses."""
    born = np.arange(10) < 6
    weights = np.where(np.arange(10) < 8, 10 / 8, 1)
    found = births.share_born(Pregnancies(None, born, weights, None), np.arange(10), np.ones(10, bool))
    assert found.value == pytest.approx(10 / 12 * 6 / 8) and found.low < found.value < found.high


def test_births_are_checked_in_a_lab_that_follows_them():
    [section] = births.births_section(blastocyst_lab(600), 0, Job())
    (_, count, expected, _, low, high), *bands = section.listings[0].rows
    assert low < expected < high and sum(row[1] for row in bands) > 0.9 * count
    assert births.births_section(clinic(), 0, Job()) == []


def test_each_grade_has_its_own_embryos_and_their_fates():
    record = clinic()
    implantation, fates = by_grade.grade_section(replace(held(), record=record), training_set_of(record))[0].listings
    every = record.embryo_rows()
    sent = every.query("transferred == 'yes' and n_implanted >= 0").reset_index().join(held().by_embryo)
    for found, (letter, rows) in zip(implantation.rows, sent.groupby("asebir"), strict=True):
        seen = clustered_share(rows["implanted"].to_numpy(), pd.factorize(rows["patient_id"])[0])
        assert found == pytest.approx([letter, len(rows), rows["chance"].mean(), *seen])
    best = sent.query("asebir == 'A'")
    shares = best["n_implanted"] / best["n_transferred"]
    counted = [fates.to_records()[0][f"{word} implanted"] for word in ("None", "Some", "All")]
    assert counted == [(shares == share).sum() for share in (0, 0.5, 1)]


def test_the_worth_is_the_other_arms_view_plus_the_share_of_the_lead_that_came_true():
    rivals = pd.DataFrame(
        [
            (0, 1, 1, 0.5, 0.30),  # the model's first, where the other order ties the next two
            (0, 2, 2, 0.4, 0.36),
            (0, 3, 2, 0.2, 0.32),
            (1, 1, 9, 0.3, 0.30),  # both agree
            (1, 2, 1, 0.1, 0.20),
            (2, 1, 1, 0.3, 0.30),  # no choice, since the other order cannot place the next
            (2, 2, np.nan, 0.1, 0.20),
        ],
        columns=["cycle", "place", "order", "chance", "other"],
    )
    leads = worth._leads(rivals)
    assert leads.to_numpy() == pytest.approx(np.array([[0.2, -0.04], [0, 0]]))
    rows = transfers().query("graded")
    slope = by_patient(rows, rows["success"] - rows["grade_chance"], rows["model_chance"] - rows["grade_chance"])
    assert worth._worth(leads, held(), GRADE, held().graded) == pytest.approx(-2 + 12 * slope, abs=0.03)


@cache
def first_choices():
    """Some cycles, a model with its coefficients muddled, and the two models' tables of ranks."""
    record = clinic().of_retrievals(np.arange(30))
    fit = trained().fit
    own = fit.viability.learner
    muddled = own.coefficients[::-1]
    learner = Linear(muddled, own.intercept + (own.coefficients - muddled) @ fit.viability.training_fill)
    other = replace(trained(), fit=replace(fit, viability=replace(fit.viability, learner=learner)))
    tables = (rank(each, record, Job()).table.dropna(subset="rank") for each in (trained(), other))
    return record, other, *(each[each["cycle_id"].duplicated(keep=False)] for each in tables)


def test_steadiness_is_how_often_a_refits_first_choice_is_the_models():
    record, other, own_table, other_table = first_choices()
    both = other_table.query("rank == 1").merge(own_table, on=["cycle_id", "embryo_id"])
    kept = (both["rank_y"] == 1).groupby(both["cycle_id"]).mean().mean()
    assert 0.1 < kept < 0.9
    assert choices.steadiness(record, trained(), [other, trained(), trained()], Job()) == pytest.approx((kept + 2) / 3)


def test_agreement_with_the_grade_is_counted_in_cycles_and_in_pairs():
    record, other, _, table = first_choices()
    [section] = choices.choices_section(record, other)
    same = table.query("rank == 1").groupby("cycle_id")["asebir"].min() == table.groupby("cycle_id")["asebir"].min()
    pairs = table.merge(table, on="cycle_id").query("asebir_x < asebir_y")
    agreed = (pairs["rank_x"] < pairs["rank_y"]).mean() + (pairs["rank_x"] == pairs["rank_y"]).mean() / 2
    assert f"in {same.mean():.0%} of {len(same)} cycles" in section.sentence
    assert f"in {agreed:.0%} of pairs" in section.sentence


def test_two_models_are_compared_by_the_mean_size_of_each_embryos_change():
    record, other, *_ = first_choices()
    before, after = (Assessment(each, record) for each in (trained(), other))
    moved = np.abs(after.chance - before.chance)[pd.isna(before.withheld) & pd.isna(after.withheld)].mean()
    assert f"moves by {100 * moved:.1f} points" in compare_models(record, trained(), other, Job()).sentence


def test_the_latest_cycles_go_by_their_dates_and_not_by_their_ids():
    record = record_of("""
        cycle_id, retrieval_date, embryo_id
        a, 2025-03-01, 1
        b, 2025-02-01, 1
        c, 2025-01-01, 1
        d,           , 1
        e, 2025-04-01,
    """)
    assert choices.latest_retrievals(record, least_embryos=1, most=2).cycle_ids.tolist() == ["a", "b"]


def test_the_order_rests_most_on_the_grade_that_moves_it_furthest_either_way(monkeypatch):
    def given(_, rows):
        return None, {"asebir": np.full(len(rows), 0.1), "cells_d3": np.resize([-0.2, 0.2], len(rows))}

    monkeypatch.setattr(influence, "shap_values", given)
    assert "most on: Cells, day 3; " in influence.influence_section(first_choices()[0], trained(), np.nan).sentence


def test_the_rules_are_compared_with_the_recorded_letters():
    header = "embryo_id, asebir, cells_d2, fragmentation_d2, symmetric_d2, multinucleation_d2, vacuoles_d2, zona_d2"
    perfect = [f"{n}, {letter}, 4, 5, yes, no, no, normal" for n, letter in enumerate("AAAB")]
    at_best_b = [f"{n}, {letter}, 5" for n, letter in enumerate("ABCCD", 4)]
    [section] = rule_section(record_of("\n".join([header, *perfect, *at_best_b])))
    assert "75% of 4 fully described" in section.sentence and "5 with inputs" in section.sentence
    assert "which 80% respect" in section.sentence


def test_a_biopsy_is_foreseen_from_other_patients_and_its_interval_counts_patients(monkeypatch):
    def from_others(fields, training, test, _):
        assert not set(training["patient_id"]) & set(test["patient_id"])
        return test["age"].to_numpy() / 100 + (test["te"] == "A") * ("te" in [each.name for each in fields]) / 2

    monkeypatch.setattr(ploidy, "_chances", from_others)
    lab = blastocyst_lab(150)
    rows = lab.embryo_rows().dropna(subset="pgt")
    euploid = (rows["pgt"] == "euploid").to_numpy()
    [listing] = ploidy.ploidy_section(ploidy.held_out_biopsies(lab, 0, Job())).listings
    for found, chance in zip(
        listing.rows, (rows["age"] / 100 + (rows["te"] == "A") / 2, rows["age"] / 100), strict=True
    ):
        area = auc_with_interval(euploid, chance.to_numpy(), pd.factorize(rows["patient_id"])[0])
        assert found[1:] == pytest.approx([*area, ((chance - euploid) ** 2).mean()])
