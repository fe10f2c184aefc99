"""Why the chosen embryo has its chance, or comes before another."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import percent
from reprodesk.engine.embryo.data.tables import taken
from reprodesk.engine.embryo.ranking import asebir
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.explanation import explain
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.reports.waterfall import Explanation
from reprodesk.ui.charts.waterfall import Waterfall
from reprodesk.ui.pieces import Card
from reprodesk.ui.tokens import SMALL_GAP
from reprodesk.ui.widgets import STRETCH, caption, label
from reprodesk.ui.worker import Worker


class WhyPanel(Card):
    explained = Signal()

    def __init__(self, worker: Worker) -> None:
        self.note = label(role="faint")
        self.waterfall = Waterfall()
        self.waterfall.setMinimumHeight(0)  # the card cannot grow, so under a notice it shows fewer bars
        self.against = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        beside = (caption(tr("Compare &with"), self.against), self.against)
        super().__init__(self.note, (self.waterfall, 100), STRETCH, title=tr("Why"), beside=beside)
        self.parts.setSpacing(SMALL_GAP)
        self._worker = worker
        self._ranking: Ranking | None = None
        self._row = 0
        self.against.currentIndexChanged.connect(self._explain)

    def show_embryo(self, ranking: Ranking | None, row: int | None) -> None:
        kept = self.against.currentData() if ranking is self._ranking else None
        self._ranking, self._row = (ranking, row) if ranking and row is not None else (None, 0)
        self.against.blockSignals(True)
        self.against.clear()
        self.against.addItem(tr("an average embryo"), None)
        if self._ranking:
            for other, embryo in self._ranking.embryos.items():
                if "chance" in embryo and other != row:
                    self.against.addItem(tr("embryo {embryo_id}", embryo_id=tag(embryo["embryo_id"])), other)
        self.against.setCurrentIndex(0 if kept is None else max(0, self.against.findData(kept)))
        self.against.blockSignals(False)
        self._explain()
        if ranking and ranking.embryos and row is None:
            self.note.setText(tr("Click an embryo to see why it has its place."))

    def _explain(self) -> None:
        ranking = self._ranking
        row = self._row
        against = self.against.currentData()
        self._worker.drop(self)
        self.waterfall.show_explanation(None)  # never one embryo's bars under another's name
        has_chance = ranking is not None and "chance" in ranking.embryos[row]
        self.against.setEnabled(has_chance)
        self.note.setText(ranking.embryos[row]["note"] if ranking else "")
        self.title.setText(_question(ranking, row, against) if ranking else tr("Why"))
        if ranking:
            work = partial(_explained, ranking, row, against, has_chance)
            self._worker.run(work, self._show, quick=True, topic=self)

    def _show(self, explained: tuple[Explanation | None, str]) -> None:
        explanation, checks = explained
        self.note.setText(f"{self.note.text()} {checks}".strip())
        self.waterfall.setVisible(explanation is not None)
        self.parts.activate()  # the bars are chosen to fit, so the note takes its room first
        self.waterfall.show_explanation(explanation)
        self.explained.emit()


def _explained(
    ranking: Ranking, row: int, against: int | None, has_chance: bool, _: Job
) -> tuple[Explanation | None, str]:
    """Its waterfall, and two checks on its place: how often it comes first, and its letter by rule."""
    embryo = ranking.embryos[row]
    checks = []
    if embryo.get("p_best", 0) > 0 and embryo["close_to_first"]:
        checks.append(
            tr(
                "Given the model's uncertainty, it is {share} likely to be the best of them.",
                share=percent(embryo["p_best"]),
            )
        )
    checks.append(asebir.second_opinion(taken(ranking.record.embryos, np.array([row]))))
    return explain(ranking, row, against) if has_chance else None, " ".join(checks)


def _question(ranking: Ranking, row: int, against: int | None) -> str:
    this = ranking.embryos[row]
    if against is None:
        return tr("Why {embryo_id}?", embryo_id=tag(this["embryo_id"]))
    other = ranking.embryos[against]
    both = {"this": tag(this["embryo_id"]), "other": tag(other["embryo_id"])}
    if this.get("rank", math.nan) < other.get("rank", math.nan):
        return tr("Why {this} before {other}?", **both)
    if this.get("rank", math.nan) > other.get("rank", math.nan):
        return tr("Why {this} after {other}?", **both)
    return tr("Why {this} beside {other}?", **both)
