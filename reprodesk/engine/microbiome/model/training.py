"""Choosing the best site and model from held-out scores, and fitting it to everyone."""

import datetime as dt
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
from reprodesk.engine.microbiome.data.depth import FEWEST_READS
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_FIT, SiteTable, site_tables_of
from reprodesk.engine.microbiome.data.taxa import RANKS, is_lineage, lineage_of
from reprodesk.engine.microbiome.model.comparison import SiteResult, compare, contenders, repeats_for, without_batches
from reprodesk.engine.microbiome.model.description import cases_and_controls
from reprodesk.engine.microbiome.model.marks import mark_of
from reprodesk.engine.microbiome.model.methods import CANDIDATES, METHODS
from reprodesk.engine.microbiome.model.trained import MicrobiomeCard, Model, Scorer
from reprodesk.engine.stats.small_samples import odds_line
from reprodesk.engine.stats.strata import centred_within

_BACKGROUND_ROWS = 8
_NO_DIAGNOSIS = tr(
    "No sample has a diagnosis to learn from. Add the metadata file, and say which column is the diagnosis."
)


def train(cohort: Cohort, job: Job, method: str, seed: int, mapping: dict[str, Any]) -> Model:
    cases, controls = (int((cohort.diagnoses == value).sum()) for value in (1, 0))
    if not cases + controls:
        raise Refusal(_NO_DIAGNOSIS)
    if not (site_tables := contenders(site_tables_of(cohort))):
        message = tr(
            "Training needs at least {fewest} cases and {fewest} controls sampled at one site. "
            "The data has {size} in all, counting patients.",
            fewest=FEWEST_TO_FIT,
            size=cases_and_controls(cases, controls),
        )
        if (cohort.reads < FEWEST_READS).any():
            message += " " + tr("Samples of under {fewest} reads do not count.", fewest=FEWEST_READS)
        raise Refusal(message)
    everyone = np.ones(len(cohort.patients), bool)
    best = compare(site_tables, everyone, METHODS[method], seed, repeats_for(site_tables), job)[0]
    card = MicrobiomeCard(
        method,
        seed,
        trained_on=dt.date.today().isoformat(),
        data_fingerprint=cohort.learned_from,
        simulated=cohort.simulated,
        condition=cohort.condition,
        rank=_rank(cohort),
        cases=cases,
        controls=controls,
    )
    return Model(card, fit(best, everyone, seed, job), mapping, held_out=_held_out_odds(best))


def _held_out_odds(result: SiteResult) -> dict[str, float]:
    """In the order of the marks, which says nothing of the patients'."""
    cohort = result.site_table.cohort
    slope, intercept = _odds_line(result)
    odds = dict(zip(result.site_table.patients.tolist(), (slope * result.scores + intercept).tolist(), strict=True))
    rows = np.concatenate([part.rows for part in result.site_table.parts])
    owners = {mark_of(cohort.shares[row]): int(cohort.patient_of_sample[row]) for row in rows}
    return {mark: round(odds[owner], 3) for mark, owner in sorted(owners.items()) if mark and owner in odds}


def _odds_line(result: SiteResult) -> tuple[float, float]:
    """A score gets no credit for telling batches apart."""
    return odds_line(result.labels, centred_within(result.scores, result.batches))


def _rank(cohort: Cohort) -> str:
    """A table that came already summed, as to genus, needs finer samples summed the same way."""
    if cohort.rank != AS_GIVEN or not all(map(is_lineage, cohort.taxa)):
        return cohort.rank
    depth = max(len(lineage_of(name)) for name in cohort.taxa)
    return RANKS[depth - 1] if 1 < depth < len(RANKS) else AS_GIVEN


def fit(result: SiteResult, among: Flags, seed: int, job: Job) -> Scorer:
    """`among` marks the patients that the result came from. Its held-out scores say how far to trust the new fit's."""
    site_table = result.site_table
    candidate = CANDIDATES[result.candidate]
    labels = result.labels
    design = site_table.design(candidate.scale)[among[site_table.patients]]
    fitted = job.wait_for(lambda: candidate.prepare(without_batches(design, result.batches), seed, job).learner(labels))
    learner = _in_log_odds(fitted, *_odds_line(result))
    taxa = [[site_table.cohort.taxa[taxon] for taxon in each] for each in site_table.taxa]
    return Scorer(
        name=site_table.name,
        sites=site_table.sites,
        taxa=taxa,
        candidate=result.candidate,
        cases=int(labels.sum()),
        controls=int((~labels).sum()),
        rarest=_rarest(site_table),
        learner=learner,
        background=_background(design),
        levels=[part.level for part in site_table.parts],
        ceilings=_ceilings(site_table),
        listings=sorted(set(site_table.cohort.listing_of_sample[np.concatenate(site_table.samples)]) - {""}),
    )


def _ceilings(site_table: SiteTable) -> Floats:
    """Each taxon's largest share, raised to a power of two so that it is no patient's own value."""
    blocks = zip(site_table.samples, site_table.taxa, strict=True)
    largest = np.concatenate([site_table.cohort.shares[rows].max(axis=0)[taxa] for rows, taxa in blocks])
    return np.ldexp(1.0, np.frexp(largest)[1])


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
