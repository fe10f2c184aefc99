"""Records built straight from tables, bypassing the importer."""

import io

import pandas as pd

from reprodesk.engine.embryo.data.fields import EMBRYO, FIELDS, RETRIEVAL, TRANSFER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, column


def record_from(cycles, embryos, own_fields=(), **facts):
    """`cycles` has a row for each transfer. Among a cycle's several, an embryo names its own by `transfer_id`."""
    levels = {field.name: field.level for field in (*FIELDS.values(), *own_fields)}
    cycles = cycles.astype({"cycle_id": "str"}).reset_index(drop=True).assign(**{KEY: lambda rows: rows.index + 1.0})
    embryos = embryos.astype({"cycle_id": "str"}).reset_index(drop=True)
    of_transfer = [name for name in cycles if levels.get(name) == TRANSFER]
    transfers = cycles[["cycle_id", KEY, *of_transfer]]
    keys = embryos["cycle_id"].map(transfers.groupby("cycle_id")[KEY].last())
    if "transfer_id" in embryos:
        named = embryos[["cycle_id", "transfer_id"]].merge(transfers.dropna(subset="transfer_id"), how="left")
        keys = named[KEY].fillna(keys)
    links = keys.where(column(embryos, "transferred") == "yes")
    embryos = embryos.drop(columns=["transfer_id", KEY], errors="ignore").assign(**{IN_TRANSFER: links})
    transfers = transfers[transfers[of_transfer].notna().any(axis=1) | transfers[KEY].isin(links)]
    retrievals = cycles.drop(columns=[KEY, *of_transfer]).groupby("cycle_id", as_index=False).first()
    return Record.of(retrievals, embryos, transfers, own_fields, **facts)


def record_of(text, age=None):
    """From a flat table with field names as headers. `age` is for a table that has none."""
    rows = pd.read_csv(io.StringIO(text.strip()), dtype=str, skipinitialspace=True)
    rows = rows if "cycle_id" in rows else rows.assign(cycle_id="1")
    rows = rows if age is None or "age" in rows else rows.assign(age=age)
    levels = {name: FIELDS[name].level for name in rows}
    named = ["cycle_id", *({"transfer_id"} & set(rows))]
    cycles = rows[[name for name in rows if levels[name] in (RETRIEVAL, TRANSFER)]].drop_duplicates(named)
    embryos = rows[[*named, *(name for name in rows if levels[name] == EMBRYO)]]
    return record_from(cycles, embryos[column(embryos, "embryo_id").notna()])


def cycles_of(record):
    """As `record_from` takes them, for a record with at most one transfer in a cycle."""
    transfers = record.transfer_rows()[[*record.transfers, "pregnant", "n_implanted"]]
    transfers = transfers.loc[:, ~transfers.columns.duplicated()].drop(columns=KEY)
    return record.retrievals.drop(columns=KEY).merge(transfers, how="left")
