"""How unsure a figure is that rests on several embryos: the delta method, over all that a model estimated."""

from typing import NamedTuple

import numpy as np

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.embryo.model.assessment import slopes_of
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.learners.module import Module


class Slopes(NamedTuple):
    """Of some figures, a row each. The first three have a column an embryo, and are in the log-odds of its chances."""

    viability: Floats
    receptivity: Floats
    carried: Floats
    theta: Floats  # in its log-odds
    spread: Floats  # in its log


def variance_of(model: Model, slopes: Slopes, embryos: Floats, cycles: Floats, births: Floats) -> Floats:
    """The last three are the columns of each part of the model, by figure (or once for all) and embryo."""
    fit = model.fit
    assert fit.uncertainty
    by_parameter = np.column_stack(
        [
            _summed(slopes.viability, _of_module(fit.viability, embryos)),
            _summed(slopes.receptivity, _of_module(fit.receptivity, cycles)),
            slopes.theta,
            slopes.spread,
        ]
    )
    variance = ((by_parameter @ fit.uncertainty.covariance) * by_parameter).sum(axis=1)
    if model.births:
        by_parameter = _summed(slopes.carried, births)
        variance += ((by_parameter @ model.births.covariance) * by_parameter).sum(axis=1)
    return np.asarray(variance)


def _of_module(module: Module, design: Floats) -> Floats:
    figures, embryos, width = design.shape
    return slopes_of(module, design.reshape(figures * embryos, width)).reshape(figures, embryos, -1)


def _summed(by_embryo: Floats, columns: Floats) -> Floats:
    return (by_embryo[:, None, :] @ columns)[:, 0]
