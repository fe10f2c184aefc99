"""The plots and tables by which any model of a yes or no is judged and explained."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.stats import gaussian_kde, rankdata

from reprodesk.engine.core.arrays import Flags, Floats, Ints
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import natural_key, shortened
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.stats.calibration import calibration_bins
from reprodesk.engine.stats.discrimination import roc_band

AUC = tr("The chance that a success was scored above a failure: 0.5 is a coin toss, and 1 is perfect.")
BRIER = tr("The mean squared gap between the chance and what happened. Lower is better.")
SLOPE = tr("1 is right. Below 1, the chances are more extreme than they should be.")
INTERCEPT = tr("0 is right. Above 0 the chances are too low overall, and below 0 too high.")
_MOST_FEATURES, _MOST_FOR_DENSITY = 12, 3000


def roc_plot(positive: Flags, scores: Mapping[str, Floats], groups: Ints, successes: str, failures: str) -> Plot:
    """The first score gets its band."""
    rates = np.linspace(0, 1, 101)
    drawn = [series("line", [0, 1], [0, 1], style=REFERENCE)]
    for style, (name, score) in enumerate(scores.items()):
        curve, low, high = (np.append(0, each) for each in roc_band(positive, score, groups, rates, banded=not style))
        band = {} if style else {"low": low, "high": high}
        drawn.append(series("line", np.append(0, rates), curve, name, style, **band))
    axes = (Axis(tr("{what} above a cut-off", what=what), True, least=0, most=1) for what in (failures, successes))
    note = tr("The further above the diagonal, the better the outcomes are told apart. The band is the 95% interval.")
    return Plot(tr("ROC curve"), next(axes), next(axes), drawn, note)


def calibration_plot(positive: Flags, chances: Mapping[str, Floats], groups: Ints, outcome: str) -> Plot:
    drawn = []
    for style, (name, chance) in enumerate(chances.items()):
        bins = calibration_bins(positive, chance, groups)
        seen, low, high = zip(*(estimate for _, estimate in bins), strict=True)
        drawn.append(
            series("points", [mean for mean, _ in bins], seen, name * (len(chances) > 1), style, low=low, high=high)
        )
    most = min(1, 0.05 + max(value for each in drawn for value in each.x + each.high))
    labels = tr("Predicted {outcome}", outcome=outcome), tr("Observed {outcome}", outcome=outcome)
    axes = (Axis(label, True, least=0, most=most) for label in labels)
    note = tr("Groups with similar chances, with 95% intervals. On the diagonal, the chances mean what they say.")
    return Plot(
        tr("Calibration"), next(axes), next(axes), [series("line", [0, 1], [0, 1], style=REFERENCE), *drawn], note
    )


def density_plot(title: str, label: str, scores: Mapping[str, Floats]) -> Plot:
    usable = {name: each for name, each in scores.items() if len(each) >= 5}
    everything = np.concatenate([*usable.values(), [0.5] * (not usable)])
    grid = np.linspace(max(0, everything.min() - 0.05), min(1, everything.max() + 0.05), 80)
    drawn = []
    for style, (name, values) in enumerate(usable.items()):
        sample = np.quantile(values, np.linspace(0, 1, min(len(values), _MOST_FOR_DENSITY)))
        # A little spread, so that a grade whose embryos all score alike still has a curve.
        sample = sample + np.random.default_rng(0).normal(0, (grid[-1] - grid[0]) / 60, len(sample))
        drawn.append(series("line", grid, gaussian_kde(sample)(grid), f"{name} ({number(len(values), ',')})", style))
    return Plot(title, Axis(label, True), Axis(tr("Density"), least=0), drawn)


def shap_plots(
    shap: pd.DataFrame, values: pd.DataFrame, fields: Mapping[str, Field], dependences: int = 4
) -> list[Plot]:
    """Importance, a beeswarm and dependence plots. Both frames have a column a feature; SHAP is in probability."""
    weight = shap.abs().mean().sort_values(ascending=False, kind="stable").head(_MOST_FEATURES)
    if weight.empty:
        return []
    rows, rng = np.arange(len(weight)), np.random.default_rng(0)
    names = Axis(names=[shortened(fields[name].label, 26) for name in weight.index])
    effect = tr("Effect on the chance (points)")
    positions = {name: _positions(values[name], fields[name]) for name in weight.index}
    swarm = [
        series("points", 100 * shap[name], row + rng.uniform(-0.3, 0.3, len(shap)), shade=_shades(positions[name][0]))
        for row, name in enumerate(weight.index)
    ]
    bars = series("bars", 100 * weight, rows, labels=[number(100 * each, ".1f") for each in weight])
    legend = tr(
        "A dot a case. Blue is a low value or the first category, orange a high one or the last; grey is a gap."
    )
    plots = [
        Plot(
            tr("Importance"),
            Axis(tr("Mean size of the effect on the chance (points)")),
            names,
            [bars],
            tr("How far each factor moves the chance, up or down."),
        ),
        Plot(
            tr("Beeswarm"),
            Axis(effect),
            names,
            [series("line", [0, 0], [-1, len(rows)], style=REFERENCE), *swarm],
            legend,
        ),
    ]
    for name in weight.index[:dependences]:
        place, words = positions[name]
        known = ~np.isnan(place)
        jitter = rng.uniform(-0.2, 0.2, known.sum()) * bool(words)
        dots = series("points", place[known] + jitter, 100 * shap[name][known])
        plots.append(Plot(fields[name].label, Axis(fields[name].heading, names=words), Axis(effect), [dots]))
    return plots


def _positions(values: pd.Series, field: Field) -> tuple[Floats, list[str]]:
    if values.dtype.kind == "f":
        return values.to_numpy(), []
    words = sorted(values.value_counts().index[:8], key=field.choices.index if field.choices else natural_key)
    places = values.astype(object).map({word: i for i, word in enumerate(words)}).to_numpy(float)
    return places, [shortened(field.cell_text(word), 12) for word in words]


def _shades(positions: Floats) -> Floats:
    ranks = rankdata(positions, nan_policy="omit")
    known = ranks[~np.isnan(ranks)]
    return (ranks - known.min()) / (np.ptp(known) or 1) if len(known) else ranks
