"""Each study's demo data, taken through the real window from import to export, with nobody at the keyboard."""

import gc
import sys
import time
import traceback
import zipfile
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit

from reprodesk.engine.core import language
from reprodesk.engine.core.errors import Refusal
from reprodesk.ui.application import configure, make_window
from reprodesk.ui.language import NAMES
from reprodesk.ui.main_window import MainWindow
from reprodesk.ui.sections import SidebarSection, sections
from reprodesk.ui.windows_loader import load_font_library

_PATIENCE_SECONDS = 600


class Tour:
    """A stand-in for a user, which presses the window's own buttons and stops at the first fault."""

    def __init__(self, window: MainWindow, folder: Path) -> None:
        self.window = window
        self._folder = folder
        self._faults: list[object] = []
        window.workspace.worker.refused.connect(self._faults.append)
        window.workspace.worker.failed.connect(self._faults.append)
        window.workspace.worker.failed.connect(traceback.print_exception)
        sys.excepthook = self._fault_in_a_slot

    def _fault_in_a_slot(self, _kind: object, error: BaseException, _trace: object) -> None:
        traceback.print_exception(error)
        self._faults.append(error)

    @property
    def front(self) -> Any:
        return QApplication.activeModalWidget() or self.window

    def wait(self) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        loop = QEventLoop()
        while True:
            QTimer.singleShot(10, loop.quit)
            loop.exec()
            if self._faults or time.monotonic() > deadline:
                raise Refusal(f"The self-test failed: {self._faults[0] if self._faults else 'it took too long'!r}")
            if not self.window.workspace.worker.tasks:
                return

    def press(self, pressable: QAbstractButton, file: Path | None = None) -> None:
        if not (pressable.isVisible() and pressable.isEnabled()):
            raise Refusal(f'The self-test failed: "{pressable.text()}" could not be pressed.')
        if file:
            QTimer.singleShot(0, lambda: self._name_file(file))
        pressable.click()
        self.wait()

    def _name_file(self, file: Path) -> None:
        dialog: QFileDialog = self.front
        name: Any = dialog.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(file))
        dialog.accept()

    def visit(self, section: SidebarSection, title: str) -> Any:
        self.window.go_to(section.study, title)
        self.wait()
        return self.window.page

    def start_import(self, section: SidebarSection, data: Any = None) -> Any:
        """Of a file that holds `data`, by default the study's demo. Returns the data."""
        from reprodesk.engine.reports.delimited import write_csv

        source = self._folder / f"Simulated {section.study}.csv"
        data = data or self.window.workspace.stores[section.study].study.demo()
        with source.open("w", encoding="utf-8", newline="") as stream:
            write_csv(data.flat, stream)
        self.visit(section, "Data")
        QTimer.singleShot(0, lambda: self._name_file(source))
        self.window.act.import_files(section.study)
        self.wait()
        return data

    def import_data(self, section: SidebarSection, data: Any = None) -> None:
        data = self.start_import(section, data)
        wizard = self.front
        while self.front is wizard:
            self.press(wizard.next)
        imported = self.window.workspace.stores[section.study].snapshot.data
        if (summary := imported.summary if imported else None) != data.summary:
            raise Refusal(f"The self-test failed: the file held {data.summary}, but the import gave {summary}.")

    def take(self, section: SidebarSection) -> None:
        self.import_data(section)
        self.press(self.visit(section, "Models").train)
        for title, name in ((section.answer_page, "answer"), ("Evidence", "evidence")):
            page = self.visit(section, title)
            report = self._folder / f"{section.study} {name}.xlsx"
            self.press(page.export, report)
            if not report.exists() or not any("media" in part for part in zipfile.ZipFile(report).namelist()):
                raise Refusal(f"The self-test failed: the {title} page exported no report with charts.")
        if section.study == "embryo":
            self.print_outlook(section)
            self.review_quality(section)

    def print_outlook(self, section: SidebarSection) -> None:
        page = self.visit(section, "Outlook")
        for tab, for_the_couple in ((page.embryos, page.embryos.couple), (page.retrieval, page.retrieval.cards.couple)):
            page.tabs.setCurrentWidget(tab)
            self.wait()
            self.press(for_the_couple)
            report = self._folder / f"couple {page.tabs.currentIndex()}.pdf"
            self.press(self.front.save, report)
            self.front.reject()
            if not report.exists() or b"/Image" not in report.read_bytes():
                raise Refusal("The self-test failed: Outlook saved no page with a picture for the couple.")

    def review_quality(self, section: SidebarSection) -> None:
        page = self.visit(section, "Lab quality")
        report = self._folder / "quality.pdf"
        if not page.summary.findings:
            raise Refusal("The self-test failed: Lab quality did not find the demo's fault.")
        self.press(page.pdf, report)
        if not report.exists() or b"/Image" not in report.read_bytes():
            raise Refusal("The self-test failed: the Lab quality page saved no PDF with charts.")


def run(application: QApplication, folder: Path) -> int:
    application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    if sys.platform == "win32" and not load_font_library():
        raise Refusal("The self-test failed: matplotlib's font library was not found, so an export could hang.")
    configure(application)
    window = make_window()
    window.show()
    try:
        tour = Tour(window, folder)
        tour.wait()
        for section in sections():
            tour.take(section)
            print(f"{section.study}: imported, trained, checked, explained and exported", flush=True)
    finally:
        window.close()
        window.deleteLater()
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    print(f"The self-test passed, in {NAMES[language.code()]}.")
    return 0
