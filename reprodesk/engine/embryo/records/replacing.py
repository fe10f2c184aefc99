"""What the imported record becomes when files replace it, or when an import is undone."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.embryo.data.fields import EMBRYO, RETRIEVAL, TRANSFER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, any_recorded, column
from reprodesk.engine.embryo.records.differences import differences_from_entries
from reprodesk.engine.embryo.records.edits import NOTHING
from reprodesk.engine.embryo.records.keys import has_key, looked_up
from reprodesk.engine.embryo.records.matching import Matching, with_any_of
from reprodesk.engine.embryo.records.typed_index import index_of
from reprodesk.engine.study import update_guards as guards
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.merging import Changes

_Tables = dict[str, pd.DataFrame]  # by level


def replaced(held: Record | None, log: EditLog, new: Record, undoing: bool = False) -> tuple[Record, list[Changes]]:
    """Only `new` remains, but for the records that anything was typed on, which are kept whole."""
    if not log.lines:
        return (new if held is None or undoing else _keyed_afresh(held, new)), []
    matching = Matching(held or NOTHING, index_of(log), replacing=True, same_lineage=undoing)
    old = matching.held.imported
    new = matching.rekeyed(new)
    kept = _kept_tables(old, new, _typed_on(matching))
    _refuse_what_the_entries_rule_out(matching, new, kept)
    own_fields = {field.name: field for field in (*old.own_fields, *new.own_fields)}
    whole = Record.of(
        pd.concat([_with_their_patients(matching, new), kept[RETRIEVAL]], ignore_index=True),
        pd.concat([_still_in_kept_transfers(old, new, kept), kept[EMBRYO]], ignore_index=True),
        pd.concat([new.transfers, kept[TRANSFER]], ignore_index=True),
        own_fields.values(),
        new.simulated if len(new.retrievals) else old.simulated,
        new.numbered_by_row,
    )
    return whole, differences_from_entries(old, whole, log, set(new.cycle_ids), list(kept[RETRIEVAL]["cycle_id"]))


def _keyed_afresh(held: Record, new: Record) -> Record:
    """So that Undo cannot take a new record for an old one."""
    steps = {level: table[KEY].to_numpy().max(initial=0) + 1 for level, table in held.by_level.items()}
    tables = {level: table.assign(**{KEY: table[KEY] + steps[level]}) for level, table in new.by_level.items()}
    embryos = tables[EMBRYO].assign(**{IN_TRANSFER: new.embryos[IN_TRANSFER] + steps[TRANSFER]})
    return replace(new, retrievals=tables[RETRIEVAL], embryos=embryos, transfers=tables[TRANSFER])


def _typed_on(matching: Matching) -> dict[str, Flags]:
    """By level, the imported rows that the log needs."""
    needed = matching.index.ever_named
    if matching.same_lineage:  # what was typed in before the import stands without it, and goes back to how it was
        needed = {level: {key for key in keys if key > 0} for level, keys in needed.items()}
        needed[TRANSFER].update(matching.index.with_an_outcome)
    return {level: has_key(table, needed[level]) for level, table in matching.held.imported.by_level.items()}


def _kept_rows(old: Record, new: Record, typed_on: dict[str, Flags]) -> dict[str, Flags]:
    """By level, the old rows that stay although the new record lacks them."""
    absent = {level: ~has_key(table, new.by_level[level][KEY]) for level, table in old.by_level.items()}
    whole = absent[RETRIEVAL] & with_any_of(old, typed_on)
    embryos = absent[EMBRYO] & (typed_on[EMBRYO] | whole[old.retrieval_of_embryo])
    transfers = absent[TRANSFER] & (typed_on[TRANSFER] | whole[old.retrieval_of_transfer])
    # A transfer stays with any of its embryos that does, and then all its embryos stay with it.
    transfers |= absent[TRANSFER] & np.isin(old.transfers.index, old.transfer_of_embryo[embryos])
    embryos |= absent[EMBRYO] & np.append(transfers, False)[old.transfer_of_embryo]
    kept = {RETRIEVAL: whole, EMBRYO: embryos, TRANSFER: transfers}
    return kept | {RETRIEVAL: absent[RETRIEVAL] & with_any_of(old, kept)}


def _kept_tables(old: Record, new: Record, typed_on: dict[str, Flags]) -> _Tables:
    kept = _kept_rows(old, new, typed_on)
    # Where cycles are numbered by row, the new file has other numbers for the same ones, and may use these.
    unused = old.retrievals["cycle_id"]
    while (clashing := kept[RETRIEVAL] & unused.isin(new.cycle_ids)).any():
        unused = unused.mask(clashing, unused + "'")
    ids = looked_up(old.retrievals, new.retrievals, "cycle_id").fillna(unused).to_numpy()
    return {
        RETRIEVAL: old.retrievals.assign(cycle_id=ids)[kept[RETRIEVAL]],
        EMBRYO: old.embryos.assign(cycle_id=ids[old.retrieval_of_embryo])[kept[EMBRYO]],
        TRANSFER: old.transfers.assign(cycle_id=ids[old.retrieval_of_transfer])[kept[TRANSFER]],
    }


def _refuse_what_the_entries_rule_out(matching: Matching, new: Record, kept: _Tables) -> None:
    held = matching.held
    if len(new.retrievals) and matching.retrievals_typed_on().any():
        guards.refuse_simulated_with_real(held, new)
    in_use = [
        field
        for field in held.own_fields
        if field.name in matching.index.own_fields or any_recorded(kept[field.level], [field.name]).any()
    ]
    guards.refuse_changed_own_columns(new.fields, in_use)


def _with_their_patients(matching: Matching, new: Record) -> pd.DataFrame:
    """The new retrievals. One that was typed on keeps its patient where the file gives none."""
    held = matching.held
    typed_on = has_key(new.retrievals, held.retrievals.loc[matching.retrievals_typed_on(), KEY])
    before = looked_up(new.retrievals, held.imported.retrievals, "patient_id").where(typed_on)
    return new.retrievals.assign(patient_id=column(new.retrievals, "patient_id").fillna(before))


def _still_in_kept_transfers(old: Record, new: Record, kept: _Tables) -> pd.DataFrame:
    """The new embryos. A kept transfer keeps its own, which must not become available again."""
    before = looked_up(new.embryos, old.embryos, IN_TRANSFER)
    links = new.embryos[IN_TRANSFER].fillna(before.where(before.isin(kept[TRANSFER][KEY])))
    return new.embryos.assign(**{IN_TRANSFER: links})
