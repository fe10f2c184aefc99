"""A model in words, the same on screen and in reports."""

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.scan.data.fields import FIELDS
from reprodesk.engine.scan.model.fit import AVERAGE, REGRESSION, TREES
from reprodesk.engine.scan.model.methods import METHODS
from reprodesk.engine.scan.model.trained import Model
from reprodesk.engine.scan.model.variables import PARSIMONIOUS
from reprodesk.engine.study.interface import Description

CHOICES = {
    REGRESSION: tr("the regression"),
    TREES: tr("the boosted trees"),
    AVERAGE: tr("the average of regression and trees"),
}
MEANINGS = {
    tr("Chance"): tr(
        "That the pregnancy is viable at 11 to 14 weeks, given this one scan, the symptoms and the "
        "history. A model never diagnoses."
    ),
    tr("95% interval"): tr("Where the chance probably lies, given the amount of data and what is not recorded."),
    tr("Scans like this"): tr(
        "Training scans with the same findings taken together: the heartbeat, the size, the lag behind the dates "
        "and any warning sign."
    ),
    tr("Contributions"): tr("They say how the model reached its answer, not what caused the outcome."),
}
_UNCHECKED = tr("This model has not been tested on women that it did not learn from.")
_LOSSES_A_VARIABLE = 5


def not_offered(model: Model) -> str:
    labels = listed((FIELDS[name].label for name in model.card.not_offered), 3)
    return tr("Read, but used only by the complete set: {labels}.", labels=labels)


def describe(model: Model) -> Description:
    card = model.card
    verdict = model.verdict.sentence if model.verdict else _UNCHECKED
    size = (
        tr("{scans:,} simulated scans of {women:,} women", scans=card.scans, women=card.women)
        if card.simulated
        else tr("{scans:,} scans of {women:,} women", scans=card.scans, women=card.women)
    )
    return Description(
        METHODS[card.method].label, size, card.trained_on, verdict, _warnings(model), _facts(model, verdict)
    )


def _facts(model: Model, verdict: str) -> list[tuple[str, str | int]]:
    card = model.card
    fit = model.fit
    baseline = tr("{share:.1%}: the share of those scans whose pregnancy was viable", share=fit.typical.prevalence)
    facts: list[tuple[str, str | int]] = [
        (tr("Check##noun"), verdict),
        (tr("Method"), METHODS[card.method].label),
        (tr("The chance comes from"), CHOICES[fit.choice].capitalize()),
        (tr("Trained on"), date_text(card.trained_on)),
        (tr("Women"), card.women),
        (tr("Women with a miscarriage"), card.losses),
        (tr("Scans"), card.scans),
        (tr("Baseline chance"), baseline),
        (tr("Variables"), joined("; ", (field.label for field in model.fields.values()))),
        (tr("Seed"), card.seed),
        (tr("Data fingerprint"), card.data_fingerprint[:12]),
    ]
    if card.not_offered:
        labels = joined("; ", (FIELDS[name].label for name in card.not_offered))
        facts.insert(-2, (tr("Read, but not used"), labels))
    return facts


def worked_out(model: Model) -> str:
    labels = listed(FIELDS[name].label for name in model.card.worked_out)
    return tr("Taken as the highest score on the day of any scan so far: {labels}.", labels=labels)


def _warnings(model: Model) -> list[str]:
    card = model.card
    absent = [name for name in PARSIMONIOUS if name not in model.fields]
    warnings = []
    if {"crl", "msd", "fetal_heart"} <= set(absent):
        warnings.append(tr("It was trained without the sac, the embryo or the heartbeat, so it does not look at them."))
    elif "ga_lmp" in absent:
        warnings.append(tr("It was trained without dating, so it cannot tell a small pregnancy from an early one."))
    if model.tallies is None:
        warnings.append(tr("It was trained by an earlier ReproDesk, so only plain scans get a figure. Train it again."))
    if card.unused:
        unused = listed(FIELDS[name].label if name in FIELDS else name for name in card.unused)
        warnings.append(tr("Too sparse or too uniform to learn from, and so not used: {labels}.", labels=unused))
    if card.worked_out:
        warnings.append(worked_out(model))
    if card.not_offered:
        warnings.append(not_offered(model))
    if card.losses < _LOSSES_A_VARIABLE * len(model.fields):
        few = {"losses": counted(card.losses, "miscarriage"), "count": len(model.fields)}
        warnings.append(tr("{losses} are few for {count} variables, so its intervals are wide.", **few))
    return warnings
