"""A pregnancy's scans as a table in words, the same on screen and on paper."""

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, percent_range
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.assessing.withholding import HEADLINES, Reason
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
    rows = {heading: _in_words(scans, name) for name, heading in _PLAIN.items()}
    rows[tr("Heartbeat")] = hearts_in_words(scans)
    rows[tr("Yolk sac")] = _in_words(scans, "mysd").where(lambda texts: texts != "", _in_words(scans, "yolk_sac_seen"))
    rows[tr("Size for dates")] = days_behind(scans).map(_lag_in_words)
    rows[tr("Chance")] = pd.Series([_answer(assessment, row) for row in scans.index], scans.index)
    return pd.DataFrame(rows)


def _answer(assessment: Assessment, row: int) -> str:
    scan = assessment.table.loc[row]
    if assessment.has_figure(row):
        return percent_range(scan["chance"], scan["chance_low"], scan["chance_high"])
    return HEADLINES[Reason.NOT_LEARNED if assessment.shows_warning_sign(row) else scan["reason"]]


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
