"""The plots and tables by which any model of a yes or no is judged and explained."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import scipy

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import natural_key, shortened
from reprodesk.engine.reports.evidence import with_count
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.stats.calibration import calibration_bins
from reprodesk.engine.stats.discrimination import roc_band

AUC = tr("The chance that a success was scored above a failure: 0.5 is a coin toss, and 1 is perfect.")
BRIER = tr("The mean squared gap between the chance and what happened. Lower is better.")
SLOPE = tr("1 is right. Below 1, the chances are more extreme than they should be.")
INTERCEPT = tr("0 is right. Above 0 the chances are too low overall, and below 0 too high.")
_EFFECT = tr("Effect on the chance (points)")
_MOST_FEATURES = 12
_MOST_FOR_DENSITY = 3000


def roc_plot(positive: Flags, scores: Mapping[str, Floats], groups: Ints, successes: str, failures: str) -> Plot:
    """The first score gets its band."""
    rates = np.linspace(0, 1, 101)
    drawn = [series("line", [0, 1], [0, 1], style=REFERENCE)]
    for style, (name, score) in enumerate(scores.items()):
        curve, low, high = (np.append(0, each) for each in roc_band(positive, score, groups, rates, banded=not style))
        band = {} if style else {"low": low, "high": high}
        drawn.append(series("line", np.append(0, rates), curve, name, style, **band))
    x, y = (Axis(tr("{what} above a cut-off", what=what), True, least=0, most=1) for what in (failures, successes))
    note = tr("The further above the diagonal, the better the outcomes are told apart. The band is the 95% interval.")
    return Plot(tr("ROC curve"), x, y, drawn, note)


def calibration_plot(positive: Flags, chances: Mapping[str, Floats], groups: Ints, outcome: str) -> Plot:
    drawn = []
    for style, (name, chance) in enumerate(chances.items()):
        bins = calibration_bins(positive, chance, groups)
        seen, low, high = zip(*(estimate for _, estimate in bins), strict=True)
        legend = name if len(chances) > 1 else ""
        drawn.append(series("points", [mean for mean, _ in bins], seen, legend, style, low=low, high=high))
    most = min(1, 0.05 + max(value for each in drawn for value in each.x + each.high))
    labels = tr("Predicted {outcome}", outcome=outcome), tr("Observed {outcome}", outcome=outcome)
    x, y = (Axis(label, True, least=0, most=most) for label in labels)
    note = tr("Groups with similar chances, with 95% intervals. On the diagonal, the chances mean what they say.")
    return Plot(tr("Calibration"), x, y, [series("line", [0, 1], [0, 1], style=REFERENCE), *drawn], note)


def density_plot(title: str, label: str, scores: Mapping[str, Floats]) -> Plot:
    usable = {name: each for name, each in scores.items() if len(each) >= 5}
    everything = np.concatenate(list(usable.values()), dtype=float) if usable else np.array([0.5])
    grid = np.linspace(max(0, everything.min() - 0.05), min(1, everything.max() + 0.05), 80)
    drawn = []
    for style, (name, values) in enumerate(usable.items()):
        sample = np.quantile(values, np.linspace(0, 1, min(len(values), _MOST_FOR_DENSITY)))
        # A little spread, so that a grade whose embryos all score alike still has a curve.
        sample = sample + np.random.default_rng(0).normal(0, (grid[-1] - grid[0]) / 60, len(sample))
        drawn.append(series("line", grid, scipy.stats.gaussian_kde(sample)(grid), with_count(name, len(values)), style))
    return Plot(title, Axis(label, True), Axis(tr("Density"), least=0), drawn)


def shap_plots(
    shap: pd.DataFrame, values: pd.DataFrame, fields: Mapping[str, Field], dependences: int = 4
) -> list[Plot]:
    """Importance, a beeswarm and dependence plots. Both frames have a column a feature; SHAP is in probability."""
    weight = shap.abs().mean().sort_values(ascending=False, kind="stable").head(_MOST_FEATURES)
    if weight.empty:
        return []
    rng = np.random.default_rng(0)
    names = Axis(names=[shortened(fields[name].label, 26) for name in weight.index])
    shades = {name: _shades(_positions(values[name], fields[name])[0]) for name in weight.index}
    plots = [_importance_plot(weight, names), _beeswarm(shap, shades, names, rng)]
    for name in weight.index[:dependences]:
        plots.append(_dependence_plot(shap[name], values[name], fields[name], rng))
    return plots


def _importance_plot(weight: pd.Series, names: Axis) -> Plot:
    bars = series("bars", 100 * weight, range(len(weight)), labels=[number(100 * each, ".1f") for each in weight])
    note = tr("How far each factor moves the chance, up or down.")
    return Plot(tr("Importance"), Axis(tr("Mean size of the effect on the chance (points)")), names, [bars], note)


def _beeswarm(shap: pd.DataFrame, shades: Mapping[str, Floats], names: Axis, rng: np.random.Generator) -> Plot:
    drawn = [series("line", [0, 0], [-1, len(shades)], style=REFERENCE)]
    for row, (name, shade) in enumerate(shades.items()):
        drawn.append(series("points", 100 * shap[name], row + rng.uniform(-0.3, 0.3, len(shap)), shade=shade))
    note = tr("A dot a case. Blue is a low value or the first category, orange a high one or the last; grey is a gap.")
    return Plot(tr("Beeswarm"), Axis(_EFFECT), names, drawn, note)


def _dependence_plot(shap: pd.Series, values: pd.Series, field: Field, rng: np.random.Generator) -> Plot:
    place, words = _positions(values, field)
    known = ~np.isnan(place)
    jitter = rng.uniform(-0.2, 0.2, known.sum()) * bool(words)
    dots = series("points", place[known] + jitter, 100 * shap[known])
    return Plot(field.label, Axis(field.heading, names=words), Axis(_EFFECT), [dots])


def _positions(values: pd.Series, field: Field) -> tuple[Floats, list[str]]:
    if values.dtype.kind == "f":
        return values.to_numpy(), []
    words = sorted(values.value_counts().index[:8], key=field.choices.index if field.choices else natural_key)
    places = values.astype(object).map({word: i for i, word in enumerate(words)}).to_numpy(float)
    return places, [shortened(field.cell_text(word), 12) for word in words]


def _shades(positions: Floats) -> Floats:
    ranks = scipy.stats.rankdata(positions, nan_policy="omit")
    known = ranks[~np.isnan(ranks)]
    return (ranks - known.min()) / (np.ptp(known) or 1) if len(known) else ranks
