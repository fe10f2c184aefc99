"""Choosing the period, the population and the kinds of cycle."""

import datetime as dt
from collections.abc import Mapping
from typing import Any, cast

from PySide6.QtCore import QDate, QObject, Signal
from PySide6.QtWidgets import QComboBox, QDateEdit

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.quality.days import STEPS, Step, dates_of, period_of
from reprodesk.engine.embryo.quality.selection import FILTERS, OUTSIDE_REFERENCE, REFERENCE, Selection
from reprodesk.ui.widgets import across, named, tip

_WHOLE = "whole"
_THIS_YEAR = "so far"  # as written
_OTHER = "other"
_LAST_COMPLETE = {"month": Step.MONTH, "quarter": Step.QUARTER, "year": Step.YEAR}
_PERIODS = {
    _WHOLE: tr("The whole record"),
    "month": tr("Last month"),
    "quarter": tr("Last quarter"),
    "year": tr("Last year"),
    _THIS_YEAR: tr("This year"),
    _OTHER: tr("Other dates"),
}


class Filters(QObject):
    """The boxes that choose which cycles count. The page lays out `of_time` and `of_patients`."""

    changed = Signal()

    def __init__(self, parent: QObject, today: dt.date) -> None:
        super().__init__(parent)
        self.today = today
        self.period = self._box(tr("Period"), _PERIODS)
        self.first = self._date(tr("First day"), today.replace(month=1, day=1))
        self.last = self._date(tr("Last day"), today)
        self.steps = self._box(tr("Length of a period"), STEPS)
        self.population = self._box(tr("Population"), {False: tr("Reference population"), True: tr("Everyone")})
        self.population.setToolTip(tip(tr("Reference population") + ": " + REFERENCE))
        self.kinds = {
            name: self._box(title, {"": tr("{filter}: all", filter=title), **choices})
            for name, (title, choices) in FILTERS.items()
        }
        self._step_was_chosen = False
        self.of_time = across(self.period, self.first, self.last, self.steps)
        self.of_patients = across(*((box, 1) for box in (self.population, *self.kinds.values())))

    def _box(self, name: str, choices: Mapping[Any, str]) -> QComboBox:
        box = named(QComboBox(), name)
        for key, text in choices.items():
            box.addItem(text, key)
        box.activated.connect(lambda: self._chosen(box))
        return box

    def _date(self, name: str, date: dt.date) -> QDateEdit:
        edit = named(QDateEdit(QDate(date.year, date.month, date.day)), name)
        edit.setCalendarPopup(True)
        edit.setKeyboardTracking(False)
        edit.setDisplayFormat(tr("yyyy-MM-dd##as Qt writes a date's form"))
        edit.dateChanged.connect(self.changed)
        edit.hide()
        return edit

    def _chosen(self, box: QComboBox) -> None:
        """The reference population has no donated eggs, for one. So the later choice undoes the other."""
        for kind in self.kinds.values():
            if kind.currentData() in OUTSIDE_REFERENCE and not self.population.currentData():
                if box is self.population:
                    kind.setCurrentIndex(0)
                else:
                    self.population.setCurrentIndex(1)
        if box is self.steps:
            self._step_was_chosen = True
        for edit in (self.first, self.last):
            edit.setVisible(self.period.currentData() == _OTHER)
        self.changed.emit()

    def show_whole_record(self) -> None:
        self.period.setCurrentIndex(0)
        self._chosen(self.period)

    def suggest(self, step: Step) -> None:
        if not self._step_was_chosen:
            self.steps.setCurrentIndex(self.steps.findData(step))

    def offer_patients(self, offered: bool) -> None:
        for box in (self.population, *self.kinds.values()):
            box.setEnabled(offered)

    @property
    def step(self) -> Step:
        return Step(self.steps.currentData())

    def selection(self) -> Selection:
        """Refuses dates in the wrong order."""
        choices = tuple(box.currentData() for box in self.kinds.values() if box.currentData())
        return Selection(*self._dates(), everyone=self.population.currentData(), choices=choices)

    def _dates(self) -> tuple[dt.date | None, dt.date | None]:
        period = self.period.currentData()
        if period == _WHOLE:
            return None, None
        if period == _OTHER:
            return cast(dt.date, self.first.date().toPython()), cast(dt.date, self.last.date().toPython())
        if period == _THIS_YEAR:
            return self.today.replace(month=1, day=1), self.today
        step = _LAST_COMPLETE[period]
        return dates_of(period_of(self.today, step) - 1, step)
