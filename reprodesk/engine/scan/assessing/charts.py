"""One scan's growth chart and decision paths."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.scan.assessing.explanation import CORRELATED, INDEPENDENT, values_of
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import column, shown
from reprodesk.engine.scan.data.growth import EXPECTED_FROM, EXPECTED_TO, expected_length
from reprodesk.engine.scan.model.fit import TREES
from reprodesk.engine.scan.model.trained import Model

GESTATION = tr("Gestation by dates (days)")
_MOST_STEPS = 10
_LEGEND = {INDEPENDENT: tr("Independent"), CORRELATED: tr("Correlated"), TREES: tr("Trees")}


def growth_chart(cohort: Cohort, row: int) -> Plot | None:
    """The scan in `row` and its pregnancy's earlier ones, if any of them is dated and measured."""
    scans = cohort.scans[(cohort.pregnancies == cohort.pregnancies[row]) & (cohort.scans.index <= row)]
    gestation = column(scans, "ga_lmp")
    days = np.arange(EXPECTED_FROM, EXPECTED_TO + 1.0)
    drawn = []
    measured = False
    for style, (name, label) in enumerate((("msd", tr("Sac")), ("crl", tr("Embryo")))):
        lengths = column(scans, name)
        known = lengths.notna() & gestation.notna()
        measured |= known.any()
        drawn.append(series("points", gestation[known], lengths[known], label, style))
        drawn.append(series("line", days, expected_length(name, days), tr("expected##size"), style))
    if not measured:
        return None
    top = 1.06 * max(value for each in drawn for value in each.y)
    if pd.notna(today := gestation[row]):
        drawn.insert(0, series("line", [today, today], [-1.5, top], style=REFERENCE))
    note = tr(
        "The upright line is this scan; 0 mm is not seen. Expected sizes are averages of IVF "
        "pregnancies, not limits of normal, and the embryo's is low at 6 weeks."
    )
    return Plot(tr("Growth"), Axis(GESTATION), Axis(tr("Length (mm)"), least=-1.5, most=top), drawn, note)


def decision_paths(model: Model, scan: pd.DataFrame, paths: Mapping[str, pd.Series], title: str) -> Plot:
    """From the baseline down to each model's chance, the weightiest variable last."""
    steps = pd.DataFrame(paths).fillna(0)
    values = values_of(model, scan).iloc[0]
    weight = steps.abs().max(axis=1)
    named = weight[weight.index.isin(model.fields)].sort_values(kind="stable").index[-_MOST_STEPS:]
    labels = [
        shortened(model.fields[n].label, 22) + ": " + shortened(shown(model.fields[n], values[n]), 16) for n in named
    ]
    others = steps.drop(named)
    steps = steps.loc[named]
    if len(others):
        labels = [tr("Other factors"), *labels]
        steps = pd.concat([others.sum().to_frame().T, steps])
    base = model.fit.typical.prevalence
    rows = np.arange(len(steps) + 1)
    drawn = [series("line", [base, base], [0, len(steps)], style=REFERENCE)]
    for style, view in enumerate(steps):
        drawn.append(series("line", base + np.append(0, steps[view].cumsum()), rows, _LEGEND[view], style))
    note = tr(
        "Read downwards from the baseline; only the end of a path is a chance. For the regression, "
        "independent credits what it weighs itself, and correlated shares the credit among variables "
        "that move together."
    )
    return Plot(title, Axis(tr("Running total"), True), Axis(names=[tr("All scans"), *labels]), drawn, note)
