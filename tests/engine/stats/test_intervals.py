import numpy as np
import pytest
from scipy.stats import binomtest, t
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.proportion import proportion_confint

from reprodesk.engine.stats.intervals import (
    Estimate,
    clustered_mean,
    clustered_share,
    clustered_slope,
    flattened,
    wilson,
)
from tests.engine.stats.visits import visits


def mean_by_statsmodels(values, groups, **options):
    return OLS(values, np.ones(len(values))).fit(cov_type="cluster", cov_kwds={"groups": groups, **options}, use_t=True)


@pytest.mark.parametrize(("successes", "trials"), [(0, 20), (1, 29), (81, 263), (7, 7)])
def test_wilsons_interval_is_scipys(successes, trials):
    expected = binomtest(successes, trials).proportion_ci(method="wilson")
    assert wilson(successes, trials) == pytest.approx((successes / trials, *expected))


def test_a_mean_by_patient_is_statsmodels():
    _, values, groups = visits(12)
    fitted = mean_by_statsmodels(values, groups)
    assert clustered_mean(values, 3 * groups + 5) == pytest.approx((fitted.params[0], *fitted.conf_int()[0]))


def test_a_slope_by_patient_is_statsmodels():
    positive, chance, groups = visits(12)
    design = np.column_stack([np.ones(30), chance])
    options = {"groups": groups, "use_correction": False}
    fitted = OLS(positive * 1.0, design).fit(cov_type="cluster", cov_kwds=options)
    expected = t.interval(0.95, 11, fitted.params[1], fitted.bse[1] * (12 / 11) ** 0.5)
    assert clustered_slope(chance, positive * 1.0, groups) == pytest.approx((fitted.params[1], *expected))


def test_a_share_by_patient_is_wilsons_on_the_rows_divided_by_the_design_effect():
    positive, _, groups = visits()
    share = positive.mean()
    worth = share * (1 - share) / mean_by_statsmodels(positive * 1.0, groups, use_correction=False).bse[0] ** 2
    assert len(set(groups)) < worth < len(groups)
    expected = proportion_confint(share * worth, worth, method="wilson")
    assert clustered_share(positive * 1.0, groups) == pytest.approx((share, *expected))


def test_rows_are_worth_no_more_than_their_number_and_with_no_spread_only_the_patients():
    groups = np.arange(20) // 2
    nearly_one_each = np.array([1, 1, *[0, 1] * 9], float)
    assert clustered_share(nearly_one_each, groups) == pytest.approx(wilson(11, 20))
    assert clustered_share(np.zeros(20), groups) == pytest.approx(wilson(0, 10))


def test_each_end_keeps_its_name():
    estimate = Estimate(0.5, 0.25, 0.75)
    assert flattened({"auc": estimate}) == {"auc": 0.5, "auc_low": 0.25, "auc_high": 0.75}
    assert estimate.text() == "0.50 (0.25 to 0.75)"
