"""Scans that exist only in the log, because they were typed in and no file has had them yet.

Each is given a bare row beside the imported ones: its IDs, and what its pregnancy shares. What was typed then lies on
that row as a correction lies on any other, and a later import that has the same scan takes the row's place.
"""

from collections.abc import Iterable

import pandas as pd

from reprodesk.engine.scan.data.cohort import TYPED_SCAN, Cohort, pregnancy_numbers
from reprodesk.engine.scan.data.fields import SCAN
from reprodesk.engine.scan.data.pregnancies import SHARED
from reprodesk.engine.scan.records import edits, keys
from reprodesk.engine.scan.records.keys import ScanIds
from reprodesk.engine.study.typed_entries import ids_in, typed_on
from reprodesk.engine.workspace.edit_log import EditLog


def as_staff_see_it(imported: Cohort | None, log: EditLog) -> Cohort | None:
    """A typed scan that was removed has only its history left."""
    rows = with_typed_rows(imported, log)
    if rows is None:
        return None
    edited = edits.with_edits(rows, log)
    return _without(edited, _is_bare(edited))


def with_typed_rows(imported: Cohort | None, log: EditLog) -> Cohort | None:
    typed = [record for record in typed_on(log) if _was_typed_in(record)]
    if imported is None:
        return with_bare_rows(None, [ScanIds(*ids_in(record)[1:]) for record in typed]) if typed else None
    there = keys.rows_by_record(imported, set(map(keys.patient_of, typed)))
    now = {lasting: made for made, lasting in imported.lasting_keys.items()}
    absent = [ScanIds(*ids_in(now.get(record, record))[1:]) for record in typed if record not in there]
    return with_bare_rows(imported, absent) if absent else imported


def _was_typed_in(record: str) -> bool:
    level, *ids = ids_in(record)
    return level == SCAN and len(ids) == len(ScanIds._fields) and ids[-1].startswith(TYPED_SCAN)


def with_bare_rows(cohort: Cohort | None, ids: Iterable[ScanIds]) -> Cohort:
    """Where a pregnancy's scans differ in what they share, a bare row has the latest, as the form for it does."""
    bare = pd.DataFrame(sorted(ids), columns=keys.IDS, dtype="str").replace("", None)
    if cohort is None:
        return Cohort.of(bare)
    scans = pd.concat([cohort.scans, bare], ignore_index=True)
    shared = scans.columns.intersection(SHARED)
    latest = scans[shared].groupby(pregnancy_numbers(scans)).ffill()
    scans.loc[len(cohort.scans) :, shared] = latest
    return cohort.with_scans(scans)


def without_typed_rows(cohort: Cohort) -> Cohort | None:
    """What is stored as imported."""
    return _without(cohort, _is_bare(cohort))


def _is_bare(cohort: Cohort) -> pd.Series:
    scans = cohort.scans
    own = [name for name in scans if cohort.fields[name].level == SCAN and name != "scan_id"]
    return scans["scan_id"].str.startswith(TYPED_SCAN) & scans[own].isna().all(axis=1)


def _without(cohort: Cohort, rows: pd.Series) -> Cohort | None:
    if rows.all():
        return None
    return cohort.with_scans(cohort.scans[~rows]) if rows.any() else cohort
