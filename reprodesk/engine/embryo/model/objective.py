"""What the anchored model maximises: the exact likelihood of a lab's transfers and biopsies, with its gradient."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy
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
    theta: Floats


@dataclass(frozen=True, eq=False)
class LabLikelihood:
    """The log-likelihood of a lab's transfers and biopsies, as a function of the model's parameters."""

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
            scores = _scores(batch.transfers, chances.viability, chances.receptivity, chances.theta)[0]
            gradient += batch._summed(chances, scores)
            if batch in self._in_courses:
                added = batch._added_by_relation(chances, scores)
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
        layout = self.layout
        able = expit(self.embryos @ parameters[layout.viability])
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

    def _summed(self, chances: _Chances, scores: _Scores) -> Floats:
        """The gradient, were the transfers unrelated."""
        of_embryos = [(scores.viability * slope) @ self.embryos for slope in self._slopes(chances)]
        of_selection, of_cycles = scores.viability @ self.selected, scores.receptivity @ self.cycles
        return np.concatenate([*of_embryos, [of_selection], of_cycles, [0, scores.theta.sum()]])

    def _added_by_relation(self, chances: _Chances, unrelated: _Scores) -> Floats:
        """To the gradient, with a row a woman."""
        courses = self._courses(chances)
        related = _scores(self.transfers, chances.viability, courses.receptivity_given_her_others, chances.theta)[0]
        by_receptivity, by_spread = courses.slopes()
        everyone, first_embryos = np.arange(len(self.embryos)), self.transfers.starts[courses.starts]
        of_embryos = self._of_embryos(chances, related.viability - unrelated.viability, everyone, first_embryos)
        of_cycles = _sums(self.cycles, by_receptivity - unrelated.receptivity, courses.starts)
        of_the_rest = np.add.reduceat(np.column_stack([by_spread, related.theta - unrelated.theta]), courses.starts)
        return np.column_stack([*of_embryos, of_cycles, of_the_rest])

    @cached_property
    def _failures(self) -> Transfers:
        none = np.zeros_like(self.transfers.sizes)
        return Transfers(self.transfers.sizes, none, none)

    @cached_property
    def _pregnancies(self) -> tuple[Transfers, Ints, Ints]:
        return self.transfers.possible_pregnancies(self.counted)

    def _weighted_scores(self, chances: _Chances) -> _Scores:
        """Of each possible pregnancy, such that their squares add up to the expected square over all outcomes.

        A score's mean is zero, so that of a failure follows from the others, and is folded into them (Householder).
        """
        outcomes, rows, embryos = self._pregnancies
        scores, likelihood = _scores(outcomes, chances.viability[embryos], chances.receptivity[rows], chances.theta)
        if_failed, of_failing = _scores(self._failures, chances.viability, chances.receptivity, chances.theta)
        weight, root = np.sqrt(likelihood), np.sqrt(of_failing)[rows]
        share, owner = root / (1 + root), outcomes.of_embryo
        return _Scores(
            weight[owner] * (scores.viability - share[owner] * if_failed.viability[embryos]),
            weight * (scores.receptivity - share * if_failed.receptivity[rows]),
            weight * (scores.theta - share * if_failed.theta[rows]),
        )

    def _expected_information(self, chances: _Chances) -> Floats:
        """Block by block, since a cycle's columns are the same for all the outcomes of its transfer."""
        outcomes, rows, embryos = self._pregnancies
        scores = self._weighted_scores(chances)
        first_outcomes = np.flatnonzero(outcomes.least == 1)
        of_others = np.column_stack(
            [*self._of_embryos(chances, scores.viability, embryos, outcomes.starts), scores.theta]
        )
        of_cycles = self.cycles * np.sqrt(np.bincount(rows, scores.receptivity**2))[:, None]
        cycle, others = self.layout.cycle, np.append(np.arange(self.layout.cycle.start), THETA)
        information = np.zeros((self.layout.size, self.layout.size))
        information[np.ix_(others, others)] = of_others.T @ of_others
        information[cycle, cycle] = of_cycles.T @ of_cycles
        information[others, cycle] = _sums(of_others, scores.receptivity, first_outcomes).T @ self.cycles
        information[cycle, others] = information[others, cycle].T
        return information

    def _slopes(self, chances: _Chances) -> list[Floats]:
        return [chances.by_ploidy, chances.by_ability] if self.biopsies else [chances.by_ability]

    def _of_embryos(self, chances: _Chances, scores: Floats, embryos: Ints, starts: Ints) -> list[Floats]:
        """The scores of those embryos as slopes in the parameters up to selection, summed from each start."""
        of_parts = [_sums(self.embryos, scores * slope[embryos], starts, embryos) for slope in self._slopes(chances)]
        return [*of_parts, np.add.reduceat(self.selected[embryos] * scores, starts)]


def _sums(table: Floats, weights: Floats, starts: Ints, rows: Ints | None = None) -> Floats:
    """Weighted sums of a table's rows, or of those named, from each start to the next."""
    rows = np.arange(len(table)) if rows is None else rows
    return scipy.sparse.csr_array((weights, rows, np.append(starts, len(rows))), (len(starts), len(table))) @ table


def _scores(transfers: Transfers, viability: Floats, receptivity: Floats, theta: float) -> tuple[_Scores, Floats]:
    """Posterior minus prior, and each transfer's likelihood."""
    found = posterior(transfers, viability, receptivity, theta)
    by_theta = np.add.reduceat(found.implanted - theta * found.viable_and_receptive, transfers.starts)
    return _Scores(found.viable - viability, found.receptive - receptivity, by_theta), found.likelihood
