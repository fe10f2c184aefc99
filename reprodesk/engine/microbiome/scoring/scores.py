"""Applying a model to patients: a chance each, or the reason for none."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed, percent, shortened
from reprodesk.engine.microbiome.data.cohort import Cohort, site_label
from reprodesk.engine.microbiome.model.description import NOT_LEVELLED, diagnosis_name, share_text
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.microbiome.scoring.eligibility import (
    LABELS,
    Eligibility,
    Standing,
    against_the_model,
    design_of,
    is_matched_by_number,
)
from reprodesk.engine.microbiome.scoring.population import without_other_populations
from reprodesk.engine.microbiome.scoring.samples import SiteSamples, assumed_site

UNSEEN_TO_WARN = 0.1
_HELD_OUT = tr("The model was trained on this patient, so this is the score that she got while left out of training.")
_MAY_HAVE_LEARNED = tr("If the model was trained on this patient's diagnosis, this score is no test of it.")
_SIMULATED = tr("The model was trained on simulated data.")
_NUMBERED = tr("The taxa are known only by number, and were taken to be numbered as in the model's run.")


@dataclass(frozen=True, eq=False)
class Scores:
    """A model's answer for every patient of a cohort. The arrays and lists are in the order of its patients."""

    model: Model
    cohort: Cohort
    sites: list[SiteSamples]
    standings: list[Standing]
    odds: Floats  # log-odds among patients like those trained on; NaN where withheld
    prevalence: float  # that the chances are for

    def __post_init__(self) -> None:
        if not 0 < self.prevalence < 1:
            raise Refusal(tr("The prevalence must be above 0% and below 100%."))

    @property
    def simulated(self) -> bool:
        return self.cohort.simulated or self.model.card.simulated

    @property
    def shift(self) -> float:
        """From the log-odds among training patients to those at `prevalence`, by Bayes' rule."""
        return float(logit(self.prevalence) - logit(self.model.scorer.base_rate))

    def has_figure(self, patient: int) -> bool:
        return self.standings[patient].withheld is None

    def row_of(self, patient_id: str) -> int:
        if patient_id not in self.cohort.patients:
            some = listed(self.cohort.patients, most=5)
            given = shortened(patient_id)
            raise Refusal(tr('There is no patient "{patient}". The patients are {some}.', patient=given, some=some))
        return self.cohort.patients.index(patient_id)

    @cached_property
    def table(self) -> pd.DataFrame:
        recorded = {1: tr("Case"), 0: tr("Control")}
        site = site_label(self.model.scorer.name)
        unseen = _unseen(self.sites, len(self.standings))
        columns = {
            "patient_id": self.cohort.patients,
            "chance": expit(self.odds + self.shift),
            "evidence": list(map(_label, self.standings)),
            "site": ["" if each.withheld else site for each in self.standings],
            "unseen_share": unseen,
            "note": [" ".join(self._remarks(patient, share)) for patient, share in enumerate(unseen)],
            "reason": [each.withheld.reason.value if each.withheld else "" for each in self.standings],
            "diagnosis": diagnosis_name(self.model.card.condition),
            "prevalence": self.prevalence,
            "status": list(map(_status, self.standings)),
            "recorded": [recorded.get(each, "") for each in self.cohort.diagnoses],
        }
        return pd.DataFrame(columns)

    def cautions(self, patient: int) -> str:
        """Her note, without what is routine."""
        routine = [_HELD_OUT, _SIMULATED] if self.cohort.simulated else [_HELD_OUT]
        remarks = self._remarks(patient, self.table.at[patient, "unseen_share"])
        return " ".join(each for each in remarks if each not in routine)

    def basis(self, patient: int) -> str:
        """What her chance is to be read against."""
        is_held_out = self.standings[patient].held_out is not None
        return f"{on_prevalence(self)} {_HELD_OUT}" if is_held_out else on_prevalence(self)

    def _remarks(self, patient: int, unseen: float) -> list[str]:
        standing = self.standings[patient]
        if standing.withheld:
            return [standing.withheld.note]
        if standing.held_out is not None:
            return [_HELD_OUT, *self._remarks_on_all]
        remarks = [_NUMBERED] if self._is_numbered else []
        if unseen > UNSEEN_TO_WARN:
            remarks.append(tr("{unseen} of the sample is taxa that the model has never seen.", unseen=percent(unseen)))
        if weight := absent_weight(self.sites, standing):
            remarks.append(on_absent_taxa(weight))
        if not np.isnan(self.cohort.diagnoses[patient]) and not self.model.held_out:
            remarks.append(_MAY_HAVE_LEARNED)
        return [*remarks, *self._remarks_on_all]

    @cached_property
    def _is_numbered(self) -> bool:
        return any(map(is_matched_by_number, self.sites))

    @cached_property
    def _remarks_on_all(self) -> list[str]:
        remarks = [] if self.model.scorer.levels else [NOT_LEVELLED]
        if site := assumed_site(self.model.scorer, self.cohort):
            remarks.append(tr("The model's samples and these were both taken to be {site}.", site=site))
        if self.model.card.simulated:
            remarks.append(_SIMULATED)
        return remarks


def score(model: Model, cohort: Cohort, job: Job, prevalence: float | None = None) -> Scores:
    """By default, at the share of cases among the training patients."""
    eligibility = Eligibility(model, cohort)
    if withheld := against_the_model(model):
        standings = [Standing(withheld)] * len(cohort.patients)
    else:
        standings = without_other_populations(eligibility.sites, eligibility.standings(job))
    odds = log_odds(eligibility.sites, standings, job)
    at = model.scorer.base_rate if prevalence is None else prevalence
    return Scores(model, cohort, eligibility.sites, standings, odds, at)


def log_odds(sites: Sequence[SiteSamples], standings: Sequence[Standing], job: Job) -> Floats:
    odds = np.full(len(standings), np.nan)
    for patient, standing in enumerate(standings):
        job.report(tr("Scoring"), patient / len(standings))
        if standing.held_out is not None and not standing.withheld:
            odds[patient] = standing.held_out
        elif not standing.withheld:
            odds[patient] = sites[0].scorer.learner.output(design_of(sites, standing)[None, :])[0]
    return odds


def absent_weight(sites: Sequence[SiteSamples], standing: Standing) -> float:
    return sum(max(map(site.absent_weight, own)) for site, own in zip(sites, standing.samples, strict=True))


def on_absent_taxa(weight: float) -> str:
    return tr(
        "Scored on the shared taxa: the file has no place for some that carry {weight} of the model's weight.",
        weight=percent(weight),
    )


def _unseen(sites: Sequence[SiteSamples], count: int) -> Floats:
    """For each patient, at the site where it is largest."""
    means = [pd.Series(site.unseen).groupby(site.owners).mean().reindex(range(count)).to_numpy() for site in sites]
    return np.fmax.reduce(means)


def _label(standing: Standing) -> str:
    if standing.withheld:
        return LABELS[standing.withheld.reason]
    return tr("Signal") if standing.held_out is None else tr("Signal, held out")


def _status(standing: Standing) -> str:
    """`_label` in the clinic's words."""
    if standing.withheld:
        return LABELS[standing.withheld.reason]
    return tr("Scored") if standing.held_out is None else tr("Scored as if new")


def headline(scores: Scores, patient: int) -> str:
    row = scores.table.loc[patient]
    if not scores.has_figure(patient):
        return tr("Patient {patient} cannot be scored.", patient=row["patient_id"])
    parts = {"patient": row["patient_id"], "chance": percent(row["chance"]), "diagnosis": row["diagnosis"]}
    return tr("Patient {patient}: {chance} chance of {diagnosis}.", **parts)


def on_prevalence(scores: Scores) -> str:
    given = share_text(scores.prevalence)
    if not scores.shift:
        return tr("At a prevalence of {given}, as in the training data. A clinic's is often lower.", given=given)
    usual = share_text(scores.model.scorer.base_rate)
    return tr("At a prevalence of {given}. In the training data it was {usual}.", given=given, usual=usual)
