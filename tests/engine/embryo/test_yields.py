"""Counting what retrievals yielded, and fitting the stages."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from reprodesk.engine.core.fingerprints import ALSO
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.evidence.yields import yields_section
from reprodesk.engine.embryo.model.training import learned_from
from reprodesk.engine.embryo.model.training_set import fingerprints_of_training_set
from reprodesk.engine.embryo.model.yields.counting import Counting
from reprodesk.engine.embryo.model.yields.fitting import fit_yields
from reprodesk.engine.embryo.model.yields.regression import COUNTS, SHARES, Prior, fit_regression
from reprodesk.engine.embryo.model.yields.retrievals import teaching_retrievals
from tests.clinics import clinic
from tests.records import record_from, record_of
from tests.yielding_lab import tables, yielding_lab

NAN = np.nan


def stages_of(cycles, embryos):
    yields = fit_yields(teaching_retrievals(record_from(cycles, embryos[embryos["cycle_id"].isin(cycles["cycle_id"])])))
    return yields, {yields.first, *yields.shares} - {"cleared", "tested"}


def test_the_distributions_are_scipys():
    counts = np.arange(151)
    found = COUNTS.distribution(np.array([9.0]), np.array([0.2]), 150)[0]
    assert found == pytest.approx(stats.nbinom.pmf(counts, 5, 5 / 14), abs=1e-12)
    for dispersion in (0.002, 0.1, 0.9):
        total = 1 / dispersion - 1
        expected = stats.betabinom.pmf(counts, counts[:, None], 0.3 * total, 0.7 * total)
        assert SHARES.thinning(np.array([0.3]), np.array([dispersion]), 150)[0] == pytest.approx(expected, abs=1e-10)
        assert np.exp(SHARES.log_chance(counts[:13], 12, 0.3, dispersion)) == pytest.approx(expected[12, :13])


def test_a_regression_finds_the_coefficients_and_the_dispersion_that_made_its_counts():
    rng, prior = np.random.default_rng(0), Prior(np.zeros(2), np.full(2, 3.0))
    design, trials = np.column_stack([np.ones(20_000), rng.normal(size=20_000)]), rng.integers(1, 20, 20_000)
    counts = rng.poisson(np.exp(design @ [2, 0.4]) * rng.gamma(5, 0.2, len(design)))
    found = fit_regression(COUNTS, design, counts, np.ones(len(design)), prior)
    assert [*found.coefficients, found.dispersion] == pytest.approx([2, 0.4, 0.2], abs=0.02)
    share = SHARES.mean(design @ [-1, 0.5])
    found = fit_regression(SHARES, design, rng.binomial(trials, rng.beta(9 * share, 9 - 9 * share)), trials, prior)
    assert [*found.coefficients, found.dispersion] == pytest.approx([-1, 0.5, 0.1], abs=0.03)


def test_each_kind_of_retrieval_is_counted_or_left_unknown():
    record = record_of("""
        cycle_id, retrieval_date, oocytes, inseminated, fertilised, embryo_id, day, expansion, pgt, status, transferred
        a tested,        2025-01-05, 9, 9, 4, 1, 5, 4, euploid,   frozen,
        a tested,        2025-01-05, 9, 9, 4, 2, 5, 4, aneuploid, discarded,
        a tested,        2025-01-05, 9, 9, 4, 3, 6, 3, ,          discarded,
        a tested,        2025-01-05, 9, 9, 4, 4,  ,  , ,          arrested,
        b all arrested,  2025-01-06, 3, 3, 1, 1,  ,  , ,          arrested,
        c unfertilised,  2025-01-07, 4, 4, 0,  ,  ,  , ,          ,
        d day 3,         2025-01-08, 5, 5, 2, 1, 3,  , ,          transferred, yes
        d day 3,         2025-01-08, 5, 5, 2, 2, 5, 4, ,          frozen,
        e rows missing,  2025-01-09, 8, 8, 6,  ,  ,  , ,          ,
        f eggs frozen,   2025-01-10, 9, 0, 0,  ,  ,  , ,          ,
        g not filled in, 2025-01-11, 2, 2, 1, 1, 5, 4, ,          ,
        h in culture,    2025-03-01, 7, 7, 2, 1, 5, 4, ,          frozen,
        h in culture,    2025-03-01, 7, 7, 2, 2,  ,  , ,          in culture,
        i just done,     2025-03-04, 6,  ,  ,  ,  ,  , ,          ,
        j to come,       2025-06-01,  ,  ,  ,  ,  ,  , ,          ,
    """)
    found = Counting(record)
    np.testing.assert_array_equal(found.oocytes, [9, 3, 4, 5, 8, 9, 2, 7, 6, NAN])
    np.testing.assert_array_equal(found.blastocysts, [3, 0, 0, NAN, *[NAN] * 6])
    np.testing.assert_array_equal(found.usable, [2, 0, 0, 2, *[NAN] * 6])
    np.testing.assert_array_equal(found.euploid, [1, *[NAN] * 9])


def test_counts_stand_in_for_rows_and_a_frozen_transfer_is_not_counted_twice():
    record = record_of("""
        cycle_id, oocytes, blastocysts, embryos_frozen, n_transferred, frozen_transfer, embryos_warmed
        1, 9, 4, 2, 1, no
        2, 9, 4, 3, 1, yes
        3, 5, 0,  ,  ,
        4, 0,  , 0, 1, yes
        5, 7, 2,  , 1, no
        6, 9, 4, 3, 1,   , 1
    """)
    np.testing.assert_array_equal(Counting(record).usable, [3, 3, 0, NAN, NAN, 3])
    np.testing.assert_array_equal(Counting(record).oocytes, [9, 9, 5, NAN, 7, 9])


def test_the_blastocysts_left_after_a_day_3_transfer_are_not_the_retrievals_whole_yield():
    record = record_of(
        "cycle_id, oocytes, blastocysts, embryo_id, transferred, day\n1, 9, 4, 1, yes, 5\n2, 9, 1, 1, yes, 3"
    )
    np.testing.assert_array_equal(Counting(record).blastocysts, [4, NAN])


def test_rows_from_the_oocyte_on_give_the_oocytes():
    record = record_of("cycle_id, embryo_id, maturity, pronuclei\n1, 1, GV,\n1, 2, MII, 2\n1, 3, MII, 0\n2, 1, MII, 2")
    assert Counting(record).oocytes.tolist() == [3, 1]


def test_a_whole_lab_is_counted_as_it_was_simulated():
    found, truth = Counting(yielding_lab()), tables()[2]
    for name in ("oocytes", "blastocysts", "usable"):
        assert getattr(found, name).tolist() == truth[name].tolist()


@pytest.mark.parametrize(
    ("listed", "stages"),
    [
        ("status == status", {"oocytes", "blastocysts", "usable", "euploid"}),
        ("day == 5", {"oocytes", "blastocysts", "usable", "euploid"}),
        ("status in ('frozen', 'transferred') or pgt == pgt", {"oocytes", "usable", "euploid"}),
        ("status in ('frozen', 'transferred')", {"oocytes"}),  # the aneuploid ones are missing
        ("status == 'transferred'", {"oocytes"}),
    ],
)
def test_a_stage_that_the_rows_do_not_show_is_left_out(listed, stages):
    cycles, embryos, truth = tables()
    assert stages_of(cycles, embryos.query(listed))[1] == stages
    if "usable" in stages:
        counts = teaching_retrievals(record_from(cycles, embryos.query(listed))).counts["usable"]
        assert np.nanmean(counts) == pytest.approx(truth["usable"].mean(), abs=0.03)


def test_a_lab_that_transfers_on_day_3_has_usable_embryos_and_no_blastocysts():
    cycles, embryos, _ = tables()
    yields, stages = stages_of(cycles, embryos.assign(day=3).drop(columns=["expansion", "te", "pgt"]))
    assert stages == {"oocytes", "usable"} and yields.keeps_failures


def test_without_oocytes_the_blastocysts_come_first():
    cycles, embryos, _ = tables()
    yields, stages = stages_of(cycles.drop(columns="oocytes"), embryos)
    assert (yields.first, stages) == ("blastocysts", {"blastocysts", "usable", "euploid"}) and yields.keeps_failures


def test_the_years_before_a_lab_listed_its_embryos_add_no_zeros():
    cycles, embryos, truth = tables()
    listed = cycles["retrieval_date"] >= "2023-10"
    found = teaching_retrievals(record_from(cycles, embryos[embryos["cycle_id"].isin(cycles["cycle_id"][listed])]))
    np.testing.assert_array_equal(found.counts["usable"], truth["usable"].where(listed))


@pytest.mark.parametrize("dropped", [[], ["oocytes"]])
def test_data_without_its_failed_retrievals_is_noticed(dropped):
    cycles, embryos, truth = tables()
    cycles = cycles.drop(columns=dropped)
    assert not stages_of(cycles[~truth["nothing"]], embryos)[0].keeps_failures
    assert not stages_of(cycles[~truth["nothing"] | (cycles["fertilised"] == 0)], embryos)[0].keeps_failures


def test_how_much_is_the_womans_own_is_learned_from_those_who_return():
    cycles, embryos, _ = tables()
    strangers = cycles.assign(patient_id=((cycles.index + 1) // 2).astype(str))
    assert stages_of(cycles, embryos)[0].starts[0].personal > 0.65  # truly 0.83
    assert stages_of(strangers, embryos)[0].starts[0].personal < 0.25


def test_a_model_is_stale_after_a_change_to_a_count_and_not_after_an_empty_cycle():
    cycles, embryos, truth = tables()
    before = learned_from(yielding_lab())
    empty = pd.DataFrame({"cycle_id": ["new"], "patient_id": "0", "retrieval_date": "2026-01-01", "age": 30})
    assert learned_from(record_from(pd.concat([cycles, empty]), embryos)) == before
    renamed = (table.assign(cycle_id=table["cycle_id"].str[::-1] + "x") for table in (cycles, embryos))
    assert learned_from(record_from(*renamed)) == before
    changed = learned_from(record_from(cycles.assign(oocytes=cycles["oocytes"] + truth["nothing"]), embryos))
    assert changed != before
    assert changed.partition(ALSO)[0] == fingerprints_of_training_set(yielding_lab())[0]  # which older models name


def test_evidence_gives_each_stage_held_out():
    (section,) = yields_section(yielding_lab(), 0, Job())
    stages, nothing = (listing.to_records() for listing in section.listings)
    assert len(stages) == 4 and len(section.plots) == 5
    assert stages[0]["Observed"] == pytest.approx(tables()[2]["oocytes"].mean(), abs=0.1)
    for stage in stages:
        assert 0.88 < stage["Within the range"] < 0.98 and stage["Expected"] == pytest.approx(stage["Observed"], 0.12)
    assert nothing[0]["Observed"] == pytest.approx(tables()[2]["nothing"].mean(), abs=0.005)
    assert nothing[0]["Expected"] == pytest.approx(nothing[0]["Observed"], abs=0.03)
    assert yields_section(clinic(40), 0, Job()) == []
