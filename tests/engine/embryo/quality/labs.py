"""A simulated lab that keeps only counts, in which any rate can be changed for any retrievals."""

import datetime as dt

import numpy as np
import pandas as pd
from scipy.special import expit

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.quality.review import Review
from reprodesk.engine.embryo.quality.selection import Selection

START, DAYS = np.datetime64("2021-01-01"), 1095
TODAY = dt.date(2025, 6, 1)


def counted_lab(seed, size=1000, fertilising=None, growing=None, ageing=0, spread=0.5, without=(), change=None):
    """`fertilising` and `growing` give what is added to the log-odds, from the table of retrievals."""
    rng = np.random.default_rng(seed)
    day = np.sort(rng.integers(0, DAYS, size), kind="stable")
    rows = pd.DataFrame(
        {
            "cycle_id": np.arange(1, size + 1).astype(str),
            "retrieval_date": (START + day).astype(str),
            "elapsed": day,
            "age": (rng.normal(35, 4, size) + ageing * (day > DAYS - 365)).round().clip(22, 46),
            "technique": "ICSI",
            "inseminated": 1 + rng.poisson(rng.gamma(4, 2, size)),
            "embryologist": rng.choice(list("ABCD"), size),
            "incubator": rng.choice(["I1", "I2", "I3"], size),
            "media_lot": [f"L{each:02}" for each in day // 73],
        }
    )
    rows = change(rows, rng) if change else rows
    odds = 1.1 + rng.normal(0, spread, size) + (fertilising(rows) if fertilising else 0)
    rows["fertilised"] = rng.binomial(rows["inseminated"], expit(odds))
    odds = 0.1 - 0.08 * (rows["age"] - 35) + rng.normal(0, spread, size) + (growing(rows) if growing else 0)
    rows["blastocysts"] = rng.binomial(rows["fertilised"], expit(odds))
    rows["usable_blastocysts"] = rng.binomial(rows["blastocysts"], 0.8)
    return Record.of(rows.drop(columns=list(without)), pd.DataFrame(), pd.DataFrame())


def summary_of(record, today=TODAY, **selection):
    return Review(record, today, Job()).summary(Selection(**selection), Job())


def named(record):
    return [(each.by, each.group) for each in summary_of(record).findings]
