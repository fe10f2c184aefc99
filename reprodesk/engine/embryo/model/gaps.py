"""From an embryo's row to a model's columns, with a stand-in for each blank. No other embryo has a part in it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.embryo.data.features import (
    EARLIER_LOOKS,
    inapplicable,
    is_graded_blastocyst,
    too_early_for_letters,
)
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.tables import holds, numbers_of
from reprodesk.engine.embryo.model.training_set import LEAST_RECORDED
from reprodesk.engine.learners.encoding import Encoder
from reprodesk.engine.learners.module import Module

TIE = 1e-9
USUAL_DONOR_AGE = 27.0  # donors are 18 to 35, and age makes little difference there
_BEST_EARLY_LETTER = "B"


@dataclass(frozen=True)
class Conventions:
    """How a model reads rows, in training and after. The defaults are the paper's, and those of formats 1 and 2."""

    keeps_grade_order: bool = False  # whether it was fitted so that a better grade cannot lower a chance
    earlier_looks: float = 1.0  # how much days 2 and 3 count in a graded blastocyst
    own_age: float | None = None  # for a blank; without them, patients and donors share one average
    donor_age: float | None = None

    @classmethod
    def for_ranking(cls, embryos: pd.DataFrame, earlier_looks: float = 1.0) -> "Conventions":
        """Given the embryos transferred."""
        donated = embryos["donated"] == YES
        own_ages = embryos["age"][~donated].dropna()
        own_age = round(float(own_ages.mean()), 1) if len(own_ages) else None
        return cls(True, earlier_looks, own_age, USUAL_DONOR_AGE if donated.sum() >= LEAST_RECORDED else None)

    def design(self, encoder: Encoder, rows: pd.DataFrame, fill: Floats, positions: Floats | None = None) -> Floats:
        """`fill` is the usual transferred embryo, which stands in for any other blank.

        `positions` are those of the rows, if the caller has them already.
        """
        aged = self.with_ages(rows)
        if positions is None or aged is not rows:
            positions = encoder.positions(aged)
        design = encoder.design(positions, fill)
        if self.keeps_grade_order:
            design = with_early_letters(encoder, rows, design)
        earlier = encoder.columns_of(*EARLIER_LOOKS)
        cells = np.ix_(is_graded_blastocyst(rows), earlier)
        design[cells] -= (1 - self.earlier_looks) * (design[cells] - fill[earlier])
        return design

    def with_ages(self, rows: pd.DataFrame) -> pd.DataFrame:
        age = numbers_of(rows, "age")
        usual = np.array([self.own_age, self.donor_age], float)[holds(rows, "donated", YES).astype(np.intp)]
        standing_in = np.isnan(age) & ~np.isnan(usual)
        if not standing_in.any():
            return rows
        return rows.assign(
            age=np.where(standing_in, usual, age),
            euploid_age=np.where(standing_in & holds(rows, "euploid", YES), usual, rows["euploid_age"]),
        )


PLAIN = Conventions()


def with_early_letters(encoder: Encoder, rows: pd.DataFrame, design: Floats) -> Floats:
    """An embryo too early for letters counts as BB at best, so that it cannot pass a full blastocyst of that grade."""
    design = design.copy()
    for term in encoder.terms:
        if term.name in ("icm", "te") and term.ordered:
            cells = np.ix_(too_early_for_letters(rows, term.name), encoder.columns_of(term.name))
            design[cells] = np.fmax(design[cells], term.basis(term.positions([_BEST_EARLY_LETTER])))
    return design


@dataclass(frozen=True, eq=False)
class EncodedRows:
    """One module's view of some rows. A blank counts as it did in training, which keeps the chances calibrated."""

    positions: Floats  # a column a field
    inapplicable: Flags
    design: Floats

    @classmethod
    def of(
        cls, module: Module, conventions: Conventions, rows: pd.DataFrame, unused: Mapping[str, list[str]] | None = None
    ) -> "EncodedRows":
        encoder = module.encoder
        skipped = inapplicable(rows, encoder.names, unused or {})
        positions = encoder.positions(rows)
        return cls(positions, skipped, conventions.design(encoder, rows, module.training_fill, positions))

    @cached_property
    def gaps(self) -> Flags:
        return np.isnan(self.positions) & ~self.inapplicable
