"""Before a retrieval: what the record already says of a patient."""

import datetime as dt
from dataclasses import dataclass, replace

import numpy as np

from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.courses import are_latest
from reprodesk.engine.embryo.data.features import has_donated_eggs
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import Row, rows_of
from reprodesk.engine.embryo.model.yields.retrievals import AMH, FOLLICLES, MOST_EARLIER
from reprodesk.engine.embryo.outlook.forecast_woman import Woman, earlier_retrievals

_DAYS_IN_A_YEAR = 365.25


@dataclass(frozen=True)
class Consultation:
    woman: Woman
    is_donated: bool = False
    source: str = ""  # where the values came from, and what to check


NEW_WOMAN = Consultation(Woman(None), source=tr("Nothing that is typed here is stored."))


def _latest_retrieval(patient: Record) -> Row:
    return rows_of(patient.retrievals)[np.flatnonzero(are_latest(patient))[-1]]


def consultation_of(lab: Record, patient: Record, today: dt.date) -> Consultation:
    """It takes the whole lab to tell what a blank count of hers means."""
    latest = _latest_retrieval(patient)
    date = latest.get("retrieval_date") or latest.get("date")
    if "patient_id" not in latest:  # her one cycle is then all that is known of her
        latest["patient_id"] = latest["cycle_id"]
        named = lab.retrievals["cycle_id"].where(lab.retrievals["cycle_id"] == latest["cycle_id"])
        lab = replace(lab, retrievals=lab.retrievals.assign(patient_id=named))
    woman = Woman(
        age=_age_today(latest.get("age"), date, today),
        amh=latest.get(AMH),
        follicles=latest.get(FOLLICLES),
        earlier=earlier_retrievals(lab, latest["patient_id"])[-MOST_EARLIER:],
        bmi=latest.get("bmi"),
        donor_age=latest.get("donor_age"),
    )
    return Consultation(woman, has_donated_eggs(latest), _source(latest, date))


def _age_today(age: float | None, date: str | None, today: dt.date) -> float | None:
    if age is None or date is None:
        return age
    years = max((today - dt.date.fromisoformat(date[:10])).days, 0) / _DAYS_IN_A_YEAR
    # A woman of 38 is on average halfway to 39, so her likeliest age in whole years is the nearest one.
    return float(round(age + years, 0 if age == int(age) else 1))


def _source(latest: Row, date: str | None) -> str:
    if date and "age" in latest:
        return tr(
            "From her cycle of {date}, when she was {age}. Her age is brought up to today: check it. Changes here "
            "are not stored.",
            date=date_text(date),
            age=FIELDS["age"].show(latest["age"], latest.get(band_of("age"))),
        )
    return tr("From her latest cycle, which does not tell her age today: check it. Changes here are not stored.")


def went_by(hers: Row, is_donated: bool, earlier: int = 0) -> str:
    """For the couple's page, on which they can check that it is about them."""
    shown = {
        name: FIELDS[name].show(round(hers[name], 2), hers.get(band_of(name)))
        for name in ("age", AMH, FOLLICLES)
        if hers.get(name) is not None
    }
    parts = [shown["age"]] if "age" in shown else []
    if is_donated:  # her reserve and her earlier retrievals then say nothing
        return joined("", parts)
    if AMH in shown:
        parts.append(tr("egg reserve test (AMH) {value}", value=shown[AMH]))
    if FOLLICLES in shown:
        parts.append(tr("follicles seen on the scan: {count}", count=shown[FOLLICLES]))
    if earlier:
        parts.append(tr("earlier egg collections: {count}", count=earlier))
    return joined(" · ", parts)
