"""Asking whether exclusions are to be lifted, with every embryo named. No answer is chosen beforehand."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QDialog, QListWidget, QRadioButton, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.ui.widgets import STRETCH, Notice, across, button, down, named

_MOST_LINES_IN_VIEW = 5


class LiftingChoice(QWidget):
    answered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._lines: Sequence[str] = ()
        self.notice = Notice("problem")
        self.embryos = named(QListWidget(), tr("Embryos"))
        self.keep = QRadioButton(tr("&Keep them excluded or on hold"))
        self.lift = QRadioButton(tr("&Lift these: the workspace is wrong about them"))
        self._answers = QButtonGroup(self)
        for answer in (self.keep, self.lift):
            self._answers.addButton(answer)
        self._answers.buttonClicked.connect(self.answered)
        self.setLayout(down(self.notice, self.embryos, across(self.keep, self.lift, STRETCH)))
        self.hide()

    @property
    def is_settled(self) -> bool:
        return not self._lines or self._answers.checkedButton() is not None

    def ask(self, lines: Sequence[str]) -> None:
        """An answer holds only for the embryos that it was given for."""
        if list(lines) == list(self._lines):
            return
        self._lines = lines
        self._answers.setExclusive(False)
        for answer in (self.keep, self.lift):
            answer.setChecked(False)
        self._answers.setExclusive(True)
        self.notice.say(tr("This would lift the exclusion or the hold on these embryos ({count:,}).", count=len(lines)))
        self.embryos.clear()
        self.embryos.addItems(lines)
        self.embryos.setFixedHeight(self.embryos.sizeHintForRow(0) * min(len(lines), _MOST_LINES_IN_VIEW) + 8)
        self.setVisible(bool(lines))


class LiftingDialog(QDialog):
    def __init__(self, parent: QWidget, lines: Sequence[str]) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(tr("Undo the import"))
        self.choice = LiftingChoice()
        self.go_on = button(tr("Undo the import"), self.accept, main=True)
        self.go_on.setEnabled(False)
        self.choice.answered.connect(lambda: self.go_on.setEnabled(True))
        self.setLayout(down(self.choice, across(STRETCH, button(tr("Cancel"), self.reject), self.go_on), margin=14))
        self.choice.ask(lines)


def ask_about_lifting(parent: QWidget, lines: Sequence[str]) -> bool | None:
    """Whether to lift them, or None to cancel."""
    dialog = LiftingDialog(parent, lines)
    answer = dialog.choice.lift.isChecked() if dialog.exec() else None
    dialog.deleteLater()
    return answer
