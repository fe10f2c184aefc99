"""The 2022 paper's baselines (section 4.1): one classifier of implantation, under three views of unknown fates."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reprodesk.engine.arrays import Floats
from reprodesk.engine.embryo.examples import Examples
from reprodesk.engine.embryo.likelihood import posterior
from reprodesk.engine.embryo.published_em import SETTLED, Effort, plain_design
from reprodesk.engine.fields import Field
from reprodesk.engine.jobs import Job
from reprodesk.engine.learners.module import Module
from reprodesk.engine.learners.soft_labels import classifier_for

PESSIMISTIC, SIMPLE_EM, PROPORTIONS = "pessimistic", "simple", "proportions"
_EDGE = 1e-9


@dataclass(frozen=True, eq=False)
class Baseline:
    module: Module

    def chances(self, embryos: pd.DataFrame) -> Floats:
        encoder = self.module.encoder
        return self.module.learner.probability(encoder.design(encoder.positions(embryos), self.module.training_fill))


def fit_baseline(
    examples: Examples, fields: Iterable[Field], view: str, kind: str, effort: Effort, seed: int, job: Job
) -> Baseline:
    transfers, sent = examples.transfers, len(examples.embryos)
    encoder, design, fill = plain_design(fields, examples.siblings, kind)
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
            before, weights = weights, np.where(unknown, chances, fate)
            height = np.log(np.where(fate == 1, chances, 1 - chances)[~unknown]).sum()
            if view == PROPORTIONS:
                counted = posterior(transfers, chances[:sent], np.ones(len(transfers.sizes)), 1)
                weights[:sent], height = counted.implanted.clip(0, 1), counted.log_likelihood
            if np.abs(weights - before).max() < SETTLED:
                break
        runs.append((height - fitted.penalty, fitted))
    return Baseline(Module(encoder, max(runs, key=lambda run: run[0])[1].learner(), fill, fill))
