"""The three-source model's exact likelihood and posteriors, for any number of embryos transferred.

An embryo implants if its cycle is receptive (chance r, shared by the transfer), it is viable (chance w),
and an unexplained coin (chance θ) falls well. All that is seen is a range for the number that implanted.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from reprodesk.engine.core.arrays import Flags, Floats, Ints

_TINY = 1e-300


@dataclass(frozen=True, eq=False)
class Transfers:
    """Embryos are stored transfer after transfer. From `least` to `most` of each transfer's implanted."""

    sizes: Ints
    least: Ints
    most: Ints

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def of_embryo(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def by_size(self) -> list[tuple[Ints, Ints]]:
        """For each size, its transfers, and their embryos with a row a transfer."""
        groups = ((np.flatnonzero(self.sizes == size), size) for size in np.unique(self.sizes))
        return [(rows, self.starts[rows, None] + np.arange(size)) for rows, size in groups]

    @cached_property
    def known_fates(self) -> Floats:
        """By embryo: 1 or 0 where all or none of its transfer implanted, and otherwise NaN."""
        return np.select([self.most == 0, self.least == self.sizes], [0, 1], np.nan)[self.of_embryo]

    def summed(self, columns: Floats, weights: Floats) -> Floats:
        """Each transfer's weighted sum of its embryos' rows."""
        by_transfer = scipy.sparse.csr_array((weights, np.arange(len(weights)), np.append(self.starts, len(weights))))
        return by_transfer @ columns

    def part(self, rows: Ints) -> tuple["Transfers", Ints]:
        """Some of the transfers, and the positions of their embryos."""
        part = Transfers(self.sizes[rows], self.least[rows], self.most[rows])
        offset = (self.starts[rows] - part.starts)[part.of_embryo]
        return part, np.arange(len(offset)) + offset

    def possible_outcomes(self, counted: Flags) -> Iterator[tuple["Transfers", Flags]]:
        """Each thing that could have been recorded, and the transfers for which it could."""
        for count in range(self.sizes.max() + 1):
            least = np.full_like(self.sizes, count)
            most = np.where(counted | (count == 0), count, self.sizes)
            yield Transfers(self.sizes, least, most), (count <= self.sizes) & (counted | (count <= 1))


@dataclass(frozen=True)
class Posterior:
    likelihood: Floats  # by transfer
    receptive: Floats  # by transfer
    implanted: Floats  # the rest by embryo
    viable: Floats
    viable_and_receptive: Floats

    @property
    def log_likelihood(self) -> float:
        return float(np.log(self.likelihood).sum())

    @property
    def best_theta(self) -> float:
        """The exact M-step. The paper's Eq. 9 multiplies marginals that are not independent."""
        return float(self.implanted.sum() / self.viable_and_receptive.sum())


def _counts_so_far(takes: Floats) -> list[Floats]:
    """The distribution of the number implanted among the first 0, 1, ... embryos of receptive transfers."""
    counts = [np.ones((len(takes), 1))]
    for chance in takes.T[:, :, None]:
        grown = np.zeros((len(takes), len(counts) + 1))
        grown[:, :-1] = counts[-1] * (1 - chance)
        grown[:, 1:] += counts[-1] * chance
        counts.append(grown)
    return counts


def posterior(transfers: Transfers, viability: Floats, receptivity: Floats, theta: float) -> Posterior:
    takes = theta * viability
    explained = np.empty(len(receptivity))  # P(outcome | receptive)
    with_embryo = np.empty(len(viability))  # P(outcome, and this embryo implanted | receptive)
    for rows, embryos in transfers.by_size:
        size = embryos.shape[1]
        before = _counts_so_far(takes[embryos])
        count = np.arange(size + 1)
        # P(outcome | this many implanted so far), walked back from the last embryo.
        ahead = ((transfers.least[rows, None] <= count) & (count <= transfers.most[rows, None])).astype(float)
        for place in reversed(range(size)):
            chance = takes[embryos[:, place]]
            with_embryo[embryos[:, place]] = chance * (before[place] * ahead[:, 1:]).sum(axis=1)
            ahead = ahead[:, :-1] * (1 - chance[:, None]) + ahead[:, 1:] * chance[:, None]
        explained[rows] = ahead[:, 0]
    likelihood = np.maximum(receptivity * explained + (1 - receptivity) * (transfers.least == 0), _TINY)
    receptive = receptivity * explained / likelihood
    implanted = with_embryo * (receptivity / likelihood)[transfers.of_embryo]
    in_receptive = receptive[transfers.of_embryo]
    unlucky = viability * (1 - theta) / np.maximum(1 - takes, _TINY)
    both = implanted + (in_receptive - implanted) * unlucky
    return Posterior(likelihood, receptive, implanted, both + (1 - in_receptive) * viability, both)


def chance_of_count(sizes: Ints, count: int, viability: Floats, receptivity: Floats, theta: float) -> Floats:
    exactly = np.full_like(sizes, count)
    return posterior(Transfers(sizes, exactly, exactly), viability, receptivity, theta).likelihood
