"""The first page of the morning: transfers, results and outcomes that wait, and what needs attention."""

import datetime as dt
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QScrollArea, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.records.agenda import Agenda, AwaitedResults, Coming
from reprodesk.engine.embryo.records.decision_log import recorded_decisions
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.follow_up import Transfer, excluded_choices, transfer_at, worth_retraining
from reprodesk.engine.embryo.records.outcomes_due import Schedule, Standing
from reprodesk.engine.embryo.records.readiness import Readiness, chosen_for, readiness_of
from reprodesk.engine.embryo.records.store import EmbryoStore
from reprodesk.engine.workspace.edit_log import EditLog
from reprodesk.ui import backups
from reprodesk.ui.embryo.day import day_title, next_step, span, today_in
from reprodesk.ui.embryo.quality.today import QualityToday
from reprodesk.ui.embryo.today_cells import (
    RESULT_HEADINGS,
    TRANSFER_HEADINGS,
    patient_cell,
    result_cells,
    transfer_cells,
)
from reprodesk.ui.embryo.today_lines import LinesCard, Matter, MattersCard, button_cell
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pieces import as_link
from reprodesk.ui.tokens import CARD_MARGIN
from reprodesk.ui.widgets import STRETCH, across, button, down, label, named, panel

_LINES_ABOVE, _LINES_BELOW = 4, 2  # that a list shows however low the window is
_MOST_DUE = 12
_MOST_MISSED = 5
_RANKED_AT_A_TIME = 4  # so that a page that is opened meanwhile need not wait for them all
_DAYS_A_BACKUP_IS_RECENT = 7


@dataclass(frozen=True)
class _Morning:
    schedule: Schedule
    coming: list[Coming]
    missed: list[Coming]
    results: list[AwaitedResults]
    barred: list[tuple[Recorded, str]]
    due: list[tuple[int, Transfer]]  # the first few, with their rows


def _morning(record: Record, log: EditLog, today: dt.date) -> _Morning:
    recorded = recorded_decisions(record, log)
    agenda = Agenda(record, today, recorded)
    schedule = Schedule(record, today)
    warnings = excluded_choices(record, recorded)
    return _Morning(
        schedule,
        agenda.transfers(),
        agenda.missed(),
        agenda.results_awaited(),
        [(each, warnings[each.number]) for each in reversed(recorded) if each.number in warnings],
        [(row, transfer_at(record, row)) for row in schedule.rows(Standing.DUE)[:_MOST_DUE]],
    )


class TodayPage(Page[Record, Model]):
    """The page that lists the day's work. Each line leads to where it is done."""

    _morning: _Morning

    def build(self) -> QLayout:
        self.cases = cast(EmbryoStore, self.store)
        self._today = today_in(self.workspace)
        self._readiness: list[Readiness] = []  # of the first so many transfers
        self.title = label(role="title", wrap=False)
        in_the_demo = label(tr("In the demo it is always this day.") if self.workspace.is_demo else "", "faint", False)
        top = across(
            self.title,
            in_the_demo,
            STRETCH,
            button(tr("&Import…"), lambda: self.act.import_files(self.study, then_page=tr("Today"))),
            button(tr("&New cycle…"), self._new_cycle, main=True),
        )
        scrolled = named(QScrollArea(widgetResizable=True), tr("Today"))
        scrolled.setFrameShape(QFrame.Shape.NoFrame)
        scrolled.setWidget(panel(self._cards()))
        each_minute = QTimer(self, interval=60_000)
        each_minute.timeout.connect(self.follow_the_calendar)
        each_minute.start()
        self.act.backed_up.connect(self._look_again)
        return down(top, (scrolled, 1))

    def _cards(self) -> QLayout:
        self.alarms = named(MattersCard(edge="problem"), tr("Warnings"))
        self.transfers = LinesCard(
            tr("Transfers today and to come"),
            tr("None is planned. To plan one, find the patient on Rank."),
            lambda line: self._open_rank(self._morning.coming[line].cycle_id),
            _LINES_ABOVE,
        )
        self.transfers.table.verticalScrollBar().valueChanged.connect(self._rank_those_in_view)
        self.transfers.table.verticalScrollBar().rangeChanged.connect(self._rank_those_in_view)
        self.all_due = as_link(button(tr("Open Outcomes"), lambda: self._page(tr("Outcomes"))))
        self.outcomes = LinesCard(
            tr("Outcomes due"),
            tr("No outcome is due."),
            lambda line: self._open_outcome(self._morning.due[line][1]),
            _LINES_ABOVE,
            self.all_due,
        )
        self.results = LinesCard(
            tr("PGT results awaited"),
            tr("No result is awaited."),
            lambda line: self._open_rank(self._morning.results[line].cycle_id),
            _LINES_BELOW,
        )
        self.attention = MattersCard(tr("Needs attention"), tr("Nothing needs attention."))
        rows = [across((self.transfers, 5), (self.outcomes, 3)), across((self.attention, 5), (self.results, 3))]
        self.quality = QualityToday(self)
        # The lists take the height that other cards leave.
        cards = down(self.alarms, self.quality.finding, (rows[0], 2), (rows[1], 1), self.quality)
        for layout in (cards, *rows):
            layout.setSpacing(CARD_MARGIN)
        return cards

    def other_ways_to_start(self) -> list[QPushButton]:
        return [button(tr("Type in a &cycle…"), self._new_cycle)]

    def refresh(self) -> QWidget:
        record = self.snapshot.data
        log = self.snapshot.log
        if record is None:
            return self.start
        today = self._today = today_in(self.workspace)
        self.title.setText(day_title(today))
        self.workspace.worker.run(lambda _: _morning(record, log, today), self._show, quick=True, topic=self)
        return self.content

    def follow_the_calendar(self) -> None:
        """For a window that is left open overnight."""
        if self._today != today_in(self.workspace):
            self._look_again()

    def _look_again(self) -> None:
        self._shown = None
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        """The first choices are forgotten, since what is typed on another page may change them."""
        if event.spontaneous():
            return
        self.workspace.worker.drop(self)
        self._shown = None
        if self._readiness:
            self._readiness = []
            self._show_transfers([])

    def _show(self, morning: _Morning) -> None:
        self.quality.refresh()  # only now, so that the day's lists do not share the interpreter with it
        self._morning = morning
        self._readiness = []
        due = len(morning.schedule.rows(Standing.DUE))
        self.act.counted.emit(self.study, tr("Outcomes"), due)
        self.all_due.setText(tr("All {count:,}##outcomes", count=due) if due > _LINES_ABOVE else tr("Open Outcomes"))
        self.outcomes.show_lines(
            (tr("Patient"), tr("Due##outcome"), ""),
            [
                (
                    patient_cell(each.patient_id, each.cycle_id),
                    next_step(morning.schedule, row),
                    button_cell(tr("Enter")),
                )
                for row, each in morning.due
            ],
        )
        self.results.show_lines(RESULT_HEADINGS, [result_cells(each) for each in morning.results])
        self.alarms.show_matters(
            [
                Matter(f"{each.cycle_id}: {warning}", tr("Open the decision"), partial(self._open_decision, each))
                for each, warning in morning.barred
            ]
        )
        self.attention.show_matters([*self._missed(), *self._contradictions(), *self._retraining(), *self._backup()])
        self._show_transfers([])

    def _show_transfers(self, more: list[Readiness]) -> None:
        morning = self._morning
        self._readiness += more
        waiting = morning.coming[len(self._readiness) :]
        barred = {each.number for each, _ in morning.barred}
        lines = [
            transfer_cells(each, state, self._today, each.decided is not None and each.decided.number in barred)
            for each, state in zip(morning.coming, [*self._readiness, *[None] * len(waiting)], strict=True)
        ]
        self.transfers.table.most = max(_LINES_ABOVE, sum(each.date == self._today for each in morning.coming))
        self.transfers.show_lines(TRANSFER_HEADINGS, lines)
        self._rank_those_in_view()

    def _rank_those_in_view(self) -> None:
        table = self.transfers.table
        done = len(self._readiness)
        if not table.cells.rowCount():
            return
        waiting = self._morning.coming[done : table.verticalScrollBar().value() + 2 * table.lines_in_view]
        if waiting and self.isVisible() and not self.workspace.worker.running(self):
            work = partial(self._readiness_of, self._morning.schedule.record, waiting[:_RANKED_AT_A_TIME])
            self.workspace.worker.run(work, self._show_transfers, quick=True, topic=self)

    def _readiness_of(self, record: Record, transfers: list[Coming], job: Job) -> list[Readiness]:
        return [
            readiness_of(self.cases.patient(each.cycle_id), self.cases.ranking(each.cycle_id, job))
            if each.done_row is None
            else chosen_for(record, each.done_row)
            for each in transfers
        ]

    def _missed(self) -> list[Matter]:
        missed = self._morning.missed
        matters = [
            Matter(
                tr(
                    "A transfer in cycle {cycle_id} was planned for {date}, and has not been recorded.",
                    cycle_id=each.cycle_id,
                    date=date_text(str(each.date)),
                ),
                tr("Open the cycle"),
                partial(self._open_rank, each.cycle_id),
            )
            for each in missed[: _MOST_MISSED + 1]
        ]
        if len(missed) > len(matters):
            words = tr("{count:,} earlier plans have not been recorded either.", count=len(missed) - _MOST_MISSED)
            matters[-1] = matters[-1]._replace(words=words, action=tr("Open the latest"))
        return matters

    def _contradictions(self) -> list[Matter]:
        schedule = self._morning.schedule
        rows = schedule.rows(Standing.CONTRADICTORY)
        if not len(rows):
            return []
        words = tr("The outcomes contradict each other in {transfers}.", transfers=counted(len(rows), "transfer"))
        return [Matter(words, tr("Correct them"), partial(self._open_outcome, transfer_at(schedule.record, rows[0])))]

    def _retraining(self) -> list[Matter]:
        model = self.snapshot.model
        words = worth_retraining(self._morning.schedule.record, model) if model else ""
        return [Matter(words, tr("Re&train"), partial(self.act.train, self.study))] if words else []

    def _backup(self) -> list[Matter]:
        if self.workspace.is_demo or not self.workspace.path:
            return []
        last = backups.last_backup(self.workspace.path)
        if last is None:
            words = tr("No backup of your own is known on this computer.")
        elif (days := (self._today - last).days) > _DAYS_A_BACKUP_IS_RECENT:
            words = tr("The last backup was {time} ago.", time=span(days))
        else:
            return []
        return [Matter(words, tr("&Back up…"), self.act.back_up)]

    def _page(self, title: str) -> Any:
        """Goes to it."""
        self.act.go_to.emit(self.study, title)
        return cast(Any, self.window()).page

    def _new_cycle(self) -> None:
        self._page(tr("Rank")).new_cycle()

    def _open_rank(self, cycle_id: str) -> None:
        self.act.show_record.emit(self.study, cycle_id)

    def _open_outcome(self, transfer: Transfer) -> None:
        self._page(tr("Outcomes")).show_transfer(transfer.key)

    def _open_decision(self, recorded: Recorded) -> None:
        self._page(tr("Outcomes")).show_decision(recorded.number)
