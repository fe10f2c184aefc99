"""A simulated early pregnancy unit, of the size and shape of the 2022 paper's. No number here is a clinical fact."""

import datetime as dt
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import IN_UTERUS, NO, YES
from reprodesk.engine.scan.data.growth import expected_length

PAPER_WOMEN = 1154
_FIRST_PERIOD = dt.date(2021, 1, 4)
_GAPS = {"puqe": 0.12, "msd": 0.05, "crl": 0.02, "mysd": 0.15, "worst_bleeding": 0.04, "worst_pain": 0.05}
_GAPS |= {"heart_rate": 0.1}
_HEALTHY_RATES = {2: 112, 5: 126, 10: 148, 15: 161, 22: 172, 32: 170}  # by the embryo's length
_TO_TRANSFER = dt.timedelta(19)  # from the first day of gestation, for a day-5 embryo
_ETHNICITIES = {"white": 0.64, "asian": 0.14, "black": 0.13, "other": 0.09}
_UNTRACED = "lost to follow-up"  # as written
Row = dict[str, object]


def simulated_unit(women: int = PAPER_WOMEN, seed: int = 2022) -> Cohort:
    """`women` remain after the exclusions; about one in ten more is simulated to be excluded."""
    rng = np.random.default_rng(seed)
    rows = [row for number in range(1, round(1.3 * women) + 20) for row in _pregnancy(number, rng)]
    scans = pd.DataFrame(rows)
    for name, share in _GAPS.items():
        scans[name] = scans[name].mask((rng.random(len(scans)) < share) & ((name != "crl") | (scans["crl"] > 0)))
    cohort = Cohort.of(scans, simulated=True)
    last = np.unique(cohort.patients[cohort.eligible])[women - 1]
    return cohort.part(cohort.patients <= last)


def _yes_or_no(truth: object) -> str:
    return YES if truth else NO


def _history(rng: np.random.Generator) -> tuple[Row, bool]:
    age = round(float(np.clip(rng.normal(32.8, 5.2), 17, 47)))
    parity = int(rng.poisson(0.7))
    miscarriages = int(min(6, rng.negative_binomial(1.2, 0.62)))
    smokes = rng.random() < 0.1
    risk = expit(-2.25 + 0.03 * (age - 32) + 0.17 * max(0, age - 35) + 0.25 * miscarriages + 0.2 * smokes)
    history: Row = {
        "age": age,
        "previous_miscarriages": miscarriages,
        "gravida": 1 + parity + miscarriages + int(rng.random() < 0.15),
        "parity": parity,
        "previous_caesarean": _yes_or_no(parity and rng.random() < 0.28),
        "ethnicity": rng.choice(list(_ETHNICITIES), p=list(_ETHNICITIES.values())) if rng.random() > 0.03 else None,
        "smoking": _yes_or_no(smokes),
        "folic_acid": _yes_or_no(rng.random() < 0.85),
    }
    return history, bool(rng.random() < risk)


@dataclass(frozen=True)
class _Course:
    """How a pregnancy grows. A loss may never form an embryo, may falter and die, or may look well at every scan."""

    kind: str
    pace: float  # of growth, against a healthy one
    ends: float  # the day on which its heart stops
    sac_size: float
    nausea: float


def _course(lost: bool, rng: np.random.Generator) -> _Course:
    kind = str(rng.choice(["empty", "faltering", "sudden"], p=[0.2, 0.62, 0.18])) if lost else "well"
    return _Course(
        kind,
        pace={"empty": rng.uniform(0.35, 0.8), "faltering": rng.uniform(0.4, 0.9)}.get(kind, 1.0),
        ends={"faltering": rng.uniform(44, 68), "sudden": rng.uniform(62, 90)}.get(kind, np.inf),
        sac_size=rng.normal(0.9 if kind == "faltering" else 1, 0.13),
        nausea=rng.normal(-1.1 * lost, 1.8),
    )


def _pregnancy(number: int, rng: np.random.Generator) -> list[Row]:
    history, lost = _history(rng)
    sure = rng.random() < 0.75
    by_ivf = rng.random() < 0.15
    dated = by_ivf or rng.random() > 0.04
    # The days by which ovulation or, after IVF, implantation is late.
    late = rng.normal(0, 0.8) if by_ivf else rng.normal(0, 1.8 if sure else 4) + rng.exponential(2) - 1
    period = _FIRST_PERIOD + dt.timedelta(number + int(rng.integers(20)))
    outcome = rng.choice([_yes_or_no(not lost), "terminated", _UNTRACED, ""], p=[0.94, 0.02, 0.03, 0.01])
    history |= {"patient_id": f"SIM-{number:04}", "viable": outcome or None}
    if by_ivf:
        history |= {"transfer_date": (period + _TO_TRANSFER).isoformat(), "embryo_day": 5}
    else:
        history |= {"lmp_date": period.isoformat() if dated else None, "lmp_certain": _yes_or_no(sure)}
    course = _course(lost, rng)
    day = round(float(np.clip(rng.normal(44.5, 6.5), 33 + late, 66)))
    symptoms: dict[str, int] = {}
    rows: list[Row] = []
    for visit in range(1, 2 + int(rng.choice(4, p=[0.19, 0.34, 0.34, 0.13]))):
        age = day - late
        dating: Row = {
            "scan_id": f"SIM-{number:04}-{visit}",
            "scan_date": (period + dt.timedelta(day)).isoformat(),
            "ga_lmp": day if dated else None,
        }
        rows.append(history | dating | _visit(course, age, symptoms, rng))
        if age > course.ends or (course.kind == "empty" and age > 54):
            break
        day += int(rng.integers(7, 15))
    return rows


def _visit(course: _Course, age: float, symptoms: dict[str, int], rng: np.random.Generator) -> Row:
    """What is seen and told at `age` days. `symptoms` are those so far, and are brought up to date."""
    stalls = course.ends - 4 if course.kind == "faltering" else course.ends + 2
    grown = min(age, 33 + course.pace * (min(age, stalls) - 33)) + rng.normal(0, 0.9)
    embryo = course.kind != "empty" and grown > 40
    crl = max(1.2, float(expected_length("crl", np.array(grown + 1.2))) + rng.normal(0, 0.6)) * embryo
    msd = max(2.5, crl + 2, float(expected_length("msd", np.array(grown - 2))) * course.sac_size + rng.normal(0, 1.3))
    beating = embryo and age < course.ends and crl > rng.uniform(1.2, 3.5)
    yolk = max(1.5, rng.normal(2.4 + 0.08 * (grown - 36), 1.1 if course.kind == "faltering" else 0.5))
    _worsen(symptoms, course.kind != "well", rng)
    return {
        **symptoms,
        "pregnancy_site": IN_UTERUS,
        "msd": round(msd, 1),
        "crl": round(crl, 1),
        "fetal_heart": _yes_or_no(beating),
        "heart_rate": _heart_rate(course, age, crl, rng) if beating else None,
        "mysd": round(yolk, 1) * (grown > 36.5 and (course.kind != "empty" or course.sac_size > 1)),
        "amnion": _yes_or_no(not beating and grown > 43 and rng.random() < 0.3),
        "puqe": round(float(np.clip(3.6 + 0.09 * (age - 35) + course.nausea + rng.normal(0, 1), 3, 15))),
    }


def _heart_rate(course: _Course, age: float, crl: float, rng: np.random.Generator) -> int:
    """A faltering heart slows in its last days."""
    healthy = np.interp(crl, list(_HEALTHY_RATES), list(_HEALTHY_RATES.values()))
    slowing = rng.uniform(0.1, 0.55) * np.exp((age - course.ends) / 10) if course.kind == "faltering" else 0
    return round(float(healthy * (1 - slowing) + rng.normal(0, 7)))


def _worsen(symptoms: dict[str, int], lost: bool, rng: np.random.Generator) -> None:
    bleeding = int(rng.random() < (0.36 if lost else 0.2)) * (1 + int(rng.binomial(3, 0.3 if lost else 0.17)))
    pain = int(rng.random() < 0.45) * int(rng.integers(1, 8))
    for name, score in (("bleeding", bleeding), ("pain", pain)):
        symptoms[name] = score
        symptoms[f"worst_{name}"] = max(score, symptoms.get(f"worst_{name}", 0))
        symptoms[f"{name}_days"] = symptoms.get(f"{name}_days", 0) + bool(score) * int(rng.integers(1, 5))
