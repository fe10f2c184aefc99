"""Chained equations with predictive mean matching, and a form of them that can be kept for new rows.

statsmodels' MICEData fills only the table that it is given, and could be kept only with that table.
"""

from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job

DRAWS = 20
_SWEEPS = 8
_DONORS = 5
_BANDS = 32
_RIDGE = 1e-5
_EDGE_MARGIN = 1e-9  # of a column's spread


def impute_once(values: Floats, rng: np.random.Generator, job: Job) -> Floats:
    """One completed copy. Every column needs some recorded values."""
    gaps = np.isnan(values)
    filled = values.copy()
    incomplete = np.flatnonzero(gaps.any(axis=0))
    for column in incomplete:
        filled[gaps[:, column], column] = rng.choice(values[~gaps[:, column], column], gaps[:, column].sum())
    centre = filled.mean(axis=0)
    spread = _spread(filled)
    scaled = (filled - centre) / spread
    for column in np.tile(incomplete, _SWEEPS):
        job.check()
        gap = gaps[:, column]
        predictors = scaled.copy()
        predictors[:, column] = 1  # its own place holds the intercept
        known = predictors[~gap]
        target = values[~gap, column]
        best, inverse = _regression(known, target)
        fitted = _means(known, best)
        variance = np.sum((target - fitted) ** 2) / rng.chisquare(max(1, len(target) - len(best)))
        drawn = best + np.sqrt(variance) * np.linalg.cholesky(inverse) @ rng.standard_normal(len(best))
        filled[gap, column] = target[_donors(fitted, _means(predictors[gap], drawn), rng)]
        scaled[:, column] = (filled[:, column] - centre[column]) / spread[column]
    return filled


def _means(predictors: Floats, slopes: Floats) -> Floats:
    """Not by BLAS, whose sum for a row depends on the processor and on where the row is: equal rows must tie."""
    return np.einsum("ij,j->i", predictors, slopes)


def _spread(values: Floats) -> Floats:
    spread = values.std(axis=0)
    return np.where(spread > 0, spread, 1)


def _regression(predictors: Floats, target: Floats) -> tuple[Floats, Floats]:
    squares = predictors.T @ predictors + _RIDGE * len(target) * np.eye(predictors.shape[1])
    inverse = np.linalg.inv(squares).astype(float)
    return inverse @ (predictors.T @ target), inverse


def _donors(fitted: Floats, wanted: Floats, rng: np.random.Generator) -> Ints:
    """For each wanted mean, one of the rows whose fitted mean is nearest."""
    shuffled = rng.permutation(len(fitted))  # so that ties do not always give the same donors
    order = shuffled[np.argsort(fitted[shuffled], kind="stable")]
    ranked = fitted[order]
    reach = min(2 * _DONORS, len(order))
    place = rng.integers(np.searchsorted(ranked, wanted), np.searchsorted(ranked, wanted, "right"), endpoint=True)
    around = np.clip(place - _DONORS, 0, len(order) - reach)[:, None] + np.arange(reach)
    nearest = np.argsort(np.abs(ranked[around] - wanted[:, None]), axis=1, kind="stable")
    rows = np.arange(len(wanted))
    return order[around[rows, nearest[rows, rng.integers(min(_DONORS, reach), size=len(wanted))]]]


@dataclass(frozen=True, eq=False)
class Imputer:
    """A regression for each column, and quantiles of its donors in bands of the predicted mean. It holds no row."""

    centre: Floats
    slopes: Floats  # by column and predictor
    edges: Floats  # by column: where one band of the predicted mean ends
    donors: Floats  # by column, band and quantile
    turns: Ints  # by sweep, column and draw: which quantile is taken

    @classmethod
    def learn(cls, values: Floats, rng: np.random.Generator, job: Job) -> "Imputer":
        filled = impute_once(values, rng, job)
        width = values.shape[1]
        centre = filled.mean(axis=0)
        spread = _spread(filled)
        slopes = np.zeros((width, width))
        edges = []
        donors = []
        for column in range(width):
            job.check()
            rows = rng.permutation(np.flatnonzero(~np.isnan(values[:, column])))
            predictors = (filled[rows] - centre) / spread
            target = values[rows, column]
            predictors[:, column] = 1
            slopes[column] = _regression(predictors, target)[0] / spread
            slopes[column, column] = 0
            means = _means(filled[rows] - centre, slopes[column])
            # A quantile is often some rows' own mean. With the margin, rounding cannot put them on either side of it.
            edges.append(np.quantile(means, np.arange(1, _BANDS) / _BANDS) + _EDGE_MARGIN * spread[column])
            donors.append(_band_quantiles(target[np.argsort(means, kind="stable")]))
        turns = rng.permuted(np.tile(np.arange(DRAWS), (_SWEEPS, width, 1)), axis=2)
        return cls(centre, slopes, np.array(edges), np.array(donors), turns)

    def complete(self, values: Floats, left_open: Flags, draws: int = DRAWS) -> tuple[Ints, Floats]:
        """Rows with gaps filled `draws` times, the others once, and the row that each came from.

        Gaps in the columns `left_open` stay. A row's answer depends on no other row.
        """
        source = np.repeat(np.arange(len(values)), np.where((np.isnan(values) & ~left_open).any(axis=1), draws, 1))
        draw = np.arange(len(source)) - np.searchsorted(source, source)
        gaps = np.isnan(values[source])
        filled = np.where(gaps, self.centre, values[source])
        for turns in self.turns:
            for column in np.flatnonzero(gaps.any(axis=0)):
                rows = gaps[:, column]
                means = _means(filled[rows] - self.centre, self.slopes[column])
                band = np.searchsorted(self.edges[column], means)
                filled[rows, column] = self.donors[column, band, turns[column, draw[rows]]]
        filled[gaps & left_open] = np.nan
        return source, filled


def _band_quantiles(ranked: Floats) -> Floats:
    size = min(len(ranked), max(DRAWS, len(ranked) // _BANDS))
    middles = (np.arange(_BANDS) + 0.5) * len(ranked) / _BANDS
    starts = np.clip(middles - size / 2, 0, len(ranked) - size).astype(int)
    bands = ranked[starts[:, None] + np.arange(size)]
    return np.quantile(bands, (np.arange(DRAWS) + 0.5) / DRAWS, axis=1, method="inverted_cdf").T
