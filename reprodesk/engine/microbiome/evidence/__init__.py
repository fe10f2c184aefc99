"""Does the microbiome tell cases from controls? The verdict, and the evidence beneath it."""

from typing import Any

import numpy as np

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.data.sites import FEWEST_TO_FIT, site_tables_of
from reprodesk.engine.microbiome.evidence import accuracy, held_out
from reprodesk.engine.microbiome.evidence.importance import importance_section, taxa_figures
from reprodesk.engine.microbiome.evidence.verdict import verdict_of
from reprodesk.engine.microbiome.model import comparison
from reprodesk.engine.microbiome.model.methods import METHODS
from reprodesk.engine.microbiome.model.trained import SIGNAL, Model
from reprodesk.engine.reports.evidence import Evidence
from reprodesk.engine.stats.intervals import flattened


def check(cohort: Cohort, model: Model, job: Job, repeats: int | None = None) -> Evidence:
    """`repeats` is of the outer folds. The comparison is the very one that chose the model."""
    card = model.card
    lead = model.scorers[0]
    method = METHODS[card.method]
    site_tables = site_tables_of(cohort)
    contenders = comparison.contenders(site_tables)
    inner = comparison.repeats_for(contenders)
    fittable = [site_table for site_table in site_tables if site_table.fewest >= FEWEST_TO_FIT]
    results = comparison.compare(fittable, np.ones(len(cohort.patients), bool), method, card.seed, inner, job)
    judged = [result for result in results if result.site_table.judgeable]
    luck = comparison.Luck(np.zeros(0), 1)
    p_value = 1.0
    if judged:
        luck = comparison.shuffle(site_tables, judged[0].strength, method, card.seed, inner, job)
        p_value = luck.p_value(judged[0].strength)
    held = held_out.cross_validate(contenders, model, repeats or 1, job)
    estimates = accuracy.figures_of(held)
    verdict = verdict_of(model, site_tables, held.labels, len(judged), estimates["auc"], p_value)
    site_table = next(each for each in site_tables if each.name == lead.name)
    importance = importance_section(site_table, lead, held.refits, verdict.finding == SIGNAL, job)
    sections = [
        accuracy.comparison_section(model, site_tables, results, luck),
        accuracy.held_out_section(held, estimates),
        importance,
    ]
    figures: dict[str, Any] = {
        "verdict": verdict.finding,
        "sentence": verdict.sentence,
        "p_value": p_value,
        **flattened(estimates),
        "method": card.method,
        "site": lead.name,
        "model": lead.candidate,
        "cases": int(held.labels.sum()),
        "controls": int((~held.labels).sum()),
        "repeats": repeats or 1,
        "permutations": len(luck.best),
        "too_few_cases": [each.name for each in site_tables if not each.judgeable],
        "comparison": [_printed(result, luck) for result in results],
        "taxa": taxa_figures(importance),
    }
    return Evidence(verdict, figures, sections)


def _printed(result: comparison.SiteResult, luck: comparison.Luck) -> dict[str, Any]:
    return {
        "site": result.site_table.name,
        "model": result.candidate,
        "patients": len(result.labels),
        **flattened(accuracy.result_figures(result)),
        "p_value": luck.p_value(result.strength) if result.site_table.judgeable else None,
    }
