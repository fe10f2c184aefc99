"""Training a model and putting it in use, the same from every page that offers it."""

from PySide6.QtWidgets import QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.study.store import Checking
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.pages.replacement import offer_replacement


def train(
    workspace: OpenWorkspace,
    window: QWidget,
    study: str,
    recipe: tuple[str, int] | None = None,
    checking: Checking = Checking.IF_POSSIBLE,
) -> None:
    """`recipe` is a method and a seed: by default, those of the model in use."""
    topic = ("train", study)
    if workspace.worker.running(topic):
        return
    store = workspace.stores[study]
    known = set(store.snapshot.models)
    card = store.snapshot.model.card if store.snapshot.model else None
    method, seed = recipe or ((card.method, card.seed) if card else (next(iter(store.study.methods)), 0))

    def done(key: str) -> None:
        how = tr("Trained before on this same data") if key in known else tr("Trained")
        announce(workspace, window, study, key, how)

    workspace.change(
        study, lambda store, job: store.train(method, seed, job, checking), done, title=tr("Training"), topic=topic
    )


def announce(workspace: OpenWorkspace, window: QWidget, study: str, key: str, how: str) -> None:
    """Say what became of a model that has just arrived, and offer it if another is in use."""
    store = workspace.stores[study]
    model = store.snapshot.models.get(key)
    if model is None:  # removed meanwhile
        return
    verdict = store.study.describe(model).plain_verdict
    if store.snapshot.in_use == key:
        workspace.told.emit(tr("{how}, and now in use.", how=how) + " " + verdict)
    elif model.verdict and model.verdict.unfit:
        workspace.told.emit(tr("{how}, but not put in use. {headline}", how=how, headline=verdict))
    else:
        workspace.told.emit(f"{how}.")
        offer_replacement(workspace, window, study, key)
