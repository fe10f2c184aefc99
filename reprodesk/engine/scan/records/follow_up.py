"""The pregnancies whose outcome is not known yet, and which of those are due."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import column
from reprodesk.engine.scan.data.growth import day_numbers
from reprodesk.engine.scan.records import keys

FIRST_DAY_KNOWN = 77  # 11+0 weeks
LAST_DAY_OPEN = 98  # 14+0 weeks
_LEAST_DAYS_AT_A_SCAN = 35
_ECTOPIC = tr("Recorded as an ectopic pregnancy")
_CRITERION = tr("Meets a criterion for miscarriage")
GRAVE = (_ECTOPIC, _CRITERION)  # of the reasons why an outcome is due


def gestations_on(cohort: Cohort, date: str) -> pd.Series:
    """For each pregnancy, from its last scan that has both a date and a gestation."""
    began = day_numbers(column(cohort.scans, "scan_date")) - column(cohort.scans, "ga_lmp")
    return day_numbers(pd.Series([date]))[0] - began.groupby(cohort.pregnancies).last()


def awaited(cohort: Cohort, today: str) -> pd.DataFrame:
    """A row a pregnancy: the `ids` of its last scan, that scan's `date`, its `gestation` today, and `why` it is `due`.

    Those that are due come first, and the furthest on first among them.
    """
    scans = cohort.scans
    last = np.flatnonzero(np.diff(cohort.pregnancies, append=-1) != 0)
    dates = column(scans, "scan_date").iloc[last].reset_index(drop=True)
    gestation = gestations_on(cohort, today)
    at_least = gestation.fillna(day_numbers(pd.Series([today]))[0] - day_numbers(dates) + _LEAST_DAYS_AT_A_SCAN)
    reasons = {
        _ECTOPIC: cohort.ectopic[last],
        _CRITERION: (cohort.criteria != "").to_numpy()[last] & ~cohort.multiple[last],
        tr("Past 11 weeks"): at_least >= FIRST_DAY_KNOWN,
        tr("No scan date, so it may be due"): at_least.isna(),
    }
    why = np.select(list(reasons.values()), list(reasons), "")
    ids = pd.Series(keys.ids_of(scans.iloc[last]), dtype=object)
    table = pd.DataFrame({"ids": ids, "date": dates, "gestation": gestation, "why": why, "due": why != ""})
    table = table[scans["viable"].groupby(cohort.pregnancies).count() == 0]
    return table.sort_values(["due", "gestation"], ascending=False, kind="stable").reset_index(drop=True)
