"""What the trained model leans on: the paper's Figs. 3 to 6."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from reprodesk.engine.core.fields import Field
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import percent, shortened
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.reports.plots import Axis, Plot, series
from reprodesk.engine.reports.standard_plots import shap_plots
from reprodesk.engine.scan.assessing.charts import GESTATION, decision_paths
from reprodesk.engine.scan.assessing.explanation import VIEWS, by_measurement, shares, values_of, views_of
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import NO, YES, column, shown
from reprodesk.engine.scan.evidence.along_gestation import windows
from reprodesk.engine.scan.model.fit import TREES
from reprodesk.engine.scan.model.trained import Model

_MOST_SCANS, _MOST_BARS, _MOST_LINES, _MOST_PAIRS, _LEAST_A_WINDOW = 600, 12, 4, 3, 20
_EFFECT = tr("Mean size of the effect (points)")
_SHORT = {  # for legends
    "msd": tr("Sac"),
    "crl": tr("CRL"),
    "ga_lmp": tr("Gestation"),
    "lag_msd": tr("Sac lag"),
    "msd_x_fetal_heart": tr("Sac × heart"),
    "age": tr("Age"),
    "puqe": tr("Nausea"),
    "previous_miscarriages": tr("Miscarriages"),
    "worst_bleeding": tr("Worst bleeding"),
}


def sections(model: Model, taught: Cohort, job: Job) -> list[Section]:
    rows = np.sort(np.random.default_rng(0).permutation(len(taught.scans))[:_MOST_SCANS])
    sample, views, found = taught.part(rows), views_of(model.fit), {}
    for done, view in enumerate(views):
        job.report(tr("Explaining the model"), done / len(views))
        found[VIEWS[view]] = shares(model.fit, sample.scans, view, job, draws=1).filter(list(model.fields))
    made = [_importance(model, sample, found), _examples(model, sample, job)]
    return made + (_interactions(model, sample, job) if model.fit.trees else [])


def _importance(model: Model, sample: Cohort, found: Mapping[str, pd.DataFrame]) -> Section:
    sizes = pd.DataFrame({view: 100 * each.abs().mean() for view, each in found.items()})
    spans = windows(column(sample.scans, "ga_lmp").to_numpy(), sample.patients)
    by_day, plots = {day: rows for day, rows in spans if len(rows) >= _LEAST_A_WINDOW}, []
    values = values_of(model, sample.scans)
    # A variable keeps its line from one plot to the next.
    leaders = sizes.max(axis=1).sort_values(ascending=False, kind="stable").index[:_MOST_LINES]
    for view, each in found.items():
        bars = shap_plots(each, values, model.fields, dependences=0)[:1]
        plots += [replace(plot, title=view, x=Axis(_EFFECT), note="") for plot in bars]
        lines = [
            series("line", by_day, [100 * each[name].iloc[r].abs().mean() for r in by_day.values()], label, style)
            for style, name in enumerate(leaders)
            if name in each and (label := _short(model.fields[name]))
        ]
        if len(by_day) > 1:
            plots.append(Plot(tr("{view}, by gestation", view=view), Axis(GESTATION), Axis(_EFFECT, least=0), lines))
    sentence = tr(
        "How far each variable moves the chance, up or down, in {count:,} of the training scans. "
        "Independent SHAP credits what the regression itself weighs; correlated SHAP shares the credit "
        "among variables that move together. Models that predict equally well can lean on different "
        "things, and none shows a cause.",
        count=len(sample.scans),
    )
    order = sizes.mean(axis=1).sort_values(ascending=False, kind="stable").index
    table = [[model.fields[name].label, *sizes.loc[name].tolist()] for name in order]
    measures = [Measure(tr("Variable")), *(Measure(view, ".2f") for view in found)]
    return Section(tr("Importance"), sentence, plots, [Listing(_EFFECT, measures, table)])


def _short(field: Field) -> str:
    return _SHORT.get(field.name, shortened(field.label, 14))


def _examples(model: Model, sample: Cohort, job: Job) -> Section:
    fit, plots = model.fit, []
    chances = pd.Series(fit.chances(sample.scans)[fit.choice]).sort_values(kind="stable")
    for title, place in ((tr("A low chance"), 0.03), (tr("A reduced chance"), 0.12), (tr("A high chance"), 0.7)):
        row = chances.index[int(place * len(chances))]
        scan = sample.scans.loc[[row]]
        paths = {view: by_measurement(shares(fit, scan, view, job)).iloc[0] for view in views_of(fit)}
        plots.append(decision_paths(model, scan, paths, f"{title}: {percent(chances[row])}"))
    sentence = tr("Three of the training scans, as each model reasons from the same baseline. Assess shows any other.")
    return Section(tr("Decision paths"), f"{sentence} {plots[0].note}", [replace(plot, note="") for plot in plots])


def _interactions(model: Model, sample: Cohort, job: Job) -> list[Section]:
    fit, layout = model.fit, model.fit.layout
    assert fit.trees
    job.report(tr("Looking for interactions"))
    design = fit.designs(TREES, layout.measured(sample.scans), draws=1)[1]
    both = layout.by_variable(layout.by_variable(fit.trees.interactions(design, job)).swapaxes(1, 2))
    effects = {(name, name): both[:, index, index] for index, name in enumerate(layout.names)}
    effects |= {(a, b): 2 * both[:, i, j] for (i, a), (j, b) in combinations(enumerate(layout.names), 2)}
    sizes = pd.Series({pair: np.abs(each).mean() for pair, each in effects.items()})
    sizes = sizes[sizes > 1e-9].sort_values(ascending=False, kind="stable")
    pairs = [(a, b) for a, b in sizes.index if a != b]
    if not pairs:
        return []

    def name(pair: tuple[str, str]) -> str:
        return model.fields[pair[0]].label if pair[0] == pair[1] else " × ".join(_short(model.fields[n]) for n in pair)

    top, values, size = sizes.head(_MOST_BARS), values_of(model, sample.scans), tr("Mean size of the effect (log-odds)")
    joint = np.array([a != b for a, b in top.index])
    bars = [
        series("bars", top[rows], np.flatnonzero(rows), legend, style, labels=[number(x, ".2f") for x in top[rows]])
        for style, (legend, rows) in enumerate(((tr("Main effect"), ~joint), (tr("Interaction"), joint)))
        if rows.any()
    ]
    plots = [Plot(tr("Main effects and interactions"), Axis(size), Axis(names=list(map(name, top.index))), bars)]
    plots += [_pair_plot(model, values, pair, pd.Series(effects[pair])) for pair in pairs[:_MOST_PAIRS]]
    sentence = tr(
        "Pairs of variables whose joint effect in the boosted trees is not the sum of their own. Some are chance."
    )
    table: list[list[Value]] = [[name(pair), float(each)] for pair, each in sizes.head(20).items()]
    largest = Listing(tr("The largest"), [Measure(tr("Effect")), Measure(size, ".3f")], table)
    return [Section(tr("Interactions"), sentence, plots, [largest])]


def _telling_cut(position: pd.Series, other: pd.Series, effect: pd.Series) -> float:
    """The value of `other` that best parts the dots that lie above one another."""
    slices = np.ceil(position.rank(pct=True) * 8)
    cuts = other.quantile(np.arange(1, 20) / 20, interpolation="lower").unique()
    return float(min(cuts, key=lambda cut: (effect - effect.groupby([slices, other > cut]).transform("mean")).var()))


def _pair_plot(model: Model, values: pd.DataFrame, pair: tuple[str, str], effect: pd.Series) -> Plot:
    """The variable with more distinct values runs along the bottom, and the other splits the scans in two."""
    along, by = (model.fields[name] for name in sorted(pair, key=lambda name: -values[name].nunique()))
    position, other, words = values[along.name], values[by.name], []
    if position.dtype.kind != "f":
        words = position.value_counts().index[:6].tolist()
        position = position.astype(object).map({word: index for index, word in enumerate(words)}).astype(float)
    if other.dtype.kind != "f":
        word = YES if (other == YES).any() else other.mode()[0]
        rest = by.show(NO) if word == YES else tr("others")
        sides = {shortened(by.show(word), 16): other == word, rest: other.notna() & (other != word)}
    else:
        cut = _telling_cut(position, other, effect)
        names = tr("up to {value}", value=shown(by, cut)), tr("over {value}", value=shown(by, cut))
        if by.name == "crl" and cut == 0:
            names = tr("no embryo"), tr("embryo")
        sides = dict(zip(names, (other <= cut, other > cut), strict=True))
    drawn = [
        series("points", position[known], effect[known], f"{_short(by)}: {side}", style)
        for style, (side, rows) in enumerate(sides.items())
        if (known := rows & position.notna()).any()
    ]
    bottom = Axis(along.heading, names=[shortened(along.show(word), 12) for word in words])
    note = tr("A dot a scan. Below 0, the pair gives a lower chance than its two own effects would.")
    return Plot(f"{along.label} × {by.label}", bottom, Axis(tr("Interaction (log-odds)")), drawn, note)
