"""Finding a pregnancy by what someone types."""

import numpy as np

from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.text import counted, ids_holding
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.criteria import heartbeat
from reprodesk.engine.scan.data.fields import ENDED, FIELDS, NO, YES, column
from reprodesk.engine.scan.data.growth import LATEST_DAY, days_behind

_PLAIN_LAG = 5  # days
_OUTCOMES = {
    YES: tr("viable at 11 to 14 weeks, which the model may have learned from"),
    NO: tr("miscarried"),
}


def pregnancy_name(patient: str, pregnancy: str) -> str:
    return f"{patient} / {pregnancy}" if pregnancy else patient


def pregnancy_names(cohort: Cohort) -> list[str]:
    first = cohort.scans[np.diff(cohort.pregnancies, prepend=-1) > 0]
    return list(map(pregnancy_name, first["patient_id"], column(first, "pregnancy_id").fillna("")))


class PregnancyIndex:
    """A cohort's pregnancies, arranged to be found by what someone types."""

    def __init__(self, cohort: Cohort) -> None:
        self._cohort = cohort
        self.ids = pregnancy_names(cohort)
        self._number = {name: number for number, name in enumerate(self.ids)}
        # For a first sight: if there is one, a pregnancy still awaiting its outcome, whose last scan gets a figure.
        scans = cohort.scans
        in_scope = (column(scans, "ga_lmp") <= LATEST_DAY) & ~scans["viable"].isin(ENDED)
        is_plain = (heartbeat(scans) == YES) & (days_behind(scans).abs() < _PLAIN_LAG) & ~cohort.signs.any(axis=1)
        merit = (4 * in_scope + 2 * is_plain + scans["viable"].isna()).groupby(cohort.pregnancies).last()
        self.suggested = self.ids[merit[::-1].idxmax()]

    def __contains__(self, name: str) -> bool:
        return name in self._number

    def pregnancy(self, name: str) -> Cohort:
        return self._cohort.part(self._cohort.pregnancies == self._number[name])

    def beside(self, name: str, step: int) -> str | None:
        number = self._number.get(name, -2) + step
        return self.ids[number] if number in range(len(self.ids)) else None

    def matching(self, typed: str) -> dict[str, str]:
        return ids_holding(typed, self.ids)


def pregnancy_line(pregnancy: Cohort) -> str:
    last = pregnancy.scans.iloc[-1]
    parts = [] if is_missing(last.get("age")) else [tr("Age {age}", age=FIELDS["age"].show(last["age"]))]
    parts.append(counted(len(pregnancy.scans), "scan"))
    known = pregnancy.scans["viable"].dropna()
    outcome = _OUTCOMES.get(known.iloc[0], translated(known.iloc[0])) if len(known) else tr("not known##outcome")
    parts.append(tr("outcome: {outcome}", outcome=outcome))
    return "  ·  ".join(parts)
