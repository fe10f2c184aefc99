"""Splits that keep each patient whole."""

import numpy as np

from reprodesk.engine.core.arrays import Floats, Ints


def folds_by_group(groups: Ints, outcome: Floats, folds: int, rng: np.random.Generator) -> Ints:
    """Each row's fold. Patients are dealt out in order of their successes, so that folds are alike.

    An outcome of NaN is not known.
    """
    known = ~np.isnan(outcome)
    rows, successes = np.bincount(groups, known), np.bincount(groups, np.where(known, outcome, 0))
    order = np.lexsort((rng.random(len(rows)), rows, successes))
    fold = np.empty(len(rows), np.intp)
    fold[order] = np.arange(len(rows)) % folds
    return fold[groups]
