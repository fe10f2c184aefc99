"""The commands that open the window. Its modules are imported only once the language is chosen."""

import gc
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from reprodesk import system_libraries
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.files import is_file
from reprodesk.engine.workspace import places

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def _start() -> "QApplication":
    if advice := system_libraries.advice(on_screen=True):
        raise Refusal(advice)
    gc.disable()  # loading makes little garbage, and the window collects on a timer once it shows
    from PySide6.QtWidgets import QApplication

    from reprodesk.ui import language

    application = QApplication(sys.argv[:1])
    language.install(application)
    return application


def open_window(workspace: Path | None, to_import: Sequence[Path] = ()) -> int:
    application = _start()
    from reprodesk.ui.application import run

    return run(application, workspace, to_import)


def are_dropped(arguments: Sequence[str]) -> bool:
    """Files that are dropped on the program's icon, or opened with it, come with no command before them."""
    return bool(arguments) and all(Path(each).suffix and is_file(Path(each)) for each in arguments)


def open_dropped(paths: Sequence[Path]) -> int:
    if paths[0].suffix.lower() == places.SUFFIX:
        return open_window(paths[0])
    return open_window(None, to_import=paths)


def self_test() -> int:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as folder, places.kept_in(Path(folder)):
        application = _start()
        from reprodesk.ui.self_test import run

        return run(application, Path(folder))
