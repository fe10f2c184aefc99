"""Reading a scan that is typed by hand, as a spreadsheet's cells are read."""

import re
from collections.abc import Mapping

import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import Field, Kind, is_missing
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import shortened, weeks_and_days
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import DERIVED, FIELDS, PREGNANCY, WORST
from reprodesk.engine.scan.data.growth import EARLIEST_DAY, gestation_by_dates, years_between
from reprodesk.engine.scan.importing.shorthand import SLOWEST_HEART, has_no_days, in_full, only_says_beating
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.sheets.columns import Value, parse_cells
from reprodesk.engine.sheets.numbers import read_number
from reprodesk.engine.sheets.plan import Plan

DATING = ("scan_date", "lmp_date", "lmp_certain", "transfer_date", "embryo_day", "ga_lmp")
# The rules need these, whatever a model uses.
FINDINGS = ("pregnancy_site", "sacs", "msd", "mysd", "amnion", "fetuses", "crl", "fetal_heart", "heart_rate")
_USUAL = ("age", "previous_miscarriages", "worst_bleeding", "puqe")
_LIKE_A_DATE = re.compile(r".*\d{4}.*|\d+\W\w+\W\d+")


def form_fields(model: Model | None, cohort: Cohort | None) -> list[Field]:
    """A unit that scores only the day's bleeding or pain is asked for that, and the worst is worked out."""
    known = (cohort.fields if cohort else FIELDS) | (model.fields if model else {})
    names = [*DATING, *FINDINGS, *_USUAL, *(model.fields if model else ())]
    daily = {worst: WORST[worst] for worst in WORST if cohort is None or worst not in cohort.scans}
    return [known[name] for name in dict.fromkeys(daily.get(name, name) for name in names) if name not in DERIVED]


def texts_of(cohort: Cohort, row: int) -> dict[str, str]:
    """A scan as it would be typed. A gestation that the dates give is left to them."""
    scan = cohort.scans.loc[row].dropna()
    texts = {name: value if isinstance(value, str) else number(value) for name, value in scan.items()}
    if "ga_lmp" in scan:
        is_counted = gestation_by_dates(cohort.scans.loc[[row]]).notna().all()
        texts["ga_lmp"] = "" if is_counted else weeks_and_days(scan["ga_lmp"])
    return texts


def carried_over(pregnancy: Cohort) -> dict[str, str]:
    """What is already known of a pregnancy, and holds for its next scan."""
    known: dict[str, str] = {}
    for row in pregnancy.scans.index:
        known |= texts_of(pregnancy, row)
    return {name: text for name, text in known.items() if pregnancy.fields[name].level == PREGNANCY or name in WORST}


def read_form(texts: Mapping[Field, str], scan_date: str) -> dict[Field, Value]:
    """`scan_date` stands for a blank one. An age may be given as a date of birth, which goes no further."""
    stripped = {field: text.strip() for field, text in texts.items()}
    born = stripped.pop(FIELDS["age"]) if _LIKE_A_DATE.fullmatch(stripped.get(FIELDS["age"], "")) else ""
    values = {field: read_typed(field, text) for field, text in stripped.items()}
    date = values.get(FIELDS["scan_date"]) or scan_date or None
    values[FIELDS["scan_date"]] = date
    if born:
        age = years_between(pd.Series([read_typed(FIELDS["birth_date"], born)]), pd.Series([date]))[0]
        if is_missing(age):
            raise Refusal(tr("A date of birth gives no age without a scan date or a last period."))
        values[FIELDS["age"]] = read_typed(FIELDS["age"], number(age))
    return values


def read_typed(field: Field, text: str) -> Value:
    meant = in_full(field.name, text) or text
    parsed = parse_cells([meant], field, field.name, Plan())
    value = parsed.values[0]
    fault = parsed.errors.get(0)
    if field.kind is Kind.DATE and any(remark.blocking for remark in parsed.remarks):
        fault = tr("could have the day or the month first; write it as 2025-03-04 or 4 Mar 2025")
    elif doubts := [remark.text for remark in parsed.remarks if remark.blocking]:
        fault = doubts[0]
    elif field.name == "heart_rate" and (
        only_says_beating(text) or (isinstance(value, float) and 0 < value < SLOWEST_HEART)
    ):
        fault = tr("is not beats a minute")
    elif isinstance(value, float):
        if field.name == "ga_lmp" and (value < EARLIEST_DAY or not value.is_integer() or has_no_days(text)):
            fault = tr("is not clear; write weeks and days as 7+3, or days as 52")
        elif read_number(meant, field).form == "band":
            fault = tr("is not one number")
    if fault:
        raise Refusal(f'{field.label}: "{shortened(text, 30)}" {fault}.')
    return value
