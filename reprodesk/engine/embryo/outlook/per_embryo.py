"""The chance that one usable, untested embryo gives a baby, for women who have no embryos yet."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.embryo.data.features import with_derived
from reprodesk.engine.embryo.model.gaps import EncodedRows
from reprodesk.engine.embryo.model.trained import Model

BIRTH, PREGNANCY = "birth", "pregnancy"


@dataclass(frozen=True, eq=False)
class PerEmbryo:
    chances: Floats  # woman × value of her hidden factor; NaN where the model supports no figure
    weights: Floats  # woman × value
    spread: Floats  # for each woman, the standard error of the log-odds of the chance
    goal: str  # BIRTH or PREGNANCY


def chance_per_embryo(model: Model, women: pd.DataFrame) -> PerEmbryo:
    """Of the lab's average candidate. `women` has columns of a retrieval: age, donor_age, donated and bmi."""
    fit, card = model.fit, model.card
    cycles = EncodedRows.of(fit.receptivity, fit.conventions, with_derived(women)).design
    viability = fit.viability.learner.probability(fit.viability.reference[None, :])
    chances = fit.theta * viability * fit.receptivity.learner.probability(cycles)
    spread = np.sqrt(1 / card.pregnancies + 1 / (card.transfers - card.pregnancies))
    return PerEmbryo(chances[:, None], np.ones((len(women), 1)), np.full(len(women), spread), PREGNANCY)
