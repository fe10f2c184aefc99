"""Why the chosen embryo has its chance, or comes before another."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.explanation import explain
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.ui.charts.waterfall import Waterfall
from reprodesk.ui.widgets import STRETCH, across, caption, down, label
from reprodesk.ui.worker import Worker

_MOST_ROOM = 280  # pixels, so that a long note cannot make the window grow


class WhyPanel(QWidget):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self._ranking: Ranking | None = None
        self._row = 0
        self.title, self.note = label(role="headline", wrap=False), label(role="faint")
        self.against = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.against.currentIndexChanged.connect(self._explain)
        self.waterfall = Waterfall()
        top = across(self.title, STRETCH, caption(tr("Compare &with"), self.against), self.against)
        self._parts = down(top, self.note, (self.waterfall, 1))
        self.setLayout(self._parts)

    def show_embryo(self, ranking: Ranking | None, row: int | None) -> None:
        kept = self.against.currentData() if ranking is self._ranking else None
        self._ranking, self._row = (ranking, row) if ranking and row is not None else (None, 0)
        self.against.blockSignals(True)
        self.against.clear()
        self.against.addItem(tr("an average embryo"), None)
        if self._ranking:
            table = self._ranking.table
            for other, embryo_id in table.loc[table["chance"].notna() & (table.index != row), "embryo_id"].items():
                self.against.addItem(tr("embryo {embryo_id}", embryo_id=tag(embryo_id)), other)
        self.against.setCurrentIndex(0 if kept is None else max(0, self.against.findData(kept)))
        self.against.blockSignals(False)
        self._explain()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._make_room()

    def _make_room(self) -> None:
        """A splitter counts a wrapped note as one line, and would cut off the waterfall's axis."""
        self.setMinimumHeight(max(0, min(self._parts.minimumHeightForWidth(self.width()), _MOST_ROOM)))

    def _explain(self) -> None:
        ranking, row, against = self._ranking, self._row, self.against.currentData()
        self._worker.drop(self)
        self.waterfall.show_explanation(None)  # never one embryo's bars under another's name
        self.against.setEnabled(ranking is not None)
        self.note.setText(ranking.table.at[row, "note"] if ranking else "")
        self._make_room()
        self.title.setText(_question(ranking, row, against) if ranking else "")
        if ranking:
            self._worker.run(
                lambda _: explain(ranking, row, against),
                self.waterfall.show_explanation,
                quick=True,
                topic=self,
                refused=lambda message: self.waterfall.show_explanation(None, message),
            )


def _question(ranking: Ranking, row: int, against: int | None) -> str:
    this = ranking.table.loc[row]
    if against is None:
        return tr("Why {embryo_id}?", embryo_id=tag(this["embryo_id"]))
    other = ranking.table.loc[against]
    both = {"this": tag(this["embryo_id"]), "other": tag(other["embryo_id"])}
    if this["rank"] < other["rank"]:
        return tr("Why {this} before {other}?", **both)
    if this["rank"] > other["rank"]:
        return tr("Why {this} after {other}?", **both)
    return tr("Why {this} beside {other}?", **both)
