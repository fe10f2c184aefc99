"""Telling whether a scan in newer files is one that the workspace has."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from reprodesk.engine.core.fields import Kind
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import LENGTHS, SCAN, column
from reprodesk.engine.scan.data.growth import day_numbers
from reprodesk.engine.scan.data.pregnancies import MOST_REDATING
from reprodesk.engine.scan.importing.identities import ROW_AS_ID
from reprodesk.engine.scan.records.keys import ScanIds, ids_of


def paired(held: pd.DataFrame, new: pd.DataFrame, on: Sequence[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Every pair of a held scan and a new one that agree `on` those IDs, as two tables with a row a pair."""

    def numbered(scans: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame({name: column(scans, name).fillna("").array for name in on}).reset_index()

    pairs = numbered(held).merge(numbered(new), on=list(on))
    return held.iloc[pairs["index_x"]].reset_index(drop=True), new.iloc[pairs["index_y"]].reset_index(drop=True)


def are_other_scans(held: pd.DataFrame, new: pd.DataFrame) -> pd.Series:
    """Of pairs, where the new scan cannot be a correction of the held one.

    The first date that both have decides. With none, it is another scan if several measurements differ.
    """
    days_apart = pd.Series(index=held.index, dtype=float)
    for name in ("scan_date", "transfer_date", "lmp_date"):
        days_apart = days_apart.fillna((day_numbers(column(held, name)) - day_numbers(column(new, name))).abs())
    differing = sum((column(held, name) - column(new, name)).abs() > 0 for name in ("ga_lmp", *LENGTHS))
    return (days_apart > MOST_REDATING) | (days_apart.isna() & (differing > 1))


def counterparts(held: pd.DataFrame, new: Cohort, numbered_by_row: bool) -> dict[ScanIds, ScanIds]:
    """The new scan that each held one is, where that is clear. `held` may have a scan both as imported and as typed."""
    ours, theirs = paired(held, new.scans, ["patient_id"])
    possible = _have_same_values(ours, theirs, new) if numbered_by_row else ~are_other_scans(ours, theirs)
    our_pregnancy = column(ours, "pregnancy_id").fillna("")
    their_pregnancy = column(theirs, "pregnancy_id").fillna("")
    same_scan_id = ours["scan_id"] == theirs["scan_id"]
    signs = [  # the surest first
        same_scan_id & (our_pregnancy == their_pregnancy),
        column(ours, "scan_date") == column(theirs, "scan_date"),
        same_scan_id & ((our_pregnancy == "") | (their_pregnancy == "")),
    ]
    if numbered_by_row:
        signs.append(possible)
    found: dict[ScanIds, ScanIds] = {}
    for sign in signs:
        taken = set(found.values())
        pairs = set(zip(ids_of(ours[sign & possible]), ids_of(theirs[sign & possible]), strict=True))
        found |= _one_to_one([(old, now) for old, now in pairs if old not in found and now not in taken])
    return found


def _one_to_one(pairs: Sequence[tuple[ScanIds, ScanIds]]) -> dict[ScanIds, ScanIds]:
    olds = Counter(old for old, _ in pairs)
    nows = Counter(now for _, now in pairs)
    return {old: now for old, now in pairs if olds[old] == nows[now] == 1}


def _have_same_values(ours: pd.DataFrame, theirs: pd.DataFrame, new: Cohort) -> pd.Series:
    """An ID made from the order of rows proves nothing, so the values must. If it is the patient's, all of them."""
    nameless = ours["patient_id"].str.fullmatch(ROW_AS_ID)
    same = pd.Series(True, ours.index)
    for name in ours.columns.intersection(theirs.columns):
        field = new.fields[name]
        if field.kind is not Kind.ID:
            equal = (ours[name] == theirs[name]) | (ours[name].isna() & theirs[name].isna())
            same &= equal if field.level == SCAN else equal | ~nameless
    return same
