"""Rubin's rules, with Barnard and Rubin's degrees of freedom."""

from typing import NamedTuple

import numpy as np

from reprodesk.engine.core.arrays import Floats


class Pooled(NamedTuple):
    estimates: Floats
    covariance: Floats
    freedom: Floats


def pool(estimates: Floats, covariances: Floats, complete_freedom: float) -> Pooled:
    """The first axis runs over the imputations."""
    count = len(estimates)
    centred = estimates - estimates.mean(axis=0)
    between = (1 + 1 / count) * centred.T @ centred / max(1, count - 1)
    total = covariances.mean(axis=0) + between
    lost = np.diag(between) / np.diag(total)
    observed = (complete_freedom + 1) / (complete_freedom + 3) * complete_freedom * (1 - lost)
    return Pooled(estimates.mean(axis=0), total, 1 / (lost**2 / max(1, count - 1) + 1 / observed))
