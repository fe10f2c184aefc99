"""Where a study stands with its model, in the words that head the Models page."""

from typing import Any, NamedTuple

from reprodesk.engine.core.language import date_text, tr
from reprodesk.engine.study.interface import Snapshot, Study
from reprodesk.ui.pages.method_meanings import meaning_of
from reprodesk.ui.pages.page import WHAT_TRAINING_IS
from reprodesk.ui.pieces import Badge

_NONE_IN_USE = tr("No model is in use")


class ModelStanding(NamedTuple):
    """What the card at the top of the Models page says."""

    badge: Badge
    headline: str
    detail: str = ""
    cautions: str = ""


def standing_of(study: Study[Any, Any], snapshot: Snapshot[Any, Any]) -> ModelStanding:
    if model := snapshot.model:
        described = study.describe(model)
        learned = tr("Learned from {size} on {date}.", size=described.data_size, date=date_text(described.trained_on))
        cautions = " ".join(filter(None, [meaning_of(study.name, model.card.method), *described.warnings]))
        if snapshot.is_stale(model):
            again = tr("Your data has changed since. Press Train to bring it up to date.")
            badge = Badge(tr("In use, but out of date"), "warning")
            return ModelStanding(badge, described.plain_verdict, f"{learned} {again}", cautions)
        if model.verdict and model.verdict.unfit:
            return ModelStanding(
                Badge(tr("In use, against its check"), "problem"), described.plain_verdict, learned, cautions
            )
        return ModelStanding(Badge(tr("✓ In use"), "info"), described.plain_verdict, learned, cautions)
    if snapshot.data is None:
        return ModelStanding(Badge(_NONE_IN_USE), tr("Import a spreadsheet to train on, or load a model from a file."))
    newest = next(iter(snapshot.models.values()), None)
    if newest and newest.verdict and newest.verdict.unfit:
        detail = tr("The last model failed its check, and was not put in use.")
        return ModelStanding(Badge(_NONE_IN_USE, "problem"), study.describe(newest).plain_verdict, detail)
    return ModelStanding(
        Badge(_NONE_IN_USE),
        tr("Press Train to learn from {summary}.", summary=snapshot.data.summary),
        WHAT_TRAINING_IS,
    )
