"""Trying every model on every site, and asking how often shuffled diagnoses would do as well."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_FIT, FEWEST_TO_JUDGE, SiteTable
from reprodesk.engine.microbiome.model.methods import CANDIDATES, Method
from reprodesk.engine.stats.permutation import sequential_p
from reprodesk.engine.stats.strata import areas_within, centred_within, pairs_within, shuffled_within

FOLDS = 5
LEVEL = 0.05
_LARGE = 100  # patients, from which one split is steady enough
_LEAST_INSIDE = 0.5  # of a taxon's variance
_FIRST_SHUFFLES = 60
_SLOW_TO_PREPARE = 2_000_000


@dataclass(frozen=True, eq=False)
class SiteResult:
    """One model on one site."""

    site_table: SiteTable
    candidate: str
    labels: Flags
    batches: Ints
    scores: Floats  # each from folds that did not hold the patient
    strength: float  # standard errors above a coin toss: a high AUC among few patients counts for less


def repeats_for(site_tables: Sequence[SiteTable]) -> int:
    return 1 if max(len(site_table.patients) for site_table in site_tables) >= _LARGE else 2


def without_batches(design: Floats, batches: Ints) -> Floats:
    """Training rows with every batch moved to the common mean. A taxon that is mostly the batch's is made constant.

    What little a contaminant varies inside its run would earn it a weight, which the gap between runs would multiply.
    """
    count = len(np.unique(batches))
    if count == 1:
        return design
    centred = centred_within(design, batches)
    inside = centred.var(axis=0) / max(1, len(design) - count)
    is_the_batchs = inside <= _LEAST_INSIDE * design.var(axis=0) / (len(design) - 1)
    centred[:, is_the_batchs] = 0
    return centred


def out_of_fold(
    design: Floats, labellings: Flags, batches: Ints, candidate: str, seed: int, repeats: int, job: Job
) -> Floats:
    """The folds ignore the labels, so that the same folds are as fair to a shuffle as to the truth.

    A model learns from the differences inside batches, and scores samples as they are.
    """
    rng = np.random.default_rng(seed)
    scores = np.zeros(labellings.shape)
    folds = min(FOLDS, len(design))
    for repeat in range(repeats):
        fold_of = rng.permutation(len(design)) % folds
        for fold in range(folds):
            job.report("", (repeat * folds + fold) / (repeats * folds))
            test = fold_of == fold
            training = without_batches(design[~test], batches[~test])
            prepare = partial(CANDIDATES[candidate].prepare, training, seed + repeat, job)
            fitter = job.wait_for(prepare) if design.size > _SLOW_TO_PREPARE else prepare()
            scores[:, test] += fitter.scores(labellings[:, ~test], design[test]) / repeats
    return scores


def compare(
    site_tables: Sequence[SiteTable], among: Flags, method: Method, seed: int, repeats: int, job: Job
) -> list[SiteResult]:
    """The strongest first. Only the patients marked in `among` are looked at."""
    results = []
    pairs = list(product(site_tables, method.candidates))
    for done, (site_table, candidate) in enumerate(pairs):
        step = job.step(tr("Comparing sites and models"), done, len(pairs))
        rows = among[site_table.patients]
        labels = site_table.labels[rows]
        if labels.any() and not labels.all():
            design = site_table.design(CANDIDATES[candidate].scale)[rows]
            batches = site_table.batches[rows]
            scores = out_of_fold(design, labels[None, :], batches, candidate, seed, repeats, step)
            strength = float(np.nan_to_num(areas_within(labels[None, :], scores, batches)[1][0]))
            results.append(SiteResult(site_table, candidate, labels, batches, scores[0], strength))
    return sorted(results, key=lambda result: -result.strength)


@dataclass(frozen=True, eq=False)
class Luck:
    """How well the best model does when the diagnoses are shuffled."""

    best: Floats  # the strength of the best site and model, for each shuffle
    enough: int

    def p_value(self, strength: float) -> float:
        return sequential_p(strength, self.best, self.enough)


def shuffle(
    site_tables: Sequence[SiteTable], observed: float, method: Method, seed: int, repeats: int, job: Job
) -> Luck:
    """Shuffles the diagnoses among the patients of each batch, and repeats the whole comparison on each shuffle."""
    cohort = site_tables[0].cohort
    known = np.isin(range(len(cohort.patients)), np.concatenate([each.patients for each in site_tables]))
    enough = round(LEVEL * (method.shuffles + 1))
    labellings = np.zeros((method.shuffles, len(known)), bool)
    rng = np.random.default_rng([seed, 1])
    truth = cohort.diagnoses[known] == 1
    labellings[:, known] = shuffled_within(truth, cohort.batch_of_patient[known], method.shuffles, rng)
    # A site with too few real cases may have enough in a shuffle, and must then compete.
    pairs = [pair for pair in product(site_tables, method.candidates) if len(pair[0].patients) >= 2 * FEWEST_TO_JUDGE]
    best = np.zeros(0)
    for some in np.split(labellings, [min(_FIRST_SHUFFLES, 4 * enough)]):
        strengths = np.full(len(some), -np.inf)
        for done, (site_table, candidate) in enumerate(pairs):
            first = len(best) + 1
            last = len(best) + len(some)
            message = tr(
                "Shuffling the diagnoses: {first} to {last} of {total}", first=first, last=last, total=method.shuffles
            )
            step = job.step(message, done, len(pairs))
            labels = some[:, site_table.patients]
            batches = site_table.batches
            judged = pairs_within(labels, batches) >= FEWEST_TO_JUDGE
            if judged.any():
                design = site_table.design(CANDIDATES[candidate].scale)
                scores = out_of_fold(design, labels[judged], batches, candidate, seed, repeats, step)
                strengths[judged] = np.maximum(strengths[judged], areas_within(labels[judged], scores, batches)[1])
        best = np.append(best, strengths)
        if (best >= observed).sum() >= enough:
            break
    return Luck(best, enough)


def contenders(site_tables: Sequence[SiteTable]) -> list[SiteTable]:
    """The sites that a model may use: those with enough cases to judge or, if there are none, enough to fit."""
    judgeable = [site_table for site_table in site_tables if site_table.judgeable]
    return judgeable or [site_table for site_table in site_tables if site_table.fewest >= FEWEST_TO_FIT]
