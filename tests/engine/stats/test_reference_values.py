import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from reprodesk.engine.stats.calibration import brier, calibration_intercept, calibration_slope
from reprodesk.engine.stats.discrimination import auc, auc_with_interval, compare_aucs, roc_band
from reprodesk.engine.stats.intervals import clustered_mean, clustered_share, wilson
from reprodesk.engine.stats.splits import folds_by_group


def test_delong_matches_proc(shared):
    rows = pd.read_csv(shared / "data/statistics/aSAH.csv")
    poor, each = (rows["outcome"] == "Poor").to_numpy(), np.arange(len(rows))
    expected = (0.611957994579946, 0.501244999271703, 0.722670989888189)
    assert auc_with_interval(poor, rows["ndka"].to_numpy(), each) == pytest.approx(expected)
    assert compare_aucs(poor, rows["wfns"].to_numpy(), rows["s100b"].to_numpy(), each)[1] == pytest.approx(
        0.0271757822291882
    )


def test_calibration_matches_the_adnex_figures(shared):
    rows = pd.read_csv(shared / "data/statistics/adnex.txt", sep=" ")
    judged = rows["Outcome1"].to_numpy() == 1, rows["pmalwo"].to_numpy(), np.arange(len(rows))
    found = [measure(*judged).value for measure in (auc_with_interval, brier, calibration_intercept, calibration_slope)]
    assert found == pytest.approx([0.911385, 0.132565, 0.809578, 0.933824], abs=2e-6)


def test_wilson_matches_newcombe_1998():
    assert wilson(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)


def scored(size=300):
    rng = np.random.default_rng(0)
    positive = rng.random(size) < 0.3
    return positive, (positive + rng.normal(size=size)).round(1), np.arange(size)


def test_the_area_and_the_curve_agree_with_scikit_learn_under_ties():
    positive, score, groups = scored()
    rates = np.linspace(0, 1, 2001)
    curve, low, high = roc_band(positive, score, groups, rates)
    assert auc(positive, score) == pytest.approx(roc_auc_score(positive, score))
    assert np.trapezoid(curve, rates) == pytest.approx(roc_auc_score(positive, score), abs=1e-3)
    assert low[400] < curve[400] < high[400]


def test_repeating_each_patients_row_narrows_no_interval():
    once = scored()
    positive, score, groups = (np.tile(each, 5) for each in once)
    assert auc_with_interval(positive, score, groups) == pytest.approx(auc_with_interval(*once))
    assert clustered_mean(score, groups) == pytest.approx(clustered_mean(*once[1:]))
    assert clustered_share(positive * 1.0, groups) == pytest.approx(wilson(once[0].sum(), 300))


def test_folds_keep_a_patient_whole_and_share_out_the_successes():
    rng = np.random.default_rng(0)
    groups = np.unique(rng.integers(0, 200, 500), return_inverse=True)[1]
    outcome = (rng.random(500) < 0.2).astype(float)
    folds = folds_by_group(groups, outcome, 5, rng)
    assert pd.Series(folds).groupby(groups).nunique().max() == 1
    # Dealt out in the order of their successes, no fold can lead another by more than one patient's.
    assert np.ptp(np.bincount(folds, outcome)) <= np.bincount(groups, outcome).max()
