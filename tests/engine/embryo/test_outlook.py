"""Ploidy, a woman's earlier transfers, births and the outlook, against the simulated lab's own chances."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import block_diag
from scipy.special import expit, logit

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.demo import simulated_lab
from reprodesk.engine.embryo.evidence.ploidy import held_out_biopsies
from reprodesk.engine.embryo.model.births import fit_births
from reprodesk.engine.embryo.model.history import history_before_retrievals
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.training import learned_from, train
from reprodesk.engine.embryo.model.training_set import transfer_rows
from reprodesk.engine.embryo.outlook.left_out import LeftOut
from reprodesk.engine.embryo.outlook.per_embryo import BIRTH, PREGNANCY, chance_per_embryo
from reprodesk.engine.embryo.outlook.prospects import NoProspect, prospects
from reprodesk.engine.embryo.outlook.prospects_report import prospects_table
from reprodesk.engine.embryo.ranking.as_of import AsOf
from reprodesk.engine.embryo.ranking.explanation import explain
from reprodesk.engine.embryo.ranking.options import options_for
from reprodesk.engine.embryo.ranking.order import rank
from reprodesk.engine.embryo.ranking.prediction import predict
from reprodesk.engine.learners.linear import Linear
from tests.blastocyst_lab import ABLE, CARRIED, SURVIVES, blastocyst_lab, blastocyst_model, euploid, receptivity
from tests.clinics import trained
from tests.engine.embryo.lab import lab_in
from tests.records import record_of

FACTORS = np.random.default_rng(0).normal(size=50_000)
HEADER = "patient_id,cycle_id,retrieval_date,age,embryo_id,day,expansion,icm,te,pgt,status,"
HEADER += "transferred,transfer_id,transfer_date,n_implanted"


def patient(*embryos, failures=0, age=36):
    """Each embryo is its TE letter and its PGT result. Her failures were of euploid embryos of an earlier cycle."""
    rows = [
        f"P,old,2024-01-01,{age},{n},5,4,A,A,euploid,transferred,yes,{n},2024-0{n + 3}-01,0" for n in range(failures)
    ]
    rows += [f"P,new,2025-01-01,{age},{n + 1},5,4,A,{each},frozen,,,," for n, each in enumerate(embryos)]
    return record_of("\n".join([HEADER, *rows]))


def ranked(record, model=None):
    return rank(model or blastocyst_model(), record.cycle("new"), Job(), AsOf(False), whole=record)


def true_chance(takes, failures=0):
    """Of at least one success, where each embryo succeeds in a receptive cycle with its chance in `takes`."""
    likely = (1 - ABLE * receptivity(FACTORS)) ** failures
    return np.average(1 - np.prod(1 - np.outer(takes, receptivity(FACTORS)), axis=0), weights=likely)


@pytest.mark.parametrize("age", [32, 40])
def test_an_untested_embryo_has_its_chance_of_being_euploid(age):
    table = ranked(patient("A,", "C,", "B,euploid", age=age)).table.set_index("embryo_id")
    assert table["chance_euploid"][["1", "2"]].tolist() == pytest.approx(euploid(age, np.array([0, 2])), abs=0.07)
    assert np.isnan(table["chance_euploid"]["3"])
    expected = [true_chance([ABLE * each]) for each in (euploid(age, 0), euploid(age, 2), 1)]
    assert table["chance"][["1", "2", "3"]].tolist() == pytest.approx(expected, abs=0.07)
    assert (table["chance_birth"] / table["chance"]).tolist() == pytest.approx([CARRIED] * 3, abs=0.1)


def test_a_euploid_embryo_has_a_chance_in_a_lab_that_has_transferred_none():
    model = blastocyst_model(transfers_tested=False)
    first = ranked(patient("A,euploid"), model).table.iloc[0]
    assert model.card.euploid == 0
    assert first["chance_low"] - 0.05 < true_chance([ABLE]) < first["chance_high"] + 0.05


def test_a_lab_that_lists_only_its_euploid_embryos_teaches_no_ploidy():
    lab = blastocyst_lab()
    kept = lab.with_tables(lab.retrievals, lab.embryos[lab.embryos["pgt"] != "aneuploid"], lab.transfers)
    assert ranked(patient("A,"), train(kept, Job())).table["chance_euploid"].isna().all()
    assert learned_from(kept) != learned_from(lab)


def test_failures_lower_her_next_chance_and_the_waterfall_says_so():
    rankings = [ranked(patient("A,euploid", "C,", failures=count)) for count in (0, 2)]
    fresh, after = (each.table["chance"].iloc[0] for each in rankings)
    assert after - fresh == pytest.approx(true_chance([ABLE], 2) - true_chance([ABLE]), abs=0.08)
    for ranking, names in zip(rankings, ([], ["earlier_transfers"]), strict=True):
        for row, against in ((0, None), (1, None), (0, 1)):
            found = explain(ranking, row, against)
            assert found.base + sum(each.shap for each in found.contributions) == pytest.approx(found.prediction, 1e-9)
            assert [each.feature for each in found.contributions if each.feature == "earlier_transfers"] == (
                names if against is None else []
            )


def test_looking_back_knows_only_the_transfers_before_that_one():
    record = patient("A,euploid", failures=3)
    back = [rank(blastocyst_model(), record.cycle("old"), Job(), AsOf(True, str(n)), whole=record) for n in range(3)]
    then = [ranked(patient("A,euploid", failures=count)).table["chance"].max() for count in range(3)]
    assert [each.table["chance"].max() for each in back] == pytest.approx(then, abs=0.005)
    assert then == sorted(then, reverse=True)


def test_a_forecast_knows_only_the_outcomes_before_its_retrieval():
    record = patient("A,", failures=2)
    evidence = dict(zip(record.cycle_ids, history_before_retrievals(blastocyst_model(), record), strict=True))
    assert evidence["new"].any() and not evidence["old"].any()


def test_later_transfers_are_foreseen_as_well_as_first_ones():
    lab = blastocyst_lab()
    table = predict(blastocyst_model(), lab, Job()).assign(seen=lab.results["success"])
    by_turn = table.groupby(table.groupby("cycle_id").cumcount().clip(upper=2))
    assert by_turn["seen"].mean().diff().dropna().max() < -0.02
    assert (1 - by_turn["p_none"].mean()).tolist() == pytest.approx(by_turn["seen"].mean().tolist(), abs=0.045)


def test_births_that_are_not_due_do_not_count_against_the_lab():
    lab = blastocyst_lab()
    followed = lab.transfers[lab.transfers["n_implanted"] == 1]["live_births"]
    as_if_all_were_in = followed.fillna(1).mean()
    rows = transfer_rows(lab, followed.index.to_numpy())
    assert followed.mean() < as_if_all_were_in - 0.035
    assert fit_births(lab, Job()).chance(rows).mean() == pytest.approx(as_if_all_were_in, abs=0.03)

    births_only = lab.with_tables(lab.retrievals, lab.embryos, lab.transfers.drop(columns="n_implanted"))
    assert births_only.transfer_dates[births_only.with_outcome].max() < "2025-04-05"


@pytest.mark.parametrize(("embryos", "failures"), [(1, 0), (3, 0), (8, 0), (3, 2)])
def test_the_outlook_matches_the_simulated_lab(embryos, failures):
    (found,) = prospects(blastocyst_model(), patient(*["B,"] * embryos, failures=failures), Job())
    takes = SURVIVES * euploid(36, 1) * ABLE * CARRIED
    expected = [true_chance([takes] * count, failures) for count in range(embryos + 1)]
    assert (found.goal, found.embryos) == (BIRTH, embryos)
    assert [each.value for each in found.chances.after] == pytest.approx(expected[1:], abs=0.06)
    assert all(0.005 < each.value - each.low < 0.12 and each.value < each.high for each in found.chances.after)
    assert found.chances.transfers == pytest.approx(SURVIVES * (1 - np.array(expected[:-1])).sum(), rel=0.1)


def test_the_outlook_agrees_with_rank_and_with_the_forecast():
    model, record = blastocyst_model(), patient("A,", "B,", failures=1)
    (found,), ranking = prospects(model, record, Job()), ranked(record)
    assert found.chances.after[0].value == pytest.approx(model.survival * ranking.table["chance_birth"].max())
    in_turn = options_for(ranking, [0, 1])[-1]
    (of_sacs,) = prospects(replace(model, births=None, survival=1), record, Job())
    assert of_sacs.goal == PREGNANCY and "not of a birth" in of_sacs.notes[0]
    assert of_sacs.chances.after[1].value == pytest.approx(1 - in_turn.chances[0].value, abs=1e-3)
    each = chance_per_embryo(model, pd.DataFrame({"age": [36.0]}), np.zeros((1, 15)))
    average = SURVIVES * CARRIED * true_chance([ABLE * euploid(36, np.arange(3)).mean()])
    assert (each.chances * each.weights).sum() == pytest.approx(average, abs=0.03)


def test_two_at_once_are_shown_only_with_their_risk_of_twins():
    model, record = blastocyst_model(), patient("A,euploid", "A,euploid")
    assert prospects(model, record, Job())[0].chances.together is None
    chances = prospects(replace(model, card=replace(model.card, counted_multiples=50)), record, Job())[0].chances
    assert chances.after[0].value < chances.together.value < chances.after[1].value
    assert chances.twins_together.value > 0.25 > 0.02 > chances.twins_in_turn > 0.005


def test_the_outlook_counts_only_embryos_that_are_available_and_have_a_chance():
    model = blastocyst_model()
    (found,) = prospects(model, patient("A,euploid", "A,aneuploid", "A,pending", "A,mosaic"), Job())
    assert found.embryos == 1
    assert found.left_out == {LeftOut.AWAITED: 1, LeftOut.MOSAIC: 1, LeftOut.UNSUITABLE: 1}
    assert "Not counted, mosaic: 1 embryo (#4)." in found.notes
    (found,) = prospects(model, patient("A,euploid", "A,mosaic", "D,euploid"), Job(), rank_mosaics=False)
    assert found.left_out == {LeftOut.ON_HOLD: 1, LeftOut.MOSAIC: 1}
    for record, of_model, reason in (
        (patient("A,aneuploid"), model, NoProspect.NO_EMBRYOS),
        (patient("A,pending", "A,aneuploid"), model, NoProspect.RESULTS_AWAITED),
        (patient("D,euploid"), model, NoProspect.ON_HOLD),
        (patient("A,", age=52), model, NoProspect.NO_CHANCES),
        (patient("A,"), trained("em-logistic"), NoProspect.NO_SHARED_FACTOR),
    ):
        (found,) = prospects(of_model, record, Job())
        assert (found.chances, found.withheld) == (None, reason) and found.notes[0]


@pytest.mark.parametrize(
    ("outcomes", "first_words", "earlier"),
    [
        (["negative", "ongoing"], "is a pregnancy with no end recorded", 2),
        (["negative", "positive"], "is a pregnancy with no end recorded", 1),
        (["negative", "pending"], "has no outcome yet", 1),
        (["ongoing", "negative"], "", 2),
        (["negative", "miscarried"], "", 2),
        (["negative", "born"], "", 2),
    ],
)
def test_the_note_begins_with_her_latest_transfer_if_its_end_is_not_known(outcomes, first_words, earlier):
    lines = [HEADER.replace("n_implanted", "pregnancy_outcome")]
    for name, hers in (("Q", ["negative", "clinical"]), ("P", outcomes)):
        lines.append(f"{name},{name},2025-01-01,36,9,5,4,A,A,euploid,frozen,,,,")
        for month, outcome in zip((3, 6), hers, strict=True):  # the IDs run against the dates
            cells = f"{month},5,4,A,A,euploid,transferred,yes,{9 - month},2025-0{month}-01,{outcome}"
            lines.append(f"{name},{name},2025-01-01,36,{cells}")
    found = prospects(blastocyst_model(), record_of("\n".join(lines)), Job())
    (hers,) = (each for each in found if each.patient_id == "P")
    note = prospects_table([hers])["note"][0]
    assert note.startswith(f"Her latest transfer (2025-06-01) {first_words}") if first_words else not note
    assert hers.chances and hers.earlier == earlier


def test_a_woman_unlike_those_transferred_is_told_which_value_it_is():
    found = chance_per_embryo(blastocyst_model(), pd.DataFrame({"age": [36.0, 52.0]}), np.zeros((2, 15)))
    assert list(found.objections) == [1] and "(Age at retrieval: 52" in found.objections[1]


def test_a_saved_model_gives_the_same_outlook():
    model, record = blastocyst_model(), patient("A,", "B,euploid", failures=1)
    assert prospects(Model.from_bytes(model.to_bytes(), "m"), record, Job()) == prospects(model, record, Job())


def test_held_out_biopsies_are_foreseen_about_as_well_as_the_truth_does():
    lab = blastocyst_lab()
    held = held_out_biopsies(lab, 0, Job())
    rows = lab.embryo_rows().dropna(subset="pgt")
    truth = euploid(rows["age"], rows["te"].map("ABC".index)).to_numpy()
    assert held.auc(held.by_model).value == pytest.approx(held.auc(truth).value, abs=0.01)
    assert held.auc(held.by_age).value == pytest.approx(held.auc(-rows["age"].to_numpy()).value, abs=0.015)


def test_donated_eggs_have_no_chance_for_a_woman_far_older_than_any_transferred():
    women = pd.DataFrame({"age": [44.0, 52.0], "donor_age": 30.0})
    chances = chance_per_embryo(blastocyst_model(), women, np.zeros((2, 15))).chances
    assert np.isnan(chances).all(axis=1).tolist() == [False, True]


def test_the_outlooks_interval_is_as_wide_as_moving_each_parameter_implies():
    model, record, shrunk = blastocyst_model(), patient("A,", "B,", "C,euploid"), 0.01
    fit = model.fit

    def moved(linear, module, step):
        return Linear(linear.coefficients + step[1:], linear.intercept + step[0] - module.training_fill @ step[1:])

    def chance_after(step, step_of_births):
        width = len(fit.viability.training_fill) + 1
        gate, beyond, cycle, (theta, spread) = np.split(step, [width, 2 * width, len(step) - 2])
        gated = replace(
            fit.ploidy,
            gate=moved(fit.ploidy.gate, fit.viability, gate),
            beyond=moved(fit.ploidy.beyond, fit.viability, beyond),
        )
        other = replace(
            fit,
            viability=replace(fit.viability, learner=gated),
            receptivity=replace(fit.receptivity, learner=moved(fit.receptivity.learner, fit.receptivity, cycle)),
            theta=expit(logit(fit.theta) + theta),
            spread=fit.spread * np.exp(spread),
        )
        births = replace(model.births, coefficients=model.births.coefficients + step_of_births)
        return logit(prospects(replace(model, fit=other, births=births), record, Job())[0].chances.after[-1].value)

    # The squared effects of small steps along the columns of a square root add up to the variance.
    root = np.linalg.cholesky(block_diag(fit.uncertainty.covariance, model.births.covariance)) * shrunk
    found = prospects(model, record, Job())[0].chances.after[-1]
    variance = sum((chance_after(step[:-4], step[-4:]) - logit(found.value)) ** 2 for step in root.T) / shrunk**2
    assert logit(found.high) - logit(found.value) == pytest.approx(1.645 * np.sqrt(variance), rel=0.02)


def test_a_missing_score_does_not_keep_a_graded_embryo_behind_one_with_a_poor_score():
    lab = blastocyst_lab()
    scores = 8 - 3 * lab.embryos["te"].map("ABC".index)
    model = train(lab.with_tables(lab.retrievals, lab.embryos.assign(kidscore=scores), lab.transfers), Job())
    record = patient("B,euploid", "B,euploid")
    table = ranked(replace(record, embryos=record.embryos.assign(kidscore=[2, np.nan])), model).table
    assert table["embryo_id"].tolist() == ["2", "1"] and table["chance"].is_monotonic_decreasing


def test_a_high_amh_keeps_its_chance_and_an_impossible_one_does_not():
    lab = blastocyst_lab()
    amh = np.random.default_rng(0).lognormal(0.6, 0.65, len(lab.retrievals))
    model = train(lab.with_tables(lab.retrievals.assign(amh=amh), lab.embryos, lab.transfers), Job())
    record = patient("A,")
    chances = [ranked(replace(record, retrievals=record.retrievals.assign(amh=each)), model) for each in (18.0, 55.0)]
    assert [each.table["chance"].notna().all() for each in chances] == [True, False]


def test_a_warming_and_a_transfer_with_no_outcome_leave_the_model_up_to_date(tmp_path):
    with lab_in(tmp_path) as lab:
        lab.store.put_data(simulated_lab(200), Job())
        before, embryos = learned_from(lab.data), lab.data.embryos
        stored = embryos[(embryos["status"] == "frozen") & embryos["pgt"].isna()]
        waiting = stored[stored.duplicated("cycle_id", keep=False)].groupby("cycle_id")["embryo_id"].agg(list)
        for cycle_id, (first, second, *_) in waiting.iloc[[0, -1]].items():
            lab.type(cycle_id, first, status="lost at warming")
            lab.decide(cycle_id, second)
            assert learned_from(lab.data).split("+") == before.split("+")
