import datetime as dt

import numpy as np
import pandas as pd

from reprodesk.engine.core.days import day_of, days_of


def test_dates_become_days_since_1970_and_blanks_stay_blank():
    dates = pd.Series(["1970-01-02", None, "2000-03-01", "1969-12-31", "2000-03-01 18:30"], dtype="str")
    np.testing.assert_array_equal(days_of(dates), [1, np.nan, 11017, -1, 11017])
    assert day_of(dt.date(2000, 3, 1)) == 11017


def test_a_column_with_no_date_gives_only_blanks():
    assert np.isnan(days_of(pd.Series([np.nan, np.nan]))).tolist() == [True, True]
    assert len(days_of([])) == 0
