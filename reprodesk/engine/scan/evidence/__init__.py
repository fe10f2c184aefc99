"""Does the model tell a viable pregnancy from a miscarriage, in women that it never saw?"""

from typing import Any

import numpy as np

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.evidence import accuracy, influence
from reprodesk.engine.scan.evidence.along_gestation import gestation_section
from reprodesk.engine.scan.evidence.cohort_section import cohort_section
from reprodesk.engine.scan.evidence.held_out import ANSWER, LEAST_TO_CHECK, HeldOutRun, held_out
from reprodesk.engine.scan.evidence.odds import odds_section
from reprodesk.engine.scan.evidence.scores import comparison, scores
from reprodesk.engine.scan.model.fit import REGRESSION, TREES
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.model.training import women_by_outcome
from reprodesk.engine.stats.intervals import flattened


def check(cohort: Cohort, model: Model, job: Job, repeats: int | None = None) -> Evidence:
    training_set = cohort.training_set
    card = model.card
    run = HeldOutRun.of(training_set, repeats)
    held = [
        held_out(run, repeat, {"": METHODS[card.method]}, card.seed, job.step(tr("Checking"), repeat, run.repeats))
        for repeat in range(run.repeats)
    ]
    job.report(tr("Gathering the evidence"))
    found = {name: scores(held, name) for name in held[0].chances}
    both = comparison(held, REGRESSION, TREES) if {REGRESSION, TREES} <= set(found) else None
    verdict = accuracy.verdict_of(found[ANSWER], run, held[0])
    figures: dict[str, Any] = {
        "verdict": verdict.finding,
        "sentence": verdict.sentence,
        "method": card.method,
        "design": run.name,
        "patients": len(np.unique(held[0].patients)),
        "scans": len(held[0].rows),
        **found[ANSWER].to_json(),
        "models": {name: each.to_json() for name, each in found.items() if name != ANSWER},
        "delong": both and {**flattened({"regression_less_trees": both[0]}), "p_value": both[1]},
    }
    sections = [accuracy.performance_section(held[0], run, found, both), *gestation_section(held[0], job)]
    sections += influence.sections(model, training_set, job)
    sections.append(cohort_section(cohort, None if run.cross_validated else held[0].rows))
    return Evidence(verdict, figures, sections)


def current_sections(cohort: Cohort, model: Model, job: Job) -> list[Section]:
    """The cohort is among a check's findings, so it is added here only where no check can be made."""
    job.report(tr("Describing the cohort"))
    checkable = min(women_by_outcome(cohort.training_set)) >= LEAST_TO_CHECK
    return [*([] if checkable or model.verdict else [cohort_section(cohort)]), *odds_section(model)]
