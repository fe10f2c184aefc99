"""A saved model, tested as it stands on another cohort."""

from collections import Counter
from typing import Any

import numpy as np
from scipy.special import expit, logit

from reprodesk.engine.core.errors import TooFewToCheck
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_JUDGE
from reprodesk.engine.microbiome.evidence import accuracy
from reprodesk.engine.microbiome.evidence.covariates import added_to_covariates, covariates_listing
from reprodesk.engine.microbiome.evidence.held_out import HeldOut
from reprodesk.engine.microbiome.evidence.quality import quality_section
from reprodesk.engine.microbiome.evidence.verdict import size_of
from reprodesk.engine.microbiome.model.trained import NO_EVIDENCE, SIGNAL, Model
from reprodesk.engine.microbiome.scoring.eligibility import LABELS, Eligibility, Reason, Standing, Withheld
from reprodesk.engine.microbiome.scoring.scores import absent_weight, log_odds, on_absent_taxa
from reprodesk.engine.reports.evidence import Evidence, Listing, Measure, Section, Value, Verdict
from reprodesk.engine.stats.calibration import calibration_slope
from reprodesk.engine.stats.intervals import clustered_mean, flattened
from reprodesk.engine.stats.strata import pairs_within

_MOST_ABSENT = 0.5  # more than for a patient's score, since the test shows what the lack of those taxa costs
_GAP_THAT_WILL_DO = 0.05  # between the mean chance and the share of cases
_LEAST_SLOPE = 0.5
_TRAINED_ON = Withheld(Reason.TRAINED_ON, tr("The model was trained on these very samples, so they are no test of it."))
_SAME_ID = Withheld(
    Reason.SAME_ID,
    tr(
        "Patients with the ID of one in this workspace's training data are left out, as they are no test of the model. "
        "If they are other people, give them IDs of their own."
    ),
)
_ONLY_IF_NEW = tr(
    "This holds only if none of these patients was in training: a sample that was sequenced again passes for a new one."
)


def check_outside(cohort: Cohort, model: Model, job: Job, in_workspace: Cohort | None = None) -> Evidence:
    """A model keeps no IDs, so only the data `in_workspace` can show that a new sample is a training patient's."""
    eligibility = Eligibility(model, cohort, _MOST_ABSENT)
    standings = [each if each.held_out is None else Standing(_TRAINED_ON) for each in eligibility.standings(job)]
    taken = _training_ids(in_workspace, model) if in_workspace and not cohort.is_nameless else set()
    for patient, patient_id in enumerate(cohort.patients):
        if patient_id.casefold() in taken:
            standings[patient] = Standing(_SAME_ID)
    diagnosed = np.flatnonzero(~np.isnan(cohort.diagnoses))
    left_out = [withheld for patient in diagnosed if (withheld := standings[patient].withheld)]
    patients = np.array([patient for patient in diagnosed if not standings[patient].withheld], np.intp)
    labels = cohort.diagnoses[patients] == 1
    batches = cohort.batch_of_patient[patients]
    _refuse_too_few(labels, batches, left_out)
    lifts = log_odds(eligibility.sites, [standings[patient] for patient in patients], job) - logit(
        model.scorer.base_rate
    )
    held = HeldOut(patients, labels, batches, lifts.round(11), expit(lifts + logit(labels.mean())))
    added = added_to_covariates(cohort, held)
    absent = max(absent_weight(eligibility.sites, standings[patient]) for patient in patients)

    remarks = [added.sentence(held.auc.low > 0.5)] if added else []
    if absent:
        remarks.append(on_absent_taxa(absent))
    if left_out:
        remarks.append(tr("{patients} could not be scored.", patients=counted(len(left_out), "patient")))
    if held.auc.low > 0.5:
        remarks.append(_ONLY_IF_NEW)
    wrong_chances = _how_chances_are_wrong(held)
    verdict = _verdict(held, wrong_chances, remarks)
    listings = [accuracy.figures_listing(held)]
    if added:
        listings.append(covariates_listing(added, held.auc))
    if left_out:
        listings.append(_left_out_listing(left_out))
    sentence = tr("The model was not changed. Its chances are for this cohort's share of cases.")
    sections = [
        Section(tr("Outside cohort"), sentence, accuracy.plots_of(held), listings),
        quality_section(cohort, job),
    ]
    figures: dict[str, Any] = {
        "verdict": verdict.finding,
        "sentence": verdict.sentence,
        **flattened(accuracy.figures_of(held)),
        "cases": int(labels.sum()),
        "controls": int((~labels).sum()),
        "chances_wrong": bool(wrong_chances),
        "absent_weight": absent,
        "not_scored": dict(Counter(each.reason.value for each in left_out)),
    }
    return Evidence(verdict, figures, sections)


def _training_ids(cohort: Cohort, model: Model) -> set[str]:
    """Unless the model knows all its patients again, anyone with a diagnosis may have been one.

    Their samples' IDs count too, as those name the patients of a file that has no patient column.
    """
    if cohort.is_nameless:
        return set()
    patients = Eligibility(model, cohort).recognised
    if len(patients) < model.scorer.cases + model.scorer.controls:
        patients = np.union1d(patients, np.flatnonzero(~np.isnan(cohort.diagnoses)))
    theirs = cohort.samples[np.isin(cohort.patient_of_sample, patients)]
    return {each.casefold() for each in (*theirs["patient_id"], *theirs["sample_id"])}


def _refuse_too_few(labels: np.ndarray, batches: np.ndarray, left_out: list[Withheld]) -> None:
    if min(labels.sum(), (~labels).sum()) < FEWEST_TO_JUDGE:
        message = tr(
            "A test needs at least {fewest} cases and {fewest} controls whom the model can score. There are {size}.",
            fewest=FEWEST_TO_JUDGE,
            size=size_of(labels),
        )
        raise TooFewToCheck(joined(" ", [message, *(each.note for each, _ in _by_reason(left_out))]))
    if pairs_within(labels[None, :], batches)[0] < FEWEST_TO_JUDGE:
        raise TooFewToCheck(
            tr("Cases and controls are in different batches, so batch and diagnosis cannot be told apart.")
        )


def _how_chances_are_wrong(held: HeldOut) -> str:
    """Nothing, unless a whole interval lies beyond what will do. The AUC is blind to this."""
    gap = clustered_mean(held.chances - held.labels, held.patients)
    if gap.low > _GAP_THAT_WILL_DO or gap.high < -_GAP_THAT_WILL_DO:
        message = tr("They average {given:.0%}, where {share:.0%} are cases.")
        return message.format(given=float(held.chances.mean()), share=float(held.labels.mean()))
    if calibration_slope(held.labels, held.chances, held.patients).high < _LEAST_SLOPE:
        return tr("They are far surer than the results bear out.")
    return ""


def _verdict(held: HeldOut, wrong_chances: str, remarks: list[str]) -> Verdict:
    found = held.auc.low > 0.5
    headline = tr("No evidence that the model tells cases from controls in this cohort.")
    if found:
        headline = tr("The model tells cases from controls in this cohort, better than chance.")
    details = [
        tr("The AUC is {auc}, where 0.5 is a coin toss ({size}).", auc=held.auc.text(), size=size_of(held.labels))
    ]
    if found and wrong_chances:
        headline = tr("The model puts this cohort in a useful order, but its chances are wrong here.")
        details = [wrong_chances, tr("Do not use it to score such patients."), *details]
    if held.has_batches:
        details.append(tr("Cases were compared only with controls of their own batch."))
    return Verdict(SIGNAL if found else NO_EVIDENCE, headline, joined(" ", [*details, *remarks]), unfit=False)


def _by_reason(left_out: list[Withheld]) -> list[tuple[Withheld, int]]:
    """An example of each reason, with its count; the commonest first."""
    examples = {each.reason: each for each in reversed(left_out)}
    return [(examples[reason], count) for reason, count in Counter(each.reason for each in left_out).most_common()]


def _left_out_listing(left_out: list[Withheld]) -> Listing:
    rows: list[list[Value]] = [[LABELS[each.reason], count] for each, count in _by_reason(left_out)]
    note = joined(" ", [each.note for each, _ in _by_reason(left_out)])
    return Listing(tr("Not scored"), [Measure(tr("Reason")), Measure(tr("Patients"), ",")], rows, note)
