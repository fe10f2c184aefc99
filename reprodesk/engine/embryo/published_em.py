"""The expectation-maximisation of Hernández-González et al. 2022, with the exact update of θ."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from reprodesk.engine.arrays import Floats
from reprodesk.engine.embryo.examples import Examples
from reprodesk.engine.embryo.fields import CYCLE, EMBRYO
from reprodesk.engine.embryo.likelihood import Transfers, posterior
from reprodesk.engine.embryo.model import Fit
from reprodesk.engine.embryo.terms import plain_term
from reprodesk.engine.jobs import Job
from reprodesk.engine.learners.encoding import Encoder
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.module import Learner, Module
from reprodesk.engine.learners.trees import Trees, load_lightgbm

RESTARTS = 10
STEPS = 100
_SETTLED = 1e-4  # the largest change in any weight at which a run stops early
_EDGE = 1e-9


@dataclass(frozen=True)
class Classified:
    """One M-step's classifier."""

    chances: Floats  # of the training rows
    penalty: float
    learner: Callable[[], Learner]  # converting trees is slow, and only the last is needed


class Classifier(Protocol):
    def fit(self, weights: Floats) -> Classified: ...


class Logistic:
    """scikit-learn's default ridge on standardised columns. Each row is a yes and a no, weighted."""

    def __init__(self, design: Floats) -> None:
        self._mean, spread = design.mean(axis=0), design.std(axis=0)
        self._scale = np.where(spread > 1e-12, spread, 1)
        self._standard = (design - self._mean) / self._scale
        self._twice = np.vstack([self._standard, self._standard])
        self._labels = np.repeat([1, 0], len(design))
        self._estimator = LogisticRegression(solver="newton-cholesky", tol=1e-8, warm_start=True)

    def fit(self, weights: Floats) -> Classified:
        self._estimator.fit(self._twice, self._labels, np.concatenate([weights, 1 - weights]))
        slopes, intercept = self._estimator.coef_[0].copy(), float(self._estimator.intercept_[0])
        learner = Linear(slopes / self._scale, intercept - float(self._mean @ (slopes / self._scale)))
        return Classified(expit(self._standard @ slopes + intercept), float(slopes @ slopes / 2), lambda: learner)


class Constant:
    """For a module with no features."""

    def fit(self, weights: Floats) -> Classified:
        mean = float(np.clip(weights.mean(), _EDGE, 1 - _EDGE))
        return Classified(np.full(len(weights), mean), 0, lambda: Linear(np.zeros(0), float(logit(mean))))


class Ensemble:
    def __init__(self, design: Floats, settings: dict[str, Any], job: Job) -> None:
        self._inputs, self._job = design.astype(np.float32), job
        self._settings = settings | {
            "deterministic": True,
            "force_col_wise": True,
            "num_threads": 1,
            "verbosity": -1,
            "feature_pre_filter": False,
            "max_bin": 63,
        }
        self._lightgbm = load_lightgbm()
        self._binned = self._lightgbm.Dataset(self._inputs, np.zeros(len(design)), params=self._settings).construct()

    def fit(self, weights: Floats) -> Classified:
        self._binned.set_label(weights)
        booster = self._lightgbm.Booster(self._settings, self._binned)
        for _ in range(100):
            self._job.check()
            booster.update()
        chances = np.asarray(booster.predict(self._inputs, num_threads=1))
        return Classified(chances, 0, lambda: Trees.from_lightgbm(booster.dump_model()))


def classifier_for(kind: str, design: Floats, seed: int, job: Job) -> Classifier:
    if not design.shape[1]:
        return Constant()
    if kind == "logistic":
        return Logistic(design)
    if kind == "boosting":  # the shape of scikit-learn's default, which the paper used
        boosting = {"objective": "cross_entropy", "max_depth": 3, "num_leaves": 8, "min_data_in_leaf": 1}
        return Ensemble(design, boosting | {"learning_rate": 0.1, "seed": seed}, job)
    forest = {
        "boosting": "rf",
        "objective": "regression",  # on weights, squared error splits as Gini does
        "bagging_fraction": 0.632,
        "bagging_freq": 1,
        "feature_fraction_bynode": design.shape[1] ** -0.5,
        "num_leaves": 128,
        "min_data_in_leaf": 10,  # a leaf of one embryo would hand back that embryo's own fate
    }
    return Ensemble(design, forest | {"seed": seed}, job)


@dataclass(frozen=True)
class Step:
    viability: Classified
    receptivity: Classified
    theta: float
    objective: float  # the log-likelihood, less the classifiers' penalties


def em_steps(transfers: Transfers, embryos: Classifier, cycles: Classifier, rng: np.random.Generator) -> Iterator[Step]:
    """One run from random weights, but for the cases that the outcome settles."""
    receptive = np.where(transfers.least > 0, 1, rng.random(len(transfers.sizes)))
    all_implanted = (transfers.least == transfers.sizes)[transfers.of_embryo]
    viable = np.where(all_implanted, 1, rng.random(len(all_implanted)))
    theta = float(np.clip(transfers.least.sum() / (receptive[transfers.of_embryo] @ viable), 0.05, 0.95))
    for _ in range(STEPS):
        viability, receptivity = embryos.fit(viable), cycles.fit(receptive)
        chances = (np.clip(each.chances, _EDGE, 1 - _EDGE) for each in (viability, receptivity))
        found = posterior(transfers, next(chances), next(chances), theta)
        yield Step(viability, receptivity, theta, found.log_likelihood - viability.penalty - receptivity.penalty)
        if max(np.abs(found.viable - viable).max(), np.abs(found.receptive - receptive).max()) < _SETTLED:
            return
        viable, receptive, theta = found.viable.clip(0, 1), found.receptive.clip(0, 1), found.best_theta


def fit_published_em(examples: Examples, kind: str, seed: int, job: Job) -> Fit:
    sides = [_side(examples, EMBRYO, examples.embryos, kind), _side(examples, CYCLE, examples.cycles, kind)]
    best: Step | None = None
    for restart, rng in enumerate(np.random.default_rng(seed).spawn(RESTARTS)):
        embryos, cycles = (classifier_for(kind, design, int(rng.integers(2**31)), job) for _, design, _ in sides)
        for number, step in enumerate(em_steps(examples.transfers, embryos, cycles, rng), 1):  # noqa: B007
            job.report(f"Training: start {restart + 1} of {RESTARTS}", (restart + number / STEPS) / RESTARTS)
        if best is None or step.objective > best.objective:
            best = step
    assert best
    modules = [
        Module(encoder, fitted.learner(), fill, _stand_in(encoder, everyone, kind))
        for (encoder, _, fill), fitted, everyone in zip(
            sides, (best.viability, best.receptivity), (examples.siblings, examples.cycles), strict=True
        )
    ]
    return Fit(modules[0], modules[1], best.theta)


def _side(examples: Examples, level: str, rows: pd.DataFrame, kind: str) -> tuple[Encoder, Floats, Floats]:
    terms = (plain_term(field, rows[field.name]) for field in examples.level(level))
    encoder = Encoder(tuple(term for term in terms if term))
    fill = _stand_in(encoder, rows, kind)
    return encoder, encoder.design(encoder.positions(rows), fill), fill


def _stand_in(encoder: Encoder, rows: pd.DataFrame, kind: str) -> Floats:
    return (encoder.average if kind == "logistic" else encoder.typical)(encoder.positions(rows))
