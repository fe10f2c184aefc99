"""Choosing the language. It happens first, as modules translate their labels when they are imported."""

from PySide6.QtCore import QCoreApplication, QDate, QLibraryInfo, QLocale, QSettings, Qt, QTranslator

from reprodesk.engine.core import language, resources
from reprodesk.engine.workspace.places import data_folder

CONTEXT = "ReproDesk"
NAMES = {"en": "English", "es": "Español"}  # as written
_USUAL_LOCALES = {"en": "C", "es": "es_ES"}
_PAPER_LOCALES = {"en": "en_GB", "es": "es_ES"}
_LONG_DATES = {"en": "d MMMM yyyy", "es": "d 'de' MMMM 'de' yyyy"}  # as written


def keep_settings_with_the_data() -> None:
    QCoreApplication.setOrganizationName("ReproDesk")  # as written
    QCoreApplication.setApplicationName("ReproDesk")  # as written
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(data_folder() / "settings"))


def chosen() -> str:
    """Empty to follow the system."""
    return str(QSettings().value("language", ""))


def choose(code: str) -> None:
    QSettings().setValue("language", code)


def _short_date_format(locale: QLocale) -> str:
    short = locale.dateFormat(QLocale.FormatType.ShortFormat)
    if short == QLocale.c().dateFormat(QLocale.FormatType.ShortFormat):
        return "yyyy-MM-dd"  # the system names no country, so nobody could tell the day from the month
    return short.replace("yyyy", "yy").replace("yy", "yyyy")


def for_paper(code: str) -> language.Language:
    """For a page that a patient takes home, whatever the window's language. Its dates name the month."""
    locale = QLocale(_PAPER_LOCALES[code])
    own = QTranslator()
    own.load(str(resources.path_of(f"translations/{code}.qm")))
    return _language(code, own, locale, _LONG_DATES[code])


def _language(code: str, own: QTranslator, locale: QLocale, date_format: str) -> language.Language:
    def write_date(date: str) -> str:
        return locale.toString(QDate.fromString(date, Qt.DateFormat.ISODate), date_format)

    def translate(source: str) -> str:
        return own.translate(CONTEXT, source) or ""

    return language.Language(code, translate, locale.decimalPoint(), locale.groupSeparator(), write_date)


def install(application: QCoreApplication) -> None:
    keep_settings_with_the_data()
    system = QLocale.system()
    preferred = (chosen(), *(name[:2] for name in system.uiLanguages()))
    code = next((each for each in preferred if each in NAMES), "en")
    locale = system if system.name().startswith(code) else QLocale(_USUAL_LOCALES[code])
    QLocale.setDefault(locale)
    own = QTranslator(application)
    qt = QTranslator(application)
    if own.load(str(resources.path_of(f"translations/{code}.qm"))):
        qt.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        application.installTranslator(qt)
    language.use(_language(code, own, locale, _short_date_format(locale)))
