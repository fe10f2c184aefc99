"""Small simulated cohorts, and files of them."""

import io
from functools import cache

import pandas as pd

from reprodesk.engine.embryo.cohort import Cohort
from reprodesk.engine.embryo.demo import simulated_clinic
from reprodesk.engine.embryo.examples import examples_of
from reprodesk.engine.embryo.fields import CYCLE, FIELDS
from reprodesk.engine.embryo.published_em import Effort
from reprodesk.engine.embryo.training import train_on
from reprodesk.engine.jobs import Job


@cache
def clinic(size=200, seed=1):
    return simulated_clinic(size, seed)


@cache
def trained(method="anchored", size=200):
    return train_on(examples_of(clinic(size)), clinic(size), Job(), method, 0, effort=Effort(1, 3))


def clinic_file(folder, size=120, name="clinic.csv", seed=1, change=lambda rows: rows):
    change(clinic(size, seed).flat.copy()).to_csv(folder / name, index=False)
    return folder / name


def cohort_of(text):
    """From a flat table with field names as headers, bypassing the importer."""
    rows = pd.read_csv(io.StringIO(text.strip()), dtype=str, skipinitialspace=True)
    rows = rows if "cycle_id" in rows else rows.assign(cycle_id="1")
    of_cycle = [name for name in rows if FIELDS[name].level == CYCLE]
    return Cohort.of(rows[of_cycle].drop_duplicates("cycle_id"), rows.drop(columns=set(of_cycle) - {"cycle_id"}))
