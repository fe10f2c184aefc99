import numpy as np
import pytest
from scipy.special import expit, ndtr
from scipy.stats import mannwhitneyu
from sklearn.metrics import f1_score, recall_score, roc_auc_score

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
