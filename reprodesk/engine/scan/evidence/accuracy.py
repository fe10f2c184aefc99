"""The verdict, and how well the held-out scans were predicted."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from reprodesk.engine.core.language import tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.reports.evidence import Section, Verdict
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.reports.standard_plots import calibration_plot, density_plot, roc_plot
from reprodesk.engine.scan.data.cohort import Cohort
from reprodesk.engine.scan.data.plausibility import restates_heartbeat
from reprodesk.engine.scan.evidence.held_out import ANSWER, LABELS, HeldOut, HeldOutRun
from reprodesk.engine.scan.evidence.scores import Comparison, Performance, score_listings
from reprodesk.engine.scan.model.fit import AVERAGE
from reprodesk.engine.stats.intervals import Estimate
from reprodesk.engine.stats.net_benefit import net_benefit

_THRESHOLDS = np.arange(2, 61) / 100
_SLOPES_THAT_WILL_DO = (0.8, 1.25)
_GAP_THAT_WILL_DO = 0.03
_ENOUGH_TO_CONDEMN = 25  # women with each outcome: with fewer, the intervals of calibration are too narrow
_TOO_GOOD = 0.98  # some pregnancies that look well are lost later, so no early scan can reach this AUC


def verdict_of(found: Performance, cohort: Cohort, held: HeldOut, trial: str) -> Verdict:
    """`cohort` holds the scans that could be tested, and `trial` says how they were."""
    count = len(np.unique(held.patients))
    women = (
        tr("{count:,} held-out simulated women", count=count)
        if cohort.simulated
        else tr("{count:,} held-out women", count=count)
    )
    auc = found.auc
    figures = tr(
        "AUC {auc}, calibration slope {slope}; {trial}.",
        auc=auc.text(),
        slope=found.calibration_slope.text(),
        trial=trial,
    )
    if not auc.low > 0.5:
        headline = tr("No evidence that it predicts viability, in {women}.", women=women)
        return Verdict("no_evidence", headline, figures, unfit=True)
    if advice := _sign_of_a_leak(cohort, auc):
        headline = tr("Too good to be true in {women}: the outcome has probably leaked into the data.", women=women)
        return Verdict("probable_leak", headline, advice + " " + figures, unfit=True)
    faults = list(_calibration_faults(found))
    detail = joined(" ", [figures, *faults])
    fewer = min(len(np.unique(held.patients[side])) for side in (held.viable, ~held.viable))
    if fewer >= _ENOUGH_TO_CONDEMN and _is_surely_miscalibrated(found):
        headline = tr("It put {women} in a useful order, but its chances were wrong.", women=women)
        return Verdict("miscalibrated", headline, detail, unfit=True)
    if faults:
        headline = tr("It put {women} in a useful order, but its chances were not well calibrated.", women=women)
        return Verdict("signal", headline, detail, unfit=False)
    return Verdict("signal", _how_well(auc, women), detail, unfit=False)


def _is_surely_miscalibrated(found: Performance) -> bool:
    """A whole interval lies beyond what will do."""
    slope = found.calibration_slope
    gap = found.calibration_in_the_large
    least, most = _SLOPES_THAT_WILL_DO
    return slope.high < least or slope.low > most or gap.low > _GAP_THAT_WILL_DO or gap.high < -_GAP_THAT_WILL_DO


def _sign_of_a_leak(training_set: Cohort, auc: Estimate) -> str:
    if restates_heartbeat(training_set.scans):
        return tr("The outcome only repeats the heartbeat. It must be that at 11 to 14 weeks, not at the scan.")
    if auc.value >= _TOO_GOOD:
        return tr("Check that the outcome is that at 11 to 14 weeks, and that all else was known at the scan.")
    return ""


def _how_well(auc: Estimate, women: str) -> str:
    if auc.low >= 0.75:
        return tr("It predicted viability well in {women}.", women=women)
    if auc.low >= 0.62:
        return tr("It predicted viability fairly well in {women}.", women=women)
    return tr("It predicted viability weakly in {women}.", women=women)


def _calibration_faults(found: Performance) -> Iterator[str]:
    slope = found.calibration_slope
    if slope.high < 1 and slope.value < _SLOPES_THAT_WILL_DO[0]:
        yield tr("Its chances were too extreme.")
    elif slope.low > 1 and slope.value > _SLOPES_THAT_WILL_DO[1]:
        yield tr("Its chances were too cautious.")
    gap = found.calibration_in_the_large
    if gap.low > 0:
        yield tr("They were too low by {points:.0f} points overall.", points=100 * gap.value)
    elif gap.high < 0:
        yield tr("They were too high by {points:.0f} points overall.", points=-100 * gap.value)


def how_it_was_tested(held: HeldOut, run: HeldOutRun) -> str:
    sentence = tr(
        "The whole of training was repeated without the women tested: {tested}, of whom {lost:,} "
        "miscarried. Intervals are 95%, and allow for a woman's repeated scans.",
        tested=run.training_set.size_of(held.rows),
        lost=len(np.unique(held.patients[~held.viable])),
    )
    if run.repeats > 1:
        sentence += " " + tr("The plots are of the first repeat, and the tables of all.")
    return sentence


def performance_section(
    held: HeldOut, sentence: str, found: Mapping[str, Performance], both: Comparison | None
) -> Section:
    chances = {LABELS[name]: each for name, each in held.chances.items() if name != AVERAGE}
    answer = held.chances[ANSWER]
    by_outcome = {tr("Viable"): answer[held.viable], tr("Miscarried"): answer[~held.viable]}
    plots = [
        roc_plot(held.viable, chances, held.patients, tr("Viable"), tr("Miscarriages")),
        calibration_plot(held.viable, {LABELS[ANSWER]: answer}, held.patients, tr("viable")),
        _decision_curve(replace(held, chances=chances)),
        density_plot(tr("Chances given, by what happened"), tr("Chance of a viable pregnancy"), by_outcome),
    ]
    labelled = {LABELS[name]: each for name, each in found.items()}
    listings = score_listings(labelled, {tr("Regression less trees"): both} if both else {})
    return Section(tr("Performance"), sentence, plots, listings)


def _decision_curve(held: HeldOut) -> Plot:
    lost = ~held.viable
    drawn = [
        series("line", _THRESHOLDS, 100 * net_benefit(lost, 1 - chance, _THRESHOLDS), name, style)
        for style, (name, chance) in enumerate(held.chances.items())
    ]
    everyone = 100 * net_benefit(lost, np.ones(len(lost)), _THRESHOLDS)
    drawn.append(series("line", _THRESHOLDS, everyone, tr("All##women"), REFERENCE))
    drawn.append(series("line", _THRESHOLDS[[0, -1]], [0, 0], style=REFERENCE))
    note = tr(
        "If you would offer closer follow-up above some risk of miscarriage: the model helps where its "
        "line is above both following up all women and following up none (0)."
    )
    benefit = Axis(tr("Net benefit per 100 scans"), least=-10 * lost.mean(), most=105 * lost.mean())
    return Plot(
        tr("Decision curve"), Axis(tr("Risk of miscarriage at which you would act"), True), benefit, drawn, note
    )
