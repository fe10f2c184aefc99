"""Knowing a training sample again, without keeping anything of it."""

import hashlib

import numpy as np

from reprodesk.engine.core.arrays import Floats

_FEWEST_TAXA = 3
_MOST_TAXA = 32
_STEPS = 1000  # to a unit of log share, which is coarse enough for a change of units to change nothing


def mark_of(shares: Floats) -> str:
    """A digest of a sample's largest shares, which only those very abundances give. No ID goes into it.

    Empty for a sample of one or two taxa, as another patient's could be the same.
    """
    largest = np.sort(shares[shares > 0])[-_MOST_TAXA:]
    if len(largest) < _FEWEST_TAXA:
        return ""
    return hashlib.sha256(np.round(_STEPS * np.log(largest)).astype("<i8").tobytes()).hexdigest()[:16]
