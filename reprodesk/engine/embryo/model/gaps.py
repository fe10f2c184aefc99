"""What stands in for a value that was not recorded, so that it neither biases a chance nor wins an embryo its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import logit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.embryo.data.features import inapplicable
from reprodesk.engine.embryo.data.fields import BLASTOCYST, CLEAVAGE
from reprodesk.engine.learners.module import Module

TIE = 1e-9
MORPHOLOGY = ("asebir", *BLASTOCYST, *CLEAVAGE)
_GOOD_GRADE = 1  # A or B; 3BB or better


@dataclass(frozen=True, eq=False)
class EncodedRows:
    """One module's view of some rows."""

    positions: Floats  # a column a field
    inapplicable: Flags
    design: Floats

    @classmethod
    def of(cls, module: Module, rows: pd.DataFrame, unused: Mapping[str, list[str]] | None = None) -> "EncodedRows":
        encoder = module.encoder
        positions, skipped = encoder.positions(rows), inapplicable(rows, encoder.names, unused or {})
        design = encoder.design(positions, module.reference)
        np.copyto(design, module.training_fill, where=skipped[:, encoder.term_of_column])
        return cls(positions, skipped, design)

    @cached_property
    def gaps(self) -> Flags:
        return np.isnan(self.positions) & ~self.inapplicable


def fill_as_in_training(module: Module, inputs: EncodedRows, stage: pd.Series, cycle_of: Ints) -> Flags:
    """Where no sibling at that stage has the field, no order depends on it. Returns those gaps.

    The average of all embryos would make their chances too low, since it is the better ones that are transferred.
    """
    recorded = np.zeros_like(inputs.gaps)
    for other in ("cleavage", "blastocyst"):
        alike = (stage != other).to_numpy()[:, None]
        in_cycle = np.zeros((cycle_of.max(initial=0) + 1, recorded.shape[1]), bool)
        rows, fields = np.nonzero(alike & ~np.isnan(inputs.positions))
        in_cycle[cycle_of[rows], fields] = True
        recorded |= in_cycle[cycle_of] & alike
    shared = inputs.gaps & ~recorded
    np.copyto(inputs.design, module.training_fill, where=shared[:, module.encoder.term_of_column])
    return shared


@dataclass(frozen=True, eq=False)
class Siblings:
    """Embryos in the order of their cycles."""

    cycle_of: Ints
    tier: Floats
    comparable: Flags
    euploid: Flags
    lateness: Floats


def hold_back(module: Module, inputs: EncodedRows, of_embryo: Flags, embryos: Siblings) -> tuple[Ints, Floats]:
    """If an average value alone would lift an embryo above a good, better-recorded sibling, it takes the sibling's.

    One with no grade and under half of that sibling's morphology may not pass it on anything else either. Returns each
    embryo's sibling, or -1, and the log-odds that it loses by the second rule.
    """

    def log_odds(rows: Floats) -> Floats:
        return logit(module.learner.probability(rows).clip(1e-12, 1 - 1e-12))

    design, gaps, columns = inputs.design, inputs.gaps & of_embryo, module.encoder.term_of_column
    tier, cycle_of, late = embryos.tier, embryos.cycle_of, embryos.lateness
    seen = np.isfinite(inputs.positions[:, np.isin(module.encoder.names, MORPHOLOGY)]).sum(axis=1)
    held_to, cut, score = np.full(len(design), -1), np.zeros(len(design)), log_odds(design) + late
    lacking = gaps.sum(axis=1) + (gaps.shape[1] + 1) * np.isnan(tier) * (1 + (seen == 0))
    behind = np.flatnonzero(gaps.any(axis=1) & (lacking > pd.Series(lacking).groupby(cycle_of).transform("min")))
    # The better recorded are settled first, so that the order of the rows cannot matter.
    for row in behind[np.argsort(lacking[behind], kind="stable")]:
        others = np.arange(*np.searchsorted(cycle_of, [cycle_of[row], cycle_of[row] + 1]))
        average = log_odds(np.where(of_embryo[columns], module.reference, design[row])[None, :])
        good = (tier[others] <= _GOOD_GRADE) | (tier[others] < tier[row])
        good |= np.isnan(tier[others]) & (score[others] >= average)
        passed = (lacking[others] < lacking[row]) & (score[others] < score[row])
        if not len(others := others[good & passed & embryos.comparable[others]]):
            continue
        borrowed = np.where(gaps[row, columns], design[others], design[row])
        alike = log_odds(borrowed) + late[row]
        capped = (
            np.isnan(tier[row]) & (2 * seen[row] < seen[others]) & (embryos.euploid[others] == embryos.euploid[row])
        )
        held = np.where(capped, np.minimum(alike, score[others]), alike)
        if len(lifted := np.flatnonzero(held <= score[others] + TIE)):
            at = lifted[held[lifted].argmin()]
            design[row], held_to[row], score[row], cut[row] = borrowed[at], others[at], held[at], held[at] - alike[at]
    return held_to, cut
