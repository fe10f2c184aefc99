"""SHAP values in probability, for every study: checked to add up, and measured from a chosen baseline."""

import numpy as np
import scipy
from scipy.special import expit, softmax

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.learners.trees import Trees

_ORDERS = 1000
_MOST_TILT = 6.0
_MOST_ROUNDING = 1e-4  # shap keeps leaves as float32, and there may be hundreds of trees


def tilted(weights: Floats, chances: Floats, baseline: float) -> Floats:
    """The nearest weights under which the mean chance is `baseline`; or, if none are near, the same ones."""

    def leaning(tilt: float) -> Floats:
        return softmax(np.log(weights) + tilt * (chances - baseline) / (np.ptp(chances) or 1))

    def excess(tilt: float) -> float:
        return float(leaning(tilt) @ chances - baseline)

    reachable = excess(-_MOST_TILT) < 0 < excess(_MOST_TILT)
    return leaning(scipy.optimize.brentq(excess, -_MOST_TILT, _MOST_TILT, xtol=1e-14) if reachable else 0)


def adding_up(shares: Floats, steps: Floats) -> Floats:
    """The shares, whose last axis then sums to `steps` exactly. More than rounding between the two is an error."""
    missing = steps - shares.sum(axis=-1)
    if not (np.abs(missing) <= _MOST_ROUNDING).all():
        raise ArithmeticError("SHAP values do not add up to the prediction")
    sizes = np.abs(shares).sum(axis=-1)  # the rounding is spread over what moved
    return shares + np.abs(shares) * (missing / np.where(sizes > 0, sizes, 1))[..., None]


def in_probability(shares: Floats, starts: Floats | float, ends: Floats) -> Floats:
    """Shares of the step between two log-odds, as shares of the step between the two chances.

    They are scaled along the chord of the logistic curve, as shap does, which keeps their signs and ratios.
    """
    steps = ends - starts
    level = np.abs(steps) < 1e-7
    chords = (expit(ends) - expit(starts)) / np.where(level, 1, steps)
    tangents = expit(starts) * expit(-starts)
    return adding_up(shares, steps) * np.where(level, tangents, chords)[..., None]


def tree_shares(trees: Trees, design: Floats, background: Floats, job: Job) -> Floats:
    """Log-odds by row, background row and column. Swapping a row and its reference only turns the signs."""
    few, many = (design, background) if len(design) < len(background) else (background, design)
    parts = []
    for reference in few:
        job.check()
        parts.append(trees.shap_values(many, reference))
    return -np.array(parts) if few is design else np.stack(parts, axis=1)


def correlated_transform(coefficients: Floats, covariance: Floats) -> Floats:
    """The matrix that turns a row's departure into a linear model's SHAP values, given correlated normal columns.

    shap's own estimate draws on numpy's global generator, so it is not repeatable beside another thread.
    """
    width = len(coefficients)
    spread = np.sqrt(np.diag(covariance))
    correlation = covariance / np.outer(spread, spread) + 1e-9 * np.eye(width)
    orders = np.random.default_rng(0).permuted(np.tile(np.arange(width), (_ORDERS, 1)), axis=1)
    transform = np.zeros((width, width))
    for order in (*orders, *orders[:, ::-1]):
        # In this order, each column is credited with the news that it adds to those before it.
        root = np.linalg.cholesky(correlation[np.ix_(order, order)])
        transform[np.ix_(order, order)] += ((coefficients * spread)[order] @ root)[:, None] * np.linalg.inv(root)
    return transform / (2 * _ORDERS) / spread
