"""Does the model beat the grade? By the paired difference in held-out log-likelihood."""

import numpy as np

from reprodesk.engine.core.language import number, tr
from reprodesk.engine.core.text import counted
from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, Arms
from reprodesk.engine.embryo.evidence.held_out import LEAST_PATIENTS, HeldOut
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.stats.intervals import Estimate, clustered_mean

GAIN = tr("How much better the model explained what happened than the grade did, as log-likelihood per 100 transfers.")
_LEAK_AUC = 0.85


def gain_over_grade(held: HeldOut) -> Estimate:
    """Per 100 graded transfers."""
    gains = 100 * (held.of(GRADE, "log_loss") - held.of(MODEL, "log_loss"))
    return clustered_mean(gains[held.graded], held.patients[held.graded])


def verdict_of(held: HeldOut, arms: Arms, auc: Estimate) -> Verdict:
    gain, grade = gain_over_grade(held), arms.grade_name
    compared, leak = held.patients[held.graded] if grade else held.patients, ""
    transfers, patients = counted(len(compared), "transfer"), len(np.unique(compared))
    amount = tr("{transfers} of {patients}", transfers=transfers, patients=counted(patients, "patient"))
    if len(compared) < len(held.rows):
        amount = tr("{amount} (the graded ones, of {total:,})", amount=amount, total=len(held.rows))
    if auc.value > _LEAK_AUC:
        leak = " " + tr(
            "Its AUC of {auc:.2f} is too good to be true: look for a column known only after the transfer.",
            auc=auc.value,
        )
    if not grade:
        detail = tr(
            "Your {amount} have no ASEBIR or Gardner grade, so the model cannot be shown to beat one.", amount=amount
        )
        return Verdict("no_difference", tr("There is no recorded grade to compare with."), detail + leak, False)
    if patients < LEAST_PATIENTS:
        detail = tr(
            "Only {amount} can be compared. At least {least} patients are needed.", amount=amount, least=LEAST_PATIENTS
        )
        return Verdict("no_difference", tr("Too few transfers have a grade to compare with."), detail + leak, False)
    if arms.features[MODEL] == arms.features[GRADE]:
        detail = tr(
            "In your {amount}, the grade is all that is recorded of an embryo's quality, so the model adds nothing.",
            amount=amount,
        )
        return Verdict("no_difference", tr("No different from the {grade} grade.", grade=grade), detail + leak, False)
    finding = "better" if gain.low > 0 else "worse" if gain.high < 0 else "no_difference"
    headline = {
        "better": tr("Better than the {grade} grade.", grade=grade),
        "worse": tr("Worse than the {grade} grade.", grade=grade),
        "no_difference": tr("Not clearly different from the {grade} grade.", grade=grade),
    }[finding]
    value, low, high = (number(each, "+.2f").replace("-", "−") for each in gain)
    detail = tr(
        "On {amount}, each held out in turn, the gain in log-likelihood was {gain} per 100 transfers "
        "(95% interval {low} to {high}). Above zero, the model foresaw the outcomes better than the grade did.",
        amount=amount,
        gain=value,
        low=low,
        high=high,
    )
    return Verdict(finding, headline, detail + leak, unfit=finding == "worse")
