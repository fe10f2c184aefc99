"""The record as of one transfer: the next one, or one in the past."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import NO, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, as_text, holds, numbers_of, taken, words_of
from reprodesk.engine.embryo.ranking.looking_back import as_on_the_day
from reprodesk.engine.embryo.ranking.patient import as_one_choice

KEY_IN_THE_RECORD = " recorded"  # of the transfer in view, whose own key is only its row
_IN_HAND = ("in culture", "frozen")  # as written


@dataclass(frozen=True)
class AsOf:
    """Which transfer a ranking is for, and the options that it is made with."""

    # None leaves it to the data: a cycle that records its transfer but no embryo's status is past history.
    look_back: bool | None = None
    transfer_id: str | None = None  # to look back at; otherwise a cycle's first
    rank_mosaics: bool = True
    together: bool = False  # the record is one patient's, and all its embryos compete for her next transfer


AS_RECORDED = AsOf()
LOOKING_BACK = AsOf(look_back=True)


def is_history(cycle: Record) -> bool:
    """Whether one cycle has had its transfer, with nothing to say that an embryo is left."""
    return bool(len(cycle.done) and cycle.done[-1]) and not holds(cycle.embryos, "status", *_IN_HAND).any()


def at_choice(record: Record, view: AsOf) -> Record:
    """One transfer for each retrieval, blank if nothing is known of it, with each embryo's status as of that one."""
    rows = _looked_back_at(record, view.transfer_id) if view.look_back else record.last_transfer
    retrieval = record.retrieval_of_embryo
    own = record.transfer_of_embryo
    embryos = as_on_the_day(record, rows) if view.look_back else record.embryos
    sent = own >= 0
    filed_elsewhere = sent & (np.append(record.retrieval_of_transfer, -1)[own] != retrieval)
    gone = sent & (own < rows[retrieval]) | filed_elsewhere
    over = np.zeros(len(rows), bool)
    if not view.look_back:
        tracked = _in_any(holds(embryos, "status", *_IN_HAND) | gone, record)[retrieval]
        gone |= sent if view.look_back is False else sent & tracked
        used_up = _in_any(gone | holds(embryos, "status", "transferred"), record)
        has_outcome = np.append(record.outcomes.begun, False)[rows]
        over = np.append(record.done, False)[rows] & (view.look_back is False or has_outcome & used_up)
    # The last transfer's lining and hormones say nothing of the next, which will be of a frozen embryo.
    rows = np.where(over, -1, rows)
    transfers = taken(record.transfers, rows)
    frozen = words_of(transfers, "frozen_transfer")
    is_frozen = over | (_follows_another(record, rows) & pd.isna(frozen))
    passed_over = sent & ~gone & (own != rows[retrieval]) & ~over[retrieval]
    transfers = transfers.assign(
        cycle_id=record.retrievals["cycle_id"],
        frozen_transfer=as_text(np.where(is_frozen, YES, frozen)),
        **{KEY: np.arange(len(rows), dtype=float), KEY_IN_THE_RECORD: numbers_of(transfers, KEY)},
    )
    embryos = embryos.assign(
        status=as_text(np.where(gone, "transferred", words_of(embryos, "status"))),
        transferred=as_text(np.where(passed_over, NO, words_of(record.embryos, "transferred"))),
        **{IN_TRANSFER: np.where(sent & (own == rows[retrieval]), retrieval, np.nan)},
    )
    then = replace(record, embryos=embryos, transfers=transfers, before_edits=None)
    return as_one_choice(then) if view.together else then


def _in_any(flags: Flags, record: Record) -> Flags:
    """The retrievals that have a flagged embryo."""
    return np.bincount(record.retrieval_of_embryo, flags, len(record.retrievals)) > 0


def _follows_another(record: Record, rows: Ints) -> Flags:
    """Where the chosen transfer is still to come, and is not its retrieval's first."""
    has_had_one = np.isin(np.arange(len(rows)), record.retrieval_of_transfer[record.done])
    return has_had_one & ~np.append(record.done, True)[rows]


def _looked_back_at(record: Record, transfer_id: str | None) -> Ints:
    wanted = np.flatnonzero(
        np.ones(len(record.transfers)) if transfer_id is None else record.transfer_names == transfer_id
    )
    rows = np.full(len(record.retrievals), -1)
    rows[record.retrieval_of_transfer[wanted[::-1]]] = wanted[::-1]  # the first is written last
    if transfer_id is not None and (rows < 0).any():
        raise Refusal(
            tr('There is no transfer "{name}" in every cycle asked for. Name the cycle too.', name=transfer_id)
        )
    return rows
