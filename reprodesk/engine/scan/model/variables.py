"""The paper's two sets of variables, and how scans become the columns that a model reads."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.fields import Field, Kind, Role
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.criteria import heartbeat
from reprodesk.engine.scan.data.fields import FIELDS, LAG_BY_CERTAINTY, SAC_BY_HEART, YES
from reprodesk.engine.scan.data.growth import gestation_by_embryo, gestation_by_sac
from reprodesk.engine.scan.model import descent
from reprodesk.engine.scan.model.methods import Method

PARSIMONIOUS = ("msd", "crl", "fetal_heart", "ga_lmp", "age", "previous_miscarriages", "worst_bleeding", "puqe")
BEYOND_THE_PAPER = ("slow_heart", "growth_lag", "rescanned", "date_certainty")
_READ_THROUGH_THOSE = ("heart_rate", "dates_certain")
_FEATURES = [name for name, field in FIELDS.items() if field.role is Role.FEATURE and name not in _READ_THROUGH_THOSE]
COMPLETE = tuple(dict.fromkeys([*PARSIMONIOUS, *_FEATURES]))
_FALLING = ("slow_heart", "growth_lag")
# What each is made from, and how. The product comes last, since only the regression is given it.
_DERIVED: dict[str, tuple[tuple[str, ...], Callable[..., Floats]]] = {
    "lag_msd": (("ga_lmp", "msd"), lambda dates, sac: dates - gestation_by_sac(sac)),
    "ga_msd": (("msd",), gestation_by_sac),
    "ga_crl": (("crl",), gestation_by_embryo),
    LAG_BY_CERTAINTY: (
        ("ga_lmp", "msd", "date_certainty"),
        lambda dates, sac, certainty: (dates - gestation_by_sac(sac)) * certainty,
    ),
    SAC_BY_HEART: (("msd", "fetal_heart"), np.multiply),
}
LEAST_WOMEN = 20
_LEAST_WOMEN_A_WORD = 5
_MOST_WORDS = 12


@dataclass(frozen=True)
class Variable:
    """One thing that a model reads of a scan, as one column or several."""

    name: str
    # Of a category. Each has a column, except the first. Any other word is a gap.
    words: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return max(1, len(self.words) - 1)

    def columns(self, scans: pd.DataFrame) -> Floats:
        values = recorded(scans, self.name)
        if not self.words:
            return values.to_numpy(float)[:, None]
        marks = np.column_stack([values == word for word in self.words[1:]])
        return np.where(values.isin(self.words).to_numpy()[:, None], marks, np.nan)


def offered(cohort: Cohort, method: Method) -> list[str]:
    papers = COMPLETE if method.complete else PARSIMONIOUS
    ours = () if method.published else BEYOND_THE_PAPER
    return [*papers, *ours, *(field.name for field in cohort.own_fields)]


def recorded(scans: pd.DataFrame, name: str) -> pd.Series:
    return heartbeat(scans) if name == "fetal_heart" else scans.get(name, pd.Series(np.nan, scans.index))


@dataclass(frozen=True)
class Layout:
    """A model's variables, and the columns that they become.

    `measured` columns may have gaps to fill. A design is those, and then what is derived from them.
    """

    variables: tuple[Variable, ...]
    derived: tuple[str, ...]
    descends: bool  # see `descent`

    @classmethod
    def of(cls, training_set: Cohort, method: Method) -> "Layout":
        """Whichever variables of the set enough women have, and the user's own."""
        names = offered(training_set, method)
        found = (
            _variable(training_set.fields[name], recorded(training_set.scans, name), training_set.patients)
            for name in names
        )
        variables = tuple(filter(None, found))
        present = {each.name for each in variables}
        wanted = [name for name in _DERIVED if method.complete or not name.startswith("ga_")]
        derived = tuple(name for name in wanted if present.issuperset(_DERIVED[name][0]))
        return cls(variables, derived, descends=not method.published)

    @cached_property
    def names(self) -> list[str]:
        return [*(each.name for each in self.variables), *self.derived]

    @cached_property
    def owners(self) -> list[str]:
        """The variable of each column of a design."""
        return [*(each.name for each in self.variables for _ in range(each.width)), *self.derived]

    @property
    def tree_width(self) -> int:
        return len(self.owners) - (SAC_BY_HEART in self.derived)

    @property
    def for_regression(self) -> Flags:
        """The sac and the gestation fix the lag. Beside it, the sac's ratio would not be at fixed dates."""
        return np.array([name != "lag_msd" for name in self.owners])

    @property
    def falling(self) -> Flags:
        """The trees' columns with which the chance may only fall."""
        return np.isin(self.owners[: self.tree_width], _FALLING)

    def as_recorded(self, scans: pd.DataFrame) -> Floats:
        return np.hstack([each.columns(scans) for each in self.variables])

    def measured(self, scans: pd.DataFrame) -> Floats:
        """As the learners are shown them. The scans are those of a completed cohort."""
        return self.as_recorded(descent.held_back(scans) if self.descends else scans)

    def descents(self, scans: pd.DataFrame) -> Floats:
        return descent.descents(scans) * [self.descends and name in self.names for name in descent.SPANS]

    def design(self, measured: Floats) -> Floats:
        made = [
            make(*(measured[:, self.owners.index(part)] for part in parts))
            for parts, make in map(_DERIVED.__getitem__, self.derived)
        ]
        return np.column_stack([measured, *made])

    def by_variable(self, columns: Floats) -> Floats:
        """Sums the columns of each variable, along the last axis."""
        return columns @ (np.array(self.owners)[:, None] == np.array(self.names))


def _variable(field: Field, values: pd.Series, patients: Ints) -> Variable | None:
    women = pd.Series(patients).groupby(values.to_numpy()).nunique()
    if len(np.unique(patients[values.notna()])) < LEAST_WOMEN or len(women) < 2:
        return None
    if field.kind is Kind.NUMBER:
        return Variable(field.name)
    words = women[women >= _LEAST_WOMEN_A_WORD].sort_values(ascending=False, kind="stable").index[:_MOST_WORDS].tolist()
    words = sorted(words, key=lambda word: word == YES)  # so that a ratio is always for yes against no
    return Variable(field.name, tuple(words)) if len(words) > 1 else None
