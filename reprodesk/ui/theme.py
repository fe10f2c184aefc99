"""Colours, light and dark."""

from dataclasses import dataclass

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from reprodesk.engine.core.language import tr

CHOICES = {"system": tr("Follow the &system"), "light": tr("&Light"), "dark": tr("&Dark")}


@dataclass(frozen=True)
class Colours:
    window: str
    base: str
    stripe: str
    line: str
    text: str
    faint: str
    accent: str
    on_accent: str
    selected: str
    warning: str  # these two are backgrounds
    problem: str


_LIGHT = Colours(
    *("#f3f5f8", "#ffffff", "#f7f9fb", "#cfd6de", "#1d2733", "#5b6773"),
    *("#1f6aa8", "#ffffff", "#d6e8f8", "#fff2cc", "#fde0dc"),
)
_DARK = Colours(
    *("#20262e", "#171c22", "#1c222a", "#3b4550", "#e4e9ef", "#9eabb8"),
    *("#6fb4ec", "#0f1820", "#27445e", "#4a3d14", "#5a2622"),
)
_STYLE = """
QLabel[role="title"] {{ font-size: 16pt; font-weight: 600; }}
QLabel[role="headline"] {{ font-size: 12pt; font-weight: 600; }}
QLabel[role="heading"] {{ font-weight: 600; }}
QLabel[role="faint"] {{ color: {faint}; }}
QFrame[tone="warning"] {{ background: {warning}; border-radius: 4px; }}
QFrame[tone="problem"] {{ background: {problem}; border-radius: 4px; }}
QPushButton {{ padding: 5px 12px; }}
QPushButton[role="main"] {{
    background: {accent}; color: {on_accent}; font-weight: 600; border: 2px solid {accent}; border-radius: 4px;
    padding: 4px 16px;
}}
QPushButton[role="main"]:focus {{ border-color: {text}; }}
QPushButton[role="main"]:disabled {{ background: {line}; border-color: {line}; color: {faint}; }}
QListWidget#sidebar {{ background: {base}; border: none; border-right: 1px solid {line}; outline: none; }}
QListWidget#sidebar::item {{ padding-left: 8px; border-left: 3px solid transparent; }}
QListWidget#sidebar::item:selected {{ background: {selected}; color: {text}; border-left-color: {accent}; }}
QListWidget#sidebar::item:disabled {{ color: {faint}; padding-top: 12px; }}
QTableView {{ gridline-color: {line}; }}
QCheckBox::indicator:unchecked:enabled, QAbstractItemView::indicator:unchecked {{
    border: 1px solid {faint}; border-radius: 2px; background: {base};
}}
QRadioButton::indicator:unchecked {{ border: 1px solid {faint}; border-radius: 7px; background: {base}; }}
QHeaderView::section {{
    background: {window}; border: none; border-bottom: 1px solid {line}; padding: 4px 6px; color: {faint};
}}
"""  # as written


def chosen() -> str:
    return str(QSettings().value("theme", "system"))


def colours() -> Colours:
    return _DARK if QGuiApplication.palette().window().color().lightness() < 128 else _LIGHT


def apply(choice: str | None = None) -> None:
    if choice:
        QSettings().setValue("theme", choice)
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wanted = _DARK if chosen() == "dark" or (chosen() == "system" and system_is_dark) else _LIGHT
    palette, role = QPalette(QColor(wanted.window), QColor(wanted.window)), QPalette.ColorRole
    for colour, roles in (
        (wanted.base, [role.Base, role.ToolTipBase]),
        (wanted.stripe, [role.AlternateBase]),
        (wanted.text, [role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText]),
        (wanted.faint, [role.PlaceholderText]),
        (wanted.selected, [role.Highlight]),
        (wanted.accent, [role.Accent, role.Link]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    greyed = QColor(wanted.faint)
    greyed.setAlpha(150)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, greyed)
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.setPalette(palette)
    application.setStyleSheet(_STYLE.format(**vars(wanted)))
