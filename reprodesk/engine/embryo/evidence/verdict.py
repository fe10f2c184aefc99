"""Does the model beat the grade? By the paired difference in held-out log-likelihood."""

import numpy as np

from reprodesk.engine.core.arrays import Flags, Ints
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import counted, signed
from reprodesk.engine.embryo.evidence.arms import GRADE, MODEL, Arms
from reprodesk.engine.embryo.evidence.held_out import LEAST_PATIENTS, HeldOut
from reprodesk.engine.reports.evidence import Verdict
from reprodesk.engine.stats.intervals import Estimate, clustered_mean

GAIN = tr("How much better the model explained what happened than the grade did, as log-likelihood per 100 transfers.")
_LEAK_AUC = 0.85
# Per 100 transfers: what an error of 3 points in each chance would cost. Two arms that nearly agree have a narrow
# interval, so a far smaller loss can be sure, and it must not leave a lab without chances.
_LOSS_THAT_MATTERS = 0.2


def gain_over_grade(held: HeldOut) -> Estimate:
    """Per 100 graded transfers."""
    return gain_over(held, GRADE, held.graded)


def gain_over(held: HeldOut, arm: str, which: Flags) -> Estimate:
    gains = 100 * (held.of(arm, "log_loss") - held.of(MODEL, "log_loss"))
    return clustered_mean(gains[which], held.patients[which])


def verdict_of(held: HeldOut, arms: Arms, auc: Estimate) -> Verdict:
    if auc.value > _LEAK_AUC:
        leak = tr(
            "Its AUC of {auc:.2f} is too good to be true: look for a column known only after the transfer.",
            auc=auc.value,
        )
        return Verdict("no_difference", tr("Not to be trusted."), leak, unfit=True)
    return _against_the_grade(held, arms)


def _against_the_grade(held: HeldOut, arms: Arms) -> Verdict:
    grade = arms.grade_name
    compared = held.patients[held.graded] if grade else held.patients
    amount = _amount(compared, len(held.rows))
    if not grade:
        headline = tr("There is no recorded grade to compare with.")
        detail = tr(
            "Your {amount} have no ASEBIR or Gardner grade, so the model cannot be shown to beat one.", amount=amount
        )
    elif len(np.unique(compared)) < LEAST_PATIENTS:
        headline = tr("Too few transfers have a grade to compare with.")
        detail = tr(
            "Only {amount} can be compared. At least {least} patients are needed.", amount=amount, least=LEAST_PATIENTS
        )
    elif arms.features[MODEL] == arms.features[GRADE]:
        headline = tr("No different from the {grade} grade.", grade=grade)
        detail = tr(
            "In your {amount}, the grade is all that is recorded of an embryo's quality, so the model adds nothing.",
            amount=amount,
        )
    else:
        return verdict_by_gain(gain_over_grade(held), grade, amount)
    return Verdict("no_difference", headline, detail, unfit=False)


def _amount(patients: Ints, total: int) -> str:
    """`patients` has the patient of each transfer that is compared."""
    transfers = counted(len(patients), "transfer")
    amount = tr("{transfers} of {patients}", transfers=transfers, patients=counted(len(np.unique(patients)), "patient"))
    if len(patients) < total:
        return tr("{amount} (the graded ones, of {total:,})", amount=amount, total=total)
    return amount


def verdict_by_gain(gain: Estimate, grade: str, amount: str) -> Verdict:
    value, low, high = (signed(each, "+.2f") for each in gain)
    detail = tr(
        "On {amount}, each held out in turn, the gain in log-likelihood was {gain} per 100 transfers "
        "(95% interval {low} to {high}). The model counts as better only if all of that is above zero.",
        amount=amount,
        gain=value,
        low=low,
        high=high,
    )
    if gain.low > 0:
        return Verdict("better", tr("Better than the {grade} grade.", grade=grade), detail, unfit=False)
    if gain.high < 0 and gain.value > -_LOSS_THAT_MATTERS:
        headline = tr("Worse than the {grade} grade, by too little to matter.", grade=grade)
        return Verdict("worse", headline, detail, unfit=False)
    if gain.high < 0:
        return Verdict("worse", tr("Worse than the {grade} grade.", grade=grade), detail, unfit=True)
    headline = tr("Not clearly different from the {grade} grade.", grade=grade)
    return Verdict("no_difference", headline, detail, unfit=False)
