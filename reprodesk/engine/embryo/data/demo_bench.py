"""The simulated lab's work at the bench: who did it, with what, and one fault for Lab quality to find."""

import numpy as np
import pandas as pd

from reprodesk.engine.embryo.data.demo import LAST_DAY
from reprodesk.engine.embryo.data.record import Record

_STAFF = ("Sim A", "Sim B", "Sim C", "Sim D")  # as written
HEAVY_HANDED = _STAFF[2]  # who has damaged more oocytes at ICSI for the last so many days:
_DAYS_OF_THE_FAULT = 300
_DAYS_A_LOT = 70
_OLDEST_DONOR = 33
_RECIPIENT_IS_OLDER_BY = 11


def with_bench_work(lab: Record) -> Record:
    """It only says why the oocytes that failed did so. The embryos and their outcomes stay as they are."""
    rng = np.random.default_rng(1)
    rows = lab.retrievals
    size = len(rows)
    days_ago = (pd.Timestamp(LAST_DAY) - pd.to_datetime(rows["retrieval_date"])).dt.days
    icsi = rng.random(size) < 0.8
    embryologist = rng.choice(_STAFF, size)
    inseminated = rows["mature_oocytes"].where(icsi, rows["oocytes"])
    failed = (inseminated - rows["fertilised"]).astype(int)
    at_fault = (embryologist == HEAVY_HANDED) & (days_ago < _DAYS_OF_THE_FAULT)
    damaged = rng.binomial(failed, icsi * np.where(at_fault, 0.6, 0.17))
    one_pronucleus = rng.binomial(failed - damaged, 0.08)
    retrievals = _with_donors(rows, rng).assign(
        technique=np.where(icsi, "ICSI", "IVF"),
        inseminated=inseminated,
        damaged=np.where(icsi, damaged, np.nan),
        fertilised_1pn=one_pronucleus,
        fertilised_3pn=rng.binomial(failed - damaged - one_pronucleus, np.where(icsi, 0.05, 0.12)),
        embryologist=embryologist,
        incubator=rng.choice(["INC-1", "INC-2", "INC-3"], size),
        media_lot=[f"LOT-{number + 1:02}" for number in (days_ago.max() - days_ago) // _DAYS_A_LOT],
    )
    return lab.with_tables(retrievals, lab.embryos, lab.transfers)


def _with_donors(rows: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Some of the youngest eggs become a donor's. The AMH that gave their number was hers, and goes."""
    by_patient = rows.assign(draw=rng.random(len(rows))).groupby("patient_id")
    donated = (by_patient["age"].transform("max") <= _OLDEST_DONOR) & (by_patient["draw"].transform("first") < 0.55)
    return rows.assign(
        donor_age=rows["age"].where(donated),
        age=rows["age"] + _RECIPIENT_IS_OLDER_BY * donated,
        amh=rows["amh"].mask(donated),
    )
