"""The hidden factor that all of one woman's transfers share, summed out by quadrature.

Her factor is a standard normal that moves the receptivity of each of her transfers on the probit scale, by `spread`.
The scale is stretched so that the mean over all women stays as it was. So the factor changes nothing at her first
transfer, and what happened at earlier ones says which kind of woman she is likely to be.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy.special import ndtr, ndtri

from reprodesk.engine.core.arrays import Flags, Floats, Ints

FACTORS, _weights = hermegauss(15)
BEFORE_ANY_TRANSFER = _weights / _weights.sum()  # how likely each of the factors is
_EDGE, _TINY = 1e-12, 1e-300


def given_factor(receptivity: Floats, spread: float) -> Floats:
    """Each receptivity, with a last axis for the factors."""
    return ndtr(_probits(ndtri(receptivity.clip(_EDGE, 1 - _EDGE)), spread))


def _probits(usual: Floats, spread: float) -> Floats:
    return usual[..., None] * np.hypot(1, spread) + spread * FACTORS


def outcome_given_factor(receptivity: Floats, spread: float, if_receptive: Floats, failed: Flags) -> Floats:
    """The chance of each transfer's outcome, from that of the outcome in a receptive cycle."""
    return _outcome(given_factor(receptivity, spread), if_receptive, failed)


def _outcome(receptive: Floats, if_receptive: Floats, failed: Flags) -> Floats:
    return np.maximum(receptive * if_receptive[:, None] + (1 - receptive) * failed[:, None], _TINY)


def beliefs(log_evidence: Floats) -> Floats:
    """How likely each factor is, given rows that hold the log of the chance of what was seen under each."""
    weights = BEFORE_ANY_TRANSFER * np.exp(log_evidence - log_evidence.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Courses:
    """The transfers of some women, stored woman after woman, under one set of parameters."""

    woman: Ints  # of each transfer, counted from 0
    receptivity: Floats
    spread: float
    if_receptive: Floats
    failed: Flags

    @cached_property
    def starts(self) -> Ints:
        return np.flatnonzero(np.diff(self.woman, prepend=-1))

    @cached_property
    def _receptive(self) -> Floats:
        return given_factor(self.receptivity, self.spread)

    @cached_property
    def _outcome(self) -> Floats:
        return _outcome(self._receptive, self.if_receptive, self.failed)

    @cached_property
    def _log_evidence(self) -> Floats:
        return np.add.reduceat(np.log(self._outcome), self.starts)

    @property
    def log_likelihood(self) -> float:
        top = self._log_evidence.max(axis=1)
        return float((top + np.log(np.exp(self._log_evidence - top[:, None]) @ BEFORE_ANY_TRANSFER)).sum())

    @property
    def receptivity_given_her_others(self) -> Floats:
        others = beliefs(self._log_evidence[self.woman] - np.log(self._outcome))
        return (others * self._receptive).sum(axis=1)

    def slopes(self) -> tuple[Floats, Floats]:
        """Of the log-likelihood, by transfer: in the log-odds of its receptivity, and in the log of the spread."""
        receptivity, spread = self.receptivity.clip(_EDGE, 1 - _EDGE), self.spread
        usual, stretch = ndtri(receptivity), np.hypot(1, spread)
        by_receptive = beliefs(self._log_evidence)[self.woman] * (self.if_receptive - self.failed)[:, None]
        by_probit = by_receptive / self._outcome * _density(_probits(usual, spread))
        by_receptivity = by_probit.sum(axis=1) * stretch * receptivity * (1 - receptivity) / _density(usual)
        by_spread = (by_probit * (usual[:, None] * spread**2 / stretch + spread * FACTORS)).sum(axis=1)
        return by_receptivity, by_spread


def _density(probits: Floats) -> Floats:
    return np.exp(-(probits**2) / 2) / np.sqrt(2 * np.pi)


def her_receptivity(usual: Floats, spread: float, log_evidence: Floats) -> Floats:
    """Where there is no evidence it is `usual` to the last digit, which quadrature alone would not give."""
    moved = (beliefs(log_evidence) * given_factor(usual, spread)).sum(axis=-1)
    return np.where(log_evidence.any(axis=-1), moved, usual)
