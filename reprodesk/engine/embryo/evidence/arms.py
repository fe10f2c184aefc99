"""What each side of the comparison may know."""

from dataclasses import dataclass

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.features import CYCLE, grades_an_embryo, with_derived
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EMBRYO
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.model.training_set import LEAST_RECORDED, TrainingSet

MODEL, GRADE, GRADE_ONLY, AGE_ONLY = "model", "grade", "grade_only", "age_only"
VENDORS = {"kidscore": tr("KIDScore"), "idascore": tr("iDAScore")}
_LABELS = {MODEL: tr("Model"), GRADE: tr("Grade and cycle"), GRADE_ONLY: tr("Grade only"), AGE_ONLY: tr("Age only")}
_MOSTLY_CONSTANT = 0.1  # of cycles, in which a column may vary and still be the cycle's


@dataclass(frozen=True)
class Arms:
    """The models that are compared in a check, each as the fields that it may use."""

    grade_name: str  # empty if the lab records none
    features: dict[str, frozenset[str]]
    grades: frozenset[str]  # the fields that make the grade

    def label(self, arm: str) -> str:
        if arm in VENDORS:
            return tr("{score} and cycle", score=VENDORS[arm])
        return tr("Cycle only") if arm == GRADE and not self.grade_name else _LABELS[arm]


def arms_of(record: Record, training_set: TrainingSet) -> Arms:
    """Chosen from which columns are filled in, never from outcomes."""
    fields = training_set.fields
    embryos = training_set.embryos
    letter = {"asebir"} & set(fields)
    only_gardner = column(embryos, "asebir").isna() & embryos["expansion"].notna()
    gardner = set(BLASTOCYST) & set(fields) if not letter or only_gardner.sum() >= LEAST_RECORDED else set()
    rows = with_derived(record.embryos)
    # Whoever grades an embryo also knows its day and its PGT result.
    known = {field.name for field in training_set.side(EMBRYO) if not grades_an_embryo(field)}
    shared = {field.name for field in training_set.side(CYCLE)} | known
    for field in training_set.side(EMBRYO):
        if _constant_within_cycles(column(rows, field.name), rows["cycle_id"]):
            shared.add(field.name)
    own = {"lab_grade"} & set(fields)
    grades = letter | gardner | own
    features = {MODEL: set(fields), GRADE: shared | grades}
    if grades:
        features[GRADE_ONLY] = grades | (known & {"day", "stage"})
    features |= {name: shared | {name} for name in VENDORS if name in fields}
    if "age" in fields:
        features[AGE_ONLY] = {"age"}
    scales = {"ASEBIR": letter, "Gardner": gardner, "local": own}  # as written
    name = listed([scale for scale, its_fields in scales.items() if its_fields], joint="or")
    return Arms(name, {arm: frozenset(names) for arm, names in features.items()}, frozenset(grades))


def _constant_within_cycles(values: pd.Series, cycle_ids: pd.Series) -> bool:
    """Such a column cannot improve a ranking, so it must not win the comparison."""
    by_cycle = values.groupby(cycle_ids)
    varies = (by_cycle.nunique() > 1)[by_cycle.count() > 1]
    return len(varies) >= LEAST_RECORDED and bool(varies.mean() < _MOSTLY_CONSTANT)
