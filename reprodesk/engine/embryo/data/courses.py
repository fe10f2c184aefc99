"""A woman's course of treatment: which retrievals are hers, and the order of her transfers."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Ints, in_any_of_its_group
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import words_of


def women_of(record: Record) -> Ints:
    """A number for each retrieval's woman. One with no patient ID stands for a woman of its own."""
    named = pd.factorize(words_of(record.retrievals, "patient_id"))[0]
    return np.where(named >= 0, named, named.max(initial=-1) + np.cumsum(named < 0))


def places_in_course(record: Record) -> Ints:
    """For each transfer, how many of hers took place before it. IDs tell the time where a date is missing."""
    women = women_of(record)[record.retrieval_of_transfer]
    days = pd.factorize(record.transfer_dates.to_numpy(object), sort=True)[0]
    by_id = in_any_of_its_group((days < 0) & record.done, women)
    order = np.lexsort((np.where(by_id, 0, days), ~record.done, women))
    places = np.empty(len(order), np.intp)
    places[order] = np.arange(len(order)) - np.searchsorted(women[order], women[order])
    return places
