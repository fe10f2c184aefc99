"""How varied each patient's microbiome is, and how far apart the patients' are."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import scipy

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.data.cohort import ANY_SITE
from reprodesk.engine.microbiome.data.sites import SiteTable, by_patient
from reprodesk.engine.microbiome.evidence.covariates import adjustments, allowed_for
from reprodesk.engine.reports.evidence import P_VALUE, Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.stats.adjusting import adjusted_gaps
from reprodesk.engine.stats.ordination import SHUFFLES, distances_to_centre, permanova, principal_coordinates

GROUPS = {tr("Cases"): True, tr("Controls"): False}
_INDICES = {"observed": tr("Taxa found"), "shannon": tr("Shannon index"), "simpson": tr("Simpson index")}
_ALPHA_KEYS = ("cases", "controls", "difference", "low", "high", "p_value")
_BETA_KEYS = ("r_squared", "pseudo_f", "p_value", "p_value_spread")
_SITE = Measure(tr("Site##of the body"))
Figures = dict[str, Any]


def alpha_indices(shares: Floats) -> Floats:
    """A row a sample: the taxa found, Shannon's index in natural logs, and Simpson's 1 - Σp²."""
    return np.column_stack([(shares > 0).sum(axis=1), scipy.stats.entropy(shares, axis=1), 1 - (shares**2).sum(axis=1)])


def bray_curtis(shares: Floats) -> Floats:
    return scipy.spatial.distance.squareform(scipy.spatial.distance.pdist(shares, "braycurtis"))


def diversity(site_tables: Sequence[SiteTable], seed: int, job: Job) -> tuple[Section, list[Figures]]:
    """Of single sites. The figures are those of the section, as `validate` prints them."""
    plots = []
    figures: list[Figures] = []
    alpha_rows: list[list[Value]] = []
    beta_rows: list[list[Value]] = []
    for done, site_table in enumerate(site_tables):
        job.report(tr("Measuring diversity"), done / len(site_tables))
        cohort = site_table.cohort
        rows = site_table.samples[0]
        shares = site_table.parts[0].levelled(rows, site_table.taxa[0])
        indices, profiles = (
            by_patient(each, cohort.patient_of_sample[rows], site_table.patients)
            for each in (alpha_indices(shares), shares)
        )
        distances = job.wait_for(partial(bray_curtis, profiles))
        alpha = _alpha_figures(site_table, indices)
        beta = _beta_figures(site_table, distances, seed)
        plots += [_alpha_plot(site_table, indices[:, 1]), _ordination_plot(site_table, distances)]
        alpha_rows += [[site_table.title, _INDICES[name], *each.values()] for name, each in alpha.items()]
        beta_rows.append([site_table.title, len(site_table.patients), *beta.values()])
        figures.append({"site": site_table.name, **alpha, "permanova": beta})
    sentence = tr(
        "A patient counts once, with her samples at a common depth. Each p value is of one look, and does not allow "
        "for the others. None is given where the cases and controls are too few, or in different batches."
    )
    allowing = allowed_for(site_tables[0].cohort) if site_tables else ""
    listings = [_alpha_listing(alpha_rows, allowing), _beta_listing(beta_rows)]
    return Section(tr("Diversity"), sentence, plots, listings), figures


def _alpha_figures(site_table: SiteTable, indices: Floats) -> dict[str, Figures]:
    labels = site_table.labels
    gaps = adjusted_gaps(indices, labels, adjustments(site_table.cohort, site_table.patients))
    tested = np.full((4, len(_INDICES)), np.nan)
    if gaps and site_table.judgeable:
        tested = np.array([gaps.values, *gaps.intervals, gaps.p_values])
    table = np.vstack([indices[labels].mean(axis=0), indices[~labels].mean(axis=0), tested])
    return {
        name: dict(zip(_ALPHA_KEYS, row, strict=True)) for name, row in zip(_INDICES, table.T.tolist(), strict=True)
    }


def _beta_figures(site_table: SiteTable, distances: Floats, seed: int) -> Figures:
    if not site_table.judgeable:
        return dict.fromkeys(_BETA_KEYS, np.nan)
    labels = site_table.labels
    test = permanova(distances, labels, site_table.batches, np.random.default_rng([seed, 4]))
    others = adjustments(site_table.cohort, site_table.patients)
    spread = adjusted_gaps(distances_to_centre(distances, labels)[:, None], labels, others)
    return dict(zip(_BETA_KEYS, [*test, float(spread.p_values[0]) if spread else np.nan], strict=True))


def titled(site_table: SiteTable, title: str) -> str:
    return title if site_table.name == ANY_SITE else site_table.title + ": " + title


def dots_by_group(title: str, axis: Axis, groups: dict[str, Floats], styles: Sequence[int], note: str) -> Plot:
    """A row of dots a group, with a mark at its median."""
    rng = np.random.default_rng(0)
    drawn = []
    for row, (values, style) in enumerate(zip(groups.values(), styles, strict=True)):
        drawn.append(series("points", values, row + rng.uniform(-0.25, 0.25, len(values)), style=style))
        drawn.append(series("line", [np.median(values)] * 2, [row - 0.42, row + 0.42], style=REFERENCE))
    return Plot(title, axis, Axis(names=list(groups)), drawn, note)


def _alpha_plot(site_table: SiteTable, shannon: Floats) -> Plot:
    groups = {name: shannon[site_table.labels == is_case] for name, is_case in GROUPS.items()}
    note = tr("A dot a patient. The dotted line is the median.")
    return dots_by_group(titled(site_table, tr("Alpha diversity")), Axis(_INDICES["shannon"]), groups, (1, 0), note)


def _ordination_plot(site_table: SiteTable, distances: Floats) -> Plot:
    places, shares = principal_coordinates(distances)

    def dots(name: str, members: Flags, style: int) -> Any:
        return series("points", places[members, 0], places[members, 1], name, style)

    drawn = [dots(name, site_table.labels == is_case, int(is_case)) for name, is_case in GROUPS.items()]
    x, y = (Axis(tr("Axis {number} ({share:.0%})", number=at + 1, share=share)) for at, share in enumerate(shares))
    note = tr("Principal coordinates of Bray–Curtis distances. Patients who are near have like microbiomes.")
    return Plot(titled(site_table, tr("Ordination")), x, y, drawn, note)


def _alpha_listing(rows: list[list[Value]], allowing: str) -> Listing:
    means = [Measure(tr("Mean in {group}", group=name.lower()), ".2f") for name in GROUPS]
    difference = with_interval(tr("Difference"), ".2f", tr("Cases less controls, by least squares.") + " " + allowing)
    return Listing(
        tr("Alpha diversity"), [_SITE, Measure(tr("Index")), *means, *difference, Measure("p", P_VALUE)], rows
    )


def _beta_listing(rows: list[list[Value]]) -> Listing:
    measures = [
        _SITE,
        Measure(tr("Patients"), ","),
        Measure("R²", ".1%", tr("The share of the variation among patients that goes with the diagnosis.")),
        Measure(tr("Pseudo-F"), ".2f"),
        Measure("p", P_VALUE, tr("From {count} shuffles of the diagnoses, within each batch.", count=SHUFFLES)),
        Measure(
            tr("p of spread"), P_VALUE, tr("If this is small too, one group may only be more varied than the other.")
        ),
    ]
    return Listing("PERMANOVA", measures, rows)
