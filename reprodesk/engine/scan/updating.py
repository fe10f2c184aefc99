"""Changing the scans in a workspace: a newer export, or a patient's erasure."""

import pandas as pd

from reprodesk.engine.errors import Refusal
from reprodesk.engine.language import date_text, tr
from reprodesk.engine.scan.cohort import Cohort
from reprodesk.engine.scan.fields import column
from reprodesk.engine.scan.growth import gestation_by_dates
from reprodesk.engine.scan.pregnancies import contradictions, impossibly_dated, spread
from reprodesk.engine.text import counted, loosely
from reprodesk.engine.workspace.merging import Changes, update


def updated(old: Cohort, new: Cohort) -> tuple[Cohort, list[Changes]]:
    _refuse_unmatchable(old, new)
    key = [name for name in ("patient_id", "pregnancy_id", "scan_id") if name in old.scans]
    blanks_matched = (each.scans.fillna({"pregnancy_id": ""}) for each in (old, new))
    scans, changes = update(next(blanks_matched), next(blanks_matched), key, "scan", old.fields | new.fields)
    scans = scans.reset_index(drop=True).assign(
        pregnancy_id=lambda rows: column(rows, "pregnancy_id").replace("", None)
    )
    for _, _, message in contradictions(scans):
        refusal = tr("With the scans already in the workspace, {fault} To correct one, import all of its scans.")
        raise Refusal(refusal.format(fault=message))
    spread(scans)
    _date_the_undated(scans)
    return Cohort.of(scans, {*old.own_fields, *new.own_fields}, old.simulated), [changes]


def _date_the_undated(scans: pd.DataFrame) -> None:
    """A scan may be in one export, and the last period or the transfer that dates it in the other."""
    stated = column(scans, "ga_lmp")
    if (impossible := impossibly_dated(scans) & stated.isna()).any():
        refusal = tr('A scan of patient "{patient}" is before her last period or transfer, or over 44 weeks after it.')
        raise Refusal(refusal.format(patient=scans["patient_id"][impossible].iloc[0]))
    scans["ga_lmp"] = stated.fillna(gestation_by_dates(scans))


def _refuse_unmatchable(old: Cohort, new: Cohort) -> None:
    if old.numbered_by_row or new.numbered_by_row:
        raise Refusal(tr("Scans can be matched with another file's only by Patient ID, with a Scan ID or a scan date."))
    if old.simulated != new.simulated:
        raise Refusal(tr("Real scans cannot be added to simulated ones."))
    if ("pregnancy_id" in old.scans) != ("pregnancy_id" in new.scans):
        raise Refusal(tr("Only one of the file and the workspace has Pregnancy IDs, so their scans cannot be matched."))
    if changed := [field.name for field in new.own_fields if old.fields.get(field.name, field) != field]:
        raise Refusal(
            tr('"{name}" holds numbers in one of the file and the workspace, and words in the other.', name=changed[0])
        )
    known, given = (pd.Series(each.scans["patient_id"].unique()) for each in (old, new))
    spellings, unknown = dict(zip(map(loosely, known), known, strict=True)), given[~given.isin(known)]
    for patient, plain in zip(unknown, map(loosely, unknown), strict=True):
        if twin := spellings.get(plain):
            raise Refusal(
                tr('Patient "{new}" may be the workspace\'s "{old}". Export the IDs as before.', new=patient, old=twin)
            )
    same_day = ["patient_id", "scan_date"]
    if all("scan_date" in each.scans for each in (old, new)):
        fresh = new.scans.merge(old.scans[["patient_id", "scan_id"]].drop_duplicates(), how="left_anti")
        if len(twice := fresh.dropna(subset=same_day).merge(old.scans[same_day])):
            patient, date = twice.iloc[0][same_day]
            refusal = tr('The scan of patient "{patient}" on {date} is in the workspace under another Scan ID.')
            raise Refusal(refusal.format(patient=patient, date=date_text(date)))


def without_patient(cohort: Cohort, patient: str) -> tuple[Cohort | None, str]:
    others = cohort.scans[cohort.scans["patient_id"] != patient]
    if len(others) == len(cohort.scans):
        raise Refusal(
            tr('No scan is of a patient "{patient}". IDs must match exactly, zeros included.', patient=patient)
        )
    rest = Cohort.of(others, cohort.own_fields, cohort.simulated, cohort.numbered_by_row) if len(others) else None
    return rest, counted(len(cohort.scans) - len(others), "scan")
