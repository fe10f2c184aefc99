import numpy as np
import pytest
from scipy.stats import norm
from sklearn.metrics import roc_auc_score, roc_curve

from reprodesk.engine.stats.discrimination import auc, auc_with_interval, compare_aucs, roc_band
from tests.engine.stats.visits import visits


def wins(positive, score):
    """A row a case and a column a control: 1 where the case is higher, and a half for a tie."""
    return (1 + np.sign(score[positive][:, None] - score[~positive])) / 2


def delongs_variance(pairs):
    return sum(pairs.mean(axis=axis).var(ddof=1) / pairs.shape[1 - axis] for axis in (0, 1))


def obuchowskis_variance(pairs, positive, groups):
    """As in Biometrics 53:567, a patient at a time."""
    cases, controls = pairs.shape
    sums = np.array(
        [
            [(pairs.mean(axis=1) - pairs.mean())[groups[positive] == each].sum() for each in set(groups)],
            [(pairs.mean(axis=0) - pairs.mean())[groups[~positive] == each].sum() for each in set(groups)],
        ]
    )
    with_cases, with_controls, everyone = (len(set(each)) for each in (groups[positive], groups[~positive], groups))
    s10 = with_cases / ((with_cases - 1) * cases) * (sums[0] ** 2).sum()
    s01 = with_controls / ((with_controls - 1) * controls) * (sums[1] ** 2).sum()
    s11 = everyone / (everyone - 1) * (sums[0] * sums[1]).sum()
    return s10 / cases + s01 / controls + 2 * s11 / (cases * controls)


def normal_interval(value, variance):
    return (value, *norm.interval(0.95, value, variance**0.5))


def test_the_area_is_scikit_learns_under_ties():
    positive, score, _ = visits()
    assert len(set(score)) < len(score)
    assert auc(positive, score) == pytest.approx(roc_auc_score(positive, score))


def test_with_a_row_a_patient_the_interval_is_delongs():
    positive, score, _ = visits()
    pairs = wins(positive, score)
    expected = normal_interval(pairs.mean(), delongs_variance(pairs))
    assert auc_with_interval(positive, score, np.arange(len(score))) == pytest.approx(expected)


def test_with_repeated_rows_it_is_obuchowskis():
    positive, score, groups = visits()
    pairs = wins(positive, score)
    expected = normal_interval(pairs.mean(), obuchowskis_variance(pairs, positive, groups))
    assert auc_with_interval(positive, score, groups) == pytest.approx(expected)


def test_the_interval_ends_at_1_and_needs_two_patients_of_each_outcome():
    positive = np.arange(8) >= 4
    score = np.array([0, 1, 2, 4, 3, 5, 6, 7.0])
    assert auc_with_interval(positive, score, np.arange(8)).high == 1
    assert np.isnan(auc_with_interval(positive, score, np.arange(8).clip(0, 4))[1:]).all()


def test_two_areas_are_compared_pair_by_pair():
    positive, first, groups = visits()
    second = first + np.random.default_rng(1).normal(0, 0.3, len(first))
    pairs = wins(positive, first) - wins(positive, second)
    variance = obuchowskis_variance(pairs, positive, groups)
    gap, p_value = compare_aucs(positive, first, second, groups)
    assert gap == pytest.approx(normal_interval(pairs.mean(), variance))
    assert p_value == pytest.approx(2 * norm.sf(abs(pairs.mean()) / variance**0.5))
    assert compare_aucs(positive, second, first, groups)[1] == pytest.approx(p_value)
    assert compare_aucs(positive, first, first, groups)[1] == 1


def test_the_curve_is_scikit_learns():
    positive, score, groups = visits()
    rates = np.linspace(0.013, 0.987, 50)
    expected = np.interp(rates, *roc_curve(positive, score)[:2])
    assert roc_band(positive, score, groups, rates)[0] == pytest.approx(expected)


def test_the_band_is_as_wide_as_the_binomial_interval_of_the_patients():
    """Every control ties, and a case is above or below them all: the curve's height is a plain share of cases."""
    positive = np.arange(800) < 400
    score = np.where(positive, (-1.0) ** np.arange(800), 0)
    widths = []
    for seed in range(12):  # one band's width is unsure by 7%, so this mean's is by 2%
        order = np.repeat(np.random.default_rng(seed).permutation(800), 3)
        _, low, high = roc_band(positive[order], score[order], np.arange(2400) // 3, np.array([0.5]))
        widths.append(high[0] - low[0])
    assert np.mean(widths) == pytest.approx(2 * 1.96 * (0.25 / 400) ** 0.5, rel=0.1)
