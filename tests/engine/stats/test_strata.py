import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

from reprodesk.engine.stats import strata
from tests.engine.stats.test_small_samples import newcombes_variance

BATCHES = np.repeat([0, 1, 2], [12, 30, 5])
POSITIVE = np.concatenate([np.arange(12) < 3, np.arange(30) < 18, np.ones(5, bool)])
SCORE = np.random.default_rng(0).normal(size=47) + 10 * BATCHES + POSITIVE
WEIGHTS = np.array([3 * 9 / 13, 18 * 12 / 31])  # van Elteren's
WEIGHTS /= WEIGHTS.sum()


def test_the_area_is_the_weighted_mean_of_the_batches_own():
    own = [roc_auc_score(POSITIVE[each == BATCHES], SCORE[each == BATCHES]) for each in (0, 1)]
    [area], [strength] = strata.areas_within(POSITIVE[None, :], SCORE[None, :], BATCHES)
    assert area == pytest.approx(WEIGHTS @ own)
    by_luck = np.array([13 / (12 * 3 * 9), 31 / (12 * 18 * 12)])  # the variance of each area, by Mann and Whitney
    assert strength == pytest.approx((area - 0.5) / (WEIGHTS**2 @ by_luck) ** 0.5)


def test_each_end_of_its_interval_is_where_the_score_test_just_rejects():
    area, low, high = strata.auc_within(POSITIVE, SCORE, BATCHES)
    for end, tail in ((low, 0.975), (high, 0.025)):
        variance = WEIGHTS**2 @ [newcombes_variance(end, 3, 9), newcombes_variance(end, 18, 12)]
        assert norm.cdf(area, end, variance**0.5) == pytest.approx(tail)


def test_batches_of_one_diagnosis_give_no_area():
    assert np.isnan(strata.auc_within(BATCHES == 1, SCORE, BATCHES)).all()


def test_a_shuffle_keeps_each_batchs_cases_and_favours_nobody():
    shuffles = strata.shuffled_within(POSITIVE, BATCHES, 4000, np.random.default_rng(0))
    assert (shuffles @ np.eye(3)[BATCHES] == [3, 18, 5]).all()
    assert shuffles.mean(axis=0) == pytest.approx(np.array([3 / 12, 18 / 30, 1])[BATCHES], abs=0.05)  # 6 errors


def test_pairs_are_counted_inside_batches():
    assert strata.pairs_within(np.array([POSITIVE, BATCHES == 1]), BATCHES).tolist() == [3 + 12, 0]


def test_centring_moves_every_batch_to_the_common_mean():
    expected = SCORE - pd.Series(SCORE).groupby(BATCHES).transform("mean").to_numpy() + SCORE.mean()
    assert strata.centred_within(SCORE, BATCHES) == pytest.approx(expected)
