"""What stands between an embryo's implanting and a baby, and before that, its surviving the warming."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Arrays, Flags, Floats, Ints, or_else
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fates import frozen_transfers
from reprodesk.engine.embryo.data.fields import LOST_AT_WARMING, YES
from reprodesk.engine.embryo.data.outcomes import BIRTH, HCG, HEARTBEAT, SAC
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import holds, numbers_of
from reprodesk.engine.embryo.model.gaps import USUAL_DONOR_AGE
from reprodesk.engine.embryo.model.training_set import transfer_rows
from reprodesk.engine.learners.bernoulli import Bernoulli
from reprodesk.engine.learners.shrinkage import Component, fit_shrunk

LEAST_FOLLOWED = 30  # pregnancies whose end is known
_LEAST_SHARE_FOLLOWED = 0.8
# Of clinical pregnancies with own eggs in the UK register, the share that ended in a birth, by age.
_CARRIED = {30: 0.85, 33: 0.84, 36: 0.80, 38.5: 0.75, 41: 0.67, 43.5: 0.53, 47: 0.35}
_USUAL_AGE = 35.0
_LEVEL_FROM = {HCG: -0.8, SAC: 0.0, HEARTBEAT: 0.6}  # in log-odds, beside that from a sac
# For: the level; how much of the register's fall with age holds here; being euploid; and the fall for a euploid
# embryo, which is the smaller since most losses with age are aneuploid.
_PRIOR_MEAN = np.array([logit(0.85), 1, 0.1, -0.6])
_PRIOR_WIDTH = np.array([0.5, 0.25, 0.35, 0.4])
USUALLY_SURVIVING = 0.95  # of vitrified blastocysts, as published
_WORTH_OF_THAT = 40  # in the lab's own warmings


class Pregnancies(NamedTuple):
    """Those that teach: single, due, and followed to their end."""

    design: Floats
    born: Flags
    weights: Floats
    transfers: Ints  # their rows in the record

    def only(self, rows: Flags) -> "Pregnancies":
        return Pregnancies(self.design[rows], self.born[rows], self.weights[rows], self.transfers[rows])


@dataclass(frozen=True, eq=False)
class Births:
    """The chance that an embryo which has implanted is born, by the age of the egg and by whether it is euploid."""

    coefficients: Floats
    covariance: Floats
    followed: int

    def chance(self, rows: pd.DataFrame) -> Floats:
        return expit(columns_of(rows) @ self.coefficients)

    def to_arrays(self) -> Arrays:
        return {name: np.asarray(value) for name, value in vars(self).items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Births":
        return cls(arrays["coefficients"], arrays["covariance"], int(arrays["followed"]))


def columns_of(rows: pd.DataFrame) -> Floats:
    """Of rows with their derived columns."""
    age = or_else(numbers_of(rows, "age"), np.where(holds(rows, "donated", YES), USUAL_DONOR_AGE, _USUAL_AGE))
    curve = logit(np.array(list(_CARRIED.values())))
    fall = np.interp(age, list(_CARRIED), curve - curve[0])
    euploid = holds(rows, "euploid", YES)
    return np.column_stack([np.ones(len(rows)), fall, euploid, fall * euploid])


def pregnancies_of(record: Record) -> Pregnancies | None:
    """None if the lab does not follow enough of them to a birth, or if births are all that it records."""
    outcomes = record.outcomes
    results = record.results
    single = record.done & results["success"].to_numpy() & ~(results["count"] > 1).to_numpy() & ~outcomes.contradictory
    due = single & record.has_had_time_for_a_birth
    followed = due & outcomes.known(BIRTH)
    born = outcomes.reached[:, BIRTH] == 1
    enough = followed.sum() >= max(LEAST_FOLLOWED, _LEAST_SHARE_FOLLOWED * due.sum())
    if record.rung == BIRTH or not enough or not born[followed].any():
        return None
    if born[followed].all() and not followed[due].all():  # then a blank may be how the lab writes a loss
        return None
    # An early loss is always heard of, and a birth may not be. So those that were followed beyond a heartbeat
    # stand for those that were not.
    beyond = outcomes.reached[:, HEARTBEAT] != 0
    weights = np.where(beyond, (due & beyond).sum() / (followed & beyond).sum(), 1.0)
    rows = np.flatnonzero(followed)
    return Pregnancies(columns_of(transfer_rows(record, rows)), born[rows], weights[rows], rows)


def fit_births(record: Record, job: Job) -> Births | None:
    pregnancies = pregnancies_of(record)
    return None if pregnancies is None else births_among(pregnancies, record.rung, job)


def births_among(pregnancies: Pregnancies, rung: int, job: Job) -> Births:
    """`rung` is the outcome that made each a pregnancy."""
    design, born, weights, _ = pregnancies
    mean = _PRIOR_MEAN.copy()
    mean[0] += _LEVEL_FROM[rung]
    likelihood = Bernoulli(design, born, weights / weights.mean())
    fitted = fit_shrunk(likelihood, mean, [Component(np.diag(_PRIOR_WIDTH), 1)], job)
    return Births(fitted.estimate, fitted.covariance, len(born))


def warmings_of(record: Record) -> tuple[int, int]:
    """How many embryos survived, and how many were warmed. Nothing is known in a lab that records no loss.

    They are taken from the counts on a retrieval's transfers, or else from its rows of embryos.
    """
    warmed = numbers_of(record.transfers, "embryos_warmed")
    survived = numbers_of(record.transfers, "embryos_survived")
    counted = (warmed > 0) & (survived <= warmed)
    has_counts = np.bincount(record.retrieval_of_transfer, counted, len(record.retrievals)) > 0
    survived_in_rows, lost_in_rows = _warmings_in_rows(record, ~has_counts)
    survivors = int(survived[counted].sum()) + survived_in_rows
    lost = int((warmed - survived)[counted].sum()) + lost_in_rows
    return (survivors, survivors + lost) if lost else (0, 0)


def _warmings_in_rows(record: Record, retrievals: Flags) -> tuple[int, int]:
    """How many of those retrievals' embryos survived, and how many were lost. One without the other tells nothing."""
    lost = holds(record.embryos, "status", LOST_AT_WARMING) & retrievals[record.retrieval_of_embryo]
    frozen = frozen_transfers(record) & record.done & retrievals[record.retrieval_of_transfer]
    if not (lost.any() and frozen.any()):
        return 0, 0
    return int(numbers_of(record.transfers, "n_transferred")[frozen].sum()), int(lost.sum())


def chance_of_surviving(record: Record) -> float:
    survived, warmed = warmings_of(record)
    return (survived + USUALLY_SURVIVING * _WORTH_OF_THAT) / (warmed + _WORTH_OF_THAT)


def fingerprint_of_births(record: Record) -> str:
    """Empty if the record teaches none. Warmings are left out, or every morning's work would date the model."""
    if (pregnancies := pregnancies_of(record)) is None:
        return ""
    rows = np.column_stack([pregnancies.design, pregnancies.born, pregnancies.weights])
    return hashlib.sha256(rows[np.lexsort(rows.T)].tobytes()).hexdigest()
