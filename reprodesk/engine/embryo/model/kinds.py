"""The kinds of embryo that a model saw transferred: their grades, their days, and how far they had expanded."""

from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from reprodesk.engine.embryo.data.tables import any_recorded, column
from reprodesk.engine.embryo.model.grade_order import LETTERS
from reprodesk.engine.embryo.model.training_set import LEAST_RECORDED
from reprodesk.engine.learners.encoding import Term
from reprodesk.engine.learners.module import Module

Kinds = dict[str, list[Any]]  # by field
FIELDS_OF_A_KIND = ("expansion", "day", *LETTERS, "multinucleation_d2", "multinucleation_d3")
MORULA, EARLY, FULL = 0.0, 1.0, 3.0  # each stands for the expansions from it up to the next


def kind_of(name: str, values: npt.ArrayLike) -> np.ndarray:
    values = np.asarray(values)
    if name != "expansion":
        return values
    return np.where(values >= FULL, FULL, np.where(values >= EARLY, EARLY, values))


def kinds_among(embryos: pd.DataFrame) -> Kinds:
    """A blastocyst with letters is a full one, even where the lab does not write its expansion."""
    lettered = any_recorded(embryos, ("icm", "te"))
    embryos = embryos.assign(expansion=embryos["expansion"].mask(lettered & embryos["expansion"].isna(), FULL))
    kinds = {name: kind_of(name, column(embryos, name).dropna()).tolist() for name in FIELDS_OF_A_KIND}
    return {name: sorted(set(found)) for name, found in kinds.items() if len(found) >= LEAST_RECORDED}


def kinds_implied_by(viability: Module, anchored: bool) -> Kinds:
    """For formats 1 and 2, which did not store them."""
    kinds = {}
    for term in viability.encoder.terms:
        if term.name in FIELDS_OF_A_KIND:
            values = _with_a_share(term, viability) if anchored else _within_reach(term)
            kinds[term.name] = sorted(set(kind_of(term.name, pd.Series(values)).tolist()))
    return kinds


def _with_a_share(term: Term, viability: Module) -> list[Any]:
    """The mean of a step's column is the share of the transferred embryos that were beyond that step."""
    if not term.ordered:
        return list(term.levels)
    beyond = viability.training_fill[viability.encoder.columns_of(term.name)]
    shares = -np.diff([1, *beyond, 0])
    return [value for value, share in zip(term.knots or term.levels, shares, strict=True) if share > 1e-9]


def _within_reach(term: Term) -> list[Any]:
    """The published method's terms span all the embryos of the cycles, transferred or not. Nothing more is stored."""
    return list(term.levels) or np.arange(term.knots[0], term.knots[-1] + 1).tolist()
