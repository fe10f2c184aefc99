"""Names for array types, and for the arrays of one part of a model."""

from collections.abc import Mapping
from itertools import repeat
from typing import Any

import numpy as np
import numpy.typing as npt
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Arrays = dict[str, np.ndarray]  # by name, as a model file keeps them


def with_prefix(prefix: str, arrays: Arrays) -> Arrays:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def under_prefix(prefix: str, arrays: Arrays) -> Arrays:
    """The arrays that `with_prefix` named, by their own names."""
    return {name.removeprefix(f"{prefix}."): each for name, each in arrays.items() if name.startswith(f"{prefix}.")}


def looked_up(words: npt.ArrayLike, numbers: Mapping[Any, float]) -> Floats:
    """Each word's number, or NaN for a blank and for a word that has none."""
    words = np.asarray(words, object)
    return np.fromiter(map(numbers.get, words, repeat(np.nan)), float, len(words))


def or_else(values: Floats, otherwise: Floats | float) -> Floats:
    """With a stand-in for each NaN."""
    return np.where(np.isnan(values), otherwise, values)


def in_any_of_its_group(flags: Flags, groups: Ints) -> Flags:
    """The rows that share their group with a flagged row. Groups are numbered from 0, and -1 is one too."""
    return (np.bincount(groups + 1, flags) > 0)[groups + 1]
