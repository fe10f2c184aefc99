"""Which cases a rate is of: a period, a population, and any filters."""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.days import day_of
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.quality.indicators import Indicator, Stage
from reprodesk.engine.embryo.quality.lab import Lab
from reprodesk.engine.embryo.quality.tally import Tally

_TOO_OLD_FOR_REFERENCE = 40
_AGE_BANDS = {"under35": (0, 35), "35to37": (35, 38), "38to39": (38, 40), "40to42": (40, 43), "over42": (43, 200)}
REFERENCE = tr("Women of 39 or less, with their own eggs and no PGT")
# Each filter's title, and its choices.
FILTERS = {
    "age": (
        tr("Age##filter"),
        {
            "under35": tr("Under 35"),
            "35to37": tr("35 to 37"),
            "38to39": tr("38 to 39"),
            "40to42": tr("40 to 42"),
            "over42": tr("43 or more"),
        },
    ),
    "eggs": (tr("Eggs##filter"), {"own": tr("Own eggs"), "donated": tr("Donated eggs")}),
    "technique": (
        tr("Technique"),
        {"ICSI": tr("ICSI"), "IVF": tr("Conventional IVF"), "mixed": tr("Mixed##technique")},
    ),
    "transfer": (tr("Transfer##filter"), {"fresh": tr("Fresh transfers"), "frozen": tr("Frozen transfers")}),
    "pgt": (tr("PGT##filter"), {"with": tr("With PGT"), "without": tr("Without PGT")}),
}
OUTSIDE_REFERENCE = ("40to42", "over42", "donated", "with")


@dataclass(frozen=True)
class Selection:
    first: dt.date | None = None
    last: dt.date | None = None
    everyone: bool = False  # or else the reference population
    choices: tuple[str, ...] = ()  # of FILTERS, at most one of each
    undated: bool = False  # only the cases with no date

    def __post_init__(self) -> None:
        if self.first and self.last and self.first > self.last:
            raise Refusal(tr("The period ends before it begins."))

    def in_period(self, days: np.ndarray) -> Flags:
        """A case with no date is only in a period with no ends."""
        found = np.isnan(days) | (not self.undated)
        if self.first:
            found &= days >= day_of(self.first)
        if self.last:
            found &= days <= day_of(self.last)
        return found

    def rows(self, lab: Lab, indicator: Indicator, tally: Tally) -> Flags:
        found = self.filtered(lab, tally)
        return found if self.everyone else found & _reference(lab, indicator)[tally.retrieval]

    def filtered(self, lab: Lab, tally: Tally) -> Flags:
        """Whatever the population."""
        found = self.in_period(tally.day)
        for choice in self.choices:
            found &= _chosen(lab, choice, tally.retrieval, tally.transfer)
        return found

    @property
    def period_text(self) -> str:
        first, last = (date_text(str(each or "")) for each in (self.first, self.last))
        if first and last:
            return tr("{first} to {last}##dates", first=first, last=last)
        if first or last:
            return tr("From {date}", date=first) if first else tr("Up to {date}", date=last)
        return tr("The whole record")

    @property
    def population_text(self) -> str:
        names = {key: name for _, choices in FILTERS.values() for key, name in choices.items()}
        return joined(" · ", [tr("Everyone") if self.everyone else REFERENCE, *(names[each] for each in self.choices)])


def _chosen(lab: Lab, choice: str, retrieval: np.ndarray, transfer: np.ndarray) -> Flags:
    """Fresh or frozen is said of transfers, and leaves other cases in."""
    if choice in FILTERS["transfer"][1]:
        return np.append(lab.fresh if choice == "fresh" else lab.frozen, True)[transfer]
    if choice in _AGE_BANDS:
        least, too_old = _AGE_BANDS[choice]
        return ((lab.count("age") >= least) & (lab.count("age") < too_old))[retrieval]
    if choice in FILTERS["technique"][1]:
        return (lab.technique == choice)[retrieval]
    return {"own": ~lab.donated, "donated": lab.donated, "with": lab.with_pgt, "without": ~lab.with_pgt}[choice][
        retrieval
    ]


def _reference(lab: Lab, indicator: Indicator) -> Flags:
    if indicator.name in ("biopsy_success", "warming_survival"):
        return np.ones(lab.size, bool)
    age = lab.count("age")
    young = (age < _TOO_OLD_FOR_REFERENCE) | np.isnan(age).all()
    return young & ~lab.donated & (~lab.with_pgt | (indicator.stage is Stage.BIOPSY))
