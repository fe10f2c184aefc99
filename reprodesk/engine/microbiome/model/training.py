"""Choosing the best model for each site, and the order of the sites, from held-out scores."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.module import Learner
from reprodesk.engine.microbiome.data.cohort import AS_GIVEN, Cohort
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_FIT, SiteTable, site_tables_of
from reprodesk.engine.microbiome.data.taxa import RANKS, is_lineage, lineage_of
from reprodesk.engine.microbiome.model.comparison import SiteResult, compare, contenders, repeats_for
from reprodesk.engine.microbiome.model.description import cases_and_controls
from reprodesk.engine.microbiome.model.methods import CANDIDATES, METHODS
from reprodesk.engine.microbiome.model.trained import MicrobiomeCard, Model, Scorer
from reprodesk.engine.stats.small_samples import odds_line

_BACKGROUND_ROWS = 8
_NO_DIAGNOSIS = tr(
    "No sample has a diagnosis to learn from. Add the metadata file, and say which column is the "
    'diagnosis (on the command line, --column "HEADER=diagnosis").'
)


def train(cohort: Cohort, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> Model:
    cases, controls = (int((cohort.diagnoses == value).sum()) for value in (1, 0))
    if not cases + controls:
        raise Refusal(_NO_DIAGNOSIS)
    if not (site_tables := contenders(site_tables_of(cohort))):
        raise Refusal(
            tr(
                "Training needs at least {fewest} cases and {fewest} controls sampled at one site. "
                "The data has {size} in all, counting patients.",
                fewest=FEWEST_TO_FIT,
                size=cases_and_controls(cases, controls),
            )
        )
    everyone = np.ones(len(cohort.patients), bool)
    results = compare(site_tables, everyone, METHODS[method], seed, repeats_for(site_tables), job)
    scorers = [fit(result, everyone, seed, job) for result in best_of_each_site(results)]
    origin = method, seed, dt.date.today().isoformat(), cohort.learned_from, cohort.simulated
    return Model(MicrobiomeCard(*origin, cohort.condition, _rank(cohort), cases, controls), scorers, mapping)


def _rank(cohort: Cohort) -> str:
    """A table that came already summed, as to genus, needs finer samples summed the same way."""
    if cohort.rank != AS_GIVEN or not all(map(is_lineage, cohort.taxa)):
        return cohort.rank
    depth = max(len(lineage_of(name)) for name in cohort.taxa)
    return RANKS[depth - 1] if 1 < depth < len(RANKS) else AS_GIVEN


def best_of_each_site(results: Sequence[SiteResult]) -> list[SiteResult]:
    """In order, without those that would never be reached because an earlier one needs only some of their sites."""
    best: list[SiteResult] = []
    for result in results:
        if not any(set(each.site_table.sites) <= set(result.site_table.sites) for each in best):
            best.append(result)
    return best


def fit(result: SiteResult, among: Flags, seed: int, job: Job) -> Scorer:
    """`among` marks the patients that the result came from. Its held-out scores say how far to trust the new fit's."""
    site_table = result.site_table
    candidate = CANDIDATES[result.candidate]
    labels = result.labels
    design = site_table.design(candidate.scale)[among[site_table.patients]]
    fitted = job.wait_for(lambda: candidate.prepare(design, seed, job).learner(labels))
    learner = _in_log_odds(fitted, *odds_line(labels, result.scores))
    taxa = [[site_table.cohort.taxa[taxon] for taxon in each] for each in site_table.taxa]
    counts = int(labels.sum()), int((~labels).sum())
    return Scorer(
        site_table.name,
        site_table.sites,
        taxa,
        result.candidate,
        *counts,
        _rarest(site_table),
        learner,
        _background(design),
    )


def _rarest(site_table: SiteTable) -> list[float]:
    """To one digit, so that it is no patient's own value. No chance depends on it, so it need not keep to a fold."""
    return [float(f"{np.quantile(site_table.cohort.rarest_shares[rows], 0.95):.0e}") for rows in site_table.samples]


def _background(design: Floats) -> Floats:
    """Rows with each column's mean and spread that are nobody's: a value is a mean of patients, in a random row."""
    bands = np.array_split(np.sort(design, axis=0), min(_BACKGROUND_ROWS, max(1, len(design) // 2)))
    means = np.array([band.mean(axis=0) for band in bands])
    return np.random.default_rng(0).permuted(means, axis=0)


def _in_log_odds(learner: Learner, slope: float, intercept: float) -> Learner:
    if isinstance(learner, Linear):
        return Linear(learner.coefficients * slope, learner.intercept * slope + intercept)
    return replace(learner, value=learner.value * slope + intercept / len(learner.value), log_odds=True)
