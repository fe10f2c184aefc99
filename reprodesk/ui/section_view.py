"""One section of evidence: its sentence, then its plots, then its tables."""

import pandas as pd
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea

from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.evidence import Listing, Section
from reprodesk.ui.charts.plot import PlotChart
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.widgets import STRETCH, Part, down, label, panel

_PLOT_HEIGHT = 300
_MOST_ROWS_SHOWN = 26


class SectionView(QScrollArea):
    """Shows one section of evidence. It is built when it is first seen."""

    record_opened = Signal(str)

    def __init__(self, section: Section | None = None) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.section = section
        self._built = False
        self.tables: list[FrameTable] = []

    def show_section(self, section: Section | None) -> None:
        self.section = section
        self._built = False
        if self.isVisible():
            self._build()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._built:
            self._build()

    def _build(self) -> None:
        section = self.section or Section("", "")
        scrolled = self.verticalScrollBar().value()
        self._built = True
        self.tables = []
        self.setAccessibleName(section.title)
        grid = QGridLayout()
        for index, plot in enumerate(section.plots):
            chart = PlotChart(plot)
            chart.setFixedHeight(_PLOT_HEIGHT)
            notes = [label(plot.note, "faint")] if plot.note else []
            grid.addLayout(down(chart, *notes, STRETCH), index // 2, index % 2)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        parts = [part for listing in section.listings for part in self._listing(listing)]
        self.setWidget(panel(down(label(section.sentence), grid, *parts, (panel(down()), 1), margin=10)))
        self.verticalScrollBar().setValue(scrolled)

    def _listing(self, listing: Listing) -> list[Part]:
        measures = listing.measures
        rows = listing.rows
        table = FrameTable(listing.title)
        headings = [Heading(each.heading, each.meaning, bool(each.form)) for each in measures]
        frame = pd.DataFrame(rows, columns=range(len(measures)))
        table.horizontalHeader().setStretchLastSection(not measures[-1].form)
        table.show_frame(frame, headings, lambda row, column: Cell(measures[column].text(rows[row][column])))
        table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        lines = min(len(rows), _MOST_ROWS_SHOWN if not listing.opens_records else 14)
        table.setFixedHeight(
            table.horizontalHeader().sizeHint().height() + lines * table.verticalHeader().defaultSectionSize() + 6
        )
        self.tables.append(table)
        notes = [listing.note, *(f"{each.heading}: {each.meaning}" for each in measures if each.meaning)]
        title = listing.title
        if listing.opens_records:
            title = (
                tr("{title} (double-click one to open it)", title=title) if rows else tr("{title}: none", title=title)
            )
            table.activated.connect(lambda: self.record_opened.emit(str(rows[table.chosen][0])))
        footnote = "\n".join(filter(None, notes))
        return [label(title, "heading"), table, *([label(footnote, "faint")] if footnote else [])]
