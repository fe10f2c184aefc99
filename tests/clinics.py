"""Small simulated cohorts, and files of them."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.special import expit

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.published_em import Effort
from reprodesk.engine.embryo.model.training import train_on
from reprodesk.engine.embryo.model.training_set import training_set_of
from tests.day_3_clinic import simulated_clinic
from tests.records import record_from


@cache
def clinic(size=200, seed=1):
    return simulated_clinic(size, seed)


@cache
def trained(method="anchored", size=200):
    return train_on(training_set_of(clinic(size)), clinic(size), Job(), method, 0, effort=Effort(1, 3))


def clinic_file(folder, size=120, name="clinic.csv", seed=1, change=lambda rows: rows):
    change(clinic(size, seed).flat.copy()).to_csv(folder / name, index=False)
    return folder / name


def two_stage_lab(size, days=True):
    """By turns, a day-3 cycle with letters and a day-5 one with Gardner grades. The best of five goes back."""
    rng, cycle = np.random.default_rng(0), np.repeat(np.arange(size), 5)
    first, second = rng.integers(3, size=(2, len(cycle)))
    letters, blastocyst = np.array(["A", "B", "C"]), cycle % 2 == 1
    viable = expit(0.5 + 0.5 * blastocyst - 0.5 * (first + second))
    best = viable.reshape(size, 5).argmax(axis=1) + 5 * np.arange(size)
    implanted = (rng.random(size) < 0.55 * viable[best]).astype(int)
    early = pd.DataFrame({"asebir": letters[first], "cells_d3": 8 - 1.5 * second})
    late = pd.DataFrame({"expansion": 4, "icm": letters[first], "te": letters[second]})
    embryos = pd.concat([early[~blastocyst], late[blastocyst]]).sort_index()
    embryos = embryos.assign(cycle_id=(cycle + 1).astype(str), embryo_id=(embryos.index % 5).astype(str))
    embryos["transferred"] = np.where(embryos.index.isin(best), "yes", "no")
    cycles = pd.DataFrame(
        {"cycle_id": np.arange(1, size + 1).astype(str), "n_transferred": 1, "n_implanted": implanted}
    )
    cycles["pregnant"] = np.where(implanted, "yes", "no")
    return record_from(cycles, embryos.assign(day=3 + 2 * blastocyst) if days else embryos)
