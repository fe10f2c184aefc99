"""One indicator's counts, case by case, from which every rate and chart is pooled."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import FIELDS

_ENOUGH_TO_EXPECT_A_ZERO = 10


class Lacking(NamedTuple):
    """In place of a tally that the record cannot give."""

    fields: tuple[str, ...]  # any one of them would do
    reason: str


def needs(*names: str) -> Lacking:
    labels = listed((tr('"{name}"##a column', name=FIELDS[name].label) for name in names), joint="or")
    return Lacking(names, tr("Needs the column {labels}.", labels=labels))


def needs_filling(name: str) -> Lacking:
    """For a column that is there, but is filled in for only some of the cases."""
    return Lacking((name,), tr('Needs the column "{label}" filled in throughout.', label=FIELDS[name].label))


def zeros_are_left_blank(counts: Floats) -> bool:
    """Then the filled cells alone would give far too high a rate."""
    return bool(np.isnan(counts).sum() >= _ENOUGH_TO_EXPECT_A_ZERO and not (counts == 0).any())


@dataclass(frozen=True, eq=False)
class Tally:
    """A row for each retrieval, warming or transfer that the indicator applies to."""

    events: Floats  # NaN where it is not recorded
    cases: Floats
    retrieval: Ints
    transfer: Ints  # or -1
    day: Floats  # since 1970, or NaN
    not_due: Flags
    # Missing, though it would have been counted had it failed early. Many such would make the rate read wrong.
    lopsided: Flags
    # For a case that may or may not belong here, the field that would tell; or else None. It counts as missing.
    placed_by: NDArray[np.object_]
    one_sided: Flags  # not placed, like most of its kind, so that the rest cannot stand for the whole

    @classmethod
    def of_each(cls, retrieval: Ints, transfer: Ints, day: Floats) -> "Tally":
        """Each row counts as one of one."""
        ones = np.ones(len(day))
        never = np.zeros(len(day), bool)
        return cls(ones, ones, retrieval, transfer, day, never, never, np.full(len(day), None), never)

    @property
    def counted(self) -> Flags:
        return ~np.isnan(self.events + self.cases) & ~self.not_due

    @property
    def missing(self) -> Flags:
        return ~self.counted & ~self.not_due

    @property
    def unplaced(self) -> Flags:
        return self.placed_by.astype(bool) & ~self.not_due

    def in_doubt(self, rows: Flags, field: str) -> "Tally":
        """With those cases not placed, for want of that field."""
        placed_by = np.where(rows, np.array(field, object), self.placed_by)
        return replace(self, events=np.where(rows, np.nan, self.events), placed_by=placed_by)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(**{name: np.append(values, vars(other)[name]) for name, values in vars(self).items()})

    def part(self, rows: Flags | Ints) -> "Tally":
        return Tally(**{name: values[rows] for name, values in vars(self).items()})


Tallies = dict[str, Tally | Lacking]
