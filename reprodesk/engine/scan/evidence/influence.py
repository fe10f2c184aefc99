"""What the trained model leans on: the paper's Figs. 3 to 6."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import percent, shortened
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.reports.plots import Axis, Plot, series
from reprodesk.engine.reports.standard_plots import shap_plots
from reprodesk.engine.scan.assessing.charts import GESTATION, decision_paths
from reprodesk.engine.scan.assessing.explanation import VIEWS, by_measurement, shares, values_of, views_of
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import NO, SAC_BY_HEART, YES, column, shown
from reprodesk.engine.scan.evidence.along_gestation import windows
from reprodesk.engine.scan.model.fit import TREES, Fit
from reprodesk.engine.scan.model.trained import Model

_MOST_SCANS = 600
_MOST_BARS = 12
_MOST_LINES = 4
_MOST_PAIRS = 3
_LEAST_A_WINDOW = 20
_NO_EFFECT = 1e-9
_EFFECT = tr("Mean size of the effect (points)")
_EFFECT_ON_ODDS = tr("Mean size of the effect (log-odds)")
_SHORT = {  # for legends
    "msd": tr("Sac"),
    "crl": tr("CRL"),
    "ga_lmp": tr("Gestation"),
    "lag_msd": tr("Sac lag"),
    SAC_BY_HEART: tr("Sac × heart"),
    "slow_heart": tr("Slow heart"),
    "age": tr("Age"),
    "puqe": tr("Nausea"),
    "previous_miscarriages": tr("Miscarriages"),
    "worst_bleeding": tr("Worst bleeding"),
}


def _sample_of(training_set: Cohort) -> Cohort:
    return training_set.part(np.sort(np.random.default_rng(0).permutation(len(training_set.scans))[:_MOST_SCANS]))


def sections(model: Model, training_set: Cohort, job: Job) -> list[Section]:
    """Importance and, with trees, interactions."""
    sample = _sample_of(training_set)
    views = views_of(model.fit)
    found = {}
    for done, view in enumerate(views):
        job.report(tr("Explaining the model"), done / len(views))
        found[view] = shares(model.fit, sample.scans, view, job, draws=1).filter(list(model.fields))
    return [_importance(model, sample, found)] + (_interactions(model, sample, job) if model.fit.trees else [])


def _importance(model: Model, sample: Cohort, found: Mapping[str, pd.DataFrame]) -> Section:
    sizes = pd.DataFrame({view: 100 * each.abs().mean() for view, each in found.items()})
    spans = windows(column(sample.scans, "ga_lmp").to_numpy(), sample.patients)
    by_day = {day: rows for day, rows in spans if len(rows) >= _LEAST_A_WINDOW}
    plots = []
    values = values_of(model, sample.scans)
    # A variable keeps its line from one plot to the next.
    leaders = sizes.max(axis=1).sort_values(ascending=False, kind="stable").index[:_MOST_LINES]
    for view, each in found.items():
        bars = shap_plots(each, values, model.fields, dependences=0)[:1]
        plots += [replace(plot, title=VIEWS[view], x=Axis(_EFFECT), note="") for plot in bars]
        lines = [
            series("line", by_day, [100 * each[name].iloc[r].abs().mean() for r in by_day.values()], label, style)
            for style, name in enumerate(leaders)
            if name in each and (label := _short(model.fields[name]))
        ]
        if len(by_day) > 1:
            plots.append(Plot(tr("{view}, by gestation", view=VIEWS[view]), GESTATION, Axis(_EFFECT, least=0), lines))
    sentence = tr(
        "How far each variable moves the chance, up or down, in {count:,} of the training scans. "
        "Independent SHAP credits what the regression itself weighs; correlated SHAP shares the credit "
        "among variables that move together. Models that predict equally well can lean on different "
        "things, and none shows a cause.",
        count=len(sample.scans),
    )
    order = sizes.mean(axis=1).sort_values(ascending=False, kind="stable").index
    table = [[model.fields[name].label, *sizes.loc[name].tolist()] for name in order]
    measures = [Measure(tr("Variable")), *(Measure(VIEWS[view], ".2f") for view in found)]
    return Section(tr("Importance"), sentence, plots, [Listing(_EFFECT, measures, table)])


def _short(field: Field) -> str:
    return _SHORT.get(field.name, shortened(field.label, 14))


def examples(model: Model, sample: Cohort, job: Job) -> Section:
    """`model` has not learned from the scans of `sample`."""
    fit = model.fit
    plots = []
    chances = pd.Series(fit.chances(sample.scans)[fit.choice]).sort_values(kind="stable")
    for title, place in ((tr("A low chance"), 0.03), (tr("A reduced chance"), 0.12), (tr("A high chance"), 0.7)):
        row = chances.index[int(place * len(chances))]
        scan = sample.scans.loc[[row]]
        paths = {view: by_measurement(shares(fit, scan, view, job)).iloc[0] for view in views_of(fit)}
        plots.append(decision_paths(model, scan, paths, title + ": " + percent(chances[row])))
    sentence = tr("Three of the test scans, as the model that did not learn from them reasons. Assess shows any other.")
    return Section(tr("Decision paths"), sentence + " " + plots[0].note, [replace(plot, note="") for plot in plots])


def _interactions(model: Model, sample: Cohort, job: Job) -> list[Section]:
    job.report(tr("Looking for interactions"))
    effects = _effects(model.fit, sample, job)
    sizes = pd.Series({pair: np.abs(each).mean() for pair, each in effects.items()})
    sizes = sizes[sizes > _NO_EFFECT].sort_values(ascending=False, kind="stable")
    pairs = [(a, b) for a, b in sizes.index if a != b]
    if not pairs:
        return []
    values = values_of(model, sample.scans)
    plots = [_effects_plot(model, sizes.head(_MOST_BARS))]
    for pair in pairs[:_MOST_PAIRS]:
        along, by = sorted(pair, key=lambda name: -values[name].nunique())
        plots.append(_pair_plot(model, values, (along, by), pd.Series(effects[pair])))
    sentence = tr(
        "Pairs of variables whose joint effect in the boosted trees is not the sum of their own. Some are chance."
    )
    table: list[list[Value]] = [[_pair_name(model, pair), float(each)] for pair, each in sizes.head(20).items()]
    largest = Listing(tr("The largest"), [Measure(tr("Effect")), Measure(_EFFECT_ON_ODDS, ".3f")], table)
    return [Section(tr("Interactions"), sentence, plots, [largest])]


class Pairs:
    """The interaction of any two of the trees' variables, for the user to choose among."""

    def __init__(self, model: Model, training_set: Cohort, job: Job) -> None:
        sample = _sample_of(training_set)
        self._model = model
        self._effects = _effects(model.fit, sample, job)
        self._values = values_of(model, sample.scans)
        self.labels = {
            name: field.label
            for name, field in model.fields.items()
            if name != SAC_BY_HEART and self._values[name].nunique() > 1
        }

    def plot(self, along: str, by: str) -> Plot | None:
        """None if the trees give the two no joint effect."""
        effect = self._effects.get((along, by), self._effects.get((by, along)))
        if along == by or effect is None or np.abs(effect).max() < _NO_EFFECT:
            return None
        return _pair_plot(self._model, self._values, (along, by), pd.Series(effect))


def _effects(fit: Fit, sample: Cohort, job: Job) -> dict[tuple[str, str], Floats]:
    """In each scan, for each pair of variables. A variable paired with itself has its main effect."""
    assert fit.trees
    layout = fit.layout
    design = fit.designs(TREES, layout.measured(sample.scans), draws=1)[1]
    both = layout.by_variable(layout.by_variable(fit.trees.interactions(design, job)).swapaxes(1, 2))
    effects = {(name, name): both[:, index, index] for index, name in enumerate(layout.names)}
    return effects | {(a, b): 2 * both[:, i, j] for (i, a), (j, b) in combinations(enumerate(layout.names), 2)}


def _pair_name(model: Model, pair: tuple[str, str]) -> str:
    first, second = (model.fields[name] for name in pair)
    return first.label if first is second else joined(" × ", [_short(first), _short(second)])


def _effects_plot(model: Model, sizes: pd.Series) -> Plot:
    joint = np.array([a != b for a, b in sizes.index])
    bars = [
        series("bars", sizes[rows], np.flatnonzero(rows), legend, style, labels=[number(x, ".2f") for x in sizes[rows]])
        for style, (legend, rows) in enumerate(((tr("Main effect"), ~joint), (tr("Interaction"), joint)))
        if rows.any()
    ]
    names = [_pair_name(model, pair) for pair in sizes.index]
    return Plot(tr("Main effects and interactions"), Axis(_EFFECT_ON_ODDS), Axis(names=names), bars)


def _telling_cut(position: pd.Series, other: pd.Series, effect: pd.Series) -> float:
    """The value of `other` that best parts the dots that lie above one another."""
    slices = np.ceil(position.rank(pct=True) * 8)
    cuts = other.quantile(np.arange(1, 20) / 20, interpolation="lower").unique()
    return float(min(cuts, key=lambda cut: (effect - effect.groupby([slices, other > cut]).transform("mean")).var()))


def _pair_plot(model: Model, values: pd.DataFrame, pair: tuple[str, str], effect: pd.Series) -> Plot:
    """The first variable runs along the bottom, and the second splits the scans in two."""
    along, by = (model.fields[name] for name in pair)
    position = values[along.name]
    words = []
    if position.dtype.kind != "f":
        words = position.value_counts().index[:6].tolist()
        position = position.astype(object).map({word: index for index, word in enumerate(words)}).astype(float)
    drawn = [
        series("points", position[known], effect[known], _short(by) + ": " + side, style)
        for style, (side, rows) in enumerate(_sides(by, values[by.name], position, effect))
        if (known := rows & position.notna()).any()
    ]
    bottom = Axis(along.axis_label, names=[shortened(along.show(word), 12) for word in words], weeks=along.in_weeks)
    note = tr("A dot a scan. Below 0, the pair gives a lower chance than its two own effects would.")
    return Plot(along.label + " × " + by.label, bottom, Axis(tr("Interaction (log-odds)")), drawn, note)


def _sides(by: Field, values: pd.Series, position: pd.Series, effect: pd.Series) -> list[tuple[str, pd.Series]]:
    """The two groups of scans, each with its name."""
    if values.dtype.kind != "f":
        word = YES if (values == YES).any() else values.mode()[0]
        rest = by.show(NO) if word == YES else tr("others")
        return [(shortened(by.show(word), 16), values == word), (rest, values.notna() & (values != word))]
    cut = _telling_cut(position, values, effect)
    below, above = tr("up to {value}", value=shown(by, cut)), tr("over {value}", value=shown(by, cut))
    if by.name == "crl" and cut == 0:
        below, above = tr("no embryo"), tr("embryo")
    return [(below, values <= cut), (above, values > cut)]
