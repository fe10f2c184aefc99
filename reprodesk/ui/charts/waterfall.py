"""The SHAP waterfall. It is painted directly, since it is redrawn at every keystroke and needs no axes."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.plots import LOWERS, RAISES
from reprodesk.engine.reports.waterfall import Bar, Explanation, span
from reprodesk.ui import theme
from reprodesk.ui.charts.pictures import Pictures
from reprodesk.ui.tokens import GAP, SMALL_GAP
from reprodesk.ui.widgets import tip

_MOST_NAMED = 14
_TALLEST_ROW = 26
_DOT = 4.5
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip


class Waterfall(QWidget):
    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name or tr("Waterfall"))
        self.setMinimumHeight(140)
        self.pictures = Pictures(self, self._paint)
        self.explanation: Explanation | None = None
        self.bars: list[Bar] = []
        self.message = ""

    def show_explanation(self, explanation: Explanation | None, message: str = "") -> None:
        """Or, with none, a message that says why."""
        self.explanation = explanation
        self.message = message
        self._choose_bars()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._choose_bars()

    def _choose_bars(self) -> None:
        """As many by name as there is room for."""
        room = self.height() // (self.fontMetrics().height() + 2)
        self.bars = _fitting(self.explanation, room) if self.explanation else []
        self.setAccessibleDescription("\n".join(f"{bar.label} {bar.figure}" for bar in self.bars) or self.message)

    @property
    def _row_height(self) -> float:
        return min(_TALLEST_ROW, self.height() / max(1, len(self.bars)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        painter.setFont(self.font())
        if not self.bars:
            painter.setPen(QColor(theme.colours().faint))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.message)
            return
        metrics = self.fontMetrics()
        labels = min(0.55 * self.width(), 1.08 * max(metrics.horizontalAdvance(bar.label) for bar in self.bars))
        left, right = labels + GAP, self.width() - metrics.horizontalAdvance("88.8%") - GAP
        low, high = span(self.bars)

        def across(chance: float) -> float:
            return left + (chance - low) / (high - low) * (right - left)

        for place, bar in enumerate(self.bars):
            row = QRectF(0, place * self._row_height, labels, self._row_height)
            self._paint_label(painter, bar, row)
            if bar.kind != "heading":
                _paint_mark(painter, bar, row, across)

    def _paint_label(self, painter: QPainter, bar: Bar, row: QRectF) -> None:
        colours = theme.colours()
        font = self.font()
        font.setBold(bar.kind == "level")
        if bar.kind == "heading":
            font.setPointSizeF(0.85 * font.pointSizeF())
        painter.setFont(font)
        painter.setPen(QColor(colours.faint if bar.kind == "heading" else colours.text))
        text = bar.label.upper() if bar.kind == "heading" else bar.label
        painter.drawText(
            row, _RIGHT, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(row.width()))
        )

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            place = int(event.pos().y() // self._row_height)
            QToolTip.showText(
                event.globalPos(), tip(_said_of(self.bars[place])) if place < len(self.bars) else "", self
            )
            return True
        return super().event(event)


def _fitting(explanation: Explanation, room: int) -> list[Bar]:
    for most in range(min(_MOST_NAMED, room), 1, -1):
        if len(bars := explanation.bars(most)) <= room:
            return bars
    return explanation.bars(1)


def _paint_mark(painter: QPainter, bar: Bar, row: QRectF, across: Callable[[float], float]) -> None:
    """A bar or a dot, with its figure after it."""
    colours = theme.colours()
    middle = row.center().y()
    start, end = sorted((across(bar.start), across(bar.end)))
    painter.setPen(Qt.PenStyle.NoPen)
    if bar.kind == "level":
        painter.setBrush(QColor(colours.text))
        painter.drawEllipse(QPointF(end, middle), _DOT, _DOT)
    else:
        painter.setBrush(QColor(RAISES if bar.end > bar.start else LOWERS))
        height = 0.62 * row.height()
        painter.drawRoundedRect(QRectF(start, middle - height / 2, max(end - start, 1.5), height), 2, 2)
    painter.setPen(QColor(colours.text if bar.kind == "level" else colours.faint))
    painter.drawText(QRectF(end + _DOT + SMALL_GAP, row.top(), 1, row.height()), _LEFT, bar.figure)


def _said_of(bar: Bar) -> str:
    if bar.kind == "step":
        return f"{bar.label}\n" + tr("Moves the chance from {start:.1%} to {end:.1%}.", start=bar.start, end=bar.end)
    return f"{bar.label} {bar.figure}"
