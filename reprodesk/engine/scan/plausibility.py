"""Measurements that look like a slip of the unit."""

import numpy as np
import pandas as pd

from reprodesk.engine.scan.fields import YES, column
from reprodesk.engine.scan.growth import expected_length

# Before these days, a healthy sac or embryo may truly be a tenth of the size expected.
_JUDGED_FROM = {"msd": 38, "crl": 46}
_JUDGED_TO = 100


def share_of_expected(scans: pd.DataFrame, name: str) -> pd.Series:
    """NaN where no length can be expected."""
    gestation = column(scans, "ga_lmp")
    judged = gestation.between(_JUDGED_FROM.get(name, np.inf), _JUDGED_TO) & (column(scans, name) > 0)
    return (column(scans, name) / expected_length(name, gestation)).where(judged)


def like_centimetres(scans: pd.DataFrame, name: str) -> pd.Series:
    """A living embryo, or its sac, that would be about the right size if it were ten times larger."""
    return (share_of_expected(scans, name) < 0.16) & (column(scans, "fetal_heart") == YES)
