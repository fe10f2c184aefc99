"""The Evidence page, with a way to edit the grading rules."""

from PySide6.QtCore import QFileSystemWatcher
from PySide6.QtWidgets import QLayout

from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.evidence.rule_check import TITLE
from reprodesk.engine.embryo.ranking.asebir import own_rule_file
from reprodesk.ui import text_editor
from reprodesk.ui.pages.evidence import EvidencePage
from reprodesk.ui.widgets import button


class EmbryoEvidencePage(EvidencePage):
    def build(self) -> QLayout:
        layout = super().build()
        self.edit_rules = button(tr("Edit the &rules…"), self._edit_rules)
        self.edit_rules.hide()
        self.tools.insertWidget(self.tools.indexOf(self.check), self.edit_rules)
        self.tabs.currentChanged.connect(lambda index: self.edit_rules.setVisible(self.tabs.tabText(index) == TITLE))
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._rules_changed)
        return layout

    def _edit_rules(self) -> None:
        path = own_rule_file()
        self._watcher.addPath(str(path))
        text_editor.edit(path)
        self.workspace.told.emit(tr("Edit {path} in any text editor. This page follows it when you save.", path=path))

    def _rules_changed(self, path: str) -> None:
        self._watcher.addPath(path)  # an editor that saves by replacing the file ends the watch
        if self.snapshot.data and self.snapshot.models:
            self.reload()
