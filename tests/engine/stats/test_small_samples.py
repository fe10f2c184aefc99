import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import brentq
from scipy.special import expit, ndtr
from scipy.stats import bernoulli, binomtest, halfcauchy, mannwhitneyu, norm
from sklearn.metrics import f1_score, recall_score, roc_auc_score

from reprodesk.engine.stats.discrimination import auc_with_interval
from reprodesk.engine.stats.permutation import areas, sequential_p
from reprodesk.engine.stats.small_samples import at_cut_off, cautious_auc, odds_line


def test_areas_and_their_strength_are_those_of_mann_and_whitney():
    rng = np.random.default_rng(0)
    labellings, scores = rng.random((5, 30)) < 0.4, rng.normal(size=(5, 30))
    for labels, score, area, strength in zip(labellings, scores, *areas(labellings, scores), strict=True):
        test = mannwhitneyu(score[labels], score[~labels], False, "greater", method="asymptotic")
        assert (area, ndtr(-strength)) == pytest.approx((roc_auc_score(labels, score), test.pvalue))


def test_sequential_p_values_are_uniform_when_there_is_nothing_to_find():
    draws = np.random.default_rng(0).random((4000, 100))
    p_values = np.array([sequential_p(each[0], each[1:], 5) for each in draws])
    for level in (0.02, 0.05, 0.25, 0.5):
        assert (p_values <= level).mean() == pytest.approx(level, abs=3 * np.sqrt(level * (1 - level) / 4000))


def test_the_interval_covers_a_high_auc_with_five_cases():
    rng, positive, true = np.random.default_rng(0), np.arange(15) < 5, ndtr(2 / np.sqrt(2))
    intervals = [cautious_auc(positive, rng.normal(2 * positive, 1)) for _ in range(300)]
    assert np.mean([each.low <= true <= each.high for each in intervals]) >= 0.94
    assert cautious_auc(positive, positive * 1.0).low < 0.8


def test_figures_at_a_cut_off_are_scikit_learns():
    positive, called = np.random.default_rng(0).random((2, 40)) < 0.4
    expected = recall_score(positive, called), recall_score(~positive, ~called), f1_score(positive, called)
    for each, value in zip(at_cut_off(positive, called).values(), expected, strict=True):
        assert each.low < each.value == pytest.approx(value)
        assert each.value < each.high


def test_the_odds_line_recovers_the_truth_and_never_runs_backwards():
    rng = np.random.default_rng(0)
    score = rng.normal(1, 2, 5000)
    positive = rng.random(5000) < expit(0.7 * score - 1.5)
    assert odds_line(positive, score) == pytest.approx((0.7, -1.5), abs=0.1)
    assert 0 < odds_line(positive, -score)[0] < 0.02


def test_a_sequential_p_value_stops_when_enough_have_done_as_well_and_is_never_0():
    shuffled = np.array([0, 5, 1, 3, 0, 9, 1, 1, 4.0])
    assert sequential_p(3, shuffled, enough=3) == 3 / 6
    assert sequential_p(5, shuffled, enough=3) == (2 + 1) / (9 + 1)
    assert sequential_p(10, shuffled, enough=3) == 1 / (9 + 1)


def newcombes_variance(area, cases, controls):
    """Hanley and McNeil's, with the mean of the two numbers in place of each."""
    others = (cases + controls) / 2 - 1
    two_cases = area / (2 - area) - area**2
    two_controls = 2 * area**2 / (1 + area) - area**2
    return (area * (1 - area) + others * (two_cases + two_controls)) / (cases * controls)


def test_each_end_of_the_cautious_interval_is_the_farther_of_newcombes_and_delongs():
    positive = np.arange(15) >= 10
    score = np.array([0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 8, 10, 12, 13, 14.0])
    area, low, high = cautious_auc(positive, score)
    delong = auc_with_interval(positive, score, np.arange(15))
    assert norm.sf(area, low, newcombes_variance(low, 5, 10) ** 0.5) == pytest.approx(0.025)
    assert (area, high) == (delong.value, delong.high)
    backwards = cautious_auc(positive, -score)
    assert backwards == pytest.approx((1 - area, 1 - high, 1 - low))


def test_the_intervals_at_a_cut_off_are_wilsons():
    positive = np.repeat([True, True, False, False], [6, 2, 3, 9])
    called = np.repeat([True, False, True, False], [6, 2, 3, 9])
    found = at_cut_off(positive, called)
    assert found["sensitivity"][1:] == pytest.approx(binomtest(6, 8).proportion_ci(method="wilson"))
    assert found["specificity"][1:] == pytest.approx(binomtest(9, 12).proportion_ci(method="wilson"))
    jaccard = [f1 / (2 - f1) for f1 in found["f1"][1:]]
    assert jaccard == pytest.approx(binomtest(6, 11).proportion_ci(method="wilson"))


def test_the_slope_of_a_few_patients_is_the_mean_of_its_posterior():
    positive = np.array([0, 0, 0, 1, 0, 0, 1, 0, 1, 1], bool)
    score = np.arange(10.0)

    def posterior(slope):
        odds = slope * score / score.std()
        intercept = brentq(lambda at: expit(at + odds).sum() - positive.sum(), -100, 100)
        return halfcauchy.pdf(slope) * bernoulli.pmf(positive, expit(intercept + odds)).prod()

    mean = quad(lambda slope: slope * posterior(slope), 0.01, 12)[0] / quad(posterior, 0.01, 12)[0]
    slope, intercept = odds_line(positive, score)
    assert slope * score.std() == pytest.approx(mean, rel=0.002)
    assert expit(intercept + slope * score).sum() == pytest.approx(positive.sum())
