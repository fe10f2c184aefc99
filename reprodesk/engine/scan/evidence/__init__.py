"""Does the model tell a viable pregnancy from a miscarriage, in women that it never saw?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from reprodesk.engine.core.errors import TooFewToCheck
from reprodesk.engine.core.fingerprints import first_part
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.scan.assessing.assessment import assess
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import column
from reprodesk.engine.scan.evidence import accuracy, equation, influence
from reprodesk.engine.scan.evidence.along_gestation import gestation_section
from reprodesk.engine.scan.evidence.cohort_section import cohort_section
from reprodesk.engine.scan.evidence.held_out import ANSWER, LEAST_TO_CHECK, HeldOut, HeldOutRun, held_out, with_answer
from reprodesk.engine.scan.evidence.odds import odds_section
from reprodesk.engine.scan.evidence.predictions import predictions_section
from reprodesk.engine.scan.evidence.scores import comparison, scores
from reprodesk.engine.scan.model.fit import REGRESSION, TREES
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.model.training import LEAST_OF_EACH, is_viable, women_by_outcome
from reprodesk.engine.scan.model.variables import recorded
from reprodesk.engine.stats.intervals import flattened


def check(cohort: Cohort, model: Model, job: Job, repeats: int | None = None) -> Evidence:
    training_set = cohort.training_set
    card = model.card
    run = HeldOutRun.of(training_set, repeats)
    held = [
        held_out(run, repeat, {"": METHODS[card.method]}, card.seed, job.step(tr("Checking"), repeat, run.repeats))
        for repeat in range(run.repeats)
    ]
    first = held[0]
    judged = _judged(model, training_set, held, run.name, accuracy.how_it_was_tested(first, run), job)
    assert first.first_test
    fit, tested = first.first_test
    importance, *interactions = influence.sections(model, training_set, job)
    sections = [
        *judged.sections,
        importance,
        influence.examples(replace(model, fit=fit), training_set.part(tested), job),
        *interactions,
        cohort_section(cohort, None if run.cross_validated else first.rows),
        predictions_section(training_set, held),
    ]
    return replace(judged, sections=sections)


def check_saved(cohort: Cohort, model: Model, job: Job) -> Evidence:
    """On the scans that a model could have learned from, whether or not each would get a figure."""
    scans = cohort.training_set
    variables = model.fit.layout.variables
    _refuse_to_test(cohort, model)
    job.report(tr("Assessing the scans"))
    chances = with_answer(model.fit, model.fit.chances(scans.scans))
    gestation = column(scans.scans, "ga_lmp").to_numpy()
    held = HeldOut(np.arange(len(scans.scans)), is_viable(scans), scans.patients, gestation, chances)
    before_outcomes = replace(cohort, scans=cohort.scans.assign(viable=column(cohort.scans[[]], "viable")))
    reasons = assess(model, before_outcomes, job).table["reason"][cohort.eligible].reset_index(drop=True)
    sentence = tr(
        "The saved model, with no training, on {tested}. It would give a figure for {share:.0%} of these scans; "
        "all are scored here. Intervals are 95%, and allow for a woman's repeated scans.",
        tested=scans.summary,
        share=float((reasons == "").mean()),
    )
    if absent := [model.fields[each.name].label for each in variables if recorded(scans.scans, each.name).isna().all()]:
        sentence += " " + tr("Not in these files, and so imputed throughout: {labels}.", labels=listed(absent))
    judged = _judged(model, scans, [held], tr("a saved model on other data"), sentence, job)
    sections = [*judged.sections, cohort_section(cohort), predictions_section(scans, [held], reasons)]
    return Evidence(judged.verdict, judged.figures | {"scans_with_figure": int((reasons == "").sum())}, sections)


def _refuse_to_test(cohort: Cohort, model: Model) -> None:
    scans = cohort.training_set
    if (fewer := min(women_by_outcome(scans))) < LEAST_OF_EACH:
        counts = {"least": LEAST_OF_EACH, "fewer": fewer}
        raise TooFewToCheck(tr("A check needs {least} women with each outcome, and one has only {fewer}.", **counts))
    if first_part(cohort.learned_from) == first_part(model.card.data_fingerprint):
        raise TooFewToCheck(tr("These are the scans that the model learned from, so they cannot test it."))


def _judged(model: Model, scans: Cohort, held: Sequence[HeldOut], trial: str, sentence: str, job: Job) -> Evidence:
    """The verdict, the figures and the sections that every kind of test has."""
    job.report(tr("Gathering the evidence"))
    first = held[0]
    found = {name: scores(held, name) for name in first.chances}
    both = comparison(held, REGRESSION, TREES) if {REGRESSION, TREES} <= set(found) else None
    verdict = accuracy.verdict_of(found[ANSWER], scans, first, trial)
    figures = {
        "verdict": verdict.finding,
        "sentence": verdict.sentence,
        "method": model.card.method,
        "design": trial,
        "patients": len(np.unique(first.patients)),
        "scans": len(first.rows),
        **found[ANSWER].to_json(),
        "models": {name: each.to_json() for name, each in found.items() if name != ANSWER},
        "delong": both and {**flattened({"regression_less_trees": both[0]}), "p_value": both[1]},
        "equation": {term.key: term.coefficient for term in equation.terms(model)},
        "settings": model.card.settings,
    }
    sections = [accuracy.performance_section(first, sentence, found, both), *gestation_section(first, job)]
    return Evidence(verdict, figures, sections)


def current_sections(cohort: Cohort, model: Model, job: Job) -> list[Section]:
    """The cohort is among a check's findings, so it is added here only where no check can be made."""
    job.report(tr("Describing the cohort"))
    checkable = min(women_by_outcome(cohort.training_set)) >= LEAST_TO_CHECK
    cohorts = [] if checkable or model.verdict else [cohort_section(cohort)]
    return [*cohorts, *equation.sections(model), *odds_section(model)]
