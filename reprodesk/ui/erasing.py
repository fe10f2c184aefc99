"""Asking which patient to erase, and saying what that takes away before it is done."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QInputDialog, QWidget

from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.ui import dialogs
from reprodesk.ui.open_workspace import OpenWorkspace
from reprodesk.ui.sections import section_of

if TYPE_CHECKING:
    from reprodesk.engine.study.store import Store

PROMPT = tr("The patient's ID or, where the data has none, the one that stands for it:")


def ask_and_erase(workspace: OpenWorkspace, study: str, window: QWidget, prompt: str = PROMPT) -> None:
    patient = QInputDialog.getText(window, tr("Erase a patient"), prompt)[0].strip()
    stores = workspace.stores
    if not patient or not stores:
        return

    def erased(what: str) -> None:
        QSettings().remove("folder")  # the one last used, which may be named after her
        workspace.told.emit(tr("Erased {erased}.", erased=what))
        workspace.erased.emit()

    def confirm(question: str) -> None:
        if dialogs.confirmed(window, question, tr("Erase")) and workspace.stores is stores:
            workspace.change(study, lambda store, job: store.erase(patient, job), erased, title=tr("Erasing"))

    workspace.worker.run(lambda job: _question(stores, study, patient, job), confirm, title=tr("Finding the patient"))


def _question(stores: dict[str, Store[Any, Any]], study: str, patient: str, job: Job) -> str:
    from reprodesk.engine.study.erasing import traces_of

    traces = traces_of(stores[study], patient, job)
    parts = [
        tr('Erase "{patient}" for good, with {what}?', patient=patient, what=traces.what),
        tr(
            "This also ends Undo, and deletes this study's stored evidence, the automatic backups and the other "
            "copies that were made automatically beside the workspace. A new automatic backup follows. Reports, "
            "spreadsheets, and your own backups outside the data folder are not changed."
        ),
    ]
    if traces.backups:
        names = listed(path.name for path in traces.backups)
        parts.append(tr("The patient is also erased from these backups: {names}.", names=names))
    elsewhere = [section_of(name).title for name, each in stores.items() if name != study and each.holds(patient, job)]
    folder = stores[study].database.path.parent
    elsewhere += [path.name if path.parent == folder else str(path) for path in traces.others]
    if elsewhere:
        message = tr("The same ID is also in: {places}. If that is the same person, erase the ID there too.")
        parts.append(message.format(places=listed(elsewhere)))
    return "\n\n".join(parts)
