"""Closing the loop: outcomes to enter, the decisions made, and how the predictions have turned out."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import cast

import pandas as pd
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.records.decision_log import recorded_decisions
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.follow_up import alarm_lines, excluded_choices, track_record, warnings_on
from reprodesk.engine.embryo.records.outcomes_due import Schedule, Standing
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.reports.evidence import Section
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.ui.embryo.day import today_in
from reprodesk.ui.embryo.decisions_tab import DecisionsTab
from reprodesk.ui.embryo.ladder import Ladder
from reprodesk.ui.embryo.outcomes_tab import OutcomesTab, listing
from reprodesk.ui.pages.page import Page
from reprodesk.ui.section_view import SectionView
from reprodesk.ui.widgets import STRETCH, Notice, across, down, label, named


@dataclass(frozen=True)
class _Found:
    schedule: Schedule
    listed: pd.DataFrame
    recorded: list[Recorded]
    warnings: list[str]
    urgent: dict[int, str]
    track_record: Section


def _look(record: Record, log: EditLog, today: dt.date) -> _Found:
    schedule = Schedule(record, today)
    recorded = recorded_decisions(record, log)
    return _Found(
        schedule,
        listing(schedule),
        recorded,
        warnings_on(record, recorded),
        excluded_choices(record, recorded),
        track_record(record, recorded),
    )


class OutcomesPage(Page[Record, Model]):
    """The page on which outcomes are entered, and past decisions are looked up."""

    def build(self) -> QLayout:
        self.cases = cast(EmbryoStore, self.store)
        self._is_listed = False  # since the page came into view
        self._once_listed: Callable[[], object] | None = None
        self.headline = label(role="title", wrap=False)
        self.aside = label(role="faint", wrap=False)
        self.barred = Notice("problem")
        ladder = Ladder(self.cases, self._saved, self.workspace.sign, partial(today_in, self.workspace))
        self.outcomes = OutcomesTab(ladder)
        self.decisions = DecisionsTab(self.cases, self.act, lambda: self.workspace.changed.emit(self.study))
        self.record = SectionView()
        self.tabs = named(QTabWidget(), tr("Outcomes"))
        self.tabs.addTab(self.outcomes, tr("&Outcomes"))
        self.tabs.addTab(self.decisions, tr("&Decisions"))
        self.tabs.addTab(self.record, tr("Track &record"))
        return down(across(self.headline, self.aside, STRETCH), self.barred, (self.tabs, 1))

    def refresh(self) -> QWidget:
        record = self.snapshot.data
        log = self.snapshot.log
        today = today_in(self.workspace)
        if record is None:
            return self.start
        self.workspace.worker.run(lambda _: _look(record, log, today), self._show, quick=True, topic=self)
        return self.content

    def hideEvent(self, event: QHideEvent) -> None:
        """The list is put in order afresh, and for the day that it then is, when the page is next shown."""
        if not event.spontaneous():
            self.workspace.worker.drop(self)
            self.outcomes.empty()
            self._shown = None
            self._is_listed = False
            self._once_listed = None

    def show_transfer(self, key: float) -> None:
        self._open(self.outcomes, partial(self.outcomes.show_transfer, key))

    def show_decision(self, number: int) -> None:
        self._open(self.decisions, partial(self.decisions.table.choose, number))

    def _open(self, tab: QWidget, choose: Callable[[], object]) -> None:
        self.tabs.setCurrentWidget(tab)
        if self._is_listed:
            choose()
        else:
            self._once_listed = choose

    def _show(self, found: _Found) -> None:
        due, to_come = (len(found.schedule.rows(each)) for each in (Standing.DUE, Standing.TO_COME))
        self.headline.setText(_headline(due))
        self.aside.setText(tr("{count:,} not due yet", count=to_come) if to_come else "")
        self.act.counted.emit(self.study, tr("Outcomes"), due)
        self.barred.say("\n".join(alarm_lines(found.urgent, found.recorded)))
        self.outcomes.show_schedule(found.schedule, found.listed)
        self.decisions.show_decisions(found.recorded, found.warnings, found.urgent)
        self.record.show_section(found.track_record)
        self._is_listed = True
        if self._once_listed:
            self._once_listed()
            self._once_listed = None

    def _saved(self, words: str) -> None:
        self.workspace.changed.emit(self.study)
        self.workspace.told.emit(words)


def _headline(due: int) -> str:
    if due > 1:
        return tr("{count:,} outcomes are due", count=due)
    return tr("One outcome is due") if due else tr("No outcome is due")
