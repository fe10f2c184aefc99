"""Training a model from a record."""

import datetime as dt
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.fingerprints import ALSO
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import grades_an_embryo, with_derived
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.data.outcomes import LADDER
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.anchored import AnchoredProblem
from reprodesk.engine.embryo.model.births import chance_of_surviving, fingerprint_of_births, fit_births
from reprodesk.engine.embryo.model.kinds import kinds_among
from reprodesk.engine.embryo.model.published_em import AS_PUBLISHED, Effort, fit_published_em
from reprodesk.engine.embryo.model.trained import DEFAULT_METHOD, EmbryoCard, Model
from reprodesk.engine.embryo.model.training_set import (
    LEAST_RECORDED,
    TrainingSet,
    fingerprints_of_training_set,
    training_set_of,
)
from reprodesk.engine.embryo.model.yields.counting import are_usable
from reprodesk.engine.embryo.model.yields.fitting import fit_yields
from reprodesk.engine.embryo.model.yields.retrievals import fingerprint_of, teaching_retrievals


def train(
    record: Record, job: Job, method: str = DEFAULT_METHOD, seed: int = 0, mapping: dict[str, Any] | None = None
) -> Model:
    job.report(tr("Preparing the transfers"))
    training_set = training_set_of(record)
    model = train_on(training_set, record, job, method, seed, mapping, fingerprint=learned_from(record))
    return replace(
        model,
        yields=fit_yields(teaching_retrievals(record)),
        births=fit_births(record, job),
        usable_embryo=_usable_embryo(model, record, training_set),
        survival=chance_of_surviving(record),
    )


def learned_from(record: Record) -> str:
    """The fingerprints of what teaches a model: transfers and biopsies, retrievals, and births."""
    parts = (
        *fingerprints_of_training_set(record),
        fingerprint_of(teaching_retrievals(record)),
        fingerprint_of_births(record),
    )
    return ALSO.join(filter(None, parts))


def _usable_embryo(model: Model, record: Record, training_set: TrainingSet) -> Floats:
    """Of those transferred, frozen or biopsied, whatever the result."""
    rows = np.flatnonzero(are_usable(record.embryos))
    usable = with_derived(record.embryo_rows(rows)) if len(rows) else training_set.embryos
    module = model.fit.viability
    return model.fit.conventions.design(module.encoder, usable, module.training_fill).mean(axis=0)


def train_on(
    training_set: TrainingSet,
    record: Record,
    job: Job,
    method: str,
    seed: int,
    mapping: dict[str, Any] | None = None,
    effort: Effort = AS_PUBLISHED,
    fingerprint: str = "",
    for_ranking: bool = True,
) -> Model:
    if method == "anchored":
        fit = AnchoredProblem(training_set, job).fit()
    else:
        fit = fit_published_em(training_set, method.removeprefix("em-"), seed, job, effort, for_ranking)
    transfers = training_set.transfers
    pregnant = transfers.least > 0
    stages = training_set.embryos["stage"].value_counts()
    learned = sorted(stages.index[stages >= LEAST_RECORDED])
    card = EmbryoCard(
        method,
        seed,
        dt.date.today().isoformat(),
        fingerprint,
        record.simulated,
        transfers=len(transfers.sizes),
        embryos=int(transfers.sizes.sum()),
        pregnancies=int(pregnant.sum()),
        counted_multiples=int((pregnant & (transfers.sizes > 1) & (transfers.least == transfers.most)).sum()),
        euploid=int((training_set.embryos["euploid"] == YES).sum()),
        stages=learned,
        unused={stage: _unrecorded(training_set, stage) for stage in learned if len(learned) > 1},
        rung=LADDER[record.rung].name,
        kinds=kinds_among(training_set.embryos),
        oldest_woman=max(_ages(training_set.cycles["own_age"]), default=None),
    )
    if fit.ploidy:
        card = replace(card, biopsies=len(training_set.biopsies), biopsy_ages=_ages(training_set.biopsies["age"]))
    return Model(card, fit, record.own_fields, mapping or {})


def _ages(ages: pd.Series) -> list[float]:
    """Roughly the least and the greatest, so that neither is one patient's."""
    return [float(round(age)) for age in ages.quantile([0.01, 0.99])] if ages.count() else []


def _unrecorded(training_set: TrainingSet, stage: str) -> list[str]:
    counts = training_set.embryos[training_set.embryos["stage"] == stage].count()
    return [name for name, field in training_set.fields.items() if grades_an_embryo(field) and not counts[name]]
