"""Giving the rows of new files the lasting keys of the records that they stand for. It is done once, at import."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import EMBRYO, NO, RETRIEVAL, TRANSFER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, any_recorded, column, places, taken
from reprodesk.engine.embryo.records.content_matching import same_content
from reprodesk.engine.embryo.records.keys import has_key, looked_up
from reprodesk.engine.embryo.records.transfer_matching import done_in_file, match_transfers, only_repeats
from reprodesk.engine.embryo.records.typed_index import LEVELS, TypedIndex


@dataclass(frozen=True)
class Matching:
    """Finds a new record's rows in the workspace. A match is a row of the held table of that level, or -1."""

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
        overtaken = self._would_cancel_an_outcome(new, transfers) | self._would_empty_a_transfer(new, transfers)
        stale = overtaken & self._is_the_same_transfer(new, transfers)
        transfers[overtaken] = -1
        if self.same_lineage:
            transfers[self._only_met_in_the_import(new, transfers)] = -1
        transfer_keys = self._keys(TRANSFER, transfers)
        links = np.append(transfer_keys, np.nan)[new.transfer_of_embryo]
        return replace(
            new,
            retrievals=new.retrievals.assign(**{KEY: self._keys(RETRIEVAL, retrievals)}),
            embryos=new.embryos.assign(**{KEY: self._keys(EMBRYO, embryos), IN_TRANSFER: links}),
            transfers=new.transfers.assign(**{KEY: transfer_keys})[~stale].reset_index(drop=True),
        )

    def _would_cancel_an_outcome(self, new: Record, matches: Ints) -> Flags:
        """A transfer with an outcome took place, so an older file's "none transferred" does not stand for it."""
        held = self.held
        at_risk = done_in_file(held) & has_key(held.transfers, self.index.with_an_outcome)
        if self.replacing:
            none_transferred = ~new.done
        else:  # an update keeps the outcomes that earlier files gave, too
            at_risk |= has_key(held.transfers, held.imported.transfers.loc[held.imported.outcomes.begun, KEY])
            none_transferred = (new.transfers["n_transferred"] == 0).to_numpy()
        return none_transferred & ~new.outcomes.begun & np.append(at_risk, False)[matches]

    def _would_empty_a_transfer(self, new: Record, matches: Ints) -> Flags:
        """An update can take a transfer back only by way of its embryos, so not from a file that has none of them."""
        held = self.held
        took_place = done_in_file(held) & np.isin(held.transfers.index, held.transfer_of_embryo)
        says_none = (new.transfers["n_transferred"] == 0).to_numpy() & ~new.outcomes.begun
        denies_none = ~new.transfers["cycle_id"].isin(new.embryos.loc[new.embryos["transferred"] == NO, "cycle_id"])
        return says_none & denies_none.to_numpy() & np.append(took_place, False)[matches] & (not self.replacing)

    def _is_the_same_transfer(self, new: Record, matches: Ints) -> Flags:
        """As opposed to the next one, which has no date or ID to show it but says something else, such as a lining."""
        named = any_recorded(new.transfers, ["transfer_id", "transfer_date"])
        return named | only_repeats(self.held, new, np.arange(len(matches)), matches)

    def _only_met_in_the_import(self, earlier: Record, matches: Ints) -> Flags:
        """A decided transfer that the undone import confirmed, and may have filed elsewhere, was no other before."""
        keys = np.append(self.held.transfers[KEY], np.nan)[matches]
        confirmed = np.append(done_in_file(self.held), False)[matches]
        return confirmed & (keys < 0) & (keys != earlier.transfers[KEY].to_numpy()) & ~earlier.done

    def _keys(self, level: str, matches: Ints) -> np.ndarray:
        """A row with no match gets a key that neither the workspace nor its log has."""
        held = self.held.by_level[level][KEY].to_numpy()
        highest = max(held.max(initial=0), max(self.index.ever_named[level], default=0))
        return np.where(matches >= 0, np.append(held, np.nan)[matches], highest + np.cumsum(matches < 0))

    def _typed_on(self, level: str) -> Flags:
        return has_key(self.held.by_level[level], self.index.ever_named[level])

    def _by_key(self, new: Record, level: str, otherwise: Ints) -> Ints:
        """For Undo, equal keys come before any other match."""
        if not self.same_lineage:
            return otherwise
        found = places(new.by_level[level][[KEY]], self.held.by_level[level][[KEY]])
        return np.where(found >= 0, found, np.where(np.isin(otherwise, found), -1, otherwise))

    def _retrievals(self, new: Record) -> Ints:
        held = self.held
        found = held.cycle_ids.get_indexer(new.cycle_ids)
        if new.numbered_by_row or held.numbered_by_row:  # then only the ID of a cycle that was typed in means anything
            keys = np.append(held.imported.retrievals[KEY], np.nan)[same_content(new, held.imported)]
            by_content = places(pd.DataFrame({KEY: keys}), held.retrievals[[KEY]])
            found = np.where(new.cycle_ids.isin(list(self.index.typed_cycles)), found, by_content)
        found = self._by_key(new, RETRIEVAL, found)
        return np.where(self._of_another_patient(new, found), -1, found)

    def _of_another_patient(self, new: Record, found: Ints) -> Flags:
        """Refuses wherever something of the one patient would pass to the other."""
        matched = taken(self.held.retrievals, found)
        as_imported = looked_up(matched, self.held.imported.retrievals, "patient_id")
        ours = column(matched, "patient_id").fillna(as_imported)
        theirs = column(new.retrievals, "patient_id")
        # A file that repeats an ID which was corrected by hand still means the same patient.
        other = (theirs.notna() & ours.notna() & (theirs != ours) & (theirs != as_imported)).to_numpy()
        if self.same_lineage:
            other = other & (new.retrievals[KEY] != matched[KEY]).to_numpy()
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
        return with_any_of(self.held, {level: self._typed_on(level) for level in LEVELS})

    def _embryos(self, new: Record, retrievals: Ints) -> Ints:
        ours = pd.DataFrame({"retrieval": self.held.retrieval_of_embryo, "id": self.held.embryos["embryo_id"]})
        theirs = pd.DataFrame({"retrieval": retrievals[new.retrieval_of_embryo], "id": new.embryos["embryo_id"]})
        return places(theirs, ours)


def with_any_of(record: Record, flagged: Mapping[str, Flags]) -> Flags:
    """The retrievals that are flagged themselves, or have an embryo or a transfer that is. `flagged` is by level."""
    retrievals = flagged[RETRIEVAL].copy()
    retrievals[record.retrieval_of_embryo[flagged[EMBRYO]]] = True
    retrievals[record.retrieval_of_transfer[flagged[TRANSFER]]] = True
    return retrievals
