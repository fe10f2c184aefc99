"""Putting a model in use, after showing how it differs from the one that it replaces."""

from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from reprodesk.engine.core.language import tr
from reprodesk.engine.reports.evidence import Section
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.pages.page import Page
from reprodesk.ui.section_view import SectionView
from reprodesk.ui.widgets import STRETCH, across, button, down, label


def offer_model(page: Page[Any, Any], key: str) -> None:
    offer_replacement(page.workspace, page.window(), page.study, key)


def offer_replacement(workspace: OpenWorkspace, window: QWidget, name: str, key: str) -> None:
    study = workspace.stores[name].study
    snapshot = workspace.stores[name].snapshot

    def use() -> None:
        if workspace.write(study.name, lambda store: store.use_model(key)):
            workspace.told.emit(tr("That model is now in use."))

    def show(comparison: Section) -> None:
        if key not in workspace.stores[name].snapshot.models:  # removed while it was being compared
            return
        dialog = QDialog(window)
        dialog.setWindowTitle(tr("Replace the model in use?"))
        keep = button(tr("&Keep the one in use"), dialog.reject)
        replace = button(tr("&Use the new model"), dialog.accept, main=True)
        heading = label(tr("How the new model differs from the one in use"), "headline")
        dialog.setLayout(down(heading, (SectionView(comparison), 1), across(STRETCH, keep, replace), margin=12))
        dialog.resize(min(1000, window.width() - 40), min(660, window.height() - 30))
        dialog.accepted.connect(use)
        workspace.opened.connect(dialog.reject)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    if study.reviews_replacement and snapshot.model and snapshot.data:
        old = snapshot.model
        new = snapshot.models[key]
        workspace.worker.run(
            lambda job: study.compare(snapshot.data, old, new, job), show, title=tr("Comparing"), quick=True
        )
    else:
        use()
