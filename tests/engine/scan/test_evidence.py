import json
import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import ttest_ind
from statsmodels.regression.linear_model import OLS

from reprodesk.engine.core.errors import Refusal, TooFewToCheck
from reprodesk.engine.core.fields import own_field
from reprodesk.engine.core.jobs import Cancelled, Job
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.engine.scan.evidence import influence
from reprodesk.engine.scan.evidence.along_gestation import windows
from reprodesk.engine.scan.evidence.cohort_section import cohort_section
from reprodesk.engine.scan.evidence.held_out import ANSWER, HeldOutRun, held_out
from reprodesk.engine.scan.model.fit import REGRESSION, TREES
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.training import is_viable
from reprodesk.engine.scan.model.variables import PARSIMONIOUS, Layout
from reprodesk.engine.scan.study import STUDY
from reprodesk.engine.stats.calibration import calibration_slope
from reprodesk.engine.stats.discrimination import auc


def world(log_odds, women=600, scans=1, names="ab", seed=0):
    """Columns of the user's own, fixed for each woman, and an outcome that follows `log_odds`."""
    rng = np.random.default_rng(seed)
    columns = rng.normal(size=(len(names), women)).round(3)
    viable = np.where(rng.random(women) < expit(log_odds(*columns)), "yes", "no")
    rows = pd.DataFrame(columns.T, columns=list(names)).assign(patient_id=np.arange(women).astype(str), viable=viable)
    rows = pd.concat([rows.assign(scan_id=str(number)) for number in range(scans)], ignore_index=True)
    return Cohort.of(rows, [own_field(name, "number", "scan") for name in names])


def test_the_demo_has_the_papers_size_and_shape():
    demo = STUDY.demo()
    training_set = demo.part(demo.eligible)
    assert demo.simulated
    assert training_set.patients.max() + 1 == 1154
    assert len(training_set.scans) == pytest.approx(2400, rel=0.05)
    assert (training_set.recorded("viable") == "no").mean() == pytest.approx(0.15, abs=0.02)
    assert training_set.scans["puqe"].isna().any()


def test_fresh_women_are_told_apart_and_calibrated(model):
    fresh = simulated_unit(2500, seed=6)
    fresh = fresh.training_set
    chance = model.fit.chances(fresh.scans)[model.fit.choice]
    assert auc(is_viable(fresh), chance) > 0.82
    # From 500 women and two trials. The benchmark holds the full training to 0.85 to 1.2.
    assert 0.75 < calibration_slope(is_viable(fresh), chance, fresh.patients).value < 1.35


def test_the_trees_are_chosen_where_no_line_will_do_and_their_interaction_is_found():
    cohort = world(lambda a, b: 5 * (a > -0.5) * (abs(b) < 0.8) - 2.5)
    model = STUDY.train(cohort, Job(), "auto", 0, {})
    assert model.fit.choice == TREES
    findings = STUDY.check(cohort, model, Job())
    assert findings.figures["delong"]["p_value"] < 0.001
    interactions = next(each for each in findings.sections if each.title == "Interactions")
    assert dict(interactions.listings[0].rows)["a × b"] > 0.3


def test_the_regression_is_chosen_where_a_line_is_true_and_finds_it():
    """In eight columns, where steps follow a slope badly. In two, the average does about as well."""
    slopes = np.tile([2, -1.5], 4)
    cohort = world(lambda *columns: 1 + slopes @ columns, women=1000, names="abcdefgh")
    model = STUDY.train(cohort, Job(), "auto", 0, {})
    assert model.fit.choice == REGRESSION
    rows = STUDY.current_sections(cohort, model, Job())[-1].listings[0].rows
    estimate, low, high = np.log([row[2:5] for row in rows]).T
    errors = (high - low) / (2 * 1.96)
    assert errors.max() < 0.3
    assert np.abs((estimate - slopes) / errors).max() < 4


def test_a_larger_sac_at_the_same_dates_has_better_odds(model, unit):
    ratios = {row[0]: row[2] for row in STUDY.current_sections(unit, model, Job())[-1].listings[0].rows}
    assert ratios["Gestation by dates"] < 1 < ratios["Mean sac diameter"]


@pytest.mark.parametrize(("scale", "step", "words"), [(30000, 20000, "20000 more"), (0.003, 0.002, "0.002 more")])
def test_the_odds_of_an_own_column_are_for_a_round_step_near_its_spread(scale, step, words):
    cohort = world(lambda a, b: a)
    cohort.scans["a"] *= scale
    model = STUDY.train(cohort, Job(), "logistic", 0, {})
    row = STUDY.current_sections(cohort, model, Job())[-1].listings[0].rows[0]
    assert row[1] == words
    assert row[2] == pytest.approx(np.exp(step * model.fit.regression.linear.coefficients[0]))
    assert 1.1 < row[3] < row[2] < row[4] < 3


@pytest.mark.usefixtures("few_imputations")
def test_a_result_too_good_to_be_true_is_not_certified(unit, read):
    on_the_day = unit.scans.groupby("patient_id").head(1).assign(viable=lambda scans: scans["fetal_heart"])
    imported = read(on_the_day.to_csv(index=False))
    assert any("repeats the heartbeat" in each.message for each in imported.reading.problems)
    for cohort, cause in ((imported.data, "repeats the heartbeat"), (world(lambda a, b: 40 * a), "known at the scan")):
        verdict = STUDY.check(cohort, STUDY.train(cohort, Job(), "logistic", 0, {}), Job()).verdict
        assert (verdict.finding, verdict.unfit) == ("probable_leak", True)
        assert cause in verdict.sentence


def test_an_outcome_unrelated_to_women_who_can_be_recognised_gives_nothing():
    """A 95% interval misses one cohort in 20. Split by row, trees would remember each woman in all of them."""

    def gives_nothing(seed):
        cohort = world(lambda a, b: 0 * a, women=300, scans=6, seed=seed)
        findings = STUDY.check(cohort, STUDY.train(cohort, Job(), "lightgbm", 0, {}), Job())
        covered = findings.figures["auc_low"] < 0.5 < findings.figures["auc_high"]
        return covered and (findings.verdict.finding, findings.verdict.unfit) == ("no_evidence", True)

    assert any(map(gives_nothing, range(3)))


@pytest.mark.usefixtures("few_imputations")
def test_the_split_is_stratified_by_woman_and_the_tested_teach_nothing(unit):
    training_set = unit.training_set
    trial = HeldOutRun.of(training_set, None)
    (tested,) = trial.tests(0, 0)
    assert not set(training_set.patients[tested]) & set(training_set.patients[~tested])
    for side in (is_viable(training_set), ~is_viable(training_set)):
        assert len(set(training_set.patients[tested & side])) == pytest.approx(
            0.3 * len(set(training_set.patients[side])), abs=1
        )
    first = np.flatnonzero(tested)[0]
    others = tested & (training_set.scans.index != first)
    spoiled = replace(
        training_set,
        scans=training_set.scans.assign(
            msd=training_set.scans["msd"].mask(others, 99), age=training_set.scans["age"].mask(others)
        ),
    )
    before, after = (
        held_out(HeldOutRun.of(each, None), 0, {"": METHODS["auto"]}, 0, Job()) for each in (training_set, spoiled)
    )
    assert before.chances[ANSWER][0] == after.chances[ANSWER][0]
    assert (before.chances[ANSWER] != after.chances[ANSWER]).any()


def test_small_cohorts_are_cross_validated_and_tiny_ones_refused():
    small = world(lambda a, b: 1 + a, women=90)
    assert "cross-validation" in HeldOutRun.of(small, None).name
    assert np.sum(HeldOutRun.of(small, 2).tests(1, 0), axis=0).tolist() == [1] * 90
    with pytest.raises(TooFewToCheck):
        HeldOutRun.of(small.part(np.arange(30)), None)
    with pytest.raises(Refusal, match="at least 10 women"):
        STUDY.train(small.part(np.arange(15)), Job(), "auto", 0, {})


def test_a_column_too_sparse_to_use_is_named():
    cohort = world(lambda a, b: a)
    cohort.scans.loc[15:, "b"] = np.nan
    assert "not used: b." in STUDY.describe(STUDY.train(cohort, Job(), "logistic", 0, {})).paragraph


def test_a_window_takes_each_womans_nearest_scan():
    found = dict(windows(np.array([40.0, 51, 60, 42, 63, np.nan]), np.array([0, 0, 0, 1, 2, 3])))
    assert found[52].tolist() == [1, 3]
    assert found[61].tolist() == [2, 4]


def test_the_cohort_table_counts_each_woman_once_and_the_flow_adds_up(unit):
    left_out, table, _ = cohort_section(unit).listings
    assert sum(row[1] for row in left_out.rows) == unit.scans["patient_id"].nunique() - 500
    assert sum(row[2] for row in left_out.rows) == (~unit.eligible).sum()
    first = unit.scans[unit.eligible].groupby("patient_id").head(1)
    sides = [first.loc[first["viable"] == word] for word in ("yes", "no")]
    rows = {row[0]: row for row in table.rows}
    assert rows["Parity"][-1] == f"{ttest_ind(*(side['parity'] for side in sides), equal_var=False).pvalue:.3f}"
    (a, b), (c, d) = ([(side["smoking"] == word).sum() for word in ("yes", "no")] for side in sides)
    chi_square = 500 * (a * d - b * c) ** 2 / ((a + b) * (c + d) * (a + c) * (b + d))
    assert float(rows["Smoking: yes"][-1]) == pytest.approx(math.erfc((chi_square / 2) ** 0.5), abs=6e-4)


@pytest.mark.usefixtures("few_imputations")
def test_table_one_has_the_papers_six_models_and_keeps_only_summaries(unit):
    done = {}
    # With few gaps, the trees that keep them would be the trees that fill them.
    gappy = replace(unit, scans=unit.scans.assign(msd=unit.scans["msd"].mask(unit.scans.index % 3 == 0)))
    experiments = STUDY.experiments(gappy, "quick")
    experiments.run({}, done.__setitem__, Job())
    assert "SIM-" not in json.dumps(done)
    assert not experiments.remaining(done)
    accuracy, _, between = experiments.section(json.loads(json.dumps(done))).listings
    areas = {row[0]: row[1] for row in accuracy.rows}
    assert len({tuple(row[1:]) for row in accuracy.rows if "Default" not in row[0]}) == 6
    assert list(accuracy.to_records()[0].values()) == accuracy.rows[0]
    assert min(areas.values()) > 0.65
    assert between.rows[0][1] == pytest.approx(
        areas["Regression, parsimonious"] - areas["Trees with gaps, parsimonious"]
    )


def test_training_is_repeatable_tells_its_progress_and_can_be_cancelled(model, unit):
    told = []
    assert STUDY.train(unit, Job(lambda _, done: told.append(done)), "auto", 0, {}).to_bytes() == model.to_bytes()
    fractions = [each for each in told if each is not None]
    assert fractions == sorted(fractions)
    assert len(fractions) > 5
    job = Job(lambda _, done: done and job.cancel())
    with pytest.raises(Cancelled):
        STUDY.train(unit, job, "auto", 0, {})


def test_interactions_do_not_depend_on_what_was_explained_before(model, unit):
    training_set = unit.training_set.part(np.arange(60))
    layout, fresh = model.fit.layout, STUDY.load_model(model.to_bytes(), "a").fit
    values = fresh.trees.interactions(fresh.designs(TREES, layout.measured(training_set.scans), draws=1)[1], Job())
    listed = dict(influence.sections(model, training_set, Job())[-1].listings[0].rows)
    crl = layout.owners.index("crl")
    assert listed["Crown–rump length"] == pytest.approx(np.abs(values[:, crl, crl]).mean())


def test_the_exported_equation_gives_the_regressions_chance_by_hand(model, read):
    header = "patient_id,ga_lmp,msd,crl,heart_rate,age,previous_miscarriages,worst_bleeding,puqe,dates_certain"
    scans = read(f"{header}\nA,56,26,14,105,38,1,2,5,yes\nB,47,19,4,0,30,0,0,7,no\nC,45,20,0,0,30,0,0,7,no").data
    shared = {"intercept": 1, "growth_lag": 0, "rescanned": 0}
    young = shared | {"age": 30, "puqe": 7, "msd": 16}
    by_hand = [
        shared
        | {"ga_lmp": 56, "msd": 26, "crl": 14, "fetal_heart=yes": 1, "msd_x_fetal_heart": 26, "slow_heart": 15}
        | {"age": 38, "previous_miscarriages": 1, "worst_bleeding": 2, "puqe": 5, "date_certainty": 1},
        young | {"ga_lmp": 47, "crl_descent": math.log(3 / 5)},
        young | {"ga_lmp": 45, "msd_descent": math.log(5 / 9)},
    ]
    rows = STUDY.current_sections(scans, model, Job())[-2].listings[0].rows
    sums = [sum(row[1] * values.get(row[0], 0) for row in rows) for values in by_hand]
    np.testing.assert_allclose(expit(sums), model.fit.chances(scans.completed.scans)[REGRESSION])


def test_the_scan_level_table_tests_as_a_regression_clustered_by_woman_does(unit):
    rows = {row[0]: row for row in cohort_section(unit).listings[2].rows}
    scans = unit.training_set.scans.dropna(subset="pain")
    options = {"groups": pd.factorize(scans["patient_id"])[0], "use_correction": False}
    design = np.column_stack([np.ones(len(scans)), scans["viable"] == "yes"])
    fitted = OLS(scans["pain"].to_numpy(), design).fit(cov_type="cluster", cov_kwds=options)
    assert float(rows["Pain score on the day"][-1]) == pytest.approx(fitted.pvalues[1], abs=6e-4)
    assert "Maternal age (years)" not in rows


def test_a_model_whose_chances_are_wrong_elsewhere_is_not_called_good(model):
    other = simulated_unit(700, seed=7)
    riskier = other.part(((other.scans["viable"] == "no") | (other.patients % 3 == 0)).to_numpy())
    verdict = STUDY.check_saved(riskier, model, Job()).verdict
    assert (verdict.finding, verdict.unfit) == ("miscalibrated", True)
    assert "too high" in verdict.detail and "well" not in verdict.headline


def test_a_model_is_not_tested_on_what_it_learned_from(model, unit):
    with pytest.raises(TooFewToCheck, match="learned from"):
        STUDY.check_saved(unit, model, Job())


def test_the_published_models_have_the_papers_variables_as_they_were_recorded(unit):
    scans = unit.training_set.scans
    layout = Layout.of(unit.training_set, METHODS["auto"]._replace(published=True))
    assert layout.names == [*PARSIMONIOUS, "lag_msd", "msd_x_fetal_heart"]
    np.testing.assert_array_equal(layout.measured(scans)[:, :2], scans[["msd", "crl"]])
    assert not layout.descents(scans).any()


def test_a_tiny_p_value_never_rounds_to_zero(unit):
    shown = [table.measures[-1].text(row[-1]) for table in cohort_section(unit).listings[1:] for row in table.rows]
    assert "<0.001" in shown and "0.000" not in shown
