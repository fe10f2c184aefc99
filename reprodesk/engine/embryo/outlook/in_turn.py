"""Her embryos transferred one at a time, or the first two together: the chances, with her own factor summed out."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtri

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.embryo.model import woman
from reprodesk.engine.embryo.model.assessment import INTERVAL
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.embryo.outlook.doubt import Slopes, variance_of
from reprodesk.engine.stats.intervals import Estimate

_STEP = 1e-6
_EDGE = 1e-9


class Embryos(NamedTuple):
    """One woman's embryos in the order of their transfer, a row each."""

    embryo_columns: Floats
    cycle_columns: Floats
    birth_columns: Floats
    doubt_from_gaps: Floats  # in the embryo's own fields
    cycle_gaps: Flags  # a column a field. What is blank about her is the same unknown at every transfer.
    viability: Floats
    receptivity: Floats  # for a woman with no earlier transfer
    carried: Floats  # 1 where the goal is a pregnancy
    survival: Floats  # by its turn, when all but the first are frozen
    survival_today: Floats  # 1 for one that is fresh
    splitting: Floats


class Chances(NamedTuple):
    """What she can expect of those embryos."""

    after: list[Estimate]  # one embryo, two, and so on
    transfers: float  # to expect, until the goal is reached or no embryo is left
    twins_in_turn: float  # a twin pregnancy from the first two, or from the only one
    together: Estimate | None  # the goal, from the first two at once
    twins_together: Estimate | None


@dataclass(frozen=True, eq=False)
class InTurn:
    """Works out one woman's `Chances`, with their intervals."""

    model: Model
    embryos: Embryos
    log_evidence: Floats  # from her earlier transfers

    def chances(self) -> Chances:
        count = len(self.embryos.viability)
        estimates = self._estimates()
        implants = self.embryos.survival * self.model.fit.theta * self.embryos.viability
        implants = implants[:, None] * woman.given_factor(self.embryos.receptivity, self.model.fit.spread)
        all_failed = np.cumprod(1 - implants * self.embryos.carried[:, None], axis=0)
        its_turn_comes = np.vstack([np.ones(len(woman.FACTORS)), all_failed[:-1]])
        transfers = self.embryos.survival @ its_turn_comes @ self._likely
        twins = self.embryos.splitting[:2] @ (its_turn_comes * implants)[:2] @ self._likely
        if count == 1:
            return Chances(estimates, float(transfers), float(twins), None, None)
        *after, together, twins_together = estimates
        return Chances(after, float(transfers), float(twins), together, twins_together)

    @cached_property
    def _likely(self) -> Floats:
        return woman.beliefs(self.log_evidence)

    def _figures(self, points: Floats, spread: float) -> Floats:
        """For each point: the chance after each embryo and then, if there are several, the two of a double transfer.

        A point is the log-odds of each viability, each receptivity, each being carried, and θ.
        """
        viability, receptivity, carried = np.split(expit(points[:, :-1]), 3, axis=1)
        takes = expit(points[:, -1:]) * viability
        receptive = woman.given_factor(receptivity, spread)
        figures = 1 - np.cumprod(1 - (self.embryos.survival * takes * carried)[..., None] * receptive, axis=1)
        if takes.shape[1] > 1:  # the two share the cycle of the first
            today = self.embryos.survival_today * takes
            first, second = (today * carried).T[:2]
            if_receptive = np.column_stack([first + second - first * second, today[:, 0] * today[:, 1]])
            figures = np.hstack([figures, if_receptive[..., None] * receptive[:, :1]])
        return figures @ self._likely

    def _estimates(self) -> list[Estimate]:
        embryos = self.embryos
        fit = self.model.fit
        point = np.concatenate([embryos.viability, embryos.receptivity, embryos.carried, [fit.theta]])
        point = logit(point.clip(_EDGE, 1 - _EDGE))
        found = logit(self._figures(np.vstack([point, point + _STEP * np.eye(len(point))]), fit.spread))
        with_more_spread = logit(self._figures(point[None, :], fit.spread * np.exp(_STEP)))[0]
        centre = found[0]
        by_each = (found[1:] - found[0]).T / _STEP
        viability, receptivity, carried = np.split(by_each[:, :-1], 3, axis=1)
        slopes = Slopes(viability, receptivity, carried, by_each[:, -1], (with_more_spread - centre) / _STEP)
        columns = (each[None] for each in (embryos.embryo_columns, embryos.cycle_columns, embryos.birth_columns))
        variance = variance_of(self.model, slopes, *columns) + viability**2 @ embryos.doubt_from_gaps
        assert fit.uncertainty
        variance += (receptivity @ embryos.cycle_gaps) ** 2 @ fit.uncertainty.cycle_gaps
        reach = ndtri((1 + INTERVAL) / 2) * np.sqrt(variance)
        return [Estimate(*each) for each in expit(np.column_stack([centre, centre - reach, centre + reach])).tolist()]
