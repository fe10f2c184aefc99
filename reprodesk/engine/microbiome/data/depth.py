"""How finely each sample was measured, and bringing samples to one depth and one detection floor.

A sample with fewer reads, or whose rare taxa were filtered out, has more zeros. A model would learn that in place of
the diagnosis.
"""

from dataclasses import dataclass

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats

FEWEST_READS = 500
_MOST_READS = 10**9 - 1  # that numpy can draw from
_WHOLES = (1, 100, 1e6)  # fractions, percentages and ppm
_ROUNDED_HUNDREDS = range(90, 106)  # what whole percentages may add up to
_OUTLYING = 10  # times as coarse as the median sample
_CROWD = 4  # taxa, within `_NEAR` times the smallest share
_NEAR = 3
_FEWEST_MULTIPLES = 6
_LARGEST_MULTIPLE = 50


def counted_reads(amounts: Floats) -> Floats:
    """Each row's total, where the table holds counts. NaN where it holds shares."""
    totals = amounts.sum(axis=1)
    typical = np.median(totals[totals > 0]) if totals.any() else 1
    are_shares = any(abs(typical / whole - 1) <= (0.05 if whole == 100 else 0.001) for whole in _WHOLES)
    is_whole = np.array([not (row % 1).any() for row in amounts], bool)
    are_counts = not are_shares and is_whole.mean() > 0.5
    return np.where(is_whole & are_counts & (totals <= _MOST_READS), totals, np.nan)


def reads_behind(shares: Floats) -> float:
    """Shares that were made from counts give the count away: the small ones are multiples of one read. Else NaN."""
    found = shares[shares > 0]
    multiples = found / found.min()
    small = multiples[multiples <= _LARGEST_MULTIPLE]
    if len(small) < _FEWEST_MULTIPLES or (np.abs(small - small.round()) > 0.02 + 0.003 * small).any():
        return np.nan
    reads = float(multiples.round().sum())
    return reads if _ROUNDED_HUNDREDS[-1] < reads <= _MOST_READS else np.nan


def are_whole_percentages(shares: Floats) -> bool:
    """Or counts of about 100 reads, which look the same."""
    counts = np.outer(_ROUNDED_HUNDREDS, shares[shares > 0])
    return bool((np.abs(counts - counts.round()) < 1e-6).all(axis=1).any())


def detection_limit(shares: Floats, reads: float) -> float:
    """The share below which a sample's taxa were cut, or 0 if nothing shows that any were.

    Taxa that crowd just above the smallest share, with none below it, have met a cut. A sample of a few taxa may have
    no rare one by nature, and one with a taxon of a single read has no limit but its depth.
    """
    found = shares[shares > 0]
    if len(found) < _CROWD or len(found) == len(shares):
        return 0.0
    smallest = float(found.min())
    is_crowded = (found <= _NEAR * smallest).sum() >= _CROWD
    has_a_single_read = smallest * reads < 1.5
    return smallest if is_crowded and not has_a_single_read else 0.0


def too_shallow(reads: Floats, limits: Floats) -> Flags:
    """Among one site's samples: too few reads for any use, or so coarse that all the others would pay for it."""
    finest = np.fmax(1 / reads, limits)
    known = finest[finest > 0]
    coarsest = max(_OUTLYING * np.median(known), np.quantile(known, 0.9)) if len(known) else np.inf
    return (reads < FEWEST_READS) | (finest > coarsest)


@dataclass(frozen=True)
class Level:
    """The depth and the detection floor that a site's samples are brought to. Either may be 0, for none."""

    depth: int = 0  # in reads
    floor: float = 0.0  # a share

    @classmethod
    def common_to(cls, reads: Floats, limits: Floats) -> "Level":
        """The fewest reads, and the highest limit but for a few strays. Both are rounded, so as to be no sample's."""
        known = reads[~np.isnan(reads)]
        fewest = int(known.min()) if len(known) else 0
        step = 10 ** max(0, len(str(fewest)) - 2)
        strays = max(2, len(limits) // 50)
        floor = np.sort(limits)[-1 - strays] if len(limits) > strays else 0
        return cls(fewest // step * step, float(f"{floor:.1e}"))

    @property
    def finest(self) -> float:
        """The smallest share that a sample at this level can show."""
        return max(self.floor, 1 / self.depth if self.depth else 0)

    def of(self, shares: Floats, reads: float, rng: np.random.Generator) -> Floats:
        """One sample at this level, summing to 1. `shares` may be only some of the taxa that `reads` counts."""
        found = np.flatnonzero(shares)
        levelled = np.zeros(len(shares))
        if not len(found):
            return levelled
        amounts = shares[found]
        if np.isnan(reads):
            reads = min(1 / amounts.min(), _MOST_READS / 2)  # its rarest taxon had at least one
        counts = np.round(amounts * reads).astype(np.int64)
        if 0 < self.depth < counts.sum():
            amounts = rng.multivariate_hypergeometric(counts, self.depth).astype(float)
        levelled[found] = amounts * (amounts >= min(self.floor * amounts.sum(), amounts.max()))
        return levelled / levelled.sum()
