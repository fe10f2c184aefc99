"""Does the model beat the lab's own grading? The verdict, and the evidence beneath it."""

from typing import Any

import numpy as np

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.evidence import accuracy, by_grade, choices, held_out, ploidy, worth
from reprodesk.engine.embryo.evidence.arms import arms_of
from reprodesk.engine.embryo.evidence.births import births_section
from reprodesk.engine.embryo.evidence.influence import influence_section
from reprodesk.engine.embryo.evidence.rule_check import rule_section
from reprodesk.engine.embryo.evidence.verdict import gain_over_grade, verdict_of
from reprodesk.engine.embryo.evidence.yields import yields_section
from reprodesk.engine.embryo.model.anchored import AnchoredProblem
from reprodesk.engine.embryo.model.trained import DEFAULT_METHOD, Model
from reprodesk.engine.embryo.model.training_set import training_set_of
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.stats.intervals import flattened


def check(record: Record, model: Model, job: Job, repeats: int | None = None) -> Evidence:
    training_set, card = training_set_of(record), model.card
    repeats = repeats or held_out.usual_repeats(card)
    arms = arms_of(record, training_set)
    held = held_out.cross_validate(record, arms, card, repeats, job)
    latest = held_out.latest_period(record, arms, card, job)
    theta = AnchoredProblem(training_set, job.step(tr("Checking the model's estimates"), 0, 1)).theta_profile()
    job.report(tr("Gathering the evidence"))
    estimates = accuracy.figures_of(held, theta)
    verdict = verdict_of(held, arms, estimates["auc"])
    of_first_repeat = held.refits[: held_out.FOLDS]
    steadiness = choices.steadiness(record, model, of_first_repeat, job)
    figures: dict[str, Any] = {
        "verdict": verdict.finding,
        "sentence": verdict.sentence,
        "grade": arms.grade_name or None,
        "method": card.method,
        "transfers": len(held.rows),
        "patients": len(np.unique(held.patients)),
        "repeats": repeats,
        **flattened({"gain": gain_over_grade(held), **estimates}),
        "first_choice_kept": steadiness,
    }
    if card.method != DEFAULT_METHOD:
        figures["theta_em"] = model.fit.theta
    compared = worth.comparisons(record, model, held, arms)
    for arm, each in compared.items():
        figures |= flattened({"worth_over_" + arm: each.worth, "gain_over_" + arm: each.gain})
    sections = [
        accuracy.prediction_section(held, arms, estimates),
        accuracy.groups_section(held, latest, training_set),
        *worth.worth_section(compared),
        *by_grade.grade_section(held, training_set),
    ]
    job.check()
    sections += [by_grade.scores_section(held, training_set), influence_section(record, model, steadiness)]
    if model.fit.ploidy and (biopsies := ploidy.held_out_biopsies(record, card.seed, job)):
        sections.append(ploidy.ploidy_section(biopsies))
        figures |= flattened(
            {"ploidy_auc": biopsies.auc(biopsies.by_model), "ploidy_auc_age": biopsies.auc(biopsies.by_age)}
        )
    sections += yields_section(record, card.seed, job)
    sections += births_section(record, card.seed, job)
    return Evidence(verdict, figures, sections)


def current_sections(record: Record, model: Model, job: Job) -> list[Section]:
    job.report(tr("Comparing first choices"))
    return [*choices.choices_section(record, model), *rule_section(record)]
