"""The model beside the recorded grade: Figures 1, 2, 5 and 6 of the 2022 paper, on the lab's own data."""

import numpy as np

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.embryo.data.grading import grade_names
from reprodesk.engine.embryo.data.record import NOT_TRANSFERRED, Record
from reprodesk.engine.embryo.evidence.arms import MODEL
from reprodesk.engine.embryo.evidence.held_out import HeldOut
from reprodesk.engine.embryo.model.training_set import TrainingSet
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.reports.plots import Axis, Plot, series
from reprodesk.engine.reports.standard_plots import density_plot
from reprodesk.engine.stats.intervals import clustered_share


def grade_section(held: HeldOut, training_set: TrainingSet) -> list[Section]:
    grade = grade_names(training_set.embryos)
    of_embryo = training_set.transfers.of_embryo
    names = list(grade.cat.remove_unused_categories().cat.categories)
    if not names:
        return []
    implanted, chance = (held.by_embryo[name].to_numpy() for name in ("implanted", "chance"))
    members = [(grade == name).to_numpy() for name in names]
    seen = [clustered_share(implanted[which], held.patients[of_embryo][which]) for which in members]
    predicted = [float(chance[which].mean()) for which in members]
    observed, low, high = zip(*seen, strict=True)
    places = np.arange(len(names))
    grades = Axis(tr("Recorded grade"), names=names)
    drawn = [
        series("points", places - 0.08, observed, tr("Observed"), low=low, high=high),
        series("points", places + 0.08, predicted, tr("Predicted"), 1),
    ]
    note = tr("All transferred embryos. Where only some of a transfer implanted, each gets its likely share.")
    rows: list[list[Value]] = [
        [name, int(which.sum()), mean, *share]
        for name, which, mean, share in zip(names, members, predicted, seen, strict=True)
    ]
    measures = [
        Measure(tr("Grade")),
        Measure(tr("Transferred##embryos"), ","),
        Measure(tr("Predicted"), ".1%"),
        *with_interval(tr("Implanted"), ".1%"),
    ]
    plots, fates = _fates(held.record)
    ends = (tr("{share:.0%} of grade {grade}", share=observed[i], grade=names[i]) for i in (0, -1))
    return [
        Section(
            tr("By grade"),
            tr("Of transferred embryos, {shares} implanted.", shares=listed(dict.fromkeys(ends))),
            [Plot(tr("Implantation by grade"), grades, Axis(tr("Implanted"), True, least=0), drawn, note), *plots],
            [Listing(tr("Implantation by grade"), measures, rows), fates],
        )
    ]


def _by_result(record: Record) -> dict[str, Flags]:
    """The transfers, as Table 1 of the 2022 paper sorts them."""
    known = np.isin(np.arange(len(record.transfers)), record.with_outcome)
    size, success, count = (record.results[name].to_numpy() for name in ("size", "success", "count"))
    everyone = success & ((count == size) | (size == 1))
    return {
        tr("None implanted"): known & ~success,
        tr("Some implanted"): known & success & (count < size),
        tr("All implanted"): known & everyone,
        tr("At least one implanted"): known & success & ~everyone & np.isnan(count),
        tr("Outcome not known"): ~known,
    }


def _fates(record: Record) -> tuple[list[Plot], Listing]:
    grade = grade_names(record.embryos).cat.remove_unused_categories()
    grades = list(grade.cat.categories)

    def by_grade(which: Flags) -> list[int]:
        return grade[which].value_counts(sort=False).tolist()

    transferred = record.transfer_of_embryo >= 0
    fates = {name: np.append(which, False)[record.transfer_of_embryo] for name, which in _by_result(record).items()}
    counts = {name: by_grade(which) for name, which in (fates | {NOT_TRANSFERRED: ~transferred}).items()}
    counts = {name: each for name, each in counts.items() if any(each)}
    use = {tr("Transferred##embryos"): by_grade(transferred), NOT_TRANSFERRED: by_grade(~transferred)}
    outcomes = {name: each for name, each in counts.items() if name != NOT_TRANSFERRED}
    plots = [
        _columns(tr("Embryos by grade"), grades, use),
        _columns(tr("Transferred embryos, by the outcome of their transfer"), grades, outcomes),
    ]
    measures = [Measure(tr("Grade")), *(Measure(name, ",") for name in counts)]
    rows: list[list[Value]] = [list(row) for row in zip(grades, *counts.values(), strict=True)]
    return plots, Listing(tr("Embryos by grade and fate"), measures, rows)


def _columns(title: str, grades: list[str], counts: dict[str, list[int]]) -> Plot:
    width = 0.8 / len(counts)
    drawn = [
        series("columns", np.arange(len(grades)) - 0.4 + width * (style + 0.5), values, name, style, width=width)
        for style, (name, values) in enumerate(counts.items())
    ]
    return Plot(title, Axis(tr("Recorded grade"), names=grades), Axis(tr("Embryos")), drawn)


def scores_section(held: HeldOut, training_set: TrainingSet) -> Section:
    of_embryo = training_set.transfers.of_embryo
    scores = {
        (tr("Embryo"), tr("Viability")): held.by_embryo["viability"].to_numpy(),
        (tr("Cycle"), tr("Receptivity")): held.of(MODEL, "receptivity")[of_embryo],
        (tr("Whole model"), tr("Chance of implanting")): held.by_embryo["chance"].to_numpy(),
    }
    pregnant = held.pregnant[of_embryo]
    grade = grade_names(training_set.embryos)
    splits = {tr("by outcome"): {tr("Pregnancy"): pregnant, tr("No pregnancy"): ~pregnant}}
    if grade.notna().any():
        splits[tr("by grade")] = {name: (grade == name).to_numpy() for name in grade.cat.categories}
    plots = [
        density_plot(part + ", " + by, label, {name: values[which] for name, which in groups.items()})
        for (part, label), values in scores.items()
        for by, groups in splits.items()
    ]
    sentence = tr(
        "Held-out scores of the transferred embryos. Where curves lie on one another, that part of the model "
        "does not tell those embryos apart."
    )
    return Section(tr("Scores"), sentence, plots)
