"""What every study's pages are made of: a card, a badge, a figure with its interval, and an answer."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton, QScrollArea, QSizePolicy, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import interval_text, percent
from reprodesk.ui import theme
from reprodesk.ui.tokens import CARD_MARGIN, GAP, SMALL_GAP, TEXT_PIXELS, Tone
from reprodesk.ui.widgets import STRETCH, Part, across, down, label, panel

_BADGE_HEIGHT = 20


class Card(QFrame):
    """Parts one above the other, under a title that may have controls `beside` it."""

    def __init__(self, *parts: Part, title: str = "", beside: tuple[Part, ...] = ()) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName(title)
        self.title = label(title, "heading", wrap=False)
        top = [across(self.title, STRETCH, *beside)] if title else []
        self.parts = down(*top, *parts, margin=CARD_MARGIN)
        self.setLayout(self.parts)

    def set_edge(self, tone: Tone | None) -> None:
        """A coloured left edge, for the card that holds a page's answer."""
        if self.property("edge") != tone:
            self.setProperty("edge", tone)
            self.style().polish(self)


def scrolling(parts: QLayout, name: str) -> QScrollArea:
    """It scrolls only where its parts would otherwise be cut short."""
    area = QScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel(parts))
    return area


def as_link(pressable: QPushButton) -> QPushButton:
    pressable.setProperty("role", "link")
    pressable.setCursor(Qt.CursorShape.PointingHandCursor)
    return pressable


class Badge(NamedTuple):
    """A state in a colour, and always in words too."""

    text: str
    tone: Tone = "neutral"

    @property
    def size(self) -> QSize:
        width = QFontMetrics(_badge_font()).horizontalAdvance(self.text) + 2 * GAP
        return QSize(max(width, _BADGE_HEIGHT + GAP), _BADGE_HEIGHT)

    def paint(self, painter: QPainter, left: float, middle: float) -> None:
        colours = theme.colours()
        shape = QRectF(left, middle - _BADGE_HEIGHT / 2, self.size.width(), _BADGE_HEIGHT)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(getattr(colours, self.tone)))
        painter.drawRoundedRect(shape, _BADGE_HEIGHT / 2, _BADGE_HEIGHT / 2)
        painter.setPen(QColor(getattr(colours, f"{self.tone}_text")))
        painter.setFont(_badge_font())
        painter.drawText(shape, Qt.AlignmentFlag.AlignCenter, self.text)
        painter.restore()


def _badge_font() -> QFont:
    font = QFont()
    font.setPixelSize(TEXT_PIXELS - 1)
    font.setWeight(QFont.Weight.DemiBold)
    return font


class BadgeLabel(QWidget):
    """A badge outside a table. It is hidden while it has none."""

    def __init__(self, badge: Badge | None = None) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.badge = badge
        self.setAccessibleName(badge.text if badge else "")

    def show_badge(self, badge: Badge | None) -> None:
        self.badge = badge
        self.setAccessibleName(badge.text if badge else "")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return self.badge.size if self.badge else QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.badge:
            with QPainter(self) as painter:
                self.badge.paint(painter, 0, self.height() / 2)


class Figure(QWidget):
    """The largest thing on a page: a value under its name, with its interval or another aside next to it."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.name = label(name, "faint", wrap=False)
        self.value = label(role="figure", wrap=False)
        self.aside = label(role="faint", wrap=False)
        self.aside.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.aside.setContentsMargins(0, 0, 0, GAP - 2)
        parts = down(STRETCH, self.name, across(self.value, self.aside, STRETCH), STRETCH)
        parts.setSpacing(0)
        self.setLayout(parts)

    def show_text(self, value: str, aside: str = "") -> None:
        self.value.setText(value)
        self.aside.setText(aside)
        self.setAccessibleName(f"{self.name.text()} {value} {aside}")

    def show_chance(self, chance: float, low: float = math.nan, high: float = math.nan) -> None:
        self.show_text(percent(chance), interval_text(low, high))


class ChanceCard(Card):
    """A page's answer: a chance or the reason for none, never both, and then what explains it."""

    def __init__(self, *beside: Part) -> None:
        self.chance = Figure()
        self.reason = label(role="title")
        self.detail = label()
        words = down(STRETCH, self.reason, self.detail, STRETCH)
        words.setSpacing(SMALL_GAP)
        row = across(self.chance, (words, 1), *beside)
        row.setSpacing(2 * GAP)
        super().__init__(row)
        self.setAccessibleName(tr("The answer"))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.show_reason("")

    def show_chance(self, name: str, chance: float, low: float = math.nan, high: float = math.nan) -> None:
        self.show_reason("", "info")
        self.chance.name.setText(name)
        self.chance.show_chance(chance, low, high)
        self.chance.show()

    def show_reason(self, reason: str, tone: Tone = "info") -> None:
        self.chance.hide()
        self.chance.show_text("")
        self.reason.setText(reason)
        self.reason.setVisible(bool(reason))
        self.detail.clear()
        self.set_edge(tone)

    def explain(self, detail: str) -> None:
        self.detail.setText(detail)
