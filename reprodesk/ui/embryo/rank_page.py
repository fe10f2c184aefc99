"""Find a cycle, see its embryos in order, and see why."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from reprodesk.engine.embryo.cohort import Cohort
from reprodesk.engine.embryo.finding import CycleIndex, cycle_line
from reprodesk.engine.embryo.model import Model
from reprodesk.engine.embryo.ranking import Ranking, headline, rank
from reprodesk.engine.embryo.report import write_ranking_report
from reprodesk.engine.text import shortened
from reprodesk.ui.embryo.order_table import OrderTable
from reprodesk.ui.embryo.why_panel import WhyPanel
from reprodesk.ui.finder import Finder
from reprodesk.ui.pages.page import Page
from reprodesk.ui.widgets import Notice, across, button, caption, down, label, split, tip


class RankPage(Page[Cohort, Model]):
    def build(self) -> QLayout:
        self.ranking: Ranking | None = None
        self._index: CycleIndex | None = None
        self._cycle_id = ""
        self.finder = Finder("Cycle or patient ID")
        self.finder.setFixedWidth(170)
        self.finder.found.connect(self.show_record)
        self.finder.missed.connect(lambda text: self._clear(f'No cycle or patient matches "{shortened(text)}".'))
        self.earlier, self.later = button("‹", lambda: self._step(-1)), button("›", lambda: self._step(1))
        for each, name, keys in ((self.earlier, "Previous cycle", "Alt+Left"), (self.later, "Next cycle", "Alt+Right")):
            each.setAccessibleName(name)
            each.setToolTip(f"{name} ({keys})")
            each.setShortcut(keys)
            each.setFixedWidth(34)
        self.cycle, self.model_line, self.headline = label(), label(role="faint"), label(role="headline")
        self.warning = Notice("warning")
        self.export = button("&Export to Excel…", self._export)
        self.table, self.why = OrderTable(), WhyPanel(self.desk.worker)
        self.table.row_chosen.connect(lambda: self.why.show_embryo(self.ranking, self.table.chosen))
        find = across(caption("Find &cycle", self.finder), self.finder, self.earlier, self.later)
        return down(
            across(find, (self.cycle, 1), self.export),
            self.warning,
            self.headline,
            (split(Qt.Orientation.Vertical, (self.table, 2), (self.why, 3)), 1),
            self.model_line,
        )

    def refresh(self) -> QWidget:
        cohort, model = self.holdings.data, self.holdings.model
        self._index = None
        self._clear("")
        if cohort is None or model is None:
            self.desk.worker.drop((self, "index"))
            return self.start if cohort is None else self.untrained
        described = self.store.study.describe(model)
        self.model_line.setText(f"{described.line} {model.verdict.headline if model.verdict else described.verdict}")
        self.model_line.setToolTip(tip(described.verdict))
        warnings = [*([described.verdict] if model.verdict and model.verdict.unfit else []), *described.warnings]
        if model.card.simulated and not cohort.simulated:
            warnings.append("The model in use was trained on simulated data. It is not for clinical use.")
        elif self.holdings.is_stale(model):
            warnings.append("The data has changed since this model was trained.")
        self.warning.say(" ".join(warnings))
        self.desk.worker.run(lambda _: CycleIndex(cohort), self._indexed, quick=True, topic=(self, "index"))
        return self.content

    def _indexed(self, index: CycleIndex) -> None:
        self._index, self.finder.matching = index, index.matching
        self.show_record(self._cycle_id if self._cycle_id in index else index.suggested)

    def _step(self, step: int) -> None:
        if self._index and (other := self._index.beside(self._cycle_id, step)):
            self.show_record(other)

    def _clear(self, message: str) -> None:
        """Nothing of one cycle may stay on screen beside the ID of another."""
        self.desk.worker.drop(self)
        self.ranking = None
        self.headline.setText(message)
        self.cycle.clear()
        self.export.setEnabled(False)
        self.table.clear()
        self.why.show_embryo(None, None)

    def show_record(self, cycle_id: str) -> None:
        cohort, model = self.holdings.data, self.holdings.model
        self._cycle_id = cycle_id
        self._clear(" ")
        self.finder.show_current(cycle_id)
        if cohort and model and self._index:
            self.earlier.setEnabled(self._index.beside(cycle_id, -1) is not None)
            self.later.setEnabled(self._index.beside(cycle_id, 1) is not None)
            self.desk.worker.run(
                lambda job: rank(model, cohort.cycle(cycle_id), job),
                self._show,
                quick=True,
                topic=self,
                refused=self._clear,
            )

    def _show(self, ranking: Ranking) -> None:
        self.ranking = ranking
        self.cycle.setText(cycle_line(ranking.assessment.cohort))
        self.headline.setText(headline(ranking.table))
        self.export.setEnabled(len(ranking.table) > 0)
        self.table.show_ranking(ranking.table)
        if len(ranking.table):
            self.table.choose(ranking.table.index[0])

    def _export(self) -> None:
        if ranking := self.ranking:
            stale = self.holdings.is_stale(ranking.assessment.model)
            self.act.save(
                "Export to Excel",
                "Excel workbook",
                f"Ranking of cycle {self._cycle_id}.xlsx",
                lambda path, job: write_ranking_report(ranking, path, job, stale),
            )
