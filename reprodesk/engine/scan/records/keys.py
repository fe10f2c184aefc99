"""The lasting keys of pregnancies and scans, by which the log names them.

A record's key is made from its IDs. If a later import gives it other IDs, `Cohort.lasting_keys` keeps its first key.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import PREGNANCY, SCAN, column
from reprodesk.engine.study.typed_entries import ids_in, key_from

IDS = ["patient_id", "pregnancy_id", "scan_id"]


class ScanIds(NamedTuple):
    """The IDs that together name one scan."""

    patient: str
    pregnancy: str  # empty if the clinic gives none
    scan: str

    def key(self, level: str) -> str:
        """The key that these IDs make, for the scan or for its pregnancy."""
        if level == PREGNANCY:
            return key_from(PREGNANCY, self.patient, self.pregnancy)
        return key_from(SCAN, *self)


def ids_of(scans: pd.DataFrame) -> list[ScanIds]:
    return list(map(ScanIds, *(column(scans, name).fillna("").tolist() for name in IDS)))


def record_of(cohort: Cohort, ids: ScanIds, level: str) -> str:
    made = ids.key(level)
    return cohort.lasting_keys.get(made, made)


def patient_of(record: str) -> str:
    """No import changes a record's patient."""
    return ids_in(record)[1]


def scans_of(cohort: Cohort, patients: Iterable[str]) -> pd.DataFrame:
    return cohort.scans[cohort.scans["patient_id"].isin(set(patients))]


def rows_by_record(cohort: Cohort, patients: Collection[str]) -> dict[str, list[int]]:
    """Every record of these patients, with its rows."""
    theirs = scans_of(cohort, patients)
    rows = defaultdict(list)
    for row, ids in zip(theirs.index, ids_of(theirs), strict=True):
        for level in (PREGNANCY, SCAN):
            rows[record_of(cohort, ids, level)].append(row)
    return dict(rows)


def name_of(cohort: Cohort, record: str) -> str:
    """By the IDs that it has now."""
    now = next((made for made, lasting in cohort.lasting_keys.items() if lasting == record), record)
    level, patient, pregnancy, *rest = ids_in(now)
    name = tr("Patient {patient}", patient=patient)
    if pregnancy:
        name = tr("{patient}, pregnancy {pregnancy}", patient=name, pregnancy=pregnancy)
    return tr("{pregnancy}, scan {scan}", pregnancy=name, scan=rest[0]) if level == SCAN else name
