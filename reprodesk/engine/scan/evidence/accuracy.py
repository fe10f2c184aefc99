"""The verdict, and how well the held-out scans were predicted."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from reprodesk.engine.reports.findings import Section, Verdict
from reprodesk.engine.reports.plots import REFERENCE, Axis, Plot, series
from reprodesk.engine.reports.standard_plots import calibration_plot, density_plot, roc_plot
from reprodesk.engine.scan.evidence.held_out import ANSWER, HeldOut, Trial
from reprodesk.engine.scan.evidence.scores import Comparison, Scores, score_listings
from reprodesk.engine.scan.fit import AVERAGE
from reprodesk.engine.stats.net_benefit import net_benefit

_THRESHOLDS = np.arange(2, 61) / 100
_SLOPES_THAT_WILL_DO = (0.8, 1.25)


def verdict_of(found: Scores, trial: Trial, held: HeldOut) -> Verdict:
    women = f"{len(np.unique(held.patients)):,} held-out {'simulated ' * trial.taught.simulated}women"
    slope, gap = found.calibration_slope, found.calibration_in_the_large
    detail = f"AUC {found.auc.text()}, calibration slope {slope.text()}; {trial.name}."
    if not found.auc.low > 0.5:
        return Verdict("no_evidence", f"No evidence that it predicts viability, in {women}.", detail, unfit=True)
    if slope.high < 1 and slope.value < _SLOPES_THAT_WILL_DO[0]:
        detail += " Its chances were too extreme."
    elif slope.low > 1 and slope.value > _SLOPES_THAT_WILL_DO[1]:
        detail += " Its chances were too cautious."
    if gap.low > 0 or gap.high < 0:
        detail += f" They were too {'low' if gap.value > 0 else 'high'} by {abs(gap.value) * 100:.0f} points overall."
    how = "well" if found.auc.low >= 0.75 else "fairly well" if found.auc.low >= 0.62 else "weakly"
    return Verdict("signal", f"It predicted viability {how} in {women}.", detail, unfit=False)


def performance_section(held: HeldOut, trial: Trial, found: Mapping[str, Scores], both: Comparison | None) -> Section:
    chances, answer = {name: each for name, each in held.chances.items() if name != AVERAGE}, held.chances[ANSWER]
    lost = len(np.unique(held.patients[~held.viable]))
    sentence = (
        f"The whole of training was repeated without the women tested: {trial.taught.size_of(held.rows)}, "
        f"of whom {lost:,} miscarried. Intervals are 95%, and allow for a woman's repeated scans."
        + " The plots are of the first repeat, and the tables of all."
        * (trial.repeats > 1)
    )
    by_outcome = {"Viable": answer[held.viable], "Miscarried": answer[~held.viable]}
    plots = [
        roc_plot(held.viable, chances, held.patients, "Viable", "Miscarriages"),
        calibration_plot(held.viable, {ANSWER: answer}, held.patients, "viable"),
        _decision_curve(replace(held, chances=chances)),
        density_plot("Chances given, by what happened", "Chance of a viable pregnancy", by_outcome),
    ]
    return Section(
        "Performance", sentence, plots, score_listings(found, {"Regression less trees": both} if both else {})
    )


def _decision_curve(held: HeldOut) -> Plot:
    lost = ~held.viable
    drawn = [
        series("line", _THRESHOLDS, 100 * net_benefit(lost, 1 - chance, _THRESHOLDS), name, style)
        for style, (name, chance) in enumerate(held.chances.items())
    ]
    everyone = 100 * net_benefit(lost, np.ones(len(lost)), _THRESHOLDS)
    drawn.append(series("line", _THRESHOLDS, everyone, "All", REFERENCE))
    drawn.append(series("line", _THRESHOLDS[[0, -1]], [0, 0], style=REFERENCE))
    note = (
        "If you would offer closer follow-up above some risk of miscarriage: the model helps where its line is above "
        "both following up all women and following up none (0)."
    )
    benefit = Axis("Net benefit per 100 scans", least=-10 * lost.mean(), most=105 * lost.mean())
    return Plot("Decision curve", Axis("Risk of miscarriage at which you would act", True), benefit, drawn, note)
