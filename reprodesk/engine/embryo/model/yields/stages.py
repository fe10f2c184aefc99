"""The fitted stages, as a model file keeps them. They hold coefficients and ranges, and nothing of any one patient.

The first stage that the lab records is a count. Each later one is a share of an earlier one.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, or_else
from reprodesk.engine.embryo.model.gaps import USUAL_DONOR_AGE
from reprodesk.engine.embryo.model.yields.regression import Regression
from reprodesk.engine.embryo.model.yields.retrievals import AMH, FOLLICLES, MARKERS, Retrievals

AGE = "age"
TESTED = "tested"  # the stage that says how often this lab tests a retrieval's embryos
_AGE_BENDS = (35, 40)
_YEARS_A_STEP = 5
# For each marker: what is added so that 0 has a logarithm, and two values between which it is usual.
_MARKER_SCALES = {AMH: (0.1, 1.0, 4.0), FOLLICLES: (1.0, 8.0, 20.0)}


@dataclass(frozen=True, eq=False)
class Stage:
    """One fitted count or share, such as the oocytes or the share of them that become blastocysts."""

    regression: Regression
    retrievals: int  # that it learned from
    ranges: dict[str, tuple[float, float]]  # of the age, and of each marker in use, within which it may be asked
    personal: float = 0.0  # the share of the dispersion that stays with a woman from one retrieval to the next
    parent: str = ""  # the stage of which it is a share
    donated: bool = False  # whether a first stage is that of donated eggs

    @property
    def markers(self) -> list[str]:
        return [name for name in MARKERS if name in self.ranges]

    def to_json(self) -> dict[str, Any]:
        fitted = self.regression
        numbers = {"coefficients": fitted.coefficients.tolist(), "covariance": fitted.covariance.tolist()}
        return vars(self) | {"regression": numbers | {"dispersion": fitted.dispersion}}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Stage":
        numbers = saved["regression"]
        fitted = Regression(np.array(numbers["coefficients"]), np.array(numbers["covariance"]), numbers["dispersion"])
        ranges = {name: (low, high) for name, (low, high) in saved["ranges"].items()}
        return cls(fitted, saved["retrievals"], ranges, saved["personal"], saved["parent"], saved["donated"])


@dataclass(frozen=True, eq=False)
class Yields:
    """All the stages that a model learned of what a retrieval yields."""

    first: str  # the name of the first stage, or "" if the lab records none often enough
    # That stage, fitted for each set of markers that a woman may have, with the best informed first; and for donors.
    starts: list[Stage]
    shares: dict[str, Stage]  # each after its parent
    most: int  # no count is taken to pass this
    keeps_failures: bool  # whether the data had the retrievals that left nothing to transfer

    def start_of(self, women: Retrievals) -> np.ndarray:
        """For each woman, the place in `starts` of the best informed that she can use, or -1."""
        found = np.full(len(women), -1)
        for place, stage in reversed(list(enumerate(self.starts))):
            found[can_use(women, stage.markers, stage.donated)] = place
        return found

    def to_json(self) -> dict[str, Any]:
        shares = {name: stage.to_json() for name, stage in self.shares.items()}
        return vars(self) | {"starts": [stage.to_json() for stage in self.starts], "shares": shares}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Yields":
        shares = {name: Stage.from_json(stage) for name, stage in saved["shares"].items()}
        starts = list(map(Stage.from_json, saved["starts"]))
        return cls(saved["first"], starts, shares, saved["most"], saved["keeps_failures"])


def can_use(women: Retrievals, markers: list[str], donated: bool) -> Flags:
    needed = [] if donated else [women.age, *(women.markers[name] for name in markers)]
    return (women.donated == donated) & ~np.isnan(needed).any(axis=0)


def ages_of(women: Retrievals) -> Floats:
    """Donors are young, and their age then matters little, so the usual one stands in for a blank."""
    return np.where(women.donated, or_else(women.age, USUAL_DONOR_AGE), women.age)


def start_design(women: Retrievals, markers: list[str]) -> Floats:
    """An intercept, three columns for the age, and three for each marker: a line and its two bends."""
    columns = _age_columns(women)
    for name in markers:
        offset, *usual = _MARKER_SCALES[name]
        low, high = np.log(np.add(usual, offset))
        level = np.log(women.markers[name] + offset)
        columns += [level - (low + high) / 2, np.minimum(level - low, 0), np.maximum(level - high, 0)]
    return np.column_stack(columns)


def share_design(women: Retrievals, expected: Floats) -> Floats:
    """An intercept, the age, donation, and the first stage's `expected` count: large cohorts convert less well."""
    return np.column_stack([*_age_columns(women), women.donated, np.log(expected / 10)])


def _age_columns(women: Retrievals) -> list[Floats]:
    age = ages_of(women)
    bends = [np.maximum(age - bend, 0) / _YEARS_A_STEP for bend in _AGE_BENDS]
    return [np.ones(len(age)), (age - _AGE_BENDS[0]) / _YEARS_A_STEP, *bends]
