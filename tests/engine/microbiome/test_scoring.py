"""A figure, or the reason for none."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.special import expit

from reprodesk.engine.core.errors import Refusal, TooFewToCheck
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.sites import site_tables_of
from reprodesk.engine.microbiome.data.taxa import brief
from reprodesk.engine.microbiome.evidence import outside as testing_outside
from reprodesk.engine.microbiome.evidence.held_out import HeldOut
from reprodesk.engine.microbiome.model.description import diagnosis_name
from reprodesk.engine.microbiome.model.trained import NO_EVIDENCE
from reprodesk.engine.microbiome.records.updating import updated
from reprodesk.engine.microbiome.scoring import report
from reprodesk.engine.microbiome.scoring.explanation import explain
from reprodesk.engine.microbiome.scoring.scores import score
from reprodesk.engine.microbiome.study import STUDY
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.stats.discrimination import auc
from tests.engine.microbiome.cohorts import cohort_of, listed_cohort, sequenced, sheet, trained, with_signal

TAXA = [f"Taxon {number}" for number in range(80)]


@pytest.fixture(scope="module")
def model():
    return STUDY.load_model(with_signal(trained(listed_cohort(sequenced(effect=2.5)), "ridge")).to_bytes(), "saved")


def new_patients(count=4, **settings):
    return sequenced(count, effect=2.5, seed=1, **settings).drop(columns="diagnosis")


def scored(model, table, prevalence=None):
    return score(model, listed_cohort(table), Job(), prevalence)


def assert_withheld(scores, reason):
    assert set(scores.table["reason"]) == {reason}
    assert scores.table["chance"].isna().all() and scores.table["note"].all()
    with pytest.raises(Refusal):
        explain(scores, 0)


def test_a_model_with_no_check_or_no_evidence_gives_no_figure(model):
    assert_withheld(scored(replace(model, verdict=None), new_patients()), "not_checked")
    assert_withheld(scored(model.with_verdict(Verdict(NO_EVIDENCE, "", "", False)), new_patients()), "no_evidence")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda table: new_patients(reads=100), "too_shallow"),
        (lambda table: new_patients(reads=3000), "too_shallow"),
        (lambda table: table.assign(**table[TAXA].where(table[TAXA] >= 20, 0)), "filtered"),
        (lambda table: table.drop(columns=TAXA[:4]), "taxa_absent"),
        (lambda table: table.assign(**{"Taxon 70": 400_000}), "unlike_training"),
        (lambda table: table.assign(Novel=400_000), "unlike_training"),
        (lambda table: table.assign(sample_type=["Oral", "skin"] * 2), "no_site"),
    ],
)
def test_a_sample_that_the_model_cannot_read_gets_no_figure(model, spoil, reason):
    assert_withheld(scored(model, spoil(new_patients())), reason)


def test_a_few_absent_columns_count_neither_way_and_are_said(model):
    least = np.argsort(model.scorer.weights, kind="stable")[:5]
    absent = [model.scorer.taxa[0][column] for column in least]
    whole, cut = (scored(model, table) for table in (new_patients(), new_patients().drop(columns=absent)))
    assert cut.table["chance"].tolist() == pytest.approx(whole.table["chance"].tolist(), abs=0.05)
    assert cut.table["note"].str.contains("Scored on the shared taxa").all()
    assert sum(abs(each.shap) for each in explain(cut, 0).contributions if each.feature in absent) < 1e-9


def test_a_deeper_sample_scores_as_it_would_at_the_models_depth(model):
    deep = new_patients(40, reads=500_000)
    rng = np.random.default_rng(0)
    usual = deep.copy()
    usual[TAXA] = [rng.multivariate_hypergeometric(row, 20_000) for row in deep[TAXA].to_numpy()]
    gaps = scored(model, deep).odds - scored(model, usual).odds
    assert abs(gaps.mean()) < 4 * gaps.std() / np.sqrt(len(gaps))


def test_absent_columns_are_remembered_beside_the_training_patients(model):
    both, _ = updated(listed_cohort(sequenced(effect=2.5)), listed_cohort(new_patients().drop(columns=TAXA[:4])))
    table = score(model, both, Job()).table
    assert table["reason"].tolist() == [""] * 60 + ["taxa_absent"] * 4


def test_a_patient_who_lacks_the_models_site_is_not_scored_from_another():
    model = with_signal(trained(cohort_of(sheet(sites=("Vaginal", "Oral"))), "ridge"))
    table = scored(model, sheet(2, ("Vaginal", "Oral"), seed=1).drop(index=2)).table
    assert table["reason"].tolist() == ["", "no_site"]
    assert "needs a sample whose type is Vaginal" in table["note"][1]


def numbered(table):
    return table.rename(columns=lambda name: name.replace("Taxon ", "Otu00"))


def test_bare_otu_numbers_are_scored_only_from_the_models_own_run():
    old = numbered(sequenced(effect=2.5))
    new = numbered(new_patients(12))
    model = with_signal(trained(listed_cohort(old), "ridge"))
    assert scored(model, new).table["chance"].notna().all()
    assert scored(model, pd.concat([old[:1], new]).assign(Otu0999=0)).table["chance"].notna().all()
    assert_withheld(scored(model, new.assign(Otu0999=0)), "other_run")
    otus = list(new.filter(like="Otu"))
    renumbered = new.rename(columns=dict(zip(otus, np.random.default_rng(0).permutation(otus).tolist(), strict=True)))
    assert_withheld(scored(model, renumbered), "other_run")


def test_a_patient_who_was_trained_on_gets_her_held_out_score_under_any_name_or_unit():
    table = sequenced(100, taxa=300, reads=200_000)
    model = with_signal(trained(cohort_of(table), "forest"))
    cases = (table["diagnosis"] == "yes").to_numpy()
    percentages = table[["sample_id"]].join(table.filter(like="Taxon") / 2000)
    scores = scored(model, percentages.assign(patient_id=table.index.astype(str)))
    assert set(scores.table["evidence"]) == {"Signal, held out"}
    learned = model.scorer.learner.output(site_design(table))
    assert auc(cases, learned) > 0.9 > 0.7 > auc(cases, scores.table["chance"].to_numpy())
    why = explain(scores, 0)
    assert why.base + sum(each.shap for each in why.contributions) == pytest.approx(scores.table["chance"][0])


def site_design(table):
    return site_tables_of(cohort_of(table))[0].design("log")


def test_the_held_out_scores_name_nobody_and_keep_no_order(model):
    manifest = zipfile.ZipFile(io.BytesIO(model.to_bytes())).read("manifest.json").decode()
    assert "P0-" not in manifest
    assert len(model.held_out) == 60 and list(model.held_out) == sorted(model.held_out)


def test_a_model_without_held_out_scores_gives_its_own_patients_none(model):
    assert_withheld(scored(replace(model, held_out={}), sequenced(effect=2.5)), "trained_on")


def test_chances_at_a_prevalence_mean_what_they_say_there():
    model = with_signal(trained(cohort_of(sheet(300, effect=0.8)), "ridge"))
    new = sheet(2000, effect=0.8, seed=1)
    scores = scored(model, new[(new.index % 2 == 1) | (new.index % 18 == 0)], prevalence=0.1)
    assert scores.table["chance"].mean() == pytest.approx(scores.cohort.diagnoses.mean(), abs=0.025)


@pytest.mark.parametrize(
    ("condition", "name"),
    [
        ("IsEndometriosis = True", "Endometriosis"),
        ("Ischaemia = yes", "Ischaemia"),
        ("Dx_Bin = Cancer or adv Adenoma", "Cancer or adv Adenoma"),
        ("Diagnosis = yes", "being a case (Diagnosis = yes)"),
        ("Stage = 2", "being a case (Stage = 2)"),
    ],
)
def test_the_diagnosis_is_named(condition, name):
    assert diagnosis_name(condition) == name


@pytest.mark.parametrize(
    ("label", "short"),
    [
        ("Proteobacteria Parasutterella", "Parasutterella"),
        ("Lactobacillus crispatus", "Lactobacillus crisp…"),
        ("k__Bacteria;p__Firmicutes;g__Blautia", "Blautia"),
        ("Ruminococcaceae UCG-005", "Ruminococcaceae UCG…"),
    ],
)
def test_a_label_keeps_its_genus(label, short):
    assert brief(label, 20) == short


def test_an_outside_cohort_is_scored_as_predict_would_without_those_trained_on(model):
    outside = sequenced(40, effect=1, seed=2)
    evidence = STUDY.check_saved(listed_cohort(pd.concat([outside, sequenced(effect=2.5)[:6]])), model, Job())
    chances = scored(model, outside).table["chance"].to_numpy()
    assert evidence.figures["auc"] == pytest.approx(auc(np.arange(40) % 2 == 0, chances))
    assert (evidence.figures["cases"], evidence.figures["not_scored"]) == (20, {"trained_on": 6})


@pytest.mark.parametrize(
    ("shift", "stretch", "said"), [(0, 1, ""), (3, 1, "They average"), (-3, 1, "They average"), (0, 5, "far surer")]
)
def test_a_right_order_with_wrong_chances_is_not_passed(shift, stretch, said):
    rng = np.random.default_rng(0)
    true = rng.normal(0, 1.5, 1000)
    labels = rng.random(1000) < expit(true)
    lifts = shift + stretch * true
    held = HeldOut(np.arange(1000), labels, np.zeros(1000, int), lifts, expit(lifts))
    sentence = testing_outside._verdict(held, testing_outside._how_chances_are_wrong(held), []).sentence
    assert said in sentence and ("its chances are wrong" in sentence) == bool(said)


def test_an_outside_cohort_that_cannot_be_scored_is_refused_with_the_cause(model):
    with pytest.raises(TooFewToCheck, match="Sequence it more deeply"):
        STUDY.check_saved(listed_cohort(sequenced(reads=600, seed=2)), model, Job())


@pytest.mark.parametrize(("taxon", "reads"), [("Taxon 0", 1), ("Taxon 3", -3), ("Taxon 30", 2), ("Taxon 79", 1)])
def test_a_training_patient_is_known_again_with_a_few_reads_more_or_fewer(model, taxon, reads):
    table = sequenced(effect=2.5).drop(columns="diagnosis")
    changed = scored(model, table.assign(**{taxon: (table[taxon] + reads).clip(0)})).table
    assert set(changed["evidence"]) == {"Signal, held out"}
    assert changed["chance"].tolist() == scored(model, table).table["chance"].tolist()


def test_new_patients_are_not_taken_for_training_patients(model):
    assert all(each.held_out is None for each in scored(model, new_patients(100)).standings)


def sequenced_again(table):
    counts = table[TAXA].to_numpy()
    again = table.copy()
    again[TAXA] = np.random.default_rng(0).multinomial(20_000, counts / counts.sum(axis=1, keepdims=True))
    return again


def test_training_patients_who_were_sequenced_again_are_left_out_of_a_test_by_their_ids(model):
    training = sequenced(effect=2.5)
    diagnosed_since = sequenced(40, effect=2.5, seed=2)
    outside = listed_cohort(pd.concat([diagnosed_since, sequenced_again(training)]))
    in_workspace = listed_cohort(pd.concat([training, diagnosed_since]))
    figures = STUDY.check_saved_beside(in_workspace, outside, model, Job()).figures
    assert (figures["cases"], figures["not_scored"]) == (20, {"same_id": 60})
    assert "only if none of these patients was in training" in figures["sentence"]


def test_ids_still_count_once_the_training_samples_have_been_replaced(model):
    again = listed_cohort(sequenced_again(sequenced(effect=2.5)))
    with pytest.raises(TooFewToCheck, match="give them IDs of their own"):
        STUDY.check_saved_beside(again, again, model, Job())


def test_a_report_of_everyone_explains_those_with_no_diagnosis_first(model, monkeypatch, tmp_path):
    monkeypatch.setattr(report, "MOST_EXPLAINED", 2)
    scores = scored(model, pd.concat([sequenced(effect=2.5), new_patients(1)]))
    report.write_report(scores, range(61), tmp_path / "all.xlsx", Job())
    rows = openpyxl.load_workbook(tmp_path / "all.xlsx")["Contributions"].values
    assert [row[0] for row in rows if row[1] == "Total"] == ["P1-0", "P0-0"]


def test_the_absent_taxa_of_merged_sites_count_together():
    def at_two_sites(table):
        return pd.concat(
            table.assign(sample_type=site, sample_id=table["sample_id"] + site) for site in ("Oral", "Fecal")
        )

    model = with_signal(trained(cohort_of(at_two_sites(sequenced(30)), only=["GIT"]), "ridge"))
    vars(model.scorer)["weights"] = np.full(160, 1 / 160)  # so that 8 taxa at each site are a tenth
    for lacking, reason in ((7, ""), (9, "taxa_absent")):
        new = at_two_sites(sequenced(1, seed=1)).drop(columns=[f"Taxon {20 + each}" for each in range(lacking)])
        assert score(model, listed_cohort(new), Job()).table["reason"].tolist() == [reason]
