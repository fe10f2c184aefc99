"""Newton's step for parameters that must stay within bounds."""

from typing import NamedTuple

import numpy as np
import scipy

from reprodesk.engine.core.arrays import Floats


class Bounds(NamedTuple):
    low: Floats | float = -np.inf
    high: Floats | float = np.inf

    @classmethod
    def by_direction(cls, directions: Floats, edge: Floats | float = 0.0) -> "Bounds":
        """A parameter stays above its `edge` where its direction is 1, and below it where that is -1."""
        return cls(np.where(directions > 0, edge, -np.inf), np.where(directions < 0, edge, np.inf))

    def step(self, start: Floats, slope: Floats, curvature: Floats) -> Floats:
        """To the top of the quadratic, within the bounds. Any part of the step is within them too."""
        root = scipy.linalg.cholesky(curvature)
        free = scipy.linalg.cho_solve((root, False), slope)
        room = self.low - start, self.high - start
        if ((room[0] <= free) & (free <= room[1])).all():
            return free
        return scipy.optimize.lsq_linear(
            root, scipy.linalg.solve_triangular(root, slope, trans="T"), room, method="bvls"
        ).x

    def clip(self, parameters: Floats) -> Floats:
        return np.clip(parameters, self.low, self.high)


UNBOUNDED = Bounds()
