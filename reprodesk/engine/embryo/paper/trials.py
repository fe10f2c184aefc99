"""One method, tried on one fold."""

import math
from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import EMBRYO
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.likelihood import posterior
from reprodesk.engine.embryo.model.published_em import Effort
from reprodesk.engine.embryo.model.trained import DEFAULT_METHOD
from reprodesk.engine.embryo.model.training import train_on
from reprodesk.engine.embryo.model.training_set import outcomes_of, training_set_of, transferred_rows
from reprodesk.engine.embryo.model.transfer_chances import TransferChances
from reprodesk.engine.embryo.paper.baselines import PESSIMISTIC, PROPORTIONS, SIMPLE_EM, fit_baseline
from reprodesk.engine.learners.soft_labels import KINDS
from reprodesk.engine.stats.discrimination import auc

WITH_CYCLE, FULL, ANCHORED = "with_cycle", "full", "anchored"
_LEAST_LIKELIHOOD = 1e-6


@dataclass(frozen=True)
class Method:
    """One row of the paper's tables: an approach, its classifier, and whether it sees the ASEBIR letter."""

    approach: str
    classifier: str  # empty for the anchored model
    with_letter: bool


def methods(has_letter: bool) -> list[Method]:
    """The quickest first, so that the tables start to fill at once."""
    approaches = (PESSIMISTIC, WITH_CYCLE, FULL, SIMPLE_EM, PROPORTIONS)
    pairs = [(ANCHORED, ""), *((approach, kind) for kind in KINDS for approach in approaches)]
    letters = (False, True) if has_letter else (False,)
    return [Method(*pair, letter) for pair in pairs for letter in letters]


def run_trial(record: Record, test: Flags, method: Method, effort: Effort, seed: int, job: Job) -> list[float]:
    """The AUC on embryos of known fate, the log-loss by Eq. 12, that with receptivity shared, and θ."""
    learned_from, tested = record.of_transfers(~test), record.of_transfers(test)
    training_set = training_set_of(learned_from)
    if not method.with_letter:
        training_set = training_set.only(set(training_set.fields) - {"asebir"})
    transfers = outcomes_of(tested.results.iloc[tested.with_outcome])
    shared = None
    theta = math.nan
    if method.approach in (FULL, ANCHORED):
        name = f"em-{method.classifier}" if method.classifier else DEFAULT_METHOD
        model = train_on(training_set, learned_from, job, name, seed, effort=effort, for_ranking=False)
        expected = TransferChances.of(model, tested, tested.with_outcome)
        chances = expected.chance
        shared = expected.given_outcomes().likelihood
        theta = expected.theta
    else:
        with_cycle = method.approach == WITH_CYCLE
        fields = training_set.fields.values() if with_cycle else training_set.side(EMBRYO)
        view = PESSIMISTIC if with_cycle else method.approach
        baseline = fit_baseline(training_set, fields, view, method.classifier, effort, seed, job)
        chances = baseline.chances(transferred_rows(tested, tested.with_outcome)).clip(0, 1)
    independent = posterior(transfers, chances, np.ones(len(transfers.sizes)), 1).likelihood
    known = ~np.isnan(transfers.known_fates)
    losses = (
        float(-np.log(np.maximum(each, _LEAST_LIKELIHOOD)).mean())
        for each in (independent, independent if shared is None else shared)
    )
    return [auc(transfers.known_fates[known] == 1, chances[known]), *losses, theta]
