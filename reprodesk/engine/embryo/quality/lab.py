"""The record as plain arrays: when each thing happened, to whom, and what can be known of it by now."""

import datetime as dt
from dataclasses import replace
from functools import cached_property

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, or_else
from reprodesk.engine.core.days import day_of, days_of
from reprodesk.engine.embryo.data.courses import retrieval_dates
from reprodesk.engine.embryo.data.fates import (
    BLASTOCYST_DAY,
    DAYS_OF_CULTURE,
    Fates,
    days_to_transfer,
    frozen_transfers,
)
from reprodesk.engine.embryo.data.features import are_donated, egg_ages
from reprodesk.engine.embryo.data.fields import BLASTOCYST, CLEAVAGE, EGG_FREEZING, NO, YES
from reprodesk.engine.embryo.data.oocytes import developed
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of, words_of
from reprodesk.engine.embryo.quality.tally import Tally

LAST_CLEAVAGE_DAY = 3
_EMBRYO_DATES = ("freezing_date", "warming_date", "biopsy_date", "discard_date")


class Lab:
    """A record as of one day, in the arrays that the indicators share. They are by retrieval, unless one says not."""

    def __init__(self, record: Record, today: dt.date) -> None:
        self.record = record
        self.today = day_of(today)
        self.size = len(record.retrievals)
        self.fates = Fates(record.embryos)
        self.retrieval_day = days_of(retrieval_dates(record))
        self.transfer_day = days_of(record.transfer_dates.to_numpy(object))

    def count(self, name: str) -> Floats:
        return numbers_of(self.record.retrievals, name)

    def embryos_with(self, flags: Flags) -> Floats:
        """How many of each retrieval's."""
        return np.bincount(self.record.retrieval_of_embryo, flags, self.size).astype(float)

    def transferred_with(self, flags: Flags) -> Floats:
        """How many of each transfer's embryos."""
        return np.bincount(self.record.transfer_of_embryo + 1, flags, len(self.record.transfers) + 1)[1:].astype(float)

    def of_its_transfer(self, values: Floats) -> Floats:
        """For each embryo, with NaN if it has none."""
        return np.append(values, np.nan)[self.record.transfer_of_embryo]

    def embryo_days(self, name: str) -> Floats:
        return days_of(words_of(self.record.embryos, name))

    @cached_property
    def last_day(self) -> float:
        """Of the latest thing that has happened. An old export knows nothing after it."""
        days = np.concatenate(
            [self.retrieval_day, self.transfer_day[self.record.done], *map(self.embryo_days, _EMBRYO_DATES)]
        )
        past = days[days <= self.today]
        return float(past.max()) if len(past) else self.today

    def not_due(self, day: Floats, wait: int, blank: Flags, took_full_time: Flags) -> Flags:
        """The cases that are too recent to count, even those that have already failed.

        The record may have been written up after its last date. So cases since then count if none is blank, or as
        far as the last result before a blank that could not have been known early.
        """
        recent = day + wait > self.last_day
        first_blank = np.min(day[recent & blank], initial=np.inf)
        written_up_to = np.max(day[recent & took_full_time & (day < first_blank)], initial=-np.inf)
        return (day + wait > self.today) | (recent & (day > written_up_to) & np.isfinite(first_blank))

    def by_retrieval(self, events: Floats, cases: Floats, wait: int, lopsided: Flags | None = None) -> Tally:
        """Of those with any cases, or an unknown number. The result is due `wait` days after the retrieval."""
        applies = cases != 0
        blank = np.isnan(events + cases) & applies
        not_due = self.not_due(self.retrieval_day, wait, blank, ~blank & applies)
        lopsided = np.zeros(self.size, bool) if lopsided is None else lopsided & blank & ~not_due
        impossible = events > cases  # one of the two is wrong, so neither is used
        events = np.where(impossible, np.nan, events)
        each = replace(self.each_retrieval, events=events, cases=cases, not_due=not_due, lopsided=lopsided)
        return each.part(applies)

    def unplaced(self, retrievals: Flags, field: str, wait: int) -> Tally:
        """Those that an indicator may apply to, which only that field could tell."""
        unknown = np.full(self.size, np.nan)
        each = replace(self.each_retrieval, cases=unknown, not_due=self.retrieval_day + wait > self.today)
        return each.in_doubt(retrievals, field).part(retrievals)

    @cached_property
    def each_retrieval(self) -> Tally:
        return Tally.of_each(np.arange(self.size), np.full(self.size, -1), self.retrieval_day)

    @cached_property
    def none_inseminated(self) -> Flags:
        """The retrievals with no oocytes, and the egg freezes. They have no fertilisation or culture to record."""
        rows = self.record.embryos
        went_on = any_recorded(rows, ["pronuclei", "fertilisation"]) | developed(rows)
        frozen = self.embryos_with(holds(rows, "status", "frozen") & holds(rows, "maturity", "MII"))
        said = (self.technique == EGG_FREEZING) | (frozen > 0)
        for name in ("oocytes", "mature_oocytes", "inseminated"):
            said |= self.count(name) == 0
        contradicted = (
            (self.count("inseminated") > 0) | (self.count("fertilised") > 0) | (self.embryos_with(went_on) > 0)
        )
        return said & ~contradicted

    @cached_property
    def donated(self) -> Flags:
        return are_donated(self.record.retrievals)

    @cached_property
    def egg_age(self) -> Floats:
        return egg_ages(self.record.retrievals)

    @cached_property
    def pgt_planned(self) -> Flags:
        retrievals = self.record.retrievals
        return holds(retrievals, "pgt_planned", YES) | holds(retrievals, "pgt_m_planned", YES)

    @cached_property
    def with_pgt(self) -> Flags:
        return self.pgt_planned | (self.embryos_with(self.fates.biopsied) > 0)

    @cached_property
    def technique(self) -> np.ndarray:
        """Of each retrieval: ICSI, IVF, mixed, egg freezing, or "" where it is not stated."""
        record = self.record
        said = {}
        for word in ("ICSI", "IVF", "mixed", EGG_FREEZING):
            of_transfers = np.bincount(
                record.retrieval_of_transfer, holds(record.transfers, "technique", word), self.size
            )
            of_parts = self.embryos_with(holds(record.embryos, "technique", word)) + of_transfers
            said[word] = holds(record.retrievals, "technique", word) | (of_parts > 0)
        said["mixed"] |= said["ICSI"] & said["IVF"]
        words = ["mixed", "ICSI", "IVF", EGG_FREEZING]
        return np.select([said[word] for word in words], words, "")

    @cached_property
    def frozen(self) -> Flags:
        """Of each transfer."""
        return frozen_transfers(self.record)

    @cached_property
    def fresh(self) -> Flags:
        """Of each transfer. One with no sign of either kind is neither fresh nor frozen."""
        said = holds(self.record.transfers, "frozen_transfer", NO)
        return ~self.frozen & (said | (days_to_transfer(self.record) <= DAYS_OF_CULTURE))

    @cached_property
    def known_day_at_transfer(self) -> Floats:
        """Each transfer's day of development: as written, or else by its dates."""
        record = self.record
        sent = record.transfer_of_embryo >= 0
        latest = np.full(len(record.transfers), np.nan)
        np.fmax.at(latest, record.transfer_of_embryo[sent], numbers_of(record.embryos, "day")[sent])
        day = or_else(latest, numbers_of(record.transfers, "day"))
        day = or_else(day, np.where(self.fresh, days_to_transfer(record), np.nan))
        return or_else(day, self.count("day")[record.retrieval_of_transfer])

    @cached_property
    def day_at_transfer(self) -> Floats:
        """Where it is not known, the usual day of its embryos' stage."""
        embryos = self.record.embryos
        late = self.transferred_with(any_recorded(embryos, [*BLASTOCYST, "gardner", "tb"])) > 0
        early = self.transferred_with(any_recorded(embryos, CLEAVAGE)) > 0
        usual_day = np.select([late, early], [BLASTOCYST_DAY, LAST_CLEAVAGE_DAY], np.nan)
        return or_else(self.known_day_at_transfer, usual_day)
