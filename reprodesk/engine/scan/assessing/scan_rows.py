"""A pregnancy's scans as a table in words, the same on screen and on paper."""

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, percent_range
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.assessing.withholding import HEADLINES
from reprodesk.engine.scan.data.fields import FIELDS, column, shown
from reprodesk.engine.scan.data.growth import days_behind

_PLAIN = {
    "scan_id": tr("Scan"),
    "scan_date": tr("Date"),
    "ga_lmp": tr("By dates"),
    "msd": tr("Sac"),
    "crl": tr("Embryo"),
}


def scan_rows(assessment: Assessment) -> pd.DataFrame:
    """The last column is the chance, or the reason for none."""
    scans = assessment.cohort.scans
    table = assessment.table
    rows = {heading: _in_words(scans, name) for name, heading in _PLAIN.items()}
    rows[tr("Heartbeat")] = hearts_in_words(scans)
    rows[tr("Yolk sac")] = _in_words(scans, "mysd").where(lambda texts: texts != "", _in_words(scans, "yolk_sac_seen"))
    rows[tr("Size for dates")] = days_behind(scans).map(_lag_in_words)
    figures = zip(table["reason"], table["chance"], table["chance_low"], table["chance_high"], strict=True)
    rows[tr("Chance")] = [HEADLINES[reason] if reason else percent_range(*chance) for reason, *chance in figures]
    return pd.DataFrame(rows)


def hearts_in_words(scans: pd.DataFrame) -> pd.Series:
    parts = zip(_in_words(scans, "fetal_heart"), _in_words(scans, "heart_rate"), strict=True)
    return pd.Series([", ".join(filter(None, each)) for each in parts], scans.index, "str")


def _in_words(scans: pd.DataFrame, name: str) -> pd.Series:
    return pd.Series(["" if pd.isna(each) else shown(FIELDS[name], each) for each in column(scans, name)], scans.index)


def _lag_in_words(days: float) -> str:
    if pd.isna(days):
        return ""
    if days == 0:
        return tr("as expected")
    span = counted(abs(int(days)), "day")
    return tr("{days} behind", days=span) if days > 0 else tr("{days} ahead", days=span)
