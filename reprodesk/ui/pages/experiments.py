"""A paper's long experiments: an estimate first, then tables that fill in as the trials finish."""

from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, duration
from reprodesk.engine.reports.evidence import Section
from reprodesk.engine.study.store import Store
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.section_view import SectionView
from reprodesk.ui.widgets import across, button, caption, down, label


class ExperimentsTab(QWidget):
    def __init__(self, workspace: OpenWorkspace, store: Store[Any, Any]) -> None:
        super().__init__()
        self._workspace = workspace
        self._store = store
        self._running = ("experiments", store.study.name)
        self.setting = QComboBox()
        for name, text in store.study.experiment_settings.items():
            self.setting.addItem(text, name)
        self.setting.currentIndexChanged.connect(self.refresh)
        self.run = button(tr("&Run the experiments"), self._run, main=True)
        self.estimate = label()
        self.view = SectionView()
        tools = across(caption(tr("&Setting"), self.setting), self.setting, self.run, (self.estimate, 1), margin=10)
        self.setLayout(down(tools, (self.view, 1)))
        self._filling = QTimer(self, interval=2000)
        self._filling.timeout.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        store = self._store
        setting = self.setting.currentData()
        running = self._workspace.worker.running(self._running)
        self.run.setEnabled(False)
        self.setting.setEnabled(not running)
        if not running:
            self._filling.stop()

        def look(job: Job) -> tuple[Section, int, float]:
            experiments = store.study.experiments(store.data, setting)
            done = store.results()
            seconds = 0 if running else experiments.seconds_left(done, job)
            return experiments.section(done), len(experiments.remaining(done)), seconds

        if self.isVisible() and not (running and self._workspace.worker.running(self)):
            self.estimate.setText(
                tr("Running. If you cancel, it resumes from there.") if running else tr("Estimating…")
            )
            self._workspace.worker.run(look, self._show, quick=True, topic=self, refused=self.estimate.setText)

    def _show(self, state: tuple[Section, int, float]) -> None:
        section, remaining, seconds = state
        if repr(section) != repr(self.view.section):
            self.view.show_section(section)
        if not self._workspace.worker.running(self._running):
            self.run.setEnabled(remaining > 0)
            self.estimate.setText(
                tr("{trials} to run, in {duration}.", trials=counted(remaining, "trial"), duration=duration(seconds))
                if remaining
                else tr("Finished.")
            )

    def _run(self) -> None:
        store = self._store
        setting = self.setting.currentData()
        self._workspace.worker.run(
            lambda job: store.run_experiments(setting, job),
            lambda _: None,
            title=tr("Experiments"),
            topic=self._running,
        )
        self._filling.start()
        self.refresh()
