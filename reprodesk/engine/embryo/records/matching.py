"""Giving the rows of new files the lasting keys of the records that they stand for. It is done once, at import."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import EMBRYO, RETRIEVAL, TRANSFER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, column, places, taken
from reprodesk.engine.embryo.records.transfer_matching import match_transfers
from reprodesk.engine.embryo.records.typed_index import TypedIndex


@dataclass(frozen=True)
class Matching:
    held: Record  # with its edits, since a file may bring a cycle that was typed in
    index: TypedIndex
    replacing: bool
    same_lineage: bool = False  # the new record is an earlier state of this one, so equal keys are one record

    def rekeyed(self, new: Record) -> Record:
        retrievals = self._retrievals(new)
        embryos = self._by_key(new, EMBRYO, self._embryos(new, retrievals))
        transfers = self._by_key(new, TRANSFER, np.full(len(new.transfers), -1))
        # With Replace, a transfer that nothing was typed on goes anyway, so a doubt about it does no harm.
        at_stake = self._typed_on(TRANSFER) | (not self.replacing)
        transfers = match_transfers(self.held, new, retrievals, embryos, transfers, at_stake)
        transfers[self._would_cancel_an_outcome(new, transfers)] = -1
        transfer_keys = self._keys(TRANSFER, transfers)
        links = np.append(transfer_keys, np.nan)[new.transfer_of_embryo]
        return replace(
            new,
            retrievals=new.retrievals.assign(**{KEY: self._keys(RETRIEVAL, retrievals)}),
            embryos=new.embryos.assign(**{KEY: self._keys(EMBRYO, embryos), IN_TRANSFER: links}),
            transfers=new.transfers.assign(**{KEY: transfer_keys}),
        )

    def _would_cancel_an_outcome(self, new: Record, matches: Ints) -> Flags:
        """A transfer with an outcome took place, so an older file's "none transferred" does not stand for it."""
        if self.replacing:
            outcome_stays = self.held.transfers[KEY].isin(self.index.with_an_outcome).to_numpy()
            none_transferred = ~new.done
        else:
            outcome_stays = self.held.outcomes.begun
            none_transferred = (new.transfers["n_transferred"] == 0).to_numpy()
        return none_transferred & ~new.outcomes.begun & np.append(outcome_stays, False)[matches]

    def _keys(self, level: str, matches: Ints) -> np.ndarray:
        held = self.held.by_level[level][KEY].to_numpy()
        highest = max(held.max(initial=0), max(self.index.ever_named[level], default=0))
        return np.where(matches >= 0, np.append(held, np.nan)[matches], highest + np.cumsum(matches < 0))

    def _typed_on(self, level: str) -> Flags:
        return self.held.by_level[level][KEY].isin(list(self.index.ever_named[level])).to_numpy()

    def _by_key(self, new: Record, level: str, otherwise: Ints) -> Ints:
        if not self.same_lineage:
            return otherwise
        found = places(new.by_level[level][[KEY]], self.held.by_level[level][[KEY]])
        return np.where(found >= 0, found, np.where(np.isin(otherwise, found), -1, otherwise))

    def _retrievals(self, new: Record) -> Ints:
        held = self.held
        if new.numbered_by_row or held.numbered_by_row:
            by_content = np.append(held.imported.retrievals[KEY], np.nan)[_same_content(new, held.imported)]
            found = places(pd.DataFrame({KEY: by_content}), held.retrievals[[KEY]])
            typed = pd.Index(list(self.index.typed_cycles), dtype=object)
            found = np.where(new.cycle_ids.isin(typed), held.cycle_ids.get_indexer(new.cycle_ids), found)
        else:
            found = held.cycle_ids.get_indexer(new.cycle_ids)
        found = self._by_key(new, RETRIEVAL, found)
        return np.where(self._of_another_patient(new, found), -1, found)

    def _of_another_patient(self, new: Record, found: Ints) -> Flags:
        """Refuses wherever something of the one patient would pass to the other."""
        held, theirs = self.held, column(new.retrievals, "patient_id")
        now = taken(held.retrievals, found)
        as_imported = taken(held.imported.retrievals, places(now[[KEY]], held.imported.retrievals[[KEY]]))
        ours = column(now, "patient_id").fillna(column(as_imported, "patient_id"))
        other = (
            theirs.notna() & ours.notna() & (theirs != ours) & (theirs != column(as_imported, "patient_id"))
        ).to_numpy()
        if self.same_lineage:
            other = other & (new.retrievals[KEY] != now[KEY]).to_numpy()
        harmful = other & (np.append(self.retrievals_typed_on(), False)[found] | (not self.replacing))
        if harmful.any():
            row = int(harmful.argmax())
            raise Refusal(
                tr(
                    'Cycle {cycle_id} is of patient "{theirs}" in the file, but of patient "{ours}" in the workspace '
                    "({count:,} in all). Its results must not pass from one to the other. Correct the Patient ID in "
                    "the file or on the Data page, or leave that cycle's rows out.",
                    cycle_id=new.cycle_ids[row],
                    theirs=theirs[row],
                    ours=ours[row],
                    count=int(harmful.sum()),
                )
            )
        return other

    def retrievals_typed_on(self) -> Flags:
        held, flags = self.held, self._typed_on(RETRIEVAL).copy()
        flags[held.retrieval_of_embryo[self._typed_on(EMBRYO)]] = True
        flags[held.retrieval_of_transfer[self._typed_on(TRANSFER)]] = True
        return flags

    def _embryos(self, new: Record, retrievals: Ints) -> Ints:
        ours = pd.DataFrame({"retrieval": self.held.retrieval_of_embryo, "id": self.held.embryos["embryo_id"]})
        theirs = pd.DataFrame({"retrieval": retrievals[new.retrieval_of_embryo], "id": new.embryos["embryo_id"]})
        return places(theirs, ours)


def _same_content(new: Record, old: Record) -> Ints:
    """For rows with no IDs: the old retrieval that says all the same or, where only one does, all but the outcome."""
    found = np.full(len(new.retrievals), -1)
    names = [name for name in new.flat if name in old.flat and name in new.fields and name != "cycle_id"]
    before_the_outcome = [name for name in names if new.fields[name].role is not Role.OUTCOME]
    identity = [name for name in names if new.fields[name].role is Role.IDENTITY]
    theirs, ours = (each.flat.drop_duplicates("cycle_id").reset_index(drop=True) for each in (new, old))
    if not len(ours):
        return found
    for columns in (names, before_the_outcome, identity if "patient_id" in identity else []):
        if not columns:
            continue
        left = [
            _signatures(rows[columns], columns is names)
            for rows in (theirs[found < 0], ours.drop(index=found[found >= 0]))
        ]
        found[left[0].index] = np.append(left[1].index, -1)[places(*left)]
    return found


def _signatures(rows: pd.DataFrame, interchangeable: bool) -> pd.DataFrame:
    """Rows that are alike are told apart by their order if nothing else could tell, and otherwise left out."""
    digests = pd.util.hash_pandas_object(rows, index=False)
    signatures = pd.DataFrame({"digest": digests, "repeat": digests.groupby(digests).cumcount()})
    return signatures if interchangeable else signatures[~digests.duplicated(keep=False)]
