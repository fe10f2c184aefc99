"""Where one patient stands: her embryos in order, her next transfer, and those that she has had."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import band_of
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.fields import FIELDS, NO, YES
from reprodesk.engine.embryo.data.grading import morphologies
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import KEY, Row, rows_of
from reprodesk.engine.embryo.ranking.as_of import AsOf, is_history
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.ranking.search import excluded_since, outcome_text
from reprodesk.engine.embryo.records.decision_log import recorded_decisions
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.embryo.records.typed_index import index_of
from reprodesk.engine.workspace.edit_log import EditLog

_FRESH_OR_FROZEN = {YES: tr("Frozen##transfer"), NO: tr("Fresh##transfer")}


@dataclass(frozen=True)
class PastTransfer:
    key: float
    cycle_id: str
    name: str | None  # among its cycle's
    date: str
    kind: str
    embryos: str
    outcome: str  # empty while nothing is known


@dataclass(frozen=True, eq=False)
class Situation:
    patient: Record
    cycle_id: str  # the one in view
    ranking: Ranking
    past: list[PastTransfer]  # the latest first
    decided: Recorded | None  # a standing decision of hers that has no outcome yet
    planned_for: str  # the date of her next transfer, if it has one

    @cached_property
    def _retrieval(self) -> Row:
        return rows_of(self.patient.retrievals[self.patient.cycle_ids == self.cycle_id])[0]

    @property
    def title(self) -> str:
        if patient_id := self._retrieval.get("patient_id"):
            return tr("Patient {patient_id}", patient_id=patient_id)
        return tr("Cycle {cycle_id}", cycle_id=self.cycle_id)

    @property
    def facts(self) -> str:
        own, parts = self._retrieval, []
        in_view = (each for each in rows_of(self.ranking.record.retrievals) if "age" in each)
        if ages := dict.fromkeys(FIELDS["age"].show(each["age"], each.get(band_of("age"))) for each in in_view):
            parts.append(tr("{age} at retrieval", age=listed(ages)))
        if "donor_age" in own or own.get("donated") == YES:
            parts.append(tr("donated eggs"))
        elif own.get("donated") == NO:
            parts.append(tr("own eggs"))
        if len(self.patient.retrievals) > 1:
            parts.append(counted(len(self.patient.retrievals), "retrieval"))
        if self.planned_for:
            parts.append(tr("transfer planned for {date}", date=date_text(self.planned_for)))
        return " · ".join(parts)

    @property
    def reminder(self) -> str:
        """Of a transfer that awaits its outcome, unless the page shows it as decided."""
        if self.decided:
            return excluded_since(self.patient)(self.decided.cycle_id, self.decided.embryos)
        if self.ranking.view.look_back or not self.past or self.past[0].outcome:
            return ""
        return tr("She already has a transfer that awaits its outcome: {embryos}.", embryos=self.past[0].embryos)


def situation_of(store: EmbryoStore, cycle_id: str, view: AsOf | None, job: Job, may_look_back: bool) -> Situation:
    """With no view: all her available embryos or, if the cycle is only history and she has none, its last transfer."""
    patient, log = store.patient(cycle_id), store.log
    past = _past_transfers(patient)
    ranking = store.ranking_of(patient, cycle_id, job, view)
    if view is None and may_look_back and not ranking.view.together:
        cycle = patient if len(patient.retrievals) == 1 else patient.cycle(cycle_id)
        if is_history(cycle) and not store.has_decision(cycle):
            last = cycle.transfer_names[cycle.done].fillna("").iloc[-1]
            ranking = store.ranking_of(patient, cycle_id, job, AsOf(True, last or None))
    coming = patient.transfers[~patient.done]
    planned = sorted(coming["transfer_date"].dropna()) if "transfer_date" in coming else []
    return Situation(
        patient, cycle_id, ranking, past, _open_decision(patient, log, past), planned[-1] if planned else ""
    )


def _past_transfers(patient: Record) -> list[PastTransfer]:
    if not len(rows := np.flatnonzero(patient.done)):
        return []
    sent = patient.embryos[patient.transfer_of_embryo >= 0]
    described = pd.Series(
        [f"{tag(name)} {looks}".strip() for name, looks in zip(sent["embryo_id"], morphologies(sent), strict=True)]
    )
    of_transfer = patient.transfer_of_embryo[patient.transfer_of_embryo >= 0]
    facts, stages = rows_of(patient.transfers), patient.outcomes.stages
    names, dates = patient.transfer_names.fillna("").tolist(), patient.transfer_dates.fillna("").tolist()
    found = [
        PastTransfer(
            facts[row][KEY],
            facts[row]["cycle_id"],
            names[row] or None,
            dates[row],
            _FRESH_OR_FROZEN.get(facts[row].get("frozen_transfer", ""), ""),
            listed(described[of_transfer == row]) or counted(int(facts[row]["n_transferred"]), "embryo"),
            stages[row] and outcome_text(stages[row], facts[row].get("n_implanted", 0)),
        )
        for row in rows.tolist()
    ]
    return (sorted(found, key=lambda each: each.date) if all(each.date for each in found) else found)[::-1]


def _open_decision(patient: Record, log: EditLog, past: list[PastTransfer]) -> Recorded | None:
    awaited = {each.key for each in past if not each.outcome}
    choices = [each for each in index_of(log).standing_choices if each.transfer in awaited]
    return recorded_decisions(patient, log, choices[-1:])[0] if choices else None
