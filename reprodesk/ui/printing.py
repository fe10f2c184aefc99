"""Rich text fitted to its pages, as a PDF or on paper."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

from reprodesk.engine.reports.pages import FOOTER

_NARROWEST = 780
_TEXT_PIXELS = 12  # on A4, type of about 8 points


def _paint(pages: Sequence[str], device: QPagedPaintDevice) -> None:
    device.setPageMargins(QMarginsF(14, 12, 14, 12), QPageLayout.Unit.Millimeter)
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # smaller and sharper, for drawings
        for number, html in enumerate(pages):
            if number:
                device.newPage()
            _paint_page(html, painter, device)


def _paint_page(html: str, painter: QPainter, device: QPagedPaintDevice) -> None:
    """A longer text is set wider and then scaled down, until it fits above its footer."""
    body, _, footer = html.partition(FOOTER)
    room = float(device.height())
    if footer:
        foot = _document_of(footer)
        room -= foot.size().height() * device.width() / foot.size().width()
        _draw(foot, painter, device, room)
    document = _document_of(body)
    while document.size().height() / document.size().width() > room / device.width():
        document.setTextWidth(document.textWidth() * 1.04)
    _draw(document, painter, device, 0)


def _document_of(html: str) -> QTextDocument:
    document = QTextDocument()
    font = QFont()
    font.setPixelSize(_TEXT_PIXELS)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    document.setDefaultFont(font)
    document.setUseDesignMetrics(True)
    document.setHtml(html)
    document.setTextWidth(_NARROWEST)
    document.setTextWidth(document.size().width())  # a table may need more
    return document


def _draw(document: QTextDocument, painter: QPainter, device: QPagedPaintDevice, top: float) -> None:
    """Across the whole width."""
    scale = device.width() / document.size().width()
    painter.resetTransform()
    painter.translate(0, top)
    painter.scale(scale, scale)
    context = QAbstractTextDocumentLayout.PaintContext()
    context.palette.setColor(QPalette.ColorRole.Text, "black")  # whatever the theme on screen
    context.clip = QRectF(0, 0, document.size().width(), document.size().height())
    document.documentLayout().draw(painter, context)


def pdf_of(html: str, title: str) -> bytes:
    return pdf_of_pages([html], title)


def pdf_of_pages(pages: Sequence[str], title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setTitle(title)
    writer.setCreator("ReproDesk")
    _paint(pages, writer)
    return bytes(buffer.data().data())


def print_page(html: str, parent: QWidget) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    dialog = QPrintDialog(printer, parent)
    if dialog.exec():
        _paint([html], printer)
    dialog.deleteLater()
