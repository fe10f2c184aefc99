"""The order, with each hold said whole beneath it, and what cannot be chosen folded away under a count."""

from collections import Counter
from collections.abc import Collection

from PySide6.QtCore import Signal

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.ui.embryo.order_table import OrderTable
from reprodesk.ui.pieces import Card, as_link
from reprodesk.ui.tokens import CARD_MARGIN, SMALL_GAP
from reprodesk.ui.widgets import STRETCH, Notice, across, button

_MOST_REASONS_COUNTED = 4
_FEWEST_ROWS = 3


class OrderCard(Card):
    resized = Signal()  # it wants another height

    def __init__(self) -> None:
        self.table = OrderTable()
        self.holds = Notice("warning")
        self.folded = as_link(button("", self._show))
        self.folded.setCheckable(True)
        super().__init__((self.table, 1), self.holds, across(STRETCH, self.folded))
        self.parts.setContentsMargins(CARD_MARGIN, SMALL_GAP, CARD_MARGIN, SMALL_GAP)
        self.parts.setSpacing(SMALL_GAP)
        self._ranking: Ranking | None = None
        self._ticked: Collection[int] = ()

    def show_ranking(self, ranking: Ranking | None, ticked: Collection[int] = ()) -> None:
        self._ranking = ranking
        self._ticked = ticked
        self._show()

    def _show(self) -> None:
        ranking = self._ranking
        if ranking is None:
            self.table.clear()
            self.holds.say()
            self.folded.hide()
            return
        excluded = [each for each in ranking.embryos.values() if each["excluded"]]
        unfolded = self.folded.isChecked() or len(excluded) == len(ranking.embryos)
        self.table.show_ranking(ranking, self._ticked, unfolded)
        self.holds.say("\n".join([*_holds(ranking), *ranking.alerts]))
        reasons = Counter(each["reason"].words for each in excluded)
        counts = ", ".join(f"{words} ({count})" for words, count in reasons.most_common(_MOST_REASONS_COUNTED))
        text = tr("Not available: {count}", count=reasons.total())
        self.folded.setText(("▾ " if unfolded else "▸ ") + f"{text} – {counts}")
        self.folded.setVisible(bool(reasons))
        self.resized.emit()

    @property
    def height_wanted(self) -> int:
        table = self.table
        holds = self.holds
        rows = max(table.cells.rowCount(), _FEWEST_ROWS) * table.verticalHeader().defaultSectionSize()
        around = table.horizontalHeader().sizeHint().height() + self.folded.sizeHint().height() + 5 * SMALL_GAP
        return rows + around + (holds.heightForWidth(self.width() - 2 * CARD_MARGIN) if holds.text() else 0)


def _holds(ranking: Ranking) -> list[str]:
    """One line for all the embryos with the same hold."""
    by_note: dict[str, list[str]] = {}
    for embryo in ranking.embryos.values():
        if embryo["on_hold"]:
            by_note.setdefault(embryo["note"], []).append(tag(embryo["embryo_id"]))
    return [f"{listed(names, most=len(names))} – {note}" for note, names in by_note.items()]
