"""One measurement of the window, as a line of JSON, for `benchmarks.window` and `commands`. Linux only.

It is run as a script from the root of a checkout, of today's code or of 8efc833, and uses that checkout's ReproDesk:

python window_probe.py make WORKSPACE CYCLES | launch WORKSPACE CYCLE_ID | morning WORKSPACE CYCLE_ID...
python window_probe.py fill WORKSPACE FILE... | train WORKSPACE
"""

import gc
import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

sys.path[0] = str(Path.cwd())
IS_EARLIER = Path("reprodesk/engine/embryo/cohort.py").exists()
_CYCLES_TRAINED_ON, _CYCLES_FOUND = 500, 25
_SECONDS_TO_SETTLE = 1.5  # with nothing running, after which no more libraries load


def make(path: Path, cycles: int) -> list[str]:
    """The same model and the same cycles to find, whatever else the workspace holds. Returns their IDs."""
    import pandas as pd

    from reprodesk.engine.studies import open_store
    from reprodesk.engine.workspace.database import Database

    if IS_EARLIER:
        from reprodesk.engine.embryo.cohort import Cohort
        from reprodesk.engine.embryo.demo import simulated_clinic
        from reprodesk.engine.jobs import Job
        from reprodesk.engine.store import Checking

        record_from, cycles_of = Cohort.of, lambda cohort: cohort.cycles
    else:
        from reprodesk.engine.core.jobs import Job
        from reprodesk.engine.study.store import Checking
        from tests.day_3_clinic import simulated_clinic
        from tests.records import cycles_of, record_from

    def joined(rest: pd.DataFrame, own: pd.DataFrame) -> pd.DataFrame:
        return pd.concat([rest[~rest["cycle_id"].isin(own["cycle_id"])], own])

    small = simulated_clinic(_CYCLES_TRAINED_ON)
    store = open_store("embryo", Database(path, True), Job())
    store.put_data(small, Job())
    store.train("anchored", 0, Job(), Checking.NEVER)
    if cycles > _CYCLES_TRAINED_ON:
        others = simulated_clinic(cycles, seed=1)
        tables = joined(cycles_of(others), cycles_of(small)), joined(others.embryos, small.embryos)
        store.put_data(record_from(*tables, simulated=True), Job())
    store.database.close()
    return cycles_of(small)["cycle_id"].tolist()[-_CYCLES_FOUND:]


def fill(path: Path, files: list[str]) -> int:
    """A workspace with those files' data and no model. Returns the number of embryos."""
    from reprodesk.engine.sheets.grids import read_grids
    from reprodesk.engine.sheets.plan import Plan
    from reprodesk.engine.studies import open_store
    from reprodesk.engine.workspace.database import Database

    job = import_module("reprodesk.engine.jobs" if IS_EARLIER else "reprodesk.engine.core.jobs").Job()
    store = open_store("embryo", Database(path, True), job)
    data = store.study.understand(read_grids([Path(each) for each in files], job), Plan(), job).data
    assert data
    store.put_data(data, job)
    store.database.close()
    return len(data.embryos)


class Session:
    """The window, opened as the program opens it."""

    def __init__(self, path: Path) -> None:
        if not IS_EARLIER:
            gc.disable()  # as in cli/window.py
        from PySide6.QtWidgets import QApplication

        from reprodesk.ui import language

        self.application = QApplication([])
        language.install(self.application)
        from reprodesk.ui.application import configure, make_window

        configure(self.application)
        self.window = make_window(path)
        self.window.resize(1340, 720)
        self.window.show()
        self.application.processEvents()
        self.workspace = self.window.desk if IS_EARLIER else self.window.workspace
        self.workspace.worker.failed.connect(self._fail)
        self.workspace.worker.refused.connect(self._fail)

    def _fail(self, why: object) -> None:
        print(repr(why), file=sys.stderr)
        os._exit(1)

    def wait_until(self, is_done: Callable[[], object]) -> None:
        """And until that has been painted."""
        from PySide6.QtCore import QEventLoop

        while not is_done():
            self.application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        for _ in range(3):  # a change of layout asks for another, and then for painting
            self.application.processEvents()

    def rank(self, cycle_id: str) -> None:
        self.wait_until(lambda: self.workspace.stores)
        self.window.act.show_record.emit("embryo", cycle_id)
        self.wait_until(lambda: self.window.page.ranking)

    def settle(self) -> None:
        busy_at = time.monotonic()
        while time.monotonic() < busy_at + _SECONDS_TO_SETTLE:
            time.sleep(0.02)
            self.application.processEvents()
            if self.workspace.worker.tasks:
                busy_at = time.monotonic()

    def timed(self, action: Callable[[str], object], texts: list[str]) -> dict[str, float]:
        """The median seconds to the finished page."""
        clock, processor = [], []
        for text in texts:
            began, used = time.perf_counter(), time.process_time()
            action(text)
            self.wait_until(lambda: not self.workspace.worker.tasks)
            clock.append(time.perf_counter() - began)
            processor.append(time.process_time() - used)
            assert self.window.page.ranking.table["chance"].notna().any()
        return {"clock": statistics.median(clock), "processor": statistics.median(processor)}

    def find(self, cycle_id: str) -> None:
        finder = self.window.page.bar.finder if IS_EARLIER else self.window.sidebar.finder
        finder.setText(cycle_id)
        finder.returnPressed.emit()

    def edit(self, letter: str) -> None:
        cells = self.window.page.grid.embryos.cells
        cells.setData(cells.index(0, 1), letter)


def since_launch() -> dict[str, float]:
    return {"clock": time.time() - float(os.environ["LAUNCHED_AT"]), "processor": time.process_time()}


def launch(path: Path, cycle_ids: list[str]) -> dict[str, Any]:
    session = Session(path)
    first_window = since_launch()
    session.rank(cycle_ids[0])
    return {"first window": first_window, "ranked": since_launch()}


def morning(path: Path, cycle_ids: list[str]) -> dict[str, Any]:
    session = Session(path)
    session.rank(cycle_ids[-1])
    session.settle()
    finding = session.timed(session.find, cycle_ids)
    session.window.page.edit.click()
    session.wait_until(lambda: not session.workspace.worker.tasks)
    editing = session.timed(session.edit, list("ABCD" * 6))
    kilobytes = int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0])
    return {"find": finding, "edit": editing, "megabytes": kilobytes / 1024}


def train(path: Path, _: list[str]) -> dict[str, Any]:
    """From the press of Train to the verdict on the page, and the longest that the window's thread was kept waiting."""
    session = Session(path)
    from PySide6.QtCore import QTimer

    session.wait_until(lambda: session.workspace.stores)
    session.window.go_to("embryo", "Models")
    session.settle()
    ticks = [time.perf_counter()]
    timer = QTimer(interval=10)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    used = time.process_time()
    session.window.page.train.click()
    session.wait_until(lambda: not session.workspace.worker.tasks)
    ticks.append(time.perf_counter())
    page = session.window.page
    (model,) = (page.holdings if IS_EARLIER else page.snapshot).models.values()
    return {
        "clock": ticks[-1] - ticks[0],
        "processor": time.process_time() - used,
        "stall": max(later - earlier for earlier, later in pairwise(ticks)),
        "verdict": model.verdict.finding,
    }


if __name__ == "__main__":
    task, workspace, *more = sys.argv[1:]
    if task == "make":
        result: Any = make(Path(workspace), int(more[0]))
    else:
        result = {"launch": launch, "morning": morning, "fill": fill, "train": train}[task](Path(workspace), more)
    print(json.dumps(result), flush=True)
    os._exit(0)  # without waiting for the libraries that are still loading
