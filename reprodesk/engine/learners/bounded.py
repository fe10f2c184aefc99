"""Newton's step for parameters that must stay within bounds."""

from typing import NamedTuple

import numpy as np
import scipy

from reprodesk.engine.core.arrays import Floats


class Bounds(NamedTuple):
    """The least and the greatest value that each parameter may take."""

    low: Floats | float = -np.inf
    high: Floats | float = np.inf

    @classmethod
    def by_direction(cls, directions: Floats, edge: Floats | float = 0.0) -> "Bounds":
        """A parameter stays above its `edge` where its direction is 1, and below it where that is -1."""
        return cls(np.where(directions > 0, edge, -np.inf), np.where(directions < 0, edge, np.inf))

    def step(self, start: Floats, slope: Floats, curvature: Floats) -> Floats:
        """To the top of the quadratic, within the bounds. Any part of the step is within them too."""
        free = scipy.linalg.cho_solve(scipy.linalg.cho_factor(curvature), slope)
        room = self.low - start, self.high - start
        if ((room[0] <= free) & (free <= room[1])).all():
            return free
        return _within(*room, slope, curvature)

    def clip(self, parameters: Floats) -> Floats:
        return np.clip(parameters, self.low, self.high)


def _within(low: Floats, high: Floats, slope: Floats, curvature: Floats) -> Floats:
    """With the bounded parameters last, the triangle's corner is a small problem in them alone. The rest follow."""
    is_bounded = np.isfinite(low) | np.isfinite(high)
    order = np.argsort(is_bounded, kind="stable")
    corner = slice((~is_bounded).sum(), None)
    root = scipy.linalg.cholesky(curvature[np.ix_(order, order)])
    target = scipy.linalg.solve_triangular(root, slope[order], trans="T")
    room = low[is_bounded], high[is_bounded]
    held = scipy.optimize.lsq_linear(root[corner, corner], target[corner], room, method="bvls").x
    target[corner] = root[corner, corner] @ held
    step = np.empty(len(slope))
    step[order] = scipy.linalg.solve_triangular(root, target)
    step[is_bounded] = held  # to the last digit
    return step


UNBOUNDED = Bounds()
