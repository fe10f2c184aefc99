import numpy as np
import pytest
import statsmodels.api as sm

from reprodesk.engine.stats.intervals import clustered_slope


def test_the_clustered_slope_is_that_of_statsmodels():
    rng = np.random.default_rng(0)
    groups = rng.integers(80, size=400)
    x, y = rng.normal(size=(2, 400)) + rng.normal(size=(2, 80))[:, groups]
    fitted = sm.OLS(y, sm.add_constant(x)).fit(cov_type="cluster", cov_kwds={"groups": groups}, use_t=True)
    assert clustered_slope(x, y, groups) == pytest.approx([fitted.params[1], *fitted.conf_int()[1]], abs=5e-4)
