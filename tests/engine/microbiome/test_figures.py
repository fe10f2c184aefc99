"""The figures of the microbiome study's evidence, each against another way to work it out."""

import numpy as np
import pytest
from scipy.special import expit, logit
from scipy.stats import norm, poisson, ttest_ind
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score, roc_auc_score
from statsmodels.regression.linear_model import OLS

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.microbiome.data.sites import scaled, site_tables_of
from reprodesk.engine.microbiome.evidence import accuracy, held_out, outside
from reprodesk.engine.microbiome.evidence.covariates import Added, added_to_covariates
from reprodesk.engine.microbiome.evidence.differences import _beside_the_typical, _responses
from reprodesk.engine.microbiome.evidence.differences import tested_taxa as taxa_compared
from reprodesk.engine.microbiome.evidence.diversity import diversity
from reprodesk.engine.microbiome.evidence.held_out import HeldOut
from reprodesk.engine.microbiome.evidence.importance import importance_section
from reprodesk.engine.microbiome.evidence.verdict import Findings, Outcome
from reprodesk.engine.microbiome.model import comparison
from reprodesk.engine.microbiome.model.classifiers import classifier
from reprodesk.engine.microbiome.model.methods import METHODS, Method
from reprodesk.engine.microbiome.paper import protocol
from reprodesk.engine.microbiome.study import STUDY
from reprodesk.engine.stats.adjusting import Gaps
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.stats.splits import folds_by_group
from tests.engine.microbiome.cohorts import cohort_of, sequenced, trained, with_signal

CASES = np.arange(40) % 2 == 0
NOISE = np.random.default_rng(0).normal(size=(2, 40))


def held(lifts, batches=None):
    return HeldOut(np.arange(40), CASES, np.zeros(40, int) if batches is None else batches, lifts, expit(lifts))


@pytest.fixture(scope="module")
def table():
    """With an age that goes with the diagnosis, and two batches."""
    return sequenced(40, taxa=12, effect=0.5).assign(age=50 + 8 * NOISE[0] + 6 * CASES, batch=[*"A" * 15, *"B" * 25])


def adjusted(values, table):
    """Its first coefficient is of the diagnosis."""
    return OLS(values, np.column_stack([CASES, table["age"], table["batch"] == "A", np.ones(40)]).astype(float)).fit()


def test_a_patient_is_called_a_case_above_the_training_share_and_compared_inside_her_batch():
    batches = np.arange(40) // 20
    lifts = NOISE[1] + CASES - batches
    found = accuracy.figures_of(held(lifts, batches))
    own = [roc_auc_score(CASES[batches == each], lifts[batches == each]) for each in (0, 1)]
    assert found["auc"].value == pytest.approx(np.mean(own))
    assert found["sensitivity"].value == pytest.approx(recall_score(CASES, lifts > 0))
    assert found["specificity"].value == pytest.approx(recall_score(~CASES, lifts <= 0))
    assert accuracy.result_figures(comparison.SiteResult(None, "ridge", CASES, batches, lifts, 0)) == found


@pytest.mark.parametrize("sign", [1, -1])
def test_what_the_microbiome_adds_is_tested_on_one_side_after_age_and_batch(table, sign):
    lifts = sign * (NOISE[1] + CASES)
    fitted = adjusted(lifts, table)
    assert sign * fitted.params[0] > 0
    expected = fitted.pvalues[0] / 2 if sign > 0 else 1 - fitted.pvalues[0] / 2
    assert added_to_covariates(cohort_of(table), held(lifts)).p_value == pytest.approx(expected)


def test_the_areas_with_and_without_the_microbiome_are_of_held_out_patients(table):
    lifts = NOISE[1] + CASES
    age = (table["age"] - table["age"].mean()) / table["age"].std()
    columns = np.column_stack([age, (lifts - lifts.mean()) / lifts.std()])
    folds = folds_by_group(np.arange(40), CASES * 1.0, held_out.FOLDS, np.random.default_rng(0))

    def area(design):
        odds = np.zeros(40)
        for test in folds == np.unique(folds)[:, None]:
            odds[test] = LogisticRegression().fit(design[~test], CASES[~test]).decision_function(design[test])
        return roc_auc_score(CASES, odds)

    added = added_to_covariates(cohort_of(table), held(lifts))
    assert (added.alone.value, added.together.value) == pytest.approx((area(columns[:, :1]), area(columns)))


@pytest.mark.parametrize(("together", "p_value", "adds"), [(0.8, 0.02, True), (0.8, 0.04, False), (0.6, 0.02, False)])
def test_it_adds_only_with_a_small_p_and_a_higher_area(together, p_value, adds):
    assert Added([], Estimate(0.7, 0, 1), Estimate(together, 0, 1), p_value).adds == adds


def test_diversity_is_compared_after_age_and_batch(table):
    shares = table.filter(like="Taxon").to_numpy() / 20_000
    _, [figures] = diversity(site_tables_of(cohort_of(table), as_given=True), 0, Job())
    simpson = 1 - (shares**2).sum(axis=1)
    fitted = adjusted(simpson, table)
    expected = simpson[CASES].mean(), simpson[~CASES].mean(), fitted.params[0], *fitted.conf_int()[0], fitted.pvalues[0]
    assert list(figures["simpson"].values()) == pytest.approx(expected)


def test_the_spreads_of_two_taxa_are_compared_by_levenes_test():
    """The Bray–Curtis distance of two such samples is the gap between their shares of either taxon."""
    table = sequenced(40, taxa=2)
    share = table["Taxon 0"].to_numpy() / 20_000
    _, [figures] = diversity(site_tables_of(cohort_of(table), as_given=True), 0, Job())
    groups = share[CASES], share[~CASES]
    assert figures["permanova"]["pseudo_f"] == pytest.approx(ttest_ind(*groups).statistic ** 2)
    spreads = [np.abs(each - each.mean()) for each in groups]
    assert figures["permanova"]["p_value_spread"] == pytest.approx(ttest_ind(*spreads).pvalue)


def test_a_taxons_response_is_the_slope_of_its_expected_log():
    means = np.array([0.5, 3, 400])
    table = sequenced(3000, taxa=4)
    counts = poisson.ppf((np.arange(3000)[:, None] + 0.5) / 3000, means)
    table.iloc[:, 3:] = np.column_stack([counts, 20_000 - counts.sum(axis=1)]).astype(int)
    [site_table] = site_tables_of(cohort_of(table))
    possible = np.arange(1000)[:, None]
    logs = np.log(10) * scaled(possible / 20_000, "log", site_table.parts[0].level.floor)
    lower, higher = ((poisson.pmf(possible, means * np.exp(step)) * logs).sum(axis=0) for step in (-0.001, 0.001))
    assert _responses(site_table)[:3] == pytest.approx((higher - lower) / 0.002, rel=0.01)


def test_a_fold_change_is_beside_the_median_taxon_whose_doubt_is_added():
    values = np.append(np.linspace(0, 1, 98), [5, 6, 7])
    found = _beside_the_typical(Gaps(values, np.ones(101), 30), np.ones(101))
    assert found.values == pytest.approx(values - np.median(values))
    medians = np.median(np.random.default_rng(0).normal(size=(8000, 101)), axis=1)
    assert found.errors**2 - 1 == pytest.approx(medians.var(), rel=0.1)  # 6 errors


def test_a_taxon_made_four_times_as_common_has_a_log_fold_change_of_2():
    table = sequenced(40, taxa=12, reads=2_000_000)
    table.iloc[::2, 3:] = table.iloc[1::2, 3:].to_numpy()
    table.loc[CASES, "Taxon 1"] *= 4
    table.loc[:10, "Taxon 11"] = 0
    found = taxa_compared(site_tables_of(cohort_of(table), as_given=True)[0]).set_index("taxon")
    assert found.loc[["Taxon 1", "Taxon 2"], "log2_fold_change"].tolist() == pytest.approx([2, 0], abs=0.05)
    assert found.loc["Taxon 11", ["found_in_cases", "found_in_controls"]].tolist() == [14 / 20, 15 / 20]


def test_a_held_out_score_is_the_log_odds_less_those_of_her_folds_training_patients(monkeypatch):
    cohort = cohort_of(sequenced(40, taxa=12, effect=1))
    monkeypatch.setitem(METHODS, "ridge", Method("", ("ridge",)))
    monkeypatch.setattr(held_out, "folds_by_group", lambda groups, *_: (groups < 7) * 1)
    [site_table] = site_tables_of(cohort)
    found = held_out.cross_validate([site_table], trained(cohort, "ridge"), 2, Job())
    scorer = found.refits[1]
    odds = scorer.learner.output(site_table.design(scorer.scale)[:7])
    assert found.lifts[:7] == pytest.approx(odds - logit(CASES[7:].mean()))
    assert found.chances[:7] == pytest.approx(expit(odds))


def test_a_taxons_effect_is_its_mean_size_in_points_with_its_range_over_the_folds():
    cohorts = [cohort_of(sequenced(40, taxa=12, effect=2, seed=seed)) for seed in range(3)]
    scorers = [trained(cohort, "ridge").scorer for cohort in cohorts]
    [site_table] = site_tables_of(cohorts[0])
    sizes = np.array([100 * np.abs(each.contributions(site_table.design(each.scale))).mean(axis=0) for each in scorers])
    rows = importance_section(site_table, scorers[0], scorers, {}, Job()).listings[0].rows
    assert len(rows) > 10
    for name, _, *figures in rows:
        own = sizes[:, cohorts[0].labels.index(name)]
        in_top_ten = (sizes > own[:, None]).sum(axis=1) < 10
        assert figures == pytest.approx([own[0], own.min(), own.max(), in_top_ten.mean()])


def test_an_outside_cohort_is_scored_by_the_model_as_it_stands():
    fewer_cases = sequenced(60, taxa=12, effect=1).drop(index=range(0, 30, 2))
    model = with_signal(trained(cohort_of(fewer_cases), "ridge"))
    others = cohort_of(sequenced(40, taxa=12, effect=1, seed=1))
    odds = model.scorer.learner.output(site_tables_of(others)[0].design(model.scorer.scale))
    evidence = STUDY.check_saved(others, model, Job())
    figures = evidence.figures
    assert figures["auc"] == pytest.approx(roc_auc_score(CASES, odds))
    assert figures["sensitivity"] == pytest.approx(recall_score(CASES, odds > logit(15 / 45)))
    drawn = evidence.sections[0].plots[1].series[-1]
    assert np.mean(drawn.x) == pytest.approx(expit(odds - logit(15 / 45)).mean(), abs=0.02)


@pytest.mark.parametrize(("gap", "finding"), [(2, "signal"), (0.3, "no_evidence")])
def test_an_outside_cohort_confirms_a_model_only_with_its_whole_interval(gap, finding):
    spread = np.repeat(norm.ppf((np.arange(20) + 0.5) / 20), 2)
    assert outside._verdict(held(spread + gap * CASES), "", []).finding == finding


def test_luck_is_the_best_of_all_tries_on_diagnoses_shuffled_inside_each_batch(monkeypatch):
    in_first_batch = CASES ^ (np.arange(40) >= 28)  # 14 cases and 6 controls
    site_tables = site_tables_of(cohort_of(sequenced(40, taxa=12).assign(batch=np.where(in_first_batch, "A", "B"))))
    out_of_fold = comparison.out_of_fold

    def checked(design, labellings, *more):
        assert (labellings[:, in_first_batch].sum(axis=1) == 14).all()
        return out_of_fold(design, labellings, *more)

    monkeypatch.setattr(comparison, "out_of_fold", checked)
    both, first, second = (
        comparison.shuffle(site_tables, 9, Method("", names, shuffles=19), 0, 1, Job()).best
        for names in (("ridge", "scaled-ridge"), ("ridge",), ("scaled-ridge",))
    )
    assert both == pytest.approx(np.maximum(first, second)) and (second > first).any()


@pytest.mark.parametrize(
    ("p_value", "gap", "in_new_batches", "outcome"),
    [
        (0.05, 2, 0.3, Outcome.SIGNAL),
        (0.06, 2, 0.3, Outcome.LIKE_LUCK),
        (0.05, 0.3, 0.3, Outcome.NOT_CONFIRMED),
        (0.05, 2, -0.3, Outcome.NOT_IN_NEW_BATCHES),
    ],
)
def test_a_signal_needs_a_small_p_and_a_held_out_interval_above_a_half(table, p_value, gap, in_new_batches, outcome):
    spread = np.repeat(norm.ppf((np.arange(20) + 0.5) / 20), 2)
    [site_table] = site_tables_of(cohort_of(table))
    scored = held(spread + gap * CASES), held(spread + in_new_batches * CASES)
    assert Findings([site_table], site_table, 1, 0.8, p_value, *scored, None).outcome is outcome


def test_the_papers_means_are_worked_by_hand():
    """True negatives, false positives, false negatives and true positives. The last fold calls nobody a case."""
    found = protocol.summary(np.array([[4, 1, 2, 3], [5, 3, 2, 0], [8, 0, 2, 0]]))
    assert [found[name] for name in ("folds", "kept", "f1_defined")] == [3, 2, 1]
    means_and_spreads = [[0.6, 0.1], [3 / 8, 3 / 8], [0.3, 0.3], [1 / 3, 1 / 3]]
    assert np.array([found[name] for name in protocol.METRICS]) == pytest.approx(np.array(means_and_spreads))
    assert found["pooled_f1"] == pytest.approx(6 / (6 + 4 + 6))
    assert protocol.random_baseline(np.arange(12) < 3) == pytest.approx((10 / 16, 3 / 12))


def test_the_papers_pooled_figures_are_of_each_repeats_held_out_scores():
    labels = np.arange(40) < 12
    design = (NOISE + labels).T
    scores = np.zeros((2, 40))
    for repeat, folds in enumerate(protocol.splits(labels, 2)):
        for train, test in folds:
            fitted = classifier("logistic", 1, repeat).fit(design[train], labels[train])
            scores[repeat, test] = fitted.decision_function(design[test])
    found = protocol.classify(design, labels, "logistic", 1, 2, Job())
    assert found["folds"] == 14
    assert found["auc"] == pytest.approx(np.mean([roc_auc_score(labels, each) for each in scores]))
    assert found["pooled_f1"] == pytest.approx(2 * (labels & (scores > 0)).sum() / (2 * 12 + (scores > 0).sum()))


def test_whole_batches_are_held_out_together(monkeypatch):
    cohort = cohort_of(sequenced(40, taxa=12).assign(batch=np.repeat([*"ABCDEFGH"], 5)))
    monkeypatch.setattr(held_out, "_hold_out", lambda _tables, _model, splits, *_: splits)
    [folds] = held_out.by_whole_batches(site_tables_of(cohort), trained(cohort, "ridge"), Job())
    assert len(set(folds)) == 5
    assert len(set(zip(cohort.batch_of_patient, folds, strict=True))) == 8
