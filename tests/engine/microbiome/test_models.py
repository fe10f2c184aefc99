import io
import zipfile
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from scipy.special import expit

from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.sites import site_tables_of, with_site_sets
from reprodesk.engine.microbiome.model.classifiers import Published, classifier
from reprodesk.engine.microbiome.scoring import scores as scoring
from reprodesk.engine.microbiome.scoring.explanation import explain
from reprodesk.engine.microbiome.study import STUDY
from reprodesk.engine.stats.discrimination import auc
from reprodesk.engine.study import model_file
from tests.engine.microbiome.cohorts import ABOUT, cohort_of, sheet, trained, with_signal


def scored(model, table):
    return scoring.score(with_signal(model), cohort_of(table), Job())


@pytest.mark.parametrize("method", STUDY.methods)
def test_every_method_learns_survives_its_file_and_explains_itself(method):
    cohort, new = cohort_of(sheet(40, taxa=6, effect=6)), sheet(100, taxa=6, effect=6, seed=1)
    model = trained(cohort, method)
    assert model.to_bytes() == trained(cohort, method).to_bytes()
    scores = scored(STUDY.load_model(model.to_bytes(), "file"), new)
    assert scores.table.equals(scored(model, new).table)
    assert auc(scores.cohort.diagnoses == 1, scores.table["chance"].to_numpy()) > 0.9
    for patient in (0, 1):
        why = explain(scores, patient)
        assert why.base + sum(each.shap for each in why.contributions) == pytest.approx(why.prediction, abs=1e-9)


@pytest.mark.parametrize("method", ["ridge", "forest", "tree"])
def test_contributions_are_shapley_values_found_by_brute_force(method):
    cohort = cohort_of(sheet(40, taxa=4, effect=1))
    scorer, design = (
        trained(cohort, method).scorer,
        site_tables_of(cohort)[0].design("ppm" if method == "tree" else "log"),
    )
    row, values, orders = design[3], np.zeros(4), list(permutations(range(4)))
    for order in orders:
        mixed = scorer.background.copy()
        for column in order:
            before = scorer.learner.output(mixed).mean()
            mixed[:, column] = row[column]
            values[column] += (scorer.learner.output(mixed).mean() - before) / len(orders)
    start = scorer.base_odds
    expected = values * (expit(start + values.sum()) - expit(start)) / values.sum()
    np.testing.assert_allclose(scorer.contributions(design[[3]])[0], expected, atol=1e-6)
    np.testing.assert_allclose(scorer.contributions(design)[3], expected, atol=1e-6)


@pytest.mark.parametrize("kind", ["logistic", "tree", "svc-linear"])
def test_the_papers_classifiers_as_arrays_decide_as_scikit_learn_does(kind):
    site_table, other = (site_tables_of(cohort_of(sheet(effect=0.5, seed=seed)))[0] for seed in (0, 1))
    design, new = site_table.design("ppm"), other.design("ppm")
    expected = classifier(kind, 1, 0, to_keep=True).fit(design, site_table.labels).predict(new)
    assert ((Published(kind, design, 0, Job()).learner(site_table.labels).output(new) > 0) == expected).all()


def test_chances_mean_what_they_say_on_new_patients():
    model, new = trained(cohort_of(sheet(300, effect=0.8))), sheet(1500, effect=0.8, seed=1)
    scores = scored(model, new)
    chance, case = scores.table["chance"].to_numpy(), scores.cohort.diagnoses
    for band in (chance < 0.35, chance > 0.65):
        assert case[band].mean() == pytest.approx(chance[band].mean(), abs=0.07)


def test_a_waterfall_of_many_taxa_is_short_and_still_arrives():
    table = sheet(taxa=300)
    why = explain(scored(trained(cohort_of(table), "ridge"), sheet(1, taxa=300, seed=1)), 0)
    *_, last, end = bars = why.bars(5)
    assert len(bars) == 9
    assert "295 other factors" in [bar.label for bar in bars]
    assert last.end == pytest.approx(end.end)


def test_a_score_does_not_depend_on_order_or_company():
    model, new = trained(cohort_of(sheet())), sheet(6, seed=1, effect=1)
    alone = new.iloc[[2], ::-1].copy()
    assert scored(model, alone).table["chance"][0] == pytest.approx(scored(model, new).table["chance"][2], abs=1e-12)


def test_unseen_taxa_are_reported_and_too_many_give_no_chance():
    model, new = trained(cohort_of(sheet())), sheet(3, seed=1)
    reads = new.filter(like="Taxon").sum(axis=1)
    table = scored(model, new.assign(Novel=reads * [0, 1 / 3, 3])).table
    assert table["unseen_share"].tolist() == pytest.approx([0, 0.25, 0.75])
    assert table["chance"].isna().tolist() == [False, False, True]
    assert ["never seen" in note for note in table["note"]] == [False, True, True]


def test_merged_sites_keep_only_patients_who_have_them_all():
    cohort = cohort_of(sheet(6, ("EB", "Vaginal", "skin")).drop(index=[1, 5]))
    site_tables = {
        site_table.name: site_table
        for site_table in site_tables_of(with_site_sets(cohort, {"mine": ["EB", "skin"]}, ()))
    }
    assert {
        name: site_table.patients.tolist() for name, site_table in site_tables.items() if len(site_table.sites) > 1
    } == {
        "FRT2": [1, 2, 3, 4, 5],
        "mine": [0, 2, 3, 4, 5],
    }
    np.testing.assert_allclose(site_tables["mine"].design("ppm").sum(axis=1), 2e6)
    with pytest.raises(Refusal, match='no site "EF"'):
        with_site_sets(cohort, {"mine": ["EB", "EF"]}, ())


def test_a_model_file_holds_no_identifier_and_no_patients_values():
    cohort = cohort_of(sheet())
    model = STUDY.train(cohort, Job(), "auto", 0, {"words": {"patient as patient_id": {"p7": "P8"}}})
    manifest = zipfile.ZipFile(io.BytesIO(model.to_bytes())).read("manifest.json").decode()
    assert not [each for each in (*cohort.patients, *cohort.samples["sample_id"]) if each in manifest]
    assert not np.isin(model.scorer.background, site_tables_of(cohort)[0].design("log")).any()


def test_a_model_that_no_longer_gives_its_own_answers_is_refused():
    with model_file.unpacking(trained(cohort_of(sheet()), "ridge").to_bytes(), "file") as (manifest, arrays):
        arrays["0.coefficients"] = arrays["0.coefficients"] * 1.01
    with pytest.raises(Refusal, match="damaged"):
        STUDY.load_model(model_file.pack(manifest, arrays), "file")


@pytest.mark.parametrize(("diagnosis", "cause"), [(None, "No sample has a diagnosis"), ("no", "0 cases and 24")])
def test_training_without_both_kinds_is_refused(diagnosis, cause):
    with pytest.raises(Refusal, match=cause):
        trained(cohort_of(sheet().assign(diagnosis=diagnosis)))


def test_identical_samples_give_everyone_the_base_rate():
    cohort = cohort_of(sheet(12))
    cohort = replace(cohort, samples=cohort.samples[ABOUT], shares=np.full_like(cohort.shares, 1 / 12))
    model = trained(cohort)
    assert scoring.score(with_signal(model), cohort, Job()).table["chance"].tolist() == pytest.approx([0.5] * 12)
    assert STUDY.check(cohort, model, Job()).figures["auc"] == 0.5


def test_what_was_written_as_a_diagnosis_is_not_in_the_model():
    written = {"dx as diagnosis": {"control (sister of ana)": "no"}}
    model = STUDY.train(cohort_of(sheet()), Job(), "ridge", 0, {"words": written, "confirmed": written})
    assert b"sister" not in zipfile.ZipFile(io.BytesIO(model.to_bytes())).read("manifest.json")


def test_a_model_of_a_table_already_at_genus_reads_new_samples_at_genus():
    table = sheet().rename(columns=lambda name: name.replace("Taxon ", "k__B;p__P;c__C;o__O;f__F;g__G"))
    assert trained(cohort_of(table), "ridge").card.rank == "genus"
