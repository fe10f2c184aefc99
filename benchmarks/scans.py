"""The scan study on simulated cohorts: quality on fresh women, a shuffled outcome, speed and memory.

Run as `python -m benchmarks.scans [COHORTS]`.
"""

import sys
import time
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks.measuring import peak_megabytes, report
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.learners.trees import load_lightgbm
from reprodesk.engine.learners.tuned_boosting import Search, boost, tune
from reprodesk.engine.scan.assessing.assessment import assess
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.model.training import FOLDS, folds_of, is_viable
from reprodesk.engine.scan.model.variables import Layout
from reprodesk.engine.scan.study import STUDY
from reprodesk.engine.stats.calibration import calibration_slope
from reprodesk.engine.stats.discrimination import auc

FRESH_WOMEN, SHUFFLES, SHIPPED_SEED = 10_000, 10, 2022
WOMEN_ASSESSED = 2000
EXHAUSTIVE = Search(trials=100, pruned=False)


def designs(training_set: Cohort, fresh: Cohort, complete: bool) -> list[np.ndarray]:
    layout = Layout.of(training_set, METHODS["lightgbm-complete" if complete else "lightgbm"])
    return [layout.design(layout.as_recorded(each.scans))[:, : layout.tree_width] for each in (training_set, fresh)]


def share_with_a_figure(model: Model, unit: Cohort) -> float:
    """Of the scans that a model could learn from, before their outcomes are known."""
    waiting = replace(unit, scans=unit.scans.assign(viable=pd.Series(index=unit.scans.index, dtype="str")))
    return float(assess(model, waiting, Job()).table["chance"][unit.eligible].notna().mean())


def against_baselines(cohort: Cohort, unit: Cohort) -> dict[str, float]:
    training_set = cohort.training_set
    fresh = unit.training_set
    truth = is_viable(fresh)
    job = Job()
    start = time.process_time()
    model = STUDY.train(cohort, job, "auto", 0, {})
    found = {"seconds": time.process_time() - start}
    found["with_figure"] = share_with_a_figure(model, unit.part(unit.patients < WOMEN_ASSESSED))
    chance = model.fit.chances(fresh.scans)[model.fit.choice]
    found |= {"auc": auc(truth, chance), "slope": calibration_slope(truth, chance, fresh.patients).value}
    for name, complete in (("plain", False), ("plain_complete", True)):
        known, new = designs(training_set, fresh, complete)
        plain = load_lightgbm().LGBMClassifier(n_jobs=1, verbosity=-1).fit(known, is_viable(training_set))
        found[name] = auc(truth, plain.booster_.predict(new))
    known, new = designs(training_set, fresh, complete=False)
    start = time.process_time()
    settings = tune(
        known, is_viable(training_set), folds_of(training_set, FOLDS, np.random.default_rng(0)), 0, EXHAUSTIVE, job
    )
    trees = boost(known, is_viable(training_set), settings, job)
    return found | {"tuned_seconds": time.process_time() - start, "tuned": auc(truth, trees.probability(new))}


def shuffled(cohort: Cohort, seed: int) -> Cohort:
    training_set = cohort.training_set
    outcomes = np.random.default_rng(seed).permutation(
        training_set.scans["viable"].groupby(training_set.patients).first()
    )
    return replace(
        training_set, scans=training_set.scans.assign(viable=pd.array(outcomes[training_set.patients], "str"))
    )


def main(cohorts: int) -> None:
    fresh = simulated_unit(FRESH_WOMEN, seed=1)
    STUDY.train(simulated_unit(200), Job(), "auto", 0, {})  # loads the libraries, which neither side should pay for
    seeds = range(SHIPPED_SEED, SHIPPED_SEED + cohorts)
    runs = pd.DataFrame([against_baselines(simulated_unit(seed=seed), fresh) for seed in seeds], seeds)
    print(f"By cohort, the shipped one first; AUCs on {FRESH_WOMEN:,} fresh women; CPU seconds:\n{runs.round(4)}")
    mean, plain = runs.mean(), runs[["plain", "plain_complete"]].max(axis=1)
    figure = f"{mean['auc']:.3f}, against {plain.mean():.3f} for the better plain LightGBM"
    report("AUC", figure, "at least as high, in every cohort", (runs["auc"] >= plain).all())
    figure = f"{runs['slope'].min():.2f} to {runs['slope'].max():.2f}"
    report("Calibration slope", figure, "0.85 to 1.2, in every cohort", runs["slope"].between(0.85, 1.2).all())
    figure = f"{runs['with_figure'].min():.1%} to {runs['with_figure'].max():.1%}"
    report("Scans that get a figure", figure, "85% or more, in every cohort", runs["with_figure"].min() >= 0.85)
    lead, ratio = runs["auc"] - runs["tuned"], mean["tuned_seconds"] / mean["seconds"]
    report("AUC less that of 100 trials", f"{lead.min():+.4f} at worst", "-0.005 or better", lead.min() >= -0.005)
    report("Speed against 100 unpruned trials", f"{ratio:.1f}×", "3× or more", ratio >= 3)

    areas, signals = [], 0
    for seed in range(SHUFFLES):
        noise = shuffled(simulated_unit(), seed)
        figures = STUDY.check(noise, STUDY.train(noise, Job(), "auto", 0, {}), Job()).figures
        areas.append(figures["auc"])
        signals += figures["verdict"] == "signal"
    figure = f"mean AUC {np.mean(areas):.3f}; a signal claimed in {signals} of {SHUFFLES}"
    report("Outcome shuffled by woman", figure, "at most 1, as 1 in 40 is expected", signals <= 1)

    megabytes = peak_megabytes(
        "from reprodesk.engine.core.jobs import Job; from reprodesk.engine.scan.study import STUDY as s\n"
        "data = s.demo(); s.check(data, s.train(data, Job(), 'auto', 0, {}), Job())"
    )
    report("Peak memory of training and checking", f"{megabytes:.0f} MB", "under 1 GB", megabytes < 1024)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
