"""The lab's day: the transfers that are coming, those that were planned and not recorded, and results awaited."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.embryo.data.courses import retrieval_dates
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, any_recorded, column, holds
from reprodesk.engine.embryo.ranking.eligibility import AWAITED, NOT_CLEARED, Eligibility
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.outcomes_due import days_from

_DAYS_IN_CULTURE = 7
_USUAL_FRESH_DAY = 5
_DAYS_A_MISSED_PLAN_SHOWS = 30
_DAYS_A_RESULT_IS_AWAITED = 90


@dataclass(frozen=True)
class Coming:
    """A transfer on the lab's list of work."""

    cycle_id: str
    patient_id: str
    date: dt.date | None  # None for a fresh one that nobody has set a day for
    frozen: bool | None  # None where nothing tells
    day: int | None  # of a fresh one's culture: on its date or, with none, today
    done_row: int | None = None  # in the record's transfers, once its embryos are chosen
    decided: Recorded | None = None


@dataclass(frozen=True)
class AwaitedResults:
    """A cycle whose biopsied embryos have no result yet."""

    cycle_id: str
    patient_id: str
    embryos: int
    days: int | None  # since the biopsy or, where that has no date, the retrieval


class Agenda:
    """What the lab has in hand on one day."""

    def __init__(self, record: Record, today: dt.date, recorded: Sequence[Recorded] = ()) -> None:
        self._record = record
        self._today = today
        self._decided = {each.transfer: each for each in recorded if not each.withdrawal}
        self._to_transfer = days_from(today, column(record.transfers, "transfer_date"))
        self._since_retrieval = -days_from(today, retrieval_dates(record))
        self._planned = ~record.done & ~record.outcomes.begun & ~np.isnan(self._to_transfer)

    def transfers(self) -> list[Coming]:
        """Today's, and then those to come. A fresh one with no date stands where its day 5 would."""
        dated = np.flatnonzero((self._planned | self._record.done) & (self._to_transfer >= 0))
        undated = np.flatnonzero(self._heading_for_a_fresh_transfer())
        found = [*map(self._dated, dated.tolist()), *map(self._undated, undated.tolist())]
        days = np.append(self._to_transfer[dated], np.maximum(_USUAL_FRESH_DAY - self._since_retrieval[undated], 0))
        return [found[place] for place in np.argsort(days, kind="stable")]

    def missed(self) -> list[Coming]:
        """Planned for a day that has lately passed, with no embryo recorded as transferred. The latest first."""
        rows = np.flatnonzero(self._planned & (self._to_transfer < 0) & self._is_current)
        return [self._dated(row) for row in rows[np.argsort(-self._to_transfer[rows], kind="stable")]]

    @property
    def _is_current(self) -> Flags:
        return self._to_transfer >= -_DAYS_A_MISSED_PLAN_SHOWS

    def _names(self, retrieval: int) -> tuple[str, str]:
        retrievals = self._record.retrievals
        patient = retrievals["patient_id"].iloc[retrieval] if "patient_id" in retrievals else None
        return self._record.cycle_ids[retrieval], "" if is_missing(patient) else str(patient)

    def _dated(self, row: int) -> Coming:
        record = self._record
        retrieval = record.retrieval_of_transfer[row]
        day = self._since_retrieval[retrieval] + self._to_transfer[row]
        frozen = self._is_frozen(row, day)
        return Coming(
            *self._names(retrieval),
            date=self._today + dt.timedelta(self._to_transfer[row]),
            frozen=frozen,
            day=int(day) if not frozen and 0 <= day <= _DAYS_IN_CULTURE else None,
            done_row=int(row) if record.done[row] else None,
            decided=self._decided.get(record.transfers[KEY].iloc[row]),
        )

    def _is_frozen(self, row: int, days_after_retrieval: float) -> bool | None:
        transfers = self._record.transfers
        said = transfers["frozen_transfer"].iloc[row] if "frozen_transfer" in transfers else None
        if not is_missing(said):
            return bool(said == YES)
        if row > 0 and transfers["cycle_id"].iloc[row - 1] == transfers["cycle_id"].iloc[row]:
            return True
        return None if np.isnan(days_after_retrieval) else bool(days_after_retrieval > _DAYS_IN_CULTURE)

    def _undated(self, retrieval: int) -> Coming:
        return Coming(*self._names(retrieval), date=None, frozen=False, day=int(self._since_retrieval[retrieval]))

    def _heading_for_a_fresh_transfer(self) -> Flags:
        record = self._record
        recent = (self._since_retrieval >= 0) & (self._since_retrieval <= _DAYS_IN_CULTURE)
        recent &= ~holds(record.retrievals, "freeze_all", YES)
        recent[record.retrieval_of_transfer[record.done | self._planned]] = False
        recent[record.retrieval_of_embryo[record.transfer_of_embryo >= 0]] = False
        part = record.of_retrievals(recent)
        in_culture = ~Eligibility(part).excluded & ~holds(part.embryos, "status", "frozen")
        return np.asarray(record.cycle_ids.isin(part.embryos["cycle_id"][in_culture]))

    def results_awaited(self) -> list[AwaitedResults]:
        """Of PGT, by retrieval, with the longest wait first."""
        record = self._record
        waited = self._days_since_biopsy()
        part = record.of_retrievals(self._may_await_results(waited))
        embryos = part.embryos
        eligibility = Eligibility(part)
        sampled = eligibility.has_pgt_a_result | holds(embryos, "pgt_m", "pending")
        no_pgt_m_yet = ~any_recorded(embryos, ["pgt_m"]) | holds(embryos, "pgt_m", "pending")
        waits = eligibility.reasons[AWAITED] | (eligibility.reasons[NOT_CLEARED] & sampled & no_pgt_m_yet)
        waiting = embryos["cycle_id"][waits & ~eligibility.excluded & ~holds(embryos, "transferred", YES)]
        rows, counts = np.unique(record.cycle_ids.get_indexer(waiting), return_counts=True)
        found = [
            AwaitedResults(*self._names(row), int(count), None if np.isnan(waited[row]) else int(waited[row]))
            for row, count in zip(rows, counts, strict=True)
        ]
        return [found[place] for place in np.argsort(-waited[rows], kind="stable")]

    def _days_since_biopsy(self) -> Floats:
        record = self._record
        latest = np.full(len(record.retrievals), np.nan)
        if "biopsy_date" in record.embryos:
            np.fmin.at(latest, record.retrieval_of_embryo, -days_from(self._today, record.embryos["biopsy_date"]))
        return np.where(np.isnan(latest), self._since_retrieval, latest)

    def _may_await_results(self, waited: Floats) -> Flags:
        """An old biopsy with no result is a gap in the history, unless a transfer is planned."""
        record = self._record
        says_so = (record.retrievals[KEY] < 0).to_numpy(copy=True)  # typed in, so no part of the history
        pending = holds(record.embryos, "pgt", "pending") | holds(record.embryos, "pgt_m", "pending")
        says_so[record.retrieval_of_embryo[pending]] = True
        current = np.where(np.isnan(waited), says_so, waited <= _DAYS_A_RESULT_IS_AWAITED)
        current[record.retrieval_of_transfer[self._planned & self._is_current]] = True
        return current
