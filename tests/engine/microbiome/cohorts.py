"""Small simulated tables with a known answer."""

from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.cohort import LISTING, READS, Cohort, listing_key
from reprodesk.engine.microbiome.data.depth import counted_reads
from reprodesk.engine.microbiome.data.fields import FIELDS
from reprodesk.engine.microbiome.model.trained import SIGNAL
from reprodesk.engine.microbiome.study import STUDY
from reprodesk.engine.reports.evidence import Verdict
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
    """As the importer would give it, but that its table lists every taxon there is."""
    samples = table.filter(items=FIELDS)
    amounts = table.drop(columns=list(samples)).to_numpy(float)
    taxa = [name for name in table if name not in FIELDS]
    return Cohort.of(samples.assign(**{READS: counted_reads(amounts)}), taxa, amounts, **facts)


def listed_cohort(table):
    """One that says nothing of the taxa for which the table has no column."""
    cohort = cohort_of(table)
    taxa = sorted(name for name in table if name not in FIELDS)
    key = listing_key(taxa)
    return replace(cohort, samples=cohort.samples.assign(**{LISTING: key}), listings={key: taxa})


def sequenced(patients=60, taxa=80, reads=20_000, effect=0.0, seed=0):
    """Counts of many rare taxa and a few common ones. Even patients are cases, with more of the first five."""
    rng = np.random.default_rng(seed)
    logs = -2 * np.log(np.arange(10, 10 + taxa) ** 2) + rng.normal(0, 1.2, (patients, taxa))
    logs[::2, :5] += effect
    counts = rng.multinomial(reads, np.exp(logs) / np.exp(logs).sum(axis=1, keepdims=True))
    ids = [f"P{seed}-{patient}" for patient in range(patients)]
    about = pd.DataFrame({"sample_id": ids, "patient_id": ids, "diagnosis": np.resize(["yes", "no"], patients)})
    return about.join(pd.DataFrame(counts, columns=[f"Taxon {number}" for number in range(taxa)]))


def with_signal(model):
    """For tests of scoring, which a check would only slow down."""
    return model.with_verdict(Verdict(SIGNAL, "", "", False))


def checked(cohort, method="ridge"):
    return STUDY.check(cohort, trained(cohort, method), Job())


def trained(cohort, method="auto", seed=0):
    return STUDY.train(cohort, Job(), method, seed, {})


def imported(*paths, columns=None, **answers):
    return STUDY.understand(STUDY.read(paths, Job()), Plan(columns or {}, answers=answers), Job())


def said(result, blocking=None):
    return "\n".join(each.message for each in result.reading.problems if blocking in (None, each.blocking))
