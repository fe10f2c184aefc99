"""Regressions of counts that vary more than chance would have them: negative binomial, and beta-binomial."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy
from numpy.lib.stride_tricks import sliding_window_view
from scipy.special import betaln, expit, gammaln, logit

from reprodesk.engine.core.arrays import Floats

_LEAST_DISPERSION, _MOST_DISPERSION = 0.002, 0.95
_FIRST_DISPERSION = 0.1
_MOST_STEPS = 40
_SETTLED = 1e-7
_EDGE = 1e-4


class Family(ABC):
    """How a count varies about its mean. Variances and residuals are on the scale of the linear predictor."""

    @abstractmethod
    def mean(self, linear: Floats) -> Floats:
        """For one trial."""

    @abstractmethod
    def linear(self, mean: Floats) -> Floats:
        """The inverse of `mean`."""

    @abstractmethod
    def slope(self, mean: Floats) -> Floats:
        """Of the mean, along the linear predictor."""

    @abstractmethod
    def moved(self, mean: Floats, residual: Floats) -> Floats:
        """The mean of someone whose residuals are expected to average that."""

    @abstractmethod
    def dispersion_per_variance(self, mean: Floats) -> Floats:
        """What a variance of 1 in the linear predictor adds to the dispersion."""

    @abstractmethod
    def log_chance(self, counts: Floats, trials: Floats, mean: Floats, dispersion: Floats | float) -> Floats: ...

    def noise(self, mean: Floats, trials: Floats) -> Floats:
        """The variance that chance alone gives."""
        return 1 / (trials * self.slope(mean))

    def excess(self, mean: Floats, dispersion: float) -> Floats:
        """The variance between retrievals that look alike."""
        return dispersion / self.dispersion_per_variance(mean)

    def variance(self, mean: Floats, trials: Floats, dispersion: float) -> Floats:
        return self.noise(mean, trials) + self.excess(mean, dispersion)

    def residual(self, counts: Floats, trials: Floats, mean: Floats) -> Floats:
        return (counts / trials - mean) / self.slope(mean)


class Counts(Family):
    """Negative binomial, with one trial. The dispersion is the squared coefficient of variation of the true mean."""

    def mean(self, linear: Floats) -> Floats:
        return np.exp(linear)

    def linear(self, mean: Floats) -> Floats:
        return np.log(mean)

    def slope(self, mean: Floats) -> Floats:
        return mean

    def moved(self, mean: Floats, residual: Floats) -> Floats:
        return mean * (1 + residual)

    def dispersion_per_variance(self, mean: Floats) -> Floats:
        return np.ones_like(mean)

    def log_chance(self, counts: Floats, trials: Floats, mean: Floats, dispersion: Floats | float) -> Floats:
        size = 1 / dispersion
        ways = gammaln(counts + size) - gammaln(size) - gammaln(counts + 1)
        return ways - size * np.log1p(mean / size) + counts * np.log(mean / (mean + size))

    def distribution(self, mean: Floats, dispersion: Floats, most: int) -> Floats:
        """The chance of each count from 0 to `most`, along a new last axis."""
        counts = np.arange(most + 1.0)
        dispersion = np.maximum(dispersion, _LEAST_DISPERSION)
        chances = np.exp(self.log_chance(counts, np.ones(1), mean[..., None], dispersion[..., None]))
        return chances / chances.sum(axis=-1, keepdims=True)


class Shares(Family):
    """Beta-binomial. The dispersion is the correlation between two trials of one retrieval."""

    def mean(self, linear: Floats) -> Floats:
        return expit(linear).clip(_EDGE, 1 - _EDGE)

    def linear(self, mean: Floats) -> Floats:
        return logit(mean)

    def slope(self, mean: Floats) -> Floats:
        return mean * (1 - mean)

    def moved(self, mean: Floats, residual: Floats) -> Floats:
        return self.mean(logit(mean) + residual)

    def dispersion_per_variance(self, mean: Floats) -> Floats:
        return self.slope(mean)

    def variance(self, mean: Floats, trials: Floats, dispersion: float) -> Floats:
        return (1 - dispersion) * self.noise(mean, trials) + self.excess(mean, dispersion)

    def log_chance(self, counts: Floats, trials: Floats, mean: Floats, dispersion: Floats | float) -> Floats:
        passing, failing = _beta_shapes(mean, dispersion)
        ways = -np.log1p(trials) - betaln(counts + 1, trials - counts + 1)
        return ways + betaln(counts + passing, trials - counts + failing) - betaln(passing, failing)

    def thinning(self, mean: Floats, dispersion: Floats, most: int) -> Floats:
        """The chance that n trials leave k, at [..., n, k].

        It is a product of one term in k, one in n - k and one in n, which spares a gamma function for each cell.
        """
        passing, failing = _beta_shapes(mean.clip(_EDGE, 1 - _EDGE), dispersion)
        of_failed = _rising(failing, most)
        padded = np.concatenate([of_failed[..., ::-1], np.zeros_like(of_failed[..., 1:])], axis=-1)
        chances = sliding_window_view(padded, most + 1, axis=-1)[..., ::-1, :] * _rising(passing, most)[..., None, :]
        chances /= _rising(passing + failing, most)[..., None]
        return chances


COUNTS = Counts()
SHARES = Shares()


def _beta_shapes(mean: Floats, dispersion: Floats | float) -> tuple[Floats, Floats]:
    total = 1 / np.clip(dispersion, _LEAST_DISPERSION, _MOST_DISPERSION) - 1
    return mean * total, (1 - mean) * total


def _rising(shape: Floats, most: int) -> Floats:
    """The rising factorial of `shape` over k!, for each k from 0 to `most`."""
    steps = (shape[..., None] + np.arange(most)) / np.arange(1, most + 1)
    return np.concatenate([np.ones((*shape.shape, 1)), np.cumprod(steps, axis=-1)], axis=-1)


class Prior(NamedTuple):
    """Normal, for each coefficient."""

    centres: Floats
    widths: Floats


@dataclass(frozen=True, eq=False)
class Regression:
    """A fitted regression: its coefficients, their covariance, and how much more than chance its counts vary."""

    coefficients: Floats
    covariance: Floats
    dispersion: float

    def doubt(self, design: Floats) -> Floats:
        """The variance of each row's linear predictor."""
        return ((design @ self.covariance) * design).sum(axis=1)


def fit_regression(family: Family, design: Floats, counts: Floats, trials: Floats, prior: Prior) -> Regression:
    """The coefficients by Fisher scoring, and the dispersion by its likelihood, which hardly depends on them."""

    def scored(coefficients: Floats, dispersion: float) -> Regression:
        precision = prior.widths**-2.0
        for _ in range(_MOST_STEPS):
            mean = family.mean(design @ coefficients)
            weights = 1 / family.variance(mean, trials, dispersion)
            covariance = np.linalg.inv((design.T * weights) @ design + np.diag(precision)).astype(float)
            slope = design.T @ (weights * family.residual(counts, trials, mean))
            step = covariance @ (slope - precision * (coefficients - prior.centres))
            longest = np.abs(design @ step).max()
            coefficients = coefficients + step / max(longest, 1)  # a longer step can overshoot
            if longest < _SETTLED:
                break
        return Regression(coefficients, covariance, dispersion)

    first = scored(prior.centres, _FIRST_DISPERSION)
    means = family.mean(design @ first.coefficients)
    best = scipy.optimize.minimize_scalar(
        lambda root: -family.log_chance(counts, trials, means, root**2).sum(),
        bounds=np.sqrt([_LEAST_DISPERSION, _MOST_DISPERSION]),
        method="bounded",
        options={"xatol": 2e-3},
    )
    # The means were fitted to these same counts, which so lie closer to them than fresh ones will.
    fitted = len(prior.widths) - (np.diag(first.covariance) / prior.widths**2).sum()
    at_the_mean = family.dispersion_per_variance(means) * family.variance(means, trials, best.x**2)
    dispersion = best.x**2 + np.median(at_the_mean) * fitted / len(counts)
    return scored(first.coefficients, float(min(dispersion, _MOST_DISPERSION)))
