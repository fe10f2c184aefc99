"""Whether a coming transfer has an embryo to transfer, and which."""

from dataclasses import dataclass
from enum import Enum, auto

import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.grading import morphologies
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import column
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.eligibility import AWAITED, NOT_GRADED, Eligibility
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.records.booking import booking_of


class State(Enum):
    """How ready a coming transfer is."""

    READY = auto()
    NOT_GRADED = auto()
    ON_HOLD = auto()
    NOTHING = auto()
    CHOSEN = auto()
    BOOKED = auto()
    BOOKED_IN_VAIN = auto()  # the embryo that the file names cannot be proposed


@dataclass(frozen=True)
class Readiness:
    """A coming transfer's state, and the embryos that it concerns."""

    state: State
    embryos: str = ""  # the first choice, those chosen, or how many wait
    pgt: str = ""  # of those, as the field holds it, where they all have the same


def readiness(ranking: Ranking) -> Readiness:
    table = ranking.table
    embryos = ranking.record.embryos
    first = embryos.loc[table.index[table["rank"] == 1]]
    if len(first):
        tied = listed(map(tag, first["embryo_id"]), most=2, joint="or")
        return Readiness(State.READY, _with_grade(first) if len(first) == 1 else tied, _shared_result(first))
    held = table.index[table["on_hold"]]
    if not len(table):
        return Readiness(State.NOT_GRADED, tr("None listed"))
    if not len(held):
        return Readiness(State.NOTHING)
    eligibility = Eligibility(ranking.record)
    needs_only_a_grade = any(eligibility.holds_on(row) == [NOT_GRADED] for row in held)
    return Readiness(
        State.NOT_GRADED if needs_only_a_grade else State.ON_HOLD,
        counted(len(held), "embryo"),
        "pending" if eligibility.reasons[AWAITED][held].any() else "",
    )


def readiness_of(patient: Record, ranking: Ranking) -> Readiness:
    """What her file has booked comes before the first choice."""
    booking = booking_of(patient, ranking)
    if booking is None:
        return readiness(ranking)
    booked = ranking.record.embryos.loc[booking.rows] if booking.can_go_ahead else pd.DataFrame(booking.embryos)
    named = _with_grade(booked) if len(booking.rows) == len(booked) == 1 else listed(map(tag, booked["embryo_id"]))
    return Readiness(State.BOOKED if booking.can_go_ahead else State.BOOKED_IN_VAIN, named, _shared_result(booked))


def chosen_for(record: Record, row: int) -> Readiness:
    """Of a transfer that has its embryos."""
    sent = record.embryos[record.transfer_of_embryo == row]
    if not len(sent):
        return Readiness(State.CHOSEN, counted(int(record.transfers["n_transferred"].iloc[row]), "embryo"))
    is_its_own = sent["cycle_id"] == record.transfers["cycle_id"].iloc[row]
    sent = sent.assign(embryo_id=sent["embryo_id"].where(is_its_own, sent["embryo_id"] + " (" + sent["cycle_id"] + ")"))
    named = _with_grade(sent) if len(sent) == 1 else listed(map(tag, sent["embryo_id"]))
    return Readiness(State.CHOSEN, named, _shared_result(sent))


def _with_grade(one: pd.DataFrame) -> str:
    grades = [*column(one, "gardner").dropna(), *column(one, "asebir").dropna(), *filter(None, morphologies(one))]
    return " · ".join([tag(one["embryo_id"].iloc[0]), *grades[:1]])


def _shared_result(embryos: pd.DataFrame) -> str:
    results = set(column(embryos, "pgt").fillna(""))
    return results.pop() if len(results) == 1 else ""
