from itertools import permutations

import lightgbm
import numpy as np
import pytest
from scipy.special import expit

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.learners.attribution import correlated_transform, in_probability, tilted, tree_shares
from reprodesk.engine.learners.trees import Trees


def shapley(worth, players):
    """By every order of the players."""
    values = np.zeros(players)
    for order in (orders := list(permutations(range(players)))):
        for place, player in enumerate(order):
            values[player] += worth(list(order[: place + 1])) - worth(list(order[:place]))
    return values / len(orders)


@pytest.fixture(scope="module")
def boosted():
    """One-decimal inputs; gaps that tell in one column, and in the new rows gaps in all."""
    rng = np.random.default_rng(0)
    x, new = rng.normal(size=(2, 400, 3)).round(1).astype(np.float32).astype(float)
    positive = rng.random(400) < expit(x[:, 0] * x[:, 1] + x[:, 2])
    x[rng.random(400) < 0.4 * positive, 0] = np.nan
    new[rng.random(new.shape) < 0.25] = np.nan
    booster = lightgbm.train(
        {"objective": "binary", "num_leaves": 6, "verbosity": -1}, lightgbm.Dataset(x, positive), 25
    )
    return booster, Trees.from_arrays(Trees.from_lightgbm(booster.dump_model()).to_arrays()), new


def test_trees_send_gaps_where_lightgbm_does(boosted):
    booster, trees, new = boosted
    np.testing.assert_allclose(trees.probability(new), booster.predict(new), atol=1e-12)
    expected = booster.predict(new, pred_contrib=True)[:, :-1]
    np.testing.assert_allclose(trees.interactions(new, Job()).sum(axis=2), expected, atol=1e-6)


@pytest.mark.parametrize(("rows", "references"), [(2, 6), (6, 2)])
def test_tree_shares_with_gaps_match_brute_force(boosted, rows, references):
    booster, trees, new = boosted
    design, background = new[np.isnan(new).any(axis=1)][:rows], np.nan_to_num(new[-references:], nan=0.5)
    found = tree_shares(trees, design, background, Job())
    for row, reference in np.ndindex(rows, references):

        def worth(known, row=design[row], reference=background[reference]):
            return booster.predict([np.where(np.isin(range(3), known), row, reference)], raw_score=True)[0]

        np.testing.assert_allclose(found[row, reference], shapley(worth, 3), atol=1e-6)


def test_correlated_shares_match_brute_force():
    covariance = np.array([[4, 1.6, 0.3], [1.6, 1, 0.1], [0.3, 0.1, 2]])
    coefficients, row = np.array([1, 0, -0.5]), np.array([2, 1.5, -1])

    def worth(known):
        return coefficients @ covariance[:, known] @ np.linalg.solve(covariance[np.ix_(known, known)], row[known])

    found = correlated_transform(coefficients, covariance) @ row
    np.testing.assert_allclose(found, shapley(worth, 3), atol=0.03)
    assert found.sum() == pytest.approx(coefficients @ row, abs=1e-9)


def test_weights_lean_to_a_baseline_only_if_it_is_within_reach():
    weights, chances = np.array([0.2, 0.5, 0.3]), np.array([0.4, 0.9, 0.99])
    assert tilted(weights, chances, 0.85) @ chances == pytest.approx(0.85, abs=1e-12)
    assert tilted(weights, chances, 0.3) == pytest.approx(weights)


def test_shares_of_log_odds_become_shares_of_chance():
    """From even odds to 3 to 1, and from even odds back to even odds, where the curve's slope is a quarter."""
    shares = np.log([[9, 1 / 3], [2, 1 / 2]])
    found = in_probability(shares, 0.0, np.log([3, 1]))
    np.testing.assert_allclose(found, [[0.5, -0.25], [np.log(2) / 4, -np.log(2) / 4]], atol=1e-12)


def test_rounding_is_spread_over_what_moved():
    found = in_probability(np.array([[1.00001, 0]]), 0.0, np.ones(1))
    np.testing.assert_allclose(found, [[expit(1) - 0.5, 0]], rtol=0, atol=1e-14)


@pytest.mark.parametrize("share", [0.999, np.nan])
def test_shares_that_do_not_add_up_are_never_shown(share):
    with pytest.raises(ArithmeticError):
        in_probability(np.array([[share, 0]]), 0.0, np.ones(1))
