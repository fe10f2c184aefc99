"""Logistic regression on several imputations, with errors that allow for repeated rows of one patient."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.stats.pooling import pool

# Log-odds beyond these, at any row or from one coefficient's doubt, mean that the outcomes are all but separated.
_WILDEST_ODDS = 25
_WILDEST_DOUBT = 25


@dataclass(frozen=True, eq=False)
class PooledLogistic:
    """A logistic regression whose estimates are pooled over several imputations."""

    estimates: Floats  # the intercept, then a coefficient a column: 0 for one that was left out
    covariance: Floats
    freedom: Floats
    steadied: bool  # by a weak prior, since the data alone gave no finite answer

    @property
    def linear(self) -> Linear:
        return Linear(self.estimates[1:], float(self.estimates[0]))

    @property
    def used(self) -> Flags:
        return np.diag(self.covariance)[1:] > 0

    def odds_ratio(self, column: int) -> tuple[Estimate, float]:
        """With its p value."""
        value = self.estimates[column + 1]
        freedom = self.freedom[column + 1]
        error = np.sqrt(self.covariance[column + 1, column + 1])
        reach = stdtrit(freedom, 0.975) * error
        ratio = np.exp(np.clip([value, value - reach, value + reach], -30, 30))
        return Estimate(*ratio.tolist()), float(2 * stdtr(freedom, -abs(value) / error))

    def variance(self, design: Floats) -> Floats:
        """Of each row's log-odds."""
        terms = np.column_stack([np.ones(len(design)), design])
        return np.einsum("ij,jk,ik->i", terms, self.covariance, terms)


def fit_pooled(
    designs: Sequence[Floats], positive: Flags, groups: Ints, offered: Flags, job: Job, offset: Floats | None = None
) -> PooledLogistic:
    """Of the columns `offered`, any that the earlier ones already determine is left out.

    `offset` is a part of each row's log-odds that is given, and that the caller adds to the result's.
    """
    offset = np.zeros(len(positive)) if offset is None else offset
    kept = np.flatnonzero(np.append(True, np.logical_and.reduce([_independent(each, offered) for each in designs])))
    terms = [np.column_stack([np.ones(len(each)), each])[:, kept] for each in designs]
    for steadied in (False, True):
        fits = []
        for each in terms:
            job.check()
            if fit := _fit(each, offset, positive, groups, steadied):
                fits.append(fit)
        if len(fits) == len(terms):
            break
    else:
        raise Refusal(
            tr("The regression found no answer. Ignore any column that repeats another or states the outcome.")
        )
    patients = len(np.unique(groups))
    pooled = pool(np.array([fit[0] for fit in fits]), np.array([fit[1] for fit in fits]), max(2, patients - len(kept)))
    width = len(offered) + 1
    estimates = np.zeros(width)
    covariance = np.zeros((width, width))
    freedom = np.ones(width)
    estimates[kept], covariance[np.ix_(kept, kept)], freedom[kept] = pooled
    return PooledLogistic(estimates, covariance, freedom, steadied)


def _independent(design: Floats, offered: Flags) -> Flags:
    rest = design - design.mean(axis=0)
    kept = np.zeros(len(offered), bool)
    sizes = np.linalg.norm(rest, axis=0)
    for column in np.flatnonzero(offered & (np.ptp(design, axis=0) > 0)):
        left = np.linalg.norm(rest[:, column])
        if left > 1e-4 * sizes[column]:
            kept[column] = True
            direction = rest[:, column] / left
            rest -= np.outer(direction, direction @ rest)
    return kept


def _fit(terms: Floats, offset: Floats, positive: Flags, groups: Ints, steadied: bool) -> tuple[Floats, Floats] | None:
    """The coefficients and their covariance, if they are finite."""
    # Slow to load. Not GLM, whose iterations leave copies of the table for the garbage collector.
    from statsmodels.discrete.discrete_model import Logit

    spans = np.ptp(terms, axis=0)
    outcome = positive.astype(float)
    if steadied:  # a success and a failure for each coefficient: Greenland and Mansournia's log-F(2, 2) prior
        prior = np.repeat(np.diag(spans / 2)[1:], 2, axis=0)
        terms = np.vstack([terms, prior])
        offset = np.append(offset, np.zeros(len(prior)))
        outcome = np.append(outcome, np.arange(len(prior)) % 2)
        groups = np.append(groups, groups.max() + 1 + np.arange(len(prior)))
    with warnings.catch_warnings(action="ignore"):  # of separation, which is looked for below
        options = {"groups": groups, "use_correction": False}
        try:
            fitted = Logit(outcome, terms, offset=offset).fit(
                cov_type="cluster", cov_kwds=options, maxiter=30, disp=False
            )
        except np.linalg.LinAlgError:
            return None
    doubt = np.sqrt(np.abs(np.diag(fitted.normalized_cov_params))) * spans
    tame = np.abs(terms @ fitted.params).max() < _WILDEST_ODDS and doubt.max() < _WILDEST_DOUBT
    return (fitted.params, fitted.cov_params()) if fitted.mle_retvals["converged"] and (tame or steadied) else None
