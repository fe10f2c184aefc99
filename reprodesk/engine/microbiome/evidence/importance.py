"""Which taxa the model leans on, and whether it leans on the same ones in every fold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.fields import taxon_field
from reprodesk.engine.microbiome.data.sites import SiteTable
from reprodesk.engine.microbiome.model.description import scorer_line
from reprodesk.engine.microbiome.model.trained import Scorer
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.reports.standard_plots import shap_plots

_MOST_PATIENTS, _TOP, _LISTED = 100, 10, 20
_MEASURES = [
    Measure(tr("Taxon")),
    Measure(tr("More abundant in")),
    Measure(tr("Effect (points)"), ".2f", tr("The mean size of its SHAP value, in percentage points of the chance.")),
    Measure(tr("Lowest fold"), ".2f"),
    Measure(tr("Highest fold"), ".2f"),
    Measure(
        tr("Steadiness"),
        ".0%",
        tr("The share of folds whose model has it among its {top} most important taxa.", top=_TOP),
    ),
]
_SWARM = tr("A dot a patient. Blue has little of the taxon, and orange has much.")


def importance_section(view: SiteTable, scorer: Scorer, refits: Sequence[Scorer], found: bool, job: Job) -> Section:
    everyone = view.design(scorer.scale)
    design = everyone[np.sort(np.random.default_rng(0).permutation(len(everyone))[:_MOST_PATIENTS])]
    by_fold = np.zeros((len(refits), design.shape[1]))
    for fold, refit in enumerate(refits):
        job.report(tr("Weighing the taxa"), fold / len(refits))
        by_fold[fold] = np.abs(refit.contributions(design)).mean(axis=0)
    shap = scorer.contributions(design)
    weight = np.abs(shap).mean(axis=0)
    top = [column for column in np.argsort(-weight, kind="stable")[:_LISTED] if weight[column] > 0]
    places = np.argsort(np.argsort(-by_fold, axis=1, kind="stable"), axis=1, kind="stable")
    leading = (places < _TOP) & (by_fold > 0)
    higher = everyone[view.labels].mean(axis=0) > everyone[~view.labels].mean(axis=0)
    names = [
        f"{site}: " * (len(view.sites) > 1) + view.cohort.labels[taxon]
        for site, taxa in zip(view.sites, view.taxa, strict=True)
        for taxon in taxa
    ]
    rows: list[list[Value]] = [
        [
            names[column],
            tr("cases") if higher[column] else tr("controls"),
            *(float(100 * each) for each in (weight[column], by_fold[:, column].min(), by_fold[:, column].max())),
            float(leading[:, column].mean()),
        ]
        for column in top
    ]
    shown = [names[column] for column in top]
    frames = (pd.DataFrame(each[:, top], columns=shown) for each in (shap, design))
    plots = shap_plots(next(frames), next(frames), {name: taxon_field(name, name) for name in shown}, dependences=0)
    plots[1:] = [replace(plot, note=_SWARM) for plot in plots[1:]]
    caution = tr(
        "There is no evidence of a signal, so these taxa may be no more than this cohort's noise, however steady."
    )
    if found:
        caution = tr("These are associations, not causes.")
    return Section(
        tr("Important taxa"), f"{scorer_line(scorer)}. {caution}", plots, [Listing(tr("Taxa"), _MEASURES, rows)]
    )
