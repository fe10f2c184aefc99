import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from scipy.stats import t

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.learners.imputation import Imputer, impute_once
from reprodesk.engine.learners.pooled_logistic import fit_pooled
from reprodesk.engine.stats.pooling import pool
from tests.engine.stats.visits import sandwich, visits


def test_robust_errors_match_the_respiratory_trial(shared):
    rows = pd.read_csv(shared / "data/statistics/respiratory.csv")
    design = rows[["treated", "centre2", "male", "baseline_good", "age"]].to_numpy(float)
    fit = fit_pooled([design], rows["good"].to_numpy() == 1, pd.factorize(rows["subject"])[0], np.ones(5, bool), Job())
    assert (fit.estimates[1], fit.covariance[1, 1] ** 0.5) == pytest.approx((1.29921589, 0.35077797), abs=1e-6)
    assert not fit.steadied


def test_imputation_recovers_what_gaps_at_random_would_hide():
    rng = np.random.default_rng(0)
    x = rng.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], 30_000)
    positive = rng.random(30_000) < expit(x @ [1, -0.5])
    gappy = np.column_stack([x, positive])
    gappy[rng.random(30_000) < np.where(positive & (x[:, 1] > 0), 0.8, 0.2), 0] = np.nan
    filled = [impute_once(gappy, rng, Job())[:, :2] for _ in range(8)]
    assert np.isin(filled[0][:, 0], gappy[:, 0]).all(), "every value comes from a donor"
    known = ~np.isnan(gappy[:, 0])
    pooled, whole, dropped = (
        fit_pooled(designs, outcome, np.arange(len(outcome)), np.ones(2, bool), Job())
        for designs, outcome in ((filled, positive), ([x], positive), ([x[known]], positive[known]))
    )
    assert pooled.estimates == pytest.approx(whole.estimates, abs=0.08)
    assert dropped.estimates != pytest.approx(whole.estimates, abs=0.3)
    assert pooled.covariance[1, 1] > whole.covariance[1, 1]


def test_a_kept_imputer_draws_from_the_conditional_distribution():
    rng = np.random.default_rng(0)
    x = rng.multivariate_normal([10, 0, 0], [[1, 0.8, 0], [0.8, 1, 0], [0, 0, 1]], 6000)
    new = np.array([[np.nan, 1, np.nan], [10, 0, 0], [10, 0, np.nan]])
    source, filled = Imputer.learn(x, rng, Job()).complete(new, left_open=np.array([False, False, True]))
    assert np.bincount(source).tolist() == [20, 1, 1]
    assert (filled[:20, 0].mean(), filled[:20, 0].std()) == pytest.approx((10.8, 0.6), abs=0.12)
    assert np.isnan(filled[source != 1, 2]).all()


def test_a_copied_column_is_left_out_and_a_separating_one_is_steadied():
    rng = np.random.default_rng(0)
    x, rare = rng.normal(size=200), np.arange(200) < 8
    positive = (rng.random(200) < expit(x)) | rare
    fit = fit_pooled([np.column_stack([x, 2 * x + 1, rare])], positive, np.arange(200), np.ones(3, bool), Job())
    assert fit.used.tolist() == [True, False, True]
    assert fit.steadied
    assert 1 < fit.odds_ratio(2)[0].value < 100


def test_each_imputation_is_fitted_with_errors_by_patient_and_then_pooled():
    positive, chance, groups = visits()
    rng = np.random.default_rng(1)
    designs = [logit(chance)[:, None] + rng.normal(0, 0.5, (len(chance), 2)) for _ in range(3)]
    offset = rng.normal(0, 0.3, len(chance))
    fits = [sandwich(positive, np.insert(each, 0, 1, axis=1), groups, offset) for each in designs]
    expected = pool(*map(np.array, zip(*fits, strict=True)), complete_freedom=40 - 3)
    fit = fit_pooled(designs, positive, groups, np.ones(2, bool), Job(), offset)
    assert fit.estimates == pytest.approx(expected.estimates)
    assert fit.covariance == pytest.approx(expected.covariance)
    assert fit.freedom == pytest.approx(expected.freedom)

    value = expected.estimates[2]
    around = t(expected.freedom[2], value, expected.covariance[2, 2] ** 0.5)
    ratio, p_value = fit.odds_ratio(1)
    assert ratio == pytest.approx(np.exp([value, *around.interval(0.95)]))
    assert p_value == pytest.approx(2 * min(around.cdf(0), around.sf(0)))
    row = np.array([1, 2, -3])
    assert fit.variance(row[None, 1:]) == pytest.approx([row @ expected.covariance @ row])


def test_a_steadied_fit_is_where_the_pull_of_the_data_meets_that_of_the_prior():
    """The log-F(2, 2) density of half the coefficient, for a column that spans 1, has the slope -tanh(b / 4) / 2."""
    rare = np.arange(60) < 8
    positive = rare | (np.arange(60) % 3 == 0)
    fit = fit_pooled([rare[:, None] * 1.0], positive, np.arange(60), np.ones(1, bool), Job())
    misses = positive - expit(fit.estimates[0] + fit.estimates[1] * rare)
    assert (misses.sum(), misses[rare].sum()) == pytest.approx((0, np.tanh(fit.estimates[1] / 4) / 2), abs=1e-6)


def test_imputations_differ_by_the_doubt_of_the_regression_as_well_as_by_their_donors():
    """If the line were taken as known, the mean of many filled values would hardly move between imputations."""
    rng = np.random.default_rng(0)
    x = np.append(np.linspace(-1, 1, 400), rng.uniform(-0.5, 0.5, 1000))
    y = np.append(4 * x[:400] + np.resize([1, -1], 400), np.full(1000, np.nan))
    means = [impute_once(np.column_stack([x, y]), rng, Job())[400:, 1].mean() for _ in range(100)]
    of_the_line = 1 / 400
    of_the_donors = 1 / 1000
    assert np.std(means) == pytest.approx((of_the_line + of_the_donors) ** 0.5, rel=0.3)  # 4 errors
