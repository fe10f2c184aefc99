"""Which cases a rate is of: a period, a population, and any filters."""

import datetime as dt
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.days import day_of
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.fields import EGG_FREEZING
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
        {
            "ICSI": tr("ICSI"),
            "IVF": tr("Conventional IVF"),
            "mixed": tr("Mixed##technique"),
            EGG_FREEZING: tr("Egg freezing"),
        },
    ),
    "transfer": (tr("Transfer##filter"), {"fresh": tr("Fresh transfers"), "frozen": tr("Frozen transfers")}),
    "pgt": (tr("PGT##filter"), {"with": tr("With PGT"), "without": tr("Without PGT")}),
}
OUTSIDE_REFERENCE = ("40to42", "over42", "donated", "with")


class _Test(NamedTuple):
    """One thing that a selection asks of each case."""

    passed: Flags
    unknown: Flags
    field: str  # that would tell


@dataclass(frozen=True)
class Selection:
    """The period, the population and the filters that a rate is asked for."""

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
        found = np.isnan(days) if self.undated else np.ones(len(days), bool)
        if self.first:
            found &= days >= day_of(self.first)
        if self.last:
            found &= days <= day_of(self.last)
        return found

    def rows(self, lab: Lab, indicator: Indicator, tally: Tally) -> Flags:
        """Those that are known to belong."""
        return np.all([test.passed for test in self._tests(lab, tally, indicator)], axis=0)

    def filtered(self, lab: Lab, tally: Tally) -> Flags:
        """Whatever the population."""
        return np.all([test.passed for test in self._tests(lab, tally)], axis=0)

    def cases(self, lab: Lab, indicator: Indicator, tally: Tally) -> Tally:
        """Those that belong and, as missing, those that might."""
        tests = self._tests(lab, tally, indicator)
        rows = np.all([test.passed | test.unknown for test in tests], axis=0)
        found = tally.part(rows)
        for test in tests:
            found = found.in_doubt((test.unknown & ~test.passed)[rows], test.field)
        return found

    def _tests(self, lab: Lab, tally: Tally, indicator: Indicator | None = None) -> list[_Test]:
        date = "transfer_date" if (tally.transfer >= 0).any() else "retrieval_date"
        tests = [_Test(self.in_period(tally.day), np.isnan(tally.day), date)]
        tests += [_chosen(lab, choice, tally) for choice in self.choices]
        return tests if self.everyone or indicator is None else [*tests, _reference(lab, indicator, tally)]

    @property
    def text(self) -> str:
        return f"{self.period_text} · {self.population_text}"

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


def _chosen(lab: Lab, choice: str, tally: Tally) -> _Test:
    """Fresh or frozen is said of transfers, and leaves other cases in."""
    if choice in FILTERS["transfer"][1]:
        passed = np.append(lab.fresh if choice == "fresh" else lab.frozen, True)
        return _Test(
            passed[tally.transfer], np.append(~lab.fresh & ~lab.frozen, False)[tally.transfer], "frozen_transfer"
        )
    if choice in _AGE_BANDS:
        least, too_old = _AGE_BANDS[choice]
        age = lab.count("age")[tally.retrieval]
        return _Test((age >= least) & (age < too_old), np.isnan(age), "age")
    if choice in FILTERS["technique"][1]:
        return _Test((lab.technique == choice)[tally.retrieval], (lab.technique == "")[tally.retrieval], "technique")
    kinds = {"own": ~lab.donated, "donated": lab.donated, "with": lab.with_pgt, "without": ~lab.with_pgt}
    return _Test(kinds[choice][tally.retrieval], np.zeros(len(tally.day), bool), "")


def _reference(lab: Lab, indicator: Indicator, tally: Tally) -> _Test:
    if indicator.name in ("biopsy_success", "warming_survival"):
        return _Test(np.ones(len(tally.day), bool), np.zeros(len(tally.day), bool), "")
    age = lab.count("age")
    young = (age < _TOO_OLD_FOR_REFERENCE) | np.isnan(age).all()
    otherwise = ~lab.donated & (~lab.with_pgt | (indicator.stage is Stage.BIOPSY))
    return _Test((young & otherwise)[tally.retrieval], (np.isnan(age) & otherwise)[tally.retrieval], "age")
