"""The arithmetic of the outlook and of births, against direct formulas and against Rank's own figures."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import expit, logit
from scipy.stats import norm

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model import births, woman
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.history import history_before_retrievals, history_so_far
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.outlook.per_embryo import chance_per_embryo
from reprodesk.engine.embryo.outlook.prospects import prospects
from reprodesk.engine.embryo.outlook.prospects_report import prospects_table
from tests.blastocyst_lab import blastocyst_lab
from tests.records import record_of

NO_HISTORY = np.zeros((1, len(woman.FACTORS)))


@cache
def model():
    """In its lab a thicker lining and a higher AMH do better, so that a blank in either leaves a doubt."""
    lab = blastocyst_lab(400)
    rng = np.random.default_rng(0)
    failures = np.bincount(lab.retrieval_of_transfer, lab.transfers["n_implanted"] == 0, 400)
    retrievals = lab.retrievals.assign(amh=rng.uniform(3, 6, 400) - failures / 2)
    transfers = lab.transfers.assign(endometrium=rng.uniform(6, 11, len(lab.transfers)) + lab.transfers["n_implanted"])
    found = train(lab.with_tables(retrievals, lab.embryos, transfers), Job())
    return replace(found, card=replace(found.card, counted_multiples=50), survival=0.8)


def patient(*embryos):
    """Each embryo is its TE letter, its status and perhaps its day of warming."""
    rows = [f"36, {number}, 5, 4, A, {each}" for number, each in enumerate(embryos)]
    return record_of("\n".join(["age, embryo_id, day, expansion, icm, te, status, warming_date", *rows]))


@pytest.mark.parametrize(
    ("state", "survival"), [("frozen", 0.8), ("in culture", 1), ("in culture, 2025-01-01", 1)], ids=str
)
def test_her_chances_are_the_sums_over_all_that_could_happen_to_two_embryos(state, survival):
    """The second of two fresh embryos is frozen only if it waits for its turn."""
    record = patient("C, " + state, "A, " + state)
    [found] = prospects(model(), record, Job())
    each = Assessment(model(), record)
    takes, carried = model().fit.theta * each.viability[::-1], each.carried[0]
    expected = np.zeros(6)
    for receptive, weight in zip(
        woman.given_factor(each.receptivity, model().fit.spread)[0], woman.BEFORE_ANY_TRANSFER, strict=True
    ):
        first, second = np.array([survival, 0.8]) * receptive * takes
        failed = 1 - first * carried
        at_once = np.zeros(3)
        for implanted in product([False, True], repeat=2):
            at_once[sum(implanted)] += receptive * np.where(implanted, survival * takes, 1 - survival * takes).prod()
        together = at_once @ (1 - (1 - carried) ** np.arange(3))
        in_turn = [first * carried, 1 - failed * (1 - second * carried), survival + 0.8 * failed]
        expected += weight * np.array([*in_turn, 0.017 * (first + failed * second), together, at_once[2]])
    chances = found.chances
    after = [each.value for each in chances.after]
    at_once = [chances.together.value, chances.twins_together.value]
    assert [*after, chances.transfers, chances.twins_in_turn, *at_once] == pytest.approx(expected)
    columns = ["chance_1", "chance", "transfers", "chance_together", "twins_together"]
    assert prospects_table([found])[columns].iloc[0].tolist() == pytest.approx(np.delete(expected, 3))


def test_her_first_embryo_has_the_interval_that_rank_gives_it_with_all_its_blanks():
    of_sacs = replace(model(), births=None, survival=1)
    record = patient(", frozen")
    each = Assessment(of_sacs, record)
    [found] = prospects(of_sacs, record, Job())[0].chances.after
    assert found == pytest.approx(np.ravel([each.chance, *each.interval()]), abs=1e-4)


def test_the_average_embryo_has_the_chance_and_the_doubt_of_a_real_one_like_it():
    record = patient("B, frozen")
    sure_of_blanks = replace(model().fit.uncertainty, cycle_gaps=0 * model().fit.uncertainty.cycle_gaps)
    like_hers = Assessment(model(), record).embryo.design[0]
    hers = replace(model(), usable_embryo=like_hers, fit=replace(model().fit, uncertainty=sure_of_blanks))
    [(value, _, high)] = prospects(hers, record, Job())[0].chances.after
    found = chance_per_embryo(hers, pd.DataFrame({"age": [36.0]}), NO_HISTORY)
    assert (found.chances * found.weights).sum() == pytest.approx(value, rel=1e-4)
    assert found.spread * norm.ppf(0.95) == pytest.approx(logit(high) - logit(value), rel=1e-3)
    assert np.ptp(found.if_women_differ_more[0, 6:9]) > np.ptp(found.chances[0, 6:9])


def test_an_outcome_tells_on_her_next_retrieval_once_its_scan_has_been():
    header = "patient_id, cycle_id, retrieval_date, age, embryo_id, expansion, transferred, transfer_date, n_implanted"
    failed = "P, 1, 2025-01-01, 36, 1, 4, yes, 2025-03-01, 0"
    later = ["P, 2, 2025-04-04, 36", "P, 3, 2025-04-05, 36", "Q, 4, 2025-06-01, 36", "Q, 5, 2025-07-01, 36"]
    record = record_of("\n".join([header, failed, *later]))
    each = Assessment(model(), record)
    failing = 1 - model().fit.theta * each.viability * woman.given_factor(each.receptivity, model().fit.spread)[0]
    assert history_before_retrievals(model(), record) == pytest.approx(np.outer([0, 0, 1, 0, 0], np.log(failing)))
    assert history_so_far(model(), record.cycle("1")) == pytest.approx(np.log(failing))


def pregnancies(**counts):
    """So many transfers with each outcome, at 41."""
    cells = {"born": "1, 1, 1, 1", "early": "1, 1, 0, 0", "late": "1, 1, 1, 0", "unheard": "1, 1, 1,"}
    cells |= {"twins": "2, 2, 2, 2", "failed": "1, 0, ,"}
    rows = [f"{kind} {number}, 41, {cells[kind]}" for kind, count in counts.items() for number in range(count)]
    return record_of("\n".join(["cycle_id, age, n_transferred, n_implanted, heartbeats, live_births", *rows]))


def test_single_pregnancies_teach_and_those_followed_stand_for_those_unheard_of():
    record = pregnancies(born=24, early=10, late=6, unheard=10, twins=9, failed=9)
    share = (24 + 10 * 24 / 30) / 50
    # The level and the fall with age have the register's figures as their prior, which is then one on their sum.
    prior = norm(logit(0.67), np.hypot(0.5, 0.25 * (logit(0.85) - logit(0.67))))

    def cost(odds):
        return -prior.logpdf(odds[0]) - 40 * (share * np.log(expit(odds[0])) + (1 - share) * np.log(expit(-odds[0])))

    found = births.fit_births(record, Job())
    assert found.chance(pd.DataFrame({"age": [41.0]})) == pytest.approx(expit(minimize(cost, [0]).x), abs=1e-3)


@pytest.mark.parametrize("counts", [{"born": 20, "early": 9}, {"born": 30, "early": 10, "unheard": 11}])
def test_births_take_30_pregnancies_followed_which_are_four_fifths_of_all(counts):
    assert births.fit_births(pregnancies(failed=9, **counts), Job()) is None


IN_ROWS = """cycle_id, retrieval_date, transfer_date, frozen_transfer, embryo_id, status, transferred
    1, 2025-01-01, 2025-03-01, yes, 1, transferred, yes
    1, 2025-01-01, 2025-03-01, yes, 2, lost at warming, no
    2, 2025-01-01, 2025-03-01,    , 1, transferred, yes
    3, 2025-01-01, 2025-01-06,    , 1, transferred, yes"""
IN_COUNTS = """cycle_id, frozen_transfer, n_transferred, embryos_warmed, embryos_survived
    1, yes, 1, 3, 2
    2, yes, 0, 2, 0
    3, yes, 1,  ,"""


@pytest.mark.parametrize(
    ("text", "survived", "warmed"),
    [(IN_ROWS, 2, 3), (IN_COUNTS, 2, 5), (IN_ROWS.replace("lost at warming", "frozen"), 0, 0)],
    ids=["rows", "counts", "no loss written"],
)
def test_survival_follows_the_labs_warmings_however_it_records_them(text, survived, warmed):
    assert births.chance_of_surviving(record_of(text)) == pytest.approx((38 + survived) / (40 + warmed))
