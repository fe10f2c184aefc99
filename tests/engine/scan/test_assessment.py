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
from reprodesk.engine.scan.assessing.assessment import assess
from reprodesk.engine.scan.assessing.explanation import INDEPENDENT, OFFSET, reasons, shares, views_of
from reprodesk.engine.scan.assessing.withholding import Reason
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.model.fit import REGRESSION, TREES
from reprodesk.engine.scan.study import STUDY
from tests.engine.scan.shared import as_if_it_had_seen_everything

CRITERION = Reason.CRITERION
HEADER = "patient_id,ga_lmp,msd,crl,fetal_heart,mysd,age\n"


@pytest.mark.parametrize(
    ("scans", "withheld"),
    [
        ("A,V1,49,15,4,yes\nA,V2,48,18,5,no", ["", CRITERION]),
        ("A,2,48,18,5,no\nA,1,,15,4,yes", [Reason.OUT_OF_SCOPE, CRITERION]),
        ("A,1,42,12,0,no\nA,2,41,18,4,yes", [Reason.NOT_IN_UTERUS, ""]),
        (
            "A,S1,57,28,14,yes\nA,S2,42,10,0,no\nB,S3,57,28,14,yes",
            [Reason.NOT_IN_UTERUS, "", ""],
        ),  # a series, not visits
    ],
)
def test_visit_numbers_order_the_scans_of_a_redated_pregnancy(model, read, scans, withheld):
    cohort = read(f"patient_id,Visit,GA,msd,crl,FH\n{scans}").data
    assert assess(model, cohort, Job()).table["reason"].tolist() == withheld


def test_the_sacs_bar_is_for_its_size_at_its_dates(model, read):
    rows = "A,42,17,3,yes,3,33\nB,68,45,28,yes,5,33\nC,52,7,0,no,3,33\nD,62,14,4,yes,4,33"
    assessment = assess(as_if_it_had_seen_everything(model), read(HEADER + rows).data, Job())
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
    asked = [field.name for field in entry.form_fields(daily, cohort)]
    assert "bleeding" in asked and "worst_bleeding" not in asked


def test_a_word_that_was_not_learned_is_a_gap_and_is_named(unit):
    clot = np.where((unit.scans["viable"] == "no") & (unit.patients % 2 == 0) | (unit.patients % 9 == 0), "big", "none")
    cohort = Cohort.of(unit.scans.assign(Clot=clot), [own_field("Clot", "category", "scan")])
    model, scan = STUDY.train(cohort, Job(), "logistic", 0, {}), cohort.training_set.scans.query("crl > 10").head(1)
    odd, blank, commonest = (
        assess(model, replace(cohort, scans=scan.assign(Clot=word)), Job()).table.iloc[0]
        for word in ("large", None, "none")
    )
    assert odd["chance"] == blank["chance"] != commonest["chance"]
    assert 'Clot: the model did not learn "large"' in odd["note"]


def test_a_later_undated_scan_does_not_undo_a_criterion(model, read):
    text = "patient_id,scan_date,GA,msd,crl,FH\nA,2024-03-01,40,10,0,no\nA,2024-03-16,42,12,0,no\nA,,56,14,0,no"
    assert assess(model, read(text).data, Job()).table["reason"].tolist() == [
        Reason.NOT_IN_UTERUS,
        CRITERION,
        CRITERION,
    ]


def test_a_criterion_stands_until_a_heartbeat_is_seen(model, read):
    scans = "A,52,22,8,no,4,30\nA,54,23,6,,4,30\nB,52,22,8,no,4,30\nB,56,28,13,yes,4,30"
    assert assess(model, read(HEADER + scans).data, Job()).table["reason"].tolist() == [*[CRITERION] * 3, ""]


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
    turned = replace(unit, scans=unit.scans.assign(viable="yes"))
    unit = replace(unit, scans=unit.scans.assign(viable=unit.scans["viable"].where(unit.scans["viable"] == "yes")))
    chances = assess(model, unit, Job()).table["chance"]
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
    blank = replace(blank, scans=blank.scans.assign(**usual, heart_rate=165.0)).completed
    given = assess(model, blank, Job()).table.loc[0]

    ages = fit.designs(TREES, fit.layout.measured(blank.scans))[1][:, age]
    assert set(ages) <= set(unit.scans["age"].dropna())
    assert len(set(ages)) > 1
    at_those_ages = fit.chances(pd.concat([blank.scans.assign(age=each) for each in ages]))
    assert given["regression"] == pytest.approx(at_those_ages[REGRESSION].mean(), abs=1e-12)
    assert given["trees"] == pytest.approx(at_those_ages[TREES].mean(), abs=1e-12)

    _, low, high = fit.answers(blank.scans.assign(age=ages.mean()))[REGRESSION]
    assert logit(given["regression_high"]) - logit(given["regression_low"]) > logit(high[0]) - logit(low[0]) + 1e-6


def test_every_view_adds_up_from_the_training_prevalence(model, unit):
    training_set = unit.training_set.scans
    scans, chances = training_set.head(60), model.fit.chances(training_set.head(60))
    assert scans["msd"].isna().any()
    for view in (REGRESSION, *views_of(model.fit)):
        found = shares(model.fit, scans, view, Job())
        assert OFFSET not in found
        total = (training_set["viable"] == "yes").mean() + found.sum(axis=1)
        np.testing.assert_allclose(total, chances[TREES if view == TREES else REGRESSION], atol=1e-9)


def test_the_explanation_blames_what_is_wrong(model, read):
    assessment = assess(as_if_it_had_seen_everything(model), read(HEADER + "A,62,14,4,yes,4,43").data, Job())
    why = reasons(assessment, 0, Job()).answer
    assert why.prediction == pytest.approx(assessment.table.at[0, "chance"], abs=1e-9)
    by_name = {each.feature: each.shap for each in why.contributions}
    assert by_name["msd"] < -0.1
    assert by_name["age"] < 0 < by_name["fetal_heart"]


def test_the_file_gives_the_same_answers_holds_no_woman_and_shows_damage(model, unit):
    content = model.to_bytes()
    loaded = STUDY.load_model(content, "a")
    assert assess(loaded, unit, Job()).table.equals(assess(model, unit, Job()).table)
    assert loaded.to_bytes() == content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        manifest, arrays = archive.read("manifest.json"), dict(np.load(io.BytesIO(archive.read("arrays.npz"))))
    assert b"SIM-" not in manifest
    real = set(map(tuple, model.fit.layout.measured(unit.completed.scans)))
    assert not real & {tuple(row) for name in ("typical.rows", "fit.probes") for row in arrays[name]}
    arrays["regression.estimates"][0] += 0.01
    numbers, damaged = io.BytesIO(), io.BytesIO()
    np.savez(numbers, **arrays)
    with zipfile.ZipFile(damaged, "w") as archive:
        archive.writestr("manifest.json", manifest)
        archive.writestr("arrays.npz", numbers.getvalue())
    with pytest.raises(Refusal, match="damaged"):
        STUDY.load_model(damaged.getvalue(), "a")
