"""What a woman's earlier transfers say of her next one."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.embryo.data.courses import women_of
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, numbers_of
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.transfer_chances import TransferChances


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
