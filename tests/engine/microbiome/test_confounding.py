"""Depth, filters, batches and covariates must not pass for a signal, nor hide one."""

import numpy as np
import pandas as pd
import pytest

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data import depth
from reprodesk.engine.microbiome.data.cohort import READS
from reprodesk.engine.microbiome.data.sites import site_tables_of
from reprodesk.engine.microbiome.evidence.quality import quality_section
from reprodesk.engine.microbiome.records.updating import updated
from reprodesk.engine.microbiome.study import STUDY
from tests.engine.microbiome.cohorts import checked, cohort_of, listed_cohort, sequenced, trained

TAXA = [f"Taxon {number}" for number in range(80)]


def shallower(table):
    rng = np.random.default_rng(0)
    table.loc[::2, TAXA] = [rng.multivariate_hypergeometric(row, 1500) for row in table.loc[::2, TAXA].to_numpy()]
    return table


def shallower_as_percentages(table):
    counts = shallower(table)[TAXA]
    return table.drop(columns=TAXA).join((100 * counts.div(counts.sum(axis=1), axis=0)).round(5))


def filtered(table):
    table.loc[::2, TAXA] = table.loc[::2, TAXA].where(table[TAXA] >= 40, 0)
    return table


def in_another_run(table):
    """Five cases in six, and one control in six, are in a run with contaminants."""
    second = (table.index % 2 == 0) != (table.index % 12 < 2)
    table[TAXA[-3:]] += 200 * second[:, None]
    return table.assign(batch=np.where(second, "B", "A"))


@pytest.mark.parametrize("spoil", [shallower, shallower_as_percentages, filtered, in_another_run])
def test_an_artefact_is_no_signal_and_hides_none(spoil):
    """Noise passes for a signal once in 20 tables, and each of these would every time."""
    verdicts = (checked(cohort_of(spoil(sequenced(seed=seed)))).figures["verdict"] for seed in range(3))
    assert "no_evidence" in verdicts
    assert checked(cohort_of(spoil(sequenced(effect=3)))).figures["verdict"] == "signal"


@pytest.mark.parametrize("spoil", [shallower, shallower_as_percentages, filtered])
def test_levelling_leaves_both_groups_with_as_many_taxa(spoil):
    cohort = cohort_of(spoil(sequenced(300)))

    def gap(as_given):
        [site_table] = site_tables_of(cohort, as_given)
        found = (site_table.design("log") > 0).sum(axis=1)
        return found[~site_table.labels].mean() - found[site_table.labels].mean()

    assert gap(as_given=True) > 15
    assert abs(gap(as_given=False)) < 2


def test_the_same_run_unrecorded_is_a_signal_and_the_verdict_says_what_it_cannot_rule_out():
    evidence = checked(cohort_of(in_another_run(sequenced()).drop(columns="batch")))
    assert evidence.figures["verdict"] == "signal"
    assert "No batch was recorded" in evidence.verdict.detail


@pytest.mark.parametrize("method", ["ridge", "forest"])
def test_a_model_does_not_learn_the_contaminants_of_a_run(method):
    table = in_another_run(sequenced(120))
    assert trained(cohort_of(table), method).scorer.weights[-3:].sum() == 0
    assert trained(cohort_of(table.drop(columns="batch")), method).scorer.weights[-3:].sum() > 0.2


@pytest.mark.parametrize("field", ["batch", "centre"])
def test_a_batch_that_is_the_diagnosis_cannot_be_told_from_it(field):
    table = sequenced(effect=3)
    cohort = cohort_of(table.assign(**{field: table["diagnosis"]}))
    evidence = checked(cohort)
    assert (evidence.figures["verdict"], evidence.figures["reason"]) == ("no_evidence", "batch_is_diagnosis")
    assert np.isnan([evidence.figures["auc"], evidence.figures["sensitivity"]]).all()
    assert evidence.figures["differential_abundance"] == []
    assert "cannot be told apart" in evidence.verdict.headline
    assert "cannot be told apart" in quality_section(cohort, Job()).sentence


def test_a_signal_that_turns_round_in_another_centre_is_not_one():
    first, second = sequenced(80, effect=3), sequenced(20, effect=-3, seed=1)
    figures = checked(cohort_of(pd.concat([first.assign(centre="A"), second.assign(centre="B")]))).figures
    assert figures["auc_low"] > 0.5 > figures["auc_new_batches"]
    assert (figures["verdict"], figures["reason"]) == ("no_evidence", "not_in_new_batches")


def test_a_microbiome_that_only_reflects_age_adds_nothing_to_it():
    def figures(seed, through_age):
        rng = np.random.default_rng(seed)
        table = sequenced(120, effect=0 if through_age else 2, seed=seed)
        age = 50 + 12 * (table["diagnosis"] == "yes") + rng.normal(0, 8, len(table))
        if through_age:
            table[TAXA[:5]] = (table[TAXA[:5]].mul(np.exp((age - 50) / 6), axis=0)).round()
        return checked(cohort_of(table.assign(age=age))).figures

    real = figures(0, through_age=False)
    assert real["adds_to_covariates"] and real["auc_with_covariates"] > real["auc_covariates"] > 0.75
    assert any(
        each["verdict"] == "signal" and not each["adds_to_covariates"] for each in map(figures, range(3), [1] * 3)
    )


def test_taxa_that_only_one_groups_file_lists_are_left_out():
    table = sequenced()
    both, _ = updated(listed_cohort(table[::2].drop(columns=TAXA[20:30])), listed_cohort(table[1::2]))
    assert STUDY.from_tables(STUDY.to_tables(both)).fingerprint == both.fingerprint
    assert set(trained(both, "ridge").scorer.taxa[0]) == set(TAXA) - set(TAXA[20:30])


def test_shallow_samples_are_left_out_and_named():
    table = sequenced()
    table.loc[0, TAXA] //= 100
    table.loc[1, TAXA] //= 25
    cohort = cohort_of(table)
    assert trained(cohort, "ridge").scorer.levels == [depth.Level(20_000, 0)]
    assert [row[0] for row in quality_section(cohort, Job()).listings[-1].rows] == ["P0-0", "P0-1"]


def test_quality_gives_the_depth_of_each_group_and_batch():
    table = shallower(sequenced()).assign(batch=["A"] * 20 + ["B"] * 40)
    section = quality_section(cohort_of(table), Job())
    assert [row[:7] for row in section.listings[0].rows] == [
        ["Cases", 30, 30, 0, 1500, 1500, 1500],
        ["Controls", 30, 0, 30, 20_000, 20_000, 20_000],
        ["Batch A", 20, 10, 10, 1500, 10_750, 20_000],
        ["Batch B", 40, 20, 20, 1500, 10_750, 20_000],
    ]
    assert "Cases have a median of 1,500 reads, and controls 20,000." in section.sentence
    composition = section.plots[1]
    assert composition.series[0].labels[0] == f"{table.loc[::2, composition.y.names[0]].mean() / 1500:.1%}"
    assert len(composition.swatches) == 5


def test_shares_give_their_depth_away_only_if_they_came_from_counts():
    counts = np.array([9000, 700, 40, 12, 7, 3, 2, 1, 1, 0])
    assert depth.reads_behind(counts / counts.sum()) == counts.sum()
    assert np.isnan(depth.reads_behind(np.random.default_rng(0).dirichlet(np.ones(50))))
    assert np.isnan(depth.reads_behind(np.array([0.75, 0.25])))


def test_a_sample_of_one_or_two_taxa_shows_no_filter():
    assert depth.detection_limit(np.array([0.9, 0.1, 0, 0]), 5000) == 0
    assert depth.detection_limit(np.array([0.95, 0.02, 0.01, 0.01, 0.01, 0]), 5000) == 0.01


def test_new_abundances_of_a_sample_bring_their_own_depth():
    table = sequenced(4)
    merged, _ = updated(cohort_of(table), cohort_of(shallower(table.copy())[:2]))
    assert merged.samples[READS].tolist() == [1500, 20_000, 20_000, 20_000]


def test_runs_whose_names_begin_alike_each_keep_their_composition():
    table = sequenced(4).assign(batch=["MiSeq_run_1", "MiSeq_run_2"] * 2)
    composition = quality_section(cohort_of(table), Job()).plots[1]
    assert composition.x.names == ["Cases", "Controls", "Batch MiSeq_run_1", "Batch MiSeq_run_2"]
