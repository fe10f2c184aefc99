"""Principal coordinates and PERMANOVA, from a square table of distances."""

from typing import NamedTuple

import numpy as np
import scipy

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.stats.strata import centred_within, members_of, shuffled_within

SHUFFLES = 999


class Permanova(NamedTuple):
    r_squared: float
    pseudo_f: float
    p_value: float


def _inner_products(distances: Floats) -> Floats:
    """Gower's centred matrix."""
    halves = -0.5 * distances**2
    return halves - halves.mean(axis=0) - halves.mean(axis=1, keepdims=True) + halves.mean()


def principal_coordinates(distances: Floats) -> tuple[Floats, Floats]:
    """Each row's place on the first two axes, and each axis's share of the total sum of squares."""
    products = _inner_products(distances)
    values, vectors = scipy.linalg.eigh(products, subset_by_index=(len(products) - 2, len(products) - 1))
    values = values[::-1].clip(0)
    places = vectors[:, ::-1] * np.sqrt(values)
    signs = np.sign(places[np.abs(places).argmax(axis=0), [0, 1]])  # which are otherwise the processor's choice
    return places * signs, values / (products.trace() or 1)


def permanova(distances: Floats, positive: Flags, strata: Ints, rng: np.random.Generator) -> Permanova:
    """Anderson's (2001), for two groups, after the strata and shuffled inside them. Some stratum must hold both."""
    products = _inner_products(distances)
    labellings = np.vstack([positive, shuffled_within(positive, strata, SHUFFLES, rng)])
    contrasts = centred_within(labellings.T.astype(float), strata) - positive.mean()
    explained = (contrasts * (products @ contrasts)).sum(axis=0) / (contrasts**2).sum(axis=0)
    groups = members_of(strata)
    of_strata = sum(products[np.ix_(rows, rows)].sum() / len(rows) for rows in groups)
    total = products.trace()
    residual = (total - of_strata - explained[0]) / max(1, len(positive) - len(groups) - 1)
    p_value = (explained >= explained[0] - 1e-12).mean()
    return Permanova(float(explained[0] / (total or 1)), float(explained[0] / max(residual, 1e-12)), float(p_value))


def distances_to_centre(distances: Floats, positive: Flags) -> Floats:
    """Each row's distance from the centroid of its own group, by which the groups' spreads are compared."""
    found = np.zeros(len(positive))
    for group in (positive, ~positive):
        found[group] = np.sqrt(_inner_products(distances[np.ix_(group, group)]).diagonal().clip(0))
    return found
