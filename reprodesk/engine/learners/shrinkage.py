"""Maximum likelihood under a normal prior whose widths the data chooses (empirical Bayes)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import scipy
from scipy.special import softmax

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.bounded import UNBOUNDED, Bounds

_ROUNDS = 3
_MOST_STEPS = 100
_SWEEPS = 6
_SETTLED_SHARE = 1e-7  # of the log posterior, so that the number of steps does not grow with the data
_HELD = 1e10
_LOG_STRETCHES = np.linspace(-3.5, 3.5, 36)
# On the log scale: how far one component's width may stray from its family's, and a family's from its own.
_COMPONENT_SPREAD = 1.0
_FAMILY_SPREAD = 0.4


class Likelihood(Protocol):
    def value(self, parameters: Floats) -> float: ...

    def gradient_and_information(self, parameters: Floats) -> tuple[Floats, Floats]: ...


@dataclass(frozen=True)
class Component:
    """One way for parameters to leave their prior mean: along `directions`, by about `width`."""

    directions: Floats  # a row a parameter
    width: float
    family: str | None = None  # widths in a family learn from each other; with no family, it is fixed


@dataclass(frozen=True, eq=False)
class Shrunk:
    """The posterior's mode and covariance (Laplace's approximation), and the prior that the data chose."""

    estimate: Floats
    covariance: Floats
    prior_mean: Floats
    prior_precision: Floats
    bounds: Bounds

    def profile_of_last(self, likelihood: Likelihood, values: Floats, job: Job) -> Floats:
        """The best log posterior with the last parameter held at each of `values`, free of its own prior."""
        precision = self.prior_precision.copy()
        estimate = self.estimate.copy()
        heights = np.empty(len(values))
        precision[-1, -1] = _HELD
        for index in np.argsort(-values, kind="stable"):
            job.report(tr("Profiling"), 1 - (index + 1) / len(values))
            mean = np.append(self.prior_mean[:-1], values[index])
            estimate[-1] = values[index]
            estimate = _mode(likelihood, mean, precision, self.bounds, estimate, job, settled=1e-2)[0]
            heights[index] = likelihood.value(estimate) - (estimate - mean) @ precision @ (estimate - mean) / 2
        return heights


def fit_shrunk(
    likelihood: Likelihood, mean: Floats, components: Sequence[Component], job: Job, bounds: Bounds = UNBOUNDED
) -> Shrunk:
    """`mean` is within the bounds. They hold the estimate, and do not narrow its covariance."""
    directions = np.hstack([each.directions * each.width for each in components])
    owner = np.repeat(np.arange(len(components)), [each.directions.shape[1] for each in components])
    variances = np.ones(len(components))  # as multiples of each squared width
    estimate = mean
    for finished in range(_ROUNDS + 1):
        job.report(tr("Fitting"), finished / (_ROUNDS + 1))
        root = directions * np.sqrt(variances)[owner]
        precision = _inverse(root @ root.T)
        estimate, gradient, information = _mode(likelihood, mean, precision, bounds, estimate, job)
        if finished < _ROUNDS:
            pull = gradient + information @ (estimate - mean)
            curvature = directions.T @ information @ directions
            variances = _learn_variances(components, owner, curvature, directions.T @ pull, variances, job)
    return Shrunk(estimate, _inverse(information + precision), mean, precision, bounds)


def _inverse(matrix: Floats) -> Floats:
    return scipy.linalg.cho_solve(scipy.linalg.cho_factor(matrix), np.eye(len(matrix)))


def _mode(
    likelihood: Likelihood,
    mean: Floats,
    precision: Floats,
    bounds: Bounds,
    estimate: Floats,
    job: Job,
    settled: float | None = None,
) -> tuple[Floats, Floats, Floats]:
    """Fisher scoring, halving any step that does not climb."""

    def height(parameters: Floats) -> float:
        job.check()
        return likelihood.value(parameters) - float((parameters - mean) @ precision @ (parameters - mean)) / 2

    reached = height(estimate)
    for _ in range(_MOST_STEPS):
        gradient, information = likelihood.gradient_and_information(estimate)
        slope = gradient - precision @ (estimate - mean)
        step = bounds.step(estimate, slope, information + precision)
        if slope @ step < (settled or _SETTLED_SHARE * abs(reached)):
            break
        step = step / max(1, np.abs(step).max())
        while not (tried := height(estimate + step)) >= reached and np.abs(step).max() > 1e-9:
            step = step / 2
        estimate = bounds.clip(estimate + step)
        reached = tried
    return estimate, gradient, information


def _learn_variances(
    components: Sequence[Component], owner: Ints, curvature: Floats, push: Floats, variances: Floats, job: Job
) -> Floats:
    """Expectation propagation over the widths, with the likelihood taken as normal.

    Each component gets the one variance that leaves it as far from its prior mean, in mean square, as
    averaging over all widths would. Picking the likeliest width instead makes intervals too narrow.
    """
    families = np.array([each.family or "" for each in components])
    free = np.flatnonzero(families != "")
    grid = np.exp(2 * _LOG_STRETCHES)
    for _ in range(_SWEEPS):
        job.check()
        covariance = _inverse(curvature + np.diag(1 / variances[owner]))
        centre = covariance @ push
        evidence, mean_square = np.zeros((2, len(components), len(grid)))
        for index in free:
            # What the data says of this component alone, along the axes on which that is independent.
            own = np.flatnonzero(owner == index)
            spread, axes = np.linalg.eigh(covariance[np.ix_(own, own)])
            strength = np.maximum(1 / spread - 1 / variances[index], 0)[:, None]
            lean = (axes.T @ centre[own] / spread)[:, None]
            left = 1 / (strength + 1 / grid)
            evidence[index] = (lean**2 * left + np.log(left / grid)).sum(axis=0) / 2
            mean_square[index] = ((lean * left) ** 2 + left).sum(axis=0)
        variances = variances.copy()
        for family in np.unique(families[free]):
            members = np.flatnonzero(families == family)
            for index, weights in zip(members, _width_posteriors(evidence[members]), strict=True):
                matched = np.interp(weights @ mean_square[index], mean_square[index], 2 * _LOG_STRETCHES)
                variances[index] = np.sqrt(variances[index] * np.exp(matched))  # half a step, to settle
    return variances


def _width_posteriors(evidence: Floats) -> Floats:
    """Each member's posterior over the stretches, which scatter about a level that the family shares."""
    levels = np.linspace(-3, 3, 13) * _FAMILY_SPREAD
    about_level = softmax(-(((_LOG_STRETCHES - levels[:, None]) / _COMPONENT_SPREAD) ** 2) / 2, axis=1)
    joint = np.exp(evidence - evidence.max(axis=1, keepdims=True))[:, None, :] * about_level
    given_level = joint.sum(axis=2)
    level = softmax(np.log(given_level).sum(axis=0) - (levels / _FAMILY_SPREAD) ** 2 / 2)
    return np.einsum("mls,l->ms", joint / given_level[:, :, None], level)
