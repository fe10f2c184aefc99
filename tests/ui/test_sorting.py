"""Any table sorts by any column, whatever its cells hold."""

import math

import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt

from reprodesk.engine.reports.evidence import Listing, Measure, Section
from reprodesk.ui.section_view import SectionView
from reprodesk.ui.tables.view import FrameTable


def click_heading(qtbot, table):
    header = table.horizontalHeader()
    qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(20, header.height() // 2))
    return [table.text_at(row, 0) for row in range(table.cells.rowCount())]


@pytest.mark.parametrize(
    ("form", "cells", "rising"),
    [
        (",", [12, "", 3, 100], ["3", "12", "100", ""]),
        (".3f", [0.2, math.nan, 0.001, "<0.001", 0.03], ["<0.001", "0.001", "0.030", "0.200", ""]),
        (".1f", ["too few", "", 10.5, "> 9", -2.0, 9], ["−2.0", "9.0", "> 9", "10.5", "too few", ""]),
        ("", ["E10", "", "e2"], ["e2", "E10", ""]),
    ],
)
def test_numbers_sort_by_size_then_come_words_and_blanks_are_always_last(qtbot, form, cells, rising):
    listing = Listing("Table", [Measure("Mixed", form)], [[cell] for cell in cells])
    view = SectionView(Section("Section", "", [], [listing]))
    qtbot.addWidget(view)
    view.show()
    assert click_heading(qtbot, view.tables[0]) == rising
    assert click_heading(qtbot, view.tables[0]) == [*reversed(rising[:-1]), ""]


@pytest.mark.parametrize("cells", [[True, False], [None, None], [pd.Timestamp("2026-01-01"), None], [7, 5]])
def test_cells_that_are_not_text_can_be_sorted_and_searched(qtbot, cells):
    table = FrameTable("Table")
    qtbot.addWidget(table)
    table.show_frame(pd.DataFrame({"Column": cells}))
    table.show()
    assert len(click_heading(qtbot, table)) == 2
    table.filter("nothing like it")
    assert table.cells.rowCount() == 0
