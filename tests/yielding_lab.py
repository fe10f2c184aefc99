"""A simulated lab whose retrievals yield by known rules, and whose patients have a response of their own."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.training import train
from tests.records import record_from

RESPONSE, QUALITY = 0.35, 0.5  # the spreads of a woman's own factors


def draw_counts(rng, age, amh, response, quality):
    """Oocytes, blastocysts, usable and euploid embryos of one retrieval for each woman."""
    oocytes = rng.poisson(7 * amh**0.45 * np.exp(response) * rng.gamma(40, 1 / 40, len(response)))
    blastocysts = rng.binomial(oocytes, expit(-0.8 - 0.05 * (age - 35) + quality))
    usable = rng.binomial(blastocysts, 0.85)
    return oocytes, blastocysts, usable, rng.binomial(usable, expit(0.3 - 0.18 * (age - 35)))


@cache
def tables(patients=400, seed=0):
    """Two retrievals a patient, a row for each embryo, and one transfer wherever an embryo was left. Do not change."""
    rng, size = np.random.default_rng(seed), 2 * patients

    def twice(values):
        return np.repeat(values, 2)

    age = twice(rng.integers(28, 44, patients))
    amh = twice(np.exp(rng.normal(0.5, 0.6, patients))).round(2)
    factors = (twice(rng.normal(0, spread, patients)) for spread in (RESPONSE, QUALITY))
    oocytes, blastocysts, usable, euploid = draw_counts(rng, age, amh, *factors)
    fertilised, tested = blastocysts + rng.binomial(oocytes - blastocysts, 0.5), rng.random(size) < 0.4
    has_transfer = np.where(tested, euploid, usable) > 0
    day = twice(rng.integers(0, 500, patients)) + np.tile([0, 150], patients)
    cycles = pd.DataFrame(
        {
            "cycle_id": np.arange(size).astype(str),
            "patient_id": twice(np.arange(patients)).astype(str),
            "retrieval_date": (np.datetime64("2023-01-01") + day).astype(str),
            "age": age,
            "amh": amh,
            "oocytes": oocytes,
            "fertilised": fertilised,
            "n_transferred": np.where(has_transfer, 1, np.nan),
            "n_implanted": np.where(has_transfer, rng.random(size) < 0.4, np.nan),
        }
    )
    owner = np.repeat(np.arange(size), fertilised)
    place = np.arange(len(owner)) - np.searchsorted(owner, owner)
    grew, kept, normal = (place < count[owner] for count in (blastocysts, usable, euploid))
    biopsied, sent = kept & tested[owner], (place == 0) & has_transfer[owner]
    fates = [sent, ~grew, ~kept | (biopsied & ~normal)]
    embryos = pd.DataFrame(
        {
            "cycle_id": owner.astype(str),
            "embryo_id": (place + 1).astype(str),
            "day": np.where(grew, 5, np.nan),
            "expansion": np.where(grew, 4, np.nan),
            "te": pd.Series(rng.choice(list("ABC"), len(owner))).where(grew),
            "pgt": pd.Series(np.where(normal, "euploid", "aneuploid")).where(biopsied),
            "status": np.select(fates, ["transferred", "arrested", "discarded"], "frozen"),
            "transferred": np.where(sent, "yes", "no"),
        }
    )
    truth = pd.DataFrame({"blastocysts": blastocysts, "usable": usable, "nothing": ~has_transfer})
    return cycles, embryos, truth.assign(oocytes=oocytes)


@cache
def yielding_lab(patients=400, seed=0):
    return record_from(*tables(patients, seed)[:2])


@cache
def yielding_model():
    return train(yielding_lab(), Job())
