"""The day that the lab's work is counted from, and the words for what is due."""

import datetime as dt

from PySide6.QtCore import QDate, QLocale

from reprodesk.engine.core import language
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.demo import LAST_DAY
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.records.outcomes_due import Schedule, Standing
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.tables.badges import badge_cell
from reprodesk.ui.tables.model import Cell

_RUNG_NAMES = (tr("hCG##rung"), tr("Scan##due"), tr("Heartbeat##due"), tr("Birth##due"))


def calendar_day() -> dt.date:
    return dt.date.today()


def today_in(workspace: OpenWorkspace) -> dt.date:
    return LAST_DAY if workspace.is_demo else calendar_day()


def outcomes_due(workspace: OpenWorkspace, record: Record) -> int:
    """For the sidebar."""
    return int((Schedule(record, today_in(workspace)).standing == Standing.DUE).sum())


def day_title(day: dt.date) -> str:
    text = QLocale(language.code()).toString(
        QDate(day.year, day.month, day.day), tr("dddd d MMMM##a pattern for a date")
    )
    return text[0].upper() + text[1:]


def near_day(day: dt.date, today: dt.date) -> str:
    return {0: tr("Today"), 1: tr("Tomorrow")}.get((day - today).days) or date_text(str(day))


def span(days: float) -> str:
    return counted(int(days), "day") if days < 14 else counted(int(days // 7), "week")


def next_step(schedule: Schedule, row: int) -> Cell:
    """What a transfer waits for."""
    rung = _RUNG_NAMES[schedule.rung[row]]
    standing = schedule.standing[row]
    late = schedule.days_late[row]
    if schedule.overdue[row]:
        return badge_cell(tr("{rung}, {time} overdue", rung=rung, time=span(late)), "warning")
    if standing == Standing.DUE and late:
        return Cell(tr("{rung}, due {time} ago", rung=rung, time=span(late)))
    if standing == Standing.DUE:
        return Cell(tr("{rung}, due today", rung=rung))
    if standing == Standing.TO_COME:
        return Cell(tr("{rung} from {date}", rung=rung, date=date_text(str(schedule.due_on(row)))), tone="faint")
    if standing == Standing.LEFT_OPEN:
        return Cell(tr("{rung} not recorded", rung=rung), tone="faint")
    return badge_cell(tr("To be corrected"), "problem") if standing == Standing.CONTRADICTORY else Cell()
