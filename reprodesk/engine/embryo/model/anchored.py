"""The anchored model: the exact likelihood, maximised under a prior centred on known embryology."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.features import CYCLE, EUPLOID
from reprodesk.engine.embryo.data.fields import EMBRYO
from reprodesk.engine.embryo.model import priors
from reprodesk.engine.embryo.model.gaps import Conventions
from reprodesk.engine.embryo.model.grade_order import directions
from reprodesk.engine.embryo.model.likelihood import Posterior, Transfers, posterior
from reprodesk.engine.embryo.model.terms import flexible_term, shared_values
from reprodesk.engine.embryo.model.trained import Fit, Uncertainty
from reprodesk.engine.embryo.model.training_set import TrainingSet
from reprodesk.engine.learners.bounded import Bounds
from reprodesk.engine.learners.encoding import Encoder
from reprodesk.engine.learners.linear import Linear
from reprodesk.engine.learners.module import Module
from reprodesk.engine.learners.shrinkage import Component, Shrunk, fit_shrunk
from reprodesk.engine.stats.intervals import Estimate

# Prior widths, in log-odds for a step of about one standard deviation. The data stretches or narrows them.
# An embryo's are the narrower, because noise there reorders embryos, while noise in a cycle's averages out.
_WIDTHS = {EMBRYO: 0.055, CYCLE: 0.09}
_OVERALL_WIDTH = 0.3  # how much more, or less, all the known effects matter in this lab
_EUPLOID_WIDTH = 0.6
_LEAST_SHARE = 0.05  # of a sure effect's prior size, so that two grades never tie
_TRANSFERS_A_BATCH = 5000
_THETAS = np.array([0.05, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.999])


@dataclass(frozen=True, eq=False)
class TransferLikelihood:
    """Parameters are the viability coefficients, the receptivity coefficients, then the log-odds of θ."""

    transfers: Transfers
    counted: Flags
    embryos: Floats
    cycles: Floats
    job: Job

    def _chances(self, parameters: Floats) -> tuple[Floats, Floats, float]:
        split = self.embryos.shape[1]
        viability, receptivity = self.embryos @ parameters[:split], self.cycles @ parameters[split:-1]
        return expit(viability), expit(receptivity), float(expit(parameters[-1]))

    def value(self, parameters: Floats) -> float:
        return posterior(self.transfers, *self._chances(parameters)).log_likelihood

    def _scores(self, transfers: Transfers, parameters: Floats) -> tuple[Floats, Posterior]:
        """Each transfer's gradient: posterior minus prior, times the features."""
        viability, receptivity, theta = self._chances(parameters)
        found = posterior(transfers, viability, receptivity, theta)
        parts = (
            np.add.reduceat(self.embryos * (found.viable - viability)[:, None], transfers.starts),
            self.cycles * (found.receptive - receptivity)[:, None],
            np.add.reduceat(found.implanted - theta * found.viable_and_receptive, transfers.starts),
        )
        return np.column_stack(parts), found

    def gradient_and_information(self, parameters: Floats) -> tuple[Floats, Floats]:
        gradient, information = np.zeros(len(parameters)), np.zeros((len(parameters), len(parameters)))
        for size_rows, _ in self.transfers.by_size:
            for start in range(0, len(size_rows), _TRANSFERS_A_BATCH):
                self.job.check()
                rows = size_rows[start : start + _TRANSFERS_A_BATCH]
                part, embryos = self.transfers.part(rows)
                batch = TransferLikelihood(part, self.counted[rows], self.embryos[embryos], self.cycles[rows], self.job)
                gradient += batch._scores(part, parameters)[0].sum(axis=0)
                for outcome, possible in part.possible_outcomes(batch.counted):
                    scores, found = batch._scores(outcome, parameters)
                    scores *= np.sqrt(found.likelihood * possible)[:, None]
                    information += scores.T @ scores
        return gradient, information


@dataclass(frozen=True, eq=False)
class _Side:
    """One module before it is fitted."""

    encoder: Encoder
    conventions: Conventions
    centre: Floats
    design: Floats  # a column of ones, then the centred columns
    expected: Floats  # the prior mean of the coefficients of the centred columns

    @classmethod
    def of(
        cls, fields: Iterable[Field], rows: pd.DataFrame, curves: Mapping[str, priors.Curve], conventions: Conventions
    ) -> "_Side":
        terms = (flexible_term(field, shared_values(field, rows), curves.get(field.name)) for field in fields)
        encoder = Encoder(tuple(term for term in terms if term))
        centre = encoder.average(encoder.positions(rows))
        expected = np.zeros(len(centre))
        for index, term in enumerate(encoder.terms):
            if term.name in curves:
                steps = np.diff(list(curves[term.name].values()))
                expected[encoder.term_of_column == index] = steps * priors.share_of(term.name, encoder.names)
        design = np.column_stack([np.ones(len(rows)), conventions.design(encoder, rows, centre) - centre])
        return cls(encoder, conventions, centre, design, expected)

    def components(self, first: int, total: int, family: str) -> list[Component]:
        """For each field: more or less of its expected shape (or of a straight trend), and bends in it."""
        found = []
        for index, term in enumerate(self.encoder.terms):
            own = self.encoder.term_of_column == index
            columns = np.eye(total)[:, first + 1 + np.flatnonzero(own)]
            if term.name == "age" and "euploid_age" in self.encoder.names:
                # What the data adds to the effect of age is cancelled for euploid embryos too, until shown not to be.
                columns = columns - np.eye(total)[:, first + 1 + np.flatnonzero(self.encoder.columns_of("euploid_age"))]
            if term.name == "euploid":
                found.append(Component(columns, _EUPLOID_WIDTH))
                continue
            if not term.ordered:
                found.append(Component(columns * np.sqrt(2), _WIDTHS[family], family))
                continue
            shape = self.expected[own] if self.expected[own].any() else np.ones(term.width)
            found.append(Component(columns @ (2 * shape / np.linalg.norm(shape))[:, None], _WIDTHS[family], family))
            if term.width > 1:
                found.append(Component(columns, _WIDTHS[family], family))
        return found

    def fitted(self, parameters: Floats, everyone: pd.DataFrame) -> tuple[Module, Floats]:
        """The module, and how much each field's effect varies, which is the doubt that a gap in it leaves."""
        coefficients, positions = parameters[1:], self.encoder.positions(everyone)
        learner = Linear(coefficients, float(parameters[0] - self.centre @ coefficients))
        design = self.conventions.design(self.encoder, everyone, self.centre)
        recorded = ~np.isnan(positions)
        spread = np.var(self.encoder.by_term(design * coefficients), axis=0, where=recorded)
        average = np.mean(design, axis=0, where=recorded[:, self.encoder.term_of_column])
        return Module(self.encoder, learner, self.centre, average), spread


class AnchoredProblem:
    def __init__(self, training_set: TrainingSet, job: Job) -> None:
        self._training_set, self._job = training_set, job
        age = [training_set.fields[name] for name in ("age", "euploid_age") if name in training_set.fields]
        conventions = Conventions.for_ranking(training_set.embryos, priors.SHARE_OF_EARLIER_LOOKS)
        self._embryo = _Side.of([*training_set.side(EMBRYO), *age], training_set.embryos, priors.VIABILITY, conventions)
        job.check()
        self._cycle = _Side.of(training_set.side(CYCLE), training_set.cycles, priors.RECEPTIVITY, conventions)
        # Two embryos tend to be transferred when they are poorer. Grades show that; without them, this term does.
        transfers = training_set.transfers
        selected = training_set.ungraded & (transfers.sizes > 1)[transfers.of_embryo]
        self._selection = self._embryo.design.shape[1]
        design = np.column_stack([self._embryo.design, selected])
        self._likelihood = TransferLikelihood(transfers, training_set.counted, design, self._cycle.design, job)

    @cached_property
    def _shrunk(self) -> Shrunk:
        embryo, cycle, selection = self._embryo, self._cycle, self._selection
        mean = np.concatenate([[0], embryo.expected, [0], [logit(0.65)], cycle.expected, [logit(0.8)]])
        unit = np.eye(len(mean))
        known = np.zeros((len(mean), 1))
        known[1:selection, 0] = embryo.expected * ~embryo.encoder.columns_of("age", *EUPLOID)
        components = [
            Component(unit[:, [0, selection + 1]], 1.0),
            Component(unit[:, [selection]], 0.5),
            Component(unit[:, [-1]], 0.7),
            Component(known, _OVERALL_WIDTH, "overall"),
            *embryo.components(0, len(mean), EMBRYO),
            *cycle.components(selection + 1, len(mean), CYCLE),
        ]
        sure = np.zeros(len(mean))
        sure[1:selection] = directions(embryo.encoder)
        return fit_shrunk(self._likelihood, mean, components, self._job, Bounds.by_direction(sure, _LEAST_SHARE * mean))

    def fit(self) -> Fit:
        estimate, selection = self._shrunk.estimate, self._selection
        viability, embryo_spread = self._embryo.fitted(estimate[:selection], self._training_set.candidates)
        receptivity, cycle_spread = self._cycle.fitted(estimate[selection + 1 : -1], self._training_set.cycles)
        kept = np.delete(np.arange(len(estimate)), selection)
        uncertainty = Uncertainty(self._shrunk.covariance[np.ix_(kept, kept)], embryo_spread, cycle_spread)
        theta = float(expit(estimate[-1]))
        return Fit(viability, receptivity, theta, float(estimate[selection]), uncertainty, self._embryo.conventions)

    def theta_profile(self) -> Estimate:
        """θ, and the values that the data allows once everything else is refitted to suit each.

        θ's prior can keep the estimate from what the data alone allows, and the range then reaches out to it.
        """
        heights = self._shrunk.profile_of_last(self._likelihood, logit(_THETAS), self._job)
        fine = np.linspace(_THETAS[0], _THETAS[-1], 500)
        curve = scipy.interpolate.PchipInterpolator(_THETAS, heights)(fine)
        allowed = fine[curve >= curve.max() - scipy.stats.chi2.ppf(0.95, 1) / 2]
        theta = float(expit(self._shrunk.estimate[-1]))
        return Estimate(theta, min(theta, float(allowed[0])), max(theta, float(allowed[-1])))
