"""Carrying the records that were typed on over to other imported data, after an import or an Undo."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.data.fields import FIELDS
from reprodesk.engine.microbiome.records import edits, updating
from reprodesk.engine.study import update_guards as guards
from reprodesk.engine.study.typed_entries import account_of_entries, for_the_entries_of, typed_on
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.engine.workspace.merging import Changes


def keeping_entries(held: Cohort, log: EditLog, new: Cohort | None) -> tuple[Cohort, list[Changes]]:
    """`new`, with the typed records that it lacks."""
    typed = typed_on(log)
    patients = sorted(set(map(edits.patient_of, typed)))
    ours = edits.rows_by_record(held, patients)
    if new is None:
        return held.part(sorted({row for record in typed for row in ours[record]})), []
    theirs = edits.rows_by_record(new, patients)
    lacking = sorted({row for record in typed - theirs.keys() for row in ours[record]})
    if held.numbered_by_row or new.numbered_by_row:
        for record in sorted(typed & theirs.keys()):
            if edits.is_patient(record) and not (held.is_nameless or new.is_nameless):
                continue  # her own ID is a real one
            with for_the_entries_of([edits.patient_of(record)]):
                _refuse_unless_same_samples(held, ours[record], new, theirs[record])
    result = new
    if lacking:
        kept = held.part(lacking)
        with for_the_entries_of(kept.patients):
            result = _with_kept(new, kept)
    with for_the_entries_of(patients):
        guards.refuse_simulated_with_real(held, new)
        updating.refuse_contradictions(edits.with_edits(result, log).samples)
    rows = edits.rows_by_record(result, patients)
    account = account_of_entries(
        log, FIELDS, lambda record, name: edits.value_at(result, rows[record], name), edits.name_of, len(lacking)
    )
    return result, account


def _refuse_unless_same_samples(held: Cohort, our_rows: list[int], new: Cohort, their_rows: list[int]) -> None:
    """An ID made from the order of rows proves nothing, so the abundances must."""
    ours = pd.DataFrame(held.shares[our_rows], columns=held.taxa)
    theirs = pd.DataFrame(new.shares[their_rows], columns=new.taxa)
    ours, theirs = ours.align(theirs, fill_value=0)
    if not np.allclose(ours, theirs, rtol=0, atol=1e-12):
        raise Refusal(tr("With no Sample IDs, it is not clear which of the new samples are hers."))


def _with_kept(new: Cohort, kept: Cohort) -> Cohort:
    moved = kept.samples.merge(new.samples, on="sample_id", suffixes=("", "_now"))
    if len(moved):
        sample, patient = moved.iloc[0][["sample_id", "patient_id_now"]]
        raise Refusal(tr('Sample "{sample}" would become one of patient "{patient}".', sample=sample, patient=patient))
    for name in ("sample_id", "patient_id"):
        guards.refuse_lost_zeros(FIELDS[name].label, kept.samples[name], new.samples[name])
    if kept.rank != new.rank:
        raise Refusal(tr("Her samples are not in the new data, whose taxa are summed to another rank."))
    # Where a kept sample joins a patient of the new data, that has the last word on her diagnosis.
    diagnoses = kept.samples["patient_id"].map(new.samples.groupby("patient_id")["diagnosis"].first())
    samples = kept.samples.assign(diagnosis=diagnoses.astype("str").fillna(kept.samples["diagnosis"]))
    return updating.updated(new, replace(kept, samples=samples))[0]
