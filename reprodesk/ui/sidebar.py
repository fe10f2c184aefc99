"""One study at a time: the day's work first, and then what lies behind the figures."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from reprodesk.engine.core.language import in_english, number, tr
from reprodesk.ui import theme
from reprodesk.ui.finder import Finder
from reprodesk.ui.icons import paint_icon
from reprodesk.ui.sections import PageEntry, SidebarSection, sections
from reprodesk.ui.tokens import CONTROL_RADIUS, GAP, ICON_PIXELS, TEXT_PIXELS
from reprodesk.ui.widgets import down, label, named

_WIDTH = 188
_ROW_HEIGHT = 34
_ICON = Qt.ItemDataRole.UserRole
_COUNT = Qt.ItemDataRole.UserRole + 1
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Sidebar(QFrame):
    """The window's navigation: the study, and its pages."""

    chosen = Signal()  # another page

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("navigation")  # Qt's file dialog has a "sidebar" of its own
        self.setFixedWidth(_WIDTH)
        self.studies = named(QComboBox(), tr("Study"))
        self.finder = Finder("")
        QShortcut("Ctrl+F", self, lambda: self.finder.setFocus(Qt.FocusReason.ShortcutFocusReason))
        self.pages = named(QListWidget(), tr("Pages"))
        self.pages.setItemDelegate(_PageDelegate(self.pages))
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._entries: dict[int, tuple[SidebarSection, PageEntry]] = {}
        self._study_of_row: list[str] = []
        for section in sections():
            self.studies.addItem(section.title, section.study)
            self._add_pages(section)
        name = label("ReproDesk", "headline")
        name.setContentsMargins(GAP, GAP, 0, GAP)
        self.parts = down(name, self.studies, self.finder, (self.pages, 1), margin=GAP + 2)
        self.setLayout(self.parts)
        self.studies.activated.connect(lambda: self.go_to(self.studies.currentData(), ""))
        self.pages.currentRowChanged.connect(self._row_chosen)

    def _add_pages(self, section: SidebarSection) -> None:
        for page in section.in_order:
            if page is section.behind_the_figures[0]:
                QListWidgetItem(tr("Behind the figures"), self.pages).setFlags(Qt.ItemFlag.NoItemFlags)
            self._entries[self.pages.count()] = section, page
            QListWidgetItem(page.title, self.pages).setData(_ICON, page.icon)
        self._study_of_row += [section.study] * (self.pages.count() - len(self._study_of_row))

    @property
    def entry(self) -> tuple[SidebarSection, PageEntry]:
        return self._entries[self.pages.currentRow()]

    def row_of(self, study: str, title: str) -> int:
        """Of the page with that title or, failing that, of the study's first."""
        own = [row for row, (section, _) in self._entries.items() if section.study == study] or [0]
        return next((row for row in own if in_english(self._entries[row][1].title) == in_english(title)), own[0])

    def go_to(self, study: str, title: str) -> None:
        self.pages.setCurrentRow(self.row_of(study, title))

    def show_count(self, study: str, title: str, count: int) -> None:
        """Of things that wait on a page."""
        item = self.pages.item(self.row_of(study, title))
        item.setData(_COUNT, count)
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, tr("{count:,} waiting", count=count) if count else "")

    def clear_counts(self) -> None:
        for section, page in self._entries.values():
            self.show_count(section.study, page.title, 0)

    def _row_chosen(self) -> None:
        study = self.entry[0].study
        hint = self.entry[0].search_hint
        self.finder.setPlaceholderText(hint)
        self.finder.setAccessibleName(hint)
        self.studies.setCurrentIndex(self.studies.findData(study))
        for row, owner in enumerate(self._study_of_row):
            self.pages.setRowHidden(row, owner != study)
        self.chosen.emit()


class _PageDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, _ROW_HEIGHT if index.data(_ICON) else _ROW_HEIGHT + GAP)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        row = QRectF(option.rect).adjusted(1, 1, -1, -1)
        if index.data(_ICON):
            _paint_page(painter, row, index.data(), index.data(_ICON), option.state)
            if count := index.data(_COUNT):
                _paint_count(painter, row, count)
        else:
            painter.setFont(_font(TEXT_PIXELS - 2, bold=False))
            painter.setPen(QColor(theme.colours().sidebar_faint))
            painter.drawText(row.adjusted(GAP, 2 * GAP, 0, 0), _MIDDLE, index.data().upper())
        painter.restore()


def _font(pixels: int, bold: bool) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


def _paint_page(painter: QPainter, row: QRectF, title: str, icon: str, state: QStyle.StateFlag) -> None:
    colours = theme.colours()
    is_chosen = bool(state & QStyle.StateFlag.State_Selected)
    ink = colours.sidebar_chosen_text if is_chosen else colours.sidebar_text
    if is_chosen or state & QStyle.StateFlag.State_MouseOver:
        by_keyboard = state & QStyle.StateFlag.State_HasFocus and state & QStyle.StateFlag.State_KeyboardFocusChange
        painter.setPen(QColor(ink) if by_keyboard else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.sidebar_chosen if is_chosen else colours.sidebar_field))
        painter.drawRoundedRect(row, CONTROL_RADIUS, CONTROL_RADIUS)
    paint_icon(
        painter, icon, ink, QRectF(row.left() + GAP, row.center().y() - ICON_PIXELS / 2, ICON_PIXELS, ICON_PIXELS)
    )
    painter.setFont(_font(TEXT_PIXELS + 1, bold=is_chosen))
    painter.setPen(QColor(ink))
    painter.drawText(row.adjusted(ICON_PIXELS + 2 * GAP + 2, 0, 0, 0), _MIDDLE, title)


def _paint_count(painter: QPainter, row: QRectF, count: int) -> None:
    colours = theme.colours()
    text = number(count, ",") if count < 100 else "99+"
    painter.setFont(_font(TEXT_PIXELS - 2, bold=True))
    width = max(painter.fontMetrics().horizontalAdvance(text) + GAP, 20)
    pill = QRectF(row.right() - width - GAP, row.center().y() - 9, width, 18)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.count))
    painter.drawRoundedRect(pill, 9, 9)
    painter.setPen(QColor(colours.count_text))
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
