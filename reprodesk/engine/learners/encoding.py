"""Fields to numeric columns. Every column runs from 0 to 1, and belongs to exactly one field."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints, looked_up

_MOST_OUTLIERS = 30  # at either end: any more are cases that a model has learned from


@dataclass(frozen=True)
class Term:
    """A number as ramps between `knots`, ordered `levels` as steps, or unordered ones as indicators."""

    name: str
    knots: tuple[float, ...] = ()
    levels: tuple[str, ...] = ()
    ordered: bool = True
    seen: tuple[float, ...] = ()  # roughly the least and greatest value in training

    @property
    def width(self) -> int:
        return len(self.knots or self.levels) - self.ordered

    def positions(self, values: npt.ArrayLike) -> Floats:
        """Numbers as they are and words by their place in `levels`; NaN for a gap or an unknown word."""
        if self.knots:
            return np.asarray(values, float)
        return looked_up(values, {level: place for place, level in enumerate(self.levels)})

    def basis(self, positions: Floats) -> Floats:
        if not self.ordered:
            return np.where(np.isnan(positions[:, None]), np.nan, positions[:, None] == np.arange(self.width))
        knots = np.array(self.knots or range(len(self.levels)), float)
        # Worked out with a row a ramp, since numpy is slow along a short axis.
        return ((positions - knots[:-1, None]) / np.diff(knots)[:, None]).clip(0, 1).T

    def having_seen(self, values: pd.Series) -> "Term":
        if not self.knots:
            return self
        tail = min(0.01, _MOST_OUTLIERS / values.count())
        return replace(self, seen=tuple(rounded(np.nanquantile(values, [tail, 1 - tail]))))

    def far_outside(self, positions: Floats) -> Flags:
        if not self.seen:
            return np.zeros(len(positions), bool)
        low, high = self.seen
        margin = (high - low) / 2
        return (positions < low - margin) | (positions > high + margin)


def rounded(values: Floats) -> list[float]:
    return [float(f"{value:.4g}") for value in values]


@dataclass(frozen=True)
class Encoder:
    """Turns a table of fields into the numeric columns that a learner reads."""

    terms: tuple[Term, ...]

    @cached_property
    def names(self) -> list[str]:
        return [term.name for term in self.terms]

    @cached_property
    def term_of_column(self) -> Ints:
        return np.repeat(np.arange(len(self.terms)), [term.width for term in self.terms])

    def columns_of(self, *names: str) -> Flags:
        return np.array([name in names for name in self.names], bool)[self.term_of_column]

    def positions(self, frame: pd.DataFrame) -> Floats:
        """A column a term."""
        found = np.full((len(frame), len(self.terms)), np.nan)
        for index, term in enumerate(self.terms):
            if term.name in frame:
                found[:, index] = term.positions(frame[term.name].values)
        return found

    def design(self, positions: Floats, fill: Floats | float = np.nan) -> Floats:
        design = np.empty((len(positions), len(self.term_of_column)))
        start = 0
        for term, of_term in zip(self.terms, positions.T, strict=True):
            design[:, start : start + term.width] = term.basis(of_term)
            start += term.width
        np.copyto(design, fill, where=np.isnan(design))
        return design

    def average(self, positions: Floats) -> Floats:
        """The mean of each column over the rows that have its field."""
        means = [np.nanmean(term.basis(positions[:, i]), axis=0) for i, term in enumerate(self.terms)]
        return np.concatenate(means or [np.zeros(0)])

    def typical(self, positions: Floats) -> Floats:
        """The columns of each field's median or commonest value: trees have no branch for half a grade."""
        row = [
            np.median(found) if term.knots else np.bincount(found.astype(int)).argmax()
            for term, found in zip(self.terms, (each[~np.isnan(each)] for each in positions.T), strict=True)
        ]
        return self.design(np.array([row], float))[0]

    def by_term(self, columns: Floats) -> Floats:
        """Sum the columns of each field."""
        return columns @ (self.term_of_column[:, None] == np.arange(len(self.terms)))

    def probes(self, rows: int) -> Floats:
        """Made-up positions that sweep every term."""
        sweep = np.random.default_rng(0).random((rows, len(self.terms)))
        for index, term in enumerate(self.terms):
            share = sweep[:, index]
            sweep[:, index] = np.quantile(term.knots, share) if term.knots else np.floor(share * len(term.levels))
        return sweep

    def to_json(self) -> list[dict[str, Any]]:
        return [vars(term) for term in self.terms]

    @classmethod
    def from_json(cls, saved: list[dict[str, Any]]) -> "Encoder":
        frozen = ({key: tuple(v) if isinstance(v, list) else v for key, v in term.items()} for term in saved)
        return cls(tuple(Term(**term) for term in frozen))  # type: ignore[arg-type]
