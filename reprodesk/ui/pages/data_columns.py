"""How complete each column is, and how the chosen one's values are spread."""

from collections.abc import Sequence

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.fields import Kind
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.study.browsing import profile
from reprodesk.engine.study.interface import Data
from reprodesk.engine.study.inventory import Completeness
from reprodesk.ui.charts.plot import PlotChart
from reprodesk.ui.pieces import Card
from reprodesk.ui.tables.model import Cell
from reprodesk.ui.tables.view import FrameTable, plain_cell
from reprodesk.ui.tokens import CARD_MARGIN
from reprodesk.ui.widgets import down, split
from reprodesk.ui.worker import Worker

_HEADINGS = [tr("Column"), tr("Recorded"), tr("Missing"), tr("% missing")]
_SHARE = 3


class ColumnsTab(QWidget):
    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self._data: Data | None = None
        self._columns: Sequence[Completeness] = ()
        self.table = FrameTable(tr("Missing values by column"))
        self.table.setProperty("bare", True)
        self.table.row_chosen.connect(self._show_distribution)
        self.chart = PlotChart()
        self.setLayout(down(split(Qt.Orientation.Horizontal, (Card(self.table), 1), (Card(self.chart), 1))))
        self.setContentsMargins(0, CARD_MARGIN, 0, 0)

    def show_columns(self, data: Data | None, columns: Sequence[Completeness]) -> None:
        self._data = data
        self._columns = columns
        rows = [(each.field.heading, each.recorded, each.missing, each.share_missing) for each in columns]

        def cell(row: int, part: int) -> Cell:
            return Cell(number(rows[row][part], ".0%")) if part == _SHARE else plain_cell(rows[row][part])

        self.table.show_frame(pd.DataFrame(rows, columns=_HEADINGS), cell=cell)
        numbers = (row for row, each in enumerate(columns) if each.field.kind is Kind.NUMBER)
        self.table.choose(next((row for row in numbers if columns[row].recorded > columns[row].missing), 0))
        self._show_distribution()

    def _show_distribution(self) -> None:
        """Only the chosen column's, as there may be thousands."""
        self._worker.drop(self.chart)
        self.chart.show_plot(None)
        if (data := self._data) and self.table.chosen is not None:
            field = self._columns[self.table.chosen].field
            self._worker.run(
                lambda _: profile(field, data.recorded(field.name)).plot,
                self.chart.show_plot,
                quick=True,
                topic=self.chart,
            )
