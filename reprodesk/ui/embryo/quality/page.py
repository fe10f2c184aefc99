"""Lab quality: whether anything stands out, and the indicators beneath that."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import write_whole
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.quality import activity, finding_charts, report, wording
from reprodesk.engine.embryo.quality.cycles import cycles_behind
from reprodesk.engine.embryo.quality.findings import Finding
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.tally import Tally
from reprodesk.engine.embryo.quality.wording import Statement
from reprodesk.ui import printing
from reprodesk.ui.card_column import CardColumn
from reprodesk.ui.embryo.day import today_in
from reprodesk.ui.embryo.quality import forms, reviews, rows
from reprodesk.ui.embryo.quality.detail import Detail
from reprodesk.ui.embryo.quality.figure_table import Behind, FigureTable
from reprodesk.ui.embryo.quality.filters import Filters
from reprodesk.ui.embryo.quality.statement_card import StatementCard
from reprodesk.ui.pages.page import Page
from reprodesk.ui.tokens import GAP, Tone
from reprodesk.ui.widgets import STRETCH, across, button, down, label, named, panel, split

_INDICATORS, _PERIODS, _ACTIVITY, _FINDINGS = range(4)
_HINT = tr("Click a figure to list its cycles.")


class QualityPage(Page[Record, Model]):
    """The page that shows the lab's indicators and findings, for the period and the patients chosen."""

    def build(self) -> QLayout:
        self.summary: Summary | None = None
        self.notebook = Notebook()
        self._indicator = ""  # the one in view
        self._finding: Finding | None = None  # to show in its chart, once the figures are there
        self.filters = Filters(self, today_in(self.workspace))
        self.filters.changed.connect(self._work_out)
        self.pdf = button(tr("Save as PD&F…"), self._save_pdf)
        self.export = button(tr("Export to E&xcel…"), self._save_workbook)
        self.look = button(tr("&Show me"), lambda: self.show_finding(self._findings()[0]))
        self.cycles = button(tr("Its &cycles"), lambda: self._list_finding(self._findings()[0]))
        self.mark = button(tr("&Mark as looked into…"), lambda: self._ask_for_note(self._findings()[0]))
        self.again = button(tr("&Try again"), self._work_out)
        self.answer = StatementCard(self.look, self.cycles, self.mark, self.again, role="headline")
        limits = button(tr("&Limits…"), lambda: forms.ask_for_limits(self, self.store, self._work_out))
        top = across(
            label(report.TITLE, "title", wrap=False), self.filters.of_time, STRETCH, limits, self.pdf, self.export
        )
        self.workspace.worker.cancelled.connect(self._cancelled)
        return down(top, self.answer, self.filters.of_patients, (self._tabs(), 1))

    def _tabs(self) -> QTabWidget:
        self.indicators = FigureTable(tr("Indicators"))
        self.indicators.selectionModel().currentRowChanged.connect(self._show_chosen)
        self.detail = Detail(self.workspace.worker)
        self.periods = FigureTable(tr("By period"), whole_rows=False)
        self.activity = FigureTable(tr("Activity"), whole_rows=False)
        self.findings = CardColumn(tr("Findings"))
        for table in (self.indicators, self.detail.groups, self.periods, self.activity):
            table.opened.connect(self._list_cycles)
        self.tabs = named(QTabWidget(), report.TITLE)
        self.periods.keep_names_in_view()
        faces: dict[str, list[QWidget]] = {
            tr("Indicators"): [split(Qt.Orientation.Horizontal, (self.indicators, 2), (self.detail, 1))],
            tr("By period"): [self.periods, label(tr("▼ and ▲ mark a period that is outside the limit."), "faint")],
            tr("Activity"): [self.activity, label(activity.NOTE, "faint")],
            tr("Findings"): [self.findings],
        }
        for title, parts in faces.items():
            self.tabs.addTab(panel(down(*parts, margin=GAP)), title)
        self.hint = label(role="faint", wrap=False)
        self.tabs.setCornerWidget(self.hint)
        self.tabs.currentChanged.connect(self._fill_tab)
        return self.tabs

    def refresh(self) -> QWidget:
        record = self.snapshot.data
        store = self.store
        if record is None:
            return self.start
        if self.summary and self.summary.review.is_of(record, today_in(self.workspace)):
            self.workspace.worker.run(
                lambda _: reviews.read_notebook(store), self._follow_notes, quick=True, topic=self
            )
        else:
            self._work_out()
        return self.content

    def _follow_notes(self, notebook: Notebook) -> None:
        """One may have been written on Today."""
        if notebook != self.notebook:
            self._work_out()

    def showEvent(self, event: QShowEvent) -> None:
        """A visit with nothing changed does no work."""
        summary = self.summary
        is_of_today = summary is not None and summary.review.is_of(summary.review.lab.record, today_in(self.workspace))
        if not event.spontaneous() and not (is_of_today and reviews.last_notebook(self.store) == self.notebook):
            self._shown = None
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.workspace.worker.drop(self)

    def _wait(self, statement: Statement) -> None:
        """No figure can be used until those of the new data or selection have come."""
        for topic in (self, self.tabs, self.detail):
            self.workspace.worker.drop(topic)
        self.summary = None
        self.answer.say(statement)
        for each in (self.look, self.cycles, self.mark, self.again):
            each.hide()
        for control in (self.tabs, self.pdf, self.export):
            control.setEnabled(False)

    def _stop(self, statement: Statement) -> None:
        self._wait(statement)
        self.tabs.setCurrentIndex(_INDICATORS)
        self.indicators.show_rows([], [])
        self.detail.hide()

    def _cancelled(self, topic: object) -> None:
        if topic is self:
            self._stop(Statement(tr("The indicators were not worked out."), ""))
            self.again.show()

    def _work_out(self) -> None:
        record = self.snapshot.data
        store = self.store
        today = self.filters.today = today_in(self.workspace)
        if record is None:
            return
        try:
            selection = self.filters.selection()
        except Refusal as refusal:
            self._stop(Statement(str(refusal), ""))
            return
        is_ready = reviews.is_ready(store, record, today)
        if is_ready and self.summary:
            self._wait(Statement(self.answer.headline.text(), self.answer.detail.text()))
        else:
            self._stop(Statement(tr("Working out the indicators…"), ""))

        def work(job: Job) -> tuple[Summary, Notebook]:
            return reviews.review_of(store, record, today, job).summary(selection, job), reviews.read_notebook(store)

        self.workspace.worker.run(work, self._show, title=report.TITLE, quick=is_ready, topic=self)

    def _findings(self) -> list[Finding]:
        return self.notebook.in_order(self.summary.findings) if self.summary else []

    def _show(self, result: tuple[Summary, Notebook]) -> None:
        summary, self.notebook = result
        self.summary = summary
        for control in (self.tabs, self.pdf, self.export):
            control.setEnabled(True)
        self.filters.suggest(summary.review.usual_step)
        self._say_what_stands_out(summary)
        names = [rate.indicator.name for rate in rows.in_order(summary)]
        first = [each.indicator.name for each in self._findings()] + [each.name for each in summary.review.headlines]
        wanted = next(name for name in (self._indicator, *first, *names) if name in names)
        self.indicators.show_rows(*rows.of_indicators(summary, self.notebook))
        self.indicators.selectRow(names.index(wanted))
        self.detail.show()
        self._show_chosen()
        self._fill_tab()
        if self._finding:
            self.detail.show_finding(self._finding)
            self._finding = None

    def _say_what_stands_out(self, summary: Summary) -> None:
        findings = self._findings()
        if findings:
            more = [wording.outside_limits(summary, self.notebook)]
            if len(findings) > 1:
                more.append(tr("There are {count} findings; Findings has them all.", count=len(findings)))
            self._say(self.answer, findings[0], [" ".join(more).strip()])
        else:
            edge: Tone = "warning" if wording.outside_limits(summary, self.notebook) else "info"
            self.answer.say(wording.of_no_finding(summary, self.notebook), edge)
        for each in (self.look, self.cycles):
            each.setVisible(bool(findings))
        self.mark.setVisible(bool(findings) and not self.notebook.notes_on(findings[0]))
        self.tabs.setTabText(_FINDINGS, tr("Findings") + (f" ({len(findings)})" if findings else ""))
        of_any_period = summary.review.watch(Job()).findings  # worked out with the review
        self.act.counted.emit(self.study, report.TITLE, sum(map(self.notebook.is_open, of_any_period)))

    def _say(self, card: StatementCard, finding: Finding, more: list[str]) -> None:
        notes = [*map(wording.of_note, self.notebook.notes_on(finding)), *more]
        card.say(wording.of_finding(finding), "problem" if self.notebook.is_open(finding) else "info", notes)

    def _show_chosen(self) -> None:
        row = self.indicators.currentIndex().row()
        if self.summary and row >= 0:
            rate = rows.in_order(self.summary)[row]
            self._indicator = rate.indicator.name
            self.detail.show_rate(self.summary, rate, self.filters.step, self.notebook.limits(rate.indicator))

    def _fill_tab(self) -> None:
        summary = self.summary
        tab = self.tabs.currentIndex()
        self.filters.offer_patients(tab in (_INDICATORS, _PERIODS))
        self.hint.setText(self._hint_for(tab))
        if summary is None or tab == _INDICATORS:
            return
        if tab == _FINDINGS:
            self._list_findings(summary)
        elif tab == _PERIODS:
            self._fill(self.periods, partial(rows.by_period, summary, self.notebook, self.filters.step))
        else:
            self._fill(self.activity, partial(rows.of_activity, summary))

    def _fill(self, table: FigureTable, work: Callable[[Job], rows.Rows]) -> None:
        table.show_rows([], [])
        self.workspace.worker.run(work, lambda found: table.show_rows(*found), quick=True, topic=self.tabs)

    def _hint_for(self, tab: int) -> str:
        if tab == _FINDINGS:
            return ""
        if tab == _ACTIVITY or self.filters.population.currentData():
            return _HINT
        return tr("Reference population: 39 or less, own eggs, no PGT.") + " " + _HINT

    def _list_findings(self, summary: Summary) -> None:
        cards = []
        for finding in self._findings():
            noting = tr("Add a note…") if self.notebook.notes_on(finding) else tr("Mark as looked into…")
            actions = {
                tr("Show me"): self.show_finding,
                tr("Its cycles"): self._list_finding,
                noting: self._ask_for_note,
            }
            cards.append(StatementCard(*(button(text, partial(act, finding)) for text, act in actions.items())))
            self._say(cards[-1], finding, [])
        others = [Statement(tr("The patients changed"), wording.of_case_mix(each)) for each in summary.case_mix]
        if not cards and not others:
            others = [wording.of_no_finding(summary, self.notebook)]
        for statement in others:
            cards.append(StatementCard())
            cards[-1].say(statement)
        self.findings.show_cards(*cards)

    def show_indicator(self, name: str, finding: Finding | None = None) -> None:
        """Over the whole record, as Today sees it."""
        self._indicator = name
        self._finding = finding
        self.tabs.setCurrentIndex(_INDICATORS)
        self.filters.show_whole_record()

    def show_finding(self, finding: Finding) -> None:
        assert self.summary
        self.tabs.setCurrentIndex(_INDICATORS)
        self.indicators.selectRow([rate.indicator for rate in rows.in_order(self.summary)].index(finding.indicator))
        self.detail.show_finding(finding)

    def _ask_for_note(self, finding: Finding) -> None:
        forms.ask_for_note(self, self.store, finding, self._work_out)

    def _list_finding(self, finding: Finding) -> None:
        assert self.summary
        cases = partial(finding_charts.cases_of, self.summary, finding)
        self._list_cycles(Behind(wording.of_finding(finding).headline, cases))

    def _list_cycles(self, behind: Behind) -> None:
        if self.summary and isinstance(cases := behind.cases(), Tally):
            cycles = cycles_behind(self.summary, cases, behind.with_counts)
            total = wording.total_text(cases) if behind.with_counts else tr("Rows: {count:,}", count=len(cycles))
            forms.CyclesDialog(self, behind.title, cycles, total, partial(self.act.show_record.emit, self.study))

    def _save_workbook(self) -> None:
        assert self.summary
        write = partial(report.write_workbook, self.summary, self.notebook, self.filters.step)
        self.act.save(tr("Save the report"), tr("Excel workbook"), f"{report.TITLE}.xlsx", write, quick=False)

    def _save_pdf(self) -> None:
        assert self.summary
        pages = partial(report.pages, self.summary, self.notebook, self.filters.step)

        def write(path: Path, job: Job) -> None:
            content = printing.pdf_of_pages(pages(job), report.TITLE)
            job.commit()
            write_whole(path, content)

        self.act.save(tr("Save the report"), "PDF", f"{report.TITLE}.pdf", write, quick=False)
