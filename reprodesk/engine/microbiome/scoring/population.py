"""Whether new patients, taken together, are of the population that the model learned from.

Each sample of another population can pass for an unusual one of the model's own. Only their mean gives them away.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.language import tr
from reprodesk.engine.microbiome.scoring.eligibility import Reason, Standing, Withheld, design_of
from reprodesk.engine.microbiome.scoring.samples import SiteSamples

_FEWEST = 5  # patients, for a mean that says something
_ENOUGH = 50
_MOST_DRIFT = 0.5  # real files of a model's own patients stay near 0, and simulated other populations pass 1
_OTHER_POPULATION = Withheld(
    Reason.OTHER_POPULATION,
    tr(
        "Taken together, the new samples differ from the training samples even in taxa that say little about the "
        "diagnosis, as those of another population or laboratory do. Train a model on patients like these."
    ),
)


def without_other_populations(sites: Sequence[SiteSamples], standings: list[Standing]) -> list[Standing]:
    """The new patients of each table are judged together."""
    scorer = sites[0].scorer
    if not scorer.levels or scorer.scale != "log":  # in ppm, the commonest taxon alone would decide
        return standings
    # Not the taxa that the model leans on, or a clinic with more cases would seem another population.
    lightest = np.argsort(scorer.weights, kind="stable")
    columns = lightest[np.cumsum(scorer.weights[lightest]) <= 0.5]
    usual = scorer.background[:, columns]
    judged = list(standings)
    for patients in _new_patients_by_table(sites, standings):
        if len(patients) < _FEWEST or not usual.var(axis=0).any():
            continue
        found = np.array([design_of(sites, standings[patient])[columns] for patient in patients[:_ENOUGH]])
        if drift(found, usual) > _MOST_DRIFT:
            for patient in patients:
                judged[patient] = Standing(_OTHER_POPULATION)
    return judged


def drift(found: Floats, usual: Floats) -> float:
    """The squared distance between their means, less what a small group has by luck, over the variance of `usual`."""
    distance = np.square(found.mean(axis=0) - usual.mean(axis=0)).sum()
    by_luck = found.var(axis=0, ddof=1).sum() / len(found)
    return float((distance - by_luck) / usual.var(axis=0).sum())


def _new_patients_by_table(sites: Sequence[SiteSamples], standings: list[Standing]) -> list[list[int]]:
    """In the order of their IDs, so that the order of a file's rows changes nothing."""
    ids = sites[0].cohort.patients
    tables = defaultdict(list)
    for patient in sorted(range(len(ids)), key=ids.__getitem__):
        standing = standings[patient]
        if not standing.withheld and standing.held_out is None:
            tables[sites[0].listings[standing.samples[0][0]]].append(patient)
    return list(tables.values())
