"""What the imported record becomes when newer files update it or replace it, or when an import is undone."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EMBRYO, EXCLUDING, NO, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.outcomes import LADDER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, any_recorded, column, holds, places, taken
from reprodesk.engine.embryo.records.differences import differences_from_entries, names_of
from reprodesk.engine.embryo.records.edits import NOTHING
from reprodesk.engine.embryo.records.matching import Matching
from reprodesk.engine.embryo.records.typed_index import index_of
from reprodesk.engine.study import update_guards as guards
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.merging import Changes, update

_NOUNS = {RETRIEVAL: "cycle", EMBRYO: "embryo", TRANSFER: "transfer"}
# A file that fills one of a group has the last word on all of it.
_TOGETHER = [
    (IN_TRANSFER, "transferred"),
    ("gardner", *BLASTOCYST),
    ("pgt", "mosaic_level"),
    *((rung.reached, rung.counted or "hcg") for rung in LADDER),
]
_NEVER_BLANKED = ("patient_id", "transfer_id", "transfer_date", "other_id", "n_transferred", "transferred")
_KEPT_OVER_A_BLANK = {"pgt": (*EXCLUDING["pgt"], "mosaic"), "status": EXCLUDING["status"], "arrested": (YES,)}


def updated(held: Record, log: EditLog, new: Record) -> tuple[Record, list[Changes]]:
    """`held` has the log applied. The file has the last word on the columns that it fills."""
    guards.refuse_rows_without_ids(held.fields["cycle_id"].label, held.numbered_by_row, new.numbered_by_row)
    guards.refuse_simulated_with_real(held, new)
    guards.refuse_changed_own_columns(held.fields, new.own_fields)
    guards.refuse_lost_zeros(held.fields["cycle_id"].label, held.cycle_ids, new.cycle_ids)
    old, new = held.imported, Matching(held, index_of(log), replacing=False).rekeyed(new)
    given = new.by_level | {EMBRYO: _with_earlier_links(old, new), TRANSFER: _with_real_sizes(held, new)}
    fields, tables, changes = old.fields | new.fields, {}, []
    for level, table in old.by_level.items():
        rows = _keeping_what_no_blank_lifts(given[level], table)
        tables[level], account = update(table, rows, [KEY], _NOUNS[level], fields, _TOGETHER, names_of(old, level))
        if len(rows):
            changes.append(account)
    _refuse_too_many_embryos(tables[EMBRYO], tables[TRANSFER])
    merged = Record.of(
        tables[RETRIEVAL], tables[EMBRYO], tables[TRANSFER], {*old.own_fields, *new.own_fields}, old.simulated
    )
    return merged, changes + differences_from_entries(old, merged, log, set(new.cycle_ids))


def replaced(held: Record | None, log: EditLog, new: Record, undoing: bool = False) -> tuple[Record, list[Changes]]:
    """Only `new` remains, but for the records that anything was typed on, which are kept whole."""
    if not log.lines:
        return (new if held is None or undoing else _keyed_afresh(held, new)), []
    matching = Matching(held or NOTHING, index_of(log), replacing=True, same_lineage=undoing)
    old, new = matching.held.imported, matching.rekeyed(new)
    kept = _typed_on_and_absent(matching, new)
    _refuse_what_the_entries_rule_out(matching, new, kept)
    typed_on = new.retrievals[KEY].isin(matching.held.retrievals.loc[matching.retrievals_typed_on(), KEY])
    patients = column(new.retrievals, "patient_id").fillna(
        _as_held(new.retrievals, old.retrievals, "patient_id").where(typed_on)
    )
    # A kept transfer keeps its embryos, which must not become available again.
    links = _as_held(new.embryos, old.embryos, IN_TRANSFER)
    links = new.embryos[IN_TRANSFER].fillna(links.where(links.isin(kept[TRANSFER][KEY])))
    ours = [new.retrievals.assign(patient_id=patients), new.embryos.assign(**{IN_TRANSFER: links}), new.transfers]
    retrievals, embryos, transfers = (
        pd.concat(pair, ignore_index=True) for pair in zip(ours, kept.values(), strict=True)
    )
    own_fields = {field.name: field for field in (*old.own_fields, *new.own_fields)}.values()
    simulated = new.simulated if len(new.retrievals) else old.simulated
    whole = Record.of(retrievals, embryos, transfers, own_fields, simulated, new.numbered_by_row)
    return whole, differences_from_entries(old, whole, log, set(new.cycle_ids), list(kept[RETRIEVAL]["cycle_id"]))


def _refuse_what_the_entries_rule_out(matching: Matching, new: Record, kept: dict[str, pd.DataFrame]) -> None:
    held = matching.held
    if len(new.retrievals) and matching.retrievals_typed_on().any():
        guards.refuse_simulated_with_real(held, new)
    in_use = [
        field
        for field in held.own_fields
        if field.name in matching.index.own_fields or any_recorded(kept[field.level], [field.name]).any()
    ]
    guards.refuse_changed_own_columns(new.fields, in_use)


def _keyed_afresh(held: Record, new: Record) -> Record:
    """So that Undo cannot take a new record for an old one."""
    steps = {level: table[KEY].to_numpy().max(initial=0) for level, table in held.by_level.items()}
    tables = {level: table.assign(**{KEY: table[KEY] + steps[level] + 1}) for level, table in new.by_level.items()}
    embryos = tables[EMBRYO].assign(**{IN_TRANSFER: new.embryos[IN_TRANSFER] + steps[TRANSFER] + 1})
    return replace(new, retrievals=tables[RETRIEVAL], embryos=embryos, transfers=tables[TRANSFER])


def _typed_on_and_absent(matching: Matching, new: Record) -> dict[str, pd.DataFrame]:
    held, named = matching.held, matching.index.ever_named
    old = held.imported
    absent = {level: ~table[KEY].isin(new.by_level[level][KEY]).to_numpy() for level, table in old.by_level.items()}
    if matching.same_lineage:  # what was typed in before the import stands without it, and goes back to how it was
        named = {level: {key for key in keys if key > 0} for level, keys in named.items()}
        named[TRANSFER].update(matching.index.with_an_outcome)
    typed_on = {level: table[KEY].isin(list(named[level])).to_numpy() for level, table in old.by_level.items()}
    retrievals = typed_on[RETRIEVAL].copy()
    retrievals[old.retrieval_of_embryo[typed_on[EMBRYO]]] = True
    retrievals[old.retrieval_of_transfer[typed_on[TRANSFER]]] = True
    retrievals &= absent[RETRIEVAL]
    # A transfer stays with any of its embryos that was typed on, and then all its embryos stay with it.
    embryos = absent[EMBRYO] & (typed_on[EMBRYO] | retrievals[old.retrieval_of_embryo])
    transfers = absent[TRANSFER] & (typed_on[TRANSFER] | retrievals[old.retrieval_of_transfer])
    transfers |= absent[TRANSFER] & np.isin(old.transfers.index, old.transfer_of_embryo[embryos])
    embryos |= absent[EMBRYO] & np.append(transfers, False)[old.transfer_of_embryo]
    for rows in (old.retrieval_of_embryo[embryos], old.retrieval_of_transfer[transfers]):
        retrievals[rows] = absent[RETRIEVAL][rows]
    # Where cycles are numbered by row, the new file has other numbers for the same ones, and may use these.
    names = old.retrievals["cycle_id"]
    renamed = _as_held(old.retrievals, new.retrievals, "cycle_id")
    while (clashing := retrievals & names.isin(new.cycle_ids)).any():
        names = names.mask(clashing, names + "'")
    names = renamed.fillna(names).to_numpy()
    return {
        RETRIEVAL: old.retrievals.assign(cycle_id=names)[retrievals],
        EMBRYO: old.embryos.assign(cycle_id=names[old.retrieval_of_embryo])[embryos],
        TRANSFER: old.transfers.assign(cycle_id=names[old.retrieval_of_transfer])[transfers],
    }


def _as_held(rows: pd.DataFrame, held: pd.DataFrame, name: str) -> pd.Series:
    """For each row, what the record with its key has in that column."""
    return taken(column(held, name).to_frame(name), places(rows[[KEY]], held[[KEY]]))[name].set_axis(rows.index)


def _with_earlier_links(old: Record, new: Record) -> pd.DataFrame:
    """An embryo leaves its transfer only where the file has that transfer, and says that the embryo was not in it."""
    embryos, before = new.embryos, _as_held(new.embryos, old.embryos, IN_TRANSFER)
    taken_back = before.isin(new.transfers[KEY]) & holds(embryos, "transferred", NO)
    stays = embryos[IN_TRANSFER].isna() & before.notna() & ~taken_back
    embryos = embryos.assign(
        transferred=embryos["transferred"].mask(stays, YES), **{IN_TRANSFER: embryos[IN_TRANSFER].mask(stays, before)}
    )
    if "status" in embryos:
        embryos["status"] = embryos["status"].mask(stays, _as_held(embryos, old.embryos, "status"))
    return embryos


def _with_real_sizes(held: Record, new: Record) -> pd.DataFrame:
    """A size that the import only assumed gives way, and a row that says only "none transferred" adds nothing."""
    old, transfers = held.imported, new.transfers
    transfers = transfers.assign(cycle_id=_as_held(transfers, held.transfers, "cycle_id").fillna(transfers["cycle_id"]))
    if new.sizes_assumed and (len(held.embryos) or (held.transfers["n_transferred"] > 1).any()):
        return transfers.assign(n_transferred=np.nan)
    says_more = any_recorded(transfers, set(new.fields) - {"cycle_id", "n_transferred"}) | new.done
    has_had_one = transfers["cycle_id"].isin(old.transfers["cycle_id"])
    return transfers[says_more | ~has_had_one | transfers[KEY].isin(old.transfers[KEY])].reset_index(drop=True)


def _keeping_what_no_blank_lifts(rows: pd.DataFrame, held: pd.DataFrame) -> pd.DataFrame:
    kept = {}
    for name in set(rows) & set(held) & {*_NEVER_BLANKED, *_KEPT_OVER_A_BLANK}:
        before = _as_held(rows, held, name)
        kept[name] = rows[name].fillna(
            before.where(before.isin(_KEPT_OVER_A_BLANK[name])) if name in _KEPT_OVER_A_BLANK else before
        )
    if "pgt" in kept and "mosaic_level" in held:
        level = _as_held(rows, held, "mosaic_level").where(kept["pgt"] == "mosaic")
        kept["mosaic_level"] = column(rows, "mosaic_level").fillna(level)
    return rows.assign(**kept)


def _refuse_too_many_embryos(embryos: pd.DataFrame, transfers: pd.DataFrame) -> None:
    linked = transfers[KEY].map(embryos.groupby(IN_TRANSFER).size())
    if len(wrong := transfers.loc[linked > transfers["n_transferred"], "cycle_id"]):
        raise Refusal(
            tr(
                "The file gives fewer embryos transferred than the workspace has marked, in cycle {ids}. Import "
                "those cycles with all their embryos.",
                ids=listed(wrong, most=5),
            )
        )
