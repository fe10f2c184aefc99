"""Chances as upright bars from 0 to 100%, each with its figure and its range."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from reprodesk.engine.core.text import interval_text, percent, percent_range
from reprodesk.ui import theme
from reprodesk.ui.tokens import CONTROL_RADIUS, GAP, SMALL_GAP, TEXT_PIXELS

Bar = tuple[float, float, float]  # a chance, and the ends of its range or NaN
_LINE = 18
_WIDEST = 104
_SWATCH = 10
_SMALLEST_PIXELS = 10
_RADIUS = CONTROL_RADIUS / 2
_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip


class ChanceBars(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(7 * _LINE)
        self.show_bars([], {})

    def show_bars(self, groups: Sequence[str], series: Mapping[str, Sequence[Bar]], has_key: bool = False) -> None:
        """One or two series, each with a bar for every group. Two always have a key."""
        self._has_key = has_key or len(series) > 1
        self._groups = groups
        self._series = series
        lines = (
            f"{name}, {group}: {percent_range(*bar)}"
            for name, bars in series.items()
            for group, bar in zip(groups, bars, strict=True)
        )
        self.setAccessibleDescription("\n".join(lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._series:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._has_key:
                self._paint_key(painter)
            top = _LINE + GAP if self._has_key else SMALL_GAP
            width = self.width() / len(self._groups)
            for place in range(len(self._groups)):
                self._paint_group(painter, place, QRectF(place * width, top, width, self.height() - top - _LINE - GAP))

    @property
    def _inks(self) -> list[tuple[str, str]]:
        """Of each series' bars, and of text upon them."""
        colours = theme.colours()
        return [(colours.accent, colours.on_accent), (colours.count, colours.count_text)][: len(self._series)]

    def _paint_key(self, painter: QPainter) -> None:
        left = 0
        for name, (ink, _) in zip(self._series, self._inks, strict=True):
            painter.fillRect(QRectF(left, (_LINE - _SWATCH) / 2, _SWATCH, _SWATCH), QColor(ink))
            width = self.fontMetrics().horizontalAdvance(name)
            _write(painter, QRectF(left + _SWATCH + SMALL_GAP, 0, width, _LINE), name, theme.colours().text)
            left += _SWATCH + width + 3 * GAP

    def _paint_group(self, painter: QPainter, place: int, room: QRectF) -> None:
        colours = theme.colours()
        step = min(_WIDEST + SMALL_GAP, (room.width() - GAP) / len(self._series))
        left = room.center().x() - (step * len(self._series) - SMALL_GAP) / 2
        for bars, (ink, on_ink) in zip(self._series.values(), self._inks, strict=True):
            chance, low, high = bars[place]
            height = max(chance * room.height(), 1)
            bar = QRectF(left, room.bottom() - height, step - SMALL_GAP, height)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.window))  # the whole, of which the chance is a part
            painter.drawRoundedRect(QRectF(left, room.top(), bar.width(), room.height()), _RADIUS, _RADIUS)
            painter.setBrush(QColor(ink))
            painter.drawRoundedRect(bar, _RADIUS, _RADIUS)
            interval = interval_text(low, high)
            needed = (2 if interval else 1) * _LINE + SMALL_GAP
            is_inside = bar.top() - needed < room.top() + SMALL_GAP
            line = QRectF(left, bar.top() + SMALL_GAP if is_inside else bar.top() - needed, bar.width(), _LINE)
            figure_ink, range_ink = (on_ink, on_ink) if is_inside else (colours.text, colours.faint)
            _write(painter, line, percent(chance), figure_ink, TEXT_PIXELS + 3, QFont.Weight.Bold)
            _write(painter, line.translated(0, _LINE), interval, range_ink, _pixels_to_fit(interval, bar.width()))
            left += step
        painter.fillRect(QRectF(room.left(), room.bottom(), room.width(), 1), QColor(colours.line))
        _write(
            painter,
            QRectF(room.left(), room.bottom() + SMALL_GAP, room.width(), _LINE),
            self._groups[place],
            colours.text,
        )


def _pixels_to_fit(text: str, width: float) -> int:
    """The largest size, up to the usual one, that keeps a range clear of its bar's edges."""
    font = QFont()
    for pixels in range(TEXT_PIXELS - 1, _SMALLEST_PIXELS, -1):
        font.setPixelSize(pixels)
        if QFontMetrics(font).horizontalAdvance(text) + 2 * SMALL_GAP <= width:
            return pixels
    return _SMALLEST_PIXELS


def _write(
    painter: QPainter,
    place: QRectF,
    text: str,
    ink: str,
    pixels: int = TEXT_PIXELS,
    weight: QFont.Weight = QFont.Weight.Normal,
) -> None:
    font = QFont()
    font.setPixelSize(pixels)
    font.setWeight(weight)
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(place, _CENTRE, text)
