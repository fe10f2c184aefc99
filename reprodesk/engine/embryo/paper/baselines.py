"""The 2022 paper's baselines (section 4.1): one classifier of implantation, under three views of unknown fates."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.likelihood import posterior
from reprodesk.engine.embryo.model.published_em import SETTLED, Effort, plain_design
from reprodesk.engine.embryo.model.training_set import TrainingSet
from reprodesk.engine.learners.module import Module
from reprodesk.engine.learners.soft_labels import classifier_for

PESSIMISTIC, SIMPLE_EM, PROPORTIONS = "pessimistic", "simple", "proportions"
_EDGE = 1e-9


@dataclass(frozen=True, eq=False)
class Baseline:
    """One fitted classifier of implantation."""

    module: Module

    def chances(self, embryos: pd.DataFrame) -> Floats:
        encoder = self.module.encoder
        return self.module.learner.probability(encoder.design(encoder.positions(embryos), self.module.training_fill))


def fit_baseline(
    training_set: TrainingSet, fields: Iterable[Field], view: str, kind: str, effort: Effort, seed: int, job: Job
) -> Baseline:
    transfers = training_set.transfers
    sent = len(training_set.embryos)
    encoder, design, fill = plain_design(fields, training_set.siblings, kind)
    fate = np.append(transfers.known_fates, np.full(len(design) - sent, np.nan))
    unknown = np.isnan(fate)
    runs = []
    for rng in np.random.default_rng(seed).spawn(1 if view == PESSIMISTIC else effort.restarts):
        classifier = classifier_for(kind, design, int(rng.integers(2**31)), job)
        weights = np.where(unknown, 0 if view == PESSIMISTIC else rng.random(len(fate)), fate)
        for _ in range(1 if view == PESSIMISTIC else effort.steps):
            job.check()
            fitted = classifier.fit(weights)
            chances = fitted.chances.clip(_EDGE, 1 - _EDGE)
            before = weights
            weights = np.where(unknown, chances, fate)
            height = np.log(np.where(fate == 1, chances, 1 - chances)[~unknown]).sum()
            if view == PROPORTIONS:
                counted = posterior(transfers, chances[:sent], np.ones(len(transfers.sizes)), 1)
                weights[:sent] = counted.implanted.clip(0, 1)
                height = counted.log_likelihood
            if np.abs(weights - before).max() < SETTLED:
                break
        runs.append((height - fitted.penalty, fitted))
    return Baseline(Module(encoder, max(runs, key=lambda run: run[0])[1].learner(), fill, fill))
