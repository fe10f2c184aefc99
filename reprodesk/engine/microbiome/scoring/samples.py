"""New samples in a model's own columns, at its depth and floor."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.microbiome.data.cohort import ANY_SITE, Cohort
from reprodesk.engine.microbiome.data.depth import Level
from reprodesk.engine.microbiome.data.sites import scaled
from reprodesk.engine.microbiome.data.taxa import align
from reprodesk.engine.microbiome.model.trained import Scorer

_DRAWS = 16  # of a sample's reads, whose mean leaves little to the luck of one


@dataclass(frozen=True, eq=False)
class SiteSamples:
    """A cohort's samples of one of the model's sites. A sample is known here by its place in `rows`."""

    scorer: Scorer
    position: int  # of the site, among the model's
    cohort: Cohort
    rows: Ints

    @property
    def taxa(self) -> list[str]:
        return self.scorer.taxa[self.position]

    @cached_property
    def columns(self) -> slice:
        start = sum(map(len, self.scorer.taxa[: self.position]))
        return slice(start, start + len(self.taxa))

    @property
    def level(self) -> Level | None:
        return self.scorer.levels[self.position] if self.scorer.levels else None

    @cached_property
    def owners(self) -> Ints:
        return self.cohort.patient_of_sample[self.rows]

    @cached_property
    def listings(self) -> np.ndarray:
        return self.cohort.listing_of_sample[self.rows]

    @cached_property
    def places(self) -> Ints:
        """Of the cohort's taxa among the model's, or -1."""
        return align(self.cohort.taxa, self.taxa)

    @cached_property
    def shares(self) -> Floats:
        known = np.flatnonzero(self.places >= 0)
        picker = csr_array((np.ones(len(known)), (known, self.places[known])), (len(self.places), len(self.taxa)))
        return self.cohort.shares[self.rows] @ picker

    @cached_property
    def unseen(self) -> Floats:
        """Each sample's share in taxa that the model does not have."""
        return self.cohort.shares[np.ix_(self.rows, np.flatnonzero(self.places < 0))].sum(axis=1).clip(0, 1)

    @cached_property
    def _absent_from(self) -> dict[str, Flags]:
        return {listing: ~self.cohort.listed_in(listing, self.taxa) for listing in set(self.listings)}

    def absent(self, sample: int) -> Flags:
        """The model's taxa that the sample's table has no place for."""
        return self._absent_from[self.listings[sample]]

    def absent_weight(self, sample: int) -> float:
        absent = self.absent(sample)
        return float(self.scorer.weights[self.columns][absent].sum()) if absent.any() else 0.0

    def design(self, sample: int) -> Floats:
        """An absent taxon is given its typical value, so that it counts neither way."""
        scale = self.scorer.scale
        level = self.level
        if level is None:
            return scaled(self.shares[sample], scale)
        rng = np.random.default_rng(0)
        reads = self.cohort.reads[self.rows[sample]]
        draws = [level.of(self.shares[sample], reads, rng) for _ in range(_DRAWS if level.depth else 1)]
        values = scaled(np.array(draws), scale, level.floor).mean(axis=0)
        return np.where(self.absent(sample), self.scorer.background[:, self.columns].mean(axis=0), values)


def assumed_site(scorer: Scorer, cohort: Cohort) -> str:
    """Where the model and the data have one site each and only one of them names it, that name."""
    both = {*scorer.sites, *cohort.sites}
    if len(scorer.sites) == len(cohort.sites) == 1 and len(both) == 2 and ANY_SITE in both:
        return (both - {ANY_SITE}).pop()
    return ""


def samples_for(scorer: Scorer, cohort: Cohort) -> list[SiteSamples]:
    sites = cohort.sites if assumed_site(scorer, cohort) else scorer.sites
    return [
        SiteSamples(scorer, position, cohort, np.flatnonzero(cohort.site_of_sample == site))
        for position, site in enumerate(sites)
    ]
