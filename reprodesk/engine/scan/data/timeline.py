"""The time between a pregnancy's scans."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Ints
from reprodesk.engine.scan.data.fields import YES, column
from reprodesk.engine.scan.data.growth import day_numbers, gestation_by_dates

_MOST_DAYS_PAST_A_WEEK = 6


@dataclass(frozen=True, eq=False)
class Timeline:
    """A cohort's scans in order, which says what came before each and how long before.

    Whatever is said of a scan rests only on it and on earlier ones of its pregnancy.
    """

    scans: pd.DataFrame
    pregnancies: Ints
    visits: pd.Series  # the scans whose ID is a visit number

    def so_far(self, seen: pd.Series) -> pd.Series:
        """Whether this scan or an earlier one is among those `seen`."""
        return seen.groupby(self.pregnancies).cummax()

    def first(self, seen: pd.Series) -> pd.Series:
        """The position of the first scan so far that is among those `seen`, or NaN."""
        return self._positions.where(seen).groupby(self.pregnancies).transform("first").where(self.so_far(seen))

    def previous(self, seen: pd.Series) -> pd.Series:
        """The position of the latest earlier scan that is among those `seen`, or NaN."""
        return self._positions.where(seen).groupby(self.pregnancies).ffill().groupby(self.pregnancies).shift()

    def at(self, positions: pd.Series, values: pd.Series) -> pd.Series:
        rows = positions.to_numpy(float)
        found = values.to_numpy(float)[np.nan_to_num(rows).astype(int)]
        return pd.Series(np.where(np.isnan(rows), np.nan, found), self.scans.index)

    def days_since(self, positions: pd.Series) -> pd.Series:
        """As the dates say or, without them, the gestations."""
        gestation = column(self.scans, "ga_lmp")
        by_date = self._days - self.at(positions, self._days)
        return by_date.where(self._dated_so_far, gestation - self.at(positions, gestation))

    def least_days_since(self, positions: pd.Series) -> pd.Series:
        """Weeks 5 and 7 may be only 8 days apart."""
        rough = in_whole_weeks(self.scans)
        is_doubtful = (rough | (self.at(positions, rough) == 1)) & ~self._dated_so_far
        return (self.days_since(positions) - _MOST_DAYS_PAST_A_WEEK * is_doubtful).clip(lower=0)

    def days_since_first(self, seen: pd.Series) -> pd.Series:
        """The least that there can have been. A scan with neither a date nor a gestation starts no count."""
        counted = self.least_days_since(self.first(seen & self._is_timed))
        return np.fmax(counted, self.days_by_date_since(seen))

    def days_by_date_since(self, seen: pd.Series) -> pd.Series:
        """From the earliest dated scan among those `seen`. Two dates count even where other scans have none."""
        days = self._days - self._days.where(seen).groupby(self.pregnancies).transform("min")
        return days.where(days >= 0)

    def follows(self, seen: pd.Series) -> pd.Series:
        """Surely later than a scan among those `seen`. Without dates, visits are in order whatever the gestation."""
        by_visit = self.so_far(seen & self.visits) & ~self._dated_so_far
        by_date = self.days_by_date_since(seen) > 0
        return (self.days_since(self.first(seen & self._is_timed)) > 0) | by_date | by_visit

    @cached_property
    def _positions(self) -> pd.Series:
        return pd.Series(np.arange(len(self.scans), dtype=float), self.scans.index)

    @cached_property
    def _days(self) -> pd.Series:
        return day_numbers(column(self.scans, "scan_date"))

    @cached_property
    def _dated_so_far(self) -> pd.Series:
        return self._days.notna().groupby(self.pregnancies).cummin()

    @cached_property
    def _is_timed(self) -> pd.Series:
        return self._dated_so_far | column(self.scans, "ga_lmp").notna()


def in_whole_weeks(scans: pd.DataFrame) -> pd.Series:
    """The gestations that were written with no days. The mark lapses once days are added, or dates are given."""
    marked = (column(scans, "whole_weeks") == YES) & (column(scans, "ga_lmp") % 7 == 0)
    return marked & gestation_by_dates(scans).isna() if marked.any() else marked


def with_whole_weeks_inferred(scans: pd.DataFrame) -> pd.DataFrame:
    """Formats 1 and 2 kept no such mark. The gestations were in whole weeks if every written one is."""
    written = column(scans, "ga_lmp").where(gestation_by_dates(scans).isna()).dropna()
    if len(written) < 2 or (written % 7).any():
        return scans
    return scans.assign(whole_weeks=pd.Series(YES, written.index, "str"))
