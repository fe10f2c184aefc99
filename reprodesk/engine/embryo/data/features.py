"""What a model may know about an embryo and its cycle. IDs, the choice and what followed are not here."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, or_else
from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import (
    ASEBIR_BY_DAY,
    BLASTOCYST,
    CLEAVAGE,
    EMBRYO,
    FIELDS,
    NO,
    RETRIEVAL,
    YES,
)
from reprodesk.engine.embryo.data.gardner import MORULA
from reprodesk.engine.embryo.data.tables import Row, any_recorded, as_text, holds, numbers_of

# A model has two sides: the embryo's, and this one for all that its retrieval and its transfer bring.
CYCLE = "cycle"
DIRECT_CLEAVAGE = "direct_cleavage"
DIRECT_CLEAVAGE_HOURS = 5  # from two cells to three (Rubio 2012)
# Each from one timing to a later one.
DURATIONS = {
    "cc2": ("t2", "t3", tr("Hours from 2 cells to 3")),
    "s2": ("t3", "t4", tr("Hours from 3 cells to 4")),
    "cc3": ("t3", "t5", tr("Hours from 3 cells to 5")),
    "s3": ("t5", "t8", tr("Hours from 5 cells to 8")),
    "blastulation": ("tsb", "tb", tr("Hours of blastulation")),
}
FROM_TIMINGS = (DIRECT_CLEAVAGE, *DURATIONS)
VENDORS_SCORES = ("kidscore", "idascore")
_DERIVED = (
    Field(DIRECT_CLEAVAGE, tr("Direct cleavage"), Kind.CHOICE, EMBRYO, vocabulary="yes_no"),
    *(Field(name, label, Kind.NUMBER, EMBRYO, unit="h") for name, (_, _, label) in DURATIONS.items()),
    Field("stage", tr("Stage"), Kind.CHOICE, EMBRYO, vocabulary="stage"),
    Field("euploid", "PGT", Kind.CHOICE, EMBRYO, vocabulary="yes_no"),
    Field("euploid_age", tr("Age, if euploid"), Kind.NUMBER, RETRIEVAL, unit="years"),
)
_RESTATED = ("gardner", "donor_age")
EUPLOID = ("euploid", "euploid_age")
EARLIER_LOOKS = (*CLEAVAGE, *ASEBIR_BY_DAY.values())
FINAL_GRADES = ("asebir", "lab_grade", *BLASTOCYST)
_LAST_EARLY_EXPANSION = 2
_UNGRADING = ("stage", "euploid")
_USUAL_AGE = 36
_NO_OR_YES = as_text([NO, YES])
_STAGES = as_text([np.nan, "cleavage", "blastocyst"])
STAGE_NAMES = {"cleavage": tr("cleavage-stage embryos"), "blastocyst": tr("blastocysts")}


def feature_fields(own_fields: Iterable[Field]) -> dict[str, Field]:
    declared = [f for f in FIELDS.values() if f.role is Role.FEATURE and f.stored and f.name not in _RESTATED]
    return {field.name: field for field in (*declared, *_DERIVED, *own_fields)}


def clashes_with_derived(own: Field) -> bool:
    """A time-lapse export's own cc2 does not, since it is the same thing."""
    derived = next((field for field in _DERIVED if field.name == own.name), None)
    if derived and own.name in FROM_TIMINGS:
        return (own.kind, own.level) != (derived.kind, derived.level)
    return derived is not None or own.name == "own_age"


def side_of(field: Field) -> str:
    return EMBRYO if field.level == EMBRYO else CYCLE


def grades_an_embryo(field: Field) -> bool:
    return field.level == EMBRYO and not field.shared and field.name not in _UNGRADING


def expansions(rows: pd.DataFrame) -> Floats:
    """With 0 for a morula."""
    return np.where(holds(rows, "gardner", MORULA), 0, numbers_of(rows, "expansion"))


def are_blastocysts(rows: pd.DataFrame) -> Flags:
    return (numbers_of(rows, "day") >= 5) | holds(rows, "gardner", MORULA) | any_recorded(rows, BLASTOCYST)


def are_donated(rows: pd.DataFrame) -> Flags:
    return ~np.isnan(numbers_of(rows, "donor_age")) | holds(rows, "donated", YES)


def egg_ages(rows: pd.DataFrame) -> Floats:
    """The donor's age or the patient's, of rows that have no derived columns yet."""
    return np.where(are_donated(rows), numbers_of(rows, "donor_age"), numbers_of(rows, "age"))


def has_donated_eggs(retrieval: Row) -> bool:
    """`are_donated`, for one row."""
    return "donor_age" in retrieval or retrieval.get("donated") == YES


def with_derived(rows: pd.DataFrame) -> pd.DataFrame:
    day = numbers_of(rows, "day")
    cleavage = (day <= 3) | (np.isnan(day) & any_recorded(rows, CLEAVAGE))
    donated = are_donated(rows)
    age = egg_ages(rows)
    euploid = holds(rows, "pgt", "euploid")
    return rows.assign(
        age=age,
        own_age=numbers_of(rows, "age"),
        euploid=_NO_OR_YES.take(euploid.astype(np.intp)),
        euploid_age=np.where(euploid, or_else(age, _USUAL_AGE), 0),
        donated=_NO_OR_YES.take(donated.astype(np.intp)),
        expansion=expansions(rows),
        stage=_STAGES.take(np.where(are_blastocysts(rows), 2, cleavage)),
        **_from_timings(rows),
    )


def _from_timings(rows: pd.DataFrame) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, (first, last, _) in DURATIONS.items():
        if first in rows and last in rows:
            hours = (numbers_of(rows, last) - numbers_of(rows, first)).round(2)
            found[name] = np.where(hours >= 0, hours, np.nan)
    if "cc2" in found:
        is_direct = found["cc2"] < DIRECT_CLEAVAGE_HOURS
        found[DIRECT_CLEAVAGE] = _NO_OR_YES.take(np.where(np.isnan(found["cc2"]), -1, is_direct), allow_fill=True)
    return found


def shown_value(field: Field, value: object, band: object) -> str:
    return tr("morula") if field.name == "expansion" and value == 0 else field.show(value, band)


def is_graded_blastocyst(rows: pd.DataFrame) -> Flags:
    return any_recorded(rows, FINAL_GRADES) & holds(rows, "stage", "blastocyst")


def too_early_for_letters(rows: pd.DataFrame, letter: str) -> Flags:
    """The morulas and early blastocysts that have no `letter`, which is "icm" or "te"."""
    return (numbers_of(rows, "expansion") <= _LAST_EARLY_EXPANSION) & ~any_recorded(rows, [letter])


def inapplicable(rows: pd.DataFrame, names: list[str], unused: Mapping[str, list[str]]) -> Flags:
    """Blanks that are no gap: a day-3 embryo has no expansion, and an early blastocyst no letters.

    `unused` has the fields that the lab does not record at each stage.
    """
    cleavage = holds(rows, "stage", "cleavage")
    day_2 = numbers_of(rows, "day") <= 2
    rules = {"expansion": cleavage} | {name: cleavage | too_early_for_letters(rows, name) for name in ("icm", "te")}
    rules |= {name: day_2 for name in CLEAVAGE if name.endswith("_d3")}
    for stage, fields in unused.items():
        at_stage = holds(rows, "stage", stage)
        rules |= {name: at_stage | rules.get(name, False) for name in fields}
    found = np.zeros((len(rows), len(names)), bool)
    for index, name in enumerate(names):
        if name in rules:
            found[:, index] = rules[name] & ~any_recorded(rows, [name])
    return found
