"""The arithmetic of a forecast, from stages that are given, against closed forms and other libraries."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.optimize import minimize
from scipy.special import expit, logit
from statsmodels.genmod.families import NegativeBinomial
from statsmodels.genmod.generalized_linear_model import GLM

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.evidence import yields as evidence
from reprodesk.engine.embryo.model.yields.expecting import Distribution, expectations
from reprodesk.engine.embryo.model.yields.fitting import fit_yields
from reprodesk.engine.embryo.model.yields.regression import COUNTS, SHARES, Prior, Regression, fit_regression
from reprodesk.engine.embryo.model.yields.retrievals import CLEARED, MARKERS, RESULTS, STAGES, Retrievals
from reprodesk.engine.embryo.model.yields.stages import TESTED, Stage, Yields
from reprodesk.engine.embryo.outlook.forecast import _chances
from reprodesk.engine.embryo.outlook.per_embryo import BIRTH, PerEmbryo
from reprodesk.engine.stats.intervals import clustered_mean, clustered_share

NAN = np.nan
MOST = 100
FLAT = Prior(np.zeros(2), np.full(2, 100.0))


def stage(intercept, dispersion, doubt=0.0, columns=6, **more):
    """In which no age or marker matters."""
    coefficients = np.append(intercept, np.zeros(columns - 1))
    return Stage(Regression(coefficients, np.diag(np.eye(columns)[0] * doubt), dispersion), 100, {}, **more)


def retrievals_of(size, patient=0, **counts):
    blank = np.full(size, NAN)
    counts = dict.fromkeys((*STAGES, RESULTS, CLEARED), blank) | {k: np.array(v, float) for k, v in counts.items()}
    own_eggs = np.zeros(size, bool)
    patients = np.full(size, patient)
    return Retrievals(
        np.full(size, 35.0), own_eggs, dict.fromkeys(MARKERS, blank), counts, patients, 99 * np.arange(size)
    )


def expected_of(women, start, **shares):
    [batch] = expectations(Yields("oocytes", [start], shares, MOST, True), women, women.history())
    return batch


def variance_of(distribution):
    return distribution.overall @ np.arange(MOST + 1) ** 2 - distribution.mean**2


def test_a_regression_of_counts_has_statsmodels_coefficients_and_covariance():
    rng = np.random.default_rng(0)
    design = np.column_stack([np.ones(60), rng.normal(size=60)])
    counts = rng.negative_binomial(4, 0.3, 60)
    found = fit_regression(COUNTS, design, counts, np.ones(60), FLAT)
    fitted = GLM(counts, design, NegativeBinomial(alpha=found.dispersion)).fit()
    assert found.coefficients == pytest.approx(fitted.params, abs=1e-4)
    assert found.doubt(design) == pytest.approx(fitted.get_prediction(which="linear").var_pred, rel=1e-3)

    prior = Prior(np.array([0, 0.5]), np.array([100, 0.1]))
    held_back = fit_regression(COUNTS, design, counts, np.ones(60), prior)
    likelihood = GLM(counts, design, NegativeBinomial(alpha=held_back.dispersion))
    mode = minimize(lambda each: -likelihood.loglike(each) - stats.norm.logpdf(each, *prior).sum(), fitted.params)
    assert held_back.coefficients == pytest.approx(mode.x, abs=1e-4)


def test_a_share_varies_as_scipys_beta_binomial_does():
    in_counts = stats.betabinom.var(12, 0.3 * 4, 0.7 * 4)
    assert SHARES.variance(np.array(0.3), 12, 0.2) == pytest.approx(in_counts / (12 * 0.3 * 0.7) ** 2)


def test_the_dispersion_of_few_retrievals_allows_for_the_coefficients_fitted_to_them():
    """Without that it would be about 0.13."""
    rng = np.random.default_rng(0)
    design = np.column_stack([np.ones(24), rng.normal(size=(24, 7))])
    prior = Prior(np.append(3, np.zeros(7)), np.full(8, 100.0))
    fits = [fit_regression(COUNTS, design, rng.negative_binomial(5, 0.2, 24), np.ones(24), prior) for _ in range(80)]
    assert np.mean([each.dispersion for each in fits]) == pytest.approx(0.2, abs=0.04)


def test_a_range_is_the_fewest_counts_that_hold_nine_in_ten():
    chances = np.array([[[0.02, 0.3, 0.5, 0.11, 0.04, 0.03]], [[0.7, 0.15, 0.06, 0.04, 0.03, 0.02]]])
    low, high = Distribution(chances, np.ones(1), np.zeros(2)).shortest_range()
    assert (low.tolist(), high.tolist()) == ([1, 0], [3, 2])


def test_the_doubt_about_the_mean_widens_her_range_and_passes_down_the_stages():
    share = stage(logit(0.3), 0.1, doubt=0.2, parent="oocytes")
    batch = expected_of(retrievals_of(1), stage(np.log(10), 0.2, doubt=0.05, columns=4), usable=share)
    oocytes = stats.nbinom.pmf(np.arange(MOST + 1), 4, 4 / 14)
    assert batch.stages["oocytes"].overall[0] == pytest.approx(oocytes, abs=1e-8)
    alike = 0.1 + 0.2 * 0.3 * 0.7
    none_of_each = stats.betabinom.pmf(0, np.arange(MOST + 1), 0.3 * (1 / alike - 1), 0.7 * (1 / alike - 1))
    assert batch.nothing(tested=0) == pytest.approx(oocytes @ none_of_each)
    assert batch.stages["usable"].doubt == pytest.approx(0.05 + 0.2 * 0.7**2)


def test_a_retrieval_is_paired_only_with_her_own_earlier_ones():
    pairs = retrievals_of(5, [0, 0, 0, 1, 1]).pairs()
    assert sorted(zip(*pairs, strict=True)) == [(1, 0), (2, 0), (2, 1), (4, 3)]


def test_her_earlier_counts_move_her_forecast_as_the_gamma_poisson_model_does():
    """With all of the dispersion her own, the answer has a closed form."""
    batch = expected_of(retrievals_of(3, oocytes=[4, 2, 30]), stage(np.log(10), 0.2, columns=4, personal=1.0))
    assert batch.stages["oocytes"].mean == pytest.approx(10 * np.array([5 / 5, 9 / 15, 11 / 25]), rel=1e-3)


@pytest.mark.parametrize("personal", [0.0, 0.6])
def test_a_first_retrieval_has_the_labs_whole_spread_however_much_of_it_is_her_own(personal):
    batch = expected_of(retrievals_of(1), stage(np.log(10), 0.1, columns=4, personal=personal))
    assert variance_of(batch.stages["oocytes"]) == pytest.approx(10 + 0.1 * 100, rel=0.02)


def batch_with_tests():
    shares = {name: stage(logit(0.4), 0.002, parent="usable") for name in ("euploid", CLEARED)}
    usable = stage(0, 0.002, parent="oocytes")
    start = stage(np.log(4), 0.002, columns=4)
    return expected_of(retrievals_of(1), start, usable=usable, **shares, **{TESTED: stage(logit(0.25), 0.1)})


def test_thinning_a_poisson_count_leaves_one():
    batch = batch_with_tests()
    assert batch.nothing(batch.tested) == pytest.approx(0.75 * np.exp(-2) + 0.25 * np.exp(-0.8), abs=0.003)
    assert evidence._given_an_embryo(batch).mean == pytest.approx(0.8 / (1 - np.exp(-2)), abs=0.005)


def chances_from(counts, weights, per_embryo, of_each, spread=0.0, doubt=0.0, wider=None):
    """Her number of embryos is each of `counts`, by `weights`, and their chance each of `per_embryo`, by `of_each`."""
    usable = Distribution(np.eye(6)[None, counts], np.array(weights), np.array([doubt]))
    each = PerEmbryo(
        np.array([per_embryo]), np.array([of_each]), np.array([spread]), np.array([wider or per_embryo]), BIRTH
    )
    return _chances(usable, each, replace(batch_with_tests(), rows=np.array([0])))[0]


def test_several_retrievals_share_her_yield_and_her_chance_for_an_embryo():
    found = chances_from([0, 3], [0.2, 0.8], [0.1, 0.5], [0.7, 0.3])[:, 0]
    assert found == pytest.approx([0.8 * (1 - 0.7 * 0.9 ** (3 * n) - 0.3 * 0.5 ** (3 * n)) for n in (1, 2, 3)])


def test_the_interval_of_her_chance_joins_its_three_doubts():
    found = chances_from([1], [1.0], [0.3], [1.0], spread=0.2, doubt=0.01, wider=[0.28])[0]
    error = np.linalg.norm([0.2, 0.1 / 0.7, logit(0.3) - logit(0.28)])
    assert found == pytest.approx(expit(logit(0.3) + np.array([0, -1, 1]) * stats.norm.ppf(0.95) * error))


def test_how_often_a_lab_tests_is_learned_from_the_retrievals_that_had_an_embryo():
    usable = np.tile([0, 4, 4, 4, 4], 40)
    results = np.tile([0, 0, 0, 1, 4], 40)
    euploid = np.where(results > 0, np.tile([0, 0, 0, 0, 1], 40), NAN)
    counts = {"usable": usable, "results": results, "euploid": euploid, "cleared": 3 * euploid}
    women = retrievals_of(200, np.arange(200), oocytes=np.full(200, 10), **counts)
    batch = next(expectations(fit_yields(women), women, women.history()))
    assert batch.tested[0] == pytest.approx(1 / 4, abs=0.01)
    means = [batch.stages[name].mean[0] for name in ("usable", "euploid", "cleared")]
    assert means[0] == pytest.approx(3.2, rel=0.05) and means[1] < means[2] / 2


def test_a_retrieval_is_forecast_from_other_patients(monkeypatch):
    def from_others(training, women):
        assert len(training) and not set(training.patient) & set(women.patient)
        return [pd.DataFrame({"patient": women.patient})]

    monkeypatch.setattr(evidence, "fit_yields", lambda training: training)
    monkeypatch.setattr(evidence, "_tested", from_others)
    patients = np.arange(60) // 3
    assert sorted(evidence.held_out_yields(retrievals_of(60, patients), 0, Job())["patient"]) == patients.tolist()


def test_nothing_is_left_if_the_tests_set_every_usable_embryo_aside():
    counts = {"results": [0, 0, 2, 2, 2, NAN], "euploid": [NAN, NAN, 0, 0, 1, NAN], "cleared": [NAN, NAN, 0, 0, 1, NAN]}
    seen = evidence._seen(retrievals_of(6, usable=[0, 2, 2, 3, 2, 2], **counts), tests=True)
    np.testing.assert_array_equal(seen["nothing"], [1, 0, 1, 0, 0, NAN])
    np.testing.assert_array_equal(seen["euploid"], [NAN, NAN, 0, NAN, 1, NAN])


def test_a_range_holds_its_own_ends_and_the_intervals_count_patients():
    patients = np.arange(60) // 3
    seen = patients % 10.0
    rows = pd.DataFrame({"patient": patients, "seen": seen, "expected": 4.0, "low": 1, "high": 7})
    held = clustered_share(np.isin(seen, range(1, 8)) * 1.0, patients)
    [line] = evidence._stages_listing({"oocytes": rows}).rows
    assert line[1:] == pytest.approx([60, 4, *clustered_mean(seen, patients), *held, 6])
