"""How well pregnancy is predicted, transfer by transfer."""

from typing import Any

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, Arms
from reprodesk.engine.embryo.evidence.held_out import HeldOut
from reprodesk.engine.embryo.evidence.verdict import GAIN, gain_over_grade
from reprodesk.engine.embryo.model.training_set import TrainingSet
from reprodesk.engine.reports import standard_plots as standard
from reprodesk.engine.reports.evidence import Listing, Measure, Section, Value, with_interval
from reprodesk.engine.stats.calibration import brier, calibration_intercept, calibration_slope
from reprodesk.engine.stats.discrimination import auc_with_interval
from reprodesk.engine.stats.intervals import Estimate, clustered_mean, clustered_share

_LOG_LOSS = tr("How surprised the model was by the number that implanted. Lower is better.")
_THETA = tr(
    "The chance that a viable embryo implants in a receptive cycle, with the range that the data "
    "allows. It is always loosely known, and changes no order."
)
_AGE_BANDS = {tr("Age: under 35"): 35, tr("Age: 35 to 37"): 38, tr("Age: 38 to 40"): 41, tr("Age: over 40"): np.inf}


def figures_of(held: HeldOut, theta: Estimate) -> dict[str, Estimate]:
    judged = held.pregnant, held.of(MODEL, "chance"), held.patients
    return {
        "auc": auc_with_interval(*judged),
        "brier": brier(*judged),
        "log_loss": clustered_mean(held.of(MODEL, "log_loss"), held.patients),
        "calibration_slope": calibration_slope(*judged),
        "calibration_intercept": calibration_intercept(*judged),
        "theta": theta,
    }


def prediction_section(held: HeldOut, arms: Arms, figures: dict[str, Estimate]) -> Section:
    names = {arm: arm if arms.grade_name or arm != GRADE else tr("Cycle only") for arm in held.by_transfer}
    chances = {names[arm]: held.of(arm, "chance") for arm in held.by_transfer}
    rows: list[list[Value]] = [
        [
            names[arm],
            *auc_with_interval(held.pregnant, held.of(arm, "chance"), held.patients),
            brier(held.pregnant, held.of(arm, "chance"), held.patients).value,
            float(held.of(arm, "log_loss").mean()),
        ]
        for arm in held.by_transfer
    ]
    measures = [Measure(tr("Predicted from")), *with_interval("AUC", ".3f", standard.AUC)]
    measures += [Measure(tr("Brier score"), ".4f", standard.BRIER), Measure(tr("Log-loss"), ".4f", _LOG_LOSS)]
    others: list[list[Any]] = [
        [tr("Calibration slope"), *figures["calibration_slope"], standard.SLOPE],
        [tr("Calibration intercept"), *figures["calibration_intercept"], standard.INTERCEPT],
        [tr("θ, by profile likelihood"), *figures["theta"], _THETA],
    ]
    if arms.grade_name:
        others.insert(0, [tr("Gain over the grade"), *gain_over_grade(held), GAIN])
    return Section(
        tr("Prediction"),
        tr(
            "For pregnancy after a transfer, the AUC is {auc}. Much of that comes from the cycle, which is "
            "the same for all its embryos, so it does not show that they are ranked well.",
            auc=figures["auc"].text(),
        ),
        [
            standard.roc_plot(held.pregnant, chances, held.patients, tr("Pregnancies"), tr("Failures")),
            standard.calibration_plot(held.pregnant, {MODEL: chances[MODEL]}, held.patients, tr("pregnancy rate")),
        ],
        [
            Listing(tr("The model beside simpler ones"), measures, rows),
            Listing(
                tr("The model"),
                [Measure(tr("Measure")), *with_interval(tr("Value"), ".2f")],
                [row[:-1] for row in others],
                "\n".join(f"{row[0]}: {row[-1]}" for row in others),
            ),
        ],
    )


def groups_section(held: HeldOut, latest: HeldOut | None, training_set: TrainingSet) -> Section:
    age = training_set.cycles["age"].to_numpy()
    band = np.where(np.isnan(age), -1, np.searchsorted(list(_AGE_BANDS.values()), age, side="right"))
    groups = {name: band == index for index, name in enumerate(_AGE_BANDS)}
    if "day" in training_set.embryos:
        day = training_set.embryos["day"].groupby(training_set.transfers.of_embryo).max()
        groups |= {tr("Day {day:.0f}", day=each): (day == each).to_numpy() for each in sorted(day.dropna().unique())}
    everyone = np.ones(len(age), bool)
    rows = [
        _group(held, name, which) for name, which in {tr("All##transfers"): everyone, **groups}.items() if which.any()
    ]
    measures = [Measure(tr("Group")), Measure(tr("Transfers"), ","), Measure(tr("Predicted"), ".1%")]
    measures += [*with_interval(tr("Pregnant"), ".1%"), *with_interval("AUC", ".2f", standard.AUC)]
    listings = [Listing(tr("By age at retrieval and by day"), measures, rows), *_twins(held)]
    if latest is None:
        sentence = tr("The latest period was not tested: that needs dates, and enough transfers before it.")
        return Section(tr("Groups"), sentence, [], listings)
    dates = latest.cycles["date"]
    period = tr("{first_date} to {last_date}", first_date=date_text(dates.min()), last_date=date_text(dates.max()))
    row, note = _group(latest, period, np.ones(len(dates), bool)), ""
    if latest.graded.any():
        note = tr("Gain over the grade in this period: {gain}.", gain=gain_over_grade(latest).text("+.2f"))
    listings.append(Listing(tr("The latest period, predicted from the earlier ones"), measures, [row], note))
    sentence = tr(
        "Trained on earlier transfers only, the model predicted {predicted:.0%} pregnant in the latest period, "
        "and {observed:.0%} were.",
        predicted=row[2],
        observed=row[3],
    )
    return Section(tr("Groups"), sentence, [], listings)


def _group(held: HeldOut, name: str, which: Flags) -> list[Value]:
    pregnant, chance, patients = held.pregnant[which], held.of(MODEL, "chance")[which], held.patients[which]
    seen = clustered_share(pregnant.astype(float), patients)
    return [name, int(which.sum()), float(chance.mean()), *seen, *auc_with_interval(pregnant, chance, patients)]


def _twins(held: HeldOut) -> list[Listing]:
    cycles: pd.DataFrame = held.cycles
    several = (cycles["n_transferred"] > 1).to_numpy()
    if not several.any() or cycles["n_implanted"][several].isna().any():
        return []
    seen = clustered_share((cycles["n_implanted"][several] > 1).to_numpy(float), held.patients[several])
    predicted = float(held.of(MODEL, "multiple")[several].mean())
    row: list[Value] = [tr("Two or more embryos"), int(several.sum()), predicted, *seen]
    measures = [Measure(tr("Transferred##embryos")), Measure(tr("Transfers"), ","), Measure(tr("Predicted"), ".1%")]
    return [Listing(tr("Twins or more"), [*measures, *with_interval(tr("Observed"), ".1%")], [row])]
