"""The foot of a working page: the model in plain words, and the way to its evidence or to training one."""

from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.language import tr
from reprodesk.ui.actions import Actions
from reprodesk.ui.pieces import as_link
from reprodesk.ui.sections import EVIDENCE
from reprodesk.ui.widgets import across, button, label


class ModelLine(QWidget):
    def __init__(self, actions: Actions, study: str) -> None:
        super().__init__()
        self._words = label(role="faint")
        self._train = as_link(button(tr("Train a model"), lambda: actions.train(study)))
        self._evidence = as_link(button(tr("See the e&vidence"), lambda: actions.go_to.emit(study, EVIDENCE.title)))
        self.setLayout(across((self._words, 1), self._train, self._evidence))

    def say(self, words: str, may_train: bool, has_evidence: bool) -> None:
        self._words.setText(words)
        self._train.setVisible(may_train)
        self._evidence.setVisible(has_evidence)
