"""Performance in moving windows of gestation: the paper's Fig. 2."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats, Ints
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import weeks_and_days
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.scan.assessing.charts import GESTATION
from reprodesk.engine.scan.data.growth import LATEST_DAY
from reprodesk.engine.scan.evidence.held_out import ANSWER, LABELS, HeldOut
from reprodesk.engine.scan.evidence.scores import Performance
from reprodesk.engine.scan.model.fit import AVERAGE

WINDOW_DAYS = 20
_FIRST_DAY = 34
_STEP = 3
_LEAST_OF_EACH = 8
_PLOTTED = {  # the title, and the value that is right or is no better than chance
    "auc": ("AUC", None),
    "calibration_slope": (tr("Calibration slope"), 1),
    "calibration_in_the_large": (tr("Calibration in the large"), 0),
    "brier": (tr("Brier score"), None),
}


def windows(gestation: Floats, patients: Ints) -> Iterator[tuple[int, Ints]]:
    """A day, and each woman's scan nearest to it within the window. Days that no scan is near are skipped."""
    for day in range(_FIRST_DAY, LATEST_DAY + 1, _STEP):
        distance = pd.Series(np.abs(gestation - day))
        near = distance[distance <= WINDOW_DAYS / 2]
        if near.min() <= _STEP:
            yield day, near.groupby(patients[near.index]).idxmin().to_numpy()


def gestation_section(held: HeldOut, job: Job) -> list[Section]:
    found: dict[str, dict[int, Performance]] = {name: {} for name in held.chances if name != AVERAGE}
    table: list[list[Value]] = []
    for day, rows in windows(held.gestation, held.patients):
        job.check()
        viable = held.viable[rows]
        if min(viable.sum(), (~viable).sum()) >= _LEAST_OF_EACH:
            for name, by_day in found.items():
                by_day[day] = Performance.of(viable, held.chances[name][rows], held.patients[rows])
            own = found[ANSWER][day]
            table.append([weeks_and_days(day), len(rows), int((~viable).sum()), *own.auc, *own.calibration_slope])
    if len(table) < 2:
        return []
    sentence = tr(
        "Each point takes the held-out scans within {days} days of it, and of each woman only the "
        "nearest. Bands are 95% intervals for this model. Windows with fewer than {least} of "
        "either outcome are left out.",
        days=WINDOW_DAYS // 2,
        least=_LEAST_OF_EACH,
    )
    measures = [Measure(tr("Weeks by dates")), Measure(tr("Women"), ","), Measure(tr("Miscarried"), ",")]
    measures += [*with_interval("AUC", ".3f"), *with_interval(tr("Slope"), ".2f")]
    plots = [_plot(found, measure) for measure in _PLOTTED]
    return [
        Section(tr("By gestation"), sentence, plots, [Listing(tr("This model, window by window"), measures, table)])
    ]


def _plot(found: dict[str, dict[int, Performance]], measure: str) -> Plot:
    title, right = _PLOTTED[measure]
    days = list(found[ANSWER])
    drawn = [] if right is None else [series("line", [days[0], days[-1]], [right, right], style=REFERENCE)]
    for style, (name, by_day) in enumerate(found.items()):
        values, low, high = zip(*(getattr(each, measure) for each in by_day.values()), strict=True)
        drawn.append(series("line", days, values, LABELS[name], style, **({} if style else {"low": low, "high": high})))
    return Plot(title, GESTATION, Axis(title), drawn)
