"""Faults are planted large, and false findings are counted over several labs, so that no seed decides."""

import datetime as dt
from dataclasses import replace

import numpy as np
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.demo import LAST_DAY
from reprodesk.engine.embryo.data.demo_bench import HEAVY_HANDED
from reprodesk.engine.embryo.quality import charts, finding_charts, report, wording
from reprodesk.engine.embryo.quality.days import Step
from reprodesk.engine.embryo.quality.funnels import funnel
from reprodesk.engine.embryo.quality.notebook import Notebook
from reprodesk.engine.embryo.study import STUDY
from tests.engine.embryo.quality.labs import START, counted_lab, named, summary_of

SEEDS = range(5)


def bad_lot(rows):
    return -1.1 * (rows["media_lot"] == "L09")


def mostly_in_one_incubator(rows, rng):
    is_hers = (rows["embryologist"] == "A") & (rng.random(len(rows)) < 0.8)
    return rows.assign(incubator=rows["incubator"].mask(is_hers, "I2"))


@pytest.mark.parametrize(
    ("lab", "right"),
    [
        ({"growing": bad_lot}, ("media_lot", "L09")),
        ({"growing": bad_lot, "without": ["retrieval_date"]}, ("media_lot", "L09")),
        ({"growing": bad_lot, "without": ["media_lot"]}, ("time", "")),
        ({"growing": lambda rows: -1.2 * rows["elapsed"].between(395, 480)}, ("time", "")),
        ({"growing": lambda rows: -1.0 * rows["elapsed"] / 1095}, ("time", "")),
        ({"growing": lambda rows: -0.7 * (rows["elapsed"] > 200)}, ("time", "")),
        ({"growing": lambda rows: -1.4 * ((rows["incubator"] == "I2") & (rows["elapsed"] > 850))}, ("incubator", "I2")),
        (
            {"fertilising": lambda rows: -0.7 * (rows["incubator"] == "I2"), "change": mostly_in_one_incubator},
            ("incubator", "I2"),
        ),
    ],
    ids=[
        "lot",
        "no dates",
        "no lots",
        "across lots",
        "drift",
        "most of the record",
        "one incubator lately",
        "confounded",
    ],
)
def test_one_fault_gives_one_finding_of_the_right_thing(lab, right):
    found = [named(counted_lab(seed, **lab)) for seed in SEEDS]
    assert all(right in each for each in found)
    assert sum(map(len, found)) <= len(SEEDS) + 3


@pytest.mark.parametrize(
    "lab",
    [{}, {"spread": 1.4}, {"size": 50}, {"ageing": 4}, {"growing": lambda rows: 0.7 * (rows["elapsed"] > 500)}],
    ids=["usual", "overdispersed", "tiny", "older patients", "improved"],
)
def test_a_sound_lab_seldom_has_a_finding(lab):
    assert sum(len(named(counted_lab(seed, **lab))) for seed in SEEDS) <= 3


def test_two_faults_give_two_findings():
    record = counted_lab(0, growing=bad_lot, fertilising=lambda rows: -0.8 * (rows["embryologist"] == "B"))
    assert {("media_lot", "L09"), ("embryologist", "B")} <= set(named(record))


def test_a_finding_says_what_since_when_by_how_much_and_with_what():
    record = counted_lab(0, growing=bad_lot)
    rows = record.retrievals[(record.retrievals["media_lot"] == "L09") & (record.retrievals["fertilised"] > 0)]
    finding = next(each for each in summary_of(record).findings if each.group == "L09")
    assert (finding.events, finding.cases) == (rows[finding.indicator.name].sum(), rows["fertilised"].sum())
    assert (str(finding.since), finding.ongoing) == (rows["retrieval_date"].min(), False)
    assert finding.shows_in("blastocysts") and finding.shows_in("usable_blastocysts")
    others = record.retrievals[record.retrievals["media_lot"] != "L09"]
    assert finding.expected == pytest.approx(
        others[finding.indicator.name].sum() / others["fertilised"].sum(), abs=0.03
    )
    text = wording.of_finding(finding).text
    assert "goes with Media lot L09" in text and "caus" not in text


def test_the_charts_of_a_finding_are_of_its_group_and_its_dates():
    record = counted_lab(
        0, growing=lambda rows: -3.0 * ((rows["incubator"] == "I2") & rows["elapsed"].between(700, 745))
    )
    summary = summary_of(record)
    finding = next(each for each in summary.findings if each.group == "I2")
    name, rows = finding.indicator.name, record.retrievals
    rows = rows[rows["retrieval_date"].between(str(finding.since), str(finding.until))]
    totals = rows.groupby(rows["incubator"] != "I2")[[name, "fertilised"]].sum().to_numpy().tolist()
    assert [[each.events, each.size] for each in finding_charts.beside_the_rest(summary, finding)] == totals
    assert finding_charts.cases_of(summary, finding).events.sum() == totals[0][0]

    of_its_dates = funnel(summary, name, "incubator", finding_charts.selection_of(finding))
    assert [each.name for each in of_its_dates.groups if not of_its_dates.is_within_limits(each)] == ["I2"]
    diluted = charts.funnel_plot(replace(of_its_dates, reach_of_one=100), name, "Incubator")
    assert "I2" in diluted.note and "no more than chance" not in diluted.note
    own, limit = finding_charts.running_sum(summary, finding).series
    its_cycles = record.retrievals.query("incubator == 'I2' and fertilised > 0")
    assert max(own.y) > limit.y[0] and len(own.x) == len(its_cycles)
    assert [each.name for each in finding_charts.trend(summary, finding).series] == ["I2", "The rest", "The finding"]


def test_a_rate_that_was_always_poor_is_not_called_all_clear():
    summary = summary_of(counted_lab(0, size=200, without=["embryologist", "incubator", "media_lot"]))
    assert wording.opening(summary, Notebook()).headline == "Nothing stands out."
    strict = Notebook({"icsi_fertilisation": (0.95, 0.99)})
    headline = "Nothing has changed beyond chance. Outside the limit in this view: ICSI fertilisation."
    assert wording.opening(summary, strict).headline == headline
    first, _, by_period, _, definitions = report.pages(summary, strict, Step.YEAR, Job())
    assert headline in first and "≥ 95%" in first
    assert (first.count("#fde7c2"), by_period.count("#fde7c2")) == (12, 3)  # one row; its three years
    assert definitions.count("secondary copies") == 1


def test_a_period_has_only_the_findings_that_reach_into_it():
    record = counted_lab(0, growing=bad_lot)
    for period in ({"last": (START + 600).item()}, {"first": (START + 800).item()}):
        assert "L09" not in [each.group for each in summary_of(record, **period).findings]


def test_nobody_is_named_from_a_few_cycles():
    def locum(rows, _):
        return rows.assign(embryologist=rows["embryologist"].mask(rows.index % 120 == 0, "Locum"))

    record = counted_lab(0, change=locum, fertilising=lambda rows: -5.0 * (rows["embryologist"] == "Locum"))
    assert ("embryologist", "Locum") not in named(record)


def test_a_fall_that_came_with_older_patients_is_said_to_be_that():
    record = counted_lab(0, size=2000, ageing=5)
    summary = summary_of(record)
    change = next(each for each in summary.case_mix if "blastocysts" in each.indicator.name)
    assert change.before - change.observed > 0.04 and np.diff(change.ages) == pytest.approx(5, abs=0.7)
    rows = record.retrievals
    totals = rows.groupby(rows["retrieval_date"] >= str(change.since))[[change.indicator.name, "fertilised"]].sum()
    assert [change.before, change.observed] == [events / cases for events, cases in totals.to_numpy()]
    assert change.expected == pytest.approx(change.observed, abs=0.025)
    assert "The patients changed" in wording.of_case_mix(change)
    assert not summary_of(counted_lab(0, size=2000)).case_mix


def test_too_little_data_is_not_called_all_clear():
    assert "too few" in wording.opening(summary_of(counted_lab(0, size=12)), Notebook()).headline
    bare = counted_lab(0, without=["retrieval_date", "embryologist", "incubator", "media_lot"])
    assert "nothing to compare" in wording.opening(summary_of(bare), Notebook()).headline


def test_the_demo_has_one_finding_and_it_is_open():
    (finding,) = summary_of(STUDY.demo(), LAST_DAY).findings
    assert (finding.indicator.name, finding.group, finding.ongoing) == ("icsi_damage", HEAVY_HANDED, True)
    assert finding.since > LAST_DAY - dt.timedelta(400)
