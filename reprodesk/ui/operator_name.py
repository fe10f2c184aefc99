"""Who is typing: the name that signs each edit."""

import getpass

from PySide6.QtCore import QSettings

LONGEST = 60


def operator() -> str:
    """The name last given under this login, or else the login's own."""
    return str(QSettings().value("operator", "")).strip() or _login()


def remember_operator(name: str) -> None:
    QSettings().setValue("operator", name.strip()[:LONGEST])


def _login() -> str:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # an account with no name
        return ""
