"""The expectation-maximisation of Hernández-González et al. 2022, with the exact update of θ."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.features import CYCLE
from reprodesk.engine.embryo.data.fields import EMBRYO
from reprodesk.engine.embryo.model.gaps import PLAIN, Conventions
from reprodesk.engine.embryo.model.grade_order import directions
from reprodesk.engine.embryo.model.likelihood import Transfers, posterior
from reprodesk.engine.embryo.model.terms import ordered_term, plain_term, shared_values
from reprodesk.engine.embryo.model.trained import Fit
from reprodesk.engine.embryo.model.training_set import TrainingSet
from reprodesk.engine.learners.encoding import Encoder
from reprodesk.engine.learners.module import Module
from reprodesk.engine.learners.soft_labels import Classified, Classifier, classifier_for


class Effort(NamedTuple):
    """How many times the EM starts afresh, and the most steps that it takes each time."""

    restarts: int
    steps: int


AS_PUBLISHED = Effort(restarts=10, steps=100)
SETTLED = 1e-4  # the largest change in any weight at which a run stops early
_EDGE = 1e-9


@dataclass(frozen=True)
class Step:
    """The model after one step of the EM."""

    viability: Classified
    receptivity: Classified
    theta: float
    objective: float  # the log-likelihood, less the classifiers' penalties


def em_steps(
    transfers: Transfers, embryos: Classifier, cycles: Classifier, rng: np.random.Generator, passed_over: int = 0
) -> Iterator[Step]:
    """One run from random weights, but for the cases that the outcome settles.

    The embryos' classifier has the transferred ones first. Those `passed_over` take its own guess as their weight.
    """
    receptive = np.where(transfers.least > 0, 1, rng.random(len(transfers.sizes)))
    sent = len(transfers.of_embryo)
    viable = rng.random(sent + passed_over)
    viable[:sent][transfers.known_fates == 1] = 1
    theta = float(np.clip(transfers.least.sum() / (receptive[transfers.of_embryo] @ viable[:sent]), 0.05, 0.95))
    while True:
        viability, receptivity = embryos.fit(viable), cycles.fit(receptive)
        guess, of_cycles = (np.clip(each.chances, _EDGE, 1 - _EDGE) for each in (viability, receptivity))
        found = posterior(transfers, guess[:sent], of_cycles, theta)
        yield Step(viability, receptivity, theta, found.log_likelihood - viability.penalty - receptivity.penalty)
        guess[:sent] = found.viable.clip(0, 1)
        if max(np.abs(guess - viable).max(), np.abs(found.receptive - receptive).max()) < SETTLED:
            return
        viable, receptive, theta = guess, found.receptive.clip(0, 1), found.best_theta


def fit_published_em(
    training_set: TrainingSet, kind: str, seed: int, job: Job, effort: Effort = AS_PUBLISHED, for_ranking: bool = True
) -> Fit:
    """A model `for_ranking` is held to the order of the grades. The paper's was not."""
    conventions = Conventions.for_ranking(training_set.embryos) if for_ranking else PLAIN
    sides = [
        plain_design(training_set.side(EMBRYO), training_set.siblings, kind, conventions),
        plain_design(training_set.side(CYCLE), training_set.cycles, kind, conventions),
    ]
    best: Step | None = None
    for restart, rng in enumerate(np.random.default_rng(seed).spawn(effort.restarts)):
        embryos, cycles = (
            classifier_for(kind, design, int(rng.integers(2**31)), job, directions(encoder) if for_ranking else None)
            for encoder, design, _ in sides
        )
        steps = em_steps(
            training_set.transfers, embryos, cycles, rng, len(training_set.siblings) - len(training_set.embryos)
        )
        for number, step in enumerate(islice(steps, effort.steps), 1):  # noqa: B007
            done = (restart + number / effort.steps) / effort.restarts
            job.report(
                tr("Training: start {restart} of {restarts}", restart=restart + 1, restarts=effort.restarts), done
            )
        if best is None or step.objective > best.objective:
            best = step
    assert best
    viability, receptivity = (
        Module(encoder, fitted.learner(), fill, fill)
        for (encoder, _, fill), fitted in zip(sides, (best.viability, best.receptivity), strict=True)
    )
    return Fit(viability, receptivity, best.theta, conventions=conventions)


def plain_design(
    fields: Iterable[Field], rows: pd.DataFrame, kind: str, conventions: Conventions = PLAIN
) -> tuple[Encoder, Floats, Floats]:
    """The encoder, the columns, and what stood in for gaps."""
    term_for = ordered_term if conventions.keeps_grade_order else plain_term
    terms = (term_for(field, shared_values(field, rows)) for field in fields)
    encoder = Encoder(tuple(term for term in terms if term))
    fill = _stand_in(encoder, rows, kind)
    return encoder, conventions.design(encoder, rows, fill), fill


def _stand_in(encoder: Encoder, rows: pd.DataFrame, kind: str) -> Floats:
    return (encoder.average if kind == "logistic" else encoder.typical)(encoder.positions(rows))
