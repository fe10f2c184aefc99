"""Training a model from a cohort."""

import datetime as dt
from typing import Any

from reprodesk.engine.embryo.anchored import fit_anchored
from reprodesk.engine.embryo.cohort import Cohort
from reprodesk.engine.embryo.examples import LEAST_RECORDED, examples_of
from reprodesk.engine.embryo.model import DEFAULT_METHOD, EmbryoCard, Model
from reprodesk.engine.jobs import Job


def train(
    cohort: Cohort, job: Job, method: str = DEFAULT_METHOD, seed: int = 0, mapping: dict[str, Any] | None = None
) -> Model:
    job.report("Preparing the transfers")
    examples = examples_of(cohort)
    if method == "anchored":
        fit = fit_anchored(examples, job)
    else:
        from reprodesk.engine.embryo.published_em import fit_published_em  # its libraries take seconds to load

        fit = fit_published_em(examples, method.removeprefix("em-"), seed, job)
    transfers, stages = examples.transfers, examples.embryos["stage"].value_counts()
    pregnant = transfers.least > 0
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
        stages=sorted(stages.index[stages >= LEAST_RECORDED]),
    )
    return Model(card, fit, cohort.own_fields, mapping or {})
