"""One method, tried on one fold."""

import math
from dataclasses import dataclass

import numpy as np

from reprodesk.engine.arrays import Flags
from reprodesk.engine.embryo.cohort import Cohort
from reprodesk.engine.embryo.examples import examples_of, outcomes_of, transferred_rows
from reprodesk.engine.embryo.experiments.baselines import PESSIMISTIC, PROPORTIONS, SIMPLE_EM, fit_baseline
from reprodesk.engine.embryo.fields import EMBRYO
from reprodesk.engine.embryo.likelihood import posterior
from reprodesk.engine.embryo.model import DEFAULT_METHOD
from reprodesk.engine.embryo.prediction import Outlook
from reprodesk.engine.embryo.published_em import Effort
from reprodesk.engine.embryo.training import train_on
from reprodesk.engine.jobs import Job
from reprodesk.engine.learners.soft_labels import KINDS
from reprodesk.engine.stats.discrimination import auc

WITH_CYCLE, FULL, ANCHORED = "with_cycle", "full", "anchored"
_LEAST_LIKELIHOOD = 1e-6


@dataclass(frozen=True)
class Method:
    approach: str
    classifier: str  # empty for the anchored model
    with_letter: bool


def methods(has_letter: bool) -> list[Method]:
    """The quickest first, so that the tables start to fill at once."""
    approaches = (PESSIMISTIC, WITH_CYCLE, FULL, SIMPLE_EM, PROPORTIONS)
    pairs = [(ANCHORED, ""), *((approach, kind) for kind in KINDS for approach in approaches)]
    return [Method(*pair, letter) for pair in pairs for letter in (False, True)[: 1 + has_letter]]


def run_trial(cohort: Cohort, test: Flags, method: Method, effort: Effort, seed: int, job: Job) -> list[float]:
    """The AUC on embryos of known fate, the log-loss by Eq. 12, that with receptivity shared, and θ."""
    learned_from, tested = cohort.part(~test), cohort.part(test)
    examples = examples_of(learned_from)
    examples = examples.only(set(examples.fields) - (set() if method.with_letter else {"asebir"}))
    transfers = outcomes_of(tested.cycles.iloc[tested.taught])
    shared, theta = None, math.nan
    if method.approach in (FULL, ANCHORED):
        name = f"em-{method.classifier}" if method.classifier else DEFAULT_METHOD
        outlook = Outlook.of(train_on(examples, learned_from, job, name, seed, effort=effort), tested, tested.taught)
        chances, shared, theta = outlook.chance, outlook.given_outcomes().likelihood, outlook.theta
    else:
        with_cycle = method.approach == WITH_CYCLE
        fields = examples.fields.values() if with_cycle else examples.level(EMBRYO)
        view = PESSIMISTIC if with_cycle else method.approach
        baseline = fit_baseline(examples, fields, view, method.classifier, effort, seed, job)
        chances = baseline.chances(transferred_rows(tested, tested.taught)).clip(0, 1)
    independent = posterior(transfers, chances, np.ones(len(transfers.sizes)), 1).likelihood
    known = ~np.isnan(transfers.known_fates)
    losses = (
        float(-np.log(np.maximum(each, _LEAST_LIKELIHOOD)).mean())
        for each in (independent, independent if shared is None else shared)
    )
    return [auc(transfers.known_fates[known] == 1, chances[known]), *losses, theta]
