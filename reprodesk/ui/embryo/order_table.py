"""A patient's embryos in order, with a box to tick each one that is to be transferred."""

import math
from collections.abc import Callable, Collection

import pandas as pd
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from reprodesk.engine.core.language import number, tr, translated
from reprodesk.engine.core.text import percent, percent_range
from reprodesk.engine.embryo.data.features import DIRECT_CLEAVAGE_HOURS
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.data.pgt import NO_RESULT
from reprodesk.engine.embryo.data.tables import Row, rows_of
from reprodesk.engine.embryo.model.description import INTERVAL_NAME, MEANINGS
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.headline import ORDER_MARKS, order_texts
from reprodesk.engine.embryo.ranking.order import ABOVE, BELOW, Ranking
from reprodesk.ui.tables.badges import BadgeDelegate, badge_cell
from reprodesk.ui.tables.delegates import ChanceBar, ChanceDelegate
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.tokens import GAP, Tone

_TIMINGS_SHOWN = {"t2": "t2", "t5": "t5", "tb": "tB"}
_LETTER_TONES: dict[str, Tone] = {"A": "good", "B": "info", "C": "neutral", "D": "warning"}
_PGT_LOOKS: dict[str, tuple[str, Tone]] = {
    "euploid": ("✓ ", "good"),
    "mosaic": ("! ", "warning"),
    "aneuploid": ("✕ ", "problem"),
}
_CHANCE_WIDTH = 230


def _order(embryo: Row) -> Cell:
    if embryo["on_hold"]:
        return badge_cell(embryo["place"], "warning", embryo["note"])
    mark = {ABOVE: " ▲", BELOW: " ▼"}.get(embryo["against_grade"], "")
    return Cell(embryo["place"] + mark, embryo["note"], "faint")


def _pgt(embryo: Row) -> Cell:
    if "chance_euploid" in embryo:
        chance = percent(embryo["chance_euploid"])
        text = tr("Untested; chance of euploid {chance}", chance=chance)
        if embryo["result"] == NO_RESULT:
            text = tr("No result; chance of euploid {chance}", chance=chance)
        if "pgt_m" in embryo:
            text += "; PGT-M " + translated(embryo["pgt_m"])
        return Cell(text, MEANINGS[tr("Euploid, if tested")], "faint")
    mark, tone = _PGT_LOOKS.get(embryo.get("result", ""), ("", "neutral"))
    if tone == "good" and "rank" not in embryo:  # green must not say that it may be transferred
        mark = ""
        tone = "neutral"
    return badge_cell(embryo["pgt"] and mark + embryo["pgt"], tone, embryo["pgt"])


def _timings(embryo: Row) -> Cell:
    if embryo.get("t3", math.inf) - embryo.get("t2", -math.inf) < DIRECT_CLEAVAGE_HOURS:
        return badge_cell("! " + tr("Direct cleavage"), "warning", tr("Under 5 hours from two cells to three."))
    shown = (f"{text} {number(embryo[name], '.1f')}" for name, text in _TIMINGS_SHOWN.items() if name in embryo)
    return Cell(" · ".join(shown), tone="faint")


def _chance(embryo: Row) -> Cell:
    if "chance" not in embryo:
        return Cell(tr("No figure") if "rank" in embryo else embryo["note"], embryo["note"], "faint")
    low, high = embryo.get("chance_low", math.nan), embryo.get("chance_high", math.nan)
    return Cell(
        percent_range(embryo["chance"], low, high), extra=ChanceBar(embryo["chance"], low, high, embryo["full"])
    )


def _birth(embryo: Row) -> Cell:
    return Cell(percent(embryo["chance_birth"]) if "chance_birth" in embryo else "")


def _recorded(name: str) -> Callable[[Row], Cell]:
    return lambda embryo: Cell(FIELDS[name].cell_text(embryo.get(name)))


_COLUMNS: dict[str, tuple[Heading, Callable[[Row], Cell]]] = {
    "rank": (Heading(tr("Order"), f"{ORDER_MARKS}\n▲ ▼ {MEANINGS[tr('Against the grade')]}"), _order),
    "embryo_id": (
        Heading(tr("Embryo"), tr("Tick those to transfer, with a click or the space bar.")),
        lambda embryo: Cell(
            tag(embryo["embryo_id"]), tone="faint" if embryo["excluded"] else "strong", ticked=embryo.get("ticked")
        ),
    ),
    "morphology": (Heading(tr("Morphology")), lambda embryo: Cell(embryo["morphology"])),
    "asebir": (
        Heading("ASEBIR", tr("The letter that the lab recorded.")),
        lambda embryo: badge_cell(embryo.get("asebir", ""), _LETTER_TONES.get(embryo.get("asebir", ""), "neutral")),
    ),
    "pgt": (Heading("PGT"), _pgt),
    "timings": (Heading(tr("Time-lapse (hours)")), _timings),
    "kidscore": (Heading("KIDScore"), _recorded("kidscore")),
    "idascore": (Heading("iDAScore"), _recorded("idascore")),
    "stored_at": (Heading(FIELDS["stored_at"].label), _recorded("stored_at")),
    "chance_birth": (Heading(tr("Birth"), MEANINGS[tr("Birth")]), _birth),
    "chance": (Heading(tr("Chance (likely range)"), f"{MEANINGS[tr('Chance')]}\n{MEANINGS[INTERVAL_NAME]}"), _chance),
}
_ALWAYS = ("rank", "embryo_id", "chance")
_OF_THE_RECORD = ("pgt_m", "t2", "t3", "t5", "tb", "kidscore", "idascore", "stored_at")


class OrderTable(FrameTable):
    """The table of a `Ranking`. It shows the ticks and reports clicks on them, and `Ticks` keeps them."""

    tick_toggled = Signal(int)  # the embryo's row in the ranking

    def __init__(self) -> None:
        super().__init__(tr("Embryos in order"))
        self._keys = list(_ALWAYS)
        self._widths: list[int] = []
        self._badges = BadgeDelegate(self)
        self._bars = ChanceDelegate(self)
        self.setProperty("bare", True)
        self.setAlternatingRowColors(False)
        self.setItemDelegate(self._badges)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 2 * GAP - 2)
        self.cells.on_tick = lambda row: self.tick_toggled.emit(self.label_at(row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.chosen is not None:
            self.tick_toggled.emit(self.chosen)
        else:
            super().keyPressEvent(event)

    def show_ranking(self, ranking: Ranking, ticked: Collection[int], with_excluded: bool) -> None:
        listed = {row: each for row, each in _rows(ranking, ticked).items() if with_excluded or not each["excluded"]}
        embryos = list(listed.values())
        cells = {key: list(map(cell_of, embryos)) for key, (_, cell_of) in _COLUMNS.items()}
        filled = {key for key in _COLUMNS if any(cell.text for cell in cells[key])}
        keys = [key for key in _COLUMNS if key in _ALWAYS or key in filled]
        sorted_by = {
            key: [each.get(key, math.nan) for each in embryos]
            if key in ranking.table
            else [cell.text for cell in cells[key]]
            for key in keys
        }

        if self.itemDelegateForColumn(len(keys) - 1) is not self._bars:
            self.setItemDelegateForColumn(len(self._keys) - 1, self._badges)
            self.setItemDelegateForColumn(len(keys) - 1, self._bars)
        chosen = self.chosen
        self._keys = keys
        headings = [_COLUMNS[key][0] for key in keys]
        self._widths = [self._width_of(key, cells[key]) for key in keys]
        self.show_frame(
            pd.DataFrame(sorted_by, pd.Index(list(listed), int)), headings, lambda row, column: cells[keys[column]][row]
        )
        self.fit_columns()
        self.choose(chosen)

    def fit_columns(self, narrow: bool = False) -> None:
        for column, width in enumerate(self._widths):
            self.setColumnWidth(column, width)

    def _width_of(self, key: str, cells: list[Cell]) -> int:
        """Enough for every cell, since none of these may be cut short."""
        texts = {_COLUMNS[key][0].text, *(cell.text for cell in cells)}
        room = {"embryo_id": 6 * GAP, "pgt": 5 * GAP}.get(key, 4 * GAP)
        width = max(map(self.fontMetrics().horizontalAdvance, texts)) + room
        return min(width, _CHANCE_WIDTH) if key == "chance" else width


def _rows(ranking: Ranking, ticked: Collection[int]) -> dict[int, Row]:
    """Each embryo's place in the ranking, with what else the columns show of it."""
    recorded = rows_of(ranking.record.embryos, ("pgt", *_OF_THE_RECORD))
    highest = max(
        [0.5, *(each.get(name, 0) for each in ranking.embryos.values() for name in ("chance", "chance_high"))]
    )
    full = min(1, math.ceil(10 * highest) / 10)
    rows = {}
    for (row, embryo), place in zip(ranking.embryos.items(), order_texts(ranking.table), strict=True):
        rows[row] = recorded[row] | embryo | {"place": place, "result": recorded[row].get("pgt", ""), "full": full}
        if not embryo["excluded"]:
            rows[row]["ticked"] = row in ticked
    return rows
