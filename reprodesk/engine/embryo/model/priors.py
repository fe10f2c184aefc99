"""What embryology already knows, as log-odds that an embryo is viable or a cycle receptive.

The directions are the literature's. The sizes are modest judgements on one scale: ASEBIR's A to D spans 1.5,
which is what day-3 implantation rates of 25.3% and 9.7% (Pons 2014) imply when about half of viable embryos
implant. They are where a fit starts, and enough data overrules any size. It cannot reverse a direction
that `grade_order.py` lists as sure.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from reprodesk.engine.core.arrays import Floats, looked_up
from reprodesk.engine.embryo.data.fields import BLASTOCYST, CLEAVAGE

Curve = Mapping[Any, float]  # log-odds at each knot of a number, or for each word

_EITHER_DAY: dict[str, Curve] = {
    "fragmentation": {0: 0, 10: -0.15, 25: -0.6, 35: -1.0, 60: -1.6},
    "symmetric": {"yes": 0, "no": -0.45},
    "multinucleation": {"no": 0, "yes": -0.8},
    "zona": {"normal": 0, "abnormal": -0.15},
    "vacuoles": {"no": 0, "few": -0.25, "many": -0.7},
}

VIABILITY: dict[str, Curve] = {
    "asebir": {"A": 0, "B": -0.4, "C": -0.9, "D": -1.5},
    "lab_grade": {"excellent": 0, "good": -0.3, "fair": -0.8, "poor": -1.5},
    # A vendor's score is a summary too, and in its makers' studies it spans about as much as the letters do.
    **{name: {0: -1.5, 3: -1.0, 5: -0.65, 7: -0.3, 10: 0.15} for name in ("kidscore", "idascore")},
    # The final letter says most of what these do.
    **{f"asebir_d{day}": {"A": 0, "B": -0.15, "C": -0.35, "D": -0.6} for day in (2, 3)},
    "cells_d2": {1: -1.8, 2: -0.85, 3: -0.85, 4: 0, 5: -0.4, 6: -0.8, 8: -1.2},
    "cells_d3": {3: -1.8, 5: -1.2, 6: -0.7, 7: -0.25, 8: 0, 9: -0.3, 12: -0.5},
    **{f"{name}_d{day}": curve for name, curve in _EITHER_DAY.items() for day in (2, 3)},
    "stage": {"cleavage": 0, "blastocyst": 0.6},
    "day": {2: 0, 3: 0, 5: 0, 6: -0.4, 7: -1.1},
    "expansion": {0: -1.6, 1: -1.1, 2: -0.8, 3: -0.3, 4: 0, 5: 0.05, 6: 0.05},
    "icm": {"A": 0, "B": -0.3, "C": -0.8, "D": -1.4},
    "te": {"A": 0, "B": -0.4, "C": -1.0, "D": -1.6},
    # The evidence on oocytes, zygotes and timings is mixed, so these only lean.
    "oocyte_vacuoles": {"no": 0, "few": -0.05, "many": -0.15},
    "oocyte_ser": {"no": 0, "yes": -0.1},
    "perivitelline_space": {"normal": 0, "enlarged": -0.05},
    "polar_body": {"normal": 0, "abnormal": -0.05},
    "z_score": {"Z1": 0, "Z2": -0.03, "Z3": -0.12, "Z4": -0.2},
    # Few such embryos implant at the cleavage stage (Rubio 2012). Those that become blastocysts do much better.
    "direct_cleavage": {"no": 0, "yes": -0.5},
    "t2": {20: 0, 25: 0, 28: -0.1, 34: -0.35},
    "tsb": {85: 0.1, 95: 0, 105: -0.15, 120: -0.4},
    "tb": {95: 0.1, 105: 0, 115: -0.15, 135: -0.4},
    # Age acts mostly through the oocyte. It is the same for all of a cycle's embryos, so it changes no order.
    "age": {22: 0, 30: 0, 34: -0.1, 37: -0.3, 40: -0.7, 43: -1.3, 47: -2.0},
    # Most of that is aneuploidy, so for a euploid embryo it is cancelled. The knots are those of age.
    "euploid": {"no": 0, "yes": 0.5},
    "euploid_age": {22: 0, 30: 0, 34: 0.1, 37: 0.3, 40: 0.7, 43: 1.3, 47: 2.0},
}

RECEPTIVITY: dict[str, Curve] = {
    "age": {22: 0, 30: 0, 34: -0.1, 37: -0.25, 40: -0.5, 43: -0.8, 47: -1.1},
    "euploid_age": {22: 0, 30: 0, 34: 0.07, 37: 0.17, 40: 0.35, 43: 0.55, 47: 0.75},
    "endometrium": {5: -0.7, 7: -0.3, 9: 0, 12: 0.05, 16: 0.05},
    "previous_cycles": {0: 0, 1: -0.08, 2: -0.15, 5: -0.3},
    "bmi": {17: 0, 21: 0, 25: 0, 30: -0.12, 40: -0.35},
}

# With biopsies, viability is being euploid and then being able to implant. Looks act on both, so on each they act
# less: about as they do on the odds of implanting in eight published cohorts.
SHARE_IN_EACH_PART = 0.7
IN_EACH_PART: dict[str, Curve] = VIABILITY | {
    "day": {2: 0, 3: 0, 5: 0, 6: -0.45, 7: -1.2},
    "expansion": {0: -1.4, 1: -0.95, 2: -0.8, 3: -0.3, 4: 0, 5: 0.02, 6: 0.02},
    "icm": {"A": 0, "B": -0.25, "C": -0.65, "D": -1.2},
    "te": {"A": 0, "B": -0.3, "C": -0.75, "D": -1.3},
}
EUPLOID_WHEN_YOUNG = 1.0  # 73% of blastocysts under 35, and 14% at 43 to 44 (Franasiak 2014)
_UNTESTED_ALIKE: Curve = {"no": 0, "yes": 0}
PLOIDY: dict[str, Curve] = {
    "age": {22: 0, 30: 0, 34: -0.25, 37: -0.65, 40: -1.35, 43: -2.55, 47: -3.8},
    "euploid": _UNTESTED_ALIKE,
}
ABILITY: dict[str, Curve] = {
    "age": {22: 0, 30: 0, 34: -0.02, 37: -0.06, 40: -0.14, 43: -0.26, 47: -0.4},
    "euploid": _UNTESTED_ALIKE,
}
RECEPTIVITY_BESIDE_PLOIDY = RECEPTIVITY | {"age": {22: 0, 30: 0, 34: -0.03, 37: -0.08, 40: -0.15, 43: -0.25, 47: -0.35}}


class Levels(NamedTuple):
    """The chances of a usual transferred embryo. Data pins down little but their product."""

    viable: float
    receptive: float
    theta: float


LEVELS = Levels(0.5, 0.65, 0.8)
LEVELS_BESIDE_PLOIDY = Levels(0.82, 0.78, 0.92)  # if euploid: about 60% of those implant
# On the probit scale. It lowers the odds to about 0.85 after one failure and 0.75 after two, as in 8,610 transfers.
WOMANS_SPREAD = 0.65

PRIME_AGE = 30  # being younger still makes no difference
SHARE_OF_EARLIER_LOOKS = 0.2  # once a blastocyst is graded, days 2 and 3 add little (ASEBIR's multicentre study)
_SHARE_IF_TOLD_TWICE = 0.6
_SUMMARIES = {"asebir", "lab_grade", "kidscore", "idascore"}


def worth(name: str, values: npt.ArrayLike) -> Floats:
    """Each value's log-odds of viability, or NaN for a blank."""
    curve = VIABILITY[name]
    if isinstance(next(iter(curve)), str):
        return looked_up(values, curve)
    return np.interp(np.asarray(values, float), list(curve), list(curve.values()))


def share_of(name: str, present: Collection[str]) -> float:
    """A recorded letter sums up the morphology, so where the lab has both, each starts with a part."""
    morphology = {*CLEAVAGE, *BLASTOCYST}
    told_twice = not _SUMMARIES.isdisjoint(present) and not morphology.isdisjoint(present)
    return _SHARE_IF_TOLD_TWICE if told_twice and name in _SUMMARIES | morphology else 1.0
