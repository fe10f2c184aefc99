"""A simulated lab with biopsies, repeated transfers and births, whose true chances are plain to work out."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import IN_TRANSFER, KEY
from reprodesk.engine.embryo.model.training import train

SURVIVES, CARRIED, ABLE, EMBRYOS_EACH = 0.9, 0.8, 0.9, 5
LAST_DAY = pd.Timestamp("2025-12-31")


def euploid(age, te):
    """`te` counts letters from A."""
    return expit(1.2 - 0.15 * (age - 30) - 0.8 * te)


def receptivity(factor):
    return expit(1.0 + 1.4 * factor)


@cache
def blastocyst_lab(women=1200, tested_share=0.4, transfers_tested=True):
    rng = np.random.default_rng(5)
    age, factor = rng.integers(30, 43, women), rng.normal(size=women)
    start = LAST_DAY - pd.to_timedelta(rng.integers(60, 1200, women), "D")
    tested = rng.random(women) < tested_share
    owner = np.repeat(np.arange(women), EMBRYOS_EACH)
    te = rng.integers(3, size=len(owner))
    normal = rng.random(len(owner)) < euploid(age[owner], te)
    status = np.where(tested[owner] & ~normal, "discarded", "frozen").astype(object)
    link, transfers = np.full(len(owner), np.nan), []
    for woman in np.flatnonzero(~tested | transfers_tested):
        day = start[woman] + pd.Timedelta(days=40)
        for embryo in woman * EMBRYOS_EACH + np.arange(EMBRYOS_EACH):
            if status[embryo] != "frozen" or day > LAST_DAY:
                continue
            if rng.random() > SURVIVES:
                status[embryo] = "lost at warming"
                continue
            sac = normal[embryo] and rng.random() < ABLE * receptivity(factor[woman])
            born = sac and rng.random() < CARRIED
            under_way = born and (LAST_DAY - day).days < 270  # a loss is known at once
            status[embryo], link[embryo] = "transferred", len(transfers)
            transfers.append((len(transfers), f"C{woman}", str(day.date()), sac, np.nan if under_way else born))
            day += pd.Timedelta(days=60)
            if born:
                break
    retrievals = pd.DataFrame({"age": age, "retrieval_date": start.strftime("%Y-%m-%d")})
    embryos = pd.DataFrame(
        {
            "cycle_id": [f"C{each}" for each in owner],
            "embryo_id": np.arange(len(owner)) % EMBRYOS_EACH + 1,
            "te": np.array(list("ABC"))[te],
            "pgt": np.where(tested[owner], np.where(normal, "euploid", "aneuploid"), None),
            "status": status,
            IN_TRANSFER: link,
        }
    )
    return Record.of(
        retrievals.assign(
            cycle_id=[f"C{each}" for each in range(women)], patient_id=lambda rows: "P" + rows["cycle_id"]
        ),
        embryos.assign(day=5, expansion=4, icm="A"),
        pd.DataFrame(transfers, columns=[KEY, "cycle_id", "transfer_date", "n_implanted", "live_births"]).assign(
            frozen_transfer="yes"
        ),
    )


@cache
def blastocyst_model(**options):
    return train(blastocyst_lab(**options), Job())
