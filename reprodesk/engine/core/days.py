"""Dates as numbers of days since 1970, which can be subtracted and compared."""

import datetime as dt

import numpy as np
import numpy.typing as npt
import pandas as pd

from reprodesk.engine.core.arrays import Floats

EPOCH = dt.date(1970, 1, 1)


def day_of(date: dt.date) -> int:
    return (date - EPOCH).days


def days_of(dates: npt.ArrayLike) -> Floats:
    """From dates written year-month-day, with NaN for a blank."""
    codes, distinct = pd.factorize(np.asarray(dates, object))
    days = (distinct.astype("datetime64[D]") - np.datetime64(EPOCH)) / np.timedelta64(1, "D")
    return np.append(days, np.nan)[codes]
