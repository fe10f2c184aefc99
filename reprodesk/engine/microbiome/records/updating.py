"""Changing a cohort: a newer export, or a patient's erasure."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import NoSuchPatient, Refusal
from reprodesk.engine.core.fields import Field, Kind
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.microbiome.data.cohort import AS_GIVEN, LISTING, READS, Cohort
from reprodesk.engine.microbiome.data.fields import FIELDS, SAMPLE
from reprodesk.engine.microbiome.data.taxa import align, rank_label
from reprodesk.engine.study import update_guards as guards
from reprodesk.engine.workspace.merging import Changes, update

BETWEEN_CONDITIONS = "; or "
_IDS = ("sample_id", "patient_id")
_PROFILE = Field("~profile", tr("Abundances"), Kind.CATEGORY, SAMPLE)


def updated(old: Cohort, new: Cohort, as_typed: Cohort | None = None) -> tuple[Cohort, list[Changes]]:
    """A sample in both takes the file's abundances whole. `as_typed` is `old` with its edits."""
    _refuse_unlike(old, new)
    place = align(new.taxa, old.taxa)
    fresh = np.flatnonzero(place < 0)
    if new.shares[:, fresh].sum() > len(new.shares) / 2:
        raise Refusal(
            tr("Most of these reads are of taxa that the workspace lacks. Were they named by another pipeline?")
        )
    place[fresh] = len(old.taxa) + np.arange(len(fresh))
    row = pd.Index(old.samples["sample_id"]).get_indexer(new.samples["sample_id"])
    added = row < 0
    row[added] = len(old.samples) + np.arange(added.sum())
    shares = np.pad(old.shares, ((0, added.sum()), (0, len(fresh))))
    before = shares[row]
    shares[row] = 0
    shares[np.ix_(row, place)] = new.shares
    differs = np.abs(shares[row] - before).max(axis=1) > 1e-12
    diagnosed = old.samples.loc[(as_typed or old).samples["diagnosis"].notna(), "sample_id"]
    clashes = new.samples.loc[differs & new.samples["sample_id"].isin(diagnosed), "sample_id"]
    if len(clashes) and new.samples["diagnosis"].isna().all():
        raise Refusal(
            tr(
                "The workspace has {samples} with a diagnosis and other abundances. If these are new patients, give "
                "them IDs of their own. If they are the same ones, import their diagnoses with them.",
                samples=listed(clashes, 5),
            )
        )

    incoming = new.samples.drop(columns=LISTING, errors="ignore")
    incoming[_PROFILE.name] = np.where(differs, tr("replaced##abundances"), tr("as held##abundances"))
    if incoming["patient_id"].equals(incoming["sample_id"]):  # a file with no patient column says nothing of them
        incoming.loc[~added, "patient_id"] = old.samples["patient_id"].to_numpy()[row[~added]]
    fields = FIELDS | old.sample_fields | new.sample_fields | {_PROFILE.name: _PROFILE}
    held = old.samples.assign(**{_PROFILE.name: tr("as held##abundances")})
    if READS in held:  # the same abundances, given as shares, are still of as many reads
        counted_before = pd.Series(held[READS].reindex(row).to_numpy()).mask(differs)
        incoming[READS] = incoming[READS].fillna(counted_before) if READS in incoming else counted_before
    samples, changes = update(held, incoming, ["sample_id"], "sample", fields, [(_PROFILE.name, READS)])
    samples = samples.drop(columns=_PROFILE.name)
    listings = pd.Series(np.pad(old.listing_of_sample, (0, added.sum())), samples.index)
    listings.iloc[row] = new.listing_of_sample
    samples[LISTING] = listings.mask(listings == "")
    refuse_contradictions(samples)
    samples["diagnosis"] = samples.groupby("patient_id")["diagnosis"].transform("first")
    conditions = [*old.condition.split(BETWEEN_CONDITIONS), new.condition]
    condition = BETWEEN_CONDITIONS.join(dict.fromkeys(filter(None, conditions)))
    taxa = [*old.taxa, *(new.taxa[column] for column in fresh)]
    facts: dict[str, object] = {"condition": condition, "numbered_by_row": old.numbered_by_row or new.numbered_by_row}
    facts["listings"] = {**old.listings, **new.listings}
    return Cohort.of(samples, taxa, shares, **old.facts | facts), [changes]


def _are_other_patients(old: Cohort, new: Cohort) -> bool:
    """Then no sample can be in both, however their repeat samples were numbered."""
    nameless = old.is_nameless or new.is_nameless
    return not nameless and all(set(old.samples[name]).isdisjoint(new.samples[name]) for name in _IDS)


def _refuse_unlike(old: Cohort, new: Cohort) -> None:
    if not _are_other_patients(old, new):
        guards.refuse_rows_without_ids(FIELDS["sample_id"].label, old.numbered_by_row, new.numbered_by_row)
    guards.refuse_simulated_with_real(old, new)
    guards.refuse_changed_own_columns(old.sample_fields, new.covariates)
    if old.rank != new.rank:
        held = tr("as its files had them") if old.rank == AS_GIVEN else tr("by {rank}", rank=rank_label(old.rank))
        raise Refusal(tr("The workspace holds taxa {held}. Choose the same, in the note on the rank below.", held=held))
    for name in _IDS:
        guards.refuse_lost_zeros(FIELDS[name].label, old.samples[name], new.samples[name])


def refuse_contradictions(samples: pd.DataFrame) -> None:
    diagnoses = samples.groupby("patient_id")["diagnosis"].nunique()
    if len(both := diagnoses.index[diagnoses > 1]):
        raise Refusal(
            tr(
                "Patient {patient} would have two diagnoses. Import all of a patient's samples.",
                patient=listed(both, 5),
            )
        )
    if 0 < samples["sample_type"].isna().sum() < len(samples):
        raise Refusal(tr("Only one of the workspace and the file gives sample types, so the sites cannot be matched."))


def without_patient(cohort: Cohort, patient: str) -> tuple[Cohort | None, str]:
    theirs = (cohort.samples["patient_id"] == patient).to_numpy()
    if not theirs.any():
        raise NoSuchPatient(
            tr('There is no patient "{patient}". IDs must match exactly, zeros included.', patient=patient)
        )
    erased = counted(int(theirs.sum()), "sample")
    if theirs.all():
        return None, erased
    return cohort.part(np.flatnonzero(~theirs).tolist()), erased
