"""Which taxa the model leans on, and whether it leans on the same ones in every fold."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import in_english, tr
from reprodesk.engine.microbiome.data.fields import taxon_field
from reprodesk.engine.microbiome.data.sites import SiteTable
from reprodesk.engine.microbiome.data.taxa import brief
from reprodesk.engine.microbiome.model.description import scorer_line
from reprodesk.engine.microbiome.model.trained import Scorer
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.reports.plots import Plot
from reprodesk.engine.reports.standard_plots import shap_plots

_MOST_PATIENTS = 100
_TOP = 10
_LISTED = 20
_MEASURES = [
    Measure(tr("Taxon")),
    Measure(
        tr("More abundant in"), "", tr("Given only for a taxon that is found to differ under Differential abundance.")
    ),
    Measure(tr("Effect (points)"), ".2f", tr("The mean size of its SHAP value, in percentage points of the chance.")),
    Measure(
        tr("Least effect"), ".2f", tr("The least, as the model is trained again without each part of the patients.")
    ),
    Measure(tr("Greatest effect"), ".2f"),
    Measure(
        tr("Steadiness"),
        ".0%",
        tr("The share of folds whose model has it among its {top} most important taxa.", top=_TOP),
    ),
]
# What `validate` calls those columns. Scripts read them, so they do not follow the headings.
_KEYS = ("Taxon", "More abundant in", "Effect (points)", "Lowest fold", "Highest fold", "Steadiness")  # as written
_SWARM = tr("A dot a patient. Blue has little of the taxon, and orange has much.")
_NOT_CAUSES = tr("These are associations, not causes.")
NOT_LISTED = Section(
    tr("Important taxa"),
    tr("No taxa are listed. With no evidence of a signal, those that a model leans on may be this cohort's noise."),
)


def importance_section(
    site_table: SiteTable, scorer: Scorer, refits: Sequence[Scorer], directions: Mapping[tuple[str, str], str], job: Job
) -> Section:
    everyone = site_table.design(scorer.scale)
    design = everyone[np.sort(np.random.default_rng(0).permutation(len(everyone))[:_MOST_PATIENTS])]
    shap = scorer.contributions(design)
    weight = np.abs(shap).mean(axis=0)
    top = [column for column in np.argsort(-weight, kind="stable")[:_LISTED] if weight[column] > 0]
    by_fold = _weights_by_fold(refits, design, job)
    places = np.argsort(np.argsort(-by_fold, axis=1, kind="stable"), axis=1, kind="stable")
    leading = (places < _TOP) & (by_fold > 0)
    named = _sites_and_taxa(site_table)
    names = [site + ": " + taxon if site else taxon for site, taxon in named]
    groups = [directions.get((site or site_table.sites[0], taxon), tr("not clear")) for site, taxon in named]
    rows: list[list[Value]] = [
        [
            names[column],
            groups[column],
            *(float(100 * each) for each in (weight[column], by_fold[:, column].min(), by_fold[:, column].max())),
            float(leading[:, column].mean()),
        ]
        for column in top
    ]
    plots = _plots(shap[:, top], design[:, top], [_brief(*named[column]) for column in top])
    sentence = scorer_line(scorer) + ". " + _NOT_CAUSES
    return Section(tr("Important taxa"), sentence, plots, [Listing(tr("Taxa"), _MEASURES, rows)])


def taxa_figures(section: Section) -> list[dict[str, Value]]:
    """The section's table as `validate` prints it, whose keys and categories are English in any language."""
    listed = [row for listing in section.listings for row in listing.rows]
    rows = [[taxon, in_english(str(group)), *numbers] for taxon, group, *numbers in listed]
    return [dict(zip(_KEYS, row, strict=True)) for row in rows]


def _weights_by_fold(refits: Sequence[Scorer], design: Floats, job: Job) -> Floats:
    weights = np.zeros((len(refits), design.shape[1]))
    for fold, refit in enumerate(refits):
        job.report(tr("Weighing the taxa"), fold / len(refits))
        weights[fold] = np.abs(refit.contributions(design)).mean(axis=0)
    return weights


def _brief(site: str, taxon: str) -> str:
    return brief(taxon, 26) if not site else brief(taxon, 19) + " (" + site[:4] + ")"


def _sites_and_taxa(site_table: SiteTable) -> list[tuple[str, str]]:
    """For each column. The site is empty unless there are several."""
    return [
        (site if len(site_table.sites) > 1 else "", site_table.cohort.labels[taxon])
        for site, taxa in zip(site_table.sites, site_table.taxa, strict=True)
        for taxon in taxa
    ]


def _plots(shap: Floats, design: Floats, names: Sequence[str]) -> list[Plot]:
    fields = {str(place): taxon_field(str(place), name) for place, name in enumerate(names)}
    effects, amounts = (pd.DataFrame(each, columns=list(fields)) for each in (shap, design))
    plots = shap_plots(effects, amounts, fields, dependences=0)
    return plots[:1] + [replace(plot, note=_SWARM) for plot in plots[1:]]
