import datetime as dt
import io
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import own_field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.scan.assessing import entry
from reprodesk.engine.scan.assessing.assessment import CRITERION, OUTSIDE, assess
from reprodesk.engine.scan.assessing.explanation import INDEPENDENT, OFFSET, reasons, shares, views_of
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.model.fit import REGRESSION, TREES
from reprodesk.engine.scan.study import STUDY

HEADER = "patient_id,ga_lmp,msd,crl,fetal_heart,mysd,age\n"


@pytest.mark.parametrize(
    ("scans", "withheld", "words"),
    [
        (["52,22,7,no,4,30"], CRITERION, "7 mm or more"),
        (["52,22,6.9,no,4,30"], "", "Suspicious"),
        (["52,25,0,,4,30"], CRITERION, "25 mm or more"),
        (["52,24.9,0,no,4,30"], "", "16 to 24 mm"),
        (["40,9,0,no,3,30", "51,14,0,no,3,30"], CRITERION, "11 days"),
        (["40,9,0,no,3,30", "50,14,0,no,3,30"], "", ""),
        (["38,6,0,no,0,30", "52,14,3,no,3,30"], CRITERION, "14 days"),
        (["38,6,0,no,0,30", "51,14,3,no,3,30"], "", "Suspicious"),
        (["38,6,0,no,0,30", "56,28,14,yes,4,30"], "", ""),
        (["45,15,4,yes,3,30", "50,17,5,no,3,30"], CRITERION, "earlier scan showed one"),
        (["70,44,31,yes,5,30"], "", ""),
        (["71,44,31,yes,5,30"], OUTSIDE, "after 70 days"),
        ([",24,10,yes,4,30"], OUTSIDE, "no gestation"),
        (["40,0,0,no,0,30"], OUTSIDE, "ectopic"),
        (["52,2.4,10,yes,4,30"], OUTSIDE, "in mm"),
        (["52,,,,,30"], OUTSIDE, "nothing is recorded"),
        (["52,24,10,yes,4,58"], OUTSIDE, "Maternal age is 58 years"),
        (["56,28,14,,4,30"], "", "Record the heartbeat"),
        (["48,18,6.9,,4,30"], "", "Not recorded"),
        (["45,15,4,yes,3,30", "50,17,5,,3,30"], "", "Record the heartbeat"),
        (["52,30,,no,4,30"], OUTSIDE, "length decides"),
        (["52,16,,no,4,30"], OUTSIDE, "length decides"),
        (["52,,,no,,30"], OUTSIDE, "length decides"),
        (["42,10,,no,3,30"], "", "Not recorded"),
        (["52,30,,,4,30"], "", "Record the embryo"),
        (["45,14,0.8,no,4,30"], OUTSIDE, "under 1 mm"),
        (["52,8,20,yes,4,30"], OUTSIDE, "too small for its embryo"),
        (["49,2.6,0,no,0,30"], "", "check that it is in mm"),
        (["56,24,1.2,no,4,30"], "", "check that it is in mm"),
    ],
)
def test_words_stand_in_for_a_number_exactly_where_they_should(model, read, scans, withheld, words):
    cohort = read(HEADER + "\n".join(f"A,{each}" for each in scans), blank_crl="not-measured").data
    table = assess(model, cohort, Job()).table
    last = table.iloc[-1]
    assert last["withheld"] == withheld
    assert words in last["note"]
    assert last[["chance", "regression", "trees"]].isna().tolist() == [bool(withheld)] * 3
    assert table["chance"].iloc[:-1].notna().all(), "a later scan changed an earlier one's answer"


def test_a_count_of_no_sacs_gets_no_figure(model, read):
    cohort = read("patient_id,GA,sacs,msd,crl,FH\nA,39,0,,0,no\nB,39,0,8,0,no").data
    assert assess(model, cohort, Job()).table["note"].str.contains("ectopic").tolist() == [True, False]


@pytest.mark.parametrize(("msd", "crl", "withheld"), [("28", "14", OUTSIDE), ("30", "", OUTSIDE), ("18", "6", "")])
def test_a_typed_scan_needs_its_heartbeat_where_that_could_meet_a_criterion(model, msd, crl, withheld):
    typed = entry.with_typed_scan(model, {"ga_lmp": "56", "msd": msd, "crl": crl}, None)
    assert assess(model, typed, Job()).table["withheld"][0] == withheld


@pytest.mark.parametrize(
    ("scans", "withheld"),
    [
        ("A,V1,57,15,4,yes\nA,V2,48,18,5,no", ["", CRITERION]),
        ("A,2,48,18,5,no\nA,1,,15,4,yes", [OUTSIDE, CRITERION]),
        ("A,1,57,12,0,no\nA,2,48,22,9,yes", ["", ""]),
        ("A,S1,57,28,14,yes\nA,S2,42,10,0,no\nB,S3,57,28,14,yes", ["", "", ""]),  # a series, and not visits
    ],
)
def test_visit_numbers_order_the_scans_of_a_redated_pregnancy(model, read, scans, withheld):
    cohort = read(f"patient_id,Visit,GA,msd,crl,FH\n{scans}").data
    assert assess(model, cohort, Job()).table["withheld"].tolist() == withheld


def test_the_sacs_bar_is_for_its_size_at_its_dates(model, read):
    rows = "A,42,17,3,yes,3,33\nB,68,45,28,yes,5,33\nC,52,7,0,no,3,33\nD,62,14,4,yes,4,33"
    assessment = assess(model, read(HEADER + rows).data, Job())
    for row, sign in enumerate((1, 1, -1, -1)):
        why = reasons(assessment, row, Job())
        for each in (why.answer, *why.by_learner.values()):
            bars = {part.feature: part.shap for part in each.contributions}
            assert "lag_msd" not in bars
            assert sign * bars["msd"] > 0
        assert all("lag_msd" not in path for path in why.paths.values())
        assert sign * why.paths[INDEPENDENT]["msd"] > 0
        assert why.answer.prediction == pytest.approx(assessment.table.at[row, "chance"], abs=1e-9)


def test_the_worst_bleeding_comes_from_the_scores_on_the_day_and_unused_columns_are_named(unit, read):
    daily = STUDY.train(replace(unit, scans=unit.scans.drop(columns="worst_bleeding")), Job(), "logistic", 0, {})
    assert "worst_bleeding" in daily.fields
    described = STUDY.describe(daily)
    assert "so far: Worst bleeding score" in described.paragraph
    unused = dict(described.facts)["Read, but not used"]
    assert "Yolk sac" in unused
    assert "Bleeding score" not in unused
    cohort = read("patient_id,GA,crl,Bleeding score\nA,42,3,1\nA,49,9,3\nA,56,15,0\nA,60,19,\nB,49,9,0").data
    assert assess(daily, cohort, Job()).cohort.scans["worst_bleeding"].tolist() == [1, 3, 3, 3, 0]
    assert entry.carried_over(cohort.part(cohort.patients == 0))["worst_bleeding"] == "3"


def test_a_word_that_was_not_learned_is_a_gap_and_is_named(unit):
    clot = np.where((unit.scans["viable"] == "no") & (unit.patients % 2 == 0) | (unit.patients % 9 == 0), "big", "none")
    cohort = Cohort.of(unit.scans.assign(Clot=clot), [own_field("Clot", "category", "scan")])
    model, scan = STUDY.train(cohort, Job(), "logistic", 0, {}), cohort.training_set.scans.head(1)
    odd, blank, commonest = (
        assess(model, replace(cohort, scans=scan.assign(Clot=word)), Job()).table.iloc[0]
        for word in ("large", None, "none")
    )
    assert odd["chance"] == blank["chance"] != commonest["chance"]
    assert 'Clot: the model did not learn "large"' in odd["note"]


def test_a_later_undated_scan_does_not_undo_a_criterion(model, read):
    text = "patient_id,scan_date,GA,msd,crl,FH\nA,2024-03-01,40,10,0,no\nA,2024-03-16,42,12,0,no\nA,,56,14,0,no"
    assert assess(model, read(text).data, Job()).table["withheld"].tolist() == ["", CRITERION, CRITERION]


def test_a_scan_typed_today_does_not_join_a_pregnancy_long_over(model, read):
    def begun(days_ago):
        scanned = dt.date.today() - dt.timedelta(days_ago)
        return read(f"patient_id,scan_date,GA,crl,FH\nA,{scanned},45,4,yes").data

    typed = {"ga_lmp": "7+3", "crl": "9"}
    assert len(entry.with_typed_scan(model, typed, begun(7)).scans) == 2
    with pytest.raises(Refusal, match="New patient"):
        entry.with_typed_scan(model, typed, begun(200))
    period = (dt.date.today() - dt.timedelta(63)).isoformat()
    with pytest.raises(Refusal, match="today the dates give 63 days"):
        entry.with_typed_scan(model, typed | {"lmp_date": period}, None)
    early = {"scan_date": "2024-03-20", "transfer_date": "2024-03-22", "embryo_day": "5"}
    with pytest.raises(Refusal, match="before the last period or the transfer"):
        entry.with_typed_scan(model, early, None)


def test_a_criterion_stands_until_a_heartbeat_is_seen(model, read):
    scans = "A,52,22,8,no,4,30\nA,54,23,6,,4,30\nB,52,22,8,no,4,30\nB,56,28,13,yes,4,30"
    assert assess(model, read(HEADER + scans).data, Job()).table["withheld"].tolist() == [*[CRITERION] * 3, ""]


def test_models_far_apart_are_said_to_be(model, unit):
    table = assess(model, unit, Job()).table.dropna(subset="chance")
    gaps = (table["regression"] - table["trees"]).abs()
    assert table["note"].str.contains("far apart")[[gaps.idxmax(), gaps.idxmin()]].tolist() == [True, False]


def test_exclusions_take_each_scan_once(read):
    cohort = read("""patient_id,ga_lmp,crl,fetal_heart,sacs,viable
        A,50,9,yes,1,yes
        A,71,30,yes,1,yes
        B,,9,yes,1,no
        C,50,9,no,1,no
        D,50,9,yes,1,LTFU
        E,50,9,yes,2,yes
        F,50,9,no,1,yes""").data
    taken = {reason: cohort.scans["patient_id"][rows].tolist() for reason, rows in cohort.exclusions.items()}
    assert list(taken.values()) == [["D"], ["B"], ["E"], ["A"], ["C"], ["F"]]
    assert cohort.eligible.tolist() == [True, *[False] * 6]


def test_a_chance_depends_on_neither_the_outcome_nor_the_other_rows(model, unit):
    chances = assess(model, unit, Job()).table["chance"]
    turned = replace(unit, scans=unit.scans.assign(viable=unit.scans["viable"].map({"yes": "no", "no": "yes"})))
    assert assess(model, turned, Job()).table["chance"].equals(chances)
    gappy = unit.patients[np.flatnonzero(unit.scans["msd"].isna() & chances.notna())[0]]
    alone = assess(model, unit.part(unit.patients == gappy), Job()).table["chance"]
    np.testing.assert_array_equal(alone, chances[unit.patients == gappy])


def test_a_gap_that_training_never_met_is_not_taken_for_zero(model, unit, read):
    fit, age = model.fit, model.fit.layout.owners.index("age")
    assert not fit.native_gaps[age]
    blank = read("patient_id,ga_lmp,msd,crl,fetal_heart,mysd\nA,60,33,19,yes,4").data
    # Everything else is given, so that the age is the only gap.
    usual = unit.scans[["previous_miscarriages", "worst_bleeding", "puqe"]].median()
    blank = replace(blank, scans=blank.scans.assign(**usual))
    given = assess(model, blank, Job()).table.loc[0]

    ages = fit.designs(TREES, fit.layout.measured(blank.scans))[1][:, age]
    assert set(ages) <= set(unit.scans["age"].dropna())
    assert len(set(ages)) > 1
    at_those_ages = fit.chances(pd.concat([blank.scans.assign(age=each) for each in ages]))
    assert given["regression"] == pytest.approx(at_those_ages[REGRESSION].mean(), abs=1e-12)
    assert given["trees"] == pytest.approx(at_those_ages[TREES].mean(), abs=1e-12)

    low, high = fit.regression_interval(blank.scans.assign(age=ages.mean()))
    assert logit(given["regression_high"]) - logit(given["regression_low"]) > logit(high[0]) - logit(low[0]) + 1e-6


def test_every_view_adds_up_from_the_training_prevalence(model, unit):
    training_set = unit.scans[unit.eligible]
    scans, chances = training_set.head(60), model.fit.chances(training_set.head(60))
    assert scans["msd"].isna().any()
    for view in (REGRESSION, *views_of(model.fit)):
        found = shares(model.fit, scans, view, Job())
        assert OFFSET not in found
        total = (training_set["viable"] == "yes").mean() + found.sum(axis=1)
        np.testing.assert_allclose(total, chances[TREES if view == TREES else REGRESSION], atol=1e-9)


def test_the_explanation_blames_what_is_wrong(model, read):
    assessment = assess(model, read(HEADER + "A,62,14,4,yes,4,43").data, Job())
    why = reasons(assessment, 0, Job()).answer
    assert why.prediction == pytest.approx(assessment.table.at[0, "chance"], abs=1e-9)
    by_name = {each.feature: each.shap for each in why.contributions}
    assert by_name["msd"] < -0.1
    assert by_name["age"] < 0 < by_name["fetal_heart"]


def test_a_typed_scan_is_read_like_a_file_and_judged_beside_the_earlier_ones(model, read):
    typed = {"ga_lmp": "7+3", "msd": "2,2 cm", "crl": "9", "fetal_heart": "yes", "age": "36"}
    by_hand = assess(model, entry.with_typed_scan(model, typed, None), Job()).table
    assert by_hand["chance"].equals(assess(model, read(HEADER + "A,52,22,9,yes,,36").data, Job()).table["chance"])
    period = (dt.date.today() - dt.timedelta(52)).isoformat()
    assert entry.with_typed_scan(model, {"lmp_date": period}, None).scans["ga_lmp"].tolist() == [52]
    earlier = read(HEADER + "A,40,9,0,no,3,30").data
    empty = {**entry.carried_over(earlier), "ga_lmp": "51", "msd": "15", "crl": "none"}
    assert assess(model, entry.with_typed_scan(model, empty, earlier), Job()).headline(1) == CRITERION
    for wrong, cause in (
        ({"ga_lmp": "7"}, "7\\+3"),
        ({"ga_lmp": "", "scan_date": "2024-03-20", "lmp_date": "2024-03-10"}, "too early"),
        ({"scan_date": str(dt.date.today() + dt.timedelta(1))}, "in the future"),
        ({"ga_lmp": "38"}, "before the pregnancy's last scan"),
        ({"crl": "5-9"}, "not one number"),
        ({"ga_lmp": "50-54"}, "not one number"),
        ({"age": "340"}, "possible range"),
        ({"scan_date": "03/04/2024"}, "month first"),
        ({"scan_date": "2024-03-20", "lmp_date": "2024-01-20"}, "dates give 60 days"),
    ):
        with pytest.raises(Refusal, match=cause):
            entry.with_typed_scan(model, typed | wrong, earlier)


def test_the_file_gives_the_same_answers_holds_no_woman_and_shows_damage(model, unit):
    content = model.to_bytes()
    loaded = STUDY.load_model(content, "a")
    assert assess(loaded, unit, Job()).table.equals(assess(model, unit, Job()).table)
    assert loaded.to_bytes() == content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        manifest, arrays = archive.read("manifest.json"), dict(np.load(io.BytesIO(archive.read("arrays.npz"))))
    assert b"SIM-" not in manifest
    real = set(map(tuple, model.fit.layout.measured(unit.scans)))
    assert not real & {tuple(row) for name in ("typical.rows", "fit.probes") for row in arrays[name]}
    arrays["regression.estimates"][0] += 0.01
    numbers, damaged = io.BytesIO(), io.BytesIO()
    np.savez(numbers, **arrays)
    with zipfile.ZipFile(damaged, "w") as archive:
        archive.writestr("manifest.json", manifest)
        archive.writestr("arrays.npz", numbers.getvalue())
    with pytest.raises(Refusal, match="damaged"):
        STUDY.load_model(damaged.getvalue(), "a")
