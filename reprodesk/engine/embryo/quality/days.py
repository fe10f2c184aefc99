"""The periods that rates are pooled over. A day is counted from 1970, as in `core/days.py`."""

import datetime as dt
from enum import IntEnum

import numpy as np

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.days import EPOCH
from reprodesk.engine.core.language import tr

YEAR = 365.25


class Step(IntEnum):
    """In months."""

    MONTH = 1
    QUARTER = 3
    YEAR = 12


STEPS = {Step.MONTH: tr("By month"), Step.QUARTER: tr("By quarter"), Step.YEAR: tr("By year")}


def date_of(day: float) -> dt.date:
    return EPOCH + dt.timedelta(int(day))


def periods_of(days: Floats, step: Step) -> Floats:
    """Numbered from the first of 1970, with NaN for no date."""
    months = np.nan_to_num(days).astype("datetime64[D]").astype("datetime64[M]").astype(float)
    return np.where(np.isnan(days), np.nan, months // step)


def first_date(period: int, step: Step) -> dt.date:
    years, months = divmod(period * step, 12)
    return dt.date(EPOCH.year + years, months + 1, 1)


def period_name(period: int, step: Step) -> str:
    first = first_date(period, step)
    if step is Step.QUARTER:
        return tr("{year} Q{quarter}", year=str(first.year), quarter=first.month // 3 + 1)
    return f"{first:%Y-%m}" if step is Step.MONTH else str(first.year)


def dates_of(period: int, step: Step) -> tuple[dt.date, dt.date]:
    """Its first and its last."""
    return first_date(period, step), first_date(period + 1, step) - dt.timedelta(1)


def period_of(date: dt.date, step: Step) -> int:
    return ((date.year - EPOCH.year) * 12 + date.month - 1) // step
