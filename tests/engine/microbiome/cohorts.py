"""Small simulated tables with a known answer."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.cohort import Cohort
from reprodesk.engine.microbiome.study import STUDY
from reprodesk.engine.sheets.plan import Plan

ABOUT = ["sample_id", "patient_id", "sample_type", "diagnosis"]


def sheet(patients=24, sites=("Vaginal",), taxa=12, effect=3.0, seed=0, visits=1):
    """Even patients are cases, and have more of the first taxon at the first site. Visits are nearly alike."""
    rng, rows = np.random.default_rng(seed), []
    for patient in range(patients):
        for site in sites:
            logs = rng.normal(5, 0.7, taxa)
            logs[0] += effect * (patient % 2 == 0 and site == sites[0])
            for visit in range(visits):
                about = [f"S{patient}-{site}-{visit}", f"P{patient}", site, "no" if patient % 2 else "yes"]
                rows.append([*about, *rng.poisson(np.exp(logs))])
    return pd.DataFrame(rows, columns=[*ABOUT, *(f"Taxon {number}" for number in range(taxa))])


def cohort_of(table, **facts):
    amounts = table.drop(columns=ABOUT, errors="ignore")
    return Cohort.of(table, list(amounts), amounts.to_numpy(float), **facts)


def trained(cohort, method="auto", seed=0):
    return STUDY.train(cohort, Job(), method, seed, {})


def imported(*paths, columns=None, **answers):
    return STUDY.understand(STUDY.read(paths, Job()), Plan(columns or {}, answers=answers), Job())


def said(result, blocking=None):
    return "\n".join(each.message for each in result.reading.problems if blocking in (None, each.blocking))
