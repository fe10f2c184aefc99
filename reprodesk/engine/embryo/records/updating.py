"""What the imported record becomes when newer files update it."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EMBRYO, NO, RETRIEVAL, TRANSFER, YES
from reprodesk.engine.embryo.data.outcomes import LADDER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, any_recorded, column, holds, numbers_of
from reprodesk.engine.embryo.ranking.eligibility import GRADE_D, Eligibility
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
    (IN_TRANSFER, "transferred", "booked_for"),
    ("gardner", *BLASTOCYST),
    ("pgt", "mosaic_level", "pgt_words"),
    ("pgt_m", "pgt_m_words"),
    *((rung.reached, rung.counted or "hcg") for rung in LADDER),
]
_NEVER_BLANKED = (
    "patient_id",
    "transfer_id",
    "transfer_date",
    "other_id",
    "n_transferred",
    "transferred",
    "pgt_m_planned",
)


def updated(held: Record, log: EditLog, new: Record) -> tuple[Record, list[Changes]]:
    """`held` has the log applied. The file has the last word on the columns that it fills."""
    guards.refuse_rows_without_ids(held.fields["cycle_id"].label, held.numbered_by_row, new.numbered_by_row)
    guards.refuse_simulated_with_real(held, new)
    guards.refuse_changed_own_columns(held.fields, new.own_fields)
    guards.refuse_lost_zeros(held.fields["cycle_id"].label, held.cycle_ids, new.cycle_ids)
    old = _with_affected_under_pgt_m(held.imported)
    new = Matching(held, index_of(log), replacing=False).rekeyed(new)
    embryos = _keeping_exclusions_over_blanks(_with_earlier_links(old, new), old)
    embryos = _with_earlier_bookings(embryos, old, new)
    given = {RETRIEVAL: new.retrievals, EMBRYO: embryos, TRANSFER: _telling_transfers(held, new)}
    fields = old.fields | new.fields
    tables = {}
    changes = []
    for level, table in old.by_level.items():
        rows = _keeping_ids_over_blanks(given[level], table)
        tables[level], account = update(table, rows, [KEY], _NOUNS[level], fields, _TOGETHER, names_of(old, level))
        if len(rows):
            changes.append(replace(account, remark=_not_done(rows)) if level == TRANSFER else account)
    _refuse_too_many_embryos(tables[EMBRYO], tables[TRANSFER])
    merged = Record.of(
        tables[RETRIEVAL], tables[EMBRYO], tables[TRANSFER], {*old.own_fields, *new.own_fields}, old.simulated
    )
    return merged, changes + differences_from_entries(old, merged, log, set(new.cycle_ids))


def _not_done(transfers: pd.DataFrame) -> str:
    """Everywhere else, only those that took place count as transfers."""
    done = int((numbers_of(transfers, "n_transferred") > 0).sum())
    if done == len(transfers):
        return ""
    return tr(
        "Of those in the file, {done:,} took place. Planned or not done: {others:,}.",
        done=done,
        others=len(transfers) - done,
    )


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


def _with_earlier_bookings(rows: pd.DataFrame, old: Record, new: Record) -> pd.DataFrame:
    """An embryo stays booked unless the file has that transfer again, with its date."""
    if "booked_for" not in old.embryos:
        return rows
    owners = column(old.retrievals, "patient_id").fillna(old.retrievals["cycle_id"]).set_axis(old.cycle_ids)
    dated = new.transfers.loc[any_recorded(new.transfers, ["transfer_date"]), KEY]
    retold = old.transfers[has_key(old.transfers, dated)]
    ended = pd.MultiIndex.from_arrays([retold["cycle_id"].map(owners), column(retold, "transfer_date")])
    before = looked_up(rows, old.embryos, "booked_for")
    is_ended = pd.MultiIndex.from_arrays([rows["cycle_id"].map(owners), before]).isin(ended)
    return rows.assign(booked_for=column(rows, "booked_for").fillna(before.mask(is_ended)))


def _telling_transfers(held: Record, new: Record) -> pd.DataFrame:
    """A row that says only "none transferred" adds nothing."""
    old = held.imported
    filed_under = looked_up(new.transfers, held.transfers, "cycle_id").fillna(new.transfers["cycle_id"])
    transfers = new.transfers.assign(cycle_id=filed_under)
    says_more = any_recorded(transfers, set(new.fields) - {"cycle_id", "n_transferred"}) | new.done
    has_had_one = transfers["cycle_id"].isin(old.transfers["cycle_id"])
    return transfers[says_more | ~has_had_one | has_key(transfers, old.transfers[KEY])].reset_index(drop=True)


def _with_affected_under_pgt_m(old: Record) -> Record:
    """Formats 1 and 2 kept that word as the PGT-A result alone, where the next such result would overwrite it."""
    if not (affected := holds(old.embryos, "pgt", "affected")).any():
        return old
    return replace(old, embryos=old.embryos.assign(pgt_m=column(old.embryos, "pgt_m").mask(affected, "affected")))


def _keeping_ids_over_blanks(rows: pd.DataFrame, held: pd.DataFrame) -> pd.DataFrame:
    names = set(rows) & set(held) & set(_NEVER_BLANKED)
    return rows.assign(**{name: rows[name].fillna(looked_up(rows, held, name)) for name in names})


def _keeping_exclusions_over_blanks(rows: pd.DataFrame, old: Record) -> pd.DataFrame:
    """Where the file says nothing on the matter that excludes an embryo or holds it, the workspace's cells stay."""
    rows = rows.copy(deep=False)
    for reason, which in Eligibility(old).reasons.items():
        if reason is GRADE_D or not set(reason.fields) & set(rows):
            continue
        had_it = has_key(rows, old.embryos.loc[which, KEY])
        for names in _alone_or_together(reason.fields):
            silent = had_it & column(rows, names[0]).isna()
            if silent.any() and names[0] in rows:
                kept = {name: looked_up(rows, old.embryos, name) for name in names if name in old.embryos}
                rows = rows.assign(**{name: column(rows, name).mask(silent, each) for name, each in kept.items()})
    return rows


def _alone_or_together(names: Sequence[str]) -> list[Sequence[str]]:
    groups = [group for group in _TOGETHER if group[0] in names]
    return [*groups, *([name] for name in names if not any(name in group for group in groups))]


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
