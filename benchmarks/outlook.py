"""The chance of a baby in the simulated blastocyst lab, against the truth, and how long it takes."""

import numpy as np
import pandas as pd

from benchmarks.blastocyst_lab import lab
from benchmarks.measuring import best_of, peak_megabytes, report
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.embryo.data.courses import of_patient, places_in_course
from reprodesk.engine.embryo.model.training import train
from reprodesk.engine.embryo.model.transfer_chances import TransferChances
from reprodesk.engine.embryo.outlook.prospects import prospects
from reprodesk.engine.embryo.outlook.prospects_report import prospects_table

SEEDS, RETRIEVALS = 5, 1500
EMBRYOS = {"1 or 2 embryos": (1, 2), "3 or 4": (3, 4), "5 or more": (5, 99)}


def main() -> None:
    fresh, _, truth = lab("textbook", 1000, 1000, transfers=False)
    truth = truth.assign(patient_id=fresh.retrievals["patient_id"])
    labs = [lab("textbook", RETRIEVALS, seed)[0] for seed in range(SEEDS)]
    outlooks, turns = [], []
    for record, other in zip(labs, [*labs[1:], labs[0]], strict=True):
        model = train(record, Job())
        outlooks.append(prospects_table(prospects(model, fresh, Job())).merge(truth).dropna(subset="chance"))
        known = other.with_outcome
        expected = 1 - TransferChances.of(model, other, known).chance_of_count(0)
        turn = np.minimum(places_in_course(other)[known], 2) + 1
        turns.append(other.results.iloc[known].assign(expected=expected, turn=turn))
    table, transfers = pd.concat(outlooks), pd.concat(turns)
    for name, (least, most) in EMBRYOS.items():
        rows = table[table["usable"].between(least, most)]
        error, covered = (
            100 * (rows["chance"] - rows["birth"]),
            rows["birth"].between(rows.chance_low, rows.chance_high),
        )
        figure = (
            f"{error.mean():+.1f} points; {error.abs().mean():.1f} either way; {covered.mean():.0%} in the interval"
        )
        report(f"Mean error, {name}", figure, "within 3", abs(error.mean()) <= 3)
    for turn, rows in transfers.groupby("turn"):
        report(
            f"Transfer {turn}, {len(rows):,} in other labs",
            f"{rows['expected'].mean():.1%} predicted, {rows['success'].mean():.1%} pregnant",
        )

    patient = of_patient(record, record.retrievals["patient_id"][record.retrieval_of_transfer[-1]])
    seconds = best_of(lambda: prospects(model, patient, Job()), 10)
    report("One patient's outlook", f"{1000 * seconds:.0f} ms", "100 ms", seconds < 0.1)
    larger = lab("textbook", 10 * RETRIEVALS, 0)[0]
    ratio = best_of(lambda: train(larger, Job()), 2) / best_of(lambda: train(record, Job()))
    report("Training on ten times as many", f"{ratio:.1f}× the time", "12×", ratio <= 12)
    peak = peak_megabytes(f"from benchmarks.outlook import *; train(lab('textbook', {10 * RETRIEVALS}, 0)[0], Job())")
    report("  memory, with the simulation and the import", f"{peak:,.0f} MB", "1 GB", peak < 1024)


if __name__ == "__main__":
    main()
