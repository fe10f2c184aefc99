"""What the imported record becomes when newer files update it."""

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EMBRYO, EXCLUDING, NO, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.outcomes import LADDER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, any_recorded, column, holds
from reprodesk.engine.embryo.records.differences import differences_from_entries, names_of
from reprodesk.engine.embryo.records.keys import has_key, looked_up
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
    old = held.imported
    new = Matching(held, index_of(log), replacing=False).rekeyed(new)
    given = {
        RETRIEVAL: new.retrievals,
        EMBRYO: _with_earlier_links(old, new),
        TRANSFER: _with_real_sizes(held, new),
    }
    fields = old.fields | new.fields
    tables = {}
    changes = []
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


def _with_earlier_links(old: Record, new: Record) -> pd.DataFrame:
    """An embryo leaves its transfer only where the file has that transfer, and says that the embryo was not in it."""
    embryos = new.embryos.copy(deep=False)
    before = looked_up(embryos, old.embryos, IN_TRANSFER)
    taken_back = before.isin(new.transfers[KEY]) & holds(embryos, "transferred", NO)
    stays = embryos[IN_TRANSFER].isna() & before.notna() & ~taken_back
    embryos[IN_TRANSFER] = embryos[IN_TRANSFER].mask(stays, before)
    embryos["transferred"] = embryos["transferred"].mask(stays, YES)
    if "status" in embryos:
        embryos["status"] = embryos["status"].mask(stays, looked_up(embryos, old.embryos, "status"))
    return embryos


def _with_real_sizes(held: Record, new: Record) -> pd.DataFrame:
    """A row that says only "none transferred" adds nothing."""
    old = held.imported
    filed_under = looked_up(new.transfers, held.transfers, "cycle_id").fillna(new.transfers["cycle_id"])
    transfers = new.transfers.assign(cycle_id=filed_under)
    says_more = any_recorded(transfers, set(new.fields) - {"cycle_id", "n_transferred"}) | new.done
    has_had_one = transfers["cycle_id"].isin(old.transfers["cycle_id"])
    return transfers[says_more | ~has_had_one | has_key(transfers, old.transfers[KEY])].reset_index(drop=True)


def _keeping_what_no_blank_lifts(rows: pd.DataFrame, held: pd.DataFrame) -> pd.DataFrame:
    """The file's rows, with the IDs and the exclusions that the workspace has in place of their blanks."""
    kept = {}
    for name in set(rows) & set(held) & {*_NEVER_BLANKED, *_KEPT_OVER_A_BLANK}:
        before = looked_up(rows, held, name)
        if name in _KEPT_OVER_A_BLANK:
            before = before.where(before.isin(_KEPT_OVER_A_BLANK[name]))
        kept[name] = rows[name].fillna(before)
    if "pgt" in kept and "mosaic_level" in held:
        level = looked_up(rows, held, "mosaic_level").where(kept["pgt"] == "mosaic")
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
