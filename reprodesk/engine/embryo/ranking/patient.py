"""All of a patient's available embryos as one choice, whichever retrieval they came from."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.fields import Role
from reprodesk.engine.embryo.data.courses import are_latest, are_planned
from reprodesk.engine.embryo.data.fields import TRANSFER, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import as_text, column, holds, words_of
from reprodesk.engine.embryo.ranking.eligibility import NOT_KNOWN_FROZEN, Eligibility, needs_pgt_m


def with_what_is_left(patient: Record) -> tuple[Record, Flags]:
    """The record with a status for every embryo that is gone, and the retrievals that still have one to offer.

    An embryo of an earlier retrieval is there only if the record says that it is frozen.
    """
    embryos = patient.embryos
    retrieval = patient.retrieval_of_embryo
    status = words_of(embryos, "status")
    is_latest = are_latest(patient)[retrieval]
    has_had_a_transfer = np.isin(retrieval, patient.retrieval_of_transfer[patient.done])
    in_culture = holds(embryos, "status", "in culture")  # as written
    untold = pd.isna(status)
    doubtful = (untold | in_culture) & ~is_latest | (untold & has_had_a_transfer)
    status = np.where(patient.transfer_of_embryo >= 0, "transferred", np.where(doubtful, NOT_KNOWN_FROZEN, status))
    marked = replace(patient, embryos=embryos.assign(status=as_text(status)))
    return marked, np.isin(np.arange(len(patient.retrievals)), retrieval[~Eligibility(marked).excluded])


def on_offer(patient: Record, cycle_id: str) -> Record | None:
    """That retrieval with the others that have anything to offer, or None if no other has."""
    if len(patient.retrievals) == 1:
        return None
    marked, offering = with_what_is_left(patient)
    in_view = np.asarray(patient.cycle_ids == cycle_id)
    if not (offering & ~in_view).any():
        return None
    planned = are_planned(patient)
    has_a_plan = np.isin(np.arange(len(in_view)), patient.retrieval_of_transfer[planned])
    if (needed := needs_pgt_m(patient)).any():  # which a retrieval that is left out may be the only one to show
        planned_or_not = column(patient.retrievals, "pgt_m_planned").mask(needed, YES)
        marked = replace(marked, retrievals=patient.retrievals.assign(pgt_m_planned=planned_or_not))
    return replace(marked.of_retrievals(offering | in_view | has_a_plan), before_edits=patient.before_edits)


def as_one_choice(then: Record) -> Record:
    """Of a record as of its next transfer. Each embryo is named with its cycle, and all go to the one uterus."""
    embryos = then.embryos
    transfers = then.transfers
    of_the_uterus = [
        name
        for name, field in then.fields.items()
        if name in transfers and field.level == TRANSFER and field.role in (Role.FEATURE, Role.IDENTITY)
    ]
    dated_first = transfers.sort_values("transfer_date", kind="stable") if "transfer_date" in transfers else transfers
    shared = {name: _first(dated_first[name]) for name in of_the_uterus if name != "frozen_transfer"}
    return replace(
        then,
        embryos=embryos.assign(embryo_id=embryos["embryo_id"] + " (" + embryos["cycle_id"] + ")"),
        transfers=transfers.assign(
            **{name: pd.Series(value, transfers.index, transfers[name].dtype) for name, value in shared.items()}
        ),
    )


def _first(values: pd.Series) -> object:
    return next(iter(values.dropna()), np.nan)
