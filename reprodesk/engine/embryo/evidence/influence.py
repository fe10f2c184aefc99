"""What the model leans on, over many embryos."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.cohort import Cohort
from reprodesk.engine.embryo.data.features import grades_an_embryo
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.explanation import shap_values
from reprodesk.engine.reports.evidence import Section
from reprodesk.engine.reports.standard_plots import shap_plots

_MOST_SHOWN = 400


def influence_section(cohort: Cohort, model: Model, steadiness: float) -> Section:
    rng = np.random.default_rng(0)
    listed = np.unique(cohort.cycle_of_embryo)
    sample = cohort.part(rng.permutation(listed if len(listed) else cohort.taught)[:_MOST_SHOWN])
    if sample.embryos.empty:  # a table of transfers: an embryo of which nothing is known stands for each
        shared = sample.cycles.filter(["cycle_id", "day", "technique"])
        sample = replace(
            sample, embryos=shared.drop_duplicates("cycle_id").assign(embryo_id="1").reset_index(drop=True)
        )
    assessment = Assessment(model, sample)
    rows = rng.permutation(len(assessment.rows))[:_MOST_SHOWN]
    shap = pd.DataFrame(shap_values(assessment, rows)[1])
    values = assessment.rows.iloc[rows].reindex(columns=shap.columns).reset_index(drop=True)
    weights = shap.abs().mean().sort_values(ascending=False, kind="stable")
    ranking = [assessment.fields[name] for name in weights.index if grades_an_embryo(assessment.fields[name])]
    labels = joined("; ", (field.label for field in ranking[:3]))
    sentences = [tr("Of an embryo's grades, the order rests most on: {labels}.", labels=labels)] if ranking else []
    if not math.isnan(steadiness):
        sentences.append(
            tr(
                "Refitted without a fifth of the patients, the model keeps its first choice {kept:.0%} of the time.",
                kept=steadiness,
            )
        )
    sentences.append(tr("These SHAP values describe the model, and not what causes implantation."))
    return Section(tr("What it leans on"), joined(" ", sentences), shap_plots(shap, values, assessment.fields))
