"""What all pages share: they follow one study's snapshot, and say what to do when there is nothing to show."""

from collections.abc import Callable
from typing import Generic

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QPushButton, QStackedLayout, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.study.interface import D, M
from reprodesk.engine.study.store import Snapshot, Store
from reprodesk.ui.actions import Actions
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.pages.start import StartPage
from reprodesk.ui.sections import section_of
from reprodesk.ui.widgets import Signpost, button, panel

WHAT_TRAINING_IS = tr("A model learns from the outcomes in your data. It is checked before it is used.")


class Page(QWidget, Generic[D, M]):
    """One page of the window, which shows a study's latest snapshot."""

    needs_settled_data = True

    def __init__(self, workspace: OpenWorkspace, actions: Actions, study: str) -> None:
        super().__init__()
        self.workspace = workspace
        self.act = actions
        self.study = study
        self.store: Store[D, M] = workspace.stores[study]
        self.snapshot: Snapshot[D, M] = self.store.snapshot
        self._shown: Snapshot[D, M] | None = None
        self._faces = QStackedLayout(self)
        self.start = StartPage(section_of(study), actions, self.other_ways_to_start())
        self.untrained = Signpost(
            tr("No model is in use yet"),
            WHAT_TRAINING_IS,
            button(tr("Train a model"), lambda: actions.train(study), main=True),
        )
        self.content = panel(self.build())
        blank = QWidget()  # until the first refresh, which may wait for a job
        for face in (blank, self.start, self.untrained, self.content):
            self._faces.addWidget(face)
        workspace.changed.connect(self._follow)

    def build(self) -> QLayout:
        raise NotImplementedError

    def other_ways_to_start(self) -> list[QPushButton]:
        """Besides importing, for a page that is of use with no data."""
        return []

    def refresh(self) -> QWidget:
        """Show the snapshot, and return the face to put in front: `content`, `start` or `untrained`."""
        raise NotImplementedError

    def if_still_held(self, then: Callable[[str], object]) -> Callable[[str], None]:
        """For the end of a job that gives a model's key: the user may have removed that model meanwhile."""

        def done(key: str) -> None:
            if key in self.store.snapshot.models:
                then(key)

        return done

    def _follow(self) -> None:
        of_closed_workspace = self.store is not self.workspace.stores.get(self.study)
        if of_closed_workspace or not self.isVisible() or self._shown is self.store.snapshot:
            return
        if self.needs_settled_data and not self.store.settled:
            self.workspace.change(self.study, lambda store, job: store.settle(job), quick=True)
        else:
            self._shown = self.snapshot = self.store.snapshot
            self.untrained.explanation.setText(self._why_untrained())
            self._faces.setCurrentWidget(self.refresh())

    def _why_untrained(self) -> str:
        newest = next(iter(self.snapshot.models.values()), None)
        if newest and newest.verdict and newest.verdict.unfit and not self.snapshot.is_stale(newest):
            why = self.store.study.describe(newest).plain_verdict
            return tr("The last model was not put in use. {why} Evidence has the details.", why=why)
        return WHAT_TRAINING_IS

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
