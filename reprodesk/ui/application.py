"""Starting the window."""

import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from reprodesk.engine.core import resources
from reprodesk.engine.workspace.places import own_workspace
from reprodesk.ui import failures, theme
from reprodesk.ui.language import keep_settings_with_the_data
from reprodesk.ui.main_window import MainWindow
from reprodesk.ui.open_workspace import recent_workspaces


def configure(application: QApplication) -> None:
    keep_settings_with_the_data()
    application.setStyle("Fusion")  # as written
    icon = QPixmap()
    icon.loadFromData(resources.read_bytes("icon.svg"))
    application.setWindowIcon(QIcon(icon))
    theme.apply()


def make_window(workspace: Path | None = None) -> MainWindow:
    """With no workspace named, the one last used."""
    return MainWindow(workspace or next(iter(recent_workspaces()), own_workspace()), create=workspace is not None)


def run(application: QApplication, workspace: Path | None, to_import: Sequence[Path] = ()) -> int:
    configure(application)
    application.styleHints().colorSchemeChanged.connect(lambda: theme.apply())
    window = make_window(workspace)
    sys.excepthook = lambda _kind, error, _trace: failures.report(error, window)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.show()
    if to_import:
        window.act.import_files(window.sidebar.entry[0].study, to_import)
    return application.exec()
