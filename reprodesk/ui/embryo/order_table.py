"""One cycle's embryos in order."""

import math

import pandas as pd

from reprodesk.engine.embryo.caveats import tag
from reprodesk.engine.embryo.description import INTERVAL_NAME, MEANINGS
from reprodesk.engine.embryo.fields import YES
from reprodesk.engine.embryo.ranking import ABOVE
from reprodesk.engine.fields import is_missing
from reprodesk.engine.text import ordinal, percent, percent_range
from reprodesk.ui.tables.delegates import ChanceBar, ChanceDelegate
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable

_HEADINGS = {
    "rank": Heading("Order", "= marks a tie, and ≈ an embryo that is too close to the first to call."),
    "embryo_id": Heading("Embryo"),
    "morphology": Heading("Morphology"),
    "asebir": Heading("ASEBIR", "The letter that the lab recorded."),
    "chance": Heading(f"Chance of implanting ({INTERVAL_NAME})", f"{MEANINGS['Chance']}\n{MEANINGS[INTERVAL_NAME]}"),
    "p_best": Heading("Best in", MEANINGS["Best in"]),
    "against_grade": Heading("Against the grade", MEANINGS["Against the grade"]),
    "note": Heading("Note"),
}
_KEYS = list(_HEADINGS)


class OrderTable(FrameTable):
    def __init__(self) -> None:
        super().__init__("Embryos in order")
        self.setItemDelegateForColumn(_KEYS.index("chance"), ChanceDelegate(self))

    def show_ranking(self, table: pd.DataFrame) -> None:
        embryos = table.to_dict("records")
        full = min(1, math.ceil(10 * table[["chance", "chance_high"]].fillna(0.45).to_numpy().max(initial=0.5)) / 10)
        tied = table["rank"].duplicated(keep=False).tolist()

        def cell(row: int, column: int) -> Cell:
            embryo, key = embryos[row], _KEYS[column]
            value = embryo[key]
            if key == "note":
                return Cell(("Transferred. " if embryo["transferred"] == YES else "") + value)
            if is_missing(value) or value == "":
                return Cell("–" if key == "rank" else "", tone="faint")
            if key == "rank":
                mark = " =" if tied[row] else " ≈" if embryo["close_to_first"] else ""
                return Cell(ordinal(int(value)) + mark, embryo["note"])
            if key == "embryo_id":
                return Cell(tag(value), tone="struck" if is_missing(embryo["rank"]) else "strong")
            if key == "chance":
                low, high = embryo["chance_low"], embryo["chance_high"]
                return Cell(percent_range(value, low, high), extra=ChanceBar(value, low, high, full))
            if key == "p_best":
                return Cell(f"{percent(value)} of fits")
            if key == "against_grade":
                return Cell(f"{'▲' if value == ABOVE else '▼'} {value}", tone="warning")
            return Cell(value)

        self.show_frame(table[_KEYS], list(_HEADINGS.values()), cell)
        self.fit_columns()
