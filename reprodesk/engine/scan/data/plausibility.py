"""Values that look like a slip: of the unit, or of the column."""

import numpy as np
import pandas as pd

from reprodesk.engine.scan.data.criteria import heartbeat
from reprodesk.engine.scan.data.fields import NO, YES, column
from reprodesk.engine.scan.data.growth import expected_length

# Before these days, a healthy sac or embryo may truly be a tenth of the size expected.
_JUDGED_FROM = {"msd": 38, "crl": 46}
_JUDGED_TO = 100
_ABOUT_A_TENTH = 0.16
_DIAGNOSTIC_CM = {"msd": 2.5, "crl": 0.7}
_ENOUGH_OF_EACH = 10
_NEARLY_ALWAYS = 0.97


def share_of_expected(scans: pd.DataFrame, name: str) -> pd.Series:
    """NaN where no length can be expected."""
    gestation = column(scans, "ga_lmp")
    judged = gestation.between(_JUDGED_FROM.get(name, np.inf), _JUDGED_TO) & (column(scans, name) > 0)
    return (column(scans, name) / expected_length(name, gestation)).where(judged)


def like_centimetres(scans: pd.DataFrame, name: str) -> pd.Series:
    """A living embryo, or its sac, that would be about the right size if it were ten times larger."""
    return (share_of_expected(scans, name) < _ABOUT_A_TENTH) & (column(scans, "fetal_heart") == YES)


def maybe_centimetres(scans: pd.DataFrame, name: str) -> pd.Series:
    """With no heartbeat so small a length may be true, but in cm it could meet a criterion for miscarriage."""
    diagnostic_in_cm = column(scans, name) >= _DIAGNOSTIC_CM[name]
    return like_centimetres(scans, name) | ((share_of_expected(scans, name) < _ABOUT_A_TENTH) & diagnostic_in_cm)


def restates_heartbeat(scans: pd.DataFrame) -> bool:
    """Whether the outcome is viability on the day of the scan. Truly, many with no heartbeat yet go on to be viable."""
    heart = heartbeat(scans)
    sides = (heart[scans["viable"] == outcome].dropna() == outcome for outcome in (YES, NO))
    return all(len(agrees) >= _ENOUGH_OF_EACH and agrees.mean() >= _NEARLY_ALWAYS for agrees in sides)
