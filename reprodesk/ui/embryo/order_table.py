"""One cycle's embryos in order, with a box to tick each one that is to be transferred."""

import math
from collections.abc import Collection

import pandas as pd
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import percent, percent_range
from reprodesk.engine.embryo.model.description import INTERVAL_NAME, MEANINGS
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.headline import ORDER_MARKS, order_texts
from reprodesk.engine.embryo.ranking.order import ABOVE, BELOW
from reprodesk.ui.tables.delegates import ChanceBar, ChanceDelegate
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable

_HEADINGS = {
    "rank": Heading(tr("Order"), ORDER_MARKS),
    "embryo_id": Heading(tr("Embryo"), tr("Tick those to transfer, with a click or the space bar.")),
    "morphology": Heading(tr("Morphology")),
    "asebir": Heading("ASEBIR", tr("The letter that the lab recorded.")),
    "pgt": Heading("PGT"),
    "chance": Heading(
        tr("Chance ({interval})", interval=INTERVAL_NAME),
        f"{MEANINGS[tr('Chance')]}\n{MEANINGS[INTERVAL_NAME]}",
    ),
    "p_best": Heading(tr("Best in"), MEANINGS[tr("Best in")]),
    "against_grade": Heading(tr("Against the grade"), MEANINGS[tr("Against the grade")]),
    "by_rule": Heading(
        tr("By rule"), tr("A cross-check from the editable rule file, and what limits it. It is not official.")
    ),
    "note": Heading(tr("Note")),
}
_KEYS = list(_HEADINGS)
_HIDDEN_IF_EMPTY = ("asebir", "pgt", "p_best", "against_grade", "by_rule")


class OrderTable(FrameTable):
    tick_toggled = Signal(int)  # the embryo's row in the ranking

    def __init__(self) -> None:
        super().__init__(tr("Embryos in order"))
        self._compact = False
        self.setItemDelegateForColumn(_KEYS.index("chance"), ChanceDelegate(self))
        self.cells.on_tick = lambda row: self.tick_toggled.emit(self.label_at(row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.chosen is not None:
            self.tick_toggled.emit(self.chosen)
        else:
            super().keyPressEvent(event)

    def set_compact(self, compact: bool) -> None:
        """Beside the grid of grades, which says the same."""
        self._compact = compact
        for column, key in enumerate(_KEYS[: self.cells.columnCount()]):
            empty = key in _HIDDEN_IF_EMPTY and not any(self.text_at(row, column) for row in range(len(self.frame)))
            self.setColumnHidden(column, empty or (compact and key not in ("rank", "embryo_id", "chance")))

    def show_ranking(self, table: pd.DataFrame, tickable: Collection[int], ticked: Collection[int]) -> None:
        embryos, labels = table.to_dict("records"), table.index.tolist()
        full = min(1, math.ceil(10 * table[["chance", "chance_high"]].fillna(0).to_numpy().max(initial=0.5)) / 10)
        places = order_texts(table)

        def cell(row: int, column: int) -> Cell:
            embryo, key = embryos[row], _KEYS[column]
            value, unranked = embryo[key], is_missing(embryo["rank"])
            if key == "against_grade" and value:
                return Cell(f"{'▲' if value == ABOVE else '▼'} {value}", tone="warning")
            if key == "chance" and is_missing(value):
                instead = embryo["note"] * self._compact if unranked else tr("No figure")
                return Cell(instead, embryo["note"], "warning" if embryo["on_hold"] else "faint")
            if key in ("rank", "note") and embryo["on_hold"]:
                return Cell(places[row] if key == "rank" else value, embryo["note"], "warning")
            if is_missing(value) or value == "":
                return Cell("–" if key == "rank" else "", tone="faint")
            if key == "rank":
                mark = {ABOVE: " ▲", BELOW: " ▼"}.get(embryo["against_grade"], "") * self._compact
                return Cell(places[row] + mark, embryo["note"])
            if key == "embryo_id":
                box = labels[row] in ticked if labels[row] in tickable else None
                return Cell(tag(value), tone="faint" if unranked else "strong", ticked=box)
            if key == "chance":
                low, high = embryo["chance_low"], embryo["chance_high"]
                return Cell(percent_range(value, low, high), extra=ChanceBar(value, low, high, full))
            if key == "p_best":
                return Cell(tr("{share} of fits", share=percent(value)))
            return Cell(value, tone="faint" if key == "by_rule" else "")

        chosen = self.chosen
        self.show_frame(table[_KEYS], list(_HEADINGS.values()), cell)
        self.fit_columns()
        self.setColumnWidth(1, self.columnWidth(1) + 14)
        self.setColumnWidth(
            _KEYS.index("chance"), self.fontMetrics().horizontalAdvance(tr("Not ranked: already transferred.")) + 14
        )
        self.set_compact(self._compact)
        self.choose(chosen)
