"""The fields of the scan study, in the order in which they are printed."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Field, Kind, Role, Schema, is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import weeks_and_days

PREGNANCY = "pregnancy"
SCAN = "scan"
YES = "yes"
NO = "no"
IN_UTERUS = "intrauterine"
ECTOPIC = "ectopic"
UNLOCATED = "unknown location"  # as written
ENDED = (NO, ECTOPIC, "terminated")  # the outcomes of a pregnancy that is over
LENGTHS = ("crl", "msd", "mysd")
LENGTH_IF_SEEN = {"embryo_seen": "crl", "yolk_sac_seen": "mysd"}
SYMPTOMS = ("worst_bleeding", "bleeding", "bleeding_days", "worst_pain", "pain", "pain_days", "puqe")
WORST = {"worst_bleeding": "bleeding", "worst_pain": "pain"}  # each with its score on the day
_MILLIMETRES = {"millimetres": 1, "cm": 10, "cms": 10, "centimetres": 10}
_DAYS = dict.fromkeys(("d", "day", "dias"), 1)
_WEEKS = dict.fromkeys(("w", "wk", "wks", "week", "weeks", "sem", "semanas", "weeks+days", "w+d", "semanas+dias"), 7)
_YEARS = dict.fromkeys(("y", "yr", "yrs", "year", "anos"), 1)
_BEATS = dict.fromkeys(("lpm", "/min", "beats/min", "beats per minute", "latidos/min"), 1)  # as written
_BLEEDING = tr("From none (0) through spotting, light and moderate to heavy (4), or on your own scale with 0 for none.")
_OWN_SCALE = tr("On your own scale, with 0 for none.")
_SO_FAR = tr("Up to the day of the scan. On your own scale, with 0 for none.")


def _count(name: str, label: str, level: str, low: int, high: int, note: str = "") -> Field:
    return Field(name, label, Kind.NUMBER, level, low=low, high=high, whole=True, note=note)


def _score(name: str, label: str, note: str = _OWN_SCALE) -> Field:
    return Field(name, label, Kind.NUMBER, SCAN, low=0, high=10, note=note)


def _days(name: str, label: str, high: int) -> Field:
    return Field(name, label, Kind.NUMBER, SCAN, unit="days", low=0, high=high, units=_DAYS)


def _length(name: str, label: str, high: int, note: str) -> Field:
    return Field(name, label, Kind.NUMBER, SCAN, unit="mm", low=0, high=high, units=_MILLIMETRES, note=note)


def _yes_or_no(name: str, label: str, level: str, vocabulary: str = "yes_no", note: str = "") -> Field:
    return Field(name, label, Kind.CHOICE, level, vocabulary=vocabulary, note=note)


def _diameter(number: int, label: str) -> Field:
    return replace(_length(f"msd_{number}", label, 150, tr("The three give the mean.")), role=Role.USE, stored=False)


def _finding(name: str, label: str, vocabulary: str, note: str = "") -> Field:
    """One that decides whether a scan can have a figure, and that no model reads."""
    return Field(name, label, Kind.CHOICE, SCAN, Role.USE, vocabulary=vocabulary, note=note)


def _outcome(name: str, label: str, vocabulary: str, note: str = "") -> Field:
    return Field(name, label, Kind.CHOICE, PREGNANCY, Role.OUTCOME, vocabulary=vocabulary, note=note)


def _for_use(field: Field) -> Field:
    return replace(field, role=Role.USE)


_ALL = [
    Field("patient_id", tr("Patient ID"), Kind.ID, PREGNANCY, Role.IDENTITY, note=tr("A code, never a name.")),
    Field(
        "pregnancy_id", tr("Pregnancy ID"), Kind.ID, PREGNANCY, Role.IDENTITY, note=tr("If a woman has more than one.")
    ),
    Field("scan_id", tr("Scan ID"), Kind.ID, SCAN, Role.IDENTITY, note=tr("Different for each scan of a pregnancy.")),
    _outcome("viable", tr("Viable at 11 to 14 weeks"), "viable"),
    _outcome("miscarried", tr("Miscarried"), "viable", tr("By 14 weeks: the outcome, the other way round.")),
    Field("scan_date", tr("Scan date"), Kind.DATE, SCAN, Role.USE),
    Field("lmp_date", tr("Last period"), Kind.DATE, PREGNANCY, Role.USE, note=tr("Its first day.")),
    Field("transfer_date", tr("Transfer date"), Kind.DATE, PREGNANCY, Role.USE, note=tr("After IVF.")),
    _for_use(_count("embryo_day", tr("Embryo day at transfer"), PREGNANCY, 1, 7)),
    _yes_or_no("dates_certain", tr("Dates certain"), PREGNANCY, "dates_certain", tr("As after IVF.")),
    replace(
        _days("ga_lmp", tr("Gestation by dates"), 310),
        units=_DAYS | _WEEKS,
        in_weeks=True,
        note=tr("Days, or weeks and days as 7+3. Never worked out from the scan."),
    ),
    _for_use(
        _count("ga_extra_days", tr("Days past the week"), SCAN, 0, 6, tr("If the weeks have a column of their own."))
    ),
    _finding("whole_weeks", tr("Gestation in whole weeks"), "yes_no", tr("Marked when it is read with no days.")),
    _finding("pregnancy_site", tr("Pregnancy site"), "pregnancy_site"),
    _length("msd", tr("Mean sac diameter"), 120, tr("Or three diameters, as 10x12x14.")),
    _diameter(1, tr("Sac diameter 1")),
    _diameter(2, tr("Sac diameter 2")),
    _diameter(3, tr("Sac diameter 3")),
    _length("crl", tr("Crown–rump length"), 150, tr("0 if no embryo was seen. Blank if it was not measured.")),
    _yes_or_no("fetal_heart", tr("Heartbeat"), SCAN, "seen"),
    Field(
        "heart_rate",
        tr("Heart rate"),
        Kind.NUMBER,
        SCAN,
        unit="bpm",
        low=0,
        high=250,
        units=_BEATS,
        note=tr("0 if there is no heartbeat."),
    ),
    _length("mysd", tr("Yolk sac diameter"), 30, tr("0 if no yolk sac was seen.")),
    _yes_or_no("amnion", tr("Amnion sign"), SCAN, "seen"),
    _for_use(_yes_or_no("embryo_seen", tr("Embryo seen"), SCAN, "seen", tr("No makes a blank crown–rump length 0."))),
    _for_use(_yes_or_no("yolk_sac_seen", tr("Yolk sac seen"), SCAN, "seen", tr("No makes a blank diameter 0."))),
    _for_use(_count("sacs", tr("Number of sacs"), SCAN, 0, 8, tr("Twins and more are left out."))),
    _for_use(_count("fetuses", tr("Number of embryos seen"), SCAN, 0, 8, tr("Twins and more are left out."))),
    _finding("multiple_pregnancy", tr("Multiple pregnancy"), "multiple_pregnancy"),
    _finding("chorionicity", tr("Chorionicity"), "chorionicity"),
    replace(_finding("fetus", tr("Which embryo"), "fetus", tr("Where twins have a row each.")), stored=False),
    _score("worst_bleeding", tr("Worst bleeding score"), _SO_FAR),
    _score("bleeding", tr("Bleeding score on the day"), _BLEEDING),
    _days("bleeding_days", tr("Bleeding so far"), 100),
    _score("worst_pain", tr("Worst pain score"), _SO_FAR),
    _score("pain", tr("Pain score on the day")),
    _days("pain_days", tr("Pain so far"), 100),
    _count("puqe", tr("Nausea score (PUQE)"), SCAN, 3, 15, tr("3 is no nausea.")),
    Field("age", tr("Maternal age"), Kind.NUMBER, PREGNANCY, unit="years", low=12, high=60, units=_YEARS),
    Field(
        "birth_date",
        tr("Date of birth"),
        Kind.DATE,
        PREGNANCY,
        Role.USE,
        low=1930,
        note=tr("Gives her age at the first scan, and is not stored."),
        stored=False,
    ),
    _count("previous_miscarriages", tr("Previous miscarriages"), PREGNANCY, 0, 25),
    _count("gravida", tr("Gravidity"), PREGNANCY, 0, 30),
    replace(_count("parity", tr("Parity"), PREGNANCY, 0, 20), whole=False),  # so that "2+1" is not added up
    _yes_or_no("previous_caesarean", tr("Previous caesarean"), PREGNANCY),
    Field("ethnicity", tr("Ethnicity"), Kind.CATEGORY, PREGNANCY),
    Field("smoking", tr("Smoking"), Kind.CATEGORY, PREGNANCY),
    _yes_or_no("folic_acid", tr("Folic acid"), PREGNANCY),
    _yes_or_no("lmp_certain", tr("Sure of last period"), PREGNANCY),
    _count("lmp_certainty", tr("Certainty of last period"), PREGNANCY, 0, 10, tr("If you score it.")),
]
FIELDS = {field.name: field for field in _ALL}
SCHEMA = Schema("scan", FIELDS, {"feature": SCAN})

SAC_BY_HEART = "msd_x_fetal_heart"
LAG_BY_CERTAINTY = "lag_x_date_certainty"
DERIVED = {
    name: Field(name, label, Kind.NUMBER, SCAN, unit=unit, note=note)
    for name, label, unit, note in (
        ("ga_msd", tr("Gestation by sac"), "days", tr("The sac's diameter plus 30.")),
        ("ga_crl", tr("Gestation by embryo"), "days", tr("Robinson's formula, which is up to 9 days low at 1 mm.")),
        ("lag_msd", tr("Sac behind dates"), "days", tr("Gestation by dates less gestation by sac.")),
        ("lag_crl", tr("Embryo behind dates"), "days", tr("Gestation by dates less gestation by embryo.")),
        (SAC_BY_HEART, tr("Sac × heartbeat"), "mm", tr("The sac's diameter if there is a heartbeat, and otherwise 0.")),
        ("slow_heart", tr("Heart rate below normal"), "bpm", tr("Under 100 up to 4 mm, rising to 120 from 7 mm.")),
        ("growth_lag", tr("Growth lost"), "days", tr("Since the last scan. 0 with none, or with no heartbeat.")),
        ("rescanned", tr("Heartbeat at a repeat scan"), "", tr("1 if an earlier scan shows how it has grown.")),
        ("date_certainty", tr("Dates"), "", tr("1 if certain, −1 if she is unsure, and otherwise 0.")),
        (LAG_BY_CERTAINTY, tr("Sac behind dates × certainty"), "days", tr("The product of the two.")),
    )
}


_CERTAINTY = {1: tr("certain##dates"), 0: tr("by last period"), -1: tr("unsure##dates")}


def column(frame: pd.DataFrame, name: str) -> pd.Series:
    """All blank, if the clinic does not record it."""
    is_text = name in FIELDS and FIELDS[name].kind is not Kind.NUMBER
    return frame[name] if name in frame else pd.Series(np.nan, frame.index, "str" if is_text else float)


def shown(field: Field, value: object) -> str:
    """A value as a sonographer would say it."""
    if is_missing(value) or not isinstance(value, float):
        return field.show(value)
    if field.name == "ga_lmp":
        return tr("{weeks} weeks", weeks=weeks_and_days(value))
    if field.name == "date_certainty":
        return _CERTAINTY[round(value)]
    if field.name in LENGTHS and value == 0:
        return tr("no embryo seen") if field.name == "crl" else tr("not seen##length")
    if field.name not in DERIVED:
        return field.show(value)
    return field.show(round(value, 1) + 0.0).replace("-", "−")
