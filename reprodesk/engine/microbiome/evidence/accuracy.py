"""The sections that say how well cases are told from controls."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.microbiome.data.cohort import site_label
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_JUDGE, SiteTable
from reprodesk.engine.microbiome.evidence.covariates import covariates_listing
from reprodesk.engine.microbiome.evidence.heat_map import heat_map
from reprodesk.engine.microbiome.evidence.held_out import HeldOut
from reprodesk.engine.microbiome.evidence.verdict import Findings, Outcome
from reprodesk.engine.microbiome.model.comparison import FOLDS, Luck, SiteResult
from reprodesk.engine.microbiome.model.description import scorer_line
from reprodesk.engine.microbiome.model.methods import CANDIDATES, METHODS
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.reports.evidence import P_VALUE, Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import Axis, Plot, series
from reprodesk.engine.reports.standard_plots import calibration_plot, roc_plot
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.stats.small_samples import at_cut_off
from reprodesk.engine.stats.strata import auc_within, centred_within

AUC = tr("The chance that a case was scored above a control: 0.5 is a coin toss, and 1 is perfect.")
_CUT_OFF = tr("A patient is called a case if her chance is above the share of cases among the training patients.")
_NAMES = {"auc": "AUC", "sensitivity": tr("Sensitivity"), "specificity": tr("Specificity"), "f1": "F1"}
_TRIED = Measure(tr("Site and model"))
_ResultFigures = Sequence[tuple[SiteResult, Mapping[str, Estimate]]]


def figures_of(held: HeldOut) -> dict[str, Estimate]:
    return _figures(held.labels, held.auc, held.lifts > 0)


def result_figures(result: SiteResult) -> dict[str, Estimate]:
    return _figures(
        result.labels, auc_within(result.labels, result.scores.round(11), result.batches), result.scores > 0
    )


def _figures(labels: Flags, auc: Estimate, called: Flags) -> dict[str, Estimate]:
    """With no AUC, no case has a control in her batch, and the rest would measure the batch."""
    return dict.fromkeys(_NAMES, auc) if math.isnan(auc.value) else {"auc": auc, **at_cut_off(labels, called)}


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
        model=scorer_line(model.scorer),
    )
    return Section(tr("Sites and models"), sentence, plots, [_auc_listing(figures, luck), _cut_off_listing(figures)])


def _result_name(result: SiteResult) -> str:
    return result.site_table.title + ": " + CANDIDATES[result.candidate].label


def _auc_map(model: Model, site_tables: Sequence[SiteTable], figures: _ResultFigures) -> Plot:
    cells = {}
    for result, found in figures:
        area = found["auc"].value
        if math.isnan(area):
            continue
        text = number(area, ".2f")
        cell = (2 * area - 1, text) if result.site_table.judgeable else (math.nan, text + " (" + tr("too few") + ")")
        cells[result.site_table.title, CANDIDATES[result.candidate].label] = cell
    models = [CANDIDATES[name].label for name in METHODS[model.card.method].candidates]
    note = tr(
        "0.5 is a coin toss. The best cell flatters itself by having been picked. "
        "Grey sites have fewer than {fewest} cases or controls, and cannot be judged.",
        fewest=FEWEST_TO_JUDGE,
    )
    sites = [site_table.title for site_table in site_tables]
    scale = ["≤ " + number(0.5), *(number(area, ".2f") for area in (0.625, 0.75, 0.875)), "1"]
    return heat_map(tr("AUC by site and model"), sites, models, cells, scale, note)


def _auc_listing(figures: _ResultFigures, luck: Luck) -> Listing:
    rows: list[list[Value]] = []
    for result, found in figures:
        p_value: Value = luck.p_value(result.strength) if result.site_table.judgeable else tr("too few")
        rows.append(
            [_result_name(result), int(result.labels.sum()), int((~result.labels).sum()), *found["auc"], p_value]
        )
    adjusted = Measure("p", P_VALUE, tr("How often the best of all tries does as well on shuffled diagnoses."))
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


def plots_of(held: HeldOut) -> list[Plot]:
    if held.labels.all() or not held.labels.any():
        return []
    patients = np.arange(len(held.labels))
    return [
        roc_plot(held.labels, {"": centred_within(held.lifts, held.batches)}, patients, tr("Cases"), tr("Controls")),
        calibration_plot(held.labels, {"": held.chances}, patients, tr("share of cases")),
    ]


def figures_listing(held: HeldOut) -> Listing:
    rows: list[list[Value]] = [[_NAMES[name], *estimate] for name, estimate in figures_of(held).items()]
    measures = [Measure(tr("Figure##a number")), *with_interval(tr("Value"), ".2f")]
    note = AUC + " " + _CUT_OFF
    if held.has_batches:
        note += " " + tr("Only the AUC is of patients in the same batch; the other figures may gain from the batch.")
    return Listing(tr("Pooled figures"), measures, rows, note)


def held_out_section(findings: Findings) -> Section:
    held = findings.held
    if findings.outcome is Outcome.BATCH_IS_DIAGNOSIS:
        return Section(tr("Held-out patients"), tr("There are no figures, as they could not be told from the batch's."))
    listings = [figures_listing(held)]
    if findings.of_new_batches:
        listings.append(_batches_listing(held, findings.of_new_batches))
    if findings.added:
        listings.append(covariates_listing(findings.added, held.auc))
    sentence = tr(
        "Each of {patients} was scored by a model trained without her, which also chose its site and its "
        "kind without her. These are the figures to expect of new patients like them.",
        patients=counted(len(held.labels), "patient"),
    )
    return Section(tr("Held-out patients"), sentence, plots_of(held), [*listings, _choices_listing(held)])


def _batches_listing(held: HeldOut, of_new_batches: HeldOut) -> Listing:
    rows: list[list[Value]] = [
        [tr("Patients"), len(held.labels), *held.auc],
        [tr("Whole batches"), len(of_new_batches.labels), *of_new_batches.auc],
    ]
    measures = [Measure(tr("Held out")), Measure(tr("Patients"), ","), *with_interval("AUC", ".2f")]
    note = tr("The second is what to expect of a new run or centre, though from a model with fewer patients.")
    return Listing(tr("On new batches"), measures, rows, note)


def _choices_listing(held: HeldOut) -> Listing:
    rows: list[list[Value]] = [
        [site_label(site), CANDIDATES[candidate].label, count]
        for (site, candidate), count in Counter(held.choices).most_common()
    ]
    measures = [Measure(tr("Site##of the body")), Measure(tr("Model")), Measure(tr("Folds"), ",")]
    note = tr("If the folds disagree, the data does not settle which site or model is best.")
    return Listing(tr("What the folds chose"), measures, rows, note)
