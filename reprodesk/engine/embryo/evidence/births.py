"""How well the step from implanting to a birth holds for patients that it did not learn from."""

import numpy as np
from scipy.special import expit, logit

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.embryo.data.outcomes import DAYS_TO_A_BIRTH
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.data.tables import numbers_of
from reprodesk.engine.embryo.evidence.accuracy import by_age
from reprodesk.engine.embryo.evidence.held_out import FOLDS
from reprodesk.engine.embryo.model.births import Pregnancies, births_among, pregnancies_of
from reprodesk.engine.embryo.model.training_set import transfer_rows
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.stats.intervals import Estimate, clustered_share
from reprodesk.engine.stats.splits import folds_by_group

_LEAST_IN_A_GROUP = 10


def births_section(record: Record, seed: int, job: Job) -> list[Section]:
    """Empty if the record teaches no chance of a birth."""
    pregnancies = pregnancies_of(record)
    if pregnancies is None:
        return []
    patients = record.patients[pregnancies.transfers]
    chances = held_out_chances(pregnancies, patients, record.rung, seed, job)
    everyone = np.ones(len(chances), bool)
    ages = numbers_of(transfer_rows(record, pregnancies.transfers), "age")
    lines: list[list[Value]] = []
    for name, rows in {tr("All##pregnancies"): everyone, **by_age(ages)}.items():
        if rows.sum() >= _LEAST_IN_A_GROUP:
            expected = float(np.average(chances[rows], weights=pregnancies.weights[rows]))
            lines.append([name, int(rows.sum()), expected, *share_born(pregnancies, patients, rows)])
    sentence = tr(
        "Of {count:,} single pregnancies that were followed to their end, {expected:.0%} were expected to give a "
        "birth, and {observed} did. Each patient was held out in turn.",
        count=len(chances),
        expected=float(np.average(chances, weights=pregnancies.weights)),
        observed=share_born(pregnancies, patients, everyone).text(".0%"),
    )
    measures = [Measure(tr("Group")), Measure(tr("Pregnancies"), ","), Measure(tr("Expected"), ".1%")]
    measures += with_interval(tr("Observed"), ".1%")
    note = tr(
        "Pregnancies of the last {days} days wait until all of those have ended. Any that were lost to follow-up after "
        "a heartbeat are taken to have ended as the others did. A group needs {least} to be shown.",
        days=DAYS_TO_A_BIRTH,
        least=_LEAST_IN_A_GROUP,
    )
    return [Section(tr("Births"), sentence, [], [Listing(tr("From a pregnancy to a birth"), measures, lines, note)])]


def held_out_chances(pregnancies: Pregnancies, patients: Ints, rung: int, seed: int, job: Job) -> Floats:
    folds = folds_by_group(patients, np.zeros(len(patients)), FOLDS, np.random.default_rng(seed))
    chances = np.empty(len(patients))
    for fold in range(FOLDS):
        test = folds == fold
        births = births_among(pregnancies.only(~test), rung, job.step(tr("Checking the births"), fold, FOLDS))
        chances[test] = expit(pregnancies.design[test] @ births.coefficients)
    return chances


def share_born(pregnancies: Pregnancies, patients: Ints, rows: Flags) -> Estimate:
    """The weights multiply the odds of a birth, so they move the whole interval alike."""
    born = pregnancies.born[rows]
    weights = pregnancies.weights[rows]
    counted = clustered_share(born.astype(float), patients[rows])
    if born.all() or not born.any():
        return counted
    shift = np.log(weights[born].mean() / weights[~born].mean())
    return Estimate(*expit(logit(np.array(counted)) + shift).tolist())
