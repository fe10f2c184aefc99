"""What Today's lines say."""

import datetime as dt

from reprodesk.engine.core.language import tr, translated
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.records.agenda import AwaitedResults, Coming
from reprodesk.engine.embryo.records.readiness import Readiness, State
from reprodesk.ui.embryo.day import near_day, span
from reprodesk.ui.tables.badges import badge_cell
from reprodesk.ui.tables.model import Cell

TRANSFER_HEADINGS = (tr("When"), tr("Patient"), tr("Transfer"), tr("Choice##of embryo"), "PGT", tr("State"))
RESULT_HEADINGS = (tr("Patient"), tr("Cycle"), tr("Awaited##results"), tr("Waiting for##a time"))
_STATES = {
    State.READY: Cell(tr("Ready##transfer")),
    State.NOT_GRADED: badge_cell(tr("Not graded yet"), "warning"),
    State.ON_HOLD: badge_cell(tr("On hold"), "warning"),
    State.NOTHING: badge_cell(tr("Nothing to transfer"), "problem"),
    State.CHOSEN: badge_cell(tr("Recorded##transfer"), "info"),
    State.BOOKED: Cell(tr("Booked##embryo")),
    State.BOOKED_IN_VAIN: badge_cell(tr("Booked, not available"), "problem"),
}
_RESULTS = {
    "": Cell(),
    "untested": Cell(),
    "euploid": badge_cell("✓ " + tr("Euploid"), "good"),
    "pending": badge_cell(tr("PGT awaited"), "warning"),
    "mosaic": badge_cell(tr("Mosaic"), "warning"),
    "aneuploid": badge_cell(tr("Aneuploid"), "problem"),
}


def patient_cell(patient_id: str, cycle_id: str) -> Cell:
    """A cycle stands for a patient who has no ID."""
    cycle = tr("Cycle {cycle_id}", cycle_id=cycle_id)
    return Cell(patient_id or cycle, cycle)


def transfer_cells(coming: Coming, readiness: Readiness | None, today: dt.date, is_barred: bool) -> list[Cell]:
    """With no `readiness` while that is being worked out."""
    when = Cell(tr("No date yet"), tone="faint")
    if coming.date:
        when = Cell(near_day(coming.date, today), tone="strong" if coming.date == today else "")
    known = [when, patient_cell(coming.patient_id, coming.cycle_id), Cell(_kind(coming))]
    if readiness is None:
        return [*known, Cell("…", tone="faint"), Cell(), Cell()]
    has_its_embryo = readiness.state in (State.READY, State.BOOKED, State.CHOSEN)
    choice = Cell(readiness.embryos, tone="strong" if has_its_embryo else "")
    result = _RESULTS.get(readiness.pgt) or badge_cell(translated(readiness.pgt).capitalize())
    return [*known, choice, result, _state(coming, readiness, is_barred)]


def _kind(coming: Coming) -> str:
    if coming.day is None:
        return {True: tr("Frozen##transfer"), False: tr("Fresh##transfer"), None: ""}[coming.frozen]
    return tr("Fresh, day {day}", day=coming.day) if coming.date else tr("Fresh, now day {day}", day=coming.day)


def _state(coming: Coming, readiness: Readiness, is_barred: bool) -> Cell:
    if is_barred:
        return badge_cell(tr("Now barred"), "problem")
    if coming.decided:
        return badge_cell(tr("Decided by {name}", name=coming.decided.decision.made_by), "info")
    return _STATES[readiness.state]


def result_cells(awaited: AwaitedResults) -> list[Cell]:
    waited = "" if awaited.days is None else span(max(awaited.days, 0))
    return [Cell(each) for each in (awaited.patient_id, awaited.cycle_id, counted(awaited.embryos, "embryo"), waited)]
