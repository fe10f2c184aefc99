"""Take the manual's screenshots in one language: `python -m scripts.take_pictures en [SCENE...]`."""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from reprodesk.engine.workspace import places
from reprodesk.ui import language


def main(code: str, scenes: list[str]) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    application = QApplication([])
    with tempfile.TemporaryDirectory() as folder, places.kept_in(Path(folder)):
        language.keep_settings_with_the_data()
        language.choose(code)
        language.install(application)
        from scripts.manual_scenes import photograph  # the window's labels are translated as it is imported

        photograph(application, Path(folder), scenes)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
