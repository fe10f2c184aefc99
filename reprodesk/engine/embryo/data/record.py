"""A lab's checked data: its retrievals, their embryos, and the transfers of those.

patient ─< retrieval ─< embryo >─ transfer
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints, or_else
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data import copies, listings
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, NO, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.outcomes import BIRTH, DAYS_TO_A_BIRTH, Outcomes
from reprodesk.engine.embryo.data.tables import (
    EMBRYO_ID,
    IN_TRANSFER,
    KEY,
    any_recorded,
    as_text,
    column,
    first_recorded,
    holds,
    in_order,
    numbers_of,
    picked,
    side_by_side,
    taken,
    with_typed,
    words_of,
)
from reprodesk.engine.study.browsing import natural_rank

MOST_EMBRYOS = 200  # of one retrieval
TABLE_NAMES = {"retrievals": RETRIEVAL, "embryos": EMBRYO, "transfers": TRANSFER}
_ALWAYS_OF_EMBRYOS = (KEY, IN_TRANSFER, *EMBRYO_ID, "transferred")
NOT_TRANSFERRED = tr("Not transferred")


@dataclass(frozen=True, eq=False)
class Record:
    """A lab's checked data, as three linked tables: retrievals, embryos and transfers.

    Each is kept in one fixed order. Build one with `Record.of`.
    """

    retrievals: pd.DataFrame
    embryos: pd.DataFrame
    transfers: pd.DataFrame
    own_fields: tuple[Field, ...] = ()
    simulated: bool = False
    numbered_by_row: bool = False  # the file had no cycle IDs, so these match no other file's
    before_edits: "Record | None" = None  # as imported, where edits have been applied
    rung_of_the_whole: int | None = None  # a part learns from the same outcome as the record that it came from
    recent_in_the_whole: str | None = None  # and leaves out the same recent transfers

    @classmethod
    def of(
        cls,
        retrievals: pd.DataFrame,
        embryos: pd.DataFrame,
        transfers: pd.DataFrame,
        own_fields: Iterable[Field] = (),
        simulated: bool = False,
        numbered_by_row: bool = False,
    ) -> "Record":
        """Put rows and columns in their one order, so that nothing depends on the layout of a file."""
        own = tuple(sorted(own_fields, key=lambda field: field.name))
        fields = FIELDS | {field.name: field for field in own}
        retrievals = in_order(retrievals, fields, (KEY, "cycle_id"))
        embryos = with_typed(embryos, fields, _ALWAYS_OF_EMBRYOS)
        transfers = in_order(transfers, fields, (KEY, "cycle_id", "n_transferred"))
        retrievals = taken(retrievals, np.argsort(natural_rank(retrievals["cycle_id"]), kind="stable"))
        unsorted = cls(retrievals, embryos, _with_keys(transfers))
        embryos, transfers = _completed(unsorted, fields)
        embryos = taken(embryos, np.lexsort((natural_rank(embryos["embryo_id"]), unsorted.retrieval_of_embryo)))
        transfers = taken(transfers, _transfer_order(transfers, unsorted.retrieval_of_transfer))
        own = tuple(field for field in own if field.name in {*retrievals, *embryos, *transfers})
        return cls(_with_keys(retrievals), _with_keys(embryos), transfers, own, simulated, numbered_by_row)

    def with_tables(self, retrievals: pd.DataFrame, embryos: pd.DataFrame, transfers: pd.DataFrame) -> "Record":
        return Record.of(retrievals, embryos, transfers, self.own_fields, self.simulated, self.numbered_by_row)

    @property
    def imported(self) -> "Record":
        return self.before_edits or self

    @property
    def by_level(self) -> dict[str, pd.DataFrame]:
        return {RETRIEVAL: self.retrievals, EMBRYO: self.embryos, TRANSFER: self.transfers}

    @cached_property
    def fields(self) -> dict[str, Field]:
        return FIELDS | {field.name: field for field in self.own_fields}

    @cached_property
    def cycle_ids(self) -> pd.Index:
        return pd.Index(words_of(self.retrievals, "cycle_id"), dtype=object, name="cycle_id")

    @cached_property
    def retrieval_of_embryo(self) -> Ints:
        """Each embryo's row in `retrievals`; ascending."""
        return self._retrievals_of(self.embryos)

    @cached_property
    def retrieval_of_transfer(self) -> Ints:
        return self._retrievals_of(self.transfers)

    def _retrievals_of(self, table: pd.DataFrame) -> Ints:
        return self.cycle_ids.get_indexer(pd.Index(words_of(table, "cycle_id"), dtype=object, copy=False))

    @cached_property
    def is_first_transfer(self) -> Flags:
        """Of its retrieval."""
        return np.diff(self.retrieval_of_transfer, prepend=-1) != 0

    @cached_property
    def transfer_of_embryo(self) -> Ints:
        """Each embryo's row in `transfers`, or -1."""
        return pd.Index(numbers_of(self.transfers, KEY)).get_indexer(numbers_of(self.embryos, IN_TRANSFER))

    @cached_property
    def last_transfer(self) -> Ints:
        """Each retrieval's, or -1."""
        last = np.full(len(self.retrievals), -1)
        np.maximum.at(last, self.retrieval_of_transfer, np.arange(len(self.transfers)))
        return last

    @cached_property
    def transfer_beside_embryo(self) -> Ints:
        """Its own or, for an embryo that was not transferred, its retrieval's last."""
        own = self.transfer_of_embryo
        return np.where(own >= 0, own, self.last_transfer[self.retrieval_of_embryo])

    @cached_property
    def done(self) -> Flags:
        """The transfers that have taken place."""
        return numbers_of(self.transfers, "n_transferred") > 0

    @cached_property
    def transfer_names(self) -> pd.Series:
        """The lab's ID or, among several transfers of one retrieval, a number that no other has."""
        names = column(self.transfers, "transfer_id")
        cycles = self.transfers["cycle_id"]
        is_one_of_several = np.bincount(self.retrieval_of_transfer)[self.retrieval_of_transfer] > 1
        unnamed = ~any_recorded(self.transfers, ["transfer_id"]) & is_one_of_several
        if not unnamed.any():
            return names
        numbered = names.mask(unnamed, (cycles.groupby(cycles).cumcount() + 1).astype("str"))
        taken_already = pd.concat([cycles, numbered], axis=1).duplicated(keep=False)
        return numbered.mask(unnamed & taken_already, "(" + numbered + ")")

    @cached_property
    def transfer_dates(self) -> pd.Series:
        """To put transfers in time. A retrieval's date stands in for that of a first transfer that has none."""
        of_retrieval = first_recorded(self.retrievals, "date", "retrieval_date")[self.retrieval_of_transfer]
        own = words_of(self.transfers, "transfer_date")
        dates = np.where(pd.isna(own) & self.is_first_transfer, of_retrieval, own)
        return pd.Series(as_text(dates), self.transfers.index, name="transfer_date")

    @cached_property
    def patients(self) -> Ints:
        """A number for each transfer's patient. A retrieval with no patient ID stands for one, with its copies."""
        cycle_ids = picked(self.retrievals["cycle_id"], self.originals)
        named = ("patient " + column(self.retrievals, "patient_id")).fillna("cycle " + cycle_ids)
        return pd.factorize(named)[0][self.retrieval_of_transfer]

    @cached_property
    def originals(self) -> Ints:
        """For each retrieval, its own row or, if it has no ID at all, that of the first that it is a copy of."""
        found = np.arange(len(self.retrievals))
        if self.numbered_by_row:
            nameless = np.flatnonzero(column(self.retrievals, "patient_id").isna())
            first_rows = np.searchsorted(self.flat_rows[RETRIEVAL], nameless)
            names = [name for name, field in self.fields.items() if field.role is not Role.OUTCOME]
            rows = taken(self.flat.filter(names).drop(columns="cycle_id"), first_rows)
            success = np.append(self.outcomes.reached[:, self.rung], np.nan)[self.last_transfer[nameless]]
            found[nameless] = nameless[copies.originals(rows, success)]
        return found

    @cached_property
    def outcomes(self) -> Outcomes:
        return Outcomes.of(self.transfers)

    @property
    def rung(self) -> int:
        """The outcome that a model learns from this record, as a place on the ladder."""
        return self.outcomes.best_rung if self.rung_of_the_whole is None else self.rung_of_the_whole

    @cached_property
    def with_outcome(self) -> Ints:
        """The rows of the transfers whose result at that rung is known, and would be whichever way it went."""
        known = self.done & self.outcomes.known(self.rung)
        return np.flatnonzero(known & self.has_had_time_for_a_birth if self.rung == BIRTH else known)

    @cached_property
    def _recent_from(self) -> str:
        """The first day whose transfers may still be under way, or nothing if none is."""
        if self.recent_in_the_whole is not None:
            return self.recent_in_the_whole
        dates = self.transfer_dates[self.done & self.outcomes.begun].dropna()
        if dates.empty:
            return ""
        first = str((pd.Timestamp(dates.max()) - pd.Timedelta(days=DAYS_TO_A_BIRTH)).date())
        is_open = self.done & ~self.outcomes.known(BIRTH)
        return first if (self.transfer_dates[is_open] >= first).any() else ""

    @cached_property
    def has_had_time_for_a_birth(self) -> Flags:
        """Failures are known months before births, so the other transfers would make the lab look worse."""
        if not self._recent_from:
            return np.ones(len(self.transfers), bool)
        return ~(self.transfer_dates >= self._recent_from).to_numpy()

    @cached_property
    def results(self) -> pd.DataFrame:
        """At that rung, for each transfer: its `size`, whether it was a `success`, and the `count` that made it."""
        size = self.transfers["n_transferred"].to_numpy()
        count = np.minimum(self.outcomes.counts[:, self.rung], size)  # more than that is identical twinning
        return pd.DataFrame({"size": size, "success": self.outcomes.reached[:, self.rung] == 1, "count": count})

    @cached_property
    def fingerprint(self) -> str:
        """Of all that it holds, whatever its keys."""
        digest = hashlib.sha256(repr((self.simulated, [(f.name, f.level) for f in self.own_fields])).encode())
        digest.update(self.transfer_of_embryo.astype("<i8").tobytes())
        for table in self.by_level.values():
            values = table.drop(columns=[KEY, IN_TRANSFER], errors="ignore")
            digest.update(repr(list(values.columns)).encode())
            digest.update(pd.util.hash_pandas_object(values, index=False).to_numpy().tobytes())
        return digest.hexdigest()

    def _row_of_cycle(self, cycle_id: str) -> int:
        if cycle_id not in self.cycle_ids:
            raise Refusal(
                tr('There is no cycle "{name}" in the data. IDs must match exactly, zeros included.', name=cycle_id)
            )
        return int(self.cycle_ids.get_loc(cycle_id))

    @cached_property
    def _sharing_pairs(self) -> Ints:
        """For each embryo whose transfer is filed under another retrieval, the rows of the two retrievals."""
        sent = self.transfer_of_embryo >= 0
        own = self.retrieval_of_embryo[sent]
        filed_under = self.retrieval_of_transfer[self.transfer_of_embryo[sent]]
        return np.column_stack([own, filed_under])[own != filed_under]

    def sharing_transfers_with(self, cycle_id: str) -> Ints:
        """The rows of that retrieval and of all that transfers tie to it, directly or by way of another."""
        pairs = self._sharing_pairs
        rows = np.array([self._row_of_cycle(cycle_id)])
        while len(more := np.setdiff1d(pairs[np.isin(pairs, rows).any(axis=1)], rows)):
            rows = np.append(rows, more)
        return rows

    def cycle(self, cycle_id: str) -> "Record":
        """One retrieval, in a time that does not grow with the record. It has every transfer of its embryos."""
        row = self._row_of_cycle(cycle_id)
        embryos = np.arange(*np.searchsorted(self.retrieval_of_embryo, [row, row + 1]))
        filed = np.arange(*np.searchsorted(self.retrieval_of_transfer, [row, row + 1]))
        part = self._part(np.array([row]), embryos, filed)
        elsewhere = np.setdiff1d(self.transfer_of_embryo[embryos], [-1, *filed])
        if not len(elsewhere):
            return part
        transfers = pd.concat([part.transfers, self.transfers.iloc[elsewhere].assign(cycle_id=cycle_id)])
        return replace(part, transfers=taken(transfers, _transfer_order(transfers, np.zeros(len(transfers), np.intp))))

    def of_retrievals(self, which: Flags | Ints) -> "Record":
        """Some retrievals, flagged or by row, with their embryos and the transfers filed under them."""
        kept = _flagged(which, len(self.retrievals))
        rows = (kept, kept[self.retrieval_of_embryo], kept[self.retrieval_of_transfer])
        return self._part(*map(np.flatnonzero, rows))

    def of_transfers(self, which: Flags | Ints) -> "Record":
        """Some transfers, with their embryos, those that were passed over, and their retrievals."""
        transfers = _flagged(which, len(self.transfers))
        embryos = np.append(transfers, False)[self.transfer_beside_embryo]
        retrievals = np.union1d(self.retrieval_of_transfer[transfers], self.retrieval_of_embryo[embryos])
        part = self._part(retrievals, np.flatnonzero(embryos), np.flatnonzero(transfers))
        return replace(part, rung_of_the_whole=self.rung, recent_in_the_whole=self._recent_from)

    def _part(self, retrievals: Ints, embryos: Ints, transfers: Ints) -> "Record":
        return replace(
            self,
            retrievals=taken(self.retrievals, retrievals),
            embryos=taken(self.embryos, embryos),
            transfers=taken(self.transfers, transfers),
            before_edits=None,
        )

    def embryo_rows(self, rows: Ints | None = None) -> pd.DataFrame:
        """Some embryos, or all, beside the columns of their retrievals and of the transfers beside them."""
        rows = np.arange(len(self.embryos)) if rows is None else rows
        transfers = taken(self.shown_transfers, self.transfer_beside_embryo[rows])
        return side_by_side(
            taken(self.embryos, rows), transfers, taken(self.retrievals, self.retrieval_of_embryo[rows])
        )

    def transfer_rows(self, rows: Ints | None = None) -> pd.DataFrame:
        """Some transfers, or all, beside their retrievals' columns."""
        rows = np.arange(len(self.transfers)) if rows is None else rows
        transfers = taken(self.shown_transfers, rows)
        retrievals = taken(self.retrievals, self.retrieval_of_transfer[rows])
        in_both = (set(transfers) & set(retrievals)) - {KEY, "cycle_id"}
        transfers = transfers.assign(**{name: transfers[name].fillna(retrievals[name]) for name in in_both})
        return side_by_side(transfers, retrievals)

    @cached_property
    def shown_transfers(self) -> pd.DataFrame:
        """With their names, and the outcomes that those written imply."""
        return self.outcomes.filled_into(self.transfers).assign(transfer_id=self.transfer_names)

    @cached_property
    def flat_rows(self) -> dict[str, Ints]:
        """For each row of `flat`, its row in the table of each level, or -1."""
        return listings.flat_rows(self)

    @cached_property
    def flat(self) -> pd.DataFrame:
        """One row an embryo, and one for each transfer or retrieval that has none."""
        return listings.flat(self)

    @cached_property
    def passed_over(self) -> Flags:
        """The rows of `flat` whose transfer was of other embryos."""
        embryo = self.flat_rows[EMBRYO]
        transfer = self.flat_rows[TRANSFER]
        own = np.append(self.transfer_of_embryo, -1)[embryo]
        return (own < 0) & (embryo >= 0) & np.isin(transfer, own)

    def table(self, name: str) -> pd.DataFrame:
        """One of TABLE_NAMES, as people read it: linked by the lab's own IDs, and with the outcomes implied."""
        return listings.table(self, TABLE_NAMES[name])

    def embryos_of_transfers(self) -> list[list[str]]:
        """Their IDs. One from another retrieval has that cycle's ID before its own."""
        found: list[list[str]] = [[] for _ in range(len(self.transfers))]
        sent = self.transfer_of_embryo >= 0
        filed_under = self.transfers["cycle_id"].tolist()
        ids = self.embryos.loc[sent, EMBRYO_ID].to_numpy()
        for row, (cycle_id, embryo_id) in zip(self.transfer_of_embryo[sent].tolist(), ids, strict=True):
            found[row].append(embryo_id if cycle_id == filed_under[row] else f"{cycle_id}-{embryo_id}")
        return found

    def recorded(self, name: str) -> pd.Series:
        """A field's column, from whichever table has it."""
        return listings.recorded(self, name)

    @cached_property
    def summary(self) -> str:
        return listings.summary(self)

    def tally(self) -> pd.DataFrame:
        """Transfers and their embryos by how far they got, and the embryos that were not transferred."""
        return listings.tally(self)


def empty_record() -> Record:
    return Record.of(pd.DataFrame(), pd.DataFrame(), pd.DataFrame())


def _completed(record: Record, fields: dict[str, Field]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The embryos and the transfers, with what follows from the links between the tables."""
    embryos = record.embryos.copy(deep=False)
    transfers = record.transfers
    own = record.transfer_of_embryo
    embryos[IN_TRANSFER] = np.where(own >= 0, numbers_of(embryos, IN_TRANSFER), np.nan)
    otherwise = np.where(holds(embryos, "transferred", YES), NO, words_of(embryos, "transferred"))
    embryos["transferred"] = as_text(np.where(own >= 0, YES, otherwise))
    for name in [name for name, field in fields.items() if field.shared]:
        for table, rows in ((transfers, own), (record.retrievals, record.retrieval_of_embryo)):
            if name in table and len(embryos):
                embryos[name] = column(embryos, name).fillna(picked(table[name], rows))
    linked = np.bincount(own + 1, minlength=len(transfers) + 1)[1:]
    stated = numbers_of(transfers, "n_transferred")
    sizes = np.where(linked > or_else(stated, 0), linked, stated)
    return in_order(embryos, fields, _ALWAYS_OF_EMBRYOS), transfers.assign(n_transferred=sizes)


def _transfer_order(transfers: pd.DataFrame, retrieval: Ints) -> Ints:
    """By retrieval, then in time, with any that is still to come last. IDs tell the time where dates cannot."""
    dates, ids = (natural_rank(column(transfers, name)) for name in ("transfer_date", "transfer_id"))
    coming = ~(numbers_of(transfers, "n_transferred") > 0)
    by_id = np.isin(retrieval, retrieval[(dates < 0) & ~coming]) & ~np.isin(retrieval, retrieval[(ids < 0) & ~coming])
    return np.lexsort((ids, np.where(by_id, -1, dates), coming, retrieval))


def _with_keys(table: pd.DataFrame) -> pd.DataFrame:
    if not np.isnan(numbers_of(table, KEY)).any():
        return table
    missing = table[KEY].isna()
    return table.assign(**{KEY: table[KEY].mask(missing, table[KEY].fillna(0).clip(lower=0).max() + missing.cumsum())})


def _flagged(which: Flags | Ints, size: int) -> Flags:
    flags = np.zeros(size, bool)
    flags[which] = True
    return flags
