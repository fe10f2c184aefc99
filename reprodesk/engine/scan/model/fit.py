"""What training learned, and the chances that it gives."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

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
    layout: Layout
    imputer: Imputer
    typical: Typical
    regression: PooledLogistic | None
    trees: Trees | None
    native_gaps: Flags  # the measured columns whose gaps the trees met often enough to have learned them
    choice: str  # REGRESSION, TREES or AVERAGE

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

    def chances_from(self, measured: Floats) -> dict[str, Floats]:
        """Each learner's and, with two, their average."""
        found = {}
        for name, learner in self.learners.items():
            source, design = self.designs(name, measured)
            found[name] = mean_by_scan(learner.probability(design), source)
        if len(found) > 1:
            found[AVERAGE] = (found[REGRESSION] + found[TREES]) / 2
        return found

    def chances(self, scans: pd.DataFrame) -> dict[str, Floats]:
        return self.chances_from(self.layout.measured(scans))

    def regression_interval(self, scans: pd.DataFrame) -> tuple[Floats, Floats]:
        """95%, for the doubt about both the coefficients and the gaps."""
        assert self.regression
        source, design = self.designs(REGRESSION, self.layout.measured(scans))
        odds = self.regression.linear.output(design)
        middle = mean_by_scan(odds, source)
        reach = Z * np.sqrt(mean_by_scan(self.regression.variance(design) + (odds - middle[source]) ** 2, source))
        return expit(middle - reach), expit(middle + reach)


def mean_by_scan(values: Floats, source: Ints) -> Floats:
    return np.bincount(source, values) / np.bincount(source)
