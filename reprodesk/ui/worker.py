"""The one bridge from engine jobs to Qt. Long and quick work each have a thread, so neither waits for the other."""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Cancelled, Job
from reprodesk.ui.garbage import Collector

T = TypeVar("T")
_MOST_SECONDS_HELD = 2  # so that the program can end even if its window fails before it shows
_SECONDS_BETWEEN_REPORTS = 0.05


@dataclass(eq=False)
class Task:
    """One job on its way through the worker, with what to call when it ends."""

    done: Callable[[Any], object]
    refused: Callable[[str], object]
    topic: object
    title: str  # of work that the user sees running, and may cancel
    job: Job = field(default_factory=Job)
    message: str = ""
    fraction: float | None = None


class Worker(QObject):
    """Runs engine jobs off the window's thread, and hands their results back to it."""

    progressed = Signal()
    refused = Signal(str)
    failed = Signal(object)
    cancelled = Signal(object)  # the topic of work that the user stopped
    _reported = Signal()
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks: list[Task] = []
        self._threads = {quick: ThreadPoolExecutor(1, "quick" if quick else "long") for quick in (False, True)}
        self._reported.connect(self.progressed, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._collector = Collector(self)
        self._released = threading.Event()
        self._released.set()
        sys.setswitchinterval(0.0005)  # painting a table asks for the interpreter hundreds of times

    def hold_until_painted(self) -> None:
        """Work would take turns at the interpreter with a window that is still being built."""
        self._released.clear()
        QTimer.singleShot(0, self, lambda: QTimer.singleShot(0, self, self._released.set))  # the first turn paints

    def run(
        self,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        *,
        title: str = "",
        quick: bool = False,
        topic: object = None,
        refused: Callable[[str], object] | None = None,
    ) -> None:
        """A new job cancels any of the same `topic`, so a result is never that of inputs since changed."""
        if topic is not None:
            self.drop(topic)
        task = Task(done, refused or self.refused.emit, topic, title, message=title)
        last = 0.0

        def report(message: str, fraction: float | None) -> None:
            nonlocal last
            task.message = message
            task.fraction = fraction
            if title and time.monotonic() - last > _SECONDS_BETWEEN_REPORTS:
                last = time.monotonic()
                self._reported.emit()

        def attempt() -> None:
            self._released.wait(_MOST_SECONDS_HELD)
            try:
                task.job.check()
                self._ended.emit(task, (work(task.job),), None)
            except BaseException as error:
                self._ended.emit(task, None, error)

        task.job = Job(report)
        self.tasks.append(task)
        self._threads[quick].submit(attempt)
        self.progressed.emit()

    def _deliver(self, task: Task, result: tuple[Any] | None, error: BaseException | None) -> None:
        self.tasks.remove(task)
        try:
            if task.job.cancelled or isinstance(error, Cancelled):
                return
            if result is not None:
                task.done(result[0])
            elif isinstance(error, Refusal):
                task.refused(str(error))
            else:
                self.failed.emit(error)
        finally:
            self.progressed.emit()

    @property
    def shown(self) -> list[Task]:
        return [task for task in self.tasks if task.title and not task.job.cancelled]

    def running(self, topic: object) -> bool:
        return any(task.topic == topic and not task.job.cancelled for task in self.tasks)

    def drop(self, topic: object) -> None:
        for task in self.tasks:
            if task.topic == topic:
                task.job.cancel()
        self.progressed.emit()

    def cancel_shown(self) -> None:
        for task in self.shown[:1]:
            if task.job.cancel():
                self.cancelled.emit(task.topic)
        self.progressed.emit()

    def cancel_all(self) -> None:
        """For when the pages are about to go: even work that is past stopping no longer reports to them."""
        for task in self.tasks:
            task.job.cancel()
            task.done = lambda _: None
            task.refused = self.refused.emit

    def close(self) -> None:
        self.cancel_all()
        self._ended.disconnect(self._deliver)
        self._released.set()
        for thread in self._threads.values():
            thread.shutdown()
        self._collector.close()
