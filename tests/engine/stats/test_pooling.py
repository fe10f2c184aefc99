import numpy as np
import pytest

from reprodesk.engine.stats.pooling import pool


def test_rubins_rules_match_the_worked_example_of_mice():
    pooled = pool(np.array([[-1.5457], [-1.428]]), np.array([[[0.9723**2]], [[1.041**2]]]), complete_freedom=25 - 2)
    assert [each.item() for each in pooled] == pytest.approx([-1.48685, 1.024914, 20.97025], abs=1e-5)


def test_many_coefficients_are_pooled_by_barnard_and_rubins_formulas():
    estimates = np.random.default_rng(0).normal(size=(5, 2))
    covariances = np.array([[1, 0.3], [0.3, 2]]) * np.arange(1, 6)[:, None, None]
    between = np.cov(estimates.T)
    total = covariances.mean(axis=0) + 1.2 * between
    ratio = 1.2 * np.diag(between) / np.diag(covariances.mean(axis=0))
    of_large_samples = 4 * (1 + 1 / ratio) ** 2
    observed = 31 / 33 * 30 / (1 + ratio)
    pooled = pool(estimates, covariances, complete_freedom=30)
    assert pooled.estimates == pytest.approx(estimates.mean(axis=0))
    assert pooled.covariance == pytest.approx(total)
    assert pooled.freedom == pytest.approx(of_large_samples * observed / (of_large_samples + observed))
