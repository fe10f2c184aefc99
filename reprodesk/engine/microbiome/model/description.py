"""A model in words, the same on screen and in reports."""

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined
from reprodesk.engine.core.text import counted
from reprodesk.engine.microbiome.data.cohort import ANY_SITE, AS_GIVEN, SIMULATED_CONDITION
from reprodesk.engine.microbiome.data.taxa import rank_label
from reprodesk.engine.microbiome.model.methods import CANDIDATES, METHODS
from reprodesk.engine.microbiome.model.trained import Model, Scorer
from reprodesk.engine.study.interface import Description

_NOT_CHECKED = tr("This model has not been checked, so there is no evidence that its scores mean anything.")
MEANINGS = {
    tr("Chance"): tr(
        "The chance of being a case, for a patient like those that the model learned from. Where cases "
        "are rarer than they were there, the true chance is lower. It is not a diagnosis."
    ),
    tr("Never seen"): tr(
        "The share of the patient's reads that belong to taxa which the model never saw at that site."
    ),
}


def cases_and_controls(cases: int, controls: int) -> str:
    return tr("{cases} and {controls}", cases=counted(cases, "case"), controls=counted(controls, "control"))


def condition_text(condition: str) -> str:
    """A condition is stored in English, as it is part of the data's fingerprint."""
    if condition == SIMULATED_CONDITION:
        return tr("simulated endometriosis")
    return joined(" " + tr("or") + " ", condition.split(" or "))


def scorer_line(scorer: Scorer) -> str:
    name = scorer.name + (" (" + joined(" + ", scorer.sites) + ")" if len(scorer.sites) > 1 else "")
    parts = {"model": CANDIDATES[scorer.candidate].label, "size": cases_and_controls(scorer.cases, scorer.controls)}
    if scorer.name == ANY_SITE:
        return tr("{model}, from {size}", **parts)
    return tr("{model} on {site}, from {size}", site=name, **parts)


def describe(model: Model) -> Description:
    card = model.card
    first, *others = model.scorers
    verdict = model.verdict.sentence if model.verdict else _NOT_CHECKED
    facts: list[tuple[str, str | int]] = [
        (tr("Check##what checking found"), verdict),
        (tr("A case is"), condition_text(card.condition)),
        (tr("Method"), METHODS[card.method].label),
        (tr("Model chosen"), scorer_line(first)),
        *([(tr("For patients without it"), joined(tr("; then "), map(scorer_line, others)))] if others else []),
        (tr("Trained on"), date_text(card.trained_on)),
        (tr("Cases"), card.cases),
        (tr("Controls"), card.controls),
        (tr("Taxa"), sum(map(len, first.taxa))),
        (tr("Rank##of taxa"), tr("As in the files") if card.rank == AS_GIVEN else rank_label(card.rank).capitalize()),
        (tr("Seed"), card.seed),
        (tr("Data fingerprint"), card.data_fingerprint[:12]),
    ]
    count = card.cases + card.controls
    size = counted(count, "simulated patient") if card.simulated else counted(count, "patient")
    return Description(METHODS[card.method].label, size, card.trained_on, verdict, [], facts)
