"""Fitting the stages that a lab records."""

from dataclasses import replace
from math import ceil

import numpy as np

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.embryo.model.yields.regression import COUNTS, SHARES, Family, Prior, Regression, fit_regression
from reprodesk.engine.embryo.model.yields.retrievals import (
    AMH,
    BLASTOCYSTS,
    CLEARED,
    EUPLOID,
    FOLLICLES,
    LEAST_RETRIEVALS,
    OOCYTES,
    RESULTS,
    USABLE,
    Retrievals,
)
from reprodesk.engine.embryo.model.yields.stages import (
    AGE,
    TESTED,
    Stage,
    Yields,
    ages_of,
    can_use,
    share_design,
    start_design,
)

LEAST_OF_A_KIND = 30  # retrievals with donated eggs, or with tested embryos
_MARKER_SETS: tuple[list[str], ...] = ([AMH, FOLLICLES], [FOLLICLES], [AMH], [])
_NEARLY_ALL = 0.97
_LEAST_FAILURES = 3
_HIGHEST_COUNT = 150

# A range runs from the fifth lowest value to the fifth highest, and a little beyond. Yields change fast at the top
# of the ages, and slowly at the bottom.
_FROM_THE_END = 5
_YEARS_BELOW, _YEARS_ABOVE = 4, 1
_MARKER_REACH = 2.0

# Each prior is a centre and a width for each column of a design.
_OF_A_COUNT = [(2.0, 3.0), (0.0, 0.3), (0.0, 0.2), (0.0, 0.2)]
_OF_A_MARKER = [(0.3, 0.3), (0.0, 0.15), (0.0, 0.15)]
_OF_A_SHARE = [(0.0, 3.0), (0.0, 0.3), (0.0, 0.2), (0.0, 0.2), (0.0, 0.4), (0.0, 0.2)]
# Euploidy falls ever faster with age (Franasiak 2014), and hardly depends on anything else that is known beforehand.
_OF_PLOIDY = [(0.0, 3.0), (-0.3, 0.2), (-0.7, 0.3), (-0.7, 0.4), (0.0, 0.2), (0.0, 0.05)]
_OF_TESTING = [(0.0, 3.0), (0.0, 1.0), (0.0, 1.0), (0.0, 1.0), (0.0, 2.0), (0.0, 0.5)]
# Until a lab's returning patients say otherwise, half of what sets a retrieval apart is taken to be the woman's own.
_PERSONAL = 0.5
_PERSONAL_WIDTH = 0.25
_PERSONAL_BOUNDS = (0.02, 0.95)


def fit_yields(retrievals: Retrievals) -> Yields:
    parents = _parents(retrievals)
    if not parents:
        return Yields("", [], {}, 0, keeps_failures=False)
    first = next(iter(parents))
    most = min(_HIGHEST_COUNT, 10 * ceil(np.nanquantile(retrievals.counts[first], 0.99) / 5) + 10)
    started = Yields(first, _starts(retrievals, first), {}, most, keeps_failures=False)
    expected = _expected_first(started, retrievals)
    has_start = ~np.isnan(expected)
    retrievals = retrievals.take(has_start)
    design = share_design(retrievals, expected[has_start])
    shares = {name: _share(retrievals, design, name, parent, first) for name, parent in parents.items() if parent}
    if USABLE not in parents:
        return replace(started, shares=shares)
    fitted = replace(started, shares=shares | _testing(retrievals, design))
    return replace(fitted, keeps_failures=_keeps_failures(fitted, retrievals, design, expected[has_start]))


def _parents(retrievals: Retrievals) -> dict[str, str]:
    """The stages that can be learned, in order, each with the stage of which it is a share. The first has none."""
    own = retrievals.take(~retrievals.donated).counts

    def enough(*stages: str) -> bool:
        known = ~np.isnan([own[stage] for stage in stages]).any(axis=0)
        return bool(known.sum() >= LEAST_RETRIEVALS and (own[stages[0]][known] > 0).sum() >= LEAST_RETRIEVALS / 2)

    # Not so in a lab that also transfers or freezes earlier.
    all_are_blastocysts = (own[USABLE] <= own[BLASTOCYSTS]).sum() >= _NEARLY_ALL * (own[USABLE] >= 0).sum()
    from_blastocysts = enough(USABLE, BLASTOCYSTS) and all_are_blastocysts
    found = {}
    if enough(OOCYTES):
        found[OOCYTES] = ""
        found |= {stage: OOCYTES for stage in (BLASTOCYSTS, USABLE) if enough(stage, OOCYTES)}
    elif enough(USABLE) and not from_blastocysts:
        found[USABLE] = ""
    elif enough(BLASTOCYSTS):
        found[BLASTOCYSTS] = ""
    if BLASTOCYSTS in found and from_blastocysts:
        found[USABLE] = BLASTOCYSTS
    return found


def _starts(retrievals: Retrievals, first: str) -> list[Stage]:
    """A fit for each set of markers, since without a marker the age tells more and the range must be wider."""
    found = []
    for markers, donated in [*((each, False) for each in _MARKER_SETS), ([], True)]:
        rows = retrievals.take(can_use(retrievals, markers, donated) & ~np.isnan(retrievals.counts[first]))
        if len(rows) >= (LEAST_OF_A_KIND if donated else LEAST_RETRIEVALS):
            design = start_design(rows, markers)
            counts = rows.counts[first]
            trials = np.ones(len(rows))
            fitted = fit_regression(COUNTS, design, counts, trials, _prior(_OF_A_COUNT + _OF_A_MARKER * len(markers)))
            personal = _personal(COUNTS, fitted, rows, design, counts, trials)
            found.append(Stage(fitted, len(rows), _ranges(rows, markers), personal, donated=donated))
    return found


def _expected_first(yields: Yields, retrievals: Retrievals) -> Floats:
    expected = np.full(len(retrievals), np.nan)
    start = yields.start_of(retrievals)
    for place, stage in enumerate(yields.starts):
        design = start_design(retrievals.take(start == place), stage.markers)
        expected[start == place] = COUNTS.mean(design @ stage.regression.coefficients)
    return expected


def _share(retrievals: Retrievals, design: Floats, name: str, parent: str, first: str) -> Stage:
    """A woman's own factor acts on the first count, and on the share of that which goes on."""
    known = _has_trials(retrievals, name, parent)
    rows = retrievals.take(known)
    trials = rows.counts[parent]
    counts = np.minimum(rows.counts[name], trials)
    fitted = fit_regression(SHARES, design[known], counts, trials, _prior(_OF_A_SHARE))
    personal = _personal(SHARES, fitted, rows, design[known], counts, trials) if parent == first else 0.0
    return Stage(fitted, len(rows), _ranges(rows, []), personal, parent)


def _testing(retrievals: Retrievals, design: Floats) -> dict[str, Stage]:
    """What testing finds, and how often the lab tests. Nothing if it has tested too few."""
    results = retrievals.counts[RESULTS]
    usable = retrievals.counts[USABLE]
    if (results > 0).sum() < LEAST_OF_A_KIND:
        return {}

    def stage(rows: Flags, counts: Floats, trials: Floats, prior: list[tuple[float, float]], parent: str) -> Stage:
        fitted = fit_regression(SHARES, design[rows], counts[rows], trials[rows], _prior(prior))
        return Stage(fitted, int(rows.sum()), _ranges(retrievals.take(rows), []), parent=parent)

    could_test = _has_trials(retrievals, RESULTS, USABLE)
    if could_test.sum() < LEAST_OF_A_KIND:
        return {}
    found = {
        name: stage(results > 0, retrievals.counts[name], results, _OF_PLOIDY, USABLE) for name in (EUPLOID, CLEARED)
    }
    was_tested = (results > usable / 2).astype(float)
    return found | {TESTED: stage(could_test, was_tested, np.ones(len(usable)), _OF_TESTING, "")}


def _has_trials(retrievals: Retrievals, name: str, parent: str) -> Flags:
    return ~np.isnan(retrievals.counts[name]) & (retrievals.counts[parent] > 0)


def _personal(
    family: Family, fitted: Regression, rows: Retrievals, design: Floats, counts: Floats, trials: Floats
) -> float:
    """From how well a retrieval's residual foretells the woman's next.

    As a regression of the later on the earlier, it is not misled where only those who did badly come back.
    """
    mean = family.mean(design @ fitted.coefficients)
    residual = family.residual(counts, trials, mean)
    excess = family.excess(mean, fitted.dispersion)
    variance = family.variance(mean, trials, fitted.dispersion)
    later, earlier = rows.pairs(most=1)
    if_all_hers = np.sqrt(excess[later] * excess[earlier]) / variance[earlier] * residual[earlier]
    weights = if_all_hers / variance[later]
    precision = _PERSONAL_WIDTH**-2
    share = (weights @ residual[later] + precision * _PERSONAL) / (weights @ if_all_hers + precision)
    return float(np.clip(share, *_PERSONAL_BOUNDS))


def _keeps_failures(yields: Yields, retrievals: Retrievals, design: Floats, expected_first: Floats) -> bool:
    """Whether retrievals came to nothing at least half as often as the spread of the other counts says they must."""
    seen = 0.0
    expected = 0.0
    name = USABLE
    while name != yields.first:
        stage = yields.shares[name]
        rows = _has_trials(retrievals, name, stage.parent)
        mean = SHARES.mean(design[rows] @ stage.regression.coefficients)
        trials = retrievals.counts[stage.parent][rows]
        seen += (retrievals.counts[name][rows] == 0).sum()
        expected += np.exp(SHARES.log_chance(np.zeros_like(trials), trials, mean, stage.regression.dispersion)).sum()
        name = stage.parent
    if yields.first != OOCYTES:  # many labs have no retrieval without an oocyte
        rows = ~np.isnan(retrievals.counts[name])
        dispersion = np.array([stage.regression.dispersion for stage in yields.starts])[yields.start_of(retrievals)]
        seen += (retrievals.counts[name] == 0).sum()
        expected += np.exp(COUNTS.log_chance(np.zeros(1), np.ones(1), expected_first, dispersion))[rows].sum()
    return bool(seen >= max(_LEAST_FAILURES, expected / 2))


def _ranges(rows: Retrievals, markers: list[str]) -> dict[str, tuple[float, float]]:
    youngest, oldest = _ends(ages_of(rows))
    found = {AGE: (float(np.floor(youngest)) - _YEARS_BELOW, float(np.floor(oldest)) + _YEARS_ABOVE)}
    for name in markers:
        low, high = _ends(rows.markers[name])
        decimals = 2 if name == AMH else 0
        found[name] = (round(low / _MARKER_REACH, decimals), float(ceil(high * _MARKER_REACH)))
    return found


def _ends(values: Floats) -> tuple[float, float]:
    in_order = np.sort(values, kind="stable")
    return float(in_order[_FROM_THE_END - 1]), float(in_order[-_FROM_THE_END])


def _prior(columns: list[tuple[float, float]]) -> Prior:
    return Prior(*np.array(columns).T)
