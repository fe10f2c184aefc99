"""The chances of no pregnancy, a singleton and a multiple for recorded transfers."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from reprodesk.engine.embryo import eligibility
from reprodesk.engine.embryo.assessment import Assessment, Inputs
from reprodesk.engine.embryo.caveats import unlike_training
from reprodesk.engine.embryo.cohort import Cohort
from reprodesk.engine.embryo.examples import transferred_embryos
from reprodesk.engine.embryo.features import with_derived
from reprodesk.engine.embryo.likelihood import chance_of_count
from reprodesk.engine.embryo.model import Model
from reprodesk.engine.errors import Refusal
from reprodesk.engine.jobs import Job

LEAST_COUNTED_MULTIPLES = 15


def predict(model: Model, cohort: Cohort, job: Job) -> pd.DataFrame:
    job.report("Predicting")
    transfers = np.flatnonzero(cohort.cycles["n_transferred"] > 0)
    if not len(transfers):
        raise Refusal("There is no transfer to predict: mark the embryos transferred, or give their number.")
    fit, listed = model.fit, Assessment(model, cohort)
    cycles = with_derived(cohort.cycles.iloc[transfers].reset_index(drop=True))
    sizes = cycles["n_transferred"].to_numpy().astype(np.intp)
    owner = np.repeat(np.arange(len(sizes)), sizes)
    _, rows = transferred_embryos(cohort, transfers)

    # An embryo with no row is a typical transferred one. Row -1 picks the value appended for it.
    encoder = fit.viability.encoder
    typical = encoder.design(encoder.positions(cycles), fit.viability.training_fill)
    viability = fit.viability.learner.probability(typical)[owner]
    viability[rows >= 0] = listed.viability[rows[rows >= 0]]
    selected = ~np.append(listed.graded, False)[rows] & (sizes > 1)[owner]
    viability[selected] = expit(logit(viability[selected].clip(0, 1)) + fit.selection)
    receptivity = fit.receptivity.learner.probability(Inputs.of(fit.receptivity, cycles).design)
    none, single = (chance_of_count(sizes, count, viability, receptivity, fit.theta) for count in (0, 1))
    table = pd.DataFrame(
        {
            "cycle_id": cycles["cycle_id"],
            "p_none": none,
            "p_single": single,
            "p_multiple": np.where(sizes > 1, (1 - none - single).clip(0), 0),
            "n_transferred": cycles["n_transferred"],
            "note": "",
        }
    )

    def withhold(which: np.ndarray, columns: list[str], why: str) -> None:
        table.loc[which, columns] = np.nan
        table.loc[which, "note"] = why

    def in_transfer(flags: np.ndarray) -> np.ndarray:
        return np.bincount(owner, np.append(flags, False)[rows]) > 0

    if model.card.counted_multiples < LEAST_COUNTED_MULTIPLES:
        why = "No twin figure: the model saw too few pregnancies of several embryos with the sacs counted."
        withhold(sizes > 1, ["p_single", "p_multiple"], why)
    chances = ["p_none", "p_single", "p_multiple"]
    withhold(in_transfer(eligibility.tested(listed.rows)), chances, "No figure for PGT-tested embryos.")
    stage = cycles["stage"]
    unlike = (stage.notna() & ~stage.isin(model.card.stages)).to_numpy() & bool(model.card.stages)
    withhold(unlike | in_transfer(listed.unlike), chances, f"No figure: {unlike_training(listed)}.")
    return table
