"""Training from start to finish without some patients, the choice of site and model included, and scoring those."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.sites import SiteTable
from reprodesk.engine.microbiome.model.comparison import compare, repeats_for
from reprodesk.engine.microbiome.model.methods import METHODS
from reprodesk.engine.microbiome.model.trained import Model, Scorer
from reprodesk.engine.microbiome.model.training import fit
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.stats.splits import folds_by_group
from reprodesk.engine.stats.strata import auc_within

FOLDS = 10
_FOLDS_OF_BATCHES = 5


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The scores of patients whom the model that scored them had not seen."""

    patients: Ints
    labels: Flags
    batches: Ints
    # Log-odds less those of the training patients. Holding a case out lowers both, which must not count against her.
    lifts: Floats
    chances: Floats
    choices: list[tuple[str, str]] = field(default_factory=list)  # each fold's best site and model
    refits: list[Scorer] = field(default_factory=list)  # of the model's own choice, one a fold

    @property
    def auc(self) -> Estimate:
        """Cases are compared only with controls of their own batch."""
        return auc_within(self.labels, self.lifts, self.batches)

    @property
    def has_batches(self) -> bool:
        return len(np.unique(self.batches)) > 1


def _patients_of(site_tables: Sequence[SiteTable]) -> Ints:
    return np.unique(np.concatenate([site_table.patients for site_table in site_tables]))


def cross_validate(site_tables: Sequence[SiteTable], model: Model, repeats: int, job: Job) -> HeldOut:
    patients = _patients_of(site_tables)
    diagnoses = site_tables[0].cohort.diagnoses[patients]
    rng = np.random.default_rng([model.card.seed, 2])
    folds = min(FOLDS, len(patients))
    splits = [folds_by_group(np.arange(len(patients)), diagnoses, folds, rng) for _ in range(repeats)]
    return _hold_out(site_tables, model, splits, tr("Testing on held-out patients: fold {fold} of {total}"), job)


def by_whole_batches(site_tables: Sequence[SiteTable], model: Model, job: Job) -> HeldOut | None:
    """Every patient is scored by a model that saw nobody of her batch. None where there is only one."""
    cohort = site_tables[0].cohort
    patients = _patients_of(site_tables)
    batches = np.unique(cohort.batch_of_patient[patients], return_inverse=True)[1]
    if not batches.any():
        return None
    rng = np.random.default_rng([model.card.seed, 3])
    split = folds_by_group(batches, cohort.diagnoses[patients], _FOLDS_OF_BATCHES, rng)
    return _hold_out(site_tables, model, [split], tr("Testing on held-out batches: fold {fold} of {total}"), job)


def _hold_out(site_tables: Sequence[SiteTable], model: Model, splits: list[Ints], progress: str, job: Job) -> HeldOut:
    """A patient who lacks the site that her fold chose is not scored, as she would not be by a saved model."""
    cohort = site_tables[0].cohort
    patients = _patients_of(site_tables)
    seed = model.card.seed
    own_choice = model.scorer.name, model.scorer.candidate
    lifts = np.zeros(len(cohort.patients))
    chances = np.zeros(len(cohort.patients))
    times_scored = np.zeros(len(cohort.patients))
    choices = []
    refits = []
    folds = [(split is splits[0], patients[split == fold]) for split in splits for fold in np.unique(split)]
    for done, (of_first_split, left_out) in enumerate(folds):
        step = job.step(progress.format(fold=done + 1, total=len(folds)), done, len(folds))
        among = ~np.isin(range(len(cohort.patients)), left_out)
        results = compare(site_tables, among, METHODS[model.card.method], seed, repeats_for(site_tables), step)
        if not results:
            continue
        tried = [(result.site_table.name, result.candidate) for result in results]
        choices.append(tried[0])
        scorer = fit(results[0], among, seed, job)
        if of_first_split and own_choice in tried:
            refits.append(scorer if tried[0] == own_choice else fit(results[tried.index(own_choice)], among, seed, job))
        site_table = results[0].site_table
        rows = ~among[site_table.patients]
        odds = scorer.learner.output(site_table.design(scorer.scale)[rows])
        lifts[site_table.patients[rows]] += odds - logit(scorer.base_rate)
        chances[site_table.patients[rows]] += expit(odds)
        times_scored[site_table.patients[rows]] += 1
    scored = np.flatnonzero(times_scored)
    lift = (lifts[scored] / times_scored[scored]).round(11)
    chance = chances[scored] / times_scored[scored]
    labels = cohort.diagnoses[scored] == 1
    return HeldOut(scored, labels, cohort.batch_of_patient[scored], lift, chance, choices, refits)
