"""The chance that one usable, untested embryo gives a baby, for women who have no embryos yet."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import EUPLOID, with_derived
from reprodesk.engine.embryo.data.outcomes import BIRTH as BIRTH_RUNG
from reprodesk.engine.embryo.data.outcomes import HCG
from reprodesk.engine.embryo.model import woman
from reprodesk.engine.embryo.model.births import columns_of
from reprodesk.engine.embryo.model.gaps import EncodedRows
from reprodesk.engine.embryo.model.support import objections_to_women
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.outlook.doubt import Slopes, variance_of

BIRTH, PREGNANCY, POSITIVE_TEST = "birth", "pregnancy", "positive_test"
GOAL_NAMES = {BIRTH: tr("a birth"), PREGNANCY: tr("a pregnancy"), POSITIVE_TEST: tr("a positive pregnancy test")}
ONE_OR_TWO = {
    BIRTH: tr("One or two? Births"),
    PREGNANCY: tr("One or two? Pregnancies"),
    POSITIVE_TEST: tr("One or two? Positive tests"),
}
NOT_OF_A_BIRTH = {
    PREGNANCY: tr("The chance is of a pregnancy, not of a birth."),
    POSITIVE_TEST: tr("The chance is of a positive pregnancy test, not of a birth."),
}
NO_SHARED_FACTOR = tr(
    "This model treats one woman's transfers as unrelated, which would overstate the chance from several. "
    "Train one with the usual method."
)


def goal_of(model: Model) -> str:
    """The furthest that the lab follows enough of its transfers."""
    return BIRTH if model.gives_births else goal_learned(model)


def goal_learned(model: Model) -> str:
    """What its transfers' successes were, which is what Rank's options count."""
    return {HCG: POSITIVE_TEST, BIRTH_RUNG: BIRTH}.get(model.rung, PREGNANCY)


@dataclass(frozen=True, eq=False)
class PerEmbryo:
    """For some women, the chance that one usable embryo reaches the goal."""

    chances: Floats  # woman × value of her hidden factor; NaN where the model supports no figure
    weights: Floats  # woman × value
    spread: Floats  # for each woman, the standard error of the log-odds of the chance
    if_women_differ_more: Floats  # `chances`, with her hidden factor one standard error wider
    goal: str
    objections: dict[int, str] = field(default_factory=dict)  # by woman, where the model names what it lacks


def chance_per_embryo(model: Model, women: pd.DataFrame, log_evidence: Floats) -> PerEmbryo:
    """Of the lab's average usable embryo, frozen. `women` has age, donor_age, donated and bmi."""
    fit = model.fit
    rows = with_derived(women)
    weights = woman.beliefs(log_evidence)
    if not (fit.spread and fit.uncertainty) or model.usable_embryo is None:
        unknown = np.full_like(weights, np.nan)
        return PerEmbryo(unknown, weights, unknown[:, 0], unknown, goal_of(model))
    cycles = EncodedRows.of(fit.receptivity, fit.conventions, rows).design
    hers = fit.viability.encoder.columns_of("age", *EUPLOID)
    embryos = np.where(hers, EncodedRows.of(fit.viability, fit.conventions, rows).design, model.usable_embryo)
    viability = fit.viability.learner.probability(embryos)
    receptivity = fit.receptivity.learner.probability(cycles)
    carried = model.births.chance(rows) if model.births else np.ones(len(rows))
    takes = model.survival * fit.theta * viability * carried
    chances = takes[:, None] * woman.given_factor(receptivity, fit.spread)
    # Each woman is one embryo, and the slopes are those of the log-odds of her chance.
    scale = 1 / (1 - takes * receptivity)
    by_part = (1 - np.array([viability, receptivity, carried]))[..., None] * scale[:, None]
    slopes = Slopes(by_part[0], by_part[1], by_part[2], (1 - fit.theta) * scale, np.zeros(len(rows)))
    variance = variance_of(model, slopes, embryos[:, None], cycles[:, None], columns_of(rows)[:, None])
    objections = objections_to_women(model, rows)
    chances[list(objections)] = np.nan
    wider = woman.given_factor(receptivity, fit.spread * np.exp(np.sqrt(fit.uncertainty.covariance[-1, -1])))
    return PerEmbryo(chances, weights, np.sqrt(variance), takes[:, None] * wider, goal_of(model), objections)
