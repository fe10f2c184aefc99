"""A woman's course of treatment: which retrievals are hers, and the order of her transfers."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Ints, in_any_of_its_group
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, first_recorded, holds, words_of


def women_of(record: Record) -> Ints:
    """A number for each retrieval's woman. One with no patient ID stands for a woman of its own."""
    named = pd.factorize(words_of(record.retrievals, "patient_id"))[0]
    return np.where(named >= 0, named, named.max(initial=-1) + np.cumsum(named < 0))


def retrieval_dates(record: Record) -> np.ndarray:
    """A lab that gives a cycle only one date is taken to mean its retrieval."""
    return first_recorded(record.retrievals, "retrieval_date", "date")


def are_planned(record: Record) -> Flags:
    """The transfers that have a date, and have not taken place."""
    return ~record.done & any_recorded(record.transfers, ["transfer_date"])


def of_patient(record: Record, patient_id: str) -> Record:
    """Her retrievals or, in a lab with no patient IDs, the cycle of that name."""
    hers = holds(record.retrievals, "patient_id", patient_id)
    if not hers.any():
        hers = holds(record.retrievals, "cycle_id", patient_id) & ~any_recorded(record.retrievals, ["patient_id"])
    if not hers.any():
        message = tr(
            'There is no patient "{name}" in the data. IDs must match exactly, zeros included.', name=patient_id
        )
        raise Refusal(message)
    return record.of_retrievals(hers)


def are_latest(record: Record) -> Flags:
    """The retrievals that are their woman's last. IDs tell the time where a date is missing."""
    women = women_of(record)
    days = pd.factorize(retrieval_dates(record), sort=True)[0]
    order = np.lexsort((np.where(in_any_of_its_group(days < 0, women), 0, days), women))
    latest = np.zeros(len(order), bool)
    latest[order] = np.diff(women[order], append=-1) != 0
    return latest


def places_in_course(record: Record) -> Ints:
    """For each transfer, how many of hers took place before it. IDs tell the time where a date is missing."""
    women = women_of(record)[record.retrieval_of_transfer]
    days = pd.factorize(record.transfer_dates.to_numpy(object), sort=True)[0]
    by_id = in_any_of_its_group((days < 0) & record.done, women)
    order = np.lexsort((np.where(by_id, 0, days), ~record.done, women))
    places = np.empty(len(order), np.intp)
    places[order] = np.arange(len(order)) - np.searchsorted(women[order], women[order])
    return places
