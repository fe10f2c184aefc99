import numpy as np
import pytest
from scipy.stats import norm, t
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.proportion import proportion_confint

from reprodesk.engine.stats.rates import Sums, contrast, dispersion_between, fit_logistic, likeness, pooled_rate
from tests.engine.stats.test_intervals import mean_by_statsmodels
from tests.engine.stats.visits import visits


def test_a_pooled_rate_has_korn_and_graubards_effective_size():
    positive, _, groups = visits()
    rate = positive.mean()
    worth = rate * (1 - rate) / mean_by_statsmodels(positive * 1.0, groups).bse[0] ** 2
    worth *= (norm.ppf(0.975) / t.ppf(0.975, 39)) ** 2
    found = pooled_rate(np.bincount(groups, positive), np.bincount(groups), np.arange(40))
    assert found == pytest.approx((rate, *proportion_confint(rate * worth, worth, method="wilson")))


def test_the_ridge_fit_is_scikit_learns():
    positive, chance, _ = visits()
    fitted = LogisticRegression(C=1 / 2, tol=1e-8).fit(chance[:, None], positive)
    found = fit_logistic(np.column_stack([np.ones(100), chance]), positive * 1.0, np.ones(100), np.array([0, 2.0]))
    assert found == pytest.approx([fitted.intercept_[0], fitted.coef_[0, 0]], abs=1e-4)


def test_the_likeness_of_pairs_is_their_correlation():
    first, second = np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], [4, 1, 1, 4], axis=0).T
    found = likeness(first + second, np.full(10, 2.0), np.full(10, 0.5))
    assert found == pytest.approx(np.corrcoef(first, second)[0, 1])


def test_a_small_contrast_is_the_difference_over_its_error_when_the_chances_differ():
    inside = Sums(*np.array([4950, 10_000, 5000, 1600.0]))
    outside = Sums(*np.array([5050, 10_000, 5000, 1600.0]))
    assert contrast(inside, outside) == pytest.approx(-100 / 3200**0.5, rel=1e-3)


@pytest.mark.parametrize("dispersion", [1, 3])
def test_dispersion_is_recovered_in_spite_of_a_trend_and_a_wild_group(dispersion):
    rng = np.random.default_rng(0)
    variance = rng.uniform(5, 50, 20_000)
    excess = rng.normal(0, (dispersion * variance) ** 0.5) + np.linspace(-1, 1, 20_000) * variance
    excess[7] = 1e5
    found = dispersion_between(Sums(100 + excess, np.full(20_000, 400.0), np.full(20_000, 100.0), variance))
    assert found == pytest.approx(dispersion, rel=0.06)  # 4 errors
