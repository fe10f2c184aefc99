"""The learners that fit many labellings at once."""

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import StandardScaler

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.learners.bit_forest import BitForest
from reprodesk.engine.learners.ridge import PENALTY, LogRatioRidge

RNG = np.random.default_rng(0)
DESIGN, NEW = RNG.normal(size=(150, 9)), RNG.normal(size=(400, 9))
LABELLINGS = np.array([np.abs(DESIGN[:, 0]) > 0.8, DESIGN[:, 1] > 0, RNG.random(150) < 0.3])


@pytest.mark.parametrize("rows", [7, 150])
@pytest.mark.parametrize("standardised", [False, True])
def test_ridge_is_scikit_learns_on_log_ratios_of_the_taxa_seen_in_training(standardised, rows):
    design, labellings = DESIGN[:rows], LABELLINGS[:, :rows]
    fitter = LogRatioRidge(np.pad(design, ((0, 0), (0, 1))), standardised)
    new = np.pad(NEW, ((0, 0), (0, 1)), constant_values=3)
    ratios, new_ratios = (each - each.mean(axis=1, keepdims=True) for each in (design, NEW))
    scaler = StandardScaler(with_std=standardised).fit(ratios)
    inputs = scaler.transform(ratios)
    for labels, scores in zip(labellings, fitter.scores(labellings, new), strict=True):
        ridge = Ridge(PENALTY * (inputs**2).sum(axis=1).mean()).fit(inputs, labels)
        np.testing.assert_allclose(scores, ridge.predict(scaler.transform(new_ratios)) - labels.mean(), atol=1e-10)
        np.testing.assert_allclose(fitter.learner(labels).output(new), scores, atol=1e-10)


def test_a_forest_is_the_same_alone_in_a_batch_and_as_arrays():
    forest = BitForest(DESIGN, 0, Job())
    for labels, scores in zip(LABELLINGS, forest.scores(LABELLINGS, NEW), strict=True):
        np.testing.assert_allclose(BitForest(DESIGN, 0, Job()).learner(labels).output(NEW), scores, atol=1e-12)


def test_every_node_takes_its_best_cut_by_gini_and_every_leaf_its_share():
    forest, labels = BitForest(DESIGN, 0, Job()), LABELLINGS[0]
    trees, inputs = forest.learner(labels), DESIGN.astype(np.float32)

    def impurity(rows, column, cut):
        sides = labels[rows & (inputs[:, column] > cut)], labels[rows & (inputs[:, column] <= cut)]
        return sum(side.sum() * (1 - side.mean()) for side in sides if len(side))

    def walk(tree, node, rows):
        if not rows.any():
            return
        if trees.left[tree, node] < 0:
            assert trees.value[tree, node] * len(trees.value) == pytest.approx(
                labels[rows].mean() - labels.mean(), abs=1e-6
            )
            return
        level, column, cut = int(np.log2(node + 1)), trees.feature[tree, node], trees.threshold[tree, node]
        tried = forest._tries[level][:, tree, node + 1 - 2**level]
        best = min(impurity(rows, forest._column[each], forest._cut[each]) for each in tried)
        assert impurity(rows, column, cut) == pytest.approx(best, abs=1e-4)
        walk(tree, trees.left[tree, node], rows & (inputs[:, column] <= cut))
        walk(tree, trees.right[tree, node], rows & (inputs[:, column] > cut))

    for tree in range(10):
        walk(tree, 0, np.ones(len(labels), bool))


def test_the_forest_learns_a_bend_nearly_as_well_as_scikit_learns():
    """On average over many tables, since one forest's cuts may be lucky."""
    rng = np.random.default_rng(0)
    ours, theirs = [], []
    for seed in range(25):
        design, new = rng.normal(size=(2, 150, 9))
        labels, truth = np.abs(design[:, 0]) > 0.8, np.abs(new[:, 0]) > 0.8
        reference = ExtraTreesClassifier(50, max_depth=4, random_state=seed).fit(design, labels)
        theirs.append(roc_auc_score(truth, reference.predict_proba(new)[:, 1]))
        ours.append(roc_auc_score(truth, BitForest(design, seed, Job()).scores(labels[None, :], new)[0]))
    assert np.mean(ours) > np.mean(theirs) - 0.04 > 0.9
