"""How a new model differs from the one in use, before it replaces it."""

import math

import numpy as np

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.data.cohort import Cohort
from reprodesk.engine.embryo.data.grading import grade_names
from reprodesk.engine.embryo.evidence.choices import steadiness
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.description import describe
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series

_LATEST_CYCLES = 300


def compare_models(cohort: Cohort, old: Model, new: Model, job: Job) -> Section:
    job.report(tr("Comparing the models"))
    about = [describe(model) for model in (old, new)]
    rows: list[list[Value]] = [
        [tr("Trained on"), *(date_text(each.trained_on) for each in about)],
        [tr("Method"), *(each.method for each in about)],
        [tr("Data"), *(each.data_size for each in about)],
        [
            tr("Check##of a model"),
            *(model.verdict.headline if model.verdict else tr("Not checked") for model in (old, new)),
        ],
        [
            tr("Only in this one"),
            *(
                "; ".join(f.label for n, f in a.fields.items() if n not in b.fields) or "–"
                for a, b in ((old, new), (new, old))
            ),
        ],
    ]
    listings = [Listing(tr("The two models"), [Measure(""), Measure(tr("In use")), Measure(tr("New##model"))], rows)]
    latest = cohort.part(np.unique(cohort.cycle_of_embryo)[-_LATEST_CYCLES:])
    if latest.embryos.empty:
        return Section(tr("Comparison"), tr("The data lists no embryos to compare them on."), [], listings)
    before, after = (Assessment(model, latest).chance for model in (old, new))
    moved, cycles = 100 * np.abs(after - before).mean(), len(latest.last_rows)
    sentence = tr(
        "In the latest {cycles:,} cycles, an embryo's chance moves by {moved:.1f} points on average.",
        cycles=cycles,
        moved=moved,
    )
    if not math.isnan(kept := steadiness(latest, old, [new], job)):
        sentence += " " + tr("The first choice stays the same in {kept:.0%} of them.", kept=kept)
    ends = [0, max(before.max(), after.max())]
    dots = [series("line", ends, ends, style=REFERENCE), series("points", before, after)]
    plots = [Plot(tr("Each embryo's chance"), Axis(tr("Model in use"), True), Axis(tr("New model"), True), dots)]
    grade = grade_names(latest.embryos).cat.remove_unused_categories()
    if names := list(grade.cat.categories):
        places, sides = np.arange(len(names)), ((tr("In use"), before, -0.2), (tr("New##model"), after, 0.2))
        means = [
            series("columns", places + shift, [chance[grade == each].mean() for each in names], name, style, width=0.4)
            for style, (name, chance, shift) in enumerate(sides)
        ]
        plots.append(
            Plot(tr("Mean chance by grade"), Axis(tr("Recorded grade"), names=names), Axis(tr("Chance"), True), means)
        )
    return Section(tr("Comparison"), sentence, plots, listings)
