"""A model in words, the same on screen and in reports."""

from reprodesk.engine.microbiome.cohort import ANY_SITE, AS_GIVEN
from reprodesk.engine.microbiome.methods import CANDIDATES, METHODS
from reprodesk.engine.microbiome.model import Model, Scorer
from reprodesk.engine.study import Description
from reprodesk.engine.text import counted

_NOT_CHECKED = "This model has not been checked, so there is no evidence that its scores mean anything."
MEANINGS = {
    "Chance": "The chance of being a case, for a patient like those that the model learned from. Where cases are "
    "rarer than they were there, the true chance is lower. It is not a diagnosis.",
    "Never seen": "The share of the patient's reads that belong to taxa which the model never saw at that site.",
}


def cases_and_controls(cases: int, controls: int) -> str:
    return f"{counted(cases, 'case')} and {counted(controls, 'control')}"


def scorer_line(scorer: Scorer) -> str:
    name = scorer.name + (f" ({' + '.join(scorer.sites)})" if len(scorer.sites) > 1 else "")
    where = "" if scorer.name == ANY_SITE else f" on {name}"
    return f"{CANDIDATES[scorer.candidate].label}{where}, from {cases_and_controls(scorer.cases, scorer.controls)}"


def describe(model: Model) -> Description:
    card, (first, *others) = model.card, model.scorers
    verdict = model.verdict.sentence if model.verdict else _NOT_CHECKED
    facts: list[tuple[str, str | int]] = [
        ("Check", verdict),
        ("A case is", card.condition),
        ("Method", METHODS[card.method].label),
        ("Model chosen", scorer_line(first)),
        *([("For patients without it", "; then ".join(map(scorer_line, others)))] if others else []),
        ("Trained on", card.trained_on),
        ("Cases", card.cases),
        ("Controls", card.controls),
        ("Taxa", sum(map(len, first.taxa))),
        ("Rank", "As in the files" if card.rank == AS_GIVEN else card.rank.capitalize()),
        ("Seed", card.seed),
        ("Data fingerprint", card.data_fingerprint[:12]),
    ]
    size = counted(card.cases + card.controls, "simulated patient" if card.simulated else "patient")
    return Description(METHODS[card.method].label, size, card.trained_on, verdict, [], facts)
