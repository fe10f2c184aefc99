"""Forecasts for fresh retrievals of the simulated lab of ../shared/tools/clinic.py, and how long they take."""

import runpy
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.measuring import best_of, report, shared
from benchmarks.worlds import imported
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.model.yields.fitting import fit_yields
from reprodesk.engine.embryo.model.yields.retrievals import teaching_retrievals
from reprodesk.engine.embryo.outlook.forecast import forecast_record
from reprodesk.engine.embryo.outlook.forecast_report import forecast_table
from reprodesk.engine.embryo.outlook.forecast_woman import Earlier, Woman, forecast_woman
from reprodesk.engine.embryo.outlook.per_embryo import BIRTH

SEEDS, FRESH = 3, 3000


def main() -> None:
    simulate = runpy.run_path(str(shared("tools/clinic.py")))["simulate"]
    fresh = simulate(FRESH, 100)
    fresh_record = imported(fresh.retrievals)
    blastocysts = fresh.embryos.groupby("cycle_id")["gardner"].count().reindex(fresh.retrievals["cycle_id"])
    truth = fresh.truth_retrievals.assign(oocytes=fresh.retrievals["oocytes"], blastocysts=blastocysts.fillna(0).array)
    for size in (150, 600, 1500):
        tables = []
        for seed in range(SEEDS):
            record = imported(*simulate(size, seed)[:3])
            model = train(record, Job())
            forecasts = forecast_record(model, fresh_record, Job())
            tables.append(forecast_table(fresh_record, forecasts).join(truth.add_prefix("true_")))
        print(f"Trained on {size:,} retrievals, {SEEDS} seeds; tested on {FRESH:,} fresh ones")
        _accuracy(pd.concat(tables, ignore_index=True), of_births=any(each.goal == BIRTH for each in forecasts))

    fitting = best_of(partial(_fit, record))
    report("Fitting the stages, 1,500 retrievals", f"{fitting:.3f} s", "0.3 s", fitting < 0.3)
    larger = best_of(partial(_fit, imported(*simulate(15_000, 0)[:3])))
    report("  ten times as many", f"{larger / fitting:.1f}× the time", "12×", larger < 12 * fitting)
    whole = best_of(lambda: forecast_record(model, fresh_record, Job()), 2)
    report(f"Forecasting {FRESH:,} retrievals", f"{whole:.2f} s")
    one = best_of(lambda: forecast_woman(model, Woman(38, 1.2, earlier=(Earlier(6, 1),))), 10)
    report("One woman, with her own eggs and donated ones", f"{1000 * one:.0f} ms", "100 ms", one < 0.1)


def _fit(record: Record) -> None:
    fit_yields(teaching_retrievals(record))


def _accuracy(table: pd.DataFrame, of_births: bool) -> None:
    report("  given a forecast", f"{table['oocytes'].notna().mean():.1%}")
    for name in ("oocytes", "blastocysts"):
        given = table.dropna(subset=name)
        low, high, seen = given[f"{name}_low"], given[f"{name}_high"], given[f"true_{name}"]
        held = seen.between(low, high).mean()
        figure = f"mean {given[name].mean():.2f} against {seen.mean():.2f}; the range, {(high - low).mean():.1f} wide,"
        report(f"  {name}", f"{figure} holds {held:.1%}", "87 to 95%", 0.87 <= held <= 0.95)
    _by_fifths("nothing to transfer", table["p_nothing"], table["true_usable"] == 0)
    if of_births:
        _by_fifths("a birth from one retrieval", table["chance"], table["true_birth"])


def _by_fifths(name: str, forecast: pd.Series, truth: pd.Series) -> None:
    given = forecast.notna()
    gaps = (forecast - truth)[given].groupby(pd.qcut(forecast[given], 5)).mean()
    figure = f"{forecast.mean():.1%} against {truth[given].mean():.1%}"
    report(f"  {name}", f"{figure}; the worst fifth is {100 * np.abs(gaps).max():.1f} points off")


if __name__ == "__main__":
    main()
