"""One walk: where it turns next, when each job may end, and what it has done so far."""

import random
import sys
from collections import Counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QInputDialog, QMenu, QMessageBox

from reprodesk.ui import dialogs, printing, text_editor
from reprodesk.ui.importing.wizard import Wizard
from reprodesk.ui.sections import sections
from tests.ui.held_jobs import let_qt_catch_up
from tests.ui.walk.hands import Hands, name_of
from tests.ui.walk.rank_rules import RankRules

_NEVER_MS = 10**9
_MENU_WEIGHTS = {"Import a spreadsheet": 6, "Open a workspace": 3, "Try with demo": 2, "New workspace": 0.5, "Quit": 0}
_ONCE_IN_A_WHILE = 0.2  # for what only changes the look, and is slow
_BUSIEST_PAGE = ("embryo", "Rank")
_ERRANDS = {"a move in the wizard": "Import a spreadsheet", "another workspace": "Open a workspace"}


class Walker:
    def __init__(self, user, lab, seed, monkeypatch):
        user.go_to("Rank")
        user.waits = False
        self._user = user
        self._window = user.window
        self._jobs = user.jobs
        self._faults = user.faults
        self._lab = lab
        self._random = random.Random(seed)
        self._hands = Hands(self._random, lab.record_ids, self._tell)
        self._pages = [(section.study, page.title) for section in sections() for page in section.pages]
        self._rules = RankRules(user.window)
        self._uses = Counter()
        self._pace = 1.0
        self._round = []
        self._moves_left = 0  # on this page
        self.steps = []
        self.seen = Counter()
        self._rules.check()
        self._stand_in_for_dialogs(monkeypatch)
        monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _trace: self._faults.append(error))

    @property
    def still_to_see(self):
        wanted = {
            **dict.fromkeys(self._pages, 2),
            "a move during a job": 30,
            "a move during two jobs": 10,
            "another workspace": 1,
            "a move in the wizard": 5,
        }
        rules = {"order": 5, "excluded": 1, "on_hold": 1}
        return [*(Counter(wanted) - self.seen), *(Counter(rules) - self._rules.seen)]

    def step(self):
        self._rules.follow()
        under_way = len(self._window.workspace.worker.tasks)
        self.seen["a move during a job"] += under_way > 0
        self.seen["a move during two jobs"] += under_way > 1
        self.seen["another workspace"] += self._window.workspace.path != self._lab.workspace
        self._move()
        self._catch_up()
        self._let_jobs_advance()
        if not self._window.workspace.worker.tasks:
            self._rules.check()

    def finish(self):
        while self._window.workspace.worker.tasks:
            self._advance_a_job()
        self._rules.check()

    def _tell(self, what, how):
        self.steps.append(f"{what}: {how}")

    @property
    def _page(self):
        section, entry = self._window.sidebar.entry
        return section.study, entry.title

    def _move(self):
        if popup := QApplication.activePopupWidget():
            self._hands.answer_popup(popup)
            return
        shown = [each for each in self._window.findChildren(QDialog) if each.isVisible()]
        front = QApplication.activeModalWidget() or next(iter(shown), self._window)
        if not front.isActiveWindow():
            front.activateWindow()
            self._catch_up()
        controls = [each for each in self._hands.controls(front) if not self._window.sidebar.isAncestorOf(each)]
        luck = self._random.random()
        if front is not self._window:
            self.seen["a move in the wizard"] += isinstance(front, Wizard)
            if luck < 0.06 or not controls:
                self._tell(type(front).__name__, "Escape")
                QTest.keyClick(front, Qt.Key.Key_Escape)
            else:
                self._use_one_of(controls, type(front).__name__)
        elif self._moves_left <= 0 or not controls:
            self._turn_page()
        elif luck < 0.04:
            self._use_menu()
        elif luck < 0.12 and (errands := [text for goal, text in _ERRANDS.items() if goal in self.still_to_see]):
            self._use_menu(errands[0])
        else:
            self._moves_left -= 1
            self.seen[self._page] += 1
            self._use_one_of(controls, self._page)

    def _use_one_of(self, controls, place):
        """What has been used least is the likeliest, and a main button leads on."""
        keys = [(place, name_of(each)) for each in controls]
        weights = [
            3 if each.property("role") == "main" else 1 + 4 / (1 + self._uses[key])
            for each, key in zip(controls, keys, strict=True)
        ]
        (chosen,) = self._random.choices(range(len(controls)), weights)
        self._uses[keys[chosen]] += 1
        self._hands.use(controls[chosen])

    def _turn_page(self):
        """In rounds that take in every page, and the busiest three times and for longer."""
        if not self._round:
            self._round = [*self._pages, _BUSIEST_PAGE, _BUSIEST_PAGE]
            self._random.shuffle(self._round)
            self._round.sort(key=lambda page: page in self.still_to_see)  # those that were missed come first
        study, title = self._round.pop()
        self._moves_left = self._random.randint(3, 24 if (study, title) == _BUSIEST_PAGE else 10)
        self._tell("Sidebar", f"{study} > {title}")
        self._user.go_to(title, study)

    def _use_menu(self, start=""):
        menus = self._window.menuBar().findChildren(QMenu)
        openers = [menu.menuAction() for menu in menus]
        actions = [each for menu in menus for each in menu.actions() if each not in openers]
        actions = [each for each in actions if each.isEnabled() and not each.isSeparator()]
        actions = [each for each in actions if each.text().replace("&", "").startswith(start)]
        (action,) = self._random.choices(actions, list(map(_menu_weight, actions)))
        self._tell("Menu", action.text().replace("&", "").replace(str(self._lab.folder), ""))
        action.trigger()

    def _let_jobs_advance(self):
        """By spells: now a machine on which each job ends before the next click, now a very slow one."""
        if self._random.random() < 0.15:
            self._pace = self._random.choice((0.3, 0.6, 0.85, 1, 1))
        while self._window.workspace.worker.tasks and self._random.random() < self._pace:
            self._advance_a_job()

    def _advance_a_job(self):
        lanes = [lane for lane in self._jobs.lanes if lane.waiting]
        if self._jobs.unheard and (not lanes or self._random.random() < 0.7):
            self._tell("    job", f"reports {self._jobs.unheard[0][0].title}")
            self._jobs.report()
        else:
            lane = self._random.choice(lanes)
            self._tell("    job", f"runs on the {lane.name} thread")
            self._jobs.work(lane)
        self._catch_up()

    def _catch_up(self):
        """The clock decides nothing: a delay is over at once, and a timer that repeats never fires."""
        for timer in self._window.findChildren(QTimer):
            if timer.isActive() and timer.parent() is not self._window.workspace.worker:
                timer.setInterval(0 if timer.isSingleShot() else _NEVER_MS)
        for _ in range(2):  # what one round posts, the next delivers
            let_qt_catch_up()
        if self._faults:
            raise self._faults.pop(0)
        assert not self._window.findChild(QMessageBox, "failure"), "the fault dialog is open"

    def _stand_in_for_dialogs(self, monkeypatch):
        """Those that block until they are answered. Jobs go on ending behind them, as they do in life."""
        monkeypatch.setattr(dialogs, "files_to_open", self._files_to_open)
        monkeypatch.setattr(dialogs, "file_to_save", self._file_to_save)
        monkeypatch.setattr(dialogs, "confirmed", lambda _parent, _question, action: self._answer(action, True, False))
        monkeypatch.setattr(QInputDialog, "getText", self._text)
        monkeypatch.setattr(QDialog, "exec", lambda dialog: self._walk_through(dialog))
        monkeypatch.setattr(text_editor, "edit", lambda _: None)
        monkeypatch.setattr(printing, "print_page", lambda *_: None)

    def _answer(self, question, agreeing, declining, willingness=0.8):
        self._let_jobs_advance()
        agrees = self._random.random() < willingness
        self._tell(f"  {question}", "yes" if agrees else "no")
        return agreeing if agrees else declining

    def _files_to_open(self, _parent, title, _kind, suffixes, several=False):
        files = self._lab.files_for(self._page[0], suffixes)
        chosen = self._random.sample(files, min(1, len(files)))
        return self._answer(f"{title} {[path.name for path in chosen]}", chosen, [])

    def _file_to_save(self, _parent, title, _kind, name):
        path = self._lab.new_path(name[name.rindex(".") :])
        return self._answer(title, path, None, 0.25 if path.suffix == ".xlsx" else 0.8)  # reports are slow to draw

    def _text(self, _parent, title, *_, **__):
        text = self._random.choice([*self._lab.record_ids, "PW1", "PW2"])
        return self._answer(f"{title} {text!r}", (text, True), ("", False))

    def _walk_through(self, dialog):
        dialog.open()
        while dialog.isVisible():
            self.step()
        return dialog.result()


def _menu_weight(action):
    text = action.text().replace("&", "")
    usual = _ONCE_IN_A_WHILE if action.isCheckable() else 1
    return next((weight for start, weight in _MENU_WEIGHTS.items() if text.startswith(start)), usual)
