"""Why the chosen scan has its chance, and how the pregnancy has grown."""

from PySide6.QtWidgets import QTabWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.plots import Plot
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.assessing.charts import decision_paths, growth_chart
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
        self.waterfall, self.growth, self.paths = Waterfall(), PlotChart(), PlotChart()
        self.by_learner = {name: Waterfall(NAMES[name]) for name in (REGRESSION, TREES)}
        self._why_note, self._growth_note, self._paths_note = (label(role="faint") for _ in range(3))
        growth = down((self.growth, 1), self._growth_note)
        why = down((self.waterfall, 1), self._why_note)
        self.addTab(panel(across((why, 6), (growth, 5), margin=6)), tr("&Why, and growth"))
        sides = (down(label(NAMES[name], "heading"), (chart, 1)) for name, chart in self.by_learner.items())
        self.addTab(panel(across(*((side, 1) for side in sides), margin=6)), tr("&Both models"))
        self.addTab(panel(down((self.paths, 1), self._paths_note, margin=6)), tr("&Decision paths"))

    def clear_scan(self, message: str = "") -> None:
        """Never one scan's bars under another's name."""
        self._worker.drop(self)
        for chart in (self.waterfall, *self.by_learner.values()):
            chart.show_explanation(None, message)
        self._why_note.clear()
        self._show_growth(None, "")
        self.paths.show_plot(None)
        self._paths_note.setText(message)

    def show_scan(self, assessment: Assessment, row: int) -> None:
        withheld = assessment.table.at[row, "withheld"]
        self.clear_scan(tr("The model gives no figure for this scan.") if withheld else "")
        self._show_growth(growth_chart(assessment.cohort, row), tr("A growth chart needs a dated scan with a length."))

        def explain(job: Job) -> tuple[Reasons, Plot]:
            why, scan = reasons(assessment, row, job), assessment.cohort.scans.loc[[row]]
            return why, decision_paths(assessment.model, scan, why.paths, tr("Decision paths"))

        if not withheld:
            self._worker.run(explain, self._show_reasons, quick=True, topic=self)

    def _show_growth(self, plot: Plot | None, otherwise: str) -> None:
        self.growth.show_plot(plot)
        self._growth_note.setText(plot.note if plot else otherwise)

    def _show_reasons(self, explained: tuple[Reasons, Plot]) -> None:
        why, paths = explained
        self.waterfall.show_explanation(why.answer)
        for name, chart in self.by_learner.items():
            chart.show_explanation(why.by_learner.get(name), tr("The model in use does not include this one."))
        self._why_note.setText(why.advice)
        self.paths.show_plot(paths)
        self._paths_note.setText(paths.note)
