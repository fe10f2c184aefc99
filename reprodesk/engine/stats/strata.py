"""Comparing cases with controls only inside strata, such as sequencing runs. A stratum is a whole number a row."""

import math

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate
from reprodesk.engine.stats.permutation import areas
from reprodesk.engine.stats.small_samples import cautious_auc, score_interval


def members_of(strata: Ints) -> list[Ints]:
    return [np.flatnonzero(strata == each) for each in np.unique(strata)]


def shuffled_within(labels: Flags, strata: Ints, count: int, rng: np.random.Generator) -> Flags:
    """A row a shuffle. Every stratum keeps its number of cases."""
    labellings = np.tile(labels, (count, 1))
    for rows in members_of(strata):
        labellings[:, rows] = rng.permuted(labellings[:, rows], axis=1)
    return labellings


def pairs_within(labellings: Flags, strata: Ints) -> Ints:
    """For each labelling, how many cases can each be given a control of their own from the same stratum."""
    pairs = np.zeros(len(labellings), np.intp)
    for rows in members_of(strata):
        cases = labellings[:, rows].sum(axis=1)
        pairs += np.minimum(cases, len(rows) - cases)
    return pairs


def centred_within(values: Floats, strata: Ints) -> Floats:
    """Every stratum's rows moved to the mean of all rows."""
    groups = members_of(strata)
    if len(groups) < 2:
        return values
    overall = values.mean(axis=0)
    centred = values.copy()
    for rows in groups:
        centred[rows] += overall - values[rows].mean(axis=0)
    return centred


def areas_within(labellings: Flags, scores: Floats, strata: Ints) -> tuple[Floats, Floats]:
    """As `areas`, from pairs in the same stratum alone, with van Elteren's (1960) weights."""
    excess = np.zeros(len(labellings))
    weights = np.zeros(len(labellings))
    for rows in members_of(strata):
        cases = labellings[:, rows].sum(axis=1)
        weight = cases * (len(rows) - cases) / (len(rows) + 1)
        excess += weight * np.nan_to_num(areas(labellings[:, rows], scores[:, rows])[0] - 0.5)
        weights += weight
    weights[weights == 0] = np.nan
    return 0.5 + excess / weights, excess / np.sqrt(weights / 12)


def auc_within(positive: Flags, score: Floats, strata: Ints) -> Estimate:
    """The interval is Newcombe's (2006) score interval, with the strata's variances combined by their weights."""
    groups = members_of(strata)
    if len(groups) == 1:
        return cautious_auc(positive, score)
    area = float(areas_within(positive[None, :], score[None, :], strata)[0][0].clip(0, 1))
    if math.isnan(area):
        return UNKNOWN
    sizes = np.array([len(rows) for rows in groups])
    cases = np.array([positive[rows].sum() for rows in groups])
    return score_interval(area, sizes, cases * (sizes - cases))
