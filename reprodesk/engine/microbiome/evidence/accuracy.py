"""The sections that say how well cases are told from controls."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from reprodesk.engine.microbiome.comparison import FOLDS, Luck, Trial
from reprodesk.engine.microbiome.description import scorer_line
from reprodesk.engine.microbiome.evidence.heat_map import heat_map
from reprodesk.engine.microbiome.evidence.held_out import HeldOut
from reprodesk.engine.microbiome.methods import CANDIDATES, METHODS
from reprodesk.engine.microbiome.model import Model
from reprodesk.engine.microbiome.sites import FEWEST_TO_JUDGE, View
from reprodesk.engine.reports.findings import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import Axis, Plot, series
from reprodesk.engine.reports.standard_plots import calibration_plot, roc_plot
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.stats.small_samples import at_cut_off, cautious_auc
from reprodesk.engine.text import counted

AUC = "The chance that a case was scored above a control: 0.5 is a coin toss, and 1 is perfect."
_CUT_OFF = "A patient is called a case if her chance is above the share of cases among the training patients."
_NAMES = {"auc": "AUC", "sensitivity": "Sensitivity", "specificity": "Specificity", "f1": "F1"}


def figures_of(held: HeldOut) -> dict[str, Estimate]:
    return {"auc": cautious_auc(held.labels, held.lifts), **at_cut_off(held.labels, held.lifts > 0)}


def trial_figures(trial: Trial) -> dict[str, Estimate]:
    return {"auc": cautious_auc(trial.labels, trial.scores.round(11)), **at_cut_off(trial.labels, trial.scores > 0)}


def comparison_section(model: Model, views: Sequence[View], trials: Sequence[Trial], luck: Luck) -> Section:
    cells, rows, spans = {}, list[list[Value]](), list[list[Value]]()
    for trial in sorted(trials, key=lambda each: not each.view.judgeable):
        view, label, figures = trial.view, CANDIDATES[trial.candidate].label, trial_figures(trial)
        area = figures.pop("auc")
        shade, text = (2 * area.value - 1, "") if view.judgeable else (math.nan, " (too few)")
        cells[view.name, label] = (shade, f"{area.value:.2f}{text}")
        p_value: Value = luck.p_value(trial.strength) if view.judgeable else "too few"
        rows.append([f"{view.name}: {label}", int(trial.labels.sum()), int((~trial.labels).sum()), *area, p_value])
        spans.append([f"{view.name}: {label}", *(value for each in figures.values() for value in each)])
    models = [CANDIDATES[name].label for name in METHODS[model.card.method].candidates]
    note = (
        "Orange is better, and 0.5 is a coin toss. The best cell flatters itself by having been picked. "
        f"Grey sites have fewer than {FEWEST_TO_JUDGE} cases or controls, and cannot be judged."
    )
    plots = [heat_map("AUC by site and model", [view.name for view in views], models, cells, note)]
    plots += [_luck_plot(luck, trials)] if np.isfinite(luck.best).any() else []
    tried = Measure("Site and model")
    adjusted = Measure("p", ".3f", "How often the best of all tries does as well on shuffled diagnoses.")
    counts = [Measure("Cases", ","), Measure("Controls", ",")]
    intervals = [each for name in list(_NAMES.values())[1:] for each in with_interval(name, ".2f")]
    listings = [
        Listing("Each site and model", [tried, *counts, *with_interval("AUC", ".2f", AUC), adjusted], rows),
        Listing("At each model's own cut-off", [tried, *intervals], spans),
    ]
    sentence = (
        f"Every model was tried on every site in {FOLDS} folds by patient, and its held-out scores were pooled. "
        f"Chosen: {scorer_line(model.scorers[0])}."
    )
    return Section("Sites and models", sentence, plots, listings)


def _luck_plot(luck: Luck, trials: Sequence[Trial]) -> Plot:
    counts, edges = np.histogram(luck.best[np.isfinite(luck.best)], 15)
    shuffled = series("columns", (edges[1:] + edges[:-1]) / 2, counts, "Shuffled diagnoses", width=edges[1] - edges[0])
    best = max(trial.strength for trial in trials if trial.view.judgeable)
    real = series("line", [best, best], [0, counts.max()], "Real diagnoses", 1)
    note = (
        f"The whole comparison was run again on {counted(len(luck.best), 'shuffle')} of the diagnoses among patients. "
        "A real signal stands to the right of nearly all of them."
    )
    x = Axis("Best AUC, in standard errors above 0.5")
    return Plot("What luck alone achieves", x, Axis("Shuffles"), [shuffled, real], note)


def held_out_section(held: HeldOut, estimates: Mapping[str, Estimate]) -> Section:
    patients = np.arange(len(held.labels))
    plots = [
        roc_plot(held.labels, {"": held.lifts}, patients, "Cases", "Controls"),
        calibration_plot(held.labels, {"": held.chances}, patients, "share of cases"),
    ]
    figures: list[list[Value]] = [[_NAMES[name], *estimate] for name, estimate in estimates.items()]
    picks: list[list[Value]] = [
        [site, CANDIDATES[candidate].label, held.choices.count((site, candidate))]
        for site, candidate in sorted(dict.fromkeys(held.choices), key=lambda pick: -held.choices.count(pick))
    ]
    listings = [
        Listing("Pooled figures", [Measure("Figure"), *with_interval("Value", ".2f")], figures, f"{AUC} {_CUT_OFF}"),
        Listing(
            "What the folds chose",
            [Measure("Site"), Measure("Model"), Measure("Folds", ",")],
            picks,
            "If the folds disagree, the data does not settle which site or model is best.",
        ),
    ]
    sentence = (
        f"Each of {counted(len(patients), 'patient')} was scored by a model trained without her, which also chose its "
        "site and its kind without her. These are the figures to expect of new patients like them."
    )
    return Section("Held-out patients", sentence, plots, listings)
