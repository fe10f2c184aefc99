"""Knowing a training sample again, without keeping anything of it."""

import hashlib
from collections.abc import Iterator

import numpy as np

from reprodesk.engine.core.arrays import Floats

_FEWEST_TAXA = 3
_MOST_TAXA = 32
_STEPS = 1000  # to a unit of log share, which is coarse enough for a change of units to change nothing
_READS_OF_ONE = 3  # how far one of the largest counts may be out
_READS_OF_THE_REST = 30  # or all the others together
_FEWEST_UNEQUAL = 10  # counts. With fewer, another patient's could be as near


def mark_of(shares: Floats) -> str:
    """A digest of a sample's largest shares, which only those very abundances give. No ID goes into it.

    Empty for a sample of one or two taxa, as another patient's could be the same.
    """
    largest = np.sort(shares[shares > 0])[-_MOST_TAXA:]
    if len(largest) < _FEWEST_TAXA:
        return ""
    return _digest(_in_steps(largest))


def marks_near(shares: Floats, reads: float) -> Iterator[str]:
    """The sample's own mark, then those that it would have with a few reads more or fewer."""
    yield mark_of(shares)
    if np.isnan(reads):
        return
    # With the next largest, or a zero, which a few reads could bring among them.
    counts = np.round(reads * np.sort(np.append(shares[shares > 0], 0))[-_MOST_TAXA - 1 :])
    if len(np.unique(counts)) <= _FEWEST_UNEQUAL:
        return
    of_one = np.vstack([change * np.eye(len(counts)) for change in range(-_READS_OF_ONE, _READS_OF_ONE + 1) if change])
    of_the_rest = np.arange(-_READS_OF_THE_REST, _READS_OF_THE_REST + 1)
    tried = np.vstack([counts + of_one, np.tile(counts, (len(of_the_rest), 1))])
    totals = reads + np.concatenate([of_one.sum(axis=1), of_the_rest])
    largest = np.sort(tried, axis=1, kind="stable")[:, -_MOST_TAXA:]
    steps = _in_steps(largest.clip(1) / totals[:, None])
    for row, absent in zip(steps, (largest <= 0).sum(axis=1).tolist(), strict=True):
        yield _digest(row[absent:])


def _in_steps(shares: Floats) -> np.ndarray:
    return np.round(_STEPS * np.log(shares)).astype("<i8")


def _digest(steps: np.ndarray) -> str:
    return hashlib.sha256(steps.tobytes()).hexdigest()[:16]
