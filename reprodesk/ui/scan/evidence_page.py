"""The Evidence page, with the interaction of any pair of variables that the user picks."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.evidence import Evidence, Section
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.evidence.influence import Pairs
from reprodesk.engine.scan.model.trained import Model
from reprodesk.ui.charts.plot import PlotChart
from reprodesk.ui.pages.evidence import EvidencePage
from reprodesk.ui.widgets import STRETCH, across, caption, down, label
from reprodesk.ui.worker import Worker

_TITLE = tr("Any pair")


class ScanEvidencePage(EvidencePage):
    """The Evidence page, with one more tab where the model has trees."""

    pair: "PairTab | None" = None

    def _show(self, loaded: tuple[Evidence | None, list[Section]]) -> None:
        super()._show(loaded)
        cohort = self.snapshot.data
        if cohort and self._model.fit.trees and cohort.eligible.any():
            self.pair = PairTab(self.workspace.worker, self._model, cohort)
            self.tabs.insertTab(len(self._sections), self.pair, _TITLE)

    def _clear_tabs(self) -> None:
        super()._clear_tabs()  # which may show the pair's tab for a moment, and so start its job
        if self.pair:
            self.workspace.worker.drop(self.pair)
        self.pair = None

    def _to_export(self) -> list[Section]:
        plot = self.pair.chart.shown if self.pair else None
        return [*super()._to_export(), *([Section(_TITLE, plot.title, [plot])] if plot else [])]


class PairTab(QWidget):
    """The tab that plots the interaction of any two variables. They are worked out when it is first seen."""

    def __init__(self, worker: Worker, model: Model, cohort: Cohort) -> None:
        super().__init__()
        self._worker = worker
        self._model = model
        self._cohort = cohort
        self._pairs: Pairs | None = None
        self.along = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.by = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.chart = PlotChart()
        self.note = label(role="faint")
        for each in (self.along, self.by):
            each.activated.connect(self._draw)
        choice = (caption(tr("&Along"), self.along), self.along, caption(tr("Split &by"), self.by), self.by)
        self.setLayout(down(across(*choice, STRETCH), (self.chart, 1), self.note, margin=10))

    def showEvent(self, _: QShowEvent) -> None:
        if self._pairs is None:
            self._worker.run(
                lambda job: Pairs(self._model, self._cohort.training_set, job),
                self._offer,
                title=tr("Looking for interactions"),
                topic=self,
            )

    def _offer(self, pairs: Pairs) -> None:
        self._pairs = pairs
        for place, box in enumerate((self.along, self.by)):
            for name, text in pairs.labels.items():
                box.addItem(text, name)
            box.setCurrentIndex(place)
        self._draw()

    def _draw(self) -> None:
        plot = self._pairs.plot(self.along.currentData(), self.by.currentData()) if self._pairs else None
        self.chart.show_plot(plot)
        self.note.setText(plot.note if plot else tr("The trees give this pair no joint effect."))
