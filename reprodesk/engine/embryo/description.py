"""A model in words, the same on screen and in reports."""

from reprodesk.engine.embryo.assessment import INTERVAL
from reprodesk.engine.embryo.features import STAGE_NAMES, grades_an_embryo
from reprodesk.engine.embryo.fields import CYCLE, EMBRYO
from reprodesk.engine.embryo.model import METHODS, Model
from reprodesk.engine.study import Description
from reprodesk.engine.text import counted, listed

INTERVAL_NAME = f"{INTERVAL:.0%} interval"
_NOT_CHECKED = "This model has not been checked against your own grading."
MEANINGS = {
    "Chance": "The chance that this embryo implants if it is transferred in this cycle, with implanting "
    "meaning whatever the outcome column of the training data recorded.",
    INTERVAL_NAME: "Where the chance probably lies, given the amount of data and what is not recorded.",
    "Best in": "Of many models that fit the data about equally well, the share that put this embryo first. "
    "It is not the chance of implanting.",
    "Against the grade": "Marks an embryo placed before one with a better grade, or after one with a worse.",
    "Viability": "A score from 0 to 1 that orders the embryos of a cycle. It is not a fact about the embryo.",
}


def describe(model: Model) -> Description:
    card = model.card
    size = counted(card.transfers, "simulated transfer" if card.simulated else "transfer")
    verdict = model.verdict.sentence if model.verdict else _NOT_CHECKED
    return Description(METHODS[card.method], size, card.trained_on, verdict, _warnings(model), _facts(model))


def _warnings(model: Model) -> list[str]:
    found = []
    if not any(map(grades_an_embryo, model.fields.values())):
        found.append("It was trained without embryo grades: it predicts transfers, but cannot rank embryos.")
    if model.fit.uncertainty is None:
        found.append("The published method gives no intervals, and with little data it can rank worse than the grade.")
    return found


def _facts(model: Model) -> list[tuple[str, str | int]]:
    card = model.card

    def features(level: str) -> str:
        return "; ".join(field.label for field in model.fields.values() if field.level == level) or "None"

    return [
        ("Check", model.verdict.sentence if model.verdict else _NOT_CHECKED),
        ("Method", METHODS[card.method]),
        ("Trained on", card.trained_on),
        ("Transfers with a known outcome", card.transfers),
        ("Embryos in those transfers", card.embryos),
        ("Pregnancies", card.pregnancies),
        ("Stage", listed(STAGE_NAMES[stage] for stage in card.stages).capitalize() or "Not recorded"),
        ("Embryo features", features(EMBRYO)),
        ("Cycle features", features(CYCLE)),
        ("Seed", card.seed),
        ("Data fingerprint", card.data_fingerprint[:12]),
    ]
