"""Progress and cancellation, handed to all long work."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Cancelled(Exception):
    """Raised inside a job that the user has cancelled."""


class Job:
    """One piece of long work: it takes the progress reports, and says when the user has cancelled."""

    def __init__(self, on_progress: Callable[[str, float | None], None] | None = None) -> None:
        self._on_progress = on_progress
        self._lock = threading.Lock()
        self._cancelled = False
        self._committed = False

    @property
    def cancelled(self) -> bool:
        return self._cancelled

    def cancel(self) -> bool:
        """Ask the job to stop. False if it is already making its change, and so will finish."""
        with self._lock:
            self._cancelled = not self._committed
            return self._cancelled

    def check(self) -> None:
        if self._cancelled:
            raise Cancelled

    def commit(self) -> None:
        """The last chance to cancel, so that "cancelled" always means that nothing was changed."""
        with self._lock:
            self.check()
            self._committed = True

    def report(self, message: str, fraction: float | None = None) -> None:
        self.check()
        if self._on_progress:
            self._on_progress(message, fraction)

    def step(self, message: str, done: int, total: int) -> "Job":
        """For one of several like pieces of work: its progress is told as a part of this job's."""
        self.report(message, done / total)
        return _Step(self, lambda _, fraction: self.report(message, (done + (fraction or 0)) / total))

    def quietly(self) -> "Job":
        """For work done side by side, which is cancelled with this job but tells no progress."""
        return _Step(self, lambda _message, _fraction: None)

    def wait_for(self, call: Callable[[], T]) -> T:
        """Make a library call that cannot be interrupted, and abandon it if the job is cancelled."""
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(call())
            except BaseException as error:
                outcome.set_exception(error)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        while thread.is_alive():
            thread.join(0.1)
            self.check()
        return outcome.result()


class _Step(Job):
    def __init__(self, whole: Job, on_progress: Callable[[str, float | None], None]) -> None:
        super().__init__(on_progress)
        self._whole = whole

    def check(self) -> None:
        self._whole.check()
