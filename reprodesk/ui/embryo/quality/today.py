"""Lab quality on Today: any open finding, and the headline indicators."""

import math
from functools import partial
from typing import Any, NamedTuple, cast

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.quality import wording
from reprodesk.engine.embryo.quality.findings import Finding
from reprodesk.engine.embryo.quality.latest import Latest, latest
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.quality.review import Summary
from reprodesk.engine.embryo.quality.selection import Selection
from reprodesk.ui import theme
from reprodesk.ui.embryo.day import today_in
from reprodesk.ui.embryo.quality import forms, reviews
from reprodesk.ui.embryo.quality.standing import badge_of
from reprodesk.ui.embryo.quality.statement_card import StatementCard
from reprodesk.ui.pages.page import Page
from reprodesk.ui.pieces import BadgeLabel, Card, as_link
from reprodesk.ui.tokens import CARD_MARGIN, GAP, SMALL_GAP
from reprodesk.ui.widgets import STRETCH, across, button, label, literal, tip

_TITLE = tr("Lab quality")
_TILES = 4
_LEAST_RANGE = 0.25  # so that a steady rate is drawn as steady


class _Found(NamedTuple):
    summary: Summary
    notebook: Notebook
    headlines: list[Latest]


class _Sparkline(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.values: list[float] = []
        self.setMinimumSize(40, 24)

    def paintEvent(self, event: QPaintEvent) -> None:
        known = {place: value for place, value in enumerate(self.values) if not math.isnan(value)}
        if len(known) < 2:
            return
        low, high = min(known.values()), max(known.values())
        gap = (self.width() - GAP) / (len(self.values) - 1)
        scale = (self.height() - GAP) / max(high - low, _LEAST_RANGE)
        points = [
            QPointF(SMALL_GAP + place * gap, self.height() / 2 - (value - (low + high) / 2) * scale)
            for place, value in known.items()
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.colours().accent), 1.6))
            painter.setBrush(QColor(theme.colours().accent))
            painter.drawPolyline(points)
            painter.drawEllipse(points[-1], 2.2, 2.2)


class Tile(Card):
    """A card with one indicator's latest rate, and its trend."""

    def __init__(self, quality: "QualityToday") -> None:
        self.name = ""
        self.link = as_link(button("", lambda: quality.open_page(self.name)))
        self.value = label(role="title", wrap=False)
        self.counts = label(role="faint", wrap=False)
        self.period = label(role="faint", wrap=False)
        self.badge = BadgeLabel()
        self.line = _Sparkline()
        figure = across(self.value, self.counts, (self.line, 1))
        super().__init__(across(self.link, STRETCH), figure, across(self.period, STRETCH, self.badge))
        self.parts.setSpacing(0)
        self.parts.setContentsMargins(CARD_MARGIN, SMALL_GAP, CARD_MARGIN, SMALL_GAP)
        self.link.setStyleSheet("padding-left: 0")  # as written
        self.hide()

    def show_latest(self, shown: Latest, found: _Found) -> None:
        rate = shown.rate
        selection = shown.selection
        self.name = rate.indicator.name
        self.link.setText(literal(rate.indicator.label))
        self.value.setText(wording.rate_text(rate.estimate.value) or "–")
        self.counts.setText("" if rate.withheld else wording.count_text(rate))
        last = date_text(str(selection.last or ""))
        self.period.setText(tr("3 months to {date}", date=last) if last else selection.period_text)
        self.badge.show_badge(badge_of(rate, found.summary, found.notebook))
        self.line.values = shown.history
        self.line.update()
        self.setToolTip(tip("\n".join(filter(None, [rate.reason, selection.period_text, selection.population_text]))))


class QualityToday(QWidget):
    """It is the row of indicators. Its `finding` goes above the day's lists."""

    def __init__(self, page: Page[Record, Any]) -> None:
        super().__init__()
        self._page = page
        self._open: list[Finding] = []
        self.finding = StatementCard(
            button(tr("Look into it"), lambda: self.open_page(self._open[0].indicator.name, self._open[0])),
            button(
                tr("Mark as looked into…"), lambda: forms.ask_for_note(page, page.store, self._open[0], self.refresh)
            ),
        )
        self.finding.hide()
        self.tiles = [Tile(self) for _ in range(_TILES)]
        row = across(*((tile, 1) for tile in self.tiles))
        row.setSpacing(CARD_MARGIN)
        self.setLayout(row)

    def refresh(self) -> None:
        page = self._page
        if record := page.snapshot.data:
            is_ready = reviews.is_ready(page.store, record, today_in(page.workspace))
            page.workspace.worker.run(partial(self._look, record), self._show, quick=is_ready, topic=self)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._page.workspace.worker.drop(self)

    def _look(self, record: Record, job: Job) -> _Found:
        review = reviews.review_of(self._page.store, record, today_in(self._page.workspace), job)
        headlines = [latest(review, each.name) for each in review.headlines]
        return _Found(review.summary(Selection(), job), reviews.read_notebook(self._page.store), headlines)

    def _show(self, found: _Found) -> None:
        self._open = [each for each in found.summary.findings if found.notebook.is_open(each)]
        self._page.act.counted.emit(self._page.study, _TITLE, len(self._open))
        self.finding.setVisible(bool(self._open))
        if self._open:
            more = [tr("{count} findings are open; Lab quality has them all.", count=len(self._open))]
            self.finding.say(wording.in_short(self._open[0]), "problem", more if len(self._open) > 1 else [])
        for place, tile in enumerate(self.tiles):
            tile.setVisible(place < len(found.headlines))
        for tile, shown in zip(self.tiles, found.headlines, strict=False):
            tile.show_latest(shown, found)

    def open_page(self, name: str, finding: Finding | None = None) -> None:
        self._page.act.go_to.emit(self._page.study, _TITLE)
        cast(Any, self.window()).page.show_indicator(name, finding)
