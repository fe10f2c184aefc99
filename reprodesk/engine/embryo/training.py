"""Training a model from a cohort."""

import datetime as dt
from typing import Any

from reprodesk.engine.embryo.anchored import AnchoredProblem
from reprodesk.engine.embryo.cohort import Cohort
from reprodesk.engine.embryo.examples import LEAST_RECORDED, Examples, examples_of
from reprodesk.engine.embryo.features import grades_an_embryo
from reprodesk.engine.embryo.fields import YES
from reprodesk.engine.embryo.model import DEFAULT_METHOD, EmbryoCard, Model
from reprodesk.engine.embryo.published_em import AS_PUBLISHED, Effort, fit_published_em
from reprodesk.engine.jobs import Job
from reprodesk.engine.language import tr


def train(
    cohort: Cohort, job: Job, method: str = DEFAULT_METHOD, seed: int = 0, mapping: dict[str, Any] | None = None
) -> Model:
    job.report(tr("Preparing the transfers"))
    return train_on(examples_of(cohort), cohort, job, method, seed, mapping)


def train_on(
    examples: Examples,
    cohort: Cohort,
    job: Job,
    method: str,
    seed: int,
    mapping: dict[str, Any] | None = None,
    effort: Effort = AS_PUBLISHED,
) -> Model:
    if method == "anchored":
        fit = AnchoredProblem(examples, job).fit()
    else:
        fit = fit_published_em(examples, method.removeprefix("em-"), seed, job, effort)
    transfers, stages = examples.transfers, examples.embryos["stage"].value_counts()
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
        euploid=int((examples.embryos["euploid"] == YES).sum()),
        stages=learned,
        unused={stage: _unrecorded(examples, stage) for stage in learned if len(learned) > 1},
    )
    return Model(card, fit, cohort.own_fields, mapping or {})


def _unrecorded(examples: Examples, stage: str) -> list[str]:
    counts = examples.embryos[examples.embryos["stage"] == stage].count()
    return [name for name, field in examples.fields.items() if grades_an_embryo(field) and not counts[name]]
