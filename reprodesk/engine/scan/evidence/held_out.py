"""Chances for women who took no part in the imputation, the tuning, the fitting or the choice of model."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.errors import Refusal, TooFewToCheck
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import column
from reprodesk.engine.scan.model.fit import NAMES, Fit
from reprodesk.engine.scan.model.methods import Method
from reprodesk.engine.scan.model.training import FOLDS, LEAST_OF_EACH, fit_on, folds_of, is_viable, women_by_outcome

ANSWER = "answer"
LABELS = NAMES | {ANSWER: tr("This model")}
LEAST_TO_CHECK = 15
_TESTED_TENTHS = (1, 4, 7)


@dataclass(frozen=True, eq=False)
class HeldOutRun:
    """How the training set is parted into women to learn from and women to test on."""

    training_set: Cohort
    cross_validated: bool
    repeats: int

    @classmethod
    def of(cls, training_set: Cohort, repeats: int | None) -> "HeldOutRun":
        """The paper's split, unless repeats are asked for or it would leave too few of one outcome to test on."""
        fewer = min(women_by_outcome(training_set))
        if fewer < LEAST_TO_CHECK:
            counts = {"least": LEAST_TO_CHECK, "fewer": fewer}
            raise TooFewToCheck(
                tr("A check needs {least} women with each outcome, and one has only {fewer}.", **counts)
            )
        return cls(training_set, repeats is not None or fewer * len(_TESTED_TENTHS) / 10 < LEAST_OF_EACH, repeats or 1)

    @property
    def name(self) -> str:
        if not self.cross_validated:
            return tr("70/30 split by woman")
        if self.repeats == 1:
            return tr("{folds}-fold cross-validation by woman", folds=FOLDS)
        return tr("{folds}-fold cross-validation by woman, repeated {repeats} times", folds=FOLDS, repeats=self.repeats)

    def tests(self, repeat: int, seed: int) -> list[Flags]:
        folds = folds_of(
            self.training_set, FOLDS if self.cross_validated else 10, np.random.default_rng([seed, 3, repeat])
        )
        return [folds == fold for fold in range(FOLDS)] if self.cross_validated else [np.isin(folds, _TESTED_TENTHS)]


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The chances of scans that the model which gave them had not seen."""

    rows: Ints  # among the scans that may be learned from
    viable: Flags
    patients: Ints
    gestation: Floats
    chances: dict[str, Floats]
    first_test: tuple[Fit, Ints] | None = None  # a model, and the rows that it was tested on


def held_out(run: HeldOutRun, repeat: int, methods: Mapping[str, Method], seed: int, job: Job) -> HeldOut:
    """Each method's chances are named by its key and then ANSWER or, if it has several, the learner."""
    training_set = run.training_set
    tests = run.tests(repeat, seed)
    parts = []
    first_test = None
    for fold, tested in enumerate(tests):
        chances: dict[str, Floats] = {}
        for number, (prefix, method) in enumerate(methods.items(), fold * len(methods)):
            step = job.step(tr("Checking on held-out women"), number, len(tests) * len(methods))
            try:
                fit = fit_on(training_set.part(~tested), method, seed, step)
            except Refusal as refusal:
                raise TooFewToCheck(
                    tr("With some women held out, no model could be trained. {refusal}", refusal=refusal)
                ) from refusal
            first_test = first_test or (fit, np.flatnonzero(tested))
            found = job.wait_for(partial(fit.chances, training_set.scans[tested]))
            chances |= {prefix + name: each for name, each in with_answer(fit, found).items()}
        parts.append(pd.DataFrame(chances, np.flatnonzero(tested)))
    table = pd.concat(parts).sort_index(kind="stable")
    rows = table.index.to_numpy()
    gestation = column(training_set.scans, "ga_lmp").to_numpy()
    by_name = {name: each.to_numpy() for name, each in table.items()}
    viable = is_viable(training_set)[rows]
    return HeldOut(rows, viable, training_set.patients[rows], gestation[rows], by_name, first_test)


def with_answer(fit: Fit, chances: dict[str, Floats]) -> dict[str, Floats]:
    return {ANSWER: chances[fit.choice], **(chances if len(chances) > 1 else {})}
