"""What the model leans on, over many embryos."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.features import grades_an_embryo
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.oocytes import is_embryo
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY, holds
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.ranking.explanation import shap_values
from reprodesk.engine.reports.evidence import Section
from reprodesk.engine.reports.standard_plots import shap_plots

_MOST_SHOWN = 400


def influence_section(record: Record, model: Model, steadiness: float) -> Section:
    rng = np.random.default_rng(0)
    sample = _sample(record, rng)
    assessment = Assessment(model, sample)
    # What the model makes of an embryo that it cannot order says nothing of what it leans on.
    ordered = assessment.comparable if assessment.comparable.any() else ~assessment.comparable
    rows = rng.permutation(np.flatnonzero(ordered))[:_MOST_SHOWN]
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


def _sample(record: Record, rng: np.random.Generator) -> Record:
    """Some retrievals with their candidates. In a table of transfers, an unknown embryo stands for each."""
    listed = np.unique(record.retrieval_of_embryo)
    if len(listed):
        sample = record.of_retrievals(rng.permutation(listed)[:_MOST_SHOWN])
        candidates = is_embryo(sample.embryos) & ~holds(sample.embryos, "arrested", YES)
        return replace(sample, embryos=sample.embryos[candidates].reset_index(drop=True))
    sample = record.of_transfers(rng.permutation(record.with_outcome)[:_MOST_SHOWN])
    unknown = sample.transfers[["cycle_id"]].assign(
        embryo_id=sample.transfers.index, **{IN_TRANSFER: sample.transfers[KEY]}
    )
    return sample.with_tables(sample.retrievals, unknown, sample.transfers)
