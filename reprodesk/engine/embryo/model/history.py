"""What a woman's earlier transfers say of her next one."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.days import days_of
from reprodesk.engine.embryo.data.courses import retrieval_dates, women_of
from reprodesk.engine.embryo.data.outcomes import BIRTH, DAYS_TO_A_BIRTH, DAYS_TO_A_SCAN
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, numbers_of
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.transfer_chances import TransferChances
from reprodesk.engine.embryo.model.woman import FACTORS


def history_of(model: Model, whole: Record, cycle_ids: pd.Index, in_view: Floats) -> Floats | None:
    """For each of those cycles, the log of the chance of her earlier outcomes under each value of her factor.

    `in_view` has the key of the transfer that each cycle is seen as of. Where that one has not taken place, all of
    hers count. None if there is nothing to go by.
    """
    women = women_of(whole)
    wanted = women[whole.cycle_ids.get_indexer(cycle_ids)]
    rows = np.flatnonzero(whole.done & np.isin(women[whole.retrieval_of_transfer], wanted))
    viewed = pd.Index(numbers_of(whole.transfers, KEY)[rows]).get_indexer(in_view)
    may_be_earlier = whole.outcomes.known(model.rung)[rows]
    if not model.fit.spread or not may_be_earlier.any() or (len(rows) == 1 and (viewed == 0).all()):
        return None
    chances = TransferChances.of(model, whole, rows)
    of_all = np.zeros((women.max() + 1, chances.log_evidence.shape[1]))
    np.add.at(of_all, chances.women, chances.log_evidence)
    return np.where((viewed >= 0)[:, None], chances.log_evidence_before[viewed], of_all[wanted])


def history_before_retrievals(model: Model, record: Record) -> Floats:
    """The same for every retrieval, from only the outcomes of her other cycles that were known on its day."""
    women = women_of(record)
    found = np.zeros((len(record.retrievals), len(FACTORS)))
    came_back = np.bincount(women)[women] > 1
    rows = np.flatnonzero(record.done & came_back[record.retrieval_of_transfer])
    if not (model.fit.spread and len(rows)):
        return found
    chances = TransferChances.of(model, record, rows)
    wait = DAYS_TO_A_BIRTH if model.rung == BIRTH else DAYS_TO_A_SCAN
    known_on = days_of(record.transfer_dates)[rows] + wait
    days = days_of(retrieval_dates(record))
    transfers = pd.DataFrame({"woman": chances.women, "known_on": known_on}).reset_index(names="transfer")
    pairs = pd.DataFrame({"woman": women, "day": days}).reset_index(names="retrieval").merge(transfers, on="woman")
    pairs = pairs[pairs["known_on"] <= pairs["day"]]
    np.add.at(found, pairs["retrieval"].to_numpy(), chances.log_evidence[pairs["transfer"].to_numpy()])
    return found


def history_so_far(model: Model, patient: Record) -> Floats:
    """The same for one woman, from all her transfers."""
    rows = np.flatnonzero(patient.done)
    if not (model.fit.spread and len(rows)):
        return np.zeros(len(FACTORS))
    return TransferChances.of(model, patient, rows).log_evidence.sum(axis=0)
