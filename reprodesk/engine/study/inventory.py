"""What a study's data holds, and what it lacks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from reprodesk.engine.core.fields import Field, Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed

_MOST_COUNTS = 3
IMPORT_A_COLUMN = tr("Import a file that has this column, with the same IDs.")


class Count(NamedTuple):
    """One of the totals at the top of the Data page."""

    name: str
    value: int
    aside: str = ""


class Gap(NamedTuple):
    """Something that the data lacks, what that costs, and how to mend it."""

    lacking: str  # in a few words
    cost: str
    mend: str = ""
    matters_to_a_model: bool = True


class Completeness(NamedTuple):
    """How often one field is recorded."""

    field: Field
    recorded: int
    missing: int

    @property
    def share_missing(self) -> float:
        return self.missing / (self.recorded + self.missing or 1)


class Inventory(NamedTuple):
    """What a study's data holds, and what it lacks."""

    counts: Sequence[Count] = ()
    gaps: Sequence[Gap] = ()


def counts_of(tally: pd.DataFrame) -> list[Count]:
    """Its first rows, by its first column."""
    unit = str(tally.columns[0]).lower()
    first = tally.iloc[:_MOST_COUNTS, 0]
    return [Count(str(name), int(count), unit) for name, count in first.items()]


def gaps_in(columns: Iterable[Completeness], fields: Mapping[str, Field]) -> list[Gap]:
    """For a study with one outcome: its blanks, and the features that are mostly blank."""
    columns = list(columns)
    outcomes = [each for each in columns if each.field.role is Role.OUTCOME and each.recorded]
    found = []
    if not outcomes:
        names = listed((field.label for field in fields.values() if field.role is Role.OUTCOME), joint="or")
        found.append(Gap(tr("No {label}", label=names), tr("There is nothing to learn from yet."), IMPORT_A_COLUMN))
    elif (best := min(outcomes, key=lambda each: each.missing)).missing:
        lacking = tr("{label}: {count:,} not recorded", label=best.field.label, count=best.missing)
        found.append(Gap(lacking, tr("A model learns nothing from these."), tr("Import them once they are known.")))
    sparse = [each.field.label for each in columns if each.field.role is Role.FEATURE and each.missing > each.recorded]
    if sparse:
        cost = tr("A model can learn little from {labels}.", labels=listed(sparse, 6))
        found.append(
            Gap(tr("Columns that are mostly blank"), cost, tr("Import the values, if they are kept elsewhere."))
        )
    return found
