"""Erasing a patient from the copies of a workspace that ReproDesk keeps, as well as from the workspace."""

from __future__ import annotations

import json
import secrets
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reprodesk.engine.core import drafts, files
from reprodesk.engine.core.errors import NoSuchPatient, Refusal
from reprodesk.engine.core.jobs import Job
from reprodesk.engine.core.language import tr
from reprodesk.engine.core.text import listed
from reprodesk.engine.workspace import places
from reprodesk.engine.workspace.copies import backups_beside, backups_of_copies, copies_beside
from reprodesk.engine.workspace.database import Database, journal_of
from reprodesk.engine.workspace.diverging import copies_with_missing_work
from reprodesk.engine.workspace.private_copy import PrivateCopy

if TYPE_CHECKING:
    from reprodesk.engine.study.store import Store


@dataclass(frozen=True)
class Traces:
    """Where one study has a patient."""

    what: str  # that erasing her takes away, in words
    backups: list[Path]  # of this workspace, in the data folder, or of a copy beside it; she is erased from these too
    others: list[Path]  # other workspaces there, and the copies and backups beside this one; not changed


def traces_of(store: Store[Any, Any], patient: str, job: Job) -> Traces:
    """Refuses if she is nowhere, or if erasing her would delete the only copy of some work."""
    if copies_with_missing_work(store.database):
        message = tr(
            "Nothing was erased. Erasing deletes the automatic copies, and one holds work that the workspace lacks. "
            "Deal with the red notice first, and then erase the patient."
        )
        raise Refusal(message)
    workspace = store.database.path
    backups = []
    others = []
    of_copies = backups_of_copies(store.database)
    in_data_folder = places.neighbours_in_data_folder(workspace)
    for path in sorted({*in_data_folder, *copies_beside(store.database), *backups_beside(store.database), *of_copies}):
        found = _look_into(path, store, patient, job)
        if found.has_patient and (path in of_copies or (found.is_backup and path in in_data_folder)):
            backups.append(path)
        elif found.has_patient:
            others.append(path)
    try:
        return Traces(store.held_of(patient, job), backups, others)
    except NoSuchPatient:
        copies = store.database.safety_copies()
        if backups or any(_look_into(path, store, patient, job).has_patient for path in copies):
            return Traces(tr("what an earlier copy of the workspace holds"), backups, others)
        _remove_drafts(workspace)  # which cannot be searched, and are of no use
        raise


def erase(store: Store[Any, Any], patient: str, job: Job) -> str:
    """Returns what was erased, in words. If it is interrupted, erasing her again finishes it."""
    traces = traces_of(store, patient, job)
    mark = secrets.token_hex(8)
    staying = _erase_from(store, patient, mark, job)
    for path in traces.backups:
        try:
            with closing(Database(path)) as backup:
                staying += _erase_from(_same_study(store, backup, job), patient, mark, job)
        except Refusal:
            staying.append(path)
    staying += _remove_drafts(store.database.path)
    if staying:
        names = listed(map(str, staying))
        raise Refusal(tr("Erased {erased}, but {file} may hold them too. Delete it.", erased=traces.what, file=names))
    return traces.what


def _remove_drafts(workspace: Path) -> list[Path]:
    return drafts.remove_abandoned([workspace.parent, places.backup_folder(workspace)])


def _erase_from(store: Store[Any, Any], patient: str, mark: str, job: Job) -> list[Path]:
    """Returns the safety copies that could not be deleted."""
    store.erase_from_this_file(patient, mark, job)
    staying = []
    for copy in store.database.safety_copies():
        try:
            files.remove(copy)
            files.remove(journal_of(copy))
        except OSError:
            staying.append(copy)
    try:
        store.database.compact_if_due()
    except Refusal as refusal:
        message = tr("The patient was erased, but traces may stay in the file until it is next opened. {cause}")
        raise Refusal(message.format(cause=refusal)) from refusal
    return staying


@dataclass(frozen=True)
class _Found:
    has_patient: bool
    is_backup: bool = False


def _look_into(path: Path, store: Store[Any, Any], patient: str, job: Job) -> _Found:
    job.report(tr("Looking in {name}", name=path.name))
    try:
        with closing(PrivateCopy(path)) as copy:
            return _Found(_same_study(store, copy, job).holds(patient, job), copy.is_backup_of(store.database.path))
    except Refusal:
        return _Found(_has_text(path, patient))


def _has_text(path: Path, patient: str) -> bool:
    """For a file that cannot be opened. IDs are stored as JSON, and are never compressed."""
    try:
        return json.dumps(patient, ensure_ascii=False).encode() in path.read_bytes()
    except OSError:
        return False


def _same_study(store: Store[Any, Any], database: Database, job: Job) -> Store[Any, Any]:
    return type(store)(database, store.study, job)
