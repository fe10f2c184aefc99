"""The statistics behind the rates, the expected rates and the limits, each against another way to work it out."""

import datetime as dt
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import binom, norm
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.proportion import proportion_confint

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.fields import FIELDS
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.yields.counting import Counting
from reprodesk.engine.embryo.quality import listings, signals
from reprodesk.engine.embryo.quality.activity import activity
from reprodesk.engine.embryo.quality.days import Step
from reprodesk.engine.embryo.quality.funnels import funnel
from reprodesk.engine.embryo.quality.indicators import INDICATORS, Limits
from reprodesk.engine.embryo.quality.latest import latest
from reprodesk.engine.embryo.quality.patients import Grouping
from reprodesk.engine.embryo.quality.rate import Rate, Standing, Withheld, rate_of
from reprodesk.engine.embryo.quality.review import Review
from reprodesk.engine.embryo.quality.selection import Selection
from reprodesk.engine.embryo.quality.series import Series, fit_to_watch
from reprodesk.engine.embryo.quality.tally import Tally
from reprodesk.engine.stats.intervals import Estimate
from tests.engine.embryo.quality.labs import TODAY, counted_lab, summary_of
from tests.records import record_of

DAMAGE, BIRTHS = INDICATORS["icsi_damage"], INDICATORS["live_birth"]
EVERYONE = Selection(everyone=True)


def tally_of(events, cases=1, day=np.nan, **more):
    rows = np.arange(len(events))
    each = Tally.of_each(rows, rows, np.full(len(rows), day, float))
    return replace(each, events=np.array(events, float), cases=np.full(len(rows), cases, float), **more)


def series_of(tally, explained=(), **groups):
    groupings = {name: Grouping(FIELDS["media_lot"], [], codes) for name, codes in groups.items()}
    return Series(DAMAGE, tally, np.empty((len(tally.day), 0)), groupings, explained)


@cache
def lab():
    record = counted_lab(1, size=900)
    return record.retrievals, summary_of(record, everyone=True)


def test_the_transfers_of_one_retrieval_that_all_end_alike_count_once_in_the_interval():
    retrieval = np.repeat(np.arange(20), 3)
    found = rate_of(BIRTHS, tally_of(retrieval < 8, retrieval=retrieval))
    assert (found.numerator, found.denominator) == (24, 60)
    assert found.estimate == pytest.approx((0.4, *proportion_confint(8, 20, method="wilson")))


@pytest.mark.parametrize(
    ("estimate", "standing"),
    [
        ((0.82, 0.7, 0.9), Standing.BENCHMARK),
        ((0.78, 0.6, 0.9), Standing.COMPETENT),
        ((0.6, 0.5, 0.7), Standing.NEAR),
        ((0.6, 0.55, 0.64), Standing.SHORT),
        ((0.7, 0.45, 0.9), Standing.TOO_FEW),
    ],
)
def test_a_rate_is_outside_its_limit_only_if_its_whole_interval_is(estimate, standing):
    value, low, high = estimate
    assert Rate(BIRTHS, estimate=Estimate(value, low, high)).standing(Limits(0.65, 0.8)) is standing
    assert Rate(DAMAGE, estimate=Estimate(1 - value, 1 - high, 1 - low)).standing(Limits(0.35, 0.2)) is standing


@pytest.mark.parametrize(("half_told", "most_missing"), [(True, 12), (False, 20)])
def test_a_fifth_may_be_followed_part_of_the_way_and_a_third_not_at_all(half_told, most_missing):
    for missing, withheld in ((most_missing, None), (most_missing + 1, Withheld.FOLLOW_UP)):
        blank = np.arange(60) < missing
        tally = tally_of(np.where(blank, np.nan, 1), lopsided=blank & half_told)
        assert rate_of(BIRTHS, tally).withheld is withheld


def test_each_result_counts_from_its_own_day():
    record = record_of(
        "retrieval_date, transfer_date, fertilised, blastocysts, embryo_id, biopsied, pgt, transferred, n_implanted, "
        "live_births\n2024-01-01, 2024-01-06, 4, 2, 1, yes, euploid, yes, 1, 1"
    )
    for name, days in {"blastocysts": 7, "euploidy": 28, "clinical_pregnancy": 5 + 42, "live_birth": 5 + 294}.items():
        reviews = (Review(record, dt.date(2024, 1, 1) + dt.timedelta(each), Job()) for each in (days - 1, days))
        assert [each.rate(name, EVERYONE).withheld for each in reviews] == [Withheld.NOT_DUE, None]


def test_each_age_is_in_one_band_and_the_reference_ends_at_40():
    ages = [34.9, 35, 37.9, 38, 39.9, 40, 42.9, 43]
    rows = pd.DataFrame({"cycle_id": [*"abcdefgh"], "age": ages, "oocytes": 9, "mature_oocytes": range(8)})
    review = Review(Record.of(rows, pd.DataFrame(), pd.DataFrame()), TODAY, Job())
    bands = ("under35", "35to37", "38to39", "40to42", "over42")
    found = [review.rate("maturity", replace(EVERYONE, choices=(band,))).numerator for band in bands]
    assert found == [0, 1 + 2, 3 + 4, 5 + 6, 7]
    assert review.rate("maturity", Selection()).numerator == 1 + 2 + 3 + 4


def test_the_reference_has_no_donated_eggs_and_no_pgt():
    record = record_of("""
        cycle_id, age, donated, pgt_planned, oocytes, mature_oocytes
        1, 30,    ,    , 9, 1
        2, 30, yes,    , 9, 2
        3, 30,    , yes, 9, 4
    """)
    assert Review(record, TODAY, Job()).rate("maturity", Selection()).numerator == 1


def test_an_embryo_is_usable_by_its_place_in_store_and_not_by_a_test_after_it_arrested():
    record = record_of("""
        fertilised, embryo_id, day, gardner, expansion, pgt,       pgt_m,   status,    stored_at
        5,          1,         5,   4AA,     4,         ,          ,        frozen,
        5,          2,         5,   4AA,     4,         ,          ,        ,          Tank 1
        5,          3,         5,   4AA,     4,         ,          carrier, discarded,
        5,          4,         5,   3CC,     3,         aneuploid, ,        arrested,
        5,          5,         5,   ,        ,          aneuploid, ,        arrested,
    """)
    review = Review(record, TODAY, Job())
    assert [review.rate(name, EVERYONE).numerator for name in ("blastocysts", "usable_blastocysts")] == [4, 3]
    assert Counting(record).usable.tolist() == [3]


def test_what_is_expected_is_a_ridge_regression_on_the_patients():
    rng = np.random.default_rng(0)
    risks = rng.normal(size=(80, 2))
    events = rng.random(80) < 0.3 + 0.3 * (risks[:, 0] > 0)
    chance = LogisticRegression(C=1 / 4, tol=1e-8).fit(risks, events).predict_proba(risks)[:, 1]
    for indicator in (DAMAGE, BIRTHS):
        assert Series(indicator, tally_of(events), risks, {}).expected == pytest.approx(chance, abs=1e-4)


def test_a_finding_does_not_change_what_is_expected_of_anyone():
    inside = np.arange(1000) < 200
    events = np.arange(1000) % 10 < np.where(inside, 6, 1)
    assert series_of(tally_of(events), [inside]).expected == pytest.approx(0.1, abs=0.002)


def test_a_transfer_is_expected_to_do_as_those_of_its_kind_do():
    lines = [f"{n}, {'yes' if n % 2 else 'no'}, 1, {int(n // 2 % 10 < (6 if n % 2 else 2))}" for n in range(400)]
    summary = summary_of(record_of("\n".join(["cycle_id, frozen_transfer, n_transferred, n_implanted", *lines])))
    found = [summary.expected("clinical_pregnancy", Selection(choices=(kind,))) for kind in ("fresh", "frozen")]
    assert found == pytest.approx([0.2, 0.6], abs=0.015)


def test_the_cusum_has_steiners_steps_for_twice_the_odds():
    """His first patient and his last, each surviving and then not."""
    chances = 1 / (1 + np.exp(3.68 - 0.077 * np.array([0, 0, 50, 50])))
    steps = series_of(tally_of([0, 1, 0, 1], day=0)).steps(chances)
    assert steps == pytest.approx([-0.024, 0.669, -0.433, 0.260], abs=0.001)


def test_oocytes_that_are_alike_count_as_fewer():
    rng = np.random.default_rng(0)
    series = series_of(tally_of(rng.binomial(11, rng.beta(1.2, 2.8, 5000)), 11, day=0))  # they correlate by 0.2
    design_effect = 1 + 10 * 0.2
    variance = series.sums(np.ones(5000, bool)).variance
    assert variance == pytest.approx(5000 * 11 * 0.3 * 0.7 / design_effect, rel=0.08)
    assert series.steps(series.chance).std() == pytest.approx(np.log(2) * (11 * 0.21 / design_effect) ** 0.5, rel=0.08)


@pytest.mark.parametrize("differing", ["months", "lots"])
def test_months_or_lots_that_all_differ_a_little_widen_the_limits(differing):
    rng = np.random.default_rng(0)
    group = np.repeat(np.arange(400), 100)
    events = rng.random(len(group)) < rng.normal(0.5, 0.1, 400)[group]  # five times the variance of chance alone
    if differing == "months":
        series = series_of(tally_of(events, day=15 + group * 365.25 / 12))
    else:
        series = series_of(tally_of(events), lot=group)
    assert 1 / series.weights.mean() == pytest.approx(5, rel=0.35)


def test_a_month_whose_follow_up_is_behind_is_not_watched():
    day = np.repeat([40, 10], 20)
    behind = np.isin(np.arange(40), [0, 1, 2, 20, 21])
    assert fit_to_watch(tally_of(np.where(behind, np.nan, 0), day=day, lopsided=behind)).day.tolist() == [10] * 18


def sound_series(rng, events):
    """Of retrievals with six oocytes each, in two columns of groups."""
    size = len(events)
    groups = {name: rng.integers(6, size=size) for name in ("lot", "incubator")}
    return series_of(tally_of(rng.permutation(events), 6, day=np.arange(size) / 2), **groups)


def test_a_sound_record_passes_each_cusums_limit_as_often_as_its_share_of_false_alarms():
    rng = np.random.default_rng(0)
    series = sound_series(rng, binom.ppf((np.arange(500) + 0.5) / 500, 6, 0.3))
    sums = rng.choice(series.steps(series.chance), (4000, 500)).cumsum(axis=1)
    peaks = (sums - np.minimum.accumulate(np.minimum(sums, 0), axis=1)).max(axis=1)
    assert (peaks >= signals.cusum_limit(series, 0.4)).mean() == pytest.approx(0.4 * 0.3, rel=0.35)
    assert (peaks >= signals.group_cusum_limit(series, 1)).mean() == pytest.approx(0.15 / 2, rel=0.35)


def test_all_the_looks_together_keep_within_their_false_alarms():
    rng = np.random.default_rng(0)
    assert sum(bool(signals.signals(sound_series(rng, rng.binomial(6, 0.3, 200)), 0.1)) for _ in range(80)) <= 18


def test_the_indicators_share_a_tenth_of_a_false_finding_a_year():
    watch = lab()[1].watch
    parts = [watch.false_alarms(name) for name in watch.series]
    assert list(watch.series) == ["icsi_fertilisation", "blastocysts", "usable_blastocysts"]
    assert parts == pytest.approx(0.3 * np.array([4, 4, 1]) / 9, rel=0.01)


def test_a_funnel_is_as_wide_as_the_retrievals_own_scatter_and_the_number_of_looks_require():
    summary = lab()[1]
    series = summary.watch.series["blastocysts"]
    zygotes = series.tally.cases.sum()
    error_of_all = np.linalg.norm(series.tally.events - series.expected) / series.expected.sum()
    columns, groups = 3, 4
    limit = norm.isf(0.4 * summary.watch.false_alarms("blastocysts") / columns / groups)
    reach = funnel(summary, "blastocysts", "embryologist").reach(np.array([zygotes / 4]))
    assert reach == pytest.approx(limit * error_of_all * 2, rel=0.06)


def test_each_group_has_its_own_counts_and_the_rate_that_its_patients_should_give():
    rows, summary = lab()
    found = [row for row in listings.by_group(summary).rows if row[:2] == ["Blastocysts, any day", "Embryologist"]]
    rows = rows.assign(expected=rows["fertilised"] * expit(0.1 - 0.08 * (rows["age"] - 35)))
    totals = rows.groupby("embryologist")[["blastocysts", "fertilised", "expected"]].sum()
    assert [row[2:6] for row in found] == [[name, grew, of, grew / of] for name, grew, of, _ in totals.itertuples()]
    assert [row[6] for row in found] == pytest.approx((totals["expected"] / totals["fertilised"]).tolist(), abs=0.03)


def test_older_patients_are_expected_to_grow_fewer_blastocysts():
    rows, summary = lab()
    for band, ages in (("under35", (0, 34)), ("40to42", (40, 42))):
        theirs = rows[rows["age"].between(*ages)]
        truth = np.average(expit(0.1 - 0.08 * (theirs["age"] - 35)), weights=theirs["fertilised"])
        assert summary.expected("blastocysts", replace(EVERYONE, choices=(band,))) == pytest.approx(truth, abs=0.05)


def test_each_period_has_its_own_retrievals():
    rows, summary = lab()
    dates = pd.to_datetime(rows["retrieval_date"])
    by_quarter = summary.review.rates_by_period("blastocysts", EVERYONE, Step.QUARTER).values()
    assert [each.numerator for each in by_quarter] == rows.groupby(dates.dt.to_period("Q"))[
        "blastocysts"
    ].sum().tolist()
    by_year = [each.retrievals for each in activity(summary, Job()) if each.kind == "All"]
    assert by_year[::-1] == rows.groupby(dates.dt.year).size().tolist()

    young = rows[rows["age"] < 40]
    quarters_back = (dates[young.index].max() - dates[young.index]).dt.days // 91
    totals = young.groupby(quarters_back)[["fertilised", "inseminated"]].sum()[:8]
    history = latest(summary.review, "icsi_fertilisation").history
    assert history[::-1] == (totals["fertilised"] / totals["inseminated"]).tolist()


def test_a_years_activity_has_everyones_transfers_that_took_place():
    record = record_of("""
        cycle_id, age, retrieval_date, transfer_date, n_transferred, n_implanted
        1, 30, 2022-12-30, 2023-01-04, 1, 0
        2, 44, 2023-03-01, 2023-03-06, 1, 1
        3, 30, 2023-04-01, 2023-04-06,  ,
    """)
    found = [each for each in activity(summary_of(record), Job()) if each.kind == "All"]
    assert [(each.year, each.retrievals, each.transfers) for each in found] == [("2023", 2, 2), ("2022", 1, 0)]
    assert found[0].results["clinical_pregnancy"].estimate.value == 0.5


def test_nobody_is_named_for_a_bad_month_that_her_colleagues_had_too():
    day = np.arange(1000)
    in_the_dip = (day >= 500) & (day < 600)
    series = series_of(tally_of(np.where(in_the_dip, 4, 2), 6, day=day), embryologist=day % 2)
    assert {each.suspect.by for each in signals.signals(series, 0.1)} == {signals.TIME}


@pytest.mark.parametrize(("events", "found"), [(33, 0), (35, 1)])
def test_a_sure_difference_is_a_signal_only_from_odds_a_fifth_higher(events, found):
    lot = np.arange(2000) % 2
    assert len(signals.signals(series_of(tally_of(np.where(lot, events, 30), 100), lot=lot), 0.1)) == found
