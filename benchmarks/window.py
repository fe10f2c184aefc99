"""The window: how soon it shows, whether it ever stalls, how quickly it ranks, and whether it leaks. Simulated data.

python -m benchmarks.window [start ORANGE_PYTHON] [beside CHECKOUT] [stalls] [browsing] [leaks]

CHECKOUT is a folder with the code of 8efc833: git worktree add CHECKOUT 8efc833
"""

import gc
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.beside import at_home, compare, probe
from benchmarks.measuring import ROOT, report
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.workspace import places
from reprodesk.ui.application import configure, make_window
from reprodesk.ui.sections import section_of, sections
from reprodesk.ui.self_test import Tour
from tests.day_3_clinic import simulated_clinic

EMBRYOS = section_of("embryo")
# Stops either program at the first turn of its event loop with its main window showing.
_PROBE = """
import os, sys, time
sys.argv = ["program"]
from {qt}.QtCore import QTimer
from {qt}.QtWidgets import QMainWindow
def shown():
    print(time.time(), open('/proc/self/status').read().split('VmRSS:')[1].split()[0], flush=True)
    os._exit(0)
show = QMainWindow.show
QMainWindow.show = lambda window: (show(window), QTimer.singleShot(0, shown))[0]
{start}
"""


def first_window(python: str, qt: str, start: str) -> tuple[float, float]:
    """Seconds and megabytes, the best of five."""
    found = []
    with tempfile.TemporaryDirectory() as home:
        environment = at_home(home)
        for _ in range(5):
            began, code = time.time(), _PROBE.format(qt=qt, start=start)
            done = subprocess.run([python, "-c", code], cwd=home, env=environment, stdout=subprocess.PIPE, check=True)
            at, kilobytes = map(float, done.stdout.split()[-2:])
            found.append((at - began, kilobytes / 1024))
    return min(found)


def start(orange_python: str) -> None:
    ours = first_window(
        sys.executable, "PySide6", f"sys.path.insert(0, {str(ROOT)!r}); from reprodesk.cli import main; main([])"
    )
    quiet = "import Orange.canvas.__main__ as m; "
    quiet += "m.check_for_updates = m.pull_notifications = m.send_usage_statistics = lambda: None"
    theirs = first_window(orange_python, "PyQt6", f"{quiet}; m.main(['orange', '--no-splash', '--no-welcome'])")
    figure = f"{ours[0]:.2f} s and {ours[1]:.0f} MB; Orange3 {theirs[0]:.2f} s and {theirs[1]:.0f} MB"
    report("First window", figure, "3× sooner, in less memory", theirs[0] >= 3 * ours[0] and ours[1] < theirs[1])


@contextmanager
def touring() -> Iterator[Tour]:
    with tempfile.TemporaryDirectory() as folder, places.kept_in(Path(folder)):
        configure(APPLICATION)
        window = make_window()
        window.resize(1340, 720)
        window.show()
        tour = Tour(window, Path(folder))
        tour.wait()
        yield tour
        window.close()


def worst_gap(tour: Tour, name: str, work: Callable[[], object], throughout: bool = False) -> None:
    """Unless `throughout`, only while a long job runs: building a page afterwards is the window's own work."""
    gaps, last, worker = [0.0], [time.perf_counter()], tour.window.workspace.worker

    def tick() -> None:
        now = time.perf_counter()
        gaps.append((now - last[0]) * bool(throughout or (worker.shown and last[1:])))
        last[:] = [now, *worker.shown]

    timer = QTimer(interval=10)
    timer.timeout.connect(tick)
    timer.start()
    work()
    timer.stop()
    report(f"Worst gap of a 10 ms timer, {name}", f"{1000 * max(gaps):.0f} ms", "under 100 ms", max(gaps) < 0.1)


def stalls() -> None:
    with touring() as tour:
        for section in sections():
            worst_gap(tour, f"{section.title.lower()} from import to export", lambda: tour.take(section))  # noqa: B023
    with touring() as tour:
        large = simulated_clinic(30_000)
        worst_gap(tour, f"importing {large.summary}", lambda: tour.import_data(EMBRYOS, large))
        worst_gap(tour, "training and checking on them", lambda: tour.press(tour.visit(EMBRYOS, "Models").train))


def browsing() -> None:
    with touring() as tour:
        tour.window.workspace.write("embryo", lambda store: store.put_data(simulated_clinic(120_000), Job()))
        page = tour.visit(EMBRYOS, "Data")
        page.tabs.setCurrentIndex(1)
        tour.wait()

        def browse() -> None:
            for column in (1, 6):
                page.table.horizontalHeader().setSortIndicator(column, Qt.SortOrder.DescendingOrder)
                tour.wait()
            for row in range(0, 500_000, 25_000):
                page.table.verticalScrollBar().setValue(row)
                tour.wait()
            page.search.setText("sim-11")
            tour.wait()

        worst_gap(tour, f"sorting, scrolling and filtering {len(page.table.frame):,} rows", browse, throughout=True)


def in_turns(earlier: Path, cycles: int, rounds: dict[str, int]) -> list[dict[str, list[Any]]]:
    """By measure, what each round gave: for the earlier checkout, and for this one. Each makes its own workspace."""
    with tempfile.TemporaryDirectory() as folder:
        homes = {earlier: Path(folder, "earlier"), ROOT: Path(folder, "now")}
        found: dict[Path, dict[str, list[Any]]] = {checkout: defaultdict(list) for checkout in homes}
        ids = {}
        for checkout, home in homes.items():
            home.mkdir()
            ids[checkout] = probe(checkout, home, "make", str(home / "made.reprodesk"), str(cycles))
        for task, count in rounds.items():
            for _, (checkout, home) in product(range(count), homes.items()):
                copy = shutil.copy(home / "made.reprodesk", home / "lab.reprodesk")
                for measure, value in probe(checkout, home, task, str(copy), *ids[checkout]).items():
                    found[checkout][measure].append(value)
    return list(found.values())


def beside(earlier: Path) -> None:
    for cycles, rounds in ((500, {"launch": 5, "morning": 1}), (50_000, {"launch": 3, "morning": 1})):
        before, now = in_turns(earlier, cycles, rounds)
        print(f"With {cycles:,} cycles, against 8efc833")
        compare("From launch to the first window", before["first window"], now["first window"], 1)
        compare("From launch to a ranked cycle", before["ranked"], now["ranked"], 2)
        compare("From finding a cycle to the finished page", before["find"], now["find"], 3)
        compare("From editing a grade to the finished page", before["edit"], now["edit"], 3)
        old, new = min(before["megabytes"]), min(now["megabytes"])
        report("Memory in use", f"{new:.0f} MB against {old:.0f} MB", "no more", new <= old)


def footprint() -> tuple[int, int, float]:
    APPLICATION.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    resident = int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0]) / 1024
    return threading.active_count(), len(APPLICATION.allWidgets()), resident


def leaks(rounds: int = 200, warm_up: int = 20) -> None:
    clinic, seen = simulated_clinic(100), []
    with touring() as tour:
        for done in range(warm_up + rounds + 1):
            tour.import_data(EMBRYOS, replace(clinic, retrievals=clinic.retrievals.assign(bmi=18 + done / 10)))
            page = tour.visit(EMBRYOS, "Models")
            for key in page.snapshot.models:  # models that are kept are no leak
                page.store.remove_model(key, Job())
            page.checked.setChecked(False)
            tour.press(page.train)
            tour.visit(EMBRYOS, "Rank")
            seen += [footprint()] if done in (warm_up, warm_up + rounds) else []
    threads, widgets, memory = (after - before for before, after in zip(*seen, strict=True))
    figure = f"{threads:+} threads, {widgets:+} widgets, {memory:+.0f} MB on {seen[0][2]:.0f} MB"
    report(
        f"After {rounds} rounds of import, train and rank",
        figure,
        "no leak",
        threads <= 0 and widgets <= 0 and memory < 0.03 * seen[0][2],
    )


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    APPLICATION, wanted = QApplication([]), sys.argv[1:] or ["stalls", "browsing", "leaks"]
    if "start" in wanted:
        start(wanted[wanted.index("start") + 1])
    if "beside" in wanted:
        beside(Path(wanted[wanted.index("beside") + 1]).resolve())
    for each in (stalls, browsing, leaks):
        if each.__name__ in wanted:
            each()
