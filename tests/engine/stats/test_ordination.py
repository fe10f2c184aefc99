"""With Euclidean distances, each of these is a method that other libraries have."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import f_oneway, permutation_test
from sklearn.decomposition import PCA
from statsmodels.regression.linear_model import OLS

from reprodesk.engine.stats.ordination import SHUFFLES, distances_to_centre, permanova, principal_coordinates

POINTS = np.random.default_rng(0).normal(size=(24, 4)) * [3, 2, 1, 1]
DISTANCES = cdist(POINTS, POINTS)
POSITIVE = np.arange(24) % 3 == 0


def on_a_line(values, positive, batches):
    return permanova(np.abs(values[:, None] - values), positive, batches, np.random.default_rng(0))


def test_principal_coordinates_are_principal_components():
    components = PCA(2).fit(POINTS)
    places, shares = principal_coordinates(DISTANCES)
    assert np.abs(places) == pytest.approx(np.abs(components.transform(POINTS)))
    assert shares == pytest.approx(components.explained_variance_ratio_)


def test_the_distance_to_the_centre_is_to_the_mean_of_her_own_group():
    centres = np.where(POSITIVE[:, None], POINTS[POSITIVE].mean(axis=0), POINTS[~POSITIVE].mean(axis=0))
    assert distances_to_centre(DISTANCES, POSITIVE) == pytest.approx(np.linalg.norm(POINTS - centres, axis=1))


def test_permanova_after_batches_has_the_sums_of_squares_of_a_regression():
    batches = np.repeat([0, 1, 2], [4, 8, 12])
    values = POINTS[:, 0] + 3 * batches + 2 * POSITIVE
    without = OLS(values, np.eye(3)[batches]).fit()
    whole = OLS(values, np.column_stack([POSITIVE, np.eye(3)[batches]])).fit()
    found = on_a_line(values, POSITIVE, batches)
    assert found.pseudo_f == pytest.approx(whole.tvalues[0] ** 2)
    assert found.r_squared == pytest.approx((without.ssr - whole.ssr) / whole.centered_tss)


def test_its_p_value_is_that_of_every_possible_split():
    values = np.array([1.0, 4, 6, 7, 9, 0, 2, 2.5, 3, 5])
    exact = permutation_test(
        (values[:5], values[5:]), lambda *groups, axis: f_oneway(*groups, axis=axis).statistic, alternative="greater"
    ).pvalue
    found = on_a_line(values, np.arange(10) < 5, np.zeros(10, int))
    assert found.p_value == pytest.approx(exact, abs=5 * (exact * (1 - exact) / SHUFFLES) ** 0.5)


def test_the_real_split_counts_among_the_shuffles():
    positive = np.arange(40) < 20
    assert on_a_line(np.arange(40.0), positive, np.zeros(40, int)).p_value == 1 / (SHUFFLES + 1)


def test_only_splits_inside_batches_compete():
    """The one mixed batch is a pair, and turning it round explains as much."""
    batches = np.repeat([0, 1, 2], [2, 10, 10])
    positive = np.array([True, False, *[True] * 10, *[False] * 10])
    assert on_a_line(10.0 * positive + POINTS[:22, 2], positive, batches).p_value == 1
