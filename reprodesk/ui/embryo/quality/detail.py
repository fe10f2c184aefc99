"""One indicator: its rate over time, its CUSUM, and its funnels. Or the same of one finding."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QTabBar, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.quality import charts, finding_charts
from reprodesk.engine.embryo.quality.days import Step
from reprodesk.engine.embryo.quality.findings import Finding
from reprodesk.engine.embryo.quality.funnels import funnel
from reprodesk.engine.embryo.quality.indicators import Limits
from reprodesk.engine.embryo.quality.rate import Rate
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.selection import Selection
from reprodesk.engine.embryo.quality.wording import left_out_text
from reprodesk.engine.reports.plots import Plot
from reprodesk.ui.charts.plot import PlotChart
from reprodesk.ui.embryo.quality.figure_table import FigureTable
from reprodesk.ui.embryo.quality.rows import Rows, of_groups
from reprodesk.ui.pieces import as_link
from reprodesk.ui.tokens import GAP
from reprodesk.ui.widgets import STRETCH, across, button, down, label, named, panel
from reprodesk.ui.worker import Worker

TREND, CUSUM, GROUPS = range(3)
_GROUPS_IN_VIEW = 3


class _Drawn(NamedTuple):
    plot: Plot | str
    groups: Rows | None = None


def _funnel(summary: Summary, name: str, by: str | None, selection: Selection) -> _Drawn:
    if reason := charts.why_unwatched(summary, name):
        return _Drawn(reason)
    if by is None:
        return _Drawn(tr("Needs a column of groups: the embryologist, incubator, media lot, or one of your own."))
    found = funnel(summary, name, by, selection)
    column = summary.watch.groupings[by].field.label
    rows = of_groups(found.groups, name, column, selection.text) if found.groups else None
    return _Drawn(charts.funnel_plot(found, name, column), rows)


def _of_finding(summary: Summary, finding: Finding, view: int, by: str | None) -> _Drawn:
    name = finding.indicator.name
    selection = finding_charts.selection_of(finding)
    if view == GROUPS:
        return _funnel(summary, name, by, selection)
    plot = finding_charts.trend if view == TREND else finding_charts.running_sum
    groups = finding_charts.beside_the_rest(summary, finding)
    column = finding.field.label if finding.field else tr("Cycles")
    return _Drawn(plot(summary, finding), of_groups(groups, name, column, selection.population_text))


class Detail(QWidget):
    """The charts beside the table of indicators, which follow its chosen row."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self._work: Callable[[int, str | None], _Drawn] | None = None
        self._summary: Summary | None = None
        self._finding: Finding | None = None  # shown in place of the selection
        self.scope = label(role="faint")
        leave = as_link(button(tr("Back to the whole lab"), self._leave_finding))
        self._of_finding = panel(across((self.scope, 1), leave))
        self.views = named(QTabBar(drawBase=False, expanding=False), tr("Charts"))
        for title in (tr("Over time"), tr("CUSUM"), tr("By group")):
            self.views.addTab(title)
        self.views.currentChanged.connect(self._draw)
        self.by = named(QComboBox(), tr("Column of groups"))
        self.by.activated.connect(self._draw)
        self.chart = PlotChart()
        self.chart.setMinimumHeight(130)
        self.reason = label(role="faint")
        self.reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.groups = FigureTable(tr("By group"))
        self.note = label(role="faint")
        self._about = ""
        for each in (self.by, self.reason, self.groups, self._of_finding):
            each.hide()
        top = across(self.views, STRETCH, self.by)
        parts = down(top, self._of_finding, (self.chart, 1), (self.reason, 1), self.groups, self.note)
        parts.setSpacing(2)
        self.setLayout(parts)

    def show_rate(self, summary: Summary, rate: Rate, step: Step, limits: Limits) -> None:
        name = rate.indicator.name
        chosen = self.by.currentData()
        self.by.clear()
        for by, grouping in summary.watch.groupings.items():
            self.by.addItem(grouping.field.label, by)
        self.by.setCurrentIndex(max(0, self.by.findData(chosen)))
        source = tr("Limits: {source}.", source=limits.source) if limits.source else ""
        self._about = " ".join(filter(None, [rate.indicator.definition, left_out_text(rate), source]))

        def work(view: int, by: str | None) -> _Drawn:
            if view == GROUPS:
                return _funnel(summary, name, by, summary.selection)
            if view == CUSUM:
                return _Drawn(charts.running_sum(summary, name))
            return _Drawn(charts.trend(summary, name, step, limits))

        self._work = work
        self._summary = summary
        self._leave_finding()

    def show_finding(self, finding: Finding) -> None:
        self._finding = finding
        self.scope.setText(finding_charts.selection_of(finding).text)
        self.by.setCurrentIndex(max(0, self.by.findData(finding.by)))
        self.views.setCurrentIndex(TREND if finding.since else GROUPS)
        self._draw()

    def _leave_finding(self) -> None:
        self._finding = None
        self._draw()

    def _draw(self) -> None:
        work = self._work
        view = self.views.currentIndex()
        by = self.by.currentData()
        if self._finding and self._summary:
            work = partial(_of_finding, self._summary, self._finding)
        self._of_finding.setVisible(self._finding is not None)
        self.by.setVisible(view == GROUPS and by is not None)

        def draw(_: Job) -> _Drawn:
            return work(view, by) if work else _Drawn("")

        self._worker.run(draw, self._show, quick=True, topic=self)

    def _show(self, drawn: _Drawn) -> None:
        plot = drawn.plot if isinstance(drawn.plot, Plot) else None
        self.chart.show_plot(plot)
        self.chart.setVisible(plot is not None)
        self.reason.setText("" if plot else str(drawn.plot))
        self.reason.setVisible(plot is None)
        self.groups.show_rows(*(drawn.groups or Rows([], [])))
        self.groups.setVisible(drawn.groups is not None)
        rows = min(self.groups.cells.rowCount(), _GROUPS_IN_VIEW)
        self.groups.setFixedHeight((rows + 1) * self.groups.verticalHeader().defaultSectionSize() + GAP)
        explains_itself = self._finding is not None or self.views.currentIndex() != TREND
        self.note.setText(plot.note if plot and explains_itself else self._about)
