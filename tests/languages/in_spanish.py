"""A program that starts as the window does in Spanish: python -m tests.languages.in_spanish FOLDER.

It trains in FOLDER/es, reads that and FOLDER/en, and opens the second in the window. What it saw is FOLDER/seen.json.
"""

import json
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from reprodesk.engine.workspace import places
from reprodesk.ui import language
from tests.shortcuts import draw_no_pictures


def evidence_pages(application, folder):
    from reprodesk.ui.application import configure, make_window
    from reprodesk.ui.sections import sections
    from reprodesk.ui.self_test import Tour

    draw_no_pictures(pytest.MonkeyPatch())
    configure(application)
    window = make_window(folder / "lab.reprodesk")
    window.show()
    tour = Tour(window, folder)
    tour.wait()
    pages = {}
    for section in sections():
        page = tour.visit(section, "Evidence")
        pages[section.study] = {
            "verdict": f"{page.headline.text()} {page.detail.text()}",
            "tabs": [page.tabs.tabText(index) for index in range(page.tabs.count())],
            "asks for a check": page.check.isVisible(),
        }
        tour.press(page.export, folder / f"{section.study}.xlsx")
    window.close()
    return pages


def main(folder):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    application = QApplication([])
    language.keep_settings_with_the_data()
    language.choose("es")
    language.install(application)
    from tests.languages import labs

    labs.train(folder / "es")
    seen = {code: labs.shown(folder / code) for code in ("en", "es")}
    seen["window"] = evidence_pages(application, folder / "en")
    (folder / "seen.json").write_text(json.dumps(seen), encoding="utf-8")


if __name__ == "__main__":
    with places.kept_in(Path(sys.argv[1]) / "user"):
        main(Path(sys.argv[1]))
