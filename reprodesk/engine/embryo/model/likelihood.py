"""The three-source model's exact likelihood and posteriors, for any number of embryos transferred.

An embryo implants if its cycle is receptive (chance r, shared by the transfer), it is viable (chance w),
and an unexplained coin (chance θ) falls well. All that is seen is a range for the number that implanted.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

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
    def by_size(self) -> list[tuple[Ints, Ints, Floats]]:
        """For each size: its transfers, and with a column for each, their embryos and 1 for each count that fits."""
        groups = []
        for size in np.unique(self.sizes):
            rows = np.flatnonzero(self.sizes == size)
            counts = np.arange(size + 1)[:, None]
            fits = (self.least[rows] <= counts) & (counts <= self.most[rows])
            groups.append((rows, self.starts[rows] + counts[:-1], fits.astype(float)))
        return groups

    @cached_property
    def known_fates(self) -> Floats:
        """By embryo: 1 or 0 where all or none of its transfer implanted, and otherwise NaN."""
        return np.select([self.most == 0, self.least == self.sizes], [0, 1], np.nan)[self.of_embryo]

    def part(self, rows: Ints) -> tuple["Transfers", Ints]:
        """Some of the transfers, and the positions of their embryos."""
        part = Transfers(self.sizes[rows], self.least[rows], self.most[rows])
        offset = (self.starts[rows] - part.starts)[part.of_embryo]
        return part, np.arange(len(offset)) + offset

    def possible_pregnancies(self, counted: Flags) -> tuple["Transfers", Ints, Ints]:
        """Each outcome but failure that could have been recorded, with the positions of its transfer and embryos."""
        rows = np.repeat(np.arange(len(self.sizes)), np.where(counted, self.sizes, 1))
        least = np.arange(len(rows)) - np.searchsorted(rows, rows) + 1
        repeated, embryos = self.part(rows)
        return Transfers(repeated.sizes, least, np.where(counted[rows], least, repeated.sizes)), rows, embryos


@dataclass(frozen=True)
class Posterior:
    """How likely each hidden cause is, once the outcomes of the transfers are known."""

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
    """The distribution of the number implanted before each embryo, with a column for each receptive transfer."""
    counts = [np.ones((1, takes.shape[1]))]
    for chance in takes[:-1]:
        grown = np.zeros((len(counts) + 1, len(chance)))
        grown[:-1] = counts[-1] * (1 - chance)
        grown[1:] += counts[-1] * chance
        counts.append(grown)
    return counts


def posterior(transfers: Transfers, viability: Floats, receptivity: Floats, theta: float) -> Posterior:
    takes = theta * viability
    explained = np.empty(len(receptivity))  # P(outcome | receptive)
    with_embryo = np.empty(len(viability))  # P(outcome, and this embryo implanted | receptive)
    for rows, embryos, fits in transfers.by_size:
        chances = takes[embryos]
        before = _counts_so_far(chances)
        ahead = fits  # P(outcome | this many implanted so far), walked back from the last embryo
        for place in reversed(range(len(embryos))):
            chance = chances[place]
            with_embryo[embryos[place]] = chance * (before[place] * ahead[1:]).sum(axis=0)
            ahead = ahead[:-1] * (1 - chance) + ahead[1:] * chance
        explained[rows] = ahead[0]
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
