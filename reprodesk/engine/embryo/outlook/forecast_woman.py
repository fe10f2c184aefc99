"""The forecast for one woman, who need not be in the record: with her own eggs, and with donated ones."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import plain_number
from reprodesk.engine.embryo.data.fields import FIELDS, NO, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import as_text, holds
from reprodesk.engine.embryo.model.history import history_so_far
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.woman import FACTORS
from reprodesk.engine.embryo.model.yields.retrievals import (
    AMH,
    BLASTOCYSTS,
    CLEARED,
    EUPLOID,
    FOLLICLES,
    MOST_EARLIER,
    OOCYTES,
    USABLE,
    History,
    Retrievals,
)
from reprodesk.engine.embryo.outlook.forecast import Forecast, forecasts
from reprodesk.engine.embryo.outlook.per_embryo import chance_per_embryo


@dataclass(frozen=True)
class Earlier:
    """A retrieval of her own eggs. None is not known, and for the age and the markers means as today."""

    oocytes: float | None = None
    blastocysts: float | None = None
    usable: float | None = None
    age: float | None = None
    amh: float | None = None
    follicles: float | None = None


@dataclass(frozen=True)
class Woman:
    """What is known of a woman before her retrieval."""

    age: float | None
    amh: float | None = None  # in ng/mL
    follicles: float | None = None
    earlier: tuple[Earlier, ...] = ()  # the oldest first
    bmi: float | None = None
    plans_pgt: bool | None = None
    donor_age: float | None = None


class EitherEggs(NamedTuple):
    own: Forecast
    donated: Forecast


def forecast_woman(model: Model, woman: Woman, patient: Record | None = None) -> EitherEggs:
    """With her record, her earlier transfers count too."""
    _refuse_impossible(woman)
    women = Retrievals(
        age=_numbers(woman.age, woman.donor_age),
        donated=np.array([False, True]),
        markers={AMH: _numbers(woman.amh, None), FOLLICLES: _numbers(woman.follicles, None)},
        counts={},
        patient=np.arange(2),
        day=_numbers(None, None),
    )
    columns = pd.DataFrame(
        {
            "age": _numbers(woman.age, woman.age),
            "donor_age": _numbers(None, woman.donor_age),
            "donated": as_text([NO, YES]),
            "bmi": _numbers(woman.bmi, woman.bmi),
        }
    )
    planned = _numbers(woman.plans_pgt, woman.plans_pgt)
    transfers = history_so_far(model, patient) if patient else np.zeros(len(FACTORS))
    per_embryo = chance_per_embryo(model, columns, np.array([transfers, transfers]))
    return EitherEggs(*forecasts(model, women, _history(woman.earlier[-MOST_EARLIER:]), per_embryo, planned, Job()))


def earlier_retrievals(record: Record, patient_id: str) -> tuple[Earlier, ...]:
    """Those of her own eggs that have a count, the oldest first."""
    found = Retrievals.of(record)
    hers = found.take(holds(record.retrievals, "patient_id", patient_id) & ~found.donated)
    counts = np.column_stack([hers.counts[name] for name in (OOCYTES, BLASTOCYSTS, USABLE)])
    rows = np.column_stack([counts, hers.age, hers.markers[AMH], hers.markers[FOLLICLES]])
    in_time = [row for row in np.argsort(hers.day, kind="stable") if not np.isnan(counts[row]).all()]
    return tuple(Earlier(*(None if np.isnan(value) else float(value) for value in rows[row])) for row in in_time)


def _history(earlier: tuple[Earlier, ...]) -> History:
    def of_each(name: str) -> Floats:
        return _numbers(*(getattr(each, name) for each in earlier))

    unknown = np.full(len(earlier), np.nan)
    first_woman = np.zeros(len(earlier), np.intp)
    counts = {name: of_each(name) for name in (OOCYTES, BLASTOCYSTS, USABLE)} | {EUPLOID: unknown, CLEARED: unknown}
    markers = {AMH: of_each("amh"), FOLLICLES: of_each("follicles")}
    own_eggs = np.zeros(len(earlier), bool)
    return History(first_woman, Retrievals(of_each("age"), own_eggs, markers, counts, first_woman, unknown))


def _numbers(*values: float | None) -> Floats:
    return np.array(values, float)


def _refuse_impossible(woman: Woman) -> None:
    typed = [("age", woman.age), (AMH, woman.amh), (FOLLICLES, woman.follicles)]
    typed += [("bmi", woman.bmi), ("donor_age", woman.donor_age)]
    for each in woman.earlier:
        typed += [("age", each.age), (AMH, each.amh), (FOLLICLES, each.follicles)]
        typed += [(OOCYTES, each.oocytes), (BLASTOCYSTS, each.blastocysts), ("usable_blastocysts", each.usable)]
    for name, value in typed:
        field = FIELDS[name]
        if value is not None and not field.low <= value <= field.high:
            limits = {"low": plain_number(field.low), "high": plain_number(field.high)}
            raise Refusal(tr("{label} must be between {low} and {high}.", label=field.label, **limits))
    for each in woman.earlier:
        if each.oocytes is not None and max(each.blastocysts or 0, each.usable or 0) > each.oocytes:
            raise Refusal(tr("An earlier retrieval has more embryos than oocytes. Check its numbers."))
