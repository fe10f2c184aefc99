"""What the anchored model maximises: the exact likelihood of a lab's transfers and biopsies, with its gradient."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.likelihood import Transfers, posterior
from reprodesk.engine.embryo.model.woman import Courses
from reprodesk.engine.learners.bernoulli import Bernoulli
from reprodesk.engine.learners.gated import Both

_TRANSFERS_A_BATCH = 2000
_EDGE = 1e-12
SPREAD, THETA = -2, -1


class Layout(NamedTuple):
    """Where each part's parameters are. After them come the log of the woman's spread, and the log-odds of θ."""

    ploidy: slice  # empty without biopsies
    viability: slice
    selection: int
    cycle: slice
    size: int

    @classmethod
    def of(cls, embryo_columns: int, cycle_columns: int, with_ploidy: bool) -> "Layout":
        first = embryo_columns if with_ploidy else 0
        selection = first + embryo_columns
        end = selection + 1 + cycle_columns
        return cls(slice(0, first), slice(first, selection), selection, slice(selection + 1, end), end + 2)


class _Chances(NamedTuple):
    viability: Floats
    by_ploidy: Floats  # the slope of its log-odds in those of each part
    by_ability: Floats
    receptivity: Floats
    spread: float
    theta: float


class _Scores(NamedTuple):
    """The slopes of a log-likelihood in the log-odds of each chance."""

    viability: Floats  # by embryo
    receptivity: Floats  # the rest by transfer
    spread: Floats
    theta: Floats


@dataclass(frozen=True, eq=False)
class LabLikelihood:
    transfers: Transfers
    counted: Flags
    women: Ints  # of each transfer
    embryos: Floats  # the design of those transferred
    euploid: Flags
    selected: Flags  # ungraded, and transferred with another
    cycles: Floats
    biopsies: Bernoulli | None  # with the columns of `embryos`
    job: Job

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self.embryos.shape[1], self.cycles.shape[1], self.biopsies is not None)

    def value(self, parameters: Floats) -> float:
        total = self.biopsies.value(parameters[self.layout.ploidy]) if self.biopsies else 0.0
        for batch in self._alone:
            chances = batch._chances(parameters)
            total += posterior(batch.transfers, chances.viability, chances.receptivity, chances.theta).log_likelihood
        for batch in self._in_courses:
            total += batch._courses(batch._chances(parameters)).log_likelihood
        return total

    def gradient_and_information(self, parameters: Floats) -> tuple[Floats, Floats]:
        """The gradient is exact. The information is that of unrelated transfers, plus what their relation adds."""
        gradient, information = np.zeros(len(parameters)), np.zeros((len(parameters), len(parameters)))
        if self.biopsies:
            own = self.layout.ploidy
            gradient[own], information[own, own] = self.biopsies.gradient_and_information(parameters[own])
        for batch in (*self._alone, *self._in_courses):
            self.job.check()
            chances = batch._chances(parameters)
            information += batch._expected_information(chances)
            scores = batch._by_parameter(chances, _scores(batch.transfers, chances, chances.receptivity)[0])
            gradient += scores.sum(axis=0)
            if batch in self._in_courses:
                courses = batch._courses(chances)
                related = _scores(batch.transfers, chances, courses.receptivity_given_her_others)[0]
                by_receptivity, by_spread = courses.slopes()
                related = related._replace(receptivity=by_receptivity, spread=by_spread)
                added = np.add.reduceat(batch._by_parameter(chances, related) - scores, courses.starts)
                gradient += added.sum(axis=0)
                information += added.T @ added
        return gradient, information

    @cached_property
    def _is_one_of_several(self) -> Flags:
        return np.bincount(self.women)[self.women] > 1

    @cached_property
    def _alone(self) -> list["LabLikelihood"]:
        """The transfers of women who had one, in batches. A woman's factor has no part in these."""
        rows = np.flatnonzero(~self._is_one_of_several)
        rows = rows[np.argsort(self.transfers.sizes[rows], kind="stable")]
        return [self._part(rows[at : at + _TRANSFERS_A_BATCH]) for at in range(0, len(rows), _TRANSFERS_A_BATCH)]

    @cached_property
    def _in_courses(self) -> list["LabLikelihood"]:
        """The others, woman after woman, in batches that keep each woman whole."""
        rows = np.flatnonzero(self._is_one_of_several)
        rows = rows[np.argsort(self.women[rows], kind="stable")]
        batch = np.searchsorted(self.women[rows], self.women[rows]) // _TRANSFERS_A_BATCH
        return [self._part(rows[batch == each]) for each in np.unique(batch)]

    def _part(self, rows: Ints) -> "LabLikelihood":
        transfers, embryos = self.transfers.part(rows)
        return replace(
            self,
            transfers=transfers,
            counted=self.counted[rows],
            women=np.unique(self.women[rows], return_inverse=True)[1],
            embryos=self.embryos[embryos],
            euploid=self.euploid[embryos],
            selected=self.selected[embryos],
            cycles=self.cycles[rows],
        )

    def _chances(self, parameters: Floats) -> _Chances:
        layout, able = self.layout, expit(self.embryos @ parameters[self.layout.viability])
        both = Both(able, np.zeros(len(able)), np.ones(len(able)))
        if self.biopsies:
            both = Both.of(expit(self.embryos @ parameters[layout.ploidy]), able, self.euploid.astype(float))
        viability = expit(logit(both.chance.clip(_EDGE, 1 - _EDGE)) + parameters[layout.selection] * self.selected)
        receptivity = expit(self.cycles @ parameters[layout.cycle])
        spread, theta = float(np.exp(parameters[SPREAD])), float(expit(parameters[THETA]))
        return _Chances(viability, both.by_gate, both.by_beyond, receptivity, spread, theta)

    def _courses(self, chances: _Chances) -> Courses:
        if_receptive = posterior(self.transfers, chances.viability, np.ones(len(self.women)), chances.theta).likelihood
        return Courses(self.women, chances.receptivity, chances.spread, if_receptive, self.transfers.least == 0)

    def _expected_information(self, chances: _Chances) -> Floats:
        information = np.zeros((self.layout.size, self.layout.size))
        for outcome, possible in self.transfers.possible_outcomes(self.counted):
            scores, likelihood = _scores(outcome, chances, chances.receptivity)
            weighted = self._by_parameter(chances, scores)[possible] * np.sqrt(likelihood[possible])[:, None]
            information += weighted.T @ weighted
        return information

    def _by_parameter(self, chances: _Chances, scores: _Scores) -> Floats:
        """A row a transfer."""
        slopes = [chances.by_ploidy, chances.by_ability] if self.biopsies else [chances.by_ability]
        of_embryos = [self.transfers.summed(self.embryos, scores.viability * slope) for slope in slopes]
        of_selection = np.add.reduceat(self.selected * scores.viability, self.transfers.starts)
        of_cycles = self.cycles * scores.receptivity[:, None]
        return np.column_stack([*of_embryos, of_selection, of_cycles, scores.spread, scores.theta])


def _scores(transfers: Transfers, chances: _Chances, receptivity: Floats) -> tuple[_Scores, Floats]:
    """Posterior minus prior, and each transfer's likelihood."""
    found = posterior(transfers, chances.viability, receptivity, chances.theta)
    by_theta = np.add.reduceat(found.implanted - chances.theta * found.viable_and_receptive, transfers.starts)
    scores = _Scores(found.viable - chances.viability, found.receptive - receptivity, np.zeros(len(by_theta)), by_theta)
    return scores, found.likelihood
