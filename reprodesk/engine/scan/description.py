"""A model in words, the same on screen and in reports."""

from reprodesk.engine.scan.fit import AVERAGE, REGRESSION, TREES
from reprodesk.engine.scan.methods import METHODS
from reprodesk.engine.scan.model import Model
from reprodesk.engine.scan.variables import PARSIMONIOUS
from reprodesk.engine.study import Description
from reprodesk.engine.text import counted, listed

CHOICES = {REGRESSION: "the regression", TREES: "the boosted trees", AVERAGE: "the average of regression and trees"}
MEANINGS = {
    "Chance": "That the pregnancy is viable at 11 to 14 weeks, given this one scan, the symptoms and the history. "
    "A model never diagnoses.",
    "95% interval": "Where the regression's chance probably lies, given the amount of data and what is not recorded.",
    "Contributions": "They say how the model reached its answer, not what caused the outcome.",
}
_UNCHECKED = "This model has not been tested on women that it did not learn from."
_LOSSES_A_VARIABLE = 5


def describe(model: Model) -> Description:
    card, fit, method = model.card, model.fit, METHODS[model.card.method]
    verdict = model.verdict.sentence if model.verdict else _UNCHECKED
    absent = [name for name in PARSIMONIOUS if name not in model.fields]
    facts: list[tuple[str, str | int]] = [
        ("Check", verdict),
        ("Method", method.label),
        ("The chance comes from", CHOICES[fit.choice].capitalize()),
        ("Trained on", card.trained_on),
        ("Women", card.women),
        ("Women with a miscarriage", card.losses),
        ("Scans", card.scans),
        ("Baseline chance", f"{fit.typical.prevalence:.1%}: the share of those scans whose pregnancy was viable"),
        ("Variables", "; ".join(field.label for field in model.fields.values())),
        ("Seed", card.seed),
        ("Data fingerprint", card.data_fingerprint[:12]),
    ]
    warnings = []
    if {"crl", "msd", "fetal_heart"} <= set(absent):
        warnings.append("It was trained without the sac, the embryo or the heartbeat, so it does not look at them.")
    elif "ga_lmp" in absent:
        warnings.append("It was trained without dating, so it cannot tell a small pregnancy from an early one.")
    if card.unused:
        warnings.append(f"Too sparse or too uniform to learn from, and so not used: {listed(card.unused)}.")
    if card.losses < _LOSSES_A_VARIABLE * len(model.fields):
        few = counted(card.losses, "miscarriage")
        warnings.append(f"{few} are few for {len(model.fields)} variables, so its chances are rough.")
    size = f"{card.scans:,} {'simulated ' * card.simulated}scans of {card.women:,} women"
    return Description(method.label, size, card.trained_on, verdict, warnings, facts)
