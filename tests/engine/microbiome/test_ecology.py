"""Diversity, ordination and differential abundance, against scikit-bio 0.7.4, statsmodels and known answers."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import mannwhitneyu, norm
from statsmodels.stats.multitest import multipletests

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.sites import site_tables_of
from reprodesk.engine.microbiome.evidence.differences import differences
from reprodesk.engine.microbiome.evidence.diversity import alpha_indices, bray_curtis, diversity
from reprodesk.engine.stats import ordination, strata
from reprodesk.engine.stats.adjusting import adjusted_gaps
from tests.engine.microbiome.cohorts import cohort_of, sequenced, sheet

COUNTS = np.array(
    [
        *([50, 30, 15, 5, 0], [60, 20, 10, 9, 1], [40, 45, 5, 0, 10], [55, 25, 18, 2, 0]),
        *([20, 30, 30, 10, 10], [10, 50, 25, 15, 0], [45, 20, 5, 25, 5], [15, 35, 40, 5, 5]),
    ]
)
FIRST_FOUR = np.arange(8) < 4


def test_alpha_diversity_is_scikit_bios():
    indices = alpha_indices(COUNTS / 100)
    assert indices[0, 0] == 4
    assert indices[1].tolist() == pytest.approx([5, 1.1214082726843684, 0.5818])


def test_the_ordination_and_permanova_are_scikit_bios():
    distances = bray_curtis(COUNTS / 100)
    places, _ = ordination.principal_coordinates(distances)
    assert (places**2).sum(axis=0).tolist() == pytest.approx([0.27595314, 0.0655508])
    assert np.abs(places[2]).tolist() == pytest.approx([0.044717003, 0.180637138])
    found = ordination.permanova(distances, FIRST_FOUR, np.zeros(8, int), np.random.default_rng(0))
    assert found.pseudo_f == pytest.approx(2.968699839486357)
    assert found.p_value == pytest.approx(8 / 70, abs=0.04)  # of all 70 ways to split them


def test_in_one_dimension_permanova_after_strata_is_the_analysis_of_variance():
    rng = np.random.default_rng(0)
    batches = rng.integers(3, size=40)
    positive = rng.random(40) < 0.2 + 0.3 * batches
    values = rng.normal(size=40) + 3 * batches
    found = ordination.permanova(np.abs(values[:, None] - values), positive, batches, rng)
    fitted = sm.OLS(values, np.column_stack([positive, np.eye(3)[batches]])).fit()
    assert found.pseudo_f == pytest.approx(fitted.tvalues[0] ** 2)
    assert found.p_value == pytest.approx(fitted.pvalues[0], abs=0.08)


def test_adjusted_gaps_are_statsmodels():
    rng = np.random.default_rng(0)
    positive = np.arange(30) % 3 == 0
    others = rng.normal(size=(30, 2)) + positive[:, None]
    measures = rng.normal(size=(30, 3)) + others[:, :1]
    gaps = adjusted_gaps(measures, positive, np.column_stack([others, others.sum(axis=1)]))
    for column in range(3):
        fitted = sm.OLS(measures[:, column], np.column_stack([positive, others, np.ones(30)])).fit()
        found = gaps.values[column], gaps.p_values[column], *(each[column] for each in gaps.intervals)
        assert found == pytest.approx((fitted.params[0], fitted.pvalues[0], *fitted.conf_int()[0]))
    assert adjusted_gaps(measures, positive, positive[:, None] * 2.0) is None


def test_the_auc_within_strata_is_van_elterens():
    rng = np.random.default_rng(0)
    batches = np.repeat([0, 1, 2], [20, 30, 5])
    positive = (rng.random(55) < 0.3 + 0.3 * batches) | (batches == 2)
    score = rng.normal(size=55) + 10 * batches + positive
    excess = variance = 0
    for batch in (0, 1):
        cases, controls = (score[(batches == batch) & side] for side in (positive, ~positive))
        test = mannwhitneyu(cases, controls, use_continuity=False, alternative="greater", method="asymptotic")
        size = len(cases) + len(controls) + 1
        excess += (test.statistic - len(cases) * len(controls) / 2) / size
        variance += ((test.statistic - len(cases) * len(controls) / 2) / norm.isf(test.pvalue) / size) ** 2
    assert strata.areas_within(positive[None, :], score[None, :], batches)[1][0] == pytest.approx(
        excess / variance**0.5
    )


def test_its_interval_covers_the_true_auc():
    rng = np.random.default_rng(0)
    batches = np.repeat([0, 1], 40)
    positive = (np.arange(80) % 40 < 8) != (batches == 1)
    found = [strata.auc_within(positive, rng.normal(size=80) + positive + 5 * batches, batches) for _ in range(400)]
    assert 0.92 < np.mean([each.low < norm.cdf(0.5**0.5) < each.high for each in found]) < 0.99


def test_planted_taxa_are_found_with_their_fold_change_and_others_are_not_dragged_along():
    _, rows = differences(site_tables_of(cohort_of(sequenced(400, effect=np.log(4)))), Job())
    planted = [row for row in rows if int(row["taxon"].split()[1]) < 5]
    assert all(row["q_value"] < 0.05 for row in planted)
    assert np.mean([row["log2_fold_change"] for row in planted]) == pytest.approx(2, abs=0.35)
    assert sum(row["q_value"] <= 0.05 for row in rows) <= len(planted) + 3
    q_values = multipletests([row["p_value"] for row in rows], method="fdr_bh")[1]
    assert [row["q_value"] for row in rows] == pytest.approx(q_values)


def test_a_taxon_that_goes_only_with_age_is_found_only_while_age_is_unread():
    table = sequenced(200)
    age = 50 + 12 * (table["diagnosis"] == "yes") + np.random.default_rng(0).normal(0, 8, 200)
    table["Taxon 3"] = (table["Taxon 3"] * np.exp((age - 56) / 8)).round()

    def q_value(table):
        _, rows = differences(site_tables_of(cohort_of(table)), Job())
        return next(row["q_value"] for row in rows if row["taxon"] == "Taxon 3")

    assert q_value(table) < 0.001 and q_value(table.assign(age=age)) > 0.05


def test_a_patient_is_one_point_however_often_she_was_sampled():
    section, [figures] = diversity(site_tables_of(cohort_of(sheet(12, visits=4))), 0, Job())
    assert [len(each.x) for each in section.plots[1].series] == [6, 6]
    assert figures["permanova"]["p_value"] < 0.02 and figures["shannon"]["high"] < 0
