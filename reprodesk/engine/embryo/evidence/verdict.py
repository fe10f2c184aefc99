"""Does the model beat the grade? By the paired difference in held-out log-likelihood."""

import numpy as np

from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, Arms
from reprodesk.engine.embryo.evidence.held_out import HeldOut
from reprodesk.engine.reports.findings import Verdict
from reprodesk.engine.stats.intervals import Estimate, clustered_mean
from reprodesk.engine.text import counted

GAIN = "How much better the model explained what happened than the grade did, as log-likelihood per 100 transfers."
_LEAK_AUC = 0.85


def gain_over_grade(held: HeldOut) -> Estimate:
    """Per 100 transfers."""
    return clustered_mean(100 * (held.of(GRADE, "log_loss") - held.of(MODEL, "log_loss")), held.patients)


def verdict_of(held: HeldOut, arms: Arms, auc: Estimate) -> Verdict:
    gain, grade = gain_over_grade(held), f"the {arms.grade_name} grade"
    amount = f"{counted(len(held.rows), 'transfer')} of {counted(len(np.unique(held.patients)), 'patient')}"
    leak = ""
    if auc.value > _LEAK_AUC:
        leak = f" Its AUC of {auc.value:.2f} is too good to be true: look for a column known only after the transfer."
    if not arms.grade_name:
        detail = f"Your {amount} have no ASEBIR or Gardner grade, so the model cannot be shown to beat one.{leak}"
        return Verdict("no_difference", "There is no recorded grade to compare with.", detail, False)
    if arms.features[MODEL] == arms.features[GRADE]:
        detail = (
            f"In your {amount}, the grade is all that is recorded of an embryo's quality, so the model adds nothing."
        )
        return Verdict("no_difference", f"No different from {grade}.", detail + leak, False)
    finding = "better" if gain.low > 0 else "worse" if gain.high < 0 else "no_difference"
    opening = {"better": "Better than", "worse": "Worse than", "no_difference": "Not clearly different from"}[finding]
    figures = f"{gain.value:+.2f} per 100 transfers (95% interval {gain.low:+.2f} to {gain.high:+.2f})".replace(
        "-", "−"
    )
    detail = f"On {amount}, each held out in turn, the gain in log-likelihood was {figures}.{leak}"
    return Verdict(finding, f"{opening} {grade}.", detail, unfit=finding == "worse")
