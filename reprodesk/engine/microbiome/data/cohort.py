"""Samples, their patients and their taxa."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.fields import Field, Kind, Role, own_field
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, natural_key
from reprodesk.engine.microbiome.data.depth import reads_behind
from reprodesk.engine.microbiome.data.fields import ALWAYS_THERE, BATCHES, FIELDS, NO, SAMPLE, YES, taxon_field
from reprodesk.engine.microbiome.data.taxa import align, labels

ANY_SITE = "All samples"  # as written: the site of data that names none
SIMULATED_CONDITION = "simulated endometriosis"  # as written
AS_GIVEN = "as-given"
# Two columns of the samples that are not fields: what the import saw of the table that each came from.
READS = "~reads"  # the total, if the table held counts
LISTING = "~listing"  # a key of `Cohort.listings`


def site_label(site: str) -> str:
    return tr("All samples") if site == ANY_SITE else site


def listing_key(taxa: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(sorted(taxa)).encode()).hexdigest()[:16]


def _in_one_form(samples: pd.DataFrame) -> pd.DataFrame:
    """The columns in one order, as numbers or text. Any but the first four is there only if it has a value."""
    filled = [name for name in samples if name not in ALWAYS_THERE and samples[name].notna().any()]
    names = [*ALWAYS_THERE, *(name for name in FIELDS if name in filled), *sorted(set(filled) - set(FIELDS))]
    table = samples.reindex(columns=names).reset_index(drop=True)
    return table.astype({name: "str" for name in names if name in ALWAYS_THERE or table[name].dtype.kind != "f"})


@dataclass(frozen=True, eq=False)
class Cohort:
    """A study's samples: a row of fields and a row of shares for each."""

    samples: pd.DataFrame  # a column a field or a covariate
    taxa: list[str]
    shares: Floats  # a row a sample, summing to 1
    condition: str = ""  # what makes a case, in the file's words
    rank: str = AS_GIVEN
    merges: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the user's own merged sites
    only: Sequence[str] = ()  # the sites and merges to compare; all, if none is named
    numbered_by_row: bool = False
    simulated: bool = False
    # The taxa that each imported table had a place for. Of any other taxon it says nothing, which is not a zero.
    listings: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, samples: pd.DataFrame, taxa: Sequence[str], amounts: Floats, **facts: Any) -> "Cohort":
        """In one order whatever the file's was, as shares of each sample, without the taxa that no sample has."""
        keys = list(map(natural_key, samples["sample_id"]))
        rows = sorted(range(len(keys)), key=keys.__getitem__)
        columns = sorted(np.flatnonzero(amounts.any(axis=0)).tolist(), key=lambda column: natural_key(taxa[column]))
        shares = amounts[np.ix_(rows, columns)]
        totals = shares.sum(axis=1, keepdims=True)
        shares /= np.where(np.abs(totals - 1) < 1e-12, 1, totals)  # shares stay as they are, to the last bit
        table = _in_one_form(samples.iloc[rows])
        in_use = set(table.get(LISTING, ()))
        facts["listings"] = {key: each for key, each in sorted(facts.get("listings", {}).items()) if key in in_use}
        return cls(table, [taxa[column] for column in columns], shares, **facts)

    @property
    def facts(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("condition", "rank", "numbered_by_row", "simulated")}
        sites = {"merges": {name: list(sites) for name, sites in self.merges.items()}, "only": list(self.only)}
        return plain | sites | ({"listings": dict(self.listings)} if self.listings else {})

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(repr((self.facts, self.taxa)).encode())
        digest.update("".join(self.samples.columns[len(ALWAYS_THERE) :]).encode())
        digest.update(pd.util.hash_pandas_object(self.samples, index=False).to_numpy().tobytes())
        digest.update(np.ascontiguousarray(self.shares).data)
        return digest.hexdigest()

    @cached_property
    def learned_from(self) -> str:
        """A fingerprint of the samples that have a diagnosis."""
        diagnosed = self.part(np.flatnonzero(self.samples["diagnosis"].notna()).tolist())
        samples = diagnosed.samples.drop(columns=LISTING, errors="ignore")
        return replace(diagnosed, samples=samples, listings={}, numbered_by_row=False).fingerprint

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
    def reads(self) -> Floats:
        """Each sample's depth, as counted or as its shares give it away. NaN if it is not known."""
        reads = np.array(self.samples.get(READS, np.full(len(self.samples), np.nan)), float)
        for row in np.flatnonzero(np.isnan(reads)):
            reads[row] = reads_behind(self.shares[row])
        return reads

    @cached_property
    def listing_of_sample(self) -> np.ndarray:
        """Empty for a sample that is known to name every taxon found in it, or of whose table nothing is known."""
        return self.samples.reindex(columns=[LISTING])[LISTING].astype(object).fillna("").to_numpy()

    def listed_in(self, listing: str, taxa: Sequence[str]) -> Flags:
        """Which of `taxa` the samples with that listing were searched for."""
        if not listing:
            return np.ones(len(taxa), bool)
        return np.isin(np.arange(len(taxa)), align(self.listings[listing], taxa))

    @cached_property
    def batch_of_sample(self) -> np.ndarray:
        """Its batch and its centre, as one name. Empty if neither is recorded."""
        named = self.samples.filter(items=BATCHES).fillna("").to_numpy(object)
        return np.array([", ".join(filter(None, parts)) for parts in named], object)

    @cached_property
    def batch_of_patient(self) -> Ints:
        """A number, shared by patients whose samples were in the same batches. Each site counts by its commonest."""
        rows = pd.DataFrame({"who": self.patient_of_sample, "site": self.site_of_sample, "in": self.batch_of_sample})
        commonest = rows.value_counts().reset_index().drop_duplicates(["who", "site"])
        return pd.factorize(commonest.groupby("who")["in"].agg(lambda batches: tuple(sorted(set(batches)))))[0]

    @cached_property
    def sample_fields(self) -> dict[str, Field]:
        """The fields that have a column, and the user's own covariates."""
        found = {}
        for name, values in self.samples.drop(columns=[READS, LISTING], errors="ignore").items():
            kind = Kind.NUMBER if values.dtype.kind == "f" else Kind.CATEGORY
            found[str(name)] = FIELDS.get(str(name)) or own_field(str(name), kind, SAMPLE)
        return found

    @property
    def covariates(self) -> list[Field]:
        return [each for each in self.sample_fields.values() if each.role is Role.FEATURE]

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
        of_taxa = {name: replace(taxon_field(name, label), unit=tr("share##unit")) for name, label in named}
        return FIELDS | self.sample_fields | of_taxa

    @cached_property
    def flat(self) -> pd.DataFrame:
        shown = self.samples[list(self.sample_fields)]
        return pd.concat([shown, pd.DataFrame(self.shares, columns=self.taxa, copy=False)], axis=1)

    @property
    def summary(self) -> str:
        samples = counted(len(self.samples), "sample")
        patients = counted(len(self.patients), "patient")
        taxa = counted(len(self.taxa), "taxon", "taxa")
        return tr("{samples} of {patients}, with {taxa}", samples=samples, patients=patients, taxa=taxa)

    def samples_by_diagnosis(self) -> dict[str, Flags]:
        known = self.diagnoses[self.patient_of_sample]
        return {tr("Cases"): known == 1, tr("Controls"): known == 0, tr("No diagnosis"): np.isnan(known)}

    def tally(self) -> pd.DataFrame:
        groups = self.samples_by_diagnosis()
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
