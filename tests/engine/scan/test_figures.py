"""The figures of the scan study's evidence, from chances that are given: nothing is tuned here."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency, norm, ttest_ind
from sklearn.metrics import brier_score_loss, roc_auc_score
from statsmodels.regression.linear_model import OLS

from reprodesk.engine.core.fields import own_field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.evidence import equation, influence
from reprodesk.engine.scan.evidence.accuracy import performance_section, verdict_of
from reprodesk.engine.scan.evidence.along_gestation import gestation_section
from reprodesk.engine.scan.evidence.cohort_section import cohort_table, scans_table
from reprodesk.engine.scan.evidence.held_out import ANSWER, HeldOut
from reprodesk.engine.scan.evidence.odds import odds_section
from reprodesk.engine.scan.evidence.scores import Performance, comparison, score_listings, scores
from reprodesk.engine.scan.model.fit import REGRESSION, TREES
from reprodesk.engine.scan.model.training import is_viable
from reprodesk.engine.scan.paper import table_one
from reprodesk.engine.scan.study import STUDY
from reprodesk.engine.stats.calibration import calibration_intercept, calibration_slope
from reprodesk.engine.stats.discrimination import auc_with_interval, compare_aucs
from reprodesk.engine.stats.intervals import Estimate, clustered_mean
from tests.engine.scan.test_evidence import world
from tests.engine.stats.visits import sandwich, visits

Z = norm.ppf(0.975)


def held(seed=0, women=80):
    viable, chance, patients = visits(women, seed)
    other = np.random.default_rng(seed).uniform(0, chance)
    gestation = np.where(patients % 2, 40.0, 52.0) + np.arange(len(patients)) - np.searchsorted(patients, patients)
    return HeldOut(np.arange(len(viable)), viable, patients, gestation, {ANSWER: chance, TREES: other})


def test_each_measure_is_in_its_place_and_counts_women():
    tested = held()
    given = tested.viable, tested.chances[ANSWER], tested.patients
    found = scores([tested], ANSWER)
    assert found.auc == pytest.approx(auc_with_interval(*given))
    assert found.brier.value == pytest.approx(brier_score_loss(*given[:2]))
    assert found.calibration_slope == pytest.approx(calibration_slope(*given))
    assert found.calibration_intercept == pytest.approx(calibration_intercept(*given))
    assert found.calibration_in_the_large == pytest.approx(clustered_mean(given[0] - given[1], given[2]))
    accuracy, calibration = score_listings({"": found}, {})
    assert accuracy.rows == [["", *found.auc, *found.brier]]
    assert calibration.rows[0][1:4] == list(found.calibration_slope)
    assert calibration.rows[0][5:] == list(found.calibration_in_the_large)


def test_repeats_are_averaged_and_narrow_no_interval():
    repeats = [held(seed) for seed in range(3)]
    apart = [scores([each], ANSWER) for each in repeats]
    assert np.array(scores(repeats, ANSWER)) == pytest.approx(np.sum(apart, axis=0) / 3)


def test_the_slope_is_tested_against_1_on_both_sides():
    for slope in (0.7, 1.3):
        found = scores([held()], ANSWER)._replace(calibration_slope=Estimate(slope, slope - 0.2 * Z, slope + 0.2 * Z))
        assert found.slope_p == pytest.approx(2 * norm.sf(1.5))


def test_a_comparison_is_delongs_from_the_mean_difference_and_the_mean_error():
    repeats = [held(seed) for seed in range(3)]
    apart = [compare_aucs(each.viable, each.chances[TREES], each.chances[ANSWER], each.patients) for each in repeats]
    assert comparison(repeats[:1], TREES, ANSWER) == (pytest.approx(apart[0][0]), pytest.approx(apart[0][1]))
    gap, low, high = np.sum([each for each, _ in apart], axis=0) / 3
    p_value = 2 * norm.sf(abs(gap) / ((high - low) / (2 * Z)))
    assert comparison(repeats, TREES, ANSWER) == (pytest.approx((gap, low, high)), pytest.approx(p_value))


def test_table_one_averages_its_repeats_and_takes_the_second_of_a_pair_from_the_first(monkeypatch):
    def given(_run, repeat, methods, *_):
        tested = held(repeat, women=30)
        own = tested.chances | {REGRESSION: tested.chances[ANSWER]}
        return replace(tested, chances={method + name: each for method in methods for name, each in own.items()})

    monkeypatch.setattr(table_one, "held_out", given)
    table = table_one.TableOne(world(lambda a, b: a, women=100), "full")
    done = {key: table.outcome(repeat, Job()) for key, repeat in table.trials.items()}
    accuracy, _, between = table.section(done).listings
    repeats = [held(repeat, women=30) for repeat in range(3)]
    areas = [np.mean([roc_auc_score(each.viable, each.chances[name]) for each in repeats]) for name in (ANSWER, TREES)]
    assert [row[1] for row in accuracy.rows[:2]] == pytest.approx(areas)
    assert between.rows[0][1] == pytest.approx(areas[0] - areas[1])


def test_the_decision_curve_is_of_miscarriages_caught_in_100_scans():
    chance = np.array([0.25, 0.55, 0.65, 0.95, 0.85])
    tested = HeldOut(np.arange(5), np.array([0, 1, 0, 1, 1], bool), np.arange(5), np.zeros(5), {ANSWER: chance})
    model, everyone, _ = performance_section(tested, "", {}, None).plots[2].series
    assert np.interp(0.2, model.x, model.y) == pytest.approx(100 * (2 - 1 / 4) / 5)
    assert np.interp(0.2, everyone.x, everyone.y) == pytest.approx(100 * (2 - 3 / 4) / 5)


def test_a_window_of_gestation_scores_one_scan_of_each_woman_near_it():
    tested = held()
    [section] = gestation_section(tested, Job())
    first_scans = tested.gestation == 40
    viable = tested.viable[first_scans]
    area = roc_auc_score(viable, tested.chances[ANSWER][first_scans])
    assert section.listings[0].rows[0][1:4] == [40, (~viable).sum(), pytest.approx(area)]


@pytest.mark.parametrize(
    ("change", "finding", "words"),
    [
        ({}, "signal", "viability well"),
        ({"auc": (0.8, 0.7, 0.9)}, "signal", "fairly well"),
        ({"auc": (0.7, 0.51, 0.9)}, "signal", "weakly"),
        ({"auc": (0.7, 0.49, 0.9)}, "no_evidence", "No evidence"),
        ({"auc": (0.985, 0.97, 1)}, "probable_leak", "Too good"),
        ({"calibration_slope": (0.7, 0.3, 1.1)}, "signal", "viability well"),
        ({"calibration_slope": (0.7, 0.5, 0.9)}, "signal", "too extreme"),
        ({"calibration_slope": (1.4, 1.1, 1.7)}, "signal", "too cautious"),
        ({"calibration_slope": (0.6, 0.5, 0.7)}, "miscalibrated", "too extreme"),
        ({"calibration_slope": (1.5, 1.3, 1.7)}, "miscalibrated", "too cautious"),
        ({"calibration_in_the_large": (0.05, 0.01, 0.09)}, "signal", "too low by 5 points"),
        ({"calibration_in_the_large": (0.06, 0.04, 0.08)}, "miscalibrated", "too low by 6 points"),
        ({"calibration_in_the_large": (-0.06, -0.08, -0.04)}, "miscalibrated", "too high by 6 points"),
    ],
)
def test_the_verdict_reads_the_cautious_end_of_each_interval(change, finding, words):
    right = Estimate(0, -0.1, 0.1)
    good = Performance(Estimate(0.85, 0.8, 0.9), Estimate(0.1, 0, 0.2), Estimate(1, 0.8, 1.2), right, right)
    found = good._replace(**{name: Estimate(*each) for name, each in change.items()})
    verdict = verdict_of(found, world(lambda a, b: a, women=20), held(), "")
    assert verdict.finding == finding
    assert words in verdict.sentence


@pytest.fixture(scope="module")
def described():
    """Each woman has three scans. Those who miscarried are fewer, and their lengths are more spread."""
    rng = np.random.default_rng(0)
    viable = np.repeat(np.arange(60) >= 15, 3)
    rows = pd.DataFrame({"patient_id": np.repeat(np.arange(60), 3).astype(str), "scan_id": np.tile([*"123"], 60)})
    rows["length"] = np.repeat(rng.normal(size=60), 3) * np.where(viable, 1, 3) + rng.normal(size=180) - viable
    rows["kind"] = np.repeat(np.where(np.arange(60) % np.where(viable[::3], 4, 2), "b", "a"), 3)
    rows["viable"] = np.where(viable, "yes", "no")
    return rows, Cohort.of(rows, [own_field("length", "number", "scan"), own_field("kind", "category", "scan")])


def test_the_table_of_women_has_welchs_test_and_pearsons(described):
    rows, cohort = described
    first = rows[::3]
    table = {row[0]: row for row in cohort_table(cohort).rows}
    sides = [first.loc[first["viable"] == word, "length"].to_numpy() for word in ("yes", "no")]
    assert table["length"][1:3] == [f"{side.mean():.1f} ({side.std(ddof=1):.1f})".replace("-", "−") for side in sides]
    assert table["length"][-1] == f"{ttest_ind(*sides, equal_var=False).pvalue:.3f}"
    assert table["kind: a"][1:3] == ["11 (24%)", "8 (53%)"]
    assert table["kind: a"][-2:] == ["Chi-square*", f"{chi2_contingency([[11, 8], [34, 7]], False).pvalue:.3f}"]


def test_the_table_of_scans_tests_as_a_regression_by_woman_does(described):
    rows, cohort = described
    table = {row[0]: row for row in scans_table(cohort).rows}
    design = np.column_stack([np.ones(180), rows["viable"] == "yes"])
    options = {"groups": np.arange(180) // 3, "use_correction": False}
    for name, values in (("length", rows["length"]), ("kind: a", rows["kind"] == "a")):
        fitted = OLS(values.to_numpy(float), design).fit(cov_type="cluster", cov_kwds=options)
        assert table[name][-1] == f"{fitted.pvalues[1]:.3f}"


@pytest.fixture(scope="module")
def regression():
    cohort = world(lambda a, b: 0.5 + a, women=200, scans=2)
    cohort.scans["a"] *= 30
    return cohort, STUDY.train(cohort, Job(), "logistic", 0, {})


def test_the_equation_and_the_odds_ratios_are_those_of_a_regression_by_woman(regression):
    cohort, model = regression
    design = np.insert(cohort.scans[["a", "b"]].to_numpy(), 0, 1, axis=1)
    estimates, covariance = sandwich(is_viable(cohort), design, cohort.patients)
    errors = np.diag(covariance) ** 0.5
    assert [term.coefficient for term in equation.terms(model)] == pytest.approx(estimates)
    assert [term.error for term in equation.terms(model)] == pytest.approx(errors)
    _, step, *ratio, _ = odds_section(model)[0].listings[0].rows[0]
    assert step == "20 more"
    students = 1.9722  # with about 195 degrees of freedom
    assert np.log(ratio) == pytest.approx(20 * (estimates[1] + students * errors[1] * np.array([0, -1, 1])), abs=1e-4)


def test_importance_is_the_mean_size_of_a_variables_effect_in_points(regression):
    """With one variable, its effect is the chance less that of the typical woman."""
    cohort = replace(regression[0], scans=regression[0].scans.assign(b=0.0))
    model = STUDY.train(cohort, Job(), "logistic", 0, {})
    chances = model.fit.chances(cohort.scans)[model.fit.choice]
    typical = model.fit.chances(cohort.scans[:1].assign(a=cohort.scans["a"].mean()))[model.fit.choice]
    [section] = influence.sections(model, cohort, Job())
    assert section.listings[0].rows[0][:2] == ["a", pytest.approx(100 * np.abs(chances - typical).mean(), rel=0.01)]


def test_the_main_effects_and_the_interactions_add_up_to_the_trees_log_odds():
    cohort = world(lambda a, b: 3 * a * b, women=300)
    fit = STUDY.train(cohort, Job(), "lightgbm", 0, {}).fit
    effects = influence._effects(fit, cohort, Job())
    chances = fit.chances(cohort.scans)[fit.choice]
    assert np.abs(effects["a", "b"]).mean() > 0.1
    assert np.ptp(np.log(chances / (1 - chances)) - sum(effects.values())) < 1e-4
