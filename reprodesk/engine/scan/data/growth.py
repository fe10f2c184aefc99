"""Gestation in days from dates and from lengths in mm, and the lengths to expect."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.scan.data.fields import column

EARLIEST_DAY = 21  # no pregnancy is even known before this, so a smaller number is weeks
LATEST_DAY = 70
EXPECTED_FROM, EXPECTED_TO = 42, 70  # where the expected lengths hold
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


def day_numbers(dates: pd.Series) -> pd.Series:
    return (pd.to_datetime(dates, format="%Y-%m-%d") - pd.Timestamp(0)).dt.days.astype(float)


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
