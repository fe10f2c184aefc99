"""The simulated clinics of ../shared/tools/cohort.py, whose true chances are known, read as a lab's files would be."""

import runpy
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks.measuring import shared
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.importing import understand
from reprodesk.engine.sheets.grids import read_grids
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.sheets.problems import refuse_if_blocked


@cache
def simulator() -> dict[str, Any]:
    return runpy.run_path(str(shared("tools/cohort.py")))


def tables(world: str, cycles: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Cycles, embryos and the truth."""
    return simulator()["simulate"](cycles, seed, simulator()["WORLDS"][world])


def imported(*frames: pd.DataFrame, plan: Plan | None = None) -> Record:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.csv") for number in range(len(frames))]
        for frame, path in zip(frames, paths, strict=True):
            frame.to_csv(path, index=False)
        found = understand(read_grids(paths, Job()), plan or Plan(), Job())
    refuse_if_blocked(found.reading.problems)
    assert found.data
    return found.data


def simulated(world: str, cycles: int, seed: int) -> tuple[Record, pd.DataFrame]:
    """The truth has the embryos in the cohort's order."""
    *files, truth = tables(world, cycles, seed)
    return imported(*files), truth
