"""Ploidy as one more source: seen wherever there is a biopsy, and hidden for an untested embryo.

An embryo is viable if it is euploid, and able to implant if euploid. Both parts read the same columns. Good looks are
taken to do about the same for each, so biopsies teach the order of embryos that were never tested.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import EMBRYO, YES
from reprodesk.engine.embryo.data.tables import holds
from reprodesk.engine.embryo.model import priors
from reprodesk.engine.embryo.model.grade_order import directions
from reprodesk.engine.embryo.model.sides import Side
from reprodesk.engine.learners.bernoulli import Bernoulli
from reprodesk.engine.learners.bounded import Bounds
from reprodesk.engine.learners.shrinkage import Component, fit_shrunk

_NOT_SHARED = ("age", "euploid")
_DIFFERENCE = 0.6  # between the two parts' effects, as a share of the width of what they have in common
_AGE_STRETCH = 2.0  # labs call ploidy differently, and age is what it depends on most
# How far an untested embryo may do better or worse than a tested one's result implies, in each part. Mosaic
# embryos and wrong results help it, and a biopsy may cost something.
_TESTING_WIDTH = 0.3


def biopsy_likelihood(side: Side, biopsies: pd.DataFrame) -> Bernoulli:
    """Here the column that marks a tested embryo is the same for all, whatever the result."""
    return Bernoulli(side.design(biopsies.assign(euploid=YES)), holds(biopsies, "pgt", "euploid"))


def prior_of_ploidy(side: Side) -> Floats:
    mean = side.prior_mean(0, priors.PLOIDY)
    of_age = side.encoder.columns_of("age")
    mean[0] = priors.EUPLOID_WHEN_YOUNG + mean[1:][of_age] @ side.centre[of_age] if of_age.any() else 0
    return mean


def components_of_both(side: Side) -> Iterator[Component]:
    """Over the parameters of ploidy, and then those of the ability to implant."""
    for each in _of_looks(side):
        yield Component(np.vstack([each.directions, each.directions]), each.width, each.family)
    apart = np.hstack([each.directions * each.width for each in _of_looks(side)])
    yield Component(np.vstack([apart, -apart]), _DIFFERENCE)
    for each in _of_each_part(side, _AGE_STRETCH):
        yield Component(np.vstack([each.directions, np.zeros_like(each.directions)]), each.width)
    for each in _of_each_part(side, 1):
        yield Component(np.vstack([np.zeros_like(each.directions), each.directions]), each.width)


def _of_looks(side: Side) -> list[Component]:
    own = side.own_effects(EMBRYO, set(side.encoder.names) - set(_NOT_SHARED))
    return [*side.known_effects(), *(replace(each, width=each.width * priors.SHARE_IN_EACH_PART) for each in own)]


def _of_each_part(side: Side, age_stretch: float) -> Iterator[Component]:
    yield Component(np.eye(side.width)[:, :1], 1.0)
    yield Component(side.along("euploid"), _TESTING_WIDTH)
    for each in side.own_effects(EMBRYO, ["age"]):
        yield Component(each.directions, 2 * each.width * age_stretch)


def chances_from_biopsies_alone(side: Side, biopsies: pd.DataFrame, others: pd.DataFrame, job: Job) -> Floats:
    """That each of `others` is euploid, by that part of the model when no transfer has a say in it."""
    mean = prior_of_ploidy(side)
    components = [*_of_looks(side), *_of_each_part(side, _AGE_STRETCH)]
    bounds = Bounds.by_direction(np.append(0, directions(side.encoder)))
    fitted = fit_shrunk(biopsy_likelihood(side, biopsies), mean, components, job, bounds)
    return side.linear(fitted.estimate).probability(side.design(others.assign(euploid=YES))[:, 1:] + side.centre)
