"""Ranking in the simulated blastocyst lab of ../shared/tools/clinic.py, against its true chances."""

import runpy
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.measuring import report, shared
from benchmarks.worlds import imported, simulator
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.ranking.order import rank

FRESH_RETRIEVALS = 1000
LEAST_GAIN = {"textbook": 0.95, "timings": 0.93}


@cache
def _clinic() -> dict[str, Any]:
    return runpy.run_path(str(shared("tools/clinic.py")))


def lab(world: str, retrievals: int, seed: int, transfers: bool = True) -> tuple[Record, pd.DataFrame, pd.DataFrame]:
    """With the truth of its embryos and of its retrievals."""
    found = _clinic()["simulate"](retrievals, seed, _clinic()["WORLDS"][world], transfers)
    tables = [found.retrievals, found.embryos] + [found.transfers] * transfers
    return imported(*tables), found.truth_embryos.astype({"embryo_id": str}), found.truth_retrievals


def judged(model: Model, fresh: Record, truth: pd.DataFrame) -> list[float]:
    """Among untested blastocysts: the gain captured, the share within the interval, and the error in ploidy."""
    table = rank(model, fresh, Job()).table.merge(truth, on=["cycle_id", "embryo_id"], suffixes=("", "_true"))
    table = table[~table["cycle_id"].isin(fresh.embryos["cycle_id"][fresh.embryos["pgt"].notna()])]
    gain = simulator()["gain_captured"](
        pd.DataFrame({"CycleId": table["cycle_id"], "chance": table["chance_true"]}), -table["rank"]
    )
    shown = table[table["chance"].notna()]
    covered = shown["chance_true"].between(shown["chance_low"], shown["chance_high"]).mean()
    return [gain, covered, (table["chance_euploid"] - table["euploid"]).abs().mean(), len(shown) / len(table)]


def main() -> None:
    for world, least in LEAST_GAIN.items():
        fresh, truth, _ = lab(world, FRESH_RETRIEVALS, 1000, transfers=False)
        results = [judged(train(lab(world, 600, seed)[0], Job()), fresh, truth) for seed in range(10)]
        gain, covered, ploidy, shown = np.mean(results, axis=0)
        name = f"{world}, 600 retrievals, 10 seeds"
        report(f"{name}, gain captured", f"{gain:.3f}", str(least), gain >= least)
        report("  truth within the 90% interval", f"{covered:.1%}", "85 to 97%", 0.85 <= covered <= 0.97)
        report("  mean error of the chance of being euploid", f"{100 * ploidy:.1f} points")
        report("  given a chance", f"{shown:.1%}")


if __name__ == "__main__":
    main()
