"""Changing the scans in a workspace: a newer export, or a patient's erasure."""

from dataclasses import replace

import pandas as pd

from reprodesk.engine.core.errors import NoSuchPatient, Refusal
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import FIELDS, PREGNANCY, column
from reprodesk.engine.scan.data.growth import gestation_by_dates
from reprodesk.engine.scan.data.pregnancies import contradictions, dating_faults, spread
from reprodesk.engine.scan.importing.identities import ROW_AS_ID
from reprodesk.engine.scan.records.keys import IDS, patient_of
from reprodesk.engine.scan.records.matching import are_other_scans, paired
from reprodesk.engine.study import update_guards as guards
from reprodesk.engine.workspace.merging import Changes, update


def updated(old: Cohort, new: Cohort, as_typed: Cohort | None = None) -> tuple[Cohort, list[Changes]]:
    """`as_typed` is `old` with its edits."""
    by_pregnancy = _lists_pregnancies(new) and (new.numbered_by_row or _fresh(old, new).empty)
    _refuse_unmatchable(old, new, by_pregnancy)
    versions = old.scans if as_typed is None or as_typed is old else pd.concat([old.scans, as_typed.scans])
    _refuse_second_ids(versions, _fresh(old, new))
    if not by_pregnancy:
        _refuse_reused_ids(versions, new.scans)
    key = [name for name in IDS if name in old.scans]
    fields = old.fields | new.fields
    held, given = (each.scans.fillna({"pregnancy_id": ""}) for each in (old, new))  # so that blanks match
    if by_pregnancy:
        given = _for_each_scan(given, held[key])
    merged = update(held, given, key, "scan", fields)[0].reset_index(drop=True)  # the held rows come first
    scans = merged.copy()
    spread(scans)
    stated = given.assign(ga_lmp=_stated(given))[[*key, "ga_lmp"]]
    _date_afresh(scans, merged[key].merge(stated, how="left")["ga_lmp"], gestation_by_dates(held).notna())
    # The account is of the result, so that it has what follows from the file too, in scans that are not in it.
    followed = scans.compare(merged.reindex(columns=scans.columns)).index
    touched = scans.index.isin(followed) | scans.set_index(key).index.isin(given.set_index(key).index)
    _, changes = update(held, scans[touched], key, "scan", fields, together=[list(scans)])
    scans["pregnancy_id"] = column(scans, "pregnancy_id").replace("", None)
    return Cohort.of(scans, {*old.own_fields, *new.own_fields}, old.simulated, old.numbered_by_row), [changes]


def _lists_pregnancies(new: Cohort) -> bool:
    """Such as a list of outcomes or of corrected dates: it says one thing of each pregnancy, and nothing of scans."""
    about = new.scans.drop(columns="scan_id")
    return (
        all(new.fields[name].level == PREGNANCY for name in about)
        and len(about.drop_duplicates()) == new.pregnancies.max() + 1
        and not about["patient_id"].str.fullmatch(ROW_AS_ID).any()
    )


def _fresh(old: Cohort, new: Cohort) -> pd.DataFrame:
    """The scans that the workspace does not have."""
    return new.scans.merge(old.scans[["patient_id", "scan_id"]].drop_duplicates(), how="left_anti")


def _for_each_scan(pregnancies: pd.DataFrame, ids: pd.DataFrame) -> pd.DataFrame:
    scans = pregnancies.drop(columns="scan_id").drop_duplicates().merge(ids, how="left")
    if len(unknown := scans["patient_id"][scans["scan_id"].isna()].unique()):
        refusal = tr("The workspace has no scan of these pregnancies, so leave their rows out: patient {patients}.")
        raise Refusal(refusal.format(patients=listed(unknown)))
    return scans


def _stated(scans: pd.DataFrame) -> pd.Series:
    """The gestations that were written down, and not worked out from dates."""
    return column(scans, "ga_lmp").where(gestation_by_dates(scans).isna())


def _date_afresh(scans: pd.DataFrame, stated: pd.Series, was_counted: pd.Series) -> None:
    """A scan may be in one export, and the last period or the transfer that dates it, or corrects it, in the other."""
    days = gestation_by_dates(scans)
    outdated = was_counted.reindex(scans.index, fill_value=False)
    scans["ga_lmp"] = days.fillna(stated).fillna(column(scans, "ga_lmp").mask(outdated))
    for _, _, message in contradictions(scans):
        refusal = tr("With the scans already in the workspace, {fault} To correct one, import all of its scans.")
        raise Refusal(refusal.format(fault=message))
    for wrong, refusal in (
        *dating_faults(scans),
        (
            (days - stated).abs() > 1,
            tr(
                'The gestation of patient "{patient}" is not the one that her dates in the workspace give. '
                "Correct the gestation, or give her dates too."
            ),
        ),
    ):
        if wrong.any():
            raise Refusal(refusal.format(patient=scans["patient_id"][wrong].iloc[0]))


def _refuse_unmatchable(old: Cohort, new: Cohort, by_pregnancy: bool) -> None:
    if not by_pregnancy:
        needed = tr("Patient ID and a Scan ID (or scan date)")
        guards.refuse_rows_without_ids(needed, old.numbered_by_row, new.numbered_by_row)
    guards.refuse_simulated_with_real(old, new)
    if ("pregnancy_id" in old.scans) != ("pregnancy_id" in new.scans):
        raise Refusal(tr("Only one of the file and the workspace has Pregnancy IDs, so their scans cannot be matched."))
    guards.refuse_changed_own_columns(old.fields, new.own_fields)
    guards.refuse_lost_zeros(FIELDS["patient_id"].label, old.scans["patient_id"], new.scans["patient_id"])


def _refuse_second_ids(held: pd.DataFrame, fresh: pd.DataFrame) -> None:
    same_day = ["patient_id", "scan_date"]
    if "scan_date" in held and "scan_date" in fresh:
        twice = fresh.dropna(subset=same_day).merge(held[same_day])
        if len(twice):
            patient, date = twice.iloc[0][same_day]
            refusal = tr('The scan of patient "{patient}" on {date} is in the workspace under another Scan ID.')
            raise Refusal(refusal.format(patient=patient, date=date_text(date)))


def _refuse_reused_ids(held: pd.DataFrame, new: pd.DataFrame) -> None:
    """`held` may have a scan both as imported and as typed, and the file may agree with either."""
    ours, theirs = paired(held, new, IDS)
    others = are_other_scans(ours, theirs).groupby([column(ours, name).fillna("") for name in IDS]).all()
    if others.any():
        patient, _, scan = others.idxmax()
        message = tr(
            'Scan "{scan}" of patient "{patient}" is too unlike the one with that ID in the workspace to be a '
            "correction of it. If it is of a later pregnancy, give each pregnancy its own Pregnancy ID, and replace "
            "the data. If it is a correction, make it on the Data page first.",
            scan=scan,
            patient=patient,
        )
        raise Refusal(message)


def without_patient(cohort: Cohort, patient: str) -> tuple[Cohort | None, str]:
    others = cohort.scans[cohort.scans["patient_id"] != patient]
    if len(others) == len(cohort.scans):
        raise NoSuchPatient(
            tr('No scan is of a patient "{patient}". IDs must match exactly, zeros included.', patient=patient)
        )
    erased = counted(len(cohort.scans) - len(others), "scan")
    if others.empty:
        return None, erased
    lasting = {made: key for made, key in cohort.lasting_keys.items() if patient_of(key) != patient}
    return replace(cohort.with_scans(others), lasting_keys=lasting), erased
