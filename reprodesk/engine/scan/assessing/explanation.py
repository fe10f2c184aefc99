"""Why a scan has its chance: SHAP values in probability, from one baseline that all the models share."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

import numpy as np
import pandas as pd
from scipy.special import expit

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.errors import Refusal
from reprodesk.engine.core.fields import is_missing
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.learners.attribution import correlated_transform, in_probability, tilted, tree_shares
from reprodesk.engine.learners.imputation import DRAWS
from reprodesk.engine.learners.trees import Trees
from reprodesk.engine.reports.waterfall import Contribution, Explanation
from reprodesk.engine.scan.assessing.assessment import Assessment
from reprodesk.engine.scan.data.fields import DERIVED, FIELDS, LAG_BY_CERTAINTY, LENGTHS, SAC_BY_HEART, column, shown
from reprodesk.engine.scan.model.descent import SPANS
from reprodesk.engine.scan.model.fit import NAMES, REGRESSION, TREES, Fit, mean_by_scan
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.model.variables import Layout, recorded

INDEPENDENT, CORRELATED = "Regression, independent", "Regression, correlated"  # as written
VIEWS = NAMES | {INDEPENDENT: tr("Regression, independent"), CORRELATED: tr("Regression, correlated")}
OFFSET = "offset"  # what is left where a model's own average cannot be brought to the baseline
_ULTRASOUND, _WOMAN, _OTHER = _GROUPS = (tr("Ultrasound"), tr("Symptoms and history"), tr("Other"))
_RESTATES = {"lag_msd": "msd", "ga_msd": "msd", "ga_crl": "crl", "slow_heart": "fetal_heart"}
_RESTATES |= {"rescanned": "growth_lag", LAG_BY_CERTAINTY: "date_certainty"}
_OF_THE_SCAN = {"ga_lmp", "fetal_heart", "amnion", *LENGTHS, *DERIVED}


@dataclass(frozen=True, eq=False)
class Reasons:
    """Why one scan has its chance, overall and by each learner."""

    answer: Explanation
    by_learner: dict[str, Explanation]
    paths: dict[str, pd.Series]  # by view, as the paper draws them: sac × heartbeat is a variable of its own

    @property
    def advice(self) -> str:
        together = {each.feature for each in self.answer.contributions} & {"msd", "crl", "ga_lmp"}
        return tr("Sac, embryo and dates move together: read their bars as one.") if len(together) > 1 else ""


def views_of(fit: Fit) -> list[str]:
    views = [INDEPENDENT, CORRELATED] if fit.regression else []
    return [*views, TREES] if fit.trees else views


def shares(fit: Fit, scans: pd.DataFrame, view: str, job: Job, draws: int = DRAWS) -> pd.DataFrame:
    """A row a scan and a column a variable; with the baseline, each row adds up to that learner's chance.

    The view REGRESSION is INDEPENDENT with sac × heartbeat shared out between its two parts.
    """
    name = TREES if view == TREES else REGRESSION
    layout = fit.layout
    learner = fit.learners[name]
    background = layout.design(fit.typical.rows)
    source, design = fit.designs(name, layout.measured(scans), draws)
    starts = learner.output(background)
    weights = tilted(fit.typical.weights, expit(starts), fit.typical.prevalence)
    if isinstance(learner, Trees):
        odds = tree_shares(learner, design, background, job)
    elif view == CORRELATED:
        odds = (design[:, None] - background) @ _correlated(fit).T
    else:
        odds = _linear_shares(layout, learner.coefficients, design, background, product_apart=view == INDEPENDENT)
    descents = fit.descents(scans)[source]
    for length, descent in zip(SPANS, descents.T, strict=True):
        if descent.any():
            odds[:, :, layout.owners.index(length)] += descent[:, None]
    by_reference = in_probability(odds, starts, (learner.output(design) + descents.sum(axis=1))[:, None])
    values = layout.by_variable(np.einsum("rbc,b->rc", by_reference, weights))
    found = pd.DataFrame(np.column_stack([mean_by_scan(each, source) for each in values.T]), scans.index, layout.names)
    if fit.regression and view != TREES:
        weighed = layout.by_variable(fit.regression.used.astype(float)) > 0
        found = found.loc[:, weighed | found.any()]
    if view in (REGRESSION, TREES):
        found = found.drop(columns=SAC_BY_HEART, errors="ignore")
    if abs(offset := weights @ expit(starts) - fit.typical.prevalence) > 1e-10:
        found[OFFSET] = offset
    return found


def _linear_shares(layout: Layout, slopes: Floats, design: Floats, background: Floats, product_apart: bool) -> Floats:
    """In log-odds: by row, background row and column."""
    steps = design[:, None] - background
    place = layout.owners.index
    slopes = np.broadcast_to(slopes, steps.shape).copy()
    if SAC_BY_HEART in layout.derived and not product_apart:
        for one, other in permutations((place("msd"), place("fetal_heart"))):  # the exact Shapley values of a product
            slopes[:, :, one] += slopes[:, :, -1] * (design[:, [other]] + background[:, other]) / 2
        slopes[:, :, -1] = 0
    odds = steps * slopes
    if "lag_msd" in layout.derived:
        # A sac grows 1 mm a day. That much is credited to the dates, so that the sac answers for its size at its dates.
        growth = slopes[:, :, place("msd")] * steps[:, :, place("ga_lmp")]
        odds[:, :, place("msd")] -= growth
        odds[:, :, place("ga_lmp")] += growth
    return odds


def by_measurement(found: pd.DataFrame) -> pd.DataFrame:
    """A length's share together with those of what restates it: apart, each can have the wrong sign."""
    owners = {name: owner for name, owner in _RESTATES.items() if owner in found}
    return found.T.groupby(lambda name: owners.get(name, name), sort=False).sum().T


@lru_cache(maxsize=4)
def _correlated(fit: Fit) -> Floats:
    assert fit.regression
    used = np.flatnonzero(fit.regression.used)
    transform = np.zeros_like(fit.typical.covariance)
    block = np.ix_(used, used)
    transform[block] = correlated_transform(fit.regression.linear.coefficients[used], fit.typical.covariance[block])
    return transform


def values_of(model: Model, scans: pd.DataFrame) -> pd.DataFrame:
    """Each variable as it was recorded or derived."""
    layout = model.fit.layout
    design = layout.design(layout.as_recorded(scans))
    values = {each.name: recorded(scans, each.name) for each in layout.variables}
    values |= {name: pd.Series(design[:, layout.owners.index(name)], scans.index) for name in layout.derived}
    if "ga_crl" in values:
        values["ga_crl"] = values["ga_crl"].where(column(scans, "crl") > 0)
    return pd.DataFrame(values | {"heart_rate": column(scans, "heart_rate")})


def explanations(model: Model, scans: pd.DataFrame, job: Job) -> list[Explanation]:
    """Of the chance that each scan is given."""
    by_learner = {name: shares(model.fit, scans, name, job) for name in model.fit.shares}
    return _explanations(model, scans, _blended(model.fit, by_learner), tr("This scan"))


def reasons(assessment: Assessment, row: int, job: Job) -> Reasons:
    model = assessment.model
    scan = assessment.cohort.scans.loc[[row]]
    if model is None or not assessment.has_figure(row):
        raise Refusal(assessment.table.at[row, "note"])
    fit = model.fit
    found = {view: shares(fit, scan, view, job) for view in dict.fromkeys([*fit.learners, *views_of(fit)])}
    return Reasons(
        _explanations(model, scan, _blended(fit, found), tr("This scan"))[0],
        {name: _explanations(model, scan, found[name], NAMES[name])[0] for name in fit.learners},
        {view: by_measurement(found[view]).iloc[0] for view in views_of(fit)},
    )


def _blended(fit: Fit, by_learner: dict[str, pd.DataFrame]) -> pd.DataFrame:
    first, *rest = (by_learner[name] * share for name, share in fit.shares.items())
    return first.add(rest[0], fill_value=0) if rest else first


def _explanations(model: Model, scans: pd.DataFrame, found: pd.DataFrame, end: str) -> list[Explanation]:
    base = model.fit.typical.prevalence
    made = []
    rows = by_measurement(found).to_dict("records")
    for values, row in zip(values_of(model, scans).to_dict("records"), rows, strict=True):
        parts = [_contribution(model, name, values, share) for name, share in row.items()]
        parts.sort(key=lambda each: (_GROUPS.index(each.group), -abs(each.shap)))
        made.append(Explanation(tr("All scans"), base, end, base + sum(row.values()), parts))
    return made


def _group_of(name: str) -> str:
    if name in _OF_THE_SCAN:
        return _ULTRASOUND
    return _WOMAN if name in FIELDS else _OTHER


def _contribution(model: Model, name: str, values: dict[str, float | str], share: float) -> Contribution:
    if name not in model.fields:
        return Contribution(name, tr("Its own average"), None, tr("against the baseline"), _OTHER, share)
    field = model.fields[name]
    value = values[name]
    group = _group_of(name)
    text = tr("blank, inferred") if is_missing(value) else shown(field, value)
    words = next((each.words for each in model.fit.layout.variables if each.name == name), ())
    if words and not is_missing(value) and value not in words:
        text = tr("not learned, inferred")
    elif name == "msd" and not is_missing(values.get("lag_msd")):
        text = tr("{size} at {gestation}", size=text, gestation=shown(FIELDS["ga_lmp"], values["ga_lmp"]))
    elif name == "fetal_heart" and "slow_heart" in values and float(values["heart_rate"]) > 0:
        text = shown(FIELDS["heart_rate"], values["heart_rate"])
    elif name == "growth_lag" and value == 0:
        text = tr("none##growth lost") if values.get("rescanned") else tr("does not apply")
    return Contribution(name, field.label, None if is_missing(value) else value, text, group, share)
