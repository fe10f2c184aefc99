"""Sites, alone and merged, as tables with a row a patient."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import fold, listed
from reprodesk.engine.microbiome.data.cohort import Cohort, site_label
from reprodesk.engine.microbiome.data.fields import WORDS

Scale = Literal["log", "ppm"]
FEWEST_TO_JUDGE, FEWEST_TO_FIT = 5, 2  # of cases, and of controls
MOST_SITES = 30
_TRACE = 1e-4  # about one read of a sample: below this share, a taxon counts as nearly absent


def scaled(shares: Floats, scale: Scale) -> Floats:
    return np.log10(1 + shares / _TRACE) if scale == "log" else shares * 1e6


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


def patients_with(cohort: Cohort, sites: Sequence[str]) -> Flags:
    present = (
        np.isin(range(len(cohort.patients)), cohort.patient_of_sample[cohort.site_of_sample == s]) for s in sites
    )
    return np.logical_and.reduce(list(present))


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
class SiteTable:
    """One site, or several side by side, for the patients with a diagnosis who have them all."""

    cohort: Cohort
    name: str
    sites: list[str]
    patients: Ints
    samples: list[Ints]  # for each site, the rows that are used
    taxa: list[Ints]  # and the taxa found in them
    _designs: dict[Scale, Floats] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return site_label(self.name)

    @property
    def labels(self) -> Flags:
        return self.cohort.diagnoses[self.patients] == 1

    @property
    def fewest(self) -> int:
        return int(min(self.labels.sum(), (~self.labels).sum()))

    @property
    def judgeable(self) -> bool:
        return self.fewest >= FEWEST_TO_JUDGE

    @property
    def surplus(self) -> int:
        """How many of its patients' repeat samples are not used."""
        theirs = np.isin(self.cohort.patient_of_sample, self.patients) & np.isin(self.cohort.site_of_sample, self.sites)
        return int(theirs.sum()) - sum(map(len, self.samples))

    def design(self, scale: Scale) -> Floats:
        if scale not in self._designs:
            cohort = self.cohort
            blocks = []
            for rows, taxa in zip(self.samples, self.taxa, strict=True):
                values = scaled(cohort.shares[np.ix_(rows, taxa)], scale)
                blocks.append(by_patient(values, cohort.patient_of_sample[rows], self.patients))
            self._designs[scale] = np.hstack(blocks)
        return self._designs[scale]


def site_tables_of(cohort: Cohort) -> list[SiteTable]:
    site_tables = []
    for name, sites in site_sets(cohort).items():
        patients = np.flatnonzero(patients_with(cohort, sites) & ~np.isnan(cohort.diagnoses))
        labels = cohort.diagnoses[patients] == 1
        samples = []
        for site in sites:
            rows = np.flatnonzero(cohort.site_of_sample == site)
            samples.append(rows[evenly_sampled(cohort.patient_of_sample[rows], patients, labels)])
        taxa = [np.flatnonzero(cohort.shares[rows].any(axis=0)) for rows in samples]
        site_tables.append(SiteTable(cohort, name, sites, patients, samples, taxa))
    return site_tables
