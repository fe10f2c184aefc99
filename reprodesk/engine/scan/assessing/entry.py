"""A scan typed in by hand. It is read as a spreadsheet's cells are, and stored nowhere."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Kind, is_missing
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import DERIVED, FIELDS, PREGNANCY, column, shown
from reprodesk.engine.scan.data.growth import EARLIEST_DAY, gestation_by_dates
from reprodesk.engine.scan.data.pregnancies import contradictions
from reprodesk.engine.scan.importing.shorthand import in_full
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.sheets.columns import Value, parse_cells
from reprodesk.engine.sheets.numbers import read_number
from reprodesk.engine.sheets.plan import Plan

TYPED = tr("Typed in")
_DATING = ("scan_date", "lmp_date", "transfer_date", "embryo_day")
_ALWAYS = ("ga_lmp", "msd", "crl", "fetal_heart", "mysd", "sacs")  # the rules need these, whatever the model uses


def form_fields(model: Model) -> list[Field]:
    asked = {name: FIELDS[name] for name in _ALWAYS} | model.fields
    return [*(field for name, field in asked.items() if name not in DERIVED), *(FIELDS[name] for name in _DATING)]


def carried_over(pregnancy: Cohort) -> dict[str, str]:
    """What is already known of a pregnancy, and holds for its next scan."""
    last = pregnancy.completed.scans.ffill().iloc[-1]
    lasting = (name for name in last.index if pregnancy.fields[name].level == PREGNANCY or name.startswith("worst_"))
    known = {name: last[name] for name in lasting if not is_missing(last[name])}
    return {name: value if isinstance(value, str) else number(value) for name, value in known.items()}


def with_typed_scan(model: Model, texts: Mapping[str, str], pregnancy: Cohort | None) -> Cohort:
    """The typed scan comes last, after any that the pregnancy already has."""
    fields = form_fields(model)
    scan = pd.DataFrame([{field.name: read_typed(field, texts.get(field.name, "").strip()) for field in fields}])
    scan = scan.astype({field.name: float if field.kind is Kind.NUMBER else "str" for field in fields})
    if scan[["ga_lmp", "scan_date"]].isna().all(axis=None):
        scan["scan_date"] = dt.date.today().isoformat()
    scan = scan.assign(ga_lmp=_gestation(scan), patient_id=TYPED, scan_id=TYPED)
    if scan["scan_date"].isna().all() and not (pregnancy and pregnancy.simulated):
        _refuse_unless_today(scan, pregnancy)
    if pregnancy is None:
        return Cohort.of(scan, model.own_fields)
    own = {field.name: field for field in (*pregnancy.own_fields, *model.own_fields)}
    return replace(pregnancy, scans=_after(pregnancy.completed.scans, scan), own_fields=tuple(own.values()))


def _after(earlier: pd.DataFrame, scan: pd.DataFrame) -> pd.DataFrame:
    """A pregnancy's scans and then the typed one, which is refused unless it can be the next."""
    for name in ("patient_id", "pregnancy_id", "viable"):
        scan[name] = column(earlier, name).iloc[-1:].array
    for name in ("ga_lmp", "scan_date"):
        last = column(earlier, name).dropna().max()
        typed = scan.at[0, name]
        if not (is_missing(last) or is_missing(typed)) and typed < last:
            label = FIELDS[name].label
            when = shown(FIELDS[name], last)
            raise Refusal(tr("{label}: this is before the pregnancy's last scan, at {when}.", label=label, when=when))
    scans = pd.concat([earlier, scan], ignore_index=True)
    if any(contradictions(scans)):
        raise Refusal(tr("The scan date does not fit this pregnancy's other scans. For another, use New patient."))
    return scans


def _refuse_unless_today(scan: pd.DataFrame, pregnancy: Cohort | None) -> None:
    """A gestation typed with no date is today's, and must agree with all else that dates the pregnancy."""
    today = scan.assign(scan_date=dt.date.today().isoformat())
    if pregnancy:
        ids = {name: column(pregnancy.scans, name).iloc[-1:].array for name in ("patient_id", "pregnancy_id")}
        if any(contradictions(pd.concat([pregnancy.scans, today.assign(**ids)], ignore_index=True))):
            raise Refusal(
                tr(
                    "This gestation today does not fit this pregnancy's other scans. "
                    "Give the scan date or, for another pregnancy, use New patient."
                )
            )
    if abs((days := gestation_by_dates(today).iloc[0]) - scan.at[0, "ga_lmp"]) > 1:
        refusal = tr("Gestation by dates: today the dates give {days:.0f} days. Clear it, or give the scan date.")
        raise Refusal(refusal.format(days=days))


def read_typed(field: Field, text: str) -> Value:
    meant = in_full(field.name, text) or text
    parsed = parse_cells([meant], field, field.name, Plan())
    value = parsed.values[0]
    fault = parsed.errors.get(0)
    if field.kind is Kind.DATE and any(remark.blocking for remark in parsed.remarks):
        fault = tr("could have the day or the month first; write it as 2025-03-04 or 4 Mar 2025")
    elif doubts := [remark.text for remark in parsed.remarks if remark.blocking]:
        fault = doubts[0]
    elif isinstance(value, float):
        if field.name == "ga_lmp" and (value < EARLIEST_DAY or not value.is_integer()):
            fault = tr("is not clear; write weeks and days as 7+3, or days as 52")
        elif read_number(meant, field).form == "band":
            fault = tr("is not one number")
    if fault:
        raise Refusal(f'{field.label}: "{shortened(text, 30)}" {fault}.')
    return value


def _gestation(scan: pd.DataFrame) -> float:
    row = scan.iloc[0]
    counted = float(gestation_by_dates(scan).iloc[0])
    if not is_missing(row["transfer_date"]) and is_missing(row["embryo_day"]):
        raise Refusal(tr("Embryo day at transfer: dating from a transfer needs it."))
    if (scan["scan_date"] > dt.date.today().isoformat()).any():
        raise Refusal(tr("Scan date: this is in the future."))
    if counted < 0 or (scan["scan_date"] < scan["transfer_date"]).any():
        raise Refusal(tr("Scan date: this is before the last period or the transfer."))
    if counted < EARLIEST_DAY:
        raise Refusal(tr("Scan date: the dates give {days:.0f} days, too early for a scan.", days=counted))
    if abs(counted - row["ga_lmp"]) > 1:
        raise Refusal(
            tr("Gestation by dates: the dates give {days:.0f} days. Clear either it or the scan date.", days=counted)
        )
    return float(row["ga_lmp"]) if is_missing(counted) else counted
