"""Gestation in days from dates and from lengths in mm, and the lengths to expect."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.days import days_of
from reprodesk.engine.scan.data.fields import column

EARLIEST_DAY = 21  # no pregnancy is even known before this, so a smaller number is weeks
LATEST_DAY = 70
_PERIOD_TO_OVULATION = 14


def gestation_by_sac(msd: Floats) -> Floats:
    return msd + 30


def gestation_by_embryo(crl: Floats) -> Floats:
    """Robinson's formula."""
    return 8.052 * np.sqrt(crl) + 23.73


def expected_length(name: str, gestation: Floats) -> Floats:
    """Of the sac or the embryo, as fitted to 30,416 IVF pregnancies."""
    if name == "msd":
        return 1.070 * gestation - 29.18
    return 0.011 * gestation**2 - 0.147 * gestation - 11.96


def gestation_at_length(name: str, lengths: pd.Series) -> pd.Series:
    """The day on which that length is expected."""
    if name == "msd":
        return (lengths + 29.18) / 1.070
    return (0.147 + np.sqrt(0.147**2 + 4 * 0.011 * (11.96 + lengths))) / (2 * 0.011)


def days_behind(scans: pd.DataFrame) -> pd.Series:
    """The dates less the day on which the embryo's length is expected or, with none, the sac's."""
    by_embryo, by_sac = (
        gestation_at_length(name, column(scans, name).where(column(scans, name) > 0)) for name in ("crl", "msd")
    )
    return (column(scans, "ga_lmp") - by_embryo.fillna(by_sac)).round()


def years_between(born: pd.Series, then: pd.Series) -> pd.Series:
    """Completed years. Both are written year-month-day."""
    return (_as_number(then) - _as_number(born)) // 10_000


def _as_number(dates: pd.Series) -> pd.Series:
    return dates.astype("str").str.replace("-", "").astype(float)


def day_numbers(dates: pd.Series) -> pd.Series:
    return pd.Series(days_of(dates), dates.index)


def gestation_by_dates(scans: pd.DataFrame) -> pd.Series:
    """A transfer dates a pregnancy exactly, so it comes before the last period."""
    scanned, period, transfer = (day_numbers(column(scans, f"{what}_date")) for what in ("scan", "lmp", "transfer"))
    return (scanned - transfer + column(scans, "embryo_day") + _PERIOD_TO_OVULATION).fillna(scanned - period)


def derived(scans: pd.DataFrame) -> pd.DataFrame:
    """What was not seen gives no gestation."""
    dates, sac, embryo = (column(scans, name) for name in ("ga_lmp", "msd", "crl"))
    by_sac = gestation_by_sac(sac.where(sac > 0))
    by_embryo = gestation_by_embryo(embryo.where(embryo > 0))
    found = {"ga_msd": by_sac, "ga_crl": by_embryo, "lag_msd": dates - by_sac, "lag_crl": dates - by_embryo}
    return pd.DataFrame(found).round(2).dropna(axis=1, how="all")
