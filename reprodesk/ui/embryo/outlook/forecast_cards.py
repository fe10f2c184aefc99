"""What to expect of a retrieval: the chance, the counts as ranges, and donated eggs beside her own."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import counted, percent
from reprodesk.engine.embryo.model.description import INTERVAL_NAME
from reprodesk.engine.embryo.outlook.forecast import ASSUMPTIONS, RETRIEVALS, Expected, Forecast
from reprodesk.engine.embryo.outlook.forecast_support import CHANCE, STAGE_NAMES
from reprodesk.engine.embryo.outlook.per_embryo import GOAL_NAMES, NOT_OF_A_BIRTH
from reprodesk.ui.card_column import CardColumn
from reprodesk.ui.embryo.outlook.bars import ChanceBars
from reprodesk.ui.pieces import Card, ChanceCard
from reprodesk.ui.tables.model import Cell, Heading
from reprodesk.ui.tables.view import CellTable
from reprodesk.ui.tokens import SMALL_GAP
from reprodesk.ui.widgets import STRETCH, across, button, down, label, panel

_OWN, _DONATED = tr("Own eggs##short"), tr("Donated eggs##short")
_NONE = "–"
_LEAST_MEAN = 0.1
_INTERVAL = tr("Each chance has its {interval}, and each count has a range.", interval=INTERVAL_NAME)


class ForecastCards(CardColumn):
    def __init__(self, for_the_couple: Callable[[], object]) -> None:
        super().__init__(tr("The forecast"))
        self.couple = button(tr("Page for the &couple…"), for_the_couple, main=True)
        self.answer = ChanceCard(self.couple)
        self.counts = CellTable(tr("From one retrieval"))
        self.left_out = label(role="faint")
        self.counts.setProperty("bare", True)
        self.counts.setAlternatingRowColors(False)
        self.counts.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.bars = ChanceBars(tr("With more retrievals"))
        self._more = Card((self.bars, 1), title=tr("With more retrievals"))
        expected = Card(self.counts, self.left_out, STRETCH, title=tr("From one retrieval"))
        assumed = Card(label("\n".join([_INTERVAL, *ASSUMPTIONS]), "faint"), title=tr("What it assumes"))
        self._figures = panel(down(across((expected, 6), (self._more, 5)), assumed))
        self.show_cards(self.answer, self._figures)
        self.say("")

    def say(self, reason: str, detail: str = "") -> None:
        """In place of every figure."""
        self.answer.show_reason(reason)
        self.answer.explain(detail)
        self.couple.hide()
        self._figures.hide()

    def show_forecast(self, forecast: Forecast, is_donated: bool, donated: Forecast | None) -> None:
        """`donated` is shown beside a forecast for her own eggs."""
        beside = donated if donated and donated.counts else None
        self._show_answer(forecast, is_donated, beside)
        self._figures.setVisible(bool(forecast.counts or beside))
        columns = {_DONATED if is_donated else _OWN: forecast}
        if beside:
            columns[_DONATED] = beside
        self._show_counts(columns)
        reasons = [each for each in forecast.reasons if each not in self.answer.detail.text()]
        if donated:
            named = f"{_DONATED}: " if donated.counts else ""
            if beside:
                reasons.append(tr("Donated eggs: based on {count:,} retrievals.", count=beside.retrievals))
            reasons += [named + each for each in donated.reasons if each not in forecast.reasons]
        self.left_out.setText("\n".join(reasons))
        series = {name: each.chances for name, each in columns.items() if each.chances}
        self.bars.show_bars([counted(each, "retrieval") for each in RETRIEVALS], series, has_key=len(columns) > 1)
        self._more.setVisible(bool(series))

    def _show_answer(self, forecast: Forecast, is_donated: bool, beside: Forecast | None) -> None:
        self.couple.setVisible(bool(forecast.chances))
        if not forecast.chances:
            only_hers = beside is not None and bool(beside.chances)
            title = tr("No chance can be given with her own eggs") if only_hers else tr("No chance can be given")
            self.answer.show_reason(title, "warning")
            hint = tr("For the couple's page on donated eggs, choose Donated under Eggs.") if only_hers else ""
            self.answer.explain(" ".join(filter(None, [forecast.withheld[CHANCE].words, forecast.basis, hint])))
            return
        self.answer.show_chance(tr("Chance of {goal}", goal=GOAL_NAMES[forecast.goal]), *forecast.chances[0])
        source = tr("From one retrieval of donated eggs.") if is_donated else tr("From one retrieval of her own eggs.")
        self.answer.explain(f"{source} {forecast.basis} {NOT_OF_A_BIRTH.get(forecast.goal, '')}".strip())

    def _show_counts(self, columns: dict[str, Forecast]) -> None:
        names = [*STAGE_NAMES.values(), tr("Nothing to transfer"), tr("The same, with PGT-A")]
        every_row = zip(names, *map(_cells, columns.values()), strict=True)
        rows = [row for row in every_row if set(row[1:]) != {_NONE}]
        meaning = tr("The range that holds 9 in 10 women like her, and in brackets their average.")
        headings = [Heading(tr("Range (average)")), *(Heading(name, meaning) for name in columns)]
        self.counts.show_cells(
            headings, len(rows), lambda row, column: Cell(rows[row][column], tone="strong" if column == 1 else "")
        )
        self.counts.fit_columns(narrow=True)
        lines = len(rows) * self.counts.verticalHeader().defaultSectionSize()
        edges = self.counts.horizontalHeader(), self.counts.horizontalScrollBar()  # a narrow window needs the second
        self.counts.setFixedHeight(lines + sum(each.sizeHint().height() for each in edges) + SMALL_GAP)


def _count(count: Expected) -> str:
    ends = tr("usually {count}", count=count.low) if count.low == count.high else f"{count.low}–{count.high}"
    mean = number(count.mean, ".1f") if count.mean >= _LEAST_MEAN else "<" + number(_LEAST_MEAN, ".1f")
    return f"{ends} ({mean})"


def _cells(forecast: Forecast) -> list[str]:
    counts = (forecast.counts.get(stage) for stage in STAGE_NAMES)
    cells = [_count(each) if each else _NONE for each in counts]
    nothing = (forecast.nothing.untested, forecast.nothing.tested) if forecast.nothing else (None, None)
    return cells + [_NONE if each is None else percent(each) for each in nothing]
