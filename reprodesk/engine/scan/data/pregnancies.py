"""What all the scans of one pregnancy must share."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.cohort import pregnancy_numbers
from reprodesk.engine.scan.data.fields import FIELDS, PREGNANCY, column
from reprodesk.engine.scan.data.growth import EARLIEST_DAY, day_numbers, gestation_by_dates

SHARED = [name for name, field in FIELDS.items() if field.level == PREGNANCY and not name.endswith("_id")]
MOST_REDATING = 42
_LONGEST_PREGNANCY = 310
_ADVICE = tr('patient "{patient}" {fault}. If these are two pregnancies, give each its own Pregnancy ID.')


def spread(scans: pd.DataFrame, names: Iterable[str] = SHARED) -> None:
    """What is written on one row of a pregnancy holds for its other rows."""
    pregnancies = pregnancy_numbers(scans)
    for name in set(names) & set(scans):
        scans[name] = scans[name].fillna(scans[name].groupby(pregnancies).transform("first"))


def impossibly_dated(scans: pd.DataFrame) -> pd.Series:
    days = gestation_by_dates(scans)
    before_transfer = column(scans, "scan_date") < column(scans, "transfer_date")
    return (days < EARLIEST_DAY) | (days > _LONGEST_PREGNANCY) | before_transfer


def lacks_embryo_day(scans: pd.DataFrame) -> pd.Series:
    """Where a transfer would date the scan."""
    dated = column(scans, "transfer_date").notna() & column(scans, "scan_date").notna()
    return dated & column(scans, "embryo_day").isna()


def dating_faults(scans: pd.DataFrame) -> list[tuple[pd.Series, str]]:
    """The rows that cannot be dated, each way with a message that has a place for the {patient}."""
    no_day = tr('Dating patient "{patient}" from her transfer needs the embryo\'s day.')
    impossible = tr(
        'A scan of patient "{patient}" is before her last period or transfer, '
        "or at a gestation under 3 weeks or over 44."
    )
    return [(lacks_embryo_day(scans), no_day), (impossibly_dated(scans), impossible)]


def contradictions(scans: pd.DataFrame) -> Iterator[tuple[str, Flags, str]]:
    """A field, the rows at odds, and what is wrong with the first patient among them."""
    pregnancies = pregnancy_numbers(scans)
    scanned = day_numbers(column(scans, "scan_date"))

    def span(days: pd.Series) -> pd.Series:
        return days.groupby(pregnancies).transform("max") - days.groupby(pregnancies).transform("min")

    outcomes = column(scans, "viable").groupby(pregnancies).transform("nunique")
    for name, wrong, what in (
        ("viable", outcomes > 1, tr("has different outcomes on different rows")),
        ("lmp_date", span(day_numbers(column(scans, "lmp_date"))) > MOST_REDATING, tr("has last periods far apart")),
        ("transfer_date", span(day_numbers(column(scans, "transfer_date"))) > 0, tr("has more than one transfer date")),
        ("scan_date", span(scanned) > _LONGEST_PREGNANCY, tr("has scans too far apart for one pregnancy")),
        ("scan_date", span(scanned - column(scans, "ga_lmp")) > MOST_REDATING, tr("has dates and gestations at odds")),
    ):
        if (rows := np.asarray(wrong)).any():
            yield name, rows, _ADVICE.format(patient=scans["patient_id"][rows].iloc[0], fault=what)
            return
