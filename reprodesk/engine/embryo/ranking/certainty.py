"""How sure a model is of a cycle's first choice."""

import numpy as np
from scipy.special import expit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.embryo.model.assessment import Assessment

# An order is called only if it holds in this share of plausible fits, and is worth this much chance.
SURE_ENOUGH = 0.9
WORTH_CALLING = 0.01


def certainty(assessment: Assessment, rivals: Ints, first: Flags) -> tuple[Floats, Flags]:
    """For embryos in the order of their chances: how often each is the best, and whether it is too close to call.

    In each plausible fit, all those within a point of the best share the win. So a lead that is not worth calling is
    never shown as a sure one. An embryo that is placed after a beaten one is not close, however little is known of it.
    """
    chance = assessment.chance[rivals]
    close = chance[0] - chance < WORTH_CALLING
    if assessment.model.fit.uncertainty is None:
        return np.full(len(rivals), np.nan), close & (close.sum() > 1)
    if len(rivals) == 1:
        return np.ones(1), ~close
    scores, kind = assessment.plausible_scores(rivals)
    chances = expit(scores) * (chance / assessment.viability[rivals])[:, None]
    best = chances > chances.max(axis=0) - WORTH_CALLING
    beaten = (chances[first, None, :] > chances).mean(axis=2).max(axis=0)
    close |= _shared(beaten, kind) < SURE_ENOUGH
    close = np.logical_and.accumulate(close)
    return _shared((best / best.sum(axis=0)).mean(axis=1), kind), close & (close.sum() > 1)


def _shared(values: Floats, kind: Ints) -> Floats:
    """Embryos that are recorded alike get the same figure."""
    return (np.bincount(kind, values) / np.bincount(kind))[kind]
