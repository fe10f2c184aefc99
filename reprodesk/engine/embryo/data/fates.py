"""What became of each embryo, and which transfers were of frozen ones. Lab quality and the forecasts count by these."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.days import days_of
from reprodesk.engine.embryo.data.fields import LOST_AT_WARMING, NO, YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of, words_of

BLASTOCYST_DAY = 5
DAYS_OF_CULTURE = 7
_IN_CULTURE = "in culture"  # as written


class Fates:
    """What is known to have been done with each row of the embryos' table. Several may hold of one embryo."""

    def __init__(self, rows: pd.DataFrame) -> None:
        self.in_culture = holds(rows, "status", _IN_CULTURE)
        self.transferred = holds(rows, "transferred", YES) | holds(rows, "status", "transferred")
        self.frozen = holds(rows, "status", "frozen", LOST_AT_WARMING)
        self.frozen |= any_recorded(rows, ["freezing_date", "warming_date", "stored_at"])
        self.biopsied = holds(rows, "biopsied", YES) | any_recorded(rows, ["biopsy_date"])
        for test in ("pgt", "pgt_m"):
            self.biopsied |= any_recorded(rows, [test]) & ~holds(rows, test, "untested")
        self.arrested = holds(rows, "status", "arrested") | holds(rows, "arrested", YES)
        self.given_up = self.arrested | holds(rows, "status", "discarded") | any_recorded(rows, ["discard_date"])
        # Whatever its test then said. Some labs also test the embryos that arrested, which were of no use.
        self.usable = self.transferred | self.frozen | (self.biopsied & ~self.arrested)


def days_to_transfer(record: Record) -> Floats:
    """For each transfer, from its retrieval, where both have dates of their own."""
    retrieved = days_of(words_of(record.retrievals, "retrieval_date"))[record.retrieval_of_transfer]
    gap = days_of(words_of(record.transfers, "transfer_date")) - retrieved
    return np.where(gap > 0, gap, np.nan)


def frozen_transfers(record: Record) -> Flags:
    """As the lab says, or else by a warming or by a date too late for a fresh transfer."""
    transfers = record.transfers
    of_warmed_embryos = record.transfer_of_embryo[any_recorded(record.embryos, ["warming_date"])]
    warmed = np.isin(np.arange(len(transfers)), of_warmed_embryos) | (numbers_of(transfers, "embryos_warmed") > 0)
    inferred = warmed | (days_to_transfer(record) > DAYS_OF_CULTURE)
    return holds(transfers, "frozen_transfer", YES) | (inferred & ~holds(transfers, "frozen_transfer", NO))
