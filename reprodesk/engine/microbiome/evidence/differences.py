"""Differential abundance: a linear model of each taxon's log-ratio, after LinDA (Zhou et al. 2022)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import scipy

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.microbiome.data.sites import SiteTable, scaled
from reprodesk.engine.microbiome.data.taxa import brief
from reprodesk.engine.microbiome.evidence.covariates import adjustments, allowed_for
from reprodesk.engine.reports.evidence import P_VALUE, Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.stats.adjusting import Gaps, adjusted_gaps

FALSE_DISCOVERIES = 0.05
_LEAST_PREVALENCE = 0.1
_FEWEST_CARRIERS = 5
_MOST_PLOTTED = 12
_MOST_LISTED = 2000
_TITLE = tr("Differential abundance")
_EFFECT = tr("log₂ fold change")
_NUMBERS = ["log2_fold_change", "low", "high", "p_value", "q_value", "found_in_cases", "found_in_controls"]


def _responses(site_table: SiteTable) -> Floats:
    """How far each taxon's mean log follows a change in its true abundance: wholly if common, little if often 0.

    For a Poisson count k and any function g, that slope is the mean of k (g(k) - g(k - 1)).
    """
    [site] = site_table.parts
    shares = site.levelled(site_table.samples[0], site_table.taxa[0])
    one_read = 1 / (site.level.depth or 1e9)
    steps = scaled(shares, "log", site.level.floor) - scaled(shares - one_read, "log", site.level.floor)
    return np.log(10) * (shares / one_read * steps).mean(axis=0)


def _beside_the_typical(gaps: Gaps, response: Floats) -> Gaps:
    """Among few taxa the median is itself unsure, so its variance, π/2 times a mean's, is added to each taxon's."""
    weights = response**2 / (response @ response)
    typical = np.quantile(gaps.values / response, 0.5, weights=weights, method="inverted_cdf")
    variance = np.pi / 2 * ((weights * gaps.errors / response) ** 2).sum()
    return Gaps(gaps.values - typical * response, np.sqrt(gaps.errors**2 + variance * response**2), gaps.freedom)


def tested_taxa(site_table: SiteTable) -> pd.DataFrame | None:
    """A row for each taxon that enough patients have. None where the diagnosis cannot be told from all else."""
    logs = site_table.design("log")
    present = logs > 0
    common = np.flatnonzero(present.sum(axis=0) >= max(_FEWEST_CARRIERS, _LEAST_PREVALENCE * len(logs)))
    if len(common) < 2 or not site_table.judgeable:
        return None
    labels = site_table.labels
    # Shares sum to 1, so one taxon's rise is every other's fall, which each feels as far as it responds. What a
    # patient's taxa have in common is taken out, and then the typical taxon is taken not to have changed.
    response = _responses(site_table)[common]
    ratios = logs[:, common] / np.log10(2)
    ratios -= np.outer(ratios @ response / (response @ response), response)
    gaps = adjusted_gaps(ratios, labels, adjustments(site_table.cohort, site_table.patients))
    if gaps is None:
        return None
    gaps = _beside_the_typical(gaps, response)
    low, high = gaps.intervals
    columns = {
        "site": site_table.name,
        "taxon": pd.Series([site_table.cohort.labels[taxon] for taxon in site_table.taxa[0][common]], dtype=object),
        "log2_fold_change": gaps.values,
        "low": low,
        "high": high,
        "p_value": gaps.p_values,
        "found_in_cases": present[labels][:, common].mean(axis=0),
        "found_in_controls": present[~labels][:, common].mean(axis=0),
    }
    return pd.DataFrame(columns)


def differences(site_tables: Sequence[SiteTable], job: Job) -> tuple[Section, list[dict[str, Any]]]:
    """Of single sites, with one false-discovery rate over them all. The figures are the section's table."""
    tables = []
    for done, site_table in enumerate(site_tables):
        job.report(tr("Comparing each taxon"), done / len(site_tables))
        if (table := tested_taxa(site_table)) is not None:
            tables.append(table)
    if not tables:
        sentence = tr("No taxon can be tested: too few cases have controls that are like them in batch and covariates.")
        return Section(_TITLE, sentence), []
    table = pd.concat(tables, ignore_index=True).sort_values("p_value", kind="stable", ignore_index=True)
    table["q_value"] = scipy.stats.false_discovery_control(table["p_value"])
    found = table[table["q_value"] <= FALSE_DISCOVERIES]
    titles = {each.name: each.title for each in site_tables} if len(tables) > 1 else {}
    plots = [_volcano(table), *([_effects_plot(found[:_MOST_PLOTTED], titles)] if len(found) else [])]
    sentence = _sentence(len(found), len(table)) + " " + allowed_for(site_tables[0].cohort)
    listed_rows = table[["site", "taxon", *_NUMBERS]][:_MOST_LISTED]
    records = [dict(zip(listed_rows, row, strict=True)) for row in listed_rows.itertuples(index=False)]
    return Section(_TITLE, sentence, plots, [_listing(listed_rows, titles, len(table))]), records


def directions(records: Sequence[dict[str, Any]]) -> dict[tuple[str, str], str]:
    """The group that has more, by site and taxon, for those among the figures of `differences` found to differ."""
    return {
        (each["site"], each["taxon"]): tr("cases") if each["log2_fold_change"] > 0 else tr("controls")
        for each in records
        if each["q_value"] <= FALSE_DISCOVERIES
    }


def _sentence(found: int, tested: int) -> str:
    parts = {"tested": counted(tested, "taxon", "taxa"), "rate": FALSE_DISCOVERIES}
    if not found:
        return tr(
            "None of {tested} differs between cases and controls at a false-discovery rate of {rate:.0%}.", **parts
        )
    return tr("Found to differ, at a false-discovery rate of {rate:.0%}: {found:,} of {tested}.", found=found, **parts)


def _volcano(table: pd.DataFrame) -> Plot:
    passes = table["q_value"] <= FALSE_DISCOVERIES
    groups = ((tr("Not found to differ"), ~passes, REFERENCE), (tr("Found to differ"), passes, 1))
    heights = -np.log10(table["p_value"].clip(1e-300))
    drawn = [
        series("points", table["log2_fold_change"][members], heights[members], name, style)
        for name, members, style in groups
        if members.any()
    ]
    note = tr("A dot a taxon. Those on the right are more abundant in cases, and the higher the surer.")
    return Plot(tr("Every taxon tested"), Axis(_EFFECT), Axis("−log₁₀ p", least=0), drawn, note)


def _effects_plot(found: pd.DataFrame, titles: dict[str, str]) -> Plot:
    drawn = [series("line", [0, 0], [-1, len(found)], style=REFERENCE)]
    names = []
    for row, (site, taxon, low, high) in enumerate(found[["site", "taxon", "low", "high"]].itertuples(index=False)):
        drawn.append(series("line", [low, high], [row, row]))
        names.append(brief(taxon, 26) + (" (" + titles[site] + ")" if titles else ""))
    drawn.append(series("points", found["log2_fold_change"], range(len(found))))
    note = tr("With 95% intervals, which do not allow for these having been picked. 1 is twice as abundant in cases.")
    return Plot(tr("The surest differences"), Axis(_EFFECT), Axis(names=names), drawn, note)


def _listing(table: pd.DataFrame, titles: dict[str, str], tested: int) -> Listing:
    meaning = tr("Cases against controls, beside the typical taxon. It understates a taxon that is often not found.")
    measures = [
        Measure(tr("Taxon")),
        *([Measure(tr("Site##of the body"))] if titles else []),
        *with_interval(_EFFECT, ".2f", meaning),
        Measure("p", P_VALUE),
        Measure("q", P_VALUE, tr("The false-discovery rate, by Benjamini and Hochberg's method, over all the sites.")),
        Measure(tr("Found in cases"), ".0%"),
        Measure(tr("Found in controls"), ".0%"),
    ]
    rows: list[list[Value]] = [
        [taxon, *([titles[site]] if titles else []), *numbers]
        for site, taxon, *numbers in table.itertuples(index=False)
    ]
    note = tr("The first {most:,} of {count:,}.", most=len(rows), count=tested) if tested > len(rows) else ""
    return Listing(tr("Every taxon tested"), measures, rows, note)
