"""What staff type over the imported scans: checking it, and applying it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Kind, own_field
from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.assessing.entry import read_typed
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import DERIVED, LENGTH_IF_SEEN, NO, SCAN, YES, column
from reprodesk.engine.scan.data.growth import gestation_by_dates
from reprodesk.engine.scan.data.plausibility import length_contradicts
from reprodesk.engine.scan.data.pregnancies import contradictions, dating_faults
from reprodesk.engine.scan.importing.shorthand import rate_in
from reprodesk.engine.scan.records import keys
from reprodesk.engine.study.typed_entries import as_logged
from reprodesk.engine.workspace.edit_log import Change, EditLog, signed


def with_edits(imported: Cohort, log: EditLog) -> Cohort:
    if not log.standing:
        return imported
    rows = keys.rows_by_record(imported, set(map(keys.patient_of, log.standing)))
    typed: dict[str, dict[int, Any]] = {}  # by field and row
    for record, edits in log.standing.items():
        for name, edit in edits.items():
            typed.setdefault(name, {}).update(dict.fromkeys(rows[record], edit.value))
    lacking = [_own_field(name, list(values.values())) for name, values in typed.items() if name not in imported.fields]
    fields = imported.fields | {field.name: field for field in lacking}

    scans = imported.scans.copy()
    typed_gestations = typed.pop("ga_lmp", {})
    for name, values in typed.items():
        _put(scans, fields[name], values)
    was_counted = gestation_by_dates(imported.scans).notna()
    scans["ga_lmp"] = gestation_by_dates(scans).fillna(column(scans, "ga_lmp").mask(was_counted))
    _put(scans, fields["ga_lmp"], typed_gestations)

    own = (*imported.own_fields, *lacking)
    edited = Cohort.of(scans, own, imported.simulated, imported.numbered_by_row)
    # A column that typing has emptied stays, so that its cells can be reached again.
    blank = imported.scans.iloc[:0].reindex(scans.index)
    emptied = {name: blank[name] for name in blank if name not in edited.scans}
    return replace(edited, scans=edited.scans.assign(**emptied), own_fields=own, lasting_keys=imported.lasting_keys)


def _put(scans: pd.DataFrame, field: Field, values: dict[int, Any]) -> None:
    kind = float if field.kind is Kind.NUMBER else "str"
    if field.name not in scans:
        scans[field.name] = pd.Series(index=scans.index, dtype=kind)
    scans.loc[list(values), field.name] = pd.Series(values, dtype=kind)


def _own_field(name: str, values: Sequence[Any]) -> Field:
    """A user's own column that was typed in, and that the files no longer have."""
    if any(isinstance(value, float) for value in values):
        return own_field(name, Kind.NUMBER, SCAN)
    return own_field(name, Kind.CHOICE if set(values) <= {YES, NO, None} else Kind.CATEGORY, SCAN)


def cell_at(cohort: Cohort, row: int, name: str) -> str | None:
    field = cohort.fields[name]
    if field.kind is Kind.ID or name in DERIVED:
        return None
    ids = (cohort.scans[each].iat[row] if each in cohort.scans else None for each in keys.IDS)
    return keys.record_of(cohort, keys.ScanIds(*(as_logged(each) or "" for each in ids)), field.level)


def value_at(cohort: Cohort, rows: Sequence[int], name: str) -> Any:
    """A record's value: the first that its rows have."""
    if name not in cohort.scans:
        return None
    values = (as_logged(cohort.scans[name].iat[row]) for row in rows)
    return next((value for value in values if value is not None), None)


def value_in_file(imported: Cohort, record: str, name: str) -> Any:
    return value_at(imported, keys.rows_by_record(imported, [keys.patient_of(record)])[record], name)


def changes_for(imported: Cohort, log: EditLog, field: Field, record: str, text: str) -> list[Change]:
    if record not in keys.rows_by_record(imported, [keys.patient_of(record)]):
        raise Refusal(tr("That row is no longer in the data."))
    value = read_typed(field, text.strip())
    changes = [Change(record, field.name, value, value_in_file(imported, record, field.name))]
    if field.name in LENGTH_IF_SEEN and value == NO:
        length = LENGTH_IF_SEEN[field.name]
        if value_in_file(imported, record, length) is None and length not in log.standing.get(record, {}):
            changes.append(Change(record, length, 0.0))
    if field.name == "fetal_heart" and (rate := rate_in(text)):
        changes.append(Change(record, "heart_rate", rate, value_in_file(imported, record, "heart_rate")))
    if fault := new_fault(imported, log, changes):
        raise Refusal(fault)
    return changes


def new_fault(imported: Cohort, log: EditLog, changes: Sequence[Change]) -> str:
    """What the importer would refuse in a patient's scans after these changes to them, and not before."""
    hers = _patient_of(imported, changes[0].record)
    records = keys.rows_by_record(hers, [keys.patient_of(changes[0].record)])
    before = EditLog().extended([edit for record in records for edit in log.standing.get(record, {}).values()])
    after = before.extended(signed(changes, who="", when=""))
    known = faults(with_edits(hers, before).scans)
    return next((each for each in faults(with_edits(hers, after).scans) if each not in known), "")


def _patient_of(cohort: Cohort, record: str) -> Cohort:
    return cohort.part((cohort.scans["patient_id"] == keys.patient_of(record)).to_numpy())


def faults(scans: pd.DataFrame) -> list[str]:
    """Values that cannot all be true."""
    off_dates = (gestation_by_dates(scans) - column(scans, "ga_lmp")).abs() > 1
    checks = [
        *dating_faults(scans),
        (off_dates, tr('The gestation of patient "{patient}" is worked out from her dates. Correct those instead.')),
    ]
    for seen in LENGTH_IF_SEEN:
        message = tr('In a scan of patient "{patient}", a length disagrees with what was seen. Clear one first.')
        checks.append((length_contradicts(scans, seen), message))
    found = [message.format(patient=scans["patient_id"][wrong].iloc[0]) for wrong, message in checks if wrong.any()]
    return [*found, *(tr("As it would be, {fault}", fault=message) for _, _, message in contradictions(scans))]
