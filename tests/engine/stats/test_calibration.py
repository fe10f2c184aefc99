import numpy as np
import pytest
from scipy.special import logit
from scipy.stats import norm
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from reprodesk.engine.stats.calibration import brier, calibration_bins, calibration_intercept, calibration_slope
from reprodesk.engine.stats.intervals import clustered_mean, wilson
from tests.engine.stats.visits import sandwich, visits


def last_coefficient(positive, design, groups, offset=0.0):
    """With Stata's correction for few patients."""
    estimates, covariance = sandwich(positive, design, groups, offset)
    rows, columns = design.shape
    patients = len(set(groups))
    variance = covariance[-1, -1] * patients / (patients - 1) * (rows - 1) / (rows - columns)
    return (estimates[-1], *norm.interval(0.95, estimates[-1], variance**0.5))


def test_the_brier_score_is_scikit_learns_with_an_interval_by_patient():
    positive, chance, groups = visits()
    found = brier(positive, chance, groups)
    assert found.value == pytest.approx(brier_score_loss(positive, chance))
    assert found == pytest.approx(clustered_mean(np.where(positive, 1 - chance, chance) ** 2, groups))


def test_the_slope_is_that_of_the_outcome_on_the_log_odds():
    positive, chance, groups = visits()
    design = np.column_stack([np.ones(len(chance)), logit(chance)])
    assert calibration_slope(positive, chance, groups) == pytest.approx(last_coefficient(positive, design, groups))


def test_the_intercept_is_fitted_with_the_slope_held_at_1():
    positive, chance, groups = visits()
    expected = last_coefficient(positive, np.ones((len(chance), 1)), groups, logit(chance))
    assert calibration_intercept(positive, chance, groups) == pytest.approx(expected)


def test_there_is_no_slope_of_one_chance_or_of_a_perfect_split():
    positive, chance, groups = visits()
    assert np.isnan(calibration_slope(positive, np.full(len(chance), 0.3), groups)).all()
    assert np.isnan(calibration_slope(chance > 0.5, chance, groups)).all()


@pytest.mark.parametrize(("patients", "bins"), [(40, 3), (120, 5), (400, 10)])
def test_the_bins_are_scikit_learns(patients, bins):
    positive, chance, groups = visits(patients)
    observed, expected = calibration_curve(positive, chance, n_bins=bins, strategy="quantile")
    found = calibration_bins(positive, chance, groups)
    assert [mean for mean, _ in found] == pytest.approx(expected)
    assert [share.value for _, share in found] == pytest.approx(observed)


def test_a_bins_interval_counts_patients():
    groups = np.arange(120) // 4
    found = calibration_bins(groups % 5 == 0, 0.1 + groups // 10 / 10, groups)
    assert [share for _, share in found] == [pytest.approx(wilson(2, 10))] * 3
