import numpy as np
import pytest
from scipy.special import expit

from reprodesk.engine.stats import cusum
from reprodesk.engine.stats.rates import Sums, contrast, fit_logistic, likeness, pooled_rate


@pytest.mark.parametrize(
    ("odds_ratio", "published"), [(2, [-0.024, 0.669, -0.433, 0.260]), (0.5, [0.012, -0.681, 0.316, -0.377])]
)
def test_the_scores_are_steiners(odds_ratio, published):
    expected = expit(-3.68 + 0.077 * np.array([0, 0, 50, 50]))
    assert cusum.scores(np.array([0, 1, 0, 1]), np.ones(4), expected, odds_ratio) == pytest.approx(published, abs=1e-3)


def test_the_sum_never_falls_below_zero_and_its_climb_is_found():
    steps = np.array([1.0, -3, 2, -1, 4, -1])
    assert cusum.running_sum(steps).tolist() == [1, 0, 2, 1, 5, 4]
    assert cusum.highest_climb(steps) == (2, 4, 5)


def test_the_limit_for_a_thousand_transfers_is_the_known_one():
    steps = cusum.scores(np.arange(100) < 35, np.ones(100), np.full(100, 0.35), 0.5)
    assert cusum.limit(steps, 1000) == pytest.approx(3.73, abs=0.15)


def test_resampled_retrievals_reach_the_limit_as_often_as_stated_even_when_overdispersed():
    rng = np.random.default_rng(0)
    cases = rng.integers(1, 15, 2000)
    events = rng.binomial(cases, rng.beta(4, 4, 2000))
    steps = cusum.scores(events, cases, np.full(2000, events.sum() / cases.sum()), 2)
    limit, total, alarms = cusum.limit(steps, 500), 0, 0
    for step in rng.choice(steps, 200_000).tolist():
        total = max(0, total + step)
        if total >= limit:
            total = 0
            alarms += 1
    assert 200_000 / alarms == pytest.approx(500, rel=0.3)


def test_the_interval_covers_the_true_rate_when_a_retrievals_oocytes_are_alike():
    rng = np.random.default_rng(0)
    covered = []
    for _ in range(600):
        cases = rng.integers(1, 20, 25)
        _, low, high = pooled_rate(rng.binomial(cases, rng.beta(3, 2, 25)), cases, np.arange(25))
        covered.append(low <= 0.6 <= high)
    assert 0.92 < np.mean(covered) < 0.985


def test_the_fit_and_the_likeness_recover_the_truth():
    rng = np.random.default_rng(0)
    inputs, cases = np.column_stack([np.ones(5000), rng.normal(size=5000)]), np.full(5000, 8.0)
    events = rng.binomial(8, expit(inputs @ [-1, 0.5]))
    assert fit_logistic(inputs, events, cases, np.zeros(2)) == pytest.approx([-1, 0.5], abs=0.05)
    assert likeness(rng.binomial(8, rng.beta(2, 2, 5000)), cases, np.full(5000, 0.5)) == pytest.approx(0.2, abs=0.03)


def test_with_equal_chances_the_contrast_is_the_g_test():
    from scipy.stats import chi2_contingency

    def sums(events, cases):
        return Sums(*np.array([events, cases, 0.3 * cases, 0.21 * cases]))

    g = chi2_contingency([[30, 20], [60, 140]], correction=False, lambda_="log-likelihood").statistic
    assert contrast(sums(30, 50), sums(60, 200)) == pytest.approx(np.sqrt(g), rel=1e-3)
