from dataclasses import replace
from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime, lsq_linear
from scipy.special import expit, logit
from scipy.stats import chi2, norm
from sklearn.linear_model import LogisticRegression

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.model.likelihood import Transfers, posterior
from reprodesk.engine.embryo.model.objective import LabLikelihood
from reprodesk.engine.embryo.model.published_em import em_steps
from reprodesk.engine.learners.bernoulli import Bernoulli
from reprodesk.engine.learners.bounded import Bounds
from reprodesk.engine.learners.shrinkage import Component, fit_shrunk
from reprodesk.engine.learners.soft_labels import Logistic

chances = st.floats(0.02, 0.98)


def enumerated(viability, receptivity, theta, least, most):
    """Every combination of receptive, viable and lucky."""
    size, total, receptive = len(viability), 0, 0
    sums = np.zeros((3, size))
    for is_receptive, *flags in product((0, 1), repeat=1 + 2 * size):
        viable, lucky = np.array(flags[:size]), np.array(flags[size:])
        implanted = is_receptive * viable * lucky
        if least <= implanted.sum() <= most:
            weight = np.where(viable, viability, 1 - viability).prod() * np.where(lucky, theta, 1 - theta).prod()
            weight *= receptivity if is_receptive else 1 - receptivity
            total, receptive = total + weight, receptive + weight * is_receptive
            sums += weight * np.array([implanted, viable, viable * is_receptive])
    return total, receptive / total, *(sums / total)


@given(
    st.lists(st.tuples(st.lists(chances, min_size=1, max_size=4), chances, st.integers(-1, 4)), min_size=1, max_size=3),
    chances,
)
def test_posteriors_match_enumeration(cases, theta):
    ranges = [(1, len(w)) if count < 0 else (min(count, len(w)),) * 2 for w, _, count in cases]
    transfers = Transfers(np.array([len(w) for w, _, _ in cases]), *np.array(ranges).T)
    found = posterior(transfers, np.concatenate([w for w, _, _ in cases]), np.array([r for _, r, _ in cases]), theta)
    expected = [enumerated(np.array(w), r, theta, *bounds) for (w, r, _), bounds in zip(cases, ranges, strict=True)]
    for index, name in enumerate(("likelihood", "receptive", "implanted", "viable", "viable_and_receptive")):
        assert getattr(found, name) == pytest.approx(np.hstack([each[index] for each in expected]), abs=1e-10)


# Viability, selection, receptivity, the woman's spread and θ. Where each woman has one transfer, the spread is idle.
TRUTH = np.array([0.4, 1.6, -0.9, 0, 0.6, 1.4, 0, logit(0.75)])
LEARNED = [0, 1, 2, 4, 5, 7]


def simulated(transfers, counted_share=1.0):
    rng = np.random.default_rng(3)
    sizes = rng.integers(1, 4, transfers)
    owner = np.repeat(np.arange(transfers), sizes)
    embryos = np.column_stack([np.ones(len(owner)), rng.normal(size=(len(owner), 2))])
    cycles = np.column_stack([np.ones(transfers), rng.normal(size=transfers)])
    takes = rng.random(len(owner)) < expit(embryos @ TRUTH[:3]) * expit(TRUTH[-1])
    count = (np.bincount(owner, takes) * (rng.random(transfers) < expit(cycles @ TRUTH[4:6]))).astype(int)
    counted = rng.random(transfers) < counted_share
    vague = ~counted & (count > 0)
    seen, never = Transfers(sizes, np.where(vague, 1, count), np.where(vague, sizes, count)), np.zeros(len(owner), bool)
    return LabLikelihood(seen, counted, np.arange(transfers), embryos, never, never, cycles, None, Job())


# Ploidy and the ability to implant come first.
WHOLE_TRUTH = np.array([0.2, 0.9, 1.4, 0.7, 0, 1.0, 0.8, np.log(0.8), logit(0.9)])


def blastocyst_lab(women, seed=4):
    """Each woman has up to three transfers. A third of the embryos are tested, and then transferred only if euploid."""
    rng = np.random.default_rng(seed)
    woman = rng.permutation(np.repeat(np.arange(women), rng.integers(1, 4, women)))
    sizes = rng.integers(1, 3, len(woman))
    owner = np.repeat(np.arange(len(woman)), sizes)
    embryos, cycles, biopsied = (
        np.column_stack([np.ones(rows), rng.normal(size=rows)]) for rows in (len(owner), len(woman), women)
    )
    tested = rng.random(len(owner)) < 1 / 3
    euploid = tested | (rng.random(len(owner)) < expit(embryos @ WHOLE_TRUTH[:2]))
    takes = euploid & (rng.random(len(owner)) < expit(embryos @ WHOLE_TRUTH[2:4]) * expit(WHOLE_TRUTH[-1]))
    spread = np.exp(WHOLE_TRUTH[-2])
    liability = spread * rng.normal(size=women)[woman] + rng.normal(size=len(woman))
    receptive = liability < norm.ppf(expit(cycles @ WHOLE_TRUTH[5:7])) * np.hypot(1, spread)
    count = (np.bincount(owner, takes) * receptive).astype(int)
    biopsies = Bernoulli(biopsied, rng.random(women) < expit(biopsied @ WHOLE_TRUTH[:2]))
    selected, counted = rng.random(len(owner)) < 0.2, np.ones(len(woman), bool)
    return LabLikelihood(
        Transfers(sizes, count, count), counted, woman, embryos, tested, selected, cycles, biopsies, Job()
    )


def test_the_whole_likelihood_matches_enumeration():
    """Over every embryo's ploidy, ability and luck, each cycle's receptivity, and a fine grid of the woman's factor."""
    lab, point = blastocyst_lab(6), WHOLE_TRUTH + np.array([1, -2, 1, 3, 0, -1, 2, 1, -3]) / 10
    euploid = np.where(lab.euploid, 1, expit(lab.embryos @ point[:2]))
    able, spread, theta = expit(lab.embryos @ point[2:4]), np.exp(point[-2]), expit(point[-1])
    factors = np.linspace(-8, 8, 801)
    by_woman = np.ones((6, len(factors)))
    for transfer, woman in enumerate(lab.women):
        own = np.flatnonzero(lab.transfers.of_embryo == transfer)
        usual = norm.ppf(expit(lab.cycles[transfer] @ point[5:7]))
        receptivity, outcome = norm.cdf(usual * np.hypot(1, spread) + spread * factors), 0
        chances = np.array([euploid[own], able[own], np.full(len(own), theta)])
        for is_receptive, *flags in product((0, 1), repeat=1 + chances.size):
            flags = np.reshape(flags, chances.shape)
            if is_receptive * flags.all(axis=0).sum() == lab.transfers.least[transfer]:
                weight = np.where(flags, chances, 1 - chances).prod()
                outcome = outcome + weight * (receptivity if is_receptive else 1 - receptivity)
        by_woman[woman] *= outcome
    seen = expit(lab.biopsies.design @ point[:2])
    expected = np.log(np.trapezoid(by_woman * norm.pdf(factors), factors)).sum()
    expected += np.log(np.where(lab.biopsies.labels, seen, 1 - seen)).sum()
    assert np.bincount(lab.women).max() == 3
    assert lab.value(point) == pytest.approx(expected, abs=1e-4)


def test_the_whole_gradient_matches_finite_differences():
    lab, point = blastocyst_lab(60), WHOLE_TRUTH + 0.3
    assert lab.gradient_and_information(point)[0] == pytest.approx(approx_fprime(point, lab.value), abs=1e-4)


def test_ploidy_and_the_womans_factor_are_recovered_within_their_errors():
    fitted = fit_shrunk(blastocyst_lab(8000), WHOLE_TRUTH.round(), [Component(np.eye(9), 3)], Job())
    miss = fitted.estimate - WHOLE_TRUTH
    assert np.sqrt(np.diag(fitted.covariance))[[0, 1, -2]].max() < 0.15
    assert miss @ np.linalg.solve(fitted.covariance, miss) < chi2.ppf(0.9999, len(miss))


def test_the_information_is_the_mean_square_of_the_gradient_over_all_outcomes():
    lab = replace(simulated(6, counted_share=1), counted=np.arange(6) % 2 == 0)
    lab = replace(lab, selected=np.arange(len(lab.embryos)) % 2 == 0)
    sizes, point, expected = lab.transfers.sizes, TRUTH + 0.3, 0
    possible = [
        [(count, count) for count in range(size + 1)] if counted else [(0, 0), (1, size)]
        for size, counted in zip(sizes, lab.counted, strict=True)
    ]
    for outcomes in product(*possible):
        seen = replace(lab, transfers=Transfers(sizes, *np.transpose(outcomes)))
        gradient = approx_fprime(point, seen.value)
        expected = expected + np.exp(seen.value(point)) * np.outer(gradient, gradient)
    assert sizes[lab.counted].max() > 1 and sizes[~lab.counted].max() > 1
    assert lab.gradient_and_information(point)[1] == pytest.approx(expected, abs=1e-5)


def test_a_bounded_step_is_that_of_bounded_least_squares():
    rng = np.random.default_rng(0)
    design, target = rng.normal(size=(30, 12)), rng.normal(size=30)
    bounds = Bounds.by_direction(np.tile([1, 0, -1], 4))
    expected = lsq_linear(design, target, bounds, method="bvls")
    assert expected.active_mask.any()
    assert bounds.step(np.zeros(12), design.T @ target, design.T @ design) == pytest.approx(expected.x)


def test_the_gradient_matches_finite_differences():
    likelihood, point = simulated(80, counted_share=0.5), TRUTH + 0.3
    assert likelihood.gradient_and_information(point)[0] == pytest.approx(
        approx_fprime(point, likelihood.value), abs=1e-4
    )


def likeliest(likelihood):
    return fit_shrunk(likelihood, np.zeros(8), [Component(np.eye(8), 5)], Job())


def is_within_errors(fitted):
    """All six together, so that luck fails it once in 10,000 data sets."""
    miss = fitted.estimate - TRUTH
    return miss @ np.linalg.solve(fitted.covariance, miss) < chi2.ppf(0.9999, len(LEARNED))


@pytest.mark.parametrize("counted_share", [1, 0])
def test_known_parameters_are_recovered_within_their_errors(counted_share):
    fitted = likeliest(simulated(30_000, counted_share))
    assert np.sqrt(np.diag(fitted.covariance))[LEARNED].max() < 0.25
    assert is_within_errors(fitted)


def test_the_profile_of_theta_holds_the_truth_and_not_what_is_far_from_it():
    likelihood = simulated(12_000)
    fitted = likeliest(likelihood)
    values = np.array([fitted.estimate[-1], TRUTH[-1], logit(0.5), logit(0.97)])
    best, *others = fitted.profile_of_last(likelihood, values, Job())
    allowed = 2 * (best - np.array(others)) < chi2.ppf(0.9999, 1)
    assert allowed.tolist() == [True, False, False]


def logistic_em(likelihood, steps):
    classifiers = Logistic(likelihood.embryos[:, 1:]), Logistic(likelihood.cycles[:, 1:])
    return list(islice(em_steps(likelihood.transfers, *classifiers, np.random.default_rng(0)), steps))


def test_logistic_em_never_lowers_its_objective():
    objectives = [step.objective for step in logistic_em(simulated(400, counted_share=0.6), 100)]
    assert np.diff(objectives).min() > -1e-9
    assert objectives[-1] > objectives[0] + 20


def test_em_recovers_theta_and_the_slopes():
    """How near the truth they are is up to the sample. EM answers for reaching what is likeliest in it."""
    likelihood = simulated(12_000)
    best = likeliest(likelihood)
    last = logistic_em(likelihood, 400)[-1]
    assert is_within_errors(best)
    assert last.theta == pytest.approx(expit(best.estimate[-1]), abs=0.02)
    assert last.viability.learner().coefficients == pytest.approx(best.estimate[1:3], abs=0.1)


def test_the_logistic_classifier_is_scikit_learns_default():
    rng = np.random.default_rng(0)
    design, weights = rng.normal(3, 2, (200, 4)), rng.random(200) ** 2
    standard = (design - design.mean(axis=0)) / design.std(axis=0)
    reference = LogisticRegression(tol=1e-10).fit(
        np.vstack([standard] * 2), [1] * 200 + [0] * 200, np.append(weights, 1 - weights)
    )
    assert Logistic(design).fit(weights).learner().probability(design) == pytest.approx(
        reference.predict_proba(standard)[:, 1], abs=1e-4
    )
