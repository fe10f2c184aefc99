"""Maximum likelihood under a normal prior whose widths the data chooses (empirical Bayes)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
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
_LEVELS = np.linspace(-3, 3, 13) * _FAMILY_SPREAD
_ABOUT_LEVEL = softmax(-(((_LOG_STRETCHES - _LEVELS[:, None]) / _COMPONENT_SPREAD) ** 2) / 2, axis=1)


class Likelihood(Protocol):
    """What `fit_shrunk` maximises: a log-likelihood, with its gradient and its expected curvature."""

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


class _Remembering:
    """Each round starts where the last one ended, and so need not work that point out again."""

    def __init__(self, likelihood: Likelihood) -> None:
        self.value = likelihood.value
        self._slopes_at = lru_cache(1)(lambda point: likelihood.gradient_and_information(np.array(point)))

    def gradient_and_information(self, parameters: Floats) -> tuple[Floats, Floats]:
        return self._slopes_at(tuple(parameters.tolist()))


def fit_shrunk(
    likelihood: Likelihood, mean: Floats, components: Sequence[Component], job: Job, bounds: Bounds = UNBOUNDED
) -> Shrunk:
    """`mean` is within the bounds. They hold the estimate, and do not narrow its covariance."""
    directions = np.hstack([each.directions * each.width for each in components])
    owner = np.repeat(np.arange(len(components)), [each.directions.shape[1] for each in components])
    variances = np.ones(len(components))  # as multiples of each squared width
    likelihood = _Remembering(likelihood)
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
    """Of one that is positive definite."""
    upper, _ = scipy.linalg.lapack.dpotri(scipy.linalg.cholesky(matrix))
    inverse = upper + upper.T
    np.fill_diagonal(inverse, upper.diagonal())
    return inverse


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
    of_one_size = _by_size(owner, free)
    of_one_family = [np.flatnonzero(families == family) for family in np.unique(families[free])]
    for _ in range(_SWEEPS):
        job.check()
        covariance = _inverse(curvature + np.diag(1 / variances[owner]))
        centre = covariance @ push
        evidence, mean_square = np.zeros((2, len(components), len(_LOG_STRETCHES)))
        for members, own in of_one_size:
            blocks = covariance[own[:, :, None], own[:, None, :]]
            evidence[members], mean_square[members] = _at_each_stretch(blocks, centre[own], variances[members])
        weights = np.zeros_like(evidence)
        for members in of_one_family:
            weights[members] = _width_posteriors(evidence[members])
        matched = _stretch_that_leaves((weights * mean_square).sum(axis=1)[free], mean_square[free])
        variances = variances.copy()
        variances[free] = np.sqrt(variances[free]) * np.exp(matched)  # half a step, to settle
    return variances


def _stretch_that_leaves(wanted: Floats, mean_square: Floats) -> Floats:
    """The log of it for each row, by interpolation. A mean square grows with the stretch."""
    passed = (wanted[:, None] - mean_square[:, :-1]) / np.maximum(np.diff(mean_square), 1e-200)
    return _LOG_STRETCHES[0] + passed.clip(0, 1) @ np.diff(_LOG_STRETCHES)


def _by_size(owner: Ints, components: Ints) -> list[tuple[Ints, Ints]]:
    """For each number of directions, the components that have so many, and their directions with a row each."""
    sizes = np.bincount(owner)[components]
    groups = ((components[sizes == size], size) for size in np.unique(sizes))
    return [(members, np.searchsorted(owner, members)[:, None] + np.arange(size)) for members, size in groups]


def _at_each_stretch(covariances: Floats, centres: Floats, variances: Floats) -> tuple[Floats, Floats]:
    """A row a component: the log of the evidence for each stretch, and the mean square that it would leave.

    They come from what the data says of that component alone, along the axes on which that is independent.
    """
    grid = np.exp(2 * _LOG_STRETCHES)
    spread, axes = np.linalg.eigh(covariances)
    strength = np.maximum(1 / spread - 1 / variances[:, None], 0)[:, :, None]
    lean = (np.einsum("cda,cd->ca", axes, centres) / spread)[:, :, None]
    left = 1 / (strength + 1 / grid)
    return (lean**2 * left + np.log(left / grid)).sum(axis=1) / 2, ((lean * left) ** 2 + left).sum(axis=1)


def _width_posteriors(evidence: Floats) -> Floats:
    """Each member's posterior over the stretches, which scatter about a level that the family shares."""
    likelihood = np.exp(evidence - evidence.max(axis=1, keepdims=True))
    given_level = likelihood @ _ABOUT_LEVEL.T
    level = softmax(np.log(given_level).sum(axis=0) - (_LEVELS / _FAMILY_SPREAD) ** 2 / 2)
    return likelihood * ((level / given_level) @ _ABOUT_LEVEL)
