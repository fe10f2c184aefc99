"""Why the chosen scan has its chance, and how the pregnancy has grown."""

from itertools import zip_longest

from PySide6.QtWidgets import QTabWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.plots import Plot
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.assessing.charts import GROWTH_NOTE, decision_paths, growth_charts
from reprodesk.engine.scan.assessing.explanation import Reasons, reasons
from reprodesk.engine.scan.model.fit import NAMES, REGRESSION, TREES
from reprodesk.ui.charts.plot import PlotChart
from reprodesk.ui.charts.waterfall import Waterfall
from reprodesk.ui.widgets import across, down, label, panel
from reprodesk.ui.worker import Worker


class WhyTabs(QTabWidget):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self.setAccessibleName(tr("Why"))
        self._worker = worker
        self.waterfall = Waterfall()
        self.growth = [PlotChart(), PlotChart()]  # of the sac and of the embryo
        self.paths = PlotChart()
        self.by_learner = {name: Waterfall(NAMES[name]) for name in (REGRESSION, TREES)}
        self._why_note, self._growth_note, self._paths_note = (label(role="faint") for _ in range(3))
        growth = down((across(*self.growth), 1), self._growth_note)
        self._why = panel(down((self.waterfall, 1), self._why_note))
        self.addTab(panel(across((self._why, 1), (growth, 1), margin=6)), tr("&Why, and growth"))
        sides = (down(label(NAMES[name], "heading"), (chart, 1)) for name, chart in self.by_learner.items())
        self.addTab(panel(across(*((side, 1) for side in sides), margin=6)), tr("&Both models"))
        self.addTab(panel(down((self.paths, 1), self._paths_note, margin=6)), tr("&Decision paths"))

    def clear_scan(self, message: str = "") -> None:
        """Never one scan's bars under another's name."""
        self._worker.drop(self)
        for chart in (self.waterfall, *self.by_learner.values()):
            chart.show_explanation(None, message)
        self._why_note.clear()
        self._show_growth([], "")
        self.paths.show_plot(None)
        self._paths_note.setText(message)

    def show_scan(self, assessment: Assessment, row: int) -> None:
        model = assessment.model if assessment.has_figure(row) else None
        self.clear_scan("" if model else tr("The model gives no figure for this scan."))
        self._why.setVisible(model is not None)
        self._show_growth(growth_charts(assessment.cohort, row), tr("A growth chart needs a dated scan with a length."))
        if model is None:
            return

        def explain(job: Job) -> tuple[Reasons, Plot]:
            why, scan = reasons(assessment, row, job), assessment.cohort.scans.loc[[row]]
            return why, decision_paths(model, scan, why.paths, tr("Decision paths"))

        self._worker.run(explain, self._show_reasons, quick=True, topic=self)

    def _show_growth(self, plots: list[Plot], otherwise: str) -> None:
        for chart, plot in zip_longest(self.growth, plots):
            chart.show_plot(plot)
        self._growth_note.setText(GROWTH_NOTE if plots else otherwise)

    def _show_reasons(self, explained: tuple[Reasons, Plot]) -> None:
        why, paths = explained
        self.waterfall.show_explanation(why.answer)
        for name, chart in self.by_learner.items():
            chart.show_explanation(why.by_learner.get(name), tr("The model in use does not include this one."))
        self._why_note.setText(why.advice)
        self.paths.show_plot(paths)
        self._paths_note.setText(paths.note)
