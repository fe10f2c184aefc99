"""How a new model differs from the one in use, before it replaces it."""

import math

import numpy as np

from reprodesk.engine.embryo.assessment import Assessment
from reprodesk.engine.embryo.cohort import Cohort
from reprodesk.engine.embryo.description import describe
from reprodesk.engine.embryo.evidence.choices import steadiness
from reprodesk.engine.embryo.grading import grade_names
from reprodesk.engine.embryo.model import Model
from reprodesk.engine.jobs import Job
from reprodesk.engine.reports.findings import Listing, Measure, Section, Value
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series

_LATEST_CYCLES = 300


def compare_models(cohort: Cohort, old: Model, new: Model, job: Job) -> Section:
    job.report("Comparing the models")
    about = [describe(model) for model in (old, new)]
    rows: list[list[Value]] = [
        ["Trained on", *(each.trained_on for each in about)],
        ["Method", *(each.method for each in about)],
        ["Data", *(each.data_size for each in about)],
        ["Check", *(model.verdict.headline if model.verdict else "Not checked" for model in (old, new))],
        [
            "Only in this one",
            *(
                "; ".join(f.label for n, f in a.fields.items() if n not in b.fields) or "–"
                for a, b in ((old, new), (new, old))
            ),
        ],
    ]
    listings = [Listing("The two models", [Measure(""), Measure("In use"), Measure("New")], rows)]
    latest = cohort.part(np.unique(cohort.cycle_of_embryo)[-_LATEST_CYCLES:])
    if latest.embryos.empty:
        return Section("Comparison", "The data lists no embryos to compare them on.", [], listings)
    before, after = (Assessment(model, latest).chance for model in (old, new))
    moved, cycles = 100 * np.abs(after - before).mean(), len(latest.last_rows)
    sentence = f"In the latest {cycles:,} cycles, an embryo's chance moves by {moved:.1f} points on average."
    if not math.isnan(kept := steadiness(latest, old, [new], job)):
        sentence += f" The first choice stays the same in {kept:.0%} of them."
    ends = [0, max(before.max(), after.max())]
    dots = [series("line", ends, ends, style=REFERENCE), series("points", before, after)]
    plots = [Plot("Each embryo's chance", Axis("Model in use", True), Axis("New model", True), dots)]
    grade = grade_names(latest.embryos).cat.remove_unused_categories()
    if names := list(grade.cat.categories):
        means = [
            series(
                "columns",
                np.arange(len(names)) + shift,
                [chance[grade == each].mean() for each in names],
                name,
                style,
                width=0.4,
            )
            for style, (name, chance, shift) in enumerate((("In use", before, -0.2), ("New", after, 0.2)))
        ]
        plots.append(Plot("Mean chance by grade", Axis("Recorded grade", names=names), Axis("Chance", True), means))
    return Section("Comparison", sentence, plots, listings)
