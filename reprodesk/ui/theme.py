"""Applying the tokens to the application: its typeface, its palette and its style sheet, light or dark."""

from functools import cache
from string import Template

from PySide6.QtCore import QDir, QSettings, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from reprodesk.engine.core import resources
from reprodesk.engine.core.language import tr
from reprodesk.ui.tokens import CARD_RADIUS, CONTROL_RADIUS, DARK, LIGHT, TEXT_PIXELS, TYPEFACE, Colours

CHOICES = {"system": tr("Follow the &system"), "light": tr("&Light"), "dark": tr("&Dark")}


def chosen() -> str:
    return str(QSettings().value("theme", "system"))


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def apply(choice: str | None = None) -> None:
    if choice:
        QSettings().setValue("theme", choice)
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    wanted = DARK if chosen() == "dark" or (chosen() == "system" and system_is_dark) else LIGHT
    palette = QPalette(QColor(wanted.window), QColor(wanted.window))
    role = QPalette.ColorRole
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
    style = Template(resources.read_bytes("window.qss").decode())
    QDir.setSearchPaths("controls", [str(resources.path_of("icons/controls"))])
    scheme = "dark" if wanted is DARK else "light"
    application.setStyleSheet(
        style.safe_substitute(vars(wanted), card_radius=CARD_RADIUS, control_radius=CONTROL_RADIUS, scheme=scheme)
    )
    application.setFont(typeface())  # last, as a first style sheet brings back Windows' own fonts for menus and tables


@cache
def typeface() -> QFont:
    for file in sorted(resources.path_of("fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(file))
    font = QFont(TYPEFACE)
    font.setPointSizeF(TEXT_PIXELS * 72 / QGuiApplication.primaryScreen().logicalDotsPerInch())
    # Shaping would draw an ID such as 4x2 or A->B with other signs, and take a third of the time to show a page.
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    return font
