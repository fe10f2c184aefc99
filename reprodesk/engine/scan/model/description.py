"""A model in words, the same on screen and in reports."""

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined, messages_in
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
_FAILURES = {
    "no_evidence": tr("It has not been shown to predict viability better than guessing."),
    "probable_leak": tr("Do not rely on it: it seems to use something that is known only after the scan."),
    "miscalibrated": tr("Do not rely on it: its chances were wrong for women that it had not seen."),
}
# Verdicts of several kinds share the finding "signal", and only their stored messages tell them apart.
_WELL = "It predicted viability well in {women}."  # as written
_FAIRLY_WELL = "It predicted viability fairly well in {women}."  # as written
_WEAKLY = "It predicted viability weakly in {women}."  # as written
_ROUGHLY = "It put {women} in a useful order, but its chances were not well calibrated."  # as written
_SIGNALS = {
    _WELL: tr("So far it predicts well for women that it has not seen."),
    _FAIRLY_WELL: tr("So far it predicts fairly well for women that it has not seen."),
    _WEAKLY: tr("So far it predicts only a little better than guessing."),
    _ROUGHLY: tr("So far it tells higher risk from lower, but take its chances as rough."),
}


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
    facts = _facts(model, verdict)
    method = METHODS[card.method].label
    return Description(method, size, card.trained_on, verdict, _warnings(model), facts, in_brief(model))


def in_brief(model: Model) -> str:
    """The verdict with no statistics."""
    if model.verdict is None:
        return _UNCHECKED
    if model.verdict.finding in _FAILURES:
        return _FAILURES[model.verdict.finding]
    said = messages_in(model.verdict.headline)
    otherwise = tr("So far it predicts better than guessing.")
    return next((plain for headline, plain in _SIGNALS.items() if headline in said), otherwise)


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
