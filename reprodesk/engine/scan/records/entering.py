"""What a clinic types: a new patient, a scan, a correction, an outcome. Each becomes lines for the edit log."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, is_missing
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import loosely, weeks_and_days
from reprodesk.engine.scan.assessing.entry import read_form, read_typed
from reprodesk.engine.scan.data.cohort import TYPED_SCAN, Cohort
from reprodesk.engine.scan.data.fields import FIELDS, PREGNANCY, SCAN, YES, column
from reprodesk.engine.scan.data.growth import EARLIEST_DAY, gestation_by_dates
from reprodesk.engine.scan.data.timeline import in_whole_weeks
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.records import edits, keys, typed_rows
from reprodesk.engine.scan.records.follow_up import FIRST_DAY_KNOWN, LAST_DAY_OPEN, gestations_on
from reprodesk.engine.scan.records.keys import ScanIds
from reprodesk.engine.sheets.columns import Value
from reprodesk.engine.study.interface import Snapshot
from reprodesk.engine.workspace.edit_log import Change, signed

Held = Snapshot[Cohort, Model]
Texts = Mapping[Field, str]
_DATE = FIELDS["scan_date"]
_GESTATION = FIELDS["ga_lmp"]
_GONE = tr("That row is no longer in the data.")


@dataclass(frozen=True)
class Entry:
    """What was typed for one scan, checked and ready to be written."""

    ids: ScanIds
    changes: list[Change]

    def tried_on(self, snapshot: Held) -> Cohort:
        """Her pregnancy as it would be, with nothing saved."""
        log = snapshot.log.extended(signed(self.changes, who="", when=""))
        return _pregnancy(typed_rows.as_staff_see_it(snapshot.imported, log), self.ids)


def register(snapshot: Held, patient: str, texts: Texts) -> Entry:
    """A new patient with her first scan or, if her last pregnancy is over, a new pregnancy of a known one."""
    patient = str(read_typed(FIELDS["patient_id"], patient.strip()) or "")
    if not patient:
        raise Refusal(tr("Give her a Patient ID: a code, never a name."))
    values = read_form(texts, _today())
    pregnancy = _next_pregnancy(snapshot.data, patient, str(values[_DATE])) if snapshot.data else ""
    return _new_scan(snapshot, ScanIds(patient, pregnancy, ""), values)


def add_scan(snapshot: Held, pregnancy: ScanIds, texts: Texts) -> Entry:
    """To the pregnancy of any one scan."""
    earlier = _pregnancy(snapshot.data, pregnancy)
    values = read_form(texts, _today())
    values[_GESTATION] = _gestation_beside(earlier, values)
    return _new_scan(snapshot, pregnancy, values)


def correct(snapshot: Held, ids: ScanIds, texts: Texts) -> Entry:
    pregnancy = _pregnancy(snapshot.data, ids)
    row = pregnancy.scans[pregnancy.scans["scan_id"] == ids.scan]
    if row.empty:
        raise Refusal(_GONE)
    was_dated = edits.value_at(pregnancy, row.index, "scan_date") or ""
    return _entry(snapshot, _rows(snapshot), ids, read_form(texts, was_dated))


def remove(snapshot: Held, ids: ScanIds) -> Entry:
    """A typed scan, as of the wrong patient. Its history stays. With her only scan, her pregnancy goes too."""
    if not can_be_removed(snapshot, ids):
        raise Refusal(tr("Only a scan that was typed in, and that no file has, can be removed."))
    levels = [SCAN, PREGNANCY] if len(_pregnancy(snapshot.data, ids).scans) == 1 else [SCAN]
    records = [keys.record_of(_rows(snapshot), ids, level) for level in levels]
    typed = [(record, name) for record in records for name in snapshot.log.standing.get(record, {})]
    return Entry(ids, [Change(record, name, takes_back=True) for record, name in typed])


def can_be_removed(snapshot: Held, ids: ScanIds) -> bool:
    imported = keys.ids_of(keys.scans_of(snapshot.imported, [ids.patient])) if snapshot.imported else []
    return ids not in imported


def enter_outcome(snapshot: Held, ids: ScanIds, outcome: str) -> Entry:
    days = gestations_on(_pregnancy(snapshot.data, ids), _today()).iloc[0]
    if outcome == YES and days < FIRST_DAY_KNOWN:
        refusal = tr("She is {weeks} weeks today. Viable means viable at 11 to 14 weeks.", weeks=weeks_and_days(days))
        raise Refusal(refusal)
    return _entry(snapshot, _rows(snapshot), ids, {FIELDS["viable"]: outcome})


def _today() -> str:
    return dt.date.today().isoformat()


def _rows(snapshot: Held) -> Cohort:
    rows = typed_rows.with_typed_rows(snapshot.imported, snapshot.log)
    if rows is None:
        raise Refusal(_GONE)
    return rows


def _pregnancy(cohort: Cohort | None, ids: ScanIds) -> Cohort:
    if cohort is None or not (rows := _is_of_pregnancy(cohort.scans, ids)).any():
        raise Refusal(_GONE)
    return cohort.part(rows.to_numpy())


def _is_of_pregnancy(scans: pd.DataFrame, ids: ScanIds) -> pd.Series:
    return (scans["patient_id"] == ids.patient) & (column(scans, "pregnancy_id").fillna("") == ids.pregnancy)


def _next_pregnancy(cohort: Cohort, patient: str, date: str) -> str:
    """The Pregnancy ID for one that begins on `date`. A first one has none, unless all the unit's have."""
    alike = [each for each in cohort.scans["patient_id"].unique() if loosely(each) == loosely(patient)]
    if alike and patient not in alike:
        raise Refusal(tr('There is a patient "{known}" already. If it is she, write her ID so.', known=alike[0]))
    hers = cohort.part((cohort.scans["patient_id"] == patient).to_numpy())
    if not alike:
        return "1" if column(cohort.scans, "pregnancy_id").notna().all() else ""
    has_no_outcome = hers.scans["viable"].groupby(hers.pregnancies).count() == 0
    if (has_no_outcome & ~(gestations_on(hers, date) > LAST_DAY_OPEN)).any():
        refusal = tr(
            'Patient "{patient}" has a pregnancy with no outcome yet. Find her and press Add today\'s scan or, if this '
            "is another pregnancy, enter that one's outcome first.",
            patient=patient,
        )
        raise Refusal(refusal)
    used = set(column(hers.scans, "pregnancy_id"))
    return next(str(number) for number in count(len(has_no_outcome) + 1) if str(number) not in used)


def _counted(values: Mapping[Field, Value]) -> float:
    """The gestation that a form's dates give."""
    dates = pd.DataFrame([{field.name: value for field, value in values.items() if value is not None}])
    return float(gestation_by_dates(dates).iloc[0])


def _gestation_beside(earlier: Cohort, values: Mapping[Field, Value]) -> Value:
    """Where no last period or transfer dates a new scan, her earlier ones do."""
    typed = values.get(_GESTATION)
    if not is_missing(_counted(values)):
        return typed
    expected = float(gestations_on(earlier, str(values[_DATE])).iloc[0])
    if is_missing(expected) or in_whole_weeks(earlier.scans).any():
        last = column(earlier.scans, "ga_lmp").max()
        if isinstance(typed, float) and typed < last:
            when = {"label": _GESTATION.label, "when": weeks_and_days(last)}
            raise Refusal(tr("{label}: this is before the pregnancy's last scan, at {when}.", **when))
        return typed
    if isinstance(typed, float) and abs(typed - expected) > 1:
        refusal = tr("Gestation by dates: her other scans give {weeks} on that day. Clear it, or give her last period.")
        raise Refusal(refusal.format(weeks=weeks_and_days(expected)))
    if not EARLIEST_DAY <= expected <= _GESTATION.high:
        raise Refusal(tr("The scan date does not fit this pregnancy's other scans. For another, use New patient."))
    return expected


def _new_scan(snapshot: Held, pregnancy: ScanIds, values: Mapping[Field, Value]) -> Entry:
    rows = typed_rows.with_typed_rows(snapshot.imported, snapshot.log)
    used = set(keys.scans_of(rows, [pregnancy.patient])["scan_id"]) if rows else set()
    records = {line.record for line in snapshot.log.lines}  # a typed scan keeps its key when a file renames it
    numbered = (pregnancy._replace(scan=f"{TYPED_SCAN}{number:03}") for number in count(1))
    ids = next(each for each in numbered if each.scan not in used and each.key(SCAN) not in records)
    return _entry(snapshot, typed_rows.with_bare_rows(rows, [ids]), ids, values)


def _entry(snapshot: Held, rows: Cohort, ids: ScanIds, values: Mapping[Field, Value]) -> Entry:
    """`rows` are the imported and the bare ones, with that of `ids` among them. Only what differs is a change."""
    shown = edits.with_edits(rows, snapshot.log)
    # Compared with this scan's own row, as her scans may differ in what they share: in her age, after a birthday.
    own_row = keys.rows_by_record(shown, [ids.patient])[keys.record_of(rows, ids, SCAN)]
    _check_date(shown, ids, values.get(_DATE))
    changes = []
    for field, value in values.items():
        record = keys.record_of(rows, ids, field.level)
        in_file = edits.value_in_file(rows, record, field.name)
        if field == _GESTATION and _is_left_to_the_dates(values):
            if field.name in snapshot.log.standing.get(record, {}):
                changes.append(Change(record, field.name, in_file=in_file, takes_back=True))
        elif value != edits.value_at(shown, own_row, field.name):
            changes.append(Change(record, field.name, value, in_file))
    if changes and (fault := edits.new_fault(rows, snapshot.log, changes)):
        raise Refusal(fault)
    return Entry(ids, changes)


def _is_left_to_the_dates(values: Mapping[Field, Value]) -> bool:
    """Of the gestation, which must then follow them if they are corrected."""
    counted = _counted(values)
    typed = values[_GESTATION]
    if isinstance(typed, float) and abs(typed - counted) > 1:
        refusal = tr("Gestation by dates: the dates give {weeks}. Clear it, or correct them.")
        raise Refusal(refusal.format(weeks=weeks_and_days(counted)))
    return not is_missing(counted)


def _check_date(cohort: Cohort, ids: ScanIds, date: Value) -> None:
    scans = cohort.scans[_is_of_pregnancy(cohort.scans, ids)]
    dates = column(scans, "scan_date")
    is_this_one = scans["scan_id"] == ids.scan
    if not isinstance(date, str) or (dates[is_this_one] == date).any():
        return
    if date > _today():
        raise Refusal(tr("Scan date: this is in the future."))
    if (dates == date).any():
        raise Refusal(tr("She has a scan on {date} already. Correct that one instead.", date=date_text(date)))
