"""Samples, their patients and their taxa."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, natural_key
from reprodesk.engine.microbiome.data.fields import FIELDS, NO, YES, taxon_field
from reprodesk.engine.microbiome.data.taxa import labels

ANY_SITE = "All samples"  # as written: the site of data that names none
SIMULATED_CONDITION = "simulated endometriosis"  # as written
AS_GIVEN = "as-given"


def site_label(site: str) -> str:
    return tr("All samples") if site == ANY_SITE else site


@dataclass(frozen=True, eq=False)
class Cohort:
    samples: pd.DataFrame  # a column a field
    taxa: list[str]
    shares: Floats  # a row a sample, summing to 1
    condition: str = ""  # what makes a case, in the file's words
    rank: str = AS_GIVEN
    merges: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the user's own merged sites
    only: Sequence[str] = ()  # the sites and merges to compare; all, if none is named
    numbered_by_row: bool = False
    simulated: bool = False

    @classmethod
    def of(cls, samples: pd.DataFrame, taxa: Sequence[str], amounts: Floats, **facts: Any) -> "Cohort":
        """In one order whatever the file's was, as shares of each sample, without the taxa that no sample has."""
        keys = list(map(natural_key, samples["sample_id"]))
        rows = sorted(range(len(keys)), key=keys.__getitem__)
        columns = sorted(np.flatnonzero(amounts.any(axis=0)).tolist(), key=lambda column: natural_key(taxa[column]))
        shares = amounts[np.ix_(rows, columns)]
        totals = shares.sum(axis=1, keepdims=True)
        shares /= np.where(np.abs(totals - 1) < 1e-12, 1, totals)  # shares stay as they are, to the last bit
        table = samples.reindex(columns=list(FIELDS)).iloc[rows].reset_index(drop=True).astype("str")
        return cls(table, [taxa[column] for column in columns], shares, **facts)

    @property
    def facts(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("condition", "rank", "numbered_by_row", "simulated")}
        return plain | {"merges": {name: list(sites) for name, sites in self.merges.items()}, "only": list(self.only)}

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr((self.facts, self.taxa)).encode())
        digest.update(pd.util.hash_pandas_object(self.samples, index=False).to_numpy().tobytes())
        digest.update(np.ascontiguousarray(self.shares).data)
        return digest.hexdigest()

    @cached_property
    def learned_from(self) -> str:
        """A fingerprint of the samples that have a diagnosis."""
        diagnosed = self.part(np.flatnonzero(self.samples["diagnosis"].notna()).tolist())
        return replace(diagnosed, numbered_by_row=False).fingerprint

    def part(self, rows: Sequence[int]) -> "Cohort":
        return Cohort.of(self.samples.iloc[list(rows)], self.taxa, self.shares[list(rows)], **self.facts)

    @property
    def is_nameless(self) -> bool:
        """Whether even the patients may be known only by their rows."""
        return self.numbered_by_row and len(self.patients) == len(self.samples)

    @cached_property
    def patients(self) -> list[str]:
        return sorted(set(self.samples["patient_id"]), key=natural_key)

    @cached_property
    def patient_of_sample(self) -> Ints:
        return pd.Index(self.patients).get_indexer(self.samples["patient_id"])

    @cached_property
    def diagnoses(self) -> Floats:
        """For each patient: 1 for a case, 0 for a control and NaN if not known."""
        found = np.full(len(self.patients), np.nan)
        for word, value in ((YES, 1), (NO, 0)):
            found[self.patient_of_sample[(self.samples["diagnosis"] == word).to_numpy()]] = value
        return found

    @cached_property
    def site_of_sample(self) -> np.ndarray:
        return self.samples["sample_type"].fillna(ANY_SITE).to_numpy(object)

    @cached_property
    def sites(self) -> list[str]:
        return sorted(set(self.site_of_sample), key=natural_key)

    @cached_property
    def rarest_shares(self) -> Floats:
        """Each sample's smallest share above zero."""
        return self.shares.min(axis=1, where=self.shares > 0, initial=1)

    @cached_property
    def labels(self) -> list[str]:
        return labels(self.taxa)

    @cached_property
    def fields(self) -> dict[str, Field]:
        named = zip(self.taxa, self.labels, strict=True)
        return FIELDS | {name: replace(taxon_field(name, label), unit=tr("share##unit")) for name, label in named}

    @cached_property
    def flat(self) -> pd.DataFrame:
        return pd.concat([self.samples, pd.DataFrame(self.shares, columns=self.taxa, copy=False)], axis=1)

    @property
    def summary(self) -> str:
        samples, patients = counted(len(self.samples), "sample"), counted(len(self.patients), "patient")
        taxa = counted(len(self.taxa), "taxon", "taxa")
        return tr("{samples} of {patients}, with {taxa}", samples=samples, patients=patients, taxa=taxa)

    def tally(self) -> pd.DataFrame:
        known = self.diagnoses[self.patient_of_sample]
        groups = {tr("Cases"): known == 1, tr("Controls"): known == 0, tr("No diagnosis"): np.isnan(known)}
        if len(self.sites) > 1:
            at_site = {site: self.site_of_sample == site for site in self.sites}
            groups |= {
                f"{site}: {name.lower()}": rows & groups[name]
                for site, rows in at_site.items()
                for name in (tr("Cases"), tr("Controls"))
            }
        counts = {name: (len(set(self.patient_of_sample[rows])), rows.sum()) for name, rows in groups.items()}
        table = pd.DataFrame.from_dict(counts, "index", int, [tr("Patients"), tr("Samples")])
        return table[table.any(axis=1)]

    def recorded(self, name: str) -> pd.Series:
        if name == "diagnosis":
            return self.samples.drop_duplicates("patient_id")[name]
        return self.flat[name]
