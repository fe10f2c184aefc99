"""The answer, as the largest thing on the page: the first choice and its chance or, once it is made, the decision."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QPushButton

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data import tables
from reprodesk.engine.embryo.ranking.caveats import tag
from reprodesk.engine.embryo.ranking.headline import against_the_grade, headline
from reprodesk.engine.embryo.ranking.options import next_in_line
from reprodesk.engine.embryo.ranking.order import Ranking
from reprodesk.engine.embryo.records.booking import Booking
from reprodesk.engine.embryo.records.decisions import Recorded
from reprodesk.engine.embryo.records.sheet_content import is_of_frozen_embryos
from reprodesk.ui.pieces import Card, Figure
from reprodesk.ui.tokens import GAP
from reprodesk.ui.widgets import STRETCH, across, down, label

_MOST_NAMED = 2


class AnswerCard(Card):
    def __init__(self, main: QPushButton, others: Sequence[QPushButton]) -> None:
        self.embryo = Figure()
        self.chance = Figure()
        self.birth = Figure()
        self.sentence = label()
        self.aside = label(role="faint")
        words = down(STRETCH, self.sentence, self.aside, STRETCH)
        words.setSpacing(GAP // 2)
        buttons = down(STRETCH, across(STRETCH, main), across(STRETCH, *others), STRETCH)
        buttons.setSpacing(0)
        row = across(self.embryo, self.chance, self.birth, (words, 1), buttons)
        row.setSpacing(2 * GAP)
        super().__init__(row)
        self.setAccessibleName(tr("First choice"))
        self.set_edge("info")

    def say(self, message: str) -> None:
        for figure in (self.embryo, self.chance, self.birth):
            figure.name.clear()
            figure.show_text("")
        self.sentence.setText(message)
        self.aside.clear()

    def show_first_choice(self, ranking: Ranking, ticked: Sequence[int], awaits_outcome: bool) -> None:
        first = [row for row, embryo in ranking.ranked.items() if embryo["rank"] == 1]
        self.say(f"{headline(ranking)} {against_the_grade(ranking)}".strip())
        self.set_edge("info" if first else "warning")
        if not first:
            return
        self.embryo.name.setText(tr("First choice then") if ranking.view.look_back else tr("First choice"))
        names = [ranking.embryos[row]["embryo_id"] for row in first]
        self._show_embryos(names, listed(map(_number, names), _MOST_NAMED, "or"))
        best = ranking.embryos[first[0]]
        if "chance" in best:
            self.chance.name.setText(tr("Chance of implanting"))
            self.chance.show_chance(best["chance"], best.get("chance_low", math.nan), best.get("chance_high", math.nan))
        if "chance_birth" in best:
            self.birth.name.setText(tr("Of a birth"))
            self.birth.show_chance(best["chance_birth"])
        taken = list(ticked) or first[:1]
        embryos = tables.taken(ranking.record.embryos, np.array(taken))
        # Just after a transfer, the rest may still be in culture.
        may_be_unfrozen = awaits_outcome and not tables.holds(embryos, "status", "frozen").all()
        if not (ranking.view.look_back or may_be_unfrozen) and is_of_frozen_embryos(ranking.record, embryos):
            self.aside.setText(next_in_line(ranking, taken))

    def show_booking(self, ranking: Ranking, booking: Booking) -> None:
        """The embryo that the lab means to transfer is the headline, wherever the order puts it."""
        self.say(f"{tr('Named in the imported file.')} {booking.places}".strip())
        self.aside.setText(tr("In the order below: {sentence}", sentence=headline(ranking)))
        self.set_edge("info")
        self.embryo.name.setText(tr("Booked for {date}", date=date_text(booking.date)))
        names = [ranking.embryos[row]["embryo_id"] for row in booking.rows]
        self._show_embryos(names, listed(map(_number, names)))

    def show_decision(self, recorded: Recorded, whereabouts: str) -> None:
        decision = recorded.decision
        made = tr("Decided {made_at} by {made_by}.", made_at=date_text(decision.made_at[:16]), made_by=decision.made_by)
        self.say(f"{whereabouts}\n{made}".strip())
        self.aside.setText(tr("Its outcome is awaited. The embryos below are those that are left."))
        self.set_edge("info")
        self.embryo.name.setText(tr("Chosen##embryo"))
        self._show_embryos(decision.chosen, listed(map(_number, decision.chosen)))
        if decision.predicted is not None:
            self.chance.name.setText(tr("Chance of pregnancy"))
            self.chance.show_chance(decision.predicted)

    def _show_embryos(self, names: Sequence[str], numbers: str) -> None:
        cycles = dict.fromkeys(filter(None, map(_cycle, names)))
        self.embryo.show_text(numbers if len(names) > 1 else tr("Embryo {embryo}", embryo=numbers), ", ".join(cycles))


def _number(name: str) -> str:
    """Among several retrievals, an embryo's name has its cycle after it in brackets."""
    return tag(name.rpartition(" (")[0] if _cycle(name) else name)


def _cycle(name: str) -> str:
    return name.rpartition(" (")[2][:-1] if " (" in name and name.endswith(")") else ""
