"""Sites, alone and merged, as tables with a row a patient."""

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold, listed
from reprodesk.engine.microbiome.data.cohort import Cohort, site_label
from reprodesk.engine.microbiome.data.depth import Level, detection_limit, too_shallow
from reprodesk.engine.microbiome.data.fields import WORDS
from reprodesk.engine.stats.strata import pairs_within

Scale = Literal["log", "ppm"]
FEWEST_TO_JUDGE = 5  # of cases, and of controls
FEWEST_TO_FIT = 2
MOST_SITES = 30
_TRACE = 1e-4  # about one read of a sample: below this share, a taxon counts as nearly absent


def scaled(shares: Floats, scale: Scale, floor: float = 0.0) -> Floats:
    """Logs rise from 0 at the floor, so that a taxon just above it is much like one just below."""
    if scale == "ppm":
        return shares * 1e6
    return np.log10(1 + np.maximum(shares - floor, 0) / (_TRACE + floor))


def by_patient(values: Floats, patient_of_row: Ints, patients: Ints) -> Floats:
    """The mean of each patient's rows, so that a patient counts once however often she was sampled."""
    rows = np.flatnonzero(np.isin(patient_of_row, patients))
    place = np.searchsorted(patients, patient_of_row[rows])
    return csr_array((1 / np.bincount(place)[place], (place, rows)), (len(patients), len(values))) @ values


def evenly_sampled(patient_of_row: Ints, patients: Ints, labels: Flags) -> Flags:
    """The rows to keep so that cases and controls were sampled equally often, each patient's first ones.

    A mean of many samples is smoother than one sample, and a model would learn that in place of the diagnosis.
    """
    counts = np.bincount(patient_of_row)[patients]
    allowed = np.zeros(patient_of_row.max() + 1, np.intp)
    for group in (labels, ~labels):
        own = np.flatnonzero(group)[np.argsort(counts[group], kind="stable")]
        others = counts if group.all() else counts[~group]
        allowed[patients[own]] = np.quantile(others, (np.arange(len(own)) + 0.5) / len(own), method="inverted_cdf")
    return pd.Series(patient_of_row).groupby(patient_of_row).cumcount().to_numpy() < allowed[patient_of_row]


def all_site_sets(cohort: Cohort) -> dict[str, list[str]]:
    merges = {**WORDS["merged"], **cohort.merges}
    possible = {name: list(sites) for name, sites in merges.items() if set(sites) <= set(cohort.sites)}
    return {site: [site] for site in cohort.sites} | possible


def site_sets(cohort: Cohort) -> dict[str, list[str]]:
    every = all_site_sets(cohort)
    return {name: sites for name, sites in every.items() if name in cohort.only} or every


def with_site_sets(cohort: Cohort, merges: Mapping[str, Sequence[str]], only: Sequence[str]) -> Cohort:
    """The cohort with the user's own merged sites, and with the comparison limited to `only`."""
    for name, sites in merges.items():
        _check_merge(cohort, name, sites)
    merged = replace(cohort, merges={name: list(dict.fromkeys(sites)) for name, sites in merges.items()})
    names = {fold(name): name for name in all_site_sets(merged)}
    if unknown := [f'"{name}"' for name in only if fold(name) not in names]:
        parts = {"unknown": listed(unknown), "sites": listed(names.values(), 40)}
        raise Refusal(tr("There is no site {unknown}. Choose from {sites}.", **parts))
    chosen = [name for key, name in names.items() if key in map(fold, only)]
    return replace(merged, only=chosen if len(chosen) < len(names) else [])


def _check_merge(cohort: Cohort, name: str, sites: Sequence[str]) -> None:
    if unknown := [f'"{site}"' for site in sites if site not in cohort.sites]:
        parts = {"unknown": listed(unknown), "sites": listed(cohort.sites, 30)}
        raise Refusal(tr("There is no site {unknown} to merge. The sites are {sites}.", **parts))
    if len(set(sites)) < 2:
        raise Refusal(tr('"{name}" needs two sites or more.', name=name))
    if not name or fold(name) in map(fold, cohort.sites):
        raise Refusal(tr("Merged sites need a name, and one that no site has."))


@dataclass(frozen=True, eq=False)
class Site:
    """One site's samples with a diagnosis, made comparable."""

    cohort: Cohort
    name: str
    rows: Ints  # deep enough to use
    shallow: Ints  # the other rows
    shared: Flags  # the taxa that all its tables list
    level: Level

    def levelled(self, rows: Ints, taxa: Ints) -> Floats:
        """Each sample's reads are drawn by its own ID, so neither a diagnosis nor another sample changes the draw."""
        cohort = self.cohort
        shares = cohort.shares[np.ix_(rows, taxa)]
        if self.level != Level() or not self.shared.all():
            for place, (row, name) in enumerate(zip(rows, cohort.samples["sample_id"].iloc[rows], strict=True)):
                rng = np.random.default_rng(zlib.crc32(name.encode(errors="replace")))
                shares[place] = self.level.of(shares[place], cohort.reads[row], rng)
        return shares


def _diagnosed_rows(cohort: Cohort, site: str) -> Ints:
    return np.flatnonzero((cohort.site_of_sample == site) & ~np.isnan(cohort.diagnoses[cohort.patient_of_sample]))


def site_of(cohort: Cohort, name: str) -> Site:
    """No diagnosis is looked at, so what is decided here is as fair to a shuffle as to the truth."""
    rows = _diagnosed_rows(cohort, name)
    found = cohort.shares[rows].any(axis=0)
    shared = np.ones(len(cohort.taxa), bool)
    for listing, count in Counter(cohort.listing_of_sample[rows]).items():
        if count >= FEWEST_TO_JUDGE:  # a smaller table cannot make a signal, and may list only the few taxa it found
            shared &= cohort.listed_in(listing, cohort.taxa) | ~found
    used = found & shared
    reads = np.array([cohort.reads[row] * cohort.shares[row, used].sum() for row in rows]).round()
    limits = np.array([detection_limit(cohort.shares[row, used], cohort.reads[row]) for row in rows])
    shallow = too_shallow(np.maximum(reads, 1), limits)
    return Site(cohort, name, rows[~shallow], rows[shallow], shared, Level.common_to(reads[~shallow], limits[~shallow]))


def _site_as_given(cohort: Cohort, name: str) -> Site:
    rows = _diagnosed_rows(cohort, name)
    return Site(cohort, name, rows, rows[:0], np.ones(len(cohort.taxa), bool), Level())


@dataclass(frozen=True, eq=False)
class SiteTable:
    """One site, or several side by side, for the patients with a diagnosis who have them all."""

    cohort: Cohort
    name: str
    parts: list[Site]
    patients: Ints
    samples: list[Ints]  # for each site, the rows that are used
    taxa: list[Ints]  # and the taxa found in them
    _designs: dict[Scale, Floats] = field(default_factory=dict)

    @property
    def sites(self) -> list[str]:
        return [part.name for part in self.parts]

    @property
    def title(self) -> str:
        return site_label(self.name)

    @property
    def labels(self) -> Flags:
        return self.cohort.diagnoses[self.patients] == 1

    @property
    def batches(self) -> Ints:
        return self.cohort.batch_of_patient[self.patients]

    @property
    def fewest(self) -> int:
        return int(min(self.labels.sum(), (~self.labels).sum()))

    @property
    def large_enough(self) -> bool:
        return self.fewest >= FEWEST_TO_JUDGE

    @cached_property
    def judgeable(self) -> bool:
        """Whether enough cases share a batch with controls."""
        return bool(pairs_within(self.labels[None, :], self.batches)[0] >= FEWEST_TO_JUDGE)

    @property
    def surplus(self) -> int:
        """How many of its patients' repeat samples are not used."""
        theirs = sum(np.isin(self.cohort.patient_of_sample[part.rows], self.patients).sum() for part in self.parts)
        return int(theirs) - sum(map(len, self.samples))

    def design(self, scale: Scale) -> Floats:
        if scale not in self._designs:
            blocks = []
            for part, rows, taxa in zip(self.parts, self.samples, self.taxa, strict=True):
                values = scaled(part.levelled(rows, taxa), scale, part.level.floor)
                blocks.append(by_patient(values, self.cohort.patient_of_sample[rows], self.patients))
            self._designs[scale] = np.hstack(blocks)
        return self._designs[scale]


def site_tables_of(cohort: Cohort, as_given: bool = False) -> list[SiteTable]:
    """At a common depth and floor, without the samples that are too shallow; or `as_given`, as the paper has them."""
    sets = site_sets(cohort)
    prepare = _site_as_given if as_given else site_of
    parts = {site: prepare(cohort, site) for site in cohort.sites if any(site in each for each in sets.values())}
    return [_site_table(cohort, name, [parts[site] for site in sites]) for name, sites in sets.items()]


def _site_table(cohort: Cohort, name: str, parts: list[Site]) -> SiteTable:
    owners = [cohort.patient_of_sample[part.rows] for part in parts]
    patients = np.unique(reduce(np.intersect1d, owners))
    labels = cohort.diagnoses[patients] == 1
    samples = [
        part.rows[evenly_sampled(own, patients, labels)] if len(patients) else part.rows[:0]
        for part, own in zip(parts, owners, strict=True)
    ]
    taxa = [
        np.flatnonzero(cohort.shares[rows].any(axis=0) & part.shared) for part, rows in zip(parts, samples, strict=True)
    ]
    return SiteTable(cohort, name, parts, patients, samples, taxa)
