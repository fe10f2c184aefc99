import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom
from sklearn.metrics import make_scorer, precision_score, recall_score
from sklearn.model_selection import RepeatedStratifiedKFold, cross_validate

from reprodesk.engine.core.jobs import Cancelled, Job
from reprodesk.engine.microbiome.data.sites import site_tables_of
from reprodesk.engine.microbiome.evidence import held_out
from reprodesk.engine.microbiome.model import comparison
from reprodesk.engine.microbiome.model.classifiers import classifier
from reprodesk.engine.microbiome.model.methods import METHODS, Method
from reprodesk.engine.microbiome.paper import protocol
from reprodesk.engine.microbiome.paper.experiments import REPORTED, Experiments
from reprodesk.engine.microbiome.study import STUDY
from reprodesk.engine.reports.evidence import Evidence
from tests.engine.microbiome.cohorts import checked, cohort_of, imported, sheet, trained


def test_a_planted_signal_is_found_at_its_site_and_in_its_taxon():
    cohort = cohort_of(sheet(sites=("Oral", "Vaginal")))
    findings = checked(cohort, "auto")
    figures = findings.figures
    assert (figures["verdict"], figures["site"], figures["p_value"]) == ("signal", "Oral", 1 / 500)
    assert 0.5 < figures["auc_low"] < figures["auc"] <= figures["auc_high"] <= 1
    first = figures["taxa"][0]
    assert (first["Taxon"], first["More abundant in"], first["Steadiness"]) == ("Taxon 0", "cases", 1)
    stored = json.dumps(findings.to_json())
    assert Evidence.from_json(json.loads(stored), "microbiome").verdict == findings.verdict
    assert not [patient for patient in cohort.patients if patient in stored]


def test_the_test_allows_for_picking_the_best_of_many_sites():
    """On noise, the best site's own p value is small far too often. The one that allows for the choice is not."""
    method, sets, allowing, naive = Method("", ("ridge",), shuffles=39), 40, [], []
    for seed in range(sets):
        site_tables = site_tables_of(cohort_of(sheet(14, [*"abcdefgh"], taxa=5, effect=0, seed=seed)))
        best = comparison.compare(site_tables, np.ones(14, bool), method, seed, 1, Job())[0]
        for p_values, among in ((allowing, site_tables), (naive, [best.site_table])):
            p_values.append(comparison.shuffle(among, best.strength, method, seed, 1, Job()).p_value(best.strength))
    limit = binom.ppf(0.99, sets, 0.05)
    assert np.sum(np.array(allowing) <= 0.05) <= limit < np.sum(np.array(naive) <= 0.05)


def test_repeat_samples_do_not_leak():
    """Noise passes for a signal once in 20 tables, and a leak every time."""
    tables = [sheet(20, effect=0, visits=5, seed=seed) for seed in range(3)]
    assert checked(cohort_of(tables[0].assign(patient_id=tables[0]["sample_id"]))).figures["verdict"] == "signal"
    assert any(checked(cohort_of(table)).figures["verdict"] == "no_evidence" for table in tables)


def test_a_held_out_patients_diagnosis_cannot_reach_her_own_score(monkeypatch):
    monkeypatch.setattr(held_out, "folds_by_group", lambda groups, *_: groups % held_out.FOLDS)
    table, lifts = sheet(20, ("a", "b"), effect=0.5), []
    for diagnosis in ("yes", "no"):
        table.loc[table["patient_id"] == "P0", "diagnosis"] = diagnosis
        cohort = cohort_of(table)
        lifts.append(held_out.cross_validate(site_tables_of(cohort), trained(cohort, "ridge"), 1, Job()).lifts)
    assert lifts[0][0] == lifts[1][0]
    assert lifts[0][1] != lifts[1][1]


@pytest.mark.parametrize("patients", [4, 8])
def test_a_perfect_split_of_a_few_cases_is_not_evidence(patients):
    findings = checked(cohort_of(sheet(patients, effect=6)), "auto")
    assert findings.verdict.headline == "No evidence: too few cases to judge."
    assert (findings.figures["p_value"], findings.figures["too_few_cases"]) == (1, ["Vaginal"])


def test_cancelling_stops_a_check_at_its_next_step():
    cohort, messages = cohort_of(sheet()), []

    def cancel_on_shuffling(message, _):
        messages.append(message)
        if "Shuffling" in message:
            job.cancel()

    job = Job(cancel_on_shuffling)
    with pytest.raises(Cancelled):
        STUDY.check(cohort, trained(cohort), job)
    assert sum("Shuffling" in message for message in messages) == 1


def test_the_demo_has_the_papers_shape_and_its_random_baselines():
    cohort = STUDY.demo()
    site_tables = {site_table.name: site_table for site_table in site_tables_of(cohort, as_given=True)}
    shapes = {
        name: (len(site_table.patients), site_table.labels.sum(), sum(map(len, site_table.taxa)))
        for name, site_table in site_tables.items()
    }
    assert cohort.simulated
    assert len(cohort.taxa) == 438
    assert [shapes[name] for name in ("EB", "Oral", "Fecal", "FRT")] == [
        (21, 7, 256),
        (12, 3, 144),
        (13, 4, 124),
        (21, 7, 716),
    ]
    assert shapes["GIT"][:2] == (8, 3)
    assert protocol.random_baseline(site_tables["Oral"].labels) == pytest.approx((10 / 16, 3 / 12))
    assert protocol.random_baseline(site_tables["Fecal"].labels) == pytest.approx((97 / 169, 4 / 13))
    assert [protocol.fold_count(site_tables[name].labels) for name in ("Oral", "Fecal", "EB")] == [3, 4, 7]


@pytest.mark.parametrize("setup", REPORTED.values(), ids=REPORTED)
def test_the_papers_table_matches_cross_validate_on_the_same_folds(setup):
    site_table = next(site_table for site_table in site_tables_of(STUDY.demo()) if site_table.name == "Fecal")
    design, labels, repeats = site_table.design("ppm"), site_table.labels, 4
    scorers = {"accuracy": "accuracy"} | {
        f"{name}{zero}": make_scorer(score, zero_division=zero)
        for name, score in (("precision", precision_score), ("recall", recall_score))
        for zero in (0, 1)
    }
    splits = list(RepeatedStratifiedKFold(n_splits=4, n_repeats=repeats, random_state=0).split(design, labels))
    folds = pd.concat(
        pd.DataFrame(cross_validate(classifier(*setup, r), design, labels, cv=splits[4 * r :][:4], scoring=scorers))
        for r in range(repeats)
    ).query("test_precision0 == test_precision1 and test_recall0 == test_recall1")
    precision, recall = folds["test_precision0"], folds["test_recall0"]
    f1 = 2 * precision * recall / (precision + recall)
    found = protocol.classify(design, labels, *setup, repeats, Job())
    assert (found["folds"], found["kept"], found["f1_defined"]) == (16, len(folds), f1.count())
    for name, values in zip(protocol.METRICS, (folds["test_accuracy"], precision, recall, f1.fillna(0)), strict=True):
        assert found[name] == pytest.approx([values.mean(), values.std(ddof=0)])


def test_the_papers_filter_hides_missed_cases_and_the_pooled_figure_does_not():
    found = protocol.summary(np.array([[3, 0, 0, 1], [3, 0, 1, 0], [3, 0, 1, 0]]))
    assert (found["kept"], found["f1"][0], found["pooled_f1"]) == (1, 1, 0.5)


def test_the_papers_tables_resume_and_belong_to_their_data():
    experiments, done, again = Experiments(cohort_of(sheet(8)), 1), {}, {}
    experiments.run({}, done.__setitem__, Job())
    some = dict(list(done.items())[:5])
    experiments.run(some, again.__setitem__, Job())
    assert (len(done), len(again), some | again) == (8, 3, done)
    assert len(experiments.section(done).listings) == 9
    assert len(Experiments(cohort_of(sheet(8, seed=1)), 1).remaining(done)) == 8


def test_top_taxa_are_group_means_and_those_left_out_are_named():
    table = sheet(6, ("EB", "Vaginal")).drop(index=3)
    _, abundance, patients = STUDY.current_sections(cohort_of(table), None, Job())
    counts = table.query("sample_type == 'EB' and diagnosis == 'yes'").filter(like="Taxon")
    means = counts.div(counts.sum(axis=1), axis=0).mean().nlargest(10)
    assert {row[0]: row[1] for row in abundance.listings[0].rows} == pytest.approx(means.to_dict())
    assert abundance.plots[0].y.log
    assert patients.listings[1].rows == [["P1", "Vaginal and FRT2"]]


@pytest.mark.parametrize(
    ("pattern", "column", "cases", "low", "high"),
    [
        ("ravel/ta*", "var", ["high"], 0.97, 1),
        ("baxter/*", "dxbin", ["Cancer", "adv Adenoma"], 0.66, 0.8),
        ("digiulio/*", "diagnosis", ["Yes"], 0.5, 0.85),
    ],
)
def test_public_data_gives_its_published_accuracy(shared, monkeypatch, pattern, column, cases, low, high):
    monkeypatch.setitem(METHODS, "auto", Method("", METHODS["auto"].candidates, shuffles=19))
    files = sorted((shared / "data").glob(pattern))
    cohort = imported(*files, columns={column: "diagnosis"}, case=json.dumps(cases)).data
    assert low <= checked(cohort, "auto").figures["auc"] <= high


def test_the_figures_are_of_the_patients_who_have_the_chosen_site():
    table = sheet(40, ("Oral", "Vaginal"))
    figures = checked(cohort_of(table[(table["sample_type"] == "Vaginal") | (table.index < 40)])).figures
    assert (figures["site"], figures["cases"], figures["controls"]) == ("Oral", 10, 10)


def test_no_taxa_are_listed_without_evidence():
    evidence = checked(cohort_of(sheet(8, effect=6)))
    section = next(each for each in evidence.sections if each.title == "Important taxa")
    assert (evidence.figures["taxa"], section.plots, section.listings) == ([], [], [])


def test_the_papers_tables_are_of_every_sample_as_it_was_given():
    table = sheet(8)
    table.iloc[0, 4:] //= 20
    counts = table.filter(like="Taxon")
    site_table, _ = next(iter(Experiments(cohort_of(table), 1).trials.values()))
    np.testing.assert_allclose(site_table.design("ppm"), 1e6 * counts.div(counts.sum(axis=1), axis=0))


def cases_sampled_four_times(effect, first_seed):
    visits = [sheet(40, taxa=40, effect=effect, seed=first_seed + visit) for visit in range(4)]
    table = pd.concat([visits[0], *(each[each["diagnosis"] == "yes"] for each in visits[1:])], ignore_index=True)
    return checked(cohort_of(table.assign(sample_id=table.index.astype(str))), "forest")


def test_sampling_cases_more_often_is_no_signal():
    """Noise passes for a signal once in 20 tables, and a leak every time."""
    assert any(cases_sampled_four_times(0, seed).figures["verdict"] == "no_evidence" for seed in (0, 4, 8))


def test_sampling_cases_more_often_hides_no_signal():
    findings = cases_sampled_four_times(3, 0)
    assert findings.figures["verdict"] == "signal"
    assert "60 repeat samples" in findings.verdict.sentence


def test_repeat_samples_are_all_used_where_both_groups_have_as_many():
    table = sheet(8, visits=3)
    table = table[~table["sample_id"].isin(["S0-Vaginal-2", "S5-Vaginal-1"])]
    assert len(site_tables_of(cohort_of(table))[0].samples[0]) == len(table)
