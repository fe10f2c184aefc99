"""A simulated clinic that transfers on day 3. Every effect here is invented, and says nothing of biology."""

import numpy as np
import pandas as pd
from scipy.special import expit

from reprodesk.engine.embryo.data.fields import NO, YES
from tests.records import record_from

_AWAITING_OUTCOME, _AWAITING_TRANSFER = 8, 4


def simulated_clinic(size: int = 900, seed: int = 7):
    """Its last few cycles have had no transfer yet, and a few before them await their outcome."""
    rng = np.random.default_rng(seed)
    cycles = _cycles(size, rng)
    counts = np.clip(rng.binomial(cycles["oocytes"].astype(int), 0.45), 1, 12)
    counts[-_AWAITING_TRANSFER:] = np.clip(counts[-_AWAITING_TRANSFER:], 6, 8)
    cycles["oocytes"] = np.maximum(cycles["oocytes"], counts)
    owner = np.repeat(np.arange(size), counts)
    embryos, viability = _embryos(len(owner), rng)
    embryos["cycle_id"] = cycles["cycle_id"].to_numpy()[owner]
    embryos["embryo_id"] = (embryos.groupby("cycle_id").cumcount() + 1).astype("str")

    age, lining = cycles["age"].to_numpy(), cycles["endometrium"].to_numpy()
    sent = np.minimum(counts, 1 + (rng.random(size) < expit((age - 35) / 3)))
    liking = embryos["asebir"].map("ABCD".index).astype(float) + rng.normal(0, 0.4, len(owner))
    transferred = liking.groupby(owner).rank().to_numpy() <= sent[owner]
    receptive = rng.random(size) < expit(0.9 - 0.14 * np.maximum(age - 32, 0) - 0.45 * np.maximum(8.5 - lining, 0))
    takes = rng.random(len(owner)) < 0.8 * expit(viability - 0.08 * np.maximum(age - 35, 0)[owner])
    implanted = np.bincount(owner, transferred & takes) * receptive

    chosen = np.arange(size) < size - _AWAITING_TRANSFER
    known = np.arange(size) < size - _AWAITING_TRANSFER - _AWAITING_OUTCOME
    embryos["transferred"] = _yes_no(transferred).where(chosen[owner])
    cycles["n_transferred"] = np.where(chosen, sent, np.nan)
    cycles["n_implanted"] = np.where(known, implanted, np.nan)
    cycles["pregnant"] = _yes_no(implanted > 0).where(known)
    return record_from(cycles, embryos, simulated=True)


def _yes_no(flags: np.ndarray) -> pd.Series:
    return pd.Series(np.where(flags, YES, NO))


def _cycles(size: int, rng: np.random.Generator) -> pd.DataFrame:
    returning = rng.random(size) < 0.25
    patient = np.cumsum(~returning | (np.arange(size) == 0)) - 1
    age = (24 + 20 * rng.beta(4, 3, size)).round()[patient]
    amh = rng.gamma(2.2, np.exp((33 - age) / 14)).round(1) + 0.1
    days = np.sort(rng.integers(0, 3 * 365, size))
    return pd.DataFrame(
        {
            "patient_id": [f"SIM-P{number + 1:04}" for number in patient],
            "cycle_id": [f"SIM-{number + 1:04}" for number in range(size)],
            "date": (np.datetime64("2023-01-09") + days.astype("timedelta64[D]")).astype(str),
            "age": age,
            "bmi": (18 + rng.gamma(3, 2, size)).round(1)[patient],
            "amh": np.where(rng.random(size) < 0.2, np.nan, amh.round(1)),
            "endometrium": rng.triangular(5.5, 10, 15, size).round(1),
            "previous_cycles": pd.Series(patient).groupby(patient).cumcount(),
            "oocytes": 2 + rng.poisson(3 + 2.2 * np.minimum(amh, 7)),
        }
    )


def _embryos(size: int, rng: np.random.Generator) -> tuple[pd.DataFrame, np.ndarray]:
    """Their morphology, and their log-odds of being viable."""
    frailty = rng.beta(2, 4, size)
    cells = np.clip(8 + (rng.normal(-2.2, 3.4, size) * frailty).round(), 3, 12)
    fragments = np.minimum(5 * rng.poisson(5.5 * frailty), 60)
    uneven, multinucleated = rng.random(size) < 0.55 * frailty, rng.random(size) < 0.2 * frailty
    first_cleavage = (rng.normal(25.2, 2.1, size) + 4 * frailty).round(1)
    by_cells = np.select([cells < 5, cells < 7, cells > 10, cells > 8], [3, 2, 2, 1], 0)
    worst = np.max([by_cells, np.searchsorted([10, 25, 35], fragments), uneven, 3 * multinucleated], axis=0)
    embryos = pd.DataFrame(
        {
            "asebir": np.array(["A", "B", "C", "D"])[worst],
            "day": 3,
            "cells_d3": cells,
            "fragmentation_d3": fragments,
            "symmetric_d3": _yes_no(~uneven),
            "multinucleation_d3": _yes_no(multinucleated),
            "t2": np.where(rng.random(size) < 0.06, np.nan, first_cleavage),
        }
    )
    faults = 0.3 * np.abs(cells - 8) + 0.03 * fragments + 0.35 * uneven + 0.9 * multinucleated
    return embryos, 1.3 - faults - 0.3 * np.maximum(first_cleavage - 25, 0)
