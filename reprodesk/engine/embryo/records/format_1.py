"""Bringing a format-1 workspace's tables up to date.

Format 1 had no table of transfers. It had a row of `cycles` for each, or one for a cycle that had none.
"""

import hashlib

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Field, own_field
from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, any_recorded, column, in_order, places, taken
from reprodesk.engine.workspace.stored import Tables

# These were a transfer's own in format 1, and now have a field for each level.
OF_EITHER_LEVEL = {name: FIELDS[name].at_transfer for name in ("date", "estradiol", "progesterone")}


def record_from(tables: Tables, first_key: int = 1) -> Record:
    cycles, embryos = tables.frames["cycles"].copy(), tables.frames["embryos"]
    own = [
        own_field(name, kind, level if level == EMBRYO else RETRIEVAL)
        for name, kind, level in tables.facts["own_fields"]
    ]
    fields = FIELDS | {field.name: field for field in own}
    _part_by_level(cycles, fields)
    of_transfer = [name for name in cycles if fields[name].level == TRANSFER]
    shared = [name for name in cycles if fields[name].level == EMBRYO]
    transfers = cycles[["cycle_id", *of_transfer, *shared]].assign(
        **{KEY: first_key + np.arange(len(cycles), dtype=float)}
    )
    is_transfer = any_recorded(transfers, of_transfer)
    retrievals = cycles.drop(columns=of_transfer).assign(**{name: cycles[name].mask(is_transfer) for name in shared})
    retrievals = retrievals.groupby("cycle_id", as_index=False, sort=False).first()

    last = transfers.drop_duplicates("cycle_id", keep="last").set_index("cycle_id")[KEY]
    named = places(*(rows.reindex(columns=["cycle_id", "transfer_id"]).astype("str") for rows in (embryos, transfers)))
    links = taken(transfers, named)[KEY].fillna(embryos["cycle_id"].map(last)).where(embryos["transferred"] == YES)
    embryos = embryos.drop(columns="transfer_id", errors="ignore").assign(**{IN_TRANSFER: links})
    retrievals[KEY], embryos[KEY] = (first_key + np.arange(len(rows), dtype=float) for rows in (retrievals, embryos))
    own = [field for name, field in fields.items() if field is not FIELDS.get(name)]
    return Record.of(
        retrievals, embryos, transfers[is_transfer], own, tables.facts["simulated"], tables.facts["numbered_by_row"]
    )


def _part_by_level(cycles: pd.DataFrame, fields: dict[str, Field]) -> None:
    """Moves to a column of the transfer's whatever cannot be the retrieval's, so that no value is dropped."""
    several, frozen = cycles["cycle_id"].duplicated(keep=False), column(cycles, "frozen_transfer") == YES
    for name in [name for name in cycles if fields[name].level == RETRIEVAL]:
        if name in OF_EITHER_LEVEL:
            moved = several | frozen
            cycles[OF_EITHER_LEVEL[name]], cycles[name] = cycles[name].where(moved), cycles[name].mask(moved)
        elif name != "cycle_id" and cycles.groupby("cycle_id")[name].nunique().max() > 1:
            if fields[name] is FIELDS.get(name):
                beside = f"{name} (at transfer)"  # as written
                cycles[beside] = cycles[name]
                fields[beside] = own_field(beside, fields[name].kind, TRANSFER)
            else:
                fields[name] = own_field(name, fields[name].kind, TRANSFER)


def fingerprint_of(record: Record) -> str:
    """What format 1 gave for this data."""
    bare = np.flatnonzero(record.last_transfer < 0)
    cycles = pd.concat([record.transfer_rows(), record.retrievals.iloc[bare]], ignore_index=True)
    cycles = cycles.iloc[np.argsort(np.append(record.retrieval_of_transfer, bare), kind="stable")]
    for name, at_transfer in OF_EITHER_LEVEL.items():
        cycles[name] = column(cycles, at_transfer).fillna(column(cycles, name))
    cycles = cycles.drop(columns=list(OF_EITHER_LEVEL.values()), errors="ignore")
    in_several = record.embryos["cycle_id"].isin(
        record.transfers.loc[record.transfers["cycle_id"].duplicated(), "cycle_id"]
    )
    names = taken(record.transfer_names.to_frame("name"), record.transfer_of_embryo)["name"]
    embryos = record.embryos.assign(transfer_id=names.where(in_several)).iloc[
        np.argsort(record.transfer_beside_embryo + 1 + len(cycles) * record.retrieval_of_embryo, kind="stable")
    ]
    own = [(field.name, EMBRYO if field.level == EMBRYO else "cycle") for field in record.own_fields]
    digest = hashlib.sha256(repr((record.simulated, own)).encode())
    for rows, always in (
        (cycles, ("cycle_id", "n_transferred", "pregnant", "n_implanted")),
        (embryos, ("cycle_id", "embryo_id", "transferred")),
    ):
        table = in_order(rows, record.fields, always)
        digest.update(repr(list(table.columns)).encode())
        digest.update(pd.util.hash_pandas_object(table, index=False).to_numpy().tobytes())
    return digest.hexdigest()
