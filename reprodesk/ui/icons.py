"""The bundled icons, in any colour and sharp at any scale."""

from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from reprodesk.engine.core import resources


@cache
def _drawing(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(resources.read_bytes(f"icons/{name}.svg").replace(b"currentColor", colour.encode()))


def paint_icon(painter: QPainter, name: str, colour: str, within: QRectF) -> None:
    _drawing(name, colour).render(painter, within)
