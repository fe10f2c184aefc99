"""Does the microbiome tell cases from controls? The verdict, and the evidence beneath it."""

from typing import Any

import numpy as np

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_FIT, site_tables_of
from reprodesk.engine.microbiome.evidence import accuracy, held_out, importance
from reprodesk.engine.microbiome.evidence.covariates import added_to_covariates
from reprodesk.engine.microbiome.evidence.differences import differences, directions
from reprodesk.engine.microbiome.evidence.diversity import diversity
from reprodesk.engine.microbiome.evidence.verdict import Findings, Outcome, verdict_of
from reprodesk.engine.microbiome.model import comparison
from reprodesk.engine.microbiome.model.methods import METHODS
from reprodesk.engine.microbiome.model.trained import Model
from reprodesk.engine.reports.evidence import Evidence
from reprodesk.engine.stats.intervals import flattened


def check(cohort: Cohort, model: Model, job: Job, repeats: int | None = None) -> Evidence:
    """`repeats` is of the outer folds. The comparison is the very one that chose the model."""
    card = model.card
    method = METHODS[card.method]
    site_tables = site_tables_of(cohort)
    contenders = comparison.contenders(site_tables)
    inner = comparison.repeats_for(contenders)
    fittable = [site_table for site_table in site_tables if site_table.fewest >= FEWEST_TO_FIT]
    results = comparison.compare(fittable, np.ones(len(cohort.patients), bool), method, card.seed, inner, job)
    judged = [result for result in results if result.site_table.judgeable]
    luck = comparison.Luck(np.zeros(0), 1)
    p_value = 1.0
    best_auc = np.nan
    if judged:
        best_auc = accuracy.result_figures(judged[0])["auc"].value
        luck = comparison.shuffle(site_tables, judged[0].strength, method, card.seed, inner, job)
        p_value = luck.p_value(judged[0].strength)
    held = held_out.cross_validate(contenders, model, repeats or 1, job)
    of_new_batches = held_out.by_whole_batches(contenders, model, job) if judged else None
    chosen = next(each for each in site_tables if each.name == model.scorer.name)
    added = added_to_covariates(cohort, held) if judged else None
    findings = Findings(site_tables, chosen, len(judged), best_auc, p_value, held, of_new_batches, added)

    single_sites = [each for each in fittable if len(each.parts) == 1]
    of_diversity, diversity_figures = diversity(single_sites, card.seed, job)
    of_differences, difference_figures = differences(single_sites, job)
    taxa = importance.NOT_LISTED
    if findings.outcome is Outcome.SIGNAL:
        taxa = importance.importance_section(chosen, model.scorer, held.refits, directions(difference_figures), job)
    sections = [
        accuracy.comparison_section(model, site_tables, results, luck),
        accuracy.held_out_section(findings),
        taxa,
        of_diversity,
        of_differences,
    ]
    verdict = verdict_of(findings)
    figures: dict[str, Any] = {
        "verdict": verdict.finding,
        "sentence": verdict.sentence,
        **_figures_of(findings),
        "method": card.method,
        "site": chosen.name,
        "model": model.scorer.candidate,
        "repeats": repeats or 1,
        "permutations": len(luck.best),
        "comparison": [_printed(result, luck) for result in results],
        "taxa": importance.taxa_figures(taxa),
        "diversity": diversity_figures,
        "differential_abundance": difference_figures,
    }
    return Evidence(verdict, figures, sections)


def _figures_of(findings: Findings) -> dict[str, Any]:
    held = findings.held
    figures = {
        "reason": findings.outcome.value,
        "p_value": findings.p_value,
        **flattened(accuracy.figures_of(held)),
        "cases": int(held.labels.sum()),
        "controls": int((~held.labels).sum()),
        "too_few_cases": [each.name for each in findings.site_tables if not each.judgeable],
        "depth": {part.name: part.level.depth or None for part in findings.chosen.parts},
        "floor": {part.name: part.level.floor or None for part in findings.chosen.parts},
        "too_shallow": sum(len(part.shallow) for part in findings.chosen.parts),
        "batches": len(np.unique(held.batches)),
    }
    if findings.of_new_batches:
        figures |= flattened({"auc_new_batches": findings.of_new_batches.auc})
    if added := findings.added:
        figures |= flattened({"auc_covariates": added.alone, "auc_with_covariates": added.together})
        figures["covariates"] = [field.name for field in findings.chosen.cohort.covariates]
        figures["adds_to_covariates"] = added.adds and findings.outcome is Outcome.SIGNAL
        figures["p_value_added"] = added.p_value
    return figures


def _printed(result: comparison.SiteResult, luck: comparison.Luck) -> dict[str, Any]:
    return {
        "site": result.site_table.name,
        "model": result.candidate,
        "patients": len(result.labels),
        **flattened(accuracy.result_figures(result)),
        "p_value": luck.p_value(result.strength) if result.site_table.judgeable else None,
    }
