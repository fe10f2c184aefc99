"""Values that look like a slip: of the unit, or of the column."""

import numpy as np
import pandas as pd

from reprodesk.engine.scan.data.criteria import heartbeat
from reprodesk.engine.scan.data.fields import LENGTH_IF_SEEN, NO, YES, column
from reprodesk.engine.scan.data.growth import expected_length

# Before these days, a healthy sac or embryo may truly be a tenth of the size expected.
_JUDGED_FROM = {"msd": 38, "crl": 46}
_JUDGED_TO = 100
_ABOUT_A_TENTH = 0.16
_DIAGNOSTIC_CM = {"msd": 2.5, "crl": 0.7}
_ENOUGH_OF_EACH = 10
_NEARLY_ALWAYS = 0.97
_ENOUGH_TO_JUDGE = 20
_ENOUGH_CRITERIA = 5
_LEAST_SCATTER = 0.8  # days about any curve through the lengths. True dates, even after IVF, scatter more.


def share_of_expected(scans: pd.DataFrame, name: str) -> pd.Series:
    """NaN where no length can be expected."""
    gestation = column(scans, "ga_lmp")
    judged = gestation.between(_JUDGED_FROM.get(name, np.inf), _JUDGED_TO) & (column(scans, name) > 0)
    return (column(scans, name) / expected_length(name, gestation)).where(judged)


def like_centimetres(scans: pd.DataFrame, name: str) -> pd.Series:
    """A living embryo, or its sac, that would be about the right size if it were ten times larger."""
    return (share_of_expected(scans, name) < _ABOUT_A_TENTH) & (heartbeat(scans) == YES)


def maybe_centimetres(scans: pd.DataFrame, name: str) -> pd.Series:
    """With no heartbeat so small a length may be true, but in cm it could meet a criterion for miscarriage."""
    diagnostic_in_cm = column(scans, name) >= _DIAGNOSTIC_CM[name]
    return like_centimetres(scans, name) | ((share_of_expected(scans, name) < _ABOUT_A_TENTH) & diagnostic_in_cm)


def length_contradicts(scans: pd.DataFrame, seen: str) -> pd.Series:
    """Measured but not seen, or seen with a length of 0. `seen` is a key of LENGTH_IF_SEEN."""
    length = column(scans, LENGTH_IF_SEEN[seen])
    return ((column(scans, seen) == NO) & (length > 0)) | ((column(scans, seen) == YES) & (length == 0))


def restates_heartbeat(scans: pd.DataFrame) -> bool:
    """Whether the outcome is viability on the day of the scan. Truly, many with no heartbeat yet go on to be viable."""
    heart = heartbeat(scans)
    sides = (heart[scans["viable"] == outcome].dropna() == outcome for outcome in (YES, NO))
    return all(len(agrees) >= _ENOUGH_OF_EACH and agrees.mean() >= _NEARLY_ALWAYS for agrees in sides)


def looks_reversed(scans: pd.DataFrame, criterion_met: pd.Series) -> bool:
    """Whether the outcomes say that most embryos with a heartbeat were lost, or that most diagnosed losses were not."""
    viable = scans["viable"].map({YES: 1.0, NO: 0.0}).astype(float)
    beating = viable[heartbeat(scans) == YES].dropna()
    diagnosed = viable[criterion_met].dropna()
    if len(beating) >= _ENOUGH_TO_JUDGE and beating.mean() < 0.5:
        return True
    return bool(len(diagnosed) >= _ENOUGH_CRITERIA and diagnosed.mean() > 0.5)


def dated_by_length(scans: pd.DataFrame) -> bool:
    """Whether the gestation is a function of the embryo's length, by whichever formula."""
    known = pd.DataFrame({"days": column(scans, "ga_lmp"), "crl": column(scans, "crl")}).dropna()
    known = known[(known["crl"] > 0) & (known["days"] <= _JUDGED_TO)]
    if len(known) < _ENOUGH_TO_JUDGE or known.nunique().min() < _ENOUGH_OF_EACH:
        return False
    size = np.sqrt(known["crl"])
    return bool((known["days"] - np.polynomial.Polynomial.fit(size, known["days"], 2)(size)).std() < _LEAST_SCATTER)
