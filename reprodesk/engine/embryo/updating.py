"""Changing a cohort: a newer export, or a patient's erasure."""

from reprodesk.engine.embryo.cohort import EMBRYO_KEY, Cohort, column
from reprodesk.engine.embryo.fields import BLASTOCYST, YES
from reprodesk.engine.errors import Refusal
from reprodesk.engine.text import counted, listed
from reprodesk.engine.workspace.merging import Changes, update


def updated(old: Cohort, new: Cohort) -> tuple[Cohort, list[Changes]]:
    if old.numbered_by_row or new.numbered_by_row:
        raise Refusal("Rows without a Cycle ID cannot be matched with those of another file.")
    if old.simulated != new.simulated:
        raise Refusal("Real data cannot be added to simulated data.")
    for field in new.own_fields:
        if old.fields.get(field.name, field) != field:
            raise Refusal(f'"{field.name}" is not the same kind of column as the one already in the workspace.')
    _refuse_lost_zeros(old, new)
    fields = old.fields | new.fields
    cycles, of_cycles = update(old.cycles, new.cycles, ["cycle_id"], "cycle", fields, [("pregnant", "n_implanted")])
    embryos, of_embryos = update(old.embryos, new.embryos, EMBRYO_KEY, "embryo", fields, [("gardner", *BLASTOCYST)])
    merged = Cohort.of(cycles, embryos, {*old.own_fields, *new.own_fields}, old.simulated)
    _refuse_contradictions(merged)
    return merged, [of_cycles, of_embryos] if len(embryos) else [of_cycles]


def _refuse_lost_zeros(old: Cohort, new: Cohort) -> None:
    """Excel turns 00017 into 17 when a CSV passes through it. Adding those would double every cycle."""
    for keys in (["cycle_id"], EMBRYO_KEY):
        known, given = ((c.embryos if len(keys) > 1 else c.cycles)[keys] for c in (old, new))
        changed = known.merge(given, how="outer", indicator=True).query("_merge != 'both'")
        plain = changed.assign(plain=changed[keys[-1]].str.lower().str.lstrip("0"))
        sides = (plain[plain["_merge"] == side] for side in ("left_only", "right_only"))
        alike = next(sides).merge(next(sides), on=[*keys[:-1], "plain"])
        if len(alike):
            was, now = alike.iloc[0][[f"{keys[-1]}_x", f"{keys[-1]}_y"]]
            raise Refusal(
                f'The {old.fields[keys[-1]].label} "{now}" in the file and "{was}" in the workspace differ only in '
                f"capitals or leading zeros ({len(alike):,} in all). Export the IDs as before."
            )


def _refuse_contradictions(cohort: Cohort) -> None:
    cycles, embryos = cohort.cycles.set_index("cycle_id"), cohort.embryos
    marked = embryos.loc[embryos["transferred"] == YES, "cycle_id"].value_counts().reindex(cycles.index)
    sent = cycles["n_transferred"].fillna(0)
    if len(wrong := cycles.index[(marked > sent) | (cycles["n_implanted"] > sent)]):
        raise Refusal(
            f"The file gives fewer embryos transferred than the workspace has marked or implanted, in cycle "
            f"{listed(wrong, most=5)}. Import those cycles with all their embryos."
        )


def without_patient(cohort: Cohort, patient: str) -> tuple[Cohort | None, str]:
    """A cycle with no patient ID stands for its patient."""
    owner = column(cohort.cycles, "patient_id").fillna(cohort.cycles["cycle_id"])
    theirs = (owner == patient).to_numpy()
    if not theirs.any():
        named = owner[cohort.cycles["cycle_id"] == patient].tolist()
        hint = f' That is a cycle of patient "{named[0]}".' if named else ""
        raise Refusal(f'There is no patient "{patient}". IDs must match exactly, zeros included.{hint}')
    their_embryos = theirs[cohort.cycle_of_embryo]
    erased = f"{counted(theirs.sum(), 'cycle')} and {counted(their_embryos.sum(), 'embryo')}"
    if theirs.all():
        return None, erased
    cycles, embryos = cohort.cycles[~theirs], cohort.embryos[~their_embryos]
    return Cohort.of(cycles, embryos, cohort.own_fields, cohort.simulated, cohort.numbered_by_row), erased
