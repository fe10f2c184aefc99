"""What staff type over the imported samples: a patient's diagnosis, or a sample's type."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.data.fields import FIELDS, SAMPLE
from reprodesk.engine.microbiome.data.sites import MOST_SITES
from reprodesk.engine.sheets.columns import parse_cells
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.study.typed_entries import as_logged, ids_in, key_from
from reprodesk.engine.workspace.edit_log import Change, EditLog

_PATIENT = "patient"


def _records(patient: str, sample: str) -> dict[str, str]:
    """The key of the record that holds each field. A sample's key names its patient, so it can never be another's."""
    return {"diagnosis": key_from(_PATIENT, patient), "sample_type": key_from(SAMPLE, patient, sample)}


def patient_of(record: str) -> str:
    return ids_in(record)[1]


def is_patient(record: str) -> bool:
    return ids_in(record)[0] == _PATIENT


def name_of(record: str) -> str:
    level, patient, *rest = ids_in(record)
    name = tr("Patient {patient}", patient=patient)
    return tr("{patient}, sample {sample}", patient=name, sample=rest[0]) if level == SAMPLE else name


def rows_by_record(cohort: Cohort, patients: Collection[str]) -> dict[str, list[int]]:
    """Every record of these patients, with its rows."""
    theirs = cohort.samples[cohort.samples["patient_id"].isin(patients)]
    rows = defaultdict(list)
    for row, patient, sample in zip(theirs.index, theirs["patient_id"], theirs["sample_id"], strict=True):
        for record in _records(patient, sample).values():
            rows[record].append(row)
    return dict(rows)


def value_at(cohort: Cohort, rows: list[int], name: str) -> Any:
    return as_logged(cohort.samples[name].iat[rows[0]])


def value_in_file(imported: Cohort, record: str, name: str) -> Any:
    return value_at(imported, rows_by_record(imported, [patient_of(record)])[record], name)


def with_edits(imported: Cohort, log: EditLog) -> Cohort:
    if not log.standing:
        return imported
    rows = rows_by_record(imported, set(map(patient_of, log.standing)))
    samples = imported.samples.copy()
    for record, edits in log.standing.items():
        for name, edit in edits.items():
            samples.loc[rows[record], name] = edit.value
    return replace(imported, samples=samples)


def cell_at(cohort: Cohort, row: int, name: str) -> str | None:
    if name not in FIELDS:
        return None
    return _records(cohort.samples["patient_id"].iat[row], cohort.samples["sample_id"].iat[row]).get(name)


def changes_for(imported: Cohort, data: Cohort, record: str, name: str, text: str) -> list[Change]:
    field = FIELDS[name]
    parsed = parse_cells([text.strip()], field, name, Plan())
    if faults := [*parsed.errors.values(), *(remark.text for remark in parsed.remarks if remark.blocking)]:
        raise Refusal(f'{field.label}: "{shortened(text, 30)}" {faults[0]}.')
    value = parsed.values[0]
    rows = rows_by_record(imported, [patient_of(record)]).get(record)
    if rows is None:
        raise Refusal(tr("That row is no longer in the data."))
    if name == "sample_type":
        sites = data.samples[name].copy()
        sites[rows] = value
        if 0 < sites.isna().sum() < len(sites):
            raise Refusal(tr("Either every sample has a sample type, or none has."))
        if sites.nunique() > MOST_SITES:
            raise Refusal(tr("There can be at most {most} sample types.", most=MOST_SITES))
    return [Change(record, name, value, value_at(imported, rows, name))]
