"""Opening a text file for editing. Windows and macOS have no program for most suffixes, such as .toml."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QDesktopServices


def edit(path: Path) -> None:
    if sys.platform == "win32":
        QProcess.startDetached("notepad.exe", [str(path)])
    elif sys.platform == "darwin":
        QProcess.startDetached("open", ["-t", str(path)])
    else:
        QDesktopServices.openUrl(QUrl.fromLocalFile(path))
