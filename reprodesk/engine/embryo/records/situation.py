"""Where one patient stands: her embryos in order, her next transfer, and those that she has had."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reprodesk.engine.core.fields import band_of, is_missing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.courses import are_planned
from reprodesk.engine.embryo.data.features import has_donated_eggs
from reprodesk.engine.embryo.data.fields import FIELDS, NO, YES
from reprodesk.engine.embryo.data.grading import morphologies
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, Row, rows_of, words_of
from reprodesk.engine.embryo.outlook.under_way import UnderWay, transfers_under_way
from reprodesk.engine.embryo.ranking.as_of import AsOf, is_history
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.ranking.patient import on_offer
from reprodesk.engine.embryo.ranking.search import excluded_since, outcome_text, whose
from reprodesk.engine.embryo.records.booking import Booking, booking_of
from reprodesk.engine.embryo.records.decision_log import recorded_decisions
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.edits import one_cycle_of
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.embryo.records.typed_index import index_of
from reprodesk.engine.workspace.edit_log import EditLog

_FACTS = ("patient_id", "age", band_of("age"), "donor_age", "donated")
_FRESH_OR_FROZEN = {YES: tr("Frozen##transfer"), NO: tr("Fresh##transfer")}


@dataclass(frozen=True)
class PastTransfer:
    """One of a patient's earlier transfers, in words."""

    key: float
    cycle_id: str
    name: str | None  # among its cycle's
    date: str
    kind: str
    embryos: str
    outcome: str  # empty while nothing is known


@dataclass(frozen=True, eq=False)
class Situation:
    """All that the Rank page shows of one patient."""

    patient: Record
    cycle_id: str  # the one in view
    ranking: Ranking
    past: list[PastTransfer]  # the latest first
    decided: Recorded | None  # a standing decision of hers that has no outcome yet
    planned_for: str  # the date of her next transfer, if it has one

    @cached_property
    def _retrieval(self) -> Row:
        return rows_of(self.patient.retrievals, _FACTS)[self.patient.cycle_ids.get_loc(self.cycle_id)]

    @cached_property
    def booking(self) -> Booking | None:
        return None if self.decided else booking_of(self.patient, self.ranking)

    @property
    def title(self) -> str:
        return whose(self._retrieval.get("patient_id", ""), self.cycle_id)

    @property
    def facts(self) -> str:
        own = self._retrieval
        parts = []
        in_view = (each for each in rows_of(self.ranking.record.retrievals, _FACTS) if "age" in each)
        if ages := dict.fromkeys(FIELDS["age"].show(each["age"], each.get(band_of("age"))) for each in in_view):
            parts.append(tr("{age} at retrieval", age=listed(ages)))
        if has_donated_eggs(own):
            parts.append(tr("donated eggs"))
        elif own.get("donated") == NO:
            parts.append(tr("own eggs"))
        if len(self.patient.retrievals) > 1:
            parts.append(counted(len(self.patient.retrievals), "retrieval"))
        if self.planned_for:
            parts.append(tr("transfer planned for {date}", date=date_text(self.planned_for)))
        return " · ".join(parts)

    @property
    def awaits_outcome(self) -> bool:
        return bool(self.past) and not self.past[0].outcome

    @property
    def reminder(self) -> str:
        """Of a transfer that awaits its outcome, unless the page shows it as decided."""
        if self.decided:
            return excluded_since(self.patient)(self.decided.cycle_id, self.decided.embryos)
        if self.ranking.view.look_back or not self.awaits_outcome:
            return ""
        return tr("She already has a transfer that awaits its outcome: {embryos}.", embryos=self.past[0].embryos)

    @cached_property
    def _under_way(self) -> list[UnderWay]:
        return list(transfers_under_way(self.patient).values())

    def may_tick_the_first(self, today: dt.date) -> bool:
        """Not while her latest transfer awaits its outcome, or may be a pregnancy."""
        return not (self.decided or self.reminder or self.pregnancy_warning(today))

    def pregnancy_warning(self, today: dt.date) -> str:
        for latest in self._under_way:
            if latest.may_be_pregnant(today):
                return tr(
                    "She may be pregnant now: her latest transfer{when} is a pregnancy with no end recorded.",
                    when=latest.when,
                )
        return ""


def situation_of(store: EmbryoStore, cycle_id: str, view: AsOf | None, job: Job, may_look_back: bool) -> Situation:
    """With no view: all her available embryos or, if the cycle is only history and she has none, its last transfer."""
    patient = store.patient(cycle_id)
    log = store.log
    past = _past_transfers(patient)
    among = None if view else on_offer(patient, cycle_id)
    if view is None and may_look_back and among is None:
        cycle = one_cycle_of(patient, cycle_id)
        if is_history(cycle) and not store.has_decision(cycle):
            last = cycle.transfer_names.tolist()[np.flatnonzero(cycle.done)[-1]]
            view = AsOf(True, None if is_missing(last) else last)
    ranking = store.ranked(
        among or one_cycle_of(patient, cycle_id), patient, job, view or AsOf(False, together=among is not None)
    )
    is_planned = are_planned(patient)
    planned = sorted(words_of(patient.transfers, "transfer_date")[is_planned])
    return Situation(
        patient, cycle_id, ranking, past, _open_decision(patient, log, past), planned[-1] if planned else ""
    )


def _past_transfers(patient: Record) -> list[PastTransfer]:
    if not len(rows := np.flatnonzero(patient.done)):
        return []
    embryos = zip(words_of(patient.embryos, "embryo_id"), morphologies(patient.embryos), strict=True)
    described = np.array([f"{tag(name)} {looks}".strip() for name, looks in embryos], object)
    facts = rows_of(patient.transfers)
    stages = patient.outcomes.stages
    names, dates = (each.to_numpy(object, na_value="") for each in (patient.transfer_names, patient.transfer_dates))
    found = [
        PastTransfer(
            facts[row][KEY],
            facts[row]["cycle_id"],
            names[row] or None,
            dates[row],
            _FRESH_OR_FROZEN.get(facts[row].get("frozen_transfer", ""), ""),
            listed(described[patient.transfer_of_embryo == row]) or counted(int(facts[row]["n_transferred"]), "embryo"),
            stages[row] and outcome_text(stages[row], facts[row].get("n_implanted", 0)),
        )
        for row in rows.tolist()
    ]
    if all(each.date for each in found):
        found.sort(key=lambda each: each.date)
    return found[::-1]


def _open_decision(patient: Record, log: EditLog, past: list[PastTransfer]) -> Recorded | None:
    awaited = {each.key for each in past if not each.outcome}
    choices = [each for each in index_of(log).standing_choices if each.transfer in awaited]
    return recorded_decisions(patient, log, choices[-1:])[0] if choices else None
