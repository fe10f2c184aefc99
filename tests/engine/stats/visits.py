"""Simulated rows for the statistics that count patients."""

import numpy as np
from scipy.special import expit


def visits(patients=40, seed=0):
    """Outcomes, chances with ties, and patients. Each has one to four rows, which may differ in their outcome."""
    rng = np.random.default_rng(seed)
    groups = np.repeat(np.arange(patients), 1 + np.arange(patients) % 4)
    odds = rng.normal(size=patients)[groups] + rng.normal(0, 0.5, len(groups))
    positive = rng.random(len(groups)) < expit(0.7 * odds - 0.8 + rng.normal(0, 1.5, patients)[groups])
    return positive, expit(odds.round(1)), groups


def sandwich(positive, design, groups, offset=0.0):
    """A logistic regression by Newton's method, and Liang and Zeger's covariance with no correction."""
    estimates = np.zeros(design.shape[1])
    for _ in range(50):
        chance = expit(design @ estimates + offset)
        bread = np.linalg.inv(design.T * (chance * (1 - chance)) @ design)
        estimates += bread @ design.T @ (positive - chance)
    scores = np.array([(positive - chance)[groups == each] @ design[groups == each] for each in set(groups)])
    return estimates, bread @ scores.T @ scores @ bread
