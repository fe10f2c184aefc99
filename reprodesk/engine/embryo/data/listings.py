"""A record as people read it: one flat sheet, a table for each level, and counts. `Record` offers each of these."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.fields import EMBRYO, RETRIEVAL, TRANSFER
from reprodesk.engine.embryo.data.oocytes import is_embryo
from reprodesk.engine.embryo.data.outcomes import stage_headings
from reprodesk.engine.embryo.data.tables import EMBRYO_ID, any_recorded, column, in_order, side_by_side, taken

if TYPE_CHECKING:
    from reprodesk.engine.embryo.data.record import Record

_ALWAYS_PRINTED = (*EMBRYO_ID, "transferred", "n_transferred", "pregnant", "n_implanted")


def flat_rows(record: "Record") -> dict[str, Ints]:
    beside = record.transfer_beside_embryo
    bare_transfers = np.setdiff1d(np.arange(len(record.transfers)), beside)
    bare_retrievals = np.setdiff1d(np.flatnonzero(record.last_transfer < 0), record.retrieval_of_embryo)
    retrieval = np.concatenate(
        [record.retrieval_of_embryo, record.retrieval_of_transfer[bare_transfers], bare_retrievals]
    )
    transfer = np.concatenate([beside, bare_transfers, np.full(len(bare_retrievals), -1)])
    embryo = np.append(np.arange(len(record.embryos)), np.full(len(retrieval) - len(record.embryos), -1))
    order = np.lexsort((transfer, retrieval))
    return {EMBRYO: embryo[order], TRANSFER: transfer[order], RETRIEVAL: retrieval[order]}


def flat(record: "Record") -> pd.DataFrame:
    tables = record.by_level | {TRANSFER: record.shown_transfers}
    embryos, transfers, retrievals = (taken(tables[level], rows) for level, rows in record.flat_rows.items())
    rows = side_by_side(embryos, transfers, retrievals).assign(cycle_id=retrievals["cycle_id"])
    no_embryo = record.flat_rows[EMBRYO] < 0
    for name in [name for name in rows if name in record.fields and record.fields[name].shared]:
        rows[name] = rows[name].mask(no_embryo, column(transfers, name).fillna(column(retrievals, name)))
    return in_order(rows, record.fields, _ALWAYS_PRINTED)


def table(record: "Record", level: str) -> pd.DataFrame:
    if level == RETRIEVAL:
        return in_order(record.retrievals, record.fields, ["cycle_id"])
    if level == EMBRYO:
        links = taken(record.shown_transfers.filter(["transfer_id", "transfer_date"]), record.transfer_of_embryo)
        return in_order(side_by_side(record.embryos, links), record.fields, [*EMBRYO_ID, "transferred"])
    patients = taken(record.retrievals.filter(["patient_id"]), record.retrieval_of_transfer)
    lists = [", ".join(names) or None for names in record.embryos_of_transfers()]
    rows = side_by_side(record.shown_transfers, patients).assign(embryo_ids=lists)
    rows = rows[_worth_listing(record)]
    return in_order(
        rows.reset_index(drop=True), record.fields, ["cycle_id", "n_transferred", "pregnant", "n_implanted"]
    )


def recorded(record: "Record", name: str) -> pd.Series:
    tables = (record.by_level | {TRANSFER: record.shown_transfers[_worth_listing(record)]}).items()
    own_first = sorted(tables, key=lambda each: each[0] != record.fields[name].level)
    return next((table[name] for _, table in own_first if name in table), column(record.embryos, name))


def summary(record: "Record") -> str:
    embryos = int(is_embryo(record.embryos).sum())
    parts = [counted(len(record.retrievals), "cycle")]
    if embryos < len(record.embryos):
        parts.append(counted(len(record.embryos), "oocyte"))
    if len(record.embryos):
        parts.append(counted(embryos, "embryo"))
    if record.done.any():
        parts.append(counted(int(record.done.sum()), "transfer"))
    return listed(parts)


def tally(record: "Record") -> pd.DataFrame:
    sizes = record.transfers["n_transferred"][record.done]
    by_stage = sizes.groupby(record.outcomes.stages[record.done]).agg(["size", "sum"]).astype(int)
    headings = stage_headings(by_stage.index)
    table = by_stage.loc[list(headings)].rename(index=headings)
    linked = np.bincount(record.transfer_of_embryo + 1, minlength=len(record.done) + 1)[1:]
    unlisted = (sizes - linked[record.done]).sum()
    left = (is_embryo(record.embryos) & (record.transfer_of_embryo < 0)).sum()
    unmarked = record.embryos["transferred"].isna().sum()  # the embryos that a transfer does not name may be these
    table.loc[tr("Not marked as transferred")] = [0, int(left - min(unlisted, unmarked, left))]
    table.loc[tr("Total")] = table.sum()
    return table[table.any(axis=1)].set_axis([tr("Transfers"), tr("Embryos")], axis=1)


def _worth_listing(record: "Record") -> Flags:
    """The transfers that say more than that none of a retrieval's embryos was transferred, which those say."""
    says_more = any_recorded(record.transfers, set(record.fields) - {"cycle_id", "n_transferred"})
    return record.done | says_more | ~np.isin(record.retrieval_of_transfer, record.retrieval_of_embryo)
