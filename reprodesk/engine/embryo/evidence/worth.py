"""What the model's order would be worth, beside the grade's and beside a time-lapse vendor's score."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.features import with_derived
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import numbers_of
from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, VENDORS, Arms
from reprodesk.engine.embryo.evidence.choices import latest_first_choices, rivals_for_first
from reprodesk.engine.embryo.evidence.held_out import LEAST_PATIENTS, HeldOut
from reprodesk.engine.embryo.evidence.verdict import GAIN, gain_over
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.by_grade import Grades
from reprodesk.engine.embryo.ranking.letters import within_their_morphology
from reprodesk.engine.reports import standard_plots as standard
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.stats.discrimination import auc
from reprodesk.engine.stats.intervals import UNKNOWN, Estimate, clustered_slope

_LEAST_CHOICES = 20
_HOW = tr(
    "Where the two first choices differ, the model expects more of its own. That lead is counted only as far as such "
    "leads came true in transfers that the model had not seen. It is an estimate from past transfers, and not the "
    "result of a trial."
)


class Comparison(NamedTuple):
    """The model beside one other way to order embryos."""

    name: str
    transfers: int
    own_auc: float
    other_auc: float
    gain: Estimate
    choices: int
    worth: Estimate  # in pregnancies per 100 first transfers that offered a choice


def comparisons(record: Record, model: Model, held: HeldOut, arms: Arms) -> dict[str, Comparison]:
    """By arm, for those that enough patients' transfers can be compared on."""
    sample = latest_first_choices(record)
    rivals = rivals_for_first(model, sample)
    counted = within_their_morphology(sample)
    orders = {
        GRADE: np.where(rivals["tier"].notna(), Grades(with_derived(counted.embryos)).merit[rivals.index], np.nan)
    }
    orders |= {name: numbers_of(sample.embryos, name)[rivals.index] for name in VENDORS if name in arms.features}
    found = {}
    for arm, order in orders.items():
        which = held.graded if arm == GRADE else held.recorded([arm])
        if len(np.unique(held.patients[which])) < LEAST_PATIENTS or arms.features[arm] == arms.features[MODEL]:
            continue
        other = Assessment(held.one_refit[arm], counted).chance[rivals.index]
        leads = _leads(rivals.assign(order=order, other=other))
        own_auc, other_auc = (auc(held.pregnant[which], held.of(each, "chance")[which]) for each in (MODEL, arm))
        worth = _worth(leads, held, arm, which) if len(leads) >= _LEAST_CHOICES else UNKNOWN
        name = VENDORS.get(arm) or tr("the {grade} grade", grade=arms.grade_name)
        found[arm] = Comparison(
            name, int(which.sum()), own_auc, other_auc, gain_over(held, arm, which), len(leads), worth
        )
    return found


def _leads(rivals: pd.DataFrame) -> pd.DataFrame:
    """By cycle, the model's first choice less the other order's: in its own `chance`, and in the `other` arm's."""
    rivals = rivals.dropna(subset=["chance", "order"])
    rivals = rivals[rivals["cycle"].duplicated(keep=False)]

    def of_the_first(merit: pd.Series) -> pd.DataFrame:  # ties are averaged
        is_first = merit.round(9) == merit.round(9).groupby(rivals["cycle"]).transform("max")
        return rivals[is_first].groupby("cycle")[["chance", "other"]].mean()

    return of_the_first(-rivals["place"]) - of_the_first(rivals["order"])


def _worth(leads: pd.DataFrame, held: HeldOut, arm: str, which: Flags) -> Estimate:
    """The other arm's view of the swap, plus the part of the model's disagreement that the outcomes bear out."""
    other: Floats = held.of(arm, "chance")[which]
    borne_out = clustered_slope(
        held.of(MODEL, "chance")[which] - other, held.pregnant[which] - other, held.patients[which]
    )
    mean = leads.mean()
    value, *ends = (100 * float(mean["other"] + each * (mean["chance"] - mean["other"])) for each in borne_out)
    return Estimate(value, min(ends), max(ends))


def worth_section(found: dict[str, Comparison]) -> list[Section]:
    if not found:
        return []
    sentences = [
        tr(
            "Beside {other}, the model's order is estimated to be worth {worth} pregnancies per 100 first transfers "
            "that offer a choice.",
            other=each.name,
            worth=each.worth.text("+.1f"),
        )
        for each in found.values()
        if not np.isnan(each.worth.value)
    ]
    if not sentences:
        sentences = [tr("Too few cycles offered a choice to say what the model's order is worth.")]
    worth: list[list[Value]] = [[each.name, each.choices, *each.worth] for each in found.values()]
    of_worth = [Measure(tr("Beside")), Measure(tr("Cycles with a choice"), ","), *with_interval(tr("Per 100"), "+.1f")]
    foreseen: list[list[Value]] = [
        [each.name, each.transfers, each.own_auc, each.other_auc, *each.gain] for each in found.values()
    ]
    of_foreseen = [Measure(tr("Beside")), Measure(tr("Transfers"), ",")]
    of_foreseen += [Measure(name, ".3f", standard.AUC) for name in (tr("Model's AUC"), tr("Its AUC"))]
    of_foreseen += with_interval(tr("Gain"), "+.2f", GAIN)
    listings = [
        Listing(tr("More pregnancies, estimated"), of_worth, worth, _HOW),
        Listing(tr("Outcomes foreseen"), of_foreseen, foreseen, tr("Each side also knows the cycle, such as the age.")),
    ]
    closing = tr("This is an estimate, and not the result of a trial.")
    return [Section(tr("What it is worth"), joined(" ", [*sentences, closing]), [], listings)]
