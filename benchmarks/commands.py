"""Whole commands, from launch to exit, and the Train button, beside 8efc833 and the paper's EM. Simulated data.

python -m benchmarks.commands CHECKOUT

CHECKOUT is a folder with the code of 8efc833: git worktree add CHECKOUT 8efc833. It needs its own chardet:
pip install --target CHECKOUT chardet==7.8.0. Linux only.
"""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from benchmarks import paper_em
from benchmarks.beside import at_home, compare, probe
from benchmarks.measuring import ROOT, report
from benchmarks.worlds import tables
from reprodesk.engine.embryo.model.published_em import AS_PUBLISHED

Round = dict[str, Any]
_CYCLES = 604
_STEPS_TIMED = 10  # of the paper's thousand


@dataclass(frozen=True)
class Version:
    """A checkout, with a folder for its own settings, model and workspace."""

    checkout: Path
    home: Path
    files: list[str]

    def run(self, *arguments: str) -> Round:
        command = [sys.executable, "-m", "reprodesk", *arguments]
        began, used = time.perf_counter(), _used_by_children()
        done = subprocess.run(command, cwd=self.checkout, env=at_home(str(self.home)), capture_output=True, check=True)
        return {"clock": time.perf_counter() - began, "processor": _used_by_children() - used, "output": done.stdout}

    def train(self) -> Round:
        return self.run("train", "embryo", *self.files, "--out", str(self.home / "lab.model"))

    def rank(self) -> Round:
        return self.run("rank", str(self.home / "lab.model"), *self.files, "--cycle", "5")

    def validate(self) -> Round:
        found = self.run("validate", "embryo", *self.files)
        return found | {"verdict": json.loads(found["output"])["verdict"]}

    def press_train(self) -> Round:
        untrained = self.home / "untrained.reprodesk"
        if not untrained.exists():
            probe(self.checkout, self.home, "fill", str(untrained), *self.files)
        home = Path(tempfile.mkdtemp(dir=self.home))
        return probe(self.checkout, home, "train", str(shutil.copy(untrained, home)))


def _used_by_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def in_turns(name: str, measure: Callable[[Version], Round], versions: list[Version], rounds: int) -> list[Round]:
    """Reports the comparison, and returns this version's rounds."""
    found = [[measure(version) for version in versions] for _ in range(rounds)]
    before, now = map(list, zip(*found, strict=True))
    compare(name, before, now, 2)
    if verdicts := {each["verdict"] for each in before + now if "verdict" in each}:
        report("  verdict", " and ".join(sorted(verdicts)), "the same", len(verdicts) == 1)
    return now


def against_the_paper(own_seconds: float, cycles: pd.DataFrame, embryos: pd.DataFrame) -> None:
    """The paper's side leaves out its imports and its reading of the files."""
    (data,) = paper_em.prepared((cycles, embryos))
    began = time.process_time()
    paper_em.run(data, "boosting", _STEPS_TIMED)
    whole = (time.process_time() - began) / _STEPS_TIMED * AS_PUBLISHED.steps * AS_PUBLISHED.restarts
    figure = f"{own_seconds:.1f} s against {whole:.0f} s, {whole / own_seconds:.0f}×"
    name = f"train, beside the paper's boosted EM extrapolated from {_STEPS_TIMED} steps (processor)"
    report(name, figure, "100× sooner", whole >= 100 * own_seconds)


def main(earlier: Path, folder: Path) -> None:
    cycles, embryos, _ = tables("textbook", _CYCLES, 0)
    files = [str(folder / "cycles.csv"), str(folder / "embryos.csv")]
    cycles.to_csv(files[0], index=False)
    embryos.to_csv(files[1], index=False)
    versions = [Version(checkout, Path(tempfile.mkdtemp(dir=folder)), files) for checkout in (earlier, ROOT)]
    for version in versions:
        version.train()  # which also compiles the modules, as installing does
    in_turns("rank, for one cycle", Version.rank, versions, 5)
    in_turns(f"validate embryo, {_CYCLES} cycles", Version.validate, versions, 2)
    presses = in_turns("The Train button", Version.press_train, versions, 2)
    stall = max(each["stall"] for each in presses)
    report("  worst gap of a 10 ms timer", f"{1000 * stall:.0f} ms", "under 100 ms", stall < 0.1)
    against_the_paper(versions[-1].train()["processor"], cycles, embryos)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]).resolve(), Path(temporary))
