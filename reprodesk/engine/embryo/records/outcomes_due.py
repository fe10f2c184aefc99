"""Which outcome each transfer waits for, and from which day it can be known."""

import datetime as dt
from enum import IntEnum
from functools import cached_property

import numpy as np
import numpy.typing as npt
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.days import day_of, days_of
from reprodesk.engine.embryo.data.courses import retrieval_dates
from reprodesk.engine.embryo.data.fates import BLASTOCYST_DAY
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.outcomes import DAYS_OF_GRACE, DAYS_UNTIL_EXPECTED
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column, holds

DAYS_CHASED = 180  # after which an outcome that never came is left open, and no longer counts as due
_ENOUGH_TO_TELL = 10
_LEAST_SHARE_FOLLOWED = 0.2


class Standing(IntEnum):
    """Where a transfer's outcome stands, in the order of a list of work."""

    DUE = 0
    CONTRADICTORY = 1
    TO_COME = 2
    LEFT_OPEN = 3  # long past, or with no date
    SETTLED = 4


def days_from(today: dt.date, dates: npt.ArrayLike) -> Floats:
    """Negative for the past, and NaN for a blank."""
    return days_of(dates) - day_of(today)


class Schedule:
    """When each transfer's next outcome is due. Each array has a value for every transfer of the record."""

    def __init__(self, record: Record, today: dt.date) -> None:
        self.record = record
        self.today = today
        self.days_since_fertilisation = _days_since_fertilisation(record, today)
        is_known = ~np.isnan(record.outcomes.reached)
        is_passed_by = np.logical_or.accumulate(is_known[:, ::-1], axis=1)[:, ::-1]
        wanted = ~is_passed_by & self._rungs_followed()
        self.rung: Ints = wanted.argmax(axis=1)  # the one that is awaited, unless it is settled
        self.days_late: Floats = self.days_since_fertilisation - DAYS_UNTIL_EXPECTED[self.rung]
        tests = {
            Standing.CONTRADICTORY: record.outcomes.contradictory & record.done,
            Standing.SETTLED: ~wanted.any(axis=1) | ~record.done,
            Standing.TO_COME: self.days_late < 0,
            Standing.DUE: self.days_late <= DAYS_CHASED,
        }
        self.standing: Ints = np.select(list(tests.values()), list(tests), Standing.LEFT_OPEN)
        self.overdue: Flags = (self.standing == Standing.DUE) & (self.days_late > DAYS_OF_GRACE[self.rung])

    def _rungs_followed(self) -> Flags:
        """Every rung, except one that the lab's history shows it seldom to write down."""
        outcomes = self.record.outcomes
        followed = np.ones(len(DAYS_UNTIL_EXPECTED), bool)
        for rung, due in enumerate(DAYS_UNTIL_EXPECTED):
            too_soon = self.days_since_fertilisation <= due + DAYS_OF_GRACE[rung]
            could_be_written = outcomes.begun & ~outcomes.contradictory & ~outcomes.implied(rung) & ~too_soon
            written = outcomes.known(rung)[could_be_written]
            followed[rung] = len(written) < _ENOUGH_TO_TELL or written.mean() >= _LEAST_SHARE_FOLLOWED
        return followed

    @cached_property
    def order(self) -> Ints:
        """The transfers that took place: those due, by rung and the longest wait; those to come; then the latest."""
        is_due = self.standing == Standing.DUE
        is_to_come = self.standing == Standing.TO_COME
        time = np.where(is_due | is_to_come, -self.days_late, self.days_since_fertilisation)
        rows = np.lexsort((time, self.rung * is_due, self.standing))
        return rows[self.record.done[rows]]

    def rows(self, standing: Standing) -> Ints:
        return self.order[self.standing[self.order] == standing]

    def due_on(self, row: int) -> dt.date:
        """Of a transfer that has a date."""
        return self.today - dt.timedelta(self.days_late[row])


def _days_since_fertilisation(record: Record, today: dt.date) -> Floats:
    """As if the embryo had never been frozen, which is how its pregnancy is dated."""
    since_transfer = -days_from(today, column(record.transfers, "transfer_date"))
    since_retrieval = -days_from(today, retrieval_dates(record))[record.retrieval_of_transfer]
    may_be_fresh = record.is_first_transfer & ~holds(record.transfers, "frozen_transfer", YES)
    undated = np.where(may_be_fresh, since_retrieval, np.nan)
    return np.where(np.isnan(since_transfer), undated, since_transfer + _day_of_development(record))


def _day_of_development(record: Record) -> Floats:
    """A slower blastocyst is transferred to the same uterus as one of day 5, so its pregnancy is dated alike."""
    of_its_cycle = column(record.retrievals, "day").to_numpy()[record.retrieval_of_transfer]
    of_embryos = np.full(len(record.transfers), np.nan)
    sent = record.transfer_of_embryo >= 0
    np.fmax.at(of_embryos, record.transfer_of_embryo[sent], column(record.embryos, "day").to_numpy()[sent])
    day = pd.Series(of_embryos).fillna(column(record.transfers, "day")).fillna(pd.Series(of_its_cycle))
    return np.fmin(day.to_numpy(), BLASTOCYST_DAY)
