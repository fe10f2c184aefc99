"""Her chance from the embryos that she has: from them all, one after another, and two at once."""

import math
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.model.description import INTERVAL_NAME
from reprodesk.engine.embryo.outlook.in_turn import Chances
from reprodesk.engine.embryo.outlook.per_embryo import GOAL_NAMES, ONE_OR_TWO
from reprodesk.engine.embryo.outlook.prospects import NoProspect, Prospect
from reprodesk.engine.embryo.ranking.prediction import NO_TWIN_FIGURE
from reprodesk.ui.embryo.outlook.bars import Bar, ChanceBars
from reprodesk.ui.pieces import Card, ChanceCard
from reprodesk.ui.tokens import GAP
from reprodesk.ui.widgets import STRETCH, Notice, across, button, down, label, panel

_MOST_BARS = 6


class EmbryosTab(QWidget):
    def __init__(self, for_the_couple: Callable[[], object], to_forecast: Callable[[], object]) -> None:
        super().__init__()
        self.couple = button(tr("Page for the &couple…"), for_the_couple, main=True)
        self._forecast = button(tr("Forecast an&other retrieval"), to_forecast)
        self.answer = ChanceCard(self.couple, self._forecast)
        self.notes = Notice("warning")
        self.in_turn = ChanceBars(tr("One embryo at a time"))
        self.transfers = label()
        self.one_or_two = ChanceBars(tr("One or two?"))
        self.about_two = label()
        self._no_bars = panel(down())
        self.choice = Card((self.one_or_two, 1), self.about_two, (self._no_bars, 1), title=tr("One or two?"))
        self._cards = across(
            (Card((self.in_turn, 1), self.transfers, title=tr("One embryo at a time")), 3),
            (self.choice, 1),
        )
        self._assumptions = label(role="faint")
        self._assumed = Card(self._assumptions, title=tr("What it assumes"))
        self._figures = panel(down((self._cards, 1), self._assumed))
        parts = down(self.answer, self.notes, (self._figures, 1000), STRETCH)
        parts.setContentsMargins(0, GAP, 0, 0)
        self.setLayout(parts)
        self.say("")

    def say(self, reason: str, detail: str = "") -> None:
        """In place of every figure."""
        self.answer.show_reason(reason)
        self.answer.explain(detail)
        self.notes.say()
        self.couple.hide()
        self._forecast.hide()
        self._figures.hide()

    def show_prospect(self, prospect: Prospect) -> None:
        if (chances := prospect.chances) is None:
            is_awaited = prospect.withheld is NoProspect.RESULTS_AWAITED
            self.say(tr("No figure yet") if is_awaited else tr("No figure"), " ".join(prospect.notes))
            self.answer.set_edge("warning")
            self._forecast.setVisible(prospect.withheld is NoProspect.NO_EMBRYOS)
            return
        goal = GOAL_NAMES[prospect.goal]
        name = tr("{goal} from a later transfer", goal=goal) if prospect.under_way else goal
        self.answer.show_chance(tr("Chance of {goal}", goal=name), *chances.after[-1])
        self.answer.explain(_beside_the_figure(prospect))
        self.choice.title.setText(ONE_OR_TWO[prospect.goal])
        self._assumptions.setText("\n".join(prospect.assumptions))
        self._assumed.setVisible(bool(prospect.assumptions))
        self.notes.say(" ".join(prospect.notes))
        self._show_in_turn(chances, goal)
        self._show_one_or_two(chances, goal)
        self._forecast.hide()
        self.couple.show()
        self._figures.show()

    def _show_in_turn(self, chances: Chances, goal: str) -> None:
        count = len(chances.after)
        shown = [*range(1, min(count, _MOST_BARS)), count]
        bars = [chances.after[each - 1] for each in shown]
        self.in_turn.show_bars([counted(each, "embryo") for each in shown], {tr("Chance of {goal}", goal=goal): bars})
        on_average = tr(
            "Women like her have {transfers:.1f} transfers on average, until {goal} or until no embryo is left.",
            transfers=chances.transfers,
            goal=goal,
        )
        self.transfers.setText(on_average if count > 1 else tr("With one embryo there is one transfer at most."))

    def _show_one_or_two(self, chances: Chances, goal: str) -> None:
        self._cards.setStretch(1, 3 if chances.together else 1)
        self.one_or_two.setVisible(chances.together is not None)
        self._no_bars.setVisible(chances.together is None)
        if chances.together and chances.twins_together:
            series: dict[str, list[Bar]] = {
                tr("One at a time"): [chances.after[1], (chances.twins_in_turn, math.nan, math.nan)],
                tr("Two at once"): [chances.together, chances.twins_together],
            }
            self.one_or_two.show_bars([goal.capitalize(), tr("A twin pregnancy")], series)
            self.about_two.setText(tr("Her two best embryos. Both chances are per woman, not per pregnancy."))
        elif len(chances.after) == 1:
            self.about_two.setText(tr("With one embryo there is nothing to compare."))
        else:
            self.about_two.setText(NO_TWIN_FIGURE)


def _beside_the_figure(prospect: Prospect) -> str:
    if prospect.embryos == 1:
        source = tr("From one available embryo.")
    else:
        source = tr("From {count} available embryos, transferred one at a time.", count=prospect.embryos)
    lines = [source + " " + tr("Each range is a {interval}.", interval=INTERVAL_NAME)]
    if prospect.first_is_frozen:
        lines.append(
            tr("It allows for losses at warming. Rank does not, so her first embryo's chance is a little higher there.")
        )
    return "\n".join(lines)
