"""What is known of the patients before the lab's work, for risk adjustment; and the groups that cases fall into."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.embryo.data.fates import BLASTOCYST_DAY
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, TRANSFER
from reprodesk.engine.embryo.data.tables import holds, numbers_of, words_of
from reprodesk.engine.embryo.quality.lab import Lab
from reprodesk.engine.embryo.quality.tally import Tally

_AGE_BENDS = (35, 40)
_COMMONEST = 6  # of a column of words
_MOST_CODES = 12  # a column with more different numbers is a measurement
_LAB_GROUPS = ("embryologist", "incubator", "media_lot", "transferred_by")


class Risks:
    """What is known of each case's patient, as columns for a regression.

    Nothing that a fault in the lab could change is here, such as a grade: adjusting for it would hide the fault.
    """

    def __init__(self, lab: Lab) -> None:
        self._of_retrievals = _of_retrievals(lab)
        self._of_transfers = _of_transfers(lab)

    def of(self, tally: Tally) -> Floats:
        """A column for each that varies among those cases, centred and scaled."""
        found = self._of_retrievals[tally.retrieval]
        if (tally.transfer >= 0).all():
            found = np.hstack([found, self._of_transfers[tally.transfer]])
        found = found[:, np.ptp(found, axis=0) > 0]
        return (found - found.mean(axis=0)) / found.std(axis=0)


def _measured(values: Floats) -> list[Floats]:
    """With the mean for a blank."""
    known = ~np.isnan(values)
    return [np.where(known, values, values[known].mean())] if known.any() else []


def _of_retrievals(lab: Lab) -> Floats:
    columns = [lab.donated, lab.pgt_planned, lab.technique == "IVF", lab.technique == "mixed"]
    for age in _measured(lab.egg_age):
        columns += [age, *(np.maximum(age - bend, 0) for bend in _AGE_BENDS)]
    for name in ("oocytes", "amh", "bmi", "previous_cycles", "motile_sperm"):
        columns += _measured(np.log1p(lab.count(name)))
    for name in ("indication", "semen_quality"):
        words = pd.Series(words_of(lab.record.retrievals, name))
        commonest = words.value_counts(sort=False).sort_values(ascending=False, kind="stable").index[:_COMMONEST]
        columns += [(words == word).to_numpy() for word in commonest]
    return np.column_stack(columns).astype(float)


def _of_transfers(lab: Lab) -> Floats:
    record = lab.record
    retrieval = record.retrieval_of_transfer
    earlier = np.arange(len(retrieval)) - np.searchsorted(retrieval, retrieval)
    euploid = lab.transferred_with(holds(record.embryos, "pgt", "euploid")) > 0
    columns = [lab.frozen, lab.day_at_transfer >= BLASTOCYST_DAY, np.log1p(earlier), euploid]
    for age in _measured(lab.egg_age[retrieval]):
        columns.append(euploid * np.maximum(age - _AGE_BENDS[0], 0))
    columns += _measured(lab.count("age")[retrieval])
    columns += _measured(numbers_of(record.transfers, "n_transferred"))
    return np.column_stack(columns).astype(float)


class Grouping(NamedTuple):
    """A column that sorts cases into groups, such as the embryologist."""

    field: Field
    names: list[str]
    codes: Ints  # for each row of the field's table, its place in `names`, or -1

    def of(self, tally: Tally) -> Ints:
        return np.append(self.codes, -1)[tally.transfer if self.field.level == TRANSFER else tally.retrieval]


def groupings(lab: Lab) -> dict[str, Grouping]:
    """By the lab's staff, equipment and lots, and by any column of its own that names groups."""
    found = {}
    for field in (*(FIELDS[name] for name in _LAB_GROUPS), *lab.record.own_fields):
        codes, values = pd.factorize(words_of(lab.record.by_level[field.level], field.name), sort=True)
        is_measured = field.kind is Kind.NUMBER and len(values) > _MOST_CODES
        if len(values) > 1 and field.level != EMBRYO and not is_measured:
            found[field.name] = Grouping(field, [field.cell_text(value) for value in values], codes)
    return found
