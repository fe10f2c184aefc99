"""Why the chosen scan has its chance, and how the pregnancy has grown."""

from dataclasses import replace
from itertools import zip_longest

from PySide6.QtWidgets import QComboBox, QSizePolicy, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.plots import REFERENCE, Plot
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.assessing.charts import GROWTH_NOTE, decision_paths, growth_charts
from reprodesk.engine.scan.assessing.explanation import Reasons, reasons
from reprodesk.engine.scan.model.fit import NAMES, REGRESSION, TREES
from reprodesk.ui.charts.plot import PlotChart
from reprodesk.ui.charts.waterfall import Waterfall
from reprodesk.ui.pieces import Card
from reprodesk.ui.tokens import SMALL_GAP
from reprodesk.ui.widgets import across, down, label, named, panel, tip
from reprodesk.ui.worker import Worker

_LEAST_HEIGHT = 170  # pixels, for a chart that can be read
_LEAST_FOR_PATHS = 310  # whose dozen labels would otherwise overlap


class WhyCards(QWidget):
    """The cards under a scan's answer: the reasons for its chance, and the growth charts."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self.waterfall = Waterfall()
        self.growth = [PlotChart(), PlotChart()]  # of the sac and of the embryo
        self.paths = PlotChart()
        self.by_learner = {name: Waterfall(NAMES[name]) for name in (REGRESSION, TREES)}
        charts: list[QWidget] = [self.waterfall, self.paths, *self.growth, *self.by_learner.values()]
        for chart in charts:
            chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            chart.setMinimumHeight(_LEAST_FOR_PATHS if chart is self.paths else _LEAST_HEIGHT)
        self._why_note, self._growth_note, self._paths_note = (label(role="faint") for _ in range(3))
        self._growth_note.setToolTip(tip(GROWTH_NOTE))
        self._growth_card = Card((across(*self.growth), 1), self._growth_note)
        self._growth_card.setAccessibleName(tr("Growth"))
        self._why_card = self._card_of_views()
        self.setLayout(across((self._why_card, 1), (self._growth_card, 1)))
        self._show_view()

    def _card_of_views(self) -> Card:
        sides = (down(label(NAMES[name], "strong"), (chart, 1)) for name, chart in self.by_learner.items())
        self._views = {
            tr("In brief"): panel(down((self.waterfall, 1), self._why_note)),
            tr("Both models"): panel(across(*((side, 1) for side in sides))),
            tr("Decision paths"): panel(down((self.paths, 1), self._paths_note)),
        }
        self.view = named(QComboBox(), tr("How the reasons are shown"))
        self.view.addItems(list(self._views))
        self.view.currentIndexChanged.connect(self._show_view)
        card = Card(*((view, 1) for view in self._views.values()), title=tr("Why"), beside=(self.view,))
        card.parts.setSpacing(SMALL_GAP)
        return card

    def _show_view(self) -> None:
        """The longer views take the room of the growth charts."""
        for name, view in self._views.items():
            view.setVisible(name == self.view.currentText())
        self._growth_card.setVisible(self.view.currentIndex() == 0 or self._why_card.isHidden())

    def clear_scan(self) -> None:
        """Never one scan's bars under another's name."""
        self._worker.drop(self)
        for chart in (self.waterfall, *self.by_learner.values()):
            chart.show_explanation(None)
        self._why_note.clear()
        self._show_growth([], "")
        self.paths.show_plot(None)
        self._paths_note.clear()

    def show_scan(self, assessment: Assessment, row: int) -> None:
        model = assessment.model if assessment.has_figure(row) else None
        self.clear_scan()
        self._why_card.setVisible(model is not None)
        self._show_view()
        self._show_growth(growth_charts(assessment.cohort, row), tr("A growth chart needs a dated scan with a length."))
        if model is None:
            return

        def explain(job: Job) -> tuple[Reasons, Plot]:
            why = reasons(assessment, row, job)
            scan = assessment.cohort.scans.loc[[row]]
            return why, decision_paths(model, scan, why.paths, tr("Decision paths"))

        self._worker.run(explain, self._show_reasons, quick=True, topic=self)

    def _show_growth(self, plots: list[Plot], otherwise: str) -> None:
        for chart, plot in zip_longest(self.growth, plots):
            chart.show_plot(plot and _with_short_key(plot))
        brief = tr("Shaded: the usual size ± 5 days. Late ovulation can put a healthy one below.")
        self._growth_note.setText(brief if plots else otherwise)

    def _show_reasons(self, explained: tuple[Reasons, Plot]) -> None:
        why, paths = explained
        self.waterfall.show_explanation(why.answer)
        for name, chart in self.by_learner.items():
            chart.show_explanation(why.by_learner.get(name), tr("The model in use does not include this one."))
        self._why_note.setText(why.advice)
        self.paths.show_plot(paths)
        self._paths_note.setText(paths.note)


def _with_short_key(plot: Plot) -> Plot:
    """The note below names the band, and a longer key would be wider than its chart."""
    return replace(plot, series=[replace(each, name="") if each.style == REFERENCE else each for each in plot.series])
