"""A woman's latest transfer, where the record does not say how it ended. No figure for her is about that one."""

import datetime as dt
from typing import NamedTuple

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.data.courses import places_in_course, women_of
from reprodesk.engine.embryo.data.outcomes import DAYS_TO_A_BIRTH
from reprodesk.engine.embryo.data.record import Record

_UNKNOWN = ("", "contradictory")
_PREGNANT = ("positive", "clinical", "ongoing")


class UnderWay(NamedTuple):
    row: int  # among the record's transfers
    is_pregnancy: bool  # otherwise it has no outcome yet
    date: str  # empty if it has none

    def may_be_pregnant(self, today: dt.date) -> bool:
        is_long_past = bool(self.date) and (today - dt.date.fromisoformat(self.date[:10])).days > DAYS_TO_A_BIRTH
        return self.is_pregnancy and not is_long_past

    @property
    def when(self) -> str:
        """To follow the word "transfer"."""
        return " (" + date_text(self.date) + ")" if self.date else ""

    @property
    def caution(self) -> str:
        if self.is_pregnancy:
            return tr(
                "Her latest transfer{when} is a pregnancy with no end recorded. The figures are for a later transfer, "
                "and say nothing of this pregnancy.",
                when=self.when,
            )
        return tr(
            "Her latest transfer{when} has no outcome yet. The figures are for a later transfer, and say nothing of "
            "this one.",
            when=self.when,
        )


def transfers_under_way(record: Record) -> dict[int, UnderWay]:
    """By the woman's number in `women_of`."""
    women = women_of(record)[record.retrieval_of_transfer]
    had = np.bincount(women, record.done)
    is_latest = record.done & (places_in_course(record) == had[women] - 1)
    stages = record.outcomes.stages
    dates = record.transfer_dates.to_numpy(object)
    return {
        int(women[row]): UnderWay(row, stages[row] in _PREGNANT, "" if pd.isna(dates[row]) else dates[row])
        for row in np.flatnonzero(is_latest & np.isin(stages, [*_UNKNOWN, *_PREGNANT])).tolist()
    }
