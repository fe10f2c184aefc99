"""Keeps the sidebar's counts true, whichever page is in view."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import QObject

from reprodesk.engine.core.jobs import Job
from reprodesk.ui.actions import Actions
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.sections import section_of


class Counts(QObject):
    """Keeps the sidebar's counts up to date."""

    def __init__(self, workspace: OpenWorkspace, actions: Actions) -> None:
        super().__init__(actions)
        self._workspace = workspace
        self._actions = actions
        self._counted: dict[str, Any] = {}  # each study's data
        workspace.opened.connect(self._count_all)
        workspace.changed.connect(self._count)

    def _count_all(self) -> None:
        self._counted.clear()
        for study in self._workspace.stores:
            self._count(study)

    def _count(self, study: str) -> None:
        store = self._workspace.stores.get(study)
        if store is None or store.snapshot.data is self._counted.get(study):
            return
        data = self._counted[study] = store.snapshot.data
        for page in section_of(study).pages:
            if page.counter:
                show = partial(self._actions.counted.emit, study, page.title)
                counter = resolve_name(page.counter)  # here, since its module may make Qt's classes
                self._workspace.worker.run(partial(self._waiting, counter, data), show, topic=(self, study, page))

    def _waiting(self, counter: Callable[[OpenWorkspace, Any], int], data: Any, _: Job) -> int:
        return 0 if data is None else counter(self._workspace, data)
