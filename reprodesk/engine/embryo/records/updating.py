"""Changing a cohort: a newer export, or a patient's erasure."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed, loosely
from reprodesk.engine.embryo.data.cohort import EMBRYO_KEY, OF_RETRIEVAL, Cohort, column
from reprodesk.engine.embryo.data.fields import BLASTOCYST, EXCLUDING, YES
from reprodesk.engine.embryo.records.entries import conflicts, with_entries
from reprodesk.engine.workspace.merging import Changes, update

_TRANSFER_KEY = ["cycle_id", "transfer_id"]
_MADE_UP_IDS = {"first": "(earlier)", "last": "later"}  # which sort before and after usual ones


def updated(old: Cohort, new: Cohort) -> tuple[Cohort, list[Changes]]:
    if old.numbered_by_row or new.numbered_by_row:
        raise Refusal(tr("Rows without a Cycle ID cannot be matched with those of another file."))
    if old.simulated != new.simulated:
        raise Refusal(tr("Real data cannot be added to simulated data."))
    for field in new.own_fields:
        if old.fields.get(field.name, field) != field:
            raise Refusal(
                tr('"{name}" is not the same kind of column as the one already in the workspace.', name=field.name)
            )
    imported, entries = old.by_hand or (old, {})
    merged, changes = _merged(imported, new)
    _refuse_lost_zeros(old, new)
    _refuse_contradictions(merged)
    return with_entries(merged, entries), [*changes, *conflicts(merged, entries, set(new.last_rows.index))]


def _merged(old: Cohort, new: Cohort) -> tuple[Cohort, list[Changes]]:
    fields = old.fields | new.fields
    (old_cycles, old_embryos), (new_cycles, new_embryos) = (
        _named_alike(old, new, "first"),
        _named_alike(new, old, "last"),
    )
    # A file of later transfers alone does not undo the earlier ones, nor make their embryos available again.
    covered = pd.MultiIndex.from_frame(old_embryos[_TRANSFER_KEY]).isin(
        pd.MultiIndex.from_frame(new_cycles[_TRANSFER_KEY])
    )
    earlier = old_embryos.loc[
        (old_embryos["transferred"] == YES) & ~covered, [*EMBRYO_KEY, "transferred", "transfer_id"]
    ]
    new_embryos = new_embryos.set_index(EMBRYO_KEY)
    new_embryos.update(earlier.set_index(EMBRYO_KEY))
    for name in EXCLUDING.keys() & set(new_embryos) & set(old_embryos):  # nor does a blank lift a bar
        barred = old_embryos[old_embryos[name].isin([*EXCLUDING[name], "mosaic"])].set_index(EMBRYO_KEY)[[name]]
        new_embryos.update(barred, overwrite=False)

    cycles, of_cycles = update(old_cycles, new_cycles, _TRANSFER_KEY, "cycle", fields, [("pregnant", "n_implanted")])
    groups = [("gardner", *BLASTOCYST)]
    sides = (
        frame.assign(transfer_id=frame["transfer_id"].replace("", None))
        for frame in (old_embryos, new_embryos.reset_index())
    )
    embryos, of_embryos = update(next(sides), next(sides), EMBRYO_KEY, "embryo", fields, groups)
    record, joint = of_cycles.cells.columns[0], f", {tr('transfer')} "
    of_cycles.cells[record] = [each.removesuffix(" #").replace(" #", joint) for each in of_cycles.cells[record]]
    several = cycles["cycle_id"].duplicated(keep=False)
    for name in [name for name in cycles if name in OF_RETRIEVAL] if several.any() else ():
        latest = pd.concat([new_cycles, old_cycles]).groupby("cycle_id")[name].first()
        cycles[name] = cycles[name].mask(several, cycles["cycle_id"].map(latest))
    cycles["transfer_id"] = cycles["transfer_id"].replace("", None)
    merged = Cohort.of(cycles, embryos, {*old.own_fields, *new.own_fields}, old.simulated)
    return merged, [of_cycles, of_embryos] if len(embryos) else [of_cycles]


def _named_alike(cohort: Cohort, other: Cohort, otherwise: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A transfer with no ID takes that of the other's that shares an embryo with it.

    If either does not list its embryos, it takes the other's first or last. Otherwise it is a different transfer.
    """
    cycles, ids = cohort.cycles, column(cohort.cycles, "transfer_id")
    if "transfer_id" in other.cycles:
        sent, theirs = (each.embryos_with_cycles()[each.embryos["transferred"] == YES] for each in (cohort, other))
        sharing = (
            theirs[[*EMBRYO_KEY, "transfer_id"]].merge(sent[EMBRYO_KEY]).groupby("cycle_id")["transfer_id"].first()
        )
        nearest = other.cycles.groupby("cycle_id")["transfer_id"].agg(otherwise)
        nearest = nearest.mask(
            nearest.index.isin(sent["cycle_id"]) & nearest.index.isin(theirs["cycle_id"]) & nearest.notna(),
            _MADE_UP_IDS[otherwise],
        )
        for guess in (sharing, nearest):
            ids = ids.fillna(cycles["cycle_id"].map(guess).astype("str"))
    ids = ids.fillna("").astype("str")
    of_embryo = ids.iloc[cohort.cycle_of_embryo].set_axis(cohort.embryos.index)
    return cycles.assign(transfer_id=ids), cohort.embryos.assign(
        transfer_id=of_embryo.where(cohort.embryos["transferred"] == YES, "")
    )


def _refuse_lost_zeros(whole: Cohort, new: Cohort) -> None:
    """Excel turns 00017 into 17 when a CSV passes through it. Adding those would double every cycle."""
    for keys, old in ((["cycle_id"], whole), (EMBRYO_KEY, whole.imported)):  # a typed embryo can be renamed
        known, given = ((c.embryos if len(keys) > 1 else c.cycles)[keys].drop_duplicates() for c in (old, new))
        changed = known.merge(given, how="outer", indicator=True).query("_merge != 'both'")
        plain = changed.assign(plain=changed[keys[-1]].map(loosely))
        sides = (plain[plain["_merge"] == side] for side in ("left_only", "right_only"))
        alike = next(sides).merge(next(sides), on=[*keys[:-1], "plain"])
        if len(alike):
            was, now = alike.iloc[0][[f"{keys[-1]}_x", f"{keys[-1]}_y"]]
            raise Refusal(
                tr(
                    'The {label} "{now}" in the file and "{was}" in the workspace differ only in capitals or leading '
                    "zeros ({count:,} in all). Export the IDs as before.",
                    label=old.fields[keys[-1]].label,
                    now=now,
                    was=was,
                    count=len(alike),
                )
            )


def _refuse_contradictions(cohort: Cohort) -> None:
    cycles, sent = cohort.cycles, cohort.cycles["n_transferred"].fillna(0)
    marked = np.bincount(cohort.cycle_of_embryo, cohort.embryos["transferred"] == YES, len(cycles))
    if len(wrong := cycles.loc[(marked > sent) | (cycles["n_implanted"] > sent), "cycle_id"]):
        raise Refusal(
            tr(
                "The file gives fewer embryos transferred than the workspace has marked or implanted, in cycle "
                "{ids}. Import those cycles with all their embryos.",
                ids=listed(wrong, most=5),
            )
        )


def cycles_of_patient(cohort: Cohort, patient: str) -> set[str]:
    """A cycle with no patient ID stands for its patient."""
    cycles = pd.concat([cohort.cycles, cohort.imported.cycles]).filter(["cycle_id", "patient_id"])
    named = column(cohort.cycles, "patient_id")[cohort.cycles["cycle_id"] == patient].dropna().tolist()
    theirs = set(cycles.loc[column(cycles, "patient_id") == patient, "cycle_id"])
    if not theirs and (named or patient not in cohort.last_rows.index):
        hint = " " + tr('That is a cycle of patient "{name}".', name=named[0]) if named else ""
        raise Refusal(tr('There is no patient "{name}". IDs must match exactly, zeros included.', name=patient) + hint)
    return theirs or {patient}


def without_patient(cohort: Cohort, patient: str) -> tuple[Cohort | None, str]:
    """What remains of the imported data, with no entries applied."""
    theirs, imported = cycles_of_patient(cohort, patient), cohort.imported
    embryos = cohort.embryos["cycle_id"].isin(theirs).sum()
    erased = listed([counted(len(theirs), "cycle"), counted(embryos, "embryo")])
    rest = imported.part(~imported.cycles["cycle_id"].isin(theirs).to_numpy())
    if rest.cycles.empty:
        return None, erased
    return Cohort.of(rest.cycles, rest.embryos, rest.own_fields, rest.simulated, rest.numbered_by_row), erased
