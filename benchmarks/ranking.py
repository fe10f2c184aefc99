"""How well the default model picks, against the grade alone, and how often its intervals hold the truth."""

import numpy as np

from benchmarks.measuring import report
from benchmarks.worlds import simulated, simulator
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.ranking.order import rank

FRESH_CYCLES = 1000
LEAST_LEAD = {("textbook", 150): -0.01, ("textbook", 604): 0.02, ("local", 604): 0.25}


def one_clinic(world: str, cycles: int, seed: int) -> tuple[float, float, float]:
    model = train(simulated(world, cycles, seed)[0], Job())
    fresh, truth = simulated(world, FRESH_CYCLES, 1000 + seed)
    table, gain_captured = rank(model, fresh, Job()).table.sort_index(), simulator()["gain_captured"]
    covered = truth["chance"].between(table["chance_low"], table["chance_high"])[table["chance"].notna()].mean()
    return gain_captured(truth, -table["rank"]), gain_captured(truth, -table["asebir"].map(ord)), covered


def main() -> None:
    for world, cycles, seeds in [*((*case, 20) for case in LEAST_LEAD), ("textbook", 5000, 10), ("local", 5000, 10)]:
        results = np.array([one_clinic(world, cycles, seed) for seed in range(seeds)])
        (model, grade), covered = results[:10, :2].mean(axis=0), results[:, 2].mean()
        name, lead = f"{world}, {cycles} cycles", LEAST_LEAD.get((world, cycles))
        target = (f"a lead of {lead:+}", model - grade >= lead) if lead else ()
        report(f"{name}, gain captured over 10 seeds", f"{model:.3f}; the grade {grade:.3f}", *target)
        target = ("85 to 97%", 0.85 <= covered <= 0.97) if cycles == 604 else ()
        report(f"{name}, truth within the 90% interval over {seeds} seeds", f"{covered:.1%}", *target)


if __name__ == "__main__":
    main()
