import gc
import threading

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QMenu

from reprodesk.engine.core.language import in_english
from reprodesk.ui import application, dialogs
from reprodesk.ui.importing.wizard import Wizard
from tests.ui.held_jobs import HeldJobs


class User:
    """Drives the real window with the mouse and the keyboard. Only the file dialogs are stood in for."""

    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.window = qtbot, None
        self.files, self.asked, self.agrees, self.faults = [], [], True, []
        monkeypatch.setattr(dialogs, "files_to_open", lambda *_, **__: self.files)
        monkeypatch.setattr(dialogs, "file_to_save", lambda *_: self.files[0])
        monkeypatch.setattr(dialogs, "confirmed", lambda _, question, __: self.asked.append(question) or self.agrees)

    def start(self, workspace=None):
        self.window = application.make_window(workspace)
        self.window.workspace.worker.failed.connect(self.faults.append)
        self.window.resize(1340, 720)
        self.window.show()
        self.wait()

    def quit(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
        self.window = None

    def restart(self):
        self.quit()
        self.start()

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.window.workspace.worker.tasks, timeout=300_000)
        if self.faults:
            raise self.faults.pop()

    @property
    def page(self):
        return self.window.page

    @property
    def wizard(self):
        return next((each for each in self.window.findChildren(Wizard) if each.isVisible()), None)

    @property
    def front(self):
        dialogs_shown = [
            each for each in self.window.children() if each.isWidgetType() and each.isModal() and each.isVisible()
        ]
        return dialogs_shown[-1] if dialogs_shown else self.window

    def button(self, text):
        self.qtbot.wait(1)
        shown = [each for each in self.front.findChildren(QAbstractButton) if each.isVisible()]
        found = [each for each in shown if each.text().replace("&", "").startswith(text)]
        assert len(found) == 1, f"{text!r} among {[each.text() for each in shown]}"
        return found[0]

    def press(self, text, *files, wait=True):
        self.files = list(files)
        button = self.button(text)
        assert button.isEnabled(), f"{text!r} is disabled"
        middle = button.rect().center()
        if button.isCheckable():  # only its box and its text answer to a click
            middle.setX(8)
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton, pos=middle)
        if wait:
            self.wait()

    def menu(self, text, *files):
        self.files = list(files)
        actions = (action for menu in self.window.menuBar().findChildren(QMenu) for action in menu.actions())
        next(action for action in actions if action.text().replace("&", "").startswith(text)).trigger()
        self.wait()

    def go_to(self, title, study="embryo"):
        studies, sidebar = self.window.sidebar.studies, self.window.sidebar.pages
        if studies.currentData() != study:
            self.choose(studies, studies.itemText(studies.findData(study)))
        item = sidebar.item(self.window.sidebar.row_of(study, title))
        assert in_english(item.text()) == title
        self.qtbot.mouseClick(sidebar.viewport(), Qt.MouseButton.LeftButton, pos=sidebar.visualItemRect(item).center())
        self.wait()
        return self.page

    def click_cell(self, table, row, column=0):
        index = table.model().index(row, column)
        table.scrollTo(index)
        self.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(index).center())
        self.wait()

    def choose_in_cell(self, table, row, column, text):
        self.click_cell(table, row, column)
        editor = next(each for each in table.findChildren(QComboBox) if each.isVisible())
        if editor.isEditable():
            self.type_into(editor.lineEdit(), text)
        else:
            editor.hidePopup()
            self.choose(editor, text)

    def choose(self, combo, text):
        assert combo.findText(text, Qt.MatchFlag.MatchStartsWith) >= 0, text
        combo.setCurrentIndex(combo.findText(text, Qt.MatchFlag.MatchStartsWith))
        combo.activated.emit(combo.currentIndex())
        self.wait()

    def type_into(self, field, text):
        field.selectAll()
        self.qtbot.keyClicks(field, text)
        self.qtbot.keyClick(field, Qt.Key.Key_Return)
        self.qtbot.wait(1)
        self.wait()

    def key(self, widget, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(widget, key, modifier)
        self.wait()

    def fill(self, *texts):
        """The boxes of the form in front."""
        for field, text in zip(self.front.fields, texts, strict=True):
            field.clear()
            self.qtbot.keyClicks(field, text)

    def sign(self, reason=""):
        """The form of a decision."""
        operator, witness, why, _ = self.front.fields
        for field, text in ((operator.lineEdit(), "AB"), (witness.lineEdit(), "CD"), (why, reason)):
            field.clear()
            self.qtbot.keyClicks(field, text)

    def find(self, text):
        self.type_into(self.window.sidebar.finder, text)
        return self.page

    def type_along(self, grid, *texts):
        """From the current cell, with Tab after each."""
        for text in texts:
            self.qtbot.keyClicks(grid, text[0])
            editor = grid.indexWidget(grid.currentIndex())
            assert editor, "the grid takes no typing"
            self.qtbot.keyClicks(editor, text[1:])
            self.key(editor, Qt.Key.Key_Tab)

    def import_files(self, *files):
        """Accepting everything that the wizard proposes."""
        self.menu("Import a spreadsheet", *files)
        self.finish_import()

    def finish_import(self):
        if self.wizard.tabs.currentWidget() is not self.wizard.summary:
            self.press("Back to the summary")
        self.press("Import")
        assert self.wizard is None, self.wizard.refusal.text()

    def reads(self):
        """All the words on the screen, outside tables."""
        return "\n".join(each.text() for each in self.front.findChildren(QLabel) if each.isVisible())

    @staticmethod
    def column(table, heading):
        column = next(i for i, each in enumerate(table.cells.headings) if each.text.startswith(heading))
        return [table.text_at(row, column) for row in range(table.cells.rowCount())]


class HastyUser(User):
    """One whose jobs end only when the test says so. Once `waits` is off, no step waits for them."""

    def __init__(self, qtbot, monkeypatch):
        super().__init__(qtbot, monkeypatch)
        self.jobs = HeldJobs(monkeypatch)
        self.waits = True

    def start(self, workspace=None):
        self.window = application.make_window(workspace)
        self.window.workspace.worker.failed.connect(self.faults.append)
        self.jobs.take_over(self.window.workspace.worker)
        self.window.resize(1340, 720)
        self.window.show()
        self.wait()

    def quit(self):
        if self.window:
            self.jobs.hand_back()
        super().quit()

    def wait(self):
        if self.waits:
            self.finish()

    def finish(self):
        self.jobs.finish_all()
        super().wait()


@pytest.fixture
def user(qapp, qtbot, monkeypatch, data_folder):
    yield from _at_the_window(qapp, User(qtbot, monkeypatch))


@pytest.fixture
def hasty(qapp, qtbot, monkeypatch, data_folder):
    yield from _at_the_window(qapp, HastyUser(qtbot, monkeypatch))


def _at_the_window(qapp, user):
    threads = set(threading.enumerate())
    application.configure(qapp)
    user.start()
    yield user
    user.quit()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    gc.enable()
    assert not [thread for thread in set(threading.enumerate()) - threads if not thread.daemon], "a thread leaked"
