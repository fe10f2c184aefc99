"""How a new model differs from the one in use, before it replaces it."""

import math

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Floats
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.grading import grade_names
from reprodesk.engine.embryo.data.record import Record
from reprodesk.engine.embryo.evidence.choices import latest_retrievals, steadiness
from reprodesk.engine.embryo.model.assessment import Assessment
from reprodesk.engine.embryo.model.description import describe
from reprodesk.engine.embryo.model.trained import Model
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series

_LATEST_CYCLES = 300


def compare_models(record: Record, old: Model, new: Model, job: Job) -> Section:
    job.report(tr("Comparing the models"))
    listings = [_side_by_side(old, new)]
    latest = latest_retrievals(record, least_embryos=1, most=_LATEST_CYCLES)
    assessments = [Assessment(model, latest) for model in (old, new)]
    in_both = np.all([pd.isna(each.withheld) for each in assessments], axis=0)
    if not in_both.any():
        return Section(tr("Comparison"), tr("The data has no embryo to which both models give a chance."), [], listings)
    before, after = (each.chance[in_both] for each in assessments)
    sentence = tr(
        "In the latest {cycles:,} cycles, an embryo's chance moves by {moved:.1f} points on average.",
        cycles=len(latest.retrievals),
        moved=100 * np.abs(after - before).mean(),
    )
    if not math.isnan(kept := steadiness(latest, old, [new], job)):
        sentence += " " + tr("The first choice stays the same in {kept:.0%} of them.", kept=kept)
    ends = [0, max(before.max(), after.max())]
    dots = [series("line", ends, ends, style=REFERENCE), series("points", before, after)]
    each = Plot(tr("Each embryo's chance"), Axis(tr("Model in use"), True), Axis(tr("New model"), True), dots)
    return Section(
        tr("Comparison"), sentence, [each, *_means_by_grade(latest.embryos[in_both], before, after)], listings
    )


def _side_by_side(old: Model, new: Model) -> Listing:
    def facts(model: Model, other: Model) -> list[str]:
        about = describe(model)
        verdict = model.verdict.headline if model.verdict else tr("Not checked")
        own = joined("; ", (field.label for name, field in model.fields.items() if name not in other.fields))
        return [date_text(about.trained_on), about.method, about.data_size, verdict, own or "–"]

    names = [tr("Trained on"), tr("Method"), tr("Data"), tr("Check##of a model"), tr("Only in this one")]
    rows: list[list[Value]] = [list(row) for row in zip(names, facts(old, new), facts(new, old), strict=True)]
    return Listing(tr("The two models"), [Measure(""), Measure(tr("In use")), Measure(tr("New##model"))], rows)


def _means_by_grade(embryos: pd.DataFrame, before: Floats, after: Floats) -> list[Plot]:
    grade = grade_names(embryos).cat.remove_unused_categories()
    names = list(grade.cat.categories)
    if not names:
        return []
    places = np.arange(len(names))
    sides = (tr("In use"), before, -0.2), (tr("New##model"), after, 0.2)
    means = [
        series("columns", places + shift, [chance[grade == each].mean() for each in names], name, style, width=0.4)
        for style, (name, chance, shift) in enumerate(sides)
    ]
    return [Plot(tr("Mean chance by grade"), Axis(tr("Recorded grade"), names=names), Axis(tr("Chance"), True), means)]
