"""One scan's growth charts and decision paths."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import shortened
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.scan.assessing.explanation import CORRELATED, INDEPENDENT, values_of
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.fields import FIELDS, column, shown
from reprodesk.engine.scan.data.growth import LATEST_DAY, days_behind, expected_length
from reprodesk.engine.scan.model.fit import TREES
from reprodesk.engine.scan.model.trained import Model

GESTATION = Axis(FIELDS["ga_lmp"].axis_label, weeks=True)
GROWTH_NOTE = tr(
    "The line is the average of 30,416 IVF pregnancies, and the band holds the sizes within 5 days of it. "
    "Late ovulation puts a healthy pregnancy below the band. 0 mm is not seen."
)
_NORMAL_DAYS = 5  # either side: a larger difference is the usual ground for redating an early pregnancy
_FIRST_DAY_DRAWN = 35
_MOST_STEPS = 10
_LEGEND = {INDEPENDENT: tr("Independent"), CORRELATED: tr("Correlated"), TREES: tr("Trees")}


def growth_charts(cohort: Cohort, row: int) -> list[Plot]:
    """Of the sac and of the embryo, up to the scan in `row`. There are none unless a scan is dated and measured."""
    scans = cohort.scans[(cohort.pregnancies == cohort.pregnancies[row]) & (cohort.scans.index <= row)]
    if days_behind(scans).isna().all():
        return []
    return [_growth_chart(scans, "msd", tr("Sac")), _growth_chart(scans, "crl", tr("Embryo"))]


def _growth_chart(scans: pd.DataFrame, name: str, title: str) -> Plot:
    days = np.arange(_FIRST_DAY_DRAWN, LATEST_DAY + 1.0)
    low, middle, high = (expected_length(name, days + step).clip(0) for step in (-_NORMAL_DAYS, 0, _NORMAL_DAYS))
    gestation = column(scans, "ga_lmp")
    lengths = column(scans, name)
    known = lengths.notna() & gestation.notna()
    is_last = scans.index == scans.index[-1]
    drawn = [series("line", days, middle, tr("expected##size"), REFERENCE, low=low, high=high)]
    for style, (label, rows) in enumerate(((tr("This scan"), known & is_last), (tr("Earlier"), known & ~is_last))):
        if rows.any():
            drawn.append(series("points", gestation[rows], lengths[rows], label, style))
    bottom = replace(GESTATION, most=max(LATEST_DAY, gestation.max()) + 3)  # with room for the last label
    return Plot(title, bottom, Axis(tr("Length (mm)"), least=-1.5), drawn, GROWTH_NOTE)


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
