"""Classifiers that are fitted again and again to the same rows, each with a weight from 0 (no) to 1 (yes)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.bounded import UNBOUNDED, Bounds
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.module import Learner
from reprodesk.engine.learners.trees import Trees, load_lightgbm

KINDS = {"logistic": tr("Logistic regression"), "forest": tr("Random forest"), "boosting": tr("Gradient boosting")}
_EDGE = 1e-9
_MOST_NEWTON_STEPS = 50


@dataclass(frozen=True)
class Classified:
    """One fit."""

    chances: Floats  # of the training rows
    penalty: float
    learner: Callable[[], Learner]  # converting trees is slow, and only the last is needed


class Classifier(Protocol):
    def fit(self, weights: Floats) -> Classified: ...


class Logistic:
    """scikit-learn's default ridge on standardised columns, by Newton's method from the last solution."""

    def __init__(self, design: Floats, directions: Floats | None = None) -> None:
        self._bounds = UNBOUNDED if directions is None else Bounds.by_direction(np.append(directions, 0))
        self._mean = design.mean(axis=0)
        spread = design.std(axis=0)
        self._scale = np.where(spread > 1e-12, spread, 1)
        self._inputs = np.column_stack([(design - self._mean) / self._scale, np.ones(len(design))])
        self._ridge = np.append(np.ones(design.shape[1]), _EDGE)
        self._solution = np.zeros(design.shape[1] + 1)

    def _loss(self, solution: Floats, weights: Floats) -> float:
        odds = self._inputs @ solution
        return float(np.logaddexp(0, odds).sum() - weights @ odds + self._ridge @ solution**2 / 2)

    def fit(self, weights: Floats) -> Classified:
        inputs = self._inputs
        solution = self._solution
        for _ in range(_MOST_NEWTON_STEPS):
            chances = expit(inputs @ solution)
            slope = inputs.T @ (weights - chances) - self._ridge * solution
            weighted = inputs * np.sqrt(chances * (1 - chances))[:, None]
            step = self._bounds.step(solution, slope, weighted.T @ weighted + np.diag(self._ridge))
            loss = self._loss(solution, weights)
            while self._loss(solution + step, weights) > loss and slope @ step > 1e-12:
                step = step / 2
            solution = self._bounds.clip(solution + step)
            if slope @ step < 1e-2:  # Newton's next step would be about the square of this
                break
        self._solution = solution
        slopes = solution[:-1] / self._scale
        learner = Linear(slopes, float(solution[-1] - self._mean @ slopes))
        return Classified(expit(inputs @ solution), float(self._ridge @ solution**2 / 2), lambda: learner)


class Constant:
    """For a module with no features."""

    def fit(self, weights: Floats) -> Classified:
        mean = float(np.clip(weights.mean(), _EDGE, 1 - _EDGE))
        return Classified(np.full(len(weights), mean), 0, lambda: Linear(np.zeros(0), float(logit(mean))))


class Ensemble:
    """A forest or boosted trees, by LightGBM, on rows that are binned once."""

    def __init__(self, design: Floats, settings: dict[str, Any], job: Job) -> None:
        self._inputs = design.astype(np.float32)
        self._job = job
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


def classifier_for(kind: str, design: Floats, seed: int, job: Job, directions: Floats | None = None) -> Classifier:
    """Where a column's direction is 1 the chance cannot fall as it rises, and where it is -1 it cannot rise."""
    if kind not in KINDS:
        raise ValueError(f"no classifier is called {kind!r}")
    if not design.shape[1]:
        return Constant()
    if kind == "logistic":
        return Logistic(design, directions)
    shared = {"seed": seed, "monotone_constraints": None if directions is None else directions.astype(int).tolist()}
    if kind == "boosting":  # the shape of scikit-learn's default, which the paper used
        boosting = {"objective": "cross_entropy", "max_depth": 3, "num_leaves": 8, "min_data_in_leaf": 20}
        # Refitted to its own guesses a hundred times, it ends up fitting noise unless its leaves are shrunk.
        return Ensemble(design, boosting | {"lambda_l2": 20, "learning_rate": 0.1} | shared, job)
    forest = {
        "boosting": "rf",
        "objective": "regression",  # on weights, squared error splits as Gini does
        "bagging_fraction": 0.632,
        "bagging_freq": 1,
        "feature_fraction_bynode": design.shape[1] ** -0.5,
        "num_leaves": 128,
        "min_data_in_leaf": 10,  # a leaf of one embryo would hand back that embryo's own fate
    }
    return Ensemble(design, forest | shared, job)
