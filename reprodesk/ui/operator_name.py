"""Who is typing: the name that signs each edit."""

from PySide6.QtCore import QSettings

from reprodesk.engine.core.login import login

LONGEST = 60


def operator() -> str:
    """The name last given under this login, or else the login's own."""
    return str(QSettings().value("operator", "")).strip() or login()


def remember_operator(name: str) -> None:
    QSettings().setValue("operator", name.strip()[:LONGEST])
