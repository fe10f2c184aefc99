"""Training a model from a cohort."""

import datetime as dt
from typing import Any

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.cohort import Cohort
from reprodesk.engine.embryo.data.features import grades_an_embryo
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.model.anchored import AnchoredProblem
from reprodesk.engine.embryo.model.published_em import AS_PUBLISHED, Effort, fit_published_em
from reprodesk.engine.embryo.model.trained import DEFAULT_METHOD, EmbryoCard, Model
from reprodesk.engine.embryo.model.training_set import LEAST_RECORDED, TrainingSet, training_set_of


def train(
    cohort: Cohort, job: Job, method: str = DEFAULT_METHOD, seed: int = 0, mapping: dict[str, Any] | None = None
) -> Model:
    job.report(tr("Preparing the transfers"))
    return train_on(training_set_of(cohort), cohort, job, method, seed, mapping)


def train_on(
    training_set: TrainingSet,
    cohort: Cohort,
    job: Job,
    method: str,
    seed: int,
    mapping: dict[str, Any] | None = None,
    effort: Effort = AS_PUBLISHED,
) -> Model:
    if method == "anchored":
        fit = AnchoredProblem(training_set, job).fit()
    else:
        fit = fit_published_em(training_set, method.removeprefix("em-"), seed, job, effort)
    transfers, stages = training_set.transfers, training_set.embryos["stage"].value_counts()
    pregnant, learned = transfers.least > 0, sorted(stages.index[stages >= LEAST_RECORDED])
    card = EmbryoCard(
        method,
        seed,
        dt.date.today().isoformat(),
        cohort.fingerprint,
        cohort.simulated,
        transfers=len(transfers.sizes),
        embryos=int(transfers.sizes.sum()),
        pregnancies=int(pregnant.sum()),
        counted_multiples=int((pregnant & (transfers.sizes > 1) & (transfers.least == transfers.most)).sum()),
        euploid=int((training_set.embryos["euploid"] == YES).sum()),
        stages=learned,
        unused={stage: _unrecorded(training_set, stage) for stage in learned if len(learned) > 1},
    )
    return Model(card, fit, cohort.own_fields, mapping or {})


def _unrecorded(training_set: TrainingSet, stage: str) -> list[str]:
    counts = training_set.embryos[training_set.embryos["stage"] == stage].count()
    return [name for name, field in training_set.fields.items() if grades_an_embryo(field) and not counts[name]]
