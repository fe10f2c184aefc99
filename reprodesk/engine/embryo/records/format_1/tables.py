"""The imported data as format 1 held it. These rules describe released files, so they never change."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.fields import Field, own_field
from reprodesk.engine.embryo.data.fields import FIELDS, YES
from reprodesk.engine.embryo.data.format_1 import FORMER_FIELDS
from reprodesk.engine.embryo.data.tables import column, in_order, places, taken
from reprodesk.engine.study.browsing import natural_rank
from reprodesk.engine.workspace.stored import Tables

_ALWAYS_OF_CYCLES = ("cycle_id", "n_transferred", "pregnant", "n_implanted")
_ALWAYS_OF_EMBRYOS = ("cycle_id", "embryo_id", "transferred")


@dataclass(frozen=True, eq=False)
class FormerTables:
    """There was no table of transfers: `cycles` has a row for each, or one row for a cycle that had none.

    Where a cycle has several, a transferred embryo names its own by `transfer_id`, and the others go with the last.
    """

    cycles: pd.DataFrame
    embryos: pd.DataFrame
    own_fields: tuple[Field, ...] = ()  # each of the level "cycle" or "embryo"
    simulated: bool = False
    numbered_by_row: bool = False

    @classmethod
    def from_stored(cls, tables: Tables | None) -> "FormerTables":
        if tables is None:
            nothing = pd.DataFrame()
            return cls(in_order(nothing, FIELDS, _ALWAYS_OF_CYCLES), in_order(nothing, FIELDS, _ALWAYS_OF_EMBRYOS))
        facts = tables.facts
        own = tuple(own_field(*each) for each in facts["own_fields"])
        return cls(tables.frames["cycles"], tables.frames["embryos"], own, facts["simulated"], facts["numbered_by_row"])

    @cached_property
    def row_of_embryo(self) -> Ints:
        """Each embryo's row in `cycles`."""
        cycle_ids = self.cycles["cycle_id"]
        last_rows = pd.Series(cycle_ids.index, cycle_ids)[~cycle_ids.duplicated(keep="last").to_numpy()]
        named = places(_transfer_names(self.embryos), _transfer_names(self.cycles))
        return np.where(named >= 0, named, last_rows[self.embryos["cycle_id"]])

    def part(self, rows: Flags) -> "FormerTables":
        """Some rows of `cycles`, with their embryos."""
        embryos = taken(self.embryos, np.flatnonzero(rows[self.row_of_embryo]))
        return replace(self, cycles=taken(self.cycles, np.flatnonzero(rows)), embryos=embryos)

    @property
    def with_outcomes(self) -> "FormerTables":
        known = (self.cycles["n_transferred"] > 0) & self.cycles["pregnant"].notna()
        return self.part(known.to_numpy()).tidied()

    def tidied(self) -> "FormerTables":
        """With rows and columns in format 1's order, on which the fingerprint depends."""
        fields = {name: FIELDS[name] for name in FORMER_FIELDS} | {field.name: field for field in self.own_fields}

        cycles = in_order(self.cycles, fields, _ALWAYS_OF_CYCLES)
        ids, dates, cycle_ids = (natural_rank(column(cycles, name)) for name in ("transfer_id", "date", "cycle_id"))
        coming = ~(cycles["n_transferred"] > 0).to_numpy()
        cycles = taken(cycles, np.lexsort((ids, dates, coming, cycle_ids)))

        among_several = self.embryos["cycle_id"].isin(cycles.loc[cycles["cycle_id"].duplicated(), "cycle_id"])
        names = column(self.embryos, "transfer_id").where(among_several & (self.embryos["transferred"] == YES))
        embryos = in_order(self.embryos.assign(transfer_id=names), fields, _ALWAYS_OF_EMBRYOS)
        rows = FormerTables(cycles, embryos).row_of_embryo
        embryos = taken(embryos, np.lexsort((natural_rank(embryos["embryo_id"]), rows)))

        in_use = tuple(field for field in self.own_fields if field.name in cycles or field.name in embryos)
        return replace(self, cycles=cycles, embryos=embryos, own_fields=in_use)

    @property
    def fingerprint(self) -> str:
        """What a format-1 model or experiment names as the data that it came from."""
        own = [(field.name, field.level) for field in self.own_fields]
        digest = hashlib.sha256(repr((self.simulated, own)).encode())
        for table in (self.cycles, self.embryos):
            digest.update(repr(list(table.columns)).encode())
            digest.update(pd.util.hash_pandas_object(table, index=False).to_numpy().tobytes())
        return digest.hexdigest()


def _transfer_names(rows: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({name: column(rows, name) for name in ("cycle_id", "transfer_id")})
