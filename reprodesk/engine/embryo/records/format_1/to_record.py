"""Format 1's tables as today's record. Each row of `cycles` is parted between a retrieval and a transfer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Field, own_field
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.format_1 import at_each_transfer, own_name_today
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, any_recorded, holds
from reprodesk.engine.embryo.records.format_1.tables import FormerTables

# Format 1 had one field for each of these, where today the retrieval has one and the transfer another.
OF_EITHER_LEVEL = {name: FIELDS[name].at_transfer for name in ("date", "estradiol", "progesterone")}


def varying_own_columns(former: FormerTables) -> set[str]:
    """The user's own columns of cycles that turn out to describe transfers."""
    names = [field.name for field in former.own_fields if field.name in former.cycles]
    return {name for name in names if _varies(former.cycles, name).any()}


def _varies(cycles: pd.DataFrame, name: str) -> pd.Series:
    """The rows of the cycles in which it differs from one transfer to another."""
    return cycles[name].groupby(cycles["cycle_id"]).transform("nunique") > 1


@dataclass(frozen=True, eq=False)
class Conversion:
    """An embryo's key, and a transfer's, is `first_key` plus its row in format 1's table."""

    former: FormerTables
    own_of_transfers: set[str]
    first_key: int = 1

    @cached_property
    def own_fields(self) -> dict[str, Field]:
        """By the names that they had, which may since have become those of fields."""
        found = {}
        for field in self.former.own_fields:
            level = TRANSFER if field.name in self.own_of_transfers else RETRIEVAL
            name = own_name_today(field.name)
            found[field.name] = own_field(name, field.kind, EMBRYO if field.level == EMBRYO else level)
        return found

    @cached_property
    def record(self) -> Record:
        names = {name: field.name for name, field in self.own_fields.items()}
        cycles = self.former.cycles.rename(columns=names)
        fields = FIELDS | {field.name: field for field in self.own_fields.values()}
        for field, values in _moved_to_transfers(cycles):
            fields[field.name] = field
            cycles[field.name] = values

        of_transfer = [name for name in cycles if fields[name].level == TRANSFER]
        shared = [name for name in cycles if fields[name].level == EMBRYO]
        is_transfer = any_recorded(cycles, of_transfer)
        transfers = self._keyed(cycles[["cycle_id", *of_transfer, *shared]])[is_transfer]
        retrievals = cycles.drop(columns=of_transfer)
        retrievals[shared] = retrievals[shared].mask(pd.Series(is_transfer), axis=0)
        retrievals = self._keyed(retrievals.groupby("cycle_id", as_index=False, sort=False).first())

        embryos = self._keyed(self.former.embryos.drop(columns="transfer_id", errors="ignore").rename(columns=names))
        links = self.first_key + self.former.row_of_embryo
        embryos[IN_TRANSFER] = np.where(holds(embryos, "transferred", YES), links, np.nan)
        own = [field for name, field in fields.items() if name not in FIELDS]
        return Record.of(retrievals, embryos, transfers, own, self.former.simulated, self.former.numbered_by_row)

    def _keyed(self, table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(**{KEY: self.first_key + np.arange(len(table), dtype=float)})


def _moved_to_transfers(cycles: pd.DataFrame) -> list[tuple[Field, pd.Series]]:
    """Takes out of `cycles` the values of a retrieval's fields that can only be a transfer's, and returns them."""
    has_no_trigger = cycles["cycle_id"].duplicated(keep=False) | holds(cycles, "frozen_transfer", YES)
    moved = []
    for field in [FIELDS[name] for name in cycles if name in FIELDS and FIELDS[name].level == RETRIEVAL]:
        values = cycles[field.name]
        rows = has_no_trigger if field.name in OF_EITHER_LEVEL else _varies(cycles, field.name)
        if rows.any():
            moved.append((at_each_transfer(field), values.where(rows)))
            if field.at_transfer:  # otherwise the retrieval keeps the first
                cycles[field.name] = values.mask(rows)
    return moved
