"""How the chance falls to zero towards a criterion for miscarriage, whatever a learner would make of the lengths.

Training leaves out the scans that meet a criterion, so a learner sees only that larger is better. With no heartbeat it
is therefore not shown the embryo's length, nor the sac's beyond 16 mm. Those act only through a term of the log-odds,
steepness × log(1 − the share of the way to the criterion), which can only fall.
"""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.scan.data.criteria import DIAGNOSTIC_EMBRYO, DIAGNOSTIC_SAC, SUSPICIOUS_SAC, heartbeat
from reprodesk.engine.scan.data.fields import NO, column

# In mm: where each length's descent begins and ends. A healthy heart is often not seen before 2 mm.
SPANS = {"crl": (2, DIAGNOSTIC_EMBRYO), "msd": (SUSPICIOUS_SAC, DIAGNOSTIC_SAC)}
LEAST_STEEPNESS = 3.0  # so that it falls even where training had no such scan
MOST_STEEPNESS = 10.0
_NEAREST = 1e-3


def held_back(scans: pd.DataFrame) -> pd.DataFrame:
    """The scans as a learner is shown them."""
    heart = heartbeat(scans)
    still = heart == NO
    sac = column(scans, "msd")
    return scans.assign(
        crl=column(scans, "crl").mask(still, 0),
        msd=sac.mask(still & (sac > SUSPICIOUS_SAC), SUSPICIOUS_SAC),
    )


def descents(scans: pd.DataFrame) -> Floats:
    """At a steepness of 1, with a column for each of SPANS."""
    still = heartbeat(scans) == NO
    applies = {"crl": still, "msd": still & (column(scans, "crl") == 0)}
    found = []
    for name, (start, end) in SPANS.items():
        way_left = ((end - column(scans, name)) / (end - start)).clip(_NEAREST, 1)
        found.append(np.log(way_left.where(applies[name]).fillna(1)))
    return np.column_stack(found)
