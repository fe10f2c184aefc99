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


def cross_validate(site_tables: Sequence[SiteTable], model: Model, repeats: int, job: Job) -> HeldOut:
    diagnoses, card, lead = site_tables[0].cohort.diagnoses, model.card, model.scorers[0]
    patients = np.unique(np.concatenate([site_table.patients for site_table in site_tables]))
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
            results = compare(site_tables, among, METHODS[card.method], card.seed, repeats_for(site_tables), step)
            choices += [(result.site_table.name, result.candidate) for result in results[:1]]
            same = [each for each in results if (each.site_table.name, each.candidate) == (lead.name, lead.candidate)]
            refits += [fit(result, among, card.seed, job) for result in same if not repeat]
            for result in best_of_each_site(results):
                if (rows := waiting[result.site_table.patients]).any():
                    scorer, scored = fit(result, among, card.seed, job), result.site_table.patients[rows]
                    odds[repeat, scored] = scorer.learner.output(result.site_table.design(scorer.scale)[rows])
                    lifts[repeat, scored] = odds[repeat, scored] - logit(scorer.base_rate)
                    waiting[scored] = False
    scored = np.flatnonzero(~np.isnan(odds).any(axis=0))
    lift, chance = lifts[:, scored].mean(axis=0).round(11), expit(odds[:, scored]).mean(axis=0)
    return HeldOut(diagnoses[scored] == 1, lift, chance, choices, refits)
