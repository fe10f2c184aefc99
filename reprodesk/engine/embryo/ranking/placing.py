"""The order of each cycle's candidates. A chance belongs to one embryo; only its place depends on its siblings.

1. The PGT result comes first: see `Eligibility.precedence`.
2. The model's chance orders the embryos that it can compare. Any other follows those of them that are graded as well.
3. What is not recorded never puts an embryo before a good one that is graded more fully. A vendor's score is no grade.
"""

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.embryo.data.features import VENDORS_SCORES
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.ranking.by_grade import Grades
from reprodesk.engine.embryo.ranking.eligibility import Eligibility

_DECIMALS = 9  # chances that agree this far are a tie
_ABOVE_ANY_CHANCE = 2.0
_JUST_BEHIND = 1e-2  # in places
_AMONG_THOSE_BEHIND = 1e-5


class Placing:
    """Works out each candidate's place in its cycle. Every array has a row for each embryo of the record."""

    def __init__(self, cycle: Ints, eligibility: Eligibility, grades: Grades, assessment: Assessment | None) -> None:
        self._assessment = assessment
        self._grades = grades
        self._candidate = eligibility.candidate
        self._group = cycle * (eligibility.precedence.max(initial=0) + 1) + eligibility.precedence
        self.by_model: Flags = self._candidate & (assessment.comparable if assessment else False)
        self.behind = np.full(len(cycle), -1)  # the row of the sibling that it is kept behind
        position = self._kept_behind(self._by_chance_or_grade())
        keys = _in_order(cycle, eligibility.precedence, position)
        before_it, before_its_cycle = (np.searchsorted(np.sort(each[self._candidate]), each) for each in (keys, cycle))
        # Ties share, as in 1, 1, 3.
        self.place: Floats = np.where(self._candidate, 1 + before_it - before_its_cycle, np.nan)

    def _pairs(self, which: Flags, others: Flags) -> tuple[Ints, Ints]:
        """Each of some candidates with each of the others that it competes with."""
        own, theirs = np.flatnonzero(which & self._candidate), np.flatnonzero(others & self._candidate)
        theirs = theirs[np.argsort(self._group[theirs], kind="stable")]
        first = np.searchsorted(self._group[theirs], self._group[own])
        count = np.searchsorted(self._group[theirs], self._group[own], "right") - first
        place_in_group = np.arange(count.sum()) - np.repeat(count.cumsum() - count, count)
        return np.repeat(own, count), theirs[np.repeat(first, count) + place_in_group]

    def _by_chance_or_grade(self) -> Floats:
        """Each embryo's position among those that it competes with, from 1."""
        merit = self._grades.merit.round(_DECIMALS)
        chance = np.full(len(merit), _ABOVE_ANY_CHANCE)
        if self._assessment:
            chance[self.by_model] = self._assessment.chance[self.by_model].round(_DECIMALS)
        own, other = self._pairs(~self.by_model, self.by_model)
        as_good = merit[other] >= merit[own]
        np.minimum.at(chance, own[as_good], chance[other[as_good]])
        keys = _in_order(self._group, -chance, ~self.by_model, np.where(self.by_model, 0, -merit))
        first = np.full(self._group.max(initial=0) + 1, np.inf)
        np.minimum.at(first, self._group, keys)
        return 1 + keys - first[self._group]

    def _kept_behind(self, position: Floats) -> Floats:
        own, other = (
            np.concatenate(rows) for rows in zip(self._poorly_recorded(), self._lifted_by_gaps(), strict=True)
        )
        step = _JUST_BEHIND + _AMONG_THOSE_BEHIND * position
        position = position.copy()
        # A sibling may itself be kept behind a third. Each is recorded more fully than the last, so this ends.
        while (passing := position[own] <= position[other]).any():
            latest_last = np.argsort(position[other[passing]], kind="stable")
            rows = own[passing][latest_last]
            siblings = other[passing][latest_last]
            position[rows] = position[siblings] + step[rows]
            self.behind[rows] = siblings
        return position

    def _poorly_recorded(self) -> tuple[Ints, Ints]:
        return self._pairs(self._grades.poorly_recorded, self._grades.well_graded_and_good)

    def _lifted_by_gaps(self) -> tuple[Ints, Ints]:
        """Embryos that would be no better than a good sibling if they were like it in all that they lack."""
        assessment = self._assessment
        if assessment is None:
            return np.empty(0, int), np.empty(0, int)
        is_a_grade = ~np.isin(assessment.model.fit.viability.encoder.names, VENDORS_SCORES)
        gaps = assessment.embryo.gaps & assessment.grading & is_a_grade
        own, other = self._pairs(self.by_model & gaps.any(axis=1), self.by_model & self._grades.well_graded_and_good)
        thinner = gaps[own].sum(axis=1) > gaps[other].sum(axis=1)
        own = own[thinner]
        other = other[thinner]
        if not len(own):
            return own, other
        module = assessment.model.fit.viability
        design = assessment.embryo.design
        alike = np.where(gaps[own][:, module.encoder.term_of_column], design[other], design[own])
        lead = module.learner.probability(alike) - module.learner.probability(design[other])
        no_better = lead.round(_DECIMALS) <= 0
        return own[no_better], other[no_better]


def _in_order(*keys: np.ndarray) -> Floats:
    """A number for each row that sorts as its keys do, the first key first, and is equal where they all are."""
    order = np.lexsort(keys[::-1])
    differs = np.any([key[order][1:] != key[order][:-1] for key in keys], axis=0)
    numbers = np.empty(len(order))
    numbers[order] = np.append(0, differs.cumsum())[: len(order)]
    return numbers
