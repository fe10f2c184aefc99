"""Rows with no ID that are copies of one another. A model tested on a copy of what it learned looks too good."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats, Ints

_MOST_MIXED = 0.75  # of what chance alone would give


def originals(before_the_outcome: pd.DataFrame, success: Floats) -> Ints:
    """For each row, the first that it is a copy of, or else itself. `success` is 1, 0, or NaN while not known.

    In a register of a few banded columns, strangers' rows are alike too. Those differ in their outcome as often as any
    rows do, which copies never do.
    """
    kinds = pd.factorize(pd.util.hash_pandas_object(before_the_outcome, index=False))[0]
    if _alike_by_chance(kinds, success):
        return np.arange(len(kinds))
    return np.unique(kinds, return_index=True)[1][kinds]


def _alike_by_chance(kinds: Ints, success: Floats) -> bool:
    outcomes = pd.Series(success).groupby(kinds).agg(["count", "sum"])
    repeated = outcomes[outcomes["count"] > 1]
    if repeated.empty:
        return False
    rate = outcomes["sum"].sum() / outcomes["count"].sum()
    expected = (1 - rate ** repeated["count"] - (1 - rate) ** repeated["count"]).sum()
    mixed = ((repeated["sum"] > 0) & (repeated["sum"] < repeated["count"])).sum()
    return bool(mixed > _MOST_MIXED * expected)
