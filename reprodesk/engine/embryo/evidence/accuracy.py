"""How well pregnancy is predicted, transfer by transfer."""

import numpy as np
import pandas as pd

from reprodesk.engine.core.arrays import Flags, Floats
from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.embryo.data.courses import places_in_course
from reprodesk.engine.embryo.data.fields import YES
from reprodesk.engine.embryo.evidence.arms import MODEL, Arms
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
    "allows. It is always loosely known, and changes no order. Both are the anchored model's, whatever the method."
)
_IN_TURN = (tr("Her first"), tr("Her second"), tr("Her third or later"))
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
    chances = {arms.label(arm): held.of(arm, "chance") for arm in held.by_transfer}
    own = {arms.label(MODEL): held.of(MODEL, "chance")}
    sentence = tr(
        "For pregnancy after a transfer, the AUC is {auc}. Much of that comes from the cycle, which is "
        "the same for all its embryos, so it does not show that they are ranked well.",
        auc=figures["auc"].text(),
    )
    plots = [
        standard.roc_plot(held.pregnant, chances, held.patients, tr("Pregnancies"), tr("Failures")),
        standard.calibration_plot(held.pregnant, own, held.patients, tr("pregnancy rate")),
    ]
    return Section(tr("Prediction"), sentence, plots, [_arms_listing(held, arms), _model_listing(held, arms, figures)])


def _arms_listing(held: HeldOut, arms: Arms) -> Listing:
    rows: list[list[Value]] = []
    for arm in held.by_transfer:
        judged = held.pregnant, held.of(arm, "chance"), held.patients
        log_loss = float(held.of(arm, "log_loss").mean())
        rows.append([arms.label(arm), *auc_with_interval(*judged), brier(*judged).value, log_loss])
    measures = [Measure(tr("Predicted from")), *with_interval("AUC", ".3f", standard.AUC)]
    measures += [Measure(tr("Brier score"), ".4f", standard.BRIER), Measure(tr("Log-loss"), ".4f", _LOG_LOSS)]
    return Listing(tr("The model beside simpler ones"), measures, rows)


def _model_listing(held: HeldOut, arms: Arms, figures: dict[str, Estimate]) -> Listing:
    measured = [
        (tr("Calibration slope"), figures["calibration_slope"], standard.SLOPE),
        (tr("Calibration intercept"), figures["calibration_intercept"], standard.INTERCEPT),
        (tr("θ, by profile likelihood"), figures["theta"], _THETA),
    ]
    if arms.grade_name:
        measured.insert(0, (tr("Gain over the grade"), gain_over_grade(held), GAIN))
    rows: list[list[Value]] = [[name, *estimate] for name, estimate, _ in measured]
    note = joined("\n", (name + ": " + meaning for name, _, meaning in measured))
    return Listing(tr("The model"), [Measure(tr("Measure")), *with_interval(tr("Value"), ".2f")], rows, note)


def _groups(training_set: TrainingSet) -> dict[str, Flags]:
    """All the transfers, then those of each band of age and of each day."""
    age = training_set.cycles["age"].to_numpy()
    groups = {tr("All##transfers"): np.ones(len(age), bool)}
    groups |= by_age(age)
    if "day" in training_set.embryos:
        day = training_set.embryos["day"].groupby(training_set.transfers.of_embryo).max()
        groups |= {tr("Day {day:.0f}", day=each): (day == each).to_numpy() for each in sorted(day.dropna().unique())}
    return groups


def by_age(ages: Floats) -> dict[str, Flags]:
    band = np.where(np.isnan(ages), -1, np.searchsorted(list(_AGE_BANDS.values()), ages, side="right"))
    return {name: band == index for index, name in enumerate(_AGE_BANDS)}


def groups_section(held: HeldOut, latest: HeldOut | None, training_set: TrainingSet) -> Section:
    rows = [_group(held, name, which) for name, which in _groups(training_set).items() if which.any()]
    measures = [Measure(tr("Group")), Measure(tr("Transfers"), ","), Measure(tr("Predicted"), ".1%")]
    measures += [*with_interval(tr("Pregnant"), ".1%"), *with_interval("AUC", ".2f", standard.AUC)]
    note = tr("With donated oocytes, the age is the donor's.") if (training_set.cycles["donated"] == YES).any() else ""
    listings = [Listing(tr("By age at retrieval and by day"), measures, rows, note), *_twins(held)]
    place = places_in_course(held.record)[held.rows].clip(max=len(_IN_TURN) - 1)
    if place.any():
        rows = [_group(held, name, place == index) for index, name in enumerate(_IN_TURN) if index in place]
        listings.append(Listing(tr("A woman's transfers in turn"), measures, rows))
    if latest is None:
        sentence = tr("The latest period was not tested: that needs dates, and enough transfers before it.")
        return Section(tr("Groups"), sentence, [], listings)
    dates = latest.record.transfer_dates.iloc[latest.rows]
    period = tr("{first_date} to {last_date}", first_date=date_text(dates.min()), last_date=date_text(dates.max()))
    row = _group(latest, period, np.ones(len(dates), bool))
    note = ""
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
    pregnant = held.pregnant[which]
    chance = held.of(MODEL, "chance")[which]
    patients = held.patients[which]
    seen = clustered_share(pregnant.astype(float), patients)
    return [name, int(which.sum()), float(chance.mean()), *seen, *auc_with_interval(pregnant, chance, patients)]


def _twins(held: HeldOut) -> list[Listing]:
    results: pd.DataFrame = held.results
    several = (results["size"] > 1).to_numpy()
    if not several.any() or results["count"][several].isna().any():
        return []
    seen = clustered_share((results["count"][several] > 1).to_numpy(float), held.patients[several])
    predicted = float(held.of(MODEL, "multiple")[several].mean())
    row: list[Value] = [tr("Two or more embryos"), int(several.sum()), predicted, *seen]
    measures = [Measure(tr("Transferred##embryos")), Measure(tr("Transfers"), ","), Measure(tr("Predicted"), ".1%")]
    return [Listing(tr("Twins or more"), [*measures, *with_interval(tr("Observed"), ".1%")], [row])]
