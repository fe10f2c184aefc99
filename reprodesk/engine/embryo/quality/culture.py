"""Cleavage and blastocysts, of the zygotes that were cultured to each day."""

from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, or_else
from reprodesk.engine.embryo.data.fates import BLASTOCYST_DAY, DAYS_OF_CULTURE
from reprodesk.engine.embryo.data.fields import BLASTOCYST
from reprodesk.engine.embryo.data.gardner import MORULA, parts_of
from reprodesk.engine.embryo.data.oocytes import developed, is_embryo
from reprodesk.engine.embryo.data.tables import any_recorded, holds, numbers_of, words_of
from reprodesk.engine.embryo.quality.fertilisation import zygotes
from reprodesk.engine.embryo.quality.lab import Lab
from reprodesk.engine.embryo.quality.tally import Lacking, Tallies, Tally, needs, needs_filling

_HOURS_AT_DAY_5 = 116
_GOOD_EXPANSION = 3
_MOST_ZYGOTES = 0.7  # a column filled for fewer is kept only for the embryos that did well
_OF_BLASTOCYSTS = ("day5_blastocysts", "good_blastocysts", "blastocysts", "usable_blastocysts")


def tallies(lab: Lab) -> Tallies:
    culture = _Culture(lab)
    if np.isnan(zygotes(lab)).all():
        names = ("cleavage", "day2_development", "day3_development", *_OF_BLASTOCYSTS)
        return dict.fromkeys(names, needs("fertilised", "fertilisation"))
    on_day_2, on_day_3 = (numbers_of(lab.record.embryos, name) for name in ("cells_d2", "cells_d3"))
    return {
        "cleavage": culture.cleaved(on_day_2 > 1),
        "day2_development": culture.by_cells(2, on_day_2 == 4),
        "day3_development": culture.by_cells(3, on_day_3 == 8),
        "day5_blastocysts": culture.on_day_5(good=False),
        "good_blastocysts": culture.on_day_5(good=True),
        "blastocysts": culture.on_any_day(),
        "usable_blastocysts": culture.usable(),
    }


class _Culture:
    """How far each retrieval's zygotes got. Flags are of the embryos' rows, and counts are of each retrieval."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.rows = rows = lab.record.embryos
        unchecked = ~any_recorded(rows, ["pronuclei", "fertilisation"])
        none_checked = (lab.embryos_with(~unchecked) == 0)[lab.record.retrieval_of_embryo]
        presumed = unchecked & is_embryo(rows) & (none_checked | developed(rows))
        self.is_zygote = (numbers_of(rows, "pronuclei") == 2) | presumed
        self.listed = lab.embryos_with(self.is_zygote)
        self.zygotes = np.where(lab.none_inseminated, 0, zygotes(lab))
        self.day = numbers_of(rows, "day")
        self.was_used = lab.fates.transferred | lab.fates.frozen
        self.has_ended = lab.fates.given_up

    def count(self, flags: Flags) -> Floats:
        return self.lab.embryos_with(flags & self.is_zygote)

    @cached_property
    def is_blastocyst(self) -> Flags:
        rows = self.rows
        lettered = holds(rows, "asebir", "A", "B", "C") | any_recorded(rows, ["lab_grade"])
        passed_as_one = self.lab.fates.usable | (lettered & ~any_recorded(rows, BLASTOCYST).any())
        late = (self.last_day_in_culture >= BLASTOCYST_DAY) & ~holds(rows, "gardner", MORULA)
        return any_recorded(rows, [*BLASTOCYST, "tb"]) | (late & passed_as_one)

    @cached_property
    def last_day_in_culture(self) -> Floats:
        lab = self.lab
        frozen_after = lab.embryo_days("freezing_date") - lab.retrieval_day[lab.record.retrieval_of_embryo]
        return or_else(or_else(self.day, frozen_after), lab.of_its_transfer(lab.known_day_at_transfer))

    def taken_out_before(self, day: int) -> Floats:
        """How many were transferred or frozen sooner."""
        lab = self.lab
        record = self.lab.record
        undated = np.isnan(self.last_day_in_culture) & (day == BLASTOCYST_DAY) & ~any_recorded(self.rows, ["gardner"])
        in_rows = self.count(self.was_used & ~self.is_blastocyst & ((self.last_day_in_culture < day) | undated))
        sizes = np.nan_to_num(numbers_of(record.transfers, "n_transferred")) * (lab.day_at_transfer < day)
        return np.maximum(in_rows, np.bincount(record.retrieval_of_transfer, sizes, lab.size))

    def cleaved(self, divided: Flags) -> Tally | Lacking:
        in_rows = self.by_cells(2, divided)
        if np.isnan(self.lab.count("embryos_cleaved")).all():
            return needs("cells_d2", "embryos_cleaved") if in_rows == needs("cells_d2") else in_rows
        events = or_else(self.lab.count("embryos_cleaved"), self._events_of(in_rows))
        return self.lab.by_retrieval(events, self.zygotes, 2)

    def _events_of(self, tally: Tally | Lacking) -> Floats:
        """For each retrieval."""
        found = np.full(self.lab.size, np.nan)
        if isinstance(tally, Tally):
            found[tally.retrieval] = tally.events
        return found

    def by_cells(self, day: int, on_time: Flags) -> Tally | Lacking:
        name = f"cells_d{day}"
        assessed = self.count(any_recorded(self.rows, [name]))
        if not assessed.any():
            return needs(name)
        taken_out = self.taken_out_before(day)
        cultured = np.where((taken_out > 0) & (assessed == 0), 0, np.maximum(self.zygotes - taken_out, 0))
        known = (assessed > 0) & (cultured > 0)
        if assessed[known].sum() < _MOST_ZYGOTES * cultured[known].sum():
            return needs_filling(name)
        return self.lab.by_retrieval(np.where(assessed > 0, self.count(on_time), np.nan), cultured, day)

    @cached_property
    def seen_on_day_5(self) -> Flags:
        """The retrievals with any sign of culture that far."""
        lab = self.lab
        in_rows = self.count(self.is_blastocyst | (self.day >= BLASTOCYST_DAY) | any_recorded(self.rows, ["gardner"]))
        late_transfers = np.bincount(lab.record.retrieval_of_transfer, lab.day_at_transfer >= BLASTOCYST_DAY, lab.size)
        counted = np.any([lab.count(name) > 0 for name in _OF_BLASTOCYSTS], axis=0)
        return (in_rows + late_transfers > 0) | counted

    @cached_property
    def cultured_on(self) -> Floats:
        """To day 5. A retrieval with nothing to show counts as a failure where such culture is the lab's habit."""
        taken_out = self.taken_out_before(BLASTOCYST_DAY)
        is_the_habit = self.seen_on_day_5.sum() > ((taken_out > 0) & ~self.seen_on_day_5).sum()
        went_on = self.seen_on_day_5 | ((taken_out == 0) & is_the_habit)
        return np.where(went_on, np.maximum(self.zygotes - taken_out, 0), 0)

    def _of_those_cultured_on(self, events: Floats, wait: int, lopsided: Flags | None = None) -> Tally:
        """Where such culture is not the habit, a retrieval with nothing to show may have stopped on either day."""
        unplaced = (self.cultured_on == 0) & (self.zygotes > 0) & (self.taken_out_before(BLASTOCYST_DAY) == 0)
        tally = self.lab.by_retrieval(events, self.cultured_on, wait, lopsided)
        return tally.plus(self.lab.unplaced(unplaced, "day", wait))

    @cached_property
    def rows_tell(self) -> Flags:
        """The retrievals whose rows, or lack of any, say how the culture ended."""
        has_blastocysts = self.count(self.is_blastocyst) > 0
        has_news = self.is_blastocyst | self.has_ended | self.was_used | any_recorded(self.rows, ["gardner"])
        news = self.count(has_news)
        # Some labs write nothing of an embryo that stopped. There, silence is a failure.
        failures = (self.zygotes - self.count(self.is_blastocyst))[has_blastocysts]
        silent = (self.zygotes - news)[has_blastocysts]
        silence_tells = np.nansum(silent) > np.nansum(failures) / 2
        days = self.lab.retrieval_day
        first_news = np.nanmin([np.inf, *days[news > 0]])
        last_finished = self.lab.last_day - DAYS_OF_CULTURE
        is_silent_failure = silence_tells & ~(days < first_news) & ~(days > last_finished) & ~self.seen_on_day_5
        growing = self.count(self.lab.fates.in_culture & ~has_news) > 0
        return ((news > 0) | is_silent_failure) & ~growing

    def in_rows(self, flags: Flags) -> Floats:
        return np.where(self.rows_tell, self.count(flags), np.nan)

    @cached_property
    def lists_unused(self) -> bool:
        """False if there are rows only for what was transferred or frozen, which undercounts the blastocysts."""
        return bool(self.count(~self.was_used).any() or self.listed.sum() >= np.nansum(self.zygotes[self.listed > 0]))

    def on_any_day(self) -> Tally | Lacking:
        events = self.lab.count("blastocysts")
        if self.is_blastocyst.any() and self.lists_unused:
            events = or_else(events, self.in_rows(self.is_blastocyst))
        if np.isnan(events).all():
            return needs("blastocysts") if self.is_blastocyst.any() else needs("blastocysts", "gardner")
        return self._of_those_cultured_on(events, DAYS_OF_CULTURE)

    def usable(self) -> Tally | Lacking:
        """A blastocyst that was biopsied counts whatever its result, so that PGT does not lower the rate."""
        events = self.lab.count("usable_blastocysts")
        is_usable = self.is_blastocyst & self.lab.fates.usable
        undecided = self.count(self.is_blastocyst & ~is_usable & ~self.has_ended) > 0
        was_frozen = holds(self.rows, "status", "frozen") | any_recorded(self.rows, ["freezing_date", "stored_at"])
        if not any_recorded(self.rows, ["status"]).any():  # then a blank freezing date is all that marks a discard
            undecided[:] = False
        if (was_frozen & self.is_blastocyst).any():
            events = or_else(events, np.where(undecided, np.nan, self.in_rows(is_usable)))
        if np.isnan(events).all():
            return needs("usable_blastocysts", "status") if self.is_blastocyst.any() else needs("usable_blastocysts")
        return self._of_those_cultured_on(events, DAYS_OF_CULTURE, undecided)

    def on_day_5(self, good: bool) -> Tally | Lacking:
        name = "good_blastocysts" if good else "day5_blastocysts"
        in_rows = self._rows_on_day_5(good)
        if np.isnan(self.lab.count(name)).all():
            return needs("gardner", name) if in_rows == needs("gardner") else in_rows
        return self._of_those_cultured_on(or_else(self.lab.count(name), self._events_of(in_rows)), BLASTOCYST_DAY)

    def _rows_on_day_5(self, good: bool) -> Tally | Lacking:
        rows = self.rows
        if not self.is_blastocyst.any():
            return needs("gardner")
        if not self.lists_unused:
            return needs_filling("gardner")
        hours = numbers_of(rows, "tb")
        day_by_hours = np.where(hours <= _HOURS_AT_DAY_5, BLASTOCYST_DAY, BLASTOCYST_DAY + 1)
        day = or_else(self.last_day_in_culture, np.where(np.isnan(hours), np.nan, day_by_hours))
        earlier = _grades_on_day_5(rows)
        unknown = self.is_blastocyst & np.isnan(day)
        reached = self.is_blastocyst & (day <= BLASTOCYST_DAY)
        if 2 * unknown.sum() > self.is_blastocyst.sum():
            return needs_filling("day") if "day" in rows else needs("day")
        if good:
            too_early = numbers_of(rows, "expansion") < _GOOD_EXPANSION
            ungraded = reached & ~(_has_both_letters(rows) | any_recorded(rows, ["asebir"]) | too_early)
            if 2 * ungraded.sum() > (reached & ~too_early).sum():
                return needs("gardner", "asebir")
            unknown |= ungraded
            reached = (reached & _is_good(rows)) | _is_good(earlier)
        else:
            reached |= any_recorded(earlier, BLASTOCYST)
        in_doubt = self.count(unknown) > 0
        events = np.where(in_doubt, np.nan, self.in_rows(reached))
        return self._of_those_cultured_on(events, BLASTOCYST_DAY, in_doubt)


def _grades_on_day_5(rows: pd.DataFrame) -> pd.DataFrame:
    """Of the embryos that were graded again later."""
    codes, grades = pd.factorize(words_of(rows, "gardner_d5"))
    return pd.DataFrame([*map(parts_of, grades), {}], columns=list(BLASTOCYST)).iloc[codes]


def _has_both_letters(rows: pd.DataFrame) -> Flags:
    return any_recorded(rows, ["icm"]) & any_recorded(rows, ["te"])


def _is_good(rows: pd.DataFrame) -> Flags:
    by_letters = holds(rows, "icm", "A", "B") & holds(rows, "te", "A", "B")
    by_asebir = holds(rows, "asebir", "A", "B") & ~_has_both_letters(rows)
    return (by_letters | by_asebir) & ~(numbers_of(rows, "expansion") < _GOOD_EXPANSION)
