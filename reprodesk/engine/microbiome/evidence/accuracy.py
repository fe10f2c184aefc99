"""The sections that say how well cases are told from controls."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.microbiome.data.cohort import site_label
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_JUDGE, SiteTable
from reprodesk.engine.microbiome.evidence.heat_map import heat_map
from reprodesk.engine.microbiome.evidence.held_out import HeldOut
from reprodesk.engine.microbiome.model.comparison import FOLDS, Luck, SiteResult
from reprodesk.engine.microbiome.model.description import scorer_line
from reprodesk.engine.microbiome.model.methods import CANDIDATES, METHODS
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import Axis, Plot, series
from reprodesk.engine.reports.standard_plots import calibration_plot, roc_plot
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.stats.small_samples import at_cut_off, cautious_auc

AUC = tr("The chance that a case was scored above a control: 0.5 is a coin toss, and 1 is perfect.")
_CUT_OFF = tr("A patient is called a case if her chance is above the share of cases among the training patients.")
_NAMES = {"auc": "AUC", "sensitivity": tr("Sensitivity"), "specificity": tr("Specificity"), "f1": "F1"}
_TRIED = Measure(tr("Site and model"))
_ResultFigures = Sequence[tuple[SiteResult, Mapping[str, Estimate]]]


def figures_of(held: HeldOut) -> dict[str, Estimate]:
    return {"auc": cautious_auc(held.labels, held.lifts), **at_cut_off(held.labels, held.lifts > 0)}


def result_figures(result: SiteResult) -> dict[str, Estimate]:
    return {"auc": cautious_auc(result.labels, result.scores.round(11)), **at_cut_off(result.labels, result.scores > 0)}


def comparison_section(
    model: Model, site_tables: Sequence[SiteTable], results: Sequence[SiteResult], luck: Luck
) -> Section:
    judged_first = sorted(results, key=lambda each: not each.site_table.judgeable)
    figures = [(result, result_figures(result)) for result in judged_first]
    plots = [_auc_map(model, site_tables, figures)]
    if np.isfinite(luck.best).any():
        plots.append(_luck_plot(luck, results))
    sentence = tr(
        "Every model was tried on every site in {folds} folds by patient, and its held-out scores were "
        "pooled. Chosen: {model}.",
        folds=FOLDS,
        model=scorer_line(model.scorers[0]),
    )
    return Section(tr("Sites and models"), sentence, plots, [_auc_listing(figures, luck), _cut_off_listing(figures)])


def _result_name(result: SiteResult) -> str:
    return result.site_table.title + ": " + CANDIDATES[result.candidate].label


def _auc_map(model: Model, site_tables: Sequence[SiteTable], figures: _ResultFigures) -> Plot:
    cells = {}
    for result, found in figures:
        area = found["auc"].value
        text = number(area, ".2f")
        cell = (2 * area - 1, text) if result.site_table.judgeable else (math.nan, text + " (" + tr("too few") + ")")
        cells[result.site_table.title, CANDIDATES[result.candidate].label] = cell
    models = [CANDIDATES[name].label for name in METHODS[model.card.method].candidates]
    note = tr(
        "Blue is 0.5 (a coin toss) or less, purple 0.75 and orange 1. "
        "The best cell flatters itself by having been picked. "
        "Grey sites have fewer than {fewest} cases or controls, and cannot be judged.",
        fewest=FEWEST_TO_JUDGE,
    )
    return heat_map(tr("AUC by site and model"), [site_table.title for site_table in site_tables], models, cells, note)


def _auc_listing(figures: _ResultFigures, luck: Luck) -> Listing:
    rows: list[list[Value]] = []
    for result, found in figures:
        p_value: Value = luck.p_value(result.strength) if result.site_table.judgeable else tr("too few")
        rows.append(
            [_result_name(result), int(result.labels.sum()), int((~result.labels).sum()), *found["auc"], p_value]
        )
    adjusted = Measure("p", ".3f", tr("How often the best of all tries does as well on shuffled diagnoses."))
    counts = [Measure(tr("Cases"), ","), Measure(tr("Controls"), ",")]
    return Listing(tr("Each site and model"), [_TRIED, *counts, *with_interval("AUC", ".2f", AUC), adjusted], rows)


def _cut_off_listing(figures: _ResultFigures) -> Listing:
    names = [name for name in _NAMES if name != "auc"]
    rows: list[list[Value]] = [
        [_result_name(result), *(value for name in names for value in found[name])] for result, found in figures
    ]
    intervals = [each for name in names for each in with_interval(_NAMES[name], ".2f")]
    return Listing(tr("At each model's own cut-off"), [_TRIED, *intervals], rows)


def _luck_plot(luck: Luck, results: Sequence[SiteResult]) -> Plot:
    counts, edges = np.histogram(luck.best[np.isfinite(luck.best)], 15)
    shuffled = series(
        "columns", (edges[1:] + edges[:-1]) / 2, counts, tr("Shuffled diagnoses"), width=edges[1] - edges[0]
    )
    best = max(result.strength for result in results if result.site_table.judgeable)
    real = series("line", [best, best], [0, counts.max()], tr("Real diagnoses"), 1)
    note = tr(
        "The whole comparison was run again on {shuffles} of the diagnoses among patients. A real signal "
        "stands to the right of nearly all of them.",
        shuffles=counted(len(luck.best), "shuffle"),
    )
    x = Axis(tr("Best AUC, in standard errors above 0.5"))
    return Plot(tr("What luck alone achieves"), x, Axis(tr("Shuffles")), [shuffled, real], note)


def held_out_section(held: HeldOut, estimates: Mapping[str, Estimate]) -> Section:
    patients = np.arange(len(held.labels))
    plots = [
        roc_plot(held.labels, {"": held.lifts}, patients, tr("Cases"), tr("Controls")),
        calibration_plot(held.labels, {"": held.chances}, patients, tr("share of cases")),
    ]
    figures: list[list[Value]] = [[_NAMES[name], *estimate] for name, estimate in estimates.items()]
    picks: list[list[Value]] = [
        [site_label(site), CANDIDATES[candidate].label, held.choices.count((site, candidate))]
        for site, candidate in sorted(dict.fromkeys(held.choices), key=lambda pick: -held.choices.count(pick))
    ]
    listings = [
        Listing(
            tr("Pooled figures"),
            [Measure(tr("Figure##a number")), *with_interval(tr("Value"), ".2f")],
            figures,
            AUC + " " + _CUT_OFF,
        ),
        Listing(
            tr("What the folds chose"),
            [Measure(tr("Site##of the body")), Measure(tr("Model")), Measure(tr("Folds"), ",")],
            picks,
            tr("If the folds disagree, the data does not settle which site or model is best."),
        ),
    ]
    sentence = tr(
        "Each of {patients} was scored by a model trained without her, which also chose its site and its "
        "kind without her. These are the figures to expect of new patients like them.",
        patients=counted(len(patients), "patient"),
    )
    return Section(tr("Held-out patients"), sentence, plots, listings)
