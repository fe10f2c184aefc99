"""The anchored model: the exact likelihood, maximised under a prior centred on known embryology."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
import scipy
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.features import CYCLE
from reprodesk.engine.embryo.data.fields import EMBRYO, YES
from reprodesk.engine.embryo.data.tables import holds
from reprodesk.engine.embryo.model import ploidy, priors
from reprodesk.engine.embryo.model.gaps import Conventions
from reprodesk.engine.embryo.model.grade_order import directions
from reprodesk.engine.embryo.model.objective import SPREAD, THETA, LabLikelihood
from reprodesk.engine.embryo.model.sides import Side
from reprodesk.engine.embryo.model.trained import Fit, Uncertainty
from reprodesk.engine.embryo.model.training_set import TrainingSet
from reprodesk.engine.learners.bounded import Bounds
from reprodesk.engine.learners.gated import Gated
from reprodesk.engine.learners.module import Module
from reprodesk.engine.learners.shrinkage import Component, Shrunk, fit_shrunk
from reprodesk.engine.stats.intervals import Estimate

_LEAST_SHARE = 0.05  # of a sure effect's prior size, so that two grades never tie
_THETAS = np.array([0.05, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.999])


class AnchoredProblem:
    """One training set, with the prior that suits what the lab records."""

    def __init__(self, training_set: TrainingSet, job: Job) -> None:
        self._with_ploidy = training_set.teaches_ploidy
        if self._with_ploidy:  # which itself takes most of age's effect away from a euploid embryo
            training_set = training_set.only(set(training_set.fields) - {"euploid_age"})
        self._training_set = training_set
        self._job = job
        embryos, transfers = training_set.embryos, training_set.transfers
        age = [training_set.fields[name] for name in ("age", "euploid_age") if name in training_set.fields]
        conventions = Conventions.for_ranking(embryos, priors.SHARE_OF_EARLIER_LOOKS)
        curves = priors.IN_EACH_PART if self._with_ploidy else priors.VIABILITY
        self._embryo = Side.of([*training_set.side(EMBRYO), *age], embryos, curves, conventions)
        job.check()
        curves = priors.RECEPTIVITY_BESIDE_PLOIDY if self._with_ploidy else priors.RECEPTIVITY
        self._cycle = Side.of(training_set.side(CYCLE), training_set.cycles, curves, conventions)
        self._likelihood = LabLikelihood(
            transfers,
            training_set.counted,
            training_set.women,
            self._embryo.design(embryos),
            holds(embryos, "euploid", YES),
            # Two embryos tend to be transferred when they are poorer. Grades show that; without them, a term does.
            training_set.ungraded & (transfers.sizes > 1)[transfers.of_embryo],
            self._cycle.design(training_set.cycles),
            ploidy.biopsy_likelihood(self._embryo, training_set.biopsies) if self._with_ploidy else None,
            job,
        )
        self._layout = self._likelihood.layout

    def _prior_mean(self) -> Floats:
        embryo = self._embryo
        if self._with_ploidy:
            levels = priors.LEVELS_BESIDE_PLOIDY
            of_embryos = [ploidy.prior_of_ploidy(embryo), embryo.prior_mean(logit(levels.viable), priors.ABILITY)]
        else:
            levels = priors.LEVELS
            of_embryos = [embryo.prior_mean(logit(levels.viable))]
        of_cycles = self._cycle.prior_mean(logit(levels.receptive))
        return np.concatenate([*of_embryos, [0], of_cycles, [np.log(priors.WOMANS_SPREAD), logit(levels.theta)]])

    def _components(self) -> Iterator[Component]:
        embryo, cycle, layout = self._embryo, self._cycle, self._layout
        unit = np.eye(layout.size)
        yield Component(unit[:, [layout.cycle.start]], 1.0)
        yield Component(unit[:, [layout.selection]], 0.5)
        yield Component(unit[:, [SPREAD]], 0.4)
        yield Component(unit[:, [THETA]], 0.7)
        yield from _placed(cycle.own_effects(CYCLE, cycle.encoder.names), unit[:, layout.cycle])
        if self._with_ploidy:
            yield from _placed(ploidy.components_of_both(embryo), unit[:, : layout.selection])
        else:
            yield Component(unit[:, [layout.viability.start]], 1.0)
            own = [*embryo.known_effects(), *embryo.own_effects(EMBRYO, embryo.encoder.names)]
            yield from _placed(own, unit[:, layout.viability])

    @cached_property
    def _shrunk(self) -> Shrunk:
        mean = self._prior_mean()
        of_one_part = np.append(0, directions(self._embryo.encoder))  # its intercept is free
        sure = np.zeros(self._layout.size)
        sure[self._layout.viability] = of_one_part
        if self._with_ploidy:
            sure[self._layout.ploidy] = of_one_part
        bounds = Bounds.by_direction(sure, _LEAST_SHARE * mean)
        return fit_shrunk(self._likelihood, mean, list(self._components()), self._job, bounds)

    def fit(self) -> Fit:
        estimate, layout = self._shrunk.estimate, self._layout
        viability, embryo_gaps = self._viability(estimate)
        of_cycles = estimate[layout.cycle]
        learner = self._cycle.linear(of_cycles)
        receptivity, cycle_gaps = self._cycle.fitted(learner, of_cycles[1:], self._training_set.cycles)
        kept = np.r_[: layout.selection, layout.cycle, THETA, SPREAD]
        uncertainty = Uncertainty(self._shrunk.covariance[np.ix_(kept, kept)], embryo_gaps, cycle_gaps)
        theta, spread = float(expit(estimate[THETA])), float(np.exp(estimate[SPREAD]))
        selection = float(estimate[layout.selection])
        return Fit(viability, receptivity, theta, selection, uncertainty, self._embryo.conventions, spread)

    def _viability(self, estimate: Floats) -> tuple[Module, Floats]:
        side, candidates = self._embryo, self._training_set.candidates
        able = side.linear(estimate[self._layout.viability])
        if not self._with_ploidy:
            return side.fitted(able, able.coefficients, candidates)
        euploid = side.linear(estimate[self._layout.ploidy])
        learner = Gated(euploid, able, int(side.encoder.columns_of("euploid").argmax()))
        return side.fitted(learner, (euploid.coefficients + able.coefficients) / 2, candidates)

    def theta_profile(self) -> Estimate:
        """θ, and the values that the data allows once everything else is refitted to suit each.

        θ's prior can keep the estimate from what the data alone allows, and the range then reaches out to it.
        """
        heights = self._shrunk.profile_of_last(self._likelihood, logit(_THETAS), self._job)
        fine = np.linspace(_THETAS[0], _THETAS[-1], 500)
        curve = scipy.interpolate.PchipInterpolator(_THETAS, heights)(fine)
        allowed = fine[curve >= curve.max() - scipy.stats.chi2.ppf(0.95, 1) / 2]
        theta = float(expit(self._shrunk.estimate[THETA]))
        return Estimate(theta, min(theta, float(allowed[0])), max(theta, float(allowed[-1])))


def _placed(components: Iterable[Component], among_all: Floats) -> Iterator[Component]:
    """One part's components, with a row for every parameter of the model."""
    return (replace(each, directions=among_all @ each.directions) for each in components)
