"""Driving the real window, and saving what it shows as the manual's pictures."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.reports.delimited import write_csv
from reprodesk.ui.embryo.decision_dialogs import Form
from reprodesk.ui.main_window import MainWindow
from reprodesk.ui.manual import folder_of_language
from reprodesk.ui.sections import section_of
from reprodesk.ui.self_test import Tour


class Photographer(Tour):
    """A tour of the window that takes pictures on the way."""

    def __init__(self, window: MainWindow, folder: Path) -> None:
        super().__init__(window, folder)
        self.folder = folder
        pages = folder_of_language()
        self._pictures = pages / "pictures"
        self._text = "".join(page.read_text(encoding="utf-8") for page in pages.rglob("*.md"))

    def _grab(self, name: str, widget: QWidget) -> None:
        """Only if a page in this language shows that picture."""
        if f"pictures/{name}.png)" in self._text:
            path = self._pictures / f"{name}.png"
            path.parent.mkdir(exist_ok=True)
            widget.grab().save(str(path))
            Image.open(path).convert("RGB").quantize(255, dither=Image.Dither.NONE).save(path, optimize=True)

    def save(self, name: str, widget: QWidget | None = None) -> None:
        """By default, of whatever is in front."""
        self.wait()
        self._grab(name, widget or self.front)

    def save_and_close(self, name: str) -> None:
        if isinstance(self.front, Form):  # Qt fits it to the screen, and the offscreen one is small
            self.front.resize(self.front.sizeHint())
        self.save(name)
        self.front.reject()

    def wait_for_refusal(self) -> None:
        """Which would otherwise end the tour."""
        with suppress(Refusal):
            self.wait()
        self._faults[:] = [each for each in self._faults if isinstance(each, BaseException)]

    def when_asked(self, kind: type[QWidget], answer: Callable[[Any], object]) -> None:
        """For a dialog that blocks whatever opened it, so call this first."""
        if isinstance(self.front, kind):
            answer(self.front)
        else:
            QTimer.singleShot(10, lambda: self.when_asked(kind, answer))

    def save_next_question(self, name: str) -> None:
        """It is answered with Cancel."""

        def save_and_cancel(question: QMessageBox) -> None:
            self._grab(name, question)
            question.reject()

        self.when_asked(QMessageBox, save_and_cancel)

    def choose_next_file(self, file: Path) -> None:
        self.when_asked(QFileDialog, lambda _: self._name_file(file))

    def write(self, name: str, table: pd.DataFrame) -> Path:
        file = self.folder / name
        with file.open("w", encoding="utf-8", newline="") as stream:
            write_csv(table, stream)
        return file

    def open_demo(self, study: str) -> None:
        self.window.act.try_demo(study)
        self.wait()
        self.window.workspace.told.emit("")

    def page(self, study: str, title: str) -> Any:
        return self.visit(section_of(study), title)
