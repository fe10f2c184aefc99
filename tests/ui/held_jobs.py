"""Slow jobs without a clock: each waits until the test lets it run, and then until the test lets it report."""

from collections import deque

from PySide6.QtCore import QCoreApplication, QEvent, Qt

from reprodesk.ui import worker


class Lane:
    """Stands for one of the worker's threads, which takes its jobs in the order that they came."""

    def __init__(self, _threads, name):
        self.name = name
        self.waiting = deque()

    def submit(self, attempt):
        self.waiting.append(attempt)

    def shutdown(self):
        self.waiting.clear()


class HeldJobs:
    """A job's work and the window's hearing of it are two steps, as the user may click in between."""

    def __init__(self, monkeypatch):
        monkeypatch.setattr(worker, "ThreadPoolExecutor", Lane)
        self.unheard = deque()

    def take_over(self, its_worker):
        self.worker = its_worker
        its_worker._released.set()
        self.lanes = list(its_worker._threads.values())
        its_worker._ended.disconnect(its_worker._deliver)
        its_worker._ended.connect(self._hold, Qt.ConnectionType.DirectConnection)

    def hand_back(self):
        self.worker._ended.disconnect(self._hold)
        self.worker._ended.connect(self.worker._deliver)

    def _hold(self, *ending):
        self.unheard.append(ending)

    def work(self, lane):
        lane.waiting.popleft()()

    def run_all_unheard(self):
        for lane in self.lanes:
            while lane.waiting:
                self.work(lane)

    def report(self):
        self.worker._deliver(*self.unheard.popleft())

    def finish_one(self):
        if not self.unheard:
            self.work(next(lane for lane in self.lanes if lane.waiting))
        self.report()
        let_qt_catch_up()

    def finish_all(self):
        let_qt_catch_up()
        while self.worker.tasks:
            self.finish_one()


def let_qt_catch_up():
    QCoreApplication.processEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
