"""A model in words, the same on screen and in reports."""

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.core.phrase import joined, messages_in
from reprodesk.engine.core.text import counted, listed
from reprodesk.engine.embryo.data.features import CYCLE, STAGE_NAMES, grades_an_embryo, side_of
from reprodesk.engine.embryo.data.fields import EMBRYO
from reprodesk.engine.embryo.data.outcomes import RUNGS
from reprodesk.engine.embryo.model.assessment import INTERVAL
from reprodesk.engine.embryo.model.trained import METHODS, Model
from reprodesk.engine.study.interface import Description

INTERVAL_NAME = tr("{level:.0%} interval", level=INTERVAL)
_NOT_CHECKED = tr("This model has not been checked against your own grading.")
_TOO_GOOD = (
    "Its AUC of {auc:.2f} is too good to be true: look for a column known only after the transfer."  # as written
)
_SLIGHTLY_WORSE = "Worse than the {grade} grade, by too little to matter."  # as written
_LEVEL_WITH_THE_GRADE = {
    "Not clearly different from the {grade} grade.",  # as written
    "No different from the {grade} grade.",  # as written
}
MEANINGS = {
    tr("Chance"): tr(
        "The chance that this embryo implants if it is transferred in this cycle, with implanting "
        "meaning the outcome that the model learned."
    ),
    INTERVAL_NAME: tr("Where the chance probably lies, given the amount of data and what is not recorded."),
    tr("Birth"): tr(
        "The chance of a baby once this embryo is transferred, allowing for miscarriage at her age. Outlook also "
        "allows for losing it at warming."
    ),
    tr("Euploid, if tested"): tr("For an untested blastocyst, the chance that a biopsy would find it euploid."),
    tr("Best in"): tr(
        "Of many models that fit the data about equally well, the share that put this embryo first. It "
        "is not the chance of implanting."
    ),
    tr("Against the grade"): tr("Marks an embryo placed before one with a better grade, or after one with a worse."),
    tr("Viability"): tr("A score from 0 to 1 that orders the embryos of a cycle. It is not a fact about the embryo."),
}


def describe(model: Model) -> Description:
    card = model.card
    size = counted(card.transfers, "simulated transfer") if card.simulated else counted(card.transfers, "transfer")
    verdict = model.verdict.sentence if model.verdict else _NOT_CHECKED
    return Description(
        METHODS[card.method], size, card.trained_on, verdict, _warnings(model), _facts(model), _in_brief(model)
    )


def _in_brief(model: Model) -> str:
    """Verdicts of several kinds share the finding "no_difference", and only their stored messages tell them apart."""
    if model.verdict is None:
        return tr("It has not been checked against grading alone.")
    said = messages_in(model.verdict.sentence)
    if _TOO_GOOD in said:
        return tr("Do not rely on it: it seems to use something that is known only after the transfer.")
    if not any(map(grades_an_embryo, model.fields.values())):
        return tr("It learned from no embryo grades, so it cannot rank embryos.")
    if model.verdict.finding == "better":
        return tr("So far it does better than grading alone.")
    if _SLIGHTLY_WORSE in said:
        return tr("So far it is a little worse than grading alone, by too little to matter.")
    if model.verdict.finding == "worse":
        return tr("So far it does worse than grading alone: go by the grade.")
    if said & _LEVEL_WITH_THE_GRADE:
        return tr("So far it ranks about as well as grading alone.")
    return tr("It has not been shown to rank better than grading alone.")


def _warnings(model: Model) -> list[str]:
    found = []
    if model.card.rung not in ("", "sac"):
        meaning = RUNGS[model.card.rung].meaning
        found.append(tr("Its chances are of {outcome}, as the lab's data does not follow sacs.", outcome=meaning))
    if not any(map(grades_an_embryo, model.fields.values())):
        found.append(tr("It was trained without embryo grades: it predicts transfers, but cannot rank embryos."))
    if model.fit.uncertainty is None:
        found.append(
            tr("The published method gives no intervals, and with little data it can rank worse than the grade.")
        )
    return found


def _facts(model: Model) -> list[tuple[str, str | int]]:
    card = model.card

    def features(level: str) -> str:
        labels = [field.label for field in model.fields.values() if side_of(field) == level]
        return joined("; ", labels) or tr("None##of features")

    return [
        (tr("Check##of a model"), model.verdict.sentence if model.verdict else _NOT_CHECKED),
        (tr("Method"), METHODS[card.method]),
        (tr("Trained on"), date_text(card.trained_on)),
        (tr("Outcome learned"), RUNGS[card.rung].meaning.capitalize() if card.rung else tr("Not recorded")),
        (tr("Transfers with a known outcome"), card.transfers),
        (tr("Embryos in those transfers"), card.embryos),
        (tr("Pregnancies"), card.pregnancies),
        (
            tr("Pregnancies followed to their end"),
            model.births.followed if model.births else tr("Too few to learn from"),
        ),
        (tr("Biopsy results learned from"), card.biopsies),
        (tr("Stage"), listed(STAGE_NAMES[stage] for stage in card.stages).capitalize() or tr("Not recorded")),
        (tr("Embryo features"), features(EMBRYO)),
        (tr("Cycle features"), features(CYCLE)),
        (tr("Seed"), card.seed),
        (tr("Data fingerprint"), card.data_fingerprint[:12]),
    ]
