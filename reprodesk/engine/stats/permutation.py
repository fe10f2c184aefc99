"""Permutation tests of the area under the ROC curve."""

import numpy as np
import scipy

from reprodesk.engine.core.arrays import Flags, Floats


def areas(labellings: Flags, scores: Floats) -> tuple[Floats, Floats]:
    """Each row's AUC, and how many standard errors of a coin toss it is above 0.5. NaN without both classes."""
    cases = labellings.sum(axis=1)
    pairs = np.where((cases > 0) & (cases < labellings.shape[1]), cases * (labellings.shape[1] - cases), np.nan)
    ranks = scipy.stats.rankdata(scores.round(11), axis=1)  # rounding error must not break a tie
    area = ((ranks * labellings).sum(axis=1) - cases * (cases + 1) / 2) / pairs
    return area, (area - 0.5) / np.sqrt((labellings.shape[1] + 1) / (12 * pairs))


def sequential_p(observed: float, shuffled: Floats, enough: int) -> float:
    """Besag and Clifford's (1991) p value, which stays exact if shuffling stops once `enough` have done as well."""
    as_good = np.flatnonzero(shuffled >= observed - 1e-12)
    if len(as_good) >= enough:
        return enough / (int(as_good[enough - 1]) + 1)
    return (len(as_good) + 1) / (len(shuffled) + 1)
