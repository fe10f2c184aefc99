"""No false reassurance: which scans get a figure, and how the figure behaves towards a criterion."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.scan import importing
from reprodesk.engine.scan.assessing import printed
from reprodesk.engine.scan.assessing.assessment import assess
from reprodesk.engine.scan.assessing.scan_rows import scan_rows
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.demo import simulated_unit
from reprodesk.engine.scan.evidence import accuracy
from reprodesk.engine.scan.model.fit import AVERAGE
from reprodesk.engine.scan.model.likeness import Tally
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.training import fit_on
from reprodesk.engine.scan.study import STUDY
from reprodesk.engine.sheets.grids import read_grids
from reprodesk.engine.sheets.plan import Plan
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.workspace.stored import Tables
from scripts.write_format_fixture import FORMATS
from tests.engine.scan.shared import as_if_it_had_seen_everything

HEADER = "patient_id,ga_lmp,msd,crl,fetal_heart,mysd,age\n"
NO_HEARTBEAT = {"too_few", "not_learned", "unreliable"}  # whichever way the simulated unit's few such scans fell
CASES = [
    (["52,22,7,no,4,30"], {"criterion"}, "7 mm or more"),
    (["46,20,6.9,no,4,30"], NO_HEARTBEAT, "an embryo under 7 mm with no heartbeat"),
    (["52,25,0,,4,30"], {"criterion"}, "25 mm or more"),
    (["44,24,0,no,3,30"], NO_HEARTBEAT, "16 to 24 mm"),
    (["40,9,0,no,3,30", "51,14,0,no,3,30"], {"criterion"}, "11 days"),
    (["40,9,0,no,3,30", "50,14,0,no,3,30"], {"not_learned"}, "7 days or more after a scan that showed a yolk sac"),
    (["38,6,0,no,0,30", "52,14,3,no,3,30"], {"criterion"}, "14 days"),
    (["38,6,0,no,0,30", "51,14,3,no,3,30"], {"not_learned"}, "7 days or more after a scan that showed a sac"),
    (["38,6,0,no,0,30", "56,28,14,yes,4,30"], {""}, "scans like this were viable"),
    (["45,15,4,yes,3,30", "50,17,5,no,3,30"], {"criterion"}, "earlier scan showed one"),
    (["42,12,0,no,3,30"], {""}, "no embryo at 6 weeks"),
    (["38,8,0,no,0,30"], {"not_in_uterus"}, "an ectopic pregnancy is not excluded"),
    (["70,44,31,yes,5,30"], {""}, ""),
    (["71,44,31,yes,5,30"], {"out_of_scope"}, "after 70 days"),
    ([",24,10,yes,4,30"], {"out_of_scope"}, "no gestation"),
    (["7 weeks,24,10,yes,4,30"], {"out_of_scope"}, "Whole weeks"),
    (["52,24,10,yes,4,58"], {"out_of_scope"}, "Maternal age is 58 years"),
    (["40,0,0,no,0,30"], {"not_in_uterus"}, "ectopic pregnancy is not excluded"),
    (["38,,0,no,,30"], {"not_in_uterus"}, "ectopic pregnancy is not excluded"),
    (["35,3,0,no,0,30"], {"not_in_uterus"}, "only fluid"),
    (["52,2.4,10,yes,4,30"], {"contradiction"}, "in mm"),
    (["52,8,20,yes,4,30"], {"contradiction"}, "too small for its embryo"),
    (["52,26,0,yes,4,30"], {"contradiction"}, "with no embryo"),
    (["52,,,,,30"], {"blank"}, "Record the heartbeat"),
    (["56,28,14,,4,30"], {"blank"}, "Record the heartbeat"),
    (["48,18,6.9,,4,30"], {"blank"}, "Record the heartbeat"),
    (["45,15,4,yes,3,30", "50,17,5,,3,30"], {"blank"}, "Record the heartbeat"),
    (["52,30,,no,4,30"], {"blank"}, "length decides"),
    (["45,,0,no,4,30"], {"blank"}, "diameter decides"),
    (["45,14,0.8,no,4,30"], {"unit"}, "under 1 mm"),
    (["56,24,1.2,no,4,30"], {"unit"}, "in mm"),
    (["52,24,12,45,4,30"], {"too_few"}, "a very slow heart"),
    (["52,24,12,yes,10,30"], {"not_learned"}, "a yolk sac over 7 mm"),
    (["45,18,6,yes,4,30", "52,18,6,yes,4,30"], {"too_few"}, "little or no growth"),
    (["45,18,6,yes,4,30", "47,18,3,yes,4,30"], {"not_learned"}, "smaller than at the last scan"),
    (["42,14,3,no,3,30", "44,14,0,no,3,30"], {"not_learned"}, "smaller than at the last scan"),
]


@pytest.fixture
def assessed(model, tmp_path):
    """A file's answers, read as `predict` reads it."""

    def table(text, using=model, **answers):
        (tmp_path / "new.csv").write_text("\n".join(line.strip() for line in text.splitlines()))
        plan = Plan(answers={"blank-crl": "not-measured"} | answers)
        imported = importing.understand(read_grids([tmp_path / "new.csv"], Job()), plan, Job(), predicting=True)
        assert imported.data, [each.message for each in imported.reading.problems]
        return assess(using, imported.data, Job()).table

    return table


def test_a_reason_stands_in_for_a_figure_exactly_where_it_should(assessed):
    lines = [f"P{number},{scan}" for number, (scans, _, _) in enumerate(CASES) for scan in scans]
    table = assessed(HEADER + "\n".join(lines))
    last = table.drop_duplicates("patient_id", keep="last")
    for (scans, reasons, words), scan in zip(CASES, last.itertuples(), strict=True):
        assert scan.reason in reasons and words in scan.note, (scans, scan.note)
    figures = table[["chance", "chance_low", "chance_high", "regression", "trees"]]
    assert figures.notna().eq(table["reason"] == "", axis=0).all(axis=None)
    earlier = table.drop(last.index)
    had_no_yolk_sac = pd.Series([line.split(",")[5] == "0" for line in lines])[earlier.index]
    assert earlier["chance"].isna().eq(had_no_yolk_sac).all(), "a later scan changed an earlier one's answer"


@pytest.mark.parametrize(
    ("header", "cells", "reason"),
    [
        ("Pregnancy site", "left tube", "ectopic"),
        ("Pregnancy site", "PUL", "not_in_uterus"),
        ("Pregnancy site", "intrauterine", ""),
        ("Outcome", "Ectopic", "ectopic"),
        ("Outcome", "missed miscarriage", "ended"),
        ("Outcome", "TOP", "ended"),
        ("Miscarried", "1", "ended"),
        ("Outcome", "ongoing", ""),
        ("Number of embryos", "2", "multiple"),
        ("Chorionicity", "MCDA", "multiple"),
        ("Multiple pregnancy", "yes", "multiple"),
        ("Fetus", "A", ""),
        ("FHR", "0", "contradiction"),
        ("Number of sacs", "0", "contradiction"),
    ],
)
def test_one_more_column_can_take_the_figure_away(assessed, header, cells, reason):
    scan = assessed(f"{HEADER.strip()},{header}\nA,52,24,12,yes,4,32,{cells}").iloc[0]
    assert scan["reason"] == reason
    assert scan[["chance", "like_viable"]].isna().tolist() == [bool(reason)] * 2


def test_an_empty_sac_gets_a_figure_only_once_it_is_shown_to_be_in_the_uterus(assessed):
    rows = "A,38,8,0,no,0,30,\nB,38,8,0,no,0,30,intrauterine\nC,38,8,0,no,3,30,"
    table = assessed(f"{HEADER.strip()},Pregnancy site\n{rows}")
    assert table["reason"].tolist() == ["not_in_uterus", "", ""]
    assert table["warnings"].str.contains("ectopic pregnancy is not excluded").tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("scans", "finding", "for_her"),
    [
        (["46,20,6.9,no,4,30"], "an embryo under 7 mm with no heartbeat", "did not see a heartbeat"),
        (["44,24,0,no,3,30"], "a sac of 16 to 24 mm with no embryo", "did not see an embryo"),
        (["44,24,0,no,0,30"], "a sac of 16 to 24 mm with no embryo", "where the pregnancy is"),
        (["52,24,12,45,4,30"], "a very slow heart", "heartbeat was slower"),
        (["45,18,6,yes,4,30", "52,18,6,yes,4,30"], "little or no growth since the last scan", "has not grown"),
    ],
)
def test_a_worrying_scan_is_headed_by_its_finding_and_her_page_names_it(model, read, scans, finding, for_her):
    assessment = assess(model, read(HEADER + "\n".join(f"A,{scan}" for scan in scans)).data, Job())
    row = len(scans) - 1
    assert assessment.headline(row) == f"Warning sign: {finding}"
    page = printed.page_for_her_html(assessment, row)
    assert for_her in page and "One scan" not in page and "Of 100" not in page


def test_a_warning_sign_is_said_once_and_the_list_of_scans_agrees_with_the_headline(model, read):
    assessment = assess(model, read(f"{HEADER}A,52,24,12,45,4,30\nB,69,18,6,150,4,30").data, Job())
    assert assessment.table.at[0, "note"].lower().count("warning sign") == 1
    assert assessment.headline(1) == "Warning sign: two weeks or more behind the dates"
    assert scan_rows(assessment)["Chance"].tolist() == ["A warning sign, so no figure"] * 2


@pytest.mark.parametrize(("low", "plainly"), [(0.8, "predicts well"), (0.7, "fairly well"), (0.55, "only a little")])
def test_the_plain_verdict_keeps_how_well_it_predicted(model, low, plainly):
    headline = accuracy._how_well(Estimate(0.85, low, 0.9), "100 women")
    saved = STUDY.load_model(model.with_verdict(Verdict("signal", headline, "", False)).to_bytes(), "a")
    assert plainly in STUDY.describe(saved).plain_verdict


def test_an_ectopic_is_urgent_and_does_not_read_as_a_chance(assessed):
    scan = assessed(f"{HEADER.strip()},Pregnancy site\nA,52,24,12,yes,4,32,left tube").iloc[0]
    assert "urgent" in scan["headline"] and "chance" not in scan["note"]


def test_a_count_beside_a_figure_says_what_it_ignores(assessed):
    table = assessed(f"{HEADER}A,52,24,12,yes,4,22\nB,52,24,12,yes,4,42\nC,52,24,12,45,4,30")
    assert table["like_scans"][0] == table["like_scans"][1] and table["chance"][0] > table["chance"][1]
    assert table["detail"].str.contains("That count ignores age").tolist() == [True, True, False]


def test_twins_in_rows_are_both_said_to_be_and_neither_meets_a_criterion(assessed):
    table = assessed("patient_id,scan_date,Fetus,GA,crl,FH\nA,2025-03-01,A,52,12,yes\nA,2025-03-01,B,52,9,no")
    assert table["reason"].tolist() == ["multiple"] * 2


def test_a_rate_of_zero_is_no_heartbeat(assessed):
    assert assessed("patient_id,GA,crl,FH,FHR\nA,59,18,,0\nB,59,18,yes,165")["reason"].tolist() == ["criterion", ""]


@pytest.mark.parametrize(
    ("first", "second", "met"), [("5", "7", False), ("5/40", "7+3", False), ("5", "8", True), ("5+0", "7+0", True)]
)
def test_whole_weeks_meet_a_criterion_only_if_exact_days_must(assessed, first, second, met):
    table = assessed(f"{HEADER}A,{first},8,0,no,0,30\nA,{second},14,0,no,3,30")
    assert (table["reason"][1] == "criterion") == met


def test_whole_weeks_are_recognised_in_a_workspace_that_did_not_mark_them(read):
    exact = read(f"{HEADER}A,35,8,0,no,0,30\nA,49,14,0,no,3,30").data
    stored = STUDY.to_tables(exact)
    former = Tables(stored.frames, {key: each for key, each in stored.facts.items() if "weeks" not in key})
    assert [bool(STUDY.from_tables(each).criteria[1]) for each in (stored, former)] == [True, False]


@pytest.mark.parametrize(
    ("scans", "date"),
    [
        (["03-01,38,7,0,no,0"], "03-15"),
        (["03-01,40,9,0,no,3"], "03-12"),
        (["03-01,38,7,0,no,0", "03-03,40,9,0,no,3"], "03-14"),
        (["03-01,38,7,0,no,0", "03-08,45,14,2,no,3"], "03-15"),
    ],
)
def test_the_repeat_date_is_the_first_on_which_no_heartbeat_meets_a_criterion(assessed, scans, date):
    text = "patient_id,scan_date,GA,msd,crl,FH,mysd\n" + "\n".join(f"A,2025-{each}" for each in scans)
    assert assessed(text)["repeat_date"].iloc[-1] == f"2025-{date}"
    for days_early, is_met in ((1, False), (0, True)):
        again = pd.Timestamp(f"2025-{date}") - pd.Timedelta(days=days_early)
        assert (assessed(f"{text}\nA,{again:%Y-%m-%d},52,15,3,no,3")["reason"].iloc[-1] == "criterion") == is_met


def towards_a_criterion(name, lengths):
    """A row of the grid for each gestation, age, other length and gap, after an earlier scan; a column a length."""
    others = [("msd", size) for size in (10, 16, 23, np.nan)] if name == "crl" else [("crl", 0)]
    rows = [
        {"ga_lmp": float(day), "age": age, "puqe": puqe, other: size, name: length, "fetal_heart": "no"}
        for day, age, puqe, (other, size), length in product((38, 47, 60), (22, 43), (6, np.nan), others, lengths)
    ]
    today = pd.DataFrame(rows).assign(patient_id=lambda scans: scans.index.astype(str), scan_id="b")
    earlier = today.assign(scan_id="a", ga_lmp=today["ga_lmp"] - 4, msd=9.0, crl=1.5 * (name == "crl"))
    return Cohort.of(pd.concat([earlier, today])).completed.scans.query("scan_id == 'b'")


@pytest.mark.parametrize("method", METHODS)
def test_with_no_heartbeat_the_chance_only_falls_and_ends_at_zero(method):
    """In a unit where nothing near a criterion was lost, so that the data pulls the other way."""
    scans = simulated_unit(120, seed=3).scans[
        ["patient_id", "scan_id", "viable", "ga_lmp", "msd", "crl", "fetal_heart"]
    ]
    rng = np.random.default_rng(0)
    scans = scans.assign(age=rng.uniform(20, 45, len(scans)), puqe=rng.integers(3, 12, len(scans)).astype(float))
    near = (scans["fetal_heart"] == "no") & ((scans["crl"] > 2) | (scans["msd"] > 16))
    fit = fit_on(Cohort.of(scans[~near | (scans["viable"] == "yes")]).training_set, METHODS[method], 0, Job())
    for name, lengths in (("crl", [1, 2, 3, 4, 5, 6, 6.5, 6.99]), ("msd", [16, 17, 19, 21, 23, 24, 24.99])):
        for chances in fit.chances(towards_a_criterion(name, lengths)).values():
            grid = chances.reshape(-1, len(lengths))
            assert (np.diff(grid) <= 1e-12).all()
            assert grid[:, -1].max() < 0.001 < grid[:, 0].max()


def test_a_slow_heart_stalled_growth_and_certain_dates_each_lower_the_chance(model, assessed):
    table = assessed(
        """patient_id,GA,msd,crl,FHR,age,dates_certain
        usual,56,24,9,145,32,no
        slow,56,24,9,95,32,no
        behind,56,14,4,120,32,no
        certain,56,14,4,120,32,yes
        grew,49,17,3,120,32,no
        grew,56,24,9,145,32,no
        stalled,49,22,9,145,32,no
        stalled,56,24,9,145,32,no""",
        as_if_it_had_seen_everything(model),
    )
    assert "slow_heart" in model.fields
    chance = table.groupby("patient_id")["chance"].nth(-1).set_axis(table["patient_id"].unique())
    assert chance["slow"] < chance["usual"] - 0.05
    assert chance["certain"] < chance["behind"]
    assert chance["stalled"] < chance["grew"]


def test_a_sign_that_training_never_recorded_takes_the_figure_away(unit, assessed):
    blind = STUDY.train(replace(unit, scans=unit.scans.drop(columns="heart_rate")), Job(), "logistic", 0, {})
    table = assessed(f"{HEADER}A,52,24,12,112,4,30\nB,52,24,12,150,4,30", blind)
    assert table["reason"].tolist() == ["not_learned", ""]


def test_the_scans_like_this_are_counted_and_overrule_the_model(model, unit, assessed):
    scans = unit.training_set.scans
    days_behind = scans["ga_lmp"] - (scans["msd"] + 29.18) / 1.07
    first = ~unit.scans["patient_id"].duplicated()[unit.eligible].to_numpy()
    alike = scans[first & (scans["crl"] == 0) & (scans["msd"] < 10) & (days_behind < 9.5) & (scans["amnion"] == "no")]
    alike = alike[alike["transfer_date"].isna()]
    text = f"{HEADER}A,38,8,0,no,3,30"
    scan = assessed(text).iloc[0]
    assert (scan["like_viable"], scan["like_scans"]) == ((alike["viable"] == "yes").sum(), len(alike))
    for tally, reason in ((Tally(7, 7, 0), "too_few"), (Tally(30, 30, 3), "unreliable")):
        scan = assessed(text, replace(model, tallies=dict.fromkeys(model.tallies, tally))).iloc[0]
        assert scan["reason"] == reason and f"{tally.viable} of {tally.scans} scans like this" in scan["note"]


def test_no_figure_where_the_model_is_at_odds_with_itself_or_failed_its_check(model, assessed):
    text = f"{HEADER}A,52,24,12,yes,4,30"
    gloomy = replace(model.fit.regression, estimates=model.fit.regression.estimates * 0)
    divided = replace(model, fit=replace(model.fit, regression=gloomy, choice=AVERAGE))
    assert "far apart" in assessed(text, divided)["note"][0]
    failed = model.with_verdict(Verdict("no_evidence", "No evidence.", "", unfit=True))
    assert assessed(text, failed)["reason"].tolist() == ["no_model"]


def test_most_ordinary_scans_get_a_figure_inside_its_interval(model):
    fresh = simulated_unit(500, seed=8)
    table = assess(model, replace(fresh, scans=fresh.scans.assign(viable="yes")), Job()).table[fresh.eligible]
    given = table.dropna(subset="chance")
    assert len(given) > 0.85 * len(table)
    assert ((given["chance_low"] < given["chance"]) & (given["chance"] < given["chance_high"])).all()


@pytest.mark.parametrize("format_number", "12")
def test_a_model_of_an_earlier_format_gives_no_false_reassurance(assessed, format_number):
    former = STUDY.load_model((FORMATS / format_number / "scan.rdmodel").read_bytes(), "old")
    scans = ["46,20,6.9,no,4,26", "44,24,0,no,0,26", "44,18,4,no,4,26", "52,24,12,45,4,26", "69,30,9,yes,4,26"]
    lines = [f"P{number},{scan}" for number, scan in enumerate([*scans, "52,24,12,150,4,26"])]
    assert assessed(HEADER + "\n".join(lines), former)["chance_low"].notna().tolist() == [False] * 5 + [True]


def test_the_days_to_a_criterion_count_from_an_unmeasured_sac_and_past_an_undated_scan(assessed):
    table = assessed(
        """patient_id,scan_id,scan_date,ga_lmp,sacs,embryo_seen,msd,mysd,crl,fetal_heart
        A,1,,35,1,,,0,0,no
        A,2,,49,1,,14,3,0,no
        B,1,,35,,yes,,,,no
        B,2,,49,,yes,14,3,3,no
        C,1,,38,,,,3,0,no
        C,2,,46,,,14,3,0,no
        D,1,,,,,4,0,0,no
        D,2,2025-01-01,,,,9,3,0,no
        D,3,2025-01-12,45,,,14,3,0,no
        E,1,,,,,4,0,0,no
        E,2,2025-01-01,,,,9,3,0,no
        E,3,2025-01-11,45,,,14,3,0,no"""
    )
    last = table.drop_duplicates("patient_id", keep="last")
    assert last["reason"].tolist() == ["criterion", "criterion", "not_learned", "criterion", "not_learned"]
