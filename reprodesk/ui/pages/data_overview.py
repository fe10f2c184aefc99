"""Where the Data page opens: what the lab has, and what is missing."""

from collections.abc import Sequence

import pandas as pd
from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.study.inventory import Count, Gap, Inventory
from reprodesk.ui.card_column import CardColumn
from reprodesk.ui.pieces import Badge, BadgeLabel, Card, Figure
from reprodesk.ui.tables.view import FrameTable
from reprodesk.ui.tokens import CARD_MARGIN, SMALL_GAP
from reprodesk.ui.widgets import STRETCH, Part, across, down, label, panel

_ROWS_OF_OUTCOMES = 12
_MISSING = tr("What is missing")


class OverviewTab(CardColumn):
    def __init__(self) -> None:
        super().__init__(tr("Overview##of the data"))
        self.setViewportMargins(0, CARD_MARGIN, 0, 0)

    def show_inventory(self, inventory: Inventory, tally: pd.DataFrame) -> None:
        gaps = down(_gaps_card(inventory.gaps), STRETCH)
        outcomes = down(_outcomes_card(tally), STRETCH)
        self.show_cards(_figures(inventory.counts), panel(across((gaps, 1), (outcomes, 1))))


def _figures(counts: Sequence[Count]) -> QWidget:
    cards: list[Part] = []
    for count in counts:
        figure = Figure(count.name)
        figure.name.setWordWrap(True)
        figure.show_text(number(count.value, ","), count.aside)
        cards.append((Card(figure), 1))
    return panel(across(*cards))


def _gaps_card(gaps: Sequence[Gap]) -> Card:
    if not gaps:
        nothing = across(BadgeLabel(Badge(tr("✓ No gaps found"), "good")), STRETCH)
        return Card(nothing, label(tr("Columns shows how complete each column is."), "faint"), title=_MISSING)
    return Card(*map(_gap, gaps), title=_MISSING)


def _gap(gap: Gap) -> Part:
    badge = Badge(tr("Affects the model"), "warning") if gap.matters_to_a_model else None
    lines: list[Part] = [across((label(gap.lacking, "strong"), 1), BadgeLabel(badge)), label(gap.cost)]
    if gap.mend:
        lines.append(label(f"→ {gap.mend}", "faint"))
    layout = down(*lines)
    layout.setSpacing(SMALL_GAP // 2)
    layout.setContentsMargins(0, SMALL_GAP, 0, SMALL_GAP)
    return layout


def _outcomes_card(tally: pd.DataFrame) -> Card:
    table = FrameTable(tr("Counts by outcome"))
    table.setProperty("bare", True)
    table.show_frame(tally)
    header = table.horizontalHeader()
    header.setStretchLastSection(False)
    header.setSectionResizeMode(0, header.ResizeMode.Stretch)
    rows = min(len(tally), _ROWS_OF_OUTCOMES)
    table.setFixedHeight(header.sizeHint().height() + rows * table.verticalHeader().defaultSectionSize() + SMALL_GAP)
    return Card(table, title=tr("Outcomes"))
