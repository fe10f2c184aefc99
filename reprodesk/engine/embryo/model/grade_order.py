"""Where embryology is sure which of two values is the better, so that no data may teach a model the opposite."""

from typing import NamedTuple

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.embryo.model.priors import VIABILITY
from reprodesk.engine.learners.encoding import Encoder, Term
from reprodesk.engine.learners.linear import Linear

LETTERS = ("asebir", "asebir_d2", "asebir_d3", "lab_grade", "icm", "te")
_FAULTS = ("symmetric", "multinucleation", "zona", "vacuoles")
# The words of each, with the best first.
_IN_WORDS = (*LETTERS, "direct_cleavage", *(f"{fault}_d{day}" for fault in _FAULTS for day in (2, 3)))
WORDS = {name: tuple(VIABILITY[name]) for name in _IN_WORDS}


class Scale(NamedTuple):
    """From `low` to `high`, a number is the better the nearer it is to `best`. Beyond them, nothing is sure."""

    low: float
    best: float
    high: float


SCALES = {
    "cells_d2": Scale(1, 4, np.inf),
    "cells_d3": Scale(1, 8, np.inf),
    "fragmentation_d2": Scale(0, 0, np.inf),
    "fragmentation_d3": Scale(0, 0, np.inf),
    "expansion": Scale(0, 4, 4),  # some cohorts found hatched blastocysts worse
    "day": Scale(5, 5, np.inf),
    "kidscore": Scale(0, 10, 10),
    "idascore": Scale(0, 10, 10),
}
_CELL_COUNTS = ("cells_d2", "cells_d3")


def directions(encoder: Encoder) -> Floats:
    """For each column: 1 if a chance may only rise with it, -1 if it may only fall, and otherwise 0."""
    found = np.zeros(len(encoder.term_of_column))
    for index, term in enumerate(encoder.terms):
        columns = encoder.term_of_column == index
        if term.name in WORDS:
            found[columns] = -1
        elif scale := SCALES.get(term.name):
            starts, ends = np.array(term.knots[:-1]), np.array(term.knots[1:])
            rising = (starts >= scale.low) & (ends <= scale.best)
            falling = (starts >= scale.best) & (ends <= scale.high)
            found[columns] = rising.astype(float) - falling
    return found


def is_ordered(name: str) -> bool:
    return name in WORDS or name in SCALES


def is_towards_the_best(term: Term, positions: Floats) -> Flags:
    """For numbers outside the range seen in training: whether they left it on the better side."""
    scale = SCALES.get(term.name)
    if scale is None or not term.seen:
        return np.zeros(len(positions), bool)
    nearest_seen = positions.clip(min(term.seen), max(term.seen))
    return np.asarray(np.abs(positions - scale.best) < np.abs(nearest_seen - scale.best))


def excess(encoder: Encoder, learner: Linear, positions: Floats) -> Floats:
    """For a model that was not held to the order: the log-odds by which it puts each embryo above a better one."""
    found = np.zeros(len(positions))
    for index, term in enumerate(encoder.terms):
        if not is_ordered(term.name):
            continue
        coefficients, own = learner.coefficients[encoder.term_of_column == index], positions[:, index]
        for position in np.unique(own[~np.isnan(own)]):
            worth = term.basis(np.array([position, *_better_than(term, position)])) @ coefficients
            found[own == position] += worth[0] - worth.min()
    return found


def _better_than(term: Term, position: float) -> list[float]:
    """Enough of the better positions that the least valued of all is among them."""
    if words := WORDS.get(term.name):
        better = words[: words.index(term.levels[int(position)])]
        return [term.levels.index(word) for word in better if word in term.levels]
    scale = SCALES[term.name]
    if not scale.low <= position <= scale.high:
        return []
    if term.name in _CELL_COUNTS:  # such models took 2 cells for better than 3, which is not surely wrong
        return [scale.best]
    nearer, further = sorted((position, scale.best))
    return [scale.best, *(knot for knot in term.knots if nearer < knot < further)]
