"""Training from start to finish without some patients, the choice of site and model included, and scoring those."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.sites import SiteTable
from reprodesk.engine.microbiome.model.comparison import compare, repeats_for
from reprodesk.engine.microbiome.model.methods import METHODS
from reprodesk.engine.microbiome.model.trained import Model, Scorer
from reprodesk.engine.microbiome.model.training import best_of_each_site, fit
from reprodesk.engine.stats.splits import folds_by_group

FOLDS = 10


@dataclass(frozen=True, eq=False)
class HeldOut:
    labels: Flags
    # Log-odds less those of the training patients. Holding a case out lowers both, which must not count against her.
    lifts: Floats
    chances: Floats
    choices: list[tuple[str, str]]  # each fold's best site and model
    refits: list[Scorer]  # of the model's own first choice, one a fold


def cross_validate(views: Sequence[SiteTable], model: Model, repeats: int, job: Job) -> HeldOut:
    diagnoses, card, lead = views[0].cohort.diagnoses, model.card, model.scorers[0]
    patients = np.unique(np.concatenate([view.patients for view in views]))
    folds, rng = min(FOLDS, len(patients)), np.random.default_rng([card.seed, 2])
    lifts, odds = np.full((2, repeats, len(diagnoses)), np.nan)
    choices, refits = [], []
    for repeat in range(repeats):
        fold_of = folds_by_group(np.arange(len(patients)), diagnoses[patients], folds, rng)
        for fold in range(folds):
            done, total = repeat * folds + fold, repeats * folds
            message = tr("Testing on held-out patients: fold {fold} of {total}", fold=done + 1, total=total)
            step = job.step(message, done, total)
            waiting = np.isin(range(len(diagnoses)), patients[fold_of == fold])
            among = ~waiting
            trials = compare(views, among, METHODS[card.method], card.seed, repeats_for(views), step)
            choices += [(trial.view.name, trial.candidate) for trial in trials[:1]]
            same = [each for each in trials if (each.view.name, each.candidate) == (lead.name, lead.candidate)]
            refits += [fit(trial, among, card.seed, job) for trial in same if not repeat]
            for trial in best_of_each_site(trials):
                if (rows := waiting[trial.view.patients]).any():
                    scorer, scored = fit(trial, among, card.seed, job), trial.view.patients[rows]
                    odds[repeat, scored] = scorer.learner.output(trial.view.design(scorer.scale)[rows])
                    lifts[repeat, scored] = odds[repeat, scored] - logit(scorer.base_rate)
                    waiting[scored] = False
    scored = np.flatnonzero(~np.isnan(odds).any(axis=0))
    lift, chance = lifts[:, scored].mean(axis=0).round(11), expit(odds[:, scored]).mean(axis=0)
    return HeldOut(diagnoses[scored] == 1, lift, chance, choices, refits)
