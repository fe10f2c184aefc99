"""Whether a patient gets a figure, or the reason for none. The window, command line and reports all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import listed, percent
from reprodesk.engine.microbiome.data import depth
from reprodesk.engine.microbiome.data.cohort import ANY_SITE, Cohort
from reprodesk.engine.microbiome.data.taxa import is_only_numbered, labels
from reprodesk.engine.microbiome.model.description import share_text
from reprodesk.engine.microbiome.model.marks import marks_near
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.microbiome.scoring.samples import SiteSamples, samples_for

MOST_ABSENT = 0.1  # of the model's weight
_MOST_STRANGE = 0.5  # of a sample's reads
_COARSER = 2  # than the training samples, at most
_FEWEST_USUAL = 5
_FAR = 3.5  # standard errors
_MOST_FAR = 0.1  # of the taxa


class Reason(StrEnum):
    """Why there is no figure."""

    NOT_CHECKED = "not_checked"
    NO_EVIDENCE = "no_evidence"
    NO_SITE = "no_site"
    TRAINED_ON = "trained_on"
    SAME_ID = "same_id"  # only in a test on an outside cohort
    OTHER_RUN = "other_run"
    UNLIKE_TRAINING = "unlike_training"
    OTHER_POPULATION = "other_population"  # never in a test on an outside cohort, which shows what it costs
    TOO_SHALLOW = "too_shallow"
    FILTERED = "filtered"
    TAXA_ABSENT = "taxa_absent"


LABELS = {
    Reason.NOT_CHECKED: tr("Not checked"),
    Reason.NO_EVIDENCE: tr("No evidence"),
    Reason.NO_SITE: tr("Site missing"),
    Reason.TRAINED_ON: tr("Used in training"),
    Reason.SAME_ID: tr("A training patient's ID"),
    Reason.OTHER_RUN: tr("Another run's OTUs"),
    Reason.UNLIKE_TRAINING: tr("Unlike training"),
    Reason.OTHER_POPULATION: tr("Another population"),
    Reason.TOO_SHALLOW: tr("Too few reads"),
    Reason.FILTERED: tr("Rare taxa cut"),
    Reason.TAXA_ABSENT: tr("Taxa missing"),
}
_SAME_SITE = tr("Check that the body site, the rank and the taxonomy are those of the training data.")


@dataclass(frozen=True)
class Withheld:
    """The reason that there is no figure, with its words."""

    reason: Reason
    note: str  # the cause, and what would mend it


@dataclass(frozen=True)
class Standing:
    """Whether one patient is scored, and from which of her samples."""

    withheld: Withheld | None = None
    samples: list[list[int]] = field(default_factory=list)  # hers that count, for each of the model's sites
    held_out: float | None = None  # her log-odds while she was left out, if the model was trained on her


def against_the_model(model: Model) -> Withheld | None:
    if model.verdict is None:
        return Withheld(Reason.NOT_CHECKED, tr("The model has not been checked. Check it, or train it again."))
    if not model.has_evidence:
        note = tr("There is no evidence that this model beats chance, so a score would mean nothing.")
        return Withheld(Reason.NO_EVIDENCE, note)
    return None


class Eligibility:
    """Which of a cohort's patients get a figure from one model.

    `most_absent` is how much of the model their tables may leave out.
    """

    def __init__(self, model: Model, cohort: Cohort, most_absent: float = MOST_ABSENT) -> None:
        self._model = model
        self._cohort = cohort
        self.sites = samples_for(model.scorer, cohort)
        # A model of format 1 or 2 took an absent taxon for a zero, and its figures must not change.
        self._most_absent = most_absent if model.scorer.levels else 0
        self._same_run: dict[tuple[int, str], bool] = {}

    @cached_property
    def is_training_data(self) -> bool:
        cohort = self._cohort
        return self._model.card.data_fingerprint in (cohort.learned_from, cohort.fingerprint)  # the latter in format 1

    @cached_property
    def _held_out(self) -> Floats:
        """For each sample of the cohort. NaN for one that the model does not know."""
        known = self._model.held_out
        odds = np.full(len(self._cohort.samples), np.nan)
        for row in np.concatenate([site.rows for site in self.sites]):
            marks = marks_near(self._cohort.shares[row], self._cohort.reads[row])
            odds[row] = next((known[mark] for mark in marks if mark in known), np.nan)
        return odds

    @property
    def recognised(self) -> Ints:
        """The patients who have a sample that the model was trained on."""
        return np.unique(self._cohort.patient_of_sample[~np.isnan(self._held_out)])

    def standings(self, job: Job) -> list[Standing]:
        """By the samples alone. For a patient's score, `against_the_model` comes first."""
        count = len(self._cohort.patients)
        found = []
        for patient in range(count):
            job.report(tr("Scoring"), patient / count)
            found.append(self._standing(patient))
        return found

    def _standing(self, patient: int) -> Standing:
        hers = [np.flatnonzero(site.owners == patient).tolist() for site in self.sites]
        if not all(hers):
            return Standing(self._no_site())
        held_out = np.concatenate([self._held_out[site.rows[own]] for site, own in zip(self.sites, hers, strict=True)])
        if not np.isnan(held_out).all():
            return Standing(None, hers, float(held_out[~np.isnan(held_out)][0]))
        usable = []
        for site, own in zip(self.sites, hers, strict=True):
            faults = [self._fault(site, sample) for sample in own]
            if all(faults):
                return Standing(faults[0])
            usable.append([sample for sample, fault in zip(own, faults, strict=True) if not fault])
        sparsest = [(site, max(own, key=site.absent_weight)) for site, own in zip(self.sites, usable, strict=True)]
        if withheld := self._taxa_absent(sparsest):
            return Standing(withheld)
        if not np.isnan(self._cohort.diagnoses[patient]) and self.is_training_data:
            note = tr("The model learned from this patient's diagnosis, and has no held-out score for her.")
            return Standing(Withheld(Reason.TRAINED_ON, note))
        return Standing(None, usable)

    def _no_site(self) -> Withheld:
        scorer = self._model.scorer
        if scorer.name == ANY_SITE:
            return Withheld(Reason.NO_SITE, tr("The model's training data named no site, and this data has several."))
        needs = joined(" + ", scorer.sites)
        return Withheld(Reason.NO_SITE, tr("The model needs a sample whose type is {needs}.", needs=needs))

    def _fault(self, site: SiteSamples, sample: int) -> Withheld | None:
        return (
            self._other_run(site, sample)
            or _strange(site, sample)
            or self._taxa_absent([(site, sample)])
            or _too_shallow(site, sample)
            or _filtered(site, sample)
            or _lacks_the_usual(site, sample)
        )

    def _other_run(self, site: SiteSamples, sample: int) -> Withheld | None:
        key = site.position, site.listings[sample]
        if key not in self._same_run:
            self._same_run[key] = not is_matched_by_number(site) or self._is_of_the_models_run(site, key[1])
        note = tr(
            "The taxa are known only by number, and nothing shows that the model's run numbered them. Import the "
            "whole table of that run, or train with a taxonomy at a rank such as genus."
        )
        return None if self._same_run[key] else Withheld(Reason.OTHER_RUN, note)

    def _is_of_the_models_run(self, site: SiteSamples, listing: str) -> bool:
        """Its table holds a training sample; or it lists the very same OTUs, and each is about as abundant."""
        members = np.flatnonzero(site.listings == listing)
        if listing and not np.isnan(self._held_out[site.rows[members]]).all():
            return True
        scorer = site.scorer
        if listing not in scorer.listings:
            return False
        usual = scorer.background[:, site.columns]
        found = np.array([site.design(sample) for sample in members[:50]])
        spread = np.sqrt(usual.var(axis=0) + np.median(usual.var(axis=0)))
        error = spread * np.sqrt(1 / len(found) + 1 / (scorer.cases + scorer.controls))
        return bool((np.abs(found.mean(axis=0) - usual.mean(axis=0)) > _FAR * error).mean() <= _MOST_FAR)

    def _taxa_absent(self, samples: list[tuple[SiteSamples, int]]) -> Withheld | None:
        """Of one sample, or of one at each of a merged model's sites, whose losses add up."""
        weight = sum(site.absent_weight(sample) for site, sample in samples)
        if weight <= self._most_absent:
            return None
        site, sample = max(samples, key=lambda pair: pair[0].absent_weight(pair[1]))
        weights = site.scorer.weights[site.columns]
        heaviest = [column for column in np.argsort(-weights, kind="stable") if site.absent(sample)[column]]
        note = tr(
            "The file has no place for taxa that carry {weight} of the model's weight, such as {taxa}. Export it "
            "unfiltered, with a 0 for each taxon that was looked for and not found.",
            weight=percent(weight),
            taxa=listed(labels([site.taxa[column] for column in heaviest[:3]])),
        )
        return Withheld(Reason.TAXA_ABSENT, note)


def design_of(sites: Sequence[SiteSamples], standing: Standing) -> Floats:
    """One patient's row: the mean of her samples at each site."""
    hers = zip(sites, standing.samples, strict=True)
    return np.concatenate([np.mean([site.design(sample) for sample in own], axis=0) for site, own in hers])


def is_matched_by_number(site: SiteSamples) -> bool:
    """Either side's bare numbers are enough, as "Otu1" is matched with "Blautia #Otu1"."""
    matched = np.flatnonzero(site.places >= 0)
    bare = sum(is_only_numbered(site.cohort.taxa[at]) or is_only_numbered(site.taxa[site.places[at]]) for at in matched)
    return 2 * bare > len(matched)


def _strange(site: SiteSamples, sample: int) -> Withheld | None:
    ceilings = site.scorer.ceilings[site.columns] if site.level else 1
    strange = site.unseen[sample] + (site.shares[sample] - ceilings).clip(0).sum()
    if strange <= _MOST_STRANGE:
        return None
    note = tr("{share} of the sample is taxa that the model has never seen, or never in such amounts.")
    return Withheld(Reason.UNLIKE_TRAINING, note.format(share=percent(strange)) + " " + _SAME_SITE)


def _too_shallow(site: SiteSamples, sample: int) -> Withheld | None:
    row = site.rows[sample]
    reads = site.cohort.reads[row]
    needed = max(depth.FEWEST_READS, site.level.depth // _COARSER if site.level else 0)
    if np.isnan(reads) and depth.are_whole_percentages(site.cohort.shares[row]) and _COARSER * _finest(site) < 0.01:
        reads = 100
    if not reads < needed:
        return None
    note = tr(
        "The sample is no finer than {reads:,} reads, and the model needs {needed:,}. Sequence it more deeply.",
        reads=int(reads),
        needed=needed,
    )
    return Withheld(Reason.TOO_SHALLOW, note)


def _finest(site: SiteSamples) -> float:
    """About the smallest share that the training samples could show."""
    return (site.level.finest if site.level else 0) or site.scorer.rarest[site.position]


def _filtered(site: SiteSamples, sample: int) -> Withheld | None:
    row = site.rows[sample]
    # With a zero for the taxa that the cohort dropped, as no sample of it has them.
    shares = np.append(site.cohort.shares[row], [] if site.shares[sample].all() else [0.0])
    limit = depth.detection_limit(shares, site.cohort.reads[row])
    if limit <= _COARSER * _finest(site) or site.shares[sample].all():
        return None
    note = tr(
        "The sample has no taxon under {limit}, where the model reads down to {finest}. Export it with no filter "
        "on rare taxa.",
        limit=share_text(limit),
        finest=share_text(_finest(site)),
    )
    return Withheld(Reason.FILTERED, note)


def _lacks_the_usual(site: SiteSamples, sample: int) -> Withheld | None:
    usual = (site.scorer.background[:, site.columns].min(axis=0) > 0) & ~site.absent(sample)
    # The lowest band of the background may be partly zero, so even a usual taxon is missing from one sample in nine.
    if usual.sum() < _FEWEST_USUAL or 2 * (site.shares[sample, usual] == 0).sum() <= usual.sum():
        return None
    note = tr("The sample lacks most of the taxa that nearly all training patients had.")
    return Withheld(Reason.UNLIKE_TRAINING, note + " " + _SAME_SITE)
