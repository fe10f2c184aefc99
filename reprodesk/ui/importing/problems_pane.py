"""The list of problems and notes, and beside it the ways to settle the one chosen."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.sheets import preview
from reprodesk.engine.sheets.problems import Problem
from reprodesk.ui import theme
from reprodesk.ui.importing.draft import Draft
from reprodesk.ui.importing.remedies import Remedies
from reprodesk.ui.widgets import across, down, label, named

_MOST_LISTED = 300


class ProblemsPane(QWidget):
    """The list of problems beneath the wizard's tabs."""

    jump = Signal(object)  # to a Place
    meanings_wanted = Signal(object)  # for the column of a Place

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._problems: list[Problem] = []
        self.title = label(role="heading")
        self.list = named(QListWidget(), tr("Problems and notes"))
        self.list.setWordWrap(True)
        self.list.setSpacing(1)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._offer_remedies)
        self.list.itemClicked.connect(self._jump)
        self.list.itemActivated.connect(self._jump)
        self.remedies = QWidget()
        self._row = across((self.list, 5), (self.remedies, 3))
        self.setLayout(down(self.title, (self._row, 1)))

    @property
    def problem(self) -> Problem | None:
        return self._problems[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def refresh(self) -> None:
        problems = preview.each_question_once(self._draft.staged.reading.problems)
        blocking = sum(problem.blocking for problem in problems)
        warnings = sum(problem.warning for problem in problems)
        states = []
        if blocking:
            states.append(tr("{problems} to settle", problems=counted(blocking, "problem")))
        if warnings:
            states.append(counted(warnings, "warning"))
        notes = counted(len(problems) - blocking - warnings, "note")
        self.title.setText(tr("{problems}, and {notes}", problems=", ".join(states) or tr("No problems"), notes=notes))
        with QSignalBlocker(self.list):  # or it steps through the old problems, whose rows may have gone
            self.list.clear()
        self._problems = problems[:_MOST_LISTED]
        for problem in self._problems:
            item = QListWidgetItem(f"{_mark(problem)} {problem.message}", self.list)
            if problem.blocking or problem.warning:
                item.setBackground(QColor(theme.colours().problem if problem.blocking else theme.colours().warning))
        open_to_change = (row for row, problem in enumerate(self._problems) if problem.question or problem.proposals)
        self.list.setCurrentRow(0 if blocking else next(open_to_change, -1))
        self._offer_remedies()

    def _jump(self) -> None:
        if self.problem and self.problem.place:
            self.jump.emit(self.problem.place)

    def _offer_remedies(self) -> None:
        old = self.remedies
        hint = tr("Click a line to go to its cell.") if self._problems else ""
        remedies = Remedies(self._draft, self.problem, hint)
        remedies.cell_wanted.connect(self.jump)
        remedies.meanings_wanted.connect(self.meanings_wanted)
        self.remedies = remedies
        self._row.replaceWidget(old, remedies)
        old.hide()
        old.deleteLater()


def _mark(problem: Problem) -> str:
    if problem.blocking:
        return "✖"
    return "⚠" if problem.warning else tr("Note:")
