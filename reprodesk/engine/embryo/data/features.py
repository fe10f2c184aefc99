"""What a model may know about an embryo and its cycle. IDs, the choice and what followed are not here."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.fields import ASEBIR_BY_DAY, BLASTOCYST, CLEAVAGE, EMBRYO, FIELDS, NO, RETRIEVAL, YES
from reprodesk.engine.embryo.data.gardner import MORULA
from reprodesk.engine.embryo.data.tables import any_recorded, column, holds

# A model has two sides: the embryo's, and this one for all that its retrieval and its transfer bring.
CYCLE = "cycle"
_DERIVED = (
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
STAGE_NAMES = {"cleavage": tr("cleavage-stage embryos"), "blastocyst": tr("blastocysts")}


def feature_fields(own_fields: Iterable[Field]) -> dict[str, Field]:
    declared = [f for f in FIELDS.values() if f.role is Role.FEATURE and f.stored and f.name not in _RESTATED]
    return {field.name: field for field in (*declared, *_DERIVED, *own_fields)}


def side_of(field: Field) -> str:
    return EMBRYO if field.level == EMBRYO else CYCLE


def grades_an_embryo(field: Field) -> bool:
    return field.level == EMBRYO and not field.shared and field.name not in _UNGRADING


def with_derived(rows: pd.DataFrame) -> pd.DataFrame:
    donor_age, day = column(rows, "donor_age"), column(rows, "day")
    expansion = column(rows, "expansion").mask(column(rows, "gardner") == MORULA, 0)
    blastocyst = (day >= 5) | expansion.notna() | any_recorded(rows, BLASTOCYST)
    cleavage = (day <= 3) | (day.isna() & any_recorded(rows, CLEAVAGE))
    donated = donor_age.notna() | (column(rows, "donated") == YES)
    age, euploid = column(rows, "age").mask(donated, donor_age), column(rows, "pgt") == "euploid"
    return rows.assign(
        age=age,
        euploid=np.where(euploid, YES, NO),
        euploid_age=age.fillna(_USUAL_AGE).where(euploid, 0),
        donated=np.where(donated, YES, NO),
        expansion=expansion,
        stage=pd.Series(np.where(blastocyst, "blastocyst", "cleavage"), rows.index).where(blastocyst | cleavage),
    )


def shown_value(field: Field, value: object, band: object) -> str:
    return tr("morula") if field.name == "expansion" and value == 0 else field.show(value, band)


def is_graded_blastocyst(rows: pd.DataFrame) -> Flags:
    return any_recorded(rows, FINAL_GRADES) & holds(rows, "stage", "blastocyst")


def too_early_for_letters(rows: pd.DataFrame, letter: str) -> Flags:
    """The morulas and early blastocysts that have no `letter`, which is "icm" or "te"."""
    return ((rows["expansion"] <= _LAST_EARLY_EXPANSION) & column(rows, letter).isna()).to_numpy()


def inapplicable(rows: pd.DataFrame, names: list[str], unused: Mapping[str, list[str]]) -> Flags:
    """Blanks that are no gap: a day-3 embryo has no expansion, and an early blastocyst no letters.

    `unused` has the fields that the lab does not record at each stage.
    """
    cleavage = holds(rows, "stage", "cleavage")
    day_2 = (column(rows, "day") <= 2).to_numpy()
    rules = {"expansion": cleavage} | {name: cleavage | too_early_for_letters(rows, name) for name in ("icm", "te")}
    rules |= {name: day_2 for name in CLEAVAGE if name.endswith("_d3")}
    for stage, fields in unused.items():
        at_stage = (rows["stage"] == stage).to_numpy()
        rules |= {name: at_stage | rules.get(name, False) for name in fields}
    found = np.zeros((len(rows), len(names)), bool)
    for index, name in enumerate(names):
        if name in rules:
            found[:, index] = rules[name] & column(rows, name).isna().to_numpy()
    return found
