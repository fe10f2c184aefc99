"""What training learned, and the chances that it gives."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit, stdtrit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.imputation import DRAWS, Imputer
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.pooled_logistic import PooledLogistic
from reprodesk.engine.learners.trees import Trees
from reprodesk.engine.scan.model.variables import Layout
from reprodesk.engine.stats.intervals import Z

REGRESSION, TREES, AVERAGE = "Regression", "Boosted trees", "Average"  # as written in a model's file
NAMES = {REGRESSION: tr("Regression"), TREES: tr("Boosted trees"), AVERAGE: tr("Average")}


@dataclass(frozen=True, eq=False)
class Typical:
    """The training scans in summary. None of it is a woman's row."""

    prevalence: float
    rows: Floats  # the medians of groups of like scans, as measured columns
    weights: Floats
    covariance: Floats  # of a design's columns
    ranges: Floats  # the least and the greatest of each column of a design


@dataclass(frozen=True, eq=False)
class Fit:
    """What training learned: the imputer, the learners and the choice among them."""

    layout: Layout
    imputer: Imputer
    typical: Typical
    regression: PooledLogistic | None
    trees: Trees | None
    native_gaps: Flags  # the measured columns whose gaps the trees met often enough to have learned them
    choice: str  # REGRESSION, TREES or AVERAGE
    steepness: Floats  # of each length's descent to its criterion
    resampled: tuple[Trees, ...] = ()  # grown again on resamples of the women, for the trees' interval

    @property
    def learners(self) -> dict[str, Linear | Trees]:
        both = {REGRESSION: self.regression and self.regression.linear, TREES: self.trees}
        return {name: learner for name, learner in both.items() if learner}

    @property
    def shares(self) -> dict[str, float]:
        """Of each learner in the answer."""
        return {REGRESSION: 0.5, TREES: 0.5} if self.choice == AVERAGE else {self.choice: 1.0}

    def designs(self, learner: str, measured: Floats, draws: int = DRAWS) -> tuple[Ints, Floats]:
        """One row for each way of filling a scan's gaps, and the scan that it belongs to."""
        source, filled = self.imputer.complete(measured, self.native_gaps & (learner == TREES), draws)
        return source, self.layout.design(filled)

    def descents(self, scans: pd.DataFrame) -> Floats:
        """What each length adds to either learner's log-odds. See `descent`."""
        return self.layout.descents(scans) * self.steepness

    def chances_from(self, measured: Floats, offset: Floats) -> dict[str, Floats]:
        """Each learner's and, with two, their average. `offset` is the sum of each scan's descents."""
        found = {}
        for name, learner in self.learners.items():
            source, design = self.designs(name, measured)
            found[name] = mean_by_scan(expit(learner.output(design) + offset[source]), source)
        if len(found) > 1:
            found[AVERAGE] = (found[REGRESSION] + found[TREES]) / 2
        return found

    def chances(self, scans: pd.DataFrame) -> dict[str, Floats]:
        return self.chances_from(self.layout.measured(scans), self.descents(scans).sum(axis=1))

    def answers(self, scans: pd.DataFrame) -> dict[str, Floats]:
        """As `chances`, with three rows: the chance, and the ends of its 95% interval.

        The interval is for the doubt about both the model and the gaps. The average's ends are the average of the two
        learners', as if their errors always went the same way.
        """
        measured = self.layout.measured(scans)
        offset = self.descents(scans).sum(axis=1)
        found = {}
        for name, learner in self.learners.items():
            source, design = self.designs(name, measured)
            odds = learner.output(design) + offset[source]
            chance = mean_by_scan(expit(odds), source)
            middle = mean_by_scan(odds, source)
            from_gaps = Z**2 * mean_by_scan((odds - middle[source]) ** 2, source)
            reach = np.sqrt(self._squared_reach(name, measured, source, design) + from_gaps)
            low = np.minimum(expit(middle - reach), chance)
            found[name] = np.array([chance, low, np.maximum(expit(middle + reach), chance)])
        if len(found) > 1:
            found[AVERAGE] = (found[REGRESSION] + found[TREES]) / 2
        return found

    def _squared_reach(self, learner: str, measured: Floats, source: Ints, design: Floats) -> Floats:
        """In log-odds. Trees that were saved with no resamples borrow the regression's, and alone they have none."""
        if learner == TREES and self.resampled:
            first = design[np.diff(source, prepend=-1) > 0]
            variance = np.var([each.output(first) for each in self.resampled], axis=0, ddof=1)
            return stdtrit(len(self.resampled) - 1, 0.975) ** 2 * variance
        if self.regression is None:
            return np.full(len(measured), np.nan)
        if learner == TREES:
            source, design = self.designs(REGRESSION, measured)
        return Z**2 * mean_by_scan(self.regression.variance(design), source)


def mean_by_scan(values: Floats, source: Ints) -> Floats:
    return np.bincount(source, values) / np.bincount(source)
