"""How well each stage of a forecast holds for patients that it did not learn from."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.yields.expecting import Distribution, Expectation, expectations
from reprodesk.engine.embryo.model.yields.fitting import fit_yields
from reprodesk.engine.embryo.model.yields.retrievals import (
    CLEARED,
    EUPLOID,
    RESULTS,
    STAGES,
    USABLE,
    Retrievals,
    teaching_retrievals,
)
from reprodesk.engine.embryo.model.yields.stages import Yields
from reprodesk.engine.embryo.outlook.forecast_support import NOTHING, STAGE_NAMES, withheld_from
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.reports.standard_plots import calibration_plot
from reprodesk.engine.stats.intervals import clustered_mean, clustered_share
from reprodesk.engine.stats.splits import folds_by_group

TITLE = tr("Forecasts")
_FOLDS = 5
_GROUPS = 5
_LEAST_CHECKED = 25
_ENOUGH_HELD = 0.87
_COLUMNS = ["figure", "patient", "seen", "expected", "low", "high"]


def yields_section(record: Record, seed: int, job: Job) -> list[Section]:
    """Empty if the lab records no stage often enough to check it."""
    held = held_out_yields(teaching_retrievals(record), seed, job)
    by_figure = {name: rows for name, rows in held.groupby("figure") if len(rows) >= _LEAST_CHECKED}
    stages = {name: by_figure[name] for name in STAGES if name in by_figure}
    if not stages:
        return []
    plots = [_stage_plot(name, rows) for name, rows in stages.items()]
    listings = [_stages_listing(stages)]
    if NOTHING in by_figure:
        rows = by_figure[NOTHING]
        chances = {NOTHING: rows["expected"].to_numpy()}
        seen = rows["seen"].to_numpy() == 1
        patients = rows["patient"].to_numpy()
        plots.append(calibration_plot(seen, chances, patients, tr("nothing to transfer")))
        listings.append(_nothing_listing(rows))
    return [Section(TITLE, _sentence(stages), plots, listings)]


def held_out_yields(retrievals: Retrievals, seed: int, job: Job) -> pd.DataFrame:
    """A row for each figure that was given for a retrieval, and whose result is known."""
    patients = pd.factorize(retrievals.patient)[0]
    folds = folds_by_group(patients, np.zeros(len(patients)), _FOLDS, np.random.default_rng(seed))
    parts = []
    for fold in range(_FOLDS):
        job.report(tr("Checking the forecasts"), fold / _FOLDS)
        parts += _tested(fit_yields(retrievals.take(folds != fold)), retrievals.take(folds == fold))
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=_COLUMNS)


def _tested(yields: Yields, women: Retrievals) -> list[pd.DataFrame]:
    figures = {name: np.full((len(women), 3), np.nan) for name in (*STAGES, NOTHING)}
    for batch in expectations(yields, women, women.history()):
        for name in batch.stages.keys() & figures.keys():
            stage = _given_an_embryo(batch) if name == EUPLOID else batch.stages[name]
            figures[name][batch.rows] = np.column_stack([stage.mean, *stage.shortest_range()])
        if USABLE in batch.stages:
            figures[NOTHING][batch.rows, 0] = batch.nothing(batch.tested)
    seen = _seen(women, tests=CLEARED in yields.shares)
    withheld = withheld_from(yields, women)
    parts = []
    for name, found in figures.items():
        rows = np.array([name not in each for each in withheld], bool) & ~np.isnan(seen[name])
        if rows.any():
            values = [name, women.patient[rows], seen[name][rows], *found[rows].T]
            parts.append(pd.DataFrame(dict(zip(_COLUMNS, values, strict=True))))
    return parts


def _seen(women: Retrievals, tests: bool) -> dict[str, Floats]:
    counts = women.counts
    left = counts[USABLE]
    if tests:
        left = left - np.where(counts[RESULTS] == 0, 0, counts[RESULTS] - counts[CLEARED])
    all_tested = np.where(counts[RESULTS] == counts[USABLE], counts[EUPLOID], np.nan)
    return counts | {EUPLOID: all_tested, NOTHING: np.where(np.isnan(left), np.nan, left <= 0)}


def _given_an_embryo(batch: Expectation) -> Distribution:
    """Of the euploid embryos, since only a retrieval that had a usable one can have been tested."""
    euploid = batch.stages[EUPLOID]
    none_usable = batch.nothing(tested=0)
    chances = euploid.overall
    chances[:, 0] -= none_usable
    return Distribution((chances / (1 - none_usable[:, None]))[:, None], np.ones(1), euploid.doubt)


def _in_range(rows: pd.DataFrame) -> Floats:
    return rows["seen"].between(rows["low"], rows["high"]).to_numpy(float)


def _sentence(stages: dict[str, pd.DataFrame]) -> str:
    sentences = [tr("Each retrieval was forecast from other patients' retrievals, and from her own earlier ones.")]
    for name, rows in stages.items():
        held = clustered_share(_in_range(rows), rows["patient"].to_numpy())
        words = tr("{stage}: the 90% range held {share:.0%}.", stage=STAGE_NAMES[name], share=held.value)
        sentences.append(words)
        if held.high < _ENOUGH_HELD:
            sentences.append(tr("That is too few, so take that range as too narrow."))
    return joined(" ", sentences)


def _stages_listing(stages: dict[str, pd.DataFrame]) -> Listing:
    measures = [
        Measure(tr("Stage##of a forecast")),
        Measure(tr("Retrievals"), ","),
        Measure(tr("Expected"), ".1f"),
        *with_interval(tr("Observed"), ".1f"),
        *with_interval(tr("Within the range"), ".0%", tr("Counts are whole, so a 90% range may hold a little more.")),
        Measure(tr("Width of the range"), ".1f"),
    ]
    lines: list[list[Value]] = []
    for name, rows in stages.items():
        patients = rows["patient"].to_numpy()
        seen = clustered_mean(rows["seen"].to_numpy(), patients)
        held = clustered_share(_in_range(rows), patients)
        width = float((rows["high"] - rows["low"]).mean())
        lines.append([STAGE_NAMES[name], len(rows), float(rows["expected"].mean()), *seen, *held, width])
    note = tr("Euploid embryos are checked in the retrievals whose usable embryos were all tested.")
    return Listing(tr("Each stage, in held-out patients"), measures, lines, note if EUPLOID in stages else "")


def _nothing_listing(rows: pd.DataFrame) -> Listing:
    measures = [Measure(tr("Retrievals"), ","), Measure(tr("Expected"), ".1%"), *with_interval(tr("Observed"), ".1%")]
    seen = clustered_share(rows["seen"].to_numpy(), rows["patient"].to_numpy())
    return Listing(tr("Nothing to transfer"), measures, [[len(rows), float(rows["expected"].mean()), *seen]])


def _stage_plot(name: str, rows: pd.DataFrame) -> Plot:
    groups = [group for _, group in rows.groupby(pd.qcut(rows["expected"].rank(method="first"), _GROUPS, labels=False))]
    expected = [group["expected"].mean() for group in groups]
    estimates = [clustered_mean(group["seen"].to_numpy(), group["patient"].to_numpy()) for group in groups]
    seen, low, high = zip(*estimates, strict=True)
    most = 1.05 * float(np.nanmax([*expected, *seen, *high]))
    diagonal = series("line", [0, most], [0, most], style=REFERENCE)
    axes = [Axis(label, least=0, most=most) for label in (tr("Expected"), tr("Observed"))]
    note = tr("Groups with similar forecasts, with 95% intervals. On the diagonal, the forecasts mean what they say.")
    return Plot(
        STAGE_NAMES[name], axes[0], axes[1], [diagonal, series("points", expected, seen, low=low, high=high)], note
    )
