"""LightGBM with gaps left in, stopped early, and tuned by TPE on folds that the caller makes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import logit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.trees import Trees, load_lightgbm

_MOST_TREES = 600
_PATIENCE = 25
_RANDOM_TRIALS = 6
_FIXED = {
    "objective": "binary",
    "min_data_in_leaf": 10,
    "bagging_freq": 1,
    "max_bin": 63,
    "feature_pre_filter": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,  # the tables are small, and sums must not depend on the machine
    "verbosity": -1,
}
# The least, the most and the first value tried. All are searched on a log scale.
_SPACE: dict[str, tuple[float, float, float]] = {
    "learning_rate": (0.02, 0.2, 0.06),
    "num_leaves": (3, 32, 5),
    "min_sum_hessian_in_leaf": (0.3, 15.0, 2.0),
    "lambda_l2": (0.1, 50.0, 5.0),
    "feature_fraction_bynode": (0.4, 1.0, 0.7),  # not by tree, which could keep a pair from ever meeting
    "bagging_fraction": (0.5, 1.0, 0.8),
}


@dataclass(frozen=True)
class Search:
    """How hard the tuning tries."""

    trials: int = 18
    pruned: bool = True  # a trial stops at the first fold that leaves it behind most earlier ones


@dataclass(frozen=True)
class Settings:
    """What the tuning chose."""

    parameters: dict[str, Any]
    trees: int

    @property
    def tuned(self) -> dict[str, float]:
        """By LightGBM's names."""
        return {name: self.parameters[name] for name in _SPACE} | {"num_iterations": self.trees}


def tune(
    design: Floats,
    positive: Flags,
    folds: Ints,
    seed: int,
    search: Search,
    job: Job,
    offset: Floats | None = None,
    falling: Flags | None = None,
) -> Settings:
    """For `offset`, see `boost`. The chance will never rise with a column that is `falling`."""
    import optuna  # slow to load

    lightgbm = load_lightgbm()
    fixed = _FIXED | {"seed": seed % 2**31}
    if falling is not None and falling.any():
        fixed["monotone_constraints"] = [-int(each) for each in falling]
    pairs = []
    for fold in np.unique(folds):
        held_out = folds == fold
        starts = _level(positive[~held_out]) + (np.zeros(len(folds)) if offset is None else offset)
        training_set = _dataset(design[~held_out], positive[~held_out], fixed, init_score=starts[~held_out])
        held = _dataset(
            design[held_out], positive[held_out], fixed, init_score=starts[held_out], reference=training_set
        )
        pairs.append((training_set, held))
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=seed % 2**32)
    study = optuna.create_study(sampler=sampler, pruner=optuna.pruners.MedianPruner(n_startup_trials=3))
    study.enqueue_trial({name: first for name, (_, _, first) in _SPACE.items()})
    for number in range(search.trials):
        job.report(
            tr("Tuning the trees: trial {trial} of {trials}", trial=number + 1, trials=search.trials),
            number / search.trials,
        )
        trial = study.ask()
        losses = []
        sizes = []
        parameters = fixed | _suggested(trial)
        for training_set, held in pairs:
            stops = [lightgbm.early_stopping(_PATIENCE, verbose=False), lambda _: job.check()]
            booster = lightgbm.train(
                parameters, training_set, _MOST_TREES, [held], callbacks=stops, keep_training_booster=True
            )
            losses.append(booster.best_score["valid_0"]["binary_logloss"])
            sizes.append(booster.best_iteration)
            # The pruner compares a trial's best report, so each must be lower than the last.
            trial.report(float(np.mean(losses)) - len(losses), len(losses))
            if search.pruned and len(losses) < len(pairs) and trial.should_prune():
                study.tell(trial, state=optuna.trial.TrialState.PRUNED)
                break
        else:
            trial.set_user_attr("trees", max(1, round(float(np.median(sizes)))))
            study.tell(trial, float(np.mean(losses)))
    return Settings(fixed | _for_lightgbm(study.best_params), study.best_trial.user_attrs["trees"])


def _suggested(trial: Any) -> dict[str, float]:
    """Even the leaves are searched as fractions: whole numbers tie, and optuna orders ties as the processor does."""
    return _for_lightgbm({name: trial.suggest_float(name, *_SPACE[name][:2], log=True) for name in _SPACE})


def _for_lightgbm(searched: dict[str, float]) -> dict[str, float]:
    return searched | {"num_leaves": round(searched["num_leaves"])}


def _dataset(design: Floats, positive: Flags, parameters: dict[str, Any], **more: Any) -> Any:
    return load_lightgbm().Dataset(design.astype(np.float32), positive.astype(float), params=parameters, **more)


def _level(positive: Flags, weights: Floats | None = None) -> float:
    """The log-odds that boosting starts from."""
    return float(logit(np.clip(np.average(positive, weights=weights), 1e-6, 1 - 1e-6)))


def boost(
    design: Floats,
    positive: Flags,
    settings: Settings,
    job: Job,
    weights: Floats | None = None,
    offset: Floats | None = None,
) -> Trees:
    """`offset` is a part of each row's log-odds that is given, and that the caller adds to the trees'."""
    level = _level(positive, weights)
    starts = level + (np.zeros(len(design)) if offset is None else offset)
    training_set = _dataset(design, positive, settings.parameters, weight=weights, init_score=starts)
    booster = load_lightgbm().train(
        settings.parameters, training_set, settings.trees, callbacks=[lambda _: job.check()]
    )
    trees = Trees.from_lightgbm(booster.dump_model())
    trees.value[0] += level
    return trees
