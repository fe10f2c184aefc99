"""A lab's checked data: one table of cycles and one of their embryos."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypedDict

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.fields import CYCLE, FIELDS, YES
from reprodesk.engine.study.browsing import natural_rank

EMBRYO_KEY = ["cycle_id", "embryo_id"]
MOST_EMBRYOS = 200  # of one cycle
# What belongs to one transfer, and is not shared with the others of its cycle.
AT_TRANSFER = ("date", "endometrium", "estradiol", "progesterone", "frozen_transfer")
OF_TRANSFER = ("transfer_id", *AT_TRANSFER, "n_transferred", "pregnant", "n_implanted")
# What cannot differ between them.
OF_RETRIEVAL = (
    *("patient_id", "age", "donor_age", "donated"),
    *("oocytes", "mature_oocytes", "embryos_obtained", "fertilisation_rate"),
)
NOT_TRANSFERRED = tr("Not transferred")
_FATES = [
    *(tr("None implanted"), tr("Some implanted"), tr("All implanted"), tr("At least one implanted")),
    *(tr("Outcome not known"), NOT_TRANSFERRED),
]
_CYCLE_COLUMNS = ("cycle_id", "n_transferred", "pregnant", "n_implanted")
_EMBRYO_COLUMNS = (*EMBRYO_KEY, "transferred")


class Entry(TypedDict):
    """What was entered by hand about one cycle. Values are by field name, and None makes one blank."""

    cycle: dict[str, Any]
    coming: dict[str, Any]  # of the transfer that is yet to be decided
    coming_after: int  # how many came before that one
    embryos: dict[str, dict[str, Any]]  # by ID
    transfers: list[dict[str, Any]]  # each with its `embryos`, its `values`, and whether it was `decided` here


@dataclass(frozen=True, eq=False)
class Cohort:
    """Build one with `Cohort.of`.

    A cycle has a row for each of its transfers, in order, or one if it has had none. Where it has several, a
    transferred embryo names its own by `transfer_id`, and the others go with the last. A cycle with no embryo
    rows may carry their day and technique itself.
    """

    cycles: pd.DataFrame
    embryos: pd.DataFrame
    own_fields: tuple[Field, ...] = ()
    simulated: bool = False
    numbered_by_row: bool = False  # the file had no cycle IDs, so these match no other file's
    # Where entries made by hand have been applied: the cohort without them, and the entries by cycle ID.
    by_hand: "tuple[Cohort, Mapping[str, Entry]] | None" = None

    @classmethod
    def of(
        cls,
        cycles: pd.DataFrame,
        embryos: pd.DataFrame,
        own_fields: Iterable[Field] = (),
        simulated: bool = False,
        numbered_by_row: bool = False,
    ) -> "Cohort":
        """Put rows and columns in their one order, so that nothing depends on the layout of a file."""
        own = tuple(sorted(own_fields, key=lambda field: field.name))
        fields = FIELDS | {field.name: field for field in own}
        cycles = _columns(cycles, fields, _CYCLE_COLUMNS)
        if "transfer_id" in embryos:
            several = embryos["cycle_id"].isin(cycles.loc[cycles["cycle_id"].duplicated(), "cycle_id"])
            named = embryos["transfer_id"].where(several & (column(embryos, "transferred") == YES))
            embryos = embryos.assign(transfer_id=named)
        embryos = _columns(embryos, fields, _EMBRYO_COLUMNS)
        keys = [natural_rank(column(cycles, name)) for name in ("transfer_id", "date")]
        coming = ~(cycles["n_transferred"] > 0).to_numpy()
        cycles = cycles.iloc[np.lexsort((*keys, coming, natural_rank(cycles["cycle_id"])))].reset_index(drop=True)
        embryos = embryos.iloc[np.lexsort((natural_rank(embryos["embryo_id"]), cls(cycles, embryos).cycle_of_embryo))]
        own = tuple(field for field in own if field.name in cycles or field.name in embryos)
        return cls(cycles, embryos.reset_index(drop=True), own, simulated, numbered_by_row)

    @property
    def imported(self) -> "Cohort":
        return self.by_hand[0] if self.by_hand else self

    @cached_property
    def fields(self) -> dict[str, Field]:
        return FIELDS | {field.name: field for field in self.own_fields}

    @cached_property
    def last_rows(self) -> pd.Series:
        """Each cycle's last row, by its ID."""
        last = np.flatnonzero(~self.cycles["cycle_id"].duplicated(keep="last"))
        return pd.Series(last, pd.Index(self.cycles["cycle_id"].iloc[last], dtype=object))

    @cached_property
    def cycle_of_embryo(self) -> np.ndarray:
        """Each embryo's row in `cycles`; ascending."""
        rows = self.last_rows.to_numpy()[self.last_rows.index.get_indexer(self.embryos["cycle_id"])]
        if "transfer_id" in self.embryos and len(named := np.flatnonzero(self.embryos["transfer_id"].notna())):
            known, wanted = (frame[["cycle_id", "transfer_id"]] for frame in (self.cycles, self.embryos.iloc[named]))
            rows[named] = pd.MultiIndex.from_frame(known).get_indexer(pd.MultiIndex.from_frame(wanted))
        return rows

    @cached_property
    def siblings(self) -> np.ndarray:
        """A number that the embryos of one cycle share, whichever of its transfers they were in; ascending."""
        return np.searchsorted(self.last_rows.to_numpy(), self.cycle_of_embryo)

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr((self.simulated, [(f.name, f.level) for f in self.own_fields])).encode())
        for frame in (self.cycles, self.embryos):
            digest.update(repr(list(frame.columns)).encode())
            digest.update(pd.util.hash_pandas_object(frame, index=False).to_numpy().tobytes())
        return digest.hexdigest()

    def cycle(self, cycle_id: str) -> "Cohort":
        if cycle_id not in self.last_rows.index:
            raise Refusal(
                tr('There is no cycle "{name}" in the data. IDs must match exactly, zeros included.', name=cycle_id)
            )
        place = self.last_rows.index.get_loc(cycle_id)
        rows = self.last_rows.iloc[place - 1] + 1 if place else 0, self.last_rows.iloc[place] + 1
        first, last = np.searchsorted(self.cycle_of_embryo, rows)
        cycles, embryos = self.cycles.iloc[slice(*rows)], self.embryos.iloc[first:last]
        return replace(self, cycles=cycles.reset_index(drop=True), embryos=embryos.reset_index(drop=True), by_hand=None)

    def part(self, rows: np.ndarray) -> "Cohort":
        """Some of the cycles, flagged or by ascending row, with their embryos."""
        kept = np.zeros(len(self.cycles), bool)
        kept[rows] = True
        cycles, embryos = self.cycles[kept], self.embryos[kept[self.cycle_of_embryo]]
        return replace(self, cycles=cycles.reset_index(drop=True), embryos=embryos.reset_index(drop=True), by_hand=None)

    @cached_property
    def patients(self) -> np.ndarray:
        """A number for each cycle's patient. A cycle with no patient ID stands for one."""
        named = ("patient " + column(self.cycles, "patient_id")).fillna("cycle " + self.cycles["cycle_id"])
        return pd.factorize(named)[0]

    @property
    def transfers_done(self) -> int:
        return int((self.cycles["n_transferred"] > 0).sum())

    @cached_property
    def taught(self) -> np.ndarray:
        """The rows of the cycles that had a transfer with a known outcome."""
        return np.flatnonzero((self.cycles["n_transferred"] > 0) & self.cycles["pregnant"].notna())

    @cached_property
    def with_outcomes(self) -> "Cohort":
        """Those alone, which stay the same when a new cycle is entered."""
        part = self.part(self.taught)
        return Cohort.of(part.cycles, part.embryos, self.own_fields, self.simulated)

    def embryos_with_cycles(self) -> pd.DataFrame:
        """Each embryo beside its cycle's columns, in the order of `embryos`."""
        cycles = self.cycles.iloc[self.cycle_of_embryo].reset_index(drop=True)
        embryos = self.embryos.drop(columns="transfer_id", errors="ignore")
        return pd.concat([embryos, cycles.drop(columns=embryos.columns, errors="ignore")], axis=1)

    @cached_property
    def flat(self) -> pd.DataFrame:
        """One row an embryo, and one for each cycle that has none."""
        bare = np.setdiff1d(np.arange(len(self.cycles)), self.cycle_of_embryo)
        rows = pd.concat([self.embryos_with_cycles(), self.cycles.iloc[bare]], ignore_index=True)
        order = np.argsort(np.concatenate([self.cycle_of_embryo, bare]), kind="stable")
        return _columns(rows.iloc[order], self.fields, _CYCLE_COLUMNS + _EMBRYO_COLUMNS).reset_index(drop=True)

    @property
    def summary(self) -> str:
        return listed(
            [counted(len(self.last_rows), "cycle"), counted(len(self.embryos), "embryo")][: 1 + (len(self.embryos) > 0)]
        )

    def recorded(self, name: str) -> pd.Series:
        if name in OF_RETRIEVAL:
            return self.cycles[name].iloc[self.last_rows.to_numpy()]
        return self.embryos[name] if name in self.embryos and self.fields[name].level != CYCLE else self.cycles[name]

    @cached_property
    def fates(self) -> pd.Series:
        """What became of each cycle, as categories."""
        sent, implanted = self.cycles["n_transferred"].fillna(0), self.cycles["n_implanted"]
        pregnant = self.cycles["pregnant"]
        tests = {
            NOT_TRANSFERRED: sent == 0,
            tr("Outcome not known"): pregnant.isna(),
            tr("None implanted"): pregnant != YES,
            tr("All implanted"): (implanted == sent) | (sent == 1),
            tr("Some implanted"): implanted.notna(),
        }
        return pd.Series(pd.Categorical(np.select([*tests.values()], [*tests], tr("At least one implanted")), _FATES))

    def tally(self) -> pd.DataFrame:
        """Cycles and embryos by what became of them, as in Table 1 of the 2022 paper."""
        sent = self.cycles["n_transferred"].fillna(0)
        table = sent.groupby(self.fates, observed=False).agg(cycles="size", embryos="sum").astype(int).set_axis(_FATES)
        unmarked = np.bincount(self.cycle_of_embryo, minlength=len(sent)) - sent
        table.loc[NOT_TRANSFERRED, "embryos"] = int(unmarked.clip(lower=0).sum())
        table.loc[tr("Total")] = table.sum()
        several = len(self.last_rows) < len(self.cycles)
        headings = [tr("Cycles or transfers") if several else tr("Cycles"), tr("Embryos")]
        return table[table.any(axis=1)].set_axis(headings, axis=1)


def column(frame: pd.DataFrame, name: str) -> pd.Series:
    """A field's column, or blanks if the lab does not record it."""
    if name in frame:
        return frame[name]
    numeric = name not in FIELDS or FIELDS[name].kind is Kind.NUMBER
    return pd.Series(np.nan, frame.index, float if numeric else "str")


def _columns(frame: pd.DataFrame, fields: dict[str, Field], always: tuple[str, ...]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            name: column(frame, name).astype(float if field.kind is Kind.NUMBER else "str")
            for name, field in fields.items()
            if name in always or (name in frame and frame[name].notna().any())
        }
    )
