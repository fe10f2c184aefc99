"""Which embryos may be proposed at all, and which come first whatever a model says."""

import numpy as np
import pandas as pd

from reprodesk.engine.arrays import Flags, Ints
from reprodesk.engine.embryo.cohort import column

_BARRING_STATUS = {"transferred": "already transferred", "arrested": "arrested", "discarded": "discarded"}
_BARRING_PGT = {"aneuploid": "aneuploid on PGT", "affected": "affected on PGT"}
_PRECEDENCE = {"euploid": 0, "mosaic": 2}
_UNTESTED = 1


def reason_barred(rows: pd.DataFrame, look_back: bool) -> pd.Series:
    """Why each embryo is not a candidate, or a blank. Looking back undoes what followed the choice."""
    by_pgt = column(rows, "pgt").astype(object).map(_BARRING_PGT).astype(object)
    if look_back:
        return by_pgt.mask(by_pgt.isna() & (column(rows, "status") == "arrested"), "arrested")
    return by_pgt.fillna(column(rows, "status").astype(object).map(_BARRING_STATUS))


def precedence(rows: pd.DataFrame) -> Ints:
    """Euploid before untested before mosaic, with 0 first."""
    return column(rows, "pgt").astype(object).map(_PRECEDENCE).fillna(_UNTESTED).to_numpy(np.intp)


def tested(rows: pd.DataFrame) -> Flags:
    """Embryos whose PGT result changes their chance in a way that the model has not learned."""
    return column(rows, "pgt").isin([*_PRECEDENCE, *_BARRING_PGT]).to_numpy()
