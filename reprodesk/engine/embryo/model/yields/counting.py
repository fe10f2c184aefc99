"""What each retrieval of a record yielded. A count that the record does not settle is NaN, and never 0."""

from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints, or_else
from reprodesk.engine.core.days import days_of
from reprodesk.engine.core.fields import band_of
from reprodesk.engine.embryo.data.courses import retrieval_dates
from reprodesk.engine.embryo.data.fates import BLASTOCYST_DAY, DAYS_OF_CULTURE, Fates, frozen_transfers
from reprodesk.engine.embryo.data.fields import BLASTOCYST, NO, YES
from reprodesk.engine.embryo.data.gardner import MORULA
from reprodesk.engine.embryo.data.oocytes import developed, immature, is_embryo
from reprodesk.engine.embryo.data.pgt import NO_RESULT
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of, words_of

_HABITUAL = 0.1  # a lab lists a kind of row if this share of a year's retrievals have one
_FEW_OOCYTES = 2  # so few may all have been immature
_ENOUGH_RESULTS = 20
_LEAST_ANEUPLOID = 0.05


def share_in_group(flags: Flags, among: Flags, groups: Ints) -> Floats:
    """For each row, the share that is flagged `among` the rows of its group; 0 if there are none."""
    return (np.bincount(groups, flags & among) / np.maximum(np.bincount(groups, among), 1))[groups]


class _Rows(Fates):
    """Each embryo's fate, with its test and its stage as the counts need them."""

    def __init__(self, rows: pd.DataFrame) -> None:
        super().__init__(rows)
        self.embryo = is_embryo(rows)
        self.undecided = self.embryo & ~self.usable & ~self.given_up
        self.growing = self.undecided & self.in_culture

        self.euploid = holds(rows, "pgt", "euploid") & ~self.arrested
        self.aneuploid = holds(rows, "pgt", "aneuploid") & ~self.arrested
        mosaic = holds(rows, "pgt", "mosaic") & ~self.arrested
        inconclusive = holds(rows, "pgt", NO_RESULT) & ~self.arrested
        self.has_result = self.euploid | self.aneuploid | mosaic | inconclusive
        self.set_aside = self.aneuploid | (mosaic & self.given_up)
        self.awaits_result = holds(rows, "pgt", "pending")

        never_checked = np.isnan(numbers_of(rows, "pronuclei")) & ~developed(rows)
        self.frozen_oocyte = self.frozen & any_recorded(rows, ["maturity"]) & never_checked

        day = numbers_of(rows, "day")
        self.late = day >= BLASTOCYST_DAY
        self.early = day < BLASTOCYST_DAY
        seen = any_recorded(rows, [*BLASTOCYST, "tb"]) | (self.late & self.usable)
        self.blastocyst = seen & ~holds(rows, "gardner", MORULA)


def are_usable(embryos: pd.DataFrame) -> Flags:
    return Fates(embryos).usable


class Counting:
    """The oocytes, blastocysts, usable and euploid embryos of a record, as arrays with a value for each retrieval."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._fates = _Rows(record.embryos)
        self._size = len(record.retrievals)
        self.days = days_of(retrieval_dates(record))
        self._rows = self._count(np.ones(len(record.embryos), bool))
        self._had_transfer = np.bincount(record.retrieval_of_transfer, record.done, self._size) > 0

    @cached_property
    def oocytes(self) -> Floats:
        from_the_oocyte_on = self._is_a_habit(self._any(immature(self._record.embryos))) & (self._rows > 0)
        found = or_else(self._stated("oocytes"), np.where(from_the_oocyte_on, self._rows, np.nan))
        return np.where(self._is_only_a_transfer, np.nan, found)

    @cached_property
    def blastocysts(self) -> Floats:
        fates = self._fates
        passed_over = fates.embryo & ~fates.usable & (fates.given_up | ~fates.blastocyst)
        of_unknown_stage = self._any(fates.usable & ~fates.blastocyst & ~fates.late)
        listed = self._is_a_habit(self._any(passed_over)) & self._rows_are_whole & ~of_unknown_stage
        found = or_else(self._stated("blastocysts"), np.where(listed, self._count(fates.blastocyst), np.nan))
        return np.where(self.cultured_on, self._settled(found), np.nan)

    @cached_property
    def usable(self) -> Floats:
        fates = self._fates
        all_accounted_for = self._any(fates.embryo & fates.given_up) & ~self._any(fates.undecided)
        has_spare = self._any(fates.frozen & ~fates.transferred)
        listed = self._is_a_habit(has_spare | all_accounted_for) & self._rows_are_whole
        listed &= not self._hides_the_aneuploid
        none_grew = np.where(self._stated("blastocysts") == 0, 0, np.nan)
        found = np.where(self.cultured_on, self._stated("usable_blastocysts"), np.nan)
        found = or_else(found, np.where(listed, self._count(fates.usable), np.nan))
        found = or_else(found, self._stated("embryos_frozen") + self._transferred_fresh)
        found = self._settled(or_else(found, none_grew))
        return np.where((found == 0) & self._had_transfer, np.nan, found)  # its embryos were another retrieval's

    @cached_property
    def results(self) -> Floats:
        """The embryos that have a PGT-A result."""
        unknown = self._any(self._fates.awaits_result) | self._hides_the_aneuploid
        return np.where(unknown, np.nan, self._count(self._fates.has_result))

    @property
    def euploid(self) -> Floats:
        return np.where(self.results > 0, self._count(self._fates.euploid), np.nan)

    @property
    def cleared(self) -> Floats:
        """Of those with a result, the embryos that it left available."""
        return np.where(self.results > 0, self.results - self._count(self._fates.set_aside), np.nan)

    @cached_property
    def cultured_on(self) -> Flags:
        """Whether no embryo was transferred or frozen before it could become a blastocyst."""
        record = self._record
        early_transfer = record.done & (numbers_of(record.transfers, "day") < BLASTOCYST_DAY)
        early = np.bincount(record.retrieval_of_transfer, early_transfer, self._size) > 0
        early |= numbers_of(record.retrievals, "day") < BLASTOCYST_DAY
        return ~early & ~self._any(self._fates.usable & self._fates.early)

    @cached_property
    def finished(self) -> Flags:
        """The retrievals that took place, whose oocytes were inseminated and whose culture is over."""
        fates = self._fates
        recent = self.days > np.nanmax(self.days[self._took_place], initial=-np.inf) - DAYS_OF_CULTURE
        undecided = self._count(fates.undecided)
        says_nothing_yet = (self._rows == 0) & np.isnan(self._stated("blastocysts")) & ~self._none_fertilised
        still_open = self._any(fates.growing) | (recent & ((undecided > 0) | says_nothing_yet))
        # Where a lab marks the embryos that it gives up, a retrieval with no mark at all has not been filled in.
        marks_endings = (fates.embryo & fates.given_up & ~fates.usable).sum() > fates.undecided.sum()
        unfilled = marks_endings & (undecided > 0) & (undecided == self._count(fates.embryo))
        return self._took_place & ~still_open & ~unfilled & ~self._froze_oocytes

    def _settled(self, counts: Floats) -> Floats:
        none = np.where(self._none_fertilised & ~self._had_transfer, 0, np.nan)
        return np.where(self.finished, or_else(counts, none), np.nan)

    @cached_property
    def _took_place(self) -> Flags:
        counts = ("oocytes", "fertilised", "embryos_obtained", "blastocysts", "usable_blastocysts", "embryos_frozen")
        told = any_recorded(self._record.retrievals, counts) | (self._rows > 0) | self._had_transfer
        return told & ~self._is_only_a_transfer

    @cached_property
    def _is_only_a_transfer(self) -> Flags:
        """Some labs give a frozen transfer a cycle of its own, with no oocytes."""
        return (self._stated("oocytes") == 0) & self._had_transfer

    @cached_property
    def _none_fertilised(self) -> Flags:
        return np.any([self._stated(name) == 0 for name in ("oocytes", "fertilised", "embryos_obtained")], axis=0)

    @property
    def _froze_oocytes(self) -> Flags:
        had_mature = or_else(self._stated("mature_oocytes"), self._stated("oocytes") - _FEW_OOCYTES) > 0
        return (had_mature & (self._stated("inseminated") == 0)) | self._any(self._fates.frozen_oocyte)

    @cached_property
    def _rows_are_whole(self) -> Flags:
        """Having no rows means having no embryos, unless a count or a transfer says that rows are missing."""
        zygotes = self._stated("fertilised")
        lists_every_zygote = share_in_group(self._rows >= zygotes, (self._rows > 0) & (zygotes > 0), self._years) > 0.5
        counted = (self._stated("blastocysts") > 0) | (self._stated("embryos_frozen") > 0)
        return (self._rows > 0) | ~(self._had_transfer | counted | (lists_every_zygote & (zygotes > 0)))

    @cached_property
    def _hides_the_aneuploid(self) -> bool:
        """Whether tested embryos are listed only if their result was good."""
        results = self._fates.has_result.sum()
        return bool(results >= _ENOUGH_RESULTS and self._fates.aneuploid.sum() < _LEAST_ANEUPLOID * results)

    @property
    def _transferred_fresh(self) -> Floats:
        """A first transfer counts as fresh unless its kind, a warming, its date or a freeze-all says otherwise."""
        record = self._record
        transfers = record.transfers
        owner = record.retrieval_of_transfer
        waited = days_of(words_of(transfers, "transfer_date")) - self.days[owner]
        frozen = frozen_transfers(record) | holds(record.retrievals, "freeze_all", YES)[owner]
        may_be_fresh = record.is_first_transfer & ~frozen & ~(waited > DAYS_OF_CULTURE)
        fresh = record.done & (holds(transfers, "frozen_transfer", NO) | may_be_fresh)
        return np.bincount(owner, np.where(fresh, numbers_of(transfers, "n_transferred"), 0), self._size).astype(float)

    @cached_property
    def _years(self) -> Ints:
        return self.periods(months=12)

    def periods(self, months: int) -> Ints:
        """A number for the period that each retrieval falls in. Those with no date share one."""
        month = self.days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
        return np.unique(month // months, return_inverse=True)[1]

    def _is_a_habit(self, shown: Flags) -> Flags:
        """By year, since a lab may have begun to list such rows at some time."""
        return share_in_group(shown, self._rows > 0, self._years) >= _HABITUAL

    def _stated(self, name: str) -> Floats:
        """A band, such as 6-10, is no count. Where bands are usual, the exact values are only the zeros."""
        retrievals = self._record.retrievals
        banded = any_recorded(retrievals, [band_of(name)])
        counts = numbers_of(retrievals, name)
        usually_banded = banded.sum() > _HABITUAL * np.isfinite(counts).sum()
        return np.where(banded | usually_banded, np.nan, counts)

    def _count(self, rows: Flags) -> Floats:
        return np.bincount(self._record.retrieval_of_embryo, rows, self._size).astype(float)

    def _any(self, rows: Flags) -> Flags:
        return self._count(rows) > 0
