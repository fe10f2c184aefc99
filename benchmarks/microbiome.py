"""The microbiome study: `python -m benchmarks.microbiome [PART...]`. The parts are at the end; by default, all."""

import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from scipy.stats import binom
from sklearn.metrics import make_scorer, precision_score, recall_score
from sklearn.model_selection import cross_validate

from benchmarks.measuring import peak_megabytes, report, shared
from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.cohort import READS, Cohort
from reprodesk.engine.microbiome.data.demo import simulated_cohort
from reprodesk.engine.microbiome.data.sites import site_tables_of
from reprodesk.engine.microbiome.model import comparison
from reprodesk.engine.microbiome.model.classifiers import classifier
from reprodesk.engine.microbiome.model.methods import METHODS
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.microbiome.paper import protocol
from reprodesk.engine.microbiome.paper.experiments import REPORTED
from reprodesk.engine.microbiome.scoring.eligibility import Reason
from reprodesk.engine.microbiome.scoring.scores import score
from reprodesk.engine.microbiome.study import STUDY
from reprodesk.engine.sheets.plan import Plan

T = TypeVar("T")
_BASELINE_REPEATS, _NOISE_SETS = 10, 100
_LABELLINGS = 50
_PATIENTS = 80
_SCORERS = {
    "accuracy": "accuracy",
    **{
        f"{name}{zero}": make_scorer(score, zero_division=zero)
        for name, score in (("precision", precision_score), ("recall", recall_score))
        for zero in (0, 1)
    },
}


def cpu(call: Callable[..., T], *arguments: Any) -> tuple[T, float]:
    start = time.process_time()
    return call(*arguments), time.process_time() - start


def plain_loop(design: Floats, labels: Flags, kind: str, c: float, repeats: int) -> list[float]:
    """The paper's Algorithms 1 to 3, as it describes them: the count kept, then each mean."""
    folds = pd.concat(
        pd.DataFrame(cross_validate(classifier(kind, c, seed), design, labels, cv=cv, scoring=_SCORERS))
        for seed, cv in enumerate(protocol.splits(labels, repeats))
    ).query("test_precision0 == test_precision1 and test_recall0 == test_recall1")
    precision, recall = folds["test_precision0"], folds["test_recall0"]
    f1 = (2 * precision * recall / (precision + recall)).fillna(0)
    return [len(folds), folds["test_accuracy"].mean(), precision.mean(), recall.mean(), f1.mean()]


def speed() -> None:
    cohort = simulated_cohort(effect=2, site="Oral")
    ours = theirs = 0.0
    same = []
    for site_table in (site_table for site_table in site_tables_of(cohort, as_given=True) if site_table.name != "GIT"):
        for setup in REPORTED.values():
            trial = site_table.design("ppm"), site_table.labels, *setup
            expected, seconds = cpu(plain_loop, *trial, _BASELINE_REPEATS)
            theirs += seconds * 100 / _BASELINE_REPEATS
            ours += cpu(protocol.classify, *trial, 100, Job())[1]
            found = protocol.classify(*trial, _BASELINE_REPEATS, Job())
            figures = [found["kept"], *(found[name][0] for name in protocol.METRICS)]
            same.append(np.allclose(figures, expected, 0, 1e-12, equal_nan=True))
    how = f"{ours:.0f} s of CPU against {theirs:.0f} s, extrapolated from {_BASELINE_REPEATS} repeats"
    report(
        "The paper's table, 7 × 4 × 100",
        f"{theirs / ours:.1f}× a cross_validate loop ({how})",
        "5×",
        theirs >= 5 * ours,
    )
    report("Cells with the same figures", f"{sum(same)} of {len(same)}", "all", all(same))
    _, seconds = cpu(comparison.shuffle, site_tables_of(cohort), np.inf, METHODS["auto"], 0, 2, Job())
    report("All 499 shuffles, simulated cohort", f"{seconds:.1f} s of CPU, {seconds / theirs:.1%} of that loop")


def memory() -> None:
    rng = np.random.default_rng(0)
    counts = rng.poisson(np.exp(rng.normal(0, 2, 10_000) + rng.normal(0, 1, (1000, 10_000))))
    counts[::2, :20] *= 4
    tables = {"counts": (counts, "%d"), "fractions, all different": (rng.dirichlet(np.ones(10_000), 1000), "%.17g")}
    with tempfile.TemporaryDirectory() as folder:
        for name, (values, form) in tables.items():
            path = Path(folder) / "table.csv"
            header = ",".join(["sample_id", "diagnosis", *(f"ASV{number}" for number in range(10_000))])
            labelled = np.column_stack([np.arange(1000), np.arange(1000) % 2, values])
            np.savetxt(path, labelled, ["%d", "%d", *[form] * 10_000], ",", header=header, comments="")
            command = ["train", "microbiome", str(path), "--out", f"{folder}/model"]
            peak = peak_megabytes(f"from reprodesk.cli import main\nassert main({command!r}) == 0")
            figure = f"{peak:,.0f} MB, {peak / (values.nbytes / 2**20):.0f}× the matrix"
            report(f"Import, train and check 1,000 × 10,000 {name}", figure, "2 GB", peak <= 2000)


def verdict(cohort: Cohort, seed: int = 0) -> dict[str, Any]:
    return STUDY.check(cohort, STUDY.train(cohort, Job(), "auto", seed, {}), Job()).figures


def noise() -> None:
    found = pd.DataFrame(verdict(simulated_cohort(seed, effect=0)) for seed in range(_NOISE_SETS))
    signals, allowed = (found["verdict"] == "signal").sum(), binom.ppf(0.975, _NOISE_SETS, 0.05)
    small = (found["p_value"] <= 0.05).sum()
    figure = f"{signals} of {_NOISE_SETS}; p ≤ 0.05 in {small}; mean AUC {found['auc'].mean():.2f}"
    report("Signal in pure noise", figure, f"5%, so at most {allowed:.0f}", signals <= allowed)


def planted() -> None:
    found = [verdict(simulated_cohort(seed, 2, "Vaginal"))["verdict"] == "signal" for seed in range(20)]
    report("Signal where 8 vaginal taxa are 7 times as abundant in cases", f"{sum(found)} of {len(found)}")


def read_public(pattern: str, columns: dict[str, str], **answers: str) -> Cohort:
    grids = STUDY.read(sorted(shared("data").glob(pattern)), Job())
    return STUDY.understand(grids, Plan(columns, answers=answers), Job()).data


def shallower(counts: Ints, cases: Flags, rng: np.random.Generator) -> None:
    """The cases have a fifth of their reads, or 600."""
    counts[cases] = [rng.multivariate_hypergeometric(row, max(600, row.sum() // 5)) for row in counts[cases]]


def filtered(counts: Ints, cases: Flags, _: np.random.Generator) -> None:
    """The cases' taxa under a fixed share are cut: 0.1%, or about five reads where that is more."""
    totals = counts.sum(axis=1, keepdims=True)
    counts[cases[:, None] & (counts < max(0.001, 5 / np.median(totals)) * totals)] = 0


def in_another_run(counts: Ints, cases: Flags, rng: np.random.Generator) -> Flags:
    """85% of the cases and 15% of the controls are in a run with three contaminants, and a bias for every taxon."""
    second = rng.random(len(cases)) < np.where(cases, 0.85, 0.15)
    shares = counts * np.exp(rng.normal(0, 0.5, counts.shape[1]))
    shares /= shares.sum(axis=1, keepdims=True)
    shares[:, -3:] = rng.lognormal(-5.5, 0.7, (len(cases), 3))
    counts[second] = rng.multinomial(counts.sum(axis=1), shares / shares.sum(axis=1, keepdims=True))[second]
    return second


def spoiled(controls: Cohort, spoil: Callable[..., Flags | None], seed: int) -> Cohort:
    """Some of the controls, half of whom are called cases at random."""
    rng = np.random.default_rng(seed)
    rows = rng.permutation(np.flatnonzero(controls.reads >= 1000))[:_PATIENTS]
    counts = np.pad((controls.shares[rows] * controls.reads[rows, None]).round().astype(np.intp), ((0, 0), (0, 3)))
    cases = np.arange(len(rows)) % 2 == 0
    second = spoil(counts, cases, rng)
    ids = controls.samples["sample_id"].to_numpy()[rows]
    samples = pd.DataFrame({"sample_id": ids, "patient_id": ids, "diagnosis": np.where(cases, "yes", "no")})
    samples["batch"] = None if second is None else np.where(second, "B", "A")
    samples[READS] = counts.sum(axis=1).astype(float)
    return Cohort.of(samples, [*controls.taxa, "Ralstonia", "Bradyrhizobium", "Sphingomonas"], counts.astype(float))


def artefacts() -> None:
    stool = read_public("baxter/*", {"dx": "diagnosis"}, case='["cancer", "adenoma"]', rank="genus")
    vaginal = read_public("ravel/ta*", {"var": "diagnosis"}, case='["high"]')
    allowed = binom.ppf(0.975, _LABELLINGS, 0.05)
    for name, cohort in (("stool", stool), ("vaginal", vaginal)):
        controls = cohort.part(np.flatnonzero(cohort.diagnoses[cohort.patient_of_sample] == 0).tolist())
        for spoil in (shallower, filtered, in_another_run):
            found = pd.DataFrame(verdict(spoiled(controls, spoil, seed)) for seed in range(_LABELLINGS))
            signals = (found["verdict"] == "signal").sum()
            with_taxa = sum(any(row["q_value"] <= 0.05 for row in rows) for rows in found["differential_abundance"])
            figure = (
                f"{signals} of {_LABELLINGS}; p ≤ 0.05 in {(found['p_value'] <= 0.05).sum()}; "
                f"mean AUC {found['auc'].mean():.2f}; a differential taxon in {with_taxa}"
            )
            title = f"Signal among {name} controls, cases {spoil.__name__.replace('_', ' ')}"
            report(title, figure, f"5%, so at most {allowed:.0f}", signals <= allowed)


def public() -> None:
    baxters = '["Cancer", "adv Adenoma"]'
    for name, pattern, columns, cases, low, high in (
        ("ravel", "ravel/ta*", {"var": "diagnosis"}, '["high"]', 0.97, 1),
        ("baxter, centres unread", "baxter/*", {"dxbin": "diagnosis", "site": "ignore"}, baxters, 0.66, 1),
        ("baxter", "baxter/*", {"dxbin": "diagnosis"}, baxters, 0.66, 1),
        ("digiulio", "digiulio/*", {}, '["Yes"]', 0, 0.85),
    ):
        cohort = read_public(pattern, columns, case=cases)
        runs = [cpu(verdict, cohort, seed) for seed in range(3)]
        areas = [figures["auc"] for figures, _ in runs]
        figure = f"{', '.join(f'{area:.3f}' for area in areas)} ({runs[0][0]['verdict']}, {runs[0][1]:.0f} s of CPU)"
        report(f"AUC on {name}, seeds 0 to 2", figure, f"{low} to {high}", low <= min(areas) and max(areas) <= high)


def with_its_verdict(cohort: Cohort) -> Model:
    model = STUDY.train(cohort, Job(), "auto", 0, {})
    return model.with_verdict(STUDY.check(cohort, model, Job()).verdict)


def populations() -> None:
    model = with_its_verdict(STUDY.demo())
    others = [score(model, simulated_cohort(seed, effect=2), Job()).table for seed in range(200, 240)]
    scored = sum(each["chance"].notna().any() for each in others)
    report("Simulated other populations in which anyone gets a chance", f"{scored} of {len(others)}")
    rng = np.random.default_rng(0)
    for name, cohort in (
        ("stool", read_public("baxter/*", {"dxbin": "diagnosis"}, case='["Cancer", "adv Adenoma"]', rank="genus")),
        ("vaginal", read_public("ravel/ta*", {"var": "diagnosis"}, case='["high"]')),
    ):
        training, rest = np.array_split(rng.permutation(len(cohort.samples)), 2)
        model = with_its_verdict(cohort.part(sorted(training)))
        assert model.has_evidence, "or nobody is scored"
        cases = rest[cohort.diagnoses[cohort.patient_of_sample[rest]] == 1]
        for kind, rows in (("patients", rest), ("cases", cases)):
            groups = [cohort.part(sorted(rng.permutation(rows)[:10])) for _ in range(50)]
            refused = sum(Reason.OTHER_POPULATION in set(score(model, each, Job()).table["reason"]) for each in groups)
            report(f"Ten of the model's own {name} {kind}, taken for another population", f"{refused} of {len(groups)}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    parts = {part.__name__: part for part in (speed, memory, noise, planted, artefacts, public, populations)}
    for part in sys.argv[1:] or parts:
        parts[part]()
